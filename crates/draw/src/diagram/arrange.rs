//! Where a diagram's figures stand.
//!
//! The work is done as if the diagram were upright: `x` runs across the rows, and `y` from the root to the leaves.

use plytree_core::tree::NodeId;

use super::siblings::{Slot, extent};
use super::{Diagram, Look};
use crate::{Point, Rect, point};

/// How many times its least width a tree may be spread.
const MOST_STRETCH: f32 = 1.9;

/// Measured from the diagram's top left corner.
pub struct Arrangement {
    /// Each figure's outline, by node index.
    pub places: Vec<Rect>,
    /// Each row's middle.
    pub rows: Vec<f32>,
    pub size: Point,
    pub look: Look,
    /// A graph's players each have a lane, and its edges go between them.
    pub has_lanes: bool,
    /// For each of a graph's edges: where it enters and leaves the layers that it skips.
    pub bends: Vec<Vec<Point>>,
}

impl Arrangement {
    /// A figure's outline, with the diagram's corner at `origin`.
    pub fn place(&self, id: NodeId, origin: Point) -> Rect {
        self.places[id.index()].moved(origin)
    }

    /// How many times too big it is for `room`, or 1 if it fits.
    pub(crate) fn overflow(&self, room: Point) -> f32 {
        (self.size.x / room.x).max(self.size.y / room.y).max(1.0)
    }
}

fn least_width(slots: &[Slot]) -> f32 {
    let extent = extent(slots, 1.0);
    extent.right - extent.left
}

impl Diagram {
    /// The roomiest upright look in which it is no wider than this.
    pub fn look_within(&self, width: f32) -> Option<Look> {
        let order = self.top_down();
        Look::UPRIGHT.into_iter().find(|&look| least_width(&self.slots(&order, look)) <= width)
    }

    /// As tight as it takes, and then spread out into `room`, with edges of at most `longest_edge`.
    pub fn arrange(&self, room: Point, longest_edge: f32) -> Arrangement {
        let Some(graph) = &self.graph else {
            let look = self.look_within(room.x).unwrap_or_default();
            return self.arrange_tree(look, room, longest_edge);
        };
        let upright = self.arrange_layers(graph, Look::default(), room);
        let sideways = self.arrange_layers(graph, Look::SIDEWAYS, room);
        if sideways.overflow(room) < upright.overflow(room) { sideways } else { upright }
    }

    pub fn arrange_as(&self, look: Look, room: Point, longest_edge: f32) -> Arrangement {
        match &self.graph {
            Some(graph) => self.arrange_layers(graph, look, room),
            None => self.arrange_tree(look, room, longest_edge),
        }
    }

    fn arrange_tree(&self, look: Look, room: Point, longest_edge: f32) -> Arrangement {
        let room = look.turn(room);
        let order = self.top_down();
        let slots = self.slots(&order, look);
        let rows = self.stack_rows(&order, look, room.y, longest_edge);
        let stretch = (room.x / least_width(&slots)).clamp(1.0, MOST_STRETCH);
        let extent = extent(&slots, stretch);

        let mut places = vec![Rect::default(); order.len()];
        for id in order {
            // A column keeps its shape however far its parents are spread.
            let anchor = self.column_parent(id, look).unwrap_or(id);
            let x = slots[anchor.index()].x * (stretch - 1.0) + slots[id.index()].x - extent.left;
            let centre = look.turn(point(x, rows.y(id)));
            let size = self.outline_size(&self.tree[id], look);
            places[id.index()] = Rect::around(centre, size.x, size.y);
        }
        let size = look.turn(point(extent.right - extent.left, rows.height));
        Arrangement { places, rows: rows.middles, size, look, has_lanes: false, bends: Vec::new() }
    }
}
