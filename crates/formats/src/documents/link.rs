//! Links as mail and prose carry them, as people write them by hand, and those of Connect Four and Gomoku sites.

use plytree_core::error::quoted;
use plytree_core::{Error, Setup};
use plytree_games::{Connect4, Gomoku};

use super::document::{Document, Input};
use crate::Line;
use crate::link::Link;
use crate::page::shapes::is_prose;
use crate::tokens::split_cells;

pub(super) fn find(input: &Input) -> Result<Option<Document>, Error> {
    let mut addresses = input.text.lines().filter_map(address_in);
    let Some(address) = addresses.next() else { return Ok(None) };
    if addresses.next().is_some() {
        return Err(Error::position("there is more than one link"));
    }
    if let Some(SiteMoves { game, position }) = moves_of_other_site(address) {
        return Ok(Some(Document::Typed { game: game.to_owned(), options: input.flags.clone(), position }));
    }
    input.refuse_flags()?;
    Ok(Some(Document::Link(read(address)?)))
}

/// The word of a line that is meant as a link, whole or damaged.
pub(crate) fn address_in(line: &str) -> Option<&str> {
    // A long line has many words, and most lines have none of these signs.
    if memchr::memchr2(b'#', b'?', line.as_bytes()).is_none() && !line.contains("://") {
        return None;
    }
    let is_alone = line.split_whitespace().nth(1).is_none();
    let is_address = |word: &str| ["http://", "https://"].iter().any(|start| without_wrapping(word).starts_with(start));
    let mut words = line.split_whitespace().take_while(|word| !word.starts_with('#') || word.starts_with("#game="));
    words.find(|word| word.contains("#game=") || moves_of_other_site(word).is_some() || (is_alone && is_address(word)))
}

/// What the address of another site says.
struct SiteMoves {
    game: &'static str,
    position: String,
}

/// A part of an address after its `?` or `#`.
struct Field {
    name: String,
    value: String,
}

impl Field {
    /// The cells of `#/h8i9` or `moves=h8i9`, with spaces between them.
    fn cells(&self) -> Option<String> {
        let moves = if self.value.is_empty() { self.name.trim_matches('/').rsplit('/').next()? } else { &self.value };
        let cells = split_cells(moves)?;
        (cells.len() > 1).then(|| cells.join(" "))
    }
}

/// Reads an address with `?pos=4453` or `#/h8i9`. Its other fields are titles above the moves.
fn moves_of_other_site(address: &str) -> Option<SiteMoves> {
    let address = without_wrapping(address);
    if address.contains("#game=") {
        return None;
    }
    let (site, rest) = address.split_once(['?', '#'])?;
    let pairs = rest.split(['?', '#']).flat_map(|part| form_urlencoded::parse(part.as_bytes()));
    let mut fields: Vec<Field> = pairs.map(|(name, value)| Field { name: name.into(), value: value.into() }).collect();

    let with_columns = fields.iter().position(|field| field.name == "pos");
    let with_cells = fields.iter().position(|field| site.contains("://") && field.cells().is_some());
    let game;
    let moves;
    if let Some(index) = with_cells
        && let Some(cells) = fields[index].cells()
        && (with_columns.is_none() || cells.contains(|letter| letter > 'g'))
    {
        fields.remove(index);
        game = Gomoku::NAME;
        moves = cells;
    } else {
        game = Connect4::NAME;
        moves = fields.remove(with_columns?).value;
    }

    let others = fields.iter().filter(|field| !field.name.starts_with("utm_") && !moves.is_empty());
    let titles = others.map(|field| format!("{} {}\n", field.name, field.value)).filter(|title| is_prose(title));
    Some(SiteMoves { game, position: titles.collect::<String>() + &moves })
}

/// Mail escapes the ampersands, and trackers add fields of their own.
pub fn read(address: &str) -> Result<Link, Error> {
    let address = without_wrapping(address).replace("&amp;", "&");
    let fields: Vec<&str> = address.split('&').filter(|field| !field.starts_with("utm_")).collect();
    Link::parse(&fields.join("&"))
}

/// Mail and prose put brackets around an address, and a full stop after it.
fn without_wrapping(line: &str) -> &str {
    line.trim().trim_start_matches(['<', '(', '"']).trim_end_matches(['>', ')', '"', '.', ','])
}

/// A link that plytree did not write may have its position in any dialect. Nothing in it says who wrote it.
pub(crate) fn line_of<G: Setup>(link: &Link) -> Result<Line<G>, Error> {
    if let Ok(line) = link.to_line() {
        return Ok(line);
    }
    Line::read(&link.options, &format!("{} {}", link.start, link.moves))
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
