//! Teaching: a search step by step, a quiz on it, class sets, and checking a program. None of it knows the window.

mod average;
pub mod check;
pub mod class;
mod figures;
mod findings;
mod growing;
mod lesson;
mod material;
mod method;
mod number_trees;
pub mod options;
mod order;
mod playback;
mod positions;
pub mod quiz;
pub mod request;
mod steppers;
mod subject;
mod trace;

pub use figures::{Drawing, MOST_WHOLE_NODES};
pub use findings::{Claim, Event, Keep, Update, Visit, Window};
pub use growing::Growth;
pub use lesson::{Lesson, SavedQuiz, check_search};
pub use material::Material;
pub use method::{Asks, CodeLine, LeafRange, Method, Question, Sort};
pub use playback::{Count, LeafCount, Playback};
pub use positions::{GameSubject, value_for_max};
pub use steppers::{
    ALGORITHMS, ALPHA_BETA, Algorithm, DEEPENING, EXPECTIMINIMAX, Estimate, MAX_N, MINIMAX, MONTE_CARLO, NEGAMAX,
    Round, Tally, exact_value_words,
};
pub use subject::{Mover, Node, Root, Subject};
pub use trace::Trace;
