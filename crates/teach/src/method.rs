//! How a lesson's search goes about it: the algorithm and its options.

use plytree_core::tree::numbers::Number;
use plytree_core::words::plural;

use super::{ALPHA_BETA, Algorithm, MethodOption, Mover, Subject, Window};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Given,
    Best,
    Worst,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Asks {
    pub values: bool,
    pub cuts: bool,
    /// α and β.
    pub bounds: bool,
    /// The root's best move.
    pub best: bool,
}

impl Asks {
    /// Each with its word in `--ask`, and its name on a button.
    pub fn parts(&mut self) -> [(&'static str, &'static str, &mut bool); 4] {
        let Asks { values, cuts, bounds, best } = self;
        [
            ("values", "Values", values),
            ("cuts", "Cuts", cuts),
            ("bounds", "α and β", bounds),
            ("best", "The best move", best),
        ]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Method {
    pub algorithm: &'static Algorithm,
    pub sort: Sort,
    pub is_right_to_left: bool,
    pub root: Mover,
    /// A tie of α and β makes no cut.
    pub is_strict: bool,
    /// A node returns nothing beyond the α and β that it was given.
    pub is_fail_hard: bool,
    /// A value is tested for a cut before it moves α or β, and one that cuts does not move them.
    pub tests_first: bool,
    /// The lowest and the highest that a leaf can be.
    pub range: Option<(Number, Number)>,
    /// `None` is all of a tree and a game's usual depth, and `usize::MAX` the end.
    pub depth: Option<usize>,
    /// Its place among the game's.
    pub evaluation: usize,
    /// Of a game's moves that lead to mirror images, only the first is tried.
    pub folds: bool,
    pub iterations: u32,
    /// `None` suits it to the leaves.
    pub exploration: Option<Number>,
    pub seed: u64,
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
            root: Mover::Max,
            is_strict: false,
            is_fail_hard: false,
            tests_first: false,
            range: None,
            depth: None,
            evaluation: 0,
            folds: false,
            iterations: 100,
            exploration: None,
            seed: 1,
            asks: Asks { values: true, cuts: true, bounds: true, best: false },
            asks_on_entry: false,
        }
    }
}

pub struct CodeLine {
    pub indent: u8,
    pub text: &'static str,
}

impl Method {
    /// Whether an option makes a difference to the algorithm.
    pub fn uses(self, option: MethodOption) -> bool {
        use MethodOption::{Algorithm, Ask, Bounds, Convention, Fail, Fold, Order, Strict, Update};
        match option {
            Algorithm | Order | Fold | Ask => true,
            Strict | Fail | Update | Bounds => self.algorithm.options.contains(&Convention),
            _ => self.algorithm.options.contains(&option),
        }
    }

    /// Without one that was chosen it is √2 for leaves from −1 to 1, and in proportion for others.
    pub fn exploration_for(self, subject: &Subject) -> Number {
        let usual = subject.spread / std::f64::consts::SQRT_2;
        self.exploration.unwrap_or_else(|| Number::read(&format!("{usual:.1e}")).unwrap_or(Number::ONE))
    }

    /// `Alpha-beta, best first`.
    pub fn summary(self) -> String {
        let said = |is_so: bool, words: &str| is_so.then(|| words.to_owned());
        let parts = [
            (MethodOption::Sort, said(self.sort == Sort::Best, "best first")),
            (MethodOption::Sort, said(self.sort == Sort::Worst, "worst first")),
            (MethodOption::Order, said(self.is_right_to_left, "right to left")),
            (MethodOption::Root, said(self.root == Mover::Min, "MIN at the root")),
            (MethodOption::Fail, said(self.is_fail_hard, "fail-hard")),
            (MethodOption::Update, said(self.tests_first, "test before update")),
            (MethodOption::Strict, said(self.is_strict, "cut if α > β")),
            (MethodOption::Range, self.range.map(|(lowest, highest)| format!("leaves from {lowest} to {highest}"))),
            (
                MethodOption::Depth,
                self.depth.filter(|&depth| depth < usize::MAX).map(|depth| format!("to depth {depth}")),
            ),
            (MethodOption::Fold, said(self.folds, "mirror images folded")),
            (MethodOption::Iterations, Some(plural(self.iterations, "iteration"))),
            (MethodOption::Exploration, self.exploration.map(|exploration| format!("C = {exploration}"))),
            (MethodOption::Seed, Some(format!("seed {}", self.seed))),
        ];
        let told = parts.into_iter().filter_map(|(option, words)| words.filter(|_| self.uses(option)));
        told.fold(self.algorithm.name.to_owned(), |all, words| format!("{all}, {words}"))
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
        if self.uses(MethodOption::Convention) { format!("{fail}. {order}.") } else { String::new() }
    }

    pub fn pseudocode(self, subject: &Subject) -> Vec<CodeLine> {
        let line = |indented: &'static str| {
            let text = indented.trim_start();
            CodeLine { indent: (indented.len() - text.len()) as u8 / 2, text }
        };
        (self.algorithm.pseudocode)(self, subject).into_iter().map(line).collect()
    }
}
