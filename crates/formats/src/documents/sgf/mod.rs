//! Gomoku games in the Smart Game Format, with their variations, comments and markup.

// The crate sgf-parse does not fit: its errors name no place, and it builds a whole tree before any limit can be checked.

pub mod encoding;
mod extent;
mod header;
mod read;
mod tokens;
mod write;

pub(super) use extent::{is_move, is_start, length_of_game, start_in};
use plytree_core::error::{place_in, quoted};
use plytree_core::{Error, ErrorKind, Options};
use plytree_games::Mnk;
use plytree_games::mnk::Cell;
use read::Reader;
use tokens::Tokens;

use super::gomoku_rules::Rule;
use super::{Document, Foreign, Input, psq};
use crate::record::Save;

const COLOURS: [&str; 2] = ["B", "W"];
/// In the place of a point. The second is one on a board of 20 or more.
const PASSES: [&str; 2] = ["", "tt"];
const RULE: &str = "RU";

/// All other properties are the game itself or describe the file, and are written anew.
fn is_annotation(name: &str) -> bool {
    !["B", "W", "AB", "AW", "AE", "PL", "GM", "SZ", "RU", "FF", "CA", "AP"].contains(&name)
}

pub(super) fn find(input: &Input) -> Result<Option<Document>, Error> {
    // A player's name in a psq may have any signs in it.
    let start = start_in(input.text).filter(|&start| !input.text[..start].lines().any(psq::is_header));
    let foreign = start.map(|_| read(input.text, input.flags, Rule::among(input.last_rules))).transpose()?;
    Ok(foreign.map(|foreign| Document::Foreign(Box::new(foreign))))
}

fn read(text: &str, flags: &Options, preferred: Rule) -> Result<Foreign, Error> {
    let start = start_in(text).ok_or_else(|| Error::file("an SGF game begins with \"(;\""))?;
    Foreign::settle("an SGF game", flags, preferred, |flags| {
        let mut reader = Reader::new(Tokens::new(text, start), flags);
        reader.read().map_err(|error| match error.kind() {
            ErrorKind::Rules => error,
            _ => error.in_file(place_in(text, reader.tokens.at)),
        })
    })
}

fn read_point(rules: &Mnk, point: &str) -> Result<Cell, Error> {
    let cell = match point.to_ascii_lowercase().as_bytes() {
        &[column @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            Some(Cell { column: column - b'a', row: (rules.rows() - 1).wrapping_sub(row - b'a') })
        }
        _ => None,
    };
    let last = write_point(rules, Cell { column: rules.columns() - 1, row: 0 });
    let hint = if PASSES.contains(&point) { ", and Gomoku has no pass" } else { "" };
    let refusal = || Error::file(format!("{} is not a point: they run from aa to {last}{hint}", quoted(point)));
    cell.filter(|&cell| rules.has_cell(cell)).ok_or_else(refusal)
}

fn write_point(rules: &Mnk, cell: Cell) -> String {
    [cell.column, rules.rows() - 1 - cell.row].map(|place| char::from(b'a' + place)).into_iter().collect()
}

impl Save {
    /// Reads a Gomoku game in SGF, with the cursor at the end of its main line.
    /// `flags` may give the rules that the file does not: `exact`, `renju` and `line`.
    /// A line of Renju stops before a forbidden move, and a comment there says why.
    ///
    /// ```
    /// use plytree::{Options, games::Gomoku, record::Save};
    ///
    /// let save = Save::from_sgf("(;GM[4]SZ[15];B[hh](;W[ig])(;W[ih]))", &Options::new())?;
    /// assert_eq!(save.to_record::<Gomoku>()?.line().to_string(), "gomoku h8 i9");
    /// assert_eq!(Save::from_sgf(&save.to_sgf()?, &Options::new())?, save);
    /// # Ok::<(), plytree::Error>(())
    /// ```
    pub fn from_sgf(text: &str, flags: &Options) -> Result<Save, Error> {
        read(&encoding::from_bytes_as_characters(text), flags, Rule::Unstated).map(|foreign| foreign.save)
    }
}
