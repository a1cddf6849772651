//! Ways to write a tree that plytree knows by sight, and refuses by name.

use rustc_hash::FxHashSet;

use super::offset;
use crate::literal::{Flaw, Literal};

pub(super) const EDGES: &str = "a list of edges";
/// Each format, and how one of its lines begins.
const OPENINGS: [(&str, &[&str]); 6] = [
    ("a game in Gambit's .efg or .nfg format", &["EFG 2 ", "NFG 1 "]),
    ("a Mermaid diagram", &["flowchart TD", "flowchart TB", "flowchart LR", "graph TD", "graph TB", "graph LR"]),
    ("a tree in LaTeX's forest", &["\\begin{forest}"]),
    ("a tree in LaTeX's TikZ or qtree", &["\\begin{tikzpicture}", "\\begin{istgame}", "\\node", "\\Tree"]),
    ("XML", &["<?xml", "<tree", "<node", "<graphml"]),
    (EDGES, &["parent,child", "parent;child", "parent\tchild", "source,target", "from,to"]),
];
/// An outline would take these for the names of nodes.
const YAML_FIELDS: [&str; 3] = ["children:", "prob:", "probability:"];

pub(super) fn refusal(format: &str) -> String {
    format!("this looks like {format}, which plytree does not read; write the tree as a nested list")
}

pub(super) fn find(text: &str) -> Option<Flaw> {
    let mut last_parent = None;
    let has_no_list = !text.contains(['[', '{']);
    for line in text.lines() {
        let may_be_edge = has_no_list && !line.starts_with([' ', '\t', '#']);
        let parent = if may_be_edge { line.split_once("->").map(|(parent, _)| parent) } else { None };
        let is_drawn =
            || line.contains('/') && line.contains('\\') && line.trim().chars().all(|c| " /\\|_-".contains(c));
        let format = match parent {
            Some(_) if parent == last_parent => Some(EDGES),
            _ if has_no_list && YAML_FIELDS.iter().any(|field| line.trim_start().starts_with(field)) => Some("YAML"),
            _ if has_no_list && is_drawn() => Some("a drawing of a tree"),
            _ => format_of(line.trim()),
        };
        if let Some(format) = format {
            return Some(Flaw::new(offset(text, line), refusal(format)));
        }
        last_parent = parent;
    }
    None
}

fn format_of(line: &str) -> Option<&'static str> {
    // An indented file has a line for each number.
    if line.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '-' | '[' | ']')) {
        return None;
    }
    let opens = |opening: &&str| line.get(..opening.len()).is_some_and(|start| start.eq_ignore_ascii_case(opening));
    // Only there does a name follow its node's brackets.
    let has_name_after =
        || line.split(')').skip(1).any(|after| after.starts_with(|c: char| c.is_alphanumeric() || c == ':'));
    if line.starts_with('(') && line.ends_with(';') && !line.starts_with("(1)") && has_name_after() {
        Some("a tree in the Newick format")
    } else {
        OPENINGS.iter().find(|(_, openings)| openings.iter().any(opens)).map(|&(format, _)| format)
    }
}

/// Whether a list has only pairs, of names or of small numbers, and they join up into one tree.
pub(super) fn is_edge_list(list: Literal) -> bool {
    let mut parents = FxHashSet::default();
    let mut children = FxHashSet::default();
    let mut highest = 0;
    for item in list.items() {
        let mut ends = item.items().map(Literal::atom);
        let (Some(Some(parent)), Some(Some(child)), None) = (ends.next(), ends.next(), ends.next()) else {
            return false;
        };
        highest = [&parent, &child].iter().filter_map(|end| end.parse().ok()).fold(highest, usize::max);
        if parent == child || !children.insert(child) {
            return false;
        }
        parents.insert(parent);
    }
    let has_inner_node = parents.len() > 1;
    let are_tuples = list.bracket() != Some('(') && list.items().all(|item| item.bracket() == Some('('));
    let is_numbered = children.len() > 3 && highest <= children.len() + 1;
    has_inner_node && parents.difference(&children).count() == 1 && (is_numbered || (are_tuples && children.len() > 2))
}
