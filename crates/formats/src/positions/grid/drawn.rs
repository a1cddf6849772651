//! The cells of a grid that is typed on one line, or drawn as a console program draws it.

use plytree_core::Error;
use plytree_core::error::quoted;
use plytree_core::words::plural;

use super::alphabet::{is_blank, is_plain_mark, is_sign};
use super::lines::{Labels, Naming, choices, unruled, without_column_labels, without_row_labels};
use super::row::{CUTS, SEPARATORS, plainly};
use super::{Layout, Size};
use crate::text::{QUOTES, is_empty_row, is_plain_word};

/// No frame needs more lines for each row.
const MOST_LINES_TO_A_ROW: usize = 8;

/// Every way in which the text fits the board. The error is that of the plainest way.
pub(super) fn layouts(text: &str, size: Size) -> Result<Vec<Layout>, Error> {
    let lines: Vec<&str> = text.split(['\n', '/']).filter(|line| !line.trim_matches(' ').is_empty()).collect();
    let mut found = Vec::new();
    if (size.rows..=(size.rows + 1) * MOST_LINES_TO_A_ROW).contains(&lines.len()) {
        found = in_rows(&lines, size);
    }
    if found.is_empty() {
        found.push(flat(text, &lines, size).or_else(|error| spaced(text, size).map(Layout::of).ok_or(error))?);
    }
    Ok(found)
}

fn in_rows(lines: &[&str], size: Size) -> Vec<Layout> {
    let mut found: Vec<Layout> = Vec::new();
    for drops_numbers in [false, true] {
        let (lines, columns) = without_column_labels(lines, size, drops_numbers);
        if drops_numbers && columns.is_none() {
            break;
        }
        for (rows, naming) in choices(&lines, size).into_iter().flat_map(labellings) {
            let fitting = CUTS.iter().filter_map(|cut| size.fit(&cut(&rows, size.columns)?).ok());
            let labels = Labels { columns, rows: naming };
            for layout in fitting.map(|cells| Layout { labels, ..Layout::of(cells) }) {
                if found.iter().all(|known| known.cells != layout.cells) {
                    found.push(layout);
                }
            }
            // Where the lines are whole rows as they stand, their first cells are no labels.
            if naming.is_none()
                && found
                    .iter()
                    .any(|layout| layout.cells.iter().all(|cell| ["-1", "0", "1", "2"].contains(&cell.as_str())))
            {
                break;
            }
        }
    }
    found
}

/// The rows as they are, and without labels on the left, on the right or on both sides.
fn labellings(rows: Vec<&str>) -> Vec<(Vec<&str>, Option<Naming>)> {
    let mut all = vec![(rows, None)];
    for from_end in [false, true] {
        let stripped = all.iter().filter_map(|(rows, _)| without_row_labels(rows, from_end));
        all.extend(stripped.map(|(rows, naming)| (rows, Some(naming))).collect::<Vec<_>>());
    }
    all
}

/// All the cells on one line, or one to a line.
fn flat(text: &str, lines: &[&str], size: Size) -> Result<Layout, Error> {
    let filled: Vec<&str> = lines.iter().copied().filter(|line| !is_empty_row(line)).collect();
    let rows = match filled[..] {
        [only] if lines.len() != size.rows || plainly(only, size.columns).len() >= size.area() => vec![only],
        _ => unruled(&without_column_labels(lines, size, lines.len() > size.rows).0, size),
    };
    let is_whole = |rows: &[&str]| rows.iter().all(|row| plainly(row, size.columns).len() == size.columns);
    let rows = if is_whole(&rows) || rows.len() == 1 { rows } else { labellings(rows).pop().unwrap_or_default().0 };
    let grid: Vec<Vec<&str>> = rows.iter().map(|row| plainly(row, size.columns)).collect();
    if grid.len() != 1 && (size.columns == 1 || grid.iter().any(|row| row.len() != 1)) {
        return size.fit(&grid).map(Layout::of);
    }
    let mut cells = grid.concat();
    let class = take_class(&mut cells, size.area());
    if cells.len() == size.area() {
        return Ok(Layout { class: class.map(str::to_owned), ..Layout::of(cells) });
    }
    let is_foreign = |word: &&str| {
        word.contains(char::is_alphabetic)
            && word.contains(|c: char| c.is_alphanumeric() && c != '0' && !is_plain_mark(c))
    };
    Err(Error::position(match text.split_whitespace().filter(|word| !word.contains(SEPARATORS)).find(is_foreign) {
        Some(word) => format!("{} is neither a move nor part of a grid of X, O and dots", quoted(word)),
        None => format!(
            "the grid has {}, but {}x{} has {}",
            plural(cells.len(), "cell"),
            size.columns,
            size.rows,
            size.area()
        ),
    }))
}

/// Data sets put a class after the cells: a word, or a number after letters.
fn take_class<'a>(cells: &mut Vec<&'a str>, wanted: usize) -> Option<&'a str> {
    let is_number = |cell: &&str| cell.parse::<i8>().is_ok();
    let (last, rest) = cells.split_last().filter(|(_, rest)| rest.len() == wanted)?;
    let is_class = is_plain_word(last) || (is_number(last) && !rest.iter().any(is_number) && rest.contains(&"b"));
    cells.pop_if(|_| is_class)
}

/// A grid in which each character is a cell, and a space is an empty one.
fn spaced(text: &str, size: Size) -> Option<Vec<&str>> {
    let lines: Vec<&str> = text.lines().map(|line| line.trim_matches(QUOTES)).collect();
    let is_cell = |cell: &str| cell == " " || (is_sign(cell) && cell.chars().all(|c| is_plain_mark(c) && !is_blank(c)));
    let width = if lines.len() == 1 { size.area() } else { size.columns };
    // Editors trim the ends of lines, but a single line must be whole.
    let fits = |line: &&str| {
        line.split_inclusive(|_| true).all(is_cell)
            && (line.chars().count() == width || (lines.len() == size.rows && line.chars().count() < width))
    };
    let cells = lines
        .iter()
        .flat_map(|line| line.split_inclusive(|_| true).map(str::trim).chain(std::iter::repeat("")).take(width));
    (text.contains(' ') && [1, size.rows].contains(&lines.len()) && lines.iter().all(fits)).then(|| cells.collect())
}
