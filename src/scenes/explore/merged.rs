//! The Tree view as a graph, with each position once.

use plytree_core::search::{Score, Value};
use plytree_core::tree::NodeId;
use plytree_draw::diagram::Diagram;
use plytree_tasks::graph::{Extent, PositionGraph, Sameness};
use plytree_tasks::outline::is_too_wide;

use super::{Explorer, Sources};
use crate::boards::{Board, portrait};
use crate::jobs::{Searches, Task};
use crate::scenes::steps::canvas::{Canvas, View};
use crate::ui::{Frame, Input, TreeAction};

const EXTENT: Extent = Extent { most_nodes: 300, widest_level: 64, ..Extent::WHOLE };
/// How many positions are analysed at a time.
const MOST_SEARCHES: usize = 8;
/// It makes a figure as wide as most values do.
const TYPICAL_VALUE: Value = Value::Exact(Score::Win(10));

pub(super) struct Merged<G: Board> {
    graph: PositionGraph<G>,
    selected: NodeId,
    view: View,
}

impl<G: Board> Merged<G> {
    /// An analysis values a position's moves too.
    pub fn to_analyse(&self, searches: &Searches<G>) -> Vec<&G::State> {
        let states = self.graph.opened().map(|id| &self.graph.tree[id].state);
        states.filter(|state| !searches.is_finished(state, Task::Analyze)).take(MOST_SEARCHES).collect()
    }
}

impl<G: Board> Explorer<G> {
    pub(in crate::scenes) fn is_merged(&self) -> bool {
        self.merged.is_some()
    }

    pub(super) fn can_merge(&self) -> bool {
        !is_too_wide(&self.nodes.game, self.nodes.state(self.view.root()))
    }

    /// Makes the graph anew, or drops it.
    pub(super) fn merge(&mut self) {
        self.merged = None;
        if self.merges && self.can_merge() {
            let sameness = Sameness { merges: true, folds: self.nodes.folds_mirrors };
            let graph = PositionGraph::new(&self.nodes.game, self.nodes.state(self.view.root()), sameness, EXTENT);
            self.merged = Some(Merged { selected: graph.tree.root(), graph, view: View::default() });
            self.selected = self.view.root();
        }
    }

    pub(super) fn merged_diagram(&self, sources: &Sources<G>) -> Option<Diagram> {
        let graph = &self.merged.as_ref()?.graph;
        let value =
            |id: NodeId| sources.searches.value(&graph.tree[id].state).filter(|_| sources.settings.shows_values);
        Some(graph.diagram(&self.nodes.game, portrait, &value))
    }

    pub(super) fn update_merged(&mut self, input: &Input) {
        let Some(merged) = &mut self.merged else { return };
        if let Some(TreeAction::Node(id)) = input.action()
            && id.index() < merged.graph.tree.node_count()
        {
            merged.selected = id;
            self.selected = self.view.root();
            for step in merged.graph.tree.path(id) {
                self.selected = self.nodes.child(self.selected, merged.graph.tree[step].last_move);
            }
        } else if Canvas::is_for_view(input) {
            let diagram = merged.graph.diagram(&self.nodes.game, portrait, &|_| Some(TYPICAL_VALUE));
            let canvas = Canvas::new(&diagram, self.view.viewport(), diagram.tree.root(), false, merged.view);
            merged.view = canvas.view_after(input);
        }
    }

    /// How many nodes it has, or `None` if the tree is shown.
    pub(super) fn draw_merged(&self, sources: &Sources<G>, frame: &mut Frame) -> Option<usize> {
        let merged = self.merged.as_ref()?;
        let mut diagram = self.merged_diagram(sources)?;
        let root = diagram.tree.root();
        if let Some(graph) = &mut diagram.graph {
            graph.lit = match frame.hovered() {
                Some(TreeAction::Node(id)) => Some(id),
                _ if merged.selected != root => Some(merged.selected),
                _ => None,
            };
        }
        let canvas = Canvas::new(&diagram, self.view.viewport(), root, false, merged.view);
        canvas.draw(Some(merged.selected), false, frame);
        Some(merged.graph.tree.node_count())
    }
}
