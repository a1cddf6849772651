//! JSON from files that may be damaged, and JSON objects written field by field.
//!
//! nanoserde's derived readers hang, panic or overflow the stack on damaged input,
//! so files are read through its tokenizer alone.

use std::str::Chars;

use nanoserde::{DeJsonState, DeJsonTok, SerJson, SerJsonState};
use plytree_core::Error;
use plytree_core::error::quoted;
use rustc_hash::FxHashSet;

const DEEPEST: usize = 32;
use super::{MOST_FIELDS, MOST_VALUES};

#[derive(Clone, Debug, PartialEq)]
pub enum Json {
    Bool(bool),
    Whole(u64),
    Negative(i64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
    Null,
    /// Numbers that none of our formats use.
    Other,
}

impl Json {
    pub fn parse(text: &str) -> Result<Json, Error> {
        Json::parse_within(text, MOST_VALUES)
    }

    pub fn parse_within(text: &str, most_values: usize) -> Result<Json, Error> {
        let mut reader = Reader::begin(text, 0, most_values)?;
        let value = reader.value(0)?;
        reader.end().map(|()| value)
    }

    /// Reads an object, and hands each item of its `lists` to `take` with the list's name and the item's line.
    /// Those lists are left empty, so only one item is held at a time. `lines_above` stand before the text in its file.
    pub fn parse_in_items(
        text: &str,
        lines_above: usize,
        lists: &[&str],
        take: &mut dyn FnMut(&str, usize, Json) -> Result<(), Error>,
    ) -> Result<Json, Error> {
        let (mut reader, mut names) = (Reader::begin(text, lines_above, MOST_VALUES)?, FxHashSet::default());
        let fields = reader.items(&DeJsonTok::CurlyClose, |reader| {
            let name = reader.name(&mut names)?;
            if reader.state.tok != DeJsonTok::BlockOpen || !lists.iter().any(|list| list.eq_ignore_ascii_case(&name)) {
                return Ok((name, reader.value(1)?));
            }
            reader.items(&DeJsonTok::BlockClose, |reader| {
                let (line, values) = (reader.token_line + 1, reader.values);
                let item = reader.value(2)?;
                reader.values = values;
                take(&name, line, item)
            })?;
            reader.advance().map(|()| (name, Json::List(Vec::new())))
        })?;
        reader.advance().and_then(|()| reader.end()).map(|()| Json::Object(fields))
    }

    pub fn get(&self, name: &str) -> Option<&Json> {
        self.fields()?.iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }

    /// The field `name`, which `read` must accept as `expected`.
    pub fn need<'a, T>(
        &'a self,
        name: &str,
        expected: &str,
        read: impl FnOnce(&'a Json) -> Option<T>,
    ) -> Result<T, Error> {
        let value = self.get(name).ok_or_else(|| Error::file(format!("\"{name}\" is missing")))?;
        read(value).ok_or_else(|| Error::file(format!("\"{name}\" should be {expected}")))
    }

    pub fn text(&self) -> Option<&str> {
        if let Json::Text(text) = self { Some(text) } else { None }
    }

    pub fn whole(&self) -> Option<usize> {
        if let Json::Whole(number) = self { usize::try_from(*number).ok() } else { None }
    }

    pub fn list(&self) -> Option<&[Json]> {
        if let Json::List(items) = self { Some(items) } else { None }
    }

    pub fn texts(&self) -> Option<Vec<String>> {
        self.list()?.iter().map(|item| item.text().map(str::to_owned)).collect()
    }

    pub fn fields(&self) -> Option<&[(String, Json)]> {
        if let Json::Object(fields) = self { Some(fields) } else { None }
    }
}

struct Reader<'a> {
    state: DeJsonState,
    chars: Chars<'a>,
    values: usize,
    most_values: usize,
    /// The tokenizer's own may be the next.
    token_line: usize,
}

impl Reader<'_> {
    fn begin(text: &str, line: usize, most_values: usize) -> Result<Reader<'_>, Error> {
        if text.trim().is_empty() {
            return Err(Error::file("the file is empty"));
        }
        let (mut state, mut chars) = (DeJsonState::default(), text.trim_end().chars());
        state.line = line;
        state.next(&mut chars);
        let mut reader = Reader { state, chars, values: 0, most_values, token_line: line };
        reader.advance().map(|()| reader)
    }

    fn end(&mut self) -> Result<(), Error> {
        // The tokenizer takes a NUL for the end, so what it left is checked too.
        if self.state.tok != DeJsonTok::Eof || self.chars.next().is_some() {
            return Err(self.damaged("more text follows the end"));
        }
        Ok(())
    }

    fn damaged(&self, cause: &str) -> Error {
        Error::file(format!("line {}, column {}: {cause}", self.state.line + 1, self.state.col))
    }

    fn unexpected(&self, expected: &str) -> Error {
        let at_end = self.state.cur == '\0' && self.chars.as_str().is_empty();
        let is_whole = matches!(self.state.tok, DeJsonTok::CurlyClose | DeJsonTok::BlockClose);
        if at_end && !is_whole {
            self.damaged("the file is cut short")
        } else {
            self.damaged(&format!("expected {expected}"))
        }
    }

    fn advance(&mut self) -> Result<(), Error> {
        while self.state.cur.is_ascii_whitespace() {
            self.state.next(&mut self.chars);
        }
        self.token_line = self.state.line;
        // The tokenizer recurses once for each comment.
        if self.state.cur == '/' || self.state.next_tok(&mut self.chars).is_err() {
            self.state.tok = DeJsonTok::Eof;
            return Err(self.unexpected("a JSON value"));
        }
        Ok(())
    }

    fn value(&mut self, depth: usize) -> Result<Json, Error> {
        if depth > DEEPEST {
            return Err(self.damaged("the brackets are nested too deeply"));
        }
        self.values += 1;
        if self.values > self.most_values {
            return Err(self.damaged(&format!("a file has at most {} values", self.most_values)));
        }
        let value = match self.state.tok {
            DeJsonTok::Bool(value) => Json::Bool(value),
            DeJsonTok::U64(number) => Json::Whole(number),
            DeJsonTok::I64(number) => Json::Negative(number),
            DeJsonTok::Null => Json::Null,
            DeJsonTok::F64(_) => Json::Other,
            DeJsonTok::Str => Json::Text(std::mem::take(&mut self.state.strbuf)),
            DeJsonTok::BlockOpen => Json::List(self.items(&DeJsonTok::BlockClose, |reader| reader.value(depth + 1))?),
            DeJsonTok::CurlyOpen => {
                let mut names = FxHashSet::default();
                Json::Object(
                    self.items(&DeJsonTok::CurlyClose, |reader| {
                        Ok((reader.name(&mut names)?, reader.value(depth + 1)?))
                    })?,
                )
            }
            _ => return Err(self.unexpected("a value")),
        };
        self.advance()?;
        Ok(value)
    }

    /// A field's name, and its colon.
    fn name(&mut self, names: &mut FxHashSet<String>) -> Result<String, Error> {
        let name = self.state.as_string().map_err(|_| self.unexpected("a name in quotes"))?;
        if !names.insert(name.clone()) {
            return Err(self.damaged(&format!("{} is given twice", quoted(&name))));
        } else if names.len() > MOST_FIELDS {
            return Err(self.damaged(&format!("an object has at most {MOST_FIELDS} fields")));
        }
        self.advance()?;
        if self.state.tok != DeJsonTok::Colon {
            return Err(self.unexpected("a colon"));
        }
        self.advance().map(|()| name)
    }

    fn items<T>(
        &mut self,
        close: &DeJsonTok,
        mut item: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut items = Vec::new();
        self.advance()?;
        while self.state.tok != *close {
            items.push(item(self)?);
            if self.state.tok == DeJsonTok::Comma {
                self.advance()?;
            } else if self.state.tok != *close {
                return Err(self.unexpected("a comma or a closing bracket"));
            }
        }
        items.shrink_to_fit();
        Ok(items)
    }
}

/// A JSON object whose fields keep their order and may be left out.
#[derive(Clone, Debug, Default)]
pub struct Object(Vec<(String, String)>);

impl Object {
    pub fn with<T: SerJson + ?Sized>(mut self, name: &str, value: &T) -> Self {
        self.0.push((name.serialize_json(), value.serialize_json()));
        self
    }

    /// Unless it has a field of that name.
    pub fn with_unless_given<T: SerJson + ?Sized>(self, name: &str, value: &T) -> Self {
        if self.0.iter().any(|(known, _)| *known == name.serialize_json()) { self } else { self.with(name, value) }
    }

    /// Each item is dropped once it is written.
    pub fn with_list(mut self, name: &str, items: impl Iterator<Item = Object>) -> Self {
        let items: Vec<String> = items.map(|item| item.serialize_json()).collect();
        self.0.push((name.serialize_json(), format!("[{}]", items.join(","))));
        self
    }

    pub fn with_some<T: SerJson>(self, name: &str, value: Option<T>) -> Self {
        match value {
            Some(value) => self.with(name, &value),
            None => self,
        }
    }

    /// One field to a line, for files that people may open.
    pub fn pretty(&self) -> String {
        let lines: Vec<String> = self.0.iter().map(|(name, value)| format!("  {name}: {value}")).collect();
        format!("{{\n{}\n}}\n", lines.join(",\n"))
    }
}

impl SerJson for Object {
    fn ser_json(&self, _depth: usize, state: &mut SerJsonState) {
        let fields: Vec<String> = self.0.iter().map(|(name, value)| format!("{name}:{value}")).collect();
        state.out.push_str(&format!("{{{}}}", fields.join(",")));
    }
}

pub fn read_seats(json: &Json) -> Option<[crate::record::Seat; 2]> {
    crate::record::Seat::pair_named(&json.texts()?)
}
