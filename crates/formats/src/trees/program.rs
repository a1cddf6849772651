//! A tree in a program's literals: finds it among the titles and the other variables.

use plytree_core::tree::numbers::NumberTree;

use super::builder::Builder;
use super::{named, nested, number, offset};
use crate::literal::{CLOSING, Flaw, Literal, OPENING, Program, declaration};
use crate::margins::has_label;
use crate::text::{is_code, is_prose};

/// An object with one of these fields is a file round a tree, and no tree itself.
const TREE_FIELDS: [&str; 3] = ["tree", "gametree", "root"];

pub(super) fn read(text: &str, builder: &mut Builder) -> Option<Result<NumberTree, Flaw>> {
    let start = start(text);
    let end = end(text).max(start);
    for line in text[..start].lines().chain(text[end..].lines()) {
        if let Err(cause) = builder.heed_margin(line) {
            return Some(Err(Flaw::new(offset(text, line), cause)));
        }
    }
    let tree = Program::parse(&text[start..end]).and_then(|program| read_program(&program, builder));
    Some(tree.map_err(|flaw| Flaw { at: start + flaw.at, ..flaw }))
}

fn read_program(program: &Program, builder: &mut Builder) -> Result<NumberTree, Flaw> {
    let mut statements: Vec<Literal> = program.statements().collect();
    while let [only] = statements[..]
        && let object = if only.is_assignment() { value_of(only) } else { only }
        && object.bracket() == Some('{')
        && object.items().any(is_tree_field)
    {
        statements = object.items().collect();
    }
    if let Some(tree) = named::read(&statements, builder) {
        return tree;
    }
    let is_setting = |statement: &Literal| {
        statements.len() > 1
            && statement.pair().is_some_and(|(_, value)| value.atom().is_some() || number::is_number(value.source()))
    };
    let (settings, trees): (Vec<Literal>, Vec<Literal>) =
        statements.iter().partition(|statement| is_setting(statement));
    let tree = match trees[..] {
        [only] => only,
        [] if settings.is_empty() => {
            return Err(Flaw::new(0, "expected a number or [, not the end"));
        }
        _ => {
            let second = trees.get(1).unwrap_or(&statements[1]);
            return Err(second.flaw("more follows the tree; one pair of brackets must go round all of it"));
        }
    };
    for setting in settings {
        let is_near = setting.is_assignment() || is_tree_field(tree) || setting.span().end < tree.span().start;
        let heeded = if is_near {
            builder.heed_margin(setting.source())
        } else {
            Err("more follows the tree; one pair of brackets must go round all of it".to_owned())
        };
        heeded.map_err(|cause| setting.flaw(cause))?;
    }
    let variable = tree
        .field_name()
        .filter(|_| tree.is_assignment() || (is_tree_field(tree) && tree.source().starts_with(['"', '\''])));
    nested::read(if variable.is_some() { value_of(tree) } else { tree }, variable.as_deref(), builder)
}

fn value_of(statement: Literal) -> Literal {
    statement.pair().map_or(statement, |(_, value)| value)
}

fn is_tree_field(field: Literal) -> bool {
    field.field_name().is_some_and(|name| TREE_FIELDS.contains(&name.as_str())) && value_of(field).bracket().is_some()
}

/// Where the first line is that begins as a tree or a part of one does. If none does, the last line, after any title.
fn start(text: &str) -> usize {
    let is_start = |line: &str| {
        let line = line.trim_start();
        let keys = line.split_once(OPENING).and_then(|(before, _)| before.trim_end().strip_suffix(':'));
        let is_named = keys.is_some_and(|keys| keys.split(':').all(|key| !key.trim_start().contains([' ', '#'])));
        let is_leaf = declaration(line).is_some_and(|(_, value)| number::is_number(value.trim().trim_end_matches(';')));
        let is_call = line.split_once('(').is_some_and(|(name, rest)| !name.contains([' ', '#']) && rest.contains('('));
        let is_comment = line.starts_with("//");
        !is_comment
            && (line.starts_with(OPENING)
                || line.starts_with('"')
                || line.starts_with("'(")
                || is_code(line)
                || is_leaf
                || is_call
                || is_named)
    };
    let last = text.lines().rfind(|line| !line.trim().is_empty() && !line.trim_start().starts_with(['#', '`']));
    let is_only_list =
        |rest: &&str| rest.trim_start().starts_with('[') && !text[..offset(text, rest)].contains(OPENING);
    let untitled = last.and_then(|line| line.split_once(':').filter(|(title, _)| is_prose(title)));
    let untitled = untitled.map(|(_, rest)| rest).filter(is_only_list);
    text.lines().find(|line| is_start(line)).or(untitled).or(last).map_or(0, |line| offset(text, line))
}

/// Where the words and the comment below the tree begin.
fn end(text: &str) -> usize {
    let Some(last) = text.rfind(CLOSING) else { return text.len() };
    let is_words = |line: &str| {
        let line = line.trim().trim_start_matches(';').trim_start();
        line.is_empty()
            || line.starts_with(['#', '`'])
            || line.starts_with("//")
            || (is_prose(line) && !line.contains(char::is_numeric))
    };
    let after = &text[last + 1..];
    let is_in_comment = text[..last].rsplit('\n').next().is_some_and(|line| line.contains('#') || line.contains("//"));
    if after.lines().all(is_words) && !is_in_comment {
        text.len() - after.trim_start_matches([';', ',']).len()
    } else {
        text.len()
    }
}

/// Whether brackets nest, or follow a name.
pub(super) fn is_meant(text: &str) -> bool {
    let tree = text[start(text)..].trim_start();
    let Some((before, inside)) = tree.split_once(OPENING) else { return false };
    let is_named = before.trim_end().ends_with(':') && !has_label(tree.lines().next().unwrap_or_default());
    let is_opening =
        before.is_empty() || is_named || is_code(tree.lines().next().unwrap_or_default()) || !before.contains(' ');
    !tree.starts_with("(1)") && is_opening && (is_named || inside.contains(OPENING))
}
