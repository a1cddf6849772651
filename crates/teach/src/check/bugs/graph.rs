//! Positions and their moves as plain numbers, on which dozens of searches cost less than one on the game itself.

use std::ops::Range;

use crate::check::Checked;
use plytree_core::{Outcome, Player};
use rustc_hash::FxHashMap;

use crate::check::criteria::value_for;
use crate::check::minimax::Evaluate;
use crate::check::move_order::{MoveSorter, Order};
use crate::check::positions::{PositionKey, key_of};

/// Its searches recurse, so a longer game is not expanded.
const LONGEST_GAME: u32 = 200;
const MOST_VERTICES: usize = 600_000;

/// Where a position stands in a search.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Level {
    root: Player,
    depth: u32,
}

#[derive(PartialEq, Eq, Hash)]
struct VertexKey<Key> {
    position: PositionKey<Key>,
    /// An estimate depends on it, and a proven value does not.
    level: Option<Level>,
}

pub struct Vertex {
    pub mover: Player,
    /// For the mover. Without estimates it is 1, 0 or −1.
    pub value: f64,
    edges: Range<usize>,
}

pub struct Edge<Move> {
    pub mv: Move,
    pub child: usize,
    /// For each order, the index of the sibling that is tried in this one's place.
    tried: [u32; Order::ALL.len()],
}

pub struct PositionGraph<G: Checked> {
    game: G,
    sorter: MoveSorter<G>,
    /// Its leaves are estimates, this far below each root.
    depth: Option<u32>,
    pub vertices: Vec<Vertex>,
    edges: Vec<Edge<G::Move>>,
    indices: FxHashMap<VertexKey<G::Key>, usize>,
}

impl<G: Checked> PositionGraph<G> {
    pub fn new(game: &G, state: &G::State, depth: Option<u32>) -> Self {
        PositionGraph {
            game: game.clone(),
            sorter: MoveSorter::new(game, state),
            depth,
            vertices: Vec::new(),
            edges: Vec::new(),
            indices: FxHashMap::default(),
        }
    }

    pub fn has_estimates(&self) -> bool {
        self.depth.is_some()
    }

    /// The vertex of a position, with all below it. `evaluate` gives the mover's value, and is asked only with a depth.
    pub fn add(&mut self, state: &G::State, evaluate: &mut Evaluate<G>) -> Option<usize> {
        let level = Level { root: self.game.to_move(state), depth: self.depth.unwrap_or(LONGEST_GAME) };
        self.add_at(state, level, evaluate)
    }

    /// A vertex's edges, as that order tries them.
    pub fn edges(&self, vertex: usize, order: Order) -> impl ExactSizeIterator<Item = &Edge<G::Move>> {
        let edges = &self.edges[self.vertices[vertex].edges.clone()];
        edges.iter().map(move |edge| &edges[edge.tried[order as usize] as usize])
    }

    /// A vertex's value for either player.
    pub fn value_for(&self, player: Player, vertex: usize) -> f64 {
        let vertex = &self.vertices[vertex];
        value_for(player, vertex.value, vertex.mover)
    }

    fn add_at(&mut self, state: &G::State, level: Level, evaluate: &mut Evaluate<G>) -> Option<usize> {
        let key = VertexKey { position: key_of(&self.game, state), level: self.has_estimates().then_some(level) };
        if let Some(&known) = self.indices.get(&key) {
            return Some(known);
        }
        if self.vertices.len() == MOST_VERTICES {
            return None;
        }
        let mover = self.game.to_move(state);
        let leaf = |value: f64| Vertex { mover, value, edges: 0..0 };
        let outcome = self.game.outcome(state);
        let is_evaluated = self.has_estimates() && (outcome.is_some() || level.depth == 0);
        let vertex = match outcome {
            _ if is_evaluated => leaf(evaluate(state, level.root, level.depth)?),
            Some(Outcome::Win(winner)) => leaf(value_for(mover, 1.0, winner)),
            Some(Outcome::Draw) => leaf(0.0),
            None => self.expand(state, level, evaluate)?,
        };
        let index = self.vertices.len();
        self.vertices.push(vertex);
        self.indices.insert(key, index);
        Some(index)
    }

    fn expand(&mut self, state: &G::State, level: Level, evaluate: &mut Evaluate<G>) -> Option<Vertex> {
        let below = Level { root: level.root, depth: level.depth.checked_sub(1)? };
        let moves = self.game.moves(state);
        let mut children = Vec::with_capacity(moves.len());
        for &mv in &moves {
            let next = self.game.play(state, mv);
            children.push(self.add_at(&next, below, evaluate)?);
        }

        let mover = self.game.to_move(state);
        let arranged = Order::ALL.map(|order| self.sorter.arrange(order, &moves));
        let first_edge = self.edges.len();
        let mut value = f64::NEG_INFINITY;
        for (index, child) in children.into_iter().enumerate() {
            let tried = arranged.each_ref().map(|indices| indices[index] as u32);
            self.edges.push(Edge { mv: moves[index], child, tried });
            value = value.max(self.value_for(mover, child));
        }
        Some(Vertex { mover, value, edges: first_edge..self.edges.len() })
    }
}
