//! JSON that other programs wrote, read by serde_json.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use plytree_core::{Damage, Error, Place};
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// Reads an object whose names may be in any letter case. `lines_above` stand before the text in its file.
pub(crate) fn read_object<'a, T: Deserialize<'a>>(text: &'a str, lines_above: usize) -> Result<T, Error> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let object = Object::deserialize(&mut reader).and_then(|Object(object)| reader.end().map(|()| object));
    object.map_err(|error| {
        // serde_json counts a column in bytes.
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let column = line[..line.floor_char_boundary(error.column())].chars().count();
        let place = Place::Character { line: lines_above + error.line(), column };
        Error::from(damage_of(&error)).at(place)
    })
}

fn damage_of(error: &serde_json::Error) -> Damage {
    if error.is_eof() {
        return Damage::CutShort;
    }
    // serde_json gives its cause only together with its place.
    let place = format!(" at line {} column {}", error.line(), error.column());
    Damage::NotJson(error.to_string().trim_end_matches(&place).to_owned())
}

/// Hands each item of a list to `take`, so that no more than one is held at a time.
pub(crate) fn for_each_item<'a>(
    list: &'a RawValue,
    take: impl FnMut(&'a RawValue) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut items = Items { take, refusal: None };
    let visited = list.deserialize_seq(&mut items);
    visited.map_err(|error| items.refusal.unwrap_or_else(|| damage_of(&error).into()))
}

/// Mends two slips of JSON that is written by hand: a comma after a last item, and a tab or a line break in a string.
/// Everything keeps its line.
pub(crate) fn mended(json: &str) -> Cow<'_, str> {
    let mut mended = String::new();
    let mut copied = 0;
    let mut replace = |at: usize, replacement: &str| {
        mended.extend([&json[copied..at], replacement]);
        copied = at + 1;
    };
    let mut is_in_string = false;
    let mut breaks_in_string = 0;
    let mut bytes = json.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' => {
                is_in_string = !is_in_string;
                if breaks_in_string > 0 {
                    replace(at, &format!("\"{}", "\n".repeat(breaks_in_string)));
                    breaks_in_string = 0;
                }
            }
            b'\\' => _ = bytes.next(),
            b'\t' if is_in_string => replace(at, "\\t"),
            b'\r' if is_in_string => replace(at, "\\r"),
            b'\n' if is_in_string => {
                replace(at, "\\n");
                breaks_in_string += 1;
            }
            b',' if !is_in_string && json[at + 1..].trim_ascii_start().starts_with([']', '}']) => replace(at, " "),
            _ => {}
        }
    }
    if copied == 0 { Cow::Borrowed(json) } else { Cow::Owned(mended + &json[copied..]) }
}

/// A `T` that is read from an object, with its names in lower case.
pub(crate) struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_map(AnyCase(PhantomData)).map(Object)
    }
}

struct AnyCase<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for AnyCase<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(LowerCase(fields)))
    }
}

struct LowerCase<A>(A);

impl<'de, A: MapAccess<'de>> MapAccess<'de> for LowerCase<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error> {
        self.0.next_key_seed(LowerCaseName(seed))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.0.next_value_seed(seed)
    }
}

/// Hands a field's name to this seed.
struct LowerCaseName<K>(K);

impl<'de, K: DeserializeSeed<'de>> DeserializeSeed<'de> for LowerCaseName<K> {
    type Value = K::Value;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<K::Value, D::Error> {
        reader.deserialize_str(self)
    }
}

impl<'de, K: DeserializeSeed<'de>> Visitor<'de> for LowerCaseName<K> {
    type Value = K::Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<K::Value, E> {
        if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
            self.0.deserialize(name.to_ascii_lowercase().into_deserializer())
        } else {
            self.0.deserialize(name.into_deserializer())
        }
    }
}

struct Items<F> {
    take: F,
    /// serde's own errors have no room for it.
    refusal: Option<Error>,
}

impl<'de, F: FnMut(&'de RawValue) -> Result<(), Error>> Visitor<'de> for &mut Items<F> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while let Some(item) = list.next_element()? {
            if let Err(refusal) = (self.take)(item) {
                self.refusal = Some(refusal);
                return Err(de::Error::custom("an item was refused"));
            }
        }
        Ok(())
    }
}
