//! `plytree tree --merge` in text and in JSON.

use std::io::{self, Write};

use nanoserde::SerJson;
use plytree_core::Notation;
use plytree_core::search::Solvable;
use plytree_core::words::grouped;
use plytree_games::describe::wording;
use plytree_tasks::graph::{Cutoff, GraphRequest, GraphSolve, MOST_POSITIONS};

use super::args::TreeArgs;
use super::json::Origin;
use super::note;
use super::reply::Reply;
use super::timer::{clock, until_interrupted};

pub(super) fn write<G: Notation + Solvable>(
    args: &TreeArgs,
    game: &G,
    root: &G::State,
    reply: &mut Reply,
) -> io::Result<()> {
    let request = GraphRequest {
        root: root.clone(),
        depth: args.depth(),
        folds: args.fold,
        memory: args.search.limits.memory.bytes(),
        seconds: args.search.limits.seconds(game),
    };
    let mut graph = GraphSolve::new(game, request);
    let depth = graph.positions().depth;
    match graph.cutoff() {
        Some(Cutoff::TooBig) => note(&format!(
            "a graph has at most {} positions and must fit --memory, so this one stops at depth {depth}",
            grouped(MOST_POSITIONS)
        )),
        Some(Cutoff::UsualDepth) if args.is_json() => note(&format!(
            "this graph stops at depth {depth}, so it cannot be played or solved; --depth all gives more"
        )),
        Some(Cutoff::UsualDepth | Cutoff::AsAsked) | None => {}
    }
    // After Ctrl+C the other values stay unknown.
    _ = graph.run(reply.solvers.solver_for(game), &mut until_interrupted(), &clock);
    if args.is_json() {
        write_json(game, &graph, &reply.origin, reply.out)
    } else {
        write_text(game, &graph, reply.out)
    }
}

fn write_text<G: Notation>(game: &G, graph: &GraphSolve<G>, out: &mut dyn Write) -> io::Result<()> {
    let positions = graph.positions();
    let mut edges = positions.edges.iter().peekable();
    for id in positions.tree.ids() {
        let state = &positions.tree[id].state;
        let value = wording::of_position(game, state, graph.value(id));
        write!(out, "#{}  {}  {value}", id.index(), game.write_position(state))?;
        while let Some(edge) = edges.next_if(|edge| edge.from == id) {
            write!(out, "  {} → #{}", game.write_move(edge.mv), edge.to.index())?;
        }
        writeln!(out)?;
    }
    if graph.cutoff().is_some() {
        writeln!(out, "It stops at depth {}; --depth gives more.", positions.depth)?;
    }
    Ok(())
}

/// A [`GraphResult`](plytree_tasks::graph::GraphResult), written a piece at a time: it is many times the graph.
fn write_json<G: Notation>(game: &G, graph: &GraphSolve<G>, origin: &Origin, out: &mut dyn Write) -> io::Result<()> {
    origin.write_opening(out)?;
    write!(out, "\"start\":\"0\",\"nodes\":")?;
    write_list(graph.nodes(game), out)?;
    write!(out, ",\"edges\":")?;
    write_list(graph.edges(game), out)?;
    if graph.cutoff().is_some() {
        write!(out, ",\"depth\":{}", graph.positions().depth)?;
    }
    origin.write_input(out)?;
    writeln!(out, "}}")
}

fn write_list(items: impl Iterator<Item = impl SerJson>, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "[")?;
    for (place, item) in items.enumerate() {
        let comma = if place == 0 { "" } else { "," };
        write!(out, "{comma}{}", item.serialize_json())?;
    }
    write!(out, "]")
}

#[cfg(test)]
mod tests {
    use plytree_core::search::{DEFAULT_MEMORY, Negamax, Unlimited};
    use plytree_games::Nim;
    use plytree_tasks::tree::Depth;

    use super::*;

    #[test]
    fn the_pieces_add_up_to_the_result() {
        let game = Nim::classic();
        for depth in [Depth::Moves(2), Depth::ForData] {
            let root = game.start(&[7]).unwrap();
            let request = GraphRequest { root, depth, folds: false, memory: DEFAULT_MEMORY, seconds: 10.0 };
            let mut graph = GraphSolve::new(&game, request);
            graph.run(&mut Negamax::new(game.clone()), &mut Unlimited, &clock).unwrap();
            let mut json = Vec::new();
            write_json(&game, &graph, &Origin::default(), &mut json).unwrap();
            assert_eq!(String::from_utf8(json).unwrap(), graph.result(&game).serialize_json() + "\n");
        }
    }
}
