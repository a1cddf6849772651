//! The logs that come with a program's answers.

use std::fmt;

use plytree_core::words::{float, plural};
use plytree_formats::log::{ImportedLog, SearchLog};

use super::Checked;
use super::shown::{ShownPosition, play_command};
use super::submission::{Fault, FaultKind};
use crate::comparison::is_close;
use crate::log::{JudgedLog, LogReport, Pruning, ReturnedValues};

/// The smallest log that has a wrong step.
#[derive(Clone, Debug)]
pub struct WrongLog {
    pub position: ShownPosition,
    pub report: LogReport,
    /// A long log has none.
    pub link: Option<String>,
}

#[derive(Default)]
pub(super) struct LogJudge {
    /// Every answer must have one, and must prune.
    pub is_demanded: bool,
    pub judged: usize,
    pub smallest_wrong: Option<WrongLog>,
    /// Of the deepest.
    height: usize,
    returned: ReturnedValues,
}

impl LogJudge {
    pub fn new(is_demanded: bool) -> LogJudge {
        LogJudge { is_demanded, ..LogJudge::default() }
    }

    /// Whether the log is wrong. `events` has one on each line, and `value` is the answer's.
    pub fn judge<G: Checked>(
        &mut self,
        game: &G,
        state: &G::State,
        events: Option<&str>,
        value: Option<f64>,
    ) -> Result<bool, Fault> {
        let Some(events) = events else {
            let cause = "The program gave no \"log\". Its pruning is checked by the list of its search's events.";
            return if self.is_demanded { Err(FaultKind::BadAnswer.because(cause)) } else { Ok(false) };
        };
        let damaged = |error| FaultKind::BadAnswer.because(format!("The program's \"log\" cannot be read: {error}."));
        let log = ImportedLog::read(events).map_err(damaged)?.log;
        if let Some(value) = value.filter(|&value| !has_root_with(&log, value)) {
            let cause = "It must be that of this answer's search, so empty it before each question";
            let value = float(value);
            return Err(
                FaultKind::BadAnswer.because(format!("No root of the program's \"log\" returns its {value}. {cause}."))
            );
        }
        let pruning = if self.is_demanded { Pruning::AlphaBeta } else { Pruning::AsLogged };
        let judged = JudgedLog::following(log, pruning, &mut self.returned);
        self.judged += 1;
        // The loop at the root may be outside the log.
        self.height = self.height.max(judged.height() + usize::from(judged.log.has_several_roots()));
        let is_smaller = |smallest: &WrongLog| judged.log.calls().len() < smallest.report.nodes;
        if judged.first().is_some() && self.smallest_wrong.as_ref().is_none_or(is_smaller) {
            let link = judged.short_link().map(|link| link.write()).filter(|link| play_command(link).is_some());
            self.smallest_wrong =
                Some(WrongLog { position: ShownPosition::new(game, state), report: judged.report(), link });
        }
        Ok(judged.first().is_some())
    }

    /// After the last answer. A log that stops short of the search would pass with any pruning.
    pub fn shallowness(&self, deepest_search: usize) -> Option<Fault> {
        (self.is_demanded && self.judged > 0 && self.height < deepest_search).then(|| {
            let height = plural(self.height, "move");
            let cause = "Log every call of the search, the leaves too";
            FaultKind::BadAnswer
                .because(format!("The program's logs go only {height} deep, of {deepest_search}. {cause}."))
        })
    }
}

/// A log's numbers may be either player's.
fn has_root_with(log: &SearchLog, value: f64) -> bool {
    log.roots().any(|root| is_close(log.calls()[root].value.abs(), value.abs()))
}

impl fmt::Display for WrongLog {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "Its smallest log that goes wrong is of this position:\n\n{}", self.position)?;
        write!(formatter, "{}", self.report.text)?;
        match self.link.as_deref().and_then(play_command) {
            Some(command) => writeln!(formatter, "\nSee its search: {command}"),
            None => Ok(()),
        }
    }
}
