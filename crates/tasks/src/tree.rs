//! A tree of positions with their values, a node at a time. It holds only one line of play, so a tree may be of any size.

use std::vec;

use nanoserde::SerJson;
use plytree_core::search::{Budget, Solver, Stop};
use plytree_core::{Game, Notation};

use crate::clock::Clock;
use crate::graph::{Extent, PositionGraph, Sameness, fold_moves};
use crate::search_time::SearchTime;
use crate::value::{GameResult, ValuedPosition, margin_of, plies_of};

/// The most lines of text that stay readable.
pub const READABLE_LINES: usize = 100;
pub(crate) const DEPTH_FOR_DATA: usize = 2;

/// How far down a tree or a graph goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// `usize::MAX` is to the end.
    Moves(usize),
    /// As far as fits in [`READABLE_LINES`].
    ForReading,
    /// Two moves. A graph has all of a small game.
    ForData,
}

pub struct TreeRequest<G: Game> {
    pub root: G::State,
    pub depth: Depth,
    /// Of moves that lead to mirror images, only the first is shown.
    pub folds: bool,
    /// For all the searching together.
    pub seconds: f64,
}

/// Goes through a tree depth first, each node before its children.
pub struct TreeWalk<G: Game> {
    depth: usize,
    folds: bool,
    time: SearchTime,
    /// From the root down to the node that was visited last.
    path: Vec<Ancestor<G>>,
    /// The node that is being valued.
    next: Option<ValuedPosition<G>>,
    /// See [`Visit::is_last`].
    is_last: Vec<bool>,
}

struct Ancestor<G: Game> {
    position: ValuedPosition<G>,
    moves_left: vec::IntoIter<G::Move>,
}

/// A node as the walk comes to it.
pub struct Visit<'a, G: Game> {
    pub position: &'a ValuedPosition<G>,
    /// For each node on the way here, the root left out: whether it is its parent's last child.
    pub is_last: &'a [bool],
    /// Its children follow, or it has none. Otherwise it lies at the depth limit.
    pub is_open: bool,
}

/// A node as plain data. In JSON an open node has one more field, `children`, with a list of these.
#[derive(Clone, Debug, PartialEq, SerJson)]
pub struct TreeNode {
    /// The root has none.
    #[nserde(rename = "move")]
    #[nserde(serialize_none_as_null)]
    pub mv: Option<String>,
    /// For the player to move in this node.
    pub result: GameResult,
    #[nserde(serialize_none_as_null)]
    pub plies: Option<u32>,
    pub within: Option<u32>,
    pub margin: Option<i32>,
}

impl<G: Game> TreeWalk<G> {
    pub fn new(game: &G, request: TreeRequest<G>) -> Self {
        let depth = match request.depth {
            Depth::Moves(depth) => depth,
            Depth::ForData => DEPTH_FOR_DATA,
            Depth::ForReading => {
                let sameness = Sameness { merges: false, folds: request.folds };
                let extent = Extent { most_nodes: READABLE_LINES, ..Extent::WHOLE };
                PositionGraph::new(game, &request.root, sameness, extent).depth
            }
        };
        TreeWalk {
            depth,
            folds: request.folds,
            time: SearchTime { seconds_left: request.seconds },
            path: Vec::new(),
            next: Some(ValuedPosition::root(request.root)),
            is_last: Vec::new(),
        }
    }

    /// `None` after the last node. It fails only with [`Stop::Budget`], and can then be asked again.
    pub fn next_node(
        &mut self,
        solver: &mut dyn Solver<G>,
        budget: &mut dyn Budget,
        clock: Clock,
    ) -> Result<Option<Visit<'_, G>>, Stop> {
        let Some(mut position) = self.next.take().or_else(|| self.advance(solver.game())) else {
            return Ok(None);
        };
        match self.time.value(solver, &position.state, budget, clock) {
            Ok(value) => position.value = value,
            Err(stop) => {
                self.next = Some(position);
                return Err(stop);
            }
        }

        let game = solver.game();
        let is_open = self.path.len() < self.depth || game.outcome(&position.state).is_some();
        let mut moves = if is_open { game.moves(&position.state) } else { Vec::new() };
        if self.folds {
            fold_moves(game, &position.state, &mut moves);
        }
        self.path.push(Ancestor { position, moves_left: moves.into_iter() });
        Ok(self.path.last().map(|last| Visit { position: &last.position, is_last: &self.is_last, is_open }))
    }

    /// The next child of the deepest node that has one left.
    fn advance(&mut self, game: &G) -> Option<ValuedPosition<G>> {
        loop {
            let depth = self.path.len();
            let parent = self.path.last_mut()?;
            if let Some(mv) = parent.moves_left.next() {
                self.is_last.truncate(depth - 1);
                self.is_last.push(parent.moves_left.len() == 0);
                return Some(parent.position.after(game, mv));
            }
            self.path.pop();
        }
    }

    /// Whether every node has been visited.
    pub fn is_complete(&self) -> bool {
        self.next.is_none() && self.path.iter().all(|ancestor| ancestor.moves_left.len() == 0)
    }

    /// The other nodes get what the solver knows already, as when the time has run out.
    pub fn stop_searching(&mut self) {
        self.time.seconds_left = 0.0;
    }
}

impl<G: Notation> Visit<'_, G> {
    /// How many moves below the root.
    pub fn depth(&self) -> usize {
        self.is_last.len()
    }

    pub fn result(&self, game: &G) -> TreeNode {
        let value = self.position.value;
        TreeNode {
            mv: self.position.last_move.map(|played| game.write_move(played.mv)),
            result: GameResult::of(value),
            plies: plies_of(game, &self.position.state, value),
            within: value.within(),
            margin: margin_of(game, value),
        }
    }
}
