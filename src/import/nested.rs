//! Reads nested lists, in the brackets of any language.

use crate::Error;
use crate::error::{place_in, quoted};
use crate::tree::numbers::{Number, NumberTree, check_name, check_size};

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];
const SEPARATORS: [char; 2] = [',', ';'];

/// Reads `[[3,5],[2,9]]` or `((3 5) (2 9))`, below any title and comments. A node may have a `name:` before it.
pub fn read(text: &str) -> Result<NumberTree, Error> {
    let mut reader = Reader { text, rest: without_title(text), nodes: 0 };
    let tree = reader.node(0)?;
    reader.take(&SEPARATORS);
    reader.skip_blanks();
    match reader.rest.chars().next() {
        None => Ok(tree),
        Some(c) if CLOSING.contains(&c) => Err(reader.flaw(&format!("this {c} closes nothing"))),
        Some(_) => Err(reader.flaw("more follows the tree; one pair of brackets must go round all of it")),
    }
}

/// Whether a text is an attempt at a tree: its brackets nest, or follow a name.
pub fn is_meant(text: &str) -> bool {
    let mut reader = Reader { text, rest: without_title(text), nodes: 0 };
    let is_named = reader.name().is_ok_and(|name| !name.is_empty());
    let is_numbered_list = reader.rest.starts_with("(1)");
    !is_numbered_list && reader.take(&['[', '(']).is_some() && (is_named || reader.rest.contains(['[', '(']))
}

/// Leaves out the lines above the first that begins as a tree does, and a `tree =` before it.
fn without_title(text: &str) -> &str {
    let mut rest = text;
    loop {
        let (line, below) = rest.split_once('\n').unwrap_or((rest, ""));
        let start = line.trim_start();
        let named = start.split_once(':').filter(|(name, _)| !name.contains(' ')).map(|(_, after)| after.trim_start());
        let assigned =
            start.split_once('=').filter(|(name, _)| !name.contains(['"', '#', '[', '('])).map(|(_, after)| after);
        if let Some(after) = assigned.filter(|after| after.trim_start().starts_with(OPENING)) {
            return &rest[line.len() - after.len()..];
        }
        let is_tree = start.starts_with(OPENING)
            || start.starts_with('"')
            || named.is_some_and(|after| after.starts_with(OPENING));
        if is_tree || below.trim().is_empty() {
            return rest;
        }
        rest = below;
    }
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    nodes: usize,
}

impl<'a> Reader<'a> {
    fn flaw(&self, cause: &str) -> Error {
        Error::position(cause).at(place_in(self.text, self.text.len() - self.rest.len()))
    }

    fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with('#') || self.rest.starts_with("```") {
            self.rest = self.rest.split_once('\n').map_or("", |(_, below)| below).trim_start();
        }
    }

    /// Takes one of these characters if it comes next, and returns its place among them.
    fn take(&mut self, choices: &[char]) -> Option<usize> {
        self.skip_blanks();
        let place = choices.iter().position(|&c| self.rest.starts_with(c))?;
        self.rest = &self.rest[1..];
        Some(place)
    }

    fn word(&self) -> &'a str {
        let ends = |c: char| c.is_whitespace() || "[](){},;:#".contains(c);
        self.rest.split(ends).next().unwrap_or_default()
    }

    /// The text between quotes, in which a backslash keeps a quote or another backslash.
    fn quotation(&self) -> Result<(String, &'a str), Error> {
        let (mut name, mut chars) = (String::new(), self.rest[1..].chars());
        loop {
            match chars.next() {
                Some('"') => return Ok((name, chars.as_str())),
                Some('\\') if chars.as_str().starts_with(['"', '\\']) => name.extend(chars.next()),
                Some(c) if !c.is_control() => name.push(c),
                _ => return Err(self.flaw("this quotation mark is never closed")),
            }
        }
    }

    /// Empty if there is none.
    fn name(&mut self) -> Result<String, Error> {
        self.skip_blanks();
        let (name, after) = match self.rest.starts_with('"') {
            true => self.quotation()?,
            false => (self.word().to_owned(), &self.rest[self.word().len()..]),
        };
        let Some(after) = after.trim_start_matches(' ').strip_prefix(':') else { return Ok(String::new()) };
        check_name(&name).map_err(|cause| self.flaw(&cause))?;
        self.rest = after;
        Ok(name)
    }

    fn node(&mut self, depth: usize) -> Result<NumberTree, Error> {
        self.nodes += 1;
        check_size(depth, self.nodes).map_err(|cause| self.flaw(&cause))?;
        let name = self.name()?;
        self.skip_blanks();
        let start = Reader { ..*self };
        let Some(kind) = self.take(&OPENING) else { return Ok(NumberTree::leaf(&name, self.number()?)) };
        let (mut children, mut separator) = (Vec::new(), None);
        while self.take(&CLOSING[kind..=kind]).is_none() {
            match self.rest.chars().next() {
                None => return Err(start.flaw(&format!("this {} is never closed", OPENING[kind]))),
                Some(c) if CLOSING.contains(&c) => {
                    return Err(self.flaw(&format!("expected {}, not {c}", CLOSING[kind])));
                }
                Some(_) => children.push(self.node(depth + 1)?),
            }
            if self.take(&SEPARATORS).is_some_and(|taken| *separator.get_or_insert(taken) != taken) {
                return Err(self.flaw(
                    "this list has both commas and semicolons; write decimals with a point, and rows in brackets",
                ));
            }
        }
        if children.is_empty() {
            return Err(start.flaw("these brackets are empty; every branch must end in a number"));
        }
        Ok(NumberTree::branch(&name, children))
    }

    fn number(&mut self) -> Result<Number, Error> {
        let word = self.word();
        if word.is_empty() {
            let found = self.rest.chars().next().map_or_else(|| "the end".to_owned(), |c| quoted(&c.to_string()));
            return Err(self.flaw(&format!("expected a number or [, not {found}")));
        }
        if word.len() == 3 && word.starts_with('0') && word.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(self.flaw(&format!("{word} could be a leaf or the end of a number; write 1000 with no comma")));
        }
        let number = Number::read(word.trim_matches(['"', '\''])).map_err(|cause| self.flaw(&cause))?;
        self.rest = &self.rest[word.len()..];
        Ok(number)
    }
}
