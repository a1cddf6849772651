//! A game as it is typed after its name: flags, margins, and a position in one of that game's dialects.

use std::str::FromStr;

use plytree_core::{Error, Options, Setup};

use super::notes::Notes;
use super::positions::{ReadSetup, readers};
use super::{margins, stated_rules, text, turn};
use crate::Line;

const MOST_COMMENTS: usize = 1000;

impl<G: Setup> Line<G> {
    /// Reads what follows the game's name in a command. Flags in `text` add to `options`.
    /// Comment lines and a title above the position are skipped.
    pub fn read(options: &Options, text: &str) -> Result<Self, Error> {
        read(options, text, readers().setup, &mut Notes::default())
    }
}

pub(super) fn read<G: Setup>(
    options: &Options,
    text: &str,
    read_setup: ReadSetup<G>,
    notes: &mut Notes,
) -> Result<Line<G>, Error> {
    let text = text::without_byte_order_mark(text);
    let parts = margins::split(&text)?;
    let (options, position) = take_flags(G::SWITCHES, options.clone(), &parts.lines)?;
    let check = |title: &str| stated_rules::check(G::NAME, G::SWITCHES, &options, title);
    parts.about_turn.into_iter().try_for_each(check)?;
    for title in parts.passed_over {
        check(title)?;
        notes.pass_over(title);
    }
    let mut read = |position: &str| {
        let mut found = Notes::default();
        let (game, start, words) = read_setup(&options, position, &mut found)?;
        let line = Line::replay(game, start, words.iter().map(String::as_str))?;
        notes.add(found);
        Ok(line)
    };
    // A comment is never a reason to refuse, but one that names the turn is heeded where it can be.
    let comments = || text::comments(&text).take(MOST_COMMENTS);
    let about_turn = |comment| margins::words_about_turn(comment).map_or(comment, |(words, _)| words);
    let turns: Vec<&str> = comments().map(about_turn).filter(|words| turn::read(words).is_some()).collect();
    let heeded = match turns[..] {
        [turn] => read(&format!("{position}\n{turn}")).ok(),
        _ => None,
    };
    let is_heeded = heeded.is_some();
    let line = heeded.map_or_else(|| read(&position), Ok).map_err(|error| blame_comment(error, comments()))?;
    let matters = |comment: &&str| check(comment).is_err() || (!is_heeded && turn::is_hinted_at(comment));
    comments().filter(matters).for_each(|comment| notes.pass_over(comment));
    Ok(line)
}

/// Some programs draw their stones as `#`.
fn blame_comment<'a>(error: Error, mut comments: impl Iterator<Item = &'a str>) -> Error {
    match comments.any(|comment| comment.contains('.') && comment.chars().all(|c| " .#oO".contains(c))) {
        true => Error::position(format!("{error}; # begins a comment, so write its stones as X")),
        false => error,
    }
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
