//! A function's keywords. Each part of a request takes its own, and any that are left are refused.

use std::str::FromStr;

use plytree_core::notation::TURN;
use plytree_core::search::{DEFAULT_MEMORY, Resources, Solvable};
use plytree_core::{Cause, Error, Options};
use plytree_games::catalog::Kind;
use plytree_tasks::solve::usual_seconds;
use plytree_tasks::threads::thread_count;
use pyo3::prelude::*;

/// Python has written each value as text, as rules and search options take theirs.
#[derive(Clone)]
pub struct Keywords {
    given: Options,
}

impl FromPyObject<'_, '_> for Keywords {
    type Error = PyErr;

    fn extract(pairs: Borrowed<PyAny>) -> PyResult<Keywords> {
        let mut given = Options::new();
        for (name, value) in pairs.extract::<Vec<(String, String)>>()? {
            given = given.with(&name, value);
        }
        Ok(Keywords { given })
    }
}

/// What a search may use.
#[derive(Clone)]
pub struct Limits {
    /// For each position. `None` is the usual time.
    pub seconds: Option<f64>,
    pub resources: Resources,
}

impl Limits {
    pub fn seconds_for(&self, game: &impl Solvable) -> f64 {
        self.seconds.unwrap_or_else(|| usual_seconds(game))
    }
}

impl Keywords {
    /// One keyword, if it is given. `expected` says in words what `read` accepts.
    pub fn take_with<T>(
        &mut self,
        name: &str,
        expected: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let Some(given) = self.given.get(name).map(str::to_owned) else { return Ok(None) };
        self.given = self.given.without(&[name]);
        match read(&given) {
            Some(value) => Ok(Some(value)),
            None => Err(Cause::BadValue { name: name.to_owned(), expected: expected.to_owned(), given }.into()),
        }
    }

    pub fn take<T: FromStr>(&mut self, name: &str, expected: &str) -> Result<Option<T>, Error> {
        self.take_with(name, expected, |text| text.parse().ok())
    }

    pub fn take_switch(&mut self, name: &str) -> Result<bool, Error> {
        Ok(self.take(name, "True or False")?.unwrap_or(false))
    }

    pub fn take_at_least(&mut self, name: &str, least: u32) -> Result<Option<u32>, Error> {
        let expected = format!("a whole number, at least {least}");
        self.take_with(name, &expected, |text| text.parse().ok().filter(|&number| number >= least))
    }

    /// Those of these names, for the library to read.
    pub fn take_options<'a>(&mut self, names: impl Iterator<Item = &'a str>) -> Options {
        let mut taken = Options::new();
        for name in names {
            let keyword = name.replace('-', "_");
            if let Some(value) = self.given.get(&keyword) {
                taken = taken.with(name, value);
                self.given = self.given.without(&[&keyword]);
            }
        }
        taken
    }

    /// The rules of every game, since the game that is meant may be known only once its position is read.
    pub fn take_rules(&mut self) -> Options {
        let flags = Kind::ALL.iter().flat_map(|kind| kind.info().flags);
        self.take_options(flags.map(|flag| flag.name).chain([TURN.name()]))
    }

    /// `"all"` is `usize::MAX`.
    pub fn take_depth(&mut self) -> Result<Option<usize>, Error> {
        self.take_with("depth", "a number of moves, or \"all\"", |text| {
            if text.eq_ignore_ascii_case("all") { Some(usize::MAX) } else { text.parse().ok() }
        })
    }

    /// `seconds` and `memory`.
    pub fn take_limits(&mut self) -> Result<Limits, Error> {
        let read_seconds = |text: &str| text.parse().ok().filter(|&seconds: &f64| seconds >= 0.0);
        let seconds = self.take_with("seconds", "a number such as 10 or 0.5", read_seconds)?;
        let memory = match self.take_at_least("memory", 1)? {
            Some(mebibytes) => (mebibytes as usize).saturating_mul(1 << 20),
            None => DEFAULT_MEMORY,
        };
        Ok(Limits { seconds, resources: Resources::default().with_memory(memory) })
    }

    /// The same, with `threads` and `no_book`.
    pub fn take_search_limits(&mut self) -> Result<Limits, Error> {
        let Limits { seconds, mut resources } = self.take_limits()?;
        resources = resources.with_threads(thread_count(self.take_at_least("threads", 1)?));
        if self.take_switch("no_book")? {
            resources = resources.without_book();
        }
        Ok(Limits { seconds, resources })
    }

    /// Refuses any that has not been taken.
    pub fn finish(&self, function: &str) -> Result<(), Error> {
        self.given.allow_only(function, &[])
    }
}
