//! Links as mail and prose carry them, as people write them by hand, and those of Connect Four and Gomoku sites.

use plytree_core::error::quoted;
use plytree_core::{Error, Setup};
use plytree_games::{Connect4, Gomoku};

use super::{Document, Input};
use crate::Line;
use crate::link::Link;
use crate::positions::split_cells;
use crate::text::is_prose;

pub(super) fn find(input: &Input) -> Result<Option<Document>, Error> {
    let mut addresses = input.text.lines().filter_map(address_in);
    let Some(address) = addresses.next() else { return Ok(None) };
    if addresses.next().is_some() {
        return Err(Error::position("there is more than one link"));
    }
    Ok(Some(match foreign_moves(address) {
        Some((game, position)) => Document::Typed { game: game.to_owned(), options: input.flags.clone(), position },
        None => input.refuse_flags().and_then(|()| read(address)).map(Document::Link)?,
    }))
}

/// The word of a line that is meant as a link, whole or damaged.
pub(crate) fn address_in(line: &str) -> Option<&str> {
    let is_alone = line.split_whitespace().nth(1).is_none();
    let is_address = |word: &str| ["http://", "https://"].iter().any(|start| without_wrapping(word).starts_with(start));
    let mut words = line.split_whitespace().take_while(|word| !word.starts_with('#') || word.starts_with("#game="));
    words.find(|word| word.contains("#game=") || foreign_moves(word).is_some() || (is_alone && is_address(word)))
}

/// The game and the moves of an address with `?pos=4453` or `#/h8i9`. Its other fields are titles above the moves.
fn foreign_moves(address: &str) -> Option<(&'static str, String)> {
    let address = Some(without_wrapping(address)).filter(|address| !address.contains("#game="))?;
    let (site, rest) = address.split_once(['?', '#'])?;
    let parts = rest.split(['?', '#']).flat_map(|part| form_urlencoded::parse(part.as_bytes()));
    let mut fields: Vec<(String, String)> = parts.map(|(name, value)| (name.into(), value.into())).collect();
    let cells = |(name, value): &(String, String)| {
        let moves = if value.is_empty() { name.trim_matches('/').rsplit('/').next()? } else { value };
        split_cells(moves).filter(|cells| cells.len() > 1 && site.contains("://")).map(|cells| cells.join(" "))
    };
    let in_cells = || fields.iter().enumerate().find_map(|(at, field)| Some((Gomoku::NAME, at, cells(field)?)));
    let in_columns =
        fields.iter().position(|(name, _)| name == "pos").map(|at| (Connect4::NAME, at, fields[at].1.clone()));
    let (game, at, moves) =
        in_cells().filter(|(.., moves)| in_columns.is_none() || moves.contains(|c| c > 'g')).or(in_columns)?;
    fields.remove(at);
    let others = fields.iter().filter(|(name, _)| !name.starts_with("utm_") && !moves.is_empty());
    let titles = others.map(|(name, value)| format!("{name} {value}\n")).filter(|title| is_prose(title));
    Some((game, titles.collect::<String>() + &moves))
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

/// A link that plytree did not write may have its position in any dialect.
pub(crate) fn line_of<G: Setup>(link: &Link) -> Result<Line<G>, Error> {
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
