//! Positions and their moves as plain numbers, on which dozens of searches cost less than one on the game itself.

use std::ops::Range;

use plytree_core::{Outcome, Player};
use plytree_games::catalog::Listed;
use rustc_hash::FxHashMap;

use super::minimax::Evaluate;
use super::move_order::{Order, Orders};
use super::positions::{Identity, identity};
use super::standard::Viewpoint;

/// Its searches recurse, so a longer game is not unfolded.
const LONGEST_GAME: u32 = 200;
const MOST_NODES: usize = 600_000;

/// With a depth, a node belongs to one root's player and one remaining depth.
type NodeKey<G> = (Identity<G>, Option<(Player, u32)>);

pub(super) struct Node {
    pub mover: Player,
    /// For the mover. A game's end is worth 1, 0 or −1.
    pub value: f64,
    edges: Range<usize>,
}

struct Edge<Move> {
    mv: Move,
    to: usize,
    /// For each order, the place of the sibling that is tried in this one's place.
    tried: [u32; Order::ALL.len()],
}

pub(super) struct Unfolded<G: Listed> {
    game: G,
    orders: Orders<G>,
    /// Its leaves are estimates, this far below each root.
    depth: Option<u32>,
    pub nodes: Vec<Node>,
    edges: Vec<Edge<G::Move>>,
    places: FxHashMap<NodeKey<G>, usize>,
}

impl<G: Listed> Unfolded<G> {
    pub fn new(game: &G, state: &G::State, depth: Option<u32>) -> Self {
        let orders = Orders::new(game, state);
        Unfolded {
            game: game.clone(),
            orders,
            depth,
            nodes: Vec::new(),
            edges: Vec::new(),
            places: FxHashMap::default(),
        }
    }

    pub fn has_estimates(&self) -> bool {
        self.depth.is_some()
    }

    /// The node of a position, with all below it. `evaluate` gives the mover's value, and is asked only with a depth.
    pub fn add(&mut self, state: &G::State, evaluate: &mut Evaluate<G>) -> Option<usize> {
        self.unfold(state, self.game.to_move(state), self.depth.unwrap_or(LONGEST_GAME), evaluate)
    }

    /// A node's moves and where they lead, as that order tries them.
    pub fn moves(&self, node: usize, order: Order) -> impl ExactSizeIterator<Item = (G::Move, usize)> {
        let edges = &self.edges[self.nodes[node].edges.clone()];
        edges.iter().map(move |edge| &edges[edge.tried[order as usize] as usize]).map(|edge| (edge.mv, edge.to))
    }

    /// What a child is worth to its parent's mover.
    pub fn worth(&self, parent: usize, child: usize) -> f64 {
        Viewpoint::Always(self.nodes[parent].mover).turn(self.nodes[child].value, self.nodes[child].mover)
    }

    fn unfold(&mut self, state: &G::State, root: Player, depth: u32, evaluate: &mut Evaluate<G>) -> Option<usize> {
        let key = (identity(&self.game, state), self.has_estimates().then_some((root, depth)));
        if let Some(&known) = self.places.get(&key) {
            return Some(known);
        }
        let mover = self.game.to_move(state);
        let leaf = |value: f64| Node { mover, value, edges: 0..0 };
        let node = match self.game.outcome(state) {
            _ if self.nodes.len() == MOST_NODES => return None,
            outcome if self.has_estimates() && (outcome.is_some() || depth == 0) => leaf(evaluate(state, root, depth)?),
            Some(Outcome::Win(winner)) => leaf(Viewpoint::Always(winner).turn(1.0, mover)),
            Some(Outcome::Draw) => leaf(0.0),
            None => self.branch(state, root, depth.checked_sub(1)?, evaluate)?,
        };
        self.nodes.push(node);
        self.places.insert(key, self.nodes.len() - 1);
        Some(self.nodes.len() - 1)
    }

    fn branch(&mut self, state: &G::State, root: Player, depth_below: u32, evaluate: &mut Evaluate<G>) -> Option<Node> {
        let (mover, legal) = (self.game.to_move(state), self.game.moves(state));
        let child = |&mv: &G::Move| self.unfold(&self.game.play(state, mv), root, depth_below, evaluate);
        let children: Vec<usize> = legal.iter().map(child).collect::<Option<_>>()?;
        let arranged = Order::ALL.map(|order| self.orders.arrange(order, &legal));
        let first_edge = self.edges.len();
        let mut value = f64::NEG_INFINITY;
        for (place, (&mv, &to)) in legal.iter().zip(&children).enumerate() {
            self.edges.push(Edge { mv, to, tried: arranged.each_ref().map(|places| places[place] as u32) });
            value = value.max(Viewpoint::Always(mover).turn(self.nodes[to].value, self.nodes[to].mover));
        }
        Some(Node { mover, value, edges: first_edge..self.edges.len() })
    }
}
