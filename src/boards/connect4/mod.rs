//! Connect Four in the window.

mod draw;
mod reason;

use rand::rngs::StdRng;

use super::shared::editor::MarksEditor;
use super::shared::marks::{self, in_a_row};
use super::{Board, BoardView, Editor, Estimates, Evaluation, Features, GameInfo, Reasons, Sample, Zugzwang};
use crate::games::Connect4;
use crate::games::connect4::Discs;
use crate::games::connect4::zugzwang::Choice;
use crate::ui::{Frame, Rect};
use crate::{Game, Notation, Player};

pub static INFO: GameInfo = GameInfo {
    aliases: &["connect-four", "connectfour", "connect-4"],
    sample: Some(Sample { start: "", moves: "4,4,4,5,5,5,3,3,2,2,6" }),
    flags: &[marks::size_flag("7x6"), marks::line_flag("4")],
    rules_form: Some(marks::rules_form('s', [7, 6, 4])),
    before_moves: "column ",
    narrowest_node: 46.0,
    fills_from_below: true,
    ..marks::info("Connect Four")
};

impl Connect4 {
    /// Columns and rows, from the bottom left, row by row.
    fn cells(self) -> impl Iterator<Item = (u8, u8)> {
        (0..self.rows()).flat_map(move |row| (0..self.columns()).map(move |column| (column, row)))
    }
}

impl Board for Connect4 {
    fn info(&self) -> &'static GameInfo {
        &INFO
    }

    fn summary(&self) -> String {
        format!("{} × {}, {}", self.columns(), self.rows(), in_a_row(self.line()))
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

    fn restart(&self, _previous: &Discs, _rng: &mut StdRng) -> Discs {
        self.start()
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

    fn draw_in_node(&self, discs: &Discs, area: Rect, frame: &mut Frame) {
        // A board is wider than high, so it fits the circle with more than the square's width.
        draw::small(*self, discs, area.inset(-area.w * 0.04, 0.0), frame);
    }

    fn draw_picture(&self, discs: &Discs, area: Rect, frame: &mut Frame) {
        draw::picture(*self, discs, area, frame);
    }

    fn editor(&self, discs: &Discs) -> Option<Box<dyn Editor<Discs>>> {
        let marks = self.cells().map(|(column, row)| self.disc(discs, column, row)).collect();
        let draw = |game: &Connect4, marks: &[Option<Player>], area: Rect, frame: &mut Frame| {
            draw::draft(*game, marks, area, frame);
        };
        Some(Box::new(MarksEditor::new(*self, discs, marks, Connect4::discs, draw)))
    }
}

impl Reasons for Connect4 {
    fn reason(&self, discs: &Discs, best: &[u8]) -> Option<String> {
        reason::of(self, discs, best)
    }

    fn threats_of(&self, discs: &Discs, player: Player) -> Vec<u8> {
        self.winning_columns(discs, player)
    }

    fn cell_of(&self, discs: &Discs, column: u8) -> Option<u32> {
        Some(u32::from(self.filled(discs, column) * self.columns() + column))
    }

    fn cell_name(&self, cell: u32) -> String {
        marks::cell_name(cell, self.columns())
    }

    fn spoken_cell(&self, cell: u32) -> String {
        let columns = u32::from(self.columns());
        format!("column {} row {}", cell % columns + 1, cell / columns + 1)
    }

    fn zugzwang(&self, discs: &Discs) -> Option<Zugzwang> {
        let (plan, cells) = self.winning_plan(discs)?;
        let words = |choice: Choice| match choice {
            Choice::OnTopOfLast => "on top of the last disc".to_owned(),
            Choice::EvenRow => "in an even row".to_owned(),
            Choice::OddRow => "in an odd row".to_owned(),
            Choice::Column(column) => format!("in column {}", self.write_move(column)),
        };
        let places: Vec<String> = plan.into_iter().flatten().map(words).chain(["anywhere".to_owned()]).collect();
        let plan = places.join(", or else ");
        Some(Zugzwang {
            cells: cells.into_iter().map(|(column, row)| u32::from(row * self.columns() + column)).collect(),
            plan,
        })
    }
}

impl Estimates for Connect4 {
    fn estimate(&self, discs: &Discs, evaluation: &Evaluation) -> i32 {
        let mark = |column: u8, row: u8| self.disc(discs, column, row);
        marks::estimate(evaluation, [self.columns(), self.rows(), self.line()], self.to_move(discs), &mark)
    }

    fn evaluations(&self) -> &'static [Evaluation] {
        marks::EVALUATIONS
    }
}
