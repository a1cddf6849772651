//! A graph's JSON, item by item, so that a million edges never stand in memory as JSON.

use std::borrow::Cow;

use plytree_core::search::Verdict;
use plytree_core::tree::numbers::Number;
use plytree_core::{Damage, Error, Limit, Place};
use serde::Deserialize;
use serde_json::value::RawValue;
use unicode_normalization::UnicodeNormalization;

use crate::json::foreign::{for_each_item, read_object};

/// Of each.
const MOST_NODES_AND_EDGES: usize = 2_000_000;
/// In characters.
const LONGEST_NAME: usize = 1000;
const LONGEST_LABEL: usize = 4000;
const LARGEST_ESTIMATE: f64 = 1e9;

/// A field as it is written. Programs write ids, players and moves as numbers too, so its type is settled later.
type Field<'a> = Option<&'a RawValue>;

#[derive(Deserialize)]
struct GraphJson<'a> {
    #[serde(borrow)]
    start: Field<'a>,
    nodes: Field<'a>,
    edges: Field<'a>,
    depth: Field<'a>,
}

#[derive(Deserialize)]
struct NodeJson<'a> {
    #[serde(borrow)]
    id: Field<'a>,
    to_move: Field<'a>,
    result: Field<'a>,
    label: Field<'a>,
    margin: Field<'a>,
    estimate: Field<'a>,
    // `tree --merge` writes these three.
    position: Field<'a>,
    plies: Field<'a>,
    within: Field<'a>,
}

#[derive(Deserialize)]
struct EdgeJson<'a> {
    #[serde(borrow)]
    from: Field<'a>,
    to: Field<'a>,
    #[serde(rename = "move")]
    name: Field<'a>,
    cells: Field<'a>,
    #[serde(alias = "prob")]
    probability: Field<'a>,
}

/// The nodes and edges as the file lists them. They may yet make no game.
pub(super) struct ListedGraph<'a> {
    pub start: Cow<'a, str>,
    pub nodes: Vec<ListedNode<'a>>,
    pub edges: Vec<ListedEdge<'a>>,
    /// `tree --merge` gives it for a graph that it cut short.
    pub depth: Option<usize>,
}

pub(super) struct ListedNode<'a> {
    pub place: Place,
    pub id: Cow<'a, str>,
    pub to_move: String,
    /// Only that of a node with no edges need be a [`verdict`](ListedNode::verdict).
    pub result: Option<Cow<'a, str>>,
    pub label: String,
    /// As it is written. Only that of a node with no edges need be a number.
    pub margin: Option<&'a str>,
    pub estimate: Option<Number>,
    /// `tree --merge` gave it a distance to the end of the game.
    pub goes_on: bool,
}

pub(super) struct ListedEdge<'a> {
    pub place: Place,
    pub from: Cow<'a, str>,
    pub to: Cow<'a, str>,
    pub name: String,
    pub cells: Field<'a>,
}

/// `lines_above` stand before the JSON in its file.
pub(super) fn read(text: &str, lines_above: usize) -> Result<ListedGraph<'_>, Error> {
    let json: GraphJson = read_object(text, lines_above)?;
    let nodes = List { field: "nodes", item: "node", limit: Limit::GraphNodes(MOST_NODES_AND_EDGES) };
    let edges = List { field: "edges", item: "edge", limit: Limit::GraphEdges(MOST_NODES_AND_EDGES) };
    let lines = LineCounter { uncounted: text, line: lines_above + 1 };
    Ok(ListedGraph {
        nodes: nodes.read(json.nodes, lines, ListedNode::of)?,
        edges: edges.read(json.edges, lines, ListedEdge::of)?,
        start: name("start", json.start)?,
        depth: whole_number(json.depth),
    })
}

impl<'a> ListedNode<'a> {
    fn of(json: NodeJson<'a>, place: Place) -> Result<Self, Error> {
        Ok(ListedNode {
            place,
            id: name("id", json.id)?,
            // An accent that is stored apart from its letter makes no third player.
            to_move: spoken_name("to_move", json.to_move)?.nfc().collect(),
            result: json.result.map(|result| text_or_number(result).unwrap_or_default()),
            label: label(&json)?,
            margin: json.margin.map(RawValue::get),
            estimate: json.estimate.map(estimate).transpose()?,
            goes_on: whole_number(json.plies) > Some(0) || whole_number(json.within) > Some(0),
        })
    }

    pub fn verdict(&self) -> Option<Verdict> {
        match self.result.as_ref()?.trim().to_ascii_lowercase().as_str() {
            "win" => Some(Verdict::Win),
            "draw" => Some(Verdict::Draw),
            "loss" => Some(Verdict::Loss),
            _ => None,
        }
    }
}

impl<'a> ListedEdge<'a> {
    fn of(json: EdgeJson<'a>, place: Place) -> Result<Self, Error> {
        if json.probability.is_some_and(|given| given.get().parse() != Ok(1.0)) {
            return Err(Error::file("it has a probability, and a graph has no chance moves"));
        }
        Ok(ListedEdge {
            place,
            from: name("from", json.from)?,
            to: name("to", json.to)?,
            name: spoken_name("move", json.name)?,
            cells: json.cells,
        })
    }
}

/// The nodes or the edges, as messages call them.
struct List {
    field: &'static str,
    item: &'static str,
    limit: Limit,
}

impl List {
    fn read<'a, Json: Deserialize<'a>, Item>(
        &self,
        list: Field<'a>,
        mut lines: LineCounter,
        convert: fn(Json, Place) -> Result<Item, Error>,
    ) -> Result<Vec<Item>, Error> {
        let list = list.ok_or_else(|| Damage::MissingField(self.field.to_owned()))?;
        if !list.get().starts_with('[') {
            return Err(Damage::WrongField { name: self.field, expected: "a list, in square brackets" }.into());
        }
        let mut items = Vec::new();
        for_each_item(list, |written| {
            let line = lines.line_of(written.get());
            let place = Place::Item { kind: self.item, number: items.len() + 1, line };
            let item = if items.len() == MOST_NODES_AND_EDGES {
                Err(self.limit.into())
            } else if written.get().starts_with('{') {
                read_object(written.get(), line - 1).and_then(|json| convert(json, place.clone()))
            } else {
                Err(Damage::Expected("an object, in braces".to_owned()).into())
            };
            items.push(item.map_err(|error| error.at(place))?);
            Ok(())
        })?;
        Ok(items)
    }
}

/// Finds the lines of the parts of a text, which are asked for in their order.
#[derive(Clone, Copy)]
struct LineCounter<'a> {
    uncounted: &'a str,
    line: usize,
}

impl LineCounter<'_> {
    fn line_of(&mut self, part: &str) -> usize {
        let (before, rest) = self.uncounted.split_at(part.as_ptr().addr() - self.uncounted.as_ptr().addr());
        self.line += before.matches('\n').count();
        self.uncounted = rest;
        self.line
    }
}

fn estimate(field: &RawValue) -> Result<Number, Error> {
    let number = field.get().parse().ok().filter(|number: &f64| number.abs() < LARGEST_ESTIMATE);
    let expected = "a number between -1,000,000,000 and 1,000,000,000";
    Ok(Number::decimal(number.ok_or(Damage::WrongField { name: "estimate", expected })?))
}

fn whole_number(field: Field) -> Option<usize> {
    field?.get().parse().ok()
}

fn text(value: &RawValue) -> Option<Cow<'_, str>> {
    let inside = value.get().strip_prefix('"')?.strip_suffix('"')?;
    if inside.contains('\\') { serde_json::from_str(value.get()).ok().map(Cow::Owned) } else { Some(inside.into()) }
}

fn text_or_number(value: &RawValue) -> Option<Cow<'_, str>> {
    let is_whole_number = value.get().parse::<i128>().is_ok();
    if is_whole_number { Some(value.get().into()) } else { text(value) }
}

fn name<'a>(key: &'static str, field: Field<'a>) -> Result<Cow<'a, str>, Error> {
    let value = field.ok_or_else(|| Damage::MissingField(key.to_owned()))?;
    let name = text_or_number(value).ok_or(Damage::WrongField { name: key, expected: "a text or a whole number" })?;
    if name.chars().count() > LONGEST_NAME {
        return Err(Limit::FieldCharacters { name: key, most: LONGEST_NAME }.into());
    }
    Ok(name)
}

/// On one line, with single spaces.
fn spoken_name(key: &'static str, field: Field) -> Result<String, Error> {
    let name = name(key, field)?;
    let words: Vec<&str> =
        name.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        return Err(Damage::EmptyField(key).into());
    }
    Ok(words.join(" "))
}

/// A node with no label of its own shows the `position` that `tree --merge` gave it.
fn label(json: &NodeJson) -> Result<String, Error> {
    let label = match json.label {
        Some(lines) if lines.get().starts_with('[') => joined_lines(lines)?,
        Some(label) => text_or_number(label).ok_or_else(wrong_label)?.into_owned(),
        None => json.position.and_then(text).unwrap_or_default().replace('/', "\n"),
    };
    if label.chars().count() > LONGEST_LABEL {
        return Err(long_label());
    }
    Ok(label.replace("\r\n", "\n").trim_matches('\n').replace(|c: char| c.is_whitespace() && c != '\n', " "))
}

fn joined_lines(list: &RawValue) -> Result<String, Error> {
    let mut lines = Vec::new();
    for_each_item(list, |line| {
        if lines.len() > LONGEST_LABEL {
            return Err(long_label());
        }
        lines.push(text(line).ok_or_else(wrong_label)?);
        Ok(())
    })?;
    Ok(lines.join("\n"))
}

fn wrong_label() -> Error {
    Damage::WrongField { name: "label", expected: "a text, or a list of its lines" }.into()
}

fn long_label() -> Error {
    Limit::FieldCharacters { name: "label", most: LONGEST_LABEL }.into()
}
