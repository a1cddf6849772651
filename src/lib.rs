//! Game rules, exact solvers, game trees and save files: the library under the plytree app.
//!
//! ```
//! use plytree::games::Mnk;
//! use plytree::search::{Negamax, Score, Solver, Unlimited};
//! use plytree::{Line, Options};
//!
//! let line = Line::<Mnk>::read(&Options::new(), "b2 b1")?;
//! let mut solver = Negamax::new(line.game);
//! assert_eq!(solver.solve(&line.end(), &mut Unlimited), Ok(Score::Win(5)));
//! # Ok::<(), plytree::Error>(())
//! ```
//!
//! With `default-features = false` the crate has no window and no command line.
//! Modules that these pages do not show belong to the app, and may change in any release.

#[cfg(feature = "program")]
pub mod app;
#[cfg(feature = "program")]
pub mod boards;
#[cfg(all(feature = "program", not(target_arch = "wasm32")))]
pub mod cli;
#[cfg(all(feature = "program", not(target_arch = "wasm32")))]
mod files;
#[cfg(feature = "program")]
pub mod jobs;
#[cfg(feature = "program")]
pub mod platform;
#[cfg(feature = "program")]
pub mod scenes;
#[cfg(feature = "program")]
pub mod ui;

mod library;

pub use library::{games, record, search, tree};
/// The crate of the counts in a [`Census`](search::Census), at the version that plytree uses.
pub use num_bigint;
#[doc(no_inline)]
pub use num_bigint::BigUint;
pub use plytree_core::{
    Cause, Damage, Error, ErrorKind, Game, IllegalMove, Limit, Notation, Options, Outcome, Place, Player, Setup,
};
pub use plytree_formats::Line;
/// The crate of the generator that [`Level::choose`](search::Level::choose) takes, at the version that plytree uses.
pub use rand;
