//! Importing and exporting. They are jobs so that a big file never holds up the window.

use nanoserde::{DeJson, SerJson};
use plytree_core::tree::numbers::NumberTree;
use plytree_core::words::grouped;
use plytree_core::{Error, Options};
use plytree_draw::diagram::Diagram;
use plytree_draw::export::{Fitting, Format};
use plytree_formats::link::{FoundLink, View};
use plytree_formats::log::SearchLog;
use plytree_formats::record::Save;
use plytree_formats::{Expected, Imported, Notes, OnScreen, RecordText, submissions};
use plytree_games::catalog::Kind;
use plytree_teach::class::SetLinks;

use super::{Bytes, ClassOrder, Finding, GradebookOrder, PlainOptions, PlainSave, class};

const MOST_OFFERED: usize = 10_000;

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub enum Conversion {
    ImportText {
        text: String,
        expecting: Expecting,
    },
    ImportFile {
        content: Bytes,
        expecting: Expecting,
    },
    /// A diagram, as JSON.
    ExportPicture {
        format: Format,
        diagram: String,
    },
    ExportSgf(PlainSave),
    /// A roster, a set's links or hand-ins.
    ReadForClass {
        content: Bytes,
        name_columns: Vec<String>,
    },
    MakeClass(Box<ClassOrder>),
    /// Hand-ins, and the sets that may be theirs.
    MarkClass {
        submissions: String,
        sets: Vec<SetLinks>,
    },
    FillGradebook(Box<GradebookOrder>),
}

/// What the window may [expect](Expected) of a text.
#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub enum Expecting {
    /// In the place of one with this search.
    TypedTree(PlainOptions),
    Address,
    Anything,
    /// Or the links of their set, or a gradebook for their marks.
    HandIns,
    /// Anything, but first the game or tree of this name with these rules.
    OnScreen {
        name: String,
        rules: PlainOptions,
    },
}

/// What was imported, in the strict notation.
#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct ImportedSave {
    pub save: PlainSave,
    /// Otherwise the seats in the save are nobody's choice.
    pub has_seats: bool,
    pub view: View,
    /// Of a game's search, where a link leads to its steps.
    pub search: PlainOptions,
    pub notes: Notes,
}

impl ImportedSave {
    pub fn of(imported: &Imported) -> Result<ImportedSave, Error> {
        // What could not be saved is not opened.
        let plain = |save: Save| save.to_openable_json().map(|_| PlainSave(Box::new(save)));
        Ok(match imported {
            Imported::Game(source) => ImportedSave {
                save: plain(source.to_save()?)?,
                has_seats: source.has_seats,
                view: source.view,
                search: PlainOptions::of(&source.search),
                notes: imported.notes().clone(),
            },
            Imported::Tree(source) => ImportedSave {
                save: plain(Save::of_tree(source.tree.to_string(), &source.tree.validate()?, source.options.clone()))?,
                has_seats: false,
                view: source.view,
                search: PlainOptions::of(&Options::new()),
                notes: imported.notes().clone(),
            },
            // Its file stays with the user, so it is opened even if it is too big to save.
            Imported::Log(source) => ImportedSave {
                save: PlainSave(Box::new(Save::of_log(source.log.packed(), source.options.clone()))),
                has_seats: false,
                view: source.view,
                search: PlainOptions::of(&Options::new()),
                notes: imported.notes().clone(),
            },
        })
    }
}

/// One game of a file that has several.
#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub enum Offered {
    Game(ImportedSave),
    Refused(String),
}

impl Offered {
    /// `None` unless the text has several games. If none can be opened, the error is the first one's.
    pub fn all_in(text: &str, flags: &Options, expected: &Expected) -> Option<Result<Vec<Offered>, Error>> {
        let games = plytree_formats::records_in(text).filter(|games| games.len() > 1)?;
        Some(Offered::each_of(&games, flags, expected))
    }

    fn each_of(games: &[RecordText], flags: &Options, expected: &Expected) -> Result<Vec<Offered>, Error> {
        if games.len() > MOST_OFFERED {
            let count = grouped(games.len());
            let most = grouped(MOST_OFFERED);
            return Err(Error::file(format!("it has {count} games, and the window lists at most {most}")));
        }
        let mut offered = Vec::new();
        for game in games {
            let imported = plytree_formats::read(game.text, flags, expected, plytree_teach::check_search);
            offered.push(match imported.and_then(|imported| ImportedSave::of(&imported)) {
                Ok(save) => Offered::Game(save),
                Err(error) => Offered::Refused(format!("{error} (its first line is line {} of the file)", game.line)),
            });
        }
        let can_open_one = offered.iter().any(|game| matches!(game, Offered::Game(_)));
        match &offered[0] {
            Offered::Refused(cause) if !can_open_one => Err(Error::file(cause)),
            _ => Ok(offered),
        }
    }
}

impl Conversion {
    pub(super) fn run(&self) -> Result<Finding, Error> {
        match self {
            Conversion::ImportText { text, expecting } => import_text(text, expecting),
            Conversion::ImportFile { content, expecting } => {
                let text = plytree_formats::decode(&content.0)?;
                let may_be_gradebook = *expecting == Expecting::HandIns && submissions::find(&text).is_empty();
                let gradebook = may_be_gradebook.then(|| class::as_gradebook(content)).flatten();
                gradebook.map_or_else(|| import_text(&text, expecting), Ok)
            }
            Conversion::ExportPicture { format, diagram: json } => {
                let diagram =
                    Diagram::from_json(json).ok_or_else(|| Error::file("the picture was damaged on its way"))?;
                format
                    .write(&diagram, Fitting::default())
                    .map(|export| Finding::File { content: Bytes(export.file), warnings: export.warnings })
            }
            Conversion::ReadForClass { content, name_columns } => {
                class::read(&plytree_formats::decode(&content.0)?, name_columns)
            }
            Conversion::FillGradebook(order) => order.run(),
            Conversion::MakeClass(order) => order.run(),
            Conversion::MarkClass { submissions: text, sets } => class::mark(text, sets),
            Conversion::ExportSgf(save) => {
                Ok(Finding::File { content: Bytes(save.0.to_sgf()?.into_bytes()), warnings: Vec::new() })
            }
        }
    }
}

fn import_text(text: &str, expecting: &Expecting) -> Result<Finding, Error> {
    let expected = match expecting {
        Expecting::TypedTree(last) => Expected::TypedTree(last.to_options()),
        Expecting::Address => Expected::Address,
        Expecting::Anything | Expecting::HandIns => Expected::Anything(None),
        Expecting::OnScreen { name, .. } if name == SearchLog::NAME => Expected::Anything(None),
        Expecting::OnScreen { name, rules } => Expected::Anything(Some(match name.as_str() {
            NumberTree::NAME => OnScreen::Tree { search: rules.to_options() },
            _ => OnScreen::Game { kind: Kind::named(name)?, rules: rules.to_options() },
        })),
    };
    if matches!(expected, Expected::Anything(_)) && !plytree_formats::log::is_meant(text) {
        let found = submissions::find(text);
        // One alone is opened, as that student's sheet.
        if let [FoundLink { link: Ok(only), is_sealed: true, .. }] = &found[..] {
            return import_text(&only.write(), &Expecting::Address);
        } else if let Some(finding) = class::recognise(text, &found) {
            return finding;
        }
    }
    if *expecting == Expecting::HandIns {
        return Err(Error::file(
            "it has no hand-in, so the marks stay as they are. Close them to open a game or a tree",
        ));
    }
    match plytree_formats::read(text, &Options::new(), &expected, plytree_teach::check_search) {
        Ok(imported) => ImportedSave::of(&imported).map(Finding::Imported),
        Err(error) if matches!(expected, Expected::Anything(_)) => {
            Offered::all_in(text, &Options::new(), &expected).unwrap_or(Err(error)).map(Finding::Collection)
        }
        Err(error) if matches!(expected, Expected::TypedTree(_)) && !text.contains(['\n', '\r']) => {
            Err(error.within_one_line())
        }
        Err(error) => Err(error),
    }
}
