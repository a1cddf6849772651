//! Judges a move by what it did to the result.

use plytree_core::search::{Estimate, Score, Value, Verdict};
use plytree_games::describe::wording::signed;

/// In points of a percent, and of a margin.
const DOUBTFUL_DROP: u8 = 20;
const DOUBTFUL_LOSS: i32 = 6;

/// What a move was worth to the player who made it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    pub before: Value,
    pub after: Value,
    /// Before the move and after it, where the values do not measure it.
    pub estimates: Option<[Estimate; 2]>,
    /// The distances are only limits, and the rules show that the best move holds out longer.
    pub is_outlasted: bool,
}

impl Judgement {
    pub const UNKNOWN: Judgement = Judgement::of(Value::Unknown, Value::Unknown);

    pub const fn of(before: Value, after: Value) -> Judgement {
        Judgement { before, after, estimates: None, is_outlasted: false }
    }

    /// By the estimate alone, it gave much away. Where both results are proven, they judge.
    pub fn is_doubtful(self) -> bool {
        match self.estimates.filter(|_| !self.is_proven()) {
            Some([Estimate::Chance(before), Estimate::Chance(after)]) => before >= after + DOUBTFUL_DROP,
            Some([before, after]) => before.number() >= after.number() + DOUBTFUL_LOSS,
            None => false,
        }
    }

    /// How much of the margin it is proven to give up. That is 0 for a draw that is kept, in any game.
    pub fn loss(self) -> Option<i32> {
        Some(self.before.margin()? - self.after.margin()?)
    }

    /// It gives up some of the margin, and the result stays.
    pub fn is_costly(self) -> bool {
        self.loss() > Some(0) && !self.is_turning_point()
    }

    /// The result changed. A slower win or a quicker loss is no turning point.
    pub fn is_turning_point(self) -> bool {
        self.before.verdict().zip(self.after.verdict()).is_some_and(|(before, after)| after < before)
    }

    /// It was lost, and now is lost in fewer moves.
    pub fn hastens_loss(self) -> bool {
        let distances = self.before.plies().zip(self.after.plies());
        let is_nearer = distances.is_some_and(|(before, after)| after < before);
        self.before.verdict() == Some(Verdict::Loss) && (is_nearer || self.is_outlasted)
    }

    /// It may have changed the result: it allows a proven loss, or leaves a proven win, and the other side is unknown.
    /// A game of margins comes into the reach of proofs whatever is played, so there the estimates judge.
    pub fn is_suspect(self) -> bool {
        match (self.before.verdict(), self.after.verdict()) {
            (None, Some(Verdict::Loss)) => self.after.plies().or(self.after.within()).is_some(),
            (Some(Verdict::Win), None) => self.before.plies().or(self.before.within()).is_some(),
            _ => false,
        }
    }

    pub fn is_marked(self) -> bool {
        self.is_turning_point() || self.is_suspect() || self.is_doubtful()
    }

    /// It changed the result or may have, or it made a loss worse.
    pub fn is_mistake(self) -> bool {
        let deepens_loss = self.is_costly() && self.before.verdict() == Some(Verdict::Loss);
        self.is_marked() || self.hastens_loss() || deepens_loss
    }

    /// The results before it and after it are known.
    pub fn is_proven(self) -> bool {
        self.before.verdict().and(self.after.verdict()).is_some()
    }

    /// By the estimate alone, it gave much away and put its player behind.
    pub fn seems_to_turn(self) -> bool {
        let is_behind = |estimate: Estimate| estimate < estimate.seen_by(false);
        self.is_doubtful() && self.estimates.is_some_and(|[before, after]| !is_behind(before) && is_behind(after))
    }

    /// The moves by which it brings a loss nearer, or else the margin that it gives up, by proof, limit or estimate.
    pub fn cost(self) -> u32 {
        let distance = |value: Value| value.at_latest()?.plies();
        let distances = distance(self.before).zip(distance(self.after)).filter(|_| self.hastens_loss());
        let estimated = self.estimates.map(|[before, after]| before.number() - after.number());
        match distances {
            Some((before, after)) => before.saturating_sub(after),
            None => self.loss().or(estimated).unwrap_or(0).max(0) as u32,
        }
    }

    /// False where both have the same result, and their distances are only limits.
    pub fn can_be_bettered(self) -> bool {
        let is_exact = self.before.score().and(self.after.score()).is_some();
        self.before.verdict() != self.after.verdict() || is_exact || self.is_outlasted
    }

    pub fn estimate(self, name: &str) -> Option<String> {
        Some(match self.estimates? {
            [Estimate::Chance(before), Estimate::Chance(after)] => {
                format!("By the engine's estimate, {name}'s chance goes from {before}% to {after}%.")
            }
            [before, after] if before == after => {
                format!("By the engine's estimate, {name}'s margin stays {}.", signed(after.number()))
            }
            estimates => {
                let [before, after] = estimates.map(|estimate| signed(estimate.number()));
                format!("By the engine's estimate, {name}'s margin goes from {before} to {after}.")
            }
        })
    }

    /// What to call another move that is named.
    pub fn advice(self) -> &'static str {
        // Nothing is worse than to lose at once.
        let loses_at_once = self.after.at_latest() == Some(Score::Loss(2));
        if self.before == Value::Unknown && !loses_at_once { "A guess at a better move" } else { "Better" }
    }

    pub fn words(self) -> String {
        match self.loss() {
            Some(loss @ 1..) if self.is_turning_point() => format!("{}, and gives up {loss}", self.of_result()),
            Some(loss @ 1..) if self.after.verdict() == Some(Verdict::Win) => {
                format!("Gives up {loss}, and still wins")
            }
            Some(loss @ 1..) => format!("Loses by {loss} more"),
            Some(0) if self.after.verdict() != Some(Verdict::Draw) => "Keeps the margin".to_owned(),
            _ => self.of_result().to_owned(),
        }
    }

    fn of_result(self) -> &'static str {
        match (self.before.verdict(), self.after.verdict()) {
            (Some(Verdict::Win), Some(Verdict::Draw)) => "Turns a win into a draw",
            (Some(Verdict::Win), Some(Verdict::Loss)) => "Turns a win into a loss",
            (Some(Verdict::Draw), Some(Verdict::Loss)) => "Turns a draw into a loss",
            _ if self.is_doubtful() => "Looks like a mistake",
            (_, Some(Verdict::Win)) if self.before.score() > self.after.score() && self.after.score().is_some() => {
                "Still wins, more slowly"
            }
            (_, Some(Verdict::Win)) => "Keeps the win",
            (Some(Verdict::Draw), Some(Verdict::Draw)) => "Keeps the draw",
            _ if self.hastens_loss() => "Loses sooner",
            (Some(Verdict::Loss), _) => "Was lost already",
            (None, _) if self.is_suspect() => "Allows a proven loss",
            _ if self.is_suspect() => "May lose a proven win",
            (None, Some(Verdict::Loss)) => "Leads to a proven loss",
            _ => "Not proven",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_estimate_marks_a_move_that_is_proven_to_keep_the_win() {
        let estimates = Some([10, 4].map(Estimate::Margin));
        let after = Value::Exact(Score::WinBy(4));
        let [kept, open] = [Value::WinByAtLeast(4), Value::Unknown]
            .map(|before| Judgement { estimates, ..Judgement::of(before, after) });
        assert!(!kept.is_mistake() && open.is_marked());
        assert_eq!(kept.words(), "Keeps the win");
    }
}
