//! Checks someone's solver against ours, and says where it goes wrong. `docs/check.md` describes it for users.
//!
//! A [`CheckRequest`] is run on a [`Submission`], and gives a [`Report`]. `run.rs` has the steps.

mod answer;
mod board;
mod bugs;
mod checked;
mod criteria;
mod encoding;
mod endings;
mod error;
mod fault_report;
mod grader;
mod hint;
mod logs;
mod lookahead;
mod minimax;
mod mistake;
mod move_order;
mod positions;
#[cfg(not(target_arch = "wasm32"))]
pub mod process;
#[cfg(not(target_arch = "wasm32"))]
mod program;
mod protocol;
mod questioner;
mod report;
mod request;
mod run;
mod sample;
mod shown;
mod submission;
#[cfg(test)]
mod tests;
mod trees;
mod unfit;
mod why;

pub use answer::{Answer, WrittenMove};
pub use board::Board;
pub use checked::Checked;
pub use encoding::{Cells, Encoding};
pub use error::CheckError;
pub use fault_report::FaultReport;
pub use logs::WrongLog;
pub use mistake::{Hint, Mistake, Wanted};
#[cfg(not(target_arch = "wasm32"))]
pub use program::{Program, ProgramError};
pub use questioner::ask_for_move;
pub use report::{Report, json};
pub use request::{Bounds, CheckRequest, DEPTHS, Goal, NODES, POSITIONS, Sampling, Terms, Values, usual_start};
pub use run::{Plan, Progress};
pub use shown::{ShownPosition, shell_word};
pub use submission::{Fault, FaultKind, Submission};
pub use trees::{TreeCheck, TreeFirst, TreeJson, TreeReport, TreeValues};
