//! A game as it is typed after its name: flags, margins, and a position in one of that game's dialects.

use std::str::FromStr;

use plytree_core::{Error, Options, Setup};

use super::notes::Notes;
use super::positions::readers;
use super::{margins, stated_rules, text, turn};
use crate::Line;

const MOST_COMMENTS: usize = 1000;

impl<G: Setup> Line<G> {
    /// Reads what follows the game's name in a command. Flags in `text` add to `options`.
    /// Comment lines and a title above the position are skipped.
    pub fn read(options: &Options, text: &str) -> Result<Self, Error> {
        read(options, text, &mut Notes::default())
    }
}

/// [`Line::read`], which also says how it read.
pub(super) fn read<G: Setup>(options: &Options, text: &str, notes: &mut Notes) -> Result<Line<G>, Error> {
    let text = text::without_byte_order_mark(text);
    let parts = margins::split(text)?;
    let (options, position) = take_flags(G::SWITCHES, options.clone(), &parts.lines)?;
    let check = |title: &str| stated_rules::check(G::NAME, G::SWITCHES, &options, title);
    for words in parts.about_turn {
        check(words)?;
    }
    for title in parts.passed_over {
        check(title)?;
        notes.pass_over(title);
    }

    // A comment is never a reason to refuse, but one that names the turn is heeded where it can be.
    let comments: Vec<&str> = text::comments(text).take(MOST_COMMENTS).collect();
    let with_turn = turn_in(&comments).map(|turn| format!("{position}\n{turn}"));
    let heeded = with_turn.and_then(|position| read_position(&options, &position, notes).ok());
    let is_heeded = heeded.is_some();
    let line = match heeded {
        Some(line) => line,
        None => read_position(&options, &position, notes).map_err(|error| blame_comment(error, &comments))?,
    };
    for comment in comments {
        if check(comment).is_err() || (!is_heeded && turn::is_hinted_at(comment)) {
            notes.pass_over(comment);
        }
    }
    Ok(line)
}

/// Adds to the notes only if it succeeds.
fn read_position<G: Setup>(options: &Options, position: &str, notes: &mut Notes) -> Result<Line<G>, Error> {
    let mut found = Notes::default();
    let read_setup = readers::<G>().setup;
    let (game, start, words) = read_setup(options, position, &mut found)?;
    let line = Line::replay(game, start, words.iter().map(String::as_str))?;
    notes.add(found);
    Ok(line)
}

/// The words of the one comment that names the turn.
fn turn_in<'a>(comments: &[&'a str]) -> Option<&'a str> {
    let about_turn = |&comment: &&'a str| margins::words_about_turn(comment).map_or(comment, |(words, _)| words);
    let mut turns = comments.iter().map(about_turn).filter(|words| turn::read(words).is_some());
    let turn = turns.next()?;
    turns.next().is_none().then_some(turn)
}

/// Some programs draw their stones as `#`.
fn blame_comment(error: Error, comments: &[&str]) -> Error {
    let is_row = |comment: &&str| comment.contains('.') && comment.chars().all(|c| " .#oO".contains(c));
    if comments.iter().any(is_row) {
        return Error::position(format!("{error}; # begins a comment, so write its stones as X"));
    }
    error
}

/// Reads what a line is displayed as. The game's name may be left out.
///
/// ```
/// use plytree::{Line, games::Nim};
///
/// let line: Line<Nim> = "nim --piles 16 1-2".parse()?;
/// assert_eq!(line.to_string().parse(), Ok(line));
/// # Ok::<(), plytree::Error>(())
/// ```
impl<G: Setup> FromStr for Line<G> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let start = text.trim_start();
        let (first, rest) = start.split_once(char::is_whitespace).unwrap_or((start, ""));
        Line::read(&Options::new(), if first.eq_ignore_ascii_case(G::NAME) { rest } else { text })
    }
}

/// Moves every `--name value` from the text into the options.
fn take_flags(switches: &[&str], mut options: Options, lines: &[&str]) -> Result<(Options, String), Error> {
    let mut rest: Vec<String> = Vec::new();
    for line in lines {
        if !line.split_whitespace().any(text::is_flag) {
            // Blanks are kept: between bars they are empty cells.
            rest.push((*line).to_owned());
            continue;
        }
        let mut kept: Vec<&str> = Vec::new();
        let mut words = line.split_whitespace();
        while let Some(word) = words.next() {
            if !text::is_flag(word) {
                kept.push(word);
                continue;
            }
            let flag = word[2..].to_ascii_lowercase();
            let (name, value) = match flag.split_once('=') {
                Some(pair) => pair,
                None if switches.contains(&flag.as_str()) => (flag.as_str(), "true"),
                None => (flag.as_str(), words.next().unwrap_or_default()),
            };
            options = options.merge(name, value.trim_matches(['"', '\'']))?;
        }
        rest.push(kept.join(" "));
    }
    Ok((options, rest.join("\n")))
}
