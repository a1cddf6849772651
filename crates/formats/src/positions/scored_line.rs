//! The `MOVES SCORE` lines of Pascal Pons's solver. Only `solve --format score` knows that a line is one.

use plytree_core::{Error, Player};
use plytree_games::Connect4;
use plytree_games::grid::GridRules;

use super::Reading;
use crate::text::list_items;

/// Anywhere else the score could be more moves.
pub(super) fn refuse(game: &Connect4, text: &str, _turn: Option<Player>) -> Option<Result<Reading<Connect4>, Error>> {
    let fields: Vec<&str> = text.trim().split([',', ';', '\t']).map(|field| field.trim_matches([' ', '"'])).collect();
    let is_number = |field: &str| !field.is_empty() && field.bytes().all(|byte| byte.is_ascii_digit());
    if let [number, moves, ..] = fields[..]
        && is_number(number)
        && is_number(moves)
        && number.len() < 3
        && moves.len() > 3
    {
        return Some(Err(Error::position(format!(
            "{number} may be a row's number or a score: write the moves alone, or name their column \"moves\" in a header"
        ))));
    }
    let (moves, score) = halves(text, game.grid_rules())?;
    let joined =
        if score.contains(['-', '0']) { String::new() } else { format!(", or {moves}{score} if these are all moves") };
    Some(Err(Error::position(format!(
        "{score} may be a score: write {moves} alone{joined}. plytree solve --format score reads lines with scores"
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
