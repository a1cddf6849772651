//! A search for the student to carry out: the blanks on its nodes, its cuts and its best move.

mod answers;
mod faults;
mod follow;
pub(super) mod form;
mod grade;
mod key;
mod sheets;
mod task;
mod work;

use answers::Answer;
pub use answers::{Answers, Blank};
pub use faults::MistakeKind;
use form::{Posed, QuizForm};
pub use grade::{Grade, Origin};
use key::{Key, Numbered};
use plytree_core::tree::NodeId;
use plytree_draw::diagram::Diagram;
pub use work::{Assignment, Work, fingerprint};

use super::{Agent, Asks, Drawing, Keep, Method, SearchTree, Trace};

/// One blank of one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeBlank {
    pub node: NodeId,
    pub blank: Blank,
}

pub struct Quiz {
    /// The finished search, and its picture.
    solution: Trace,
    solved: Drawing,
    /// It has the same ids.
    unsolved: Diagram,
    /// Those of the method's that this search has.
    pub asks: Asks,
    /// By node index.
    keys: Vec<Key>,
}

impl Quiz {
    /// The tree must be small enough to show whole.
    pub fn new(search_tree: &SearchTree, method: Method) -> Quiz {
        let solution = Trace::new(search_tree, method, Keep::WholeTree).at(Trace::END);
        let asks = Quiz::possible_asks(&solution);
        let mut quiz = match solution.stepper().posed(&solution.state) {
            Some(Posed { sheet, answers, solutions }) => {
                let key = |value| Key { solutions: Numbered { value, alpha: None, beta: None }, ..Key::default() };
                Quiz {
                    solution,
                    solved: answers,
                    unsolved: sheet,
                    asks,
                    keys: solutions.into_iter().map(key).collect(),
                }
            }
            None => {
                let solved = solution.drawing();
                let unsolved = solution.draw_from(None).diagram;
                let mut quiz = Quiz { solution, solved, unsolved, asks, keys: Vec::new() };
                quiz.keys = quiz.work_out_keys();
                quiz
            }
        };
        quiz.unsolved.title = method.summary();
        quiz.unsolved.caption = quiz.task_in_words();
        quiz
    }

    /// Of what the method asks, that which this search has. If that is nothing, the values.
    fn possible_asks(solution: &Trace) -> Asks {
        let Method { asks: wanted, algorithm, .. } = solution.method();
        let has_choice = !solution.best_line().is_empty() && !algorithm.is_sampling;
        let asks = Asks {
            values: wanted.values,
            cuts: wanted.cuts && algorithm.quiz.why_not_cut.is_some(),
            bounds: wanted.bounds && algorithm.quiz.has_window,
            best: wanted.best && has_choice,
        };
        if asks == Asks::default() { Asks { values: true, ..asks } } else { asks }
    }

    fn method(&self) -> Method {
        self.solution.method()
    }

    fn form(&self) -> &'static QuizForm {
        &self.method().algorithm.quiz
    }

    /// With the convention.
    pub fn task(&self) -> &str {
        &self.unsolved.caption
    }

    pub fn path(&self, id: NodeId) -> &[usize] {
        &self.solved.nodes[id.index()].path
    }

    /// It has children, and lies above the search's depth.
    fn is_inner(&self, id: NodeId) -> bool {
        !self.unsolved.tree.children(id).is_empty()
            && self.solution.search_tree().depth.is_none_or(|depth| self.path(id).len() < depth)
    }

    fn children_in_order(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let children = self.unsolved.tree.children(id);
        let is_reversed = self.method().is_right_to_left;
        (0..children.len()).map(move |turn| children[if is_reversed { children.len() - 1 - turn } else { turn }])
    }

    /// Those that are typed.
    pub fn blanks(&self, id: NodeId) -> Vec<Blank> {
        let is_posed = self.method().algorithm.is_sampling;
        let is_asked = if is_posed { self.keys[id.index()].solutions.value.is_some() } else { self.is_inner(id) };
        let mut blanks = Vec::new();
        if is_asked && self.asks.values {
            blanks.push(Blank::Value);
        }
        if is_asked && self.asks.bounds {
            blanks.extend([Blank::Alpha, Blank::Beta]);
        }
        blanks
    }

    /// In the order of the search that the student is making, so that it gives no cut away.
    pub fn all_blanks(&self, answers: &Answers) -> Vec<NodeBlank> {
        let root = self.unsolved.tree.root();
        let mut all = Vec::new();
        self.list_blanks(root, answers, &mut all);
        if self.asks.best {
            all.push(NodeBlank { node: root, blank: Blank::Best });
        }
        all
    }

    fn list_blanks(&self, node: NodeId, answers: &Answers, all: &mut Vec<NodeBlank>) {
        let own = self.blanks(node).into_iter().map(|blank| NodeBlank { node, blank });
        let (on_entry, on_return): (Vec<NodeBlank>, Vec<NodeBlank>) =
            own.partition(|at| at.blank != Blank::Value && self.method().asks_on_entry);
        all.extend(on_entry);
        for child in self.children_in_order(node) {
            if !self.is_under_cut(child, answers) {
                self.list_blanks(child, answers, all);
            }
        }
        all.extend(on_return);
    }

    fn is_under_cut(&self, id: NodeId, answers: &Answers) -> bool {
        self.asks.cuts
            && self.unsolved.tree.ancestors(id).any(|above| answers.get(self.path(above), Blank::Cut).is_some())
    }

    pub fn name_of(&self, blank: Blank) -> &'static str {
        match blank {
            Blank::Value => self.form().value_name,
            Blank::Alpha => "α",
            Blank::Beta => "β",
            Blank::Cut => "cut",
            Blank::Best => "best move",
        }
    }

    pub fn question(&self, blank: Blank) -> String {
        let moment = if self.method().asks_on_entry { "is entered" } else { "returns" };
        match blank {
            Blank::Alpha | Blank::Beta => {
                format!("Type its {} as it {moment} (inf or -inf for ∞)", self.name_of(blank))
            }
            Blank::Best => "Type the best move's name, or its place from the left".to_owned(),
            _ => format!("Type its {}", self.name_of(blank)),
        }
    }

    /// Of a child of the root: its name, or else its place as it is drawn.
    fn move_name(&self, id: NodeId) -> String {
        let node = self.node(id);
        let siblings = self.unsolved.tree.children(self.unsolved.tree.root());
        let place = siblings.iter().position(|&sibling| sibling == id).unwrap_or(0) + 1;
        [node.name(), node.label().to_owned()]
            .into_iter()
            .find(|name| !name.is_empty())
            .unwrap_or_else(|| format!("branch {place}"))
    }

    fn chosen_move(&self, answers: &Answers) -> Option<NodeId> {
        self.children_in_order(self.unsolved.tree.root()).find(|&id| answers.get(self.path(id), Blank::Best).is_some())
    }

    /// As it would be typed.
    pub fn entry(&self, id: NodeId, blank: Blank, answers: &Answers) -> String {
        match blank {
            Blank::Best => self.chosen_move(answers).map_or_else(String::new, |id| self.move_name(id)),
            _ => answers.get(self.path(id), blank).map_or_else(String::new, Answer::typed),
        }
    }

    /// An empty text clears the blank. A value may have a sign before it.
    pub fn fill(&self, id: NodeId, blank: Blank, text: &str, answers: &mut Answers) -> Result<(), String> {
        let text = text.trim();
        if text.is_empty() {
            answers.set(self.path(id), blank, None);
        } else if blank == Blank::Best {
            answers.set(self.path(self.move_named(text)?), blank, Some(Answer::default()));
        } else {
            let has_several = matches!(self.node(id).agent(), Agent::Player(_));
            let can_have_sign = blank == Blank::Value && !has_several;
            answers.set(self.path(id), blank, Some(Answer::read(text, can_have_sign, has_several)?));
        }
        Ok(())
    }

    /// A child of the root, by its name or its place from the left.
    fn move_named(&self, text: &str) -> Result<NodeId, String> {
        let moves = self.unsolved.tree.children(self.unsolved.tree.root());
        let wanted = text.to_lowercase();
        let by_name = moves.iter().find(|&&id| self.move_name(id).to_lowercase() == wanted);
        let by_place = || moves.get(text.parse::<usize>().ok()?.checked_sub(1)?);
        by_name
            .or_else(by_place)
            .copied()
            .ok_or_else(|| format!("the root's moves are numbered from 1 to {}", moves.len()))
    }

    pub fn toggle_cut(&self, id: NodeId, answers: &mut Answers) {
        if self.asks.cuts && self.unsolved.tree.parent(id).is_some_and(|parent| self.is_inner(parent)) {
            let is_cut = answers.get(self.path(id), Blank::Cut).is_some();
            answers.set(self.path(id), Blank::Cut, if is_cut { None } else { Some(Answer::default()) });
        }
    }

    /// `node 2.1`, by the places as they are drawn.
    pub fn node_name(&self, id: NodeId) -> String {
        self.unsolved.place_name(id).to_lowercase()
    }
}
