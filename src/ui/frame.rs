//! One picture of the window: its shapes, and the labelled regions that can be used.

use std::ops::{Deref, DerefMut};

use super::{Action, Canvas, Chord, Point, Rect, Shape, Text, ViewAction};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Screen {
    /// Of the whole window. It alone decides the kind of layout, so a notice never changes that.
    pub size: Point,
    /// The strip that a notice has along the top or the bottom. It is empty while there is none.
    pub notice: Rect,
    /// Fingers are in use: targets grow, and no keys are named.
    pub is_touch: bool,
    pub is_mac: bool,
    /// Files leave by download and come by upload.
    pub is_browser: bool,
    /// It is a frame in another page, and has no bar.
    pub is_embedded: bool,
}

impl Screen {
    pub fn window(self) -> Rect {
        Rect::new(0.0, 0.0, self.size.x, self.size.y)
    }

    /// The room for scenes and dialogs: all but the notice's.
    pub fn rect(self) -> Rect {
        let top = if self.notice.y > 0.0 { 0.0 } else { self.notice.h };
        Rect::new(0.0, top, self.size.x, self.size.y - self.notice.h)
    }

    pub fn control_height(self) -> f32 {
        if self.is_touch { 44.0 } else { 34.0 }
    }

    /// Too small for the board and the tree side by side.
    pub fn has_tabs(self) -> bool {
        self.size.x < 900.0 || self.size.y < 600.0
    }

    /// Small enough that margins shrink, and some buttons are only under More.
    pub fn is_compact(self) -> bool {
        self.size.x < 900.0 || self.size.y < 740.0
    }

    /// The space around cards.
    pub fn margin(self) -> f32 {
        if self.is_compact() { 6.0 } else { 16.0 }
    }

    /// The space inside cards.
    pub fn padding(self) -> f32 {
        if self.is_compact() { 10.0 } else { 22.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Button,
    /// A button that is on or off.
    Switch(bool),
    /// A legal move on a board.
    Move,
    /// Answers a click, but Tab passes it by.
    Aside,
    /// A press or a drag along it is a [`Slide`](super::Slide).
    Slider,
    /// Can be dragged and zoomed.
    Surface,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    pub area: Rect,
    /// Only the ellipse inside `area` counts.
    pub is_round: bool,
    pub label: String,
    pub role: Role,
    pub action: Action,
    pub clip: Option<Rect>,
}

impl Region {
    pub(super) fn contains(&self, at: Point) -> bool {
        let is_inside = if self.is_round { self.area.ellipse_contains(at) } else { self.area.contains(at) };
        is_inside && self.clip.is_none_or(|clip| clip.contains(at))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub screen: Screen,
    pub now: f64,
    /// What the pointer or the keyboard's focus is on.
    pub hover: Option<Action>,
    pub canvas: Canvas,
    /// Where the shapes of the topmost dialog begin.
    pub top_layer: usize,
    pub regions: Vec<Region>,
    pub keys: Vec<(Chord, Action)>,
    /// The main message, in full.
    pub status: String,
    /// What is selected in the tree, in words.
    pub selection: String,
    /// Where the keyboard's focus is.
    pub focus: Option<Action>,
    /// The text field that has the keyboard, its text, and whether typing replaces that.
    pub field: Option<(Rect, String, bool)>,
    /// The button under the pointer, and what its tooltip says.
    pub tip: Option<(Rect, String)>,
    /// The picture will change by itself, so another frame should follow.
    pub is_moving: bool,
    pub is_dark: bool,
}

impl Deref for Frame {
    type Target = Canvas;

    fn deref(&self) -> &Canvas {
        &self.canvas
    }
}

impl DerefMut for Frame {
    fn deref_mut(&mut self) -> &mut Canvas {
        &mut self.canvas
    }
}

impl Frame {
    pub fn new(screen: Screen, now: f64, hover: Option<Action>) -> Frame {
        Frame {
            screen,
            now,
            hover,
            canvas: Canvas::default(),
            top_layer: 0,
            regions: Vec::new(),
            keys: Vec::new(),
            status: String::new(),
            selection: String::new(),
            focus: None,
            field: None,
            tip: None,
            is_moving: false,
            is_dark: false,
        }
    }

    pub fn region(
        &mut self,
        area: Rect,
        role: Role,
        label: impl Into<String>,
        action: impl Into<Action>,
    ) -> &mut Region {
        self.add_region(area, role, label.into(), action.into())
    }

    fn add_region(&mut self, area: Rect, role: Role, label: String, action: Action) -> &mut Region {
        self.regions.push(Region { area, is_round: false, label, role, action, clip: self.canvas.clipped_to() });
        self.regions.last_mut().expect("one was just added")
    }

    pub fn bind(&mut self, key: impl Into<Chord>, action: impl Into<Action>) {
        self.keys.push((key.into(), action.into()));
    }

    /// The action under the pointer or the focus, if it is one of these.
    pub fn hovered<A: ViewAction>(&self) -> Option<A> {
        self.hover.as_ref()?.get()
    }

    pub fn is_hovered(&self, action: impl ViewAction) -> bool {
        self.hovered() == Some(action)
    }

    /// Draws something that is only looked at.
    pub fn inert(&mut self, draw: impl FnOnce(&mut Frame)) {
        let regions = self.regions.len();
        let keys = self.keys.len();
        draw(self);
        self.regions.truncate(regions);
        self.keys.truncate(keys);
    }

    /// Begins a dialog: nothing drawn so far can be used any more.
    pub fn begin_layer(&mut self) {
        self.top_layer = self.shapes.len();
        self.regions.clear();
        self.keys.clear();
        self.field = None;
    }

    pub fn is_typing(&self) -> bool {
        self.field.is_some()
    }

    /// Removes the texts that something drawn over `area` would cut.
    pub fn uncover(&mut self, area: Rect) {
        let top = self.canvas.shapes.split_off(self.top_layer);
        self.shapes
            .extend(top.into_iter().filter(|shape| !matches!(shape, Shape::Text(text) if text.bounds.overlaps(area))));
    }

    /// The topmost region at a point.
    pub fn hit(&self, at: Point) -> Option<&Region> {
        self.regions.iter().rev().find(|region| region.contains(at))
    }

    pub fn is_surface(&self, at: Point) -> bool {
        self.regions.iter().any(|region| region.role == Role::Surface && region.contains(at))
    }

    pub fn bound(&self, key: Chord) -> Option<Action> {
        self.keys.iter().rev().find(|(known, _)| *known == key).map(|(_, action)| action.clone())
    }

    /// The texts of the topmost layer.
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.shapes[self.top_layer..]
            .iter()
            .filter_map(|shape| if let Shape::Text(text) = shape { Some(text) } else { None })
    }
}
