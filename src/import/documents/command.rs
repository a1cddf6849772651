//! A game's name and then its position, as a command has them and Ctrl+C copies them.

use super::{Document, Input};
use crate::Error;
use crate::import::text::{content_rows, is_empty_row, is_prose};

pub(super) fn find(input: &Input) -> Result<Option<Document>, Error> {
    let mut lines = content_rows(input.text);
    while let Some(line) = lines.next() {
        let line = line.trim().trim_matches('"');
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let game = first.trim_end_matches([':', ',', ';', '"']);
        // "Nim positions" is a title.
        if (input.is_game_name)(game) && !is_prose(rest) {
            let position: String = std::iter::once(rest).chain(lines).flat_map(|line| [line, "\n"]).collect();
            return Ok(Some(Document::Typed { game: game.to_owned(), options: input.flags.clone(), position }));
        }
        if !is_prose(line) && !is_empty_row(line) {
            break;
        }
    }
    Ok(None)
}
