//! A log's lines of JSON, among whatever else the program printed.

use std::borrow::Cow;

use plytree_core::error::quoted;
use plytree_core::tree::numbers::Kind;
use plytree_core::words::counted;
use plytree_core::{Error, Place};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Builder, Call, ImportedLog, Moves};
use crate::json::{even_if_null, text_of, with_words_quoted};
use crate::notes::Notes;

pub(crate) const SEARCHED_BYTES: usize = 64 << 10;
const EXAMPLE: &str = r#"{"enter":"b2","player":"max","alpha":"-inf","beta":5,"moves":7}"#;

/// The fields of an event, unread. Any others are passed over. Go and C# write their names with a capital.
#[derive(Deserialize)]
struct Event<'a> {
    #[serde(default, borrow, deserialize_with = "even_if_null", alias = "Enter")]
    enter: Option<&'a RawValue>,
    #[serde(rename = "return", alias = "Return", default, borrow, deserialize_with = "even_if_null")]
    returned: Option<&'a RawValue>,
    #[serde(default, borrow, deserialize_with = "even_if_null", alias = "Alpha")]
    alpha: Option<&'a RawValue>,
    #[serde(default, borrow, deserialize_with = "even_if_null", alias = "Beta")]
    beta: Option<&'a RawValue>,
    #[serde(alias = "Player")]
    player: Option<&'a RawValue>,
    #[serde(alias = "Moves")]
    moves: Option<&'a RawValue>,
    #[serde(alias = "Probability")]
    probability: Option<&'a RawValue>,
    #[serde(rename = "move", alias = "Move")]
    chosen: Option<&'a RawValue>,
    #[serde(alias = "Cut")]
    cut: Option<&'a RawValue>,
    #[serde(alias = "Unchecked")]
    unchecked: Option<&'a RawValue>,
}

/// Takes a log a line at a time, so that a big one is never held as text.
#[derive(Default)]
pub(super) struct LogReader {
    builder: Builder,
    lines: usize,
    other_lines: usize,
    notes: Notes,
    /// Some α or β was more than `null`.
    has_bounds: bool,
}

/// Whether a text is a log, which the program's other output may come before.
pub fn is_meant(text: &str) -> bool {
    let lines = text[..text.floor_char_boundary(SEARCHED_BYTES)].lines().filter_map(events_in);
    ["enter", "return"].into_iter().all(|name| lines.clone().any(|events| has_field(events, name)))
}

fn has_field(json: &str, name: &str) -> bool {
    let is_field = |(at, _): (usize, &str)| {
        let after = json[at + name.len()..].strip_prefix(['"', '\'']);
        json[..at].ends_with(['"', '\'']) && after.is_some_and(|after| after.trim_start().starts_with(':'))
    };
    json.to_ascii_lowercase().match_indices(name).any(is_field)
}

/// A logger may write the time before an event, and a list of events begins with a bracket.
fn events_in(line: &str) -> Option<&str> {
    let begins_object = |&(at, _): &(usize, &str)| line[at + 1..].trim_start().starts_with(['"', '\'']);
    line.match_indices('{').find(begins_object).map(|(at, _)| &line[at..])
}

impl LogReader {
    pub fn take_line(&mut self, line: &str) -> Result<(), Error> {
        self.lines += 1;
        let mut has_event = false;
        if let Some(events) = events_in(line) {
            has_event = self.take_events(events).map_err(|error| error.in_file(Place::Line(self.lines)))?;
        }
        self.other_lines += usize::from(!has_event && !line.trim().is_empty());
        Ok(())
    }

    /// Whether there was any.
    fn take_events(&mut self, events: &str) -> Result<bool, Error> {
        // Most lines are one event in plain JSON.
        if let Ok(event) = serde_json::from_str(events) {
            return self.take(&event);
        }
        let json = with_words_quoted(events);
        let mut rest = &*json;
        let mut has_event = false;
        while let Some(next) = events_in(rest) {
            let mut stream = serde_json::Deserializer::from_str(next).into_iter();
            match stream.next() {
                Some(Ok(event)) => has_event |= self.take(&event)?,
                _ if has_field(next, "enter") || has_field(next, "return") => {
                    let cause = format!("this is not JSON; an event is one line with double quotes, such as {EXAMPLE}");
                    return Err(Error::file(cause));
                }
                _ => break,
            }
            rest = &next[stream.byte_offset()..];
        }
        Ok(has_event)
    }

    fn take(&mut self, event: &Event) -> Result<bool, Error> {
        if let Some(label) = event.enter {
            self.enter(label, event)?;
        }
        if let Some(value) = event.returned {
            self.leave(value, event)?;
        }
        Ok(event.enter.is_some() || event.returned.is_some())
    }

    fn enter(&mut self, label: &RawValue, event: &Event) -> Result<(), Error> {
        let call = Call {
            player: event.player.map(read_player).transpose()?,
            alpha: event.alpha.map(|field| self.read_bound("alpha", field, f64::NEG_INFINITY)).transpose()?,
            beta: event.beta.map(|field| self.read_bound("beta", field, f64::INFINITY)).transpose()?,
            moves: event.moves.map(read_moves).transpose()?.unwrap_or_default(),
            probability: event.probability.map(read_probability).transpose()?,
            is_unchecked: read_switch("unchecked", event.unchecked)? == Some(true),
            line: u32::try_from(self.lines).ok(),
            ..Call::default()
        };
        self.builder.enter(&read_label(label), call)
    }

    fn leave(&mut self, value: &RawValue, event: &Event) -> Result<(), Error> {
        let index = self.builder.leave()?;
        let log = &mut self.builder.log;
        let chosen = event.chosen.and_then(|label| {
            let label = read_label(label);
            log.children(index).filter(|&child| log.label(child) == label).last()
        });
        if event.chosen.is_some() && chosen.is_none() && self.builder.open.is_empty() && !log.is_leaf(index) {
            self.notes.say("A root's \"move\" is the label of none of its children, so it is not judged.");
        }
        let moves = match (event.moves, read_switch("cut", event.cut)?) {
            (Some(count), _) => read_moves(count)?,
            _ if log.calls[index].moves != Moves::Unknown => log.calls[index].moves,
            (None, Some(true)) => Moves::CutShort,
            (None, Some(false)) => Moves::AllTried,
            (None, None) => Moves::Unknown,
        };
        let call = &mut log.calls[index];
        call.value = read_number("return", value)?;
        call.moves = moves;
        call.chosen = chosen.map(|child| child as u32);
        call.is_unchecked |= read_switch("unchecked", event.unchecked)? == Some(true);
        Ok(())
    }

    /// JavaScript writes an infinity as `null`.
    fn read_bound(&mut self, name: &str, field: &RawValue, infinity: f64) -> Result<f64, Error> {
        if field.get() == "null" {
            return Ok(infinity);
        }
        self.has_bounds = true;
        read_number(name, field)
    }

    pub fn finish(self) -> Result<ImportedLog, Error> {
        let mut log = self.builder.finish()?;
        if log.calls.is_empty() {
            return Err(Error::file(format!("no line enters a node; an event is one line, such as {EXAMPLE}")));
        }
        if !self.has_bounds {
            for call in &mut log.calls {
                call.alpha = None;
                call.beta = None;
            }
        }
        let mut notes = self.notes;
        if self.other_lines > 0 {
            notes.say(format!("Passed over {} of other output.", counted(&self.other_lines.to_string(), "line")));
        }
        Ok(ImportedLog::new(log, notes))
    }
}

fn wrong_field(name: &str, field: &RawValue, expected: &str) -> Error {
    Error::file(format!("\"{name}\" is {}, and should be {expected}", quoted(&text_of(field))))
}

fn read_label(field: &RawValue) -> Cow<'_, str> {
    if field.get() == "null" { Cow::Borrowed("") } else { text_of(field) }
}

fn read_player(field: &RawValue) -> Result<Kind, Error> {
    Kind::named(&text_of(field)).ok_or_else(|| wrong_field("player", field, "max, min or chance"))
}

fn read_number(name: &str, field: &RawValue) -> Result<f64, Error> {
    let advice = match field.get() {
        "null" => "a number; JavaScript writes an infinity as null, so log String(value)",
        _ => "a number",
    };
    let number = text_of(field).parse().ok().filter(|number: &f64| !number.is_nan());
    // The addition makes 0 of the −0 that negamax returns.
    number.map(|number| number + 0.0).ok_or_else(|| wrong_field(name, field, advice))
}

fn read_moves(field: &RawValue) -> Result<Moves, Error> {
    let count = text_of(field).trim_end_matches(".0").parse();
    count.map(Moves::Counted).map_err(|_| wrong_field("moves", field, "the number of legal moves"))
}

fn read_probability(field: &RawValue) -> Result<f64, Error> {
    let probability = read_number("probability", field).ok().filter(|number| (0.0..=1.0).contains(number));
    probability.ok_or_else(|| wrong_field("probability", field, "a number from 0 to 1"))
}

fn read_switch(name: &str, field: Option<&RawValue>) -> Result<Option<bool>, Error> {
    field.map(|field| text_of(field).parse().map_err(|_| wrong_field(name, field, "true or false"))).transpose()
}
