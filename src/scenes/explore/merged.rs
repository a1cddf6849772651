//! The Tree view as a graph, with each position once.

use plytree_core::search::Value;
use plytree_core::tree::NodeId;
use plytree_draw::diagram::Diagram;
use plytree_tasks::graph::{Extent, PositionGraph, Sameness};

use super::{Explorer, Sources};
use crate::boards::Board;
use crate::jobs::{Oracle, Task};
use crate::scenes::steps::canvas::{Canvas, View};
use crate::ui::{Frame, Input, TreeAction};

const EXTENT: Extent = Extent { most_nodes: 300, widest_level: 64, ..Extent::WHOLE };
const MOST_ROOT_MOVES: usize = 32;
/// How many positions are analysed at a time.
const MOST_WANTED: usize = 8;

pub(super) struct Merged<G: Board> {
    graph: PositionGraph<G>,
    selected: NodeId,
    view: View,
}

impl<G: Board> Merged<G> {
    /// An analysis values a position's moves too.
    pub fn wants(&self, oracle: &Oracle<G>) -> impl Iterator<Item = &G::State> + use<'_, G> {
        let states = self.graph.opened().map(|id| &self.graph.tree[id].state);
        let wanted: Vec<&G::State> =
            states.filter(|state| !oracle.is_finished(state, Task::Analyze)).take(MOST_WANTED).collect();
        wanted.into_iter()
    }
}

impl<G: Board> Explorer<G> {
    pub(in crate::scenes) fn is_merged(&self) -> bool {
        self.merged.is_some()
    }

    pub(super) fn can_merge(&self) -> bool {
        self.nodes.game.moves(self.nodes.state(self.view.root())).len() <= MOST_ROOT_MOVES
    }

    pub(super) fn merge(&mut self) {
        let sameness = Sameness { merges: true, folds: self.nodes.folds_mirrors };
        self.merged = (self.merges && self.can_merge()).then(|| {
            let graph = PositionGraph::new(&self.nodes.game, self.nodes.state(self.view.root()), sameness, EXTENT);
            Merged { selected: graph.tree.root(), graph, view: View::default() }
        });
        self.selected = if self.is_merged() { self.view.root() } else { self.selected };
    }

    pub(super) fn merged_diagram(&self, sources: &Sources<G>) -> Option<Diagram> {
        let graph = &self.merged.as_ref()?.graph;
        let value = |id: NodeId| sources.oracle.value(&graph.tree[id].state).filter(|_| sources.settings.shows_values);
        Some(graph.diagram(&self.nodes.game, crate::boards::portrait, &value))
    }

    pub(super) fn update_merged(&mut self, input: &Input) {
        let Some(merged) = &mut self.merged else { return };
        if let Some(TreeAction::Node(id)) = input.action()
            && id.index() < merged.graph.tree.node_count()
        {
            let moves = merged.graph.tree.path(id).into_iter().map(|id| merged.graph.tree[id].last_move);
            self.selected = moves.fold(self.view.root(), |node, mv| self.nodes.child(node, mv));
            merged.selected = id;
        } else if Canvas::is_for_view(input) {
            // As wide as most values make it.
            let diagram = merged.graph.diagram(&self.nodes.game, crate::boards::portrait, &|_| {
                Some(Value::Exact(plytree_core::search::Score::Win(10)))
            });
            merged.view =
                Canvas::new(&diagram, self.view.viewport(), diagram.tree.root(), false, merged.view).view_after(input);
        }
    }

    /// How many nodes it has, or `None` if the tree is shown.
    pub(super) fn draw_merged(&self, sources: &Sources<G>, frame: &mut Frame) -> Option<usize> {
        let (merged, mut diagram) = (self.merged.as_ref()?, self.merged_diagram(sources)?);
        let hovered = if let Some(TreeAction::Node(id)) = frame.hovered() { Some(id) } else { None };
        let lit = hovered.or(Some(merged.selected).filter(|&id| id != diagram.tree.root()));
        diagram.graph.iter_mut().for_each(|graph| graph.lit = lit);
        Canvas::new(&diagram, self.view.viewport(), diagram.tree.root(), false, merged.view).draw(
            Some(merged.selected),
            false,
            frame,
        );
        Some(merged.graph.tree.node_count())
    }
}
