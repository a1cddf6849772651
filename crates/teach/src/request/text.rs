//! A search in sentences, a line for each step.

use std::collections::VecDeque;
use std::fmt::Write;

use plytree_core::tree::numbers::Number;
use plytree_core::words::grouped;

use super::leaves::count_leaves;
use crate::{SearchTree, Trace, exact_value_words};

const ROOM_FOR_NUMBER: usize = 12;

/// The lines have no line ends. Each step is taken when its line is asked for.
pub struct TextLines {
    trace: Trace,
    /// A search in rounds changes the depth of its own.
    whole_tree: SearchTree,
    exact_value: Option<Number>,
    /// Lines that come before any further step.
    ready: VecDeque<String>,
    is_over: bool,
}

impl TextLines {
    /// `only_step` is the same search, at the one step that is wanted.
    pub(super) fn new(start: Trace, only_step: Option<&Trace>, exact_value: Option<Number>) -> TextLines {
        let heading = format!("{}. {}", start.method().summary(), start.legend());
        let mut ready = VecDeque::from([heading.trim_end().to_owned(), String::new()]);
        if let Some(trace) = only_step {
            ready.push_back(step_line(trace));
        }
        let whole_tree = start.search_tree().clone();
        TextLines { trace: start, whole_tree, exact_value, ready, is_over: only_step.is_some() }
    }

    fn closing_lines(&self) -> VecDeque<String> {
        let method = self.trace.method();
        let mut lines = VecDeque::from([String::new()]);
        if !self.trace.best_line().is_empty() {
            lines.push_back(format!("Best line: {}.", self.trace.best_moves().join(", ")));
        }
        if let Some(judged) = &self.whole_tree.log {
            let step = judged.first().map_or_else(String::new, |first| format!(", at step {}", grouped(first.step)));
            lines.push_back(format!("{}{step}.", judged.verdict()));
            lines.extend(judged.first().map(|first| format!("Hint: {}", first.hint)));
            lines.extend(judged.closing_lines());
        } else if method.algorithm.is_sampling {
            lines.push_back(format!("{}.", exact_value_words(self.exact_value)));
        } else if method.skips()
            && self.whole_tree.is_countable
            && let Some(leaves) = count_leaves(&self.whole_tree)
        {
            let name = if self.whole_tree.has_chance { "Expectiminimax" } else { "Minimax" };
            lines.push_back(format!("{name} reads {}.", grouped(leaves)));
        }
        lines
    }
}

fn step_line(trace: &Trace) -> String {
    let Some(visit) = trace.current() else { return trace.sentence() };
    let indent = if trace.method().algorithm.is_sampling { 0 } else { visit.ply };
    let sentence = trace.sentence();
    let mut line = String::with_capacity(ROOM_FOR_NUMBER + 2 * indent + sentence.len());
    _ = write!(line, "{:>4}  ", trace.steps());
    line.extend(std::iter::repeat_n("  ", indent));
    line + &sentence
}

impl Iterator for TextLines {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        if self.ready.is_empty() && !self.is_over {
            if self.trace.step() {
                return Some(step_line(&self.trace));
            }
            self.ready = self.closing_lines();
            self.is_over = true;
        }
        self.ready.pop_front()
    }
}
