//! How a lesson's search goes about it: the algorithm and its options.

use plytree_core::tree::numbers::Number;

use super::{ALPHA_BETA, Agent, Algorithm, Comparison, SearchTree, Window, options};

/// An algorithm with its options chosen. Each field is declared in [`options`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Method {
    pub algorithm: &'static Algorithm,
    pub sort: Sort,
    pub is_right_to_left: bool,
    pub root: Agent,
    /// A tie of α and β makes no cut.
    pub is_strict: bool,
    /// A node returns nothing beyond the α and β that it was given.
    pub is_fail_hard: bool,
    /// A value is tested for a cut before it moves α or β, and one that cuts does not move them.
    pub tests_first: bool,
    pub range: Option<LeafRange>,
    /// `None` and [`Method::TO_THE_END`] set no limit.
    pub depth: Option<usize>,
    /// Its index among the game's.
    pub evaluation: usize,
    /// Of a game's moves that lead to mirror images, only the first is tried.
    pub folds: bool,
    pub iterations: u32,
    /// `None` suits it to the leaves.
    pub exploration: Option<Number>,
    /// UCT as textbooks have it, in wins over visits from 0 to 1. Otherwise it takes the mean of the results as they are.
    pub counts_wins: bool,
    pub seed: u64,
    /// A program's answer for the same tree.
    pub comparison: Option<Comparison>,
    /// What its quiz asks for, as far as the algorithm has it.
    pub asks: Asks,
    /// The quiz asks for α and β as a node is entered, and not as it returns.
    pub asks_on_entry: bool,
}

impl Default for Method {
    fn default() -> Method {
        Method {
            algorithm: &ALPHA_BETA,
            sort: Sort::Given,
            is_right_to_left: false,
            root: Agent::Max,
            is_strict: false,
            is_fail_hard: false,
            tests_first: false,
            range: None,
            depth: None,
            evaluation: 0,
            folds: false,
            iterations: 100,
            exploration: None,
            counts_wins: false,
            seed: 1,
            comparison: None,
            asks: Asks { values: true, cuts: true, bounds: true, best: false },
            asks_on_entry: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Given,
    Best,
    Worst,
}

/// The lowest and the highest that a leaf can be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LeafRange {
    pub lowest: Number,
    pub highest: Number,
}

/// One kind of thing that a quiz can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Values,
    Cuts,
    /// α and β.
    Bounds,
    /// The root's best move.
    Best,
}

impl Question {
    pub const ALL: [Question; 4] = [Question::Values, Question::Cuts, Question::Bounds, Question::Best];

    pub(super) fn named(word: &str) -> Option<Question> {
        Question::ALL.into_iter().find(|question| question.word().eq_ignore_ascii_case(word))
    }

    /// In `--ask`.
    pub(super) fn word(self) -> &'static str {
        match self {
            Question::Values => "values",
            Question::Cuts => "cuts",
            Question::Bounds => "bounds",
            Question::Best => "best",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Question::Values => "Values",
            Question::Cuts => "Cuts",
            Question::Bounds => "α and β",
            Question::Best => "The best move",
        }
    }
}

/// Which [`Question`]s a quiz has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Asks {
    pub values: bool,
    pub cuts: bool,
    pub bounds: bool,
    pub best: bool,
}

impl Asks {
    pub fn has(self, question: Question) -> bool {
        self.with(question, true) == self
    }

    #[must_use]
    pub fn with(self, question: Question, is_asked: bool) -> Asks {
        match question {
            Question::Values => Asks { values: is_asked, ..self },
            Question::Cuts => Asks { cuts: is_asked, ..self },
            Question::Bounds => Asks { bounds: is_asked, ..self },
            Question::Best => Asks { best: is_asked, ..self },
        }
    }
}

pub struct CodeLine {
    pub indent: u8,
    pub text: &'static str,
}

impl Method {
    /// The depth that is typed as `all`.
    pub const TO_THE_END: usize = usize::MAX;

    /// The depth at which it stops and estimates, if there is one.
    pub fn depth_limit(self) -> Option<usize> {
        self.depth.filter(|&depth| depth != Method::TO_THE_END && self.uses(&options::DEPTH))
    }

    /// Whether it values a node's children before it tries them.
    pub(super) fn sorts(self) -> bool {
        self.sort != Sort::Given && self.uses(&options::SORT)
    }

    /// Alpha-beta in the order given, with the other options as they are.
    pub(super) fn as_plain_alpha_beta(self) -> Method {
        Method { algorithm: &ALPHA_BETA, sort: Sort::Given, ..self }
    }

    /// Without one that was chosen it is √2 for leaves from −1 to 1, and in proportion for others.
    pub fn exploration_for(self, search_tree: &SearchTree) -> Number {
        let spread = if self.counts_wins { 1.0 } else { search_tree.spread };
        let usual = spread / std::f64::consts::SQRT_2;
        self.exploration.unwrap_or_else(|| Number::read(&format!("{usual:.1e}")).unwrap_or(Number::ONE))
    }

    /// A value for MAX, as this search counts it. In wins, the lowest leaf is a loss and the highest a win.
    pub fn counted(self, value: Number, search_tree: &SearchTree) -> Number {
        if !self.counts_wins || !self.algorithm.is_sampling || search_tree.counts_wins() {
            return value;
        }
        let above_lowest = value.to_f64() - search_tree.lowest;
        Number::to_places(if search_tree.spread == 0.0 { 0.5 } else { above_lowest / search_tree.spread }, 3)
    }

    /// Whether it can skip leaves that minimax reads.
    pub(super) fn skips(self) -> bool {
        self.algorithm.next_shortcut.is_some() && !self.algorithm.is_sampling
    }

    /// Whether it skips by a table, and not by α and β.
    pub(super) fn has_table(self) -> bool {
        self.skips() && !self.algorithm.quiz.has_window
    }

    /// Whether a node with this window skips its other children.
    pub(super) fn cuts(self, Window { alpha, beta }: Window) -> bool {
        if self.is_strict { alpha > beta } else { alpha >= beta }
    }

    /// All of it, for a sheet. It is empty if the algorithm has none.
    pub fn convention(self) -> String {
        if !self.uses(&options::CONVENTION) {
            return String::new();
        }
        let fail = if self.is_fail_hard {
            "Fail-hard: a node returns at least its α and at most its β"
        } else {
            "Fail-soft"
        };
        let order = match (self.tests_first, self.is_strict) {
            (true, false) => "Cut if v ≥ β at MAX or v ≤ α at MIN, and only otherwise update α or β",
            (true, true) => "Cut if v > β at MAX or v < α at MIN, and only otherwise update α or β",
            (false, false) => "Update α or β, then cut if α ≥ β",
            (false, true) => "Update α or β, then cut if α > β",
        };
        format!("{fail}. {order}.")
    }

    pub fn pseudocode(self, search_tree: &SearchTree) -> Vec<CodeLine> {
        let line = |indented: &'static str| {
            let text = indented.trim_start();
            CodeLine { indent: (indented.len() - text.len()) as u8 / 2, text }
        };
        (self.algorithm.pseudocode)(self, search_tree).into_iter().map(line).collect()
    }
}
