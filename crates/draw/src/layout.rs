//! A tidy layout that is mended along one path when a node opens.
//!
//! Each node keeps its distance from its parent and the contour of its subtree. Neither depends
//! on anything above it, so any node can be shown as the root. Widths are in slots: neighbours
//! stand at least one apart.

use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use plytree_core::tree::NodeId;

use crate::contour::Contour;
pub use crate::contour::Span;

/// The distance between neighbours.
const SLOT: f64 = 1.0;
/// The places in [`Sight::beyond`].
const LEFT: usize = 0;
const ABOVE: usize = 1;
const BELOW: usize = 2;
const RIGHT: usize = 3;

#[derive(Clone, Debug, Default)]
struct Place {
    parent: Option<NodeId>,
    children: Vec<NodeId>,
    /// From its parent.
    offset: f64,
    /// How far the children's middle is from straight below.
    lean: f64,
    contour: Contour<f64>,
    /// That of the contour, kept at hand for every frame.
    extent: Span,
    descendants: usize,
}

/// A node and where it stands, measured from the node shown as the root.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placed {
    pub id: NodeId,
    pub x: f64,
    pub depth: usize,
}

/// What a window onto the layout holds.
#[derive(Debug, Default)]
pub struct Sight {
    pub nodes: Vec<Placed>,
    /// Parent and child of each edge that may cross the window.
    pub edges: Vec<(Placed, Placed)>,
    /// How many nodes lie to the left, above, below and to the right.
    pub beyond: [usize; 4],
}

/// The part of the layout that is on screen.
struct Window {
    across: RangeInclusive<f64>,
    down: RangeInclusive<f64>,
}

impl Window {
    /// On which side it lies, if all of `span` is outside from the row `depth` to `rows_below` further down.
    fn side_beyond(&self, span: Span, depth: usize, rows_below: usize) -> Option<usize> {
        if span.right < *self.across.start() {
            Some(LEFT)
        } else if ((depth + rows_below) as f64) < *self.down.start() {
            Some(ABOVE)
        } else if depth as f64 > *self.down.end() {
            Some(BELOW)
        } else if span.left > *self.across.end() {
            Some(RIGHT)
        } else {
            None
        }
    }

    fn may_show_edge(&self, parent: Placed, child: Placed) -> bool {
        child.depth as f64 >= *self.down.start()
            && parent.x.max(child.x) >= *self.across.start()
            && parent.x.min(child.x) <= *self.across.end()
    }
}

#[derive(Debug, Default)]
pub struct Layout {
    /// By node index.
    places: Vec<Place>,
    /// Stands for every node that has no place yet.
    leaf: Place,
}

impl Layout {
    fn place(&self, id: NodeId) -> &Place {
        self.places.get(id.index()).unwrap_or(&self.leaf)
    }

    fn place_mut(&mut self, id: NodeId) -> &mut Place {
        if id.index() >= self.places.len() {
            self.places.resize_with(id.index() + 1, Place::default);
        }
        &mut self.places[id.index()]
    }

    /// The children that are shown; none while the node is closed.
    pub fn children(&self, id: NodeId) -> &[NodeId] {
        &self.place(id).children
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.place(id).parent
    }

    /// How many nodes are shown from `id` down.
    pub fn size(&self, id: NodeId) -> usize {
        self.place(id).descendants + 1
    }

    /// The width of the subtree and the number of rows below its top.
    pub fn bounds(&self, id: NodeId) -> (Span, usize) {
        (self.place(id).extent, self.place(id).contour.height())
    }

    /// Shows exactly these children under `id`. Follow with [`Layout::mend`].
    pub fn set_children(&mut self, id: NodeId, children: Vec<NodeId>) {
        for child in std::mem::take(&mut self.place_mut(id).children) {
            self.place_mut(child).parent = None;
        }
        for &child in &children {
            self.place_mut(child).parent = Some(id);
        }
        let place = self.place_mut(id);
        place.children = children;
        place.lean = 0.0;
    }

    /// Shifts a node's children sideways, at most until the outermost is straight below it.
    pub fn set_lean(&mut self, id: NodeId, lean: f64) {
        self.place_mut(id).lean = lean;
    }

    /// Lays out again the nodes whose children changed, and their ancestors, each once.
    pub fn mend(&mut self, changed: impl IntoIterator<Item = NodeId>) {
        // A child is always newer than its parent, so the highest id is safe to do first.
        let mut waiting: BinaryHeap<usize> = changed.into_iter().map(NodeId::index).collect();
        let mut last_done = None;
        while let Some(index) = waiting.pop() {
            if last_done == Some(index) {
                continue;
            }
            last_done = Some(index);
            let id = NodeId::from_index(index);
            self.arrange(id);
            if let Some(parent) = self.parent(id) {
                waiting.push(parent.index());
            }
        }
    }

    /// Packs the children's subtrees side by side and centres `id` above them.
    fn arrange(&mut self, id: NodeId) {
        let children = std::mem::take(&mut self.place_mut(id).children);
        let mut contour = std::mem::take(&mut self.place_mut(id).contour);
        contour.clear();
        let mut last = 0.0;
        for &child in &children {
            last = contour.append(Span::default(), &self.place(child).contour, SLOT);
            self.place_mut(child).offset = last;
        }

        let middle = (last / 2.0 - self.place(id).lean).clamp(0.0, last);
        for &child in &children {
            self.place_mut(child).offset -= middle;
        }
        contour.shift(-middle);

        let descendants = children.iter().map(|&child| self.size(child)).sum();
        let extent = contour.extent();
        let place = self.place_mut(id);
        *place = Place { children, contour, extent, descendants, ..*place };
    }

    /// Where `id` stands, if it is shown under `root`.
    pub fn locate(&self, root: NodeId, id: NodeId) -> Option<Placed> {
        let mut placed = Placed { id, x: 0.0, depth: 0 };
        let mut node = id;
        while node != root {
            placed.x += self.place(node).offset;
            placed.depth += 1;
            node = self.place(node).parent?;
        }
        Some(placed)
    }

    /// Finds the nodes inside a window without entering the subtrees outside it.
    pub fn look(&self, root: NodeId, across: RangeInclusive<f64>, down: RangeInclusive<f64>) -> Sight {
        let window = Window { across, down };
        let mut sight = Sight::default();
        let mut stack = vec![Placed { id: root, x: 0.0, depth: 0 }];
        while let Some(node) = stack.pop() {
            let place = self.place(node.id);
            // The extra row keeps the edges of a row that is only just above the window.
            let rows_below = place.contour.height() + 1;
            if let Some(side) = window.side_beyond(place.extent.shifted(node.x), node.depth, rows_below) {
                sight.beyond[side] += self.size(node.id);
                continue;
            }
            match window.side_beyond(Span { left: node.x, right: node.x }, node.depth, 0) {
                Some(side) => sight.beyond[side] += 1,
                None => sight.nodes.push(node),
            }
            for &id in place.children.iter().rev() {
                let child = Placed { id, x: node.x + self.place(id).offset, depth: node.depth + 1 };
                if window.may_show_edge(node, child) {
                    sight.edges.push((node, child));
                }
                stack.push(child);
            }
        }
        sight
    }
}

#[cfg(test)]
mod tests {
    use plytree_core::tree::Tree;
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Opens and closes random nodes, mending after each step.
    fn grown(seed: u64) -> (Tree<()>, Layout) {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut tree = Tree::new(());
        let mut layout = Layout::default();
        for _ in 0..120 {
            let id = NodeId::from_index(rng.random_range(0..tree.node_count() as u32) as usize);
            if tree.children(id).is_empty() {
                for _ in 0..rng.random_range(1..6) {
                    tree.add(id, ());
                }
            }
            let close = id != tree.root() && rng.random_bool(0.15);
            layout.set_children(id, if close { Vec::new() } else { tree.children(id).to_vec() });
            layout.mend([id]);
        }
        (tree, layout)
    }

    fn everything(tree: &Tree<()>, layout: &Layout) -> Vec<Placed> {
        layout.look(tree.root(), -1e9..=1e9, 0.0..=1e9).nodes
    }

    #[test]
    fn rows_keep_their_order_a_slot_apart_and_parents_are_centred() {
        for seed in 0..40 {
            let (tree, layout) = grown(seed);
            let nodes = everything(&tree, &layout);
            assert_eq!(nodes.len(), layout.size(tree.root()));
            let mut last_in_row = vec![f64::NEG_INFINITY; nodes.len()];
            for node in nodes {
                assert!(node.x >= last_in_row[node.depth] + 1.0 - 1e-9);
                last_in_row[node.depth] = node.x;
                if let [first, .., last] = layout.children(node.id) {
                    let x = |id| layout.locate(tree.root(), id).unwrap().x;
                    assert!((x(*first) + x(*last) - 2.0 * node.x).abs() < 1e-9);
                }
            }
        }
    }

    #[test]
    fn mending_step_by_step_equals_laying_out_afresh() {
        for seed in 0..40 {
            let (tree, layout) = grown(seed);
            let mut fresh = Layout::default();
            for id in tree.walk(tree.root()) {
                fresh.set_children(id, layout.children(id).to_vec());
            }
            fresh.mend(tree.walk(tree.root()));
            assert_eq!(everything(&tree, &layout), everything(&tree, &fresh));
        }
    }

    #[test]
    fn a_window_holds_what_lies_in_it_and_counts_the_rest() {
        for seed in 0..40 {
            let (tree, layout) = grown(seed);
            let sight = layout.look(tree.root(), -2.0..=3.0, 1.5..=4.0);
            let mut inside = everything(&tree, &layout);
            inside.retain(|node| (-2.0..=3.0).contains(&node.x) && (2..=4).contains(&node.depth));
            assert_eq!(sight.nodes, inside);
            assert_eq!(sight.nodes.len() + sight.beyond.iter().sum::<usize>(), layout.size(tree.root()));
        }
    }
}
