//! Where a diagram's figures stand.
//!
//! The work is done as if the diagram were upright: `x` runs across the rows, and `y` from the root to the leaves.

use plytree_core::tree::NodeId;

use super::siblings::{Slot, extent};
use super::{Density, Diagram};
use crate::{Point, Rect, point};

/// How many times its least width a tree may be spread.
const MOST_STRETCH: f32 = 1.9;

/// Measured from the diagram's top left corner.
#[derive(Clone)]
pub struct Arrangement {
    /// Each figure's outline, by node index.
    pub places: Vec<Rect>,
    /// Each row's middle.
    pub rows: Vec<f32>,
    pub size: Point,
    pub density: Density,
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
    /// The roomiest upright density in which it is no wider than this.
    pub fn density_within(&self, width: f32) -> Option<Density> {
        let order = self.top_down();
        Density::UPRIGHT.into_iter().find(|&density| least_width(&self.slots(&order, density)) <= width)
    }

    /// As tight as it takes, and then spread out into `room`, with edges of at most `longest_edge`.
    pub fn arrange(&self, room: Point, longest_edge: f32) -> Arrangement {
        let Some(graph) = &self.graph else {
            let density = self.density_within(room.x).unwrap_or_default();
            return self.arrange_tree(density, room, longest_edge);
        };
        let upright = self.arrange_layers(graph, Density::default(), room);
        let sideways = self.arrange_layers(graph, Density::SIDEWAYS, room);
        if sideways.overflow(room) < upright.overflow(room) { sideways } else { upright }
    }

    pub fn arrange_as(&self, density: Density, room: Point, longest_edge: f32) -> Arrangement {
        match &self.graph {
            Some(graph) => self.arrange_layers(graph, density, room),
            None => self.arrange_tree(density, room, longest_edge),
        }
    }

    fn arrange_tree(&self, density: Density, room: Point, longest_edge: f32) -> Arrangement {
        let room = density.turn(room);
        let order = self.top_down();
        let slots = self.slots(&order, density);
        let rows = self.stack_rows(&order, density, room.y, longest_edge);
        let stretch = (room.x / least_width(&slots)).clamp(1.0, MOST_STRETCH);
        let extent = extent(&slots, stretch);

        let mut places = vec![Rect::default(); order.len()];
        for id in order {
            // A column keeps its shape however far its parents are spread.
            let anchor = self.column_parent(id, density).unwrap_or(id);
            let x = slots[anchor.index()].x * (stretch - 1.0) + slots[id.index()].x - extent.left;
            let centre = density.turn(point(x, rows.y(id)));
            let size = self.outline_size(&self.tree[id], density);
            places[id.index()] = Rect::around(centre, size.x, size.y);
        }
        let size = density.turn(point(extent.right - extent.left, rows.height));
        Arrangement { places, rows: rows.middles, size, density, has_lanes: false, bends: Vec::new() }
    }
}
