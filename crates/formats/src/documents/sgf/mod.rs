//! Games of Gomoku and Othello in the Smart Game Format, with their variations, comments and markup.

// The crate sgf-parse does not fit: its errors name no place, and it builds a whole tree before any limit can be checked.

mod encoding;
mod gomoku;
mod header;
mod othello;
mod properties;
mod read;
mod recording;
mod tokens;
mod write;

use plytree_core::error::place_in;
use plytree_core::{Error, ErrorKind, Options};

pub(crate) use encoding::declared_encoding;
use othello::OthelloRecord;
use read::Reader;
use recording::Recording;
use tokens::{Token, Tokens};

use super::collection::{is_psq_header, sgf_start_in};
use super::document::{Document, Input};
use super::foreign::{Foreign, Settled};
use super::gomoku_rules::WinRule;
use crate::record::Save;

pub(super) fn find(input: &Input) -> Result<Option<Document>, Error> {
    let Some(start) = sgf_start_in(input.text) else { return Ok(None) };
    // A player's name in a psq may have any signs in it.
    if input.text[..start].lines().any(is_psq_header) {
        return Ok(None);
    }
    if is_othello(input.text, start) {
        return read_as::<OthelloRecord>(input.text, start, input.flags)?.into_document().map(Some);
    }
    Ok(Some(read(input.text, input.flags, WinRule::among(input.last_rules))?.into_document()))
}

fn read(text: &str, flags: &Options, preferred: WinRule) -> Result<Settled, Error> {
    let start = sgf_start_in(text).ok_or_else(|| Error::file("an SGF game begins with \"(;\""))?;
    Foreign::settle("an SGF game", flags, preferred, |flags| read_as(text, start, flags))
}

fn is_othello(text: &str, start: usize) -> bool {
    let mut tokens = Tokens::new(text, start);
    while let Ok(Some(token)) = tokens.next() {
        match token {
            Token::Property(game) if game.name == "GM" => {
                return game.value == "2" || game.value.eq_ignore_ascii_case("othello");
            }
            Token::Close => break,
            _ => {}
        }
    }
    false
}

fn read_as<R: Recording>(text: &str, start: usize, flags: &Options) -> Result<R, Error> {
    let mut reader = Reader::new(Tokens::new(text, start), flags);
    reader.read().map_err(|error| match error.kind() {
        ErrorKind::Rules => error,
        _ => error.in_file(place_in(text, reader.tokens.at)),
    })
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
        read(text, flags, WinRule::Unstated).map(|foreign| foreign.save)
    }
}
