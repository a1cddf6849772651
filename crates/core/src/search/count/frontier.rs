//! The unfinished positions of a ply. Each is kept as a move from the ply before, which has far fewer.

use super::reached::{Lines, Reached};
use crate::Game;

/// The children of so many parents are kept together, so that those are in the cache when they are wanted.
const FAMILY_PARENTS: usize = 4096;

/// How a position is reached. Only the root has no move.
#[derive(Clone, Copy)]
pub(super) struct Way<Move> {
    /// Its place in the ply before.
    pub parent: u32,
    pub mv: Option<Move>,
}

/// Positions by the families of their parents.
pub(super) struct Children<Move> {
    families: Vec<Reached<Way<Move>>>,
    len: usize,
    bytes: usize,
}

impl<Move> Default for Children<Move> {
    fn default() -> Self {
        Children { families: Vec::new(), len: 0, bytes: 0 }
    }
}

impl<Move> Children<Move> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn push(&mut self, way: Way<Move>, lines: &Lines) {
        let index = way.parent as usize / FAMILY_PARENTS;
        if index >= self.families.len() {
            self.families.resize_with(index + 1, Reached::default);
        }
        let family = &mut self.families[index];
        self.bytes -= family.bytes(0);
        if family.is_full() {
            family.grow(0);
        }
        family.push(way, lines);
        self.bytes += family.bytes(0);
        self.len += 1;
    }
}

struct Family<G: Game> {
    parents: Vec<G::State>,
    children: Reached<Way<G::Move>>,
}

impl<G: Game> Family<G> {
    fn state(&self, game: &G, way: Way<G::Move>) -> G::State {
        let parent = &self.parents[way.parent as usize % FAMILY_PARENTS];
        way.mv.map_or_else(|| parent.clone(), |mv| game.play(parent, mv))
    }
}

pub(super) struct Waiting<'a, G: Game> {
    pub state: G::State,
    pub place: u32,
    pub lines: &'a Lines,
}

#[derive(Default)]
struct Cursor {
    family: usize,
    child: usize,
    /// Among all children.
    place: u32,
}

pub(super) struct Frontier<G: Game> {
    families: Vec<Family<G>>,
    len: usize,
    bytes: usize,
    cursor: Cursor,
}

fn state_bytes<G: Game>(game: &G) -> usize {
    size_of::<G::State>() + game.heap_bytes()
}

impl<G: Game> Frontier<G> {
    pub fn of_root(root: G::State) -> Self {
        let mut children = Reached::default();
        children.push(Way { parent: 0, mv: None }, &[1]);
        Frontier {
            families: vec![Family { parents: vec![root], children }],
            len: 1,
            bytes: 0,
            cursor: Cursor::default(),
        }
    }

    pub fn next(&mut self, game: &G) -> Option<Waiting<'_, G>> {
        let cursor = &mut self.cursor;
        while cursor.child == self.families.get(cursor.family)?.children.items().len() {
            cursor.family += 1;
            cursor.child = 0;
        }
        let family = &self.families[cursor.family];
        let state = family.state(game, family.children.items()[cursor.child]);
        let waiting = Waiting { state, place: cursor.place, lines: family.children.lines(cursor.child) };
        cursor.child += 1;
        cursor.place += 1;
        Some(waiting)
    }

    pub fn rewind(&mut self) {
        self.cursor = Cursor::default();
    }

    /// Its positions become the parents of these.
    pub fn advance(&mut self, game: &G, children: Children<G::Move>) {
        // Each old family is let go as soon as it is used.
        let mut states = std::mem::take(&mut self.families).into_iter().flat_map(|family| {
            (0..family.children.items().len()).map(move |child| family.state(game, family.children.items()[child]))
        });
        self.bytes = 0;
        for mut children in children.families {
            let mut parents = Vec::with_capacity(self.len.min(FAMILY_PARENTS));
            parents.extend(states.by_ref().take(FAMILY_PARENTS));
            children.shrink();
            self.bytes += parents.capacity() * state_bytes(game) + children.bytes(0);
            self.families.push(Family { parents, children });
        }
        self.len = children.len;
        self.rewind();
    }

    /// About how many moves its positions have together.
    pub fn likely_moves(&mut self, game: &G) -> usize {
        let each = self.next(game).map_or(0, |first| game.moves(&first.state).len());
        self.rewind();
        self.len.saturating_mul(each)
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The most that it holds while it [advances](Frontier::advance), without the new children.
    pub fn bytes_to_advance(&self, game: &G) -> usize {
        let all = self.len.saturating_mul(state_bytes(game));
        all.max(self.bytes).saturating_add(self.len.min(FAMILY_PARENTS) * state_bytes(game))
    }
}
