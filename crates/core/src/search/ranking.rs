//! Which of a position's many moves matter.

use std::cmp::Reverse;

use nanoserde::{DeJson, SerJson};

use super::{Analysis, Score, Value, Verdict};
use crate::Game;

const MOST_WINS: usize = 3;
const MOST_HOPES: usize = 5;
/// Where nothing holds out longer than the rest.
const MOST_EXAMPLES: usize = 2;
const MOST_RANKED: usize = 48;

/// Places in the list of moves, the most important first. The first `leading` are the ones that matter.
#[derive(Clone, Debug, Default, PartialEq, SerJson, DeJson)]
pub struct Ranking {
    pub places: Vec<usize>,
    pub leading: usize,
}

impl<G: Game> Analysis<G> {
    /// The soonest wins; in a lost position the defences; otherwise the likeliest moves that are not proven to lose.
    /// Empty unless the position is [wide](Analysis::is_wide).
    pub fn ranking(&self) -> Ranking {
        if !self.is_wide() {
            return Ranking::default();
        }
        // A move with no proof and no estimate ranks with a draw.
        let score = |((_, value), estimate): ((G::Move, Value), Option<i32>)| {
            value.at_latest().or(estimate.map(Score::of_margin)).unwrap_or(Score::Draw)
        };
        let scores: Vec<Score> = self.moves().zip(self.estimates()).map(score).collect();
        let guess = self.guess().and_then(|guess| self.moves().position(|(mv, _)| mv == guess));
        let mut places = self.order().to_vec();
        places.sort_by_key(|&place| (Reverse(scores[place]), Some(place) != guess));

        let sorted: Vec<Score> = places.iter().map(|&place| scores[place]).collect();
        let best = sorted[0];
        let median = sorted[sorted.len() / 2];
        let worst = sorted[sorted.len() - 1];
        let equal_to_best = sorted.iter().filter(|&&score| score == best).count();
        let better_than = |limit: Score| sorted.iter().filter(|&&score| score > limit).count();
        let leading = match best.verdict() {
            Verdict::Loss if best == worst => MOST_EXAMPLES,
            Verdict::Loss if self.value().score().is_some() => equal_to_best.min(MOST_HOPES),
            // A move that ignores the threat loses as most moves do.
            Verdict::Loss => better_than(median).max(1),
            Verdict::Win => better_than(Score::Draw).min(MOST_WINS),
            Verdict::Draw => equal_to_best.min(MOST_HOPES),
        };
        places.truncate(MOST_RANKED);
        Ranking { leading: leading.min(MOST_RANKED), places }
    }
}
