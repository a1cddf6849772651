//! The ways in which people and programs write a position of one game. A new one is a file, and a line in its game's list.

mod cells;
mod columns;
mod grid;
mod named_moves;
mod piles;
pub(crate) mod scored_line;

use crate::games::connect4::Discs;
use crate::games::grid::PLAYERS;
use crate::games::mnk::Grid;
use crate::games::{Connect4, Gomoku, Mnk, Nim};
use crate::notation::{Lenient, read_turn};
use crate::{Error, Game, Options, Player, Setup};

/// What a dialect made of a text.
struct Reading<G: Game> {
    start: G::State,
    /// Not yet checked.
    moves: Vec<String>,
}

/// Takes the rules, the text and what `--turn` says. `None` is "not mine".
type Dialect<G> = fn(&G, &str, Option<Player>) -> Option<Result<Reading<G>, Error>>;

const MNK: &[Dialect<Mnk>] = &[named_moves::read, cells::after_grid, cells::alone];
const CONNECT4: &[Dialect<Connect4>] = &[scored_line::refuse, columns::after_grid, columns::alone];

/// The words that may stand before a position, with a colon.
pub(super) const LABELS: [&[&str]; 2] = [&["moves", "position", "board", "grid", "game"], &piles::LABELS];

/// The options that a title in lower case speaks of.
pub(super) fn rules_in_title<G: Setup>(title: &str) -> Vec<&'static str> {
    match G::NAME {
        Nim::NAME => piles::rules_in_title(title),
        // A line of three on 3x3 is exact anyway, so the word is no rule there.
        Mnk::NAME => Vec::new(),
        _ => G::SWITCHES.iter().copied().filter(|name| title.contains(name)).collect(),
    }
}

/// The reading of the first dialect that claims the text.
fn read<G: Game>(dialects: &[Dialect<G>], game: &G, options: &Options, text: &str) -> Result<Reading<G>, Error> {
    let turn = read_turn(PLAYERS, options)?;
    let claimed = dialects.iter().find_map(|dialect| dialect(game, text, turn));
    claimed.unwrap_or_else(|| Err(Error::position("this is neither a grid nor a list of moves")))
}

impl Lenient for Mnk {
    fn import_position(&self, text: &str) -> Result<Grid, Error> {
        cells::read_grid(self, text, None)
    }

    fn import_setup(options: &Options, text: &str) -> Result<(Self, Grid, Vec<String>), Error> {
        let game = Self::from_options(&options.without(&["turn"]))?;
        read(MNK, &game, options, text).map(|reading| (game, reading.start, reading.moves))
    }
}

impl Lenient for Gomoku {
    fn import_position(&self, text: &str) -> Result<Grid, Error> {
        self.rules().import_position(text)
    }

    fn import_setup(options: &Options, text: &str) -> Result<(Self, Grid, Vec<String>), Error> {
        let game = Self::from_options(&options.without(&["turn"]))?;
        read(MNK, &game.rules(), options, text).map(|reading| (game, reading.start, reading.moves))
    }
}

impl Lenient for Connect4 {
    fn import_position(&self, text: &str) -> Result<Discs, Error> {
        columns::read_grid(self, text, None)
    }

    fn import_setup(options: &Options, text: &str) -> Result<(Self, Discs, Vec<String>), Error> {
        let game = Self::from_options(&options.without(&["turn"]))?;
        let reading = read(CONNECT4, &game, options, text)?;
        columns::refuse_counting_from_zero(&game, &reading.moves)?;
        Ok((game, reading.start, reading.moves))
    }
}
