//! A graph as one word, fit for a link: the players, and then the nodes, with slashes between. `docs/own-game.md` describes it.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::hash_table::{Entry, HashTable};
use plytree_core::error::quoted;
use plytree_core::tree::numbers::Number;
use plytree_core::words::{is_code, join_with};
use plytree_core::{Cause, Error, Game, IllegalMove, Notation, Options, Outcome, Player, Setup};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Edge, Graph, Parts, Vertex};

/// Begins a position, so that a node's id is never taken for a move.
const AT: char = '@';
const ESCAPED_QUESTION_MARK: &str = "_3f";
const MOST_NAMED: usize = 8;
const LONGEST_PLAYER: usize = 40;
pub const MARGINS: std::ops::RangeInclusive<i32> = -1_000_000..=1_000_000;

/// Signs other than `.` and `-` are `_` and two hexadecimal digits.
pub(super) fn escape(text: &str, out: &mut String) {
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

/// The fields between these signs. They are short, and `str::split` is made for long ones.
fn fields(text: &str, sign: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = text.bytes().position(|byte| byte == sign);
        rest = end.map(|end| &text[end + 1..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

/// The field that begins there.
fn field_at(text: &str, at: u32) -> &str {
    fields(&text[at as usize..], b',').next().unwrap_or_default()
}

fn hash_of(id: &str) -> u64 {
    FxBuildHasher.hash_one(id)
}

/// `None` if two nodes have one id.
fn places_by_id(text: &str, nodes: &[Vertex]) -> Option<HashTable<u32>> {
    let id_of = |&place: &u32| field_at(text, nodes[place as usize].written_at);
    let mut places = HashTable::with_capacity(nodes.len());
    for place in 0..nodes.len() as u32 {
        let id = id_of(&place);
        match places.entry(hash_of(id), |other| id_of(other) == id, |other| hash_of(id_of(other))) {
            Entry::Vacant(vacant) => vacant.insert(place),
            Entry::Occupied(_) => return None,
        };
    }
    Some(places)
}

impl Parts {
    /// `None` if the text is damaged.
    fn parse(mut text: Arc<String>) -> Option<Parts> {
        // The text itself is printed too, as a rule and in links.
        if !text.is_ascii() && text.contains(is_code) {
            text = Arc::new(text.replace(is_code, ESCAPED_QUESTION_MARK));
        }
        let place_of = |field: &str| (field.as_ptr().addr() - text.as_ptr().addr()) as u32;
        let mut records = fields(&text, b'/');
        let (first, second) = records.next()?.split_once(',').filter(|(first, second)| first != second)?;
        let mut nodes: Vec<Vertex> = Vec::new();
        let mut edges = Vec::new();
        let mut margins = FxHashMap::default();
        let mut estimates = FxHashMap::default();
        let mut has_cells = false;
        for (place, record) in (0u32..).zip(records) {
            let mut parts = fields(record, b',');
            let id = parts.next()?;
            let (mover, result) = parts.nth(1)?.split_at_checked(1)?;
            let mover = *Player::BOTH.get(mover.parse::<usize>().ok()?.checked_sub(1)?)?;
            let first_edge = edges.len() as u32;
            while let Some(name) = parts.next() {
                let mut numbers = fields(parts.next()?, b'.').map(|number| number.parse::<u32>().ok());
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
        let places = places_by_id(&text, &nodes)?;
        let ends = nodes.iter().filter(|node| node.outcome.is_some()).count();
        (margins.is_empty() || margins.len() == ends).then_some(())?;
        let players = [first, second].map(|name| lasting(unescape(name, false).chars().take(LONGEST_PLAYER).collect()));
        Some(Parts { text, players, nodes, edges, places, margins, estimates, has_cells })
    }
}

impl Graph {
    fn fields_at(&self, at: u32) -> impl Iterator<Item = &str> {
        fields(&self.0.text[at as usize..], b',')
    }

    fn written_id(&self, node: u32) -> &str {
        field_at(&self.0.text, self.node(node).written_at)
    }

    pub fn id(&self, node: u32) -> String {
        unescape(self.written_id(node), false)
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
        unescape(field_at(&self.0.text, self.0.edges[edge as usize].written_at), false)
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
        let with_id = self.0.places.find(hash_of(&written), |&node| self.written_id(node) == written);
        let found = if text.is_empty() { Some(Graph::START) } else { with_id.copied() };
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
