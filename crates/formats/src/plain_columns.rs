//! The quick way to read Connect Four's commonest text. The full reader takes longer than solving an ending.

use plytree_core::Game;
use plytree_games::Connect4;
use plytree_games::connect4::Discs;

use crate::read_numbered_move;

/// The position after a legal run of columns, each one character. Any other text is for the full reader.
pub fn after_plain_columns(game: &Connect4, start: Discs, moves: &str) -> Option<Discs> {
    let mut discs = start;
    for place in 0..moves.len() {
        let column = read_numbered_move(game, &discs, moves.get(place..=place)?, place + 1).ok()?;
        discs = game.play(&discs, column);
    }
    Some(discs)
}
