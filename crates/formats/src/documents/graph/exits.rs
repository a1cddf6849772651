//! The edges that leave each node of a graph.

use std::borrow::Cow;
use std::ops::Range;

use plytree_core::error::quoted;
use plytree_core::{Error, Limit};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells;
use super::ids::Ids;
use super::read::ListedGraph;

const MOST_MOVES: u32 = 10_000;

/// An edge, with the indices of its nodes.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    /// In the file's list.
    pub edge: u32,
    from: u32,
    pub to: u32,
}

pub(super) struct Exits {
    /// Those of a node are side by side, in the file's order.
    all: Vec<Exit>,
    /// Where those of each node begin, and at last where all end.
    starts: Vec<u32>,
    cells: Vec<u32>,
    /// By the edge's index, up to the last edge that has any.
    cells_of_edges: Vec<Range<u32>>,
}

impl Exits {
    pub fn of(graph: &ListedGraph, ids: &Ids) -> Result<Exits, Error> {
        let all = Vec::with_capacity(graph.edges.items.len());
        let mut exits = Exits { all, starts: Vec::new(), cells: Vec::new(), cells_of_edges: Vec::new() };
        let mut counts = vec![0; graph.nodes.items.len()];
        let mut sizes = FxHashMap::default();
        // Most programs list the edges node by node, and each node when an edge first leads to it.
        let mut from = 0;
        let mut farthest = 0;
        for (index, edge) in graph.edges.items.iter().enumerate() {
            let in_edge = |error: Error| error.at(graph.place_of_edge(index));
            from = ids.index_near(from, "from", &graph.edges[edge.from]).map_err(in_edge)?;
            let to = ids.index_near(farthest, "to", &graph.edges[edge.to]).map_err(in_edge)?;
            farthest = farthest.max(to);
            if counts[from] == MOST_MOVES {
                return Err(in_edge(Limit::MovesOfNode(MOST_MOVES as usize).into()));
            }
            counts[from] += 1;
            exits.all.push(Exit { edge: index as u32, from: from as u32, to: to as u32 });
            if !graph.edges[edge.cells].is_empty() {
                let size = *sizes.entry(from).or_insert_with(|| cells::Size::of(&graph.nodes[graph.node(from).label]));
                exits.add_cells(index, cells::read(&graph.edges[edge.cells], size).map_err(in_edge)?);
            }
        }
        exits.all.sort_by_key(|exit| exit.from);
        exits.starts = running_totals(&counts);
        exits.check_names(graph)?;
        Ok(exits)
    }

    pub fn of_node(&self, node: usize) -> &[Exit] {
        &self.all[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// Those that are clicked to play it.
    pub fn cells(&self, exit: &Exit) -> &[u32] {
        let range = self.cells_of_edges.get(exit.edge as usize);
        range.map_or(&[], |range| &self.cells[range.start as usize..range.end as usize])
    }

    fn add_cells(&mut self, edge: usize, cells: Vec<u32>) {
        let start = self.cells.len() as u32;
        self.cells.extend(cells);
        self.cells_of_edges.resize(edge, 0..0);
        self.cells_of_edges.push(start..self.cells.len() as u32);
    }

    fn check_names(&self, graph: &ListedGraph) -> Result<(), Error> {
        let mut names = FxHashSet::default();
        for of_one_node in self.all.chunk_by(|one, next| one.from == next.from).filter(|exits| exits.len() > 1) {
            names.clear();
            for exit in of_one_node {
                let name = exit.name(graph);
                // A link cannot tell a comma from a semicolon.
                let has_comma = name.bytes().any(|byte| byte == b',');
                if !names.insert(if has_comma { Cow::Owned(name.replace(',', ";")) } else { Cow::Borrowed(name) }) {
                    let id = quoted(graph.id(exit.from as usize));
                    let cause = format!("node {id} has the move {} already", quoted(name));
                    return Err(Error::file(cause).at(graph.place_of_edge(exit.edge as usize)));
                }
            }
        }
        Ok(())
    }
}

impl Exit {
    pub fn name<'a>(&self, graph: &'a ListedGraph) -> &'a str {
        &graph.edges[graph.edges.items[self.edge as usize].name]
    }
}

/// From 0 to the sum of all.
fn running_totals(counts: &[u32]) -> Vec<u32> {
    let mut totals = Vec::with_capacity(counts.len() + 1);
    let mut total = 0;
    totals.push(total);
    for count in counts {
        total += count;
        totals.push(total);
    }
    totals
}
