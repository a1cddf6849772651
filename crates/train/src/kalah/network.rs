//! Teaches the network by its own games: each position's target is what a short look and the rest of the game make of it.

use plytree_games::kalah::solver::lookahead::Lookahead;
use plytree_games::kalah::solver::network::{HIDDEN, INPUTS, Network, PER_SEED, PITS, UNIT, inputs};
use plytree_games::kalah::sowing::{Pits, Sowing, Sown, seeds_in};
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use wide::f32x8;

const POSITIONS_PER_ROUND: usize = 50_000;
/// The seeds in each pit at the start of a game, and the share of its moves that are random.
const STARTS: [u64; 6] = [3, 4, 4, 4, 5, 6];
const RANDOM_SHARES: [f64; 2] = [0.1, 0.4];
/// How much of a target is that of the next position (λ in TD(λ)).
const HINDSIGHT: f32 = 0.7;
const FIRST_PACE: f32 = 0.004;
/// The output's weights meet every position, and so take far smaller steps.
const OUTPUT_PACE: f32 = 0.025;
/// A greater miss, in seeds, pulls no harder.
const LARGEST_MISS: f32 = 4.0;

type Row = [f32x8; HIDDEN / 8];

struct Sample {
    pits: Pits,
    target: f32,
    /// The move that was made, if it was the best.
    best: Option<Sown>,
}

pub fn train(sowing: Sowing, rounds: usize) -> Network {
    let mut rng = StdRng::seed_from_u64(1);
    let mut random_lanes = |_| f32x8::from(std::array::from_fn(|_| rng.random_range(-0.1..0.1)));
    let mut rows: Vec<Row> = (0..INPUTS).map(|_| std::array::from_fn(&mut random_lanes)).collect();
    rows.push([f32x8::from([0.3, -0.3, 0.3, -0.3, 0.3, -0.3, 0.3, -0.3]); HIDDEN / 8]);
    let rounded = |rows: &[Row]| {
        Network::new(
            rows.as_flattened().iter().flat_map(|lanes| lanes.to_array()).map(|weight| (weight * UNIT).round() as i16),
        )
    };
    for round in 0..rounds {
        let network = rounded(&rows);
        let mut lookahead = Lookahead { sowing, network: Some(&network), nodes: 0 };
        let mut samples = Vec::new();
        while samples.len() < POSITIONS_PER_ROUND {
            samples.extend(play(&mut lookahead, &mut rng));
        }
        samples.shuffle(&mut rng);
        for sample in &samples {
            learn(&mut rows, sample, FIRST_PACE * (1.0 - round as f32 / rounds as f32));
        }
    }
    rounded(&rows)
}

fn play(lookahead: &mut Lookahead, rng: &mut StdRng) -> Vec<Sample> {
    let seeds = STARTS[rng.random_range(0..STARTS.len())];
    let random_share = RANDOM_SHARES[rng.random_range(0..RANDOM_SHARES.len())];
    let side = (0..PITS).map(|pit| seeds << (8 * pit)).sum();
    let mut pits = Pits { own: side, other: side };
    let mut samples = Vec::new();
    while !pits.is_over() {
        let (worth, best) = lookahead.best(pits, 2);
        let random = rng.random_bool(random_share).then(|| pits.moves().collect::<Vec<u8>>().choose(rng).copied());
        let pit = random.flatten().unwrap_or(best);
        let sown = lookahead.sowing.sow(pits, pit);
        samples.push(Sample { pits, target: worth as f32 / PER_SEED as f32, best: (pit == best).then_some(sown) });
        pits = sown.next();
    }
    let mut next = (seeds_in(pits.own) - seeds_in(pits.other)) as f32;
    for sample in samples.iter_mut().rev() {
        if let Some(sown) = sample.best {
            let later = sown.gain as f32 + if sown.moves_again { next } else { -next };
            sample.target += HINDSIGHT * (later - sample.target);
        }
        next = sample.target;
    }
    samples
}

fn learn(rows: &mut [Row], sample: &Sample, pace: f32) {
    let mut hidden = [f32x8::ZERO; HIDDEN / 8];
    for input in inputs(sample.pits) {
        hidden = std::array::from_fn(|lanes| hidden[lanes] + rows[input][lanes]);
    }
    let active = hidden.map(|sum| sum.max(f32x8::ZERO));
    let output = rows[INPUTS];
    let estimate = active.iter().zip(output).map(|(&active, weight)| active * weight).sum::<f32x8>().reduce_add();
    let step = pace * (sample.target - estimate).clamp(-LARGEST_MISS, LARGEST_MISS);

    let slope: Row = std::array::from_fn(|lanes| active[lanes].simd_gt(f32x8::ZERO) & (output[lanes] * step));
    for input in inputs(sample.pits) {
        rows[input] = std::array::from_fn(|lanes| rows[input][lanes] + slope[lanes]);
    }
    rows[INPUTS] = std::array::from_fn(|lanes| output[lanes] + active[lanes] * (OUTPUT_PACE * step));
}
