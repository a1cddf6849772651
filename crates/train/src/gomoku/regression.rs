//! Fits the weights to the engine's own games.

use plytree_core::{Game, Outcome, Player};
use plytree_games::Mnk;
use plytree_games::mnk::engine::field::{Field, SCALE};
use plytree_games::mnk::engine::shapes::{Code, Threat};
use plytree_games::mnk::engine::spots::Spot;
use plytree_games::mnk::engine::weights::{self, FINE, Weights};
use plytree_games::mnk::engine::{Engine, Pick, Skill, picker};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::{OPENING_MARGIN, chance, level_opening, played};

/// How much of a position's target is the game's result, and not its own search's score.
const RESULT_SHARE: f32 = 0.3;
const EPOCHS: usize = 12;
const BATCH: usize = 256;

struct Sample {
    mover: Player,
    /// How often each of a position's weights counts.
    counts: Vec<i16>,
    /// The chance of winning.
    target: f32,
    /// Each move's codes for the mover and the other, and the places of its weights for nearness. The best is first.
    moves: Vec<([Code; 2], [Option<u16>; 2])>,
}

pub struct Trainer {
    rules: Mnk,
    engine: Engine,
    field: Box<Field>,
    weights: Weights,
    samples: Vec<Sample>,
}

impl Trainer {
    pub fn new(rules: Mnk, Skill { weights, .. }: Skill) -> Option<Trainer> {
        let engine = Engine::with_skill(rules, 8 << 20, Skill::of_weights(weights.clone()))?;
        let field = Field::new(rules, weights.clone())?;
        Some(Trainer { rules, engine, field, weights, samples: Vec::new() })
    }

    /// Plays one game against itself at so many nodes a move, and keeps its positions.
    pub fn play(&mut self, nodes: u64, rng: &mut StdRng) {
        let rules = self.rules;
        let first = self.samples.len();
        let mut grid = played(&rules, &level_opening(&mut self.engine, &rules, nodes / 4, OPENING_MARGIN, rng));
        self.field.set(&grid);
        while rules.outcome(&grid).is_none() {
            let Pick { cell: best, score } = self.engine.glance(&grid, &rules.moves(&grid), nodes);
            self.samples.extend(sample(&self.field, best.into(), score));
            self.field.place(best.into());
            grid = rules.play(&grid, best);
        }
        for sample in &mut self.samples[first..] {
            let result = match rules.outcome(&grid) {
                Some(Outcome::Win(winner)) => f32::from(u8::from(winner == sample.mover)),
                _ => 0.5,
            };
            sample.target += RESULT_SHARE * (result - sample.target);
        }
    }

    /// Logistic regression for positions and softmax regression for moves, by Adam.
    pub fn fit(&mut self, rng: &mut StdRng) -> Weights {
        let unit = |place: usize| if place < weights::PRIORITY { SCALE * FINE as f32 } else { SCALE };
        let mut fitted: Vec<f32> =
            (0..weights::COUNT).map(|place| f32::from(self.weights.0[place]) / unit(place)).collect();
        let mut moments = vec![(0.0f32, 0.0f32); weights::COUNT];
        for epoch in 0..EPOCHS {
            self.samples.shuffle(rng);
            for batch in self.samples.chunks(BATCH) {
                let mut slope = vec![0.0; weights::COUNT];
                for sample in batch.iter() {
                    sample.add_slope(&fitted, &mut slope);
                }
                for (place, (mean, square)) in moments.iter_mut().enumerate() {
                    *mean += 0.1 * (slope[place] - *mean);
                    *square += 0.01 * (slope[place].powi(2) - *square);
                    let pace = 4.0 * 0.65f32.powi(epoch as i32) / unit(place);
                    fitted[place] -= pace * *mean / (square.sqrt() + 0.1);
                }
            }
        }
        Weights(
            (0..weights::COUNT).map(|place| (fitted[place] * unit(place)).round().clamp(-5e3, 5e3) as i16).collect(),
        )
    }
}

/// `None` where the search never asks for an estimate.
fn sample(field: &Field, best: Spot, score: i32) -> Option<Sample> {
    let sides = [field.mover(), field.mover().other()];
    let spots = picker::sensible_moves(field);
    if field.has_any(sides[0], Threat::OpenFour) || field.has_any(sides[1], Threat::Five) || spots.iter().count() < 2 {
        return None;
    }
    let codes = |spot: Spot| sides.map(|player| field.code(player, spot));
    let cells = field.empty().iter().flat_map(|spot| both_sides(weights::VALUE, codes(spot)));
    let mut counts = vec![0; weights::PRIORITY];
    let presences = field.presences().map(|presence| weights::PRESENCE + presence);
    for place in cells.chain(presences).chain([weights::TEMPO]) {
        counts[place] += 1;
    }
    // In a lost position the choice says little.
    let ranked = [best].into_iter().chain(spots.iter().filter(|&spot| spot != best && score > -picker::DECIDED));
    let moves = ranked.map(|spot| {
        (codes(spot), Field::nearness(spot, field.last_moves()).map(|place| place.map(|place| place as u16)))
    });
    Some(Sample { mover: sides[0], counts, target: chance(score as f32 / SCALE), moves: moves.collect() })
}

fn both_sides(kind: usize, [own, other]: [Code; 2]) -> impl Iterator<Item = usize> {
    weights::places(kind, true, own).chain(weights::places(kind, false, other))
}

impl Sample {
    fn add_slope(&self, fitted: &[f32], slope: &mut [f32]) {
        let score: f32 = self.counts.iter().zip(fitted).map(|(&count, weight)| f32::from(count) * weight).sum();
        let miss = chance(score) - self.target;
        for (slope, &count) in slope.iter_mut().zip(&self.counts) {
            *slope += miss * f32::from(count);
        }

        let places = |&(codes, near): &([Code; 2], [Option<u16>; 2])| {
            both_sides(weights::PRIORITY, codes).chain(near.into_iter().flatten().map(usize::from))
        };
        let odds: Vec<f32> =
            self.moves.iter().map(|mv| places(mv).map(|place| fitted[place]).sum::<f32>().exp()).collect();
        let all: f32 = odds.iter().sum();
        for (rank, (mv, odds)) in self.moves.iter().zip(odds).enumerate() {
            for place in places(mv) {
                slope[place] += odds / all - f32::from(u8::from(rank == 0));
            }
        }
    }
}
