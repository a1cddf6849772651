//! Which of a position's many moves matter.

use std::cmp::Reverse;

use nanoserde::{DeJson, SerJson};

use super::{Analysis, Score, Verdict};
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
        let moves: Vec<(G::Move, Option<Score>)> = self.moves().map(|(mv, value)| (mv, value.at_latest())).collect();
        // An unproven move ranks with a draw.
        let score = |place: usize| moves[place].1.unwrap_or(Score::Draw);
        let (mut places, guess) = (self.order().to_vec(), self.guess());
        places.sort_by_key(|&place| (Reverse(score(place)), Some(moves[place].0) != guess));
        let (best, worst) = (score(places[0]), score(places[places.len() - 1]));
        let count = |matters: &dyn Fn(Score) -> bool| places.iter().take_while(|&&place| matters(score(place))).count();
        let leading = match best.verdict() {
            Verdict::Loss if best == worst => MOST_EXAMPLES,
            Verdict::Loss if self.value().score().is_some() => count(&|other| other == best).min(MOST_HOPES),
            // A move that ignores the threat loses as most moves do.
            Verdict::Loss => count(&|other| other > score(places[places.len() / 2])).max(1),
            Verdict::Win => count(&|other| other > Score::Draw).min(MOST_WINS),
            Verdict::Draw => count(&|other| other == best).min(MOST_HOPES),
        };
        places.truncate(MOST_RANKED);
        Ranking { leading: leading.min(MOST_RANKED), places }
    }
}
