//! Wins that take many moves and no search: two threats one above the other, and zugzwang. Follow-up and the claiming of
//! even rows are from Victor Allis's thesis of 1988, and the idea of a ranked list of such rules is from 2swap's WeakC4.
//!
//! In each plan the winner takes a win in one or three, blocks if it must, and otherwise never plays under a threat.
//! A plan holds only if it wins against every defence, whichever of its allowed moves the winner makes.
//! It is then shown by an example, since few people can follow it in words.

use rustc_hash::FxHashSet;

use super::Discs;
use super::geometry::{Bits, Geometry};

/// For one trial or one example, and for all those of a position.
const MOST_POSITIONS: usize = 20_000;
const MOST_POSITIONS_IN_ALL: usize = 60_000;
/// The winner's moves that it may take to come up to two stacked threats.
const LONGEST_CLIMB: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Choice {
    OnTopOfLast,
    /// Rows count from 1.
    EvenRow,
    OddRow,
    Column(u8),
}

/// Where the winner plays if it can, and where else. Failing both, any move will do.
type Plan = [Option<Choice>; 2];

#[derive(Clone, Copy)]
struct Position<B> {
    winner: B,
    all: B,
    /// The empty cells in which the winner would have a line, and those in which the loser would.
    threats: B,
    dangers: B,
}

impl<B: Bits> Position<B> {
    fn new(geometry: impl Geometry<Bits = B>, winner: B, all: B) -> Self {
        Position { winner, all, threats: geometry.threats(winner, all), dangers: geometry.threats(winner ^ all, all) }
    }

    #[inline(always)]
    fn after_winner(self, geometry: impl Geometry<Bits = B>, cell: B) -> Self {
        let winner = self.winner | cell;
        let all = self.all | cell;
        Position { winner, all, threats: geometry.threats(winner, all), dangers: self.dangers & !cell }
    }

    #[inline(always)]
    fn after_loser(self, geometry: impl Geometry<Bits = B>, cell: B) -> Self {
        let all = self.all | cell;
        Position { all, threats: self.threats & !cell, dangers: geometry.threats(self.winner ^ all, all), ..self }
    }

    fn key(self) -> B {
        self.winner + self.all
    }

    /// The loser's moves that do not lose at once.
    fn defences(self, geometry: impl Geometry<Bits = B>) -> B {
        geometry.safe_moves(self.all, self.threats)
    }
}

/// How an example ends, with the loser to move.
#[derive(Clone, Copy)]
enum Goal<B> {
    /// The lower of the kept threats must be blocked.
    Stack,
    /// Every move is under one of these threats, and some move is under a kept one.
    Zugzwang { among: B },
}

/// The cells that an example fills.
type Example<G> = Option<Vec<<G as Geometry>::Bits>>;
type FindExample<G> = fn(&mut Trial<G>, Position<<G as Geometry>::Bits>) -> Example<G>;

struct Trial<G: Geometry> {
    geometry: G,
    plan: Plan,
    /// The winner's threats that the plan keeps.
    kept: G::Bits,
    seen: FxHashSet<G::Bits>,
}

impl<B: Bits, G: Geometry<Bits = B>> Trial<G> {
    fn beats_every_move(&mut self, position: Position<B>) -> bool {
        let playable = self.geometry.playable(position.all);
        if playable == B::NONE || position.dangers & playable != B::NONE || self.seen.len() > MOST_POSITIONS {
            return false;
        }
        // A position that fails ends the trial, so each that is met again has held.
        !self.seen.insert(position.key())
            || each(position.defences(self.geometry)).all(|cell| self.answers(position, cell))
    }

    #[inline(always)]
    fn answers(&mut self, position: Position<B>, defence: B) -> bool {
        let defended = position.after_loser(self.geometry, defence);
        let replies = self.replies(defended, defence);
        replies != B::NONE
            && each(replies).all(|cell| self.beats_every_move(defended.after_winner(self.geometry, cell)))
    }

    /// The moves that the plan allows a winner who cannot win at once.
    #[inline(always)]
    fn replies(&self, position: Position<B>, last: B) -> B {
        let geometry = self.geometry;
        let playable = geometry.playable(position.all);
        if playable & position.dangers != B::NONE {
            return (playable & position.dangers).lowest();
        }
        let safe = playable & !(position.dangers >> 1);
        if geometry.may_win_in_two(position.winner, position.all, safe)
            && let Some(cell) = each(safe).find(|&cell| self.leaves_no_defence(position.after_winner(geometry, cell)))
        {
            return cell;
        }
        let free = safe & !(self.kept >> 1);
        let even_rows = geometry.bottom() * B::from(0xaa & ((1 << geometry.height()) - 1));
        let cells = |choice: Choice| match choice {
            Choice::OnTopOfLast => free & last << 1,
            Choice::EvenRow => free & even_rows,
            Choice::OddRow => free & !even_rows,
            Choice::Column(column) => free & geometry.column(column.into()),
        };
        self.plan.iter().flatten().copied().map(cells).find(|&moves| moves != B::NONE).unwrap_or(free)
    }

    fn leaves_no_defence(&self, position: Position<B>) -> bool {
        self.geometry.playable(position.all) != B::NONE && position.defences(self.geometry) == B::NONE
    }

    fn meets(&self, goal: Goal<B>, position: Position<B>) -> bool {
        let playable = self.geometry.playable(position.all);
        let due = position.threats & playable;
        match goal {
            Goal::Stack => due == self.kept.lowest(),
            Goal::Zugzwang { among } => {
                due == B::NONE && playable << 1 & !among == B::NONE && playable << 1 & self.kept != B::NONE
            }
        }
    }

    /// One way to the goal, in at most so many moves of each side.
    fn example(&mut self, start: Position<B>, goal: Goal<B>, rounds: usize) -> Example<G> {
        self.seen.clear();
        // A stack is climbed from its foot.
        let first =
            if let Goal::Stack = goal { self.geometry.column(self.column_of(self.kept).into()) } else { B::NONE };
        self.continuation(start, first, goal, rounds)
    }

    /// Each side stays in the column if it can, so that the eye can follow.
    fn continuation(&mut self, position: Position<B>, preferred: B, goal: Goal<B>, rounds: usize) -> Example<G> {
        let defences = position.defences(self.geometry);
        if defences == B::NONE {
            return self.meets(goal, position).then(Vec::new);
        }
        if rounds == 0 || self.seen.len() > MOST_POSITIONS || !self.seen.insert(position.key()) {
            return None;
        }
        for defence in preferring(preferred, defences) {
            let defended = position.after_loser(self.geometry, defence);
            for reply in preferring(defence << 1, self.replies(defended, defence)) {
                let next = defended.after_winner(self.geometry, reply);
                if let Some(rest) = self.continuation(next, reply << 1, goal, rounds - 1) {
                    return Some([vec![defence, reply], rest].concat());
                }
            }
        }
        None
    }

    fn column_of(&self, cells: B) -> u8 {
        (cells.lowest_index() / (self.geometry.height() + 1)) as u8
    }

    /// The shortest way to the stack.
    fn climb(&mut self, start: Position<B>) -> Example<G> {
        (1..=LONGEST_CLIMB).find_map(|rounds| self.example(start, Goal::Stack, rounds))
    }

    /// One in which no new threat comes into it, if there is one.
    fn wait(&mut self, start: Position<B>) -> Example<G> {
        let goals = [start.threats, !B::NONE].map(|among| Goal::Zugzwang { among });
        goals.into_iter().find_map(|goal| self.example(start, goal, usize::MAX))
    }
}

#[inline(always)]
fn each<B: Bits>(mut cells: B) -> impl Iterator<Item = B> {
    std::iter::from_fn(move || {
        let cell = cells.lowest();
        cells ^= cell;
        (cell != B::NONE).then_some(cell)
    })
}

fn preferring<B: Bits>(preferred: B, cells: B) -> impl Iterator<Item = B> {
    each(cells & preferred).chain(each(cells & !preferred))
}

/// The plainest first.
fn waiting_plans(columns: u8) -> impl Iterator<Item = Plan> {
    let rules = [Choice::OnTopOfLast, Choice::EvenRow, Choice::OddRow];
    let choices = move || rules.into_iter().chain((0..columns).map(Choice::Column));
    let pairs = choices().flat_map(move |first| choices().map(move |second| (first, second)));
    let pairs =
        pairs.filter(move |(first, second)| first != second && (rules.contains(first) || rules.contains(second)));
    let singles = choices().map(|only| [Some(only), None]);
    [[None; 2]].into_iter().chain(singles).chain(pairs.map(|(first, second)| [Some(first), Some(second)]))
}

/// The columns of an example of the plainest plan that beats the player to move. After them every move loses at once.
pub(super) fn example_of_plan<B: Bits, G: Geometry<Bits = B>>(geometry: G, discs: &Discs) -> Option<Vec<u8>> {
    let start = Position::new(geometry, B::narrowed(discs.own ^ discs.all), B::narrowed(discs.all));
    let threats = start.threats;
    if threats == B::NONE || threats & geometry.playable(start.all) != B::NONE {
        return None;
    }

    let mut trial = Trial { geometry, plan: [None; 2], kept: B::NONE, seen: FxHashSet::default() };
    let mut attempts: Vec<(Plan, B, FindExample<G>)> = Vec::new();
    for lower in each(threats & threats >> 1) {
        attempts.push(([Some(Choice::Column(trial.column_of(lower))), None], lower | lower << 1, Trial::climb));
    }
    for plan in waiting_plans(geometry.width() as u8) {
        // A threat that is only in the way is better given up.
        for kept in [threats].into_iter().chain(each(threats).filter(|&one| one != threats)) {
            attempts.push((plan, kept, Trial::wait));
        }
    }

    let mut positions = 0;
    for (plan, kept, find_example) in attempts {
        trial.plan = plan;
        trial.kept = kept;
        trial.seen.clear();
        let holds = trial.beats_every_move(start);
        positions += trial.seen.len();
        if holds {
            if let Some(cells) = find_example(&mut trial, start) {
                return Some(cells.into_iter().map(|cell| trial.column_of(cell)).collect());
            }
            positions += trial.seen.len();
        }
        if positions > MOST_POSITIONS_IN_ALL {
            break;
        }
    }
    None
}
