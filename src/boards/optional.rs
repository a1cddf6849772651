//! What a game may give the window beyond its [`Board`](super::Board).

use crate::ui::{Button, Frame, Rect};
use crate::{Error, Game, Player};

/// Why positions and moves are worth what they are. Without any, a review gives the value and the best line.
pub trait Reasons: Game {
    /// Why an unfinished position is worth what it is, if a short sentence can say. `best` is proven, or empty.
    fn reason(&self, _state: &Self::State, _best: &[Self::Move]) -> Option<String> {
        None
    }

    /// What this game's own theory says of a move, to follow the player's name.
    fn theory(&self, _state: &Self::State, _mv: Self::Move) -> Option<String> {
        None
    }

    /// The moves with which `player` would win at once, were it their turn. Only a game with blocks has any.
    fn threats_of(&self, _state: &Self::State, _player: Player) -> Vec<Self::Move> {
        Vec::new()
    }

    /// What a move into an empty cell would make, if the rules forbid that to the player to move: `a double three`.
    /// A block may be such a move.
    fn foul(&self, _state: &Self::State, _mv: Self::Move) -> Option<&'static str> {
        None
    }

    /// For a player who cannot win at once: the moves that might make a threat. Leaving out others saves time.
    fn threatening_moves(&self, state: &Self::State) -> Vec<Self::Move> {
        self.moves(state)
    }

    /// A number for the cell that a move would fill.
    fn cell_of(&self, _state: &Self::State, _mv: Self::Move) -> Option<u32> {
        None
    }

    /// Such a cell as `e2`.
    fn cell_name(&self, cell: u32) -> String {
        cell.to_string()
    }

    /// The same by the labels that the board has.
    fn spoken_cell(&self, cell: u32) -> String {
        self.cell_name(cell)
    }

    /// A plan by which the player to move runs out of safe moves, if one holds against every defence.
    fn zugzwang(&self, _state: &Self::State) -> Option<Zugzwang> {
        None
    }
}

pub struct Zugzwang {
    /// The winner's threats, one of which the loser will have to allow.
    pub cells: Vec<u32>,
    /// Where the winner plays meanwhile.
    pub plan: String,
}

/// One way to guess at what an unfinished position is worth.
#[derive(Debug, PartialEq)]
pub struct Evaluation {
    /// On its button. In `--evaluation` and links it is in lower case, with hyphens.
    pub name: &'static str,
    /// What it counts, to follow a colon.
    pub words: &'static str,
}

impl Evaluation {
    pub const WINS_ONLY: Evaluation = Evaluation { name: "Wins only", words: "an unfinished game counts 0" };
}

/// What can be said of a position at a glance, with no search.
pub trait Estimates: Game {
    /// The usual one first.
    fn evaluations(&self) -> &'static [Evaluation] {
        &[Evaluation::WINS_ONLY]
    }

    /// What one of those makes an unfinished position worth to the player to move.
    fn estimate(&self, _state: &Self::State, _evaluation: &Evaluation) -> i32 {
        0
    }

    /// The most moves to an end, in a game whose lines differ too much for one of them to tell.
    fn longest_game(&self, _state: &Self::State) -> Option<u32> {
        None
    }

    /// The moves that look likeliest, which gives no value away.
    fn likely_moves(&self, _state: &Self::State) -> Vec<Self::Move> {
        Vec::new()
    }
}

/// A position being set up by hand, which need not be one that a game can reach.
pub trait Editor<State> {
    /// How it is used, in a sentence.
    fn advice(&self) -> &'static str;

    fn draw(&self, area: Rect, frame: &mut Frame);

    /// Its buttons, in rows. Each has a [`BoardAction::Tool`](super::BoardAction::Tool).
    fn tools(&self) -> Vec<Vec<Button>>;

    fn use_tool(&mut self, tool: u32);

    fn touch(&mut self, spot: u32);

    /// The position, or why it cannot occur.
    fn finish(&self) -> Result<State, Error>;
}
