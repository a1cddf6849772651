//! Searches with the bugs that students' programs have. All numbers are those of the node's own player, as in negamax.

use plytree_core::tree::numbers::NumberTree;

use super::asked::{Asked, TreeAnswer};
use crate::{Agent, Method};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bug {
    /// These two are no bugs. Each is half of fail-hard, which shows where a tie makes no cut.
    ReturnsBoundOnCut,
    ReturnsOwnBound,
    StopsAfterOne,
    SkipsLast,
    NoCuts,
    NoUpdate,
    NoUpdateAtRoot,
    PassesOwnBoundOnly,
    SwapsBounds,
    SwapsAndKeepsSigns,
    ReversedTest,
    TestsOwnBound,
    HasOpponentsTest,
    OtherRuleForTies,
    BestBeginsAtZero,
    BestBeginsAtOne,
    BoundBeginsAtZero,
    OverwritesBound,
    ForgetsGivenBound,
    UpdatesOtherBound,
    SharesBounds,
    ReturnsLast,
    LosesCuttingValue,
    TakesWorst,
    IgnoresToMove,
    KeepsSide,
    KeepsChildsSign,
    KeepsLeafsSign,
    TiesGoToLater,
    Unweighted,
    Sums,
    DividesTwice,
    RoundsDown,
    ChanceIsMin,
    ChanceIsMax,
    ChanceTakesTurn,
}

/// A bug, in the nodes of one player or in all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Flaw {
    pub bug: Bug,
    pub side: Option<Agent>,
}

#[derive(Clone, Copy)]
struct Window {
    alpha: f64,
    beta: f64,
}

impl Window {
    const OPEN: Window = Window { alpha: f64::NEG_INFINITY, beta: f64::INFINITY };

    fn for_opponent(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}

struct Search {
    flaw: Flaw,
    method: Method,
    prunes: bool,
    read: Vec<u32>,
    best: Option<usize>,
}

/// A node that is being searched.
#[derive(Clone, Copy)]
struct Place<'a> {
    tree: &'a NumberTree,
    agent: Agent,
    /// The number of its leftmost leaf.
    first_leaf: u32,
    is_root: bool,
}

/// Its value is MAX's, and its move counts from 0.
pub(super) fn answer(asked: &Asked, flaw: Flaw, method: Method, prunes: bool) -> TreeAnswer {
    let agent = if flaw.bug == Bug::IgnoresToMove { Agent::Max } else { asked.root };
    let mut window = Window::OPEN;
    if flaw.bug == Bug::BoundBeginsAtZero {
        window.alpha = if flaw.side.is_none_or(|side| side == agent) { 0.0 } else { window.alpha };
        window.beta = if flaw.side.is_none_or(|side| side != agent) { 0.0 } else { window.beta };
    }
    let mut search = Search { flaw, method, prunes, read: Vec::new(), best: None };
    let value = search.value(Place { tree: &asked.tree, agent, first_leaf: 1, is_root: true }, &mut window);
    TreeAnswer { value: agent.float_for(value), read: Some(search.read), best: search.best }
}

fn count_leaves(tree: &NumberTree) -> u32 {
    tree.children().iter().map(count_leaves).sum::<u32>().max(1)
}

impl Search {
    fn has(&self, bug: Bug, agent: Agent) -> bool {
        self.flaw.bug == bug && self.flaw.side.is_none_or(|side| side == agent)
    }

    /// With their indices, in the order of the search.
    fn children<'a>(&self, parent: Place<'a>, agent: Agent) -> Vec<(usize, Place<'a>)> {
        let mut first_leaf = parent.first_leaf;
        let mut children = Vec::new();
        for (index, tree) in parent.tree.children().iter().enumerate() {
            children.push((index, Place { tree, agent, first_leaf, is_root: false }));
            first_leaf += count_leaves(tree);
        }
        if self.method.is_right_to_left {
            children.reverse();
        }
        if self.has(Bug::SkipsLast, parent.agent) {
            children.pop();
        }
        children
    }

    fn value(&mut self, place: Place, window: &mut Window) -> f64 {
        if let Some(number) = place.tree.number() {
            self.read.push(place.first_leaf);
            let keeps_sign = self.flaw.bug == Bug::KeepsLeafsSign;
            return if keeps_sign { number.to_f64() } else { place.agent.float_for(number.to_f64()) };
        }
        if place.tree.is_chance() { self.average(place) } else { self.choose(place, window) }
    }

    fn choose(&mut self, place: Place, window: &mut Window) -> f64 {
        let agent = place.agent;
        let given = *window;
        let mut best = match self.flaw.bug {
            _ if self.has(Bug::BestBeginsAtZero, agent) => 0.0,
            _ if self.has(Bug::BestBeginsAtOne, agent) => -1.0,
            _ if self.has(Bug::TakesWorst, agent) => f64::INFINITY,
            _ => f64::NEG_INFINITY,
        };
        let keeps_side = self.has(Bug::KeepsSide, agent);
        for (index, child) in self.children(place, if keeps_side { agent } else { agent.other() }) {
            let mut passed = if keeps_side { *window } else { self.passed(*window, agent) };
            let value = self.value(child, &mut passed);
            let value = if keeps_side || self.flaw.bug == Bug::KeepsChildsSign { value } else { -value };
            if self.flaw.bug == Bug::SharesBounds {
                *window = passed.for_opponent();
            }
            let before = best;
            if self.replaces_best(value, best, agent) {
                best = value;
                self.best = if place.is_root { Some(index) } else { self.best };
            }
            let window_before = *window;
            self.update(window, place, value, best);
            let tested = if self.method.tests_first { Window { alpha: best, ..window_before } } else { *window };
            if (self.prunes || self.has(Bug::StopsAfterOne, agent)) && self.cuts(tested, window_before, best, agent) {
                best = if self.has(Bug::LosesCuttingValue, agent) { before } else { best };
                break;
            }
        }
        match self.flaw.bug {
            _ if self.method.is_fail_hard => best.max(given.alpha).min(given.beta),
            Bug::ReturnsBoundOnCut => best.min(given.beta),
            Bug::ReturnsOwnBound => best.max(given.alpha),
            _ => best,
        }
    }

    fn replaces_best(&self, value: f64, best: f64, agent: Agent) -> bool {
        if self.has(Bug::TakesWorst, agent) {
            return value < best;
        }
        value > best || self.has(Bug::ReturnsLast, agent) || (value == best && self.has(Bug::TiesGoToLater, agent))
    }

    fn passed(&self, window: Window, agent: Agent) -> Window {
        let Window { alpha, beta } = window;
        match self.flaw.bug {
            bug if !self.has(bug, agent) => window.for_opponent(),
            Bug::PassesOwnBoundOnly => Window { alpha, ..Window::OPEN }.for_opponent(),
            Bug::SwapsBounds => Window { alpha: -alpha, beta: -beta },
            Bug::SwapsAndKeepsSigns => Window { alpha: beta, beta: alpha },
            _ => window.for_opponent(),
        }
    }

    fn update(&self, window: &mut Window, place: Place, value: f64, best: f64) {
        match self.flaw.bug {
            bug if !self.has(bug, place.agent) => window.alpha = window.alpha.max(best),
            Bug::NoUpdate => {}
            Bug::NoUpdateAtRoot if place.is_root => {}
            Bug::OverwritesBound => window.alpha = value,
            Bug::ForgetsGivenBound => window.alpha = best,
            Bug::UpdatesOtherBound => window.beta = window.beta.min(best),
            _ => window.alpha = window.alpha.max(best),
        }
    }

    /// `before` is the window without the latest value.
    fn cuts(&self, tested: Window, before: Window, best: f64, agent: Agent) -> bool {
        let is_strict = self.method.is_strict != self.has(Bug::OtherRuleForTies, agent);
        let reaches = |one: f64, other: f64| if is_strict { one > other } else { one >= other };
        match self.flaw.bug {
            bug if !self.has(bug, agent) => reaches(tested.alpha, tested.beta),
            Bug::StopsAfterOne => true,
            Bug::NoCuts => false,
            Bug::ReversedTest => reaches(tested.beta, tested.alpha),
            Bug::TestsOwnBound => reaches(best, before.alpha),
            Bug::HasOpponentsTest => reaches(before.alpha, best),
            _ => reaches(tested.alpha, tested.beta),
        }
    }

    fn average(&mut self, place: Place) -> f64 {
        let agent = if self.flaw.bug == Bug::ChanceTakesTurn { place.agent.other() } else { place.agent };
        let mut values = Vec::new();
        let mut weighed = 0.0;
        for (index, child) in self.children(place, agent) {
            let value = agent.float_for(self.value(child, &mut { Window::OPEN }));
            weighed += value * place.tree.probability_of(index).to_f64();
            values.push(value);
        }
        let sum: f64 = values.iter().sum();
        let for_max = match self.flaw.bug {
            Bug::Unweighted => sum / values.len() as f64,
            Bug::Sums => sum,
            Bug::DividesTwice => weighed / values.len() as f64,
            Bug::RoundsDown => weighed.trunc(),
            Bug::ChanceIsMin => values.into_iter().fold(f64::INFINITY, f64::min),
            Bug::ChanceIsMax => values.into_iter().fold(f64::NEG_INFINITY, f64::max),
            _ => weighed,
        };
        place.agent.float_for(for_max)
    }
}
