//! The diagram of a graph of positions.

use plytree_core::Player;
use plytree_core::search::{Value, Verdict};
use plytree_core::tree::NodeId;
use plytree_core::words::plural;
use plytree_draw::Tone;
use plytree_draw::diagram::{Arrow, Diagram, Figure, Graph, Outline, Painter};
use plytree_games::describe::{Described, wording};
use rustc_hash::FxHashMap;

use super::PositionGraph;
use crate::picture::{title, tone};

impl<G: Described> PositionGraph<G> {
    /// Its figures have the ids of the tree. `value` gives `None` where that is hidden or still sought.
    pub fn diagram(&self, game: &G, painter: Painter<G>, value: &dyn Fn(NodeId) -> Option<Value>) -> Diagram {
        let mut figures = self.tree.map(|_| Figure::default());
        for id in self.tree.ids() {
            figures[id] = figure(game, painter, &self.tree[id].state, value(id));
        }
        let movers: Vec<Player> = self.tree.ids().map(|id| game.to_move(&self.tree[id].state)).collect();
        let mut edges = Vec::new();
        for edge in &self.edges {
            let name = game.move_names(&self.tree[edge.to].state, edge.mv, movers[edge.from.index()]).swap_remove(0);
            edges.push(Arrow { from: edge.from, to: edge.to, name });
        }
        let has_cards = matches!(figures[figures.root()].outline, Outline::Card);
        Diagram {
            title: title(game),
            caption: self.caption(game, has_cards),
            graph: Some(Graph { layers: self.layers(game), movers, edges, lit: None }),
            ..Diagram::of(figures)
        }
    }

    fn caption(&self, game: &G, has_cards: bool) -> String {
        let reach =
            if self.is_whole(game) { String::new() } else { format!(" of the next {}", plural(self.depth, "move")) };
        let folded = if self.sameness.folds { " with its mirror images" } else { "" };
        let cards = if has_cards {
            "A box has the player to move, the position, and how it ends for that player. "
        } else {
            ""
        };
        format!("Each position{reach} is shown once{folded}. {cards}{}", wording::legend(game))
    }

    /// By node index: the length of the longest way to its board, so that every edge goes forward.
    fn layers(&self, game: &G) -> Vec<usize> {
        // One board with either player to move is in one layer. Its first node stands for both.
        let mut first_with_key: FxHashMap<G::Key, usize> = FxHashMap::default();
        let mut boards: Vec<usize> = Vec::new();
        for id in self.tree.ids() {
            let key = self.sameness.key(game, &self.tree[id].state);
            boards.push(*first_with_key.entry(key).or_insert(id.index()));
        }

        let mut successors = vec![Vec::new(); boards.len()];
        let mut edges_in = vec![0; boards.len()];
        for edge in &self.edges {
            let to = boards[edge.to.index()];
            successors[boards[edge.from.index()]].push(to);
            edges_in[to] += 1;
        }

        // In topological order: a board is ready once all the edges into it have been followed.
        let mut layers = vec![0; boards.len()];
        let mut ready = vec![0];
        while let Some(from) = ready.pop() {
            for &to in &successors[from] {
                layers[to] = layers[to].max(layers[from] + 1);
                edges_in[to] -= 1;
                if edges_in[to] == 0 {
                    ready.push(to);
                }
            }
        }
        boards.into_iter().map(|board| layers[board]).collect()
    }
}

/// A card if the position can be said in a few characters, and otherwise its board.
fn figure<G: Described>(game: &G, painter: Painter<G>, state: &G::State, value: Option<Value>) -> Figure {
    let mover = game.to_move(state);
    let name = game.players()[mover.index()].to_owned();
    let tone = value.map_or(Tone::Plain, |value| tone(value, mover));
    if let Some(brief) = game.in_brief(state) {
        let notes = value.map_or_else(Vec::new, |value| card_lines(value, game.outcome(state).is_some()));
        return Figure { outline: Outline::Card, name, value: brief, notes, tone, ..Figure::default() };
    }
    let value = value.map_or_else(String::new, |value| wording::of_position(game, state, value));
    // Only marks in a game of lines show who is to move.
    let name = if game.info().has_cells && !game.has_margins() { String::new() } else { format!("{name} moves") };
    Figure { outline: Outline::Board(painter(game, state)), name, value, tone, ..Figure::default() }
}

/// How it ends for the player to move, in two short lines.
fn card_lines(value: Value, is_over: bool) -> Vec<String> {
    let lines = match value.verdict() {
        Some(Verdict::Win) if is_over && value.margin().is_some() => format!("won\n{}", wording::extent(value)),
        Some(Verdict::Loss) if is_over && value.margin().is_some() => format!("lost\n{}", wording::extent(value)),
        Some(Verdict::Win) if is_over => "has\nwon".to_owned(),
        Some(Verdict::Loss) if is_over => "has\nlost".to_owned(),
        Some(Verdict::Win) => format!("wins\n{}", wording::extent(value)),
        Some(Verdict::Loss) => format!("loses\n{}", wording::extent(value)),
        Some(Verdict::Draw) => "draws".to_owned(),
        None => "not\nknown".to_owned(),
    };
    lines.lines().map(str::to_owned).collect()
}
