//! Makes sure that a text is one whole JSON value of a bounded size, before a derived reader sees it.
//!
//! It walks nanoserde's own tokens, so that the check and the reader cannot disagree about a text.

use std::str::Chars;

use nanoserde::{DeJsonState, DeJsonTok};
use plytree_core::{Damage, Error, Limit, Place};
use rustc_hash::FxHashSet;

const DEEPEST: usize = 32;
/// A small file could otherwise hold enough of them to fill the memory. A variation of one move takes five.
pub(crate) const MOST_VALUES: usize = 2_600_000;
/// Of one object.
pub(crate) const MOST_FIELDS: usize = 100_000;

pub(crate) fn check(text: &str, most_values: usize) -> Result<(), Error> {
    if text.trim().is_empty() {
        return Err(Damage::Empty.into());
    }
    let mut checker = Checker { state: DeJsonState::default(), chars: text.trim_end().chars(), values: 0, most_values };
    checker.state.next(&mut checker.chars);
    let checked = checker.whole_text();
    checked.map_err(|error| error.at(Place::Character { line: checker.state.line + 1, column: checker.state.col }))
}

struct Checker<'a> {
    state: DeJsonState,
    chars: Chars<'a>,
    values: usize,
    most_values: usize,
}

impl Checker<'_> {
    fn whole_text(&mut self) -> Result<(), Error> {
        self.advance()?;
        self.value(0)?;
        // The tokenizer takes a NUL for the end, so what it left is checked too.
        if self.state.tok != DeJsonTok::Eof || self.chars.next().is_some() {
            return Err(Damage::TextAfterEnd.into());
        }
        Ok(())
    }

    fn value(&mut self, depth: usize) -> Result<(), Error> {
        if depth > DEEPEST {
            return Err(Limit::JsonDepth(DEEPEST).into());
        }
        self.values += 1;
        if self.values > self.most_values {
            return Err(Limit::JsonValues(self.most_values).into());
        }
        match self.state.tok {
            DeJsonTok::Null | DeJsonTok::Bool(_) | DeJsonTok::U64(_) | DeJsonTok::I64(_) | DeJsonTok::Str => {}
            DeJsonTok::F64(number) if number.is_finite() => {}
            DeJsonTok::F64(_) => return Err(self.unexpected("a smaller number")),
            DeJsonTok::BlockOpen => self.list(depth)?,
            DeJsonTok::CurlyOpen => self.object(depth)?,
            _ => return Err(self.unexpected("a value")),
        }
        self.advance()
    }

    fn list(&mut self, depth: usize) -> Result<(), Error> {
        self.advance()?;
        while self.state.tok != DeJsonTok::BlockClose {
            self.value(depth + 1)?;
            self.comma_or(DeJsonTok::BlockClose)?;
        }
        Ok(())
    }

    fn object(&mut self, depth: usize) -> Result<(), Error> {
        let mut names = FxHashSet::default();
        self.advance()?;
        while self.state.tok != DeJsonTok::CurlyClose {
            let name = self.state.as_string().map_err(|_| self.unexpected("a name in quotes"))?;
            if let Some(name) = names.replace(name) {
                return Err(Damage::RepeatedField(name).into());
            }
            if names.len() > MOST_FIELDS {
                return Err(Limit::JsonFields(MOST_FIELDS).into());
            }
            self.advance()?;
            if self.state.tok != DeJsonTok::Colon {
                return Err(self.unexpected("a colon"));
            }
            self.advance()?;
            self.value(depth + 1)?;
            self.comma_or(DeJsonTok::CurlyClose)?;
        }
        Ok(())
    }

    fn comma_or(&mut self, closing: DeJsonTok) -> Result<(), Error> {
        if self.state.tok == DeJsonTok::Comma {
            self.advance()
        } else if self.state.tok == closing {
            Ok(())
        } else {
            Err(self.unexpected("a comma or a closing bracket"))
        }
    }

    fn advance(&mut self) -> Result<(), Error> {
        while matches!(self.state.cur, ' ' | '\t' | '\r' | '\n') {
            self.state.next(&mut self.chars);
        }
        // The tokenizer recurses once for each comment.
        let is_comment = self.state.cur == '/';
        if is_comment || self.state.next_tok(&mut self.chars).is_err() {
            self.state.tok = DeJsonTok::Eof;
            return Err(self.unexpected("a JSON value"));
        }
        Ok(())
    }

    fn unexpected(&self, expected: &str) -> Error {
        let is_at_end = self.state.cur == '\0' && self.chars.as_str().is_empty();
        let is_closed = matches!(self.state.tok, DeJsonTok::CurlyClose | DeJsonTok::BlockClose);
        if is_at_end && !is_closed { Damage::CutShort.into() } else { Damage::Expected(expected.to_owned()).into() }
    }
}
