//! A game's name and then its position, as a command has them and Ctrl+C copies them.

use plytree_core::{Error, Setup};
use plytree_games::Graph;

use super::{Document, Input};
use crate::margins::{is_title, words_about_turn};
use crate::text::{content_lines, content_rows, is_empty_row, is_prose};

pub(super) fn find(input: &Input) -> Result<Option<Document>, Error> {
    for row in content_rows(input.text) {
        let line = row.trim().trim_matches('"');
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let game = first.trim_end_matches([':', ',', ';', '"']);
        // "Nim positions" is a title. A graph is more than a name, and DOT begins with the same word.
        if (input.is_game_name)(game) && !is_prose(rest) && !game.eq_ignore_ascii_case(Graph::NAME) {
            let start = row.as_ptr().addr() - input.text.as_ptr().addr();
            let position = format!("{rest}{}\n", &input.text[start + row.len()..]);
            // The lines above may state a rule or the turn. With nothing below, they would be taken for the position.
            let has_content = content_lines(&position).next().is_some();
            let is_kept = |line: &&str| !is_empty_row(line) && (has_content || words_about_turn(line).is_some());
            let above: String = input.text[..start].lines().filter(is_kept).flat_map(|line| [line, "\n"]).collect();
            let position = above + &position;
            return Ok(Some(Document::Typed { game: game.to_owned(), options: input.flags.clone(), position }));
        }
        if !is_title(line) && !is_empty_row(line) && words_about_turn(line).is_none() {
            break;
        }
    }
    Ok(None)
}
