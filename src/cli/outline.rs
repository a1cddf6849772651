//! The part of a wide tree that matters: a few moves in each position, and "+N more" for the rest.

use std::collections::VecDeque;

use plytree_core::Game;
use plytree_core::search::{Analysis, Budget, Position, Solver, Stop, Value, Verdict};
use plytree_core::tree::{NodeId, Tree};

use super::timer::Timer;

/// The root gets this part of the time, and each other node this part of what is left.
const SHARE: f64 = 0.15;

pub(super) enum Item<G: Game> {
    Node(Position<G>, Value),
    More(usize),
}

/// Row by row, until it has about `most` nodes. Below a proven win it is the proof.
pub(super) fn outline<G: Game>(
    solver: &mut dyn Solver<G>,
    root: &G::State,
    most: usize,
    seconds: f64,
) -> Tree<Item<G>> {
    let (game, clock) = (solver.game().clone(), Timer::new(seconds));
    let mut tree: Tree<Item<G>> = Tree::new(Item::Node(Position::root(root.clone()), Value::Unknown));
    let mut waiting: VecDeque<NodeId> = VecDeque::from([tree.root()]);
    while let Some(id) = waiting.pop_front().filter(|_| tree.node_count() < most) {
        let is_root = id == tree.root();
        let Item::Node(position, value) = &mut tree[id] else { continue };
        let position: Position<G> = Position::clone(position);
        let mut analysis = Analysis::new(&game, position.state.clone());
        settle(&mut analysis, solver, SHARE * clock.seconds_left(), &|analysis| analysis.value() != Value::Unknown);
        if !clock.is_over() {
            analysis.add_guess(solver);
        }
        *value = value.sharpened(analysis.value());
        let is_won = value.verdict() == Some(Verdict::Win);
        let moves: Vec<(G::Move, Value)> =
            game.moves(&position.state).into_iter().zip(analysis.child_values()).collect();
        let (ranking, is_proven) = (analysis.ranking(), value.verdict().is_some());
        let mut shown = if ranking.places.is_empty() { (0..moves.len()).collect() } else { ranking.places };
        if analysis.is_wide() {
            shown.truncate(if is_won && !is_root { 1 } else { ranking.leading });
        }
        for &place in &shown {
            let child = tree.add(id, Item::Node(position.after(&game, moves[place].0), moves[place].1));
            waiting.extend((is_proven || is_root).then_some(child));
        }
        if shown.len() < moves.len() {
            tree.add(id, Item::More(moves.len() - shown.len()));
        }
    }
    tree
}

/// Analyses for so long. A wide position stops as soon as `is_enough`, since its other moves may never be proven.
pub(super) fn settle<G: Game>(
    analysis: &mut Analysis<G>,
    solver: &mut dyn Solver<G>,
    seconds: f64,
    is_enough: &dyn Fn(&Analysis<G>) -> bool,
) {
    const NODES_PER_LOOK: u64 = 50_000;
    let (mut timer, is_wide) = (Timer::new(seconds), analysis.is_wide());
    if analysis.glance(solver, &mut timer).is_err() {
        return;
    }
    loop {
        let mut nodes = 0;
        // The nodes of a wide game can be too dear to go by the hundred between looks at the clock.
        let mut budget = || {
            nodes += 1;
            timer.is_spent() || (is_wide && (nodes > NODES_PER_LOOK || timer.is_over()))
        };
        if analysis.run(solver, &mut budget) != Err(Stop::Budget) || timer.is_over() || is_enough(analysis) {
            return;
        }
    }
}
