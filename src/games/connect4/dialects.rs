//! The ways in which other programs and people write Connect Four positions.

use crate::games::grid_text::{GridRules, read_mark};
use crate::notation::text::{content_lines, list_items};

/// The letter b is a mark only in the UCI form, since it is also a column.
fn is_mark(c: char) -> bool {
    "/|".contains(c) || (read_mark(c).is_some() && !"bB".contains(c))
}

/// Whether there is a 0, 1 or 2 for each cell. As moves they would overfill two columns.
fn is_in_digits(text: &str, rules: GridRules) -> bool {
    let digits = || text.chars().filter(char::is_ascii_digit);
    let has_marks = text.contains(|c: char| is_mark(c) && !".-_/|".contains(c));
    let is_whole = digits().count() == usize::from(rules.columns * rules.rows) || (!has_marks && text.contains('.'));
    is_whole && digits().all(|digit| digit <= '2') && text.lines().count() + text.matches(['/', ',', '0']).count() > 2
}

/// The UCI data set's form: `x`, `o` or `b` for each cell in one flat list, column by column from the bottom.
pub fn is_by_column(grid: &str) -> bool {
    let is_flat = content_lines(grid).count() == 1 && !grid.contains('/') && grid.matches('[').count() < 2;
    is_flat && grid.contains([',', ';', '\t']) && list_items(grid).any(|item| item.eq_ignore_ascii_case("b"))
}

/// The two halves of what looks like a `MOVES SCORE` line.
pub fn scored_line(text: &str, rules: GridRules) -> Option<(&str, &str)> {
    let mut items = list_items(text);
    let (moves, score, None) = (items.next()?, items.next()?, items.next()) else { return None };
    let is_score = score.parse::<i8>().is_ok_and(|score| score.unsigned_abs() <= rules.columns * rules.rows / 2);
    let is_run = moves.len() > 2 && moves.bytes().all(|byte| byte.is_ascii_digit());
    (is_run && is_score && (rules.columns < 10 || score != "10")).then_some((moves, score))
}

/// The grid, if the text begins with one, and the moves after it.
pub fn split(text: &str, rules: GridRules) -> (Option<&str>, &str) {
    if is_in_digits(text, rules) {
        return (Some(text), "");
    }
    let is_marks = |word: &str| word.contains(is_mark) && !word.starts_with(char::is_numeric);
    if !list_items(text).any(is_marks) && !is_by_column(text) {
        return (None, text);
    }
    // The moves are the numbers after the last mark. A row of column numbers on a line of its own is the grid's.
    let numbers = (1..=rules.columns).map(|column| column.to_string());
    let has_labels = text.rsplit_once('\n').is_some_and(|(_, last)| list_items(last).eq(numbers));
    let grid = text.trim_end_matches(|c: char| !has_labels && (c.is_ascii_digit() || c.is_whitespace() || c == ','));
    (Some(grid), &text[grid.len()..])
}

/// The words of a list of moves. `1.4 2.4 3.5` is numbered only if the numbers run on from 1.
pub fn move_words(text: &str) -> Vec<&str> {
    let (mut words, mut next): (Vec<&str>, usize) =
        (list_items(text).flat_map(|word| word.split_terminator('-')).collect(), 1);
    for word in &mut words {
        if let Some((_, column)) = word.split_once('.').filter(|(number, _)| number.parse() == Ok(next)) {
            (*word, next) = (column, next + 1);
        }
    }
    words
}
