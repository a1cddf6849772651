//! Finds the cells of a grid, however it is drawn, without asking what they mean.

use super::alphabet::{is_word_for_empty, read_mark, read_number};
use crate::Error;
use crate::error::quoted;
use crate::import::text::{QUOTES, is_empty_row, is_plain_word};
use crate::words::plural;

const BARS: [char; 3] = ['|', '│', '┃'];
const SEPARATORS: [char; 3] = [',', ';', '\t'];
const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

/// Each cell's text, row by row from the top. An empty text is an empty cell.
pub(super) fn cells(text: &str, columns: usize, rows: usize) -> Result<Vec<&str>, Error> {
    marked_cells(text, columns, rows).or_else(|error| spaced_cells(text, columns, rows).ok_or(error))
}

/// A grid in which each character is a cell, and a space is an empty one.
fn spaced_cells(text: &str, columns: usize, rows: usize) -> Option<Vec<&str>> {
    let lines: Vec<&str> = text.lines().map(|line| line.trim_matches(QUOTES)).collect();
    let is_cell = |c: char| c == ' ' || read_mark(c).flatten().is_some();
    let width = if lines.len() == 1 { columns * rows } else { columns };
    // Editors trim the ends of lines, but a single line must be whole.
    let fits = |line: &&str| {
        line.chars().all(is_cell)
            && (line.chars().count() == width || (lines.len() == rows && line.chars().count() < width))
    };
    let cells = lines
        .iter()
        .flat_map(|line| line.split_inclusive(|_| true).map(str::trim).chain(std::iter::repeat("")).take(width));
    (text.contains(' ') && [1, rows].contains(&lines.len()) && lines.iter().all(fits)).then(|| cells.collect())
}

fn marked_cells(text: &str, columns: usize, rows: usize) -> Result<Vec<&str>, Error> {
    let mut grid = match text.matches(OPENING).count() {
        0 | 1 => drawn_rows(text, columns, rows),
        _ => listed_rows(text, columns)?,
    };
    if grid.len() == 1 || (columns > 1 && grid.iter().all(|row| row.len() == 1)) {
        grid = vec![grid.concat()];
        without_class(&mut grid[0], columns * rows);
        if grid[0].len() == columns * rows {
            return Ok(grid.concat());
        }
        let is_foreign = |word: &&str| {
            word.contains(char::is_alphabetic)
                && word.contains(|c: char| c.is_alphanumeric() && c != '0' && read_mark(c).is_none())
        };
        if let Some(word) = text.split_whitespace().filter(|word| !word.contains(SEPARATORS)).find(is_foreign) {
            return Err(Error::position(format!(
                "{} is neither a move nor part of a grid of X, O and dots",
                quoted(word)
            )));
        }
        let found = plural(grid[0].len(), "cell");
        return Err(Error::position(format!("the grid has {found}, but {columns}x{rows} has {}", columns * rows)));
    }
    let width = grid.first().map_or(0, Vec::len);
    if grid.iter().all(|row| row.len() == width) && (width, grid.len()) != (columns, rows) {
        let size = format!("{width}x{}", grid.len());
        return Err(Error::position(format!(
            "the grid is {size}, but the board is {columns}x{rows}; --size sets the board"
        )));
    }
    match grid.iter().position(|row| row.len() != columns) {
        Some(index) => {
            let cells = plural(grid[index].len(), "cell");
            Err(Error::position(format!("row {} from the top has {cells}, not {columns}", index + 1)))
        }
        None => Ok(grid.concat()),
    }
}

/// Data sets put a class after the cells: a word, or a number after letters.
fn without_class(cells: &mut Vec<&str>, wanted: usize) {
    let is_number = |cell: &&str| cell.parse::<i8>().is_ok();
    if let Some((last, rest)) = cells.split_last().filter(|(_, rest)| rest.len() == wanted)
        && (is_plain_word(last) || (is_number(last) && !rest.iter().any(is_number) && rest.contains(&"b")))
    {
        cells.pop();
    }
}

/// The innermost lists of a nested one, as a program prints or declares it.
fn listed_rows(text: &str, columns: usize) -> Result<Vec<Vec<&str>>, Error> {
    let (mut rows, mut is_open) = (Vec::new(), false);
    for (place, piece) in text.split_inclusive(|c| OPENING.contains(&c) || CLOSING.contains(&c)).enumerate() {
        let inside = piece.trim_end_matches(OPENING).trim_end_matches(CLOSING);
        let is_name = place == 0 && (inside.trim_end().ends_with('=') || inside.ends_with("array"));
        if is_open && piece.ends_with(CLOSING) {
            rows.push(if inside.trim().is_empty() { vec![""] } else { row(inside, columns) });
        } else if !is_name && inside.contains(|c: char| !is_padding(c) && !SEPARATORS.contains(&c)) {
            return Err(Error::position(format!("{} is in no row of the grid", quoted(inside.trim()))));
        }
        is_open = piece.ends_with(OPENING);
    }
    Ok(rows)
}

fn drawn_rows(text: &str, columns: usize, rows: usize) -> Vec<Vec<&str>> {
    let text = text
        .split_once('=')
        .filter(|(name, rest)| is_plain_word(name.trim()) && rest.contains(OPENING))
        .map_or(text, |(_, rest)| rest);
    let mut lines: Vec<&str> =
        text.split(['\n', '/']).filter(|line| !is_rule(line, columns, rows) && !is_lettering(line, columns)).collect();
    // The numbers of the columns could be a row of the grid too.
    for end in [0, usize::MAX] {
        if lines.len() > rows && is_numbering(lines[end.min(lines.len() - 1)], columns) {
            lines.remove(end.min(lines.len() - 1));
        }
    }
    // A spreadsheet's empty rows are the grid's if it needs just those.
    let filled: Vec<&str> = lines.iter().copied().filter(|line| !is_empty_row(line)).collect();
    if lines.len() != rows || filled.iter().any(|line| rows > 1 && row(line, columns).len() >= columns * rows) {
        lines = filled;
    }
    let read = |lines: &[&'_ str]| lines.iter().all(|line| row(line, columns).len() == columns);
    for from_end in [false, true] {
        if !read(&lines) {
            lines = without_labels(&lines, from_end, rows).unwrap_or(lines);
        }
    }
    lines.into_iter().map(|line| row(line, columns)).collect()
}

/// The lines without the names of their rows, if each has one at that end and they run on.
fn without_labels<'a>(lines: &[&'a str], from_end: bool, rows: usize) -> Option<Vec<&'a str>> {
    let is_gap = |c: char| c.is_whitespace() || BARS.contains(&c) || SEPARATORS.contains(&c) || ":)".contains(c);
    let split = |line: &&'a str| {
        let line = if from_end { line.trim_end() } else { line.trim_start() };
        let label = if from_end { line.rsplit(is_gap).next()? } else { line.split(is_gap).next()? };
        let rest = if from_end { &line[..line.len() - label.len()] } else { &line[label.len()..] };
        let letter = label.parse::<char>().ok().filter(char::is_ascii_alphabetic).map(|letter| letter as i32);
        let rest = if from_end { rest } else { rest.strip_prefix([':', ')', ',', ';', '\t']).unwrap_or(rest) };
        Some((label.trim_matches(QUOTES).trim_end_matches('.').parse::<u8>().ok().map(i32::from).or(letter)?, rest))
    };
    let (labels, rests): (Vec<i32>, Vec<&str>) = lines.iter().map(split).collect::<Option<_>>()?;
    let runs_on = |step: i32| labels.windows(2).all(|pair| pair[1] - pair[0] == step);
    ((runs_on(1) || runs_on(-1)) && (labels.len() > 1 || (rows == 1 && labels == [1]))).then_some(rests)
}

fn ink(line: &str) -> String {
    line.chars().filter(|&c| !is_padding(c)).collect()
}

/// Blank lines, and rules between rows.
fn is_rule(line: &str, columns: usize, rows: usize) -> bool {
    let ink = ink(line);
    let dashes = ink.matches('-').count();
    let is_drawn = ink.chars().all(|c| "-+=|:".contains(c) || ('─'..='╿').contains(&c));
    let is_long = (dashes > columns && dashes != columns * rows) || ink.contains("---|");
    (ink.is_empty() && !line.contains('\t')) || (is_drawn && (ink.contains(['+', '=', '─', '━']) || is_long))
}

fn labels(line: &str) -> String {
    ink(line).to_ascii_lowercase().replace(BARS, "").replace(SEPARATORS, "")
}

fn is_lettering(line: &str, columns: usize) -> bool {
    let labels = labels(line);
    labels.chars().eq(('a'..='z').take(columns))
        || (labels.starts_with("abc") && labels.chars().all(char::is_alphabetic))
}

fn is_numbering(line: &str, columns: usize) -> bool {
    let from = |first: usize| (first..first + columns).map(|number| number.to_string()).collect::<String>();
    [from(0), from(1)].contains(&labels(line))
}

fn is_padding(c: char) -> bool {
    // The last follows some emoji, and draws nothing.
    c.is_whitespace() || QUOTES.contains(&c) || OPENING.contains(&c) || CLOSING.contains(&c) || c == '\u{fe0f}'
}

fn row(line: &str, columns: usize) -> Vec<&str> {
    let has_bars = line.contains(BARS);
    let mut fields: Vec<&str> = match (has_bars, line.contains(SEPARATORS)) {
        (true, _) => line.split(BARS).collect(),
        (_, true) => line.split(SEPARATORS).collect(),
        // Between quotes even a blank is a cell.
        _ if line.matches(QUOTES).count() > 2 => line.split(QUOTES).skip(1).step_by(2).collect(),
        _ => line.split_whitespace().filter(|word| !word.chars().all(is_padding)).collect(),
    };
    fields.iter_mut().for_each(|field| *field = field.trim_matches(is_padding));
    if has_bars
        && fields.len() > 2
        && fields.len() != columns
        && fields[0].is_empty()
        && fields[fields.len() - 1].is_empty()
    {
        fields = fields[1..fields.len() - 1].to_vec();
    }
    // Spreadsheets fill a row up with separators.
    let is_cell = |field: &&str| is_word_for_empty(field) || (field.len() <= 4 && !is_plain_word(field));
    let is_full = |fields: &[&str]| fields.len().is_multiple_of(columns) && fields.iter().all(is_cell);
    while fields.len() > 1
        && fields.last() == Some(&"")
        && !is_full(&fields)
        && (fields.len() > columns || fields[0].len() > 1)
    {
        fields.pop();
    }
    let is_spaced = fields.len() >= columns && columns > 1;
    let mut cells = Vec::new();
    for field in fields {
        let is_whole = field.is_empty() || is_word_for_empty(field) || is_plain_word(field);
        if is_whole || (is_spaced && read_number(field).is_some() && (field.len() <= 3 || field.contains('.'))) {
            cells.push(field);
        } else {
            cells.extend(field.split_inclusive(|_| true).filter(|cell| !cell.chars().all(is_padding)));
        }
    }
    cells
}
