//! A program's own search, replayed from its log. It tells what the program did, and at the first wrong step why.

use std::rc::Rc;

use plytree_core::tree::numbers::Number;
use plytree_core::words::{counted, grouped};
use plytree_draw::Tone;
use plytree_draw::diagram::{Diagram, Fault, Figure, Outline};
use plytree_formats::log::Moves;

use super::{Algorithm, DrawnNode, Notes, Stepper, phrases};
use crate::log::{JudgedLog, MistakeKind, WrongStep, name_of};
use crate::order::Order;
use crate::request::StepReport;
use crate::state::SearchState;
use crate::{Agent, Drawing, Event, SearchNode, Visit, Window};

/// Of a picture's numbers. A sentence has them in full.
const PLACES: i32 = 2;
const LEAST_WITH_EXPONENT: f64 = 1e5;

/// It is no choice of the user's, so it is not among the [`ALGORITHMS`](super::ALGORITHMS).
pub static LOGGED: Algorithm = Algorithm {
    name: "Your search",
    option_value: "log",
    aim: "This is what the program did.",
    pseudocode: |_, _| Vec::new(),
    next_shortcut: Some("Next cut"),
    check: |_, _| Ok(()),
    baselines: |_, _| Vec::new(),
    start: |state| Box::new(Replay { judged: state.search_tree.log.clone().expect("only a log is replayed") }),
    ..Algorithm::PLAIN
};

#[derive(Clone)]
struct Replay {
    judged: Rc<JudgedLog>,
}

impl Replay {
    fn enter(&self, state: &mut SearchState, node: Rc<dyn SearchNode>, index: usize) {
        let count = node.child_count();
        let window = self.window_of(&*node);
        state.enter(node.clone(), index, Order::new(count, false));
        if let Some(visit) = state.stack.last_mut() {
            visit.given_window = window;
            visit.window = window;
        }
        if count == 0 {
            state.finish(Event::Leaf, node.value());
        } else {
            state.work += 1;
        }
    }

    fn window_of(&self, node: &dyn SearchNode) -> Window {
        let Some(call) = node.logged_call() else { return Window::OPEN };
        let logged = &self.judged.log.calls()[call];
        let alpha = logged.alpha.map_or(Number::NEG_INFINITY, Number::decimal);
        let beta = logged.beta.map_or(Number::INFINITY, Number::decimal);
        if self.viewpoint(node.agent()) == Agent::Min {
            Window { alpha: -beta, beta: -alpha }
        } else {
            Window { alpha, beta }
        }
    }

    fn go_up(state: &mut SearchState, value: Number) {
        let parent = &state.stack[state.stack.len() - 2];
        let best = match (parent.value, parent.agent) {
            (Some(best), Agent::Max) if parent.node.logged_call().is_some() => best.max(value),
            (Some(best), Agent::Min) if parent.node.logged_call().is_some() => best.min(value),
            _ => value,
        };
        state.update_parent(value, best);
    }

    fn skipped(&self, visit: &Visit) -> usize {
        visit.node.logged_call().map_or(0, |call| self.judged.facts(call).skipped as usize)
    }

    /// Once the replay has come to it.
    fn mistake(&self, state: &SearchState) -> Option<&WrongStep> {
        self.judged.first().filter(|first| first.step <= state.steps)
    }

    /// `α = 3` and `β = +∞`, as far as the log has them.
    fn bounds(&self, call: usize, write: fn(f64) -> String) -> Vec<String> {
        let logged = &self.judged.log.calls()[call];
        let bound = |name: &str, bound: Option<f64>| bound.map(|bound| format!("{name} = {}", write(bound)));
        [bound("α", logged.alpha), bound("β", logged.beta)].into_iter().flatten().collect()
    }

    fn returned(&self, call: usize) -> String {
        in_full(self.judged.log.calls()[call].value)
    }

    fn kind_of(&self, visit: &Visit) -> String {
        if self.judged.is_negamax() { "node".to_owned() } else { format!("{} node", visit.agent) }
    }

    fn arrival(&self, state: &SearchState, visit: &Visit, call: usize) -> String {
        let parent = visit.ply.checked_sub(1).and_then(|ply| state.stack.get(ply));
        let before = parent.and_then(|parent| parent.finished_child(visit.index.checked_sub(1)?)?.node.logged_call());
        let name = name_of(&self.judged.log, call, visit.index);
        let way = match parent {
            None => "Begin at the root".to_owned(),
            Some(_) if before.is_some_and(|before| self.judged.facts(before).is_repeated) => {
                format!("Search {name} again")
            }
            Some(_) => format!("Go down to {name}"),
        };
        let is_named = !self.judged.is_negamax() && visit.event == Event::Enter;
        let kind = if is_named { format!(", a {}", self.kind_of(visit)) } else { String::new() };
        let bounds = self.bounds(call, in_full);
        let window = if bounds.is_empty() { String::new() } else { format!(", with {}", bounds.join(" and ")) };
        format!("{way}{kind}{window}.")
    }

    fn taking(&self, visit: &Visit, child_value: Number, best_before: Option<Number>) -> String {
        let viewpoint = self.viewpoint(visit.agent);
        let negated = if self.judged.is_negamax() { "negates that, and " } else { "" };
        let gets = format!("The {} above {negated}gets {}", self.kind_of(visit), viewpoint.value_for(child_value));
        match visit.agent {
            Agent::Chance => format!("{gets}."),
            _ if best_before == visit.value => format!("{gets}. Its best stays {}.", visit.value_text(viewpoint)),
            _ => format!("{gets}, its best so far."),
        }
    }

    fn cutting(&self, visit: &Visit, call: usize) -> String {
        let rest = match self.judged.log.calls()[call].moves {
            Moves::Counted(_) if self.skipped(visit) == 1 => "its last move".to_owned(),
            Moves::Counted(_) => format!("its other {} moves", grouped(self.skipped(visit))),
            _ => "the rest of its moves".to_owned(),
        };
        format!("This {} cuts, and skips {rest}.", self.kind_of(visit))
    }

    /// What happened, with no word on whether it was right.
    fn telling(&self, state: &SearchState, visit: &Visit) -> String {
        let Some(call) = visit.node.logged_call() else {
            return match visit.event {
                Event::Enter => format!("The log has {} searches.", grouped(visit.order.count)),
                Event::Return => format!("The searches have read {}.", phrases::leaves(state.leaves_read)),
                _ => format!("Search {} is over.", grouped(visit.finished_children)),
            };
        };
        match visit.event {
            Event::Enter => self.arrival(state, visit, call),
            Event::Leaf => format!("{} It returns {} at once.", self.arrival(state, visit, call), self.returned(call)),
            Event::Update(update) => self.taking(visit, update.child_value, update.best_before),
            Event::Cut => self.cutting(visit, call),
            _ if visit.ply == 0 => phrases::root_returns(state, &self.returned(call)),
            _ => format!("This {} returns {}.", self.kind_of(visit), self.returned(call)),
        }
    }

    fn mark(&self, first: &WrongStep, figure: &mut Figure) {
        figure.faults[0] = Some(Fault::New);
        if first.kind == MistakeKind::WrongWindow {
            figure.notes = self.bounds(first.call, rounded);
            figure.faults = [Some(Fault::New); 3];
        }
    }
}

fn in_full(value: f64) -> String {
    Number::decimal(value).to_string()
}

/// A win often counts 100,000,000,000, which no node has room for.
fn rounded(value: f64) -> String {
    if value.is_finite() && value.abs() >= LEAST_WITH_EXPONENT {
        let short: f64 = format!("{value:.1e}").parse().unwrap_or(value);
        return format!("{}{short:e}", if short == value { "" } else { "≈" }).replace('-', "−");
    }
    let near = Number::to_places(value, PLACES);
    if near.to_f64() == value { near.to_string() } else { format!("≈{near}") }
}

impl Stepper for Replay {
    fn step(&mut self, state: &mut SearchState) {
        let Some(visit) = state.stack.last() else { return self.enter(state, state.root(), 0) };
        let skipped = self.skipped(visit);
        if let (Some(_), Some(value)) = (visit.finished_at_step, visit.value) {
            Replay::go_up(state, value);
        } else if visit.finished_children + skipped < visit.order.count {
            self.enter(state, visit.node.child(visit.finished_children), visit.finished_children);
        } else if skipped > 0 && !visit.was_cut {
            state.cut();
        } else {
            let own = visit.node.logged_call().map(|call| self.judged.value(call));
            state.finish(Event::Return, own.or(visit.value).unwrap_or(Number::ZERO));
            if !self.judged.has_sure_result() {
                state.best_line.clear();
            }
        }
    }

    fn current_line(&self, _state: &SearchState, _visit: &Visit) -> usize {
        0
    }

    fn sentence(&self, state: &SearchState, visit: &Visit) -> String {
        match self.judged.first() {
            Some(first) if first.step == state.steps => format!("Wrong: {}", first.text),
            _ => self.telling(state, visit),
        }
    }

    fn why_children_skipped(&self, _state: &SearchState, visit: &Visit) -> Option<String> {
        visit.node.logged_call().filter(|_| visit.was_cut).map(|call| self.cutting(visit, call))
    }

    fn remark(&self, state: &SearchState, visit: &Visit) -> String {
        let Some(call) = visit.node.logged_call() else { return self.telling(state, visit) };
        if let Some(first) = self.mistake(state).filter(|first| first.call == call) {
            return format!("Wrong: {}", first.text);
        }
        let name = self.judged.log.label(call);
        let name = if name.is_empty() { "This node" } else { name };
        let bounds = self.bounds(call, in_full);
        let given = if bounds.is_empty() { String::new() } else { format!(" It was given {}.", bounds.join(" and ")) };
        if visit.finished_at_step.is_none() {
            return format!("The search is still in this {}.{given}", self.kind_of(visit));
        }
        let below = counted(&self.judged.log.below(call).len().to_string(), "node");
        format!("{name} returned {}, with {below} below it.{given}", self.returned(call))
    }

    fn viewpoint(&self, agent: Agent) -> Agent {
        self.judged.viewpoint(agent)
    }

    fn notes(&self, node: &DrawnNode) -> Notes {
        let shows_window = !node.is_leaf && (node.is_in_whole_tree || node.is_on_current_line);
        let call = node.visit.and_then(|visit| visit.node.logged_call()).filter(|_| shows_window);
        let lines = call.map_or_else(Vec::new, |call| self.bounds(call, rounded));
        Notes { lines, keeps_room: shows_window && self.judged.has_windows() }
    }

    /// Whether a number is a bound depends on the search being right, so none is marked as one.
    fn value_text(&self, visit: &Visit) -> Option<String> {
        let returned = visit.node.logged_call().filter(|_| visit.finished_at_step.is_some());
        Some(returned.map_or_else(String::new, |call| rounded(self.judged.log.calls()[call].value)))
    }

    fn amend(&self, state: &SearchState, drawing: &mut Drawing) {
        let diagram = &mut drawing.diagram;
        // Those that are yet to be shown count too, so that less moves from step to step.
        let mut values = vec!["−∞".to_owned()];
        let shown_calls = drawing.nodes.iter().filter_map(|node| node.call);
        values.extend(shown_calls.map(|call| rounded(self.judged.log.calls()[call].value)));
        diagram.widest_value = Diagram::widest(&values);
        if self.judged.is_negamax() {
            diagram.rows.iter_mut().for_each(String::clear);
        }
        if state.root().logged_call().is_none() {
            let root = diagram.tree.root();
            let figure = &mut diagram.tree[root];
            figure.outline = Outline::Square;
            figure.tone = Tone::Draw;
            figure.name = format!("{} searches", grouped(state.root().child_count()));
            diagram.rows[0].clear();
        }
        let chosen = state.stack.iter().take(2).filter(|visit| visit.event == Event::Return).find_map(|visit| {
            let call = visit.node.logged_call().filter(|&call| self.judged.log.roots().any(|root| root == call))?;
            self.judged.log.calls()[call].chosen
        });
        for id in diagram.top_down() {
            let figure = &mut diagram.tree[id];
            if matches!(figure.outline, Outline::None) {
                // Beside the program's own numbers, +4 would look like one of them.
                figure.name = format!("{} more", figure.value.trim_start_matches('+'));
                figure.value = "…".to_owned();
            } else if chosen.is_some() && drawing.nodes[id.index()].call == chosen.map(|call| call as usize) {
                figure.name += " (chosen)";
            }
        }
        if let Some(first) = self.mistake(state)
            && let Some(id) =
                diagram.top_down().into_iter().find(|id| drawing.nodes[id.index()].call == Some(first.call))
        {
            self.mark(first, &mut diagram.tree[id]);
        }
    }

    fn add_to_step(&self, visit: &Visit, step: &mut StepReport) {
        let call = visit.node.logged_call();
        let has_returned = call.is_some() && visit.finished_at_step.is_some();
        step.value = step.value.take().filter(|_| has_returned);
        step.bound = None;
        if call.is_none() {
            step.player = "caller".into();
        } else if self.judged.has_windows() {
            super::alpha_beta::add_window(visit, step);
        }
    }
}
