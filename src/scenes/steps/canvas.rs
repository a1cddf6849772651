//! A diagram on the screen. One that does not fit follows a node, and can be dragged or shrunk.

use plytree_core::tree::NodeId;
use plytree_draw::diagram::{Arrangement, Diagram, Edge, Fault, Weight};
use plytree_draw::theme::{INK, MUTED};
use plytree_draw::{Align, Paint, Point, Rect, Style, point};

use crate::ui::{Button, Chord, Frame, Input, Key, Role, Side, TreeAction, ViewAction};

const PADDING: f32 = 5.0;
/// About how far a figure's words reach beyond its outline.
const WORDS_REACH: f32 = 26.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit;

impl ViewAction for Fit {}

pub fn fit_switch(is_shrunk: bool) -> Button {
    Button::new("Fit", 'f', Fit).switch(is_shrunk)
}

/// A click on the edge into a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cut(pub NodeId);

impl ViewAction for Cut {}

/// Where the user has taken a diagram that does not fit.
#[derive(Clone, Copy, Default)]
pub struct View {
    pub pan: Point,
    /// All of it is in sight, without its words.
    is_shrunk: bool,
}

/// What brings all of a diagram into sight.
#[derive(Clone, Copy)]
pub struct Shrinking {
    factor: f32,
    shift: Point,
}

pub struct Canvas<'a> {
    diagram: &'a Diagram,
    arrangement: Arrangement,
    area: Rect,
    /// Of the rows' names, to the left of `area`.
    names_width: f32,
    /// Where the diagram's corner is before any dragging.
    home: Point,
    origin: Point,
    view: View,
}

impl<'a> Canvas<'a> {
    /// A diagram that `is_growing` hangs from the top, with short edges.
    pub fn new(diagram: &'a Diagram, mut area: Rect, focus: NodeId, is_growing: bool, view: View) -> Canvas<'a> {
        // The shapes say who moves too, so the rows' names give way if the whole tree then fits.
        let fits = |names_width: f32| diagram.density_within(Canvas::room_in(area).x - names_width).is_some();
        let needs_all = !is_growing && diagram.graph.is_none() && !fits(diagram.row_names_width()) && fits(0.0);
        let names_width = if needs_all { 0.0 } else { diagram.row_names_width() };
        area.cut_left(names_width);
        let room = area.inset(PADDING, PADDING);
        let arrangement = if is_growing {
            let density = diagram.density_within(room.w).filter(|density| !density.is_tight).unwrap_or_default();
            diagram.arrange_as(density, point(0.0, room.h), 34.0)
        } else {
            diagram.arrange(point(room.w, room.h), 130.0)
        };
        let mut canvas = Canvas { names_width, ..Canvas::arranged(diagram, arrangement, area, focus, view) };
        if is_growing && canvas.arrangement.size.y <= room.h {
            canvas.home.y = room.y;
            canvas.origin.y = room.y;
        }
        canvas
    }

    /// `area` is without the rows' names.
    pub fn arranged(diagram: &'a Diagram, arrangement: Arrangement, area: Rect, focus: NodeId, view: View) -> Self {
        let names_width = diagram.row_names_width();
        let mut canvas =
            Canvas { diagram, arrangement, area, names_width, home: Point::default(), origin: Point::default(), view };
        canvas.home = canvas.within_limits(area.centre() - canvas.arrangement.places[focus.index()].centre());
        canvas.origin = canvas.within_limits(canvas.home + view.pan);
        canvas
    }

    /// The size of the biggest diagram that is wholly in sight in `area`.
    pub fn room_in(area: Rect) -> Point {
        let room = area.inset(PADDING, PADDING);
        point(room.w, room.h)
    }

    fn within_limits(&self, origin: Point) -> Point {
        let room = self.area.inset(PADDING, PADDING);
        let size = self.arrangement.size;
        let limit = |at: f32, start: f32, spare: f32| {
            if spare >= 0.0 { start + spare / 2.0 } else { at.clamp(start + spare, start) }
        };
        point(limit(origin.x, room.x, room.w - size.x), limit(origin.y, room.y, room.h - size.y))
    }

    pub fn is_for_view(input: &Input) -> bool {
        matches!(input, Input::Drag(_) | Input::Zoom { .. })
            || matches!(input.action(), Some(TreeAction::Pan(_)))
            || input.is(Fit)
    }

    fn view_from(&self, origin: Point) -> View {
        View { pan: self.within_limits(origin) - self.home, is_shrunk: false }
    }

    /// With a figure's centre at `at`, or as near to it as the diagram can be dragged.
    pub fn view_holding(&self, id: NodeId, at: Point) -> View {
        self.view_from(self.origin + at - self.place(id).centre())
    }

    /// Panned as little as brings a figure and its words into sight.
    pub fn view_revealing(&self, id: NodeId) -> View {
        let place = self.place(id);
        let inner = self.area.inset(place.w / 2.0 + WORDS_REACH, place.h / 2.0 + WORDS_REACH);
        let x = place.centre().x.min(inner.right()).max(inner.x);
        let y = place.centre().y.min(inner.bottom()).max(inner.y);
        self.view_holding(id, point(x, y))
    }

    pub fn view_after(&self, input: &Input) -> View {
        match *input {
            _ if input.is(Fit) => View { is_shrunk: !self.view.is_shrunk, ..self.view },
            Input::Zoom { factor: ..0.98, .. } => View { is_shrunk: self.shrinking().is_some(), ..self.view },
            Input::Zoom { factor: 1.02.., about } if self.view.is_shrunk => {
                self.shrinking().map_or(self.view, |Shrinking { factor, shift }| {
                    self.view_from(about - (about - shift) * (1.0 / factor))
                })
            }
            Input::Drag(by) if !self.view.is_shrunk => self.view_from(self.origin + by),
            _ if let Some(TreeAction::Pan(side)) = input.action() => self.view_from(
                self.origin - point(side.direction().x * self.area.w, side.direction().y * self.area.h) * 0.5,
            ),
            _ => self.view,
        }
    }

    /// `None` if it fits as it is.
    pub fn shrinking(&self) -> Option<Shrinking> {
        let room = self.area.inset(PADDING, PADDING);
        let size = self.arrangement.size;
        let factor = (room.w / size.x).min(room.h / size.y).max(0.001);
        (factor < 0.999).then(|| Shrinking { factor, shift: room.centre() - size * (factor / 2.0) })
    }

    pub fn place(&self, id: NodeId) -> Rect {
        self.arrangement.place(id, self.origin)
    }

    /// Where each of a figure's notes is, if that is in sight.
    pub fn note_places(&self, id: NodeId) -> impl Iterator<Item = (usize, Rect)> {
        let figure = &self.diagram.tree[id];
        let places = (0..figure.notes.len())
            .map(move |row| (row, self.arrangement.density.note_place(figure, self.place(id), row)));
        places.filter(|(_, place)| self.area.encloses(*place) && !(self.view.is_shrunk && self.shrinking().is_some()))
    }

    /// `None` if it fits as it is.
    pub fn fit_button(&self) -> Option<Button> {
        self.shrinking().map(|_| fit_switch(self.view.is_shrunk))
    }

    /// Where leaves stand in columns, says in the empty corner beside the root which comes first.
    pub fn explain_columns(&self, frame: &mut Frame) {
        let root = self.diagram.tree.root();
        let has_column = |id: NodeId| self.diagram.has_column(id, self.arrangement.density);
        if self.shrinking().is_none() && self.diagram.tree.walk(root).any(has_column) {
            let width = self.place(root).x - self.area.x - WORDS_REACH;
            let mut corner = Rect { w: width.min(200.0), h: 50.0, ..self.area };
            frame.paragraph(
                &mut corner,
                Align::Left,
                Style::regular(12.0, MUTED),
                "In a column, the leftmost leaf is at the top.",
            );
        }
    }

    /// The diagram, with Fit in its corner.
    pub fn draw(&self, selected: Option<NodeId>, has_cut_handles: bool, frame: &mut Frame) {
        self.draw_diagram(selected, has_cut_handles, frame);
        if let Some(button) = self.fit_button() {
            let left = self.area.x - self.names_width;
            let place = Rect::new(left, self.area.y, button.width(frame.screen), frame.screen.control_height());
            frame.uncover(place);
            button.draw(place, frame);
        }
    }

    /// With `has_cut_handles`, each edge can be clicked.
    pub fn draw_diagram(&self, selected: Option<NodeId>, has_cut_handles: bool, frame: &mut Frame) {
        match self.shrinking() {
            Some(Shrinking { factor, shift }) if self.view.is_shrunk => {
                let mut whole = Frame::new(frame.screen, frame.now, None);
                let size = self.arrangement.size;
                self.diagram.draw(&self.arrangement, Point::default(), Rect::new(0.0, 0.0, size.x, size.y), &mut whole);
                frame.shapes.extend(whole.shapes.iter().filter_map(|shape| shape.shrunk(factor, shift)));
                frame.region(self.area, Role::Surface, "Search tree", TreeAction::Whole);
            }
            _ => self.draw_readable(selected, has_cut_handles, frame),
        }
    }

    fn draw_readable(&self, selected: Option<NodeId>, has_cut_handles: bool, frame: &mut Frame) {
        let diagram = self.diagram;
        let tree = &diagram.tree;
        let names = Rect { x: self.area.x - self.names_width, w: self.names_width, ..self.area };
        diagram.draw_rows(&self.arrangement, self.origin, names, frame);
        frame.region(self.area, Role::Surface, "Search tree", TreeAction::Whole);
        frame.clip(Some(self.area));
        diagram.draw(&self.arrangement, self.origin, self.area, frame);
        let in_sight: Vec<NodeId> =
            tree.walk(tree.root()).filter(|&id| self.area.contains(self.place(id).centre())).collect();
        for &id in in_sight.iter().filter(|_| has_cut_handles) {
            let Some(at) = diagram.cut_point(id, &self.arrangement, self.origin) else { continue };
            if tree[id].edge != Edge::Cut {
                let color = if frame.is_hovered(Cut(id)) { INK } else { MUTED };
                frame.ellipse(Rect::square(at, 5.0), Paint::fill(plytree_draw::theme::CARD).with_rim(1.5, color));
            }
            let name = format!(
                "{} the edge to {}",
                if tree[id].edge == Edge::Cut { "Restore" } else { "Cut" },
                diagram.place_name(id)
            );
            frame.region(
                Rect::square(at, if self.arrangement.density.is_tight { 8.0 } else { 14.0 }),
                Role::Move,
                name,
                Cut(id),
            );
        }
        for id in in_sight {
            let figure = &tree[id];
            let place = self.place(id);
            if selected == Some(id) || frame.is_hovered(TreeAction::Node(id)) {
                frame.rect(
                    place.inset(-2.5, -2.5),
                    9.0,
                    Paint::rim(1.2, if selected == Some(id) { INK } else { MUTED.faded(0.5) }),
                );
            }
            let state = if figure.weight == Weight::Current {
                "current"
            } else if figure.edge == Edge::Best {
                "best line"
            } else if figure.faults.contains(&Some(Fault::New)) {
                "wrong"
            } else if figure.faults.contains(&Some(Fault::Following)) {
                "follows from a slip"
            } else if figure.is_closed {
                "closed"
            } else {
                ""
            };
            let parts = [
                diagram.place_name(id),
                figure.label.clone(),
                figure.name.clone(),
                figure.value.clone(),
                figure.notes.join(", "),
                state.to_owned(),
            ];
            let name: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
            // Leaves in a column stand too close for a margin.
            let density = self.arrangement.density;
            let margin = if density.is_tight { -1.0 } else { -3.0 };
            let mut target = place.inset(margin, margin);
            if density.is_tight && density.has_value_below(figure) {
                // A small sign is hard to tap without the value below it.
                target = Rect { h: target.h + 16.0, ..target }.inset(-3.0, 0.0);
            }
            frame.region(target, Role::Move, name.join(", "), TreeAction::Node(id));
        }
        frame.clip(None);
        self.draw_arrows(frame);
    }

    /// An arrow on each side beyond which there is more.
    fn draw_arrows(&self, frame: &mut Frame) {
        let area = self.area;
        let end = self.origin + self.arrangement.size;
        let has_more = |side: &Side| match side {
            Side::Left => self.origin.x < area.x,
            Side::Up => self.origin.y < area.y,
            Side::Down => end.y > area.bottom(),
            Side::Right => end.x > area.right(),
        };
        for side in Side::ALL.into_iter().filter(has_more) {
            // In the margin and the corners, where a tree has the least to hide.
            let corner = match side {
                Side::Left => point(-1.0, 0.0),
                Side::Up => point(0.7, -1.0),
                Side::Down => point(1.0, 1.0),
                Side::Right => point(1.0, -1.0),
            };
            let offset = point(corner.x * (area.w / 2.0 - 14.0), corner.y * (area.h / 2.0 - 14.0));
            let place = Rect::square(
                area.centre() + offset
                    - point(if side == Side::Left { (self.names_width - 8.0).max(0.0) } else { 0.0 }, 0.0),
                13.0,
            );
            frame.uncover(place);
            frame.ellipse(place, Paint::fill(INK.faded(0.75)));
            frame.text(place, Align::Centre, Style::bold(13.0, plytree_draw::theme::CARD), side.arrow());
            frame.region(place.inset(-6.0, -6.0), Role::Aside, format!("More {side:?}"), TreeAction::Pan(side));
            frame.bind(Chord::from(Key::Arrow(side)).with_shift(), TreeAction::Pan(side));
        }
    }
}
