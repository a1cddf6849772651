//! The Tree view as a graph, with each position once.

use plytree_core::Player;
use plytree_core::tree::NodeId;
use plytree_draw::diagram::{Density, Diagram};
use plytree_draw::{Point, Rect};
use plytree_games::describe::wording;
use plytree_tasks::graph::{OpenGraph, PositionGraph};
use plytree_tasks::outline::is_too_wide;

use super::{ExploreAction, Explorer, Sources};
use crate::boards::{Board, portrait};
use crate::jobs::{Searches, Task};
use crate::scenes::steps::canvas::{Canvas, View};
use crate::ui::{Button, Frame, Input, TreeAction};

/// How many positions are analysed at a time.
const MOST_SEARCHES: usize = 8;
/// Between the values of two neighbours.
const LABEL_GAP: f32 = 4.0;

pub(super) struct Merged<G: Board> {
    graph: OpenGraph<G>,
    /// It stays while positions are opened, so that the picture does not turn or shrink under a click.
    density: Density,
    selected: NodeId,
    view: View,
    /// Until the first click the graph is chosen anew for each size of the panel.
    is_untouched: bool,
}

/// As it is laid out whatever its values turn out to be, so that no figure moves when they come.
fn blank_diagram<G: Board>(game: &G, positions: &PositionGraph<G>) -> Diagram {
    Diagram { widest_value: room_for_values(game), ..positions.diagram(game, portrait, &|_| None) }
}

fn room_for_values<G: Board>(game: &G) -> f32 {
    let verb = if game.has_margins() { "wins by" } else { "wins in" };
    let typical = Player::BOTH.map(|player| format!("{} {verb} 10", wording::player_name(game, player)));
    Diagram::widest(&typical) + LABEL_GAP
}

fn fits(size: Point, room: Point) -> bool {
    size.x <= room.x && size.y <= room.y
}

impl<G: Board> Merged<G> {
    /// With big boards if lines can be seen to meet with them, and otherwise with small ones.
    fn new(game: &G, root: &G::State, folds: bool, viewport: Rect) -> Merged<G> {
        let room = Canvas::room_in(viewport);
        let choose = |density: Density| {
            // Two lanes read well however long they are.
            let can_be_read = |positions: &PositionGraph<G>| {
                let arrangement = blank_diagram(game, positions).arrange_as(density, room, 0.0);
                arrangement.has_lanes || fits(arrangement.size, room)
            };
            OpenGraph::new(game, root, folds, &can_be_read)
        };
        let mut density = Density::default();
        let mut graph = choose(density);
        let diagram = blank_diagram(game, &graph.positions);
        let arrangement = diagram.arrange_as(density, room, 0.0);
        if arrangement.has_lanes {
            density = diagram.arrange(room, 0.0).density;
        } else if !fits(arrangement.size, room) {
            density = Density::SMALL_BOARDS;
            graph = choose(density);
        }
        Merged { selected: diagram.tree.root(), graph, density, view: View::default(), is_untouched: true }
    }

    /// One analysis of a parent values all its children.
    pub fn to_analyse(&self, searches: &Searches<G>) -> Vec<&G::State> {
        let tree = &self.graph.positions.tree;
        let unvalued = tree.ids().filter(|&id| searches.value(&tree[id].state).is_none());
        let mut ids = vec![self.selected];
        ids.extend(unvalued.map(|id| tree.parent(id).unwrap_or(id)));
        ids.dedup();
        let states = ids.into_iter().map(|id| &tree[id].state);
        states.filter(|state| !searches.is_finished(state, Task::Analyze)).take(MOST_SEARCHES).collect()
    }

    fn diagram(&self, game: &G, sources: &Sources<G>) -> Diagram {
        let positions = &self.graph.positions;
        let value =
            |id: NodeId| sources.searches.value(&positions.tree[id].state).filter(|_| sources.settings.shows_values);
        let mut diagram = positions.diagram(game, portrait, &value);
        diagram.widest_value = room_for_values(game);
        for id in positions.tree.ids() {
            diagram.tree[id].is_closed = self.graph.has_more(id);
        }
        diagram
    }

    fn canvas<'a>(&self, diagram: &'a Diagram, viewport: Rect) -> Canvas<'a> {
        let arrangement = diagram.arrange_as(self.density, Canvas::room_in(viewport), 0.0);
        Canvas::arranged(diagram, arrangement, viewport, diagram.tree.root(), self.view)
    }

    /// Selects a position and opens or closes it. It moves no further than brings one of its children into sight.
    fn toggle(&mut self, game: &G, id: NodeId, viewport: Rect) {
        let at = self.canvas(&blank_diagram(game, &self.graph.positions), viewport).place(id).centre();
        let opens = self.graph.has_more(id);
        self.is_untouched = false;
        self.selected = self.graph.toggle(game, id);

        let diagram = blank_diagram(game, &self.graph.positions);
        self.view = self.canvas(&diagram, viewport).view_holding(self.selected, at);
        if !opens {
            return;
        }
        let moves = self.graph.positions.edges.iter().filter(|edge| edge.from == self.selected);
        let mut children: Vec<NodeId> = moves.map(|edge| edge.to).collect();
        let canvas = self.canvas(&diagram, viewport);
        children.sort_by(|&one, &other| canvas.place(one).x.total_cmp(&canvas.place(other).x));
        if let Some(&middle) = children.get(children.len() / 2) {
            self.view = canvas.view_revealing(middle);
            self.view = self.canvas(&diagram, viewport).view_revealing(self.selected);
        }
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
            let root = self.nodes.state(self.view.root());
            self.merged = Some(Merged::new(&self.nodes.game, root, self.nodes.folds_mirrors, self.view.viewport()));
            self.selected = self.view.root();
        }
    }

    /// After the panel has changed its size.
    pub(super) fn refit_merged(&mut self) {
        if self.merged.as_ref().is_some_and(|merged| merged.is_untouched) {
            self.merge();
        }
    }

    pub(super) fn merged_diagram(&self, sources: &Sources<G>) -> Option<Diagram> {
        Some(self.merged.as_ref()?.diagram(&self.nodes.game, sources))
    }

    pub(super) fn update_merged(&mut self, input: &Input) {
        let Some(merged) = &mut self.merged else { return };
        let game = &self.nodes.game;
        let viewport = self.view.viewport();
        if Canvas::is_for_view(input) {
            let diagram = blank_diagram(game, &merged.graph.positions);
            merged.view = merged.canvas(&diagram, viewport).view_after(input);
            return;
        }
        let clicked = match input.action() {
            Some(TreeAction::Node(id)) if id.index() < merged.graph.positions.tree.node_count() => id,
            _ if input.is(ExploreAction::ToggleSelected) => merged.selected,
            _ => return,
        };
        merged.toggle(game, clicked, viewport);
        // The details and Play from here go by the tree's own selection.
        let tree = &merged.graph.positions.tree;
        self.selected = self.view.root();
        for step in tree.path(merged.selected) {
            self.selected = self.nodes.child(self.selected, tree[step].last_move);
        }
    }

    /// `None` if the tree is shown.
    pub(super) fn draw_merged(&self, sources: &Sources<G>, frame: &mut Frame) -> Option<Drawn> {
        let merged = self.merged.as_ref()?;
        let mut diagram = merged.diagram(&self.nodes.game, sources);
        let root = diagram.tree.root();
        if let Some(graph) = &mut diagram.graph {
            graph.lit = match frame.hovered() {
                Some(TreeAction::Node(id)) => Some(id),
                _ if merged.selected != root => Some(merged.selected),
                _ => None,
            };
        }
        let canvas = merged.canvas(&diagram, self.view.viewport());
        canvas.draw_diagram(Some(merged.selected), false, frame);
        Some(Drawn { nodes: diagram.tree.node_count(), fit: canvas.fit_button() })
    }
}

/// What the heading needs to know of the tree or the graph below it.
pub(super) struct Drawn {
    pub nodes: usize,
    /// A graph that is wholly in sight has none.
    pub fit: Option<Button>,
}
