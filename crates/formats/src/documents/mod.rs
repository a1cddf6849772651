//! The texts that name their own game. A new kind is a file, and a line in [`DIALECTS`].

pub(crate) mod collection;
mod command;
mod document;
mod foreign;
mod gomoku_rules;
mod graph;
pub(crate) mod link;
mod psq;
mod save;
mod sgf;

use plytree_core::{Error, Limit};

pub(crate) use document::{Document, Input};
pub(crate) use graph::LARGEST_GRAPH;
pub(crate) use sgf::declared_encoding;

use crate::log;
use crate::record::LARGEST_SAVE;

/// The most bytes of a file that is no graph or save, and of one line.
pub(crate) const LARGEST_TEXT: usize = 16 << 20;

/// In the order in which they are asked.
const DIALECTS: &[Dialect] = &[graph::find, save::find, sgf::find, psq::find, link::find, command::find];

/// `None` is "not mine".
type Dialect = fn(&Input) -> Result<Option<Document>, Error>;

/// What the first dialect that claims the text makes of it.
pub(crate) fn find(input: &Input) -> Result<Option<Document>, Error> {
    for dialect in DIALECTS {
        if let Some(document) = dialect(input)? {
            return Ok(Some(document));
        }
    }
    Ok(None)
}

/// Refuses a file that is bigger than its kind may be, which its first bytes show.
pub(crate) fn check_size(bytes: &[u8]) -> Result<(), Error> {
    let start = |length: usize| String::from_utf8_lossy(&bytes[..bytes.len().min(length)]);
    let (most, limit) = if graph::could_begin_with(&start(4096)) {
        (LARGEST_GRAPH, Limit::GraphBytes(LARGEST_GRAPH))
    } else if log::is_meant(&start(log::SEARCHED_BYTES)) {
        (log::LARGEST_TEXT, Limit::FileBytes(log::LARGEST_TEXT))
    } else if start(32).contains("\"version\"") {
        (LARGEST_SAVE, Limit::SaveBytes(LARGEST_SAVE))
    } else {
        (LARGEST_TEXT, Limit::FileBytes(LARGEST_TEXT))
    };
    if bytes.len() > most { Err(limit.into()) } else { Ok(()) }
}
