//! The shapes of JSON that nanoserde cannot derive.

use std::str::Chars;

use nanoserde::{DeJson, DeJsonErr, DeJsonState, DeJsonTok, SerJson, SerJsonState};

/// An object whose names are data, with its fields in their order.
#[derive(Clone, Debug, PartialEq)]
pub struct Fields<T>(pub Vec<(String, T)>);

impl<T> Default for Fields<T> {
    fn default() -> Self {
        Fields(Vec::new())
    }
}

impl<T> FromIterator<(String, T)> for Fields<T> {
    fn from_iter<I: IntoIterator<Item = (String, T)>>(fields: I) -> Self {
        Fields(fields.into_iter().collect())
    }
}

impl<T: SerJson> SerJson for Fields<T> {
    fn ser_json(&self, depth: usize, state: &mut SerJsonState) {
        state.out.push('{');
        for (index, (name, value)) in self.0.iter().enumerate() {
            if index > 0 {
                state.out.push(',');
            }
            name.ser_json(depth + 1, state);
            state.out.push(':');
            value.ser_json(depth + 1, state);
        }
        state.out.push('}');
    }
}

impl<T: DeJson> DeJson for Fields<T> {
    fn de_json(state: &mut DeJsonState, input: &mut Chars) -> Result<Self, DeJsonErr> {
        let mut fields = Vec::new();
        state.curly_open(input)?;
        while state.tok != DeJsonTok::CurlyClose {
            let name = String::de_json(state, input)?;
            state.colon(input)?;
            fields.push((name, T::de_json(state, input)?));
            state.eat_comma_curly(input)?;
        }
        state.curly_close(input)?;
        Ok(Fields(fields))
    }
}

/// A value that is `None` if it is no `T`, so that one bad field does not spoil its file.
///
/// A field that may also be missing takes `#[nserde(default)]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Tolerant<T>(pub Option<T>);

impl<T> Default for Tolerant<T> {
    fn default() -> Self {
        Tolerant(None)
    }
}

impl<T> From<T> for Tolerant<T> {
    fn from(value: T) -> Self {
        Tolerant(Some(value))
    }
}

impl<T: SerJson> SerJson for Tolerant<T> {
    fn ser_json(&self, depth: usize, state: &mut SerJsonState) {
        self.0.ser_json(depth, state);
    }
}

impl<T: DeJson> DeJson for Tolerant<T> {
    fn de_json(state: &mut DeJsonState, input: &mut Chars) -> Result<Self, DeJsonErr> {
        // The attempt runs on a copy of the tokenizer, because one that fails stops in the middle of the value.
        let mut attempt = DeJsonState::default();
        attempt.cur = state.cur;
        attempt.tok = state.tok.clone();
        attempt.strbuf = state.strbuf.clone();
        let value = T::de_json(&mut attempt, &mut input.clone()).ok();
        state.whole_field(input)?;
        Ok(Tolerant(value))
    }
}

/// One object with the fields of two. To read it back, read each of the two types from the same text.
#[derive(Clone, Copy, Debug)]
pub struct Joined<'a, First, Second> {
    pub first: &'a First,
    pub second: &'a Second,
}

impl<First: SerJson, Second: SerJson> SerJson for Joined<'_, First, Second> {
    fn ser_json(&self, depth: usize, state: &mut SerJsonState) {
        self.first.ser_json(depth, state);
        let second = self.second.serialize_json();
        let Some(more_fields) = second.strip_prefix('{').filter(|rest| *rest != "}") else { return };
        state.out.pop();
        if !state.out.ends_with('{') {
            state.out.push(',');
        }
        state.out.push_str(more_fields);
    }
}
