//! How a lesson's search goes about it.

use crate::error::quoted;
use crate::notation::text::join_with;
use crate::{Error, Options};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    #[default]
    AlphaBeta,
    /// With a table, and with each value for the player to move.
    Negamax,
    Minimax,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sort {
    #[default]
    Given,
    Best,
    Worst,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Method {
    pub algorithm: Algorithm,
    pub sort: Sort,
    pub is_right_to_left: bool,
    pub is_root_min: bool,
    /// A tie of α and β makes no cut.
    pub is_strict: bool,
}

impl Method {
    /// Each option's name and its values, the usual one first.
    pub const OPTIONS: [(&'static str, &'static [&'static str]); 5] = [
        ("algorithm", &["alphabeta", "negamax", "minimax"]),
        ("sort", &["given", "best", "worst"]),
        ("order", &["left-to-right", "right-to-left"]),
        ("root", &["max", "min"]),
        ("strict", &["false", "true"]),
    ];

    /// For each option, the place of its value.
    pub fn choices(self) -> [usize; 5] {
        let [order, root, strict] = [self.is_right_to_left, self.is_root_min, self.is_strict].map(usize::from);
        [self.algorithm as usize, self.sort as usize, order, root, strict]
    }

    fn from_choices([algorithm, sort, order, root, strict]: [usize; 5]) -> Method {
        Method {
            algorithm: [Algorithm::AlphaBeta, Algorithm::Negamax, Algorithm::Minimax][algorithm],
            sort: [Sort::Given, Sort::Best, Sort::Worst][sort],
            is_right_to_left: order == 1,
            is_root_min: root == 1,
            is_strict: strict == 1,
        }
    }

    /// With one option at its next value.
    #[must_use]
    pub fn turned(self, option: usize) -> Method {
        let mut choices = self.choices();
        choices[option] = (choices[option] + 1) % Method::OPTIONS[option].1.len();
        Method::from_choices(choices)
    }

    /// With what `options` changes.
    pub fn with_options(self, options: &Options) -> Result<Method, Error> {
        options.allow_only("a tree", &Method::OPTIONS.map(|(name, _)| name))?;
        let mut choices = self.choices();
        for (choice, (name, values)) in choices.iter_mut().zip(Method::OPTIONS) {
            let Some(text) = options.get(name) else { continue };
            let is_it = |value: &&str| value.replace('-', "").eq_ignore_ascii_case(&text.replace('-', ""));
            *choice = values.iter().position(is_it).ok_or_else(|| {
                let values: Vec<String> = values.iter().map(|&value| value.to_owned()).collect();
                Error::rules(format!("--{name} is {}, not {}", join_with(&values, "or"), quoted(text)))
            })?;
        }
        Ok(Method::from_choices(choices))
    }

    /// Those that are not the usual ones.
    pub fn options(self) -> Options {
        let unusual = Method::OPTIONS.into_iter().zip(self.choices()).filter(|&(_, choice)| choice > 0);
        unusual.fold(Options::new(), |options, ((name, values), choice)| options.with(name, values[choice]))
    }

    pub fn is_max(self, ply: usize) -> bool {
        ply.is_multiple_of(2) != self.is_root_min
    }

    pub fn side(self, ply: usize) -> &'static str {
        if self.is_max(ply) { "MAX" } else { "MIN" }
    }

    /// Each option's value in words.
    pub fn words(self) -> [&'static str; 5] {
        let words: [&[&str]; 5] = [
            &["Alpha-beta", "Negamax", "Minimax"],
            &["Order as given", "Best first", "Worst first"],
            &["Left to right", "Right to left"],
            &["MAX at the root", "MIN at the root"],
            &["Cut if α ≥ β", "Cut if α > β"],
        ];
        std::array::from_fn(|option| words[option][self.choices()[option]])
    }

    /// `Alpha-beta, best first`.
    pub fn summary(self) -> String {
        let is_told =
            |&(option, choice): &(usize, usize)| choice > 0 && (option < 4 || self.algorithm == Algorithm::AlphaBeta);
        let unusual =
            self.choices().into_iter().enumerate().skip(1).filter(is_told).map(|(option, _)| self.words()[option]);
        unusual.fold(self.words()[0].to_owned(), |all, words| {
            format!("{all}, {}", words.to_lowercase().replace("min", "MIN"))
        })
    }
}
