//! Connect Four in the window.

mod draw;
mod reason;

use rand::rngs::StdRng;

use super::marks::{self, Draft, in_a_row};
use super::{Board, BoardView, Manner};
use crate::games::Connect4;
use crate::games::connect4::Discs;
use crate::ui::{Button, Frame, Rect};
use crate::words::player_name;
use crate::{Error, Game, Notation, Player};

impl Connect4 {
    /// Columns and rows, from the bottom left, row by row.
    fn cells(self) -> impl Iterator<Item = (u8, u8)> {
        (0..self.rows()).flat_map(move |row| (0..self.columns()).map(move |column| (column, row)))
    }
}

impl Board for Connect4 {
    type Draft = Draft;

    fn manner(&self) -> &'static Manner {
        &Manner {
            title: "Connect Four",
            narrowest_node: 46.0,
            fills_from_below: true,
            before_moves: "column ",
            ..marks::MANNER
        }
    }

    fn restart(&self, _previous: &Discs, _rng: &mut StdRng) -> Discs {
        self.start()
    }

    fn has_mirrors(&self, _start: &Discs) -> bool {
        true
    }

    fn summary(&self) -> String {
        format!("{} × {}, {}", self.columns(), self.rows(), in_a_row(self.line()))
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

    fn move_names(&self, _discs: &Discs, column: u8, mover: Player) -> Vec<String> {
        vec![format!("{} {}", player_name(self, mover), self.write_move(column)), self.write_move(column)]
    }

    fn deed(&self, _discs: &Discs, column: u8) -> String {
        format!("played column {}", self.write_move(column))
    }

    fn reason(&self, discs: &Discs, best: &[u8]) -> Option<String> {
        reason::of(self, discs, best)
    }

    fn estimate(&self, discs: &Discs) -> i32 {
        let mark = |column: u8, row: u8| self.disc(discs, column, row);
        marks::open_lines([self.columns(), self.rows(), self.line()], self.to_move(discs), &mark)
    }

    fn threats_of(&self, discs: &Discs, player: Player) -> Vec<u8> {
        self.winning_columns(discs, player)
    }

    fn cell_of(&self, discs: &Discs, column: u8) -> Option<u32> {
        Some(u32::from(self.filled(discs, column) * self.columns() + column))
    }

    fn draw(&self, view: &BoardView<Self>, area: Rect, frame: &mut Frame) {
        draw::table(*self, view, area, frame);
    }

    fn pick(&self, discs: &Discs, spot: u32) -> Result<u8, String> {
        match u8::try_from(spot).ok().filter(|&column| column < self.columns()) {
            Some(column) if self.filled(discs, column) < self.rows() => Ok(column),
            Some(column) => Err(format!("Column {} is full. Choose another.", self.write_move(column))),
            None => Err("That is not on the board.".to_owned()),
        }
    }

    fn draw_in_node(&self, discs: &Discs, area: Rect, frame: &mut Frame) {
        // A board is wider than high, so it fits the circle with more than the square's width.
        draw::small(*self, discs, area.inset(-area.w * 0.04, 0.0), frame);
    }

    fn draw_picture(&self, discs: &Discs, area: Rect, frame: &mut Frame) {
        draw::picture(*self, discs, area, frame);
    }

    fn draft(&self, discs: &Discs) -> Draft {
        let marks: Vec<Option<Player>> = self.cells().map(|(column, row)| self.disc(discs, column, row)).collect();
        let is_usual = self.discs(&marks, None).as_ref() == Ok(discs);
        Draft { marks, turn: (!is_usual).then(|| self.to_move(discs)) }
    }

    fn draw_draft(&self, draft: &Draft, area: Rect, frame: &mut Frame) {
        draw::draft(*self, &draft.marks, area, frame);
    }

    fn tools(&self, draft: &Draft) -> Vec<Vec<Button>> {
        draft.tools(self.finish(draft).ok().map(|discs| self.to_move(&discs)))
    }

    fn use_tool(&self, draft: &mut Draft, tool: u32) {
        draft.use_tool(tool);
    }

    fn touch_draft(&self, draft: &mut Draft, spot: u32) {
        draft.touch(spot);
    }

    fn finish(&self, draft: &Draft) -> Result<Discs, Error> {
        self.discs(&draft.marks, draft.turn)
    }
}
