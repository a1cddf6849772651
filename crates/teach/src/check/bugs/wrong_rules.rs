//! The wrong tests for a win on a grid, each with a solver that has it.

use crate::check::Checked;
use plytree_core::search::{Negamax, Solver, nodes_budget};
use plytree_core::{Game, Player};

use super::variant::{Direction, TestBug, Variant, WinningLine};
use crate::check::board::{Cell, Grid};
use crate::check::criteria::{MoveValue, MoveValues};
use crate::check::positions::wins_at_once;

/// For one position under other rules. What is not solved by then counts against the bug.
pub const MOST_NODES: u64 = 300_000;
pub const SOLVER_MEMORY: usize = 64 << 20;
/// On a board with no more lines, a program may list them by hand and leave one out.
const MOST_LISTED_LINES: usize = 24;

const FULL_BOARD: &str =
    "It takes a full board for a draw, even where the last move made a line. Look for a line first.";
const EMPTY_LINE: &str = "Its test for a winner takes a line of empty cells for a line, and looks no further. \
                          Test that the cells are not empty.";

pub struct WrongRules {
    /// In sentences.
    pub cause: String,
    solver: Negamax<Variant>,
}

impl WrongRules {
    fn new(cause: impl Into<String>, variant: Variant) -> WrongRules {
        WrongRules { cause: cause.into(), solver: Negamax::new(variant).with_memory(SOLVER_MEMORY) }
    }

    /// The right rules, for a program whose bug is elsewhere.
    pub fn none(cause: String, grid: &Grid) -> WrongRules {
        WrongRules::new(cause, Variant::new(grid, |_| true, None))
    }

    fn with_bug(cause: &str, grid: &Grid, bug: TestBug) -> WrongRules {
        WrongRules::new(cause, Variant::new(grid, |_| true, Some(bug)))
    }

    fn blind_to(what: &str, grid: &Grid, is_unseen: &dyn Fn(&WinningLine) -> bool) -> WrongRules {
        WrongRules::new(format!("It does not see {what}."), Variant::new(grid, |line| !is_unseen(line), None))
    }

    /// The simplest first.
    pub fn all(grid: &Grid) -> Vec<WrongRules> {
        let mut rules = vec![
            WrongRules::with_bug(FULL_BOARD, grid, TestBug::FullBoardFirst),
            WrongRules::with_bug(EMPTY_LINE, grid, TestBug::EmptyLineHides { credits_last_mover: false }),
            WrongRules::with_bug(EMPTY_LINE, grid, TestBug::EmptyLineHides { credits_last_mover: true }),
            WrongRules::with_bug(EMPTY_LINE, grid, TestBug::EmptyLineEnds { is_draw: false }),
            WrongRules::with_bug(EMPTY_LINE, grid, TestBug::EmptyLineEnds { is_draw: true }),
        ];
        rules.extend(unseen_directions(grid));
        rules.extend(unseen_single_lines(grid));
        rules.extend(unseen_edges(grid));
        rules
    }

    /// Whether it takes a move to one of these cells for a win.
    pub fn sees_a_win(&self, grid: &Grid, mover: Player, cells: &[usize]) -> bool {
        let variant = self.solver.game();
        let state = variant.state_of(grid, mover);
        variant.outcome(&state).is_none() && cells.iter().any(|&cell| wins_at_once(variant, &state, cell))
    }

    /// The value that each move seems to have, to a program that takes `mover` to be to move.
    pub fn values<G: Checked>(&mut self, game: &G, state: &G::State, mover: Player) -> Option<MoveValues<G::Move>> {
        let grid = Grid::of(game, state)?;
        let variant = self.solver.game();
        let seen = variant.state_of(&grid, mover);
        if let Some(outcome) = variant.outcome(&seen) {
            return Some(MoveValues::all_alike(game.moves(state), outcome, mover));
        }
        let by_cell = MoveValues::proven(&mut self.solver, &seen, &mut nodes_budget(MOST_NODES))?;
        let mut moves = Vec::new();
        for mv in game.moves(state) {
            let cell = grid.index_of(&game.write_move(mv))?;
            moves.push(MoveValue { mv, value: by_cell.of(cell)? });
        }
        Some(MoveValues { moves })
    }
}

fn unseen_directions(grid: &Grid) -> Vec<WrongRules> {
    let blind = |what: &str, directions: &[Direction]| {
        WrongRules::blind_to(what, grid, &|line| directions.contains(&line.direction))
    };
    vec![
        blind("a line along a row", &[Direction::Row]),
        blind("a line down a column", &[Direction::Column]),
        blind("a line on either diagonal", &[Direction::Rising, Direction::Falling]),
        blind("a line on a diagonal that rises to the right (/)", &[Direction::Rising]),
        blind("a line on a diagonal that falls to the right (\\)", &[Direction::Falling]),
    ]
}

fn unseen_single_lines(grid: &Grid) -> Vec<WrongRules> {
    let lines = WinningLine::all(grid);
    if lines.len() > MOST_LISTED_LINES {
        return Vec::new();
    }
    let mut rules = Vec::new();
    for unseen in &lines {
        let names: Vec<String> = unseen.cells.iter().map(|&cell| grid.coordinates(cell)).collect();
        let what = format!("the line {}", names.join(" "));
        rules.push(WrongRules::blind_to(&what, grid, &|line| line.cells == unseen.cells));
    }
    rules
}

/// The cells of a row, of a column, or of both.
struct Edge {
    name: &'static str,
    row: Option<i32>,
    column: Option<i32>,
}

impl Edge {
    fn shared_cells(&self, line: &WinningLine) -> usize {
        let is_on_edge = |cell: &&Cell| Some(cell.row) == self.row || Some(cell.column) == self.column;
        line.cells.iter().filter(is_on_edge).count()
    }
}

fn unseen_edges(grid: &Grid) -> Vec<WrongRules> {
    let bottom = Some(grid.rows - 1);
    let right = Some(grid.columns - 1);
    let edges = [
        Edge { name: "the last column", row: None, column: right },
        Edge { name: "the first column", row: None, column: Some(0) },
        Edge { name: "the bottom row", row: bottom, column: None },
        Edge { name: "the top row", row: Some(0), column: None },
        Edge { name: "the last column or the bottom row", row: bottom, column: right },
    ];
    let advice = "so look at the limits of its loops";
    let lines = WinningLine::all(grid);
    let mut rules = Vec::new();
    for edge in edges {
        // A loop over the starts of lines that stops one short still sees those that run along the edge.
        let what = format!("a line that ends in {}, {advice}", edge.name);
        rules.push(WrongRules::blind_to(&what, grid, &|line| edge.shared_cells(line) == 1));
        // To see no line at all is what any program that does not search does.
        if lines.iter().any(|line| edge.shared_cells(line) == 0) {
            let what = format!("any line that touches {}, {advice}", edge.name);
            rules.push(WrongRules::blind_to(&what, grid, &|line| edge.shared_cells(line) > 0));
        }
    }
    rules
}
