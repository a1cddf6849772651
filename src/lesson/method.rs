//! How a lesson's search goes about it: the algorithm and its options.

use super::{ALGORITHMS, ALPHA_BETA, Algorithm, Mover};
use crate::error::quoted;
use crate::words::join_with;
use crate::{Error, Options};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Given,
    Best,
    Worst,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Method {
    pub algorithm: &'static Algorithm,
    pub sort: Sort,
    pub is_right_to_left: bool,
    pub root: Mover,
    /// A tie of α and β makes no cut.
    pub is_strict: bool,
}

impl Default for Method {
    fn default() -> Method {
        Method {
            algorithm: &ALPHA_BETA,
            sort: Sort::Given,
            is_right_to_left: false,
            root: Mover::Max,
            is_strict: false,
        }
    }
}

/// One thing that the user chooses about a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MethodOption {
    Algorithm,
    Sort,
    Order,
    Root,
    Strict,
}

impl MethodOption {
    pub const ALL: [MethodOption; 5] = [Self::Algorithm, Self::Sort, Self::Order, Self::Root, Self::Strict];

    /// In flags, saves and links.
    fn name(self) -> &'static str {
        match self {
            Self::Algorithm => "algorithm",
            Self::Sort => "sort",
            Self::Order => "order",
            Self::Root => "root",
            Self::Strict => "strict",
        }
    }
}

/// One value of an option.
struct Choice {
    /// In flags, saves and links.
    value: &'static str,
    /// On its button.
    words: &'static str,
    /// The method once this is chosen.
    method: Method,
}

pub struct CodeLine {
    pub indent: u8,
    pub text: &'static str,
}

impl Method {
    /// The usual one first.
    fn choices(self, option: MethodOption) -> Vec<Choice> {
        let choice = |value, words, method| Choice { value, words, method };
        match option {
            MethodOption::Algorithm => {
                let usual = Method::default().algorithm;
                let from_usual = ALGORITHMS.iter().cycle().skip_while(|&&algorithm| algorithm != usual);
                from_usual
                    .take(ALGORITHMS.len())
                    .map(|&algorithm| choice(algorithm.option_value, algorithm.name, Method { algorithm, ..self }))
                    .collect()
            }
            MethodOption::Sort => vec![
                choice("given", "Order as given", Method { sort: Sort::Given, ..self }),
                choice("best", "Best first", Method { sort: Sort::Best, ..self }),
                choice("worst", "Worst first", Method { sort: Sort::Worst, ..self }),
            ],
            MethodOption::Order => vec![
                choice("left-to-right", "Left to right", Method { is_right_to_left: false, ..self }),
                choice("right-to-left", "Right to left", Method { is_right_to_left: true, ..self }),
            ],
            MethodOption::Root => vec![
                choice("max", "MAX at the root", Method { root: Mover::Max, ..self }),
                choice("min", "MIN at the root", Method { root: Mover::Min, ..self }),
            ],
            MethodOption::Strict => vec![
                choice("false", "Cut if α ≥ β", Method { is_strict: false, ..self }),
                choice("true", "Cut if α > β", Method { is_strict: true, ..self }),
            ],
        }
    }

    fn index_among(self, choices: &[Choice]) -> usize {
        choices.iter().position(|choice| choice.method == self).unwrap_or(0)
    }

    fn unusual_choice(self, option: MethodOption) -> Option<Choice> {
        self.choices(option).into_iter().skip(1).find(|choice| choice.method == self)
    }

    /// With one option at its next value.
    #[must_use]
    pub fn with_next(self, option: MethodOption) -> Method {
        let choices = self.choices(option);
        choices[(self.index_among(&choices) + 1) % choices.len()].method
    }

    /// With what `options` changes.
    pub fn with_options(mut self, options: &Options) -> Result<Method, Error> {
        options.allow_only("a tree", &MethodOption::ALL.map(MethodOption::name))?;
        for option in MethodOption::ALL {
            let Some(text) = options.get(option.name()) else { continue };
            let choices = self.choices(option);
            let is_meant =
                |choice: &&Choice| choice.value.replace('-', "").eq_ignore_ascii_case(&text.replace('-', ""));
            let meant = choices.iter().find(is_meant).ok_or_else(|| {
                let values: Vec<String> = choices.iter().map(|choice| choice.value.to_owned()).collect();
                Error::rules(format!("--{} is {}, not {}", option.name(), join_with(&values, "or"), quoted(text)))
            })?;
            self = meant.method;
        }
        Ok(self)
    }

    /// Those that are not the usual ones.
    pub fn options(self) -> Options {
        MethodOption::ALL.into_iter().fold(Options::new(), |options, option| match self.unusual_choice(option) {
            Some(choice) => options.with(option.name(), choice.value),
            None => options,
        })
    }

    /// Whether an option makes a difference to the algorithm.
    pub fn uses(self, option: MethodOption) -> bool {
        option != MethodOption::Strict || self.algorithm.can_be_strict
    }

    /// An option's value in words.
    pub fn words(self, option: MethodOption) -> &'static str {
        let choices = self.choices(option);
        choices[self.index_among(&choices)].words
    }

    /// `Alpha-beta, best first`.
    pub fn summary(self) -> String {
        let told =
            MethodOption::ALL.into_iter().filter(|&option| option != MethodOption::Algorithm && self.uses(option));
        told.filter_map(|option| self.unusual_choice(option)).fold(self.algorithm.name.to_owned(), |all, choice| {
            format!("{all}, {}", choice.words.to_lowercase().replace("min", "MIN"))
        })
    }

    pub fn pseudocode(self) -> Vec<CodeLine> {
        let line = |indented: &'static str| {
            let text = indented.trim_start();
            CodeLine { indent: (indented.len() - text.len()) as u8 / 2, text }
        };
        (self.algorithm.pseudocode)(self).into_iter().map(line).collect()
    }
}
