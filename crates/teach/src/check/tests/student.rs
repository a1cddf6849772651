//! A student's alpha-beta for any grid, with a bug to choose. It knows only what a question says.

use std::collections::HashMap;

use serde::Deserialize;

use crate::check::{Fault, Submission};

const WIN: i32 = 1000;
const UNLIMITED: i32 = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    None,
    FirstPlayersValues,
    NegatedValues,
    AlwaysX,
    WinnerLoses,
    /// It does not see lines with this step, in rows and columns.
    Blind(i32, i32),
    NoDiagonals,
    NoMiddleRow,
    LoopStopsShort,
    FullBoardFirst,
    Transposed,
    UpsideDown,
    ColumnsFromZero,
    TableKeepsBounds,
    TiesAtRoot,
    IgnoresDistance,
    RootIsFree,
    /// The same, and its root does not look at the depth.
    RootAlwaysSearches,
    StopsAtOne,
    /// No bug: a win is worth less for each move from the root.
    CountsPlies,
    /// A win is worth less than its best estimates.
    SmallWin,
    Horizon(i32),
    BestBeginsAtZero,
    /// Its test for a winner returns at the first line of equal cells, even if they are empty.
    EmptyLine,
    /// No bug: its estimate counts only the marks of the root's player.
    OneSided,
    /// The same, and it takes the player to move in each question for the root's.
    IgnoresRoot,
    BottomRowFirst,
    /// A deeper call overwrites the root's best move.
    SharedBestMove,
    /// It does not take back a move that ends the game.
    KeepsLastMove,
}

struct Choice {
    value: i32,
    cell: Option<i32>,
}

pub struct Student {
    bug: Bug,
    rows: i32,
    columns: i32,
    has_gravity: bool,
    /// 1 for X, -1 for O.
    cells: Vec<i32>,
    root: i32,
    root_depth: i32,
    table: HashMap<(Vec<i32>, i32), i32>,
    last_best: Option<i32>,
    pub keeps_table: bool,
    pub has_cuts: bool,
    /// The columns in the order in which it tries them. Without any it goes through the cells.
    pub column_order: &'static [i32],
    pub gives_moves: bool,
    pub gives_values: bool,
}

impl Student {
    pub fn with(bug: Bug) -> Student {
        Student {
            bug,
            rows: 0,
            columns: 0,
            has_gravity: false,
            cells: Vec::new(),
            root: 0,
            root_depth: 0,
            table: HashMap::new(),
            last_best: None,
            keeps_table: true,
            has_cuts: true,
            column_order: &[],
            gives_moves: true,
            gives_values: true,
        }
    }

    fn at(&self, row: i32, column: i32) -> Option<i32> {
        let is_inside = (0..self.rows).contains(&row) && (0..self.columns).contains(&column);
        is_inside.then(|| self.cells[(row * self.columns + column) as usize])
    }

    fn has_line(&self, player: i32) -> bool {
        if self.bug == Bug::EmptyLine {
            let lines = [[0, 1, 2], [0, 3, 6], [3, 4, 5], [1, 4, 7], [6, 7, 8], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
            let mut marks = lines.into_iter().map(|line| line.map(|cell| self.cells[cell]));
            return marks.find(|[a, b, c]| a == b && b == c).is_some_and(|[mark, ..]| mark == player);
        }
        let length = if self.has_gravity { 4 } else { 3 };
        let is_seen = |row: i32, column: i32, (down, right): (i32, i32)| match self.bug {
            Bug::Blind(rows, columns) => (down, right) != (rows, columns),
            Bug::NoDiagonals => down * right == 0,
            Bug::NoMiddleRow => (row, down) != (1, 0),
            Bug::LoopStopsShort => right == 0 || column + length < self.columns,
            _ => true,
        };
        (0..self.rows * self.columns).filter(|&cell| self.cells[cell as usize] == player).any(|cell| {
            let row = cell / self.columns;
            let column = cell % self.columns;
            [(0, 1), (1, 0), (1, 1), (-1, 1)].into_iter().any(|step| {
                is_seen(row, column, step)
                    && (1..length).all(|far| self.at(row + far * step.0, column + far * step.1) == Some(player))
            })
        })
    }

    fn moves(&self) -> Vec<i32> {
        let is_held_up =
            |cell: i32| !self.has_gravity || self.at(cell / self.columns + 1, cell % self.columns) != Some(0);
        let mut moves: Vec<i32> =
            (0..self.rows * self.columns).filter(|&cell| self.cells[cell as usize] == 0 && is_held_up(cell)).collect();
        moves.sort_by_key(|cell| self.column_order.iter().position(|&column| column == cell % self.columns));
        moves
    }

    fn leaf(&self, player: i32, depth: i32) -> Option<i32> {
        let is_full = !self.cells.contains(&0);
        if self.has_line(-player) && !(is_full && self.bug == Bug::FullBoardFirst) {
            let win = match self.bug {
                Bug::IgnoresDistance | Bug::TableKeepsBounds | Bug::RootAlwaysSearches => WIN,
                Bug::CountsPlies => WIN - 3 * (self.root_depth - depth),
                Bug::SmallWin => 5,
                _ => WIN + depth,
            };
            return Some(if self.bug == Bug::WinnerLoses { win } else { -win });
        } else if self.bug == Bug::EmptyLine && self.has_line(player) {
            return Some(WIN + depth);
        } else if is_full
            || self.moves().is_empty()
            || matches!(self.bug, Bug::Horizon(plies) if UNLIMITED - depth == plies)
        {
            return Some(0);
        }
        let is_counted = |mark: i32| mark == self.root || !matches!(self.bug, Bug::OneSided | Bug::IgnoresRoot);
        let marks = (0..).zip(&self.cells).filter(|&(_, &mark)| is_counted(mark));
        let estimate = || player * marks.map(|(cell, mark)| mark * (cell * cell % 7 + 1)).sum::<i32>();
        (depth <= i32::from(self.bug == Bug::StopsAtOne)).then(estimate)
    }

    fn search(&mut self, player: i32, depth: i32, mut alpha: i32, beta: i32, is_root: bool) -> Choice {
        let is_free = is_root && matches!(self.bug, Bug::RootIsFree | Bug::RootAlwaysSearches);
        let is_forced = is_free && self.bug == Bug::RootAlwaysSearches && self.leaf(player, UNLIMITED).is_none();
        if let Some(value) = self.leaf(player, depth).filter(|_| !is_forced) {
            return Choice { value, cell: None };
        } else if let Some(&value) = self.table.get(&(self.cells.clone(), player)).filter(|_| !is_root) {
            return Choice { value, cell: None };
        }
        let mut best = Choice { value: if self.bug == Bug::BestBeginsAtZero { 0 } else { -2 * WIN }, cell: None };
        for cell in self.moves() {
            self.cells[cell as usize] = player;
            let left = depth - i32::from(!is_free);
            let value = -self.search(-player, left, -beta, -alpha, false).value;
            if !(self.bug == Bug::KeepsLastMove && depth + 4 == UNLIMITED && self.has_line(player)) {
                self.cells[cell as usize] = 0;
            }
            if value > best.value || (value == best.value && self.bug == Bug::TiesAtRoot) {
                best = Choice { value, cell: Some(cell) };
                self.last_best = Some(cell);
            }
            alpha = alpha.max(value);
            if alpha >= beta && self.has_cuts {
                break;
            }
        }
        if self.bug == Bug::TableKeepsBounds {
            self.table.insert((self.cells.clone(), player), best.value);
        }
        best
    }
}

#[derive(Deserialize)]
struct Question {
    game: String,
    board: Vec<Vec<String>>,
    to_move: String,
    root: String,
    depth: Option<i32>,
}

impl Submission for Student {
    fn ask(&mut self, question: &str) -> Result<String, Fault> {
        let question: Question = serde_json::from_str(question).unwrap();
        let side = |sign: &str| i32::from(sign == "X") - i32::from(sign == "O");
        let mut rows = question.board;
        if self.bug == Bug::BottomRowFirst {
            rows.reverse();
        }
        if !self.keeps_table {
            self.table.clear();
        }
        self.root = side(if self.bug == Bug::IgnoresRoot { &question.to_move } else { &question.root });
        self.rows = rows.len() as i32;
        self.columns = rows[0].len() as i32;
        self.has_gravity = question.game == "connect4";
        self.cells = rows.concat().iter().map(|sign| side(sign)).collect();
        let player = if self.bug == Bug::AlwaysX { 1 } else { side(&question.to_move) };
        let depth = question.depth.unwrap_or(UNLIMITED);
        self.root_depth = depth;
        let Choice { value, cell } = self.search(player, depth, -2 * WIN, 2 * WIN, true);
        let cell = if self.bug == Bug::SharedBestMove { self.last_best } else { cell }.filter(|_| self.gives_moves);
        let value = match self.bug {
            Bug::FirstPlayersValues => player * value,
            Bug::NegatedValues => -value,
            _ => value,
        };
        let mv = match (cell.map(|cell| (cell / self.columns, cell % self.columns)), self.bug) {
            (None, _) => "null".to_owned(),
            (Some((row, column)), Bug::Transposed) => format!("[{column},{row}]"),
            (Some((row, column)), Bug::UpsideDown) => format!("[{},{column}]", self.rows - 1 - row),
            (Some((_, column)), Bug::ColumnsFromZero) => column.to_string(),
            (Some((_, column)), _) if self.has_gravity => (column + 1).to_string(),
            (Some((row, column)), _) => format!("[{row},{column}]"),
        };
        let value = if self.gives_values { value.to_string() } else { "null".to_owned() };
        Ok(format!(r#"{{"move":{mv},"value":{value}}}"#))
    }
}
