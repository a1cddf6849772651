//! Fits the weights of Connect Four's move order to node counts, by Spall's simultaneous perturbation (SPSA).

use plytree_core::Game;
use plytree_games::connect4::ordering::{FITTED, SIGNS, Weights, nodes_with};
use plytree_games::connect4::{Connect4, Discs};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// How far each weight is moved in a trial.
const NUDGES: [f64; SIGNS] =
    [7.0, 12.0, 25.0, 12.0, 25.0, 4.0, 12.0, 4.0, 4.0, 7.0, 1.5, 7.0, 4.0, 7.0, 4.0, 4.0, 12.0];

/// How long and how fast to fit.
pub struct Fitting {
    pub trials: usize,
    /// The first trial's step, as a share of a nudge. Later steps shrink to nothing.
    pub pace: f64,
    /// A search is given up after so many nodes.
    pub most_nodes: u64,
}

/// `None` if the game ends first.
fn random_position(rng: &mut StdRng) -> Option<Discs> {
    let game = Connect4::standard();
    let mut discs = game.start();
    for _ in 0..rng.random_range(10..=22) {
        discs = game.play(&discs, *game.moves(&discs).choose(rng)?);
        if game.outcome(&discs).is_some() {
            return None;
        }
    }
    Some(discs)
}

impl Fitting {
    /// Positions where the present weights need between a twentieth of the most nodes and a third.
    fn positions(&self, seed: u64) -> impl Iterator<Item = Discs> {
        let mut rng = StdRng::seed_from_u64(seed);
        let wanted = self.most_nodes / 20..self.most_nodes / 3;
        let is_wanted =
            move |discs: &Discs| nodes_with(&FITTED, discs, wanted.end).is_some_and(|n| wanted.contains(&n));
        std::iter::repeat_with(move || random_position(&mut rng)).flatten().filter(is_wanted)
    }

    fn nodes(&self, weights: &Weights, discs: &Discs) -> u64 {
        nodes_with(weights, discs, self.most_nodes).unwrap_or_default()
    }

    pub fn fit(&self, start: Weights) -> Weights {
        let mut weights = start.map(|row| row.map(f64::from));
        let mut rng = StdRng::seed_from_u64(1);
        for (trial, discs) in self.positions(2).take(self.trials).enumerate() {
            let nudges = [(); 4].map(|()| NUDGES.map(|nudge| if rng.random() { nudge } else { -nudge }));
            let rounding: f64 = rng.random();
            let nodes_when_nudged = |sign: f64| {
                let weight = |row: usize, place: usize| weights[row][place] + sign * nudges[row][place] + rounding;
                let nudged = std::array::from_fn(|row| std::array::from_fn(|place| weight(row, place).floor() as i32));
                self.nodes(&nudged, &discs) as f64
            };
            let slope = (nodes_when_nudged(1.0) / nodes_when_nudged(-1.0)).ln().clamp(-1.0, 1.0);
            let step = self.pace * (1.0 - trial as f64 / self.trials as f64) * slope;
            for (weight, nudge) in weights.as_flattened_mut().iter_mut().zip(nudges.as_flattened()) {
                *weight -= step * nudge;
            }
        }
        weights.map(|row| row.map(|weight| weight.round() as i32))
    }

    /// The nodes of `count` positions that no fitting has seen.
    pub fn cost(&self, weights: &Weights, count: usize) -> u64 {
        self.positions(3).take(count).map(|discs| self.nodes(weights, &discs)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fitting_improves_on_no_weights_and_the_present_ones_are_better_still() {
        let fitting = Fitting { trials: 150, pace: 0.3, most_nodes: 9000 };
        let zeros = [[0; SIGNS]; 4];
        let [none, some, present] = [zeros, fitting.fit(zeros), FITTED].map(|weights| fitting.cost(&weights, 40));
        assert!(present < some && some < none * 9 / 10, "{none} {some} {present}");
    }
}
