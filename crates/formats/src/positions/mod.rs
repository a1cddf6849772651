//! The ways in which people and programs write a position of one game. A new one is a file, and a line in its game's list.

mod cells;
mod column_letters;
mod columns;
mod fields;
mod grid;
mod mover;
mod named_moves;
pub(super) mod piles;
mod scored_line;

pub(super) use cells::split_cells;
pub(super) use grid::is_sign;
use mover::TurnStatements;
use plytree_core::notation::{TURN, read_turn};
use plytree_core::{Error, Game, Options, Player, Setup};
use plytree_games::connect4::Discs;
use plytree_games::grid::{GridRules, PLAYERS};
use plytree_games::mnk::Grid;
use plytree_games::{Connect4, Gomoku, Mnk, Nim};

use super::notes::Notes;

/// What a dialect made of a text.
struct Reading<G: Game> {
    start: G::State,
    /// Not yet checked.
    moves: Vec<String>,
    /// `None` if the game begins on the empty board.
    grid: Option<grid::Facts>,
    notes: Notes,
}

impl<G: Game> Reading<G> {
    fn of_moves(start: G::State, moves: Vec<String>) -> Self {
        Reading { start, moves, grid: None, notes: Notes::default() }
    }
}

/// Takes the rules, the text, and who is to move at its start if that is known. `None` is "not mine".
type Dialect<G> = fn(&G, &str, Option<Player>) -> Option<Result<Reading<G>, Error>>;

const MNK: &[Dialect<Mnk>] = &[cells::listed_grid, named_moves::read, cells::after_grid, cells::alone];
const CONNECT4: &[Dialect<Connect4>] =
    &[columns::listed_grid, scored_line::refuse, column_letters::read, columns::after_grid, columns::alone];
const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "0.5-0.5"];

/// The words that may stand before a position: with a colon, as a field, or above a column.
pub(super) const LABELS: [&[&str]; 2] = [&["moves", "position", "board", "grid", "game"], &piles::LABELS];

/// The size and the line of the game of this name, if it is played on a grid and `options` are good.
pub(super) fn grid_rules(game: &str, options: &Options) -> Option<GridRules> {
    let options = TURN.removed_from(options);
    match game {
        Mnk::NAME => Some(Mnk::from_options(&options).ok()?.grid_rules()),
        Gomoku::NAME => Some(Gomoku::from_options(&options).ok()?.rules().grid_rules()),
        Connect4::NAME => Some(Connect4::from_options(&options).ok()?.grid_rules()),
        _ => None,
    }
}

/// The reading of the first dialect that claims the text, with the turn that its words give.
fn read<G: Game>(
    dialects: &[Dialect<G>],
    game: &G,
    name: &str,
    options: &Options,
    text: &str,
) -> Result<Reading<G>, Error> {
    let mut notes = Notes::default();
    let (mut said, text) = TurnStatements::take(text);
    let field = fields::position_in(&text, name, options, &mut said, &mut notes)?;
    let position = without_result(field.as_deref().unwrap_or(&text), &mut notes);
    let mut reading = said.settle(game, read_turn(PLAYERS, options)?, &mut notes, |turn| {
        let claimed = dialects.iter().find_map(|dialect| dialect(game, position, turn));
        claimed.unwrap_or_else(|| Err(Error::position("this is neither a grid nor a list of moves")))
    })?;
    if name == Connect4::NAME && field.is_some() && position.starts_with(['[', '(', '{']) {
        columns::refuse_program_list(&reading.moves, grid_rules(name, options))?;
    }
    reading.notes.add(notes);
    Ok(reading)
}

/// A record may end in its result.
fn without_result<'a>(text: &'a str, notes: &mut Notes) -> &'a str {
    let split = text.trim_end().rsplit_once(char::is_whitespace);
    let is_in_pairs = |moves: &str| moves.contains('-') && !moves.contains(char::is_alphabetic);
    let Some((moves, result)) = split.filter(|(moves, last)| RESULTS.contains(last) && !is_in_pairs(moves)) else {
        return text;
    };
    notes.pass_over(result);
    moves
}

fn read_mnk(options: &Options, text: &str, notes: &mut Notes) -> Result<(Mnk, Grid, Vec<String>), Error> {
    let game = Mnk::from_options(&TURN.removed_from(options))?;
    let reading = read(MNK, &game, Mnk::NAME, options, text)?;
    notes.add(reading.notes);
    Ok((game, reading.start, reading.moves))
}

fn read_gomoku(options: &Options, text: &str, notes: &mut Notes) -> Result<(Gomoku, Grid, Vec<String>), Error> {
    let game = Gomoku::from_options(&TURN.removed_from(options))?;
    let reading = read(MNK, &game.rules(), Gomoku::NAME, options, text)?;
    notes.add(reading.notes);
    Ok((game, reading.start, reading.moves))
}

fn read_connect4(options: &Options, text: &str, notes: &mut Notes) -> Result<(Connect4, Discs, Vec<String>), Error> {
    let game = Connect4::from_options(&TURN.removed_from(options))?;
    let reading = read(CONNECT4, &game, Connect4::NAME, options, text)?;
    columns::refuse_counting_from_zero(&game, &reading.moves)?;
    notes.add(reading.notes);
    Ok((game, reading.start, reading.moves))
}

fn read_mnk_grid(game: &Mnk, text: &str) -> Result<Grid, Error> {
    let dialect: Dialect<Mnk> = |game, text, turn| Some(cells::read_grid(game, text, "", turn));
    Ok(read(&[dialect], game, Mnk::NAME, &game.grid_rules().options(), text)?.start)
}

fn read_connect4_grid(game: &Connect4, text: &str) -> Result<Discs, Error> {
    let dialect: Dialect<Connect4> = |game, text, turn| Some(columns::read_grid(game, text, "", turn));
    Ok(read(&[dialect], game, Connect4::NAME, &game.grid_rules().options(), text)?.start)
}

/// [`Setup::read_setup`], which may also say how it read.
pub(super) type ReadSetup<G> = fn(&Options, &str, &mut Notes) -> Result<(G, <G as Game>::State, Vec<String>), Error>;

/// How one game's text is read.
#[derive(Clone)]
pub(super) struct Readers<G: Game> {
    pub setup: ReadSetup<G>,
    pub position: fn(&G, &str) -> Result<G::State, Error>,
}

/// The readers of a game's dialects. A game that has none here is read by its own notation.
pub(super) fn readers<G: Setup>() -> Readers<G> {
    let with_dialects: [&dyn std::any::Any; 4] = [
        &Readers::<Nim> { setup: piles::read_setup, position: piles::read_position },
        &Readers::<Mnk> { setup: read_mnk, position: read_mnk_grid },
        &Readers::<Gomoku> { setup: read_gomoku, position: |game, text| read_mnk_grid(&game.rules(), text) },
        &Readers::<Connect4> { setup: read_connect4, position: read_connect4_grid },
    ];
    let own_notation = Readers { setup: |options, text, _| G::read_setup(options, text), position: G::read_position };
    with_dialects.iter().find_map(|readers| readers.downcast_ref().cloned()).unwrap_or(own_notation)
}
