//! What the fields of a graph's JSON may hold, and the nodes and edges that they make.

use std::borrow::Cow;

use plytree_core::search::Verdict;
use plytree_core::tree::numbers::Number;
use plytree_core::{Damage, Error, Limit, Place};
use serde::Deserialize;
use serde_json::value::RawValue;
use unicode_normalization::UnicodeNormalization;

use super::list::{Item, List, Source, Span, Texts};
use crate::json::foreign::{for_each_item, read_object};

/// In characters.
const LONGEST_NAME: usize = 1000;
const LONGEST_LABEL: usize = 4000;
const LARGEST_ESTIMATE: f64 = 1e9;

/// A field as it is written. Programs write ids, players and moves as numbers too, so its type is settled later.
type Field<'a> = Option<&'a RawValue>;

#[derive(Deserialize)]
struct GraphJson<'a, Nodes, Edges> {
    #[serde(borrow)]
    start: Field<'a>,
    nodes: Nodes,
    edges: Edges,
    depth: Field<'a>,
}

/// With its lists as they are written.
type UnreadJson<'a> = GraphJson<'a, Field<'a>, Field<'a>>;

#[derive(Deserialize)]
pub(super) struct NodeJson<'a> {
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
pub(super) struct EdgeJson<'a> {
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
    source: Source<'a>,
    pub start: Cow<'a, str>,
    pub nodes: List<ListedNode>,
    pub edges: List<ListedEdge>,
    /// `tree --merge` gives it for a graph that it cut short.
    pub depth: Option<usize>,
}

pub(super) struct ListedNode {
    pub id: Span,
    pub to_move: Span,
    pub label: Span,
    /// Only that of a node with no edges need be a verdict.
    pub result: Option<Span>,
    /// As it is written, or else empty. Only that of a node with no edges need be a number.
    pub margin: Span,
    /// Few nodes have one.
    pub estimate: Option<Box<Number>>,
    /// `tree --merge` gave it a distance to the end of the game.
    pub goes_on: bool,
}

pub(super) struct ListedEdge {
    pub from: Span,
    pub to: Span,
    pub name: Span,
    /// As they are written, or else empty.
    pub cells: Span,
}

/// `None` if something is wrong, which [`refusal`] then names.
pub(super) fn read(source: Source<'_>) -> Option<ListedGraph<'_>> {
    let GraphJson { start, nodes, edges, depth } = read_object(source.json, source.lines_above).ok()?;
    Some(ListedGraph { source, nodes, edges, start: name("start", start).ok()?, depth: whole_number(depth) })
}

/// The first fault of a text that [`read`] does not take. One in its syntax comes before any other.
pub(super) fn refusal(source: Source) -> Error {
    let check = || {
        let json: UnreadJson = read_object(source.json, source.lines_above)?;
        source.check::<ListedNode>(json.nodes)?;
        source.check::<ListedEdge>(json.edges)?;
        name("start", json.start)
    };
    check().err().unwrap_or_else(|| Error::file("its graph is damaged"))
}

impl ListedGraph<'_> {
    /// This reads the file again, so it is only for a refusal.
    pub fn place_of_node(&self, index: usize) -> Place {
        self.source.place::<ListedNode>(self.unread().nodes, index)
    }

    pub fn place_of_edge(&self, index: usize) -> Place {
        self.source.place::<ListedEdge>(self.unread().edges, index)
    }

    fn unread(&self) -> GraphJson<'_, &RawValue, &RawValue> {
        read_object(self.source.json, self.source.lines_above).expect("it has been read before")
    }

    pub fn node(&self, index: usize) -> &ListedNode {
        &self.nodes.items[index]
    }

    pub fn id(&self, node: usize) -> &str {
        &self.nodes[self.node(node).id]
    }

    pub fn to_move(&self, node: usize) -> &str {
        &self.nodes[self.node(node).to_move]
    }

    pub fn verdict(&self, node: usize) -> Option<Verdict> {
        let word = self.nodes[self.node(node).result?].trim();
        let verdicts = [("win", Verdict::Win), ("draw", Verdict::Draw), ("loss", Verdict::Loss)];
        verdicts.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, verdict)| verdict)
    }

    pub fn written_margin(&self, node: usize) -> Option<&str> {
        Some(&self.nodes[self.node(node).margin]).filter(|written| !written.is_empty())
    }
}

impl Item for ListedNode {
    type Json<'a> = NodeJson<'a>;

    const FIELD: &str = "nodes";
    const NOUN: &str = "node";
    const LIMIT: fn(usize) -> Limit = Limit::GraphNodes;

    fn of(json: NodeJson, texts: &mut Texts) -> Result<Self, Error> {
        Ok(ListedNode {
            id: texts.add(&name("id", json.id)?),
            to_move: texts.add(&player(json.to_move)?),
            result: json.result.map(|result| texts.add(&text_or_number(result).unwrap_or_default())),
            label: texts.add(&label(&json)?),
            margin: texts.add(json.margin.map_or("", RawValue::get)),
            estimate: json.estimate.map(estimate).transpose()?.map(Box::new),
            goes_on: whole_number(json.plies) > Some(0) || whole_number(json.within) > Some(0),
        })
    }
}

impl Item for ListedEdge {
    type Json<'a> = EdgeJson<'a>;

    const FIELD: &str = "edges";
    const NOUN: &str = "edge";
    const LIMIT: fn(usize) -> Limit = Limit::GraphEdges;

    fn of(json: EdgeJson, texts: &mut Texts) -> Result<Self, Error> {
        if json.probability.is_some_and(|given| given.get().parse() != Ok(1.0)) {
            return Err(Error::file("it has a probability, and a graph has no chance moves"));
        }
        Ok(ListedEdge {
            from: texts.add(&name("from", json.from)?),
            to: texts.add(&name("to", json.to)?),
            name: texts.add(&spoken_name("move", json.name)?),
            cells: json.cells.map(|cells| texts.add(cells.get())).unwrap_or_default(),
        })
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

#[inline]
fn text(value: &RawValue) -> Option<Cow<'_, str>> {
    let inside = value.get().strip_prefix('"')?.strip_suffix('"')?;
    let has_escapes = inside.bytes().any(|byte| byte == b'\\');
    if has_escapes { serde_json::from_str(value.get()).ok().map(Cow::Owned) } else { Some(inside.into()) }
}

#[inline]
fn text_or_number(value: &RawValue) -> Option<Cow<'_, str>> {
    text(value).or_else(|| value.get().parse::<i128>().is_ok().then(|| value.get().into()))
}

#[inline]
fn name<'a>(key: &'static str, field: Field<'a>) -> Result<Cow<'a, str>, Error> {
    let value = field.ok_or_else(|| Damage::MissingField(key.to_owned()))?;
    let Some(name) = text_or_number(value) else {
        return Err(Damage::WrongField { name: key, expected: "a text or a whole number" }.into());
    };
    if is_longer(&name, LONGEST_NAME) {
        return Err(Limit::FieldCharacters { name: key, most: LONGEST_NAME }.into());
    }
    Ok(name)
}

/// Most texts are short enough by their bytes alone.
pub(super) fn is_longer(text: &str, characters: usize) -> bool {
    text.len() > characters && text.chars().count() > characters
}

/// On one line, with single spaces.
#[inline]
fn spoken_name<'a>(key: &'static str, field: Field<'a>) -> Result<Cow<'a, str>, Error> {
    let name = name(key, field)?;
    let is_plain_word = |word: &[u8]| !word.is_empty() && word.iter().all(u8::is_ascii_graphic);
    if name.as_bytes().split(|&byte| byte == b' ').all(is_plain_word) {
        return Ok(name);
    }
    let words: Vec<&str> =
        name.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        return Err(Damage::EmptyField(key).into());
    }
    Ok(words.join(" ").into())
}

/// An accent that is stored apart from its letter makes no third player.
fn player(field: Field<'_>) -> Result<Cow<'_, str>, Error> {
    let name = spoken_name("to_move", field)?;
    Ok(if name.is_ascii() { name } else { name.nfc().collect() })
}

/// A node with no label of its own shows the `position` that `tree --merge` gave it.
fn label<'a>(json: &NodeJson<'a>) -> Result<Cow<'a, str>, Error> {
    let label = match (json.label, json.position) {
        (Some(lines), _) if lines.get().starts_with('[') => joined_lines(lines)?.into(),
        (Some(label), _) => text_or_number(label).ok_or_else(wrong_label)?,
        (None, Some(position)) => text(position).unwrap_or_default().replace('/', "\n").into(),
        (None, None) => return Ok("".into()),
    };
    if is_longer(&label, LONGEST_LABEL) {
        return Err(long_label());
    }
    let is_odd_space = |c: char| c.is_whitespace() && c != '\n' && c != ' ';
    if !label.contains(is_odd_space) && label.trim_matches('\n').len() == label.len() {
        return Ok(label);
    }
    Ok(label.replace("\r\n", "\n").trim_matches('\n').replace(is_odd_space, " ").into())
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
