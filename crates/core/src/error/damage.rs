//! The ways in which a file or a link may be damaged.

use std::fmt;

use super::quoted;

/// What is wrong with the form of a file or a link, whatever game it holds.
///
/// ```
/// use plytree::{Cause, Damage, record::Save};
///
/// let error = Save::from_json("{\"version\": 1, \"ga").unwrap_err();
/// assert_eq!(error.cause(), &Cause::Damaged(Damage::CutShort));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Damage {
    /// There is nothing in it but spaces.
    Empty,
    /// It has bytes that no text has.
    NotText,
    /// It ends too early.
    CutShort,
    /// It goes on after its end.
    TextAfterEnd,
    /// This belongs here, and something else was found.
    Expected(String),
    /// The field of this name is missing.
    MissingField(String),
    /// The field of this name is given twice.
    RepeatedField(String),
    /// A field has the wrong kind of value.
    WrongField {
        /// The field.
        name: &'static str,
        /// What it should hold, in words.
        expected: &'static str,
    },
    /// It lacks the version that every save has.
    NotASave,
    /// A later release wrote this save.
    NewerSave {
        /// The version of its format.
        version: usize,
        /// The latest that this release reads.
        latest: usize,
    },
}

impl fmt::Display for Damage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Damage::Empty => write!(formatter, "the file is empty"),
            Damage::NotText => write!(formatter, "this is not a text file, or is UTF-16 without its byte-order mark"),
            Damage::CutShort => write!(formatter, "the file is cut short"),
            Damage::TextAfterEnd => write!(formatter, "more text follows the end"),
            Damage::Expected(what) => write!(formatter, "expected {what}"),
            Damage::MissingField(name) => write!(formatter, "{} is missing", quoted(name)),
            Damage::RepeatedField(name) => write!(formatter, "{} is given twice", quoted(name)),
            Damage::WrongField { name, expected } => write!(formatter, "\"{name}\" should be {expected}"),
            Damage::NotASave => write!(formatter, "this is not a plytree save: \"version\" should be a number from 1"),
            Damage::NewerSave { version, latest } => write!(
                formatter,
                "a newer plytree wrote this save: its version is {version}, and this one reads up to {latest}"
            ),
        }
    }
}
