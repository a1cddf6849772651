//! A search for the student to carry out: the blanks on its nodes, and its cuts.

pub(super) mod form;
mod grade;

use std::cmp::Ordering;

use form::{Blank, QuizForm};
pub use grade::Grade;

use super::{Drawing, Keep, Method, Subject, Trace};
use crate::tree::NodeId;
use crate::tree::numbers::Number;
use crate::ui::diagram::{Diagram, Edge, Outline, Weight};

/// A figure has room for a value and two notes.
const MOST_BLANKS: usize = 3;
/// The index of the value among a node's blanks.
const VALUE: usize = 0;

#[derive(Clone, Default)]
struct Answer {
    /// By blank.
    numbers: [Option<Number>; MOST_BLANKS],
    /// The sign before the value, if there was one.
    sign: Option<Ordering>,
    is_cut: bool,
}

impl Answer {
    fn has_numbers(&self) -> bool {
        self.numbers.iter().any(Option::is_some)
    }
}

pub struct Quiz {
    /// The finished search, and its picture. That has the same ids at every step.
    solution: Trace,
    solved: Drawing,
    unsolved: Diagram,
    /// By node index.
    answers: Vec<Answer>,
}

impl Quiz {
    /// The subject must be small enough to show whole.
    pub fn new(subject: &Subject, method: Method) -> Quiz {
        let start = Trace::new(subject, method, Keep::WholeTree);
        let (unsolved, solution) = (start.drawing().diagram, start.at(u64::MAX));
        let solved = solution.drawing();
        Quiz { answers: vec![Answer::default(); solved.nodes.len()], solution, solved, unsolved }
    }

    fn form(&self) -> &'static QuizForm {
        &self.solution.method().algorithm.quiz
    }

    pub fn has_cuts(&self) -> bool {
        self.form().why_not_cut.is_some()
    }

    pub fn task(&self) -> &'static str {
        self.form().task
    }

    pub fn blanks(&self, id: NodeId) -> &'static [Blank] {
        if matches!(self.unsolved.tree[id].outline, Outline::Round) { &[] } else { self.form().blanks }
    }

    /// As it would be typed.
    pub fn entry(&self, id: NodeId, blank: usize) -> String {
        self.answers[id.index()].numbers[blank].map_or_else(String::new, Number::plain)
    }

    /// An empty text clears the blank. A value may have ≤ or ≥ before it.
    pub fn fill(&mut self, id: NodeId, blank: usize, text: &str) -> Result<(), String> {
        let (text, answer) = (text.trim(), &mut self.answers[id.index()]);
        let number = if blank == VALUE { text.trim_start_matches(['<', '≤', '>', '≥', '=']) } else { text };
        answer.numbers[blank] = (!text.is_empty()).then(|| Number::read(number)).transpose()?;
        if blank == VALUE {
            let signs = [(['<', '≤'], Ordering::Less), (['>', '≥'], Ordering::Greater)];
            answer.sign = signs.into_iter().find(|(marks, _)| text.starts_with(*marks)).map(|(_, sign)| sign);
        }
        Ok(())
    }

    pub fn toggle_cut(&mut self, id: NodeId) {
        self.answers[id.index()].is_cut ^= self.has_cuts() && id != self.unsolved.tree.root();
    }

    /// With what the student has filled in, and after a check with its marks.
    pub fn sheet(&self, grade: Option<&Grade>) -> Diagram {
        let mut sheet = Diagram { caption: self.task().to_owned(), ..self.unsolved.clone() };
        for id in self.unsolved.tree.walk(self.unsolved.tree.root()) {
            let (answer, figure) = (&self.answers[id.index()], &mut sheet.tree[id]);
            let is_skipped = self.unsolved.tree.ancestors(id).any(|above| self.answers[above.index()].is_cut);
            if !self.blanks(id).is_empty() {
                let sign = answer.sign.map_or("", |sign| if sign == Ordering::Less { "≤ " } else { "≥ " });
                figure.value = answer.numbers[VALUE].map_or_else(String::new, |value| format!("{sign}{value}"));
            }
            if !is_skipped || answer.has_numbers() {
                let note = |(blank, number): (&Blank, Option<Number>)| match number {
                    Some(number) => format!("{} = {number}", blank.name),
                    None => format!("{} = __", blank.name),
                };
                figure.notes = self.blanks(id).iter().zip(answer.numbers).skip(VALUE + 1).map(note).collect();
            }
            figure.weight = if is_skipped { Weight::Faint } else { Weight::Plain };
            figure.edge = match is_skipped {
                true if answer.is_cut => Edge::Cut,
                true => Edge::Dashed,
                false => Edge::Plain,
            };
        }
        for mistake in grade.iter().flat_map(|grade| &grade.mistakes) {
            sheet.tree[mistake.node].is_wrong[mistake.blank] = true;
        }
        sheet
    }

    /// With nothing filled in.
    pub fn worksheet(&self) -> Diagram {
        Quiz::new(self.solution.subject(), self.solution.method()).sheet(None)
    }

    pub fn answer_sheet(&self) -> Diagram {
        let mut answers = self.solved.diagram.clone();
        answers.tree[self.solved.current].weight = Weight::Plain;
        answers.title += ": the answers";
        answers
    }
}
