//! What a lesson searches: a tree of numbers or a game, without its types, so that one copy of the code serves all.

use std::rc::Rc;

use super::Number;
use crate::ui::diagram::Portrait;

/// A node of the tree.
pub trait Spot {
    fn child_count(&self) -> usize;

    fn child(&self, place: usize) -> Rc<dyn Spot>;

    /// What it is worth as a leaf, to the player to move.
    fn worth(&self, is_max: bool) -> Number;

    /// The same for nodes that are worth the same to their player, whatever their leaves.
    fn key(&self, is_max: bool) -> Vec<u8>;

    /// The move that leads to it, or what the user called it.
    fn name(&self) -> String;

    fn portrait(&self) -> Option<Portrait> {
        None
    }
}

#[derive(Clone)]
pub struct Subject {
    pub root: Rc<dyn Spot>,
    /// Where the search stops short of the end and estimates.
    pub depth: Option<usize>,
    pub is_game: bool,
    /// What the numbers mean, with MAX and with MIN at the root.
    pub legends: [String; 2],
}

impl Subject {
    pub fn new(root: Rc<dyn Spot>, depth: Option<usize>, is_game: bool) -> Subject {
        Subject { root, depth, is_game, legends: Default::default() }
    }

    pub fn child_count(&self, spot: &dyn Spot, ply: usize) -> usize {
        if self.depth == Some(ply) { 0 } else { spot.child_count() }
    }

    pub fn children<'a>(&self, spot: &'a dyn Spot, ply: usize) -> impl Iterator<Item = Rc<dyn Spot>> + use<'a> {
        (0..self.child_count(spot, ply)).map(|place| spot.child(place))
    }

    /// A leaf's worth to the player to move.
    pub fn leaf(&self, spot: &dyn Spot, ply: usize, is_max: bool) -> Option<Number> {
        (self.child_count(spot, ply) == 0).then(|| spot.worth(is_max))
    }

    /// Calls `visit` with each node and its ply, parents first and from the left, until it says no.
    pub fn all(&self, visit: &mut dyn FnMut(&dyn Spot, usize) -> bool) -> bool {
        let mut path: Vec<(Rc<dyn Spot>, usize)> = vec![(self.root.clone(), 0)];
        while let Some((spot, next)) = path.pop() {
            if next == 0 && !visit(&*spot, path.len()) {
                return false;
            }
            if next < self.child_count(&*spot, path.len()) {
                let child = spot.child(next);
                path.extend([(spot, next + 1), (child, 0)]);
            }
        }
        true
    }

    pub fn has_at_most(&self, mut nodes: usize) -> bool {
        self.all(&mut |_, _| nodes.checked_sub(1).map(|fewer| nodes = fewer).is_some())
    }
}
