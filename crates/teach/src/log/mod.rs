//! Judges a search of any game from its log alone. `docs/search-log.md` describes it for users.
//!
//! `judge/` finds the first wrong step, `report.rs` says it, and `steppers/logged.rs` replays the search.

mod effort;
mod judge;
mod nodes;
mod report;
#[cfg(test)]
mod tests;

use plytree_core::tree::numbers::Number;
use plytree_core::words::counted;
use plytree_core::{Cause, Error, Options};
use plytree_formats::link::{LONGEST_POSITION, Link};
use plytree_formats::log::{ImportedLog, SearchLog};

pub use effort::Effort;
pub use judge::ReturnedValues;
use judge::{Findings, NodeFacts};
pub(crate) use nodes::search_tree;
pub use report::{FirstWrongStep, LogReport};

use crate::{ALPHA_BETA, Agent, EXPECTIMINIMAX, MINIMAX, options};

/// In characters. A longer one is a whole board, and would bury the sentence that it stands in.
const LONGEST_NAME: usize = 24;
/// In a link: the site's address, and the step.
const ROOM_FOR_ADDRESS: usize = 300;

/// Which cuts a search should make.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pruning {
    /// Alpha-beta's, if its log has α or β.
    #[default]
    AsLogged,
    AlphaBeta,
    None,
}

impl Pruning {
    /// By the option `algorithm`, which is the only one that a log has.
    pub fn of(given: &Options) -> Result<Pruning, Error> {
        let name = options::ALGORITHM.name;
        given.allow_only("a log", &[name])?;
        let Some(word) = given.get(name) else { return Ok(Pruning::AsLogged) };
        if ALPHA_BETA.is_named(word) {
            Ok(Pruning::AlphaBeta)
        } else if MINIMAX.is_named(word) || EXPECTIMINIMAX.is_named(word) {
            Ok(Pruning::None)
        } else {
            let expected = "alphabeta, minimax or expectiminimax".to_owned();
            Err(Cause::BadValue { name: name.to_owned(), expected, given: word.to_owned() }.into())
        }
    }

    pub fn to_options(self) -> Options {
        match self {
            Pruning::AsLogged => Options::new(),
            Pruning::AlphaBeta => Options::new().with(options::ALGORITHM.name, ALPHA_BETA.option_value),
            Pruning::None => Options::new().with(options::ALGORITHM.name, MINIMAX.option_value),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MistakeKind {
    WrongValue,
    WrongWindow,
    WrongCut,
    MissedCut,
}

impl MistakeKind {
    pub fn name(self) -> &'static str {
        match self {
            MistakeKind::WrongValue => "wrong_value",
            MistakeKind::WrongWindow => "wrong_window",
            MistakeKind::WrongCut => "wrong_cut",
            MistakeKind::MissedCut => "missed_cut",
        }
    }

    pub fn in_words(self) -> &'static str {
        match self {
            MistakeKind::WrongValue => "a wrong value",
            MistakeKind::WrongWindow => "a wrong window",
            MistakeKind::WrongCut => "a wrong cut",
            MistakeKind::MissedCut => "a missed cut",
        }
    }
}

#[derive(Clone, Debug)]
pub struct WrongStep {
    pub kind: MistakeKind,
    /// The wrong node.
    pub call: usize,
    /// Of the replay, at which it shows.
    pub step: u64,
    /// How many calls had been entered before it.
    calls_before: usize,
    /// What happened, and what should have.
    pub text: String,
    /// The bug that usually does this.
    pub hint: String,
}

pub struct JudgedLog {
    pub log: SearchLog,
    pub pruning: Pruning,
    pub effort: Effort,
    findings: Findings,
}

impl JudgedLog {
    pub fn new(log: SearchLog, pruning: Pruning) -> JudgedLog {
        JudgedLog::following(log, pruning, &mut ReturnedValues::default())
    }

    pub fn of(imported: ImportedLog) -> Result<JudgedLog, Error> {
        Ok(JudgedLog::new(imported.log, Pruning::of(&imported.options)?))
    }

    /// For a program that keeps its table from one log to the next.
    pub fn following(log: SearchLog, pruning: Pruning, returned: &mut ReturnedValues) -> JudgedLog {
        let findings = judge::judge(&log, pruning, returned);
        JudgedLog { effort: Effort::of(&log, &findings), log, pruning, findings }
    }

    pub fn first(&self) -> Option<&WrongStep> {
        self.findings.first.as_ref()
    }

    /// Each node is judged by what it was given, so one bug's steps are counted once.
    pub fn wrong_steps(&self) -> usize {
        self.findings.wrong_steps
    }

    /// The most moves below a root.
    pub fn height(&self) -> usize {
        self.findings.height
    }

    pub fn is_negamax(&self) -> bool {
        self.findings.is_negamax
    }

    pub(crate) fn has_windows(&self) -> bool {
        self.findings.has_windows
    }

    pub(crate) fn facts(&self, call: usize) -> NodeFacts {
        self.findings.nodes[call]
    }

    /// Whose numbers a node's are.
    pub(crate) fn viewpoint(&self, agent: Agent) -> Agent {
        self.findings.viewpoint(agent)
    }

    /// What a call returned, for MAX.
    pub(crate) fn value(&self, call: usize) -> Number {
        self.viewpoint(self.facts(call).agent).value_for(Number::decimal(self.log.calls()[call].value))
    }

    /// Its root has the value and the best move that the replay finds.
    pub(crate) fn has_sure_result(&self) -> bool {
        self.findings.has_exact_root && self.first().is_none() && !self.log.has_several_roots()
    }

    /// The calls from its root down to this one.
    pub(crate) fn line_to(&self, call: usize) -> Vec<usize> {
        let leads_there = |&other: &usize| other == call || self.log.below(other).contains(&call);
        let root = self.log.roots().find(leads_there);
        std::iter::successors(root, |&above| self.log.children(above).find(leads_there)).collect()
    }

    /// The place of each of those among its siblings, from 0.
    pub(crate) fn places_to(&self, call: usize) -> Vec<usize> {
        let line = self.line_to(call);
        let of_root = self.log.roots().take_while(|&root| root != line[0]).count();
        let below = line.windows(2).map(|pair| self.log.children(pair[0]).take_while(|&call| call != pair[1]).count());
        std::iter::once(of_root).chain(below).collect()
    }

    /// `1,204 nodes`.
    pub fn size_in_words(&self) -> String {
        counted(&self.log.calls().len().to_string(), "node")
    }

    /// It opens at the first wrong step. `None` if it would be too long to be read back.
    pub fn short_link(&self) -> Option<Link> {
        // A node takes five characters at least.
        let start = (self.log.calls().len() < LONGEST_POSITION / 5).then(|| self.log.packed())?;
        let link =
            Link { game: SearchLog::NAME.to_owned(), start, search: self.pruning.to_options(), ..Link::default() };
        (link.write().len() + ROOM_FOR_ADDRESS < LONGEST_POSITION).then_some(link)
    }
}

/// A call's label, cut to a length that a sentence or a picture can hold.
pub(crate) fn short_label(log: &SearchLog, call: usize) -> String {
    let label = log.label(call);
    match label.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &label[..end]),
        None => label.to_owned(),
    }
}

/// The same, or for a call with no label its place among its siblings, from 0.
pub(crate) fn name_of(log: &SearchLog, call: usize, place: usize) -> String {
    if log.label(call).is_empty() { format!("child {}", place + 1) } else { short_label(log, call) }
}
