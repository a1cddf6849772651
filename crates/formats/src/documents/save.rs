//! A save that has been through other hands: an editor's or a chat's.

use plytree_core::error::quoted;
use plytree_core::{Error, Setup};

use super::document::{Document, Input};
use crate::Line;
use crate::record::{Record, Save};

pub(super) fn find(input: &Input) -> Result<Option<Document>, Error> {
    if memchr::memchr(b'{', input.text.as_bytes()).is_none() {
        return Ok(None);
    }
    let json = without_wrapping(input.text);
    if !json.trim_start().strip_prefix('{').is_some_and(is_meant) {
        return Ok(None);
    }
    input.refuse_flags()?;
    Ok(Some(Document::Save(Box::new(Save::from_json(&json)?))))
}

/// Other objects may be a board or a tree. A save begins with its version, unless it was edited or cut short.
fn is_meant(fields: &str) -> bool {
    const FIRST: &str = "\"version\"";
    let begins =
        fields.trim_start().starts_with(FIRST) && !fields.contains("\"board\"") && !fields.contains("\"children\"");
    begins || FIRST.starts_with(fields.trim()) || ["\"seats\"", "\"cursor\""].iter().any(|name| fields.contains(name))
}

/// Blanks the comment lines and Markdown fences that a save picks up on its way through a chat.
fn without_wrapping(text: &str) -> String {
    let is_wrapping = |line: &str| ["#", "//", "```"].iter().any(|mark| line.trim_start().starts_with(mark));
    text.lines().flat_map(|line| [if is_wrapping(line) { "" } else { line }, "\n"]).collect()
}

impl Save {
    /// Replays every move, and gives a record only if all of them are legal.
    pub fn to_record<G: Setup>(&self) -> Result<Record<G>, Error> {
        if !self.game().eq_ignore_ascii_case(G::NAME) {
            return Err(Error::file(format!("this is a save of {}, not of {}", quoted(self.game()), G::NAME)));
        }
        self.replay_leniently()
    }

    pub(crate) fn replay_leniently<G: Setup>(&self) -> Result<Record<G>, Error> {
        self.replay(G::from_options, read_start)
    }
}

/// A start that was edited by hand may be in any dialect. Nothing in a save says whether it was.
fn read_start<G: Setup>(game: &G, start: &str) -> Result<G::State, Error> {
    if let Ok(state) = game.parse_position(start) {
        return Ok(state);
    }
    let line = Line::<G>::read(&game.options(), start)?;
    if !line.moves.is_empty() {
        return Err(Error::position(format!("{} has moves in it, and should be only a position", quoted(start))));
    }
    Ok(line.start)
}
