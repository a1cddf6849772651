//! A step in words: its line of pseudocode, and one sentence with its numbers.

use std::cmp::Ordering;

use super::trace::Seen;
use super::{Algorithm, Event, Method, Number, Trace};
use crate::notation::text::{join_with, plural};
use crate::words::{counted, grouped};

const MOST_NAMED: usize = 4;

impl Method {
    /// Each line, and how far it is indented.
    pub fn pseudocode(self) -> Vec<(u8, &'static str)> {
        let (leaf, each) = ((1, "if leaf: return its value"), (1, "for child in children:"));
        match self.algorithm {
            Algorithm::AlphaBeta => vec![
                (0, "search(node, α, β):"),
                leaf,
                each,
                (2, "v = search(child, α, β)"),
                (2, "if MAX: α = max(α, v)"),
                (2, "if MIN: β = min(β, v)"),
                (2, if self.is_strict { "if α > β: cut the rest" } else { "if α ≥ β: cut the rest" }),
                (1, "return the best v"),
            ],
            Algorithm::Minimax => vec![
                (0, "search(node):"),
                leaf,
                each,
                (2, "v = search(child)"),
                (2, "if MAX: best = max(best, v)"),
                (2, "if MIN: best = min(best, v)"),
                (1, "return best"),
            ],
            Algorithm::Negamax => vec![
                (0, "search(node):"),
                (1, "if leaf: return its value for the mover"),
                (1, "if node in table: return table[node]"),
                each,
                (2, "v = −search(child)"),
                (2, "best = max(best, v)"),
                (1, "table[node] = best; return best"),
            ],
        }
    }

    /// A number of MAX's as a node at this ply shows it.
    pub(super) fn shown(self, value: Number, ply: usize) -> Number {
        value.for_side(self.algorithm != Algorithm::Negamax || self.is_max(ply))
    }
}

impl Trace {
    /// The place of the line of pseudocode that the latest step carried out.
    pub fn line(&self) -> Option<usize> {
        let (method, (_, ply)) = (self.method(), self.current()?);
        let is_negamax = method.algorithm == Algorithm::Negamax;
        Some(match self.event() {
            Event::Start | Event::Enter if ply == 0 => 0,
            Event::Start | Event::Enter => 3 + usize::from(is_negamax),
            Event::Leaf => 1,
            Event::Hit => 2,
            Event::Update(..) => 4 + usize::from(is_negamax || !method.is_max(ply)),
            Event::Cut => 6,
            Event::Return => method.pseudocode().len() - 1,
        })
    }

    pub fn sentence(&self) -> String {
        let method = self.method();
        let Some((seen, ply)) = self.current() else {
            return format!(
                "MAX wants the highest number, and MIN the lowest. The search starts with {}.",
                method.side(0)
            );
        };
        let (side, name) = (method.side(ply), seen.spot.name());
        let value = seen.value.map_or_else(String::new, |value| method.shown(value, ply).to_string());
        match seen.event {
            Event::Start | Event::Enter => {
                let node = match ply {
                    0 => format!("Begin at the root, a {side} node"),
                    _ if name.is_empty() => format!("Go down to a {side} node"),
                    _ => format!("Go down to {name}, a {side} node"),
                };
                match method.algorithm {
                    Algorithm::AlphaBeta => format!("{node}, with α = {} and β = {}.", seen.given.0, seen.given.1),
                    _ => format!("{node}."),
                }
            }
            Event::Leaf => self.of_leaf(seen, ply, &value),
            Event::Hit => {
                let what = if self.subject().is_game { "position or its mirror image" } else { "same subtree" };
                format!("The table has the {what} already: {value} for {side}, with no search.")
            }
            Event::Update(got, best, window) => self.of_update(seen, ply, got, best, window),
            Event::Cut => self.why_cut(seen, ply),
            Event::Return => self.of_return(seen, ply),
        }
    }

    fn of_leaf(&self, seen: &Seen, ply: usize, value: &str) -> String {
        let (method, name) = (self.method(), seen.spot.name());
        let side = if method.algorithm == Algorithm::Negamax { method.side(ply) } else { "MAX" };
        let after = if name.is_empty() { "Here".to_owned() } else { format!("After {name}") };
        match seen.value {
            _ if seen.spot.child_count() > 0 => {
                format!("{after} the search goes no deeper, and estimates {value} for {side}.")
            }
            _ if self.subject().is_game => format!("{after} the game is over, which counts {value} for {side}."),
            Some(own) if side == "MIN" => format!("Read the leaf {own}, which is {value} for MIN, the mover there."),
            _ => format!("Read the leaf {value}."),
        }
    }

    fn of_update(
        &self,
        seen: &Seen,
        ply: usize,
        got: Number,
        best: Option<Number>,
        window: (Number, Number),
    ) -> String {
        let method = self.method();
        let (side, shown) = (method.side(ply), method.shown(got, ply));
        let gets = match method.algorithm {
            Algorithm::Negamax => format!("The child's {} is {shown} for {side}", -shown),
            _ => format!("{side} gets {shown}"),
        };
        let (end, moves, limit) =
            if method.is_max(ply) { ("α", "rises", seen.window.0) } else { ("β", "falls", seen.window.1) };
        match best.filter(|&best| Some(best) == seen.value) {
            Some(best) => format!("{gets}, which is no better than the {} that it has.", method.shown(best, ply)),
            None if method.algorithm != Algorithm::AlphaBeta => format!("{gets}, its best so far."),
            None if window == seen.window => format!("{gets}, its best here so far, but {end} stays at {limit}."),
            None => format!("{gets}, its best so far, so {end} {moves} to {limit}."),
        }
    }

    /// Why the rest of a node's children were safe to skip.
    pub(super) fn why_cut(&self, seen: &Seen, ply: usize) -> String {
        let (subject, (alpha, beta), is_max) = (self.subject(), seen.window, self.method().is_max(ply));
        let reason = match is_max {
            true if beta == Number::INFINITY => "MAX has +∞ here, and nothing is higher".to_owned(),
            false if alpha == -Number::INFINITY => "MIN has −∞ here, and nothing is lower".to_owned(),
            true => format!("MAX can get {alpha} in this branch, and MIN can already hold it to {beta}"),
            false => format!("MIN can hold this branch to {beta}, and MAX already has {alpha}"),
        };
        let count = seen.spot.child_count() - seen.children.len();
        let is_skipped = |place: &usize| seen.children.iter().all(|child| child.place != *place);
        let skipped =
            (0..seen.spot.child_count()).take(4 * MOST_NAMED).filter(is_skipped).map(|place| seen.spot.child(place));
        let name = |spot: std::rc::Rc<dyn super::Spot>| match subject.is_game {
            true => Some(spot.name()),
            false => subject.leaf(&*spot, ply + 1, true).map(|number| number.to_string()),
        };
        let names: Option<Vec<String>> = skipped.map(name).collect();
        let rest = match names.filter(|names| names.len() == count && count <= MOST_NAMED) {
            Some(names) if subject.is_game => join_with(&names, "and"),
            Some(names) => format!("the {} {}", if count == 1 { "leaf" } else { "leaves" }, join_with(&names, "and")),
            None if count == 1 => "the other branch".to_owned(),
            None => format!("the other {} branches", grouped(count)),
        };
        format!("{reason}, so {rest} cannot matter: cut.")
    }

    pub(super) fn of_return(&self, seen: &Seen, ply: usize) -> String {
        let method = self.method();
        let Some((sign, value)) = seen.claim(method.is_max(ply)) else { return String::new() };
        let (side, shown, (alpha, beta)) = (method.side(ply), method.shown(value, ply), seen.given);
        let about = if self.subject().depth.is_some() { "an estimate of " } else { "" };
        match sign {
            _ if ply == 0 => {
                let leaves =
                    if self.leaves == 1 { plural(1, "leaf") } else { counted(&self.leaves.to_string(), "leave") };
                let whose = if method.algorithm == Algorithm::Negamax { format!(" for {side}") } else { String::new() };
                format!("The root returns {about}{shown}{whose}, and the search has read {leaves}.")
            }
            _ if method.algorithm == Algorithm::Negamax => {
                format!("This node returns {shown} for {side}, and the table keeps that.")
            }
            Ordering::Equal => format!("This {side} node returns {about}{shown}."),
            Ordering::Less => format!(
                "This {side} node returns {shown}, not above the α = {alpha} it was given, so it is worth at most {shown}."
            ),
            Ordering::Greater => format!(
                "This {side} node returns {shown}, not below the β = {beta} it was given, so it is worth at least {shown}."
            ),
        }
    }
}
