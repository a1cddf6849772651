//! Where a tree's figures stand across their rows: each subtree as near to its siblings as it can.

use plytree_core::tree::NodeId;

use super::{Density, Diagram, Figure, Outline, SMALL_NOTE};
use crate::contour::{Contour, Span};

/// How far down its edge a label stands.
pub(super) const LABEL_PLACE: f32 = 0.64;
/// A column of leaves hangs from a trunk, which is this far to its left.
pub(super) const TWIG: f32 = 10.0;
const TALLEST_COLUMN: usize = 5;

/// A figure's place in its row.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    /// From the root.
    pub x: f32,
    /// From `x`, with its words.
    span: Span<f32>,
}

/// How far the figures reach from the root, when their distances from it are multiplied by `stretch`.
pub(super) fn extent(slots: &[Slot], stretch: f32) -> Span<f32> {
    slots.iter().map(|slot| slot.span.shifted(slot.x * stretch)).fold(Span::default(), Span::union)
}

impl Diagram {
    /// Whether a node's children are bare leaves that stand one above the other.
    pub fn has_column(&self, id: NodeId, density: Density) -> bool {
        let children = self.tree.children(id);
        density.is_tight
            && (2..=TALLEST_COLUMN).contains(&children.len())
            && children.iter().all(|&child| self.is_bare_leaf(child))
    }

    /// Its parent, if it stands in a column.
    pub(super) fn column_parent(&self, id: NodeId, density: Density) -> Option<NodeId> {
        self.tree.parent(id).filter(|&parent| self.has_column(parent, density))
    }

    fn is_bare_leaf(&self, id: NodeId) -> bool {
        let figure = &self.tree[id];
        let has_words = figure.keeps_room_for_notes || !figure.name.is_empty() || !figure.label.is_empty();
        matches!(figure.outline, Outline::Round) && self.tree.children(id).is_empty() && !has_words
    }

    /// Each figure's slot, by node index. In `order`, parents come before their children.
    pub(super) fn slots(&self, order: &[NodeId], density: Density) -> Vec<Slot> {
        let mut slots = vec![Slot::default(); order.len()];
        let mut contours = vec![Contour::default(); order.len()];

        // From the leaves up, place each node's children relative to it.
        for &id in order.iter().rev() {
            slots[id.index()].span = self.own_span(&self.tree[id], density);
            contours[id.index()] = if self.has_column(id, density) {
                self.place_column(id, density, &mut slots)
            } else {
                self.place_side_by_side(id, density, &mut slots, &mut contours)
            };
        }

        // From the root down, add up those distances.
        for &id in order {
            if let Some(parent) = self.tree.parent(id) {
                slots[id.index()].x += slots[parent.index()].x;
            }
        }
        slots
    }

    /// The room for a figure, its words and the label of its edge.
    fn own_span(&self, figure: &Figure, density: Density) -> Span<f32> {
        let reach = self.reach(figure, density).upright(density);
        let span = Span { left: -reach.left, right: reach.right };
        if figure.label.is_empty() || density.is_sideways {
            return span;
        }
        // Edges are closer together where their labels stand than at their ends.
        let half = (SMALL_NOTE.width(&figure.label) + 6.0) / LABEL_PLACE / 2.0;
        span.union(Span { left: -half, right: half })
    }

    /// Packs the children's subtrees, and centres them under `parent`. Their own contours are used up.
    fn place_side_by_side(
        &self,
        parent: NodeId,
        density: Density,
        slots: &mut [Slot],
        contours: &mut [Contour<f32>],
    ) -> Contour<f32> {
        let gap = if density.has_small_leaves { 2.0 } else { 7.0 };
        let children = self.tree.children(parent);
        let mut contour = Contour::default();
        let mut last = 0.0;
        for child in children {
            let below = std::mem::take(&mut contours[child.index()]);
            last = contour.append(slots[child.index()].span, &below, gap);
            slots[child.index()].x = last;
        }
        let middle = last / 2.0;
        for child in children {
            slots[child.index()].x -= middle;
        }
        contour.shift(-middle);
        contour
    }

    /// Lines the leaves up on their left, and centres them and their trunk under `parent`.
    fn place_column(&self, parent: NodeId, density: Density, slots: &mut [Slot]) -> Contour<f32> {
        let leaves = self.tree.children(parent);
        let widest = leaves.iter().map(|&leaf| self.outline_size(&self.tree[leaf], density).x).fold(0.0, f32::max);
        let half = (widest + TWIG) / 2.0;
        for leaf in leaves {
            let radius = -slots[leaf.index()].span.left;
            let span = Span { left: -(radius + TWIG), right: radius };
            slots[leaf.index()] = Slot { x: TWIG - half + radius, span };
        }
        let mut contour = Contour::default();
        contour.append(Span { left: -half, right: half }, &Contour::default(), 0.0);
        contour
    }
}
