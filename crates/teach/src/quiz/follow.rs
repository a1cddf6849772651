//! Carries a student's own numbers on by the rules, to tell what follows rightly from a slip from a new mistake.

use std::cmp::Ordering;

use plytree_core::tree::NodeId;
use plytree_core::tree::numbers::Number;

use super::key::Numbered;
use super::{Answers, Blank, Quiz};
use crate::average::Average;
use crate::{Agent, Window};

/// Whether the student's own search comes to a node.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Reach {
    #[default]
    Searched,
    /// At or below a cut that the student's numbers call for.
    Spared,
    /// At or below a cut that they do not.
    Dodged,
}

/// What a node should have, given all that the student wrote before it.
#[derive(Clone, Default)]
pub(super) struct Due {
    pub reach: Reach,
    /// Its value, α and β. They are empty where the student's search does not come.
    pub numbers: Numbered<Vec<Number>>,
    /// The sign that its value may have.
    pub sign: Option<Ordering>,
    /// α and β as the student's own value for it would leave them, where that is not the value of its children.
    pub after_own_value: Numbered<Option<Number>>,
    pub is_cut: bool,
}

struct Follower<'a> {
    quiz: &'a Quiz,
    answers: &'a Answers,
    overlooked: Option<NodeId>,
    /// By node index.
    due: Vec<Due>,
}

/// What a node has made of its children.
struct Searched {
    /// For MAX, or for each player. It is empty if no child was searched.
    best: Vec<Number>,
    /// α and β as it would show them.
    window: Window,
}

impl Quiz {
    /// By node index, for a student who did not see the leaf `overlooked`. Monte Carlo's answers do not depend on each other.
    pub(super) fn follow(&self, answers: &Answers, overlooked: Option<NodeId>) -> Option<Vec<Due>> {
        if self.method().algorithm.is_sampling {
            return None;
        }
        let mut follower = Follower { quiz: self, answers, overlooked, due: vec![Due::default(); self.keys.len()] };
        follower.follow(self.unsolved.tree.root(), Window::OPEN);
        Some(follower.due)
    }
}

impl Follower<'_> {
    fn written(&self, id: NodeId, blank: Blank) -> Option<&[Number]> {
        let answer = self.answers.get(self.quiz.path(id), blank).filter(|_| self.quiz.blanks(id).contains(&blank));
        answer.map(|answer| &answer.numbers[..])
    }

    /// Returns what the student's node hands up, for MAX.
    fn follow(&mut self, id: NodeId, handed: Window) -> Vec<Number> {
        let quiz = self.quiz;
        let node = quiz.node(id);
        let method = quiz.method();
        if self.overlooked == Some(id) {
            return Vec::new();
        } else if !quiz.is_inner(id) {
            return if node.values().is_empty() { vec![node.value()] } else { node.values().to_vec() };
        }
        let agent = node.agent();
        // On return a node shows the bound that it does not move as it took it.
        let shows_as_taken = |moved_by: Agent| method.asks_on_entry || agent != moved_by;
        let taken = |blank: Blank, moved_by: Agent, handed: Number| {
            self.written(id, blank).filter(|_| shows_as_taken(moved_by)).map_or(handed, |numbers| numbers[0])
        };
        let given = Window {
            alpha: taken(Blank::Alpha, Agent::Max, handed.alpha),
            beta: taken(Blank::Beta, Agent::Min, handed.beta),
        };
        let Searched { mut best, window } =
            if agent == Agent::Chance { self.average(id, given) } else { self.choose(id, given) };
        if let Some(value) = best.first_mut().filter(|_| method.is_fail_hard && quiz.form().has_window) {
            *value = (*value).max(given.alpha).min(given.beta);
        }
        let viewpoint = quiz.solution.stepper().viewpoint(agent);
        let turned =
            |values: &[Number]| values.iter().map(|&value| viewpoint.value_for(value)).collect::<Vec<Number>>();
        let own_value = self.written(id, Blank::Value).map(turned);
        let due = &mut self.due[id.index()];
        due.numbers = Numbered {
            value: turned(&best),
            alpha: vec![if shows_as_taken(Agent::Max) { handed.alpha } else { window.alpha }],
            beta: vec![if shows_as_taken(Agent::Min) { handed.beta } else { window.beta }],
        };
        due.sign = best.first().filter(|_| quiz.form().has_window).map(|&value| given.sign_of(value));
        if let Some(own) = own_value.as_ref().filter(|own| **own != best && !method.asks_on_entry) {
            let moved = given.after(agent, own[0]);
            match agent {
                Agent::Max => due.after_own_value.alpha = Some(moved.alpha),
                Agent::Min => due.after_own_value.beta = Some(moved.beta),
                Agent::Chance | Agent::Player(_) => {}
            }
        }
        own_value.unwrap_or(best)
    }

    /// Notes whether the edge into a child should be cut, and says whether the student has skipped it.
    fn is_skipped(&mut self, child: NodeId, is_cut_due: bool) -> bool {
        self.due[child.index()].is_cut = is_cut_due;
        let is_marked = self.answers.get(self.quiz.path(child), Blank::Cut).is_some();
        let is_skipped = if self.quiz.asks.cuts { is_marked } else { is_cut_due };
        if is_skipped {
            for below in self.quiz.unsolved.tree.walk(child) {
                self.due[below.index()].reach = if is_cut_due { Reach::Spared } else { Reach::Dodged };
            }
        }
        is_skipped
    }

    fn choose(&mut self, id: NodeId, given: Window) -> Searched {
        let quiz = self.quiz;
        let method = quiz.method();
        let agent = quiz.node(id).agent();
        let worth = |values: &[Number]| match agent {
            Agent::Player(index) => values.get(usize::from(index)).copied(),
            _ => values.first().map(|&value| agent.value_for(value)),
        };
        let mut window = given;
        let mut searched = Searched { best: Vec::new(), window };
        for child in quiz.children_in_order(id) {
            if self.is_skipped(child, quiz.form().has_window && !searched.best.is_empty() && method.cuts(window)) {
                continue;
            }
            let values = self.follow(child, window);
            let Some(&value) = values.first() else { continue };
            if worth(&values) > worth(&searched.best) {
                searched.best = values;
            }
            window = window.after(agent, value);
            if !(method.tests_first && method.cuts(window)) {
                searched.window = window;
            }
        }
        searched
    }

    fn average(&mut self, id: NodeId, window: Window) -> Searched {
        let quiz = self.quiz;
        let method = quiz.method();
        let node = quiz.node(id);
        let range = method.range.filter(|_| quiz.form().has_window);
        let bound = |average: Average| average.bound_beyond(window, range, &|window| method.cuts(window));
        let mut average = Average::START;
        for child in quiz.children_in_order(id) {
            if self.is_skipped(child, bound(average).is_some()) {
                continue;
            }
            let probability = node.probability(quiz.path(child).last().copied().unwrap_or(0));
            let values = self.follow(child, average.window_for(probability, window, range));
            average.add(probability, values.first().copied().unwrap_or(Number::ZERO));
        }
        Searched { best: vec![bound(average).unwrap_or(average.sum)], window }
    }
}
