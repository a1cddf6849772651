//! Text from people and other programs, made into a position, a game or a tree. No other module guesses at input.
//!
//! `documents` has the dialects that name their own game, `positions` those of one game's positions, and `trees` those
//! of trees. The library's lenient readers, such as [`Line::read`](crate::Line::read), are defined here too.

pub mod batch;
mod csv;
mod decode;
mod documents;
mod guess;
mod imported;
mod input_report;
pub mod json;
mod line;
pub mod link;
mod listed;
mod literal;
pub mod log;
mod notes;
mod packed;
mod page;
mod plain_columns;
mod positions;
mod prose;
mod reading;
pub mod record;
pub mod roster;
pub mod submissions;
mod text;
mod tokens;
pub mod trees;
mod typed;

pub use decode::{LARGEST_FILE, Lines, decode, decode_file, lines};
pub use documents::collection::{RecordText, records_in};
pub use imported::ImportedGame;
pub use input_report::{InputReport, SearchOptions};
pub use line::Line;
pub(crate) use line::read_numbered_move;
pub use listed::Open;
pub use notes::Notes;
pub use plain_columns::after_plain_columns;
pub use reading::{Expected, Imported, OnScreen, read, read_game};
pub use trees::{ImportedTree, SearchCheck};
