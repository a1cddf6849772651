//! The positions below one.

use plytree_core::{Game, Outcome, Player};
use rustc_hash::FxHashSet;

/// A game's own key may not say who is to move, and a question does.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct PositionKey<Key> {
    board: Key,
    to_move: Player,
}

pub(super) fn key_of<G: Game>(game: &G, state: &G::State) -> PositionKey<G::Key> {
    PositionKey { board: game.key(state), to_move: game.to_move(state) }
}

pub(super) fn wins_at_once<G: Game>(game: &G, state: &G::State, mv: G::Move) -> bool {
    game.outcome(&game.play(state, mv)) == Some(Outcome::Win(game.to_move(state)))
}

/// `start` and the unfinished positions up to `plies` below it, each once and the nearest first. It stops at `most`.
pub(super) fn below<G: Game>(game: &G, start: &G::State, plies: u32, most: usize) -> Vec<G::State> {
    let mut found = vec![start.clone()];
    let mut seen = FxHashSet::default();
    let mut layer = 0..1;
    for _ in 0..plies {
        for index in layer.clone() {
            for mv in game.moves(&found[index]) {
                if found.len() >= most {
                    return found;
                }
                let next = game.play(&found[index], mv);
                if game.outcome(&next).is_none() && seen.insert(key_of(game, &next)) {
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

/// At most `most` of the items, evenly spaced.
pub(super) fn spread<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    items.iter().step_by(items.len().div_ceil(most).max(1))
}

/// How many moves, up to `most`, the game lasts if each side always makes its first.
pub(super) fn first_line<G: Game>(game: &G, start: &G::State, most: u32) -> usize {
    let next = |state: &G::State| game.moves(state).first().map(|&mv| game.play(state, mv));
    std::iter::successors(Some(start.clone()), next).skip(1).take(most as usize).count()
}
