//! Othello: a transcript such as `f5d6c3`, a grid or a line of OBF with the side to move, or the one and then the other.

use plytree_core::notation::TURN;
use plytree_core::{Error, Player, Setup};
use plytree_games::Othello;
use plytree_games::othello::Board;

use super::cells::split_grid_from_moves;
use super::grid::{self, Naming};
use super::moves::{self, Form};
use super::{Counting, Given, Read, Reading, Word};
use crate::notes::Notes;
use crate::tokens::{Kind, Row, Token, Tokens, split_cells};

/// The smallest board has so many cells, and no transcript begins with a run of as many signs.
const SHORTEST_OBF: usize = 16;
/// In bytes, with any signs between the moves. A game is over before a longer run is.
const LONGEST_TRANSCRIPT: usize = 512;

pub(super) fn read(given: &Given) -> Read<Othello> {
    let game = Othello::from_options(&TURN.removed_from(given.options))?;
    let size = usize::from(game.size());
    let mut notes = Notes::default();
    let rows: Vec<Row> = given.rows.iter().map(|row| with_colour_as_sign(without_scores(row, &mut notes))).collect();
    rows.iter().try_for_each(|row| check_obf_length(row, size))?;
    let (grid_rows, move_rows) = split_grid_from_moves(&rows, size * size);
    let list = moves::read(&move_rows, Form::Discs, given.turn, &mut notes)?;
    let mut reading = if grid_rows.is_empty() {
        Reading::of_moves(game.start_with(list.first.unwrap_or(Player::First)), Vec::new())
    } else {
        let build = |from_below: &[Option<Player>], turn: Option<Player>| -> Result<Board, Error> {
            game.board_with_turn(&from_below.rchunks(size).flatten().copied().collect::<Vec<_>>(), turn)
        };
        grid::read(game.grid_rules(), &grid_rows, list.first, &build, false)?
    };
    reading.moves = list.words.iter().flat_map(|word| split_run(word)).map(Word::from).collect();
    reading.notes.add(notes);
    let labels = reading.grid.map(|grid| grid.labels).unwrap_or_default();
    if labels.rows == Some(Naming::Ours) {
        return Err(Error::position("the rows are numbered from the bottom, and in Othello a1 is top left"));
    } else if given.counting == Counting::FromZero && !reading.moves.is_empty() {
        return Err(Error::position("the text counts from 0, so the moves are in doubt: a1 is top left"));
    }
    Ok((game, reading))
}

fn is_line_of_cells(token: &Token) -> bool {
    token.text.len() >= SHORTEST_OBF && token.kind != Kind::Cell
}

/// In OBF a semicolon ends the position. What follows is each move's score.
fn without_scores<'a>(row: &Row<'a>, notes: &mut Notes) -> Row<'a> {
    let mut row = row.clone();
    let is_obf = row.iter().find(|token| token.is_item()).is_some_and(is_line_of_cells);
    if is_obf && let Some(end) = row.iter().position(|token| token.text == ";") {
        let rest = row.tokens.split_off(end).text();
        let is_score = |part: &&str| part.split_once(':').is_some_and(|(_, score)| score.trim().parse::<i8>().is_ok());
        for remark in rest.split(';').filter(|part| !is_score(part)) {
            notes.pass_over(remark);
        }
    }
    row
}

/// After a line of cells, the side to move may be written as its colour.
fn with_colour_as_sign(mut row: Row) -> Row {
    let mut items: Vec<_> = row.tokens.iter_mut().filter(|token| token.is_item()).collect();
    if let [cells, side] = &mut items[..]
        && is_line_of_cells(cells)
    {
        match side.text.to_ascii_lowercase().as_str() {
            "b" | "black" => side.text = "X",
            "w" | "white" => side.text = "O",
            _ => {}
        }
    }
    row
}

/// With a cell too few, the side to move would pass for the last cell.
fn check_obf_length(row: &Row, size: usize) -> Result<(), Error> {
    let items: Vec<&str> = row.iter().filter(|token| token.is_item()).map(|token| token.text).collect();
    match items[..] {
        [cells, "X" | "O" | "x" | "o"] if cells.chars().count() + 1 == size * size => Err(row.refusal(&format!(
            "has {} cells, and a board of {size}x{size} has {}",
            size * size - 1,
            size * size
        ))),
        _ => Ok(()),
    }
}

/// A transcript may have its passes in it, as in `f5pad6` or `f5passd6`.
fn split_run(word: &str) -> Vec<String> {
    let parted = word.to_ascii_lowercase().replace("pass", " ").replace("pa", " ").replace("ps", " ");
    let mut moves = Vec::new();
    for run in parted.split(' ') {
        match split_cells(run) {
            Some(cells) => moves.extend(cells.into_iter().map(str::to_owned)),
            None if run.is_empty() => {}
            None => {
                let Some((cells, rest)) = split_at_fault(run) else { return vec![word.to_owned()] };
                moves.extend(cells.into_iter().chain([rest]).map(str::to_owned));
            }
        }
        moves.push("pass".to_owned());
    }
    moves.pop();
    moves
}

/// The moves that a damaged run begins with, if there are several, and the rest. So the fault is named at its own move.
fn split_at_fault(run: &str) -> Option<(Vec<&str>, &str)> {
    let mut ends = (2..run.len().min(LONGEST_TRANSCRIPT)).rev();
    let (cells, rest) = ends.find_map(|end| Some((split_cells(run.get(..end)?)?, &run[end..])))?;
    (cells.len() > 1).then_some((cells, rest))
}
