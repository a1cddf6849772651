//! The open part of the tree, for export.

use plytree_core::tree::{NodeId, Tree};
use plytree_draw::diagram::{Diagram, Edge, Figure, Outline};
use plytree_draw::export::MOST_NODES;
use plytree_games::describe::wording;

use super::painter::GamePainter;
use super::{Explorer, Sources};
use crate::boards::{Board, portrait};
use crate::scenes::Exhibit;
use crate::ui::tree_view::Painter;

impl<G: Board> Explorer<G> {
    pub(in crate::scenes) fn exhibit(&self, sources: &Sources<G>) -> Exhibit {
        let diagram = self.merged_diagram(sources).unwrap_or_else(|| self.open_part(sources));
        Exhibit { title: "The tree as it is open", file_name: format!("{}-tree", self.nodes.game.name()), diagram }
    }

    fn open_part(&self, sources: &Sources<G>) -> Diagram {
        let (painter, game) = (GamePainter { explorer: self, sources, trail: Vec::new() }, &self.nodes.game);
        let figure = |id: NodeId| {
            let look = painter.look(id, true);
            let is_more = self.nodes.tree[id].more.is_some();
            let [name, value] =
                [look.title, look.value].map(|wordings| wordings.into_iter().next().unwrap_or_default());
            if is_more {
                return Figure { outline: Outline::None, value: name, ..Figure::default() };
            }
            let edge =
                if self.best_line.contains(&id) || self.nodes.is_played(id) { Edge::Strong } else { Edge::Plain };
            Figure {
                outline: Outline::Board(portrait(game, self.nodes.state(id))),
                name,
                value,
                tone: look.tone,
                edge,
                ..Figure::default()
            }
        };
        let mut tree = Tree::new(figure(self.view.root()));
        let mut waiting = vec![(self.view.root(), tree.root())];
        // One node too many is enough for the export to refuse.
        while let Some((id, copy)) = waiting.pop().filter(|_| tree.node_count() <= MOST_NODES) {
            waiting.extend(self.view.layout.children(id).iter().map(|&child| (child, tree.add(copy, figure(child)))));
        }
        let caption = if sources.settings.shows_values { wording::DISTANCES } else { "" }.to_owned();
        Diagram { title: format!("{}: {}", game.info().title, game.summary()), caption, ..Diagram::of(tree) }
    }
}
