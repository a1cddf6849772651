//! Monte Carlo tree search, with Kocsis and Szepesvári's UCT: a tree grows towards the moves whose random games go well.

mod figures;
mod words;

use std::rc::Rc;

use plytree_core::tree::numbers::Number;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
pub use words::exact_value_words;

use super::{Algorithm, Baseline, Estimate, Stepper, Tally};
use crate::order::Order;
use crate::quiz::form::{Posed, QuizForm};
use crate::request::{ChildReport, StepReport, Summary};
use crate::state::SearchState;
use crate::{Agent, Drawing, Event, SearchNode, Visit};

/// How many of its estimates are kept for the chart.
const MOST_ESTIMATES: u32 = 200;
/// Most nodes get fewer visits, so keeping the others takes little memory.
const VISITS_TO_KEEP_NODE: u32 = 8;
/// Few random games have more moves.
const USUAL_ROLLOUT: usize = 64;

pub static MONTE_CARLO: Algorithm = Algorithm {
    name: "Monte Carlo",
    option_value: "mcts",
    aim: "Random games stand in for a search, and the tree grows where they go well for the mover.",
    pseudocode: |method, _| {
        vec![
            "repeat:",
            "  select: go down by the best UCT",
            "  expand: add one untried child",
            "  rollout: play at random to the end",
            "  backup: count it on the way up",
            "choose the most visited move",
            if method.counts_wins {
                "UCT = wins / n + C × sqrt(ln N / n)"
            } else {
                "UCT = mean + C × sqrt(ln N / n)"
            },
        ]
    },
    next_shortcut: Some("Next round"),
    check: |problem, method| {
        problem.need_two_players(method)?;
        let Some(huge) = problem.stats.extremes().find(|extreme| extreme.number.to_f64().abs() > 1e100) else {
            return Ok(());
        };
        let cause = format!("Monte Carlo search takes means, and {} is too large for that", huge.number);
        Err(problem.refusal(&huge.path, cause))
    },
    is_sampling: true,
    // A game's exact value comes from its solver.
    baselines: |method, search_tree| {
        let exact = method.as_plain_alpha_beta();
        if search_tree.is_game { Vec::new() } else { vec![Baseline { name: "Alpha-beta", method: exact }] }
    },
    quiz: QuizForm {
        values: "Give each empty node the UCT sum of the move into it, to two decimal places.",
        value_name: "UCT sum",
        ..QuizForm::VALUES
    },
    start: |state| {
        let exploration = state.method.exploration_for(&state.search_tree).to_f64();
        let counts_wins = state.method.counts_wins;
        Box::new(MonteCarlo { nodes: vec![Grown::default()], exploration, counts_wins, ..MonteCarlo::default() })
    },
    ..Algorithm::PLAIN
};

/// A node that the search has added to its tree.
#[derive(Clone, Default)]
struct Grown {
    /// Among its parent's children.
    index: usize,
    visits: u32,
    /// Of the results of the games through it, for MAX.
    sum: f64,
    /// Their places in the arena, in the order that they were added.
    children: Vec<u32>,
    /// Kept once it is often visited, so that it is not made again on each way down.
    node: Option<Rc<dyn SearchNode>>,
}

impl Grown {
    fn mean(&self) -> Option<f64> {
        (self.visits > 0).then(|| self.sum / f64::from(self.visits))
    }
}

/// A child's UCT sum, in its two terms.
#[derive(Clone, Copy)]
struct Uct {
    /// For the parent's agent.
    mean: f64,
    /// For being little tried.
    bonus: f64,
}

impl Uct {
    fn sum(self) -> f64 {
        self.mean + self.bonus
    }
}

/// A random game from the current node.
#[derive(Clone)]
struct Rollout {
    indices: Vec<usize>,
    end: Rc<dyn SearchNode>,
    /// For MAX, as the search counts it.
    result: Number,
}

#[derive(Clone, Default)]
struct MonteCarlo {
    /// The root first.
    nodes: Vec<Grown>,
    exploration: f64,
    counts_wins: bool,
    /// The places of the nodes in the state's stack.
    path: Vec<usize>,
    /// The index of the child that the selection wants added.
    untried: Option<usize>,
    rollout: Option<Rollout>,
    estimates: Vec<Estimate>,
}

/// Every step has a generator of its own, so a copy of the search need not carry one.
fn generator(state: &SearchState) -> StdRng {
    StdRng::seed_from_u64(state.method.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ state.steps)
}

/// A chance node's child by its probability, and any other's evenly.
fn random_child(node: &dyn SearchNode, rng: &mut StdRng) -> usize {
    let count = node.child_count();
    if node.agent() != Agent::Chance {
        // Not a `usize`, which would give a browser other numbers.
        return rng.random_range(0..count as u32) as usize;
    }
    let mut left: f64 = rng.random();
    let is_drawn = |&index: &usize| {
        left -= node.probability(index).to_f64();
        left < 0.0
    };
    (0..count).find(is_drawn).unwrap_or(count - 1)
}

impl MonteCarlo {
    fn children(&self, place: usize) -> impl DoubleEndedIterator<Item = usize> {
        self.nodes[place].children.iter().map(|&child| child as usize)
    }

    fn child_at(&self, place: usize, index: usize) -> Option<usize> {
        self.children(place).find(|&child| self.nodes[child].index == index)
    }

    /// `None` below a chance node, and for a child with no visits.
    fn uct(&self, agent: Agent, parent: usize, child: usize) -> Option<Uct> {
        if agent == Agent::Chance { None } else { self.uct_after(agent, self.log_of_visits(parent), child) }
    }

    fn log_of_visits(&self, place: usize) -> f64 {
        f64::from(self.nodes[place].visits).ln()
    }

    /// The same, given the logarithm of the parent's visits.
    fn uct_after(&self, agent: Agent, log_of_all: f64, child: usize) -> Option<Uct> {
        let mean = self.nodes[child].mean()?;
        let visits = f64::from(self.nodes[child].visits);
        let bonus = self.exploration * (log_of_all / visits).sqrt();
        Some(Uct { mean: self.seen_by(agent, mean, 1), bonus })
    }

    /// MAX's sum over so many games, as that of `agent`.
    fn seen_by(&self, agent: Agent, sum: f64, games: u32) -> f64 {
        if self.counts_wins && agent == Agent::Min { f64::from(games) - sum } else { agent.float_for(sum) }
    }

    /// The first of equals.
    fn best_by_uct(&self, agent: Agent, parent: usize) -> Option<usize> {
        let mut best = None;
        let mut best_sum = f64::NEG_INFINITY;
        let log_of_all = self.log_of_visits(parent);
        for child in self.children(parent) {
            let sum = self.uct_after(agent, log_of_all, child).map_or(f64::INFINITY, Uct::sum);
            if best.is_none() || sum.total_cmp(&best_sum).is_gt() {
                best = Some(child);
                best_sum = sum;
            }
        }
        best
    }

    /// The first of equals.
    fn most_visited(&self, place: usize) -> Option<usize> {
        self.children(place).rev().max_by_key(|&child| self.nodes[child].visits)
    }

    /// The mean of the move that it would choose.
    fn estimate(&self, root: Agent) -> f64 {
        let chosen = self.most_visited(0).filter(|_| root != Agent::Chance);
        self.nodes[chosen.unwrap_or(0)].mean().unwrap_or_default()
    }

    /// To a child of the last node of the path, or else to the root.
    fn go_down(&mut self, place: usize, state: &mut SearchState) {
        let ply = self.path.len();
        let grown = &mut self.nodes[place];
        let node = grown.node.clone().unwrap_or_else(|| match ply.checked_sub(1) {
            Some(above) => state.stack[above].node.child(grown.index),
            None => state.root(),
        });
        if grown.visits == VISITS_TO_KEEP_NODE {
            grown.node = Some(node.clone());
        }
        let order = Order::new(node.child_count(), state.method.is_right_to_left);
        state.work += 1 + grown.children.len() as u64 / 8;
        state.enter_at(ply, node, grown.index, order);
        self.path.push(place);
    }

    fn select(&mut self, state: &mut SearchState) {
        self.path.clear();
        self.untried = None;
        self.rollout = None;
        self.go_down(0, state);
        // Only a chance node needs one.
        let mut rng = None;
        while let Some(&place) = self.path.last()
            && let Some(visit) = state.stack.get(self.path.len() - 1)
            && visit.order.count > 0
        {
            let tried = self.nodes[place].children.len();
            let child = if visit.agent == Agent::Chance {
                let index = random_child(&*visit.node, rng.get_or_insert_with(|| generator(state)));
                let known = self.child_at(place, index);
                self.untried = known.is_none().then_some(index);
                known
            } else if tried < visit.order.count {
                self.untried = Some(visit.order.index_at(tried));
                None
            } else {
                self.best_by_uct(visit.agent, place)
            };
            let Some(child) = child else { break };
            self.go_down(child, state);
        }
        state.stack.truncate(self.path.len());
    }

    fn expand(&mut self, state: &mut SearchState) {
        let (Some(index), Some(&parent)) = (self.untried, self.path.last()) else { return };
        let place = self.nodes.len();
        self.nodes[parent].children.push(place as u32);
        self.nodes.push(Grown { index, ..Grown::default() });
        self.go_down(place, state);
    }

    fn roll_out(&mut self, state: &mut SearchState) {
        let Some(start) = state.stack.last().map(|visit| visit.node.clone()) else { return };
        let mut rng = generator(state);
        let mut indices = Vec::with_capacity(USUAL_ROLLOUT);
        let mut end = start.unnarrowed().unwrap_or(start);
        while end.child_count() > 0 {
            let index = random_child(&*end, &mut rng);
            state.work += 1 + end.child_count() as u64 / 64;
            indices.push(index);
            <dyn SearchNode>::descend(&mut end, index);
        }
        state.leaves_read += 1;
        let result = state.method.counted(end.value(), &state.search_tree);
        self.rollout = Some(Rollout { indices, end, result });
    }

    fn back_up(&mut self, state: &mut SearchState) {
        let result = self.rollout.as_ref().map_or(0.0, |rollout| rollout.result.to_f64());
        for &place in &self.path {
            self.nodes[place].visits += 1;
            self.nodes[place].sum += result;
        }
        let done = self.nodes[0].visits;
        let all = state.method.iterations;
        let root = state.stack[0].agent;
        if done.is_multiple_of(all.div_ceil(MOST_ESTIMATES)) || done == all {
            self.estimates.push(Estimate { iterations: done, mean: self.estimate(root) as f32 });
        }
        if done == all {
            state.result = Some(Number::to_places(self.estimate(root), 9));
            let mut place = 0;
            let mut node = state.root();
            while let Some(child) = self.most_visited(place).filter(|_| node.agent() != Agent::Chance) {
                state.best_line.push(self.nodes[child].index);
                place = child;
                node = node.child(self.nodes[child].index);
            }
        }
    }
}

impl Stepper for MonteCarlo {
    fn step(&mut self, state: &mut SearchState) {
        let event = [Event::Select, Event::Expand, Event::Rollout, Event::Backup][state.steps as usize % 4];
        match event {
            Event::Select => self.select(state),
            Event::Expand => self.expand(state),
            Event::Rollout => self.roll_out(state),
            _ => self.back_up(state),
        }
        if let Some(visit) = state.stack.last_mut() {
            visit.event = event;
        }
    }

    fn current_line(&self, state: &SearchState, _visit: &Visit) -> usize {
        if state.result.is_some() { 5 } else { 1 + (state.steps as usize + 3) % 4 }
    }

    fn sentence(&self, state: &SearchState, visit: &Visit) -> String {
        self.tell(state, visit)
    }

    fn legend(&self, state: &SearchState) -> String {
        if self.counts_wins {
            let parts = "A node has wins / n for the player above, an estimate; its visits n; and its UCT sum";
            return format!("{parts}, with C = {}. {}", self.exploration, words::counting(&state.search_tree));
        }
        format!(
            "A node has its mean for MAX, an estimate; its visits n; and its UCT sum for the player above, with C = {}.",
            self.exploration
        )
    }

    fn tally(&self) -> Tally<'_> {
        Tally::Estimates(&self.estimates)
    }

    fn drawing(&self, state: &SearchState) -> Option<Drawing> {
        Some(self.draw(state))
    }

    fn posed(&self, state: &SearchState) -> Option<Posed> {
        Some(self.pose(state))
    }

    fn way_to_leaf(&self, visit: &Visit) -> Option<&[usize]> {
        self.rollout.as_ref().filter(|_| visit.event == Event::Rollout).map(|rollout| &rollout.indices[..])
    }

    fn add_to_step(&self, _visit: &Visit, step: &mut StepReport) {
        let ChildReport { visits, mean } = self.counts(self.path.last().copied());
        step.result = self.rollout.as_ref().map(|rollout| rollout.result);
        step.visits = Some(visits);
        step.mean = Some(mean);
    }

    fn add_to_summary(&self, state: &SearchState, summary: &mut Summary) {
        let mut places = vec![None; state.root().child_count()];
        for child in self.children(0) {
            places[self.nodes[child].index] = Some(child);
        }
        summary.children = Some(places.into_iter().map(|place| self.counts(place)).collect());
        summary.exploration = Some(state.method.exploration_for(&state.search_tree));
    }
}

impl MonteCarlo {
    /// `place` is `None` for a node that has not been added.
    fn counts(&self, place: Option<usize>) -> ChildReport {
        let Some(place) = place else { return ChildReport { visits: 0, mean: None } };
        let node = &self.nodes[place];
        ChildReport { visits: node.visits, mean: node.mean().map(|mean| Number::to_places(mean, 9)) }
    }
}
