//! Paints the part of a tree that is in sight, and says how much is not.

use plytree_core::tree::NodeId;
use plytree_core::words::grouped;
use plytree_draw::layout::{Placed, Sight};
use plytree_draw::theme::{INK, MUTED};
use plytree_draw::{Align, Color, Paint, Point, Rect, Shape, Style, Tone, point};

use super::{STRIP, TreeAction, TreeView};
use crate::ui::camera::Zoom;
use crate::ui::{Button, Frame, Role, Side, widgets};

const VALUE: Style = Style::regular(12.0, MUTED);
pub(super) const WIDEST_LABEL: f32 = 112.0;

/// What one node says. Each text comes in several wordings, the longest first.
#[derive(Clone, Debug)]
pub struct NodeLook {
    pub tone: Tone,
    pub title: Vec<String>,
    pub value: Vec<String>,
    /// A few characters beside a circle that has no picture.
    pub note: String,
    /// For a screen reader.
    pub name: String,
    /// It has children that a click would show.
    pub is_closed: bool,
    pub is_selected: bool,
}

/// Knows what the nodes of a tree mean.
pub trait Painter {
    /// Without `has_picture` the title stands inside the circle.
    fn look(&self, id: NodeId, has_picture: bool) -> NodeLook;
    /// Fills a square inside the node's circle.
    fn picture(&self, id: NodeId, area: Rect, frame: &mut Frame);
    /// The mark of a closed node would hide too much of the picture's lower corner.
    fn wants_badge_above(&self) -> bool;
    /// The width and colour of the edge into `child`.
    fn edge(&self, parent: NodeId, child: NodeId) -> (f32, Color);
}

struct Edge {
    from: Point,
    to: Point,
    width: f32,
    color: Color,
}

impl TreeView {
    /// Returns how many nodes can be read.
    pub fn draw(&self, painter: &dyn Painter, frame: &mut Frame) -> usize {
        let now = frame.now;
        let sight = self.sight();
        let zoom = self.zoom(now);
        let area = if self.shows_everything() { self.viewport } else { self.above_strip() };
        frame.is_moving |= self.motion(now).is_some();
        frame.region(self.viewport, Role::Surface, "Game tree", TreeAction::Whole);
        frame.clip(Some(area));

        self.draw_edges(&sight, painter, frame);

        let mut beyond = sight.beyond;
        let (growing, settled): (Vec<_>, Vec<_>) =
            sight.nodes.iter().copied().partition(|node| !self.is_settled(node.id, now));
        let nodes: Vec<(Placed, NodeLook)> =
            growing.into_iter().chain(settled).map(|node| (node, painter.look(node.id, zoom.has_boards()))).collect();
        // A node that glides can be clicked where it is, and where it is going.
        if self.motion(now).is_some() {
            for (node, look) in &nodes {
                add_target(node.id, look, self.camera.to_screen(*node), self.camera.zoom, frame);
            }
        }
        let form = VALUE.common_form(nodes.iter().map(|(_, look)| &look.value[..]), label_width(zoom));
        for (node, mut look) in nodes {
            if let Some(side) = self.cut_at(self.camera.to_screen(node), area) {
                beyond[side as usize] += 1;
            }
            look.value.drain(..form.min(look.value.len().saturating_sub(1)));
            let at = self.position(node, now);
            let has_words = self.is_settled(node.id, now);
            draw_circle(node.id, &look, at, zoom, frame);
            add_target(node.id, &look, at, zoom, frame);
            let before = frame.shapes.len();
            draw_content(painter, node.id, &look, at, zoom, frame);
            // Nodes that grow out of one place would write over each other.
            let content = frame.shapes.split_off(before);
            frame.shapes.extend(content.into_iter().filter(|shape| has_words || !matches!(shape, Shape::Text(_))));
        }
        frame.clip(None);

        draw_pan_buttons(beyond, Rect::new(area.x, area.bottom(), area.w, STRIP).inset(4.0, 0.0), frame);
        self.layout.size(self.root) - beyond.iter().sum::<usize>()
    }

    fn draw_edges(&self, sight: &Sight, painter: &dyn Painter, frame: &mut Frame) {
        let zoom = self.zoom(frame.now);
        let mut edges = Vec::new();
        for &(parent, child) in &sight.edges {
            let from = self.position(parent, frame.now) + point(0.0, zoom.reach_below());
            let to = self.position(child, frame.now) - point(0.0, zoom.radius());
            if to.y > from.y {
                let (width, color) = painter.edge(parent.id, child.id);
                edges.push(Edge { from, to, width, color });
            }
        }
        // Wider edges go on top.
        edges.sort_by(|one, other| one.width.total_cmp(&other.width));
        for Edge { from, to, width, color } in edges {
            frame.shapes.push(Shape::Branch { from, to, width, color });
        }
    }
}

/// `beyond` counts the nodes that are out of sight on each side.
fn draw_pan_buttons(beyond: [usize; 4], strip: Rect, frame: &mut Frame) {
    let buttons_with = |suffix: &str| {
        let mut buttons = Vec::new();
        for (side, count) in Side::ALL.into_iter().zip(beyond).filter(|&(_, count)| count > 0) {
            let count = grouped(count);
            let button = Button::keyless(format!("{} +{count}{suffix}", side.arrow()), TreeAction::Pan(side));
            buttons.push(button.named(format!("{count} more nodes {}", side.name())));
        }
        buttons
    };
    let mut buttons = buttons_with(" more");
    if widgets::row_width(&buttons, frame.screen) > strip.w {
        buttons = buttons_with("");
    }
    let row = strip.at_most(widgets::row_width(&buttons, frame.screen), frame.screen.control_height());
    widgets::fill_row(&buttons, row, frame);
}

fn label_width(zoom: Zoom) -> f32 {
    // Long labels are several words, and need more than a space between them.
    let gap = if zoom.slot >= 70.0 { 10.0 } else { 3.0 };
    (zoom.slot - gap).min(WIDEST_LABEL)
}

fn draw_circle(id: NodeId, look: &NodeLook, at: Point, zoom: Zoom, frame: &mut Frame) {
    let circle = Rect::square(at, zoom.radius());
    let (ring, rim) = if zoom.has_boards() { (5.0, 2.5) } else { (3.0, 1.8) };
    if look.is_selected || frame.is_hovered(TreeAction::Node(id)) {
        frame.ellipse(
            circle.inset(-ring, -ring),
            Paint::rim(1.8, if look.is_selected { INK } else { MUTED.faded(0.5) }),
        );
    }
    frame.ellipse(circle, Paint::fill(look.tone.pale()).with_rim(rim, look.tone.strong()));
}

fn add_target(id: NodeId, look: &NodeLook, at: Point, zoom: Zoom, frame: &mut Frame) {
    // A finger gets the node's whole slot.
    let is_touch = frame.screen.is_touch;
    let target = if is_touch {
        Rect::square(at, zoom.radius().max(zoom.slot.min(44.0) / 2.0))
    } else {
        Rect::square(at, zoom.radius() + 4.0)
    };
    frame.region(target, Role::Aside, &look.name, TreeAction::Node(id)).is_round = !is_touch;
}

fn draw_content(painter: &dyn Painter, id: NodeId, look: &NodeLook, at: Point, zoom: Zoom, frame: &mut Frame) {
    let radius = zoom.radius();
    let width = label_width(zoom);
    let mut labels = Rect::new(at.x - width / 2.0, at.y + radius + 4.0, width, zoom.reach_below() - radius - 4.0);
    if zoom.has_boards() {
        painter.picture(id, Rect::square(at, radius * 0.64), frame);
        if look.is_closed {
            let corner = point(radius, if painter.wants_badge_above() { -radius } else { radius });
            frame.plus_badge(at + corner * 0.74, (radius * 0.24).clamp(7.0, 10.0), look.tone);
        }
        labels.cut_top(2.0);
        frame.fitting_text(labels.cut_top(16.0), Align::Centre, Style::bold(13.0, INK), &look.title);
    } else {
        let wordings = &look.title[if radius < 20.0 { look.title.len().saturating_sub(1) } else { 0 }..];
        let inside = Rect::square(at, radius - if radius < 20.0 { 1.0 } else { 4.0 });
        frame.fitting_text(inside, Align::Centre, Style::bold(12.0, INK), wordings);
        let beside = Rect::new(at.x + radius + 4.0, at.y - radius, zoom.slot - 2.0 * radius - 6.0, 2.0 * radius);
        frame.fitting_text(beside, Align::Left, VALUE, std::slice::from_ref(&look.note));
        if look.is_closed {
            frame.plus_badge(at + point(radius, -radius) * 0.82, 5.0, look.tone);
        }
    }
    frame.fitting_text(labels.cut_top(15.0), Align::Centre, Style { color: look.tone.text(), ..VALUE }, &look.value);
}
