//! Goes through a log in the order in which it was written, and holds each node to what it was given.
//!
//! A node's window is its parent's business, and its value and its cut are its own. Numbers are MAX's here. In
//! `choice.rs` they are those of the node's own player, so that MAX, MIN and negamax have the same rules.

mod chance;
mod choice;
mod span;
mod wins;
mod words;

use plytree_core::tree::numbers::Kind;
use plytree_formats::log::{Moves, SearchLog};
use rustc_hash::FxHashSet;

pub(crate) use span::Span;
use words::Explanation;

use super::{Pruning, WrongStep};
use crate::Agent;

/// The values that inner nodes have returned. A bound that a table gave must be one of them.
#[derive(Default)]
pub struct ReturnedValues(FxHashSet<u64>);

/// What the judge has worked out about one call.
#[derive(Clone, Copy)]
pub(crate) struct NodeFacts {
    pub agent: Agent,
    /// The legal moves that it did not search. Where nobody counted them, 1.
    pub skipped: u32,
    /// Its moves were not counted, and it may have skipped some.
    pub may_have_cut: bool,
    /// The next call searches the same move again.
    pub is_repeated: bool,
}

#[derive(Default)]
pub(super) struct Findings {
    /// By call.
    pub nodes: Vec<NodeFacts>,
    pub first: Option<WrongStep>,
    pub wrong_steps: usize,
    pub height: usize,
    pub is_negamax: bool,
    pub has_windows: bool,
    /// The last root's value is no mere bound.
    pub has_exact_root: bool,
    pub gaps: Gaps,
}

impl Findings {
    /// Whose numbers a node's are.
    pub fn viewpoint(&self, agent: Agent) -> Agent {
        if self.is_negamax { agent } else { Agent::Max }
    }
}

/// How many nodes could not be judged in full.
#[derive(Default)]
pub(super) struct Gaps {
    pub without_moves: usize,
    /// They searched more moves than they had counted.
    pub miscounted: usize,
    pub without_window: usize,
    pub without_probabilities: usize,
    pub unchecked: usize,
    pub cuts_at_a_win: usize,
    /// Moves of a root with no window that were searched as if each were a root.
    pub free_moves: usize,
}

/// A call as it is entered.
#[derive(Clone, Copy)]
struct Entry {
    call: usize,
    agent: Agent,
    ply: usize,
    window: Span,
}

struct Judge<'a> {
    log: &'a SearchLog,
    pruning: Pruning,
    returned: &'a mut ReturnedValues,
    /// Most neighbours differ in their labels, so the same label twice is the same move.
    has_telling_labels: bool,
    /// So far, some move other than a first has had the whole window, which a scout never gives.
    has_whole_later_windows: bool,
    /// From the lowest leaf to the highest.
    leaves: Span,
    /// What a win counts for MAX and for MIN, each in its own numbers.
    wins: [Span; 2],
    /// Those of the replay so far.
    steps: u64,
    entered: usize,
    findings: Findings,
}

pub(super) fn judge(log: &SearchLog, pruning: Pruning, returned: &mut ReturnedValues) -> Findings {
    let unknown = NodeFacts { agent: Agent::Max, skipped: 0, may_have_cut: false, is_repeated: false };
    let findings = Findings {
        nodes: vec![unknown; log.calls().len()],
        is_negamax: log.is_negamax(),
        has_windows: log.calls().iter().any(|call| call.has_window()),
        ..Findings::default()
    };
    let has_telling_labels = has_telling_labels(log);
    let leaves = (0..log.calls().len()).filter(|&call| log.is_leaf(call));
    let leaves: Vec<f64> = leaves.map(|call| log.calls()[call].value).collect();
    let mut judge = Judge {
        log,
        pruning,
        returned,
        has_telling_labels,
        has_whole_later_windows: false,
        leaves: leaves.iter().copied().fold(Span::EMPTY, Span::with),
        wins: wins::of_each_side(&leaves, findings.is_negamax),
        steps: 0,
        entered: 0,
        findings,
    };
    // The replay puts several roots below one node, which takes a step as it is entered and after each of them.
    let steps_above = u64::from(log.has_several_roots());
    for root in log.roots() {
        judge.steps += steps_above;
        let entry = judge.free_entry(root, Agent::Max, 0);
        if entry.window.low > entry.window.high {
            judge.blame(root, judge.steps + 1, |judge| words::inverted_root(judge.voice(entry.agent), entry.window));
        }
        judge.node(entry);
        judge.findings.has_exact_root = entry.window.claim(judge.value(root, entry.agent)).is_exact();
    }
    judge.findings
}

fn has_telling_labels(log: &SearchLog) -> bool {
    let mut same = 0;
    let mut different = 0;
    for call in 0..log.calls().len() {
        for (one, next) in log.children(call).zip(log.children(call).skip(1)) {
            if log.label(one) == log.label(next) {
                same += 1;
            } else {
                different += 1;
            }
        }
    }
    different >= same
}

impl Judge<'_> {
    /// Gives what its leaves prove of its value, which may be more than it returns.
    fn node(&mut self, entry: Entry) -> Span {
        let Entry { call, agent, ply, .. } = entry;
        self.steps += 1;
        self.entered += 1;
        self.findings.nodes[call].agent = agent;
        self.findings.height = self.findings.height.max(ply);
        let value = self.value(call, agent);
        if self.log.is_leaf(call) {
            return Span::only(value);
        }
        let logged = &self.log.calls()[call];
        let gaps = &mut self.findings.gaps;
        gaps.without_moves += usize::from(logged.moves == Moves::Unknown && !logged.is_unchecked);
        let lacks_window = !logged.has_window();
        gaps.without_window += usize::from(lacks_window && ply > 0 && agent != Agent::Chance);
        let proven = match agent {
            _ if logged.is_unchecked => self.unchecked(entry),
            Agent::Chance => self.chance(entry),
            _ => self.choice(entry),
        };
        self.steps += 1;
        self.returned.0.insert(value.to_bits());
        proven
    }

    /// A child, and the step in which its parent takes its value. Gives what the parent may know of that.
    fn child(&mut self, entry: Entry) -> Span {
        let proven = self.node(entry);
        self.steps += 1;
        let value = self.value(entry.call, entry.agent);
        if proven == Span::only(value) { proven } else { entry.window.claim(value) }
    }

    fn unchecked(&mut self, entry: Entry) -> Span {
        self.findings.gaps.unchecked += 1;
        for call in self.log.children(entry.call) {
            self.child(self.free_entry(call, entry.agent.other(), entry.ply + 1));
        }
        Span::ALL
    }

    /// Notes how many moves a node has skipped, once `searched` of them are done. A cut is a step.
    fn skipped_after(&mut self, call: usize, searched: u32) -> u32 {
        let skipped = match self.log.calls()[call].moves {
            Moves::Unknown | Moves::AllTried => 0,
            Moves::Counted(count) => count.saturating_sub(searched),
            Moves::CutShort => 1,
        };
        self.steps += u64::from(skipped > 0);
        self.findings.nodes[call].skipped = skipped;
        skipped
    }

    fn blame(&mut self, call: usize, step: u64, explain: impl FnOnce(&Judge) -> Explanation) {
        self.findings.wrong_steps += 1;
        if self.findings.first.is_none() {
            let Explanation { kind, text, hint } = explain(self);
            self.findings.first = Some(WrongStep { kind, call, step, calls_before: self.entered, text, hint });
        }
    }

    fn judges_cuts(&self) -> bool {
        self.pruning == Pruning::AlphaBeta || (self.pruning == Pruning::AsLogged && self.findings.has_windows)
    }

    fn could_be_from_table(&self, value: f64) -> bool {
        self.returned.0.contains(&value.to_bits())
    }

    fn value(&self, call: usize, agent: Agent) -> f64 {
        self.findings.viewpoint(agent).float_for(self.log.calls()[call].value)
    }

    /// What the log leaves out is taken to be as it should be.
    fn entry(&self, call: usize, usual_agent: Agent, ply: usize, usual_window: Span) -> Entry {
        let logged = &self.log.calls()[call];
        let agent = match logged.player {
            Some(Kind::Max) => Agent::Max,
            Some(Kind::Min) => Agent::Min,
            Some(Kind::Chance) => Agent::Chance,
            None => usual_agent,
        };
        let window = match logged.alpha.zip(logged.beta) {
            _ if self.pruning == Pruning::None => Span::ALL,
            Some((low, high)) => Span { low, high }.seen_by(self.findings.viewpoint(agent)),
            None => usual_window,
        };
        Entry { call, agent, ply, window }
    }

    /// Of a node that may have any window. If it logs none, it has the one that it passes on first.
    fn free_entry(&self, call: usize, usual_agent: Agent, ply: usize) -> Entry {
        let agent = self.entry(call, usual_agent, ply, Span::ALL).agent;
        let first_child = self.log.children(call).next().filter(|_| agent != Agent::Chance);
        let passed = first_child.map(|child| self.entry(child, agent.other(), ply + 1, Span::ALL).window);
        self.entry(call, usual_agent, ply, passed.unwrap_or(Span::ALL))
    }
}
