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
pub fn with_words_quoted(line: &str) -> String {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
    let bytes = line.as_bytes();
    let mut json = String::with_capacity(line.len() + 8);
    let mut copied = 0;
    let mut at = 0;
    let mut is_in_string = false;
    while let Some(byte) = bytes.get(at) {
        if is_in_string || !is_in_word(byte) {
            is_in_string ^= *byte == b'"';
            at += if *byte == b'\\' && is_in_string { 2 } else { 1 };
            continue;
        }
        let end = at + bytes[at..].iter().take_while(|byte| is_in_word(byte)).count();
        let word = &line[at..end];
        let is_foreign = |number: f64| !number.is_finite() || serde_json::from_str::<IgnoredAny>(word).is_err();
        if word.parse().is_ok_and(is_foreign) {
            json.extend([&line[copied..at], "\"", word, "\""]);
            copied = end;
        }
        at = end;
    }
    json + &line[copied..]
}
