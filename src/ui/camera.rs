//! Where a tree's layout lands on the screen. Zoom changes distances and circles, never text.

use plytree_draw::layout::{Placed, Span};

use super::{Point, Rect, point};

/// From this size and this slot up, a node has room for a small board and two labels.
const BOARD_SIZE: f32 = 66.0;
const BOARD_SLOT: f32 = 76.0;
/// Room for the longest usual label.
const AMPLE_SLOT: f32 = 88.0;
const SMALLEST: f32 = 38.0;
const WIDEST_FIT: f32 = 130.0;
const WIDEST: f32 = 260.0;
const EDGE_MARGIN: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zoom {
    /// Sets the circles and the distance between rows.
    size: f32,
    /// The pixels from one node to its neighbour. More than `size` where a tall tree has width to spare.
    pub slot: f32,
}

impl Zoom {
    pub fn has_boards(self) -> bool {
        self.size >= BOARD_SIZE && self.slot >= BOARD_SLOT
    }

    pub fn radius(self) -> f32 {
        (self.size * 0.32).max(14.0)
    }

    pub fn row_height(self) -> f32 {
        self.size * 1.35 + 12.0
    }

    pub fn towards(self, goal: Zoom, part: f32) -> Zoom {
        Zoom { size: self.size + (goal.size - self.size) * part, slot: self.slot + (goal.slot - self.slot) * part }
    }

    /// A little smaller, if that still shows boards.
    pub fn shrunk(self) -> Option<Zoom> {
        Some(Zoom { size: self.size - 2.0, slot: (self.slot - 2.0).max(BOARD_SLOT) })
            .filter(|zoom| self.has_boards() && zoom.has_boards())
    }

    /// From a node's centre to the bottom of its labels.
    pub fn reach_below(self) -> f32 {
        self.radius() + if self.has_boards() { 40.0 } else { 20.0 }
    }

    pub fn is_whole_in(self, viewport: Rect, rows_below: usize) -> bool {
        self.radius() + rows_below as f32 * self.row_height() + self.reach_below() <= viewport.h - 2.0 * EDGE_MARGIN
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The root's place on screen. A wide tree needs more digits than `f32` has.
    root: (f64, f64),
    pub zoom: Zoom,
    narrowest: f32,
}

impl Camera {
    pub fn new(narrowest: f32) -> Camera {
        Camera { root: (0.0, 0.0), zoom: Zoom { size: WIDEST_FIT, slot: WIDEST_FIT }, narrowest }
    }

    fn scale(&self) -> (f64, f64) {
        (f64::from(self.zoom.slot), f64::from(self.zoom.row_height()))
    }

    pub fn to_screen(self, node: Placed) -> Point {
        let (across, down) = self.scale();
        point((self.root.0 + node.x * across) as f32, (self.root.1 + node.depth as f64 * down) as f32)
    }

    pub fn to_layout(self, at: Point) -> (f64, f64) {
        let (across, down) = self.scale();
        ((f64::from(at.x) - self.root.0) / across, (f64::from(at.y) - self.root.1) / down)
    }

    /// Moves so that a point of the layout is at a point of the screen.
    pub fn pin(&mut self, (x, depth): (f64, f64), at: Point) {
        let (across, down) = self.scale();
        self.root = (f64::from(at.x) - x * across, f64::from(at.y) - depth * down);
    }

    pub fn pan(&mut self, by: Point) {
        self.root = (self.root.0 + f64::from(by.x), self.root.1 + f64::from(by.y));
    }

    pub fn zoom_about(&mut self, at: Point, factor: f32) {
        let under = self.to_layout(at);
        let size = (self.zoom.size * factor).clamp(SMALLEST, WIDEST);
        self.zoom = Zoom { size, slot: (self.zoom.slot * factor.min(1.0)).max(size).max(self.narrowest) };
        self.pin(under, at);
    }

    /// Shows the whole tree, or as much of its top as stays readable.
    pub fn fit(&mut self, viewport: Rect, (span, rows_below): (Span, usize)) {
        let slots = (span.right - span.left + 1.0) as f32;
        let widest = ((viewport.w - 2.0) / slots).clamp(self.narrowest, WIDEST_FIT);
        let zoom = |size: f32| Zoom { size, slot: size.max(widest.min(AMPLE_SLOT)) };
        let mut size = widest;
        while size > SMALLEST && !zoom(size).is_whole_in(viewport, rows_below) {
            size = (size - 1.0).max(SMALLEST);
        }
        self.zoom = zoom(size);
        let middle = if slots * self.zoom.slot <= viewport.w { (span.left + span.right) / 2.0 } else { 0.0 };
        self.pin((middle, 0.0), point(viewport.centre().x, viewport.y + EDGE_MARGIN + self.zoom.radius()));
    }

    /// Pans as little as brings a node and its labels into `area`.
    pub fn reveal(&mut self, node: Placed, area: Rect) {
        let (at, zoom) = (self.to_screen(node), self.zoom);
        let x = at.x.min(area.right() - zoom.slot / 2.0).max(area.x + zoom.slot / 2.0);
        let y = at.y.min(area.bottom() - zoom.reach_below()).max(area.y + zoom.radius() + EDGE_MARGIN);
        self.pin((node.x, node.depth as f64), point(x, y));
    }

    /// Pans back if the tree has left the viewport altogether.
    pub fn keep_in_sight(&mut self, viewport: Rect, (span, rows_below): (Span, usize)) {
        let (across, down) = self.scale();
        let inner = viewport.inset(self.zoom.radius(), self.zoom.radius());
        let x = self
            .root
            .0
            .max(f64::from(inner.x) - span.right * across)
            .min(f64::from(inner.right()) - span.left * across);
        let y = self.root.1.max(f64::from(inner.y) - rows_below as f64 * down).min(f64::from(inner.bottom()));
        self.root = (x, y);
    }
}
