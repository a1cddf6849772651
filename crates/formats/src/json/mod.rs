//! JSON that plytree writes and reads back, as types that derive nanoserde's `SerJson` and `DeJson`.
//!
//! Read such a type with [`read`], never with `deserialize_json`: on a damaged file nanoserde's derived readers hang,
//! panic or overflow the stack. The JSON of other programs goes through serde_json, in `foreign`.

mod check;
mod fields;
pub(crate) mod foreign;
mod loose;
pub mod quick;

use nanoserde::{DeJson, DeJsonErr, DeJsonErrReason, SerJson};
use plytree_core::{Damage, Error, Place};

pub(crate) use check::{MOST_FIELDS, MOST_VALUES, check};
pub use fields::{Fields, Joined, Tolerant};
pub use loose::{even_if_null, text_of, with_words_quoted};

use crate::text::without_byte_order_mark;

/// Reads a file that may be damaged. Fields that `T` does not have are ignored.
pub fn read<T: DeJson>(text: &str) -> Result<T, Error> {
    let text = without_byte_order_mark(text);
    check(text, MOST_VALUES)?;
    T::deserialize_json(text).map_err(wrong_type)
}

/// The text is whole JSON, but not that of the type.
fn wrong_type(error: DeJsonErr) -> Error {
    let damage = match error.msg {
        DeJsonErrReason::MissingKey(name) => Damage::MissingField(name),
        DeJsonErrReason::UnexpectedToken(_, wanted) => Damage::Expected(in_plain_words(&wanted).to_owned()),
        DeJsonErrReason::NoSuchEnum(_) => Damage::Expected("another name".to_owned()),
        DeJsonErrReason::OutOfRange(_) => Damage::Expected("a smaller number".to_owned()),
        _ => Damage::Expected("another kind of value".to_owned()),
    };
    Error::from(damage).at(Place::Character { line: error.line + 1, column: error.col })
}

/// nanoserde's name for a token, as a message calls it.
fn in_plain_words(token: &str) -> &str {
    match token {
        "[" => "a list, in square brackets",
        "{" => "an object, in braces",
        "string" | "String" => "a text, in quotes",
        "unsigned integer" => "a whole number from 0",
        "signed integer" => "a whole number",
        "floating point" => "a number",
        "boolean" => "true or false",
        other => other,
    }
}

/// An object with one field to a line, for files that people may open.
pub fn pretty(object: &impl SerJson) -> String {
    let compact = object.serialize_json();
    let mut text = String::with_capacity(compact.len());
    let mut depth = 0;
    let mut is_in_string = false;
    let mut is_escaped = false;
    for character in compact.chars() {
        if is_in_string {
            is_in_string = is_escaped || character != '"';
            is_escaped = !is_escaped && character == '\\';
            text.push(character);
            continue;
        }
        match character {
            '"' => is_in_string = true,
            '{' | '[' => depth += 1,
            '}' | ']' => depth -= 1,
            _ => {}
        }
        match character {
            '{' if depth == 1 => text.push_str("{\n  "),
            ':' if depth == 1 => text.push_str(": "),
            ',' if depth == 1 => text.push_str(",\n  "),
            '}' if depth == 0 => text.push_str("\n}\n"),
            _ => text.push(character),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use plytree_core::{Cause, Limit};

    use super::*;

    #[derive(Debug, Default, PartialEq, SerJson, DeJson)]
    struct Sample {
        count: usize,
        name: Option<String>,
        #[nserde(default)]
        scores: Tolerant<Fields<Tolerant<u8>>>,
    }

    fn cause_of(text: &str) -> Cause {
        read::<Sample>(text).unwrap_err().cause().clone()
    }

    #[test]
    fn what_would_hang_or_panic_is_refused() {
        assert_eq!(cause_of(r#"{"count":1,"z":["#), Cause::Damaged(Damage::CutShort));
        assert_eq!(cause_of(r#"{"count":1,"z":}"#), Cause::Damaged(Damage::Expected("a value".to_owned())));
        assert_eq!(cause_of(r#"{"count":1}{}"#), Cause::Damaged(Damage::TextAfterEnd));
        assert_eq!(cause_of(r#"{"count":1,"count":2}"#), Cause::Damaged(Damage::RepeatedField("count".to_owned())));
        assert!(matches!(cause_of(r#"{"count":1,"z":1e999}"#), Cause::Damaged(Damage::Expected(_))));
        assert!(matches!(cause_of(&"[".repeat(50_000)), Cause::OverLimit(Limit::JsonDepth(_))));
    }

    #[test]
    fn a_wrong_type_is_named_with_its_place() {
        let error = read::<Sample>("{\n\"count\": \"1\"}").unwrap_err();
        assert_eq!(error.to_string(), "line 2, column 13: expected a whole number from 0");
        assert_eq!(cause_of("\u{feff}{}"), Cause::Damaged(Damage::MissingField("count".to_owned())));
    }

    #[test]
    fn a_tolerant_field_of_another_type_is_none() {
        let sample: Sample = read(r#"{"scores":{"a":[1,{"b":2}],"c":3,"d":300},"count":1,}"#).unwrap();
        assert_eq!(sample.scores.serialize_json(), r#"{"a":null,"c":3,"d":null}"#);
        assert_eq!(read(r#"{"scores":[{}],"count":1}"#), Ok(Sample { count: 1, ..Sample::default() }));
    }

    #[test]
    fn only_the_outermost_fields_get_a_line() {
        let sample = Sample { name: Some("\\\",{:\\".to_owned()), ..Sample::default() };
        let more: Fields<Vec<u8>> = Fields(vec![("list".to_owned(), vec![1, 2])]);
        let text = pretty(&Joined { first: &sample, second: &more });
        let lines = [r#""count": 0,"#, r#""name": "\\\",{:\\","#, r#""scores": null,"#, r#""list": [1,2]"#];
        assert_eq!(text, format!("{{\n  {}\n}}\n", lines.join("\n  ")));
        assert_eq!(read(&text), Ok(sample));
    }
}
