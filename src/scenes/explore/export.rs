//! The open part of the tree, for export.

use plytree_core::tree::{NodeId, Tree};
use plytree_draw::diagram::Diagram;
use plytree_draw::export::MOST_NODES;
use plytree_tasks::picture::{PictureNode, tree_diagram};

use super::painter::GamePainter;
use super::{Explorer, Sources};
use crate::boards::{Board, portrait};
use crate::scenes::ExportPicture;
use crate::ui::tree_view::Painter;

impl<G: Board> Explorer<G> {
    pub(in crate::scenes) fn export_picture(&self, sources: &Sources<G>) -> ExportPicture {
        let diagram = self.merged_diagram(sources).unwrap_or_else(|| self.open_part(sources));
        ExportPicture {
            title: "The tree as it is open",
            file_name: format!("{}-tree", self.nodes.game.name()),
            diagram,
        }
    }

    fn open_part(&self, sources: &Sources<G>) -> Diagram {
        let painter = GamePainter { explorer: self, sources, trail: Vec::new() };
        let mut picture = Tree::new(self.picture_node(self.view.root(), &painter));
        // Nodes on the screen whose children are still to be copied, each with its copy.
        let mut waiting = vec![(self.view.root(), picture.root())];
        // One node too many is enough for the export to refuse.
        while picture.node_count() <= MOST_NODES
            && let Some((id, copy)) = waiting.pop()
        {
            for &child in self.view.layout.children(id) {
                let child_copy = picture.add(copy, self.picture_node(child, &painter));
                waiting.push((child, child_copy));
            }
        }
        let mut diagram = tree_diagram(&self.nodes.game, portrait, &picture);
        if !sources.settings.shows_values {
            diagram.caption.clear();
        }
        diagram
    }

    /// With the words that it has on the screen.
    fn picture_node(&self, id: NodeId, painter: &GamePainter<G>) -> PictureNode<G> {
        if let Some(count) = self.nodes.tree[id].more {
            return PictureNode::More(count);
        }
        let look = painter.look(id, true);
        PictureNode::Position {
            state: self.nodes.state(id).clone(),
            name: look.title.into_iter().next().unwrap_or_default(),
            value: look.value.into_iter().next().unwrap_or_default(),
            tone: look.tone,
            is_highlighted: self.best_line.has(id) || self.nodes.is_played(id),
        }
    }
}
