//! The searches to step through, a file for each. To add one, write its file and put it in [`ALGORITHMS`].

mod alpha_beta;
mod deepening;
mod logged;
mod max_n;
mod minimax;
mod monte_carlo;
mod negamax;

// What they share.
mod depth_first;
mod phrases;

use std::fmt;

pub use alpha_beta::ALPHA_BETA;
pub use deepening::DEEPENING;
pub use deepening::Round;
pub(super) use depth_first::order_of;
pub(super) use logged::LOGGED;
pub use max_n::MAX_N;
pub use minimax::{EXPECTIMINIMAX, MINIMAX};
pub use monte_carlo::MONTE_CARLO;
pub use monte_carlo::exact_value_words;
pub use negamax::NEGAMAX;
pub(super) use phrases::leaves;
use plytree_core::Error;

use super::quiz::form::{Posed, QuizForm};
use super::request::{StepReport, Summary};
use super::state::SearchState;
use super::{Agent, Drawing, Method, Problem, SearchTree, Sort, Visit};

/// In the order of `--help` and of the window's list.
pub static ALGORITHMS: &[&Algorithm] =
    &[&ALPHA_BETA, &NEGAMAX, &MINIMAX, &EXPECTIMINIMAX, &MAX_N, &DEEPENING, &MONTE_CARLO];

/// A search to hold another against.
pub(super) struct Baseline {
    pub name: &'static str,
    pub method: Method,
}

/// What is known of a search before it starts.
pub struct Algorithm {
    pub name: &'static str,
    /// In `--algorithm`, saves and links.
    pub option_value: &'static str,
    /// What it says before its first step.
    pub(super) aim: &'static str,
    /// Two spaces are one level of indent.
    pub(super) pseudocode: fn(Method, &SearchTree) -> Vec<&'static str>,
    /// The label of the button that goes to its next cut, hit or backup. `None` if it has none.
    pub next_shortcut: Option<&'static str>,
    /// Refuses what it cannot search.
    pub(super) check: fn(&Problem, Method) -> Result<(), Error>,
    /// It is offered only for a tree with chance nodes.
    pub(super) is_for_chance: bool,
    pub estimates_every_level: bool,
    /// It plays random games, so its numbers prove nothing and it never needs the whole tree.
    pub is_sampling: bool,
    pub(super) baselines: fn(Method, &SearchTree) -> Vec<Baseline>,
    pub(super) quiz: QuizForm,
    pub(super) start: fn(&SearchState) -> Box<dyn Stepper>,
}

impl Algorithm {
    /// Minimax, from which the others say how they differ.
    const PLAIN: Algorithm = Algorithm {
        name: "Minimax",
        option_value: "minimax",
        aim: "MAX wants the highest number, and MIN the lowest.",
        pseudocode: minimax::pseudocode,
        next_shortcut: None,
        check: Problem::need_no_chance,
        is_for_chance: false,
        estimates_every_level: false,
        is_sampling: false,
        baselines: |method, search_tree| {
            let plain = if search_tree.has_chance { &EXPECTIMINIMAX } else { &MINIMAX };
            let best = Method { algorithm: &ALPHA_BETA, sort: Sort::Best, ..method };
            let unsorted = Method { algorithm: plain, sort: Sort::Given, ..method };
            vec![Baseline { name: plain.name, method: unsorted }, Baseline { name: "Best alpha-beta", method: best }]
        },
        quiz: QuizForm::VALUES,
        start: minimax::start,
    };

    pub fn is_named(&self, word: &str) -> bool {
        super::options::is_same_word(self.option_value, word.trim())
    }

    pub(super) fn is_offered(&self, problem: &Problem) -> bool {
        !self.is_for_chance || problem.stats.has_chance
    }
}

/// What stands beside a search's pseudocode.
pub enum Tally<'a> {
    /// The leaves that it and its baselines read.
    Leaves,
    /// Those that are over.
    Rounds(&'a [Round]),
    Estimates(&'a [Estimate]),
}

/// Of the root, after so many iterations.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub iterations: u32,
    pub mean: f32,
}

impl PartialEq for Algorithm {
    fn eq(&self, other: &Algorithm) -> bool {
        self.option_value == other.option_value
    }
}

impl fmt::Debug for Algorithm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

/// A search under way. It alone decides where it goes next and when it is over, so it may come to a node many times.
pub trait Stepper: BoxedClone {
    /// Takes one step and writes down what happened. It is not called once it has written a result.
    fn step(&mut self, state: &mut SearchState);

    /// The index of the line of pseudocode that the latest step, which was about `visit`, carried out.
    fn current_line(&self, state: &SearchState, visit: &Visit) -> usize;

    /// The last thing that happened to a node, in words.
    fn sentence(&self, state: &SearchState, visit: &Visit) -> String;

    /// What a finished node returns, and what that proves.
    fn why_returned(&self, state: &SearchState, visit: &Visit) -> String {
        self.sentence(state, visit)
    }

    /// Why the search will not go to those of a node's children that it has not been to.
    fn why_children_skipped(&self, _state: &SearchState, _visit: &Visit) -> Option<String> {
        None
    }

    /// What a click on a node says.
    fn remark(&self, state: &SearchState, visit: &Visit) -> String {
        phrases::remark(visit).unwrap_or_else(|| self.why_returned(state, visit))
    }

    /// Whose number a node with this agent shows.
    fn viewpoint(&self, _agent: Agent) -> Agent {
        Agent::Max
    }

    fn notes(&self, _node: &DrawnNode) -> Notes {
        Notes::default()
    }

    /// What a node shows, where that is not one number or a bound on it.
    fn value_text(&self, _visit: &Visit) -> Option<String> {
        None
    }

    /// What its numbers mean, if they are not simply MAX's.
    fn legend(&self, _state: &SearchState) -> String {
        String::new()
    }

    fn tally(&self) -> Tally<'_> {
        Tally::Leaves
    }

    /// Its picture, if that is not one of the nodes that it has visited.
    fn drawing(&self, _state: &SearchState) -> Option<Drawing> {
        None
    }

    /// Adds its own marks to the picture.
    fn amend(&self, _state: &SearchState, _drawing: &mut Drawing) {}

    /// Its quiz, if that is about where it ends and not about the way there.
    fn posed(&self, _state: &SearchState) -> Option<Posed> {
        None
    }

    /// The indices that lead on from the current node to a leaf that this step has read.
    fn way_to_leaf(&self, visit: &Visit) -> Option<&[usize]> {
        (visit.event == super::Event::Leaf).then_some(&[])
    }

    /// Fills in those of a step's fields that only it has. It may change `value` and `bound`.
    fn add_to_step(&self, _visit: &Visit, _step: &mut StepReport) {}

    /// The same for the whole search.
    fn add_to_summary(&self, _state: &SearchState, _summary: &mut Summary) {}
}

/// Going back replays from a copy, which must take the same steps. Deriving `Clone` gives this.
pub trait BoxedClone {
    fn boxed_clone(&self) -> Box<dyn Stepper>;
}

impl<S: Stepper + Clone + 'static> BoxedClone for S {
    fn boxed_clone(&self) -> Box<dyn Stepper> {
        Box::new(self.clone())
    }
}

/// A node of a diagram, whether or not the search has come to it.
pub struct DrawnNode<'a> {
    pub visit: Option<&'a Visit>,
    pub is_leaf: bool,
    pub is_on_current_line: bool,
    /// Otherwise only the current line and its children are drawn.
    pub is_in_whole_tree: bool,
}

/// The small print beside a node.
#[derive(Default)]
pub struct Notes {
    /// At most two.
    pub lines: Vec<String>,
    /// For those of a later step, so that nothing moves.
    pub keeps_room: bool,
}
