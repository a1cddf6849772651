//! A tree in Graphviz's DOT.
//!
//! No crate fits: `dot-parser` is under the GPL, `graphviz-rust` refuses `a -> {b c}` and names beyond ASCII,
//! and `layout-rs` panics on damaged text.

use plytree_core::error::quoted;
use plytree_core::tree::numbers::NumberTree;
use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::graph::Graph;
use super::number::is_number;
use super::offset;
use super::probabilities::proper_share;
use crate::literal::Flaw;

const LONGEST: usize = 4 << 20;
const DEEPEST_BRACES: usize = 16;
const MOST_EDGES: usize = 500_000;
/// Besides its label, where an edge may have its probability.
const SHARES: [&str; 8] = ["p", "pr", "prob", "probability", "weight", "xlabel", "headlabel", "taillabel"];
/// How textbooks, and plytree's own pictures, draw who moves.
const SHAPES: [(&str, &str); 7] = [
    ("doublecircle", "chance"),
    ("triangle", "max"),
    ("invtriangle", "min"),
    ("house", "max"),
    ("invhouse", "min"),
    ("trapezium", "max"),
    ("invtrapezium", "min"),
];

/// Where the graph begins, below any title.
pub(super) fn start(text: &str) -> Option<usize> {
    let is_start = |line: &&str| {
        let line = line.trim_start().trim_start_matches("strict ");
        let keyword = line.split([' ', '{']).next().unwrap_or_default().to_ascii_lowercase();
        ["digraph", "graph"].contains(&keyword.as_str())
            && !line.split('{').next().unwrap_or_default().contains(['=', ':', '['])
    };
    text.lines()
        .find(is_start)
        .map(|line| offset(text, line))
        .filter(|&at| text[at..].contains('{') && (text.contains("->") || text.contains("--")))
}

pub(super) fn read(text: &str, builder: &mut Builder) -> Option<Result<NumberTree, Flaw>> {
    start(text).map(|start| build(text, start, builder))
}

fn build(text: &str, start: usize, builder: &mut Builder) -> Result<NumberTree, Flaw> {
    if text.len() > LONGEST {
        return Err(Flaw::new(start, format!("a tree in DOT has at most {} MiB", LONGEST >> 20)));
    }
    for line in text[..start].lines() {
        builder.heed_margin(line).map_err(|cause| Flaw::new(offset(text, line), cause))?;
    }
    let body = text[start..].split_once('{').map_or("", |(_, body)| body);
    let mut reader =
        Reader { text, rest: body, graph: Graph::default(), labels: FxHashMap::default(), edges: Vec::new() };
    reader.block(Attributes::new(), 0)?;
    if reader.peek().is_some_and(|token| !["`", ";"].contains(&token)) {
        return Err(reader.flaw("more follows the graph"));
    }
    let Reader { mut graph, labels, edges, .. } = reader;
    for (parent, child, [label, share]) in edges {
        graph.join(parent, child);
        // plytree's own pictures write this on an edge that the search skipped.
        graph.nodes[parent].labels.push(format!("{} {share}", label.trim_end_matches(" cut")).trim().to_owned());
    }
    let are_numbered = graph.nodes.iter().any(|node| !node.children.is_empty() && is_number(&node.name));
    for (id, node) in graph.nodes.iter_mut().enumerate() {
        let flaw = |cause: String| Flaw::new(node.at, cause);
        if are_numbered && node.children.is_empty() && node.value.is_none() && !labels.contains_key(&id) {
            return Err(flaw(format!(
                "{} could be a node's number or a leaf's value; give each leaf a label",
                node.name
            )));
        }
        // A label such as `D\n3` or `D = 3` has a name and a number.
        let label = labels.get(&id).map_or_else(|| node.name.clone(), |label| label.replace("\\n", "\n"));
        let is_bound = |line: &&str| line.contains(['α', 'β', '≤', '≥']);
        let pieces = label.lines().filter(|line| !is_bound(line)).flat_map(|line| line.split([':', '=', '(', ')']));
        let (numbers, names): (Vec<&str>, Vec<&str>) =
            pieces.map(str::trim).filter(|piece| !piece.is_empty()).partition(|piece| is_number(piece));
        if numbers.len() > 1 && node.children.is_empty() {
            return Err(flaw(format!("the label {} has more than one number", quoted(&label))));
        }
        node.value = node.value.take().or(numbers
            .first()
            .map(|number| (*number).to_owned())
            .filter(|_| node.children.is_empty() || labels.contains_key(&id)));
        node.name = names.join(" ");
    }
    for node in graph.strays() {
        builder.notes.pass_over(node.value.as_ref().unwrap_or(&node.name));
    }
    graph.to_tree(builder)
}

type Attributes<'a> = Vec<(&'a str, &'a str)>;

fn attribute<'a>(attributes: &Attributes<'a>, name: &str) -> Option<&'a str> {
    attributes.iter().rfind(|(known, _)| *known == name).map(|(_, value)| *value)
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    graph: Graph,
    labels: FxHashMap<usize, &'a str>,
    /// The parent, the child, and the label with any probability that stands apart from it.
    edges: Vec<(usize, usize, [&'a str; 2])>,
}

impl<'a> Reader<'a> {
    fn flaw(&self, cause: impl Into<String>) -> Flaw {
        Flaw::new(offset(self.text, self.rest), cause)
    }

    /// An id, an arrow or one sign.
    fn peek(&mut self) -> Option<&'a str> {
        self.rest = self.rest.trim_start();
        while let Some((_, end)) =
            [("//", "\n"), ("#", "\n"), ("/*", "*/")].iter().find(|(start, _)| self.rest.starts_with(start))
        {
            self.rest =
                self.rest.split_once(end).map_or(&self.rest[self.rest.len()..], |(_, after)| after).trim_start();
        }
        let first = self.rest.chars().next()?;
        let is_in_id = |c: char| c.is_alphanumeric() || "_.".contains(c);
        let after = &self.rest[first.len_utf8()..];
        let length = match first {
            '-' if after.starts_with(['>', '-']) => 1,
            '"' => after.match_indices('"').find(|(at, _)| !after[..*at].ends_with('\\')).map_or(0, |(at, _)| at + 1),
            _ if first == '-' || is_in_id(first) => after.find(|c| !is_in_id(c)).unwrap_or(after.len()),
            _ => 0,
        };
        Some(&self.rest[..first.len_utf8() + length])
    }

    fn take(&mut self, choices: &[&str]) -> bool {
        let token = self.peek().filter(|token| choices.contains(token));
        token.map(|token| self.rest = &self.rest[token.len()..]).is_some()
    }

    fn id(&mut self) -> Result<&'a str, Flaw> {
        let token = self.peek().ok_or_else(|| self.flaw("the graph is cut short"))?;
        let is_id = token.contains(char::is_alphanumeric) || (token.len() > 1 && token.starts_with('"'));
        if !is_id {
            return Err(self.flaw(format!("expected a name, not {}", quoted(token))));
        }
        self.rest = &self.rest[token.len()..];
        Ok(token.strip_prefix('"').map_or(token, |inside| &inside[..inside.len() - 1]))
    }

    fn attributes(&mut self) -> Result<Attributes<'a>, Flaw> {
        let mut attributes = Vec::new();
        while self.take(&["["]) {
            while !self.take(&["]"]) {
                let name = self.id()?;
                attributes.push((name, if self.take(&["="]) { self.id()? } else { "true" }));
                self.take(&[",", ";"]);
            }
        }
        Ok(attributes)
    }

    /// Up to the closing brace, and gives the nodes in it. `usual` is what `node [ … ]` has set.
    fn block(&mut self, mut usual: Attributes<'a>, depth: usize) -> Result<Vec<usize>, Flaw> {
        if depth > DEEPEST_BRACES {
            return Err(self.flaw("the braces are nested too deeply"));
        }
        let mut members = Vec::new();
        let mut usual_edge = Attributes::new();
        while !self.take(&["}"]) {
            let keep = |all: Attributes<'a>| {
                all.into_iter().filter(|(name, _)| ["shape", "label", "style", "dir"].contains(name))
            };
            if self.take(&["node"]) {
                usual.splice(..usual.len().saturating_sub(16), []);
                usual.extend(keep(self.attributes()?));
            } else if self.take(&["edge"]) {
                usual_edge.splice(..usual_edge.len().saturating_sub(16), []);
                usual_edge.extend(keep(self.attributes()?));
            } else if self.take(&["graph"]) {
                self.attributes()?;
            } else if !self.take(&[";", ","]) {
                members.extend(self.statement(&usual, &usual_edge, depth)?);
            }
        }
        Ok(members)
    }

    /// Nodes, or a chain of edges between them.
    fn statement(
        &mut self,
        usual: &Attributes<'a>,
        usual_edge: &Attributes<'a>,
        depth: usize,
    ) -> Result<Vec<usize>, Flaw> {
        let mut chain = vec![self.nodes(usual, depth)?];
        while self.take(&["->", "--"]) {
            chain.push(self.nodes(usual, depth)?);
        }
        let own = self.attributes()?;
        if let [nodes] = &chain[..] {
            for &node in nodes {
                self.describe(node, &own);
            }
        }
        let of_edge = |name: &str| attribute(&own, name).or(attribute(usual_edge, name)).unwrap_or_default();
        let share = SHARES.map(of_edge).into_iter().find(|value| proper_share(value).is_some());
        let words = [of_edge("label"), share.filter(|&share| share != of_edge("label")).unwrap_or_default()];
        // Unseen edges only steer the layout.
        for pair in chain.windows(2).filter(|_| !of_edge("style").contains("invis")) {
            if self.edges.len() + pair[0].len() * pair[1].len() > MOST_EDGES {
                return Err(
                    self.flaw(format!("a tree in DOT has at most {} edges", plytree_core::words::grouped(MOST_EDGES)))
                );
            }
            let (parents, children) =
                if of_edge("dir") == "back" { (&pair[1], &pair[0]) } else { (&pair[0], &pair[1]) };
            self.edges
                .extend(parents.iter().flat_map(|&parent| children.iter().map(move |&child| (parent, child, words))));
        }
        Ok(chain.concat())
    }

    /// One end of an edge. A setting such as `rankdir=LR` has no nodes.
    fn nodes(&mut self, usual: &Attributes<'a>, depth: usize) -> Result<Vec<usize>, Flaw> {
        if self.take(&["subgraph"]) && self.peek() != Some("{") {
            self.id()?;
        }
        if self.take(&["{"]) {
            return self.block(usual.clone(), depth + 1);
        }
        let mut nodes = Vec::new();
        loop {
            let id = self.id()?;
            if self.take(&["="]) {
                return self.id().map(|_| nodes);
            }
            let known = self.graph.nodes.len();
            let node = self.graph.node(id, offset(self.text, id))?;
            if node == known {
                self.describe(node, usual);
            }
            nodes.push(node);
            while self.take(&[":"]) {
                self.id()?;
            }
            if !self.take(&[","]) {
                return Ok(nodes);
            }
        }
    }

    fn describe(&mut self, node: usize, attributes: &Attributes<'a>) {
        let shape = attribute(attributes, "shape")
            .map(|shape| SHAPES.iter().find(|(known, _)| *known == shape).map_or("", |(_, kind)| kind));
        if let Some(kind) = ["type", "kind", "player"].iter().find_map(|name| attribute(attributes, name)).or(shape) {
            self.graph.nodes[node].kind = kind.to_owned();
        }
        if let Some(value) = attribute(attributes, "value") {
            self.graph.nodes[node].value = Some(value.to_owned());
        }
        self.labels.extend(attribute(attributes, "label").map(|label| (node, label)));
    }
}
