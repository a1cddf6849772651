//! Connect Four as a list of columns, such as `4453` or `d1 d2`, which a grid may come before.

use plytree_core::{Error, Notation, Player};
use plytree_games::Connect4;
use plytree_games::grid::GridRules;

use super::Reading;
use super::grid::{self, Naming, is_plain_mark};
use crate::text::{content_lines, list_items};

/// Of frames, labels and moves, beside a grid's rows.
const MOST_OTHER_LINES: usize = 40;
const LONGEST_GRID: usize = 8 << 10;

pub(super) fn listed_grid(
    game: &Connect4,
    text: &str,
    turn: Option<Player>,
) -> Option<Result<Reading<Connect4>, Error>> {
    let cells = grid::listed_cells(text)?;
    let is_move = |cell: &String| {
        cell.parse::<u8>().is_ok_and(|column| column > 2)
            || super::split_cells(cell).is_some_and(|cells| !cells.is_empty())
    };
    let is_big = cells.len() > 2 * usize::from(game.rows());
    let is_letter = |cell: &String| cell.len() == 1 && cell.contains(|c: char| "acdfgACDFG".contains(c));
    if !is_big || cells.iter().any(|cell| is_move(cell) || is_letter(cell)) {
        return None;
    }
    let upright = read_grid(game, text, "", turn);
    if upright.is_err()
        && let Ok(upside_down) = read_upside_down(game, text, turn)
    {
        return Some(Ok(upside_down));
    }
    Some(upright)
}

/// Many programs keep the bottom row first.
fn read_upside_down(game: &Connect4, text: &str, turn: Option<Player>) -> Result<Reading<Connect4>, Error> {
    let mut reading: Reading<Connect4> = grid::read(game.grid_rules(), text, turn, &|marks, turn| {
        game.discs(&marks.rchunks(game.columns().into()).flatten().copied().collect::<Vec<Option<Player>>>(), turn)
    })?;
    reading.notes.say("Took the first row for the bottom one, since the discs rest on it.");
    Ok(reading)
}

pub(super) fn after_grid(
    game: &Connect4,
    text: &str,
    turn: Option<Player>,
) -> Option<Result<Reading<Connect4>, Error>> {
    let (grid, moves) = split_grid_from_moves(text, game.grid_rules())?;
    Some(read_grid(game, grid, moves, turn))
}

pub(super) fn alone(game: &Connect4, text: &str, turn: Option<Player>) -> Option<Result<Reading<Connect4>, Error>> {
    Some(Ok(Reading::of_moves(game.start_with(turn.unwrap_or(Player::First)), move_words(game, text))))
}

pub(super) fn read_grid(
    game: &Connect4,
    text: &str,
    moves: &str,
    turn: Option<Player>,
) -> Result<Reading<Connect4>, Error> {
    let by_row = |marks: &[Option<Player>], turn: Option<Player>| game.discs(marks, turn);
    // The marks were taken for rows from the top down, and are columns from the bottom up.
    let by_column = |marks: &[Option<Player>], turn: Option<Player>| {
        let as_written: Vec<Option<Player>> = marks.rchunks(game.columns().into()).flatten().copied().collect();
        let row = |row: u8| as_written[row.into()..].iter().step_by(game.rows().into()).copied();
        game.discs(&(0..game.rows()).flat_map(row).collect::<Vec<Option<Player>>>(), turn)
    };
    let mut reading: Reading<Connect4> =
        grid::read(game.grid_rules(), text, turn, if is_by_column(text) { &by_column } else { &by_row })?;
    reading.moves = move_words(game, moves);
    if reading.grid.is_some_and(|grid| grid.labels.columns == Some(Naming::FromZero)) {
        if !reading.moves.is_empty() {
            return Err(Error::position(
                "the grid counts its columns from 0 and plytree from 1, so the moves are in doubt",
            ));
        }
        reading.notes.say("The grid counts its columns from 0, and the answer from 1.");
    }
    Ok(reading)
}

/// Programs mostly count from 0, so their list is taken only if it has the last column in it.
pub(super) fn refuse_program_list(moves: &[String], rules: Option<GridRules>) -> Result<(), Error> {
    let columns: Vec<u8> = moves.iter().map_while(|word| word.parse::<u8>().ok()).collect();
    if columns.is_empty() || columns.contains(&0) || rules.is_some_and(|rules| columns.contains(&rules.columns)) {
        return Ok(());
    }
    let written =
        |shift: u16| columns.iter().map(|&column| format!(" {}", u16::from(column) + shift)).collect::<String>();
    Err(Error::position(format!(
        "a program may count its columns from 0: if so write{}, and if not{}",
        written(1),
        written(0)
    )))
}

pub(super) fn refuse_counting_from_zero(game: &Connect4, words: &[String]) -> Result<(), Error> {
    if !words.iter().any(|word| word == "0") {
        return Ok(());
    }
    let column = |word: &String| word.parse().ok().filter(|&column| column < game.columns());
    let from_one: Option<Vec<String>> = words.iter().map(|word| Some(game.write_move(column(word)?))).collect();
    from_one.map_or(Ok(()), |from_one| {
        Err(Error::position(format!("columns count from 1; if these count from 0, write {}", from_one.join(" "))))
    })
}

/// The letter b is a mark only in the UCI form, since it is also a column.
fn is_mark(c: char) -> bool {
    "/|".contains(c) || (is_plain_mark(c) && !"bB".contains(c))
}

/// Whether there is a 0, 1 or 2 for each cell. As moves they would overfill two columns.
fn is_in_digits(text: &str, rules: GridRules) -> bool {
    let digits = || text.chars().filter(char::is_ascii_digit);
    let has_marks = text.contains(|c: char| is_mark(c) && !".-_/|".contains(c));
    let is_whole = digits().count() == usize::from(rules.columns * rules.rows) || (!has_marks && text.contains('.'));
    is_whole && digits().all(|digit| digit <= '2') && text.lines().count() + text.matches(['/', ',', '0']).count() > 2
}

/// The UCI data set's form: `x`, `o` or `b` for each cell in one flat list, column by column from the bottom.
fn is_by_column(grid: &str) -> bool {
    let is_colour = |item: &str| ["r", "R", "w", "W"].contains(&item);
    let is_flat = content_lines(grid).count() == 1 && !grid.contains('/') && grid.matches('[').count() < 2;
    is_flat
        && grid.contains([',', ';', '\t'])
        && list_items(grid).any(|item| item.eq_ignore_ascii_case("b"))
        && !list_items(grid).any(is_colour)
}

/// `None` unless the text begins with a grid.
fn split_grid_from_moves(text: &str, rules: GridRules) -> Option<(&str, &str)> {
    // The labels of a drawn grid look like moves, so it takes all the lines that it can.
    let line_ends = text.match_indices('\n').map(|(at, _)| at).chain([text.len()]).skip(usize::from(rules.rows) - 1);
    let ends: Vec<usize> = line_ends.take(MOST_OTHER_LINES).collect();
    let is_split = |&&end: &&usize| !text[end..].contains(is_mark) && grid::has_layout(rules, &text[..end]);
    if let Some(&end) = ends.iter().rev().filter(|_| text.len() <= LONGEST_GRID).find(is_split) {
        return Some(text.split_at(end));
    }
    if is_in_digits(text, rules) {
        return Some((text, ""));
    }
    let is_marks = |word: &str| word.contains(is_mark) && !word.starts_with(char::is_numeric);
    if !list_items(text).any(is_marks) && !is_by_column(text) {
        return None;
    }
    // The moves are the numbers after the last mark. A row of column numbers on a line of its own is the grid's.
    let numbers = (1..=rules.columns).map(|column| column.to_string());
    let has_labels = text.rsplit_once('\n').is_some_and(|(_, last)| list_items(last).eq(numbers));
    let grid = text.trim_end_matches(|c: char| !has_labels && (c.is_ascii_digit() || c.is_whitespace() || c == ','));
    Some((grid, &text[grid.len()..]))
}

/// The words of a list of moves. `1.4 2.4 3.5` is numbered only if the numbers run on from 1.
fn move_words(game: &Connect4, text: &str) -> Vec<String> {
    let mut words: Vec<&str> = list_items(text).flat_map(|word| word.split_terminator('-')).collect();
    let mut next: usize = 1;
    for word in &mut words {
        if let Some((_, column)) = word.split_once('.').filter(|(number, _)| number.parse() == Ok(next)) {
            *word = column;
            next += 1;
        }
    }
    words.into_iter().flat_map(|word| split_moves(game, word)).map(str::to_owned).collect()
}

/// Splits `4453` or `d1d2` into its moves. `10` is one move, and with ten columns so is any word with a 0 in it.
fn split_moves<'a>(game: &Connect4, word: &'a str) -> Vec<&'a str> {
    let is_cell =
        |pair: &[u8]| matches!(pair, [letter, digit] if letter.is_ascii_alphabetic() && digit.is_ascii_digit());
    let is_whole = word == "10" || word.contains('.') || (game.columns() == 10 && word.contains('0'));
    if word.starts_with(|c: char| c.is_ascii_digit()) && !is_whole {
        word.split_inclusive(|_| true).collect()
    } else if word.as_bytes().chunks(2).all(is_cell) {
        (0..word.len()).step_by(2).map(|start| &word[start..start + 2]).collect()
    } else {
        vec![word]
    }
}
