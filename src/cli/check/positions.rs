//! The positions below one.

use plytree_core::{Game, Player};
use rustc_hash::FxHashSet;

/// A key alone may not say who is to move, and a question does.
pub(super) type Identity<G> = (<G as Game>::Key, Player);

pub(super) fn identity<G: Game>(game: &G, state: &G::State) -> Identity<G> {
    (game.key(state), game.to_move(state))
}

/// `start` and the unfinished positions up to `plies` below it, each once and the nearest first. It stops at `most`.
pub(super) fn from<G: Game>(game: &G, start: &G::State, plies: u32, most: usize) -> Vec<G::State> {
    let (mut found, mut seen) = (vec![start.clone()], FxHashSet::default());
    let mut layer = 0..1;
    for _ in 0..plies {
        for place in layer.clone() {
            for mv in game.moves(&found[place]) {
                let next = game.play(&found[place], mv);
                if found.len() >= most {
                    return found;
                } else if game.outcome(&next).is_none() && seen.insert(identity(game, &next)) {
                    found.push(next);
                }
            }
        }
        layer = layer.end..found.len();
        if layer.is_empty() {
            break;
        }
    }
    found
}
