//! Gomoku: five in a row on a big board. Its rules are [`Mnk`]'s, and its [`Engine`] serves other m,n,k games too.

pub mod threats;
mod words;

use plytree_core::notation::TURN;
use plytree_core::search::{Resources, Solvable, Solver};
use plytree_core::{Cause, Error, Game, Notation, Options, Outcome, Player, Setup};
pub use words::INFO;

use super::grid::{GridRules, PLAYERS};
pub use super::mnk::engine::{Engine, Proof};
use super::mnk::{Cell, Grid, Marks, Mnk, MnkSolver};
use crate::grid::rules::{EXACT, RENJU, SWAP2};

const USUAL: GridRules = GridRules { columns: 15, rows: 15, line: 5 };

/// The rules: an m,n,k game in which a longer line may not count.
///
/// With the option `renju`, X's [moves](Game::moves) leave out overlines, double fours and double threes.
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
pub struct Gomoku {
    rules: Mnk,
    /// It decides only who plays which side, and so is no part of a position.
    has_swap2: bool,
}

impl Gomoku {
    /// Five or more in a row on 15 × 15.
    pub fn standard() -> Self {
        Self::new(USUAL.columns, USUAL.rows, USUAL.line).expect("15x15 is within the limits")
    }

    /// `line` or more in a row, on a board of `columns` × `rows`.
    pub fn new(columns: u8, rows: u8, line: u8) -> Result<Self, Error> {
        Mnk::new(columns, rows, line).map(|rules| Self { rules, has_swap2: false })
    }

    /// The same rules, in which a longer line does not win (`true`) or does (`false`).
    #[must_use]
    pub fn with_exact(self, is_exact: bool) -> Self {
        Self { rules: self.rules.with_exact(is_exact), ..self }
    }

    /// The board, its stones and its lines.
    pub fn rules(&self) -> Mnk {
        self.rules
    }

    /// The empty board, with X to move.
    pub fn start(&self) -> Grid {
        self.rules.start()
    }

    /// Whether the sides are chosen by a Swap2 opening.
    pub fn has_swap2(&self) -> bool {
        self.has_swap2
    }

    fn with_opening(&self, options: Options) -> Options {
        if self.has_swap2 { SWAP2.set(options, &true) } else { options }
    }
}

impl From<Gomoku> for Mnk {
    fn from(game: Gomoku) -> Mnk {
        game.rules
    }
}

impl Game for Gomoku {
    type State = Grid;
    type Move = Cell;
    type Key = Marks;

    fn to_move(&self, grid: &Grid) -> Player {
        self.rules.to_move(grid)
    }

    fn outcome(&self, grid: &Grid) -> Option<Outcome> {
        self.rules.outcome(grid)
    }

    fn moves(&self, grid: &Grid) -> Vec<Cell> {
        self.rules.moves(grid)
    }

    fn add_moves(&self, grid: &Grid, list: &mut impl Extend<Cell>) {
        self.rules.add_moves(grid, list);
    }

    fn last_moves(&self, grid: &Grid) -> Vec<Cell> {
        self.rules.last_moves(grid)
    }

    fn play(&self, grid: &Grid, cell: Cell) -> Grid {
        self.rules.play(grid, cell)
    }

    fn key(&self, grid: &Grid) -> Marks {
        self.rules.key(grid)
    }

    fn folded_key(&self, grid: &Grid) -> Marks {
        self.rules.folded_key(grid)
    }

    fn heap_bytes(&self) -> usize {
        self.rules.heap_bytes()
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
        let free_style = EXACT.set(self.rules.grid_rules().options(), &false);
        self.with_opening(self.rules.with_switch(free_style))
    }

    fn write_move(&self, cell: Cell) -> String {
        cell.to_string()
    }

    fn read_move(&self, grid: &Grid, text: &str) -> Result<Cell, Error> {
        self.rules.parse_cell(grid, text)
    }

    fn write_position(&self, grid: &Grid) -> String {
        self.rules.write_grid(grid)
    }

    fn read_position(&self, text: &str) -> Result<Grid, Error> {
        self.rules.parse_grid(text)
    }

    fn diagram(&self, grid: &Grid) -> String {
        self.rules.write_diagram(grid)
    }

    fn write_setup(&self, start: &Grid) -> (Options, String) {
        let (options, position) = self.rules.write_start(USUAL, start);
        (self.with_opening(options), position)
    }
}

impl Setup for Gomoku {
    const NAME: &'static str = "gomoku";
    const SWITCHES: &'static [&'static str] = &[EXACT.name(), RENJU.name(), SWAP2.name()];

    fn from_options(options: &Options) -> Result<Self, Error> {
        let rules = Mnk::parse_rules(Self::NAME, USUAL, &SWAP2.removed_from(options))?;
        let has_swap2 = SWAP2.is_on(options)?;
        if has_swap2 && (rules.line() != USUAL.line || rules.columns().min(rules.rows()) < USUAL.line) {
            return Err(
                Cause::UnsupportedRules("Swap2 needs five in a row, on a board of at least 5x5".to_owned()).into()
            );
        }
        Ok(Gomoku { rules, has_swap2 })
    }

    fn read_setup(options: &Options, text: &str) -> Result<(Self, Grid, Vec<String>), Error> {
        crate::grid::read_setup(options, text)
    }

    fn parse_setup(options: &Options, position: &str) -> Result<(Self, Grid), Error> {
        let game = Self::from_options(&TURN.removed_from(options))?;
        Ok((game, game.rules.parse_start(options, position)?))
    }
}

impl Solvable for Gomoku {
    fn solver(&self, resources: &Resources) -> Box<dyn Solver<Self>> {
        Box::new(MnkSolver::new(*self).with_memory(resources.memory()).with_threads(resources.threads()))
    }

    fn is_beyond_solving(&self) -> bool {
        true
    }
}
