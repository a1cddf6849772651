//! Options, saves and bytes in the forms in which JSON carries them to a Web Worker and back.

use nanoserde::{DeJson, SerJson};
use plytree_core::Options;
use plytree_formats::json::Fields;
use plytree_formats::record::Save;

/// Goes as an object of names and values.
#[derive(Clone, Debug, Default, PartialEq, SerJson, DeJson)]
#[nserde(proxy = "Settings")]
pub struct PlainOptions(Options);

type Settings = Fields<String>;

impl PlainOptions {
    pub fn of(options: &Options) -> PlainOptions {
        PlainOptions(options.clone())
    }

    pub fn to_options(&self) -> Options {
        self.0.clone()
    }
}

impl From<&PlainOptions> for Settings {
    fn from(options: &PlainOptions) -> Settings {
        options.0.iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
    }
}

impl From<&Settings> for PlainOptions {
    fn from(settings: &Settings) -> PlainOptions {
        PlainOptions(settings.0.iter().fold(Options::new(), |options, (name, value)| options.with(name, value)))
    }
}

/// Goes as the object in its file.
#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
#[nserde(transparent)]
pub struct PlainSave(pub Box<Save>);

/// Goes as a text with one character for each byte.
#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
#[nserde(proxy = "String")]
pub struct Bytes(pub Vec<u8>);

impl From<&Bytes> for String {
    fn from(bytes: &Bytes) -> String {
        bytes.0.iter().copied().map(char::from).collect()
    }
}

impl From<&String> for Bytes {
    fn from(text: &String) -> Bytes {
        Bytes(text.chars().map(|character| character as u8).collect())
    }
}
