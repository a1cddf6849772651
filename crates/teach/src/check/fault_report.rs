//! A fault as it is reported: with its position, and the end of the program's error output.

use plytree_core::words::without_codes;
use std::fmt;

use super::Checked;

use super::shown::{ShownPosition, excerpt};
use super::submission::{Fault, FaultKind, Submission};

const MOST_ERROR_LINES: usize = 15;
const LONGEST_ERROR_LINE: usize = 200;

#[derive(Clone, Debug)]
pub struct FaultReport {
    pub kind: FaultKind,
    /// In whole sentences.
    pub message: String,
    /// What was asked. Extra answers are found too late to say where.
    pub position: Option<Box<ShownPosition>>,
    pub error_lines: Vec<String>,
}

impl FaultReport {
    pub(super) fn new<G: Checked>(fault: Fault, game: &G, state: &G::State, submission: &mut dyn Submission) -> Self {
        FaultReport::at(fault, ShownPosition::new(game, state), submission)
    }

    pub(super) fn at(fault: Fault, position: ShownPosition, submission: &mut dyn Submission) -> Self {
        let errors = submission.error_output();
        let lines: Vec<&str> = errors.trim_end().lines().collect();
        let last_lines = &lines[lines.len().saturating_sub(MOST_ERROR_LINES)..];
        let has_position = fault.kind != FaultKind::ExtraAnswers;
        FaultReport {
            kind: fault.kind,
            message: without_codes(&fault.message),
            position: has_position.then(|| Box::new(position)),
            error_lines: last_lines.iter().map(|line| excerpt(line, LONGEST_ERROR_LINE)).collect(),
        }
    }
}

impl fmt::Display for FaultReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{}", self.message)?;
        if let Some(position) = &self.position {
            write!(formatter, "\nIt was asked about this position:\n\n{position}")?;
        }
        if !self.error_lines.is_empty() {
            writeln!(formatter, "\nThe end of its error output:")?;
        }
        for line in &self.error_lines {
            writeln!(formatter, "  {line}")?;
        }
        Ok(())
    }
}
