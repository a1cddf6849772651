//! Wins that take many moves and no search: two threats one above the other, and zugzwang. Follow-up and the claiming of
//! even rows are from Victor Allis's thesis of 1988, and the idea of a ranked list of such rules is from 2swap's WeakC4.
//!
//! In each plan the winner takes a win in one or three, blocks if it must, and otherwise never plays under a threat.
//! A plan holds only if it wins against every defence, whichever of its allowed moves the winner makes.
//! It is then shown by an example, since few people can follow it in words.

use rustc_hash::FxHashSet;

use super::geometry::{Bits, Geometry};
use super::{Connect4, Discs};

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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    winner: u128,
    all: u128,
}

impl Position {
    fn after_winner(self, cell: u128) -> Position {
        Position { winner: self.winner | cell, all: self.all | cell }
    }

    fn after_loser(self, cell: u128) -> Position {
        Position { all: self.all | cell, ..self }
    }
}

/// How an example ends, with the loser to move.
#[derive(Clone, Copy)]
enum Goal {
    /// The lower of the kept threats must be blocked.
    Stack,
    /// Every move is under one of these threats, and some move is under a kept one.
    Zugzwang { among: u128 },
}

type FindExample = fn(&mut Trial, Position) -> Option<Vec<u128>>;

struct Trial {
    game: Connect4,
    plan: Plan,
    even_rows: u128,
    /// The winner's threats that the plan keeps.
    kept: u128,
    seen: FxHashSet<Position>,
}

impl Trial {
    fn threats(&self, position: Position) -> u128 {
        self.game.threats(position.winner, position.all) & self.game.board()
    }

    fn dangers(&self, position: Position) -> u128 {
        self.game.threats(position.winner ^ position.all, position.all)
    }

    fn beats_every_move(&mut self, position: Position) -> bool {
        let playable = self.game.playable(position.all);
        if playable == 0 || self.dangers(position) & playable != 0 || self.seen.len() > MOST_POSITIONS {
            return false;
        }
        // A position that fails ends the trial, so each that is met again has held.
        !self.seen.insert(position) || each(playable).all(|cell| self.answers(position.after_loser(cell), cell))
    }

    fn answers(&mut self, position: Position, last: u128) -> bool {
        if self.threats(position) & self.game.playable(position.all) != 0 {
            return true;
        }
        let replies = self.replies(position, last);
        replies != 0 && each(replies).all(|cell| self.beats_every_move(position.after_winner(cell)))
    }

    /// The moves that the plan allows a winner who cannot win at once.
    fn replies(&self, position: Position, last: u128) -> u128 {
        let playable = self.game.playable(position.all);
        let dangers = self.dangers(position);
        if playable & dangers != 0 {
            return (playable & dangers).lowest();
        }
        let safe = playable & !(dangers >> 1);
        if let Some(cell) = each(safe).find(|&cell| self.leaves_no_defence(position.after_winner(cell))) {
            return cell;
        }
        let free = safe & !(self.kept >> 1);
        let cells = |choice: Choice| match choice {
            Choice::OnTopOfLast => free & last << 1,
            Choice::EvenRow => free & self.even_rows,
            Choice::OddRow => free & !self.even_rows,
            Choice::Column(column) => free & self.game.column(column.into()),
        };
        self.plan.into_iter().flatten().map(cells).find(|&moves| moves != 0).unwrap_or(free)
    }

    /// The loser's moves that do not lose at once.
    fn defences(&self, position: Position) -> u128 {
        let threats = self.threats(position);
        let playable = self.game.playable(position.all);
        match (threats & playable).count() {
            0 => playable & !(threats >> 1),
            1 => threats & playable & !(threats >> 1),
            _ => 0,
        }
    }

    fn leaves_no_defence(&self, position: Position) -> bool {
        self.game.playable(position.all) != 0 && self.defences(position) == 0
    }

    fn meets(&self, goal: Goal, position: Position) -> bool {
        let playable = self.game.playable(position.all);
        let due = self.threats(position) & playable;
        match goal {
            Goal::Stack => due == self.kept.lowest(),
            Goal::Zugzwang { among } => due == 0 && playable << 1 & !among == 0 && playable << 1 & self.kept != 0,
        }
    }

    /// The cells that are filled on one way to the goal, in at most so many moves of each side.
    fn example(&mut self, start: Position, goal: Goal, rounds: usize) -> Option<Vec<u128>> {
        self.seen.clear();
        // A stack is climbed from its foot.
        let first = if let Goal::Stack = goal { self.game.column(self.column_of(self.kept).into()) } else { 0 };
        self.continuation(start, first, goal, rounds)
    }

    /// Each side stays in the column if it can, so that the eye can follow.
    fn continuation(&mut self, position: Position, preferred: u128, goal: Goal, rounds: usize) -> Option<Vec<u128>> {
        let defences = self.defences(position);
        if defences == 0 {
            return self.meets(goal, position).then(Vec::new);
        }
        if rounds == 0 || self.seen.len() > MOST_POSITIONS || !self.seen.insert(position) {
            return None;
        }
        for defence in preferring(preferred, defences) {
            let defended = position.after_loser(defence);
            for reply in preferring(defence << 1, self.replies(defended, defence)) {
                if let Some(rest) = self.continuation(defended.after_winner(reply), reply << 1, goal, rounds - 1) {
                    return Some([vec![defence, reply], rest].concat());
                }
            }
        }
        None
    }

    fn column_of(&self, cells: u128) -> u8 {
        cells.lowest_index() as u8 / (self.game.rows + 1)
    }

    /// The shortest way to the stack.
    fn climb(&mut self, start: Position) -> Option<Vec<u128>> {
        (1..=LONGEST_CLIMB).find_map(|rounds| self.example(start, Goal::Stack, rounds))
    }

    /// One in which no new threat comes into it, if there is one.
    fn wait(&mut self, start: Position) -> Option<Vec<u128>> {
        let goals = [self.threats(start), u128::MAX].map(|among| Goal::Zugzwang { among });
        goals.into_iter().find_map(|goal| self.example(start, goal, usize::MAX))
    }
}

fn each(cells: u128) -> impl Iterator<Item = u128> {
    let rests = std::iter::successors(Some(cells), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(Bits::lowest)
}

fn preferring(preferred: u128, cells: u128) -> impl Iterator<Item = u128> {
    each(cells & preferred).chain(each(cells & !preferred))
}

impl Connect4 {
    /// The plainest first.
    fn waiting_plans(self) -> impl Iterator<Item = Plan> {
        let rules = [Choice::OnTopOfLast, Choice::EvenRow, Choice::OddRow];
        let choices = move || rules.into_iter().chain((0..self.columns).map(Choice::Column));
        let pairs = choices().flat_map(move |first| choices().map(move |second| (first, second)));
        let pairs =
            pairs.filter(move |(first, second)| first != second && (rules.contains(first) || rules.contains(second)));
        let singles = choices().map(|only| [Some(only), None]);
        [[None; 2]].into_iter().chain(singles).chain(pairs.map(|(first, second)| [Some(first), Some(second)]))
    }

    /// The columns of an example of the plainest plan that beats the player to move. After them every move loses at once.
    pub(super) fn example_of_plan(self, discs: &Discs) -> Option<Vec<u8>> {
        let start = Position { winner: discs.own ^ discs.all, all: discs.all };
        let even_rows = each(self.bottom()).map(|bottom| (0xAA & ((1 << self.rows) - 1)) * bottom).sum();
        let mut trial = Trial { game: self, plan: [None; 2], even_rows, kept: 0, seen: FxHashSet::default() };
        let threats = trial.threats(start);
        if threats == 0 || threats & self.playable(start.all) != 0 {
            return None;
        }

        let mut attempts: Vec<(Plan, u128, FindExample)> = Vec::new();
        for lower in each(threats & threats >> 1) {
            attempts.push(([Some(Choice::Column(trial.column_of(lower))), None], lower | lower << 1, Trial::climb));
        }
        for plan in self.waiting_plans() {
            // A threat that is only in the way is better given up.
            for kept in [threats].into_iter().chain(each(threats).filter(|&one| one != threats)) {
                attempts.push((plan, kept, Trial::wait));
            }
        }

        let mut positions = 0;
        for (plan, kept, find_example) in attempts {
            trial = Trial { plan, kept, seen: FxHashSet::default(), ..trial };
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
}
