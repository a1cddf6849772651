//! Whether later JSON still says all that the release's did. It shares no code with the library's own reader.

use std::str::Chars;

use nanoserde::{DeJsonErr, DeJsonState, DeJsonTok};

#[derive(Debug, PartialEq)]
pub enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    pub fn parse(text: &str) -> Result<Json, String> {
        let (mut state, mut chars) = (DeJsonState::default(), text.chars());
        state.next(&mut chars);
        match state.next_tok(&mut chars).and_then(|()| read(&mut state, &mut chars)) {
            Ok(json) if state.tok == DeJsonTok::Eof => Ok(json),
            _ => Err(format!("this is not one JSON value: {text}")),
        }
    }

    /// Objects may have gained fields. Those named in `free` must keep their type, but may have any value.
    pub fn keeps(&self, old: &Json, free: &[&str]) -> Result<(), String> {
        match (self, old) {
            (Json::Object(fields), Json::Object(old)) => old.iter().try_for_each(|(name, old)| {
                let (_, new) = fields.iter().find(|(known, _)| known == name).ok_or(format!("{name} is missing"))?;
                // A count's `nodes` is a string, and is a result. A search's is a number, and is not.
                let is_effort = name == "nodes" && matches!(old, Json::Number(_));
                let is_free = is_effort || free.contains(&name.as_str());
                if is_free && std::mem::discriminant(new) == std::mem::discriminant(old) {
                    return Ok(());
                }
                new.keeps(old, free).map_err(|cause| format!("{name}: {cause}"))
            }),
            (Json::List(items), Json::List(old)) if items.len() == old.len() => {
                items.iter().zip(old).try_for_each(|(new, old)| new.keeps(old, free))
            }
            _ if self == old => Ok(()),
            _ => Err(format!("{old:?} became {self:?}")),
        }
    }
}

fn read(state: &mut DeJsonState, chars: &mut Chars) -> Result<Json, DeJsonErr> {
    let json = match state.tok {
        DeJsonTok::Null => Json::Null,
        DeJsonTok::Bool(truth) => Json::Bool(truth),
        DeJsonTok::Str => Json::Text(state.as_string()?),
        DeJsonTok::BlockOpen => {
            let mut items = Vec::new();
            state.next_tok(chars)?;
            while state.tok != DeJsonTok::BlockClose {
                items.push(read(state, chars)?);
                state.eat_comma_block(chars)?;
            }
            Json::List(items)
        }
        DeJsonTok::CurlyOpen => {
            let mut fields = Vec::new();
            state.next_tok(chars)?;
            while state.tok != DeJsonTok::CurlyClose {
                let name = state.as_string()?;
                state.next_colon(chars)?;
                fields.push((name, read(state, chars)?));
                state.eat_comma_curly(chars)?;
            }
            Json::Object(fields)
        }
        _ => Json::Number(state.as_f64()?),
    };
    state.next_tok(chars)?;
    Ok(json)
}

#[test]
fn only_new_fields_and_free_values_may_differ() {
    let old = r#"{"a":[1,{"b":null}],"nodes":5,"rows":{"nodes":"7"},"why":"so"}"#;
    let is_kept = |from, to| {
        Json::parse(&old.replace(from, to)).and_then(|new| new.keeps(&Json::parse(old).unwrap(), &["why"])).is_ok()
    };
    for (from, to) in [("null", r#"null,"c":true"#), ("5", "6"), ("so", "thus")] {
        assert!(is_kept(from, to), "{to}");
    }
    for (from, to) in [("1", "-1"), ("[1,", "["), ("}]", "},2]"), ("\"b\"", "\"c\""), ("7", "8"), ("\"so\"", "0")] {
        assert!(!is_kept(from, to), "{to}");
    }
}
