//! What a user can ask. The window, the command line and Python only schedule a task and show its result.
//!
//! Each task has three types: a request, such as `SolveRequest`; the work, made by `new(request)`; and a result, such
//! as `SolveResult`. The work's `run(solver, budget)` goes on until it is done or the budget is spent, and may then be
//! called again. Its `result()` gives what is known so far.

pub mod count;
pub mod graph;
pub mod matches;
pub mod outline;
pub mod picture;
pub mod player;
pub mod puzzles;
pub mod reason;
pub mod review;
pub mod solve;
pub mod tree;
