//! The moves of a `MOVES SCORE` line, as Pascal Pons's solver and spreadsheets write it.

use std::borrow::Cow;

use plytree_core::Error;
use plytree_core::error::quoted;

const GROUPERS: [char; 5] = [',', '.', ' ', '\u{a0}', '\u{202f}'];

/// A line's first word, or its first field as a spreadsheet writes it.
pub(super) fn moves_of(line: &str) -> Result<Cow<'_, str>, Error> {
    if line.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(line.into());
    }
    let word = line.split_whitespace().next().unwrap_or_default();
    let mut fields = word.split([',', ';']).map(|field| field.trim_matches('"')).filter(|field| !field.is_empty());
    let first = fields.next().unwrap_or_default();
    let second = fields.next();
    let third = fields.next();
    let refuse = |cause: String| Err(Error::position(cause));
    if line.trim_start_matches([' ', '"']).starts_with([',', ';', '\t']) && line.contains(char::is_alphanumeric) {
        return refuse("the first field is empty, and should be the moves".to_owned());
    }
    // A spreadsheet may group the moves in threes, as it would a number.
    let number = line.trim().strip_prefix('"').and_then(|rest| rest.split('"').next());
    if let Some(number) = number.filter(|number| is_grouped(number)) {
        return Ok(number.replace(GROUPERS, "").into());
    }
    refuse_rounded(word)?;
    // With commas between single columns it is a list of moves.
    let is_column = first.len() == 1 || first == "10";
    let is_list = word.contains(',') && is_column && !word.starts_with('"');
    if is_list
        && let Some(second) = second
        && third.is_none()
        && word.len() == line.trim().len()
        && ![first, second].contains(&"10")
    {
        return refuse(format!(
            "{} could be two moves, or a move and its score; write {first}{second}, or {first} alone",
            quoted(word)
        ));
    }
    if word.split(',').count() > 2 && is_grouped(word) {
        return Ok(word.replace(GROUPERS, "").into());
    }
    if is_list {
        return Ok(word.into());
    }
    let has_moves_second = second.is_some_and(|second| second.len() > 3 && second.parse::<u128>().is_ok());
    if first.len() < 3 && has_moves_second {
        return refuse(format!("the moves must come first in {}, or be in a column named \"moves\"", quoted(word)));
    }
    Ok(first.into())
}

/// A field that a header says is the moves.
pub(super) fn moves_in_field(field: &str) -> Result<String, Error> {
    refuse_rounded(field)?;
    let moves: Vec<&str> = field.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    Ok(if is_grouped(field) { field.replace(GROUPERS, "") } else { moves.join(",") })
}

fn refuse_rounded(word: &str) -> Result<(), Error> {
    if word.to_ascii_uppercase().contains("E+") {
        let cause = format!("{} is a number that a spreadsheet rounded; format the moves as text", quoted(word));
        return Err(Error::position(cause));
    }
    Ok(())
}

fn is_grouped(number: &str) -> bool {
    let groups: Vec<&str> = number.split(GROUPERS).collect();
    let are_digits = groups.iter().all(|group| (1..=3).contains(&group.len()) && group.parse::<u16>().is_ok());
    groups.len() > 1 && are_digits && groups[1..].iter().all(|group| group.len() == 3)
}
