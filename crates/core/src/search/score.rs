//! What a position is worth to the player who moves in it.

use std::cmp::Ordering;
use std::fmt;

use nanoserde::{DeJson, SerJson};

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

/// An exact result. The number counts both sides' moves from this position to the end, when
/// the winner hurries and the loser holds out. Better is greater.
///
/// ```
/// use plytree::search::Score;
///
/// assert!(Score::Win(1) > Score::Win(3) && Score::Loss(4) > Score::Loss(2));
/// assert_eq!(Score::Loss(2).before_move(), Score::Win(3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerJson, DeJson)]
pub enum Score {
    /// A win in this many moves.
    Win(u32),
    /// A draw.
    Draw,
    /// A loss in this many moves.
    Loss(u32),
}

impl Score {
    /// The score of a finished game; `None` while it goes on.
    pub fn at_end<G: Game>(game: &G, state: &G::State) -> Option<Score> {
        game.outcome(state).map(|outcome| match outcome {
            Outcome::Win(winner) if winner == game.to_move(state) => Score::Win(0),
            Outcome::Win(_) => Score::Loss(0),
            Outcome::Draw => Score::Draw,
        })
    }

    /// What the move into this position is worth to the player who made it.
    #[must_use]
    pub fn before_move(self) -> Score {
        match self {
            Score::Win(plies) => Score::Loss(plies + 1),
            Score::Draw => Score::Draw,
            Score::Loss(plies) => Score::Win(plies + 1),
        }
    }

    /// The same, for a move that may have left the turn with its player.
    pub fn before(self, keeps_turn: bool) -> Score {
        match self {
            Score::Win(plies) if keeps_turn => Score::Win(plies + 1),
            Score::Loss(plies) if keeps_turn => Score::Loss(plies + 1),
            _ => self.before_move(),
        }
    }

    /// The result without its distance.
    pub fn verdict(self) -> Verdict {
        match self {
            Score::Win(_) => Verdict::Win,
            Score::Draw => Verdict::Draw,
            Score::Loss(_) => Verdict::Loss,
        }
    }

    /// The moves to the end; `None` for a draw.
    pub fn plies(self) -> Option<u32> {
        match self {
            Score::Win(plies) | Score::Loss(plies) => Some(plies),
            Score::Draw => None,
        }
    }

    fn rank(self) -> (Verdict, i64) {
        let plies = i64::from(self.plies().unwrap_or(0));
        (self.verdict(), if self.verdict() == Verdict::Win { -plies } else { plies })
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

/// `win in 3`, `draw` or `loss in 4`.
impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Value::Exact(*self).fmt(formatter)
    }
}

/// As much as has been proven about a position or a move.
///
/// ```
/// use plytree::search::{Value, Verdict};
///
/// let value = Value::WinWithin(7);
/// assert_eq!((value.verdict(), value.plies(), value.within()), (Some(Verdict::Win), None, Some(7)));
/// assert_eq!(value.to_string(), "win in at most 7");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerJson, DeJson)]
pub enum Value {
    /// The result and its distance.
    Exact(Score),
    /// A win in this many moves, or fewer.
    WinWithin(u32),
    /// A loss in this many moves, or fewer.
    LossWithin(u32),
    /// Nothing.
    Unknown,
}

impl Value {
    /// The exact score, if that is proven.
    pub fn score(self) -> Option<Score> {
        if let Value::Exact(score) = self { Some(score) } else { None }
    }

    /// Win, draw or loss, if that is proven.
    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Value::Exact(score) => Some(score.verdict()),
            Value::WinWithin(_) => Some(Verdict::Win),
            Value::LossWithin(_) => Some(Verdict::Loss),
            Value::Unknown => None,
        }
    }

    /// The exact distance of a win or loss, if that is proven.
    pub fn plies(self) -> Option<u32> {
        self.score()?.plies()
    }

    /// A proven limit on a distance that is not known exactly.
    pub fn within(self) -> Option<u32> {
        if let Value::WinWithin(plies) | Value::LossWithin(plies) = self { Some(plies) } else { None }
    }

    /// What the move into this position is worth to the player who made it.
    #[must_use]
    pub fn before_move(self) -> Value {
        match self {
            Value::Exact(score) => Value::Exact(score.before_move()),
            Value::WinWithin(plies) => Value::LossWithin(plies + 1),
            Value::LossWithin(plies) => Value::WinWithin(plies + 1),
            Value::Unknown => Value::Unknown,
        }
    }

    /// The same, for a move that may have left the turn with its player.
    pub fn before(self, keeps_turn: bool) -> Value {
        match self {
            Value::Exact(score) => Value::Exact(score.before(keeps_turn)),
            Value::WinWithin(plies) if keeps_turn => Value::WinWithin(plies + 1),
            Value::LossWithin(plies) if keeps_turn => Value::LossWithin(plies + 1),
            _ => self.before_move(),
        }
    }

    /// Whichever of two proofs about one position says more.
    pub fn sharpened(self, other: Value) -> Value {
        let vagueness = |value: Value| if value == Value::Unknown { Some(u32::MAX) } else { value.within() };
        if vagueness(other) < vagueness(self) { other } else { self }
    }

    /// The result, with the greatest distance that it can have.
    pub fn at_latest(self) -> Option<Score> {
        match self {
            Value::Exact(score) => Some(score),
            Value::WinWithin(plies) => Some(Score::Win(plies)),
            Value::LossWithin(plies) => Some(Score::Loss(plies)),
            Value::Unknown => None,
        }
    }
}

/// `win in 3`, `loss in at most 4`, `draw` or `unknown`.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match self {
            Value::Exact(Score::Win(plies)) => format!("win in {plies}"),
            Value::Exact(Score::Draw) => "draw".to_owned(),
            Value::Exact(Score::Loss(plies)) => format!("loss in {plies}"),
            Value::WinWithin(plies) => format!("win in at most {plies}"),
            Value::LossWithin(plies) => format!("loss in at most {plies}"),
            Value::Unknown => "unknown".to_owned(),
        })
    }
}
