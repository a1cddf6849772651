//! Finds the position that a command is about: in its arguments, a file or standard input.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use plytree_core::{Cause, Error, ErrorKind, Options, Place};
use plytree_formats::batch::{Batch, Entry};
use plytree_formats::log::ImportedLog;
use plytree_formats::{Expected, Imported, ImportedGame, Notes, read_game};
use plytree_games::catalog::Kind;
use plytree_teach::log::Pruning;

use super::args::Subject;
use super::backlog::Releasing;
use super::{Failure, note};
use crate::jobs::{ImportedSave, Offered};
use crate::scenes::Openable;

/// A batch remembers this many of its notes, so as to say each once.
const MOST_REMEMBERED_NOTES: usize = 1000;

pub(super) fn place_of(path: &Path) -> Place {
    if path == "-" { Place::from("standard input") } else { Place::from(path) }
}

fn open(path: &Path) -> Result<Box<dyn Read + Send>, Error> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| unreadable(path, &error))?))
}

pub(super) fn unreadable(path: &Path, error: &io::Error) -> Error {
    Error::file(plytree_core::words::cause(error)).at(place_of(path))
}

fn say(notes: &Notes) {
    for sentence in notes.sentences() {
        note(&sentence);
    }
}

pub(super) fn kind(subject: &Subject) -> Result<Option<Kind>, Failure> {
    let kind = subject.game.as_deref().map(Kind::named).transpose();
    let file_has_only_rules = matches!(kind, Ok(Some(kind)) if kind.info().rules_come_from_file);
    if subject.file.is_some() && !subject.position.is_empty() && !file_has_only_rules {
        return Err(Failure::Usage("give either a position or --file, not both".to_owned()));
    }
    Ok(kind?)
}

/// Names the file in an error, unless the arguments are at fault.
pub(super) fn blame(error: Error, subject: &Subject) -> Error {
    let flags_at_fault = error.kind() == ErrorKind::Rules && subject.options().iter().next().is_some();
    let is_beside_file = error.kind() == ErrorKind::Position && !subject.position.is_empty();
    match &subject.file {
        Some(path) if !flags_at_fault && !is_beside_file => error.in_file(place_of(path)),
        _ => error,
    }
}

/// The whole text of a file.
pub(super) fn content(path: &Path) -> Result<String, Error> {
    plytree_formats::decode_file(open(path)?).map_err(|error| error.in_file(place_of(path)))
}

/// `options` say how it is to be judged.
pub(super) fn log(path: &Path, options: Options) -> Result<ImportedLog, Error> {
    Pruning::of(&options)?;
    let source = ImportedLog::read_stream(open(path)?).map_err(|error| error.in_file(place_of(path)))?;
    say(&source.notes);
    Ok(ImportedLog { options, ..source })
}

/// What a command is about, before it is read.
struct Given {
    text: String,
    /// The game that the command names beside the text.
    kind: Option<Kind>,
}

fn given(subject: &Subject) -> Result<Given, Failure> {
    if let Some(path) = &subject.file {
        return Ok(Given { kind: kind(subject)?, text: content(path)? });
    }
    let Some(first) = &subject.game else {
        return Err(Failure::Usage(format!("name a game, {}, or give --file", Kind::choices())));
    };
    let position = subject.position.join(" ");
    Ok(match Kind::named(first) {
        Ok(kind) => Given { text: position, kind: Some(kind) },
        // A link, a tree, or what Ctrl+C copies, may stand in the place of a game's name.
        Err(_) => Given { text: format!("{first} {position}"), kind: None },
    })
}

fn refusal(error: Error, subject: &Subject) -> Failure {
    if subject.game.as_deref().is_some_and(|first| Kind::named(first).is_err() && Path::new(first).is_file()) {
        return Failure::Usage("the first argument names a file: put --file before it".to_owned());
    }
    // Where nothing says what the text is, the first argument was meant as a game's name.
    if let Cause::NoGameNamed { .. } = error.cause()
        && let Err(misnamed) = kind(subject)
    {
        return misnamed;
    }
    blame(error, subject).into()
}

pub(super) fn source(subject: &Subject) -> Result<ImportedGame, Failure> {
    let Given { text, kind } = given(subject)?;
    let source = read_game(&text, &subject.options(), kind).map_err(|error| refusal(error, subject))?;
    say(&source.notes);
    with_position_beside_file(source, subject)
}

fn with_position_beside_file(source: ImportedGame, subject: &Subject) -> Result<ImportedGame, Failure> {
    if subject.file.is_none() {
        return Ok(source);
    }
    Ok(source.at(&subject.position.join(" "))?)
}

/// For a command that takes rules and no position: those of the flags, or of the file that defines the game.
pub(super) fn rules(kind: Kind, flags: &Options, file: Option<&Path>) -> Result<Options, Failure> {
    let Some(path) = file else { return Ok(flags.clone()) };
    if !kind.info().rules_come_from_file {
        let with_files = Kind::ALL.iter().filter(|kind| kind.info().rules_come_from_file);
        let names: Vec<&str> = with_files.map(|kind| kind.name()).collect();
        return Err(Failure::Usage(format!("here --file is only for the game {}", names.join(" or "))));
    }
    let in_file = |error: Error| error.in_file(place_of(path));
    let source = read_game(&content(path)?, flags, Some(kind)).map_err(in_file)?;
    say(&source.notes);
    Ok(source.to_save().map_err(in_file)?.rules().clone())
}

/// `search` has the options of a tree's search.
pub(super) fn tree_or_game(subject: &Subject, search: Options) -> Result<Imported, Failure> {
    read_tree_or_game(&given(subject)?, subject, search)
}

fn read_tree_or_game(given: &Given, subject: &Subject, search: Options) -> Result<Imported, Failure> {
    let expected = if given.kind.is_some() { Expected::Game(given.kind) } else { Expected::TreeOrNamedGame(search) };
    let imported = plytree_formats::read(&given.text, &subject.options(), &expected, plytree_teach::check_search)
        .map_err(|error| refusal(error, subject))?;
    say(imported.notes());
    match imported {
        Imported::Game(source) => with_position_beside_file(source, subject).map(Imported::Game),
        other => Ok(other),
    }
}

/// A game with no position is dealt as the menu would deal it.
pub(super) fn opening(subject: &Subject) -> Result<Openable, Failure> {
    if !subject.has_position()
        && let Some(name) = &subject.game
        && let Ok(kind) = Kind::named(name)
    {
        return Ok(Openable::deal(kind, subject.options()));
    }
    let given = given(subject)?;
    let opening = match read_tree_or_game(&given, subject, Options::new()) {
        Ok(imported) => ImportedSave::of(&imported).and_then(|imported| Openable::imported(&imported)),
        Err(failure) => {
            let games = Offered::all_in(&given.text, &subject.options(), &Expected::Game(given.kind));
            games.ok_or(failure)?.map(Openable::one_of)
        }
    };
    Ok(opening.map_err(|error| blame(error, subject))?)
}

/// One position of a batch.
pub(super) struct BatchRow {
    /// Its line, if it is from a file.
    pub line: Option<usize>,
    pub text: Result<String, Error>,
    /// A row that may have notes is read in its turn, so that they come in order. Any thread may read another.
    source: Option<Result<ImportedGame, Error>>,
}

impl BatchRow {
    /// The flags and the game are those of the batch.
    pub fn into_source(self, flags: &Options, kind: Option<Kind>) -> Result<ImportedGame, Error> {
        match self.source {
            Some(source) => source,
            None => read_game(&self.text?, flags, kind),
        }
    }
}

/// The notes of a batch.
struct BatchNotes {
    file: Place,
    said_of_rows: BTreeSet<String>,
}

impl BatchNotes {
    fn say(&self, line: Option<usize>, sentence: &str) {
        match line {
            Some(line) => note(&format!("{}: {}: {sentence}", self.file, Place::Line(line))),
            None => note(&format!("{}: {sentence}", self.file)),
        }
    }

    fn say_once(&mut self, line: usize, sentences: &[String]) {
        for sentence in sentences {
            if self.said_of_rows.contains(sentence) {
                continue;
            }
            self.say(Some(line), sentence);
            if self.said_of_rows.len() < MOST_REMEMBERED_NOTES {
                self.said_of_rows.insert(sentence.clone());
            }
        }
    }
}

/// With `has_scores`, each text is the bare moves of a `MOVES SCORE` line.
pub(super) fn batch_rows(
    subject: &Subject,
    has_scores: bool,
) -> Result<impl Iterator<Item = Result<BatchRow, Error>> + Send + use<>, Failure> {
    if !subject.position.is_empty() {
        return Err(Failure::Usage(
            "--batch and --format score read their positions from standard input or --file".to_owned(),
        ));
    }
    let kind = kind(subject)?;
    let flags = subject.options();
    // Bad flags are bad usage, and not an error on every line.
    if let Some(kind) = kind
        && let Err(error) = ImportedGame::typed(kind, flags.clone(), "").check()
        && error.kind() == ErrorKind::Rules
    {
        return Err(error.into());
    }
    let is_file = subject.file.is_some();
    let path = subject.file.clone().unwrap_or_else(|| "-".into());
    let lines = plytree_formats::lines(Releasing(open(&path)?));
    let entries = Batch { kind, flags: flags.clone(), is_file, has_scores }.entries(lines);
    let mut notes = BatchNotes { file: place_of(&path), said_of_rows: BTreeSet::new() };
    Ok(entries.filter_map(move |entry| match entry {
        Ok(Entry::Row { line, text }) => {
            let may_have_notes = |text: &&String| !has_scores && !text.bytes().all(|byte| byte.is_ascii_digit());
            let source = text.as_ref().ok().filter(may_have_notes).map(|text| read_game(text, &flags, kind));
            if let Some(Ok(source)) = &source {
                notes.say_once(line, &source.notes.sentences());
            }
            Some(Ok(BatchRow { line: is_file.then_some(line), text, source }))
        }
        Ok(Entry::Note { line, sentence }) => {
            notes.say(line, &sentence);
            None
        }
        Err(error) => Some(Err(error.in_file(notes.file.clone()))),
    }))
}
