//! What a game is, and the searches that work for any: traits, values, the strict notation and trees.

pub mod error;
pub mod game;
pub mod notation;
pub mod search;
pub mod tree;
pub mod words;

pub use error::{Cause, Damage, Error, ErrorKind, IllegalMove, Limit, LinkDamage, Place, Spelling};
pub use game::{Game, Outcome, Player};
pub use notation::{Notation, Options, Setup};
