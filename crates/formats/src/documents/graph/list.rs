//! The nodes or the edges of a graph's JSON. They are read in one pass, and a place is found only for a refusal.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Index;

use plytree_core::{Damage, Error, Limit, Place};
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::json::foreign::{Object, for_each_item, read_object};

const MOST_ITEMS: usize = 2_000_000;

/// A node or an edge.
pub(super) trait Item: Sized {
    type Json<'a>: Deserialize<'a>;

    /// The list's field, and what messages call one of its items.
    const FIELD: &str;
    const NOUN: &str;
    const LIMIT: fn(usize) -> Limit;

    fn of(json: Self::Json<'_>, texts: &mut Texts) -> Result<Self, Error>;
}

/// The texts of a list's items, end to end, so that a million items take one allocation.
#[derive(Default)]
pub(super) struct Texts(String);

/// One of some [`Texts`].
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    start: u32,
    end: u32,
}

impl Texts {
    pub fn add(&mut self, text: &str) -> Span {
        let start = self.0.len() as u32;
        self.0.push_str(text);
        Span { start, end: self.0.len() as u32 }
    }
}

pub(super) struct List<I> {
    pub items: Vec<I>,
    texts: Texts,
}

impl<I> Index<Span> for List<I> {
    type Output = str;

    fn index(&self, span: Span) -> &str {
        &self.texts.0[span.start as usize..span.end as usize]
    }
}

impl<I: Item> List<I> {
    fn new() -> List<I> {
        List { items: Vec::new(), texts: Texts::default() }
    }

    fn check_room(&self) -> Result<(), Error> {
        if self.items.len() == MOST_ITEMS { Err(I::LIMIT(MOST_ITEMS).into()) } else { Ok(()) }
    }

    fn push(&mut self, json: I::Json<'_>) -> Result<(), Error> {
        self.items.push(I::of(json, &mut self.texts)?);
        Ok(())
    }
}

/// Its errors do not say what is wrong: [`Source::check`] does.
impl<'de, I: Item> Deserialize<'de> for List<I> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_seq(ListVisitor(PhantomData))
    }
}

struct ListVisitor<I>(PhantomData<I>);

impl<'de, I: Item> Visitor<'de> for ListVisitor<I> {
    type Value = List<I>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<List<I>, A::Error> {
        let mut list = List::new();
        while let Some(Object(json)) = items.next_element()? {
            list.check_room().and_then(|()| list.push(json)).map_err(de::Error::custom)?;
        }
        Ok(list)
    }
}

/// A graph's JSON, to be read again for the place of a fault.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub json: &'a str,
    /// These stand before it in its file.
    pub lines_above: usize,
}

impl Source<'_> {
    /// Refuses one of its lists at the first fault.
    pub fn check<I: Item>(self, written: Option<&RawValue>) -> Result<(), Error> {
        let written = written.ok_or_else(|| Damage::MissingField(I::FIELD.to_owned()))?;
        if !written.get().starts_with('[') {
            return Err(Damage::WrongField { name: I::FIELD, expected: "a list, in square brackets" }.into());
        }
        let mut list = List::<I>::new();
        let mut lines = self.lines();
        for_each_item(written, |item| {
            let line = lines.line_of(item.get());
            let place = Place::Item { kind: I::NOUN, number: list.items.len() + 1, line };
            let mut take = || {
                list.check_room()?;
                if !item.get().starts_with('{') {
                    return Err(Damage::Expected("an object, in braces".to_owned()).into());
                }
                list.push(read_object(item.get(), line - 1)?)
            };
            take().map_err(|error: Error| error.at(place))
        })
    }

    /// Of an item in one of its lists.
    pub fn place<I: Item>(self, written: &RawValue, index: usize) -> Place {
        let items: Vec<&RawValue> = serde_json::from_str(written.get()).expect("the list has been read before");
        Place::Item { kind: I::NOUN, number: index + 1, line: self.lines().line_of(items[index].get()) }
    }

    fn lines(&self) -> LineCounter<'_> {
        LineCounter { uncounted: self.json, line: self.lines_above + 1 }
    }
}

/// Finds the lines of the parts of a text, which are asked for in their order.
struct LineCounter<'a> {
    uncounted: &'a str,
    line: usize,
}

impl LineCounter<'_> {
    fn line_of(&mut self, part: &str) -> usize {
        let (before, rest) = self.uncounted.split_at(part.as_ptr().addr() - self.uncounted.as_ptr().addr());
        self.line += before.matches('\n').count();
        self.uncounted = rest;
        self.line
    }
}
