//! `plytree tree --merge` in text and in JSON.

use std::io::{self, Write};

use nanoserde::SerJson;
use plytree_core::Notation;
use plytree_core::search::{Solvable, Value};
use plytree_core::tree::NodeId;
use plytree_core::words::grouped;
use plytree_formats::json::Object;
use plytree_games::describe::wording;
use plytree_tasks::graph::{Extent, PositionGraph};

use super::args::TreeArgs;
use super::output::is_interrupted;
use super::tree::{JSON_DEPTH, READABLE_LINES, Walk};
use super::{Reply, note, with_value};

/// Unlike a tree it is held whole.
const MOST_POSITIONS: usize = 1_000_000;
/// With no depth, JSON has the whole of a game that is no bigger.
const USUAL_POSITIONS: usize = 10_000;

pub(super) fn write<G: Notation + Solvable>(
    args: &TreeArgs,
    game: &G,
    root: &G::State,
    is_json: bool,
    reply: &mut Reply,
) -> io::Result<()> {
    let most_bytes = args.search.resources().memory() - args.resources().memory();
    let build = |depth: usize, most_nodes: usize| {
        PositionGraph::new(game, root, args.sameness(), Extent { depth, most_nodes, most_bytes, ..Extent::WHOLE })
    };
    let graph = match args.depth {
        Some(depth) => build(depth, MOST_POSITIONS),
        None if !is_json => build(usize::MAX, READABLE_LINES as usize),
        None => Some(build(usize::MAX, USUAL_POSITIONS))
            .filter(|graph| graph.is_whole(game))
            .unwrap_or_else(|| build(JSON_DEPTH, MOST_POSITIONS)),
    };
    let is_whole = graph.is_whole(game);
    if !is_whole && args.depth.is_some_and(|depth| graph.depth < depth) {
        let most = grouped(MOST_POSITIONS);
        note(&format!(
            "a graph has at most {most} positions and must fit --memory, so this one stops at depth {}",
            graph.depth
        ));
    } else if !is_whole && is_json && args.depth.is_none() {
        note(&format!(
            "this graph stops at depth {}, so it cannot be played or solved; --depth all gives more",
            graph.depth
        ));
    }
    // From the end, so that each search finds the later positions in its table.
    let mut walk = Walk::new(reply.solvers.solver_for(game), args, graph.depth);
    let value = |&id: &NodeId| if is_interrupted() { Value::Unknown } else { walk.value(&graph.tree[id].state) };
    let mut values: Vec<Value> = graph.ids.iter().rev().map(value).collect();
    values.reverse();
    let mover = |id: NodeId| game.to_move(&graph.tree[id].state);
    let position = |id: NodeId| game.write_position(&graph.tree[id].state);
    if is_json {
        let node = |&id: &NodeId| {
            let head = Object::default()
                .with("id", &id.index().to_string())
                .with("to_move", game.players()[mover(id).index()]);
            with_value(head, values[id.index()], true).with("position", &position(id))
        };
        let edge = |&(from, to, mv): &(NodeId, NodeId, G::Move)| {
            let [from, to] = [from, to].map(|id| id.index().to_string());
            Object::default().with("from", &from).with("to", &to).with("move", &game.write_move(mv))
        };
        let head = reply.object().with("start", "0").serialize_json();
        reply.out.write_all(head.trim_end_matches('}').as_bytes())?;
        write_list("nodes", graph.ids.iter().map(node), reply.out)?;
        write_list("edges", graph.edges.iter().map(edge), reply.out)?;
        return if is_whole { writeln!(reply.out, "}}") } else { writeln!(reply.out, ",\"depth\":{}}}", graph.depth) };
    }
    let mut edges = graph.edges.iter().peekable();
    for &id in &graph.ids {
        let value = wording::of_position(game, values[id.index()], mover(id));
        let moves = std::iter::from_fn(|| edges.next_if(|(from, ..)| *from == id));
        let moves: String = moves.map(|&(_, to, mv)| format!("  {} → #{}", game.write_move(mv), to.index())).collect();
        writeln!(reply.out, "#{}  {}  {value}{moves}", id.index(), position(id))?;
    }
    if is_whole { Ok(()) } else { writeln!(reply.out, "It stops at depth {}; --depth gives more.", graph.depth) }
}

/// A further field of an object. The JSON of a big graph is many times the graph, so it is never held.
fn write_list(name: &str, items: impl Iterator<Item = Object>, out: &mut dyn Write) -> io::Result<()> {
    write!(out, ",\"{name}\":[")?;
    for (place, item) in items.enumerate() {
        write!(out, "{}{}", if place == 0 { "" } else { "," }, item.serialize_json())?;
    }
    write!(out, "]")
}
