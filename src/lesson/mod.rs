//! Teaching: a search step by step, a quiz on it, and the review of a game. None of it knows the window.

mod figures;
mod method;
mod narration;
mod nested;
mod number;
mod playback;
mod positions;
pub(crate) mod quiz;
pub mod review;
mod subject;
mod trace;

pub(crate) use figures::{Drawing, MOST_WHOLE_NODES};
pub use method::{Algorithm, Method, Sort};
pub use nested::NumberTree;
pub use number::Number;
pub use playback::Playback;
pub use positions::GameSubject;
pub use subject::{Spot, Subject};
pub use trace::{Event, Trace};
