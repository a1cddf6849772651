//! Solvers with the bugs that people write. They choose the positions of a sample, and they explain wrong answers.

pub mod flawed_search;
pub mod graph;
pub mod misplayed;
pub mod passless;
pub mod revealing;
mod variant;
pub mod wrong_rules;
