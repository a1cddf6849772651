//! The `MOVES SCORE` lines of Pascal Pons's solver. Only `solve --format score` knows that a line is one.

use super::Reading;
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
use crate::error::quoted;
use crate::games::Connect4;
use crate::games::grid::GridRules;
use crate::import::text::list_items;
use crate::{Error, Player};

/// Anywhere else the score could be more moves.
pub(super) fn refuse(game: &Connect4, text: &str, _turn: Option<Player>) -> Option<Result<Reading<Connect4>, Error>> {
    let (moves, score) = halves(text, game.grid_rules())?;
    let joined =
        if score.contains(['-', '0']) { String::new() } else { format!(", or {moves}{score} if these are all moves") };
    Some(Err(Error::position(format!(
        "{score} may be a score: write {moves} alone{joined}. solve --format score reads lines with scores"
    ))))
}

/// The two halves of what looks like a `MOVES SCORE` line.
fn halves(text: &str, rules: GridRules) -> Option<(&str, &str)> {
    let mut items = list_items(text);
    let (moves, score, None) = (items.next()?, items.next()?, items.next()) else { return None };
    let is_score = score.parse::<i8>().is_ok_and(|score| score.unsigned_abs() <= rules.columns * rules.rows / 2);
    let is_run = moves.len() > 2 && moves.bytes().all(|byte| byte.is_ascii_digit());
    (is_run && is_score && (rules.columns < 10 || score != "10")).then_some((moves, score))
}

/// A line's first word, or its first field as a spreadsheet writes it.
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
pub(crate) fn moves_of(line: &str) -> Result<&str, Error> {
    let word = line.split_whitespace().next().unwrap_or_default();
    let mut fields = word.split([',', ';']).map(|field| field.trim_matches('"')).filter(|field| !field.is_empty());
    let first = fields.next().unwrap_or_default();
    let second = fields.next();
    let third = fields.next();
    let refuse = |cause: String| Err(Error::position(cause));
    if word.to_ascii_uppercase().contains("E+") {
        return refuse(format!("{} is a number that a spreadsheet rounded; format the moves as text", quoted(word)));
    }
    // With commas between single columns it is a list of moves.
    let is_column = first.len() == 1 || first == "10";
    match (word.contains(',') && is_column && !word.starts_with('"'), second, third) {
        (true, Some(second), None) if word.len() == line.trim().len() && first != "10" && second != "10" => {
            refuse(format!(
                "{} could be two moves, or a move and its score; write {first}{second}, or {first} alone",
                quoted(word)
            ))
        }
        (true, ..) => Ok(word),
        _ => Ok(first),
    }
}
