//! A position inside a program: a variable, a returned value, or one field of an object.

use plytree_core::error::quoted;
use plytree_core::{Error, Options};

use super::LABELS;
use super::mover::TurnStatements;
use crate::literal::{Literal, Program};
use crate::notes::Notes;
use crate::stated_rules;
use crate::text::is_code;

const OTHER_LABELS: [&str; 6] = ["state", "cells", "squares", "field", "sequence", "history"];

/// The position's own text. `None` if the text is no more than that already.
pub(super) fn position_in(
    text: &str,
    game: &str,
    options: &Options,
    said: &mut TurnStatements,
    notes: &mut Notes,
) -> Result<Option<String>, Error> {
    if !text.lines().find(|line| !line.trim().is_empty()).is_some_and(is_code) {
        return Ok(None);
    }
    let program = Program::parse(text).map_err(|flaw| flaw.quoted_from(text))?;
    let mut fields = Vec::new();
    for statement in program.statements() {
        collect(statement, &mut fields);
    }
    let is_bare = |field: &Literal| field.pair().is_none();
    if fields.len() > 1 && fields.iter().all(is_bare) {
        return Ok(None);
    }
    let position = choose(&fields)?;
    for field in fields.iter().filter(|field| field.span() != position.span()) {
        if is_bare(field) {
            return Err(Error::position(format!("{} follows the position", quoted(field.source()))));
        } else if !said.take_field(field.source()) {
            stated_rules::check(game, &[], options, field.source())?;
            notes.pass_over(field.source());
        }
    }
    let value = value_of(position);
    Ok(Some(value.atom().map_or_else(|| value.source().to_owned(), |text| text.replace("\\n", "\n"))))
}

fn value_of(field: Literal) -> Literal {
    field.pair().map_or(field, |(_, value)| value)
}

/// Objects are opened, however they nest.
fn collect<'a>(literal: Literal<'a>, fields: &mut Vec<Literal<'a>>) {
    let value = value_of(literal);
    let inside = value.call().map_or(value, |(_, arguments)| arguments);
    let is_named = |item: Literal| item.field_name().is_some_and(|name| name.len() > 1 && name.parse::<u32>().is_err());
    if inside.items().next().is_some() && inside.items().all(is_named) {
        for item in inside.items() {
            collect(item, fields);
        }
    } else {
        fields.push(literal);
    }
}

/// The one field that is named as a position is, or else the one that holds a list.
fn choose<'a>(fields: &[Literal<'a>]) -> Result<Literal<'a>, Error> {
    let has_content = |field: &Literal| value_of(*field).items().next().is_some() || value_of(*field).is_quoted();
    let is_named = |field: &Literal, labels: &[&str]| {
        has_content(field) && field.field_name().is_some_and(|name| labels.iter().any(|label| name.ends_with(label)))
    };
    // A grid is the position, whichever moves led to it or are open in it.
    let tests: [&dyn Fn(&Literal) -> bool; 4] = [
        &|field| is_named(field, &["board", "grid"]),
        &|field| {
            is_named(field, &[LABELS.concat(), OTHER_LABELS.to_vec()].concat())
                && field.field_name().is_some_and(|name| name != "game")
        },
        &|field| value_of(*field).bracket().is_some(),
        &|_| fields.len() == 1,
    ];
    let found = tests.iter().map(|test| fields.iter().filter(|field| test(field)).collect::<Vec<&Literal>>());
    match found.into_iter().find(|found| !found.is_empty()).as_deref() {
        Some([only]) if value_of(**only).items().any(|item| item.pair().is_some()) => Err(Error::position(
            "the cells are in a dictionary, whose order could be any; write them as a list, top row first",
        )),
        Some([only]) => Ok(**only),
        Some([one, other, ..]) => Err(Error::position(format!(
            "{} and {} could each be the position; give one",
            quoted(one.source()),
            quoted(other.source())
        ))),
        _ => Err(Error::position("no field is a position: one should be named board or moves")),
    }
}
