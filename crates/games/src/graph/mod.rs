//! A user's own game, given as all its positions and the moves between them.

pub mod cells;
mod line;
mod notation;
mod words;
mod writer;

use std::sync::Arc;

use hashbrown::HashTable;
pub use notation::MARGINS;
use plytree_core::game::added_moves;
use plytree_core::search::Solvable;
use plytree_core::tree::numbers::Number;
use plytree_core::{Game, Outcome, Player};
use rustc_hash::FxHashMap;
pub use words::INFO;
pub use writer::{End, Outline, Writer};

/// A position is a node's place, and a move is an edge's. The start is node 0, and every edge leads to a later node.
#[derive(Clone, Debug)]
pub struct Graph(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    /// The strict notation, which the names and labels are read from when they are shown.
    text: Arc<String>,
    players: [&'static str; 2],
    nodes: Vec<Vertex>,
    edges: Vec<Edge>,
    /// Each node's place, under the hash of its id as the text has it.
    places: HashTable<u32>,
    /// Of each end, for the player to move there. Either all have one, or none has.
    margins: FxHashMap<u32, i32>,
    estimates: FxHashMap<u32, Number>,
    has_cells: bool,
}

#[derive(Debug)]
struct Vertex {
    /// Where its id is in the text. Its label follows.
    written_at: u32,
    mover: Player,
    outcome: Option<Outcome>,
    edges: std::ops::Range<u32>,
    /// The most moves to an end.
    height: u32,
}

#[derive(Debug)]
struct Edge {
    written_at: u32,
    to: u32,
}

impl Graph {
    /// The name of its one rule, whose value is the whole graph.
    pub const RULE: &str = "graph";
    pub const START: u32 = 0;

    fn node(&self, place: u32) -> &Vertex {
        &self.0.nodes[place as usize]
    }

    pub fn node_count(&self) -> usize {
        self.0.nodes.len()
    }

    pub fn edge_count(&self) -> usize {
        self.0.edges.len()
    }

    /// Whether some move is played by clicking cells.
    pub fn has_cells(&self) -> bool {
        self.0.has_cells
    }

    /// The most moves from a node to an end.
    pub fn height(&self, node: u32) -> u32 {
        self.node(node).height
    }
}

impl PartialEq for Graph {
    fn eq(&self, other: &Graph) -> bool {
        self.0.text == other.0.text
    }
}

impl Game for Graph {
    type State = u32;
    type Move = u32;
    type Key = u32;

    fn to_move(&self, &node: &u32) -> Player {
        self.node(node).mover
    }

    fn outcome(&self, &node: &u32) -> Option<Outcome> {
        self.node(node).outcome
    }

    fn has_margins(&self) -> bool {
        !self.0.margins.is_empty()
    }

    fn margin(&self, node: &u32) -> i32 {
        self.0.margins.get(node).copied().unwrap_or(0)
    }

    fn moves(&self, node: &u32) -> Vec<u32> {
        added_moves(self, node)
    }

    fn add_moves(&self, node: &u32, list: &mut impl Extend<u32>) {
        list.extend(self.node(*node).edges.clone());
    }

    fn play(&self, _node: &u32, edge: u32) -> u32 {
        self.0.edges[edge as usize].to
    }

    fn key(&self, &node: &u32) -> u32 {
        node
    }
}

impl Solvable for Graph {}
