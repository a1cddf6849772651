//! Finds the position that a command is about: in its arguments, a file or standard input.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::Failure;
use super::args::Subject;
use crate::catalog::{Kind, LARGEST_FILE, Lines, Opening, Source, decode};
use crate::notation::link::Link;
use crate::notation::text::{content_lines, is_prose};
use crate::{Error, ErrorKind};

/// A line's number, if it is from a file, and its text.
pub(super) type BatchLine = (Option<usize>, String);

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

pub(super) fn source(subject: &Subject) -> Result<Source, Failure> {
    let options = subject.options();
    let Some(path) = &subject.file else {
        let name = subject
            .game
            .as_deref()
            .ok_or_else(|| Failure::Usage(format!("name a game, {}, or give --file", Kind::choices())))?;
        let position = subject.position.join(" ");
        // A link, or what Ctrl+C copies, may come as one argument.
        return match Source::named_in(&format!("{name} {position}"), &options)?.filter(|_| Kind::named(name).is_err()) {
            Some(source) => Ok(source),
            None => Ok(Source::read(&position, kind(subject)?, &options)?),
        };
    };
    let (kind, mut content) = (kind(subject)?, Vec::new());
    open(path)?.take(LARGEST_FILE as u64 + 1).read_to_end(&mut content).map_err(|error| unreadable(path, &error))?;
    // An empty file is more likely a failed export than the starting position.
    let read = |text: String| {
        if text.trim().is_empty() { Err(Error::file("the file is empty")) } else { Source::read(&text, kind, &options) }
    };
    Ok(decode(&content).and_then(read).map_err(|error| blame(error, subject))?)
}

/// A game with no position is dealt as the menu would deal it.
pub(super) fn opening(subject: &Subject) -> Result<Opening, Failure> {
    if let Some(kind) =
        subject.game.as_deref().and_then(|name| Kind::named(name).ok()).filter(|_| !subject.has_position())
    {
        return Ok(Opening::deal(kind, subject.options()));
    }
    let source = source(subject)?;
    source.preview().map_err(|error| blame(error, subject))?;
    Ok(Opening::given(source))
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
    let mut in_header = true;
    Ok((1..).zip(Lines::new(open(&path)?)).filter_map(move |(number, line): (usize, Result<String, Error>)| {
        let line = match line {
            Ok(line) => line,
            Err(error) => return Some(Err(error.at(format!("{}, line {number}", file_name(&path))))),
        };
        if is_file {
            let content = Link::find(&line).or_else(|| content_lines(&line).next())?;
            in_header &= Link::find(content).is_none()
                && is_prose(content)
                && !matches!(Source::named_in(content, &options), Ok(Some(_)));
            if in_header {
                return None;
            }
        }
        Some(Ok((is_file.then_some(number), line)))
    }))
}
