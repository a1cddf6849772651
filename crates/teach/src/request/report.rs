//! A search as data. These types are the schema of `trace --json`, and a field that is `None` is left out.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::io::{self, Write};

use nanoserde::{SerJson, SerJsonState};
use plytree_core::search::Budget;
use plytree_core::tree::numbers::Number;
use plytree_formats::InputReport;
use plytree_formats::json::quick::{Text, Whole, Wholes};

use super::leaves::NumberedLeaves;
use crate::log::FirstWrongStep;
use crate::{Agent, Event, Trace};

pub struct Report {
    pub summary: Summary,
    pub steps: StepReports,
}

/// Of the whole search. Children and leaves are numbered from 1.
#[derive(Clone, Debug, Default, PartialEq, SerJson)]
pub struct Summary {
    /// The rounds of iterative deepening.
    pub iterations: Option<Vec<RoundReport>>,
    /// The root's, in a Monte Carlo search.
    pub children: Option<Vec<ChildReport>>,
    pub exploration: Option<Number>,
    #[nserde(serialize_none_as_null)]
    pub value: Option<NodeValue>,
    /// The leaves, in the order in which they were read.
    #[nserde(proxy = "Wholes<_>")]
    pub read: Option<Vec<u32>>,
    #[nserde(proxy = "Wholes<_>")]
    pub pruned: Option<Vec<u32>>,
    /// What the numbers mean, in a game that is not searched to its end.
    pub estimate: Option<String>,
    #[nserde(serialize_none_as_null)]
    pub best: Option<usize>,
    pub line: Vec<usize>,
    /// The value, where no decimal is exact.
    pub fraction: Option<String>,
    /// Beside a Monte Carlo search: the true value, or null if it is not known.
    pub exact: Option<Option<Number>>,
    /// Of a log: its first wrong step, or null.
    pub first: Option<Option<FirstWrongStep>>,
    pub input: InputReport,
}

#[derive(Clone, Debug, PartialEq, SerJson)]
pub struct RoundReport {
    pub depth: usize,
    pub value: Number,
    #[nserde(serialize_none_as_null)]
    pub best: Option<usize>,
    pub leaves: u64,
    pub unordered_leaves: u64,
}

#[derive(Clone, Debug, PartialEq, SerJson)]
pub struct ChildReport {
    pub visits: u32,
    #[nserde(serialize_none_as_null)]
    pub mean: Option<Number>,
}

#[derive(Clone, Debug, PartialEq, SerJson)]
pub struct StepReport {
    #[nserde(proxy = "Whole")]
    pub step: u64,
    pub kind: StepKind,
    /// The children that lead to it from the root.
    #[nserde(proxy = "Wholes<_>")]
    pub node: Vec<usize>,
    /// `max`, `min`, `chance`, or a player's number.
    #[nserde(proxy = "Text")]
    pub player: Cow<'static, str>,
    /// The leaf that it read.
    #[nserde(proxy = "Whole")]
    pub leaf: Option<u32>,
    /// Of the round, in iterative deepening.
    pub depth: Option<usize>,
    pub alpha: Option<Number>,
    pub beta: Option<Number>,
    /// Of a Monte Carlo search's random game.
    pub result: Option<Number>,
    pub visits: Option<u32>,
    /// Null before the first visit.
    pub mean: Option<Option<Number>>,
    #[nserde(serialize_none_as_null)]
    pub value: Option<NodeValue>,
    #[nserde(serialize_none_as_null)]
    pub bound: Option<Bound>,
    #[nserde(proxy = "Text")]
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, SerJson)]
pub enum StepKind {
    #[nserde(rename = "enter")]
    Enter,
    #[nserde(rename = "leaf")]
    Leaf,
    #[nserde(rename = "hit")]
    Hit,
    #[nserde(rename = "update")]
    Update,
    #[nserde(rename = "cut")]
    Cut,
    #[nserde(rename = "return")]
    Return,
    #[nserde(rename = "select")]
    Select,
    #[nserde(rename = "expand")]
    Expand,
    #[nserde(rename = "rollout")]
    Rollout,
    #[nserde(rename = "backup")]
    Backup,
}

/// What a node's value says of its true value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerJson)]
pub enum Bound {
    #[nserde(rename = "upper")]
    Upper,
    #[nserde(rename = "exact")]
    Exact,
    #[nserde(rename = "lower")]
    Lower,
}

/// In JSON a number, or a list of them.
#[derive(Clone, Debug, PartialEq)]
pub enum NodeValue {
    ForMax(Number),
    ForEachPlayer(Vec<Number>),
}

impl SerJson for NodeValue {
    fn ser_json(&self, depth: usize, state: &mut SerJsonState) {
        match self {
            NodeValue::ForMax(number) => number.ser_json(depth, state),
            NodeValue::ForEachPlayer(numbers) => numbers.ser_json(depth, state),
        }
    }
}

impl From<Event> for StepKind {
    fn from(event: Event) -> StepKind {
        match event {
            Event::Enter => StepKind::Enter,
            Event::Leaf => StepKind::Leaf,
            Event::Hit => StepKind::Hit,
            Event::Update(_) => StepKind::Update,
            Event::Cut => StepKind::Cut,
            Event::Return => StepKind::Return,
            Event::Select => StepKind::Select,
            Event::Expand => StepKind::Expand,
            Event::Rollout => StepKind::Rollout,
            Event::Backup => StepKind::Backup,
        }
    }
}

impl From<Ordering> for Bound {
    fn from(true_value: Ordering) -> Bound {
        match true_value {
            Ordering::Less => Bound::Upper,
            Ordering::Equal => Bound::Exact,
            Ordering::Greater => Bound::Lower,
        }
    }
}

fn from_one(indices: &[usize]) -> Vec<usize> {
    indices.iter().map(|index| index + 1).collect()
}

impl Report {
    /// `start` and `end` are one search. The steps are taken again from its start.
    pub(super) fn new(
        start: Trace,
        end: &Trace,
        only_step: Option<u64>,
        leaves: Option<NumberedLeaves>,
        exact_value: Option<Number>,
        input: InputReport,
    ) -> Report {
        let is_sampling = start.method().algorithm.is_sampling;
        let is_estimated = start.search_tree().is_game && start.search_tree().depth.is_some();
        let fraction = end.result().filter(|value| !value.is_decimal() && !value.is_rounded() && !is_sampling);
        let line = from_one(end.best_line());
        let mut summary = Summary {
            value: end.result().map(NodeValue::ForMax),
            read: leaves.as_ref().map(|leaves| leaves.read.clone()),
            pruned: leaves.as_ref().map(NumberedLeaves::pruned),
            estimate: is_estimated.then(|| start.legend()),
            best: line.first().copied(),
            line,
            fraction: fraction.map(Number::plain),
            exact: is_sampling.then_some(exact_value),
            first: start.search_tree().log.as_ref().map(|judged| judged.report().first),
            input,
            ..Summary::default()
        };
        end.stepper().add_to_summary(end.state(), &mut summary);
        Report { summary, steps: StepReports { trace: start, only_step, leaves } }
    }

    /// One line: the summary's fields and `steps`. If the budget cuts the steps short, `complete` is false.
    pub fn write_json(mut self, out: &mut dyn Write, budget: &mut dyn Budget) -> io::Result<()> {
        let summary = self.summary.serialize_json();
        let unclosed = summary.strip_suffix('}').unwrap_or(&summary);
        write!(out, "{unclosed},\"steps\":[")?;
        let mut json = SerJsonState::new(String::new());
        while self.steps.advance() {
            if budget.is_spent() {
                return writeln!(out, "],\"complete\":false}}");
            }
            if let Some(step) = self.steps.latest() {
                step.ser_json(0, &mut json);
                out.write_all(json.out.as_bytes())?;
                json.out.clear();
                json.out.push(',');
            }
        }
        writeln!(out, "]}}")
    }
}

/// Each step is taken when it is asked for.
pub struct StepReports {
    trace: Trace,
    only_step: Option<u64>,
    leaves: Option<NumberedLeaves>,
}

impl StepReports {
    fn advance(&mut self) -> bool {
        Some(self.trace.steps()) != self.only_step && self.trace.step()
    }

    /// `None` for a step that is not wanted.
    fn latest(&self) -> Option<StepReport> {
        let trace = &self.trace;
        if self.only_step.is_some_and(|step| step != trace.steps()) {
            return None;
        }
        let visit = trace.current()?;
        let claim = visit.claim();
        let mut report = StepReport {
            step: trace.steps(),
            kind: visit.event.into(),
            node: trace.indices().map(|index| index + 1).collect(),
            player: match visit.agent {
                Agent::Max => "max".into(),
                Agent::Min => "min".into(),
                Agent::Chance => "chance".into(),
                Agent::Player(index) => (index + 1).to_string().into(),
            },
            leaf: self.leaves.as_ref().and_then(|leaves| leaves.latest(trace)),
            depth: None,
            alpha: None,
            beta: None,
            result: None,
            visits: None,
            mean: None,
            value: claim.map(|claim| NodeValue::ForMax(claim.value)),
            bound: claim.map(|claim| claim.sign.into()),
            text: trace.sentence(),
        };
        trace.stepper().add_to_step(visit, &mut report);
        Some(report)
    }
}

impl Iterator for StepReports {
    type Item = StepReport;

    fn next(&mut self) -> Option<StepReport> {
        while self.advance() {
            if let Some(step) = self.latest() {
                return Some(step);
            }
        }
        None
    }
}
