//! As much of a score as is proven.

use std::fmt;

use nanoserde::{DeJson, SerJson};

use super::{Score, Verdict};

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
    /// A win by this many, or more.
    WinByAtLeast(u32),
    /// A loss by this many, or more.
    LossByAtLeast(u32),
    /// Nothing.
    Unknown,
}

impl Value {
    /// What is proven by a final lead that lies between two bounds, both included.
    pub fn of_margins(least: i32, most: i32) -> Value {
        if least == most {
            Value::Exact(Score::of_margin(least))
        } else if least > 0 {
            Value::WinByAtLeast(least.unsigned_abs())
        } else if most < 0 {
            Value::LossByAtLeast(most.unsigned_abs())
        } else {
            Value::Unknown
        }
    }

    /// The winner of `score` does at least as well as that. A draw has no winner, and so proves nothing.
    pub fn limited_by(score: Score) -> Value {
        match score {
            Score::Win(plies) => Value::WinWithin(plies),
            Score::Loss(plies) => Value::LossWithin(plies),
            Score::WinBy(margin) => Value::WinByAtLeast(margin),
            Score::LossBy(margin) => Value::LossByAtLeast(margin),
            Score::Draw => Value::Unknown,
        }
    }

    /// The exact score, if that is proven.
    pub fn score(self) -> Option<Score> {
        if let Value::Exact(score) = self { Some(score) } else { None }
    }

    /// Win, draw or loss, if that is proven.
    pub fn verdict(self) -> Option<Verdict> {
        self.at_latest().map(Score::verdict)
    }

    /// The exact final lead, if that is proven. It is 0 in a draw.
    pub fn margin(self) -> Option<i32> {
        self.score()?.margin()
    }

    /// The margin nearest to an estimate that a limit does not rule out.
    pub fn allowing(self, estimate: i32) -> i32 {
        match self {
            Value::WinByAtLeast(margin) => estimate.max(margin as i32),
            Value::LossByAtLeast(margin) => estimate.min(-(margin as i32)),
            _ => estimate,
        }
    }

    /// Whether the winner is proven, and the distance or the margin has only a limit.
    pub fn is_limit(self) -> bool {
        !matches!(self, Value::Exact(_) | Value::Unknown)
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
        self.before(false)
    }

    /// The same, for a move that may have left the turn with its player.
    pub fn before(self, keeps_turn: bool) -> Value {
        match self {
            Value::Exact(score) => Value::Exact(score.before(keeps_turn)),
            _ => self.at_latest().map_or(Value::Unknown, |limit| Value::limited_by(limit.before(keeps_turn))),
        }
    }

    /// Whichever of two proofs about one position says more.
    pub fn sharpened(self, other: Value) -> Value {
        if other.sharpness() > self.sharpness() { other } else { self }
    }

    fn sharpness(self) -> i64 {
        match self {
            Value::Unknown => i64::MIN,
            Value::WinWithin(plies) | Value::LossWithin(plies) => -i64::from(plies),
            Value::WinByAtLeast(margin) | Value::LossByAtLeast(margin) => i64::from(margin),
            Value::Exact(_) => i64::MAX,
        }
    }

    /// The result, with the greatest distance or the least margin that it can have.
    pub fn at_latest(self) -> Option<Score> {
        match self {
            Value::Exact(score) => Some(score),
            Value::WinWithin(plies) => Some(Score::Win(plies)),
            Value::LossWithin(plies) => Some(Score::Loss(plies)),
            Value::WinByAtLeast(margin) => Some(Score::WinBy(margin)),
            Value::LossByAtLeast(margin) => Some(Score::LossBy(margin)),
            Value::Unknown => None,
        }
    }
}

/// `win in 3`, `loss in at most 4`, `win by 6`, `draw` or `unknown`.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match self {
            Value::Exact(Score::Win(plies)) => format!("win in {plies}"),
            Value::Exact(Score::Draw) => "draw".to_owned(),
            Value::Exact(Score::Loss(plies)) => format!("loss in {plies}"),
            Value::Exact(Score::WinBy(margin)) => format!("win by {margin}"),
            Value::Exact(Score::LossBy(margin)) => format!("loss by {margin}"),
            Value::WinByAtLeast(margin) => format!("win by at least {margin}"),
            Value::LossByAtLeast(margin) => format!("loss by at least {margin}"),
            Value::WinWithin(plies) => format!("win in at most {plies}"),
            Value::LossWithin(plies) => format!("loss in at most {plies}"),
            Value::Unknown => "unknown".to_owned(),
        })
    }
}
