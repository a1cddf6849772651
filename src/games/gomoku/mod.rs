//! Gomoku: five in a row on a big board. Its rules are [`Mnk`]'s, and its [`Engine`] serves other m,n,k games too.

use super::grid::{GridRules, PLAYERS};
pub use super::mnk::engine::{Engine, Proof};
use super::mnk::{Cell, Grid, Marks, Mnk, MnkSolver};
use crate::notation::Lenient;
use crate::search::{Resources, Solvable, Solver};
use crate::{Error, Game, Notation, Options, Outcome, Player, Setup};

const USUAL: GridRules = GridRules { columns: 15, rows: 15, line: 5 };

/// The rules: an m,n,k game in which a longer line may not count.
///
/// ```
/// use plytree::{Game, Line, Options, games::Gomoku};
///
/// let six = "d8a1e8c1f8e1h8g1i8i1g8";
/// let is_over = |line: Line<Gomoku>| line.game.outcome(&line.end()).is_some();
/// assert!(is_over(Line::read(&Options::new(), six)?));
/// assert!(!is_over(Line::read(&Options::new().with("exact", true), six)?));
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gomoku(Mnk);

impl Gomoku {
    /// Five or more in a row on 15 × 15.
    pub fn standard() -> Self {
        Self::new(USUAL.columns, USUAL.rows, USUAL.line).expect("15x15 is within the limits")
    }

    /// `line` or more in a row, on a board of `columns` × `rows`.
    pub fn new(columns: u8, rows: u8, line: u8) -> Result<Self, Error> {
        Mnk::new(columns, rows, line).map(Self)
    }

    /// The same rules, in which a longer line does not win (`true`) or does (`false`).
    #[must_use]
    pub fn with_exact(self, is_exact: bool) -> Self {
        Self(self.0.with_exact(is_exact))
    }

    /// The board, its stones and its lines.
    pub fn rules(&self) -> Mnk {
        self.0
    }

    /// The empty board, with X to move.
    pub fn start(&self) -> Grid {
        self.0.start()
    }
}

impl From<Gomoku> for Mnk {
    fn from(game: Gomoku) -> Mnk {
        game.0
    }
}

impl Game for Gomoku {
    type State = Grid;
    type Move = Cell;
    type Key = Marks;

    fn to_move(&self, grid: &Grid) -> Player {
        self.0.to_move(grid)
    }

    fn outcome(&self, grid: &Grid) -> Option<Outcome> {
        self.0.outcome(grid)
    }

    fn moves(&self, grid: &Grid) -> Vec<Cell> {
        self.0.moves(grid)
    }

    fn last_moves(&self, grid: &Grid) -> Vec<Cell> {
        self.0.last_moves(grid)
    }

    fn play(&self, grid: &Grid, cell: Cell) -> Grid {
        self.0.play(grid, cell)
    }

    fn key(&self, grid: &Grid) -> Marks {
        self.0.key(grid)
    }

    fn folded_key(&self, grid: &Grid) -> Marks {
        self.0.folded_key(grid)
    }

    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }

    fn recurs_across_plies(&self) -> bool {
        false
    }
}

impl Notation for Gomoku {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn players(&self) -> [&'static str; 2] {
        PLAYERS
    }

    fn options(&self) -> Options {
        self.0.grid_rules().options().with("exact", self.0.is_exact())
    }

    fn write_move(&self, cell: Cell) -> String {
        cell.to_string()
    }

    fn read_move(&self, grid: &Grid, text: &str) -> Result<Cell, Error> {
        self.0.parse_cell(grid, text)
    }

    fn write_position(&self, grid: &Grid) -> String {
        self.0.write_grid(grid)
    }

    fn read_position(&self, text: &str) -> Result<Grid, Error> {
        self.import_position(text)
    }

    fn parse_position(&self, text: &str) -> Result<Grid, Error> {
        self.0.parse_grid(text)
    }

    fn diagram(&self, grid: &Grid) -> String {
        self.0.write_diagram(grid)
    }

    fn write_setup(&self, start: &Grid) -> (Options, String) {
        self.0.write_start(USUAL, start)
    }
}

impl Setup for Gomoku {
    const NAME: &'static str = "gomoku";
    const SWITCHES: &'static [&'static str] = &["exact"];

    fn from_options(options: &Options) -> Result<Self, Error> {
        Mnk::parse_rules(Self::NAME, USUAL, options).map(Gomoku)
    }

    fn read_setup(options: &Options, text: &str) -> Result<(Self, Grid, Vec<String>), Error> {
        Self::import_setup(options, text)
    }

    fn parse_setup(options: &Options, position: &str) -> Result<(Self, Grid), Error> {
        let game = Self::from_options(&options.without(&["turn"]))?;
        Ok((game, game.0.parse_start(options, position)?))
    }
}

impl Solvable for Gomoku {
    fn solver(&self, resources: &Resources) -> Box<dyn Solver<Self>> {
        Box::new(MnkSolver::new(*self).with_memory(resources.memory()))
    }

    fn is_beyond_solving(&self) -> bool {
        true
    }
}
