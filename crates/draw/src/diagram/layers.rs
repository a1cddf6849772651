//! Where a graph's figures stand: in layers, each node near the nodes that lead to it.

use plytree_core::tree::NodeId;

use super::{Arrangement, Diagram, Graph, Look};
use crate::{Point, Rect, point};

const SPACING: f32 = 8.0;
const EDGE: (f32, f32) = (44.0, 110.0);
/// The edges between wide layers are longer, or they would lie flat.
const LEAST_SLOPE: f32 = 0.05;
const LONGEST_EDGE: f32 = 220.0;
/// With lanes the edges run across, so the layers may nearly touch.
const LAYER_GAP: (f32, f32) = (5.0, 40.0);
const LANE_GAP: (f32, f32) = (70.0, 220.0);
/// The room for an edge that passes through a layer.
const PASSAGE: f32 = 7.0;
/// A graph with more is past reading, and its edges go straight.
const MOST_PASSAGES: usize = 20_000;

/// A node, or a passage.
#[derive(Clone, Default)]
struct Item {
    layer: usize,
    /// Those of the layer before that lead to it.
    parents: Vec<usize>,
    across: f32,
}

/// Puts each layer's items side by side, in the order of their parents. Returns the widest layer's breadth.
fn spread(items: &mut [Item], layers: &[Vec<usize>], width: &dyn Fn(usize) -> f32) -> f32 {
    let own_breadth = |layer: &Vec<usize>| layer.iter().map(|&item| width(item)).sum::<f32>();
    let breadth = layers.iter().map(own_breadth).fold(0.0, f32::max);
    for layer in layers {
        let pull = |&item: &usize| {
            let parents = &items[item].parents;
            (
                (parents.iter().map(|&parent| items[parent].across).sum::<f32>() / parents.len().max(1) as f32)
                    as usize,
                item,
            )
        };
        let mut pulled: Vec<(usize, usize)> = layer.iter().map(pull).collect();
        pulled.sort();
        let mut end = (breadth - own_breadth(layer)) / 2.0;
        for (_, item) in pulled {
            items[item].across = end + width(item) / 2.0;
            end += width(item);
        }
    }
    breadth
}

/// Adds a passage in each layer that an edge skips, and returns each edge's.
fn add_passages(graph: &Graph, items: &mut Vec<Item>, is_routed: bool) -> Vec<std::ops::Range<usize>> {
    let route = |(from, to, _): &(NodeId, NodeId, String)| {
        let (first, mut last) = (items.len(), from.index());
        for layer in (graph.layers[from.index()] + 1..graph.layers[to.index()]).filter(|_| is_routed) {
            items.push(Item { layer, parents: vec![last], across: 0.0 });
            last = items.len() - 1;
        }
        items[to.index()].parents.push(last);
        first..items.len()
    };
    graph.edges.iter().map(route).collect()
}

impl Diagram {
    pub(super) fn arrange_layers(&self, graph: &Graph, look: Look, room: Point) -> Arrangement {
        let turned = |at: Point| if look.is_sideways { point(at.y, at.x) } else { at };
        let (count, room) = (self.tree.node_count(), turned(room));
        let mut movers = vec![[0; 2]; graph.layers.iter().max().map_or(0, |last| last + 1)];
        let (mut slot, mut near, mut far) = (0.0f32, 0.0f32, 0.0f32);
        for id in self.tree.walk(self.tree.root()) {
            movers[graph.layers[id.index()]][graph.movers[id.index()].index()] += 1;
            let reach = self.reach(&self.tree[id], look);
            slot = slot.max(2.0 * reach.across(look).0.max(reach.across(look).1) + SPACING);
            (near, far) = (near.max(reach.along(look).0), far.max(reach.along(look).1));
        }
        let has_lanes = movers.contains(&[1, 1]) && movers.as_flattened().iter().all(|&count| count <= 1);
        let skipped = |(from, to, _): &(NodeId, NodeId, String)| {
            graph.layers[to.index()].saturating_sub(graph.layers[from.index()] + 1)
        };
        let mut items: Vec<Item> = graph.layers.iter().map(|&layer| Item { layer, ..Item::default() }).collect();
        let routes = add_passages(
            graph,
            &mut items,
            !has_lanes && graph.edges.iter().map(skipped).sum::<usize>() <= MOST_PASSAGES,
        );
        let mut layers: Vec<Vec<usize>> = vec![Vec::new(); movers.len()];
        items.iter().enumerate().for_each(|(index, item)| layers[item.layer].push(index));
        let mut breadth = spread(&mut items, &layers, &|item| if item < count { slot } else { PASSAGE });
        if has_lanes {
            breadth = 2.0 * slot + (room.x - 2.0 * slot).clamp(LANE_GAP.0, LANE_GAP.1);
            items
                .iter_mut()
                .zip(&graph.movers)
                .for_each(|(item, mover)| item.across = [slot / 2.0, breadth - slot / 2.0][mover.index()]);
        }
        let (least, most) = if has_lanes { LAYER_GAP } else { EDGE };
        let spare = (room.y - layers.len() as f32 * (near + far)) / (layers.len() - 1).max(1) as f32;
        let gap = spare.floor().clamp(least, most).max(if has_lanes {
            0.0
        } else {
            (breadth * LEAST_SLOPE).min(LONGEST_EDGE)
        });
        let at = |item: &Item, along: f32| turned(point(item.across, item.layer as f32 * (near + far + gap) + along));
        let mut places = vec![Rect::default(); count];
        for id in self.tree.walk(self.tree.root()) {
            let size = self.outline_size(&self.tree[id], look);
            places[id.index()] = Rect::around(at(&items[id.index()], near), size.x, size.y);
        }
        let bends = routes
            .into_iter()
            .map(|route| items[route].iter().flat_map(|item| [at(item, 0.0), at(item, near + far)]).collect());
        let size = turned(point(breadth, layers.len() as f32 * (near + far + gap) - gap));
        Arrangement { places, rows: Vec::new(), size, look, has_lanes, bends: bends.collect() }
    }
}
