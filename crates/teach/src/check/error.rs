//! Why nothing was checked.

use std::fmt;

use plytree_core::words::{counted, grouped};

use super::request::Bounds;

/// None of these is the submission's fault. The text gives the cause, and a front end adds the option that would help.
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
    /// Any answer would have been right.
    Inconclusive {
        answered: usize,
        is_sampled: bool,
    },
    /// The budget was spent.
    Stopped,
}

impl fmt::Display for CheckError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            CheckError::OutOfRange(Bounds { option, least, most }) => {
                write!(formatter, "{option} should be from {least} to {}", grouped(most))
            }
            CheckError::GameOver => formatter.write_str("the game is over, so there is nothing to ask"),
            CheckError::NoSmallPosition => formatter.write_str("no position is small enough"),
            CheckError::TooDeep { depth, most } => write!(
                formatter,
                "depth {depth} reaches more than {} positions in one search, and each leaf is a question",
                grouped(most)
            ),
            CheckError::OutOfMemory => formatter.write_str("the memory ran out"),
            CheckError::Inconclusive { answered, .. } => write!(
                formatter,
                "this check could tell nothing: a program that does not search would be right in its {} too",
                counted(&answered.to_string(), "position")
            ),
            CheckError::Stopped => formatter.write_str("the check was stopped"),
        }
    }
}

impl std::error::Error for CheckError {}
