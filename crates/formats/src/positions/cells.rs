//! m,n,k games as a list of cells, such as `b2 a1` or `h8i9`, which a grid may come before.

use plytree_core::{Error, Player};
use plytree_games::Mnk;

use super::Reading;
use super::grid::{self, Labels, Naming};
use crate::text::list_items;

const NAMES: &str = "a1 is bottom left, and i is a column";

pub(super) fn listed_grid(game: &Mnk, text: &str, turn: Option<Player>) -> Option<Result<Reading<Mnk>, Error>> {
    let cells = grid::listed_cells(text)?;
    let is_move = |cell: &String| split_cells(cell).is_some_and(|moves| !moves.is_empty());
    (!cells.is_empty() && !cells.iter().any(is_move)).then(|| read_grid(game, text, "", turn))
}

pub(super) fn after_grid(game: &Mnk, text: &str, turn: Option<Player>) -> Option<Result<Reading<Mnk>, Error>> {
    let (grid, moves) = Some(split_grid_from_moves(text, game.area())).filter(|(grid, _)| !grid.is_empty())?;
    Some(read_grid(game, grid, moves, turn))
}

pub(super) fn alone(game: &Mnk, text: &str, turn: Option<Player>) -> Option<Result<Reading<Mnk>, Error>> {
    Some(Ok(Reading::of_moves(game.start_with(turn.unwrap_or(Player::First)), move_words(text))))
}

pub(super) fn read_grid(game: &Mnk, text: &str, moves: &str, turn: Option<Player>) -> Result<Reading<Mnk>, Error> {
    let mut reading: Reading<Mnk> = grid::read(game.grid_rules(), text, turn, &|marks, turn| game.grid(marks, turn))?;
    reading.moves = move_words(moves);
    let Labels { columns, rows } = reading.grid.map(|grid| grid.labels).unwrap_or_default();
    let are_cells_renamed = rows == Some(Naming::Other) || columns == Some(Naming::Other);
    if are_cells_renamed && !reading.moves.is_empty() {
        return Err(Error::position(format!(
            "the grid's labels name its cells otherwise, so the moves are in doubt: {NAMES}"
        )));
    } else if are_cells_renamed || matches!(columns, Some(Naming::FromZero | Naming::FromOne)) {
        reading.notes.say(format!("The answer does not use the grid's labels: {NAMES}."));
    }
    Ok(reading)
}

fn move_words(text: &str) -> Vec<String> {
    let words = list_items(text).filter(|word| !["-", "/", "→", "->"].contains(word));
    words.flat_map(|word| split_cells(word).unwrap_or_else(|| vec![word])).map(str::to_owned).collect()
}

/// Splits `h8i9` into its moves. `None` if the word is anything else.
pub(crate) fn split_cells(word: &str) -> Option<Vec<&str>> {
    let mut cells = Vec::new();
    let mut rest = word;
    while !rest.is_empty() {
        let digits = rest.strip_prefix(|c: char| c.is_ascii_alphabetic()).filter(|digits| !digits.starts_with('0'))?;
        let length = digits.find(|c: char| !c.is_ascii_digit()).unwrap_or(digits.len());
        let (cell, after) = rest.split_at(1 + length);
        cells.push(Some(cell).filter(|_| length > 0)?);
        rest = after.trim_start_matches(['_', '-']);
    }
    Some(cells)
}

/// Splits a text into a grid, which may be absent, and the moves after it.
fn split_grid_from_moves(text: &str, area: usize) -> (&str, &str) {
    let is_moves =
        |word: &&str| list_items(word).next().is_some() && list_items(word).all(|item| split_cells(item).is_some());
    let is_marks = |item: &str| item.chars().all(|c| c == '0' || grid::is_plain_mark(c));
    // Both are slices of `text`, so their addresses give the place.
    let first_move =
        text.split_whitespace().find(is_moves).map_or(text.len(), |word| word.as_ptr().addr() - text.as_ptr().addr());
    let (before, moves) = text.split_at(first_move);
    let is_long = list_items(before).map(str::len).sum::<usize>() >= area.min(9)
        && !list_items(before).any(|item| split_cells(item).is_some());
    if before.contains(['/', '|']) || list_items(before).any(is_marks) || is_long {
        (before, moves)
    } else {
        ("", text)
    }
}
