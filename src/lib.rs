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
//! The library is the names at this level, and the modules [`games`], [`record`], [`search`] and [`tree`]. With
//! `default-features = false` that is all there is.
//!
//! The default feature `program` adds the window and the command line. Their modules are public for the program's own
//! binary, tests and benchmarks, and may change in any release. So may the crates named `plytree-*`.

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
    Cause, Damage, Error, ErrorKind, Game, IllegalMove, Limit, LinkDamage, Notation, Options, Outcome, Place, Player,
    Setup, Spelling,
};
pub use plytree_formats::Line;
/// The crate of the generator that [`Level::choose`](search::Level::choose) takes, at the version that plytree uses.
pub use rand;
