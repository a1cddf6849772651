//! Finds the position that a command is about: in its arguments, a file or standard input.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use plytree_core::{Error, ErrorKind, Notation, Options, Setup};
use plytree_formats as import;
use plytree_formats::batch::{Batch, Entry};
use plytree_formats::{Expected, Imported, LARGEST_FILE, Line, Source};
use plytree_games::Graph;
use plytree_games::catalog::Kind;

use super::args::Subject;
use super::{Failure, note};
use crate::jobs::{ImportedSave, Offered};
use crate::scenes::Opening;

/// A row's line, if it is from a file, and its text.
pub(super) type BatchLine = (Option<usize>, Result<String, Error>);

/// A batch remembers this many of its notes, so as to say each once.
const MOST_REMEMBERED_NOTES: usize = 1000;

fn file_name(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

fn open(path: &Path) -> Result<Box<dyn BufRead + Send>, Error> {
    if path == "-" {
        return Ok(Box::new(BufReader::new(io::stdin())));
    }
    Ok(Box::new(BufReader::new(File::open(path).map_err(|error| unreadable(path, &error))?)))
}

pub(super) fn unreadable(path: &Path, error: &io::Error) -> Error {
    Error::file(plytree_core::words::cause(error)).at(file_name(path))
}

pub(super) fn kind(subject: &Subject) -> Result<Option<Kind>, Failure> {
    let is_graph = subject.game.as_deref().is_some_and(|name| Kind::named(name) == Ok(Kind::Graph));
    if subject.file.is_some() && !subject.position.is_empty() && !is_graph {
        return Err(Failure::Usage("give either a position or --file, not both".to_owned()));
    }
    Ok(subject.game.as_deref().map(Kind::named).transpose()?)
}

/// Names the file in an error, unless the arguments are at fault.
pub(super) fn blame(error: Error, subject: &Subject) -> Error {
    let flags_at_fault = error.kind() == ErrorKind::Rules && subject.options().iter().next().is_some();
    let is_beside_file = error.kind() == ErrorKind::Position && !subject.position.is_empty();
    match &subject.file {
        Some(path) if !flags_at_fault && !is_beside_file => error.in_file(file_name(path)),
        _ => error,
    }
}

/// The whole text of a file.
pub(super) fn content(path: &Path) -> Result<String, Error> {
    let mut content = Vec::new();
    open(path)?.take(LARGEST_FILE as u64 + 1).read_to_end(&mut content).map_err(|error| unreadable(path, &error))?;
    // An empty file is more likely a failed export than the starting position.
    let whole = |text: String| if text.trim().is_empty() { Err(Error::file("the file is empty")) } else { Ok(text) };
    import::decode(&content).and_then(whole).map_err(|error| error.in_file(file_name(path)))
}

/// What the command is about, as text, and the game that it names beside that.
fn text(subject: &Subject) -> Result<(String, Option<Kind>), Failure> {
    let position = subject.position.join(" ");
    match (&subject.file, &subject.game) {
        (Some(path), _) => kind(subject).and_then(|kind| Ok((content(path)?, kind))),
        (None, Some(name)) if let Ok(kind) = Kind::named(name) => Ok((position, Some(kind))),
        // A link, a tree, or what Ctrl+C copies, may stand in the place of a game's name.
        (None, Some(first)) => Ok((format!("{first} {position}"), None)),
        (None, None) => Err(Failure::Usage(format!("name a game, {}, or give --file", Kind::choices()))),
    }
}

/// Where nothing says what the text is, the first argument was meant as a game's name.
fn refusal(error: Error, subject: &Subject) -> Failure {
    let misnamed =
        matches!(error.cause(), plytree_core::Cause::NoGameNamed { .. }).then(|| kind(subject).err()).flatten();
    misnamed.unwrap_or_else(|| blame(error, subject).into())
}

pub(super) fn source(subject: &Subject) -> Result<Source, Failure> {
    let (text, kind) = text(subject)?;
    let source = import::read_game(&text, &subject.options(), kind).map_err(|error| refusal(error, subject))?;
    source.notes().iter().for_each(|sentence| note(sentence));
    beside_file(source, subject)
}

fn beside_file(source: Source, subject: &Subject) -> Result<Source, Failure> {
    match subject.file {
        Some(_) => source.at(&subject.position.join(" ")).map_err(Failure::from),
        None => Ok(source),
    }
}

/// For a command that takes rules and no position: those of the flags, or of a graph's file.
pub(super) fn rules(kind: Kind, flags: &Options, file: Option<&Path>) -> Result<Options, Failure> {
    let Some(path) = file else { return Ok(flags.clone()) };
    if kind != Kind::Graph {
        return Err(Failure::Usage("here --file is only for the game graph".to_owned()));
    }
    let in_file = |error: Error| error.in_file(file_name(path));
    let source = import::read_game(&content(path)?, flags, Some(kind)).map_err(in_file)?;
    source.notes().iter().for_each(|sentence| note(sentence));
    Ok(source.to_save().map_err(in_file)?.rules().clone())
}

/// What follows a command to name a line. A graph's rules are in its file, and are left out.
pub(super) fn as_typed<G: Notation>(line: &Line<G>) -> String {
    let whole = line.to_string();
    match whole.strip_prefix(&format!("{} --{} ", Graph::NAME, Graph::RULE)) {
        Some(rest) => format!("{}{}", Graph::NAME, rest.find(' ').map_or("", |end| &rest[end..])),
        None => whole,
    }
}

/// `search` has the options of a tree's search.
pub(super) fn tree_or_game(subject: &Subject, search: Options) -> Result<Imported, Failure> {
    let (text, kind) = text(subject)?;
    read_tree_or_game(&text, kind, subject, search)
}

fn read_tree_or_game(text: &str, kind: Option<Kind>, subject: &Subject, search: Options) -> Result<Imported, Failure> {
    let expected = if kind.is_some() { Expected::Game(kind) } else { Expected::TreeOrNamedGame(search) };
    let imported = import::read(text, &subject.options(), &expected, plytree_teach::check_search)
        .map_err(|error| refusal(error, subject))?;
    imported.notes().iter().for_each(|sentence| note(sentence));
    match imported {
        Imported::Game(source) => beside_file(source, subject).map(Imported::Game),
        tree => Ok(tree),
    }
}

/// A game with no position is dealt as the menu would deal it.
pub(super) fn opening(subject: &Subject) -> Result<Opening, Failure> {
    if let Some(kind) =
        subject.game.as_deref().and_then(|name| Kind::named(name).ok()).filter(|_| !subject.has_position())
    {
        return Ok(Opening::deal(kind, subject.options()));
    }
    let (text, kind) = text(subject)?;
    let opening = match read_tree_or_game(&text, kind, subject, Options::new()) {
        Ok(imported) => ImportedSave::of(&imported).and_then(|imported| Opening::imported(&imported)),
        Err(failure) => {
            Offered::all_in(&text, &subject.options(), &Expected::Game(kind)).ok_or(failure)?.map(Opening::one_of)
        }
    };
    Ok(opening.map_err(|error| blame(error, subject))?)
}

/// With `has_scores`, each text is the bare moves of a `MOVES SCORE` line.
pub(super) fn batch(
    subject: &Subject,
    has_scores: bool,
) -> Result<impl Iterator<Item = Result<BatchLine, Error>> + Send + use<>, Failure> {
    if !subject.position.is_empty() {
        return Err(Failure::Usage(
            "--batch and --format score read their positions from standard input or --file".to_owned(),
        ));
    }
    let (kind, options) = (kind(subject)?, subject.options());
    let is_file = subject.file.is_some();
    // Bad flags are bad usage, and not an error on every line.
    if let Some(Err(error)) = kind.map(|kind| Source::typed(kind, options.clone(), "").to_save())
        && error.kind() == ErrorKind::Rules
    {
        return Err(error.into());
    }
    let path = subject.file.clone().unwrap_or_else(|| "-".into());
    let entries = Batch { kind, flags: options.clone(), is_file, has_scores }.entries(import::lines(open(&path)?));
    let (name, mut said) = (file_name(&path), BTreeSet::new());
    Ok(entries.filter_map(move |entry| {
        let (line, text) = match entry {
            Ok(Entry::Row(line, text)) => (line, text),
            Ok(Entry::Note(sentence)) => {
                note(&format!("{name}: {sentence}"));
                return None;
            }
            Err(error) => return Some(Err(error.in_file(name.as_str()))),
        };
        // A run of columns has nothing to note, and reading it twice would slow the fastest batches.
        let noted = text.iter().filter(|text| !has_scores && !text.bytes().all(|byte| byte.is_ascii_digit()));
        for sentence in
            noted.filter_map(|text| import::read_game(text, &options, kind).ok()).flat_map(|source| source.notes())
        {
            if !said.contains(&sentence) {
                note(&format!("{name}: line {line}: {sentence}"));
                said.extend((said.len() < MOST_REMEMBERED_NOTES).then_some(sentence));
            }
        }
        Some(Ok((is_file.then_some(line), text)))
    }))
}
