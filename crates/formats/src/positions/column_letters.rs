//! Connect Four as the letters of its columns: `D D E C`, or `DDEC`.

use plytree_core::{Error, Notation, Player};
use plytree_games::Connect4;

use super::Reading;
use crate::text::list_items;

/// A shorter word in lower case is likelier to be a word.
const SHORTEST_LOWER_RUN: usize = 8;

pub(super) fn read(game: &Connect4, text: &str, turn: Option<Player>) -> Option<Result<Reading<Connect4>, Error>> {
    let is_run = |word: &str| word.len() == 1 || word.len() >= SHORTEST_LOWER_RUN || word == word.to_uppercase();
    let column = |letter: u8| letter.to_ascii_lowercase().checked_sub(b'a').filter(|&column| column < game.columns());
    let letters =
        list_items(text).flat_map(|word| word.bytes().map(move |letter| column(letter).filter(|_| is_run(word))));
    let columns: Vec<u8> = letters.collect::<Option<_>>()?;
    // A whole board of `b` or `e` is an empty one.
    if columns.is_empty()
        || (columns.len() > usize::from(game.rows()) && columns.iter().all(|&column| column == columns[0]))
    {
        return None;
    }
    let moves = columns.into_iter().map(|column| game.write_move(column)).collect();
    let mut reading = Reading::of_moves(game.start_with(turn.unwrap_or(Player::First)), moves);
    reading.notes.say("Read the letters as columns, with A as 1.");
    Some(Ok(reading))
}
