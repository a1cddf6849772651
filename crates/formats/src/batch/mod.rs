//! A stream of many positions: tells each row from the titles, the header and the comments round it.
//! No row vanishes. Each is a text to read or an error, and what is no row is reported.

mod column_names;
mod header;
mod reader;
mod scores;
mod settings;

pub use reader::{Entries, Entry};
pub use settings::Batch;
