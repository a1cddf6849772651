//! Paints the part of a tree that is in sight, and says how much is not.

use super::{STRIP, TreeView};
use crate::tree::NodeId;
use crate::ui::camera::Zoom;
use crate::ui::theme::{CARD, INK, MUTED};
use crate::ui::{
    Action, Align, Button, Color, Frame, Paint, Point, Rect, Role, Shape, Side, Style, Tone, point, widgets,
};
use crate::words::grouped;

pub(super) const WIDEST_LABEL: f32 = 112.0;

/// What one node says. Each text comes in several wordings, the longest first.
#[derive(Clone, Debug)]
pub struct NodeLook {
    pub tone: Tone,
    pub title: Vec<String>,
    pub value: Vec<String>,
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
    /// The width and colour of the edge into `child`.
    fn edge(&self, parent: NodeId, child: NodeId) -> (f32, Color);
}

impl TreeView {
    /// Returns how many nodes can be read.
    pub fn draw(&self, painter: &dyn Painter, frame: &mut Frame) -> usize {
        let (now, sight) = (frame.now, self.sight());
        let zoom = self.zoom(now);
        let area = if self.shows_everything() { self.viewport } else { self.above_strip() };
        frame.is_moving |= self.motion(now).is_some();
        frame.region(self.viewport, Role::Surface, "Game tree", Action::Tree);
        frame.clip(Some(area));

        let mut edges: Vec<(Point, Point, (f32, Color))> = Vec::new();
        for &(parent, child) in &sight.edges {
            let from = self.position(parent, now) + point(0.0, zoom.reach_below());
            let to = self.position(child, now) - point(0.0, zoom.radius());
            if to.y > from.y {
                edges.push((from, to, painter.edge(parent.id, child.id)));
            }
        }
        edges.sort_by(|(.., one), (.., other)| one.0.total_cmp(&other.0));
        frame.shapes.extend(edges.into_iter().map(|(from, to, (width, color))| Shape::Branch(from, to, width, color)));

        let mut beyond = sight.beyond;
        let (growing, settled): (Vec<_>, Vec<_>) =
            sight.nodes.iter().copied().partition(|node| !self.is_settled(node.id, now));
        for node in growing.into_iter().chain(settled) {
            let cut = self.cut_at(self.camera.to_screen(node), area);
            cut.inspect(|&side| beyond[side as usize] += 1);
            let has_words = cut.is_none() && self.is_settled(node.id, now);
            draw_node(painter, node.id, self.position(node, now), zoom, has_words, frame);
        }
        frame.clip(None);

        let more = |side: Side| {
            let count = grouped(beyond[side as usize]);
            Button::keyless(format!("{} +{count} more", side.arrow()), Action::Pan(side))
                .named(format!("{count} more nodes {side:?}").to_lowercase())
        };
        let mut buttons: Vec<Button> =
            Side::ALL.into_iter().filter(|&side| beyond[side as usize] > 0).map(more).collect();
        let strip = Rect::new(area.x, area.bottom(), area.w, STRIP).inset(4.0, 0.0);
        if widgets::row_width(&buttons, frame.screen) > strip.w {
            buttons.iter_mut().for_each(|button| button.label = button.label.replace(" more", ""));
        }
        let row = strip.at_most(widgets::row_width(&buttons, frame.screen), frame.screen.control_height());
        widgets::fill_row(&buttons, row, frame);
        self.layout.size(self.root) - beyond.iter().sum::<usize>()
    }
}

fn draw_node(painter: &dyn Painter, id: NodeId, at: Point, zoom: Zoom, has_words: bool, frame: &mut Frame) {
    let (look, radius) = (painter.look(id, zoom.has_boards()), zoom.radius());
    let circle = Rect::square(at, radius);
    if look.is_selected || frame.hover == Some(Action::Node(id)) {
        let ring = if zoom.has_boards() { 5.0 } else { 3.0 };
        frame.ellipse(
            circle.inset(-ring, -ring),
            Paint::rim(1.8, if look.is_selected { INK } else { MUTED.faded(0.5) }),
        );
    }
    frame.ellipse(
        circle,
        Paint::fill(look.tone.pale()).with_rim(if zoom.has_boards() { 2.5 } else { 1.8 }, look.tone.strong()),
    );
    if zoom.has_boards() {
        let before = frame.shapes.len();
        painter.picture(id, Rect::square(at, radius * 0.64), frame);
        let picture = frame.shapes.split_off(before);
        frame.shapes.extend(picture.into_iter().filter(|shape| has_words || !matches!(shape, Shape::Text(_))));
        if look.is_closed {
            draw_badge(at + point(radius, radius) * 0.74, (radius * 0.24).clamp(7.0, 10.0), look.tone, frame);
        }
    }
    let first = |wordings: &[String]| wordings.first().cloned();
    let mut name: Vec<String> = [first(&look.title), first(&look.value)].into_iter().flatten().collect();
    name.dedup();
    // A finger gets the node's whole slot.
    let target = if frame.screen.is_touch {
        Rect::square(at, radius.max(zoom.slot.min(44.0) / 2.0))
    } else {
        circle.inset(-4.0, -4.0)
    };
    frame.region(target, Role::Aside, name.join(", "), Action::Node(id)).is_round = !frame.screen.is_touch;
    if !has_words {
        return;
    }
    let mut labels = Rect::around(at, (zoom.slot - 3.0).min(WIDEST_LABEL), 0.0);
    labels = Rect::new(labels.x, at.y + radius + 4.0, labels.w, zoom.reach_below() - radius - 4.0);
    if zoom.has_boards() {
        labels.cut_top(2.0);
        frame.fitting_text(labels.cut_top(16.0), Align::Centre, Style::bold(13.0, INK), &look.title);
    } else {
        // Only the shortest wording may come close to the rim.
        let style = Style::bold(12.0, INK);
        let roomy = look.title.iter().position(|text| style.width(text) <= circle.w - 9.0);
        let wordings = &look.title[roomy.unwrap_or(look.title.len().saturating_sub(1))..];
        frame.fitting_text(circle.inset(1.0, 0.0), Align::Centre, style, wordings);
    }
    frame.fitting_text(labels.cut_top(15.0), Align::Centre, Style::regular(12.0, look.tone.text()), &look.value);
}

fn draw_badge(at: Point, radius: f32, tone: Tone, frame: &mut Frame) {
    frame.ellipse(Rect::square(at, radius), Paint::fill(CARD).with_rim(1.2, tone.strong()));
    for arm in [point(radius * 0.4, 0.0), point(0.0, radius * 0.4)] {
        frame.line(at - arm, at + arm, 1.5, tone.text());
    }
}
