//! Gomoku: five in a row on a big board. Its rules are [`Mnk`]'s, and its [`Engine`] serves other m,n,k games too.

mod engine;
mod field;
mod picker;
mod proof;
mod prover;
mod shapes;
mod spots;
mod table;
mod thought;
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
pub(crate) mod training;
pub(crate) mod weights;

pub use engine::Engine;
pub use proof::Proof;

use super::Mnk;
use super::grid_text::{GridRules, PLAYERS};
use super::mnk::{Cell, Grid, Marks};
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

    /// The rules that a file states, and those that flags add to it.
    pub(crate) fn from_file(stated: &Options, flags: &Options) -> Result<Self, Error> {
        let with = |stated: &Options, flags: &Options| {
            flags.iter().fold(stated.clone(), |all, (name, value)| all.with(name, value))
        };
        let game = Self::from_options(&with(flags, stated));
        // A flag may repeat what the file says, in any spelling.
        match (game, Self::from_options(&with(stated, flags))) {
            (Err(error), _) if flags.iter().next().is_none() => {
                Err(Error::file(error.to_string().replace("--", "the ")))
            }
            (Ok(game), Ok(by_flags)) if game != by_flags => {
                Err(Error::rules(format!("the file has its own rules: {stated}")))
            }
            (game, by_flags) => by_flags.and(game),
        }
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
        self.0.options().with("exact", self.0.is_exact())
    }

    fn write_move(&self, cell: Cell) -> String {
        self.0.write_move(cell)
    }

    fn read_move(&self, grid: &Grid, text: &str) -> Result<Cell, Error> {
        self.0.read_move(grid, text)
    }

    fn write_position(&self, grid: &Grid) -> String {
        self.0.write_position(grid)
    }

    fn read_position(&self, text: &str) -> Result<Grid, Error> {
        self.0.read_position(text)
    }

    fn diagram(&self, grid: &Grid) -> String {
        self.0.diagram(grid)
    }

    fn write_setup(&self, start: &Grid) -> (Options, String) {
        let options = self.0.grid_rules().options_unlike(USUAL);
        (if self.0.is_exact() { options.with("exact", true) } else { options }, self.0.write_setup(start).1)
    }
}

impl Setup for Gomoku {
    const NAME: &'static str = "gomoku";
    const SWITCHES: &'static [&'static str] = &["exact"];

    fn from_options(options: &Options) -> Result<Self, Error> {
        let GridRules { columns, rows, line } = USUAL.with_options(Self::NAME, &options.without(&["exact"]))?;
        Ok(Gomoku::new(columns, rows, line)?.with_exact(options.switch("exact")?))
    }

    fn read_setup(options: &Options, text: &str) -> Result<(Self, Grid, Vec<String>), Error> {
        let game = Gomoku::from_options(&options.without(&["turn"]))?;
        game.0.read_start_and_moves(options, text).map(|(start, moves)| (game, start, moves))
    }
}
