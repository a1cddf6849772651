//! The grammars in which people and programs write a position of one game.

mod cells;
mod columns;
mod discs;
mod fields;
mod grid;
mod mover;
mod moves;
mod piles;

use std::any::Any;

use compact_str::CompactString;
pub(crate) use piles::is_pile_line;
use plytree_core::notation::{TURN, read_turn};
use plytree_core::{Error, Game, Options, Player, Setup};
use plytree_games::grid::{GridRules, PLAYERS};
use plytree_games::{Connect4, Gomoku, Mnk, Nim, Othello};

use crate::notes::Notes;
use crate::page::shapes::ANY_LIST;
use crate::page::{Page, Prose, Role};
use crate::prose::rules::Stated;
use crate::tokens::{self, Kind, Row, Tokens, on_line};

/// The words that may stand before a position: with a colon, as a field, or above a column.
pub(crate) const LABELS: [&str; 7] = ["moves", "position", "board", "grid", "game", "piles", "heaps"];

/// A move as it is written. Nearly all are short, and then take no allocation.
type Word = CompactString;

/// What a dialect made of a text.
pub(crate) struct Reading<State> {
    pub start: State,
    /// Not yet checked.
    pub moves: Vec<Word>,
    pub notes: Notes,
    /// `None` unless the game begins with one.
    grid: Option<grid::Facts>,
}

impl<State> Reading<State> {
    fn of_moves(start: State, moves: Vec<Word>) -> Self {
        Reading { start, moves, grid: None, notes: Notes::default() }
    }
}

/// What a dialect is given.
struct Given<'a> {
    rows: &'a [Row<'a>],
    options: &'a Options,
    /// Who is to move at the start, if that is known.
    turn: Option<Player>,
    counting: Counting,
}

/// What the prose, and the form of a list, say about its first column.
#[derive(Clone, Copy, PartialEq)]
enum Counting {
    FromOne,
    /// It is a program's list.
    InDoubt,
    FromZero,
}

type Read<G> = Result<(G, Reading<<G as Game>::State>), Error>;

/// How one game's text is read.
struct Dialect<G: Game> {
    read: fn(&Given) -> Read<G>,
    /// The kinds of token that its lists are made of.
    listed: &'static [Kind],
    players: [&'static str; 2],
}

/// A game that has no dialect here is read by its own notation.
fn dialect<G: Setup>() -> Dialect<G> {
    const ALL: [&dyn Any; 5] = [
        &Dialect::<Nim> { read: piles::read, listed: ANY_LIST, players: ["first", "second"] },
        &Dialect::<Mnk> { read: cells::read_mnk, listed: &[Kind::Cell], players: PLAYERS },
        &Dialect::<Gomoku> { read: cells::read_gomoku, listed: &[Kind::Cell], players: PLAYERS },
        &Dialect::<Connect4> { read: columns::read, listed: ANY_LIST, players: PLAYERS },
        &Dialect::<Othello> { read: discs::read, listed: &[Kind::Cell], players: PLAYERS },
    ];
    let own = Dialect { read: read_own_notation, listed: ANY_LIST, players: ["first", "second"] };
    ALL.into_iter().find_map(|dialect| dialect.downcast_ref()).map_or(own, |dialect| Dialect { ..*dialect })
}

/// The size and the line of the game of this name, if it is played on a grid and `options` are good.
pub(crate) fn grid_rules(game: &str, options: &Options) -> Option<GridRules> {
    let options = TURN.removed_from(options);
    match game {
        Mnk::NAME => Some(Mnk::from_options(&options).ok()?.grid_rules()),
        Gomoku::NAME => Some(Gomoku::from_options(&options).ok()?.rules().grid_rules()),
        Connect4::NAME => Some(Connect4::from_options(&options).ok()?.grid_rules()),
        _ => None,
    }
}

/// The position of a page, with all that its prose says honoured or refused.
pub(crate) fn read<G: Setup>(mut page: Page) -> Read<G> {
    let dialect = dialect::<G>();
    let value = fields::take_position(&mut page)?;
    let value_rows = value.as_ref().map(fields::Value::rows);
    let rows = value_rows.as_deref().unwrap_or(&page.rows);
    let stated: Vec<Stated> = page.prose.iter().map(|prose| Stated::in_text(&prose.text)).collect();
    let counting = counting(&page, rows, &stated);
    let read = |turn: Option<Player>| (dialect.read)(&Given { rows, options: &page.options, turn, counting });
    let (game, mut reading) = mover::settle(&page, read_turn(dialect.players, &page.options)?, counting, read)?;
    for (prose, stated) in page.prose.iter().zip(&stated) {
        check_rules::<G>(prose, stated, &game.options())?;
        if stated.renames_moves() && !reading.moves.is_empty() && G::NAME != Othello::NAME {
            return Err(
                prose.refusal("may name the moves otherwise than plytree does; a1 is bottom left, and i is a column")
            );
        } else if stated.turns_grid() && reading.grid.is_some_and(|grid| grid.is_upright) {
            return Err(
                prose.refusal("may turn the grid round; write it with the top row first, and without those words")
            );
        } else if reading.notes.assumptions().next().is_some() && stated.renames_sides() {
            return Err(prose.refusal("may name the sides otherwise than plytree does; write them as X and O"));
        }
    }
    // No move can come before a grid.
    page.check_titles(if reading.grid.is_some() { &[] } else { dialect.listed })?;
    pass_over_prose(&page, &mut reading.notes);
    Ok((game, reading))
}

/// Words about the turn come to the game as its rule `--turn`, which it may refuse.
fn read_own_notation<G: Setup>(given: &Given) -> Read<G> {
    let mut options = given.options.clone();
    if let Some(player) = given.turn {
        options = TURN.set(options, &["first", "second"][player.index()].to_owned());
    }
    let (game, start, moves) = G::read_setup(&options, &tokens::text_of(given.rows))?;
    if given.counting == Counting::FromZero && !moves.is_empty() {
        return Err(Error::position("the text counts from 0 and plytree from 1, so the moves are in doubt"));
    }
    Ok((game, Reading::of_moves(start, moves.into_iter().map(Word::from).collect())))
}

fn check_rules<G: Setup>(prose: &Prose, stated: &Stated, in_force: &Options) -> Result<(), Error> {
    stated.check(G::NAME, G::SWITCHES, in_force).map_err(|error| on_line(error, prose.line))
}

fn counting(page: &Page, rows: &[Row], stated: &[Stated]) -> Counting {
    let has_brackets = rows.first().is_some_and(|row| row.has(Kind::Open));
    let is_list = has_brackets || rows.iter().any(|row| row.has(Kind::Separator));
    if stated.iter().any(Stated::counts_from_zero) {
        Counting::FromZero
    } else if stated.iter().any(Stated::counts_from_one) {
        Counting::FromOne
    } else if (page.is_of_program && is_list) || (has_brackets && stated.iter().any(Stated::speaks_of_actions)) {
        Counting::InDoubt
    } else {
        Counting::FromOne
    }
}

fn pass_over_prose(page: &Page, notes: &mut Notes) {
    for prose in &page.prose {
        let is_reported = match prose.role {
            Role::Title | Role::Aside => !prose.names_side(),
            Role::Comment => !prose.statements.is_empty() && !prose.names_side(),
            Role::Name => false,
        };
        if is_reported {
            notes.pass_over(&prose.text);
        }
    }
}

/// Whose turn it is after so many moves.
fn after(first: Player, moves: usize) -> Player {
    if moves.is_multiple_of(2) { first } else { first.other() }
}
