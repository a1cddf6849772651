//! A game's positions with each one only once, or with its mirror images only once, and their picture.

use plytree_core::search::{Position, Value, Verdict, map_entry_bytes};
use plytree_core::tree::{NodeId, Tree};
use plytree_core::words::plural;
use plytree_core::{Game, Player};
use plytree_draw::Tone;
use plytree_draw::diagram::{Diagram, Figure, Graph, Outline, Painter};
use plytree_games::describe::{Described, wording};
use rustc_hash::{FxHashMap, FxHashSet};

const MOST_EDGES_TO_A_NODE: usize = 20;

/// Which positions count as one.
#[derive(Clone, Copy, PartialEq)]
pub struct Sameness {
    /// Those that other moves lead to. Otherwise only a position's own children are compared.
    pub merges: bool,
    pub folds: bool,
}

/// Whole levels are added for as long as all of these hold, and the first in any case.
#[derive(Clone, Copy)]
pub struct Extent {
    pub depth: usize,
    pub most_nodes: usize,
    pub widest_level: usize,
    pub most_bytes: usize,
}

impl Extent {
    pub const WHOLE: Extent =
        Extent { depth: usize::MAX, most_nodes: usize::MAX, widest_level: usize::MAX, most_bytes: usize::MAX };
}

pub struct PositionGraph<G: Game> {
    /// Each position, under the one from which it is reached soonest.
    pub tree: Tree<Position<G>>,
    pub edges: Vec<(NodeId, NodeId, G::Move)>,
    /// The positions in the order of their ids. Those from `unopened` on have not had their moves added.
    pub ids: Vec<NodeId>,
    unopened: usize,
    pub depth: usize,
    sameness: Sameness,
}

/// Of moves that lead to mirror images, it keeps the first.
pub fn fold_moves<G: Game>(game: &G, state: &G::State, moves: &mut Vec<G::Move>) {
    let mut seen: FxHashSet<G::Key> = FxHashSet::default();
    moves.retain(|&mv| seen.insert(game.folded_key(&game.play(state, mv))));
}

impl Sameness {
    fn key<G: Game>(self, game: &G, state: &G::State) -> G::Key {
        if self.folds { game.folded_key(state) } else { game.key(state) }
    }
}

impl<G: Game> PositionGraph<G> {
    pub fn new(game: &G, root: &G::State, sameness: Sameness, extent: Extent) -> Self {
        let tree = Tree::new(Position::root(root.clone()));
        let mut graph =
            PositionGraph { ids: vec![tree.root()], tree, edges: Vec::new(), unopened: 0, depth: 0, sameness };
        let mut known: FxHashMap<(G::Key, Player), u32> = FxHashMap::default();
        while graph.depth < extent.depth && graph.unopened < graph.ids.len() {
            if !game.recurs_across_plies() {
                known.clear();
            }
            let room = extent.widest_level.min(extent.most_nodes.saturating_sub(graph.ids.len()));
            // A new position is kept as the move that leads to it, until the level is known to fit.
            let (mut level, mut edges) = (Vec::new(), Vec::new());
            for &id in &graph.ids[graph.unopened..] {
                let state = &graph.tree[id].state;
                let mut moves = game.moves(state);
                if sameness.folds {
                    fold_moves(game, state, &mut moves);
                }
                for mv in moves {
                    let (child, fresh) = (game.play(state, mv), (graph.ids.len() + level.len()) as u32);
                    let key = (sameness.key(game, &child), game.to_move(&child));
                    let index = if sameness.merges { *known.entry(key).or_insert(fresh) } else { fresh };
                    level.extend((index == fresh).then_some((id, mv)));
                    edges.push((id, index, mv));
                }
                let (node_count, edge_count) = (graph.ids.len() + level.len(), graph.edges.len() + edges.len());
                let is_too_big = level.len() > room
                    || edge_count > extent.most_nodes.saturating_mul(MOST_EDGES_TO_A_NODE)
                    || Self::bytes(game, node_count, edge_count, known.len()) > extent.most_bytes;
                if graph.depth > 0 && is_too_big {
                    return graph;
                }
            }
            graph.unopened = graph.ids.len();
            graph.depth += 1;
            for (parent, mv) in level {
                let child = graph.tree[parent].after(game, mv);
                graph.ids.push(graph.tree.add(parent, child));
            }
            graph.edges.extend(edges.into_iter().map(|(from, to, mv)| (from, graph.ids[to as usize], mv)));
        }
        graph
    }

    /// About the most that it holds while it is built.
    fn bytes(game: &G, nodes: usize, edges: usize, keys: usize) -> usize {
        /// A node's parent, its list of children, and its places in the lists here.
        const LINKS: usize = 80;
        nodes * (size_of::<Position<G>>() + game.heap_bytes() + LINKS)
            + edges * 2 * size_of::<(NodeId, NodeId, G::Move)>()
            + keys * (map_entry_bytes::<((G::Key, Player), u32)>() + game.heap_bytes())
    }

    /// No move is left out.
    pub fn is_whole(&self, game: &G) -> bool {
        self.ids[self.unopened..].iter().all(|&id| game.outcome(&self.tree[id].state).is_some())
    }

    /// Those whose moves are in it.
    pub fn opened(&self) -> &[NodeId] {
        &self.ids[..self.unopened]
    }

    /// By the longest way to each position, whoever is to move in it, so that every edge goes forward.
    fn layers(&self, game: &G) -> Vec<usize> {
        let mut firsts: FxHashMap<G::Key, usize> = FxHashMap::default();
        let twin = |id: &NodeId| *firsts.entry(self.sameness.key(game, &self.tree[*id].state)).or_insert(id.index());
        let twins: Vec<usize> = self.ids.iter().map(twin).collect();
        let (mut after, mut waits_for) = (vec![Vec::new(); twins.len()], vec![0; twins.len()]);
        for (from, to, _) in &self.edges {
            after[twins[from.index()]].push(twins[to.index()]);
            waits_for[twins[to.index()]] += 1;
        }
        let (mut layers, mut ready) = (vec![0; twins.len()], vec![0]);
        while let Some(from) = ready.pop() {
            for &to in &after[from] {
                (layers[to], waits_for[to]) = (layers[to].max(layers[from] + 1), waits_for[to] - 1);
                ready.extend((waits_for[to] == 0).then_some(to));
            }
        }
        twins.into_iter().map(|twin| layers[twin]).collect()
    }
}

pub fn tone(value: Value, mover: Player) -> Tone {
    wording::winner(value, mover).map_or(if value == Value::Unknown { Tone::Plain } else { Tone::Draw }, Tone::Of)
}

impl<G: Described> PositionGraph<G> {
    /// Of merged positions. Its figures have the ids of the tree. A position whose value is hidden or still sought has `None`.
    pub fn diagram(
        &self,
        game: &G,
        portrait: Painter<G>,
        value: &mut dyn FnMut(&G::State) -> Option<Value>,
    ) -> Diagram {
        let layers = self.layers(game);
        let movers: Vec<Player> = self.ids.iter().map(|&id| game.to_move(&self.tree[id].state)).collect();
        let tree = self.tree.map(|Position { state, .. }| {
            let (value, mover) = (value(state), game.to_move(state));
            let (name, tone) =
                (game.players()[mover.index()].to_owned(), value.map_or(Tone::Plain, |value| tone(value, mover)));
            match game.in_brief(state) {
                Some(brief) => {
                    let notes = value.map_or_else(Vec::new, fate);
                    Figure { outline: Outline::Card, name, value: brief, notes, tone, ..Figure::default() }
                }
                None => {
                    let value = value.map_or_else(String::new, |value| wording::of_position(game, value, mover));
                    // Only marks in cells show who is to move.
                    let name = if !game.info().has_cells { format!("{name} moves") } else { String::new() };
                    Figure { outline: Outline::Board(portrait(game, state)), name, value, tone, ..Figure::default() }
                }
            }
        });
        let edge = |&(from, to, mv): &(NodeId, NodeId, G::Move)| {
            (from, to, game.move_names(&self.tree[to].state, mv, movers[from.index()]).swap_remove(0))
        };
        let edges = self.edges.iter().map(edge).collect();
        let has_cards = matches!(tree[tree.root()].outline, Outline::Card);
        let cards = if has_cards {
            "A box has the player to move, the position, and how it ends for that player. "
        } else {
            ""
        };
        let reach =
            if self.is_whole(game) { String::new() } else { format!(" of the next {}", plural(self.depth, "move")) };
        let folded = if self.sameness.folds { " with its mirror images" } else { "" };
        Diagram {
            title: format!("{}: {}", game.info().title, game.summary()),
            caption: format!("Each position{reach} is shown once{folded}. {cards}{}", wording::DISTANCES),
            graph: Some(Graph { layers, movers, edges, lit: None }),
            ..Diagram::of(tree)
        }
    }
}

/// For the player to move, in two short lines.
fn fate(value: Value) -> Vec<String> {
    let lines = match (value.verdict(), value.plies()) {
        (Some(Verdict::Win), Some(0)) => "has\nwon".to_owned(),
        (Some(Verdict::Loss), Some(0)) => "has\nlost".to_owned(),
        (Some(Verdict::Win), _) => format!("wins\nin {}", wording::distance(value)),
        (Some(Verdict::Loss), _) => format!("loses\nin {}", wording::distance(value)),
        (Some(Verdict::Draw), _) => "draws".to_owned(),
        (None, _) => "not\nknown".to_owned(),
    };
    lines.lines().map(str::to_owned).collect()
}
