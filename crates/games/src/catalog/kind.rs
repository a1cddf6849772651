//! Finds a game in the list by its name, and reads it with its own types.

use plytree_core::words::join_with;
use plytree_core::{Cause, Error};

use super::{Kind, Listed};

/// Work that can be done for any game.
pub trait Visitor {
    type Output;

    fn visit<G: Listed>(self) -> Self::Output;
}

impl Kind {
    pub fn named(name: &str) -> Result<Kind, Error> {
        Kind::find(name).ok_or_else(|| Cause::UnknownGame { name: name.to_owned(), choices: Kind::choices() }.into())
    }

    /// For a word that need not be a game's name.
    pub fn find(name: &str) -> Option<Kind> {
        let is_it = |known: &str| known.eq_ignore_ascii_case(name);
        let is_called = |kind: &Kind| is_it(kind.name()) || kind.info().aliases.iter().copied().any(is_it);
        Kind::ALL.iter().copied().find(is_called)
    }

    pub fn choices() -> String {
        join_with(&Kind::ALL.iter().map(|kind| kind.name().to_owned()).collect::<Vec<String>>(), "or")
    }
}
