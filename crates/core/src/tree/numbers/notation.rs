//! A tree's strict notation: what `Display` writes, and no other spelling.
//!
//! A node is `PROBABILITY:LABEL->NAME=ESTIMATE:KIND:` and then its number, values or children. Each part may be missing.

use std::fmt::{self, Write};

use super::{Attributes, Kind, Number, NumberTree, Stored, check_name};
use crate::Error;
use crate::error::{place_in, quoted};
use crate::tree::limits::check_size;

const ARROW: &str = "->";

fn is_word(name: &str) -> bool {
    name.chars().all(char::is_alphanumeric)
}

/// A bare name must not pass for a kind or a probability, which people also write as `p=0.5`.
fn is_bare_name(name: &str, is_below_chance: bool) -> bool {
    let could_be_probability = is_below_chance && (Number::read(name).is_ok() || name.eq_ignore_ascii_case("p"));
    is_word(name) && Kind::named(name).is_none() && !could_be_probability
}

fn spelled(name: &str, is_bare: bool) -> String {
    if is_bare { name.to_owned() } else { format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\"")) }
}

impl fmt::Display for NumberTree {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(false, formatter)
    }
}

impl NumberTree {
    fn write(&self, is_below_chance: bool, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Attributes { name, kind, estimate, label, probability, values } = self.attributes();
        if let Some(probability) = probability {
            write!(out, "{}:", probability.plain())?;
        }
        if !label.is_empty() {
            write!(out, "{}{ARROW}", spelled(label, is_word(label)))?;
        }
        if !name.is_empty() || estimate.is_some() {
            let estimate = estimate.map_or_else(String::new, |estimate| format!("={}", estimate.plain()));
            write!(out, "{}{estimate}:", spelled(name, is_bare_name(name, is_below_chance)))?;
        }
        if let Some(kind) = kind {
            write!(out, "{}:", kind.word())?;
        }
        if !values.is_empty() {
            return write!(out, "({})", values.iter().map(|value| value.plain()).collect::<Vec<String>>().join(","));
        } else if let Some(number) = self.number() {
            return number.write_plain(out);
        }
        for (index, child) in self.children().iter().enumerate() {
            out.write_char(if index == 0 { '[' } else { ',' })?;
            match child.0 {
                Stored::Bare(number) => number.write_plain(out)?,
                Stored::Shared(_) => child.write(kind == Some(Kind::Chance), out)?,
            }
        }
        out.write_str("]")
    }

    /// Reads `[[3,5],B:chance:[0.5:2,0.5:-inf],"a leaf":1/3]`. Whatever it accepts is written back the same.
    pub fn parse(text: &str) -> Result<NumberTree, Error> {
        NumberTree::parse_version(text, 2)
    }

    /// As that version of a save or a link has it. In the first, every word before a colon is a name.
    pub fn parse_version(text: &str, version: usize) -> Result<NumberTree, Error> {
        let mut parser = Parser { text, rest: text, nodes: 0, has_only_names: version == 1 };
        let tree = parser.node(0, false)?;
        if parser.rest.is_empty() { tree.validate().map(|_| tree) } else { Err(parser.expected("the end")) }
    }
}

#[derive(Clone, Copy)]
struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    nodes: usize,
    has_only_names: bool,
}

impl<'a> Parser<'a> {
    fn error(&self, cause: String) -> Error {
        Error::position(cause).at(place_in(self.text, self.text.len() - self.rest.len()))
    }

    fn expected(&self, what: &str) -> Error {
        let found = self.rest.chars().next().map_or_else(|| "the end".to_owned(), |c| quoted(&c.to_string()));
        self.error(format!("expected {what}, not {found}"))
    }

    fn take(&mut self, sign: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(sign) else { return false };
        self.rest = rest;
        true
    }

    fn need(&mut self, sign: &str, what: &str) -> Result<(), Error> {
        if self.take(sign) { Ok(()) } else { Err(self.expected(what)) }
    }

    fn next_word(&self) -> &'a str {
        self.rest.split(['[', ']', ',', ':', '(', ')']).next().unwrap_or_default()
    }

    /// The next word, if a colon follows it.
    fn next_key(&self) -> Option<&'a str> {
        Some(self.next_word()).filter(|word| self.rest[word.len()..].starts_with(':'))
    }

    fn node(&mut self, depth: usize, is_below_chance: bool) -> Result<NumberTree, Error> {
        self.nodes += 1;
        check_size(depth, self.nodes).map_err(|cause| self.error(cause))?;
        let mut attributes = self.attributes(depth, is_below_chance)?;
        let is_chance = attributes.kind == Some(Kind::Chance);
        if self.take("[") {
            let children = self.list("]", |parser| parser.node(depth + 1, is_chance))?;
            Ok(NumberTree::branch(attributes, children))
        } else if attributes.kind.is_some() || attributes.estimate.is_some() {
            Err(self.expected("["))
        } else if !self.has_only_names && self.take("(") {
            attributes.values = self.list(")", Parser::number)?;
            Ok(NumberTree::leaf(attributes, Number::ZERO))
        } else {
            Ok(NumberTree::leaf(attributes, self.number()?))
        }
    }

    fn list<T>(&mut self, end: &str, item: impl Fn(&mut Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        let mut items = vec![item(self)?];
        while self.take(",") {
            items.push(item(self)?);
        }
        if self.take(end) { Ok(items) } else { Err(self.expected(&format!("a comma or {end}"))) }
    }

    fn attributes(&mut self, depth: usize, is_below_chance: bool) -> Result<Attributes, Error> {
        let mut attributes = Attributes::default();
        if self.has_only_names {
            attributes.name = self.name_before(&[":"], &is_word)?;
            if !attributes.name.is_empty() {
                self.take(":");
            }
            return Ok(attributes);
        }
        if is_below_chance && self.next_key().is_some_and(|word| Number::read(word).is_ok()) {
            attributes.probability = Some(self.number()?);
            self.take(":");
        }
        if depth > 0 {
            attributes.label = self.name_before(&[ARROW], &is_word)?;
            if !attributes.label.is_empty() {
                self.take(ARROW);
            }
        }
        let kind =
            |parser: &Parser| parser.next_key().and_then(|word| Kind::named(word).filter(|kind| kind.word() == word));
        if kind(self).is_none() {
            attributes.name = self.name_before(&[":", "="], &|name| is_bare_name(name, is_below_chance))?;
            if self.take("=") {
                attributes.estimate = Some(self.number()?);
            }
            if !attributes.name.is_empty() || attributes.estimate.is_some() {
                self.need(":", "a colon")?;
            }
        }
        attributes.kind = kind(self);
        if let Some(kind) = attributes.kind {
            self.rest = &self.rest[kind.word().len() + 1..];
        }
        Ok(attributes)
    }

    /// The name that comes next, if one of these signs follows it. Otherwise it is empty, and nothing is taken.
    fn name_before(&mut self, signs: &[&str], is_bare: &dyn Fn(&str) -> bool) -> Result<String, Error> {
        let mut ahead = *self;
        let is_quoted = ahead.take("\"");
        let word = self.rest.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        ahead.take(word);
        let name = if is_quoted { ahead.quoted_name()? } else { word.to_owned() };
        if name.is_empty() || !signs.iter().any(|sign| ahead.rest.starts_with(sign)) {
            return Ok(String::new());
        }
        check_name(&name).map_err(|cause| self.error(cause))?;
        if is_quoted == is_bare(&name) {
            return Err(self.error(format!("this name should be written {}", spelled(&name, is_quoted))));
        }
        *self = ahead;
        Ok(name)
    }

    /// From after the opening quote to after the closing one.
    fn quoted_name(&mut self) -> Result<String, Error> {
        let mut name = String::new();
        while !self.take("\"") {
            if self.take("\\") && !self.rest.starts_with(['"', '\\']) {
                return Err(self.expected("a quote or a backslash"));
            }
            let c = self.rest.chars().next().ok_or_else(|| self.expected("a closing quote"))?;
            name.push(c);
            self.rest = &self.rest[c.len_utf8()..];
        }
        Ok(name)
    }

    fn number(&mut self) -> Result<Number, Error> {
        let word = self.next_word();
        if word.is_empty() {
            return Err(self.expected("a number or ["));
        }
        let number = Number::read(word).map_err(|cause| self.error(cause))?;
        if number.plain() != word {
            return Err(self.error(format!("{} should be written {}", quoted(word), number.plain())));
        }
        self.rest = &self.rest[word.len()..];
        Ok(number)
    }
}
