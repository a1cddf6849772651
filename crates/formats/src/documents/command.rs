//! A game's name and then its position, as a command has them and Ctrl+C copies them.

use plytree_core::Error;
use plytree_games::catalog::Kind;

use super::document::{Document, Input};
use crate::page::Page;
use crate::text::content_lines;

pub(super) fn find(input: &Input) -> Result<Option<Document>, Error> {
    let mut rows = content_lines(input.text).peekable();
    while let Some(row) = rows.next() {
        let line = row.trim().trim_matches('"');
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let game = first.trim_end_matches([':', ',', ';', '"']);
        // A game whose rules come from a file is more than its name.
        let is_game = Kind::find(game).is_some_and(|kind| !kind.info().rules_come_from_file);
        // "Nim positions" is a title.
        if is_game && (rest.is_empty() || !Page::is_title(rest)) {
            let start = row.as_ptr().addr() - input.text.as_ptr().addr();
            let below = format!("{rest}{}", &input.text[start + row.len()..]);
            // With nothing below, the titles above would be taken for the position.
            let mark = if content_lines(&below).next().is_some() { "" } else { "# " };
            let above: String = input.text[..start].split_inclusive('\n').flat_map(|line| [mark, line]).collect();
            let position = above + &below;
            return Ok(Some(Document::Typed { game: game.to_owned(), options: input.flags.clone(), position }));
        }
        if rows.peek().is_none() || !Page::is_title(line) {
            break;
        }
    }
    Ok(None)
}
