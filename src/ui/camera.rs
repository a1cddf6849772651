//! Where a tree's layout lands on the screen. Zoom changes distances and circles, never text.

use plytree_draw::layout::{Placed, Span};

use super::{Point, Rect, point};

/// From this size and this slot up, a node has room for a small board and two labels.
const BOARD_SIZE: f32 = 66.0;
const BOARD_SLOT: f32 = 76.0;
/// How far a tall tree spreads into spare width: with boards, and without.
const AMPLE_SLOT: f32 = 170.0;
const AMPLE_SMALL_SLOT: f32 = 104.0;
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

    /// With its nodes close enough together for `count` of them to fit `width`, as far as their size allows.
    pub fn narrowed(self, count: f32, width: f32) -> Zoom {
        let least = if self.has_boards() { self.size.max(BOARD_SLOT) } else { self.slot };
        Zoom { slot: (width / count).floor().max(least).min(self.slot), ..self }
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
    root: FinePoint,
    pub zoom: Zoom,
    narrowest: f32,
}

/// A place on screen. A wide tree needs more digits than `f32` has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct FinePoint {
    x: f64,
    y: f64,
}

/// A place in the layout: so many slots beside the root, and so many rows below it.
#[derive(Clone, Copy, Debug)]
pub struct LayoutPoint {
    pub x: f64,
    pub depth: f64,
}

impl From<Placed> for LayoutPoint {
    fn from(node: Placed) -> LayoutPoint {
        LayoutPoint { x: node.x, depth: node.depth as f64 }
    }
}

impl Camera {
    pub fn new(narrowest: f32) -> Camera {
        Camera { root: FinePoint::default(), zoom: Zoom { size: WIDEST_FIT, slot: WIDEST_FIT }, narrowest }
    }

    fn slot_width(&self) -> f64 {
        f64::from(self.zoom.slot)
    }

    fn row_height(&self) -> f64 {
        f64::from(self.zoom.row_height())
    }

    pub fn to_screen(self, node: Placed) -> Point {
        let x = self.root.x + node.x * self.slot_width();
        let y = self.root.y + node.depth as f64 * self.row_height();
        point(x as f32, y as f32)
    }

    pub fn to_layout(self, at: Point) -> LayoutPoint {
        LayoutPoint {
            x: (f64::from(at.x) - self.root.x) / self.slot_width(),
            depth: (f64::from(at.y) - self.root.y) / self.row_height(),
        }
    }

    /// Moves so that a point of the layout is at a point of the screen.
    pub fn pin(&mut self, in_layout: LayoutPoint, at: Point) {
        self.root.x = f64::from(at.x) - in_layout.x * self.slot_width();
        self.root.y = f64::from(at.y) - in_layout.depth * self.row_height();
    }

    pub fn pan(&mut self, by: Point) {
        self.root.x += f64::from(by.x);
        self.root.y += f64::from(by.y);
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
        let widest = ((viewport.w - 2.0) / slots).max(self.narrowest);
        let zoom = |size: f32| {
            let ample = if size >= BOARD_SIZE { AMPLE_SLOT } else { AMPLE_SMALL_SLOT };
            Zoom { size, slot: size.max(widest.min(ample)) }
        };
        let mut size = widest.min(WIDEST_FIT);
        while size > SMALLEST && !zoom(size).is_whole_in(viewport, rows_below) {
            size = (size - 1.0).max(SMALLEST);
        }
        self.zoom = zoom(size);
        let middle = if slots * self.zoom.slot <= viewport.w { (span.left + span.right) / 2.0 } else { 0.0 };
        self.pin(
            LayoutPoint { x: middle, depth: 0.0 },
            point(viewport.centre().x, viewport.y + EDGE_MARGIN + self.zoom.radius()),
        );
    }

    /// Pans as little as brings a node and its labels into `area`.
    pub fn reveal(&mut self, node: Placed, area: Rect) {
        let at = self.to_screen(node);
        let zoom = self.zoom;
        let x = at.x.min(area.right() - zoom.slot / 2.0).max(area.x + zoom.slot / 2.0);
        let y = at.y.min(area.bottom() - zoom.reach_below()).max(area.y + zoom.radius() + EDGE_MARGIN);
        self.pin(node.into(), point(x, y));
    }

    /// Pans back if the tree has left the viewport altogether.
    pub fn keep_in_sight(&mut self, viewport: Rect, (span, rows_below): (Span, usize)) {
        let inner = viewport.inset(self.zoom.radius(), self.zoom.radius());
        let leftmost = f64::from(inner.x) - span.right * self.slot_width();
        let rightmost = f64::from(inner.right()) - span.left * self.slot_width();
        let highest = f64::from(inner.y) - rows_below as f64 * self.row_height();
        self.root.x = self.root.x.max(leftmost).min(rightmost);
        self.root.y = self.root.y.max(highest).min(f64::from(inner.bottom()));
    }
}
