//! A link inside the address of a mail filter: Microsoft's Safe Links, Proofpoint's, or one within another.

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use percent_encoding::percent_decode_str;

/// A mail may pass a filter at each end, and again when it is forwarded.
const MOST_WRAPPINGS: usize = 5;
/// An escape begins with the first in any address, with the second in Proofpoint's version 2, and with the third in its 3.
const ESCAPES: [char; 3] = ['%', '-', '*'];

/// What JSON and HTML make of a link's signs, or put between them.
const SPELLINGS: [(&str, &str); 11] = [
    ("\\u0026", "&"),
    ("&#38;", "&"),
    ("&#x26;", "&"),
    ("\\u003d", "="),
    ("&#61;", "="),
    ("&#x3D;", "="),
    ("&#x3d;", "="),
    ("\\/", "/"),
    ("<wbr>", ""),
    ("<wbr/>", ""),
    ("<wbr />", ""),
];
/// A field whose value is an address in base64, as in Sophos's filter: these letters are `http`.
const IN_BASE64: &str = "=aHR0c";

/// With its links spelled out. It keeps its count of lines.
pub(super) fn unescaped(text: &str) -> String {
    let text = SPELLINGS.iter().fold(text.to_owned(), |text, (spelled, meant)| text.replace(spelled, meant));
    let mut plain = String::new();
    let mut rest = text.as_str();
    while let Some(at) = rest.find(IN_BASE64) {
        let (before, field) = rest.split_at(at + 1);
        let length = field.find(|c: char| !c.is_ascii_alphanumeric() && !"+/-_".contains(c)).unwrap_or(field.len());
        let decoded = BASE64_STANDARD_NO_PAD.decode(field[..length].replace('-', "+").replace('_', "/")).ok();
        let address = decoded.and_then(|bytes| String::from_utf8(bytes).ok()).filter(|it| !it.contains('\n'));
        plain.extend([before, address.as_deref().unwrap_or(&field[..length])]);
        rest = &field[length..];
    }
    plain + rest
}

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
