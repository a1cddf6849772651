//! Finds the position that a command is about: in its arguments, a file or standard input.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::Failure;
use super::args::Subject;
use crate::catalog::{Kind, LARGEST_FILE, Lines, Opening, OwnTree, Source, decode};
use crate::lesson::nested;
use crate::notation::link::Link;
use crate::notation::margins::without_label;
use crate::notation::text::{content_lines, is_prose, list_items};
use crate::{Error, ErrorKind, Options};

/// A line's number, if it is from a file, and its text.
pub(super) type BatchLine = (Option<usize>, String);

pub(super) enum Either {
    Tree(OwnTree),
    Game(Source),
}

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
    Error::file(crate::words::cause(error)).at(file_name(path))
}

pub(super) fn kind(subject: &Subject) -> Result<Option<Kind>, Failure> {
    if subject.file.is_some() && !subject.position.is_empty() {
        return Err(Failure::Usage("give either a position or --file, not both".to_owned()));
    }
    Ok(subject.game.as_deref().map(Kind::named).transpose()?)
}

/// Names the file in an error, unless the flags are at fault.
pub(super) fn blame(error: Error, subject: &Subject) -> Error {
    let flags_at_fault = error.kind() == ErrorKind::Rules && subject.options().iter().next().is_some();
    match &subject.file {
        Some(path) if !flags_at_fault => error.in_file(file_name(path)),
        _ => error,
    }
}

/// The whole text of a file.
pub(super) fn content(path: &Path) -> Result<String, Error> {
    let mut content = Vec::new();
    open(path)?.take(LARGEST_FILE as u64 + 1).read_to_end(&mut content).map_err(|error| unreadable(path, &error))?;
    // An empty file is more likely a failed export than the starting position.
    let whole = |text: String| if text.trim().is_empty() { Err(Error::file("the file is empty")) } else { Ok(text) };
    decode(&content).and_then(whole).map_err(|error| error.in_file(file_name(path)))
}

/// What the command is about, as text: its file, or its arguments with the game's name first.
fn text(subject: &Subject) -> Result<String, Failure> {
    match (&subject.file, &subject.game) {
        (Some(path), _) => Ok(kind(subject).map(|_| content(path))??),
        (None, Some(name)) => Ok(format!("{name} {}", subject.position.join(" "))),
        (None, None) => Err(Failure::Usage(format!("name a game, {}, or give --file", Kind::choices()))),
    }
}

fn read_source(subject: &Subject, text: &str) -> Result<Source, Failure> {
    let options = subject.options();
    if subject.file.is_some() {
        return Ok(Source::read(text, kind(subject)?, &options).map_err(|error| blame(error, subject))?);
    }
    // A link, or what Ctrl+C copies, may come as one argument.
    match Source::named_in(text, &options)?.filter(|_| kind(subject).is_err()) {
        Some(source) => Ok(source),
        None => Ok(Source::read(&subject.position.join(" "), kind(subject)?, &options)?),
    }
}

pub(super) fn source(subject: &Subject) -> Result<Source, Failure> {
    read_source(subject, &text(subject)?)
}

pub(super) fn tree_or_game(subject: &Subject) -> Result<Either, Failure> {
    let text = text(subject)?;
    let names_game = subject.game.as_deref().is_some_and(|name| Kind::named(name).is_ok());
    let is_game = || !matches!(Source::named_in(&text, &Options::new()), Ok(None));
    let could_be_tree = text.contains(['[', '(', '{']) || text.trim().parse::<f64>().is_ok();
    let tree = match OwnTree::named_in(&text) {
        _ if names_game => Ok(None),
        Ok(None) if could_be_tree && !is_game() => nested::read(&text).map(OwnTree::plain).map(Some),
        named => named,
    };
    match (tree.map_err(|error| blame(error, subject))?, subject.options().iter().next()) {
        (Some(_), Some((name, _))) => Err(Failure::Usage(format!("a tree has no option --{name}"))),
        (Some(tree), None) => Ok(Either::Tree(tree)),
        (None, _) => read_source(subject, &text).map(Either::Game),
    }
}

/// A game with no position is dealt as the menu would deal it.
pub(super) fn opening(subject: &Subject) -> Result<Opening, Failure> {
    if let Some(kind) =
        subject.game.as_deref().and_then(|name| Kind::named(name).ok()).filter(|_| !subject.has_position())
    {
        return Ok(Opening::deal(kind, subject.options()));
    }
    let opening = match tree_or_game(subject)? {
        Either::Tree(tree) => Opening::tree(tree),
        Either::Game(source) => Opening::given(source),
    };
    opening.preview().map_err(|error| blame(error, subject))?;
    Ok(opening)
}

pub(super) fn batch(
    subject: &Subject,
) -> Result<impl Iterator<Item = Result<BatchLine, Error>> + Send + use<>, Failure> {
    if !subject.position.is_empty() {
        return Err(Failure::Usage(
            "--batch and --format score read their positions from standard input or --file".to_owned(),
        ));
    }
    let (kind, options, is_file) = (kind(subject)?, subject.options(), subject.file.is_some());
    // Bad flags are bad usage, and not an error on every line.
    if let Some(Err(error)) = kind.map(|kind| Source::typed(kind, options.clone(), "").preview())
        && error.kind() == ErrorKind::Rules
    {
        return Err(error.into());
    }
    let path = subject.file.clone().unwrap_or_else(|| "-".into());
    // Where the command names the game, that name alone is no position.
    let is_title = move |line: &str| kind.is_some() && list_items(line).nth(1).is_none();
    let mut in_header = true;
    Ok((1..).zip(Lines::new(open(&path)?)).filter_map(move |(number, line): (usize, Result<String, Error>)| {
        let line = match line {
            Ok(line) => line,
            Err(error) => return Some(Err(error.at(format!("{}, line {number}", file_name(&path))))),
        };
        if is_file {
            let content = Link::find(&line).or_else(|| content_lines(&line).next())?;
            in_header &= Link::find(content).is_none()
                && is_prose(without_label(content))
                && (is_title(content) || !matches!(Source::named_in(content, &options), Ok(Some(_))));
            if in_header {
                return None;
            }
        }
        Some(Ok((is_file.then_some(number), line)))
    }))
}
