//! A game of the user's own, as JSON with its nodes and edges, or as Ctrl+C copies it.

mod check;
mod read;

use plytree_core::{Error, Options, Setup};
use plytree_games::Graph;

use super::{Document, Input};
use crate::notes::Notes;
use crate::text::content_lines;

/// In bytes. A million edges take about a third of it, as Python's `json.dump` writes them.
pub(crate) const LARGEST_GRAPH: usize = 256 << 20;

/// Whether JSON has one of these names, in any letter case.
pub(crate) fn has_name(json: &str, names: &[&str]) -> bool {
    json.split('"').any(|piece| names.iter().any(|name| piece.eq_ignore_ascii_case(name)))
}

pub(super) fn find(input: &Input) -> Result<Option<Document>, Error> {
    if let Some(copied) = input.text.trim().strip_prefix(&format!("{} --{} ", Graph::NAME, Graph::RULE)) {
        let (graph, position) = copied.split_once(char::is_whitespace).unwrap_or((copied, ""));
        let rules = input.flags.clone().with(Graph::RULE, graph);
        return Ok(Some(Document::Graph { rules, position: position.to_owned(), notes: Vec::new() }));
    }
    let Some((above, json, below)) = around_object(input.text).filter(|(_, json, _)| is_meant(json)) else {
        return Ok(None);
    };
    input.flags.allow_only(Graph::NAME, &[])?;
    let mut notes = Notes::default();
    let is_fence = |line: &&str| line.trim_start().starts_with("```");
    content_lines(above)
        .chain(content_lines(below))
        .filter(|line| !is_fence(line))
        .for_each(|line| notes.pass_over(line));
    let rules: Options = read::read(json, above.matches('\n').count())?.checked(&mut notes)?;
    Ok(Some(Document::Graph { rules, position: String::new(), notes: notes.into_sentences() }))
}

/// The answer of `solve` has `nodes` too, and a save has a `start`.
fn is_meant(json: &str) -> bool {
    let has = |name: &str| has_name(json, &[name]);
    has_name(json, &["start", "to_move"]) && (has("edges") || (has("nodes") && has("id")))
}

/// The lines above the first that begins with a brace, the object, and the lines below it.
fn around_object(text: &str) -> Option<(&str, &str, &str)> {
    let first = text.lines().find(|line| line.trim_start().starts_with('{'))?;
    let (above, rest) = text.split_at(first.as_ptr().addr() - text.as_ptr().addr());
    // Of a file that is cut short, nothing is taken for a remark.
    let is_remark = |end: &usize| !rest[*end..].contains(['"', '{', '[', ']']) && rest[*end..].starts_with('\n');
    let (json, below) = rest.split_at(rest.rfind('}').map(|last| last + 1).filter(is_remark).unwrap_or(rest.len()));
    Some((above, json, below))
}
