//! Reads a program's line, as the JSON writers of common languages spell it.

use std::fmt;

use plytree_core::error::quoted;
use plytree_formats::json::{even_if_null, text_of, with_words_quoted};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::shown::excerpt;
use super::submission::{Fault, FaultKind};

const DEBUGGING_ADVICE: &str = "Write debugging lines to standard error, and only answers to standard output.";
/// No move's name is longer, and ten thousand answers are kept.
const LONGEST_NAME: usize = 1000;
pub(super) const LONGEST_EXCERPT: usize = 80;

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

/// The fields of an answer, unread. A line with only `null` in the first two is an answer, and one with neither is not.
#[derive(Deserialize)]
struct Fields<'a> {
    #[serde(rename = "move", default, borrow, deserialize_with = "even_if_null")]
    mv: Option<&'a RawValue>,
    #[serde(default, borrow, deserialize_with = "even_if_null")]
    value: Option<&'a RawValue>,
    log: Option<&'a RawValue>,
    read: Option<&'a RawValue>,
}

/// A line of the program's. Only a game's answer has a log, and only a tree's has leaves.
pub(super) struct Reply {
    pub answer: Answer,
    /// An event on each line.
    pub log: Option<String>,
    /// The leaves that it read, as JSON.
    pub read: Option<String>,
}

impl Reply {
    /// A field that is `null` is not given. `example` is a good answer.
    pub fn read(line: &str, example: impl Fn() -> String) -> Result<Reply, Fault> {
        let line = line.trim();
        let fault = |kind: FaultKind, rest: &str| {
            kind.because(format!("The program wrote `{}`{rest}", excerpt(line, LONGEST_EXCERPT)))
        };
        if !line.starts_with('{') {
            let rest = format!(", which is no answer such as {}. {DEBUGGING_ADVICE}", example());
            return Err(fault(FaultKind::StrayOutput, &rest));
        }
        let json = with_words_quoted(line);
        let Ok(fields) = serde_json::from_str::<Fields>(&json) else {
            let rest = format!(", which is not JSON. An answer is one line with double quotes, such as {}.", example());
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
        let rule = ". A log is a list of events.";
        let log = fields.log.map(|field| read_events(field).ok_or_else(|| fault(FaultKind::BadAnswer, rule)));
        let log = log.transpose()?.filter(|events| !events.is_empty());
        Ok(Reply { answer, log, read: fields.read.map(|field| field.get().to_owned()) })
    }
}

impl Answer {
    /// `mv` is in JSON.
    pub(super) fn example(mv: &str) -> String {
        format!(r#"{{"move":{mv},"value":-1}}"#)
    }

    pub(super) fn read(line: &str) -> Result<Answer, Fault> {
        Reply::read(line, || Answer::example("\"c1\"")).map(|reply| reply.answer)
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
    if field.get().starts_with('"') || read_number(field).is_some() {
        return Some(WrittenMove::Name(text_of(field).trim().chars().take(LONGEST_NAME).collect()));
    }
    let [row, column]: [&RawValue; 2] = serde_json::from_str(field.get()).ok()?;
    Some(WrittenMove::Cell { row: read_whole_number(row)?, column: read_whole_number(column)? })
}

fn read_number(field: &RawValue) -> Option<f64> {
    text_of(field).parse().ok()
}

fn read_events(field: &RawValue) -> Option<String> {
    let events: Vec<&RawValue> = serde_json::from_str(field.get()).ok()?;
    Some(events.into_iter().flat_map(|event| [text_of(event), "\n".into()]).collect())
}

fn read_whole_number(field: &RawValue) -> Option<i32> {
    let number = read_number(field)?;
    (number.fract() == 0.0).then_some(number as i32)
}
