//! A link inside the address of a mail filter: Microsoft's Safe Links, Proofpoint's, or one within another.

use percent_encoding::percent_decode_str;

/// A mail may pass a filter at each end, and again when it is forwarded.
const MOST_WRAPPINGS: usize = 5;
/// An escape begins with the first in any address, with the second in Proofpoint's version 2, and with the third in its 3.
const ESCAPES: [char; 3] = ['%', '-', '*'];

/// What follows `=`, or `%3D`, `%253D`, `-3D` and the like.
fn after_equals(text: &str) -> Option<&str> {
    if let Some(rest) = text.strip_prefix('=') {
        return Some(rest);
    }
    // Each further wrapping escapes the sign of the one within.
    let mut codes = std::iter::successors(text.strip_prefix(ESCAPES), |rest| {
        ["25", "2A", "2D", "2a", "2d"].iter().find_map(|code| rest.strip_prefix(code))
    });
    codes.find_map(|rest| rest.strip_prefix("3D").or_else(|| rest.strip_prefix("3d")))
}

/// Where each field of this name begins, and the text from its value on, however often it is wrapped.
pub(super) fn fields_named<'a>(text: &'a str, name: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    text.match_indices(name).filter_map(move |(at, _)| Some((at, after_equals(&text[at + name.len()..])?)))
}

/// The text begins with `game`, and the way in which the sign after that is written shows the outermost wrapping.
pub(super) fn unwrapped(text: &str) -> String {
    let mut link = text.to_owned();
    for _ in 0..MOST_WRAPPINGS {
        let escaped = match link.trim_start_matches("game").chars().next() {
            Some('%') => link,
            Some('-') => link.replace('-', "%").replace('_', "/"),
            Some('*') => link.replace('*', "%"),
            _ => break,
        };
        link = percent_decode_str(&escaped).decode_utf8_lossy().into_owned();
    }
    // Version 3 leaves the rest of a link as it is. No link of ours has a star of its own.
    link.replace('*', "%")
}

/// A link's version is its last field, and the filter's own come after it.
pub(super) fn end_of(link: &str) -> Option<usize> {
    let (at, field) = ["&v=", "&amp;v="].iter().find_map(|field| Some((link.find(field)?, field)))?;
    let digits = link[at + field.len()..].bytes().take_while(u8::is_ascii_digit).count();
    (digits > 0).then_some(at + field.len() + digits)
}
