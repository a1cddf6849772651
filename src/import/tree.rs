//! A tree of numbers that was brought: as text, in a save or in a link.

use super::documents::Document;
use super::source::damaged_link;
use super::{GameList, nested};
use crate::tree::numbers::NumberTree;
use crate::{Error, Options};

#[derive(Clone, Debug)]
pub struct TreeSource {
    pub tree: NumberTree,
    /// Of its search. They have been checked.
    pub options: Options,
    pub is_quiz: bool,
}

impl TreeSource {
    pub(super) fn typed(text: &str, options: Options) -> Result<TreeSource, Error> {
        let tree = NumberTree::parse(text).or_else(|_| nested::read(text))?;
        Ok(TreeSource { tree, options, is_quiz: false })
    }

    /// `None` for a game.
    pub(super) fn of<K: GameList>(document: &Document) -> Result<Option<TreeSource>, Error> {
        match document {
            _ if !document.game().eq_ignore_ascii_case(NumberTree::NAME) => Ok(None),
            Document::Save(save) => {
                K::check_search(save.rules()).map_err(|error| error.in_file("\"rules\""))?;
                let typed = TreeSource::typed(save.start(), save.rules().clone());
                typed.map(Some).map_err(|error| error.in_file("\"start\""))
            }
            Document::Link(link) => {
                let text = [link.start.as_str(), &link.moves].join(" ");
                let typed = TreeSource::typed(text.trim_end(), link.options.clone()).map_err(damaged_link)?;
                K::check_search(&link.options).map_err(damaged_link)?;
                Ok(Some(TreeSource { is_quiz: link.is_quiz, ..typed }))
            }
            Document::Foreign(_) | Document::Typed { .. } => Ok(None),
        }
    }
}
