//! What stands round a typed position: a title above, a label or an index column before, a prompt or a verdict below.
//! Whatever could be part of the position is refused, and never just dropped.

use plytree_core::error::quoted;
use plytree_core::{Error, Limit};

use super::positions::{self, piles};
use super::text::{self, is_prose, list_items};
use super::turn;
use crate::link::LONGEST_POSITION;

#[derive(Default)]
pub(super) struct Parts<'a> {
    /// The position, with any words about its turn.
    pub lines: Vec<&'a str>,
    pub passed_over: Vec<&'a str>,
    /// Those of the lines that speak of the turn. They may state a rule too.
    pub about_turn: Vec<&'a str>,
}

pub(super) fn split(text: &str) -> Result<Parts<'_>, Error> {
    let mut parts = Parts::default();
    let mut turns = Vec::new();
    let mut bytes = 0;
    let mut has_begun = false;
    for line in text::content_rows(text) {
        bytes += line.trim_matches(' ').len();
        if bytes > LONGEST_POSITION {
            return Err(Limit::PositionBytes(LONGEST_POSITION).into());
        } else if has_begun && text::is_verdict(line) {
            break;
        }
        let line = if has_begun { line } else { without_label(line) };
        if let Some((about_turn, rest)) = words_about_turn(line) {
            if has_begun {
                parts.lines.push(about_turn);
            } else {
                turns.push(about_turn);
            }
            parts.about_turn.push(about_turn);
            parts.passed_over.extend(rest);
        } else if !has_begun && is_title(line) {
            parts.passed_over.push(line);
            parts.lines.clear();
        } else if has_begun && is_closing_remark(line) {
            parts.passed_over.push(line);
        } else {
            has_begun |= !text::is_empty_row(line);
            parts.lines.push(line);
        }
    }
    if !has_begun {
        // Words alone are for the game to read, or to refuse.
        return Ok(Parts { lines: [turns, parts.passed_over].concat(), ..Parts::default() });
    }
    match parts.passed_over.iter().find(|title| could_be_moves(title)) {
        Some(title) => Err(Error::position(format!(
            "{} could be a title or the first moves; begin a title with #, and moves with Moves:",
            quoted(title.trim())
        ))),
        None => Ok(Parts { lines: [turns, without_index(parts.lines)?].concat(), ..parts }),
    }
}

pub(super) fn is_title(line: &str) -> bool {
    is_tag(line) || (is_prose(line) && piles::labelled(line).is_none())
}

/// `[Event "Club night"]`, as in chess's PGN.
fn is_tag(line: &str) -> bool {
    let inside = line.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix("\"]")?.split_once(" \""));
    inside.is_some_and(|(name, _)| name.len() > 1 && name.chars().all(char::is_alphanumeric))
}

/// A program's question to its player, or its word on how the game ended.
fn is_closing_remark(line: &str) -> bool {
    let words = text::words(line);
    let has_words = words.iter().any(|word| text::is_plain_word(word));
    let is_ending = words.iter().any(|word| ["wins", "won", "winner", "draw", "tie", "over"].contains(&word.as_str()));
    let is_question = is_prose(line) && line.trim_end().ends_with([':', '?', '>']) && !line.contains('"');
    is_question || (has_words && is_ending && !line.contains(|c: char| c.is_numeric() || "/|[".contains(c)))
}

/// Of a line with no position in it: the part that is about the turn, and the rest.
pub(super) fn words_about_turn(line: &str) -> Option<(&str, [&str; 2])> {
    let Some((span, _)) = turn::find(line) else {
        return (is_title(line) && turn::is_spoken_of(line) && !could_be_moves(line)).then_some((line, ["", ""]));
    };
    let rest = [&line[..span.start], &line[span.end..]];
    let is_words =
        |part: &str| is_prose(part) || part.trim_matches([' ', '\t', ',', ';', ':', '!', '"', '/']).is_empty();
    // `Puzzle 4: O to move` says it, and `Never O to move` may not.
    let stands_apart =
        !rest[0].trim_end().ends_with(char::is_alphabetic) && !rest[1].trim_start().starts_with(char::is_alphabetic);
    let is_margin = rest.into_iter().all(is_words) && !text::is_code(rest[0]) && !text::is_code(rest[1]);
    is_margin.then_some(if stands_apart { (&line[span], rest) } else { (line, ["", ""]) })
}

/// `Moves: h8 i9`, or `Game 2: 4453`.
pub(super) fn without_label(line: &str) -> &str {
    let is_label = |label: &str| {
        let word = label.trim().trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
        positions::LABELS.iter().copied().flatten().any(|known| known.eq_ignore_ascii_case(word))
    };
    let rest = line.split_once(':').filter(|(label, rest)| is_label(label) && !text::is_empty_row(rest));
    rest.map(|(_, rest)| rest).filter(|rest| !is_prose(rest) && !text::is_code(line)).unwrap_or(line)
}

pub(super) fn has_label(line: &str) -> bool {
    without_label(line).len() < line.len()
}

fn is_cell(item: &str) -> bool {
    item.strip_prefix(|c: char| c.is_ascii_alphabetic()).is_some_and(|row| row.parse::<u8>().is_ok())
}

fn is_number(item: &str) -> bool {
    item.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a title ends in cells, or has only numbers after a colon.
pub(super) fn could_be_moves(title: &str) -> bool {
    let (label, after_colon) = title.split_once(':').unwrap_or_default();
    let after_colon: Vec<&str> = list_items(after_colon).collect();
    let cells = title.split_whitespace().rev().take_while(|word| is_cell(word.trim_end_matches(','))).count();
    let is_turn = after_colon.len() == 1 && turn::is_spoken_of(&format!("{label}: x"));
    (!after_colon.is_empty() && !is_turn && after_colon.iter().all(|item| is_number(item) || is_cell(item)))
        || (cells > 1 && !title.contains('\t'))
}

/// A spreadsheet numbers its rows. Before cells that is plain, and before numbers it could be more of them.
fn without_index(lines: Vec<&str>) -> Result<Vec<&str>, Error> {
    let rows = lines.iter().filter(|line| !text::is_empty_row(line)).map(|line| {
        let (index, rest) = line.trim_start().split_once([',', ';', '\t', ' '])?;
        Some((index.trim_matches('"').parse::<usize>().ok()?, rest))
            .filter(|_| (1..=2).contains(&list_items(rest).count()))
    });
    let (indices, rests): (Vec<usize>, Vec<&str>) = rows.collect::<Option<_>>().unwrap_or_default();
    let items = || rests.iter().flat_map(|rest| list_items(rest));
    if indices.len() < 2 || !indices.iter().copied().eq(1..=indices.len()) {
        Ok(lines)
    } else if items().all(is_number) {
        Err(Error::position(format!(
            "the first column could number the rows or be part of the position; write {}, or all of it on one line",
            quoted(&items().collect::<Vec<&str>>().join(" "))
        )))
    } else {
        Ok(if items().all(is_cell) { rests } else { lines })
    }
}
