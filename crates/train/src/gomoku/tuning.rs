//! Tunes the pruning by play, with Spall's simultaneous perturbation (SPSA).
//!
//! In a trial every number is nudged up or down at random for one side, and the opposite way for the other.
//! The two play an opening with both colours, and all the numbers move towards the winner's.

use plytree_core::{Game, Outcome, Player};
use plytree_games::Mnk;
use plytree_games::mnk::engine::network::standard_rules;
use plytree_games::mnk::engine::picker::DECIDED;
use plytree_games::mnk::engine::pruning::{Knob, Pruning};
use plytree_games::mnk::engine::{Pick, Skill};
use plytree_games::mnk::{Cell, Grid};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::{MOST_STONES, SelfPlayer, level_opening, played};

/// As shares of a number's range: its nudge, and at first its move for a game won.
const NUDGE: f64 = 0.12;
const PACE: f64 = 0.005;
const OPENING_MARGIN: i32 = 100;

pub struct Tuner {
    skill: Skill,
    /// Where each number is in its range, from 0 to 1.
    places: Vec<f64>,
}

pub struct Trial {
    sides: [Pruning; 2],
    /// For the first side.
    nudges: Vec<f64>,
    seed: u64,
}

impl Tuner {
    pub fn new(skill: Skill) -> Tuner {
        let mut pruning = skill.pruning;
        let place =
            |knob: Knob| f64::from(*knob.value - knob.range.start()) / f64::from(knob.range.end() - knob.range.start());
        Tuner { places: pruning.knobs().into_iter().map(place).collect(), skill }
    }

    /// `rounding` is from 0 to 1, and is added before a number is rounded down.
    fn pruning(&self, nudges: &[f64], sign: f64, mut rounding: impl FnMut() -> f64) -> Pruning {
        let mut pruning = Pruning::default();
        for ((knob, place), nudge) in pruning.knobs().into_iter().zip(&self.places).zip(nudges) {
            let (least, most) = knob.range.into_inner();
            *knob.value =
                (least + ((place + sign * nudge) * f64::from(most - least) + rounding()) as i32).clamp(least, most);
        }
        pruning
    }

    pub fn trial(&self, rng: &mut StdRng) -> Trial {
        let nudges: Vec<f64> = self.places.iter().map(|_| if rng.random() { NUDGE } else { -NUDGE }).collect();
        Trial {
            sides: [1.0, -1.0].map(|sign| self.pruning(&nudges, sign, || rng.random())),
            nudges,
            seed: rng.random(),
        }
    }

    /// `lead` is the first side's wins less its losses, and `done` the share of all trials that are over.
    pub fn learn(&mut self, trial: &Trial, lead: i32, done: f64) {
        for (place, nudge) in self.places.iter_mut().zip(&trial.nudges) {
            *place = (*place + PACE * (1.0 - done) * f64::from(lead) * nudge.signum()).clamp(0.0, 1.0);
        }
    }

    pub fn skill(&self) -> Skill {
        Skill { pruning: self.pruning(&self.places, 0.0, || 0.5), ..self.skill.clone() }
    }
}

impl Trial {
    /// The first side's wins less its losses.
    pub fn play(&self, players: &mut [SelfPlayer; 2], nodes: u64) -> i32 {
        let rules = standard_rules();
        let rng = &mut StdRng::seed_from_u64(self.seed);
        players[0].forget(players[0].pruning, nodes);
        let stones = level_opening(&mut players[0].engine, &rules, nodes / 4, OPENING_MARGIN, rng);
        let mut lead = 0;
        for first in Player::BOTH {
            for (player, pruning) in players.iter_mut().zip(self.sides) {
                player.forget(pruning, nodes);
            }
            let choose = |grid: &Grid| {
                players[usize::from(rules.to_move(grid) != first)].engine.glance(grid, &rules.moves(grid), nodes)
            };
            lead += winner(&rules, &stones, choose).map_or(0, |winner| if winner == first { 1 } else { -1 });
        }
        lead
    }
}

/// A game ends as soon as both sides have seen how it will.
fn winner(rules: &Mnk, stones: &[Cell], mut choose: impl FnMut(&Grid) -> Pick) -> Option<Player> {
    let mut grid = played(rules, stones);
    let mut is_won = false;
    for _ in stones.len()..MOST_STONES {
        let Pick { cell, score } = choose(&grid);
        if is_won && score < -DECIDED {
            return Some(rules.to_move(&grid).other());
        }
        grid = rules.play(&grid, cell);
        is_won = score > DECIDED;
        if let Some(Outcome::Win(winner)) = rules.outcome(&grid) {
            return Some(winner);
        }
    }
    None
}
