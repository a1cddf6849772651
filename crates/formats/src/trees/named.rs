//! A tree as a list of children for each name: `{'A': ['B', 'C'], 'B': [3, 5]}`, or lines of `a: [b, c]` and `b = 3`.

use std::collections::BTreeSet;

use plytree_core::error::quoted;
use plytree_core::tree::numbers::NumberTree;

use super::builder::Builder;
use super::graph::Graph;
use super::nested::is_object;
use super::number::is_number;
use crate::literal::{Flaw, Literal};

struct Entry<'a> {
    whole: Literal<'a>,
    id: String,
    content: Literal<'a>,
}

pub(super) fn read(statements: &[Literal], builder: &mut Builder) -> Option<Result<NumberTree, Flaw>> {
    let mut entries = Vec::new();
    for &statement in statements {
        collect(statement, &mut entries)?;
    }
    let ids: BTreeSet<&str> = entries.iter().map(|entry| entry.id.as_str()).collect();
    let refers = |item: Literal| item.atom().is_some_and(|word| ids.contains(&*word));
    let is_mine = entries.len() > 1 && entries.iter().any(|entry| entry.content.items().any(refers));
    is_mine.then(|| build(&entries, &ids, builder))
}

/// `None` if a statement is no entry, nor a dictionary of them.
fn collect<'a>(whole: Literal<'a>, entries: &mut Vec<Entry<'a>>) -> Option<()> {
    let content = whole.pair().map_or(whole, |(_, value)| value);
    if content.bracket() == Some('{') && content.items().all(|item| item.pair().is_some()) && !is_object(content) {
        for item in content.items() {
            collect(item, entries)?;
        }
        return Some(());
    }
    let (key, _) = whole.pair()?;
    entries.push(Entry { whole, id: key.atom()?.into_owned(), content });
    Some(())
}

fn build(entries: &[Entry], ids: &BTreeSet<&str>, builder: &mut Builder) -> Result<NumberTree, Flaw> {
    let mut graph = Graph::default();
    let are_numbered = entries.iter().any(|entry| is_number(&entry.id));
    let text_of = |literal: Literal| literal.atom().map_or_else(|| literal.source().to_owned(), String::from);
    for Entry { whole, id, content } in entries {
        let node = graph.node(id, whole.span().start)?;
        let known = &graph.nodes[node];
        let is_list = content.bracket().is_some();
        if (is_list && !known.children.is_empty()) || (!is_list && known.value.is_some()) {
            return Err(whole.flaw(format!("{} is given twice", quoted(id))));
        }
        match text_of(*content) {
            _ if is_list => {}
            number if is_number(&number) => graph.nodes[node].value = Some(number),
            words => graph.nodes[node].kind = words,
        }
        for item in content.items() {
            let text = text_of(item);
            let child = match (ids.contains(text.as_str()), is_number(&text)) {
                (false, true) if are_numbered => {
                    return Err(item.flaw(format!(
                        "{text} could be a node's number or a leaf's value; name the nodes with letters"
                    )));
                }
                (false, true) => {
                    let leaf = graph.add("", item.span().start)?;
                    graph.nodes[leaf].value = Some(text);
                    leaf
                }
                _ if item.atom().is_none() => return Err(item.flaw("a child should be a name or a number")),
                _ => graph.node(&text, item.span().start)?,
            };
            graph.join(node, child);
        }
    }
    let strays: BTreeSet<&str> = graph.strays().map(|node| node.name.as_str()).collect();
    for entry in entries.iter().filter(|entry| strays.contains(entry.id.as_str())) {
        builder.heed_margin(entry.whole.source()).map_err(|cause| entry.whole.flaw(cause))?;
    }
    graph.to_tree(builder)
}
