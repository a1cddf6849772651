//! Between a [`Method`] and its text in flags, saves and links. Nothing else reads or writes that text.

use std::str::Chars;

use nanoserde::{DeJson, DeJsonErr, DeJsonState, SerJson, SerJsonState};

use plytree_core::tree::numbers::NumberTree;
use plytree_core::words::join_with;
use plytree_core::{Cause, Error, Options};
use plytree_formats::link::WORK_FIELDS;

use super::{ALL, Scope, SearchOption, Values};
use crate::lesson::QUIZ_FIELD;
use crate::{Method, Problem};

/// `Alpha-Beta` is `alphabeta`.
pub(crate) fn is_same_word(one: &str, other: &str) -> bool {
    let bare = |word: &str| word.replace(['-', ' '], "").to_lowercase();
    bare(one) == bare(other)
}

impl Problem {
    /// An option's value as it is typed. It is empty where there is none.
    pub fn write_option(&self, method: Method, option: &SearchOption) -> String {
        let text = match &option.values {
            Values::Typed(typed) => (typed.write)(method),
            Values::Presets(_) => None,
            _ => self.current_value(method, option).map(|value| value.word),
        };
        text.unwrap_or_default()
    }

    /// The method with one option as `text` has it. The method may still not suit the tree.
    pub fn read_option(&self, method: Method, option: &SearchOption, text: &str) -> Result<Method, Error> {
        let refusal = |expected: &str| {
            Error::from(Cause::BadValue {
                name: option.name.to_owned(),
                expected: expected.to_owned(),
                given: text.to_owned(),
            })
        };
        if let Values::Typed(typed) = &option.values {
            return (typed.read)(method, text.trim()).ok_or_else(|| refusal(typed.expected));
        }
        let values = self.all_values(method, option);
        if let Some(value) = values.iter().find(|value| is_same_word(&value.word, text.trim())) {
            return Ok(value.method);
        }
        let words: Vec<String> = values.into_iter().map(|value| value.word).collect();
        Err(refusal(&join_with(&words, "or")))
    }

    /// The usual method with what `options` changes, if that can search this.
    pub fn method(&self, options: &Options) -> Result<Method, Error> {
        if self.log().is_some() {
            return Ok(self.usual());
        }
        let method = self.read_options(options)?;
        self.check(method)?;
        Ok(method)
    }

    /// A student's work, which saves and links keep beside the options, is passed over.
    fn read_options(&self, options: &Options) -> Result<Method, Error> {
        let of_the_other = if self.is_game() { Scope::Tree } else { Scope::Game };
        let available = ALL.iter().filter(|option| option.scope != of_the_other);
        let mut known: Vec<&str> = available.map(|option| option.name).collect();
        known.extend(WORK_FIELDS);
        known.push(QUIZ_FIELD);
        options.allow_only(if self.is_game() { "a game" } else { "a tree" }, &known)?;

        let mut method = self.usual();
        for option in ALL {
            if let Some(text) = options.get(option.name) {
                method = self.read_option(method, option, text)?;
            }
        }
        Ok(method)
    }

    /// Those that are not the usual ones.
    pub fn options(&self, method: Method) -> Options {
        let mut options = Options::new();
        for option in ALL {
            let text = self.write_option(method, option);
            if text != self.write_option(self.usual(), option) {
                options = options.with(option.name, text);
            }
        }
        options
    }
}

/// A tree with no chance, no estimates and no stated root, whose usual method is the default.
fn plain_tree() -> Problem {
    Problem::of_tree(&NumberTree::example()).expect("the example is a good tree")
}

/// Options for a tree that is still to be made, which therefore leave nothing to its kind.
impl Method {
    pub fn of_options(options: &Options) -> Result<Method, Error> {
        plain_tree().read_options(options)
    }

    pub fn to_options(self) -> Options {
        plain_tree().options(self)
    }
}

/// A tree's method goes to a Web Worker as the text of each option, in the order of [`ALL`].
impl SerJson for Method {
    fn ser_json(&self, depth: usize, state: &mut SerJsonState) {
        let options = self.to_options();
        let texts: Vec<Option<String>> = ALL.iter().map(|option| options.get(option.name).map(str::to_owned)).collect();
        texts.ser_json(depth, state);
    }
}

impl DeJson for Method {
    fn de_json(state: &mut DeJsonState, input: &mut Chars) -> Result<Method, DeJsonErr> {
        let texts: Vec<Option<String>> = Vec::de_json(state, input)?;
        let mut options = Options::new();
        for (option, text) in ALL.iter().zip(texts) {
            if let Some(text) = text {
                options = options.with(option.name, text);
            }
        }
        Method::of_options(&options).map_err(|_| state.err_parse("a search"))
    }
}

#[test]
fn every_value_of_every_option_is_read_as_it_was_written() {
    let tree = plain_tree();
    let typed = Options::new().with("range", "-1,1/3").with("depth", "all").with("ask", "cuts,best").with("seed", 7);
    let start = Method::of_options(&typed.with("iterations", 9).with("exploration", 0.5)).unwrap();
    for option in ALL.iter().filter(|option| option.scope != Scope::Game) {
        for super::OfferedValue { method, .. } in tree.all_values(start, option) {
            assert_eq!(Method::of_options(&method.to_options()), Ok(method));
            assert_eq!(Method::deserialize_json(&method.serialize_json()).unwrap(), method);
        }
    }
}
