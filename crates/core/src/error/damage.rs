//! The ways in which a file or a link may be damaged.

use std::fmt;

use super::{Cause, Error, Spelling, quoted};

/// What is wrong with the form of a file, whatever game it holds.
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
    /// It breaks the syntax of JSON, as the parser says.
    NotJson(String),
    /// The field of this name is missing.
    MissingField(String),
    /// The field of this name is given twice.
    RepeatedField(String),
    /// The field of this name has nothing in it but spaces.
    EmptyField(&'static str),
    /// A field has the wrong kind of value.
    WrongField {
        /// The field.
        name: &'static str,
        /// What it should hold, in words.
        expected: &'static str,
    },
    /// It has more than one game, where one is wanted.
    SecondGame,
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
            Damage::NotJson(cause) => formatter.write_str(cause),
            Damage::EmptyField(name) => write!(formatter, "\"{name}\" is empty"),
            Damage::SecondGame => formatter.write_str(
                "a second game begins; plytree solve --batch takes them all, and the window offers a choice",
            ),
            Damage::NotASave => write!(formatter, "this is not a plytree save: \"version\" should be a number from 1"),
            Damage::NewerSave { version, latest } => write!(
                formatter,
                "a newer plytree wrote this save: its version is {version}, and this one reads up to {latest}"
            ),
        }
    }
}

/// What is wrong with a link.
///
/// ```
/// use plytree::{Cause, Line, LinkDamage, games::Nim};
///
/// let error = Line::<Nim>::from_link("#game=nim&piles=1").unwrap_err();
/// assert_eq!(error.cause(), &Cause::DamagedLink(LinkDamage::CutShort));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkDamage {
    /// It has more than this many bytes.
    TooLong(usize),
    /// It has no field `game`.
    NoGame,
    /// It has lost its end, and with that its version.
    CutShort,
    /// It ends in this, and not in a number.
    BadVersion(String),
    /// It is of this version, which a later release wrote.
    Newer(String),
    /// Its rules, position or moves are refused.
    Content(Box<Error>),
}

impl LinkDamage {
    /// Whatever is wrong with a link's content is the link's own fault, and no flag's.
    pub fn around(error: Error) -> Error {
        LinkDamage::Content(Box::new(error)).into()
    }

    pub(super) fn write(&self, formatter: &mut fmt::Formatter<'_>, spelling: Spelling) -> fmt::Result {
        formatter.write_str("the link ")?;
        match self {
            LinkDamage::TooLong(most) => write!(formatter, "is too long: the most is {} KiB", most >> 10),
            LinkDamage::NoGame => write!(formatter, "names no game"),
            LinkDamage::CutShort => write!(formatter, "is cut short: it should end in its version, such as &v=1"),
            LinkDamage::BadVersion(end) => {
                write!(formatter, "should end in the number of its version, not in {}", quoted(end))
            }
            LinkDamage::Newer(version) => {
                write!(formatter, "is of version {}, which needs a newer plytree", quoted(version))
            }
            LinkDamage::Content(error) => write!(formatter, "is damaged: {}", error.spelled(spelling)),
        }
    }
}

impl From<LinkDamage> for Error {
    fn from(damage: LinkDamage) -> Error {
        Cause::DamagedLink(damage).into()
    }
}

impl fmt::Display for LinkDamage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(formatter, Spelling::Flag)
    }
}
