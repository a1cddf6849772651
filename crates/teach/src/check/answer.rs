//! Reads a program's line, as the JSON writers of common languages spell it.

use std::fmt;

use plytree_core::error::quoted;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::shown::excerpt;
use super::submission::{Fault, FaultKind};

const EXAMPLE: &str = r#"{"move":"c1","value":-1}"#;
const DEBUGGING_ADVICE: &str = "Write debugging lines to standard error, and only answers to standard output.";
/// No move's name is longer, and ten thousand answers are kept.
const LONGEST_NAME: usize = 1000;
const LONGEST_EXCERPT: usize = 80;

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub mv: Option<WrittenMove>,
    pub value: Option<f64>,
}

/// A move before the game has read it.
#[derive(Clone, Debug, PartialEq)]
pub enum WrittenMove {
    Name(String),
    /// From 0 at the top left.
    Cell {
        row: i32,
        column: i32,
    },
}

/// The fields of an answer, unread. Any others are passed over.
#[derive(Deserialize)]
struct Fields<'a> {
    #[serde(rename = "move", default, borrow, deserialize_with = "even_if_null")]
    mv: Option<&'a RawValue>,
    #[serde(default, borrow, deserialize_with = "even_if_null")]
    value: Option<&'a RawValue>,
}

/// A line with only `null` in its fields is an answer, and one with neither field is not.
fn even_if_null<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Option<&'a RawValue>, D::Error> {
    Deserialize::deserialize(deserializer).map(Some)
}

impl Answer {
    /// A field that is `null` is not given.
    pub(super) fn read(line: &str) -> Result<Answer, Fault> {
        let line = line.trim();
        let fault = |kind: FaultKind, rest: &str| {
            kind.because(format!("The program wrote `{}`{rest}", excerpt(line, LONGEST_EXCERPT)))
        };
        if !line.starts_with('{') {
            let rest = format!(", which is no answer such as {EXAMPLE}. {DEBUGGING_ADVICE}");
            return Err(fault(FaultKind::StrayOutput, &rest));
        }
        let json = with_numbers_quoted(line);
        let Ok(fields) = serde_json::from_str::<Fields>(&json) else {
            let rest = format!(", which is not JSON. An answer is one line with double quotes, such as {EXAMPLE}.");
            return Err(fault(FaultKind::BadAnswer, &rest));
        };
        if fields.mv.is_none() && fields.value.is_none() {
            let rest = format!(", which has no \"move\" or \"value\". {DEBUGGING_ADVICE}");
            return Err(fault(FaultKind::BadAnswer, &rest));
        }

        let mut answer = Answer { mv: None, value: None };
        if let Some(field) = fields.mv.filter(is_given) {
            let rule = ". A move is one of \"legal\", or [row, column].";
            answer.mv = Some(read_move(field).ok_or_else(|| fault(FaultKind::BadAnswer, rule))?);
        }
        if let Some(field) = fields.value.filter(is_given) {
            let rule = ". A value is a number.";
            answer.value = Some(read_number(field).ok_or_else(|| fault(FaultKind::BadAnswer, rule))?);
        }
        Ok(answer)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.mv.is_none() && self.value.is_none()
    }
}

impl fmt::Display for WrittenMove {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            WrittenMove::Name(name) => formatter.write_str(&quoted(name)),
            WrittenMove::Cell { row, column } => write!(formatter, "[{row}, {column}]"),
        }
    }
}

fn is_given(field: &&RawValue) -> bool {
    field.get() != "null"
}

fn read_move(field: &RawValue) -> Option<WrittenMove> {
    if let Ok(name) = serde_json::from_str::<String>(field.get()) {
        return Some(WrittenMove::Name(name.trim().chars().take(LONGEST_NAME).collect()));
    }
    let [row, column]: [&RawValue; 2] = serde_json::from_str(field.get()).ok()?;
    Some(WrittenMove::Cell { row: read_whole_number(row)?, column: read_whole_number(column)? })
}

fn read_number(field: &RawValue) -> Option<f64> {
    let text: String = serde_json::from_str(field.get()).ok()?;
    text.parse().ok()
}

fn read_whole_number(field: &RawValue) -> Option<i32> {
    let number = read_number(field)?;
    (number.fract() == 0.0).then_some(number as i32)
}

/// JSON has no `Infinity` or `NaN`, yet Python and Java write them. As strings, all numbers reach Rust's own parser.
fn with_numbers_quoted(line: &str) -> String {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || "+-.".contains(c);
    let mut json = String::new();
    let mut rest = line;
    let mut is_in_string = false;
    let mut is_escaped = false;
    while let Some(next) = rest.chars().next() {
        let is_word = !is_in_string && is_in_word(next);
        let length = if is_word { rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()) } else { next.len_utf8() };
        let piece = &rest[..length];
        if is_word && piece.parse::<f64>().is_ok() {
            json.extend(["\"", piece, "\""]);
        } else {
            json.push_str(piece);
        }
        if next == '"' && !is_escaped {
            is_in_string = !is_in_string;
        }
        is_escaped = next == '\\' && !is_escaped;
        rest = &rest[length..];
    }
    json
}
