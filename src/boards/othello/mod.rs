//! Othello in the window.

mod draw;

use plytree_core::{Cause, Game, IllegalMove, Notation};
use plytree_draw::{Canvas, Rect};
use plytree_games::describe::Reasons;
use plytree_games::othello::{Board as Position, Move, Othello};
use rand::rngs::StdRng;

use super::shared::editor::MarksEditor;
use super::{Board, BoardStyle, BoardView, Editor, Features};
use crate::ui::Frame;

/// Every other spot is a cell, row by row from the top left.
const PASS: u32 = 64;

impl Board for Othello {
    fn draw(&self, view: &BoardView<Self>, area: Rect, frame: &mut Frame) {
        draw::board(self, view, area, frame);
    }

    fn pick(&self, position: &Position, spot: u32) -> Result<Move, String> {
        let name = if spot == PASS { self.write_move(Move::Pass) } else { self.cell_name(spot) };
        self.read_move(position, &name).map_err(|refusal| match self.forced_pass(position) {
            Some(_) => "No move flips a disc. Pass.".to_owned(),
            None if self.outcome(position).is_some() => "The game is over.".to_owned(),
            None if matches!(refusal.cause(), Cause::IllegalMove(IllegalMove::Taken(_))) => {
                format!("{name} is taken. Choose a marked cell.")
            }
            None => format!("{refusal}. Choose a marked cell."),
        })
    }

    fn restart(&self, _previous: &Position, _rng: &mut StdRng) -> Position {
        self.start()
    }

    fn style(&self) -> BoardStyle {
        BoardStyle { narrowest_node: 66.0, ..BoardStyle::default() }
    }

    fn features(&self, _start: &Position) -> Features {
        Features { has_mirrors: true, ..Features::default() }
    }

    fn explanation(&self) -> Vec<String> {
        vec![
            "X and O take turns to place a disc so that it shuts in a line of the other's, across, down or diagonally. \
             Those discs flip. A player with no such move must pass, and when neither has one, the more discs win. \
             Empty cells count for the winner."
                .to_owned(),
            "X+6 on a cell means that with perfect play X then wins by 6. Until the last twenty or so moves a value is an \
             estimate, and has ≈ before it."
                .to_owned(),
        ]
    }

    fn draw_in_node(&self, position: &Position, area: Rect, frame: &mut Canvas) {
        draw::small(self, position, area, frame);
    }

    fn editor(&self, position: &Position) -> Option<Box<dyn Editor<Position>>> {
        Some(Box::new(MarksEditor::new(*self, position, self.marks(position), Othello::board_with_turn, draw::draft)))
    }
}
