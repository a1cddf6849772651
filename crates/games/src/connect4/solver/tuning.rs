//! Fits the weights of the move order to node counts, by Spall's simultaneous perturbation (SPSA).
//!
//! `cargo test --release --lib refit -- --ignored --nocapture` goes on from the present weights, and prints new ones.

use plytree_core::Game;
use plytree_core::search::Unlimited;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::node::Node;
use super::ordering::{FITTED, SIGNS, Weights};
use super::search::Search;
use super::table::{Bounds, Table};
use crate::Connect4;
use crate::connect4::geometry::{Geometry, Standard};

/// How far each weight is moved in a trial.
const NUDGES: [f64; SIGNS] =
    [7.0, 12.0, 25.0, 12.0, 25.0, 4.0, 12.0, 4.0, 4.0, 7.0, 1.5, 7.0, 4.0, 7.0, 4.0, 4.0, 12.0];

/// A search is given up at `most`.
fn nodes(root: Node<u64>, weights: &Weights, most: u64) -> u64 {
    let (mut table, mut budget) = (Table::new(Standard.key_bits(), 8 << 20), Unlimited);
    table.grow_for(most / 4);
    let mut search = Search::new(Standard, &table, &table, &mut budget);
    (search.weights, search.most_nodes) = (weights, most);
    search.narrow(root, &mut root.range(Standard), Bounds::UNKNOWN);
    search.nodes
}

/// From random games, where the present weights need between a twentieth of `most` nodes and a third.
fn positions(most: u64, rng: &mut StdRng) -> impl Iterator<Item = Node<u64>> {
    let game = Connect4::standard();
    let random = move || {
        let length = rng.random_range(10..=22);
        (0..length).try_fold(game.start(), |discs, _| {
            Some(game.play(&discs, *game.moves(&discs).choose(rng)?)).filter(|discs| !discs.is_won)
        })
    };
    let roots = std::iter::repeat_with(random).flatten().filter_map(|discs| Node::new(Standard, &discs));
    roots.filter(move |&root| (most / 20..most / 3).contains(&nodes(root, &FITTED, most / 3)))
}

fn fit(start: Weights, trials: usize, pace: f64, most: u64) -> Weights {
    let (mut weights, mut rng) = (start.map(|row| row.map(f64::from)), StdRng::seed_from_u64(1));
    for (trial, root) in positions(most, &mut StdRng::seed_from_u64(2)).take(trials).enumerate() {
        let nudges = [(); 4].map(|()| NUDGES.map(|nudge| if rng.random() { nudge } else { -nudge }));
        let rounding: f64 = rng.random();
        let [more, less] = [1.0, -1.0].map(|sign| {
            let weight =
                |row: usize, place: usize| (weights[row][place] + sign * nudges[row][place] + rounding).floor();
            nodes(root, &std::array::from_fn(|row| std::array::from_fn(|place| weight(row, place) as i32)), most) as f64
        });
        let step = pace * (1.0 - trial as f64 / trials as f64) * (more / less).ln().clamp(-1.0, 1.0);
        (weights.as_flattened_mut().iter_mut().zip(nudges.as_flattened()))
            .for_each(|(weight, nudge)| *weight -= step * nudge);
    }
    weights.map(|row| row.map(|weight| weight.round() as i32))
}

/// On positions that no fitting has seen.
fn cost(weights: &Weights, count: usize, most: u64) -> u64 {
    positions(most, &mut StdRng::seed_from_u64(3)).take(count).map(|root| nodes(root, weights, most)).sum()
}

#[test]
fn fitting_improves_on_no_weights_and_the_present_ones_are_better_still() {
    let [none, some, present] =
        [[[0; SIGNS]; 4], fit([[0; SIGNS]; 4], 150, 0.3, 9000), FITTED].map(|weights| cost(&weights, 40, 9000));
    assert!(present < some && some < none * 9 / 10, "{none} {some} {present}");
}

#[test]
#[ignore = "it takes minutes"]
fn refit() {
    let weights = fit(FITTED, 20_000, 0.025, 600_000);
    let [before, after] = [FITTED, weights].map(|weights| cost(&weights, 500, 600_000));
    println!("{weights:?}\n{before} nodes before, {after} after");
    assert!(after < before, "the present weights should stay");
}
