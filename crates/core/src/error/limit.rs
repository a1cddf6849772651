//! The limits on the size of input.

use std::fmt;

use crate::words::grouped;

/// A limit that some input is over. Each holds the most that is allowed.
///
/// ```
/// use plytree::{Cause, Limit, record::Save};
///
/// let error = Save::from_json(&"[".repeat(100)).unwrap_err();
/// assert!(matches!(error.cause(), Cause::OverLimit(Limit::JsonDepth(_))));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The bytes of a file that is no save and no graph.
    FileBytes(usize),
    /// The bytes of a save that is read.
    SaveBytes(usize),
    /// The bytes of the save that a game would make.
    WrittenSaveBytes(usize),
    /// The bytes of a graph's file.
    GraphBytes(usize),
    /// The bytes of the SGF or psq games in a batch.
    RecordBytes(usize),
    /// The bytes of one line of a batch.
    LineBytes(usize),
    /// The bytes of a typed position.
    PositionBytes(usize),
    /// The brackets that are open at once in JSON.
    JsonDepth(usize),
    /// The values in a JSON file.
    JsonValues(usize),
    /// The fields of one JSON object.
    JsonFields(usize),
    /// The moves of a game, in all its variations.
    Moves(usize),
    /// The comments and other properties of a game.
    Properties(usize),
    /// The nodes of a graph.
    GraphNodes(usize),
    /// The edges of a graph.
    GraphEdges(usize),
    /// The moves from one node of a graph.
    MovesOfNode(usize),
    /// The characters in a field of a graph.
    FieldCharacters {
        /// The field.
        name: &'static str,
        /// The most that it may have.
        most: usize,
    },
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mib = |bytes: usize| format!("{} MiB", bytes >> 20);
        match *self {
            Limit::FileBytes(most) => write!(formatter, "a file may have at most {}", mib(most)),
            Limit::SaveBytes(most) => write!(formatter, "a save may have at most {}", mib(most)),
            Limit::WrittenSaveBytes(most) => write!(formatter, "its save would have more than {}", mib(most)),
            Limit::GraphBytes(most) => write!(formatter, "a graph may have at most {}", mib(most)),
            Limit::RecordBytes(most) => write!(formatter, "a file of game records may have at most {}", mib(most)),
            Limit::LineBytes(most) => write!(formatter, "a line may have at most {}", mib(most)),
            Limit::JsonDepth(_) => write!(formatter, "the brackets are nested too deeply"),
            Limit::JsonValues(most) => write!(formatter, "a file has at most {most} values"),
            Limit::JsonFields(most) => write!(formatter, "an object has at most {most} fields"),
            Limit::Moves(most) => write!(formatter, "a game may have at most {most} moves, in all its variations"),
            Limit::Properties(_) => {
                write!(formatter, "this game has more comments and other properties than a save can hold")
            }
            Limit::GraphNodes(most) => write!(formatter, "a graph has at most {} nodes", grouped(most)),
            Limit::GraphEdges(most) => write!(formatter, "a graph has at most {} edges", grouped(most)),
            Limit::MovesOfNode(most) => write!(formatter, "a node has at most {} moves", grouped(most)),
            Limit::FieldCharacters { name, most } => {
                write!(formatter, "\"{name}\" has at most {} characters", grouped(most))
            }
            Limit::PositionBytes(most) => {
                write!(formatter, "a position has at most {} KiB; plytree solve --batch reads many", most >> 10)
            }
        }
    }
}
