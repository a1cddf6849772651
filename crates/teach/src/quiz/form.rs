//! What a quiz on an algorithm asks.

use plytree_core::tree::numbers::Number;
use plytree_draw::diagram::Diagram;

use crate::{Agent, Drawing, Visit};

const MOST_VALUES_NAMED: usize = 8;

pub(crate) struct QuizForm {
    /// What is said before the task.
    pub advice: &'static str,
    /// The task, where values are asked for.
    pub values: &'static str,
    pub value_name: &'static str,
    /// For a finished visit.
    pub solve: fn(&Visit) -> Option<Solution>,
    /// Its nodes have α and β.
    pub has_window: bool,
    /// Why the search does go to a node. `None` if there are no cuts to mark.
    pub why_not_cut: Option<fn(&Visit) -> String>,
}

impl QuizForm {
    /// Each inner node's, for MAX.
    pub const VALUES: QuizForm = QuizForm {
        advice: "",
        values: "Give each inner node that is searched the value that it returns.",
        value_name: "value",
        solve: solve_value,
        has_window: false,
        why_not_cut: None,
    };
}

#[derive(Clone)]
pub struct Solution {
    /// One, or one for each player.
    pub numbers: Vec<Number>,
    pub why: String,
}

/// A quiz about where a search ends. Its blanks are the values of the nodes that have a solution.
pub struct Posed {
    pub sheet: Diagram,
    pub answers: Drawing,
    /// By node index.
    pub solutions: Vec<Option<Solution>>,
}

/// `3`, or `(1,2,6)`.
pub fn written(numbers: &[Number]) -> String {
    let list = numbers.iter().map(Number::to_string).collect::<Vec<String>>().join(",");
    if numbers.len() > 1 { format!("({list})") } else { list }
}

fn solve_value(visit: &Visit) -> Option<Solution> {
    let value = |child: &Visit| child.value_text(Agent::Max);
    let weighed = |child: &Visit| format!("{} × {}", visit.node.probability(child.index), value(child));
    let is_held =
        |value: Number| visit.agent != Agent::Chance && visit.children.iter().all(|child| child.value != Some(value));
    let why = match visit.agent {
        _ if visit.value.is_some_and(is_held) => "fail-hard holds it between the α and β that it was given".to_owned(),
        Agent::Chance if visit.was_cut => "the bound on its average that allowed the cut".to_owned(),
        Agent::Chance => {
            format!("the sum of each probability times its value ({})", join_children(visit, &weighed, " + "))
        }
        agent => {
            format!("the best for {agent} of what its children return ({})", Solution::list_children(visit, &value))
        }
    };
    Some(Solution { numbers: vec![visit.value?], why })
}

impl Solution {
    pub fn list_children(visit: &Visit, text: &dyn Fn(&Visit) -> String) -> String {
        join_children(visit, text, ", ")
    }
}

fn join_children(visit: &Visit, text: &dyn Fn(&Visit) -> String, separator: &str) -> String {
    let texts: Vec<String> = visit.children.iter().take(MOST_VALUES_NAMED).map(text).collect();
    texts.join(separator) + if visit.finished_children > MOST_VALUES_NAMED { "…" } else { "" }
}
