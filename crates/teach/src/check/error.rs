//! Why nothing was checked.

use std::fmt;

use plytree_core::words::{counted, grouped};
use plytree_core::{Error, Spelling};

use super::request::Bounds;

/// None of these is the submission's fault. The text gives only the cause.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CheckError {
    OutOfRange(Bounds),
    GameOver,
    /// Every ending that was tried has more nodes than are allowed.
    NoSmallPosition,
    /// One search to the goal's depth would reach more than `most` positions.
    TooDeep {
        depth: u32,
        most: usize,
    },
    OutOfMemory,
    /// A search of one move has no cuts.
    NothingToPrune,
    /// Any answer would have been right.
    Inconclusive {
        answered: usize,
        is_sampled: bool,
    },
    /// The same, for a program that is held only to the wins and losses within its depth.
    TooFewResults {
        answered: usize,
    },
    /// The budget was spent.
    Stopped,
}

impl CheckError {
    /// Its cause, and the option that would help.
    pub fn with_advice(self, spelling: Spelling) -> Error {
        let option = |name: &str| spelling.of(name);
        let advice = match self {
            CheckError::OutOfRange(bounds) => return Error::rules(out_of_range(&option(bounds.option), bounds)),
            CheckError::TooDeep { .. } => {
                return Error::rules(match spelling {
                    Spelling::Flag => format!("--{self}; give less depth or a later position"),
                    Spelling::Keyword => format!("{self}; give less depth= or a later position"),
                });
            }
            CheckError::GameOver | CheckError::Stopped => String::new(),
            CheckError::NoSmallPosition => format!("; {} allows more", option("nodes")),
            CheckError::NothingToPrune => return Error::rules(format!("{self}; give more {}", option("depth"))),
            CheckError::OutOfMemory => format!("; give fewer {}", option("nodes")),
            CheckError::Inconclusive { is_sampled: true, .. } => {
                format!("; give more {} or another {}", option("positions"), option("seed"))
            }
            CheckError::TooFewResults { .. } => {
                let evaluate = if spelling == Spelling::Keyword { ", or for your own game evaluate=" } else { "" };
                format!("; let it return its value too, or give more {}{evaluate}", option("positions"))
            }
            CheckError::Inconclusive { is_sampled: false, .. } => "; begin at an earlier position".to_owned(),
        };
        Error::position(format!("{self}{advice}"))
    }
}

fn out_of_range(option: &str, bounds: Bounds) -> String {
    format!("{option} should be from {} to {}", bounds.least, grouped(bounds.most))
}

impl fmt::Display for CheckError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            CheckError::OutOfRange(bounds) => formatter.write_str(&out_of_range(bounds.option, bounds)),
            CheckError::GameOver => formatter.write_str("the game is over, so there is nothing to ask"),
            CheckError::NoSmallPosition => formatter.write_str("no position is small enough"),
            CheckError::TooDeep { depth, most } => write!(
                formatter,
                "depth {depth} reaches more than {} positions in one search, and each leaf is a question",
                grouped(most)
            ),
            CheckError::NothingToPrune => formatter.write_str("a search of one move has nothing to prune"),
            CheckError::OutOfMemory => formatter.write_str("the memory ran out"),
            CheckError::Inconclusive { answered, .. } | CheckError::TooFewResults { answered } => write!(
                formatter,
                "this check could tell nothing: a program that does not search would be right in its {} too",
                counted(&answered.to_string(), "position")
            ),
            CheckError::Stopped => formatter.write_str("the check was stopped"),
        }
    }
}

impl std::error::Error for CheckError {}
