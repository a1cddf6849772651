//! A game as it is typed after its name: flags, margins, and a position in one of that game's dialects.

use std::str::FromStr;

use super::{margins, text};
use crate::{Error, Line, Options, Setup};

impl<G: Setup> Line<G> {
    /// Reads what follows the game's name in a command. Flags in `text` add to `options`.
    /// Comment lines and a title above the position are skipped.
    pub fn read(options: &Options, text: &str) -> Result<Self, Error> {
        let text = text::without_mark(text);
        let (lines, titles) = margins::position_lines(&text)?;
        let (options, position) = take_flags(G::SWITCHES, options.clone(), &lines)?;
        margins::check_titles::<G>(&titles, &options)?;
        let (game, start, words) = G::read_setup(&options, &position)?;
        Line::replay(game, start, words.iter().map(String::as_str))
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
