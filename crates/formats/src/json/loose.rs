//! JSON as the print statements of common languages write it.

use std::borrow::Cow;

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// For a field whose `null` says more than its absence.
pub fn even_if_null<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Option<&'a RawValue>, D::Error> {
    Deserialize::deserialize(deserializer).map(Some)
}

/// A string without its quotes, and any other value as it is written.
pub fn text_of(field: &RawValue) -> Cow<'_, str> {
    let json = field.get();
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside) if inside.contains('\\') => Cow::Owned(serde_json::from_str(json).unwrap_or(inside.to_owned())),
        Some(inside) => Cow::Borrowed(inside),
        None => Cow::Borrowed(json),
    }
}

/// JSON has no `Infinity`, `inf` or `NaN`, yet Python, Java and C++ write them. As strings they reach Rust's own parser.
pub fn with_words_quoted(line: &str) -> Cow<'_, str> {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-' | b'.');
    let bytes = line.as_bytes();
    let mut json = String::new();
    let mut copied = 0;
    let mut at = 0;
    while let Some(byte) = bytes.get(at) {
        if !is_in_word(byte) {
            at = if *byte == b'"' { end_of_string(bytes, at + 1) } else { at + 1 };
            continue;
        }
        let end = at + bytes[at..].iter().take_while(|byte| is_in_word(byte)).count();
        let word = &line[at..end];
        let is_foreign = |number: f64| !number.is_finite() || serde_json::from_str::<IgnoredAny>(word).is_err();
        if word.parse().is_ok_and(is_foreign) {
            json.reserve(line.len() - copied + 8);
            json.extend([&line[copied..at], "\"", word, "\""]);
            copied = end;
        }
        at = end;
    }
    if copied == 0 { Cow::Borrowed(line) } else { Cow::Owned(json + &line[copied..]) }
}

/// After its closing quote.
fn end_of_string(bytes: &[u8], mut at: usize) -> usize {
    while let Some(&byte) = bytes.get(at).filter(|&&byte| byte != b'"') {
        at += if byte == b'\\' { 2 } else { 1 };
    }
    at + 1
}
