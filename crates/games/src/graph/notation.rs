//! A graph as one word, fit for a link: the players, and then the nodes, with slashes between. `docs/own-game.md` describes it.

use std::sync::{Arc, Mutex, PoisonError};

use plytree_core::error::quoted;
use plytree_core::tree::numbers::Number;
use plytree_core::words::{is_code, join_with};
use plytree_core::{Cause, Error, Game, IllegalMove, Notation, Options, Outcome, Player, Setup};
use rustc_hash::FxHashMap;

use super::{Edge, Graph, Parts, Vertex};

/// Begins a position, so that a node's id is never taken for a move.
const AT: char = '@';
const ESCAPED_QUESTION_MARK: &str = "_3f";
const MOST_NAMED: usize = 8;
const LONGEST_PLAYER: usize = 40;
pub const MARGINS: std::ops::RangeInclusive<i32> = -1_000_000..=1_000_000;

/// Signs other than `.` and `-` are `_` and two hexadecimal digits.
fn escape(text: &str, out: &mut String) {
    for c in text.chars() {
        if c.is_ascii_alphanumeric() || !c.is_ascii() || c == '.' || c == '-' {
            out.push(c)
        } else {
            out.extend(
                [Some('_'), char::from_digit(c as u32 / 16, 16), char::from_digit(c as u32 % 16, 16)]
                    .into_iter()
                    .flatten(),
            )
        }
    }
}

/// Nothing that a terminal would obey comes out, whatever a link holds.
fn unescape(field: &str, has_lines: bool) -> String {
    let mut chars = field.chars();
    let next = || {
        let c = chars.next()?;
        let mut digit = || chars.next().and_then(|digit| digit.to_digit(16)).unwrap_or(0) as u8;
        let c = if c == '_' { char::from(16 * digit() + digit()) } else { c };
        Some(if is_code(c) && !(has_lines && c == '\n') { '?' } else { c })
    };
    std::iter::from_fn(next).collect()
}

/// A player's name must last as long as the program, so each is kept once.
fn lasting(name: String) -> &'static str {
    static NAMES: Mutex<Vec<&str>> = Mutex::new(Vec::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let place = names.iter().position(|known| **known == name).unwrap_or_else(|| {
        names.push(name.leak());
        names.len() - 1
    });
    names[place]
}

/// A node that is about to be written.
pub struct Outline<'a> {
    pub id: &'a str,
    pub label: &'a str,
    pub mover: Player,
    pub end: Option<End>,
    /// For the player to move, unless it is an end.
    pub estimate: Option<Number>,
    pub edges: Vec<Exit<'a>>,
}

#[derive(Clone, Copy)]
pub enum End {
    Result(Outcome),
    /// The lead of the player to move.
    Margin(i32),
}

/// A move that is about to be written.
pub struct Exit<'a> {
    pub name: &'a str,
    /// How many places further on its node is.
    pub step: u32,
    /// Those that are clicked to play it, counted row by row from 0 at the top left.
    pub cells: Vec<u32>,
}

/// The rules of the graph with these nodes.
pub fn write<'a>(players: [&str; 2], nodes: impl Iterator<Item = Outline<'a>>) -> Options {
    let mut text = String::new();
    let mut add = |sign: &str, field: &str| {
        text.push_str(sign);
        escape(field, &mut text);
    };
    add("", players[0]);
    add(",", players[1]);
    for Outline { id, label, mover, end, estimate, edges } in nodes {
        add("/", id);
        add(",", label);
        add(",", ["1", "2"][mover.index()]);
        match (end, estimate) {
            (Some(End::Result(Outcome::Win(winner))), _) => add("", if winner == mover { "w" } else { "l" }),
            (Some(End::Result(Outcome::Draw)), _) => add("", "d"),
            (Some(End::Margin(margin)), _) => add("m", &margin.to_string()),
            (None, Some(estimate)) => add("e", &estimate.plain()),
            (None, None) => {}
        }
        for Exit { name, step, cells } in edges {
            add(",", name);
            add(",", &step.to_string());
            for cell in cells {
                add(".", &cell.to_string());
            }
        }
    }
    Options::new().with_shared(Graph::RULE, Arc::new(text))
}

impl Parts {
    /// `None` if the text is damaged.
    fn parse(mut text: Arc<String>) -> Option<Parts> {
        // The text itself is printed too, as a rule and in links.
        if !text.is_ascii() && text.contains(is_code) {
            text = Arc::new(text.replace(is_code, ESCAPED_QUESTION_MARK));
        }
        let place_of = |field: &str| (field.as_ptr().addr() - text.as_ptr().addr()) as u32;
        let mut records = text.split('/');
        let (first, second) = records.next()?.split_once(',').filter(|(first, second)| first != second)?;
        let mut nodes = Vec::new();
        let mut edges = Vec::new();
        let mut places = FxHashMap::default();
        let mut margins = FxHashMap::default();
        let mut estimates = FxHashMap::default();
        let mut has_cells = false;
        for (place, record) in (0u32..).zip(records) {
            let mut fields = record.split(',');
            let id = fields.next()?;
            let (mover, result) = fields.nth(1)?.split_at_checked(1)?;
            let mover = *Player::BOTH.get(mover.parse::<usize>().ok()?.checked_sub(1)?)?;
            let first_edge = edges.len() as u32;
            while let Some(name) = fields.next() {
                let mut numbers = fields.next()?.split('.').map(|number| number.parse::<u32>().ok());
                let step = numbers.next()?.filter(|&step| step > 0)?;
                has_cells |= numbers.try_fold(false, |_, cell| cell.map(|_| true))?;
                edges.push(Edge { written_at: place_of(name), to: place.checked_add(step)? });
            }
            let outcome = match (result, edges.len() as u32 - first_edge) {
                ("w", 0) => Some(Outcome::Win(mover)),
                ("l", 0) => Some(Outcome::Win(mover.other())),
                ("d", 0) => Some(Outcome::Draw),
                ("", 1..) => None,
                (_, 0) => {
                    let margin = result.strip_prefix('m')?.parse().ok().filter(|margin| MARGINS.contains(margin))?;
                    margins.insert(place, margin);
                    Some(Outcome::by_margin(mover, margin))
                }
                (_, 1..) => {
                    let estimate = Number::read(&unescape(result.strip_prefix('e')?, false)).ok()?;
                    estimates.insert(place, estimate.is_finite().then_some(estimate)?);
                    None
                }
            };
            places.insert(id.to_owned(), place).is_none().then_some(())?;
            nodes.push(Vertex {
                written_at: place_of(id),
                mover,
                outcome,
                edges: first_edge..edges.len() as u32,
                height: 0,
            });
        }
        for place in (0..nodes.len()).rev() {
            for edge in nodes[place].edges.clone() {
                let height = nodes.get(edges[edge as usize].to as usize)?.height;
                nodes[place].height = nodes[place].height.max(height + 1);
            }
        }
        nodes.first()?;
        let ends = nodes.iter().filter(|node| node.outcome.is_some()).count();
        (margins.is_empty() || margins.len() == ends).then_some(())?;
        let players = [first, second].map(|name| lasting(unescape(name, false).chars().take(LONGEST_PLAYER).collect()));
        Some(Parts { text, players, nodes, edges, places, margins, estimates, has_cells })
    }
}

impl Graph {
    fn fields_at(&self, at: u32) -> impl Iterator<Item = &str> {
        self.0.text[at as usize..].split(',')
    }

    pub fn id(&self, node: u32) -> String {
        unescape(self.fields_at(self.node(node).written_at).next().unwrap_or_default(), false)
    }

    /// Those of its node's label that are clicked to play a move, counted row by row from 0 at the top left.
    pub fn cells(&self, edge: u32) -> Vec<u32> {
        let numbers = self.fields_at(self.0.edges[edge as usize].written_at).nth(1).unwrap_or_default();
        let own = numbers.split('/').next().unwrap_or_default();
        own.split('.').skip(1).filter_map(|cell| cell.parse().ok()).collect()
    }

    /// Its picture, in lines. It may be empty.
    pub fn label(&self, node: u32) -> String {
        unescape(self.fields_at(self.node(node).written_at).nth(1).unwrap_or_default(), true)
    }
}

impl Notation for Graph {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn players(&self) -> [&'static str; 2] {
        self.0.players
    }

    fn options(&self) -> Options {
        Options::new().with_shared(Graph::RULE, self.0.text.clone())
    }

    fn write_move(&self, edge: u32) -> String {
        unescape(self.fields_at(self.0.edges[edge as usize].written_at).next().unwrap_or_default(), false)
    }

    fn read_move(&self, node: &u32, text: &str) -> Result<u32, Error> {
        // A link has semicolons for a move's own commas.
        let is_named = |&edge: &u32| self.write_move(edge).replace(',', ";") == text.replace(',', ";");
        let edges = self.moves(node);
        edges.iter().copied().find(is_named).ok_or_else(|| {
            let mut legal: Vec<String> =
                edges.iter().take(MOST_NAMED).map(|&edge| quoted(&self.write_move(edge))).collect();
            legal.extend((edges.len() > MOST_NAMED).then(|| "others".to_owned()));
            let node = quoted(&self.id(*node));
            let legal = join_with(&legal, "and");
            IllegalMove::Forbidden(format!("{} begins no move of node {node}, which has {legal}", quoted(text))).into()
        })
    }

    fn write_position(&self, &node: &u32) -> String {
        format!("{AT}{}", self.id(node))
    }

    fn read_position(&self, text: &str) -> Result<u32, Error> {
        let id = text.strip_prefix(AT).unwrap_or(text);
        let mut written = String::new();
        escape(id, &mut written);
        let found = if text.is_empty() { Some(Graph::START) } else { self.0.places.get(&written).copied() };
        found.ok_or_else(|| {
            Error::from(Cause::NotAPosition(format!(
                "the graph has no node {}; a space in an id is written as _",
                quoted(id)
            )))
        })
    }

    fn diagram(&self, node: &u32) -> String {
        format!("{}\n{}", self.write_position(node), self.label(*node)).trim_end_matches('\n').to_owned()
    }

    fn write_setup(&self, start: &u32) -> (Options, String) {
        (self.options(), if *start == Graph::START { String::new() } else { self.write_position(start) })
    }
}

impl Setup for Graph {
    const NAME: &'static str = "graph";

    fn from_options(options: &Options) -> Result<Graph, Error> {
        options.allow_only(Self::NAME, &[Graph::RULE])?;
        let missing =
            || Error::rules("a graph is a JSON file with \"start\", \"nodes\" and \"edges\": give it with --file");
        let parts = Parts::parse(options.shared(Graph::RULE).ok_or_else(missing)?);
        parts.map(|parts| Graph(Arc::new(parts))).ok_or_else(|| Error::rules("its graph is damaged"))
    }

    fn read_setup(options: &Options, text: &str) -> Result<(Graph, u32, Vec<String>), Error> {
        let game = Graph::from_options(options)?;
        let (start, moves) = game.read_line(text)?;
        Ok((game, start, moves))
    }
}
