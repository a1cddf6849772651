//! What a user can ask. The window, the command line and Python only schedule a task and show its result.
//!
//! Each task has three types: a request, such as `SolveRequest`; the work, made from it by `new`; and a result, such
//! as `SolveResult`. The work's `run(solver, budget)` goes on until it is done or the budget is spent, and may then be
//! called again. Its `result` gives what is known so far.
//!
//! A task that shares its time among many positions has the seconds in its request, and its `run` takes a
//! [clock](clock::Clock) too. Its budget then only pauses it.

pub mod clock;
pub mod count;
pub mod graph;
pub mod knowledge;
pub mod matches;
pub mod outline;
pub mod picture;
pub mod player;
pub mod puzzles;
pub mod reason;
pub mod review;
mod search_time;
pub mod solve;
pub mod solvers;
pub mod threads;
pub mod tree;
pub mod value;
