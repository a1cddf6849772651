//! What the nodes and edges of a game tree say.

use plytree_core::game::author;
use plytree_core::tree::NodeId;
use plytree_core::words::grouped;
use plytree_draw::theme::{BORDER, INK, MUTED};
use plytree_draw::{Align, Color, Rect, Style, Tone};

use super::{Explorer, Sources};
use crate::boards::{Board, Label};
use crate::ui::Frame;
use crate::ui::tree_view::{NodeLook, Painter};

pub(super) struct GamePainter<'a, G: Board> {
    pub explorer: &'a Explorer<G>,
    pub sources: &'a Sources<'a, G>,
    /// The selected node and those above it.
    pub trail: Vec<NodeId>,
}

impl<G: Board> GamePainter<'_, G> {
    pub fn label(&self, id: NodeId) -> Option<Label> {
        let nodes = &self.explorer.nodes;
        let last_move = nodes.tree[id].position.last_move.filter(|_| id != self.explorer.view.root());
        let author = last_move.map(|mv| author(&nodes.game, mv, nodes.state(id)));
        let label = || self.sources.voice.best_label(self.sources.oracle, nodes.state(id), author);
        self.sources.settings.shows_values.then(label).flatten()
    }

    /// The names of the move into a node; none for the start.
    pub fn move_names(&self, id: NodeId) -> Vec<String> {
        let nodes = &self.explorer.nodes;
        let (state, last_move) = (nodes.state(id), nodes.tree[id].position.last_move);
        last_move.map_or_else(Vec::new, |mv| nodes.game.move_names(state, mv, author(&nodes.game, mv, state)))
    }
}

impl<G: Board> Painter for GamePainter<'_, G> {
    fn look(&self, id: NodeId, has_picture: bool) -> NodeLook {
        let (explorer, node) = (self.explorer, &self.explorer.nodes.tree[id]);
        let is_root = id == explorer.view.root();
        let is_previewed = self.sources.preview.is_some() && explorer.move_at(id) == self.sources.preview;
        let is_selected = (id == explorer.selected && !is_root) || is_previewed;
        if let Some(count) = node.more {
            let name = format!("+{} more", grouped(count));
            let wordings = vec![name.clone(), name.clone(), format!("+{count}"), "+".to_owned()];
            let (title, value) = if has_picture { (wordings, Vec::new()) } else { (vec!["…".to_owned()], wordings) };
            return NodeLook {
                tone: Tone::Plain,
                title,
                value,
                note: String::new(),
                name,
                is_closed: true,
                is_selected,
            };
        }
        let mut title = if is_root { Vec::new() } else { self.move_names(id) };
        let brief = explorer.nodes.game.in_brief(&node.position.state).filter(|_| !has_picture);
        let mut note = brief.as_ref().and(title.last()).cloned().unwrap_or_default();
        match title.first() {
            _ if id == explorer.nodes.current() && is_root => title = vec!["now".to_owned()],
            None => title = vec!["start".to_owned(), "top".to_owned()],
            Some(name) if id == explorer.nodes.current() => title.insert(0, format!("{name} (now)")),
            Some(name) if node.images > 1 => {
                note = format!("×{}", node.images);
                title.insert(0, format!("{name} {note}"));
            }
            Some(_) => {}
        }
        let (tone, value) = self.label(id).map_or((Tone::Plain, Vec::new()), |label| (label.tone, label.wordings));
        let name = value.first().map_or_else(|| title[0].clone(), |value| format!("{}, {value}", title[0]));
        let is_closed = !node.is_open() && explorer.nodes.has_moves(id);
        NodeLook { tone, title: brief.map_or(title, |brief| vec![brief]), value, note, name, is_closed, is_selected }
    }

    fn picture(&self, id: NodeId, area: Rect, frame: &mut Frame) {
        let nodes = &self.explorer.nodes;
        match nodes.tree[id].more {
            Some(_) => _ = frame.text(area, Align::Centre, Style::bold(20.0, MUTED), "…"),
            None => nodes.game.draw_in_node(nodes.state(id), area, frame),
        }
    }

    fn wants_badge_above(&self) -> bool {
        self.explorer.nodes.game.style().fills_from_below
    }

    fn edge(&self, parent: NodeId, child: NodeId) -> (f32, Color) {
        let (explorer, nodes) = (self.explorer, &self.explorer.nodes);
        let tone = || self.label(child).map_or(INK, |label| label.tone.strong());
        let is_best = || {
            let best =
                self.sources.oracle.best_moves(nodes.state(parent)).filter(|_| self.sources.settings.shows_values);
            best.zip(nodes.tree[child].position.last_move).is_some_and(|(best, mv)| best.contains(&mv))
        };
        if explorer.best_line.contains(&parent) && explorer.best_line.contains(&child) {
            (3.5, Some(tone()).filter(|&color| color != Tone::Draw.strong()).unwrap_or(INK))
        } else if self.trail.contains(&child) || nodes.is_played(child) {
            (2.4, INK)
        } else if explorer.opening.has(child) && explorer.best_line.is_empty() && is_best() {
            (2.6, Some(tone()).filter(|&color| color != Tone::Draw.strong()).unwrap_or(MUTED))
        } else if parent == explorer.selected && explorer.best_line.is_empty() && is_best() {
            (2.1, tone())
        } else {
            (1.8, BORDER)
        }
    }
}
