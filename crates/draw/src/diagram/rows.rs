//! Where a tree's rows stand: far enough apart for their figures and labels, and further if there is room.

use plytree_core::tree::NodeId;

use super::{Density, Diagram, SMALL_NOTE};

const SHORTEST_EDGE: f32 = 26.0;
const SHORTEST_LABELLED_EDGE: f32 = 54.0;
/// Between a node and its column of leaves.
const COLUMN_GAP: f32 = 6.0;
const COLUMN_STEP: f32 = 24.0;

/// What the figures of one row need.
#[derive(Clone, Copy, Default)]
struct Row {
    /// How far they reach from its middle.
    above: f32,
    below: f32,
    /// The least length of the edges into it.
    shortest_edge: f32,
}

impl Row {
    /// A row that has only columns stays close under their parents.
    fn stretches(self) -> bool {
        self.shortest_edge >= SHORTEST_EDGE
    }

    /// The part of the gap above it that does not stretch.
    fn fixed_gap(self) -> f32 {
        if self.stretches() { self.shortest_edge - SHORTEST_EDGE } else { self.shortest_edge }
    }
}

/// Which row a figure is in.
#[derive(Clone, Copy, Default)]
struct Level {
    depth: usize,
    /// How far a leaf in a column hangs below the row's middle.
    drop: f32,
}

pub(super) struct Rows {
    pub middles: Vec<f32>,
    pub height: f32,
    /// By node index.
    levels: Vec<Level>,
}

impl Rows {
    /// Of a figure's centre.
    pub fn y(&self, id: NodeId) -> f32 {
        let level = self.levels[id.index()];
        self.middles[level.depth] + level.drop
    }
}

/// The length that stretching edges must have for the rows to fill `height`.
fn edge_to_fill(rows: &[Row], height: f32) -> f32 {
    let below_root = &rows[1..];
    let figures: f32 = rows.iter().map(|row| row.above + row.below).sum();
    let fixed_gaps: f32 = below_root.iter().map(|row| row.fixed_gap()).sum();
    let stretching = below_root.iter().filter(|row| row.stretches()).count();
    (height - figures - fixed_gaps) / stretching.max(1) as f32
}

impl Diagram {
    /// Spreads the rows over `room`, if edges of `longest_edge` allow it. In `order`, parents come before their children.
    pub(super) fn stack_rows(&self, order: &[NodeId], density: Density, room: f32, longest_edge: f32) -> Rows {
        let levels = self.levels(order, density);
        let rows = self.measure_rows(order, &levels, density);
        let edge = edge_to_fill(&rows, room).clamp(SHORTEST_EDGE, longest_edge);

        let mut middles = Vec::new();
        let mut height = 0.0;
        for (depth, row) in rows.iter().enumerate() {
            let gap = if depth == 0 {
                0.0
            } else if row.stretches() {
                edge + row.fixed_gap()
            } else {
                row.fixed_gap()
            };
            height += row.above + row.below + gap;
            middles.push(height - row.below);
        }
        Rows { middles, height, levels }
    }

    fn levels(&self, order: &[NodeId], density: Density) -> Vec<Level> {
        let mut levels = vec![Level::default(); order.len()];
        for &id in order {
            let depth = levels[id.index()].depth + 1;
            let step = if self.has_column(id, density) { COLUMN_STEP } else { 0.0 };
            for (place, child) in self.tree.children(id).iter().enumerate() {
                levels[child.index()] = Level { depth, drop: place as f32 * step };
            }
        }
        levels
    }

    fn measure_rows(&self, order: &[NodeId], levels: &[Level], density: Density) -> Vec<Row> {
        let mut rows = Vec::new();
        for &id in order {
            let level = levels[id.index()];
            if level.depth == rows.len() {
                rows.push(Row::default());
            }
            let reach = self.reach(&self.tree[id], density).upright(density);
            let row = &mut rows[level.depth];
            row.above = row.above.max(reach.above);
            row.below = row.below.max(reach.below + level.drop);
            row.shortest_edge = row.shortest_edge.max(self.shortest_edge_into(id, density));
        }
        rows
    }

    fn shortest_edge_into(&self, id: NodeId, density: Density) -> f32 {
        let label_width = SMALL_NOTE.width(&self.tree[id].label);
        if self.column_parent(id, density).is_some() {
            COLUMN_GAP
        } else if label_width == 0.0 {
            SHORTEST_EDGE
        } else if density.is_sideways {
            label_width * 1.5 + SHORTEST_EDGE
        } else {
            SHORTEST_LABELLED_EDGE
        }
    }
}
