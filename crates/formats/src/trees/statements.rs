//! What a title or a variable beside a tree says about its search: `MIN moves first`, `is_max = False`.

use super::builder::{Side, names_chance};
use crate::text::words;

const CUES: [&str; 14] = [
    "root", "first", "starts", "start", "begins", "top", "turn", "move", "moves", "play", "plays", "player", "is",
    "true",
];

pub(super) enum Statement {
    Root(Side),
    Chance,
    /// It names MIN, but not plainly as the one at the root.
    Unclear,
}

/// `None` if the words say nothing of who moves.
pub(super) fn read(text: &str) -> Option<Statement> {
    let all = words(text);
    // "Expected" opens many a line that gives the answer.
    if all.iter().any(|word| names_chance(word) && !word.starts_with("expected") && word != "average") {
        return Some(Statement::Chance);
    }
    let sides = |words: &[String]| words.iter().filter_map(|word| Side::named(word)).collect::<Vec<Side>>();
    let has = |words: &[String], known: &[&str]| words.iter().any(|word| known.contains(&word.as_str()));
    let named = sides(&all);
    let lower = text.to_lowercase();
    let is_algorithm =
        ["min-max", "min max", "min/max", "minmax"].iter().any(|name| lower.contains(name)) && named.len() == 2;
    if named.is_empty() || is_algorithm {
        return None;
    } else if named.len() == all.len() {
        // The levels, from the top.
        let alternates = named.windows(2).all(|pair| pair[0] != pair[1]);
        return Some(if alternates { Statement::Root(named[0]) } else { Statement::Unclear });
    }
    let is_denied = has(&all, &["false"]);
    let clauses =
        text.split([',', ';', '.']).flat_map(|part| part.split(" and ")).flat_map(|part| part.split(" then "));
    let clause = clauses.map(words).find(|words| !sides(words).is_empty() && (is_denied || has(words, &CUES)));
    let is_about_others = |words: &[String]| {
        has(words, &["not", "second", "after", "below", "level", "last", "children", "leaves", "value", "depth"])
            || words.iter().any(|word| word.starts_with(char::is_numeric))
    };
    match clause.as_deref().map(|words| (sides(words), words)) {
        Some((sides, words)) if sides.len() == 1 && !is_about_others(words) => {
            Some(Statement::Root(if is_denied { sides[0].other() } else { sides[0] }))
        }
        // `MIN = -1000` is a constant.
        _ if text.contains('=') && !has(&all, &CUES) => None,
        _ => (named.contains(&Side::Min) || text.contains('=')).then_some(Statement::Unclear),
    }
}

pub(super) fn is_right_to_left(text: &str) -> bool {
    let words = words(text);
    words.windows(3).any(|three| three == ["right", "to", "left"]) && !words.iter().any(|word| word == "not")
}
