//! What is wrong with an input.

use std::fmt;

use super::{Damage, Error, ErrorKind, IllegalMove, Limit, LinkDamage, Spelling, quoted};

/// The cause of an [`Error`].
///
/// ```
/// use plytree::{Cause, Options, Setup, games::Mnk};
///
/// let error = Mnk::from_options(&Options::new().with("colour", "red")).unwrap_err();
/// assert!(matches!(error.cause(), Cause::UnknownOption { name, .. } if name == "colour"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// No game has this name.
    UnknownGame {
        /// What was given.
        name: String,
        /// The names that there are, as a list in words.
        choices: String,
    },
    /// A text does not say which game it is of.
    NoGameNamed {
        /// The names that there are, as a list in words.
        choices: String,
    },
    /// A rule or an option that its game or search does not have.
    UnknownOption {
        /// What was to have it.
        owner: String,
        /// Its name, with no dashes.
        name: String,
    },
    /// A list of moves goes on after its game is over.
    MoveAfterEnd {
        /// The first move too many, from 1.
        number: usize,
        /// The name of the player who won, unless the game was drawn.
        winner: Option<String>,
    },
    /// A rule is given beside a save or a link, which has its own.
    RuleBesideSave {
        /// Its name, with no dashes.
        name: String,
    },
    /// A file does not have the form of its kind.
    Damaged(Damage),
    /// A link cannot be read.
    DamagedLink(LinkDamage),
    /// The input is too big.
    OverLimit(Limit),
    /// An option's value cannot be read.
    BadValue {
        /// The option's name, with no dashes.
        name: String,
        /// What it takes: `true or false`.
        expected: String,
        /// What was given.
        given: String,
    },
    /// An option has two values.
    Contradiction {
        /// The option's name, with no dashes.
        name: String,
        /// Both values.
        values: [String; 2],
    },
    /// The rules can be read, but the game cannot be played by them. The text says which can.
    UnsupportedRules(String),
    /// A text is not a position of its game. The text says why.
    NotAPosition(String),
    /// No game can reach the position. The text says why.
    Unreachable(String),
    /// A move cannot be played.
    IllegalMove(IllegalMove),
    /// A sentence that names an option, as the one at fault or as one that would help.
    AboutOption {
        /// The words before its name.
        before: String,
        /// Its name, with no dashes.
        name: String,
        /// The words after its name.
        after: String,
    },
    /// A sentence that ends in what to give to an option.
    WantsOption {
        /// The words before the option.
        before: String,
        /// Its name, with no dashes.
        name: &'static str,
        /// The word to give it.
        value: &'static str,
    },
    /// A cause that only a person needs to tell from the others.
    Other(String),
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Error {
        let kind = match cause {
            Cause::UnknownGame { .. } | Cause::NoGameNamed { .. } | Cause::UnknownOption { .. } => ErrorKind::Rules,
            Cause::BadValue { .. } | Cause::Contradiction { .. } | Cause::UnsupportedRules(_) => ErrorKind::Rules,
            Cause::NotAPosition(_) | Cause::Unreachable(_) | Cause::IllegalMove(_) => ErrorKind::Position,
            Cause::Other(_) => ErrorKind::Position,
            Cause::RuleBesideSave { .. } | Cause::AboutOption { .. } | Cause::WantsOption { .. } => ErrorKind::Rules,
            Cause::MoveAfterEnd { .. } => ErrorKind::Position,
            Cause::DamagedLink(_) | Cause::OverLimit(Limit::PositionBytes(_)) => ErrorKind::Position,
            Cause::Damaged(_) | Cause::OverLimit(_) => ErrorKind::File,
        };
        Error::new(kind, cause)
    }
}

impl From<Damage> for Error {
    fn from(damage: Damage) -> Error {
        Cause::Damaged(damage).into()
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Error {
        Cause::OverLimit(limit).into()
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(formatter, Spelling::Flag)
    }
}

impl Cause {
    pub(super) fn write(&self, formatter: &mut fmt::Formatter<'_>, spelling: Spelling) -> fmt::Result {
        match self {
            Cause::UnknownGame { name, choices } => {
                write!(formatter, "{} is not a game: choose {choices}", quoted(name))
            }
            Cause::NoGameNamed { choices } => {
                write!(formatter, "the position does not name its game: give {choices} first")
            }
            Cause::UnknownOption { owner, name } => {
                write!(formatter, "{owner} has no option {}", quoted(&spelling.of(name)))
            }
            Cause::MoveAfterEnd { number, winner } => {
                let ending = winner.as_ref().map_or("the game was drawn".to_owned(), |winner| format!("{winner} won"));
                let when = if *number > 1 { format!(" at move {}", number - 1) } else { String::new() };
                write!(formatter, "move {number} comes after {ending}{when}; end the list there")
            }
            Cause::RuleBesideSave { name } => {
                write!(formatter, "a save or a link has its own rules: leave out {}", spelling.of(name))
            }
            Cause::DamagedLink(damage) => damage.write(formatter, spelling),
            Cause::Damaged(damage) => write!(formatter, "{damage}"),
            Cause::OverLimit(limit) => write!(formatter, "{limit}"),
            Cause::BadValue { name, expected, given } => {
                write!(formatter, "{} is {expected}, not {}", spelling.of(name), quoted(given))
            }
            Cause::Contradiction { name, values: [one, other] } => {
                write!(formatter, "{} is given as both {} and {}", spelling.of(name), quoted(one), quoted(other))
            }
            Cause::UnsupportedRules(why) | Cause::NotAPosition(why) => formatter.write_str(why),
            Cause::Unreachable(flaw) => write!(formatter, "no game reaches this: {flaw}"),
            Cause::IllegalMove(illegal) => write!(formatter, "{illegal}"),
            Cause::AboutOption { before, name, after } => write!(formatter, "{before}{}{after}", spelling.of(name)),
            Cause::WantsOption { before, name, value } => {
                write!(formatter, "{before}{}", spelling.with_value(name, value))
            }
            Cause::Other(sentence) => formatter.write_str(sentence),
        }
    }
}
