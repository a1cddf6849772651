//! `plytree tree`. Text and JSON are printed as it walks, so it holds only one line of play at a time.

use std::io::{self, Write};

use nanoserde::SerJson;
use plytree_core::game::author;
use plytree_core::search::{Position, Resources, Solvable, Solver, Stop, Value};
use plytree_core::tree::{NodeId, Tree};
use plytree_core::{Notation, Setup};
use plytree_formats::json::Object;
use plytree_games::describe::wording;
use plytree_tasks::graph::{Extent, PositionGraph, Sameness, fold_moves};

use super::args::{Format, TreeArgs};
use super::outline::{Item, outline};
use super::output::is_interrupted;
use super::timer::Timer;
use super::{Question, Reply, graph, with_value};

pub(super) const READABLE_LINES: u32 = 100;
pub(super) const READABLE_FIGURES: u32 = 32;
pub(super) const JSON_DEPTH: usize = 2;

/// A node as the walk comes to it.
struct Visit<'a, G: Notation> {
    position: &'a Position<G>,
    value: Value,
    /// For each node on the way here, the root left out: whether it is its parent's last child.
    is_last: &'a [bool],
    /// Its children follow, or it has none.
    is_open: bool,
    /// How many nodes have been finished since the last visit.
    closed: usize,
}

struct Ending {
    /// How many nodes were finished, or left, after the last visit.
    closed: usize,
    is_complete: bool,
}

pub(super) struct Walk<'a, G: Notation> {
    solver: &'a mut dyn Solver<G>,
    /// For the whole tree. Only searching uses it up, not waiting for the reader.
    seconds_left: f64,
    depth: usize,
    folds: bool,
}

impl<'a, G: Notation + Solvable> Walk<'a, G> {
    pub fn new(solver: &'a mut dyn Solver<G>, args: &TreeArgs, depth: usize) -> Self {
        Walk { seconds_left: args.search.limits.seconds(solver.game()), solver, depth, folds: args.fold }
    }
}

impl<G: Notation> Walk<'_, G> {
    pub fn value(&mut self, state: &G::State) -> Value {
        match self.solver.solve(state, &mut || true) {
            Ok(score) => return Value::Exact(score),
            Err(Stop::Reach) => return self.solver.known(state),
            Err(_) if self.seconds_left <= 0.0 => {
                return self.solver.solve_weakly(state, &mut || true).unwrap_or(Value::Unknown);
            }
            Err(_) => {}
        }
        let mut timer = Timer::new(self.seconds_left);
        let value = self.solver.solve(state, &mut timer).map_or_else(|_| self.solver.known(state), Value::Exact);
        self.seconds_left = timer.seconds_left();
        value
    }

    fn run(&mut self, root: &G::State, mut visit: impl FnMut(Visit<G>) -> io::Result<()>) -> io::Result<Ending> {
        let game = self.solver.game().clone();
        let mut path: Vec<(Position<G>, std::vec::IntoIter<G::Move>)> = Vec::new();
        let mut next = Some(Position::root(root.clone()));
        let mut is_last = Vec::new();
        let mut closed = 0;
        loop {
            if let Some(position) = next.take() {
                let is_open = path.len() < self.depth || game.outcome(&position.state).is_some();
                let value = self.value(&position.state);
                visit(Visit {
                    position: &position,
                    value,
                    is_last: &is_last,
                    is_open,
                    closed: std::mem::take(&mut closed),
                })?;
                if is_open {
                    let mut moves = game.moves(&position.state);
                    if self.folds {
                        fold_moves(&game, &position.state, &mut moves);
                    }
                    path.push((position, moves.into_iter()));
                }
            }
            let depth = path.len();
            let Some((parent, moves)) = path.last_mut() else { return Ok(Ending { closed, is_complete: true }) };
            match moves.next() {
                Some(_) if is_interrupted() => return Ok(Ending { closed: closed + depth, is_complete: false }),
                Some(mv) => {
                    is_last.truncate(depth - 1);
                    is_last.push(moves.len() == 0);
                    next = Some(parent.after(&game, mv));
                }
                None => closed += usize::from(path.pop().is_some()),
            }
        }
    }
}

impl Question for TreeArgs {
    fn answer<G: Solvable + Setup>(&self, game: &G, state: &G::State, reply: &mut Reply) -> io::Result<()> {
        let is_json = self.output.is_json() || self.format == Some(Format::Json);
        if self.merge {
            return graph::write(self, game, state, is_json, reply);
        } else if !is_json && self.is_outlined(game, state) {
            let seconds = self.search.limits.seconds(game);
            let tree = outline(reply.solvers.solver_for(game), state, READABLE_LINES as usize / 2, seconds);
            // In one piece, so that all of it is written after Ctrl+C too.
            let mut text = Vec::new();
            return write_outline(game, &tree, &mut text).and_then(|()| reply.out.write_all(&text));
        }
        let readable = Extent { depth: READABLE_LINES as usize, most_nodes: READABLE_LINES as usize, ..Extent::WHOLE };
        let usual =
            || if is_json { JSON_DEPTH } else { PositionGraph::new(game, state, self.sameness(), readable).depth };
        let depth = self.depth.unwrap_or_else(usual);
        let head = reply.object();
        let mut walk = Walk::new(reply.solvers.solver_for(game), self, depth);
        if is_json {
            write_json(game, state, &mut walk, &head, reply.out)
        } else {
            write_text(game, state, &mut walk, reply.out)
        }
    }
}

impl TreeArgs {
    /// What the solver may use. A graph is held whole, and has the rest of `--memory`.
    pub(super) fn resources(&self) -> Resources {
        let all = self.search.resources();
        let memory = if self.merge { all.memory() / 4 } else { all.memory() };
        all.with_memory(memory)
    }

    pub(super) fn sameness(&self) -> Sameness {
        Sameness { merges: self.merge, folds: self.fold }
    }

    /// Not even one row of such a tree would stay readable.
    pub(super) fn is_outlined<G: Notation>(&self, game: &G, state: &G::State) -> bool {
        self.depth.is_none() && !self.merge && !self.fold && game.moves(state).len() > READABLE_FIGURES as usize
    }
}

/// `is_last` is as in [`Visit`].
fn write_branch(is_last: &[bool], out: &mut dyn Write) -> io::Result<()> {
    let Some((&is_last, above)) = is_last.split_last() else { return Ok(()) };
    above.iter().try_for_each(|&is_last| out.write_all(if is_last { "   " } else { "│  " }.as_bytes()))?;
    out.write_all(if is_last { "└─ " } else { "├─ " }.as_bytes())
}

fn write_node<G: Notation>(game: &G, position: &Position<G>, value: Value, out: &mut dyn Write) -> io::Result<()> {
    let mover = game.to_move(&position.state);
    let Some(mv) = position.last_move else {
        return writeln!(out, "{}  {}", game.write_position(&position.state), wording::of_position(game, value, mover));
    };
    let author = author(game, mv, &position.state);
    let (name, label) = (game.players()[author.index()], wording::of_move(game, value, mover, author));
    writeln!(out, "{name} {}  {label}", game.write_move(mv))
}

fn write_text<G: Notation>(game: &G, root: &G::State, walk: &mut Walk<G>, out: &mut dyn Write) -> io::Result<()> {
    walk.run(root, |visit| {
        write_branch(visit.is_last, out).and_then(|()| write_node(game, visit.position, visit.value, out))
    })?;
    Ok(())
}

fn write_outline<G: Notation>(game: &G, tree: &Tree<Item<G>>, out: &mut dyn Write) -> io::Result<()> {
    let is_last = |id: NodeId| tree.parent(id).is_some_and(|parent| tree.children(parent).last() == Some(&id));
    tree.walk(tree.root()).try_for_each(|id| {
        write_branch(&tree.path(id).into_iter().map(is_last).collect::<Vec<bool>>(), out)?;
        match &tree[id] {
            Item::Node(position, value) => write_node(game, position, *value, out),
            Item::More(count) => writeln!(out, "+{count} more"),
        }
    })
}

/// `head` begins the root's object.
fn write_json<G: Notation>(
    game: &G,
    root: &G::State,
    walk: &mut Walk<G>,
    head: &Object,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut is_first_child = true;
    let Ending { closed, is_complete } = walk.run(root, |visit| {
        let head = if visit.is_last.is_empty() { head.clone() } else { Object::default() };
        let head =
            with_value(head.with("move", &visit.position.last_move.map(|mv| game.write_move(mv))), visit.value, true)
                .serialize_json();
        let comma = if is_first_child && visit.closed == 0 { "" } else { "," };
        is_first_child = visit.is_open;
        let ending = if visit.is_open { ",\"children\":[" } else { "}" };
        write!(out, "{}{comma}{}{ending}", "]}".repeat(visit.closed), &head[..head.len() - 1])
    })?;
    match is_complete {
        true => writeln!(out, "{}", "]}".repeat(closed)),
        false => writeln!(out, "{}],\"complete\":false}}", "]}".repeat(closed - 1)),
    }
}

#[cfg(test)]
mod tests {
    use plytree_core::Options;
    use plytree_formats::Line;
    use plytree_games::Gomoku;

    use super::*;

    #[test]
    fn with_no_time_a_tree_is_hardly_searched() {
        let line = Line::<Gomoku>::read(&Options::new(), "h8 i9 h9 g7 i7 g9").unwrap();
        let mut solver = line.game.solver(&Resources::default());
        let shown = outline(&mut *solver, &line.end(), 50, 0.0).node_count() as u64;
        let for_outline = solver.nodes();
        assert!(shown > 5 && for_outline < 1000 * shown, "{for_outline} for {shown}");

        let (mut walk, mut lines) = (Walk { solver: &mut *solver, seconds_left: 0.0, depth: 1, folds: false }, 0);
        let count = |_: Visit<Gomoku>| {
            lines += 1;
            Ok(())
        };
        assert!(walk.run(&line.end(), count).unwrap().is_complete);
        assert!(solver.nodes() - for_outline < 6 * lines, "{} for {lines}", solver.nodes() - for_outline);
    }
}
