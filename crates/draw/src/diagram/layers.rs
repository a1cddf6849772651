//! Where a graph's figures stand: in layers, each node near the nodes that lead to it.

use std::ops::{Range, RangeInclusive};

use super::density::Reach;
use super::{Arrangement, Density, Diagram, Graph};
use crate::{Point, Rect, point};

const SPACING: f32 = 8.0;
const EDGE_LENGTH: RangeInclusive<f32> = 44.0..=110.0;
const SHORT_EDGE_LENGTH: RangeInclusive<f32> = 14.0..=110.0;
/// The edges between wide layers are longer, or they would lie flat.
const LEAST_SLOPE: f32 = 0.05;
const LONGEST_EDGE: f32 = 220.0;
/// With lanes the edges run across, so the layers may nearly touch.
const LAYER_GAP: RangeInclusive<f32> = 5.0..=40.0;
const LANE_GAP: RangeInclusive<f32> = 70.0..=220.0;
/// The room for an edge that passes through a layer.
const PASSAGE_WIDTH: f32 = 7.0;
/// A graph with more is past reading, and its edges go straight.
const MOST_PASSAGES: usize = 20_000;

/// A node, or an edge's passage through a layer. The nodes come first, by their index.
struct Item {
    layer: usize,
    width: f32,
    /// Those of the layer before that lead to it.
    parents: Vec<usize>,
    x: f32,
}

impl Item {
    fn new(layer: usize, width: f32) -> Item {
        Item { layer, width, parents: Vec::new(), x: 0.0 }
    }
}

fn clamp(length: f32, range: RangeInclusive<f32>) -> f32 {
    length.clamp(*range.start(), *range.end())
}

impl Graph {
    fn layer_count(&self) -> usize {
        self.layers.iter().max().map_or(0, |last| last + 1)
    }

    /// Whether no layer has two nodes of one player, and some layer has one of each.
    fn suits_lanes(&self) -> bool {
        let mut counts = vec![[0; 2]; self.layer_count()];
        for (&layer, player) in self.layers.iter().zip(&self.movers) {
            counts[layer][player.index()] += 1;
        }
        counts.contains(&[1, 1]) && counts.as_flattened().iter().all(|&count| count <= 1)
    }

    /// For each edge, the layers between its ends.
    fn skipped_layers(&self) -> impl Iterator<Item = Range<usize>> {
        self.edges.iter().map(|edge| self.layers[edge.from.index()] + 1..self.layers[edge.to.index()])
    }
}

/// Tells each item its parents. If `has_passages`, an edge gets one in each layer that it skips. Returns each edge's.
fn connect(graph: &Graph, items: &mut Vec<Item>, has_passages: bool) -> Vec<Range<usize>> {
    let mut routes = Vec::new();
    for (edge, skipped) in graph.edges.iter().zip(graph.skipped_layers()) {
        let first_passage = items.len();
        let mut previous = edge.from.index();
        if has_passages {
            for layer in skipped {
                items.push(Item { parents: vec![previous], ..Item::new(layer, PASSAGE_WIDTH) });
                previous = items.len() - 1;
            }
        }
        items[edge.to.index()].parents.push(previous);
        routes.push(first_passage..items.len());
    }
    routes
}

/// The mean place of an item's parents, in whole pixels.
fn barycentre(items: &[Item], item: usize) -> usize {
    let parents = &items[item].parents;
    let sum: f32 = parents.iter().map(|&parent| items[parent].x).sum();
    (sum / parents.len().max(1) as f32) as usize
}

fn total_width(items: &[Item], layer: &[usize]) -> f32 {
    layer.iter().map(|&item| items[item].width).sum()
}

/// Puts each layer's items side by side, in the order of their parents. Returns the widest layer's width.
fn place_in_layers(items: &mut [Item], layer_count: usize) -> f32 {
    let mut layers = vec![Vec::new(); layer_count];
    for (index, item) in items.iter().enumerate() {
        layers[item.layer].push(index);
    }
    let widest = layers.iter().map(|layer| total_width(items, layer)).fold(0.0, f32::max);
    for mut layer in layers {
        let mut left = (widest - total_width(items, &layer)) / 2.0;
        layer.sort_by_cached_key(|&item| barycentre(items, item));
        for item in layer {
            items[item].x = left + items[item].width / 2.0;
            left += items[item].width;
        }
    }
    widest
}

/// Puts the first player's nodes on the left and the second's on the right. Returns the width of it all.
fn place_in_lanes(graph: &Graph, items: &mut [Item], node_width: f32, room: f32) -> f32 {
    let width = 2.0 * node_width + clamp(room - 2.0 * node_width, LANE_GAP);
    let lanes = [node_width / 2.0, width - node_width / 2.0];
    for (item, player) in items.iter_mut().zip(&graph.movers) {
        item.x = lanes[player.index()];
    }
    width
}

impl Diagram {
    /// Every node of a graph gets the room that the biggest needs.
    fn greatest_reach(&self, density: Density) -> Reach {
        let reaches = self.tree.ids().map(|id| self.reach(&self.tree[id], density).upright(density));
        reaches.fold(Reach::default(), Reach::max)
    }

    pub(super) fn arrange_layers(&self, graph: &Graph, density: Density, room: Point) -> Arrangement {
        let room = density.turn(room);
        let reach = self.greatest_reach(density);
        let node_width = 2.0 * reach.left.max(reach.right) + SPACING;
        let node_height = reach.above + reach.below;
        let layer_count = graph.layer_count();
        let has_lanes = graph.suits_lanes();

        // Across the layers.
        let mut items: Vec<Item> = graph.layers.iter().map(|&layer| Item::new(layer, node_width)).collect();
        let passage_count: usize = graph.skipped_layers().map(|layers| layers.len()).sum();
        let routes = connect(graph, &mut items, !has_lanes && passage_count <= MOST_PASSAGES);
        let width = if has_lanes {
            place_in_lanes(graph, &mut items, node_width, room.x)
        } else {
            place_in_layers(&mut items, layer_count)
        };

        // From layer to layer.
        let spare = (room.y - layer_count as f32 * node_height) / (layer_count - 1).max(1) as f32;
        let gap = if has_lanes {
            clamp(spare.floor(), LAYER_GAP)
        } else {
            let for_slope = (width * LEAST_SLOPE).min(LONGEST_EDGE);
            let lengths = if density.has_small_boards { SHORT_EDGE_LENGTH } else { EDGE_LENGTH };
            clamp(spare.floor(), lengths).max(for_slope)
        };
        let step = node_height + gap;
        let at = |item: &Item, below_top: f32| density.turn(point(item.x, item.layer as f32 * step + below_top));

        let mut places = Vec::new();
        for id in self.tree.ids() {
            let size = self.outline_size(&self.tree[id], density);
            places.push(Rect::around(at(&items[id.index()], reach.above), size.x, size.y));
        }
        let mut bends = Vec::new();
        for route in routes {
            let ends = items[route].iter().flat_map(|passage| [at(passage, 0.0), at(passage, node_height)]);
            bends.push(ends.collect());
        }
        let size = density.turn(point(width, layer_count as f32 * step - gap));
        Arrangement { places, rows: Vec::new(), size, density, has_lanes, bends }
    }
}
