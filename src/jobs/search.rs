//! A search as plain data, and what it finds.

use nanoserde::{DeJson, SerJson};
use plytree_core::search::Census;
use plytree_core::{Game, Notation};
use plytree_tasks::player::Strategy;

use super::PlainOptions;

/// What is asked about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerJson, DeJson)]
pub enum Task {
    Analyze,
    /// The solver's wider search, for a position that an analysis may leave unknown.
    Prove,
    Count,
    Explain,
    Estimate,
    /// Looks for a win in about so many moves, in games from this position.
    FindPuzzle {
        plies: u32,
        seed: u32,
    },
    Play {
        strategy: Strategy,
        seed: u32,
    },
}

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct Search {
    pub game: String,
    /// `None` for those of the search before it, since a graph's may be many megabytes.
    pub rules: Option<PlainOptions>,
    /// In the strict notation.
    pub position: String,
    pub task: Task,
    /// After this long it answers with what it has.
    pub seconds: f64,
}

impl Search {
    pub fn new<G: Notation>(game: &G, state: &G::State, task: Task, seconds: f64) -> Search {
        Search {
            game: game.name().to_owned(),
            rules: Some(PlainOptions::of(&game.options())),
            position: game.write_position(state),
            task,
            seconds,
        }
    }
}

/// Each move of a line as its index in the list of moves, which is how moves go between threads.
pub fn indices_of<G: Game>(game: &G, start: &G::State, line: &[G::Move]) -> Vec<usize> {
    let mut state = start.clone();
    let mut indices = Vec::new();
    for &mv in line {
        let Some(index) = game.moves(&state).iter().position(|&legal| legal == mv) else { break };
        indices.push(index);
        state = game.play(&state, mv);
    }
    indices
}

pub fn moves_at<G: Game>(game: &G, start: &G::State, indices: &[usize]) -> Vec<G::Move> {
    let mut state = start.clone();
    let mut line = Vec::new();
    for &index in indices {
        let Some(&mv) = game.moves(&state).get(index) else { break };
        line.push(mv);
        state = game.play(&state, mv);
    }
    line
}

/// The totals of a [`Census`], in decimal. A count's whole result has a row for each ply, and Nim's may have thousands.
#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct Tally {
    pub nodes: String,
    pub games: String,
    pub wins: String,
    pub draws: String,
    pub losses: String,
    pub depth: usize,
    pub complete: bool,
}

impl From<&Census> for Tally {
    fn from(census: &Census) -> Tally {
        Tally {
            nodes: census.nodes.to_string(),
            games: census.games().to_string(),
            wins: census.wins.to_string(),
            draws: census.draws.to_string(),
            losses: census.losses.to_string(),
            depth: census.depth(),
            complete: census.complete,
        }
    }
}
