//! A quiz's task in words. All that the marks depend on must be here, since a student may see nothing else.

use super::Quiz;
use crate::{Agent, LeafRange};

impl Quiz {
    pub(super) fn task_in_words(&self) -> String {
        let method = self.method();
        let form = self.form();
        let search_tree = self.solution.search_tree();
        let is_search = !method.algorithm.is_sampling;
        let mut sentences: Vec<String> = Vec::new();
        let mut say = |sentence: &str| {
            if !sentence.is_empty() {
                sentences.push(sentence.to_owned());
            }
        };

        say(form.advice);
        if is_search && method.is_right_to_left {
            say("Search from right to left.");
        }
        if self.solution.state.root().agent() == Agent::Min {
            say("MIN moves at the root.");
        }
        if is_search && let Some(depth) = search_tree.depth {
            say(&format!("Stop at depth {depth}, and take the estimates there."));
        }
        if self.asks.cuts {
            say("Mark the branches that are cut.");
        }
        if self.asks.values {
            say(form.values);
        }
        if self.asks.bounds {
            say(if method.asks_on_entry {
                "Give α and β as each is entered."
            } else {
                "Give α and β as each returns."
            });
        }
        if form.has_window && (self.asks.values || self.asks.bounds) {
            say("Nodes below a cut stay blank.");
        }
        if is_search && search_tree.has_chance {
            say("Use fractions, or two decimal places.");
        }
        if self.asks.best {
            say("Name the best move.");
        }
        say(&self.unsolved.caption);
        say(&method.convention());
        if form.has_window && search_tree.has_chance {
            say(&self.chance_rule());
        }
        sentences.join(" ")
    }

    fn chance_rule(&self) -> String {
        let Some(LeafRange { lowest, highest }) = self.method().range else {
            return "A chance node keeps its α and β, and each of its children begins with −∞ and +∞.".to_owned();
        };
        let below = if self.method().is_strict { "<" } else { "≤" };
        let above = if self.method().is_strict { ">" } else { "≥" };
        format!(
            "Star1: the leaves are from {lowest} to {highest}, and the root begins with −∞ and +∞. A chance node keeps \
             its α and β. With s its sum so far and r the probability left, it cuts and returns s + r × {highest} if \
             that is {below} α, or s + r × {lowest} if that is {above} β. Otherwise its next child, of probability p, \
             gets (α − s − (r − p) × {highest}) / p as α, but at least {lowest}, and (β − s − (r − p) × {lowest}) / p \
             as β, but at most {highest}."
        )
    }
}
