//! A search at one of its steps, whatever its algorithm.

use plytree_core::search::{Budget, Stop};
use plytree_core::tree::numbers::Number;

use super::state::SearchState;
use super::steppers::Stepper;
use super::{Comparison, Event, Keep, Method, SearchTree, Tally, Visit, options};

pub struct Trace {
    stepper: Box<dyn Stepper>,
    pub(super) state: SearchState,
}

impl Clone for Trace {
    fn clone(&self) -> Trace {
        Trace { stepper: self.stepper.boxed_clone(), state: self.state.clone() }
    }
}

impl Trace {
    /// Beyond the last step of any search.
    pub const END: u64 = u64::MAX;

    pub fn new(search_tree: &SearchTree, method: Method, keep: Keep) -> Trace {
        let state = SearchState::new(search_tree, method, keep);
        Trace { stepper: (method.algorithm.start)(&state), state }
    }

    /// False once the search is over.
    pub fn step(&mut self) -> bool {
        let goes_on = self.result().is_none();
        if goes_on {
            self.stepper.step(&mut self.state);
            self.state.steps += 1;
        }
        goes_on
    }

    /// Takes steps until it has taken `steps` or the search is over.
    #[must_use]
    pub fn at(mut self, steps: u64) -> Trace {
        while self.steps() < steps && self.step() {}
        self
    }

    /// The same as work that can pause.
    pub fn run_to(&mut self, steps: u64, budget: &mut dyn Budget) -> Result<(), Stop> {
        while self.steps() < steps && self.step() {
            if budget.is_spent() {
                return Err(Stop::Budget);
            }
        }
        Ok(())
    }

    pub fn stepper(&self) -> &dyn Stepper {
        &*self.stepper
    }

    pub fn state(&self) -> &SearchState {
        &self.state
    }

    pub fn search_tree(&self) -> &SearchTree {
        &self.state.search_tree
    }

    pub fn method(&self) -> Method {
        self.state.method
    }

    /// How many steps have been taken.
    pub fn steps(&self) -> u64 {
        self.state.steps
    }

    pub fn leaves_read(&self) -> u64 {
        self.state.leaves_read
    }

    /// The node that the latest step was about.
    pub fn current(&self) -> Option<&Visit> {
        self.state.stack.last()
    }

    pub fn event(&self) -> Option<Event> {
        self.current().map(|visit| visit.event)
    }

    /// The indices among children that lead to the current node.
    pub fn path(&self) -> Vec<usize> {
        self.indices().collect()
    }

    pub(crate) fn indices(&self) -> impl Iterator<Item = usize> {
        self.state.stack.iter().skip(1).map(|visit| visit.index)
    }

    /// The root's value for MAX, once the search is over.
    pub fn result(&self) -> Option<Number> {
        self.state.result
    }

    /// The index of the line of pseudocode that the latest step carried out.
    pub fn current_line(&self) -> Option<usize> {
        let has_pseudocode = self.search_tree().log.is_none();
        self.current().filter(|_| has_pseudocode).map(|visit| self.stepper.current_line(&self.state, visit))
    }

    /// Once the search is over: the indices among children that lead to the leaf or chance node that its value comes from.
    pub fn best_line(&self) -> &[usize] {
        if self.result().is_some() { &self.state.best_line } else { &[] }
    }

    /// The names of that line's moves.
    pub fn best_moves(&self) -> Vec<String> {
        let mut node = self.state.root();
        let name = |&index: &usize| {
            let name = node.child_name(index);
            node = node.child(index);
            name
        };
        self.best_line().iter().map(name).collect()
    }

    pub fn tally(&self) -> Tally<'_> {
        self.stepper.tally()
    }

    /// The latest step in words.
    pub fn sentence(&self) -> String {
        let Some(visit) = self.current() else {
            let aim = if self.search_tree().has_chance { "Chance averages. " } else { "" };
            let start = self.state.root().agent();
            return format!("{} {aim}The search starts with {start}.", self.method().algorithm.aim);
        };
        let sentence = self.stepper.sentence(&self.state, visit);
        match self.best_line().first().filter(|_| !self.method().algorithm.is_sampling) {
            Some(&best) => {
                let claim =
                    if self.search_tree().depth.is_some() { "By its estimates it chooses" } else { "The best move is" };
                format!("{sentence} {claim} {}.", self.state.root().child_name(best))
            }
            None => sentence,
        }
    }

    /// A program's answer, where the picture can show it.
    pub fn comparison(&self) -> Option<Comparison> {
        let method = self.method();
        method.comparison.filter(|_| method.uses(&options::COMPARE) && self.state.keep == Keep::WholeTree)
    }

    /// What the numbers mean, where that needs saying.
    pub fn legend(&self) -> String {
        let line = if self.best_line().is_empty() {
            ""
        } else if self.method().algorithm.is_sampling {
            "The thick green line is the most visited."
        } else {
            "The value comes up the thick green line."
        };
        let compared = self.comparison().map(Comparison::legend).unwrap_or_default();
        let of_tree = &self.search_tree().root(self.method().root).legend;
        let parts = [compared.as_str(), of_tree, &self.stepper.legend(&self.state), line];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<&str>>().join(" ")
    }
}
