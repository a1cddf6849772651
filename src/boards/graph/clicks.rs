//! Plays a graph's move by the cells of its picture, one click after another.

use plytree_core::Game;
use plytree_draw::theme::{HINT, INK};
use plytree_draw::{Paint, Rect, Tone};
use plytree_games::Graph;

use super::picture::Picture;
use crate::boards::{BoardAction, BoardView};
use crate::ui::{Frame, Role};

/// An aim is so much for each cell that has been clicked, and the spot of a move that begins with them.
/// That is above every page of the list of moves.
pub(super) const PER_CLICK: u32 = 1 << 25;

struct Candidate {
    edge: u32,
    spot: u32,
    cells: Vec<u32>,
}

/// The moves that begin with the cells that have been clicked, and those cells.
pub(super) struct Clicks {
    candidates: Vec<Candidate>,
    chosen: Vec<u32>,
}

impl Clicks {
    pub fn of(game: &Graph, view: &BoardView<Graph>) -> Clicks {
        let edges = game.moves(view.state).into_iter().filter(|_| view.shows.moves && game.has_cells());
        let candidates: Vec<Candidate> =
            (0..).zip(edges).map(|(spot, edge)| Candidate { edge, spot, cells: game.cells(edge) }).collect();
        let chosen = view
            .aim
            .and_then(|aim| candidates.get((aim % PER_CLICK) as usize)?.cells.get(..(aim / PER_CLICK) as usize));
        Clicks { chosen: chosen.unwrap_or_default().to_vec(), candidates }
    }

    /// What a click on a cell does after `chosen`. If several moves are left that have no more cells, the list decides.
    fn action(&self, chosen: &[u32], cell: u32) -> Option<BoardAction> {
        let clicked = [chosen, &[cell]].concat();
        let mut left = self.candidates.iter().filter(|candidate| candidate.cells.starts_with(&clicked));
        let first = left.next()?;
        let is_decided = first.cells == clicked && left.next().is_none();
        Some(if is_decided {
            BoardAction::Spot(first.spot)
        } else {
            BoardAction::Aim(clicked.len() as u32 * PER_CLICK + first.spot)
        })
    }

    /// Whether a move is still possible.
    pub fn allows(&self, edge: u32) -> bool {
        self.chosen.is_empty()
            || self.candidates.iter().any(|one| one.edge == edge && one.cells.starts_with(&self.chosen))
    }

    pub fn draw(&self, game: &Graph, view: &BoardView<Graph>, picture: &Picture, area: Rect, frame: &mut Frame) {
        let color = Tone::Of(game.to_move(view.state)).strong();
        let hinted = self.candidates.iter().find(|candidate| view.hints.contains(&candidate.edge));
        for (cell, place) in (0..).zip(picture.cells(area)) {
            let next = self.action(&self.chosen, cell);
            let rim = place.inset(place.h * 0.03, place.h * 0.03);
            if self.chosen.contains(&cell) {
                frame.rect(rim, place.h * 0.08, Paint::rim(3.0, INK));
            } else if hinted.is_some_and(|hinted| hinted.cells.contains(&cell)) {
                frame.rect(rim, place.h * 0.08, Paint::rim(3.0, HINT));
            } else if next.is_some() {
                frame.rect(rim, place.h * 0.08, Paint::rim(2.0, color.faded(0.6)));
            }
            // A cell that does not go on with the move takes it back, or begins another.
            let again = self.action(&[], cell).filter(|_| !self.chosen.contains(&cell));
            let cancel = (!self.chosen.is_empty()).then_some(BoardAction::Aim(super::moves::FIRST_PAGE));
            if let Some(action) = next.or(again).or(cancel) {
                frame.region(place, Role::Aside, format!("Cell {}", picture.cell_name(cell as usize)), action);
            }
        }
    }
}
