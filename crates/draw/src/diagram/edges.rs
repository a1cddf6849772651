//! Where a diagram's edges run, and how they are painted.

use plytree_core::tree::NodeId;

use super::siblings::{LABEL_PLACE, TWIG};
use super::{Arrangement, Arrow, Diagram, Edge, Figure, Graph, LINE, SMALL_NOTE, Weight};
use crate::theme::{ALERT, CARD, FAINT, HINT, INK, MUTED};
use crate::{Align, Canvas, Color, Paint, Point, Rect, point};

const DASH: f32 = 9.0;
const MOST_DASHES: f32 = 60.0;
const ARROWHEAD: f32 = 8.0;
/// Between lanes an edge leaves this far ahead of a node's middle, and arrives as far behind it.
const LANE_SHIFT: f32 = 9.0;

#[derive(Clone, Copy)]
struct Segment {
    from: Point,
    to: Point,
}

impl Segment {
    fn at(self, part: f32) -> Point {
        self.from.towards(self.to, part)
    }

    fn length(self) -> f32 {
        (self.to - self.from).length()
    }

    fn is_near(self, sight: Rect) -> bool {
        let way = self.to - self.from;
        Rect::around(self.at(0.5), way.x.abs() + 24.0, way.y.abs() + 24.0).overlaps(sight)
    }
}

/// Which way an edge leaves its first figure.
#[derive(Clone, Copy)]
pub(crate) enum Heading {
    Left,
    Right,
    Up,
    Down,
}

impl Arrangement {
    pub(crate) fn heading(&self, from: Point, to: Point) -> Heading {
        let runs_across = self.density.is_sideways != self.has_lanes;
        if runs_across {
            if from.x < to.x { Heading::Right } else { Heading::Left }
        } else if from.y < to.y {
            Heading::Down
        } else {
            Heading::Up
        }
    }
}

/// The edges of a diagram whose corner is at `origin`.
pub(super) struct Edges<'a> {
    pub diagram: &'a Diagram,
    pub arrangement: &'a Arrangement,
    pub origin: Point,
}

impl Diagram {
    /// Where the edge into a figure is struck through when it is cut.
    pub fn cut_point(&self, id: NodeId, arrangement: &Arrangement, origin: Point) -> Option<Point> {
        let edge = Edges { diagram: self, arrangement, origin }.edge_into(id)?;
        Some(cut_point(&self.tree[id], edge))
    }

    /// Which way the edge between two figures runs, from end to end.
    pub(crate) fn heading(&self, from: NodeId, to: NodeId, arrangement: &Arrangement, origin: Point) -> Heading {
        let edge = Edges { diagram: self, arrangement, origin }.between(from, to);
        arrangement.heading(edge.from, edge.to)
    }
}

impl Edges<'_> {
    fn place(&self, id: NodeId) -> Rect {
        self.arrangement.place(id, self.origin)
    }

    fn has_column(&self, id: NodeId) -> bool {
        self.diagram.has_column(id, self.arrangement.density)
    }

    /// What edges keep out of: a figure's outline with its words.
    fn bounds(&self, id: NodeId) -> Rect {
        let figure = &self.diagram.tree[id];
        let place = self.place(id);
        let mut reach = self.diagram.reach(figure, self.arrangement.density);
        // Its edges cross the room that is kept for words, until there are some.
        if figure.is_blank() && !self.has_column(id) {
            reach.right = place.w / 2.0;
            reach.below = place.h / 2.0;
        }
        reach.around(place.centre())
    }

    fn between(&self, from: NodeId, to: NodeId) -> Segment {
        let start = self.place(from).centre();
        let end = self.place(to).centre();
        let first = self.bounds(from);
        let second = self.bounds(to);
        let shift = if self.arrangement.has_lanes { LANE_SHIFT } else { 0.0 };
        match self.arrangement.heading(start, end) {
            Heading::Right => {
                Segment { from: point(first.right(), start.y + shift), to: point(second.x, end.y - shift) }
            }
            Heading::Left => {
                Segment { from: point(first.x, start.y + shift), to: point(second.right(), end.y - shift) }
            }
            Heading::Down => {
                Segment { from: point(start.x + shift, first.bottom()), to: point(end.x - shift, second.y) }
            }
            Heading::Up => Segment { from: point(start.x + shift, first.y), to: point(end.x - shift, second.bottom()) },
        }
    }

    /// The trunk that a leaf in a column hangs from.
    fn trunk_x(&self, leaf: NodeId) -> f32 {
        self.place(leaf).x - TWIG + 1.0
    }

    /// A tree's edge into a figure. In a column it is only the twig.
    fn edge_into(&self, id: NodeId) -> Option<Segment> {
        if self.diagram.graph.is_some() {
            return None;
        }
        let parent = self.diagram.tree.parent(id)?;
        if self.has_column(parent) {
            let place = self.place(id);
            let y = place.centre().y;
            Some(Segment { from: point(self.trunk_x(id), y), to: point(place.x, y) })
        } else {
            Some(self.between(parent, id))
        }
    }

    /// Draws those that lie in `sight`.
    pub fn draw(&self, sight: Rect, canvas: &mut Canvas) {
        match &self.diagram.graph {
            Some(graph) => self.draw_arrows(graph, sight, canvas),
            None => self.draw_branches(sight, canvas),
        }
    }

    fn draw_arrows(&self, graph: &Graph, sight: Rect, canvas: &mut Canvas) {
        let unlit = if graph.lit.is_some() { FAINT } else { MUTED };
        let mut lit_ways = Vec::new();
        for (&Arrow { from, to, .. }, bends) in graph.edges.iter().zip(&self.arrangement.bends) {
            let ends = self.between(from, to);
            let mut way = vec![ends.from];
            way.extend(bends.iter().map(|&bend| bend + self.origin));
            way.push(ends.to);
            if !way.windows(2).any(|part| Segment { from: part[0], to: part[1] }.is_near(sight)) {
                continue;
            }
            if graph.lit == Some(from) || graph.lit == Some(to) {
                lit_ways.push(way);
            } else {
                draw_arrow(&way, 1.2, unlit, canvas);
            }
        }
        // Last, so that they lie on top.
        for way in lit_ways {
            draw_arrow(&way, 2.5, INK, canvas);
        }
    }

    fn draw_branches(&self, sight: Rect, canvas: &mut Canvas) {
        let tree = &self.diagram.tree;
        let mut seen = Vec::new();
        for id in tree.walk(tree.root()) {
            if let Some(edge) = self.edge_into(id)
                && edge.is_near(sight)
            {
                seen.push((id, edge));
            }
        }
        // From the last, so that a trunk's strong part lies over what goes on below it.
        for &(id, edge) in seen.iter().rev() {
            if let Some(parent) = self.diagram.column_parent(id, self.arrangement.density) {
                let top = point(edge.from.x, self.bounds(parent).bottom());
                draw_stroke(&tree[id], Segment { from: top, to: edge.from }, canvas);
            }
            draw_stroke(&tree[id], edge, canvas);
        }
        for (id, edge) in seen {
            let figure = &tree[id];
            if figure.is_blank() && self.has_column(id) {
                self.draw_stem(id, canvas);
            }
            if figure.edge == Edge::Cut {
                draw_cut(figure, edge, canvas);
            }
            if !figure.label.is_empty() {
                draw_label(&figure.label, edge, canvas);
            }
        }
    }

    /// Until a node has words, a stem crosses their room to join it to its column.
    fn draw_stem(&self, id: NodeId, canvas: &mut Canvas) {
        let leaf = self.diagram.tree.children(id)[0];
        let place = self.place(id);
        let from = point(place.centre().x, place.bottom());
        let to = point(self.trunk_x(leaf), self.bounds(id).bottom());
        draw_stroke(&self.diagram.tree[leaf], Segment { from, to }, canvas);
    }
}

fn cut_point(figure: &Figure, edge: Segment) -> Point {
    let is_clear = figure.label.is_empty() && edge.length() > TWIG;
    edge.at(if is_clear { 0.68 } else { 0.34 })
}

fn draw_cut(figure: &Figure, edge: Segment, canvas: &mut Canvas) {
    let scale = if edge.length() > TWIG { 1.0 } else { 0.6 };
    let half = point(7.0, -2.5) * scale;
    for down in [-3.5, 3.5] {
        let middle = cut_point(figure, edge) + point(0.0, down);
        canvas.line(middle - half, middle + half, 2.5, ALERT);
    }
}

fn draw_label(label: &str, edge: Segment, canvas: &mut Canvas) {
    let place = Rect::around(edge.at(LABEL_PLACE), SMALL_NOTE.width(label) + 4.0, LINE);
    canvas.rect(place, 4.0, Paint::fill(CARD));
    canvas.text(place, Align::Centre, SMALL_NOTE, label);
}

fn draw_arrow(way: &[Point], width: f32, color: Color, canvas: &mut Canvas) {
    let [.., from, tip] = *way else { return };
    for part in way[..way.len() - 1].windows(2) {
        canvas.line(part[0], part[1], width, color);
    }
    let back = (from - tip) * (ARROWHEAD / (tip - from).length().max(1.0));
    let aside = point(back.y, -back.x) * 0.4;
    let base = tip + back;
    canvas.line(from, base, width, color);
    canvas.triangle([tip, base + aside, base - aside], Paint::fill(color));
}

/// In the manner of the edge into `figure`.
fn draw_stroke(figure: &Figure, stroke: Segment, canvas: &mut Canvas) {
    let Segment { from, to } = stroke;
    match figure.edge {
        Edge::Dashed | Edge::Cut => draw_dashes(stroke, 1.5, FAINT, canvas),
        Edge::Random => draw_dashes(stroke, 2.5, INK, canvas),
        Edge::Plain if figure.weight == Weight::Faint => canvas.line(from, to, 1.5, FAINT),
        Edge::Plain => canvas.line(from, to, 1.5, MUTED),
        Edge::Strong => canvas.line(from, to, 3.0, INK),
        Edge::Best => canvas.line(from, to, 4.0, HINT),
    }
}

fn draw_dashes(stroke: Segment, width: f32, color: Color, canvas: &mut Canvas) {
    let count = (stroke.length() / DASH).clamp(1.0, MOST_DASHES).round();
    for dash in 0..count as u32 {
        let from = stroke.at((dash as f32 + 0.25) / count);
        let to = stroke.at((dash as f32 + 0.7) / count);
        canvas.line(from, to, width, color);
    }
}
