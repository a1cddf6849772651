//! The ways in which right searches differ, and the right answer by each.

use std::fmt;

use super::Case;
use super::asked::Asked;
use super::flawed::{self, Bug, Flaw};
use super::shrink::with_children;
use crate::comparison::is_close;
use crate::request::leaves_read_by;
use crate::{ALPHA_BETA, Keep, Method, Trace};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Convention {
    pub method: Method,
    /// Its value is that of the player at the root, as negamax's is, and not MAX's.
    pub is_for_mover: bool,
    /// The number of the root's first child.
    pub first_move: usize,
    /// It is fail-hard on one side only. No lesson shows that, so a wrong program is never held to it.
    pub half_hard: Option<Bug>,
}

pub(super) struct RightAnswer {
    pub value: f64,
    pub read: Vec<u32>,
}

impl Convention {
    /// The most usual first. With `is_demanded`, only `method`'s own cuts.
    pub fn all(method: Method, is_demanded: bool) -> Vec<Convention> {
        let mut methods = vec![method];
        if !is_demanded && method.algorithm == &ALPHA_BETA {
            // Fail-hard shows only where a tie makes no cut.
            methods.extend([false, true].map(|is_fail_hard| Method { is_strict: true, is_fail_hard, ..method }));
            methods.extend(methods.clone().into_iter().map(|method| Method { is_right_to_left: true, ..method }));
        }
        let mut all = Vec::new();
        for method in methods {
            for is_for_mover in [false, true] {
                all.extend([1, 0].map(|first_move| Convention { method, is_for_mover, first_move, half_hard: None }));
            }
        }
        let are_soft_and_strict =
            all.iter().filter(|one| one.method.is_strict && !one.method.is_fail_hard && !is_demanded);
        let halves = |&one: &Convention| {
            [Bug::ReturnsBoundOnCut, Bug::ReturnsOwnBound].map(|half| Convention { half_hard: Some(half), ..one })
        };
        let half_hard: Vec<Convention> = are_soft_and_strict.flat_map(halves).collect();
        [all, half_hard].concat()
    }

    pub fn prunes(self) -> bool {
        self.method.algorithm == &ALPHA_BETA
    }

    pub fn start(self, asked: &Asked) -> Trace {
        let lesson = asked.lesson(self.method);
        Trace::new(&lesson.problem.search_tree(lesson.method), lesson.method, Keep::CurrentLine)
    }

    /// Turns a value of MAX's into the one that the program gives, or back.
    pub fn as_given(self, asked: &Asked, value: f64) -> f64 {
        if self.is_for_mover { asked.root.float_for(value) } else { value }
    }

    pub fn right_answer(self, asked: &Asked) -> RightAnswer {
        if let Some(bug) = self.half_hard {
            let answer = flawed::answer(asked, Flaw { bug, side: None }, self.method, true);
            return RightAnswer { value: self.as_given(asked, answer.value), read: answer.read.unwrap_or_default() };
        }
        let mut trace = self.start(asked);
        let read = leaves_read_by(&mut trace);
        RightAnswer { value: self.as_given(asked, trace.result().expect("it is over").to_f64()), read }
    }

    /// What each of the root's children is worth to MAX.
    pub fn move_values(self, asked: &Asked) -> Vec<f64> {
        let value = |child| {
            // MAX and MIN choose among one child alike, so the root only passes its value up.
            let alone = with_children(&asked.tree, vec![child]);
            let end = self.start(&Asked { tree: alone, root: asked.root }).at(Trace::END);
            end.result().expect("it is over").to_f64()
        };
        asked.tree.children().iter().cloned().map(value).collect()
    }

    /// As the program numbers them.
    pub fn right_moves(self, asked: &Asked) -> Vec<usize> {
        let best = self.as_given(asked, self.right_answer(asked).value);
        let moves = (self.first_move..).zip(self.move_values(asked));
        moves.filter(|&(_, value)| is_close(value, best)).map(|(mv, _)| mv).collect()
    }

    /// A search with no cuts may read its leaves in any order.
    pub fn are_same_leaves(self, given: &[u32], right: &[u32]) -> bool {
        if self.prunes() {
            return given == right;
        }
        right.iter().all(|leaf| given.contains(leaf)) && given.iter().all(|leaf| right.contains(leaf))
    }

    pub fn allows_search(self, case: &Case) -> bool {
        let right = self.right_answer(&case.asked);
        let has_right_leaves = case.answer.read.as_ref().is_none_or(|read| self.are_same_leaves(read, &right.read));
        has_right_leaves && is_close(case.answer.value, right.value)
    }

    pub fn allows(&self, case: &Case) -> bool {
        self.allows_search(case) && case.answer.best.is_none_or(|best| self.right_moves(&case.asked).contains(&best))
    }
}

impl fmt::Display for Convention {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Method { is_strict, is_fail_hard, is_right_to_left, .. } = self.method;
        let mut parts = Vec::new();
        if self.prunes() {
            parts.push(if is_strict { "cuts only if α > β" } else { "cuts if α ≥ β" });
            parts.extend(is_strict.then_some(match self.half_hard {
                Some(_) => "is fail-hard on one side",
                None if is_fail_hard => "is fail-hard",
                None => "is fail-soft",
            }));
            parts.push(if is_right_to_left { "goes from right to left" } else { "goes from left to right" });
        }
        parts.push(if self.is_for_mover { "gives the value for the player to move" } else { "gives MAX's value" });
        let parts: Vec<String> = parts.into_iter().map(str::to_owned).collect();
        formatter.write_str(&plytree_core::words::join_with(&parts, "and"))
    }
}
