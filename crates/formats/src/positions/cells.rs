//! Tic-tac-toe and Gomoku: a grid, a list of cells such as `b2 a1` or `h8i9`, or the one and then the other.

use plytree_core::notation::TURN;
use plytree_core::{Error, Player, Setup};
use plytree_games::mnk::Grid;
use plytree_games::{Gomoku, Mnk};

use super::grid::{self, Naming};
use super::moves::{self, Form};
use super::{Counting, Given, Read, Reading, Word};
use crate::notes::Notes;
use crate::tokens::signs::is_sign;
use crate::tokens::{self, Kind, Row, Rows, Token, Tokens, cells_or_whole};

const NAMES: &str = "a1 is bottom left, and i is a column";

pub(super) fn read_mnk(given: &Given) -> Read<Mnk> {
    let game = Mnk::from_options(&TURN.removed_from(given.options))?;
    Ok((game, read(&game, given)?))
}

pub(super) fn read_gomoku(given: &Given) -> Read<Gomoku> {
    let game = Gomoku::from_options(&TURN.removed_from(given.options))?;
    Ok((game, read(&game.rules(), given)?))
}

fn read(game: &Mnk, given: &Given) -> Result<Reading<Grid>, Error> {
    let (grid_rows, move_rows) = split_grid_from_moves(given.rows, game.area());
    let mut notes = Notes::default();
    let list = moves::read(&move_rows, Form::Cells, given.turn, &mut notes)?;
    let mut reading = if grid_rows.is_empty() {
        Reading::of_moves(game.start_with(list.first.unwrap_or(Player::First)), Vec::new())
    } else {
        let read = grid::read(game.grid_rules(), &grid_rows, list.first, &|marks, turn| game.grid(marks, turn), false);
        read.map_err(|error| refusal_of_numbered_cells(given.rows, game.area()).unwrap_or(error))?
    };
    reading.moves = Vec::with_capacity(list.words.len());
    reading.moves.extend(list.words.iter().flat_map(|word| cells_or_whole(word)).map(Word::new));
    reading.notes.add(notes);
    let labels = reading.grid.map(|grid| grid.labels).unwrap_or_default();
    let are_cells_renamed = labels.rows == Some(Naming::Other) || labels.columns == Some(Naming::Other);
    if (are_cells_renamed || given.counting == Counting::FromZero) && !reading.moves.is_empty() {
        return Err(Error::position(format!("the text names its cells otherwise, so the moves are in doubt: {NAMES}")));
    } else if are_cells_renamed || matches!(labels.columns, Some(Naming::FromZero | Naming::FromOne)) {
        reading.notes.say(format!("The answer does not use the grid's labels: {NAMES}."));
    }
    Ok(reading)
}

/// The moves begin at their label, or on the line of the first cell. On that line only a whole grid can come before them.
pub(super) fn split_grid_from_moves<'r, 'a>(rows: &'r [Row<'a>], area: usize) -> (Rows<'r, 'a>, Rows<'r, 'a>) {
    // In `X23` the numbers are those of empty cells.
    let is_move =
        |token: &Token| token.kind == Kind::Cell && (area > 9 || !token.text.starts_with(['x', 'X', 'o', 'O']));
    let split = rows.iter().position(|row| row.begins_moves || row.iter().any(is_move)).unwrap_or(rows.len());
    let mut grid = Rows::from(&rows[..split]);
    let mut moves = Rows::from(&rows[split..]);
    if let Some(row) = rows.get(split).filter(|row| !row.begins_moves)
        && let Some(at) = row.iter().position(is_move)
        && row[..at].items().concat().chars().count() >= area.min(9)
    {
        grid.to_mut().push(Row { tokens: row[..at].to_vec(), ..row.clone() });
        moves.to_mut()[0].tokens.drain(..at);
    }
    let is_heading =
        |row: &Row| row.is_bare() || row.items().iter().all(|item| ["black", "white"].contains(&&*item.to_lowercase()));
    let has_cells = |row: &Row| {
        row.iter()
            .any(|token| token.is_datum() || token.kind == Kind::Drawing || (token.is_item() && is_sign(token.text)))
            || (row.is_bare() && row.len() > 2)
    };
    let is_grid = grid.iter().any(has_cells) && (moves.is_empty() || grid.len() > 2 || !grid.iter().all(is_heading));
    if is_grid { (grid, moves) } else { (Rows::default(), rows.into()) }
}

/// `2 5 7`, `7,7 8,6` or `x(0,1) o(0,2)`.
fn refusal_of_numbered_cells(rows: &[Row], area: usize) -> Option<Error> {
    let text = tokens::text_of(rows).replace(", ", ",");
    let tokens = tokens::cut(&text);
    let numbers = tokens.count(Kind::Number);
    let groups = text.split(|c: char| c.is_whitespace() || "[]()".contains(c)).map(|group| group.trim_matches(','));
    let pairs = groups.filter(|group| group.split(',').map(tokens::is_number).eq([true; 2])).count();
    let is_list = numbers == tokens.items().len()
        && numbers < area
        && (numbers < 3 || text.contains(|c| ('3'..='9').contains(&c)));
    let cause = format!("a number is not a cell, and could count from 0 or 1; write moves such as b2: {NAMES}");
    (numbers > 0 && (is_list || 2 * pairs == numbers)).then(|| Error::position(cause))
}
