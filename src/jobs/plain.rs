//! Options, saves and bytes in the forms in which JSON carries them to a Web Worker and back.

use std::str::Chars;

use nanoserde::{DeJson, DeJsonErr, DeJsonState, SerJson, SerJsonState};

use crate::Options;
use crate::json::Json;
use crate::record::Save;

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct PlainOptions(Vec<(String, String)>);

impl PlainOptions {
    pub fn of(options: &Options) -> PlainOptions {
        PlainOptions(options.iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect())
    }

    pub fn to_options(&self) -> Options {
        self.0.iter().fold(Options::new(), |options, (name, value)| options.with(name, value))
    }
}

/// Goes as the text of its file.
#[derive(Clone, Debug, PartialEq)]
pub struct PlainSave(pub Box<Save>);

impl SerJson for PlainSave {
    fn ser_json(&self, depth: usize, state: &mut SerJsonState) {
        self.0.to_json().ser_json(depth, state);
    }
}

impl DeJson for PlainSave {
    fn de_json(state: &mut DeJsonState, input: &mut Chars) -> Result<Self, DeJsonErr> {
        // The other side has already held it to the limits of the form that it came in.
        let json = Json::parse_within(&String::de_json(state, input)?, usize::MAX);
        let save = json.and_then(|json| Save::from_parsed(&json)).map_err(|_| state.err_parse("a save"))?;
        Ok(PlainSave(Box::new(save)))
    }
}

/// Goes as a text with one character for each byte.
#[derive(Clone, Debug, PartialEq)]
pub struct Bytes(pub Vec<u8>);

impl SerJson for Bytes {
    fn ser_json(&self, depth: usize, state: &mut SerJsonState) {
        self.0.iter().copied().map(char::from).collect::<String>().ser_json(depth, state);
    }
}

impl DeJson for Bytes {
    fn de_json(state: &mut DeJsonState, input: &mut Chars) -> Result<Self, DeJsonErr> {
        Ok(Bytes(String::de_json(state, input)?.chars().map(|c| c as u8).collect()))
    }
}
