//! A fault as it is reported: with its position, and the end of the program's error output.

use std::io::{self, Write};

use plytree_formats::json::Object;
use plytree_games::catalog::Listed;

use super::examinee::{Examinee, Fault, FaultKind};
use super::report::{link, write_board};
use crate::cli::without_codes;

const MOST_ERROR_LINES: usize = 15;
const LONGEST_ERROR_LINE: usize = 200;

pub(in crate::cli) struct Breakdown<G: Listed> {
    pub(super) fault: Fault,
    /// Extra answers are found too late to say where.
    pub(super) state: Option<G::State>,
    error_lines: Vec<String>,
}

/// A program's text, short and with nothing that a terminal would obey.
pub(super) fn shown(text: &str, longest: usize) -> String {
    let start: String = text.chars().take(longest).collect();
    without_codes(&start.replace('\t', "    ")) + if start.len() < text.len() { "…" } else { "" }
}

impl<G: Listed> Breakdown<G> {
    pub(super) fn new(fault: Fault, state: &G::State, examinee: &mut dyn Examinee) -> Self {
        let errors = examinee.error_output();
        let lines: Vec<&str> = errors.trim_end().lines().collect();
        let last = &lines[lines.len().saturating_sub(MOST_ERROR_LINES)..];
        Breakdown {
            state: (fault.kind != FaultKind::ExtraAnswers).then(|| state.clone()),
            fault: Fault { message: without_codes(&fault.message), ..fault },
            error_lines: last.iter().map(|line| shown(line, LONGEST_ERROR_LINE)).collect(),
        }
    }

    pub fn to_object(&self, game: &G) -> Object {
        Object::default()
            .with("kind", self.fault.kind.name())
            .with("message", &self.fault.message)
            .with("stderr", &self.error_lines.join("\n"))
            .with("position", &self.state.as_ref().map(|state| game.write_position(state)))
            .with("link", &self.state.as_ref().and_then(|state| link(game, state)))
    }

    pub fn write(&self, game: &G, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.fault.message)?;
        if let Some(state) = &self.state {
            writeln!(out, "\nIt was asked about this position:\n")?;
            write_board(game, state, out)?;
        }
        if !self.error_lines.is_empty() {
            writeln!(out, "\nThe end of its error output:")?;
        }
        self.error_lines.iter().try_for_each(|line| writeln!(out, "  {line}"))
    }
}
