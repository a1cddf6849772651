//! A Monte Carlo search in sentences.

use plytree_core::tree::numbers::Number;
use plytree_core::words::{grouped, plural};

use super::MonteCarlo;
use crate::state::SearchState;
use crate::{Agent, Event, SearchTree, Visit};

/// Means and sums are shown to two decimal places.
pub fn rounded(value: f64) -> Number {
    Number::to_places(value, 2)
}

/// What stands beside its estimate, with no full stop.
pub fn exact_value_words(exact: Option<Number>) -> String {
    exact.map_or_else(|| "The exact value is not known".to_owned(), |exact| format!("The exact value is {exact}"))
}

/// How results become wins.
pub(super) fn counting(search_tree: &SearchTree) -> String {
    if search_tree.is_game {
        "A draw is half a win.".to_owned()
    } else if search_tree.counts_wins() {
        "A leaf of 1 is a win for MAX, and one of 0 for MIN.".to_owned()
    } else {
        let highest = rounded(search_tree.lowest + search_tree.spread);
        format!(
            "A leaf of {highest} is a win for MAX, and one of {} for MIN; those between are shared.",
            rounded(search_tree.lowest)
        )
    }
}

impl MonteCarlo {
    /// What a node's average is called.
    pub(super) fn average(&self) -> &'static str {
        if self.counts_wins { "share of wins" } else { "mean" }
    }

    /// `0.5 + 1.4 × sqrt(ln 7 / 3) = 1.63`.
    pub(super) fn sum_in_words(&self, agent: Agent, parent: usize, child: usize) -> Option<String> {
        let uct = self.uct(agent, parent, child)?;
        let all = self.nodes[parent].visits;
        let own = self.nodes[child].visits;
        let first_term = if self.counts_wins {
            format!("{} / {own}", Number::to_places(self.seen_by(agent, self.nodes[child].sum, own), 6))
        } else {
            rounded(uct.mean).to_string()
        };
        Some(format!("{first_term} + {} × sqrt(ln {all} / {own}) = {}", self.exploration, rounded(uct.sum())))
    }

    pub(super) fn tell(&self, state: &SearchState, visit: &Visit) -> String {
        let name = |ply: usize| match ply.checked_sub(1) {
            Some(above) => state.stack[above].node.child_name(state.stack[ply].index),
            None => "the root".to_owned(),
        };
        let result = self.rollout.as_ref().map_or(Number::ZERO, |rollout| rollout.result);
        match visit.event {
            _ if state.result.is_some() => self.verdict(state),
            Event::Select if visit.ply == 0 && visit.order.count > 0 => {
                "Select: the root still has an untried move.".to_owned()
            }
            Event::Select if visit.ply == 0 => "Select: the root is all there is.".to_owned(),
            Event::Select => {
                let agent = state.stack[0].agent;
                let first = match self.sum_in_words(agent, 0, self.path[1]) {
                    Some(sum) => format!("{agent} takes {}, whose UCT sum is highest: {sum}", name(1)),
                    None => format!("chance gives {}", name(1)),
                };
                let more =
                    if visit.ply > 1 { format!(" It goes on so to depth {}.", visit.ply) } else { String::new() };
                format!("Select: {first}.{more}")
            }
            Event::Expand if self.untried.is_some() => {
                format!("Expand: {} joins the tree, with no visits yet.", name(visit.ply))
            }
            Event::Expand => "Expand: the game is over here, so there is nothing to add.".to_owned(),
            Event::Rollout => match self.rollout.as_ref().map_or(0, |rollout| rollout.indices.len()) {
                0 => format!("Rollout: no move is left to play, and the result is {result} for MAX."),
                moves => format!("Rollout: after {} the result is {result} for MAX.", plural(moves, "random move")),
            },
            _ => {
                let mean = rounded(self.nodes[0].mean().unwrap_or_default());
                format!(
                    "Backup: each node on the way counts a visit with the result {result}. The root's {} is now {mean}.",
                    self.average()
                )
            }
        }
    }

    fn verdict(&self, state: &SearchState) -> String {
        let root = state.root();
        let estimate = rounded(self.estimate(root.agent()));
        let average = self.average();
        let claim = if self.counts_wins {
            format!("MAX's share of its wins, {estimate},")
        } else {
            format!("Its mean of {estimate}")
        };
        let games = plural(grouped(self.nodes[0].visits), "random game");
        match self.most_visited(0).filter(|_| root.agent() != Agent::Chance).map(|best| &self.nodes[best]) {
            Some(best) => format!(
                "After {games} it chooses {}, with {}. {claim} is an estimate.",
                root.child_name(best.index),
                plural(grouped(best.visits), "visit")
            ),
            None => format!("After {games} the root's {average} is {estimate}, which is an estimate."),
        }
    }
}
