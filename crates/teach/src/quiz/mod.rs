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
use form::{Posed, QuizForm};
pub use grade::{Grade, Origin};
use key::Key;
use plytree_core::tree::NodeId;
use plytree_draw::diagram::Diagram;
pub use work::{Assignment, Work, fingerprint};

use super::{Asks, Drawing, Keep, Method, Mover, Subject, Trace};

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
    /// The subject must be small enough to show whole.
    pub fn new(subject: &Subject, method: Method) -> Quiz {
        let solution = Trace::new(subject, method, Keep::WholeTree).at(u64::MAX);
        let (form, mut solved) = (&method.algorithm.quiz, solution.drawing());
        let has_choice = !solution.best_line().is_empty() && !method.algorithm.is_sampling;
        let Asks { values, cuts, bounds, best } = method.asks;
        let mut asks = Asks {
            values,
            cuts: cuts && form.why_not_cut.is_some(),
            bounds: bounds && form.has_window,
            best: best && has_choice,
        };
        asks.values |= asks == Asks::default();
        let mut quiz = match solution.stepper().posed(&solution.findings) {
            Some(Posed { sheet, answers, solutions }) => {
                solved = answers;
                let keys =
                    solutions.into_iter().map(|solution| Key { solutions: [solution, None, None], ..Key::default() });
                Quiz { solution, solved, unsolved: sheet, asks, keys: keys.collect() }
            }
            None => Quiz { unsolved: solution.draw_from(None).diagram, solution, solved, asks, keys: Vec::new() },
        };
        if quiz.keys.is_empty() {
            quiz.keys = quiz.work_out_keys();
        }
        (quiz.unsolved.title, quiz.unsolved.caption) = (method.summary(), quiz.task_in_words());
        quiz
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
            && self.solution.subject().depth.is_none_or(|depth| self.path(id).len() < depth)
    }

    fn children_in_order(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let children = self.unsolved.tree.children(id);
        let is_reversed = self.method().is_right_to_left;
        (0..children.len()).map(move |turn| children[if is_reversed { children.len() - 1 - turn } else { turn }])
    }

    /// Those that are typed.
    pub fn blanks(&self, id: NodeId) -> Vec<Blank> {
        let is_posed = self.method().algorithm.is_sampling;
        let is_asked = if is_posed { self.keys[id.index()].solutions[0].is_some() } else { self.is_inner(id) };
        let all = [(Blank::Value, self.asks.values), (Blank::Alpha, self.asks.bounds), (Blank::Beta, self.asks.bounds)];
        all.into_iter().filter_map(|(blank, is_wanted)| (is_asked && is_wanted).then_some(blank)).collect()
    }

    /// In the order of the search that the student is making, so that it gives no cut away.
    pub fn all_blanks(&self, answers: &Answers) -> Vec<(NodeId, Blank)> {
        let mut all = Vec::new();
        self.list_blanks(self.unsolved.tree.root(), answers, &mut all);
        all.extend(self.asks.best.then_some((self.unsolved.tree.root(), Blank::Best)));
        all
    }

    fn list_blanks(&self, id: NodeId, answers: &Answers, all: &mut Vec<(NodeId, Blank)>) {
        let is_early = |blank: &Blank| *blank != Blank::Value && self.method().asks_on_entry;
        all.extend(self.blanks(id).into_iter().filter(is_early).map(|blank| (id, blank)));
        self.children_in_order(id)
            .filter(|&child| !self.is_under_cut(child, answers))
            .for_each(|child| self.list_blanks(child, answers, all));
        all.extend(self.blanks(id).into_iter().filter(|blank| !is_early(blank)).map(|blank| (id, blank)));
    }

    fn is_under_cut(&self, id: NodeId, answers: &Answers) -> bool {
        self.asks.cuts
            && self.unsolved.tree.ancestors(id).any(|above| answers.get(self.path(above), Blank::Cut).is_some())
    }

    pub fn name_of(&self, blank: Blank) -> &'static str {
        [self.form().value_name, "α", "β", "cut", "best move"][blank as usize]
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
        let (node, siblings) = (self.node(id), self.unsolved.tree.children(self.unsolved.tree.root()));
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
        let (text, moves) = (text.trim(), self.unsolved.tree.children(self.unsolved.tree.root()));
        if text.is_empty() {
            answers.set(self.path(id), blank, None);
        } else if blank == Blank::Best {
            let placed = || moves.get(text.parse::<usize>().ok()?.checked_sub(1)?);
            let named = moves.iter().find(|&&id| self.move_name(id).eq_ignore_ascii_case(text));
            let chosen = named
                .or_else(placed)
                .ok_or_else(|| format!("the root's moves are numbered from 1 to {}", moves.len()))?;
            answers.set(self.path(*chosen), blank, Some(Answer::default()));
        } else {
            let has_several = matches!(self.node(id).mover(), Mover::Player(_));
            answers.set(
                self.path(id),
                blank,
                Some(Answer::read(text, blank == Blank::Value && !has_several, has_several)?),
            );
        }
        Ok(())
    }

    pub fn toggle_cut(&self, id: NodeId, answers: &mut Answers) {
        if self.asks.cuts && self.unsolved.tree.parent(id).is_some_and(|parent| self.is_inner(parent)) {
            answers.set(
                self.path(id),
                Blank::Cut,
                answers.get(self.path(id), Blank::Cut).is_none().then(Answer::default),
            );
        }
    }

    /// `node 2.1`, by the places as they are drawn.
    pub fn node_name(&self, id: NodeId) -> String {
        self.unsolved.place_name(id).to_ascii_lowercase()
    }
}
