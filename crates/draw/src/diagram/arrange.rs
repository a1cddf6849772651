//! Where a tree's figures stand.

use plytree_core::tree::NodeId;

use super::look::Reach;
use super::{Diagram, Look, Outline, SMALL_NOTE};
use crate::{Point, Rect, point};

const SHORTEST_EDGE: f32 = 26.0;
const SHORTEST_LABELLED_EDGE: f32 = 54.0;
const MOST_STRETCH: f32 = 1.9;
/// How far down its edge a label stands.
pub(super) const LABEL_PLACE: f32 = 0.64;
/// A column of leaves hangs from a trunk on its left.
pub(super) const TWIG: f32 = 10.0;
const COLUMN_STEP: f32 = 24.0;
const TALLEST_COLUMN: usize = 5;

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

/// A figure's distance from the root across the rows, and how far it reaches to each side of that.
#[derive(Clone, Copy, Default)]
struct Span {
    at: f32,
    before: f32,
    after: f32,
}

fn ends(spans: &[Span], stretch: f32) -> (f32, f32) {
    let reaches = spans.iter().map(|span| (span.at * stretch - span.before, span.at * stretch + span.after));
    reaches.fold((0.0f32, 0.0f32), |all, own| (all.0.min(own.0), all.1.max(own.1)))
}

fn breadth(spans: &[Span]) -> f32 {
    ends(spans, 1.0).1 - ends(spans, 1.0).0
}

impl Diagram {
    /// Whether a node's children are bare leaves that stand one above the other.
    pub fn has_column(&self, id: NodeId, look: Look) -> bool {
        let is_bare = |&child: &NodeId| {
            let figure = &self.tree[child];
            let has_words = figure.keeps_room_for_notes || !figure.name.is_empty() || !figure.label.is_empty();
            matches!(figure.outline, Outline::Round) && self.tree.children(child).is_empty() && !has_words
        };
        look.is_tight
            && (2..=TALLEST_COLUMN).contains(&self.tree.children(id).len())
            && self.tree.children(id).iter().all(is_bare)
    }

    fn column_width(&self, id: NodeId, look: Look) -> f32 {
        self.tree.children(id).iter().map(|&leaf| self.outline_size(&self.tree[leaf], look).x).fold(0.0, f32::max)
            + TWIG
    }

    fn spans(&self, order: &[NodeId], look: Look) -> Vec<Span> {
        let spacing = if look.has_small_leaves { 2.0 } else { 7.0 };
        let mut spans = vec![Span::default(); order.len()];
        // For each finished subtree, the reach of its rows from the deepest up.
        let mut outlines: Vec<Vec<(f32, f32)>> = vec![Vec::new(); order.len()];
        for &id in order.iter().rev() {
            let (figure, children) = (&self.tree[id], self.tree.children(id));
            let (mut rows, mut last): (Vec<(f32, f32)>, f32) = (Vec::new(), 0.0);
            if self.has_column(id, look) {
                let half = self.column_width(id, look) / 2.0;
                rows.push((-half, half));
                for child in children {
                    let own = spans[child.index()].before;
                    spans[child.index()] = Span { at: TWIG - half + own, before: own + TWIG, after: own };
                }
            }
            for &child in if rows.is_empty() { children } else { &[] } {
                let next = std::mem::take(&mut outlines[child.index()]);
                let gaps = rows.iter().rev().zip(next.iter().rev()).map(|(mine, its)| mine.1 - its.0 + spacing);
                last = gaps.fold(0.0, f32::max);
                let deeper = next.iter().take(next.len().saturating_sub(rows.len())).map(|its| (its.0 + last, 0.0));
                rows.splice(0..0, deeper);
                rows.iter_mut().rev().zip(next.iter().rev()).for_each(|(mine, its)| mine.1 = its.1 + last);
                spans[child.index()].at = last;
            }
            children.iter().for_each(|child| spans[child.index()].at -= last / 2.0);
            rows.iter_mut().for_each(|row| *row = (row.0 - last / 2.0, row.1 - last / 2.0));
            let (before, after) = self.reach(figure, look).across(look);
            // Edges are closer together where their labels stand than at their ends.
            let has_label = !figure.label.is_empty() && !look.is_sideways;
            let label = if has_label { (SMALL_NOTE.width(&figure.label) + 6.0) / LABEL_PLACE / 2.0 } else { 0.0 };
            let span = Span { at: 0.0, before: before.max(label), after: after.max(label) };
            rows.push((-span.before, span.after));
            (spans[id.index()], outlines[id.index()]) = (span, rows);
        }
        for &id in order {
            spans[id.index()].at += self.tree.parent(id).map_or(0.0, |parent| spans[parent.index()].at);
        }
        spans
    }

    /// The roomiest upright look in which it is no wider than this.
    pub fn look_within(&self, width: f32) -> Option<Look> {
        let order: Vec<NodeId> = self.tree.walk(self.tree.root()).collect();
        Look::UPRIGHT.into_iter().find(|&look| breadth(&self.spans(&order, look)) <= width)
    }

    /// As tight as it takes, and then spread out into `room`, with edges of at most `longest_edge`.
    pub fn arrange(&self, room: Point, longest_edge: f32) -> Arrangement {
        let Some(graph) = &self.graph else {
            return self.arrange_as(self.look_within(room.x).unwrap_or_default(), room, longest_edge);
        };
        let [upright, sideways] = [Look::default(), Look::SIDEWAYS].map(|look| self.arrange_layers(graph, look, room));
        let excess = |arranged: &Arrangement| (arranged.size.x / room.x).max(arranged.size.y / room.y).max(1.0);
        if excess(&sideways) < excess(&upright) { sideways } else { upright }
    }

    pub fn arrange_as(&self, look: Look, room: Point, longest_edge: f32) -> Arrangement {
        if let Some(graph) = &self.graph {
            return self.arrange_layers(graph, look, room);
        }
        let turned = |at: Point| if look.is_sideways { point(at.y, at.x) } else { at };
        let order: Vec<NodeId> = self.tree.walk(self.tree.root()).collect();
        let (spans, room) = (self.spans(&order, look), turned(room));
        let stretch = (room.x / breadth(&spans)).clamp(1.0, MOST_STRETCH);
        let (mut depths, mut drops) = (vec![0; order.len()], vec![0.0; order.len()]);
        // For each row: its reach towards the root and away from it, and the least length of the edges into it.
        let mut reaches: Vec<(f32, f32, f32)> = Vec::new();
        for &id in &order {
            let depth = self.tree.parent(id).map_or(0, |parent| depths[parent.index()] + 1);
            let (figure, reach): (_, Reach) = (&self.tree[id], self.reach(&self.tree[id], look));
            let shortest = match SMALL_NOTE.width(&figure.label) {
                0.0 if self.tree.parent(id).is_some_and(|parent| self.has_column(parent, look)) => 6.0,
                0.0 => SHORTEST_EDGE,
                label if look.is_sideways => label * 1.5 + SHORTEST_EDGE,
                _ => SHORTEST_LABELLED_EDGE,
            };
            reaches.resize(reaches.len().max(depth + 1), (0.0, 0.0, 0.0));
            let (row, (near, far)) = (reaches[depth], reach.along(look));
            (depths[id.index()], reaches[depth]) =
                (depth, (row.0.max(near), row.1.max(far + drops[id.index()]), row.2.max(shortest)));
            if self.has_column(id, look) {
                self.tree
                    .children(id)
                    .iter()
                    .zip(0u8..)
                    .for_each(|(leaf, place)| drops[leaf.index()] = f32::from(place) * COLUMN_STEP);
            }
        }
        let is_short = |shortest: f32| shortest < SHORTEST_EDGE;
        let spare = room.y - reaches.iter().map(|&(near, far, _)| near + far).sum::<f32>();
        let longer = |shortest: f32| if is_short(shortest) { shortest } else { shortest - SHORTEST_EDGE };
        let spare = spare - reaches[1..].iter().map(|&(.., shortest)| longer(shortest)).sum::<f32>();
        let edges = reaches[1..].iter().filter(|&&(.., shortest)| !is_short(shortest)).count();
        let (edge, mut end) = ((spare / edges.max(1) as f32).clamp(SHORTEST_EDGE, longest_edge), 0.0);
        let middle = |(depth, &(near, far, shortest)): (usize, &(f32, f32, f32))| {
            let gap = if is_short(shortest) { shortest } else { edge + longer(shortest) };
            end += near + far + if depth == 0 { 0.0 } else { gap };
            end - far
        };
        let rows: Vec<f32> = reaches.iter().enumerate().map(middle).collect();
        let (first, last) = ends(&spans, stretch);
        let mut places = vec![Rect::default(); order.len()];
        for id in order {
            let (size, index) = (self.outline_size(&self.tree[id], look), id.index());
            // A column keeps its shape however far its parents are spread.
            let anchor = self.tree.parent(id).filter(|&parent| self.has_column(parent, look)).unwrap_or(id).index();
            let across = spans[anchor].at * (stretch - 1.0) + spans[index].at - first;
            places[index] = Rect::around(turned(point(across, rows[depths[index]] + drops[index])), size.x, size.y);
        }
        Arrangement { places, rows, size: turned(point(last - first, end)), look, has_lanes: false, bends: Vec::new() }
    }
}
