//! What all typed input has in common: comments, titles and lists of words.

use super::literal::{CLOSING, OPENING, declaration};
use super::positions::is_sign;

pub(super) const QUOTES: [char; 7] = ['"', '\'', '`', '‘', '’', '“', '”'];
const LONGEST_TITLE: usize = 2000;
/// The letters that a row of cells may be made of.
const ALPHABETS: [&str; 5] = ["xobry", "xoe", "rye", "rbe", "bwe"];

/// A text that a program or the clipboard decoded may still begin with its byte-order mark.
pub(super) fn without_byte_order_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

#[derive(Clone, Copy)]
pub(super) struct NumberedLine<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = NumberedLine<'_>> {
    (1..).zip(text.lines()).map(|(number, text)| NumberedLine { number, text })
}

/// The lines that are neither blank nor `#` comments, with any comment at their end cut off.
pub(super) fn content_lines(text: &str) -> impl Iterator<Item = &str> {
    content_rows(text).filter(|line| !is_empty_row(line))
}

/// The same, with the empty rows of a spreadsheet, which may be rows of a grid.
/// Chats put fences round what is pasted, and mail puts `>` before it.
pub(super) fn content_rows(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\n', '\r']).map(|line| line.split('#').next().unwrap_or_default());
    let lines = lines.map(|line| match line.trim_start().strip_prefix('>').filter(|rest| !rest.starts_with(">>")) {
        Some(rest) => rest.strip_prefix(' ').unwrap_or(rest),
        None => line,
    });
    lines.filter(|line| (line.contains('\t') || !line.trim().is_empty()) && !line.trim_start().starts_with("```"))
}

/// What follows the `#` of each line that has one.
pub(super) fn comments(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).filter_map(|line| Some(line.split_once('#')?.1))
}

pub(super) fn is_empty_row(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || ",;\"".contains(c))
}

/// Whether a line is the first of what `solve` says below a position.
pub(super) fn is_verdict(line: &str) -> bool {
    let line = line.trim();
    let names_winner =
        line.ends_with('.') && line.split(' ').nth(1).is_some_and(|word| word.trim_end_matches('.') == "wins");
    names_winner || line.starts_with("The game is over:") || ["Draw.", "Unknown."].contains(&line)
}

/// Whether a word is `--name`, and not a grid whose first cells are dashes.
pub(super) fn is_flag(word: &str) -> bool {
    let name = word.strip_prefix("--").and_then(|rest| rest.split('=').next());
    name.is_some_and(|name| is_plain_word(name.trim_end_matches(|c: char| c.is_ascii_digit())))
}

/// Whether this is a word of some language: letters that are not just a row of marks.
pub(super) fn is_plain_word(word: &str) -> bool {
    word.chars().count() >= 3
        && word.chars().all(char::is_alphabetic)
        && !ALPHABETS.iter().any(|letters| word.chars().all(|c| letters.contains(c.to_ascii_lowercase())))
}

/// In lower case. `nextPlayer` and `player2` are two words, and a disc or a stone is one.
pub(super) fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut before = ' ';
    for (at, c) in text.char_indices() {
        let is_minus = c == '-' && !before.is_alphanumeric() && text[at + 1..].starts_with('1');
        let goes_on = match before {
            '-' => c == '1' && words.last().is_some_and(|word| word == "-"),
            _ if c.is_alphabetic() => before.is_alphabetic() && !(before.is_lowercase() && c.is_uppercase()),
            _ => before.is_numeric() && c.is_numeric(),
        };
        match words.last_mut() {
            Some(word) if goes_on => word.extend(c.to_lowercase()),
            _ if c.is_alphanumeric() || is_minus || "×❌⭕🔴🟡🔵⚫⚪●○".contains(c) => {
                words.push(c.to_lowercase().collect())
            }
            _ => {}
        }
        before = c;
    }
    words
}

/// Only the letters and digits, in lower case.
pub(super) fn squeezed(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether a line begins a program's list or string: assigned, returned, or as a field.
pub(super) fn is_code(line: &str) -> bool {
    let line = line.trim();
    let is_value = |value: &str| {
        let value = value.trim_start();
        let after_name =
            value.trim_start_matches("new ").trim_start_matches(|c: char| c.is_alphanumeric() || "._!".contains(c));
        // One sign between quotes is a mark's name, and no position.
        let is_string =
            value.starts_with(QUOTES) && value.trim_end_matches(';').chars().count() > 3 && !is_prose(value);
        after_name.starts_with(OPENING) || is_string || value.starts_with("\"\"\"") || value.starts_with("'''")
    };
    let has_list = |arguments: &str| arguments.contains(['[', '{']) || arguments.starts_with('(');
    let is_call = line.split_once('(').is_some_and(|(name, rest)| !name.contains(' ') && has_list(rest));
    line.starts_with('{')
        || is_call
        || line.strip_prefix("return ").is_some_and(is_value)
        || declaration(line).is_some_and(|(_, value)| is_value(value))
}

/// Whether a line is a title or a header, and can be no attempt at a position.
pub(super) fn is_prose(line: &str) -> bool {
    // A program's list may have a name before it, and words for its empty cells.
    let is_list = line.trim_start().starts_with(['[', '('])
        || line.matches(OPENING).count() > line.matches(CLOSING).count()
        || line.contains("[[")
        || line.split_once('=').is_some_and(|(_, value)| value.contains('['));
    if line.len() > LONGEST_TITLE || (is_list && line.contains(',')) || is_code(line) || is_row_of_cells(line) {
        return false;
    }
    let pieces: Vec<&str> = line.split(|c: char| !c.is_alphanumeric()).filter(|piece| !piece.is_empty()).collect();
    let has_words = pieces.iter().any(|piece| is_plain_word(piece));
    let is_short_word = |word: &str| word.len() == 2 && is_plain_word(&word.repeat(2));
    let opens_with_move = matches!(pieces[..], [player, cell, ..]
        if ["black", "white"].contains(&player.to_lowercase().as_str()) && cell.ends_with(char::is_numeric));
    let opens_with_words =
        !opens_with_move && pieces.first().is_some_and(|first| is_plain_word(first) || is_short_word(first));
    let is_numbered_header = pieces.len() > 3
        && pieces.iter().zip(1..4).all(|(piece, number)| {
            piece.trim_start_matches(['v', 'V']).parse() == Ok(number) && line.contains([',', ';', '\t'])
        });
    let names_cells = pieces.iter().any(|piece| {
        let is_marks = piece.chars().all(|c| "xobXOB".contains(c));
        is_marks || piece.starts_with(char::is_numeric) || piece.ends_with(char::is_numeric)
    });
    let has_flags = line.split_whitespace().any(is_flag);
    // R names a table's columns V1, V2 and so on.
    let is_rs_header =
        is_numbered_header && pieces.len() >= 9 && pieces.iter().all(|piece| piece.starts_with(['v', 'V']));
    (has_words || is_rs_header)
        && !has_grid_and_turn(line)
        && !has_flags
        && (opens_with_words || is_numbered_header || !names_cells)
}

/// `None X None` is in words, and may have a label.
fn is_row_of_cells(line: &str) -> bool {
    let fields = line.split(|c: char| !c.is_alphanumeric() && c.is_ascii() && !"._".contains(c) || "│┃║".contains(c));
    let fields: Vec<&str> = fields.filter(|field| !field.is_empty()).collect();
    fields.len() > 2
        && fields.iter().filter(|field| is_sign(field)).count() + 1 >= fields.len()
        && fields.iter().all(|field| is_sign(field) || field.len() == 1)
}

/// `Next player: O XO./.X./..O` opens with words, but is no title.
fn has_grid_and_turn(line: &str) -> bool {
    super::turn::find(line).is_some_and(|(span, _)| {
        let rest = line[span.end..].trim_matches([' ', '\t', ':', ',', ';', '!', '"']);
        span.start == 0 && !rest.is_empty() && !words(rest).iter().any(|word| is_plain_word(word))
    })
}

/// The items of a list, however it is punctuated, without its move numbers.
pub(super) fn list_items(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || ",;[]".contains(c) || QUOTES.contains(&c);
    let mut words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    without_move_numbers(&mut words);
    words.into_iter().flat_map(|word| word.split(['(', ')'])).filter(|item| !item.is_empty())
}

/// `2.`, `2...`, `2)`, `(2)` or `2:`, and what follows it in the same word.
fn move_number(word: &str) -> Option<(usize, &str)> {
    let word = word.strip_prefix('(').unwrap_or(word);
    let (digits, rest) = word.split_at(word.find(|c: char| !c.is_ascii_digit())?);
    let item = rest.trim_start_matches(['.', ')', ':']);
    // `1.5` could be a decimal, so it stays whole.
    let is_decimal = rest.starts_with('.') && !item.is_empty() && item.chars().all(|c| c.is_ascii_digit());
    Some((digits.parse().ok()?, item)).filter(|_| item.len() < rest.len() && !is_decimal)
}

/// Numbers count only if they run on from 1 and each has an item after it. Any other stays, to be read or refused.
fn without_move_numbers(words: &mut [&str]) {
    let mut next = 1;
    for place in 0..words.len() {
        let Some((number, item)) = move_number(words[place]) else { continue };
        let has_item = !item.is_empty()
            || words.get(place + 1).is_some_and(|word| move_number(word).is_none_or(|_| place + 2 == words.len()));
        let is_due = (number == next && (place == 0 || next > 1))
            || (next.checked_sub(1) == Some(number) && words[place].contains(".."));
        if is_due && has_item {
            words[place] = item;
            next = number + 1;
        }
    }
    // A full stop may end the list, unless it could be one more move number.
    if let Some(last) = words.last_mut().filter(|last| next == 1 || move_number(last) != Some((next, ""))) {
        *last = last.strip_suffix('.').filter(|rest| rest.ends_with(|c: char| c.is_ascii_digit())).unwrap_or(last);
    }
}
