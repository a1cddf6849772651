//! Trains the network in rounds: games of the engine against itself, and then a fit to the latest games.

use std::collections::VecDeque;

use plytree_games::mnk::engine::Skill;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::{Example, fit};

/// The network learns from the games of so many rounds, this many times over.
const ROUNDS_KEPT: usize = 5;
const EPOCHS: usize = 3;

pub struct NetworkTraining {
    skill: Skill,
    rng: StdRng,
    examples: Vec<Example>,
    /// How many of the examples each round gave, the oldest first.
    counts: VecDeque<usize>,
}

impl NetworkTraining {
    pub fn new(skill: Skill, seed: u64) -> NetworkTraining {
        NetworkTraining { skill, rng: StdRng::seed_from_u64(seed), examples: Vec::new(), counts: VecDeque::new() }
    }

    pub fn skill(&self) -> &Skill {
        &self.skill
    }

    /// The seeds of the next round's games, each for [`SelfPlayer::play`](super::SelfPlayer::play).
    pub fn begin_round(&mut self, games: u32) -> Vec<u64> {
        if self.counts.len() == ROUNDS_KEPT {
            self.examples.drain(..self.counts.pop_front().unwrap_or_default());
        }
        (0..games).map(|_| self.rng.random()).collect()
    }

    /// Fits the network to the round's examples and the earlier ones, and says how many those are.
    pub fn end_round(&mut self, examples: Vec<Example>) -> usize {
        self.counts.push_back(examples.len());
        self.examples.extend(examples);
        self.skill = fit(&self.skill, &self.examples, EPOCHS, &mut self.rng);
        self.examples.len()
    }
}
