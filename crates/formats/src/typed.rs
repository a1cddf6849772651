//! A game as it is typed after its name: flags, prose, and a position in one of that game's dialects.

use std::str::FromStr;

use plytree_core::{Error, Options, Setup};

use crate::Line;
use crate::notes::Notes;
use crate::page::Page;
use crate::positions;
use crate::text::without_byte_order_mark;

impl<G: Setup> Line<G> {
    /// Reads what follows the game's name in a command. Flags in `text` add to `options`.
    /// Comment lines and a title are skipped, unless they say whose turn it is or state a rule that is not in force.
    pub fn read(options: &Options, text: &str) -> Result<Self, Error> {
        read(options, text, &mut Notes::default())
    }
}

/// [`Line::read`], which also says how it read.
pub(super) fn read<G: Setup>(options: &Options, text: &str, notes: &mut Notes) -> Result<Line<G>, Error> {
    let page = Page::read(without_byte_order_mark(text), options, G::SWITCHES)?;
    let (game, reading) = positions::read::<G>(page)?;
    notes.add(reading.notes);
    Line::replay(game, reading.start, reading.moves.iter().map(|word| word.as_str()))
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
