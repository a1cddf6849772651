//! The positions below one, and how near the end each is.

use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::Layout;
use crate::catalog::Listed;
use crate::{Game, Player};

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

/// How far positions are from the end: by what is left on the board, or with no board by the longest game from there.
pub(super) struct Sizes<G: Game>(FxHashMap<G::Key, usize>);

impl<G: Listed> Sizes<G> {
    pub fn new() -> Self {
        Sizes(FxHashMap::default())
    }

    pub fn of(&mut self, game: &G, state: &G::State) -> usize {
        Layout::of(game, state).left_to_play().unwrap_or_else(|| self.longest_game(game, state))
    }

    fn longest_game(&mut self, game: &G, start: &G::State) -> usize {
        let mut stack = vec![start.clone()];
        while let Some(state) = stack.pop() {
            if self.0.contains_key(&game.key(&state)) {
                continue;
            }
            let children = game.moves(&state).into_iter().map(|mv| game.play(&state, mv));
            let (known, open): (Vec<_>, Vec<_>) = children.partition(|child| self.0.contains_key(&game.key(child)));
            if open.is_empty() {
                let longest = known.iter().map(|child| self.0[&game.key(child)] + 1).max().unwrap_or(0);
                self.0.insert(game.key(&state), longest);
            } else {
                stack.push(state);
                stack.extend(open);
            }
        }
        self.0[&game.key(start)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Nim;

    #[test]
    fn the_longest_game_takes_the_fewest_stones_each_time() {
        let nim = Nim::taking(&[2, 3]).unwrap();
        assert_eq!(Sizes::new().longest_game(&nim, &nim.start(&[9, 4]).unwrap()), 6);
    }
}
