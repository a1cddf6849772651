//! The heart of a tidy tree (after Reingold and Tilford): subtrees are pushed together until their contours nearly touch.
//!
//! [`Layout`](crate::layout::Layout) measures in slots, as `f64`, and a [`Diagram`](crate::diagram::Diagram) in pixels, as `f32`.

use std::ops::{Add, Sub};

/// How far something reaches to the left and to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span<T = f64> {
    pub left: T,
    pub right: T,
}

impl<T: Copy + PartialOrd + Add<Output = T>> Span<T> {
    pub(crate) fn shifted(self, by: T) -> Self {
        Span { left: self.left + by, right: self.right + by }
    }

    /// The narrowest span that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        let left = if other.left < self.left { other.left } else { self.left };
        let right = if other.right > self.right { other.right } else { self.right };
        Span { left, right }
    }
}

/// The edges of all that lies below a node: one span for each row, from its children's down.
#[derive(Clone, Debug, Default)]
pub(crate) struct Contour<T> {
    rows: Vec<Span<T>>,
}

impl<T: Copy + Default + PartialOrd + Add<Output = T> + Sub<Output = T>> Contour<T> {
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// Keeps its memory.
    pub fn clear(&mut self) {
        self.rows.clear();
    }

    /// Adds a subtree on the right, as near as leaves `gap` in every row. Returns how far right it had to move.
    ///
    /// `top` is the subtree's own node, and `below` is that node's contour.
    pub fn append(&mut self, top: Span<T>, below: &Contour<T>, gap: T) -> T {
        let subtree = || std::iter::once(&top).chain(&below.rows);

        let mut offset = T::default();
        for (packed, row) in self.rows.iter().zip(subtree()) {
            let needed = packed.right - row.left + gap;
            if needed > offset {
                offset = needed;
            }
        }

        for (depth, row) in subtree().enumerate() {
            match self.rows.get_mut(depth) {
                Some(packed) => packed.right = row.right + offset,
                None => self.rows.push(row.shifted(offset)),
            }
        }
        offset
    }

    pub fn shift(&mut self, by: T) {
        for row in &mut self.rows {
            *row = row.shifted(by);
        }
    }

    /// How far the widest rows reach. It always includes zero, where the node itself stands.
    pub fn extent(&self) -> Span<T> {
        self.rows.iter().copied().fold(Span::default(), Span::union)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NODE: Span = Span { left: -1.0, right: 1.0 };

    fn over_leaves(count: usize) -> Contour<f64> {
        let mut contour = Contour::default();
        let mut last = 0.0;
        for _ in 0..count {
            last = contour.append(NODE, &Contour::default(), 1.0);
        }
        contour.shift(-last / 2.0);
        contour
    }

    #[test]
    fn a_leaf_stands_above_its_neighbour_s_children() {
        let mut contour = Contour::default();
        assert_eq!(contour.append(NODE, &over_leaves(5), 1.0), 0.0);
        assert_eq!(contour.append(NODE, &over_leaves(0), 1.0), 3.0);
        assert_eq!(contour.extent(), Span { left: -7.0, right: 7.0 });
    }

    #[test]
    fn a_subtree_keeps_clear_of_one_that_is_not_its_neighbour() {
        let mut contour = Contour::default();
        contour.append(NODE, &over_leaves(5), 1.0);
        contour.append(NODE, &over_leaves(0), 1.0);
        assert_eq!(contour.append(NODE, &over_leaves(3), 1.0), 12.0);
        assert_eq!(contour.height(), 2);
    }
}
