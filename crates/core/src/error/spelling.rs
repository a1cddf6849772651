//! How a message names an option.

/// Each front end has its own way to give an option, and a message should name it in that way.
///
/// ```
/// use plytree::{Spelling, games::Mnk};
///
/// let error = Mnk::new(3, 3, 9).unwrap_err();
/// assert!(error.to_string().ends_with("give --line from 1 to 3"));
/// assert!(error.spelled(Spelling::Keyword).ends_with("give line= from 1 to 3"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// As on a command line: `--no-book`.
    Flag,
    /// As in Python: `no_book=`.
    Keyword,
}

impl Spelling {
    /// The option of this name.
    pub fn of(self, name: &str) -> String {
        match self {
            Spelling::Flag => format!("--{name}"),
            Spelling::Keyword => format!("{}=", name.replace('-', "_")),
        }
    }

    /// The option with a word as its value.
    pub fn with_value(self, name: &str, value: &str) -> String {
        match self {
            Spelling::Flag => format!("{} {value}", self.of(name)),
            Spelling::Keyword => format!("{}\"{value}\"", self.of(name)),
        }
    }
}
