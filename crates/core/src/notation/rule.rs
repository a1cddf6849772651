//! A rule of a game, declared once. Flags, links, saves, dialogs and Python all take it from that declaration.

use std::marker::PhantomData;

use super::Options;
use crate::{Cause, Error};

/// A type that a rule may have, and its text.
pub trait RuleValue: Sized {
    /// What a value looks like, for a message: `true or false`.
    const EXPECTED: &'static str;

    fn read(text: &str) -> Option<Self>;

    fn write(&self) -> String;
}

impl RuleValue for bool {
    const EXPECTED: &'static str = "true or false";

    fn read(text: &str) -> Option<bool> {
        text.parse().ok()
    }

    fn write(&self) -> String {
        self.to_string()
    }
}

/// A count that is too big for any game stays too big, so that the game can name its limit.
impl RuleValue for u8 {
    const EXPECTED: &'static str = "a whole number";

    fn read(text: &str) -> Option<u8> {
        let number: u32 = text.trim().parse().ok()?;
        Some(u8::try_from(number).unwrap_or(u8::MAX))
    }

    fn write(&self) -> String {
        self.to_string()
    }
}

/// For a value that only its game can read, such as a position.
impl RuleValue for String {
    const EXPECTED: &'static str = "a text";

    fn read(text: &str) -> Option<String> {
        Some(text.to_owned())
    }

    fn write(&self) -> String {
        self.clone()
    }
}

/// What a front end needs to offer a rule, whatever its type. Games that share a name share the flag.
#[derive(Clone, Copy, Debug)]
pub struct Flag {
    pub name: &'static str,
    /// An example of its value. A switch has none.
    pub value: Option<&'static str>,
    pub help: &'static str,
    /// This game's default, where games differ in that.
    pub usual: Option<&'static str>,
    /// It gives the start, so a command that has it has a position.
    pub is_start: bool,
}

/// A rule whose value is a `T`.
#[derive(Clone, Copy, Debug)]
pub struct Rule<T> {
    pub flag: Flag,
    value: PhantomData<T>,
}

impl Rule<bool> {
    /// A rule that is on or off.
    pub const fn switch(name: &'static str, help: &'static str) -> Self {
        Rule { flag: Flag { name, value: None, help, usual: None, is_start: false }, value: PhantomData }
    }

    pub fn is_on(&self, options: &Options) -> Result<bool, Error> {
        Ok(self.read(options)?.unwrap_or(false))
    }
}

impl<T: RuleValue> Rule<T> {
    pub const fn with_value(name: &'static str, example: &'static str, help: &'static str) -> Self {
        Rule { flag: Flag { name, value: Some(example), help, usual: None, is_start: false }, value: PhantomData }
    }

    /// The same rule, as one that gives the starting position.
    pub const fn giving_start(mut self) -> Self {
        self.flag.is_start = true;
        self
    }

    /// The flag of a game whose default is `usual`.
    pub const fn usually(&self, usual: &'static str) -> Flag {
        Flag { usual: Some(usual), ..self.flag }
    }

    pub const fn name(&self) -> &'static str {
        self.flag.name
    }

    /// Its value, or `None` if it is not given.
    pub fn read(&self, options: &Options) -> Result<Option<T>, Error> {
        let Some(text) = options.get(self.name()) else { return Ok(None) };
        let bad_value = || Cause::BadValue {
            name: self.name().to_owned(),
            expected: T::EXPECTED.to_owned(),
            given: text.to_owned(),
        };
        Ok(Some(T::read(text).ok_or_else(bad_value)?))
    }

    pub fn is_given(&self, options: &Options) -> bool {
        options.get(self.name()).is_some()
    }

    /// `options`, with this rule set to `value`.
    pub fn set(&self, options: Options, value: &T) -> Options {
        options.with(self.name(), value.write())
    }

    /// `options`, without this rule.
    pub fn removed_from(&self, options: &Options) -> Options {
        options.without(&[self.name()])
    }
}
