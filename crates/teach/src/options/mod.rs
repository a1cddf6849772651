//! The options of a search. Each is a field of [`Method`], and is declared once, in `list.rs`.
//!
//! The flags, the fields of saves and links, the window's buttons and Python's keywords are made from that list.

mod list;
mod offered;
mod text;

use std::fmt;

pub use list::*;
pub use offered::OfferedValue;
use plytree_core::words::capitalised;
pub(crate) use text::is_same_word;

use crate::{Algorithm, Method, Problem};

/// One thing that the user chooses about a search or its quiz.
pub struct SearchOption {
    /// Of its flag, its field in a save or a link, and its keyword in Python.
    pub name: &'static str,
    /// For `--help`.
    pub help: &'static str,
    pub scope: Scope,
    pub values: Values,
    /// The algorithms that have it. `None` is all of them.
    algorithms: Option<&'static [&'static Algorithm]>,
    pub control: Control,
    /// What a search's title says of it, if anything.
    in_title: fn(Method) -> Option<String>,
}

/// Where an option can be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// For any search, and for the trees of a class set.
    Search,
    /// The same, and it changes only the quiz.
    Quiz,
    /// For one search. A class set means something else by its name.
    OneSearch,
    /// For a search of a game's position.
    Game,
    /// For one search of a tree of numbers.
    Tree,
}

/// What an option can be, and how that is read into a [`Method`] and out of it.
pub enum Values {
    /// `true` or `false`. Its flag has no value.
    Switch {
        field: fn(&mut Method) -> &mut bool,
        off_label: &'static str,
        on_label: &'static str,
    },
    OneOf(&'static [Choice]),
    /// Each choice sets other options, so it is never written itself.
    Presets(&'static [Choice]),
    /// One of [`ALGORITHMS`](crate::ALGORITHMS).
    Algorithms,
    /// One of the game's evaluations.
    Evaluations,
    Typed(Typed),
}

/// One value of an option that has few.
pub struct Choice {
    /// In flags, saves and links.
    pub word: &'static str,
    /// On its button.
    pub label: &'static str,
    choose: fn(&mut Method),
}

/// The values of an option that has too many for a list.
pub struct Typed {
    /// What stands for a value in `--help`.
    pub placeholder: &'static str,
    /// What to type, in words.
    pub expected: &'static str,
    /// `None` if the text is no value.
    read: fn(Method, &str) -> Option<Method>,
    /// `None` while it has no value.
    write: fn(Method) -> Option<String>,
    /// For its button, if it has one.
    label: Option<fn(Method, &Problem) -> String>,
}

/// How the window offers an option.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    /// Its values under a caption. The key goes to the next value, or asks for one.
    Group { caption: &'static str, key: Option<char> },
    /// Its values go under another option's caption.
    Under(&'static SearchOption),
    /// Only a link or a command can give it.
    None,
}

impl SearchOption {
    pub fn named(name: &str) -> Option<&'static SearchOption> {
        ALL.iter().copied().find(|option| option.name == name)
    }

    pub fn is_switch(&self) -> bool {
        matches!(self.values, Values::Switch { .. })
    }

    /// What to type, for one that is not chosen from a list.
    pub fn expected(&self) -> Option<&'static str> {
        match &self.values {
            Values::Typed(typed) => Some(typed.expected),
            _ => None,
        }
    }

    /// The words that it takes, if they are few and the same for every game.
    pub fn words(&self) -> Vec<&'static str> {
        match self.values {
            Values::OneOf(choices) | Values::Presets(choices) => choices.iter().map(|choice| choice.word).collect(),
            Values::Algorithms => crate::ALGORITHMS.iter().map(|algorithm| algorithm.option_value).collect(),
            Values::Switch { .. } | Values::Evaluations | Values::Typed(_) => Vec::new(),
        }
    }

    /// This option and those that share its caption in the window. Switches come last.
    pub fn with_those_under_it(&'static self) -> Vec<&'static SearchOption> {
        let mut options = vec![self];
        options.extend(ALL.iter().filter(|other| other.control == Control::Under(self)));
        options.sort_by_key(|option| option.is_switch());
        options
    }
}

impl PartialEq for SearchOption {
    fn eq(&self, other: &SearchOption) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for SearchOption {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

impl Method {
    /// Whether an option makes a difference to the algorithm.
    pub fn uses(self, option: &SearchOption) -> bool {
        option.algorithms.is_none_or(|algorithms| algorithms.contains(&self.algorithm))
    }

    /// `Alpha-beta, best first`.
    pub fn summary(self) -> String {
        self.title_parts().join(", ")
    }

    /// The summary without the algorithm: `Best first`.
    pub fn choices_in_words(self) -> String {
        capitalised(&self.title_parts()[1..].join(", "))
    }

    /// In the window's order, which begins with the algorithm.
    fn title_parts(self) -> Vec<String> {
        let leading = ALL.iter().filter(|option| !matches!(option.control, Control::Under(_)));
        let used = leading.flat_map(|option| option.with_those_under_it()).filter(|option| self.uses(option));
        used.filter_map(|option| (option.in_title)(self)).collect()
    }
}
