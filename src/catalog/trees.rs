//! Finds a tree of numbers where a game could also be: in a save, a link or a text.

use super::source::without_wrapping;
use crate::Error;
use crate::lesson::{Method, nested};
use crate::notation::link::Link;
use crate::record::Save;
use crate::scenes::exercise::NAME;
use crate::tree::numbers::NumberTree;

#[derive(Clone, Debug)]
pub struct OwnTree {
    pub tree: NumberTree,
    pub method: Method,
    pub is_quiz: bool,
}

impl OwnTree {
    pub fn plain(tree: NumberTree) -> OwnTree {
        OwnTree { tree, method: Method::default(), is_quiz: false }
    }

    /// `None` for the save of a game.
    pub fn saved(save: &Save) -> Result<Option<OwnTree>, Error> {
        if !save.game().eq_ignore_ascii_case(NAME) {
            return Ok(None);
        }
        let (rules, start) = save.rules_and_start();
        let method = Method::default().with_options(rules).map_err(|error| error.in_file("\"rules\""))?;
        Ok(Some(OwnTree { method, ..OwnTree::plain(nested::read(start).map_err(|error| error.in_file("\"start\""))?) }))
    }

    /// `None` for a link to anything else.
    pub fn linked(address: &str) -> Result<Option<OwnTree>, Error> {
        let Some(link) = Link::read(address).ok().filter(|link| link.game.eq_ignore_ascii_case(NAME)) else {
            return Ok(None);
        };
        let read = || {
            let (tree, method) = (nested::read(&link.position)?, Method::default().with_options(&link.options)?);
            Ok(Some(OwnTree { tree, method, is_quiz: link.is_quiz }))
        };
        read().map_err(|error: Error| Error::position(format!("the link is damaged: {error}")))
    }

    /// The tree of a text that is its save or has its link.
    pub fn named_in(text: &str) -> Result<Option<OwnTree>, Error> {
        match (Save::from_json(&without_wrapping(text)), text.lines().find_map(Link::find)) {
            (Ok(save), _) => OwnTree::saved(&save),
            (_, Some(link)) => OwnTree::linked(link),
            _ => Ok(None),
        }
    }
}
