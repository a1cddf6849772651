//! A tree as an outline: a node to a line, each indented below its parent, with or without bullets or branches.

use plytree_core::error::quoted;
use plytree_core::tree::numbers::NumberTree;

use super::builder::Builder;
use super::graph::Graph;
use super::number::is_number;
use super::offset;
use crate::literal::Flaw;
use crate::text::is_prose;

#[derive(Clone)]
struct Row<'a> {
    indent: usize,
    text: &'a str,
}

fn rows(text: &str) -> impl Iterator<Item = Row<'_>> + Clone {
    text.lines().filter_map(|line| {
        let mut rest = line.split('#').next()?.trim_end();
        // A dash before a digit is a minus sign.
        while let Some(shorter) = ["- ", "* ", "+ ", "• ", "|--", "`--", "+--", "|-", "|_", "\\--"]
            .iter()
            .find_map(|bullet| rest.strip_prefix(bullet))
            .or_else(|| rest.strip_prefix(|c: char| c.is_whitespace() || c == '|' || ('─'..='╿').contains(&c)))
        {
            rest = shorter;
        }
        let indent = line[..offset(line, rest)].chars().count();
        (!rest.is_empty() && !rest.starts_with("```")).then_some(Row { indent, text: rest })
    })
}

/// Whether a line is indented below another, with no list anywhere and a number last.
pub(super) fn is_meant(text: &str) -> bool {
    let mut before = usize::MAX;
    let mut has_child = false;
    let mut last = "";
    for row in rows(text) {
        if row.text.contains(['[', '{'])
            || row.text.starts_with('(')
            || row.text.matches('(').count() != row.text.matches(')').count()
        {
            return false;
        }
        has_child |= row.indent > before;
        before = row.indent;
        last = row.text;
    }
    has_child && (leaf(last).is_some() || leaves(last).is_some())
}

/// A leaf's name and its number: `3`, `D: 3`, `D = 3`, `D (3)` or `D 3`.
fn leaf(text: &str) -> Option<(&str, &str)> {
    if is_number(text) {
        return Some(("", text));
    }
    let (name, number) = text.trim_end_matches(')').rsplit_once([' ', '\t', ':', '=', '('])?;
    let name = name.trim_end_matches([' ', '\t', ':', '=', '(']);
    let has_more =
        name.contains([':', '=', ',']) || (name.split_whitespace().any(is_number) && !text.contains([':', '=']));
    (is_number(number) && !has_more).then_some((name, number))
}

/// A node with its leaves on its own line: `B: 3, 12, 8`.
fn leaves(text: &str) -> Option<(&str, Vec<&str>)> {
    let (name, list) = text.split_once(':')?;
    let numbers: Vec<&str> = list.split_whitespace().map(|item| item.trim_end_matches(',')).collect();
    (numbers.len() > 1 && numbers.iter().all(|number| is_number(number))).then_some((name.trim_end(), numbers))
}

pub(super) fn read(text: &str, builder: &mut Builder) -> Option<Result<NumberTree, Flaw>> {
    is_meant(text).then(|| build(text, builder))
}

fn build(text: &str, builder: &mut Builder) -> Result<NumberTree, Flaw> {
    let mut graph = Graph::default();
    // The indent and the node of each line above that is still open.
    let mut path: Vec<(usize, usize)> = Vec::new();
    let mut rows = rows(text).peekable();
    let mut has_numbered_branch = false;
    while let Some(row) = rows.next() {
        let at = offset(text, row.text);
        let flaw = |cause: String| Flaw::new(at, cause);
        let has_children = rows.peek().is_some_and(|next| next.indent > row.indent);
        // Above a list with bullets, only a title has none.
        let has_bullet =
            |row: &Row| text[..offset(text, row.text)].trim_end_matches(' ').ends_with(['-', '*', '+', '•']);
        let is_above_list = row.indent == 0 && rows.peek().is_some_and(|next| next.indent == 2 && has_bullet(next));
        let is_title = || !has_children || (is_above_list && rows.clone().skip(1).all(|below| below.indent > 2));
        if graph.nodes.is_empty() && is_prose(row.text) && is_title() {
            builder.heed_margin(row.text).map_err(flaw)?;
            continue;
        }
        let sibling = std::iter::from_fn(|| path.pop_if(|(indent, _)| *indent >= row.indent)).last();
        if sibling.is_some_and(|(indent, _)| indent != row.indent) {
            return Err(flaw("this line is indented like none above it".to_owned()));
        }
        let (parent_name, numbers) = leaves(row.text).filter(|_| !has_children).unwrap_or_default();
        let (name, value) = match leaf(row.text) {
            _ if !numbers.is_empty() => (parent_name, None),
            // `Node 2` is a name, and then so is `Node 4`.
            Some((name, _))
                if !has_children && has_numbered_branch && !row.text.contains([':', '=', '(']) && !name.is_empty() =>
            {
                return Err(flaw(format!(
                    "{} could be a name or have a value; put a colon before a value",
                    quoted(row.text)
                )));
            }
            Some((name, _)) if has_children && !name.is_empty() && !row.text.contains([':', '=', '(']) => {
                has_numbered_branch = true;
                (row.text, None)
            }
            Some((name, number)) => (name, Some(number.to_owned())),
            None => (row.text.trim_end_matches(':'), None),
        };
        let node = graph.add(name, at)?;
        graph.nodes[node].value = value;
        for number in numbers {
            let leaf = graph.add("", offset(text, number))?;
            graph.nodes[leaf].value = Some(number.to_owned());
            graph.join(node, leaf);
        }
        match path.last() {
            Some(&(_, parent)) => graph.join(parent, node),
            None if node > 0 || !has_children => {
                return Err(flaw("a tree has one root, with all else indented below it".to_owned()));
            }
            None => {}
        }
        path.push((row.indent, node));
    }
    if let Some(root) =
        graph.nodes.first().filter(|root| root.children.len() == 1 && !graph.nodes[1].children.is_empty())
    {
        let cause = format!(
            "{} could be a title or a root with one child; begin a title with #, or write a nested list",
            quoted(&root.name)
        );
        return Err(Flaw::new(root.at, cause));
    }
    graph.to_tree(builder)
}
