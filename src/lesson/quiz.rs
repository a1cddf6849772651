//! A search for the student to carry out: values, α and β, and the cuts.

use std::cmp::Ordering;

use super::trace::Seen;
use super::{Algorithm, Drawing, Event, Method, Number, Subject, Trace};
use crate::tree::NodeId;
use crate::ui::diagram::{Diagram, Edge, Outline, Weight};

/// A node's value, α and β.
pub const BLANKS: usize = 3;

#[derive(Clone, Default)]
struct Answer {
    numbers: [Option<Number>; BLANKS],
    /// The sign before the value, if there was one.
    sign: Option<Ordering>,
    is_cut: bool,
}

pub struct Grade {
    pub right: usize,
    pub asked: usize,
    /// Each mistake's node and blank. A cut counts with the value.
    wrong: Vec<(NodeId, usize)>,
    /// The first that the search would come to, and what is wrong there.
    pub first: Option<(NodeId, String)>,
}

pub struct Quiz {
    /// The finished search, and its picture. That has the same ids at every step.
    solution: Trace,
    solved: Drawing,
    blank: Diagram,
    /// By node index.
    answers: Vec<Answer>,
}

impl Quiz {
    /// The subject must be small enough to show whole.
    pub fn new(subject: &Subject, method: Method) -> Quiz {
        let start = Trace::new(subject, method, true);
        let (blank, solution) = (start.drawing().diagram, start.at(u64::MAX));
        let solved = solution.drawing();
        Quiz { answers: vec![Answer::default(); solved.nodes.len()], solution, solved, blank }
    }

    pub fn has_cuts(&self) -> bool {
        self.solution.method().algorithm == Algorithm::AlphaBeta
    }

    pub fn task(&self) -> &'static str {
        match self.solution.method().algorithm {
            Algorithm::AlphaBeta => {
                "Mark the branches that are cut. Give every other triangle the value that it returns, and α and β as they are then."
            }
            Algorithm::Minimax => "Give every triangle its value.",
            Algorithm::Negamax => "Give every triangle its value for the player who moves there.",
        }
    }

    /// How many blanks a node has.
    pub fn blanks(&self, id: NodeId) -> usize {
        match self.blank.tree[id].outline {
            Outline::Round => 0,
            _ if self.has_cuts() => BLANKS,
            _ => 1,
        }
    }

    /// As it would be typed.
    pub fn entry(&self, id: NodeId, blank: usize) -> String {
        self.answers[id.index()].numbers[blank].map_or_else(String::new, Number::plain)
    }

    /// An empty text clears the blank. A value may have ≤ or ≥ before it.
    pub fn fill(&mut self, id: NodeId, blank: usize, text: &str) -> Result<(), String> {
        let (text, answer) = (text.trim(), &mut self.answers[id.index()]);
        let number = if blank == 0 { text.trim_start_matches(['<', '≤', '>', '≥', '=']) } else { text };
        answer.numbers[blank] = (!text.is_empty()).then(|| Number::read(number)).transpose()?;
        if blank == 0 {
            let signs = [(['<', '≤'], Ordering::Less), (['>', '≥'], Ordering::Greater)];
            answer.sign = signs.into_iter().find(|(marks, _)| text.starts_with(*marks)).map(|(_, sign)| sign);
        }
        Ok(())
    }

    pub fn toggle_cut(&mut self, id: NodeId) {
        self.answers[id.index()].is_cut ^= self.has_cuts() && id != self.blank.tree.root();
    }

    /// With what the student has filled in, and after a check with its marks.
    pub fn sheet(&self, grade: Option<&Grade>) -> Diagram {
        let mut sheet = Diagram { caption: self.task().to_owned(), ..self.blank.clone() };
        for id in self.blank.tree.walk(self.blank.tree.root()) {
            let (answer, figure) = (&self.answers[id.index()], &mut sheet.tree[id]);
            let is_skipped = self.blank.tree.ancestors(id).any(|above| self.answers[above.index()].is_cut);
            let [value, alpha, beta] = answer.numbers.map(|number| number.map(|number| number.to_string()));
            if self.blanks(id) > 0 {
                let sign = answer.sign.map_or("", |sign| if sign == Ordering::Less { "≤ " } else { "≥ " });
                figure.value = value.map_or_else(String::new, |value| format!("{sign}{value}"));
            }
            if self.blanks(id) == BLANKS && (!is_skipped || answer.numbers != [None; BLANKS]) {
                let note =
                    |name: &str, number: Option<String>| format!("{name} = {}", number.as_deref().unwrap_or("__"));
                figure.notes = vec![note("α", alpha), note("β", beta)];
            }
            figure.weight = if is_skipped { Weight::Faint } else { Weight::Plain };
            figure.edge = [Edge::Plain, Edge::Dashed, Edge::Cut][usize::from(is_skipped) + usize::from(answer.is_cut)];
            figure.is_wrong = [0, 1, 2].map(|blank| grade.is_some_and(|grade| grade.wrong.contains(&(id, blank))));
        }
        sheet
    }

    /// The worksheet and the answer sheet.
    pub fn printed(&self) -> [Diagram; 2] {
        let mut answers = self.solved.diagram.clone();
        answers.tree[self.solved.current].weight = Weight::Plain;
        answers.title += ": the answers";
        [Quiz::new(self.solution.subject(), self.solution.method()).sheet(None), answers]
    }

    pub fn grade(&self) -> Grade {
        let mut mistakes: Vec<(u64, (NodeId, usize), String)> = Vec::new();
        let mut asked = 0;
        let tree = &self.blank.tree;
        // Each node, what the search saw of it, and the step by which that was settled.
        let mut waiting: Vec<(NodeId, Option<&Seen>, u64)> = vec![(tree.root(), self.solution.open.first(), 0)];
        while let Some((id, seen, skipped_at)) = waiting.pop() {
            let (answer, ply) = (&self.answers[id.index()], self.solved.nodes[id.index()].path.len());
            let ended = seen.and_then(|seen| seen.ended).unwrap_or(skipped_at);
            let mut judge = |step: u64, blank: usize, mistake: Option<String>| {
                asked += 1;
                mistakes.extend(mistake.map(|mistake| (step, (id, blank), mistake)));
            };
            let skipped = &self.solved.nodes[id.index()].remark;
            match (self.solved.diagram.tree[id].edge, seen) {
                (Edge::Cut, _) => {
                    judge(ended, 0, (!answer.is_cut).then(|| skipped.replace("Skipped.", "This branch should be cut.")))
                }
                (_, Some(seen)) if answer.is_cut => {
                    let (alpha, beta) = seen.given;
                    let why =
                        format!("This branch should not be cut: when its turn comes, α = {alpha} and β = {beta}.");
                    judge(first_end(seen) - 1, 0, Some(why));
                }
                _ => {}
            }
            match seen {
                Some(seen) => {
                    (0..self.blanks(id)).for_each(|blank| judge(ended, blank, self.mistake(seen, ply, answer, blank)))
                }
                None if self.has_cuts() && answer.numbers != [None; BLANKS] => {
                    judge(ended, 0, Some("The search never comes to this node, so it stays blank.".to_owned()));
                }
                None => {}
            }
            for (place, &child) in tree.children(id).iter().enumerate().rev() {
                let known = seen.and_then(|seen| seen.children.iter().find(|child| child.place == place));
                waiting.push((child, known, ended - u64::from(seen.is_some())));
            }
        }
        let (right, wrong) = (asked - mistakes.len(), mistakes.iter().map(|&(_, id, _)| id).collect());
        Grade {
            right,
            asked,
            wrong,
            first: mistakes.into_iter().min_by_key(|&(step, ..)| step).map(|(_, (id, _), why)| (id, why)),
        }
    }

    fn mistake(&self, seen: &Seen, ply: usize, answer: &Answer, blank: usize) -> Option<String> {
        let method = self.solution.method();
        let ((sign, value), is_max) = (seen.claim(method.is_max(ply))?, method.is_max(ply));
        let expected = [method.shown(value, ply), seen.window.0, seen.window.1][blank];
        let has_right_sign = blank > 0 || answer.sign.is_none_or(|given| given == sign);
        if answer.numbers[blank] == Some(expected) && has_right_sign {
            return None;
        }
        let (name, given) = [("Its value", value), ("α", seen.given.0), ("β", seen.given.1)][blank];
        let values = seen.children.iter().take(8).filter_map(|child| Some(method.shown(child.value?, ply).to_string()));
        let (values, side) = (values.collect::<Vec<String>>().join(", "), method.side(ply));
        let dots = if seen.children.len() > 8 { "…" } else { "" };
        let why = match blank {
            0 if answer.numbers[0] == Some(expected) => {
                return Some(format!("The sign is wrong. {}", self.solution.of_return(seen, ply)));
            }
            0 if seen.event == Event::Hit => "the table has the same subtree".to_owned(),
            0 => format!("the best for {side} of what its children return ({values}{dots})"),
            _ if (blank == 1) != is_max => format!("a {side} node keeps the {name} that it was given"),
            _ => format!("it was given {given}, and {side}'s best here is {value}"),
        };
        let yours = answer.numbers[blank].map_or_else(String::new, |number| format!(", not {number}"));
        Some(format!("{name} is {expected}{yours}: {why}."))
    }
}

/// The step at which the first leaf under a node is read.
fn first_end(seen: &Seen) -> u64 {
    seen.children.first().map_or(seen.ended.unwrap_or(1), first_end)
}
