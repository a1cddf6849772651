//! Teaching: a search step by step, a quiz on it, class sets, and checking a program. None of it knows the window.

mod average;
pub mod check;
pub mod class;
mod comparison;
#[cfg(not(target_arch = "wasm32"))]
pub mod course;
mod figures;
mod lesson;
pub mod log;
mod method;
mod number_trees;
pub mod options;
mod order;
mod playback;
mod positions;
mod problem;
pub mod quiz;
mod random_trees;
pub mod request;
mod search_tree;
mod state;
mod steppers;
mod table;
#[cfg(not(target_arch = "wasm32"))]
pub mod tournament;
mod trace;

pub use comparison::Comparison;
pub use figures::{Drawing, MOST_WHOLE_NODES, MOST_WHOLE_POSITIONS};
pub use lesson::{Lesson, SavedQuiz, check_search};
pub use method::{Asks, CodeLine, LeafRange, Method, Question, Sort};
pub use playback::{Count, LeafCount, Playback};
pub use positions::{GamePosition, value_for_max};
pub use problem::Problem;
pub use random_trees::TreeGenerator;
pub use search_tree::{Agent, Root, SearchNode, SearchTree};
pub use state::{Claim, Event, Keep, Update, Visit, Window};
pub use steppers::{
    ALGORITHMS, ALPHA_BETA, Algorithm, DEEPENING, EXPECTIMINIMAX, Estimate, MAX_N, MINIMAX, MONTE_CARLO, NEGAMAX,
    Round, Tally, exact_value_words,
};
pub use trace::Trace;
