//! Seeded random openings of Connect Four.

use plytree::Game;
use plytree::games::connect4::{Connect4, Discs};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

/// As many each of 8, 9, 10 and 11 discs, with their moves as digits. In none can the player to move win at once.
pub fn random(count: usize) -> Vec<(String, Discs)> {
    let game = Connect4::standard();
    let mut rng = StdRng::seed_from_u64(0);
    let mut opening = |length: usize| {
        let mut moves = String::new();
        let mut discs = game.start();
        for _ in 0..length {
            let column = *game.moves(&discs).choose(&mut rng)?;
            moves.push(char::from(b'1' + column));
            discs = game.play(&discs, column);
        }
        let is_open = game.outcome(&discs).is_none() && game.winning_columns(&discs, game.to_move(&discs)).is_empty();
        is_open.then_some((moves, discs))
    };
    (0..count).filter_map(|index| std::iter::repeat_with(|| opening(8 + index % 4)).flatten().next()).collect()
}
