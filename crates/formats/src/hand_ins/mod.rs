//! The links of a class set in whatever a teacher has: a form's export, a spreadsheet, or a heap of mails.

mod mail;
mod wrapped;

use std::collections::BTreeSet;

use mail::Piece;
use plytree_core::Error;
use plytree_core::error::quoted;
use wrapped::{end_of, fields_named, unwrapped};

use super::documents::link;
use super::text::{squeezed, without_byte_order_mark};
use crate::link::{FoundLink, Link};

/// No hand-in of a quiz is longer.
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

/// Up to the version, over the breaks and the quotation marks that mail puts in. Also how much of the text that is.
fn joined(text: &str) -> (String, usize) {
    let (mut link, mut length) = (String::new(), 0);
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
    (format!("#{}", &link[..end_of(&link).unwrap_or(link.len())]), length)
}

fn has_seal(text: &str) -> bool {
    fields_named(text, "check").any(|(_, value)| value.bytes().take_while(u8::is_ascii_hexdigit).count() >= SEAL_DIGITS)
}

fn found(line: usize, address: &str, is_quoted: bool) -> FoundLink {
    let field = |name: &'static str| fields_named(address, name).next().and_then(|(_, value)| value.split('&').next());
    let student = field("student").and_then(|number| number.parse().ok());
    FoundLink {
        place: format!("line {line}"),
        link: link::read(address).map_err(|error| error.at("a link cannot be read")),
        sheet: field("set").map(str::to_owned).zip(student),
        is_sealed: has_seal(address),
        is_quoted,
    }
}

fn lost(line: usize, cause: String, is_sealed: bool) -> FoundLink {
    FoundLink {
        place: format!("line {line}"),
        link: Err(Error::position(cause)),
        sheet: None,
        is_sealed,
        is_quoted: false,
    }
}

/// `line_of` turns the lines above a place in the text into that place's line in the file.
/// Each link comes with as much of its address as there is.
fn links_in(text: &str, is_mail: bool, line_of: impl Fn(usize) -> usize) -> Vec<(FoundLink, String)> {
    let reply = SIGNS_OF_A_REPLY.iter().filter(|_| is_mail).filter_map(|sign| text.find(sign)).min();
    let starts = fields_named(text, "game").filter(|(_, value)| value.starts_with("tree")).map(|(at, _)| at);
    let mut starts: Vec<usize> = starts.collect();
    // One that lies inside a link is part of a student's name.
    let is_within =
        |between: &str| between.len() < LONGEST && ["\n", " ", "http", "&v="].iter().all(|gap| !between.contains(gap));
    starts.dedup_by(|later, earlier| is_within(&text[*earlier..*later]));
    let bounds: Vec<usize> = [0].into_iter().chain(starts).chain([text.len()]).collect();
    let (mut links, mut lines_above, mut is_line_quoted) = (Vec::new(), 0, false);
    for (place, ends) in bounds.windows(2).enumerate() {
        let piece = &text[ends[0]..ends[1]];
        let (mut length, mut is_damaged) = (0, false);
        if place > 0 {
            let (address, own_length) = joined(piece);
            let is_quoted = is_line_quoted || reply.is_some_and(|reply| reply < ends[0]);
            let link = found(line_of(lines_above), &address, is_quoted);
            (length, is_damaged) = (own_length, link.link.is_err());
            links.push((link, address.replace("&amp;", "&")));
        }
        let rest = (lines_above + piece[..length].matches('\n').count()..).zip(piece[length..].lines());
        // The rest of a link that has just been reported is no second one.
        for (above, _) in rest.filter(|(_, line)| has_seal(line)).skip(usize::from(is_damaged)) {
            let cause = "a link cannot be read: it has lost its beginning".to_owned();
            links.push((lost(line_of(above), cause, true), String::new()));
        }
        lines_above += piece.matches('\n').count();
        if let Some((_, last)) = piece.rsplit_once('\n').or((place == 0).then_some(("", piece))) {
            is_line_quoted = last.trim_start().starts_with('>');
        }
    }
    links
}

/// A mail has each link in its text and in its HTML, where the visible copy may be broken up or shortened.
fn without_copies(decoded: Vec<(FoundLink, String)>, raw: Vec<(FoundLink, String)>) -> Vec<FoundLink> {
    let has_decoded = !decoded.is_empty();
    let raw = raw.into_iter().filter(|(found, _)| found.link.is_ok() || !has_decoded);
    let mut all: Vec<(FoundLink, String)> = decoded.into_iter().chain(raw).collect();
    // A link that was cut above a quoted one is no copy of that.
    let addresses = |with_quoted: bool| -> BTreeSet<String> {
        all.iter().filter(|(found, _)| with_quoted || !found.is_quoted).map(|(_, address)| address.clone()).collect()
    };
    let (unquoted, every) = (addresses(false), addresses(true));
    let mut seen = BTreeSet::new();
    all.retain(|(found, address)| match &found.link {
        Ok(link) => seen.insert(Link::write(link)),
        Err(_) => {
            let start = address.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
            // The cut may fall within an escape.
            let start = start.rsplit_once('%').filter(|(_, code)| code.len() < 2).map_or(start, |(before, _)| before);
            let addresses = if found.is_quoted { &every } else { &unquoted };
            let mut longer = addresses.range(start.to_owned()..).take_while(|other| other.starts_with(start));
            longer.all(|other| other.len() <= address.len()) && seen.insert(start.to_owned())
        }
    });
    all.into_iter().map(|(found, _)| found).collect()
}

fn links_of(piece: &Piece) -> Vec<FoundLink> {
    let raw = links_in(&piece.text, piece.sender.is_some(), |above| piece.line + above);
    let mut links: Vec<FoundLink> = if piece.parts.is_empty() {
        raw.into_iter().map(|(found, _)| found).collect()
    } else {
        without_copies(piece.parts.iter().flat_map(|part| links_in(part, true, |_| piece.line)).collect(), raw)
    };
    if let Some(sender) = piece.sender.as_ref().filter(|_| links.is_empty()) {
        links.push(lost(piece.line, format!("the mail from {} has no link", quoted(sender)), false));
    }
    links
}

/// In the order of the text, with an entry for each mail that has none.
pub fn find(text: &str) -> Vec<FoundLink> {
    mail::pieces(text).iter().flat_map(links_of).collect()
}

/// Whether a text is a set's `links.csv`, and not what the students sent back.
pub fn is_table_of_links(text: &str) -> bool {
    let heading = without_byte_order_mark(text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default());
    squeezed(&heading).starts_with("namelink")
        && addresses_in_table(text).next().is_some()
        && addresses_in_table(text).all(|(_, address)| !has_seal(address))
}

/// Each with its line. A row's link is its last, since a name may have any signs in it.
pub fn addresses_in_table(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).filter_map(|(number, line)| {
        let (before, link) = line.split_at(line.rfind("#game=")?);
        let site = ["http://", "https://"].iter().filter_map(|scheme| before.rfind(scheme)).max();
        Some((number, &line[site.unwrap_or(before.len())..before.len() + end_of(link).unwrap_or(link.len())]))
    })
}
