//! What the solvers of games that are won by so many have in common.

pub mod amateur;
pub mod table;
