//! A graph's JSON, item by item, so that a million edges never stand in memory as JSON.

use std::fmt;

use plytree_core::Error;
use plytree_core::error::quoted;
use plytree_core::search::Verdict;
use plytree_core::words::grouped;

use crate::json::Json;

/// Of each.
const MOST_NODES_AND_EDGES: usize = 2_000_000;
/// In characters.
const LONGEST_NAME: usize = 1000;
const LONGEST_LABEL: usize = 4000;

/// Such as `edge 12, line 40`.
#[derive(Clone, Copy)]
pub(super) struct Place {
    list: &'static str,
    number: usize,
    line: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {} (line {})", self.list, self.number, self.line)
    }
}

pub(super) struct Node {
    pub place: Place,
    pub id: String,
    pub to_move: String,
    /// Only that of a node with no edges need be good.
    pub result: Result<Verdict, Option<String>>,
    pub label: String,
    /// `tree --merge` gave it a distance to the end of the game.
    pub goes_on: bool,
}

pub(super) struct Edge {
    pub place: Place,
    pub from: String,
    pub to: String,
    pub name: String,
}

#[derive(Default)]
pub(super) struct Listed {
    pub start: String,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// `tree --merge` gives it for a graph that it cut short.
    pub depth: Option<usize>,
}

fn field<'a>(json: &'a Json, name: &str) -> Option<&'a Json> {
    let found = json.fields()?.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|(_, value)| value).filter(|value| **value != Json::Null)
}

/// Programs write ids, players and moves as numbers too.
fn as_name(json: &Json) -> Option<String> {
    match json {
        Json::Whole(number) => Some(number.to_string()),
        Json::Negative(number) => Some(number.to_string()),
        _ => json.text().map(str::to_owned),
    }
}

fn name(json: &Json, key: &str) -> Result<String, Error> {
    let value = field(json, key).ok_or_else(|| Error::file(format!("\"{key}\" is missing")))?;
    match as_name(value) {
        Some(name) if name.chars().nth(LONGEST_NAME).is_none() => Ok(name),
        Some(_) => Err(Error::file(format!("\"{key}\" has at most {} characters", grouped(LONGEST_NAME)))),
        None => Err(Error::file(format!("\"{key}\" should be a text or a whole number"))),
    }
}

/// On one line, with single spaces.
fn spoken_name(json: &Json, key: &str) -> Result<String, Error> {
    let name = name(json, key)?;
    let words: Vec<&str> =
        name.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { Err(Error::file(format!("\"{key}\" is empty"))) } else { Ok(words.join(" ")) }
}

/// A node with no label of its own shows the `position` that `tree --merge` gave it.
fn label(json: &Json) -> Result<String, Error> {
    let label = match field(json, "label") {
        Some(label) => as_name(label).or_else(|| Some(label.texts()?.join("\n"))),
        None => Some(field(json, "position").and_then(Json::text).unwrap_or_default().replace('/', "\n")),
    };
    let label = label.ok_or_else(|| Error::file("\"label\" should be a text, or a list of its lines"))?;
    if label.chars().nth(LONGEST_LABEL).is_some() {
        return Err(Error::file(format!("\"label\" has at most {} characters", grouped(LONGEST_LABEL))));
    }
    Ok(label.replace("\r\n", "\n").trim_matches('\n').replace(|c: char| c.is_whitespace() && c != '\n', " "))
}

fn result(json: &Json) -> Result<Verdict, Option<String>> {
    let word = as_name(field(json, "result").ok_or(None)?).unwrap_or_default();
    match word.trim().to_ascii_lowercase().as_str() {
        "win" => Ok(Verdict::Win),
        "draw" => Ok(Verdict::Draw),
        "loss" => Ok(Verdict::Loss),
        _ => Err(Some(word)),
    }
}

impl Listed {
    fn add(&mut self, list: &str, line: usize, item: &Json) -> Result<(), Error> {
        let is_node = list.eq_ignore_ascii_case("nodes");
        let (list, count) = if is_node { ("node", self.nodes.len()) } else { ("edge", self.edges.len()) };
        let place = Place { list, number: count + 1, line };
        let mut add = || {
            if count == MOST_NODES_AND_EDGES {
                return Err(Error::file(format!("a graph has at most {} {list}s", grouped(MOST_NODES_AND_EDGES))));
            } else if item.fields().is_none() {
                return Err(Error::file("it should be an object, in braces"));
            } else if is_node {
                let (id, to_move) = (name(item, "id")?, spoken_name(item, "to_move")?);
                let goes_on = ["plies", "within"].iter().any(|key| field(item, key).and_then(Json::whole) > Some(0));
                self.nodes.push(Node { place, id, to_move, result: result(item), label: label(item)?, goes_on });
            } else {
                let (from, to) = (name(item, "from")?, name(item, "to")?);
                self.edges.push(Edge { place, from, to, name: spoken_name(item, "move")? });
            }
            Ok(())
        };
        add().map_err(|error| error.at(place))
    }
}

/// `lines_above` stand before the JSON in its file.
pub(super) fn read(text: &str, lines_above: usize) -> Result<Listed, Error> {
    const LISTS: [&str; 2] = ["nodes", "edges"];
    let mut listed = Listed::default();
    let rest = Json::parse_in_items(text, lines_above, &LISTS, &mut |list, line, item| listed.add(list, line, &item))?;
    for list in LISTS {
        let value = field(&rest, list).ok_or_else(|| Error::file(format!("{} is missing", quoted(list))))?;
        value.list().ok_or_else(|| Error::file(format!("{} should be a list, in square brackets", quoted(list))))?;
    }
    Ok(Listed { start: name(&rest, "start")?, depth: field(&rest, "depth").and_then(Json::whole), ..listed })
}

impl From<Place> for plytree_core::Place {
    fn from(place: Place) -> Self {
        Self::Named(place.to_string())
    }
}
