//! Gomoku in the window.

mod draw;
mod threats;

use rand::rngs::StdRng;

use super::shared::marks::{self, in_a_row};
use super::shared::mnk;
use super::{
    Board, BoardView, DialChoice, DialForm, Editor, Estimates, Evaluation, Features, Flag, GameInfo, Reasons,
    RulesForm, Sample,
};
use crate::games::Gomoku;
use crate::games::mnk::{Cell, Grid};
use crate::ui::{Frame, Rect};
use crate::{Options, Player, Setup};

const RENJU: Flag = Flag::switch("renju", "X may not make an overline, a double four or a double three");
const SWAP2: Flag = Flag::switch("swap2", "in the window, one player places three stones and the other chooses a side");
const SIZES: DialForm = marks::rules_form('g', [15, 15, 5]).dials;
/// In the order of [`Gomoku::SWITCHES`].
const SWITCHES: &[(&str, char)] = &[("Exactly", 'e'), ("Renju", 'r'), ("Swap2", 's')];

pub static INFO: GameInfo = GameInfo {
    aliases: &["five-in-a-row"],
    sample: Some(Sample { start: "", moves: "h8,i9,i7,g9,h9,h7,j6,g8,i8,f9,j7" }),
    flags: &[marks::size_flag("15x15"), marks::line_flag("5"), marks::EXACT, RENJU, SWAP2],
    rules_form: Some(RulesForm { button: ("Rules", 'g'), dials: DialForm { switches: SWITCHES, ..SIZES }, options }),
    has_sgf: true,
    narrowest_node: 58.0,
    is_tall: true,
    has_overlays: true,
    ..marks::info("Gomoku")
};

fn options(choice: DialChoice) -> Option<Options> {
    let chosen = Gomoku::SWITCHES.iter().enumerate().filter(|&(switch, _)| choice.is_on(switch));
    Some(chosen.fold(marks::options(choice), |options, (_, name)| options.with(name, true)))
}

impl Board for Gomoku {
    fn info(&self) -> &'static GameInfo {
        &INFO
    }

    fn summary(&self) -> String {
        mnk::summary(&self.rules()) + if self.has_swap2() { ", Swap2" } else { "" }
    }

    fn draw(&self, view: &BoardView<Self>, area: Rect, frame: &mut Frame) {
        draw::table(&self.rules(), view, area, frame);
    }

    fn pick(&self, grid: &Grid, spot: u32) -> Result<Cell, String> {
        mnk::pick(&self.rules(), grid, spot)
    }

    fn restart(&self, _previous: &Grid, _rng: &mut StdRng) -> Grid {
        self.start()
    }

    fn features(&self, start: &Grid) -> Features {
        let has_swap2 = self.has_swap2() && *start == self.start();
        Features { has_mirrors: true, is_large: true, has_swap2, ..Features::default() }
    }

    fn explanation(&self) -> Vec<String> {
        let longer = match self.rules().is_renju() {
            true => {
                "wins only for O. X may not make one (6+), nor two fours (4×4) or two open threes (3×3) with one stone, unless that makes five"
            }
            false if self.rules().is_exact() => "does not win",
            false => "wins too",
        };
        let opening = if self.has_swap2() {
            " In Swap2 the first player places X, O and X. The second takes a side, or adds O and X and lets the first choose."
        } else {
            ""
        };
        vec![
            format!(
                "X and O take turns to put a stone on an empty point; X's are solid. The first to have {}, across, down \
                 or diagonally, wins. A longer line {longer}.{opening}",
                in_a_row(self.rules().line())
            ),
            "This game is too big to solve. A number on a point is a proven win, in at most so many more moves; a dot \
             is a proven loss. The rest is unknown, and Strong plays by an estimate there."
                .to_owned(),
            "Threats (X) marks fours, which win next move, and open threes, which become a four that cannot be blocked. \
             O numbers the stones, and I sets how long Strong thinks."
                .to_owned(),
        ]
    }

    fn draw_in_node(&self, grid: &Grid, area: Rect, frame: &mut Frame) {
        draw::small(&self.rules(), grid, area, frame);
    }

    fn editor(&self, grid: &Grid) -> Option<Box<dyn Editor<Grid>>> {
        Some(mnk::editor(&self.rules(), grid, draw::draft))
    }
}

impl Reasons for Gomoku {
    fn reason(&self, grid: &Grid, best: &[Cell]) -> Option<String> {
        mnk::reason(self, grid, best).or_else(|| threats::reason(&self.rules(), grid))
    }

    fn theory(&self, grid: &Grid, cell: Cell) -> Option<String> {
        threats::of_move(&self.rules(), grid, cell)
    }

    fn threats_of(&self, grid: &Grid, player: Player) -> Vec<Cell> {
        self.rules().threats(grid, player)
    }

    fn foul(&self, grid: &Grid, cell: Cell) -> Option<&'static str> {
        mnk::foul(&self.rules(), grid, cell)
    }

    fn threatening_moves(&self, grid: &Grid) -> Vec<Cell> {
        mnk::threatening_moves(&self.rules(), grid)
    }

    fn cell_of(&self, _grid: &Grid, cell: Cell) -> Option<u32> {
        Some(self.rules().index(cell) as u32)
    }

    fn cell_name(&self, cell: u32) -> String {
        marks::cell_name(cell, self.rules().columns())
    }
}

impl Estimates for Gomoku {
    fn estimate(&self, grid: &Grid, evaluation: &Evaluation) -> i32 {
        mnk::estimate(&self.rules(), grid, evaluation)
    }

    fn evaluations(&self) -> &'static [Evaluation] {
        marks::EVALUATIONS
    }

    fn likely_moves(&self, grid: &Grid) -> Vec<Cell> {
        self.rules().busiest_cells(grid)
    }
}
