//! A quiz as pictures: with a student's answers, empty, and solved.

use plytree_core::tree::NodeId;
use plytree_draw::diagram::{Diagram, Edge, Fault, LONG_BLANK, Weight};

use super::form::written;
use super::{Answers, Blank, Grade, Origin, Quiz};

/// On a screen, where nothing is written by hand.
const BLANK: &str = "__";

impl Quiz {
    fn notes(&self, id: NodeId, number: &dyn Fn(Blank) -> Option<String>) -> Vec<String> {
        let note =
            |blank: Blank| format!("{} = {}", self.name_of(blank), number(blank).unwrap_or_else(|| BLANK.to_owned()));
        self.blanks(id).into_iter().filter(|&blank| blank != Blank::Value).map(note).collect()
    }

    /// With what the student has filled in, and after a check with its marks.
    pub fn sheet(&self, answers: &Answers, grade: Option<&Grade>) -> Diagram {
        let mut sheet = self.unsolved.clone();
        for id in self.unsolved.tree.walk(self.unsolved.tree.root()) {
            let figure = &mut sheet.tree[id];
            let blanks = self.blanks(id);
            let shown = |blank: Blank| answers.get(self.path(id), blank).map(|answer| answer.shown());
            if blanks.contains(&Blank::Value) {
                figure.value = shown(Blank::Value).unwrap_or_default();
            }
            if self.method().algorithm.is_sampling || figure.edge == Edge::Dashed {
                continue;
            }
            let is_skipped = self.is_under_cut(id, answers);
            if !is_skipped || blanks.iter().any(|&blank| shown(blank).is_some()) {
                figure.notes = self.notes(id, &shown);
            }
            figure.keeps_room_for_notes &= self.asks.bounds;
            figure.weight = if is_skipped { Weight::Faint } else { Weight::Plain };
            figure.edge = if is_skipped && shown(Blank::Cut).is_some() {
                Edge::Cut
            } else if is_skipped {
                Edge::Dashed
            } else if self.asks.best && shown(Blank::Best).is_some() {
                Edge::Strong
            } else {
                Edge::Plain
            };
        }
        let Some(grade) = grade else { return sheet };
        for mistake in &grade.mistakes {
            // A cut and the best move count with the value.
            let place = if matches!(mistake.blank, Blank::Alpha | Blank::Beta) { mistake.blank as usize } else { 0 };
            let fault = &mut sheet.tree[mistake.node].faults[place];
            *fault = (*fault).max(Some(if mistake.origin == Origin::New { Fault::New } else { Fault::Following }));
        }
        sheet
    }

    /// With nothing filled in.
    pub fn worksheet(&self) -> Diagram {
        let mut sheet = self.sheet(&Answers::default(), None);
        for id in sheet.top_down() {
            for note in &mut sheet.tree[id].notes {
                *note = note.replace(BLANK, LONG_BLANK);
            }
        }
        if self.asks.best {
            sheet.caption += " Best move: ________";
        }
        sheet
    }

    pub fn answer_sheet(&self) -> Diagram {
        let mut answers =
            Diagram { title: format!("{}: the answers", self.unsolved.title), ..self.solved.diagram.clone() };
        answers.tree[self.solved.current].weight = Weight::Plain;
        let is_posed = self.method().algorithm.is_sampling;
        for id in self.unsolved.tree.walk(self.unsolved.tree.root()).filter(|&id| !is_posed && self.is_inner(id)) {
            let figure = &mut answers.tree[id];
            let solutions = &self.keys[id.index()].solutions;
            let number = |blank: Blank| solutions.get(blank).as_ref().map(|solution| written(&solution.numbers));
            if figure.value.is_empty() {
                figure.value = number(Blank::Value).unwrap_or_default();
            }
            if self.form().has_window {
                figure.notes = if solutions.value.is_some() { self.notes(id, &number) } else { Vec::new() };
            }
        }
        let best: Vec<String> = self
            .children_in_order(answers.tree.root())
            .filter(|id| self.keys[id.index()].is_best)
            .map(|id| self.move_name(id))
            .collect();
        if !is_posed {
            let moves = if best.is_empty() { String::new() } else { format!(" Best move: {}.", best.join(" or ")) };
            answers.caption = format!("{}{moves}", self.task());
        }
        answers
    }
}
