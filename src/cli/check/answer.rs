//! Reads a program's line, as the JSON writers of common languages spell it.

use std::fmt;

use nanoserde::{SerJson, SerJsonState};
use plytree_core::error::quoted;
use plytree_formats::json::Json;

use super::examinee::{Fault, FaultKind};

const EXAMPLE: &str = r#"{"move":"c1","value":-1}"#;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Answer {
    pub mv: Option<Written>,
    pub value: Option<f64>,
}

/// A move before the game has read it.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Written {
    Name(String),
    /// The row and the column, from 0 at the top left.
    Place(i32, i32),
}

impl Answer {
    /// A field that is `null` is not given.
    pub fn read(line: &str) -> Result<Answer, Fault> {
        let json = Json::parse(&with_numbers_quoted(line)).ok();
        let fields = json.as_ref().map(|json| ["move", "value"].map(|name| json.get(name)));
        let Some([mv, value]) = fields.filter(|fields| fields.iter().any(Option::is_some)) else {
            return Err(no_answer(line, json.is_some()));
        };
        let refuse = |rule: &str| FaultKind::BadAnswer.because(format!("The program wrote {}. {rule}", excerpt(line)));
        let [mv, value] = [mv, value].map(|field| field.filter(|&field| *field != Json::Null));
        let mv = mv.map(|mv| Written::of(mv).ok_or_else(|| refuse("A move is one of \"legal\", or [row, column].")));
        let value = value.map(|value| number(value).ok_or_else(|| refuse("A value is a number.")));
        Ok(Answer { mv: mv.transpose()?, value: value.transpose()? })
    }
}

impl Written {
    fn of(json: &Json) -> Option<Written> {
        /// No move's name is longer, and ten thousand answers are kept.
        const LONGEST_NAME: usize = 1000;
        let whole = |json: &Json| number(json).filter(|number| number.fract() == 0.0).map(|number| number as i32);
        match json.list() {
            Some([row, column]) => Some(Written::Place(whole(row)?, whole(column)?)),
            _ => Some(Written::Name(json.text()?.trim().chars().take(LONGEST_NAME).collect())),
        }
    }
}

impl fmt::Display for Written {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Written::Name(name) => formatter.write_str(&quoted(name)),
            Written::Place(row, column) => write!(formatter, "[{row}, {column}]"),
        }
    }
}

impl SerJson for Written {
    fn ser_json(&self, depth: usize, state: &mut SerJsonState) {
        match self {
            Written::Name(name) => crate::cli::without_codes(name).ser_json(depth, state),
            Written::Place(row, column) => [*row, *column].ser_json(depth, state),
        }
    }
}

fn number(json: &Json) -> Option<f64> {
    json.text()?.parse().ok()
}

/// JSON has no `Infinity` or `NaN`, yet Python and Java write them. As strings, all numbers reach Rust's own parser.
fn with_numbers_quoted(line: &str) -> String {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || "+-.".contains(c);
    let (mut text, mut rest) = (String::new(), line);
    let (mut is_in_string, mut is_escaped) = (false, false);
    while let Some(next) = rest.chars().next() {
        let is_word = !is_in_string && is_in_word(next);
        let length = if is_word { rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()) } else { next.len_utf8() };
        let quote = if is_word && rest[..length].parse::<f64>().is_ok() { "\"" } else { "" };
        text.extend([quote, &rest[..length], quote]);
        is_in_string ^= next == '"' && !is_escaped;
        is_escaped = next == '\\' && !is_escaped;
        rest = &rest[length..];
    }
    text
}

fn no_answer(line: &str, is_json: bool) -> Fault {
    let wrote = format!("The program wrote {}", excerpt(line));
    let debugging = "Write debugging lines to standard error, and only answers to standard output.";
    match (line.starts_with('{'), is_json) {
        (true, true) => {
            FaultKind::BadAnswer.because(format!("{wrote}, which has no \"move\" or \"value\". {debugging}"))
        }
        (true, false) => FaultKind::BadAnswer.because(format!(
            "{wrote}, which is not JSON. An answer is one line with double quotes, such as {EXAMPLE}."
        )),
        _ => FaultKind::StrayOutput.because(format!("{wrote}, which is no answer such as {EXAMPLE}. {debugging}")),
    }
}

fn excerpt(line: &str) -> String {
    format!("`{}`", super::breakdown::shown(line, 80))
}
