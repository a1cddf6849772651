//! A game's positions with each one only once, and their values.

mod diagram;
mod first_sight;
mod mirrors;
mod open;
mod positions;
mod valued;

pub use mirrors::{first_mirror_images, fold_moves};
use nanoserde::SerJson;
pub use open::OpenGraph;
use plytree_core::search::{Budget, Resources, Solver, Stop, Value};
use plytree_core::tree::NodeId;
use plytree_core::{Game, Notation};
pub use positions::{Extent, MoveEdge, PositionGraph, Sameness};
pub(crate) use valued::ValuedGraph;

use crate::clock::Clock;
use crate::tree::{DEPTH_FOR_DATA, Depth, READABLE_LINES};
use crate::value::{GameResult, margin_of, plies_of};

/// Unlike a tree, a graph is held whole.
pub const MOST_POSITIONS: usize = 1_000_000;
/// [`Depth::ForData`] gives the whole of a game that has no more positions.
const SMALL_GAME: usize = 10_000;

/// What the solver may use of `all`. The graph has the rest of the memory.
pub fn solver_resources(all: &Resources) -> Resources {
    all.clone().with_memory(solver_memory(all.memory()))
}

fn solver_memory(all: usize) -> usize {
    all / 4
}

pub struct GraphRequest<G: Game> {
    pub root: G::State,
    pub depth: Depth,
    /// Mirror images count as one position.
    pub folds: bool,
    /// The bytes for the graph and its solver together. See [`solver_resources`].
    pub memory: usize,
    /// For all the searching together.
    pub seconds: f64,
}

/// A graph whose values are being worked out.
pub struct GraphSolve<G: Game> {
    graph: ValuedGraph<G>,
    cutoff: Option<Cutoff>,
}

/// Why a graph leaves out some of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cutoff {
    /// It has the depth that was asked for.
    AsAsked,
    /// No depth was asked for, and the game is bigger than the usual one shows.
    UsualDepth,
    /// The depth that was asked for would not fit the memory, or [`MOST_POSITIONS`].
    TooBig,
}

/// A graph as plain data. It is also the file of a game of one's own.
#[derive(Clone, Debug, PartialEq, SerJson)]
pub struct GraphResult {
    pub start: String,
    pub nodes: Vec<GraphNode>,
    pub edges: Vec<GraphEdge>,
    /// Where it stops, if it is not the whole game.
    pub depth: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, SerJson)]
pub struct GraphNode {
    pub id: String,
    pub to_move: String,
    /// For the player to move.
    pub result: GameResult,
    #[nserde(serialize_none_as_null)]
    pub plies: Option<u32>,
    pub within: Option<u32>,
    pub margin: Option<i32>,
    pub position: String,
}

#[derive(Clone, Debug, PartialEq, SerJson)]
pub struct GraphEdge {
    pub from: String,
    pub to: String,
    #[nserde(rename = "move")]
    pub mv: String,
}

impl<G: Game> GraphSolve<G> {
    /// It finds all the positions at once.
    pub fn new(game: &G, request: GraphRequest<G>) -> Self {
        let sameness = Sameness { merges: true, folds: request.folds };
        let most_bytes = request.memory - solver_memory(request.memory);
        let build = |depth: usize, most_nodes: usize| {
            PositionGraph::new(game, &request.root, sameness, Extent { depth, most_nodes, most_bytes, ..Extent::WHOLE })
        };
        let positions = match request.depth {
            Depth::Moves(depth) => build(depth, MOST_POSITIONS),
            Depth::ForReading => build(usize::MAX, READABLE_LINES),
            Depth::ForData => {
                let small = build(usize::MAX, SMALL_GAME);
                if small.is_whole(game) { small } else { build(DEPTH_FOR_DATA, MOST_POSITIONS) }
            }
        };
        let cutoff = match request.depth {
            _ if positions.is_whole(game) => None,
            Depth::Moves(depth) if positions.depth < depth => Some(Cutoff::TooBig),
            Depth::Moves(_) => Some(Cutoff::AsAsked),
            Depth::ForReading | Depth::ForData => Some(Cutoff::UsualDepth),
        };
        GraphSolve { graph: ValuedGraph::from_the_end(positions, request.seconds), cutoff }
    }

    /// It fails only with [`Stop::Budget`], and can then be run again.
    pub fn run(&mut self, solver: &mut dyn Solver<G>, budget: &mut dyn Budget, clock: Clock) -> Result<(), Stop> {
        self.graph.run(solver, budget, clock)
    }

    pub fn positions(&self) -> &PositionGraph<G> {
        &self.graph.positions
    }

    /// It is unknown until the work has come to it.
    pub fn value(&self, id: NodeId) -> Value {
        self.graph.value(id)
    }

    /// `None` if it is the whole game.
    pub fn cutoff(&self) -> Option<Cutoff> {
        self.cutoff
    }
}

impl<G: Notation> GraphSolve<G> {
    /// It is many times as big as the graph. [`nodes`](Self::nodes) and [`edges`](Self::edges) give it in pieces.
    pub fn result(&self, game: &G) -> GraphResult {
        GraphResult {
            start: name(self.positions().tree.root()),
            nodes: self.nodes(game).collect(),
            edges: self.edges(game).collect(),
            depth: self.cutoff.map(|_| self.positions().depth),
        }
    }

    pub fn nodes(&self, game: &G) -> impl Iterator<Item = GraphNode> {
        let tree = &self.positions().tree;
        tree.ids().map(|id| {
            let state = &tree[id].state;
            let value = self.value(id);
            GraphNode {
                id: name(id),
                to_move: game.players()[game.to_move(state).index()].to_owned(),
                result: GameResult::of(value),
                plies: plies_of(game, state, value),
                within: value.within(),
                margin: margin_of(game, value),
                position: game.write_position(state),
            }
        })
    }

    pub fn edges(&self, game: &G) -> impl Iterator<Item = GraphEdge> {
        let edges = self.positions().edges.iter();
        edges.map(|edge| GraphEdge { from: name(edge.from), to: name(edge.to), mv: game.write_move(edge.mv) })
    }
}

fn name(id: NodeId) -> String {
    id.index().to_string()
}
