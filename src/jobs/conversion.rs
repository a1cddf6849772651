//! Importing and exporting. They are jobs so that a browser's first screen need not carry their code.

use nanoserde::{DeJson, SerJson};

use super::{Bytes, Finding, PlainOptions, PlainSave};
use crate::catalog::Kind;
use crate::export::Draft;
use crate::import::{self, Expected, Imported, OnTable};
use crate::record::Save;
use crate::tree::numbers::NumberTree;
use crate::{Error, Options};

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub enum Conversion {
    ImportText(String, Expecting),
    ImportFile(Bytes, Expecting),
    ExportPicture(Draft),
    ExportSgf(PlainSave),
}

/// What the window may [expect](Expected) of a text.
#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub enum Expecting {
    TypedTree,
    Address,
    Anything,
    /// Anything, but first the game or tree of this name with these rules.
    OnTable(String, PlainOptions),
}

/// What was imported, in the strict notation.
#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct ImportedSave {
    pub save: PlainSave,
    /// Otherwise the seats in the save are nobody's choice.
    pub has_seats: bool,
    pub is_quiz: bool,
}

impl ImportedSave {
    pub fn of(imported: &Imported<Kind>) -> Result<ImportedSave, Error> {
        let plain = |save: Save| PlainSave(Box::new(save));
        Ok(match imported {
            Imported::Game(source) => ImportedSave {
                save: plain(source.to_save()?),
                has_seats: source.has_seats(),
                is_quiz: source.is_quiz(),
            },
            Imported::Tree(source) => ImportedSave {
                save: plain(Save::without_moves(NumberTree::NAME, source.options.clone(), source.tree.to_string())),
                has_seats: false,
                is_quiz: source.is_quiz,
            },
        })
    }
}

impl Conversion {
    pub(super) fn run(&self) -> Result<Finding, Error> {
        match self {
            Conversion::ImportText(text, expecting) => import_text(text, expecting),
            Conversion::ImportFile(content, expecting) => import_text(&import::decode(&content.0)?, expecting),
            Conversion::ExportPicture(draft) => Ok(Finding::File(Bytes(draft.write()?))),
            Conversion::ExportSgf(save) => Ok(Finding::File(Bytes(save.0.to_sgf()?.into_bytes()))),
        }
    }
}

fn import_text(text: &str, expecting: &Expecting) -> Result<Finding, Error> {
    let expected = match expecting {
        Expecting::TypedTree => Expected::TypedTree,
        Expecting::Address => Expected::Address,
        Expecting::Anything => Expected::Anything(None),
        Expecting::OnTable(name, rules) => Expected::Anything(Some(match name.as_str() {
            NumberTree::NAME => OnTable::Tree(rules.to_options()),
            _ => OnTable::Game(Kind::named(name)?, rules.to_options()),
        })),
    };
    ImportedSave::of(&import::read(text, &Options::new(), &expected)?).map(Finding::Imported)
}
