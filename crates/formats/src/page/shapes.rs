//! Tells code and prose from the rows of a position by their shape, and finds prose that has a position's shape in it.

use crate::literal::{OPENING, declaration};
use crate::positions::is_pile_line;
use crate::prose::rules::Stated;
use crate::prose::turn;
use crate::text::is_date;
use crate::tokens::signs::{is_mark, is_sign};
use crate::tokens::{self, Kind, Token, Tokens};

const LONGEST_TITLE: usize = 2000;
/// The kinds of token that moves and piles are written in.
pub(crate) const ANY_LIST: &[Kind] = &[Kind::Cell, Kind::Number];

/// Whether a line begins a program's list, string or object: assigned, returned, or as an argument.
pub(crate) fn is_code(line: &str) -> bool {
    if !line.contains(['[', '(', '{', '"', '\'']) {
        return false;
    }
    let line = line.trim();
    let has_list = |arguments: &str| arguments.contains(['[', '{']) || arguments.starts_with('(');
    let is_call =
        line.split_once('(').is_some_and(|(name, rest)| !name.is_empty() && !name.contains(' ') && has_list(rest));
    let is_object = line.starts_with('{') && (line.len() == 1 || line.contains([':', '=']));
    let is_repr = line.starts_with(['"', '\'']) && line.contains("\\n");
    let value = line.strip_prefix("return ").or(declaration(line).map(|(_, value)| value));
    is_call || is_object || is_repr || value.is_some_and(is_list_or_string)
}

fn is_list_or_string(value: &str) -> bool {
    let value = value.trim().trim_start_matches("new ").trim_end_matches(';');
    let after_name = value.trim_start_matches(|c: char| c.is_alphanumeric() || "._!:".contains(c));
    let is_list = after_name.starts_with(OPENING) && !after_name.starts_with("()");
    // One sign between quotes is a mark's name, and no position.
    let is_string = value.starts_with(['"', '\'']) && value.chars().count() > 3 && !is_prose(value);
    is_list || is_string || ["\"\"\"", "'''"].contains(&value)
}

/// Whether a line has a word, and does not begin as a position does.
pub(crate) fn is_prose(line: &str) -> bool {
    line.len() <= LONGEST_TITLE && are_prose(&tokens::cut(line))
}

pub(super) fn are_prose(tokens: &[Token]) -> bool {
    if names_player(tokens) {
        return true;
    } else if !tokens.has(Kind::Word) {
        return is_title_without_words(tokens);
    }
    let line = &tokens.text();
    let opens_with_data = match parts(tokens)[..] {
        [first, second, ..] if first.is_datum() && second.is_datum() => true,
        [first, ..] => first.kind == Kind::Cell || (first.kind == Kind::Signs && first.text.contains('.')),
        [] => false,
    };
    let opens_with_phrase = || {
        let start = line.trim_start();
        start.contains(' ') && (Stated::in_text(start).spans().any(|span| span.start == 0) || turn::names_side(start))
    };
    let is_in_list =
        line.contains(',') && (tokens.count(Kind::Open) > tokens.count(Kind::Close) || line.contains("[["));
    (!opens_with_data || opens_with_phrase()) && !is_in_list && !is_pile_line(tokens) && !is_code(line)
}

/// `[White "bob"]` or `Red: Roy`, whose letters could be signs.
fn names_player(tokens: &[Token]) -> bool {
    let is_side = |token: &Token| token.kind == Kind::Signs && is_sign(token.text);
    let is_name = |item: &&str| item.len() > 1 && item.chars().all(char::is_alphabetic) && !item.contains(['x', 'X']);
    match tokens.trimmed(&[Kind::Space]) {
        [open, side, _, quote, ..] if open.text == "[" => is_side(side) && side.text.len() > 4 && quote.text == "\"",
        [side, colon, name @ ..] => is_side(side) && colon.text == ":" && name.items().first().is_some_and(is_name),
        _ => false,
    }
}

/// A date, a size such as `7x6`, a legend such as `1 = X, 2 = O`, or R's names for columns.
fn is_title_without_words(tokens: &[Token]) -> bool {
    let items = tokens.items();
    let is_size = |item: &str| {
        let mut sides = item.split(['x', 'X', '×']).map(|side| side.parse::<u8>().unwrap_or(0));
        // In `7X9` the numbers are those of empty cells.
        matches!([sides.next(), sides.next(), sides.next()], [Some(one), Some(other), None] if one > 2 && one.abs_diff(other) < 2)
    };
    // `B = 4` is a pile.
    let is_side = |token: &Token| token.kind == Kind::Signs && !["b", "B", "e", "E"].contains(&token.text);
    let is_definition = |part: &[Token]| {
        part.is_empty_row() || (part.count(Kind::Colon) == 1 && part.items().len() < 3 && part.iter().any(is_side))
    };
    let is_numbered = |(number, name): (usize, &&str)| name.eq_ignore_ascii_case(&format!("v{number}"));
    match items[..] {
        _ if tokens.iter().any(|token| token.text == "=") => {
            tokens.split(|token| token.kind == Kind::Separator).all(is_definition)
        }
        _ if items.len() < 4 && is_date(&tokens.text()) => true,
        [only] => is_size(only),
        _ => items.len() >= 9 && (1..).zip(&items).all(is_numbered),
    }
}

/// The items, and the signs that tell a date or a time from a list.
fn parts<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let is_part = |token: &&Token| {
        (token.is_item() && token.kind != Kind::Drawing) || matches!(token.kind, Kind::Colon | Kind::Slash)
    };
    tokens.iter().filter(is_part).copied().collect()
}

/// Whether a text is nothing but cells, with a mark or a row of dots among them.
pub(crate) fn is_row_of_board(text: &str) -> bool {
    // Some programs draw their stones as `#`.
    let text = text.replace('#', " ");
    let tokens = tokens::cut(&text);
    let is_of_board =
        |token: &Token| !token.is_item() || matches!(token.kind, Kind::Signs | Kind::Number | Kind::Drawing);
    let is_legend = text.contains('=') || tokens.count(Kind::Colon) > 1;
    // Signs spell a few words too, such as "red" and "boy".
    let is_word =
        |item: &&str| item.len() > 2 && (is_sign(item) || item.chars().all(|c| c.is_ascii_lowercase() && c != 'x'));
    let mut signs: String = tokens.items().into_iter().filter(|item| !is_word(item)).collect();
    signs.retain(|c| !c.is_numeric());
    let has_content = signs.contains(is_mark) || signs.matches('.').count() > 3;
    tokens.iter().all(is_of_board) && !is_legend && has_content && signs.chars().count() + tokens.count(Kind::Bar) > 2
}

/// Whether prose may hold a part of a position that is a list of these kinds, so that to pass over it could lose that.
pub(crate) fn hides_data(prose: &str, listed: &[Kind], is_below: bool) -> bool {
    let stated = Stated::in_text(prose);
    if is_date(prose) || (is_below && stated.is_remark() && prose.contains(':')) {
        return false;
    }
    let mut unclaimed = prose.to_owned();
    let of_turns = turn::statements(prose).into_iter().filter(|statement| statement.turn.is_some());
    for span in stated.spans().chain(of_turns.map(|statement| statement.span)) {
        unclaimed.replace_range(span.clone(), &"?".repeat(span.len()));
    }
    let tokens = tokens::cut(&unclaimed);
    let parts = parts(&tokens);
    let has_grid = unclaimed.split_whitespace().any(|word| word.chars().count() > 5 && is_row_of_board(word));
    let is_short_datum = |part: &Token| part.is_datum() && (part.kind != Kind::Signs || part.text.chars().count() == 1);
    if has_grid || parts.windows(3).any(|run| run.iter().all(is_short_datum)) {
        return !is_title_without_words(&tokens);
    }
    if prose.replace(' ', "").contains("]=") {
        // It sets one cell.
        return true;
    }
    // A program's setting, or its question to its player.
    if prose.contains('=') || prose.trim_end().ends_with([':', '?', '>']) {
        return false;
    }
    let is_listed = |part: &&Token| listed.contains(&part.kind);
    let ending = parts.iter().rev().take_while(is_listed).count();
    let is_time = tokens.windows(3).any(|run| run.count(Kind::Number) == 2 && run[1].text == ":");
    let follows_colon = parts.iter().rev().nth(ending).is_some_and(|part| part.text == ":") && !is_time;
    parts.iter().take_while(is_listed).count() > 0
        || (ending > 0 && (follows_colon || is_below))
        || (!listed.is_empty() && parts.windows(2).any(|pair| pair.count(Kind::Cell) == 2))
}
