//! Fits the weights to the margins of games, by stochastic gradient descent.

use plytree_games::Othello;
use plytree_games::othello::engine::weights::{ANCHORS, PER_DISC, Weights, anchors_of, weights_of};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use wide::f32x8;

use super::games::{Played, Sample};

const EPOCHS: usize = 4;
const GAMES_PER_SHUFFLE: usize = 10_000;
const FIRST_PACE: f32 = 0.012;
/// A greater miss, in discs, pulls no harder.
const LARGEST_MISS: f32 = 8.0;
/// After so many sightings a weight's steps begin to shrink.
const SIGHTINGS_TO_SETTLE: f32 = 300.0;

/// A row has a lane for each anchor. One more is added to them all, so that a rare filling learns from the whole game.
const SHARED: usize = ANCHORS;
const SIGHTINGS: usize = ANCHORS + 1;

/// The weights, and their mean error in discs over the last games that they were fitted to, before they saw them first.
pub fn fit(games: &[Played], rng: &mut StdRng) -> (Weights, f32) {
    let mut rows = vec![f32x8::ZERO; Weights::count()];
    let mut order: Vec<&Played> = games.iter().collect();
    let mut samples = Vec::new();
    let mut error = 0.0;
    let shuffles = EPOCHS * games.len().div_ceil(GAMES_PER_SHUFFLE);
    let mut done = 0;
    for epoch in 0..EPOCHS {
        order.shuffle(rng);
        for games in order.chunks(GAMES_PER_SHUFFLE) {
            samples.clear();
            for game in games {
                game.add_samples(&mut samples);
            }
            samples.shuffle(rng);
            let pace = FIRST_PACE * (1.0 - done as f32 / shuffles as f32);
            let misses: f64 = samples.iter().map(|sample| f64::from(learn(&mut rows, sample, pace).abs())).sum();
            if epoch == 0 {
                error = misses as f32 / samples.len() as f32;
            }
            done += 1;
        }
    }
    let rounded = |row: &f32x8| {
        let row = row.to_array();
        std::array::from_fn(|anchor| ((row[anchor] + row[SHARED]) * PER_DISC as f32).round() as i8)
    };
    (Weights::new(rows.iter().map(rounded).collect()), error)
}

/// Returns the miss.
fn learn(rows: &mut [f32x8], sample: &Sample, pace: f32) -> f32 {
    let (anchor, share) = anchors_of(Othello::standard().empty_cells(&sample.board));
    let mut shares = [0.0; 8];
    shares[anchor] = 1.0 - share;
    shares[anchor + 1] = share;
    shares[SHARED] = 1.0;
    let numbers = weights_of(&sample.board);
    let sum: f32x8 = numbers.iter().map(|&number| rows[number as usize]).sum();
    let miss = sample.target - (sum * f32x8::from(shares)).reduce_add();

    shares[SHARED] = 0.5;
    let step = f32x8::from(shares) * (pace * miss.clamp(-LARGEST_MISS, LARGEST_MISS));
    let mut sighting = [0.0; 8];
    sighting[SIGHTINGS] = 1.0;
    for number in numbers {
        let row = &mut rows[number as usize];
        let settled = f32x8::splat(1.0 + row.to_array()[SIGHTINGS] / SIGHTINGS_TO_SETTLE);
        *row += step / settled.sqrt().sqrt() + f32x8::from(sighting);
    }
    miss
}
