//! What a function is asked about: a game and a position, or a tree.

use std::fs::File;
use std::path::{Path, PathBuf};

use plytree_core::words::cause;
use plytree_core::{Cause, Error, Options};
use plytree_formats::{Expected, Imported, ImportedGame, Open, decode_file, read_game};
use plytree_games::catalog::{AnyGame, AnyState, Kind, Listed, Visitor};
use pyo3::prelude::*;

use crate::call::Call;
use crate::keywords::Keywords;

/// The `Subject` of `_arguments.py`.
#[derive(FromPyObject)]
pub struct Subject {
    /// A game's name, or a text that says what it is, such as a link or a tree.
    pub game: String,
    pub position: String,
    pub keywords: Keywords,
    /// The positions of a game of the user's own, which stands in the place of `game`.
    pub own: Option<Py<PyAny>>,
}

/// A subject's game and rules. Any number of positions can be read in it.
pub struct GameText {
    text: String,
    /// If the text is only a game's name.
    pub kind: Option<Kind>,
    pub rules: Options,
}

pub struct Position {
    pub game: AnyGame,
    pub state: AnyState,
}

impl Subject {
    /// It takes the rules out of the keywords.
    pub fn take_game(&mut self) -> GameText {
        let text = std::mem::take(&mut self.game);
        GameText { kind: Kind::named(&text).ok(), text, rules: self.keywords.take_rules() }
    }

    /// Reads the position. Every other keyword of `function` must have been taken.
    pub fn into_source(mut self, function: &str, call: &Call) -> Result<ImportedGame, Error> {
        let game = self.take_game();
        self.keywords.finish(function)?;
        game.read(&self.position, call)
    }

    pub fn into_position(self, function: &str, call: &Call) -> Result<Position, Error> {
        Position::at_end_of(&self.into_source(function, call)?)
    }
}

impl GameText {
    /// Whether nothing here says where a game begins.
    pub fn is_only_rules(&self) -> bool {
        let Some(kind) = self.kind else { return false };
        !kind.info().flags.iter().any(|flag| flag.is_start && self.rules.get(flag.name).is_some())
    }

    pub fn read(&self, position: &str, call: &Call) -> Result<ImportedGame, Error> {
        let source = self.read_quietly(position)?;
        call.note_all(&source.notes.sentences());
        Ok(source)
    }

    /// With no warnings.
    pub fn read_quietly(&self, position: &str) -> Result<ImportedGame, Error> {
        read_game(&self.with(position), &self.rules, self.kind).map_err(|error| self.refusal(error))
    }

    /// `search` has the options of a tree's search.
    pub fn read_tree_or_game(&self, position: &str, search: &Options, call: &Call) -> Result<Imported, Error> {
        let expected = match self.kind {
            Some(kind) => Expected::Game(Some(kind)),
            None => Expected::TreeOrNamedGame(search.clone()),
        };
        let imported = plytree_formats::read(&self.with(position), &self.rules, &expected, plytree_teach::check_search)
            .map_err(|error| self.refusal(error))?;
        call.note_all(&imported.notes().sentences());
        Ok(imported)
    }

    /// All the text that is to be read.
    fn with(&self, position: &str) -> String {
        if self.kind.is_some() { position.to_owned() } else { format!("{} {position}", self.text) }
    }

    /// Where nothing says what the text is, it was meant as a game's name.
    fn refusal(&self, error: Error) -> Error {
        if self.kind.is_none() && Path::new(&self.text).is_file() {
            return Error::rules("this text names a file: give it as a pathlib.Path");
        }
        match error.cause() {
            Cause::NoGameNamed { .. } => Kind::named(&self.text).err().unwrap_or(error),
            _ => error,
        }
    }
}

impl Position {
    pub fn at_end_of(source: &ImportedGame) -> Result<Position, Error> {
        source.kind.visit(ReadPosition { source })
    }
}

struct ReadPosition<'a> {
    source: &'a ImportedGame,
}

impl Visitor for ReadPosition<'_> {
    type Output = Result<Position, Error>;

    fn visit<G: Listed>(self) -> Self::Output {
        let record = self.source.record::<G>()?;
        let game = record.game();
        Ok(Position { game: game.clone().any(), state: game.any_state(record.state().clone()) })
    }
}

/// The game and its moves as plytree writes them. That is the quickest form to read again.
#[pyfunction]
pub fn strict_notation(py: Python, mut subject: Subject) -> PyResult<String> {
    Call::run(py, |call| {
        let source = subject.take_game().read(&subject.position, call)?;
        let record = source.kind.saved(&source.to_save()?)?;
        Ok(record.line().to_string())
    })
}

/// A file's text, in whatever encoding it has.
#[pyfunction]
pub fn read_file(py: Python, path: PathBuf) -> PyResult<String> {
    Call::run(py, |_| text_of(&path).map_err(|error| error.in_file(path.as_path())))
}

fn text_of(path: &Path) -> Result<String, Error> {
    let file = File::open(path).map_err(|error| Error::file(cause(&error)))?;
    decode_file(file)
}
