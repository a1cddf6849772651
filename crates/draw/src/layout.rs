//! A tidy layout (after Reingold and Tilford) that is mended along one path when a node opens.
//!
//! Each node keeps its distance from its parent and the outline of its subtree. Neither depends
//! on anything above it, so any node can be shown as the root. Widths are in slots: neighbours
//! stand at least one apart.

use std::ops::RangeInclusive;

use plytree_core::tree::NodeId;

/// How far a row reaches to the left and right of the subtree's top node.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    pub left: f64,
    pub right: f64,
}

impl Span {
    fn shifted(self, by: f64) -> Span {
        Span { left: self.left + by, right: self.right + by }
    }

    fn union(self, other: Span) -> Span {
        Span { left: self.left.min(other.left), right: self.right.max(other.right) }
    }
}

#[derive(Clone, Debug, Default)]
struct Place {
    parent: Option<NodeId>,
    children: Vec<NodeId>,
    offset: f64,
    /// How far the children's middle is from straight below.
    lean: f64,
    /// One span for each row below this node.
    outline: Vec<Span>,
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

#[derive(Debug, Default)]
pub struct Layout {
    places: Vec<Place>,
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
        (self.place(id).extent, self.place(id).outline.len())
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
        (place.children, place.lean) = (children, 0.0);
    }

    /// Shifts a node's children sideways, at most until the outermost is straight below it.
    pub fn set_lean(&mut self, id: NodeId, lean: f64) {
        self.place_mut(id).lean = lean;
    }

    /// Lays out again the nodes whose children changed, and their ancestors, each once.
    pub fn mend(&mut self, changed: impl IntoIterator<Item = NodeId>) {
        // A child is always newer than its parent, so the highest id is safe to do first.
        let mut waiting: std::collections::BinaryHeap<usize> = changed.into_iter().map(NodeId::index).collect();
        let mut done = None;
        while let Some(number) = waiting.pop() {
            if done.replace(number) != Some(number) {
                self.arrange(NodeId::from_index(number));
                waiting.extend(self.place(NodeId::from_index(number)).parent.map(NodeId::index));
            }
        }
    }

    /// Packs the children's subtrees side by side and centres `id` above them.
    fn arrange(&mut self, id: NodeId) {
        let children = std::mem::take(&mut self.place_mut(id).children);
        let mut outline = std::mem::take(&mut self.place_mut(id).outline);
        outline.clear();
        let mut last = 0.0;
        for &child in &children {
            let rows = || std::iter::once(Span::default()).chain(self.place(child).outline.iter().copied());
            last = outline.iter().zip(rows()).map(|(packed, row)| packed.right - row.left + 1.0).fold(0.0, f64::max);
            for (depth, row) in rows().enumerate() {
                match outline.get_mut(depth) {
                    Some(packed) => packed.right = row.right + last,
                    None => outline.push(row.shifted(last)),
                }
            }
            self.place_mut(child).offset = last;
        }
        let middle = (last / 2.0 - self.place(id).lean).clamp(0.0, last);
        children.iter().for_each(|&child| self.place_mut(child).offset -= middle);
        outline.iter_mut().for_each(|row| *row = row.shifted(-middle));
        let descendants = children.iter().map(|&child| self.size(child)).sum();
        let extent = outline.iter().copied().fold(Span::default(), Span::union);
        let place = self.place_mut(id);
        *place = Place { children, outline, extent, descendants, ..*place };
    }

    /// Where `id` stands, if it is shown under `root`.
    pub fn locate(&self, root: NodeId, id: NodeId) -> Option<Placed> {
        let (mut placed, mut node) = (Placed { id, x: 0.0, depth: 0 }, id);
        while node != root {
            placed.x += self.place(node).offset;
            placed.depth += 1;
            node = self.place(node).parent?;
        }
        Some(placed)
    }

    /// Finds the nodes inside a window without entering the subtrees outside it.
    pub fn look(&self, root: NodeId, across: RangeInclusive<f64>, down: RangeInclusive<f64>) -> Sight {
        let (left, right) = across.into_inner();
        let (top, bottom) = down.into_inner();
        let mut sight = Sight::default();
        let mut stack = vec![Placed { id: root, x: 0.0, depth: 0 }];
        while let Some(node) = stack.pop() {
            let depth = node.depth as f64;
            let side = |span: Span, rows_below: usize| {
                let outside = [span.right < left, depth + (rows_below as f64) < top, depth > bottom, span.left > right];
                outside.iter().position(|&is_outside| is_outside)
            };
            let (extent, rows_below) = self.bounds(node.id);
            // The extra row keeps the edges of a row that is only just above the window.
            if let Some(side) = side(extent.shifted(node.x), rows_below + 1) {
                sight.beyond[side] += self.size(node.id);
                continue;
            }
            match side(Span::default().shifted(node.x), 0) {
                Some(side) => sight.beyond[side] += 1,
                None => sight.nodes.push(node),
            }
            for &id in self.children(node.id).iter().rev() {
                let child = Placed { id, x: node.x + self.place(id).offset, depth: node.depth + 1 };
                if depth + 1.0 >= top && node.x.max(child.x) >= left && node.x.min(child.x) <= right {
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
        let (mut tree, mut layout) = (Tree::new(()), Layout::default());
        for _ in 0..120 {
            let id = NodeId::from_index(rng.random_range(0..tree.node_count() as u32) as usize);
            if tree.children(id).is_empty() {
                (0..rng.random_range(1..6)).for_each(|_| _ = tree.add(id, ()));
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
            tree.walk(tree.root()).for_each(|id| fresh.set_children(id, layout.children(id).to_vec()));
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
