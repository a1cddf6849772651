//! Rules as names and values, the way flags and saves spell them.

use std::fmt;
use std::sync::Arc;

use crate::{Cause, Error};

/// Named settings such as `size` = `4x3`. A switch has the value `true`.
///
/// ```
/// use plytree::{Options, Setup, games::Mnk};
///
/// let options = Options::new().with("size", "4x3");
/// assert_eq!(options.to_string(), "--size 4x3");
/// assert_eq!(Mnk::from_options(&options)?, Mnk::new(4, 3, 3)?);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options(Vec<(String, Arc<String>)>);

impl Options {
    /// No settings: every rule has its default.
    pub fn new() -> Self {
        Self::default()
    }

    /// These settings with `name` set to `value`.
    #[must_use]
    pub fn with(self, name: &str, value: impl ToString) -> Self {
        self.with_shared(name, Arc::new(value.to_string()))
    }

    /// A value may be a whole game, of many megabytes. It is never copied, and is equal to itself at a glance.
    pub fn with_shared(mut self, name: &str, value: Arc<String>) -> Self {
        self.0.retain(|(known, _)| known != name);
        self.0.push((name.to_owned(), value));
        self
    }

    /// The value of one setting, without a copy.
    pub fn shared(&self, name: &str) -> Option<Arc<String>> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, value)| value.clone())
    }

    /// The value of one setting.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// Every name and value, in the order they were set.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// These settings, less those of the given names.
    pub fn without(&self, names: &[&str]) -> Self {
        Self(self.0.iter().filter(|(name, _)| !names.contains(&name.as_str())).cloned().collect())
    }

    /// Those that `other` has a value for too.
    pub fn among(&self, other: &Options) -> Self {
        Self(self.0.iter().filter(|(name, _)| other.get(name).is_some()).cloned().collect())
    }

    /// Whether a switch is on. One that is not given is off.
    pub fn switch(&self, name: &str) -> Result<bool, Error> {
        match self.get(name) {
            None | Some("false") => Ok(false),
            Some("true") => Ok(true),
            Some(other) => Err(Cause::BadValue {
                name: name.to_owned(),
                expected: "true or false".to_owned(),
                given: other.to_owned(),
            }
            .into()),
        }
    }

    /// Refuses every setting that is not in `known`.
    pub fn allow_only(&self, game: &str, known: &[&str]) -> Result<(), Error> {
        match self.iter().find(|(name, _)| !known.contains(name)) {
            Some((name, _)) => Err(Cause::UnknownOption { owner: game.to_owned(), name: name.to_owned() }.into()),
            None => Ok(()),
        }
    }

    /// Adds a setting, unless it contradicts one that is there.
    pub fn merge(self, name: &str, value: &str) -> Result<Self, Error> {
        const MOST: usize = 32;
        match self.get(name) {
            Some(known) if !known.eq_ignore_ascii_case(value) => {
                Err(Cause::Contradiction { name: name.to_owned(), values: [known.to_owned(), value.to_owned()] }.into())
            }
            None if self.0.len() == MOST => Err(Error::rules("no game has that many options")),
            _ => Ok(self.with(name, value)),
        }
    }
}

impl fmt::Display for Options {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flag = |(name, value): (&str, &str)| match value {
            "true" => Some(format!("--{name}")),
            "false" => None,
            _ => Some(format!("--{name} {value}")),
        };
        formatter.write_str(&self.iter().filter_map(flag).collect::<Vec<String>>().join(" "))
    }
}
