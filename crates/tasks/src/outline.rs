//! The part of a wide tree that matters: a few moves in each position, and "+N more" for the rest.
//! Below a proven win, that is its proof.

use std::collections::VecDeque;

use plytree_core::Game;
use plytree_core::search::{Analysis, Budget, Solver, Stop, Value, Verdict};
use plytree_core::tree::{NodeId, Tree};

use crate::clock::{Clock, Deadline, settle};
use crate::tree::READABLE_LINES;
use crate::value::ValuedPosition;

/// With more moves, not even one row of a tree stays readable.
const MOST_MOVES_IN_FULL: usize = 32;
/// An outline finishes the node that it has begun, so this leaves room for that.
pub const READABLE_NODES: usize = READABLE_LINES / 2;
/// Each node gets this part of the time that is left.
const SHARE: f64 = 0.15;

/// Whether the tree of this position can be read only as an outline.
pub fn is_too_wide<G: Game>(game: &G, state: &G::State) -> bool {
    game.moves(state).len() > MOST_MOVES_IN_FULL
}

/// What a proof needs of a position's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProofStep {
    /// The player to move wins, and one way to do so is enough.
    OneWin,
    /// The player to move loses, and each defence that matters needs its answer.
    EveryDefence,
    /// Nobody is proven to win.
    Candidates,
}

impl ProofStep {
    pub fn of(value: Value) -> ProofStep {
        match value.verdict() {
            Some(Verdict::Win) => ProofStep::OneWin,
            Some(Verdict::Loss) => ProofStep::EveryDefence,
            Some(Verdict::Draw) | None => ProofStep::Candidates,
        }
    }

    /// How many moves are shown, where a [ranking](Analysis::ranking) says that `leading` of them matter.
    pub fn moves_shown(self, leading: usize) -> usize {
        if self == ProofStep::OneWin { 1 } else { leading }
    }
}

pub struct OutlineRequest<G: Game> {
    pub root: G::State,
    /// It grows row by row until it has this many nodes, or a few more.
    pub most_nodes: usize,
    /// For all the searching together.
    pub seconds: f64,
}

/// An outline that is being worked out.
pub struct Outline<G: Game> {
    tree: Tree<OutlineNode<G>>,
    most_nodes: usize,
    seconds_left: f64,
    /// The nodes whose children are still to be added.
    waiting: VecDeque<NodeId>,
    paused: Option<NodeSearch<G>>,
}

#[derive(Clone)]
pub enum OutlineNode<G: Game> {
    Position(ValuedPosition<G>),
    /// It stands for this many moves that are not shown.
    More(usize),
}

struct NodeSearch<G: Game> {
    id: NodeId,
    position: ValuedPosition<G>,
    analysis: Analysis<G>,
    seconds_left: f64,
}

impl<G: Game> Outline<G> {
    pub fn new(request: OutlineRequest<G>) -> Self {
        let tree = Tree::new(OutlineNode::Position(ValuedPosition::root(request.root)));
        Outline {
            waiting: VecDeque::from([tree.root()]),
            tree,
            most_nodes: request.most_nodes,
            seconds_left: request.seconds,
            paused: None,
        }
    }

    /// It fails only with [`Stop::Budget`], and can then be run again.
    pub fn run(&mut self, solver: &mut dyn Solver<G>, budget: &mut dyn Budget, clock: Clock) -> Result<(), Stop> {
        let is_proven = |analysis: &Analysis<G>| analysis.value() != Value::Unknown;
        while let Some(mut search) = self.paused.take().or_else(|| self.next_search(solver.game())) {
            let for_outline = Deadline::after(self.seconds_left, clock);
            let for_node = Deadline::after(search.seconds_left.min(self.seconds_left), clock);
            if let Err(stop) = settle(&mut search.analysis, solver, budget, for_node, clock, &is_proven) {
                self.seconds_left = for_outline.seconds_left(clock);
                search.seconds_left = for_node.seconds_left(clock);
                self.paused = Some(search);
                return Err(stop);
            }
            if !for_outline.has_passed(clock) {
                search.analysis.add_guess(solver);
            }
            self.seconds_left = for_outline.seconds_left(clock);
            self.add_children(solver.game(), search);
        }
        Ok(())
    }

    /// The other nodes get what the solver sees at a glance, as when the time has run out.
    pub fn stop_searching(&mut self) {
        self.seconds_left = 0.0;
    }

    pub fn result(&self) -> &Tree<OutlineNode<G>> {
        &self.tree
    }

    fn next_search(&mut self, game: &G) -> Option<NodeSearch<G>> {
        if self.tree.node_count() >= self.most_nodes {
            return None;
        }
        let id = self.waiting.pop_front()?;
        let OutlineNode::Position(position) = self.tree[id].clone() else { unreachable!("only positions wait") };
        let analysis = Analysis::new(game, position.state.clone());
        Some(NodeSearch { id, position, analysis, seconds_left: SHARE * self.seconds_left })
    }

    fn add_children(&mut self, game: &G, search: NodeSearch<G>) {
        let NodeSearch { id, mut position, analysis, .. } = search;
        position.value = position.value.sharpened(analysis.value());
        let is_root = id == self.tree.root();
        let moves = game.moves(&position.state);
        let values: Vec<Value> = analysis.child_values().collect();

        let ranking = analysis.ranking();
        let mut shown = if ranking.places.is_empty() { (0..moves.len()).collect() } else { ranking.places };
        if analysis.is_wide() {
            // The root is what was asked about, so it shows its choices even where one would prove it.
            let step = if is_root { ProofStep::Candidates } else { ProofStep::of(position.value) };
            shown.truncate(step.moves_shown(ranking.leading));
        }
        for &place in &shown {
            let child = ValuedPosition { value: values[place], ..position.after(game, moves[place]) };
            let child = self.tree.add(id, OutlineNode::Position(child));
            if is_root || position.value != Value::Unknown {
                self.waiting.push_back(child);
            }
        }
        if shown.len() < moves.len() {
            self.tree.add(id, OutlineNode::More(moves.len() - shown.len()));
        }
        self.tree[id] = OutlineNode::Position(position);
    }
}
