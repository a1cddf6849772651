//! The links of a class set in whatever a teacher has: a form's export, a spreadsheet, or a heap of mails.

mod mail;
mod table;
mod wrapped;

use std::collections::BTreeSet;

use mail::Piece;
use plytree_core::error::quoted;
use plytree_core::{Error, Place};
pub use table::LinkTable;
use wrapped::{end_of, fields_named, unwrapped};

use super::documents::link;
use crate::link::{FoundLink, Link};

/// No submission of a quiz is longer.
const LONGEST: usize = 32 << 10;
const SEAL_DIGITS: usize = 8;
/// In a mail, what follows one of these is an earlier mail.
const SIGNS_OF_A_REPLY: [&str; 4] = ["wrote:", "Original Message", "\nSent: ", "<blockquote"];

/// Some programs show a link with the spaces of its name.
fn with_name_escaped(line: &str) -> String {
    let name = line.split_once("&name=").and_then(|(_, rest)| rest.split_once("&answers=")).map(|(name, _)| name);
    name.filter(|name| !name.contains('&'))
        .map_or(line.to_owned(), |name| line.replacen(name, &name.replace(' ', "%20"), 1))
}

/// An address that mail may have broken over several lines.
struct Rejoined {
    address: String,
    /// How many bytes of the text it was made from.
    length: usize,
}

/// A link, with as much of its address as there is.
struct Candidate {
    found: FoundLink,
    address: String,
}

/// Up to the version, over the breaks and the quotation marks that mail puts in.
fn rejoin(text: &str) -> Rejoined {
    let mut link = String::new();
    let mut length = 0;
    for line in text[..text.floor_char_boundary(LONGEST)].split_inclusive('\n') {
        let own = with_name_escaped(line.trim_start_matches(['>', ' ', '\t']).trim_end());
        let word = own.split([' ', '\t', '"', '<', '>']).next().unwrap_or_default();
        link += word;
        length += line.len();
        if word.len() < own.len() || word.is_empty() || end_of(&unwrapped(&link)).is_some() {
            break;
        }
    }
    let link = unwrapped(&link);
    let end = end_of(&link).unwrap_or(link.len());
    Rejoined { address: format!("#{}", &link[..end]), length }
}

fn has_seal(text: &str) -> bool {
    fields_named(text, "check").any(|(_, value)| value.bytes().take_while(u8::is_ascii_hexdigit).count() >= SEAL_DIGITS)
}

fn found(line: usize, address: &str, is_quoted: bool) -> FoundLink {
    let field = |name: &'static str| fields_named(address, name).next().and_then(|(_, value)| value.split('&').next());
    let student = field("student").and_then(|number| number.parse().ok());
    FoundLink {
        place: Place::Line(line).to_string(),
        link: link::read(address).map_err(|error| error.at("a link cannot be read")),
        sheet: field("set").map(str::to_owned).zip(student),
        is_sealed: has_seal(address),
        is_quoted,
    }
}

fn lost(line: usize, cause: String, is_sealed: bool) -> FoundLink {
    FoundLink {
        place: Place::Line(line).to_string(),
        link: Err(Error::position(cause)),
        sheet: None,
        is_sealed,
        is_quoted: false,
    }
}

/// Where each link of a text has its field `game`.
fn link_starts(text: &str) -> Vec<usize> {
    let fields = fields_named(text, "game").filter(|(_, value)| value.starts_with("tree"));
    let mut starts: Vec<usize> = fields.map(|(at, _)| at).collect();
    // One that lies inside a link is part of a student's name.
    let is_one_link =
        |between: &str| between.len() < LONGEST && ["\n", " ", "http", "&v="].iter().all(|gap| !between.contains(gap));
    starts.dedup_by(|later, earlier| is_one_link(&text[*earlier..*later]));
    starts
}

/// `line_of` turns the lines above a place in the text into that place's line in the file.
fn links_in(text: &str, is_mail: bool, line_of: impl Fn(usize) -> usize) -> Vec<Candidate> {
    let reply_start = if is_mail { SIGNS_OF_A_REPLY.iter().filter_map(|sign| text.find(sign)).min() } else { None };
    let mut bounds = vec![0];
    bounds.extend(link_starts(text));
    bounds.push(text.len());

    let mut links = Vec::new();
    let mut lines_above = 0;
    let mut is_line_quoted = false;
    // Every piece but the first begins with a link.
    for (index, ends) in bounds.windows(2).enumerate() {
        let piece = &text[ends[0]..ends[1]];
        let mut link_length = 0;
        let mut is_damaged = false;
        if index > 0 {
            let Rejoined { address, length } = rejoin(piece);
            let is_quoted = is_line_quoted || reply_start.is_some_and(|start| start < ends[0]);
            let found = found(line_of(lines_above), &address, is_quoted);
            link_length = length;
            is_damaged = found.link.is_err();
            links.push(Candidate { found, address: address.replace("&amp;", "&") });
        }
        let (link, rest) = piece.split_at(link_length);
        let numbered_rest = (lines_above + link.matches('\n').count()..).zip(rest.lines());
        // The rest of a link that has just been reported is no second one.
        for (above, _) in numbered_rest.filter(|(_, line)| has_seal(line)).skip(usize::from(is_damaged)) {
            let cause = "a link cannot be read: it has lost its beginning".to_owned();
            links.push(Candidate { found: lost(line_of(above), cause, true), address: String::new() });
        }
        lines_above += piece.matches('\n').count();
        if index == 0 || piece.contains('\n') {
            let last_line = piece.rsplit('\n').next().unwrap_or_default();
            is_line_quoted = last_line.trim_start().starts_with('>');
        }
    }
    links
}

/// The part of a shortened address that the whole one begins with.
fn sure_start(address: &str) -> &str {
    let start = address.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
    match start.rsplit_once('%') {
        // The cut fell within an escape.
        Some((before, code)) if code.len() < 2 => before,
        _ => start,
    }
}

/// A mail has each link in its text and in its HTML, where the visible copy may be broken up or shortened.
fn without_copies(decoded: Vec<Candidate>, raw: Vec<Candidate>) -> Vec<FoundLink> {
    let has_decoded = !decoded.is_empty();
    let mut all = decoded;
    all.extend(raw.into_iter().filter(|candidate| candidate.found.link.is_ok() || !has_decoded));
    let every: BTreeSet<String> = all.iter().map(|candidate| candidate.address.clone()).collect();
    let unquoted: BTreeSet<String> =
        all.iter().filter(|candidate| !candidate.found.is_quoted).map(|candidate| candidate.address.clone()).collect();

    let mut seen = BTreeSet::new();
    let mut links = Vec::new();
    for Candidate { found, address } in all {
        let is_new = match &found.link {
            Ok(link) => seen.insert(Link::write(link)),
            Err(_) => {
                let start = sure_start(&address);
                // A link that was cut above a quoted one is no copy of that.
                let addresses = if found.is_quoted { &every } else { &unquoted };
                let mut alike = addresses.range(start.to_owned()..).take_while(|other| other.starts_with(start));
                let is_longest = alike.all(|other| other.len() <= address.len());
                is_longest && seen.insert(start.to_owned())
            }
        };
        if is_new {
            links.push(found);
        }
    }
    links
}

fn links_of(piece: &Piece) -> Vec<FoundLink> {
    let raw = links_in(&piece.text, piece.sender.is_some(), |above| piece.line + above);
    let mut links: Vec<FoundLink> = if piece.parts.is_empty() {
        raw.into_iter().map(|candidate| candidate.found).collect()
    } else {
        let decoded = piece.parts.iter().flat_map(|part| links_in(part, true, |_| piece.line));
        without_copies(decoded.collect(), raw)
    };
    if links.is_empty()
        && let Some(sender) = &piece.sender
    {
        links.push(lost(piece.line, format!("the mail from {} has no link", quoted(sender)), false));
    }
    links
}

/// In the order of the text, with an entry for each mail that has none.
pub fn find(text: &str) -> Vec<FoundLink> {
    mail::pieces(text).iter().flat_map(links_of).collect()
}
