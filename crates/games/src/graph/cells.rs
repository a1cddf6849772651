//! A label that is a picture of a board, and its cells.

use crate::mnk::column_letter;

/// The sign in each cell, row by row from the top. `None` unless the label's lines are all as long.
pub fn signs(label: &str) -> Option<Vec<Vec<char>>> {
    let mut lines: Vec<Vec<char>> = label.split('\n').map(|line| line.chars().collect()).collect();
    if label.is_empty() || lines.iter().any(|line| line.len() != lines[0].len()) {
        return None;
    }
    // A space is an empty cell, unless there is one after every sign.
    let is_spaced = |line: &Vec<char>| line.chunks(2).all(|pair| matches!(pair, [_] | [_, '|'] | [('!'..), ' ']));
    if lines.iter().all(is_spaced) {
        for line in lines.iter_mut() {
            *line = line.iter().copied().step_by(2).collect();
        }
    }
    Some(lines)
}

/// A column's letter, or after z its number from 1.
pub fn column_name(column: usize) -> String {
    if column < 26 { column_letter(column as u8).to_string() } else { (column + 1).to_string() }
}
