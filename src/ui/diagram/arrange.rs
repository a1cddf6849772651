//! Where a diagram's figures stand.

use super::{Diagram, Figure, LINE, NOTE, Outline, SMALL_VALUE, VALUE};
use crate::tree::NodeId;
use crate::ui::{Point, Rect, point};

const SHORTEST_EDGE: f32 = 26.0;
const MOST_STRETCH: f32 = 1.9;

/// What a diagram gives up to fit a narrow room.
#[derive(Clone, Copy, Default)]
struct Squeeze {
    has_notes_below: bool,
    has_small_leaves: bool,
}

/// Measured from the diagram's top left corner.
pub struct Arrangement {
    /// Each figure's outline, by node index.
    pub places: Vec<Rect>,
    /// Each row's middle.
    pub rows: Vec<f32>,
    pub size: Point,
    pub(super) has_notes_below: bool,
}

impl Diagram {
    fn outline_size(&self, figure: &Figure, squeeze: Squeeze) -> Point {
        match figure.outline {
            Outline::Round if squeeze.has_small_leaves => {
                point((SMALL_VALUE.width(&figure.value) + 5.0).max(24.0), 24.0)
            }
            Outline::Round | Outline::None => point((VALUE.width(&figure.value) + 12.0).max(38.0), 38.0),
            Outline::Up | Outline::Down => {
                point((self.widest_value * 1.6 + 26.0).max(VALUE.width(&figure.value) * 1.4), 48.0)
            }
            Outline::Board(_) => point(62.0, 62.0),
        }
    }

    fn notes_width(&self, figure: &Figure) -> f32 {
        let kept = if figure.keeps_room_for_notes { self.widest_value * 0.93 + 28.0 } else { 0.0 };
        figure.notes.iter().map(|note| NOTE.width(note) + 3.0).fold(kept, f32::max)
    }

    /// How far a figure's words reach above and below its outline.
    pub(super) fn margins(&self, figure: &Figure, has_notes_below: bool) -> (f32, f32) {
        let value = if matches!(figure.outline, Outline::Board(_)) { LINE + 3.0 } else { 0.0 };
        let notes = if has_notes_below && self.notes_width(figure) > 0.0 { 2.0 * LINE + 2.0 } else { 0.0 };
        (if figure.name.is_empty() { 0.0 } else { LINE + 2.0 }, value + notes)
    }

    /// Each figure's distance from the root across, and how far it reaches to the left and right of that.
    fn across(&self, order: &[NodeId], squeeze: Squeeze) -> Vec<(f32, f32, f32)> {
        let (has_notes_below, spacing) = (squeeze.has_notes_below, if squeeze.has_small_leaves { 2.0 } else { 7.0 });
        let mut spans = vec![(0.0, 0.0, 0.0); order.len()];
        // For each finished subtree, the reach of its rows from the deepest up.
        let mut outlines: Vec<Vec<(f32, f32)>> = vec![Vec::new(); order.len()];
        for &id in order.iter().rev() {
            let (figure, children) = (&self.tree[id], self.tree.children(id));
            let (mut rows, mut last): (Vec<(f32, f32)>, f32) = (Vec::new(), 0.0);
            for &child in children {
                let next = std::mem::take(&mut outlines[child.index()]);
                let gaps = rows.iter().rev().zip(next.iter().rev()).map(|(mine, its)| mine.1 - its.0 + spacing);
                last = gaps.fold(0.0, f32::max);
                let deeper = next.iter().take(next.len().saturating_sub(rows.len())).map(|its| (its.0 + last, 0.0));
                rows.splice(0..0, deeper);
                rows.iter_mut().rev().zip(next.iter().rev()).for_each(|(mine, its)| mine.1 = its.1 + last);
                spans[child.index()].0 = last;
            }
            children.iter().for_each(|child| spans[child.index()].0 -= last / 2.0);
            rows.iter_mut().for_each(|row| *row = (row.0 - last / 2.0, row.1 - last / 2.0));
            let (own, notes) = (self.outline_size(figure, squeeze).x, self.notes_width(figure));
            let under = if matches!(figure.outline, Outline::Board(_)) { VALUE.width(&figure.value) } else { 0.0 };
            let half = own.max(NOTE.width(&figure.name) + 2.0).max(under) / 2.0;
            let half = if has_notes_below { half.max(notes / 2.0) } else { half };
            let right = if has_notes_below || notes == 0.0 { half } else { half.max(own / 2.0 + 3.0 + notes) };
            rows.push((-half, right));
            (spans[id.index()], outlines[id.index()]) = ((0.0, half, right), rows);
        }
        for &id in order {
            spans[id.index()].0 += self.tree.parent(id).map_or(0.0, |parent| spans[parent.index()].0);
        }
        spans
    }

    /// As tight as is readable, and then spread out into `room`, with edges of at most `longest_edge`.
    pub fn arrange(&self, room: Point, longest_edge: f32) -> Arrangement {
        let order: Vec<NodeId> = self.tree.walk(self.tree.root()).collect();
        let ends = |spans: &[(f32, f32, f32)], stretch: f32| {
            let reaches = spans.iter().map(|&(x, left, right)| (x * stretch - left, x * stretch + right));
            reaches.fold((0.0f32, 0.0f32), |all, own| (all.0.min(own.0), all.1.max(own.1)))
        };
        let width = |spans: &[(f32, f32, f32)]| ends(spans, 1.0).1 - ends(spans, 1.0).0;
        let squeezes = [(false, false), (false, true), (true, false), (true, true)]
            .map(|(has_notes_below, has_small_leaves)| Squeeze { has_notes_below, has_small_leaves });
        let squeeze =
            squeezes.into_iter().find(|&squeeze| width(&self.across(&order, squeeze)) <= room.x).unwrap_or_default();
        let (has_notes_below, spans) = (squeeze.has_notes_below, self.across(&order, squeeze));
        let stretch = (room.x / width(&spans)).clamp(1.0, MOST_STRETCH);
        let (left, right) = ends(&spans, stretch);

        let (mut depths, mut reaches): (Vec<usize>, Vec<(f32, f32)>) = (vec![0; order.len()], Vec::new());
        for &id in &order {
            let depth = self.tree.parent(id).map_or(0, |parent| depths[parent.index()] + 1);
            let (half, (above, under)) =
                (self.outline_size(&self.tree[id], squeeze).y / 2.0, self.margins(&self.tree[id], has_notes_below));
            reaches.resize(reaches.len().max(depth + 1), (0.0, 0.0));
            (depths[id.index()], reaches[depth]) =
                (depth, (reaches[depth].0.max(half + above), reaches[depth].1.max(half + under)));
        }
        let spare = room.y - reaches.iter().map(|(above, under)| above + under).sum::<f32>();
        let (edge, mut bottom) = ((spare / (reaches.len() - 1).max(1) as f32).clamp(SHORTEST_EDGE, longest_edge), 0.0);
        let middle = |&(above, under): &(f32, f32)| {
            bottom += above + under + edge;
            bottom - edge - under
        };
        let rows: Vec<f32> = reaches.iter().map(middle).collect();
        let mut places = vec![Rect::default(); order.len()];
        for id in order {
            let (size, index) = (self.outline_size(&self.tree[id], squeeze), id.index());
            places[index] = Rect::around(point(spans[index].0 * stretch - left, rows[depths[index]]), size.x, size.y);
        }
        Arrangement { places, rows, size: point(right - left, bottom - edge), has_notes_below }
    }
}
