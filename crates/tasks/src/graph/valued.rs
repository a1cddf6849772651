//! Finds the value of every position of a graph.

use plytree_core::Game;
use plytree_core::search::{Budget, Solver, Stop, Value};
use plytree_core::tree::{NodeId, Tree};

use super::PositionGraph;
use crate::clock::Clock;
use crate::search_time::SearchTime;
use crate::value::{PlayedMove, ValuedPosition};

pub struct ValuedGraph<G: Game> {
    pub positions: PositionGraph<G>,
    /// By node index.
    values: Vec<Value>,
    /// The positions that are still to be valued. The last is next.
    waiting: Vec<NodeId>,
    time: SearchTime,
}

impl<G: Game> ValuedGraph<G> {
    /// In this order each search finds the later positions in its table.
    pub fn from_the_end(positions: PositionGraph<G>, seconds: f64) -> Self {
        ValuedGraph {
            values: vec![Value::Unknown; positions.tree.node_count()],
            waiting: positions.tree.ids().collect(),
            positions,
            time: SearchTime { seconds_left: seconds },
        }
    }

    /// In this order the time goes first to what a reader looks at first.
    pub fn from_the_root(positions: PositionGraph<G>, seconds: f64) -> Self {
        let mut graph = Self::from_the_end(positions, seconds);
        graph.waiting.reverse();
        graph
    }

    pub fn run(&mut self, solver: &mut dyn Solver<G>, budget: &mut dyn Budget, clock: Clock) -> Result<(), Stop> {
        while let Some(&id) = self.waiting.last() {
            if budget.is_spent() {
                return Err(Stop::Budget);
            }
            self.values[id.index()] = self.time.value(solver, &self.positions.tree[id].state, budget, clock)?;
            self.waiting.pop();
        }
        Ok(())
    }

    pub fn stop_searching(&mut self) {
        self.time.seconds_left = 0.0;
    }

    pub fn value(&self, id: NodeId) -> Value {
        self.values[id.index()]
    }

    /// Each position under the one from which it is reached soonest.
    pub fn to_tree(&self, game: &G) -> Tree<ValuedPosition<G>> {
        let positions = &self.positions.tree;
        let mut tree = positions.map(|position| ValuedPosition::root(position.state.clone()));
        for id in positions.ids() {
            tree[id].value = self.value(id);
            if let Some(parent) = positions.parent(id) {
                let author = game.to_move(&positions[parent].state);
                tree[id].last_move = positions[id].last_move.map(|mv| PlayedMove { mv, author });
            }
        }
        tree
    }
}
