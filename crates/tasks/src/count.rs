//! The size of a complete tree.

use nanoserde::{DeJson, SerJson};
use plytree_core::Game;
use plytree_core::search::{Budget, Counter, Stop};

pub struct CountRequest<G: Game> {
    pub root: G::State,
    /// How many moves down. `None` is to the end.
    pub depth: Option<usize>,
    /// The most bytes that the count may hold.
    pub memory: usize,
}

/// A count under way. It needs no solver, and the budget is its time limit.
pub struct Count<G: Game> {
    counter: Counter<G>,
}

/// Counts outgrow every type of number, so they are decimal text.
#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct CountResult {
    /// The root included.
    pub nodes: String,
    /// Finished games, which the next three divide as the player to move sees them.
    pub games: String,
    pub wins: String,
    pub losses: String,
    pub draws: String,
    pub positions: String,
    pub positions_up_to_symmetry: String,
    /// Whether every game ended.
    pub complete: bool,
    /// How many plies were counted.
    pub depth: usize,
    pub by_ply: Vec<PlyResult>,
}

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct PlyResult {
    pub ply: usize,
    pub nodes: String,
    pub positions: String,
}

impl<G: Game> Count<G> {
    pub fn new(game: &G, request: CountRequest<G>) -> Self {
        let counter = Counter::new(game.clone(), request.root)
            .with_memory(request.memory)
            .with_depth(request.depth.unwrap_or(usize::MAX));
        Count { counter }
    }

    /// After [`Stop::Budget`] it can be run again.
    pub fn run(&mut self, budget: &mut dyn Budget) -> Result<(), Stop> {
        self.counter.run(budget)
    }

    /// The counts of the plies that are done.
    pub fn result(&self) -> CountResult {
        let census = self.counter.census();
        let mut by_ply = Vec::new();
        for (ply, row) in census.by_ply.iter().enumerate() {
            by_ply.push(PlyResult { ply, nodes: row.nodes.to_string(), positions: row.positions.to_string() });
        }
        CountResult {
            nodes: census.nodes.to_string(),
            games: census.games().to_string(),
            wins: census.wins.to_string(),
            losses: census.losses.to_string(),
            draws: census.draws.to_string(),
            positions: census.positions.to_string(),
            positions_up_to_symmetry: census.positions_up_to_symmetry.to_string(),
            complete: census.complete,
            depth: census.depth(),
            by_ply,
        }
    }
}
