//! Links as mail and prose carry them, as people write them by hand, and those of Connect Four sites.

use super::{Document, Input};
use crate::error::quoted;
use crate::games::Connect4;
use crate::notation::link::Link;
use crate::{Error, Line, Options, Setup};

pub(super) fn find(input: &Input) -> Result<Option<Document>, Error> {
    let mut addresses = input.text.lines().filter_map(address_in);
    let Some(address) = addresses.next() else { return Ok(None) };
    input.refuse_flags()?;
    if addresses.next().is_some() {
        return Err(Error::position("there is more than one link"));
    }
    Ok(Some(match foreign_moves(address) {
        Some(position) => Document::Typed { game: Connect4::NAME.to_owned(), options: Options::new(), position },
        None => Document::Link(read(address)?),
    }))
}

/// The word of a line that is meant as a link, whole or damaged.
pub(in crate::import) fn address_in(line: &str) -> Option<&str> {
    let is_alone = line.split_whitespace().nth(1).is_none();
    let is_address = |word: &str| ["http://", "https://"].iter().any(|start| without_wrapping(word).starts_with(start));
    let mut words = line.split_whitespace().take_while(|word| !word.starts_with('#') || word.starts_with("#game="));
    words.find(|word| word.contains("#game=") || foreign_moves(word).is_some() || (is_alone && is_address(word)))
}

/// The moves in an address with `?pos=4453`.
fn foreign_moves(address: &str) -> Option<String> {
    let (_, query) = without_wrapping(address).split_once('?').filter(|_| !address.contains("#game="))?;
    let mut fields = query.split('#').flat_map(|part| form_urlencoded::parse(part.as_bytes()));
    fields.find(|(name, _)| name == "pos").map(|(_, moves)| moves.into_owned())
}

/// Mail escapes the ampersands, and trackers add fields of their own.
pub(in crate::import) fn read(address: &str) -> Result<Link, Error> {
    let address = without_wrapping(address).replace("&amp;", "&");
    let fields: Vec<&str> = address.split('&').filter(|field| !field.starts_with("utm_")).collect();
    Link::parse(&fields.join("&"))
}

/// Mail and prose put brackets around an address, and a full stop after it.
fn without_wrapping(line: &str) -> &str {
    line.trim().trim_start_matches(['<', '(', '"']).trim_end_matches(['>', ')', '"', '.', ','])
}

/// A link that plytree did not write may have its position in any dialect.
pub(in crate::import) fn line_of<G: Setup>(link: &Link) -> Result<Line<G>, Error> {
    link.to_line().or_else(|_| Line::read(&link.options, &format!("{} {}", link.start, link.moves)))
}

impl<G: Setup> Line<G> {
    /// Reads a link to this game, from any site.
    pub fn from_link(address: &str) -> Result<Self, Error> {
        let link = read(address)?;
        if !link.game.eq_ignore_ascii_case(G::NAME) {
            return Err(Error::position(format!("the link is to {}, not to {}", quoted(&link.game), G::NAME)));
        }
        line_of(&link)
    }
}
