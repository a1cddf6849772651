//! Judges a move by what it did to the result.

use nanoserde::{DeJson, SerJson};
use plytree_core::search::{Value, Verdict};

/// In points of a percent.
const DOUBTFUL_DROP: u8 = 20;

/// What a move was worth to the player who made it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    pub before: Value,
    pub after: Value,
    /// Only where neither is proven.
    pub chances: Option<Chances>,
}

/// The estimates of the mover's chance, in percent.
#[derive(Clone, Copy, Debug, PartialEq, SerJson, DeJson)]
pub struct Chances {
    pub before: u8,
    pub after: u8,
}

impl Judgement {
    pub const UNKNOWN: Judgement = Judgement::of(Value::Unknown, Value::Unknown);

    pub const fn of(before: Value, after: Value) -> Judgement {
        Judgement { before, after, chances: None }
    }

    /// Each is the chance of the player to move there.
    pub fn with_chances(self, before: Option<u8>, next: Option<u8>) -> Judgement {
        match before.zip(next) {
            Some((before, next)) if self == Judgement::UNKNOWN => {
                Judgement { chances: Some(Chances { before, after: 100 - next }), ..self }
            }
            _ => self,
        }
    }

    /// By the estimate alone, it gave much away.
    pub fn is_doubtful(self) -> bool {
        self.chances.is_some_and(|chances| chances.before >= chances.after + DOUBTFUL_DROP)
    }

    /// The result changed. A slower win or a quicker loss is no turning point.
    pub fn is_turning_point(self) -> bool {
        self.before.verdict().zip(self.after.verdict()).is_some_and(|(before, after)| after < before)
    }

    /// It was lost, and now is lost in fewer moves.
    pub fn hastens_loss(self) -> bool {
        let scores = self.before.score().zip(self.after.score());
        scores.is_some_and(|(before, after)| before.verdict() == Verdict::Loss && after < before)
    }

    /// It may have changed the result: it allows a proven loss, or leaves a proven win, and the other side is unknown.
    pub fn is_suspect(self) -> bool {
        matches!(
            (self.before.verdict(), self.after.verdict()),
            (None, Some(Verdict::Loss)) | (Some(Verdict::Win), None)
        )
    }

    pub fn is_marked(self) -> bool {
        self.is_turning_point() || self.is_suspect() || self.is_doubtful()
    }

    /// A mistake whose position has a proven answer, and so makes a puzzle.
    pub fn is_worth_practising(self) -> bool {
        let misses_block = self.hastens_loss() && self.after.plies() == Some(2);
        let leaves_win = self.is_suspect() && self.before.verdict() == Some(Verdict::Win);
        self.is_turning_point() || misses_block || leaves_win
    }

    /// False where both have the same result, and their distances are only limits.
    pub fn can_be_bettered(self) -> bool {
        self.before.verdict() != self.after.verdict() || self.before.score().and(self.after.score()).is_some()
    }

    pub fn estimate(self, name: &str) -> Option<String> {
        self.chances.map(|Chances { before, after }| {
            format!("By the engine's estimate, {name}'s chance goes from {before}% to {after}%.")
        })
    }

    /// What to call another move that is named.
    pub fn advice(self) -> &'static str {
        if self.before == Value::Unknown { "A guess at a better move" } else { "Better" }
    }

    pub fn words(self) -> &'static str {
        match (self.before.verdict(), self.after.verdict()) {
            (Some(Verdict::Win), Some(Verdict::Draw)) => "Turns a win into a draw",
            (Some(Verdict::Win), Some(Verdict::Loss)) => "Turns a win into a loss",
            (Some(Verdict::Draw), Some(Verdict::Loss)) => "Turns a draw into a loss",
            (_, Some(Verdict::Win)) if self.before.score() > self.after.score() && self.after.score().is_some() => {
                "Still wins, more slowly"
            }
            (_, Some(Verdict::Win)) => "Keeps the win",
            (Some(Verdict::Draw), Some(Verdict::Draw)) => "Keeps the draw",
            _ if self.hastens_loss() => "Loses sooner",
            (Some(Verdict::Loss), _) => "Was lost already",
            (None, Some(Verdict::Loss)) => "Allows a proven loss",
            (Some(Verdict::Win), None) => "Leaves a proven win",
            _ if self.is_doubtful() => "Looks like a mistake",
            _ => "Not proven",
        }
    }
}
