//! Connect Four in the window.

mod draw;
use plytree_core::{Notation, Player};
use plytree_draw::{Canvas, Rect};
use plytree_games::Connect4;
use plytree_games::connect4::Discs;
use plytree_games::describe::marks::in_a_row;
use rand::rngs::StdRng;

use super::shared::editor::MarksEditor;
use super::{Board, BoardStyle, BoardView, Editor, Features};
use crate::ui::Frame;

impl Board for Connect4 {
    fn draw(&self, view: &BoardView<Self>, area: Rect, frame: &mut Frame) {
        draw::board(*self, view, area, frame);
    }

    fn pick(&self, discs: &Discs, spot: u32) -> Result<u8, String> {
        match u8::try_from(spot).ok().filter(|&column| column < self.columns()) {
            Some(column) if self.filled(discs, column) < self.rows() => Ok(column),
            Some(column) => Err(format!("Column {} is full. Choose another.", self.write_move(column))),
            None => Err("That is not on the board.".to_owned()),
        }
    }

    fn restart(&self, _previous: &Discs, _rng: &mut StdRng) -> Discs {
        self.start()
    }

    fn style(&self) -> BoardStyle {
        BoardStyle { narrowest_node: 46.0, fills_from_below: true, ..BoardStyle::default() }
    }

    fn features(&self, _start: &Discs) -> Features {
        Features { has_mirrors: true, ..Features::default() }
    }

    fn explanation(&self) -> Vec<String> {
        let tenth = if self.columns() == 10 { "; 0 is the tenth" } else { "" };
        vec![
            format!(
                "X and O take turns to drop a disc into a column. The first to have {}, across, down or diagonally, \
                 wins. A full board with no such line is a draw.",
                in_a_row(self.line())
            ),
            format!(
                "To move, click a column, or press its digit{tenth}. Above each is what that move is worth; in \
                 a narrow one, ✓ wins now and = draws."
            ),
        ]
    }

    fn draw_in_node(&self, discs: &Discs, area: Rect, frame: &mut Canvas) {
        // A board is wider than high, so it fits the circle with more than the square's width.
        draw::small(*self, discs, area.inset(-area.w * 0.04, 0.0), frame);
    }

    fn draw_picture(&self, discs: &Discs, area: Rect, frame: &mut Canvas) {
        draw::picture(*self, discs, area, frame);
    }

    fn editor(&self, discs: &Discs) -> Option<Box<dyn Editor<Discs>>> {
        let marks = cells(*self).map(|(column, row)| self.disc(discs, column, row)).collect();
        let draw = |game: &Connect4, marks: &[Option<Player>], area: Rect, frame: &mut Frame| {
            draw::draft(*game, marks, area, frame);
        };
        Some(Box::new(MarksEditor::new(*self, discs, marks, Connect4::discs, draw)))
    }
}

/// Columns and rows, from the bottom left, row by row.
fn cells(game: Connect4) -> impl Iterator<Item = (u8, u8)> {
    (0..game.rows()).flat_map(move |row| (0..game.columns()).map(move |column| (column, row)))
}
