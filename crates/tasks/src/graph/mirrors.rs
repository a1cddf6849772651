//! Moves that lead to mirror images of each other.

use plytree_core::Game;
use rustc_hash::FxHashMap;

/// For each move, the place in `moves` of the first that leads to the same board, turned or mirrored.
pub fn first_mirror_images<G: Game>(game: &G, state: &G::State, moves: &[G::Move]) -> Vec<usize> {
    let mut first_with_key: FxHashMap<G::Key, usize> = FxHashMap::default();
    let mut firsts = Vec::with_capacity(moves.len());
    for (place, &mv) in moves.iter().enumerate() {
        let key = game.folded_key(&game.play(state, mv));
        firsts.push(*first_with_key.entry(key).or_insert(place));
    }
    firsts
}

/// Of moves that lead to mirror images, it keeps the first.
pub fn fold_moves<G: Game>(game: &G, state: &G::State, moves: &mut Vec<G::Move>) {
    let firsts = first_mirror_images(game, state, moves);
    *moves = (0..moves.len()).filter(|&place| firsts[place] == place).map(|place| moves[place]).collect();
}
