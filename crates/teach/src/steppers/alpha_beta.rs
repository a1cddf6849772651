//! Fail-soft alpha-beta: minimax that skips what cannot matter.

use std::cmp::Ordering;

use plytree_core::tree::numbers::Number;
use plytree_core::words::{grouped, join_with};

use super::depth_first::{DepthFirst, Shortcuts};
use super::phrases::joined;
use super::{Algorithm, DrawnNode, Notes, Stepper, minimax, phrases};
use crate::quiz::form::QuizForm;
use crate::request::StepReport;
use crate::state::SearchState;
use crate::{Agent, Claim, Event, LeafRange, Method, Problem, SearchTree, Update, Visit, Window};

/// More skipped children are counted, not named.
const MOST_NAMED: usize = 4;

pub static ALPHA_BETA: Algorithm = Algorithm {
    name: "Alpha-beta",
    option_value: "alphabeta",
    pseudocode,
    next_shortcut: Some("Next cut"),
    check: Problem::need_two_players,
    quiz: QUIZ,
    start: |state| Box::new(AlphaBeta::new(state)),
    ..Algorithm::PLAIN
};

pub(super) fn cut_line(method: Method) -> &'static str {
    match (method.tests_first, method.is_strict) {
        (false, false) => "    if α ≥ β: cut the rest",
        (false, true) => "    if α > β: cut the rest",
        (true, false) => "    cut if MAX's v ≥ β, MIN's v ≤ α",
        (true, true) => "    cut if MAX's v > β, MIN's v < α",
    }
}

const MAX_LINE: &str = "    if MAX: α = max(α, v)";
const MIN_LINE: &str = "    if MIN: β = min(β, v)";
const CHANCE_LINE: &str = "    if chance: sum = sum + p × v";
const CHANCE_CUT_LINE: &str = "    if sum cannot end in α…β: cut";

fn pseudocode(method: Method, search_tree: &SearchTree) -> Vec<&'static str> {
    let mut lines = vec![
        "search(node, α, β):",
        phrases::leaf_line(search_tree),
        "  for child in children:",
        if search_tree.has_chance { "    v = search(child, its α, its β)" } else { "    v = search(child, α, β)" },
        MAX_LINE,
        MIN_LINE,
    ];
    lines.insert(if method.tests_first { 4 } else { 6 }, cut_line(method));
    if search_tree.has_chance {
        lines.push(CHANCE_LINE);
    }
    if search_tree.has_chance && method.range.is_some() {
        lines.push(CHANCE_CUT_LINE);
    }
    lines.push(match (method.is_fail_hard, search_tree.has_chance) {
        (true, _) => "  return it, held to the α…β given",
        (false, true) => "  return the best v, or sum",
        (false, false) => "  return the best v",
    });
    lines
}

/// Whether its latest value is one that cuts, and so was not let move α or β.
pub(super) fn is_stopped_by_test(method: Method, visit: &Visit) -> bool {
    let has_value = |value: Number| method.cuts(visit.window.after(visit.agent, value));
    method.tests_first && visit.agent != Agent::Chance && visit.value.is_some_and(has_value)
}

#[derive(Clone)]
pub(super) struct AlphaBeta {
    search: DepthFirst,
}

impl AlphaBeta {
    pub fn new(state: &SearchState) -> AlphaBeta {
        AlphaBeta { search: DepthFirst::new(state) }
    }
}

impl Stepper for AlphaBeta {
    fn step(&mut self, state: &mut SearchState) {
        let method = state.method;
        let Method { range, is_fail_hard, .. } = method;
        self.search
            .step(state, Shortcuts { cuts: &|window| method.cuts(window), range, is_fail_hard, ..Shortcuts::NONE });
        match state.stack.last_mut() {
            Some(visit @ Visit { event: Event::Update(_), .. }) if is_stopped_by_test(method, visit) => {}
            Some(Visit { event: Event::Update(_), window, .. }) => *window = self.search.window(),
            Some(Visit { event: Event::Enter, window, given_window, .. }) => {
                *window = self.search.window();
                *given_window = *window;
            }
            _ => {}
        }
    }

    fn current_line(&self, state: &SearchState, visit: &Visit) -> usize {
        let lines = pseudocode(state.method, &state.search_tree);
        let line = match (visit.event, visit.agent) {
            (Event::Cut, Agent::Chance) => CHANCE_CUT_LINE,
            (Event::Update(_), Agent::Chance) => CHANCE_LINE,
            (Event::Cut, _) => cut_line(state.method),
            (Event::Update(_), _) if is_stopped_by_test(state.method, visit) => cut_line(state.method),
            (Event::Update(_), Agent::Max) => MAX_LINE,
            (Event::Update(_), _) => MIN_LINE,
            (Event::Return, _) => return lines.len() - 1,
            // The lines before the loop's body stand where minimax has them.
            _ => return minimax::current_line(state, visit),
        };
        lines.iter().position(|&known| known == line).unwrap_or(0)
    }

    fn sentence(&self, state: &SearchState, visit: &Visit) -> String {
        let Window { alpha, beta } = visit.given_window;
        match visit.event {
            Event::Enter => {
                let parent = visit.ply.checked_sub(1).and_then(|ply| state.stack.get(ply));
                let why = match (parent.map(|parent| parent.agent), state.method.range) {
                    (Some(Agent::Chance), None) => " With no range for the leaves, chance needs its exact value.",
                    (Some(Agent::Chance), Some(_)) => {
                        " Only a value between those can make the average above it matter."
                    }
                    _ => "",
                };
                joined(format_args!("{}, with α = {alpha} and β = {beta}.{why}", phrases::arrival(visit)))
            }
            Event::Leaf => phrases::leaf(state, visit, Agent::Max),
            Event::Update(update) if is_stopped_by_test(state.method, visit) => {
                let is_max = visit.agent == Agent::Max;
                let beyond = if is_max { format!("β = {beta}") } else { format!("α = {alpha}") };
                let kept = if is_max { "α" } else { "β" };
                format!(
                    "{} gets {}, which meets the test against {beyond}, so {kept} is left as it is.",
                    visit.agent, update.child_value
                )
            }
            Event::Update(update) => update_sentence(visit, update),
            Event::Cut => cut_sentence(state, visit),
            _ => return_sentence(state, visit),
        }
    }

    fn why_children_skipped(&self, state: &SearchState, visit: &Visit) -> Option<String> {
        visit.was_cut.then(|| cut_sentence(state, visit))
    }

    fn notes(&self, node: &DrawnNode) -> Notes {
        window_notes(node)
    }

    fn add_to_step(&self, visit: &Visit, step: &mut StepReport) {
        add_window(visit, step);
    }
}

pub(super) fn add_window(visit: &Visit, step: &mut StepReport) {
    step.alpha = Some(visit.window.alpha);
    step.beta = Some(visit.window.beta);
}

pub(super) fn window_notes(node: &DrawnNode) -> Notes {
    let shows_window = !node.is_leaf && (node.is_in_whole_tree || node.is_on_current_line);
    let lines = |visit: &Visit| vec![format!("α = {}", visit.window.alpha), format!("β = {}", visit.window.beta)];
    let visit = node.visit.filter(|visit| shows_window && visit.event != Event::Leaf);
    Notes { lines: visit.map_or_else(Vec::new, lines), keeps_room: shows_window }
}

fn update_sentence(visit: &Visit, update: Update) -> String {
    let gets = format_args!("{} gets {}", visit.agent, update.child_value);
    let comparison = phrases::comparison(visit, update, Agent::Max);
    let Window { alpha, beta } = visit.window;
    let stays = update.window_before == visit.window;
    match visit.agent {
        Agent::Chance => phrases::weighing(visit, update),
        _ if update.best_before == visit.value => joined(format_args!("{gets}, {comparison}.")),
        Agent::Max if stays => joined(format_args!("{gets}, its best here so far, but α stays at {alpha}.")),
        Agent::Min if stays => joined(format_args!("{gets}, its best here so far, but β stays at {beta}.")),
        Agent::Max => joined(format_args!("{gets}, {comparison}, so α rises to {alpha}.")),
        _ => joined(format_args!("{gets}, {comparison}, so β falls to {beta}.")),
    }
}

fn cut_sentence(state: &SearchState, visit: &Visit) -> String {
    let Window { alpha, beta } = visit
        .children
        .iter()
        .filter_map(|child| child.value)
        .fold(visit.window, |window, value| window.after(visit.agent, value));
    let unlimited = LeafRange { lowest: Number::NEG_INFINITY, highest: Number::INFINITY };
    let LeafRange { lowest, highest } = state.method.range.unwrap_or(unlimited);
    let least = visit.sum + visit.share_left * lowest;
    let most = visit.sum + visit.share_left * highest;
    let is_below_chance = state.search_tree.has_chance && state.method.range.is_some();
    let reason = match visit.agent {
        Agent::Chance if most <= alpha => {
            format!(
                "Even if the rest were all {highest}, the average would be {most}, and it matters only above α = {alpha}"
            )
        }
        Agent::Chance => {
            format!(
                "Even if the rest were all {lowest}, the average would be {least}, and it matters only below β = {beta}"
            )
        }
        Agent::Max if is_below_chance => format!("MAX can get {alpha} here, and more than β = {beta} changes nothing"),
        Agent::Min if is_below_chance => {
            format!("MIN can hold this to {beta}, and less than α = {alpha} changes nothing")
        }
        Agent::Max if beta == Number::INFINITY => "MAX has +∞ here, and nothing is higher".to_owned(),
        Agent::Min if alpha == Number::NEG_INFINITY => "MIN has −∞ here, and nothing is lower".to_owned(),
        Agent::Max => format!("MAX can get {alpha} in this branch, and MIN can already hold it to {beta}"),
        _ => format!("MIN can hold this branch to {beta}, and MAX already has {alpha}"),
    };
    format!("{reason}, so {} cannot matter: cut.", skipped_children(state, visit))
}

/// `the leaves 4 and 6`, `b1 and c1`, `the other 5 branches`.
fn skipped_children(state: &SearchState, visit: &Visit) -> String {
    let search_tree = &state.search_tree;
    let count = visit.order.count - visit.finished_children;
    let mut places: Vec<usize> =
        (visit.finished_children..visit.order.count).take(MOST_NAMED).map(|turn| visit.order.mirrored(turn)).collect();
    if state.method.is_right_to_left {
        places.reverse();
    }
    let skipped = places.into_iter().map(|place| visit.order.index_at(visit.order.mirrored(place)));
    let name = |index: usize| match visit.node.child(index) {
        child if search_tree.is_game => Some(child.name()),
        child => search_tree.leaf_value(&*child, visit.ply + 1).map(|number| number.to_string()),
    };
    let names: Option<Vec<String>> = skipped.map(name).collect();
    match names.filter(|names| names.len() == count) {
        Some(names) if search_tree.is_game => join_with(&names, "and"),
        Some(names) => format!("the {} {}", if count == 1 { "leaf" } else { "leaves" }, join_with(&names, "and")),
        None if count == 1 => "the other branch".to_owned(),
        None => format!("the other {} branches", grouped(count)),
    }
}

fn return_sentence(state: &SearchState, visit: &Visit) -> String {
    let Window { alpha, beta } = visit.given_window;
    let agent = visit.agent;
    match visit.claim() {
        Some(Claim { sign: Ordering::Less, value }) => format!(
            "This {agent} node returns {value}, not above the α = {alpha} it was given, so it is worth at most {value}."
        ),
        Some(Claim { sign: Ordering::Greater, value }) => format!(
            "This {agent} node returns {value}, not below the β = {beta} it was given, so it is worth at least {value}."
        ),
        _ => phrases::returns(state, visit),
    }
}

pub(super) const QUIZ: QuizForm =
    QuizForm { has_window: true, why_not_cut: Some(why_not_cut), ..Algorithm::PLAIN.quiz };

fn why_not_cut(visit: &Visit) -> String {
    let Window { alpha, beta } = visit.given_window;
    format!("This branch should not be cut: when its turn comes, α = {alpha} and β = {beta}.")
}
