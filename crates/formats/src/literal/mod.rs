//! Literals of programming languages, whatever they turn out to hold: a board, piles, moves or a tree.

mod parser;
mod quotation;

use std::borrow::Cow;

pub(super) use parser::{declaration, leading_comment};
use plytree_core::error::{place_in, quoted};
use plytree_core::{Cause, Error, ErrorKind};

pub(super) const OPENING: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSING: [char; 3] = [']', ')', '}'];
/// These stand for the one list that they are given.
const CONVERTERS: [&str; 9] = ["array", "asarray", "tensor", "matrix", "dataframe", "list", "tuple", "print", "some"];
/// A converter's keywords that change no item and no order.
const CONVERTER_KEYWORDS: [&str; 5] = ["dtype", "device", "copy", "columns", "index"];
/// These make a list of their arguments, as do `listOf`, `intArrayOf` and their like.
const BUILDERS: [&str; 4] = ["vec!", "aslist", "dict", "of"];
const DEFINERS: [&str; 5] = ["define", "def", "defvar", "defparameter", "setq"];

/// What is wrong, and at which byte.
pub(super) struct Flaw {
    pub at: usize,
    pub cause: Cause,
}

impl Flaw {
    pub fn new(at: usize, sentence: impl Into<String>) -> Flaw {
        Flaw { at, cause: Cause::Other(sentence.into()) }
    }

    pub fn placed_in(self, text: &str) -> Error {
        Error::new(ErrorKind::Position, self.cause).at(place_in(text, self.at))
    }

    /// For a text that has lost its margins, and so its line numbers.
    pub fn quoted_from(self, text: &str) -> Error {
        Error::new(ErrorKind::Position, self.cause)
            .at(format!("at {}", quoted(text[self.at..].lines().next().unwrap_or_default())))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Word,
    Quoted,
    /// Nothing between two separators, or after the last.
    Hole,
    List,
    /// `key: value` or `key=value`.
    Pair,
    /// A pair that is a statement of its own.
    Assignment,
    /// A name, and the list that follows it with no space.
    Call,
}

const PAIRS: [Kind; 2] = [Kind::Pair, Kind::Assignment];

/// Its parts follow it in one flat list, which keeps millions of leaves small.
#[derive(Clone, Copy)]
struct SyntaxNode {
    kind: Kind,
    /// A list with semicolons, and with other gaps between items too.
    has_rows: bool,
    start: u32,
    end: u32,
    /// Itself and all its parts.
    size: u32,
}

pub(super) struct Program<'a> {
    text: &'a str,
    nodes: Vec<SyntaxNode>,
    /// With their marks. The name in Lisp's `(define name …)` counts as one.
    pub comments: Vec<&'a str>,
    pub titles: Vec<&'a str>,
}

impl<'a> Program<'a> {
    pub fn parse(text: &'a str) -> Result<Program<'a>, Flaw> {
        parser::parse(text, |_| "")
    }

    /// `title_of` is given each line, or end of one, that is between two statements, and returns its prose.
    pub fn parse_with_titles(text: &'a str, title_of: fn(&str) -> &str) -> Result<Program<'a>, Flaw> {
        parser::parse(text, title_of)
    }

    pub fn statements(&self) -> impl Iterator<Item = Literal<'_>> {
        Literal { program: self, index: 0 }.items()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Literal<'a> {
    program: &'a Program<'a>,
    index: usize,
}

impl<'a> Literal<'a> {
    #[inline]
    fn node(self) -> SyntaxNode {
        self.program.nodes[self.index]
    }

    pub fn span(self) -> std::ops::Range<usize> {
        self.node().start as usize..self.node().end as usize
    }

    pub fn source(self) -> &'a str {
        &self.program.text[self.span()]
    }

    fn raw_parts(self) -> impl Iterator<Item = Literal<'a>> + Clone {
        let end = self.index + self.node().size as usize;
        let within = move |index: usize| (index < end).then_some(Literal { index, ..self });
        std::iter::successors(within(self.index + 1), move |part| within(part.index + part.node().size as usize))
    }

    /// `None` unless it is of one of these kinds.
    #[inline]
    fn halves(self, kinds: &[Kind]) -> Option<(Literal<'a>, Literal<'a>)> {
        if !kinds.contains(&self.node().kind) {
            return None;
        }
        let mut parts = self.raw_parts();
        parts.next().zip(parts.next())
    }

    /// Without an `np.array(…)`, a `List.of` or a `(define …)` round it.
    #[inline]
    fn unwrapped(self) -> Literal<'a> {
        let may_wrap = self.node().kind == Kind::Call || self.bracket() == Some('(');
        if may_wrap { self.wrapped_value() } else { self }
    }

    fn wrapped_value(self) -> Literal<'a> {
        if let Some((name, arguments)) = self.call().filter(|(name, _)| !name.starts_with('-')) {
            let name = name.rsplit(['.', ':']).next().unwrap_or_default().to_ascii_lowercase();
            if BUILDERS.contains(&name.as_str()) || name.ends_with("listof") || name.ends_with("arrayof") {
                return arguments;
            } else if !CONVERTERS.contains(&name.as_str()) {
                return self;
            }
            let is_keyword = |part: &Literal| part.field_name().is_some_and(|key| CONVERTER_KEYWORDS.contains(&&*key));
            let mut others = arguments.raw_parts().filter(|part| !part.is_hole() && !is_keyword(part));
            return match (others.next(), others.next()) {
                (Some(only), None) if only.node().kind != Kind::Pair => only.unwrapped(),
                _ => self,
            };
        }
        let mut parts = self.raw_parts();
        let is_definition =
            self.bracket() == Some('(') && parts.next().is_some_and(|word| DEFINERS.contains(&word.source()));
        match is_definition.then(|| (parts.nth(1), parts.next())) {
            Some((Some(value), None)) => value.unwrapped(),
            _ => self,
        }
    }

    /// A list's opening bracket.
    #[inline]
    pub fn bracket(self) -> Option<char> {
        if self.node().kind == Kind::List { self.source().chars().next() } else { None }
    }

    /// A list's items with its holes, even the one after a last comma.
    pub fn fields(self) -> impl Iterator<Item = Literal<'a>> + Clone {
        let is_list = self.node().kind == Kind::List;
        self.raw_parts().take_while(move |_| is_list).map(Literal::unwrapped)
    }

    /// Nothing unless it is a list. A last comma adds no item.
    pub fn items(self) -> impl Iterator<Item = Literal<'a>> + Clone {
        let last = self.index + self.node().size as usize - 1;
        self.fields().filter(move |item| !item.is_hole() || item.index != last || last == self.index + 1)
    }

    pub fn is_hole(self) -> bool {
        self.node().kind == Kind::Hole
    }

    pub fn is_word(self) -> bool {
        self.node().kind == Kind::Word
    }

    pub fn is_quoted(self) -> bool {
        self.node().kind == Kind::Quoted
    }

    pub fn is_assignment(self) -> bool {
        self.node().kind == Kind::Assignment
    }

    /// A word, a string without its quotes, or for a hole nothing.
    #[inline]
    pub fn atom(self) -> Option<Cow<'a, str>> {
        match self.node().kind {
            Kind::Word => Some(self.source().trim_start_matches('\'').into()),
            Kind::Hole => Some("".into()),
            Kind::Quoted => Some(quotation::unquote(self.source())),
            _ => None,
        }
    }

    /// An atom, and anything else as it is written.
    #[inline]
    pub fn text(self) -> Cow<'a, str> {
        self.atom().unwrap_or_else(|| self.source().into())
    }

    /// The key and the value, of an assignment too.
    pub fn pair(self) -> Option<(Literal<'a>, Literal<'a>)> {
        self.halves(&PAIRS).map(|(key, value)| (key, value.unwrapped()))
    }

    /// What stands between a pair's key and its value.
    pub fn sign(self) -> Option<&'a str> {
        let (key, value) = self.halves(&PAIRS)?;
        Some(self.program.text[key.span().end..value.span().start].trim())
    }

    /// The name, and the list of arguments.
    pub fn call(self) -> Option<(&'a str, Literal<'a>)> {
        self.halves(&[Kind::Call]).map(|(name, arguments)| (name.source(), arguments))
    }

    /// A pair's key as its letters and digits in lower case, so that `toMove` and `to_move` are one.
    pub fn field_name(self) -> Option<String> {
        self.halves(&PAIRS)?.0.atom().map(|key| super::text::squeezed(&key))
    }

    pub fn flaw(self, cause: impl Into<String>) -> Flaw {
        Flaw::new(self.span().start, cause)
    }

    /// Such as `[3 5; 2 9]` or `[0,5;0,2]`.
    pub fn has_rows(self) -> bool {
        self.node().has_rows
    }
}
