//! What a position is worth to the player who moves in it.

use std::cmp::Ordering;
use std::fmt;

use nanoserde::{DeJson, SerJson};

use super::Value;
use crate::{Game, Outcome};

/// Win, draw or loss, with no distance. Better is greater.
///
/// ```
/// use plytree::search::{Score, Verdict};
///
/// assert_eq!(Score::Win(3).verdict(), Verdict::Win);
/// assert!(Verdict::Draw > Verdict::Loss);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// The opponent can force a win.
    Loss,
    /// Neither side can.
    Draw,
    /// The player to move can force a win.
    Win,
}

/// An exact result. Better is greater.
///
/// A distance counts both sides' moves from this position to the end, when the winner hurries and the loser holds out.
/// A game that [has margins](Game::has_margins) has those in place of distances.
///
/// ```
/// use plytree::search::Score;
///
/// assert!(Score::Win(1) > Score::Win(3) && Score::Loss(4) > Score::Loss(2));
/// assert_eq!(Score::Loss(2).before_move(), Score::Win(3));
/// assert_eq!(Score::of_margin(6).before_move(), Score::LossBy(6));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerJson, DeJson)]
pub enum Score {
    /// A win in this many moves.
    Win(u32),
    /// A draw.
    Draw,
    /// A loss in this many moves.
    Loss(u32),
    /// A win by this many.
    WinBy(u32),
    /// A loss by this many.
    LossBy(u32),
}

impl Score {
    /// The score of a finished game; `None` while it goes on.
    pub fn at_end<G: Game>(game: &G, state: &G::State) -> Option<Score> {
        game.outcome(state).map(|outcome| match outcome {
            _ if game.has_margins() => Score::of_margin(game.margin(state)),
            Outcome::Win(winner) if winner == game.to_move(state) => Score::Win(0),
            Outcome::Win(_) => Score::Loss(0),
            Outcome::Draw => Score::Draw,
        })
    }

    /// The score of a final lead, which is negative for a loss.
    pub fn of_margin(margin: i32) -> Score {
        match margin {
            1.. => Score::WinBy(margin.unsigned_abs()),
            0 => Score::Draw,
            _ => Score::LossBy(margin.unsigned_abs()),
        }
    }

    /// What the move into this position is worth to the player who made it.
    #[must_use]
    pub fn before_move(self) -> Score {
        match self {
            Score::Win(plies) => Score::Loss(plies + 1),
            Score::Draw => Score::Draw,
            Score::Loss(plies) => Score::Win(plies + 1),
            Score::WinBy(margin) => Score::LossBy(margin),
            Score::LossBy(margin) => Score::WinBy(margin),
        }
    }

    /// The same, for a move that may have left the turn with its player.
    pub fn before(self, keeps_turn: bool) -> Score {
        match self {
            Score::Win(plies) if keeps_turn => Score::Win(plies + 1),
            Score::Loss(plies) if keeps_turn => Score::Loss(plies + 1),
            _ if keeps_turn => self,
            _ => self.before_move(),
        }
    }

    /// The result without its distance.
    pub fn verdict(self) -> Verdict {
        match self {
            Score::Win(_) | Score::WinBy(_) => Verdict::Win,
            Score::Draw => Verdict::Draw,
            Score::Loss(_) | Score::LossBy(_) => Verdict::Loss,
        }
    }

    /// The moves to the end; `None` for a draw or a margin.
    pub fn plies(self) -> Option<u32> {
        match self {
            Score::Win(plies) | Score::Loss(plies) => Some(plies),
            Score::Draw | Score::WinBy(_) | Score::LossBy(_) => None,
        }
    }

    /// The final lead, which is 0 in a draw; `None` for a distance.
    pub fn margin(self) -> Option<i32> {
        match self {
            Score::WinBy(margin) => Some(margin as i32),
            Score::Draw => Some(0),
            Score::LossBy(margin) => Some(-(margin as i32)),
            Score::Win(_) | Score::Loss(_) => None,
        }
    }

    /// Margins lie between the distances, so that `Loss(0)` and `Win(0)` bound the scores of every game.
    fn rank(self) -> (i8, i64) {
        match self {
            Score::Loss(plies) => (-2, i64::from(plies)),
            Score::LossBy(margin) => (-1, -i64::from(margin)),
            Score::Draw => (0, 0),
            Score::WinBy(margin) => (1, i64::from(margin)),
            Score::Win(plies) => (2, -i64::from(plies)),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// `win in 3`, `draw` or `loss by 4`.
impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Value::Exact(*self).fmt(formatter)
    }
}
