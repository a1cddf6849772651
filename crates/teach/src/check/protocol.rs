//! A position into a question, and an answer's move into the game's own.

use super::Checked;
use nanoserde::SerJson;
use plytree_core::Player;

use super::answer::{Answer, Reply, WrittenMove};
use super::board::{Board, Cell, Grid};
use super::encoding::{Encoding, Json};
use super::submission::Fault;

/// A position to ask about.
pub(super) struct Question {
    game: &'static str,
    names: [&'static str; 2],
    pub board: Board,
    pub to_move: Player,
    /// The player to move in the position that is being checked.
    pub root: Player,
    legal: Vec<String>,
    depth: Option<u32>,
    pub wants_log: bool,
}

/// The line that a program reads.
#[derive(SerJson)]
struct Line {
    game: String,
    board: Json,
    label: Option<String>,
    to_move: Json,
    root: Json,
    legal: Json,
    #[nserde(serialize_none_as_null)]
    depth: Option<u32>,
    log: Option<bool>,
}

impl Question {
    pub fn about<G: Checked>(game: &G, state: &G::State, root: Player, depth: Option<u32>) -> Question {
        Question {
            game: game.name(),
            names: game.players(),
            board: game.board(state),
            to_move: game.to_move(state),
            root,
            legal: game.moves(state).into_iter().map(|mv| game.write_move(mv)).collect(),
            depth,
            wants_log: false,
        }
    }

    pub fn line(&self, encoding: &Encoding) -> String {
        let line = Line {
            game: self.game.to_owned(),
            board: Json(encoding.board(&self.board, self.names)),
            label: self.board.label(),
            to_move: Json(encoding.player(self.to_move, self.names)),
            root: Json(encoding.player(self.root, self.names)),
            legal: Json(encoding.legal(&self.board, &self.legal)),
            depth: self.depth,
            log: self.wants_log.then_some(true),
        };
        line.serialize_json()
    }

    /// Its move is in plytree's own encoding.
    pub fn read_reply(&self, line: &str, encoding: &Encoding) -> Result<Reply, Fault> {
        let example = || Answer::example(&encoding.legal(&self.board, &self.legal)[0].to_string());
        let mut reply = Reply::read(line, example)?;
        reply.answer.mv = reply.answer.mv.map(|written| encoding.decode(&self.board, written));
        Ok(reply)
    }
}

/// The error is the clause that tells the reader why it is illegal.
pub(super) fn read_move<G: Checked>(game: &G, state: &G::State, written: &WrittenMove) -> Result<G::Move, String> {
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

fn name_of_move_to<G: Checked>(game: &G, state: &G::State, cell: Cell) -> Result<String, String> {
    let grid = Grid::of(game, state).ok_or("this game has no rows and columns")?;
    let cause = if grid.index(cell).is_some() { "no disc lands there" } else { "it is off the board" };
    grid.move_to(cell).ok_or_else(|| format!("{cause}, counting from [0, 0] at the top left"))
}
