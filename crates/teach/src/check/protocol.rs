//! A position into a question, and an answer's move into the game's own.

use nanoserde::SerJson;
use plytree_core::Player;
use plytree_games::catalog::Listed;

use super::answer::WrittenMove;
use super::board::{Board, Cell, Grid};

/// The line that a program reads.
#[derive(SerJson)]
pub struct Question {
    game: String,
    pub board: Board,
    label: Option<String>,
    pub to_move: String,
    /// The player to move in the position that is being checked.
    pub root: String,
    legal: Vec<String>,
    #[nserde(serialize_none_as_null)]
    depth: Option<u32>,
}

impl Question {
    pub fn about<G: Listed>(game: &G, state: &G::State, root: Player, depth: Option<u32>) -> Question {
        let board = Board::of(game, state);
        let name = |player: Player| game.players()[player.index()].to_owned();
        Question {
            game: game.name().to_owned(),
            label: board.label(),
            board,
            to_move: name(game.to_move(state)),
            root: name(root),
            legal: game.moves(state).into_iter().map(|mv| game.write_move(mv)).collect(),
            depth,
        }
    }
}

/// The error is the clause that tells the reader why it is illegal.
pub(super) fn read_move<G: Listed>(game: &G, state: &G::State, written: &WrittenMove) -> Result<G::Move, String> {
    let name = match *written {
        WrittenMove::Name(ref name) => name.clone(),
        WrittenMove::Cell { row, column } => name_of_move_to(game, state, Cell { row, column })?,
    };
    game.read_move(state, &name).or_else(|error| {
        // Some languages have no whole numbers.
        let plain = name.strip_suffix(".0").unwrap_or(&name);
        let found = game.moves(state).into_iter().find(|&mv| game.write_move(mv).eq_ignore_ascii_case(plain));
        found.ok_or_else(|| error.to_string())
    })
}

fn name_of_move_to<G: Listed>(game: &G, state: &G::State, cell: Cell) -> Result<String, String> {
    let grid = Grid::of(game, state).ok_or("this game has no rows and columns")?;
    let cause = if grid.index(cell).is_some() { "no disc lands there" } else { "it is off the board" };
    grid.move_to(cell).ok_or_else(|| format!("{cause}, counting from [0, 0] at the top left"))
}
