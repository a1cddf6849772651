//! A game's name and then its position, as a command has them and Ctrl+C copies them.

use plytree_core::Error;
use plytree_games::catalog::Kind;

use super::document::{Document, Input};
use crate::margins::{is_title, words_about_turn};
use crate::text::{content_lines, content_rows, is_empty_row, is_prose};

pub(super) fn find(input: &Input) -> Result<Option<Document>, Error> {
    for row in content_rows(input.text) {
        let line = row.trim().trim_matches('"');
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let game = first.trim_end_matches([':', ',', ';', '"']);
        // A game whose rules come from a file is more than its name.
        let is_game = Kind::named(game).is_ok_and(|kind| !kind.info().rules_come_from_file);
        // "Nim positions" is a title.
        if is_game && !is_prose(rest) {
            let start = row.as_ptr().addr() - input.text.as_ptr().addr();
            let below = format!("{rest}{}\n", &input.text[start + row.len()..]);
            let position = kept_above(&input.text[..start], &below) + &below;
            return Ok(Some(Document::Typed { game: game.to_owned(), options: input.flags.clone(), position }));
        }
        if !is_title(line) && !is_empty_row(line) && words_about_turn(line).is_none() {
            break;
        }
    }
    Ok(None)
}

/// The lines above may state a rule or the turn. With nothing below, they would be taken for the position.
fn kept_above(above: &str, below: &str) -> String {
    let has_position = content_lines(below).next().is_some();
    let is_kept = |line: &&str| !is_empty_row(line) && (has_position || words_about_turn(line).is_some());
    above.lines().filter(is_kept).flat_map(|line| [line, "\n"]).collect()
}
