//! One name, and how to tell it from several.

use plytree_core::Error;
use plytree_core::error::quoted;
use plytree_core::words::is_code;
use unicode_normalization::UnicodeNormalization;

/// These follow a comma without being another name.
const SUFFIXES: [&str; 7] = ["jr", "sr", "ii", "iii", "iv", "phd", "md"];
/// So many capitalised words are more likely three names than one.
const TOO_MANY_WORDS: usize = 6;
/// A byte-order mark is left inside files that were joined, and a zero-width space in what was copied from a page.
const UNSEEN: [char; 2] = ['\u{feff}', '\u{200b}'];

/// With each accent joined to its letter, as the font and a gradebook have it.
pub(super) fn composed(text: &str) -> String {
    text.chars().filter(|c| !UNSEEN.contains(c)).nfc().collect()
}

/// On one line, with single spaces.
pub(super) fn tidy(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || is_code(c)).filter(|word| !word.is_empty());
    words.collect::<Vec<&str>>().join(" ")
}

pub(super) fn word_count(text: &str) -> usize {
    text.split_whitespace().count()
}

pub(super) fn is_address(text: &str) -> bool {
    text.split_once('@').is_some_and(|(user, host)| user.ends_with(char::is_alphanumeric) && !host.is_empty())
}

/// Whether it is in words, and no number, code or address.
pub(super) fn is_in_words(text: &str) -> bool {
    text.contains(char::is_alphabetic) && !text.contains(char::is_numeric) && !is_address(text)
}

/// What is inside quotes is one name, whatever signs it has.
pub(super) fn unquoted(text: &str) -> Option<String> {
    let inside = text.strip_prefix(['"', '“'])?.strip_suffix(['"', '”'])?;
    let has_other_quote = inside.replace("\"\"", "").contains(['"', '“', '”']);
    (!has_other_quote).then(|| tidy(&inside.replace("\"\"", "\"")))
}

/// Mail programs write `Ada Quill <ada@example.org>`.
pub(super) fn with_address(text: &str) -> (&str, Option<&str>) {
    match text.strip_suffix(['>', ')']).and_then(|rest| rest.rsplit_once(['<', '('])) {
        Some((name, address)) if is_address(address) && !name.trim().is_empty() => (name.trim(), Some(address)),
        _ => (text, None),
    }
}

pub(super) fn without_address(text: &str) -> &str {
    with_address(text).0
}

/// `Quill, Ada, Jr.` has two.
fn parts_between_commas(text: &str) -> Vec<&str> {
    let is_suffix = |part: &str| SUFFIXES.contains(&part.replace('.', "").to_lowercase().as_str());
    text.split([',', '，', '、']).map(str::trim).filter(|part| !part.is_empty() && !is_suffix(part)).collect()
}

/// `Quill, Ada` can only be one student, but `Ada Quill, Bo Reyes` has the form of `García López, Ana María`.
pub(super) fn is_surely_surname_first(text: &str) -> bool {
    matches!(parts_between_commas(text)[..], [last, first] if word_count(last) == 1 || word_count(first) == 1)
}

/// Whether even a cell of a table, which is meant for one name, has more.
pub(super) fn is_crowded(cell: &str) -> bool {
    let has_whole_names = |gap: &str| cell.split(gap).filter(|part| word_count(part) > 1).count() > 1;
    parts_between_commas(cell).len() > 2 || ["\n", ";", " and ", " & "].into_iter().any(has_whole_names)
}

pub(super) fn could_be_several(text: &str) -> Error {
    let text = quoted(&tidy(text));
    Error::file(format!("{text} could be several names; give each by itself, or put one name in double quotes"))
}

/// The one name of a line. In a list that `has_surnames_first`, a comma is no sign of a second.
pub(super) fn one_on_line(line: &str, has_surnames_first: bool) -> Result<String, Error> {
    let line = without_address(line.trim());
    if let Some(name) = unquoted(line) {
        return Ok(name);
    }
    if line.starts_with('"') && line.matches('"').count() == 1 {
        return Err(Error::file("a quotation mark is not closed on this line"));
    }
    let has_doubtful_comma =
        parts_between_commas(line).len() == 2 && !has_surnames_first && !is_surely_surname_first(line);
    let has_gap = [";", "\t", "|", " and ", " & "].iter().any(|gap| line.contains(gap));
    let has_wide_gap = ["  ", " / "].iter().any(|gap| line.split(gap).filter(|part| word_count(part) > 1).count() > 1);
    let capitalised = line.split_whitespace().filter(|word| is_capitalised(word)).count();
    if is_crowded(line) || has_doubtful_comma || has_gap || has_wide_gap || capitalised >= TOO_MANY_WORDS {
        return Err(could_be_several(line));
    }
    Ok(tidy(line))
}

fn is_capitalised(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase)
}

/// The names of a line that is the whole list.
pub(super) fn all_on_line(line: &str) -> Result<Vec<String>, Error> {
    let line = line.trim();
    let pieces: Vec<&str> = line.split(';').map(str::trim).filter(|piece| !piece.is_empty()).collect();
    if pieces.len() != 1 && unquoted(line).is_none() {
        return pieces.into_iter().map(|piece| one_on_line(piece, true)).collect();
    }
    if let Some(names) = run_of_names(line) {
        return Ok(names);
    }
    Ok(vec![one_on_line(line.trim_matches(';'), false)?])
}

/// `Ada Quill, Bo Reyes and Cy Tran`: each has several words, and they are too many for one name with a comma.
pub(super) fn run_of_names(line: &str) -> Option<Vec<String>> {
    if unquoted(line).is_some() {
        return None;
    }
    // An address ends its name, so a comma after it is as sure as a semicolon.
    let line = line.replace(">,", ">;");
    let has_only_commas = !line.contains([';', '\t']);
    let separated = line.replace(" and ", ",").replace(" & ", ",").replace('\t', ";");
    let pieces = separated.split(if has_only_commas { ',' } else { ';' }).map(str::trim);
    let names = pieces.filter(|piece| !piece.is_empty()).map(|piece| one_on_line(piece, true).ok());
    let names: Vec<String> = names.collect::<Option<_>>()?;
    let fewest = if has_only_commas { 3 } else { 2 };
    let are_whole = names.iter().all(|name| word_count(name) > 1 && is_in_words(name) && !name.contains('"'));
    (are_whole && names.len() >= fewest).then_some(names)
}
