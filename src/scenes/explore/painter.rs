//! What the nodes and edges of a game tree say.

use plytree_core::tree::NodeId;
use plytree_draw::theme::{BORDER, INK, MUTED};
use plytree_draw::{Align, Color, Rect, Style, Tone};
use plytree_tasks::picture::more_label;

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
    fn label(&self, id: NodeId) -> Option<Label> {
        if !self.sources.settings.shows_values {
            return None;
        }
        let nodes = &self.explorer.nodes;
        let is_move = nodes.last_move(id).is_some() && id != self.explorer.view.root();
        let author = if is_move { nodes.author(id) } else { None };
        self.sources.perspective.best_label(self.sources.searches, nodes.state(id), author)
    }

    /// The names of the move into a node; none for the start.
    pub fn move_names(&self, id: NodeId) -> Vec<String> {
        let nodes = &self.explorer.nodes;
        let Some(mv) = nodes.last_move(id) else { return Vec::new() };
        let Some(author) = nodes.author(id) else { return Vec::new() };
        nodes.game.move_names(nodes.state(id), mv, author)
    }

    fn is_best_move(&self, parent: NodeId, child: NodeId) -> bool {
        let nodes = &self.explorer.nodes;
        let best = self.sources.searches.best_moves(nodes.state(parent)).unwrap_or_default();
        self.sources.settings.shows_values && nodes.last_move(child).is_some_and(|mv| best.contains(&mv))
    }

    /// The colour of a node's value.
    fn color(&self, id: NodeId) -> Color {
        self.label(id).map_or(INK, |label| label.tone.strong())
    }

    /// The same for a line that must stand out, which the grey of a draw would not.
    fn line_color(&self, id: NodeId, for_draw: Color) -> Color {
        let color = self.color(id);
        if color == Tone::Draw.strong() { for_draw } else { color }
    }
}

/// A "+N more" node.
fn more_look(count: usize, has_picture: bool, is_selected: bool) -> NodeLook {
    let name = more_label(count);
    let wordings = vec![name.clone(), name.clone(), format!("+{count}"), "+".to_owned()];
    let plain = NodeLook {
        tone: Tone::Plain,
        title: vec!["…".to_owned()],
        value: Vec::new(),
        note: String::new(),
        name,
        is_closed: true,
        is_selected,
    };
    if has_picture { NodeLook { title: wordings, ..plain } } else { NodeLook { value: wordings, ..plain } }
}

impl<G: Board> Painter for GamePainter<'_, G> {
    fn look(&self, id: NodeId, has_picture: bool) -> NodeLook {
        let explorer = self.explorer;
        let nodes = &explorer.nodes;
        let is_root = id == explorer.view.root();
        let is_previewed = self.sources.preview.is_some() && explorer.move_at(id) == self.sources.preview;
        let is_selected = (id == explorer.selected && !is_root) || is_previewed;
        if let Some(count) = nodes.tree[id].more {
            return more_look(count, has_picture, is_selected);
        }

        let mut title = if is_root { Vec::new() } else { self.move_names(id) };
        // With no room for a board, a few characters may stand for it, and then the move goes in the note.
        let brief = if has_picture { None } else { nodes.game.in_brief(nodes.state(id)) };
        let mut note = if brief.is_some() { title.last().cloned().unwrap_or_default() } else { String::new() };
        let images = nodes.tree[id].images;
        match title.first() {
            _ if id == nodes.current() && is_root => title = vec!["now".to_owned()],
            None => title = vec!["start".to_owned(), "top".to_owned()],
            Some(name) if id == nodes.current() => title.insert(0, format!("{name} (now)")),
            Some(name) if images > 1 => {
                note = format!("×{images}");
                title.insert(0, format!("{name} {note}"));
            }
            Some(_) => {}
        }

        let label = self.label(id).unwrap_or(Label { tone: Tone::Plain, wordings: Vec::new() });
        let name = match label.wordings.first() {
            Some(value) => format!("{}, {value}", title[0]),
            None => title[0].clone(),
        };
        if let Some(brief) = brief {
            title = vec![brief];
        }
        let is_closed = !nodes.is_open(id) && nodes.has_moves(id);
        NodeLook { tone: label.tone, title, value: label.wordings, note, name, is_closed, is_selected }
    }

    fn picture(&self, id: NodeId, area: Rect, frame: &mut Frame) {
        let nodes = &self.explorer.nodes;
        if nodes.is_more(id) {
            frame.text(area, Align::Centre, Style::bold(20.0, MUTED), "…");
        } else {
            nodes.game.draw_in_node(nodes.state(id), area, frame);
        }
    }

    fn wants_badge_above(&self) -> bool {
        self.explorer.nodes.game.style().fills_from_below
    }

    fn edge(&self, parent: NodeId, child: NodeId) -> (f32, Color) {
        let explorer = self.explorer;
        let best_line = &explorer.best_line;
        let is_best = || best_line.nodes.is_empty() && self.is_best_move(parent, child);
        if best_line.has(parent) && best_line.has(child) {
            (3.5, self.line_color(child, INK))
        } else if self.trail.contains(&child) || explorer.nodes.is_played(child) {
            (2.4, INK)
        } else if explorer.auto_line.has(child) && is_best() {
            (2.6, self.line_color(child, MUTED))
        } else if parent == explorer.selected && is_best() {
            (2.1, self.color(child))
        } else {
            (1.8, BORDER)
        }
    }
}
