//! What makes an answer right.

use plytree_core::search::{Analysis, Budget, Score, Solver};
use plytree_core::{Game, Outcome, Player};

use crate::cli::args::{CheckArgs, Values};

/// What a win in no moves is worth. No game is as long.
const WIN: f64 = 1e9;
/// Room for rounding, as a part of the value.
const TOLERANCE: f64 = 1e-12;

/// Each legal move, with what it is worth to the player who makes it.
#[derive(Clone)]
pub(super) struct Worths<Move>(pub Vec<(Move, f64)>);

/// A proven score as a number that is greater for a sooner win and a later loss.
fn worth(score: Score) -> f64 {
    match score {
        Score::Win(plies) => WIN - f64::from(plies),
        Score::Draw => 0.0,
        Score::Loss(plies) => f64::from(plies) - WIN,
    }
}

/// Of a proven win or loss.
pub(super) fn plies(worth: f64) -> f64 {
    WIN - worth.abs()
}

/// Unlike `signum`, 0 for 0.
pub(super) fn sign(number: f64) -> f64 {
    if number == 0.0 { 0.0 } else { number.signum() }
}

impl<Move: Copy + PartialEq> Worths<Move> {
    /// `None` unless every move is proven.
    pub fn proven<G: Game<Move = Move>>(
        solver: &mut dyn Solver<G>,
        state: &G::State,
        budget: &mut dyn Budget,
    ) -> Option<Self> {
        let mut analysis = Analysis::new(solver.game(), state.clone());
        analysis.run(solver, budget).ok()?;
        analysis.moves().map(|(mv, value)| Some((mv, worth(value.score()?)))).collect::<Option<_>>().map(Worths)
    }

    /// To a program that takes the game for over.
    pub fn all_alike(moves: Vec<Move>, outcome: Outcome, mover: Player) -> Self {
        let worth = match outcome {
            Outcome::Win(winner) => Viewpoint::Always(winner).turn(WIN, mover),
            Outcome::Draw => 0.0,
        };
        Worths(moves.into_iter().map(|mv| (mv, worth)).collect())
    }

    pub fn best(&self) -> f64 {
        self.0.iter().map(|&(_, worth)| worth).fold(f64::NEG_INFINITY, f64::max)
    }

    pub fn of(&self, mv: Move) -> Option<f64> {
        self.0.iter().find(|&&(own, _)| own == mv).map(|&(_, worth)| worth)
    }

    pub fn map(&self, change: impl Fn(f64) -> f64) -> Self {
        Worths(self.0.iter().map(|&(mv, worth)| (mv, change(worth))).collect())
    }
}

/// Whom a value is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Viewpoint {
    Mover,
    /// The player who is not to move.
    Waiter,
    Always(Player),
}

impl Viewpoint {
    pub const ALL: [Viewpoint; 4] =
        [Viewpoint::Mover, Viewpoint::Always(Player::First), Viewpoint::Waiter, Viewpoint::Always(Player::Second)];

    /// A value for `mover` as it is seen from here, or the other way round.
    pub fn turn(self, value: f64, mover: Player) -> f64 {
        // A negation would make -0.
        if self == Viewpoint::Mover || self == Viewpoint::Always(mover) { value } else { 0.0 - value }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    /// Win, draw or loss.
    Result,
    /// And for a move, the soonest win or the latest loss.
    Fastest,
    /// The very number of minimax to this depth.
    Depth(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Standard {
    pub goal: Goal,
    pub viewpoint: Viewpoint,
}

fn is_close(one: f64, other: f64) -> bool {
    one == other || (one - other).abs() <= TOLERANCE * one.abs().min(other.abs()).clamp(1.0, f64::MAX)
}

impl Standard {
    pub fn of(args: &CheckArgs) -> Standard {
        Standard {
            goal: args.depth.map_or(if args.fastest { Goal::Fastest } else { Goal::Result }, Goal::Depth),
            viewpoint: if args.values == Values::First { Viewpoint::Always(Player::First) } else { Viewpoint::Mover },
        }
    }

    pub fn has_depth(self) -> bool {
        matches!(self.goal, Goal::Depth(_))
    }

    /// As the program should give it.
    pub fn value<Move: Copy + PartialEq>(self, worths: &Worths<Move>, mover: Player) -> f64 {
        self.viewpoint.turn(if self.has_depth() { worths.best() } else { sign(worths.best()) }, mover)
    }

    pub fn allows_value<Move: Copy + PartialEq>(self, value: f64, worths: &Worths<Move>, mover: Player) -> bool {
        is_close(if self.has_depth() { value } else { sign(value) }, self.value(worths, mover))
    }

    pub fn moves<Move: Copy + PartialEq>(self, worths: &Worths<Move>) -> impl Iterator<Item = Move> {
        let best = worths.best();
        let is_right = move |worth: f64| match self.goal {
            Goal::Result => sign(worth) == sign(best),
            Goal::Fastest | Goal::Depth(_) => is_close(worth, best),
        };
        worths.0.iter().filter(move |&&(_, worth)| is_right(worth)).map(|&(mv, _)| mv)
    }
}
