//! What stands round a typed position: a title above, a label or an index column before, a verdict below.
//! Whatever could be part of the position is refused, and never just dropped.

use super::positions;
use super::text::{self, list_items};
use crate::error::quoted;
use crate::notation::link::LONGEST_POSITION;
use crate::{Error, Options, Setup};

/// The lines of the position itself, and the titles above them.
pub(super) fn position_lines(text: &str) -> Result<(Vec<&str>, Vec<&str>), Error> {
    let (mut lines, mut titles): (Vec<&str>, Vec<&str>) = (Vec::new(), Vec::new());
    let (mut bytes, mut has_begun) = (0, false);
    for line in text::content_rows(text) {
        bytes += line.trim_matches(' ').len();
        if bytes > LONGEST_POSITION {
            return Err(Error::position(format!(
                "a position has at most {} KiB; --batch reads many",
                LONGEST_POSITION >> 10
            )));
        } else if has_begun && text::is_verdict(line) {
            break;
        }
        let line = if has_begun { line } else { without_label(line) };
        if !has_begun && text::is_prose(line) {
            titles.push(line);
            lines.clear();
        } else {
            has_begun |= !text::is_empty_row(line);
            lines.push(line);
        }
    }
    if !has_begun {
        return Ok((titles, Vec::new()));
    }
    match titles.iter().find(|title| could_be_moves(title)) {
        Some(title) => Err(Error::position(format!(
            "{} could be a title or the first moves; begin a title with #, and moves with Moves:",
            quoted(title.trim())
        ))),
        None => Ok((without_index(lines)?, titles)),
    }
}

/// `Moves: h8 i9`, or `Game 2: 4453`.
pub(super) fn without_label(line: &str) -> &str {
    let is_label = |label: &str| {
        let word = label.trim().trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
        positions::LABELS.iter().copied().flatten().any(|known| known.eq_ignore_ascii_case(word))
    };
    let rest = line.split_once(':').filter(|(label, rest)| is_label(label) && !text::is_empty_row(rest));
    rest.map(|(_, rest)| rest).filter(|rest| !text::is_prose(rest)).unwrap_or(line)
}

fn is_cell(item: &str) -> bool {
    item.strip_prefix(|c: char| c.is_ascii_alphabetic()).is_some_and(|row| row.parse::<u8>().is_ok())
}

fn is_number(item: &str) -> bool {
    item.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a title ends in cells, or has only numbers after a colon.
fn could_be_moves(title: &str) -> bool {
    let after_colon: Vec<&str> = title.split_once(':').into_iter().flat_map(|(_, rest)| list_items(rest)).collect();
    let cells = title.split_whitespace().rev().take_while(|word| is_cell(word.trim_end_matches(','))).count();
    (!after_colon.is_empty() && after_colon.iter().all(|item| is_number(item) || is_cell(item)))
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

/// Refuses a title that speaks of a rule which `options` leave at its default.
pub(super) fn check_titles<G: Setup>(titles: &[&str], options: &Options) -> Result<(), Error> {
    for title in titles {
        let named = positions::rules_in_title::<G>(&title.to_lowercase());
        if let Some(name) = named.into_iter().find(|name| options.get(name).is_none()) {
            let cause = format!(
                "{} could be a title or a rule; write --{name} for the rule, or begin a title with #",
                quoted(title.trim())
            );
            return Err(Error::position(cause));
        }
    }
    Ok(())
}
