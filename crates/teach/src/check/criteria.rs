//! What makes an answer right.

use plytree_core::search::{Analysis, Budget, Score, Solver};
use plytree_core::{Game, Outcome, Player};

use super::request::{Goal, Values};

/// The value of a win in no moves. No game is as long.
const WIN: f64 = 1e9;
/// Room for rounding, as a part of the value.
const TOLERANCE: f64 = 1e-12;

/// A move, and its value for the player who makes it.
#[derive(Clone, Copy)]
pub(super) struct MoveValue<Move> {
    pub mv: Move,
    pub value: f64,
}

/// The value of each legal move in a position.
#[derive(Clone)]
pub(super) struct MoveValues<Move> {
    pub moves: Vec<MoveValue<Move>>,
}

/// A proven score as a number that is greater for a sooner win, a later loss and a better margin.
fn value_of(score: Score) -> f64 {
    match score {
        Score::Win(plies) => WIN - f64::from(plies),
        Score::Draw => 0.0,
        Score::Loss(plies) => f64::from(plies) - WIN,
        Score::WinBy(margin) => f64::from(margin),
        Score::LossBy(margin) => -f64::from(margin),
    }
}

/// The distance of a proven win or loss.
pub(super) fn plies(value: f64) -> f64 {
    WIN - value.abs()
}

/// Unlike `signum`, 0 for 0.
pub(super) fn sign(number: f64) -> f64 {
    if number == 0.0 { 0.0 } else { number.signum() }
}

impl<Move: Copy + PartialEq> MoveValues<Move> {
    /// `None` unless every move is proven.
    pub fn proven<G: Game<Move = Move>>(
        solver: &mut dyn Solver<G>,
        state: &G::State,
        budget: &mut dyn Budget,
    ) -> Option<Self> {
        let mut analysis = Analysis::new(solver.game(), state.clone());
        analysis.run(solver, budget).ok()?;
        let mut moves = Vec::new();
        for (mv, value) in analysis.moves() {
            moves.push(MoveValue { mv, value: value_of(value.score()?) });
        }
        Some(MoveValues { moves })
    }

    /// To a program that takes the game for over.
    pub fn all_alike(moves: Vec<Move>, outcome: Outcome, mover: Player) -> Self {
        let value = match outcome {
            Outcome::Win(winner) => value_for(mover, WIN, winner),
            Outcome::Draw => 0.0,
        };
        MoveValues { moves: moves.into_iter().map(|mv| MoveValue { mv, value }).collect() }
    }

    pub fn best(&self) -> f64 {
        self.moves.iter().map(|one| one.value).fold(f64::NEG_INFINITY, f64::max)
    }

    pub fn of(&self, mv: Move) -> Option<f64> {
        self.moves.iter().find(|one| one.mv == mv).map(|one| one.value)
    }

    pub fn map(&self, change: impl Fn(f64) -> f64) -> Self {
        MoveValues { moves: self.moves.iter().map(|one| MoveValue { mv: one.mv, value: change(one.value) }).collect() }
    }
}

/// What is worth `value` to `owner`, as it is worth to `player`.
pub(super) fn value_for(player: Player, value: f64, owner: Player) -> f64 {
    Perspective::Always(player).convert(value, owner)
}

/// Whom a value is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Perspective {
    Mover,
    /// The player who is not to move.
    Opponent,
    Always(Player),
}

impl Perspective {
    pub const ALL: [Perspective; 4] = [
        Perspective::Mover,
        Perspective::Always(Player::First),
        Perspective::Opponent,
        Perspective::Always(Player::Second),
    ];

    /// A value for `mover` as it is seen from here, or the other way round.
    pub fn convert(self, value: f64, mover: Player) -> f64 {
        // A negation would make -0.
        if self == Perspective::Mover || self == Perspective::Always(mover) { value } else { 0.0 - value }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Criteria {
    pub goal: Goal,
    pub perspective: Perspective,
}

fn is_close(one: f64, other: f64) -> bool {
    let scale = one.abs().min(other.abs()).clamp(1.0, f64::MAX);
    one == other || (one - other).abs() <= TOLERANCE * scale
}

impl Criteria {
    pub fn new(goal: Goal, values: Values) -> Criteria {
        let perspective = match values {
            // The questioner gives them for the mover.
            Values::Mover | Values::Root => Perspective::Mover,
            Values::Second => Perspective::Always(Player::Second),
            Values::First => Perspective::Always(Player::First),
        };
        Criteria { goal, perspective }
    }

    pub fn has_depth(self) -> bool {
        self.goal.depth().is_some()
    }

    /// Without a depth, only a value's sign counts.
    fn significant_part(self, value: f64) -> f64 {
        if self.has_depth() { value } else { sign(value) }
    }

    /// As the program should give it.
    pub fn right_value<Move: Copy + PartialEq>(self, values: &MoveValues<Move>, mover: Player) -> f64 {
        self.perspective.convert(self.significant_part(values.best()), mover)
    }

    pub fn allows_value<Move: Copy + PartialEq>(self, given: f64, values: &MoveValues<Move>, mover: Player) -> bool {
        is_close(self.significant_part(given), self.right_value(values, mover))
    }

    pub fn right_moves<Move: Copy + PartialEq>(self, values: &MoveValues<Move>) -> impl Iterator<Item = Move> {
        let best = values.best();
        let is_right = move |value: f64| match self.goal {
            Goal::Result => sign(value) == sign(best),
            Goal::Fastest | Goal::Depth(_) => is_close(value, best),
        };
        values.moves.iter().filter(move |one| is_right(one.value)).map(|one| one.mv)
    }

    pub fn allows_move<Move: Copy + PartialEq>(self, mv: Move, values: &MoveValues<Move>) -> bool {
        self.right_moves(values).any(|right| right == mv)
    }
}
