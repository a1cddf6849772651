//! A window onto a tree of any size: panning, zooming and moving nodes. `draw` paints it.

mod draw;

pub use draw::{NodeLook, Painter};
use plytree_core::tree::NodeId;
use plytree_draw::layout::{Layout, Placed, Sight};
use rustc_hash::FxHashMap;

use super::camera::{Camera, Zoom};
use super::{Point, Rect, Side, ViewAction, point, progress};

/// Room at the bottom for the "+N more" buttons, while there are any.
const STRIP: f32 = 52.0;

/// What is asked of a tree on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TreeAction {
    /// The tree as a whole, as a place for the keyboard's focus.
    Whole,
    Node(NodeId),
    Pan(Side),
}

impl ViewAction for TreeAction {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Legibility {
    Part,
    Labels,
    Pictures,
}

/// Where the nodes on screen stood before the last change.
#[derive(Debug)]
struct Motion {
    began: f64,
    zoom: Zoom,
    from: FxHashMap<NodeId, Point>,
}

impl Motion {
    /// How far it has come, from 0 to 1.
    fn part(&self, now: f64) -> f32 {
        progress(self.began, now)
    }
}

#[derive(Debug)]
pub struct TreeView {
    pub(crate) layout: Layout,
    root: NodeId,
    camera: Camera,
    viewport: Rect,
    /// The node to keep in sight, for as long as the user leaves the camera alone.
    fitted_to: Option<NodeId>,
    motion: Option<Motion>,
}

impl TreeView {
    /// `narrowest` is the least distance in pixels at which the painter's labels stay apart.
    pub fn new(root: NodeId, narrowest: f32) -> TreeView {
        let camera = Camera::new(narrowest);
        TreeView {
            layout: Layout::default(),
            root,
            camera,
            viewport: Rect::default(),
            fitted_to: Some(root),
            motion: None,
        }
    }

    pub fn root(&self) -> NodeId {
        self.root
    }

    pub fn set_root(&mut self, root: NodeId) {
        self.root = root;
    }

    pub fn is_shown(&self, id: NodeId) -> bool {
        self.layout.locate(self.root, id).is_some()
    }

    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    pub fn set_viewport(&mut self, viewport: Rect) {
        if viewport != self.viewport {
            // A tree that was wholly in sight stays so.
            if self.fitted_to.is_none() && self.shows_everything() {
                self.fitted_to = Some(self.root);
            }
            self.camera.pan(viewport.centre() - self.viewport.centre());
            self.viewport = viewport;
            self.motion = None;
            match self.fitted_to {
                Some(focus) => self.fit(focus),
                None => self.pan(Point::default()),
            }
        }
    }

    /// Call before a change, so that the nodes glide from where they are.
    pub fn begin_motion(&mut self, now: f64) {
        let settled = self.sight().nodes.into_iter().filter(|node| self.is_settled(node.id, now));
        let from = settled.map(|node| (node.id, self.position(node, now))).collect();
        self.motion = Some(Motion { began: now, zoom: self.zoom(now), from });
    }

    /// Shows everything if that is readable, and otherwise at least `focus`.
    pub fn fit(&mut self, focus: NodeId) {
        self.camera.fit(self.viewport, self.layout.bounds(self.root));
        if !self.shows_everything() {
            // A long line wanders sideways, and the rows in sight should be in the middle.
            let depth = self.layout.locate(self.root, focus).map_or(0, |node| node.depth);
            if depth as f32 * self.camera.zoom.row_height() > self.viewport.h {
                let at = self.place_of(focus, f64::INFINITY).unwrap_or_default();
                self.camera.pan(point(self.viewport.centre().x - at.x, 0.0));
            }
            self.reveal(focus);
        }
        self.fitted_to = Some(focus);
    }

    /// Fits again after a change, unless the user has moved the camera.
    pub fn refit(&mut self) {
        if let Some(focus) = self.fitted_to {
            self.fit(if self.is_shown(focus) { focus } else { self.root });
        }
    }

    pub fn reveal(&mut self, id: NodeId) {
        if let Some(node) = self.layout.locate(self.root, id).filter(|_| !self.shows_everything()) {
            self.camera.reveal(node, self.above_strip());
            self.fitted_to = None;
        }
    }

    pub fn pan(&mut self, by: Point) {
        self.camera.pan(by);
        self.camera.keep_in_sight(self.viewport, self.layout.bounds(self.root));
        self.fitted_to = None;
    }

    /// Looks most of a screenful further to one side.
    pub fn look_to(&mut self, side: Side) {
        self.pan(point(-side.direction().x * self.viewport.w, -side.direction().y * self.viewport.h) * 0.6);
    }

    pub fn zoom_about(&mut self, at: Point, factor: f32) {
        self.camera.zoom_about(at, factor);
        self.pan(Point::default());
    }

    /// Dragging and the wheel follow the hand at once.
    pub fn stop_motion(&mut self) {
        self.motion = None;
    }

    /// Where a node is drawn.
    pub fn place_of(&self, id: NodeId, now: f64) -> Option<Point> {
        Some(self.position(self.layout.locate(self.root, id)?, now))
    }

    /// Puts a node at `at` after its children changed, and makes room for them around it.
    pub fn hold(&mut self, id: NodeId, at: Point) {
        let Some(node) = self.layout.locate(self.root, id) else { return };
        let gaps = self.layout.children(id).len().saturating_sub(1) as f32;
        let room_below = self.above_strip().bottom() - at.y;
        let has_room = |zoom: &Zoom| {
            zoom.row_height() + zoom.reach_below() <= room_below && (gaps + 1.0) * zoom.slot <= self.viewport.w
        };
        let smaller = std::iter::successors(Some(self.camera.zoom), |zoom| zoom.shrunk());
        let mut smaller = smaller.map(|zoom| zoom.narrowed(gaps + 1.0, self.viewport.w));
        if !self.layout.children(id).is_empty() {
            self.camera.zoom = smaller.find(has_room).unwrap_or(self.camera.zoom);
        }
        // Near an edge the children lean inwards.
        let slot = self.camera.zoom.slot;
        let half = (gaps + 1.0) * self.camera.zoom.slot / 2.0;
        let middle = at.x.min(self.viewport.right() - half).max(self.viewport.x + half);
        self.layout.set_lean(id, f64::from((middle - at.x) / slot));
        self.layout.mend([id]);
        let node = self.layout.locate(self.root, id).unwrap_or(node);
        self.camera.pin(node.into(), at);
        self.fitted_to = None;
    }

    /// Puts a node's children under the root, as far as they can go that way, so that a long line stays in the middle.
    pub fn centre_children(&mut self, id: NodeId) {
        let [root, node] = [self.root, id].map(|id| self.layout.locate(self.root, id).map_or(0.0, |node| node.x));
        self.layout.set_lean(id, root - node);
        self.layout.mend([id]);
    }

    /// How well the whole tree would show: with its pictures, without them, or not at all.
    pub fn legibility(&self) -> Legibility {
        let mut camera = self.camera;
        camera.fit(self.viewport, self.layout.bounds(self.root));
        let (span, rows_below) = self.layout.bounds(self.root);
        let fits = (span.right - span.left + 1.0) as f32 * camera.zoom.slot <= self.viewport.w
            && camera.zoom.is_whole_in(self.viewport, rows_below);
        if !fits {
            Legibility::Part
        } else if camera.zoom.has_boards() {
            Legibility::Pictures
        } else {
            Legibility::Labels
        }
    }

    /// The nodes that are on screen, whole or in part.
    pub fn nodes_in_sight(&self) -> impl Iterator<Item = NodeId> {
        self.sight().nodes.into_iter().map(|node| node.id)
    }

    fn sight(&self) -> Sight {
        let zoom = self.camera.zoom;
        let first = self.camera.to_layout(point(self.viewport.x - zoom.radius(), self.viewport.y - zoom.reach_below()));
        let last =
            self.camera.to_layout(point(self.viewport.right() + zoom.radius(), self.viewport.bottom() + zoom.radius()));
        self.layout.look(self.root, first.x..=last.x, first.depth..=last.depth)
    }

    fn above_strip(&self) -> Rect {
        Rect::new(self.viewport.x, self.viewport.y, self.viewport.w, self.viewport.h - STRIP)
    }

    /// The side on which a node or its labels would cross the edge of `area`.
    fn cut_at(&self, at: Point, area: Rect) -> Option<Side> {
        let zoom = self.camera.zoom;
        let half = (zoom.slot / 2.0 - 1.0).min(zoom.radius().max(draw::WIDEST_LABEL / 2.0));
        Side::ALL.into_iter().find(|side| match side {
            Side::Left => at.x - half < area.x,
            Side::Up => at.y - zoom.radius() < area.y,
            Side::Down => at.y + zoom.reach_below() > area.bottom() + 0.5,
            Side::Right => at.x + half > area.right(),
        })
    }

    fn shows_everything(&self) -> bool {
        let (span, depth) = self.layout.bounds(self.root);
        let corners =
            [Placed { id: self.root, x: span.left, depth: 0 }, Placed { id: self.root, x: span.right, depth }];
        corners.into_iter().all(|corner| self.cut_at(self.camera.to_screen(corner), self.viewport).is_none())
    }

    /// `None` once it is over.
    fn motion(&self, now: f64) -> Option<&Motion> {
        self.motion.as_ref().filter(|motion| motion.part(now) < 1.0)
    }

    /// False for a node that is still growing out of its parent, among its siblings.
    fn is_settled(&self, id: NodeId, now: f64) -> bool {
        self.motion(now).is_none_or(|motion| motion.from.contains_key(&id))
    }

    fn zoom(&self, now: f64) -> Zoom {
        let goal = self.camera.zoom;
        self.motion(now).map_or(goal, |motion| motion.zoom.towards(goal, motion.part(now)))
    }

    /// A new node comes out of its nearest ancestor that was on screen.
    fn position(&self, node: Placed, now: f64) -> Point {
        const FARTHEST_ANCESTOR: usize = 4;
        let goal = self.camera.to_screen(node);
        let Some(motion) = self.motion(now) else { return goal };
        let ancestors = std::iter::successors(Some(node.id), |&id| self.layout.parent(id));
        let start = ancestors.take(FARTHEST_ANCESTOR).find_map(|id| motion.from.get(&id));
        start.map_or(goal, |start| start.towards(goal, motion.part(now)))
    }
}
