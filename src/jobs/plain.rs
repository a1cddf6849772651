//! Options, saves and bytes in the forms in which JSON carries them to a Web Worker and back.

use std::str::Chars;

use nanoserde::{DeJson, DeJsonErr, DeJsonState, SerJson, SerJsonState};
use plytree_core::Options;
use plytree_formats::record::Save;

/// Goes as a list of names and values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlainOptions(Options);

impl PlainOptions {
    pub fn of(options: &Options) -> PlainOptions {
        PlainOptions(options.clone())
    }

    pub fn to_options(&self) -> Options {
        self.0.clone()
    }
}

impl SerJson for PlainOptions {
    fn ser_json(&self, depth: usize, state: &mut SerJsonState) {
        self.0
            .iter()
            .flat_map(|(name, value)| [name, value])
            .map(str::to_owned)
            .collect::<Vec<String>>()
            .ser_json(depth, state);
    }
}

impl DeJson for PlainOptions {
    fn de_json(state: &mut DeJsonState, input: &mut Chars) -> Result<Self, DeJsonErr> {
        let texts: Vec<String> = Vec::de_json(state, input)?;
        Ok(PlainOptions(texts.chunks_exact(2).fold(Options::new(), |options, pair| options.with(&pair[0], &pair[1]))))
    }
}

/// Goes as the object in its file.
#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
#[nserde(transparent)]
pub struct PlainSave(pub Box<Save>);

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
