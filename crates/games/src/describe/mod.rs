//! How a game is put into words: its names, its moves, its reasons and its estimates.

mod contents;
mod estimates;
mod info;
pub mod marks;
mod reasons;
mod sketch;
pub mod tactics;
pub mod wording;

pub use contents::{Contents, Marks};
pub use estimates::{Estimates, Evaluation, WIN_AMONG_ESTIMATES};
pub use info::{GameInfo, NumbersChoice, NumbersForm, RulesForm, Sample, Switch};
pub use plytree_core::notation::Flag;
use plytree_core::search::Solvable;
use plytree_core::{Notation, Player};
pub use reasons::{Prize, Reasons};
pub use sketch::{Ghost, LineEnds, Sketch, Star};

/// What every task needs from a game. It must give the first two; [`Reasons`] and [`Estimates`] may be empty.
pub trait Described: Notation + Solvable + Reasons + Estimates {
    fn info(&self) -> &'static GameInfo;

    /// The rules in a few words.
    fn summary(&self) -> String;

    /// A move's names, the longest first: `O a3`, `a3`.
    fn move_names(&self, _state: &Self::State, mv: Self::Move, mover: Player) -> Vec<String> {
        vec![format!("{} {}", wording::player_name(self, mover), self.write_move(mv)), self.write_move(mv)]
    }

    /// What a player did, after their name: `played c3`.
    fn describe_move(&self, _state: &Self::State, mv: Self::Move) -> String {
        format!("played {}{}", self.info().before_moves, self.write_move(mv))
    }

    /// The position in a few characters, for a node too small for a board. Otherwise its move stands there.
    fn in_brief(&self, _state: &Self::State) -> Option<String> {
        None
    }

    /// What is on the board, as a program would hold it.
    fn contents(&self, state: &Self::State) -> Contents {
        Contents::Text { text: self.write_position(state), label: None }
    }

    /// The position in lines of text, for a format that has no pictures.
    fn in_lines(&self, state: &Self::State) -> String {
        self.write_position(state).replace('/', "\n")
    }
}

/// A side's own name within a sentence: `X`, `the first player`.
pub fn side_within_sentence(game: &impl Described, player: Player) -> String {
    let name = game.players()[player.index()];
    if game.info().is_personal { format!("the {name} player") } else { wording::player_name(game, player) }
}

/// A side's own name, fit to begin a sentence: `X`, `The first player`.
pub fn side_name(game: &impl Described, player: Player) -> String {
    plytree_core::words::capitalised(&side_within_sentence(game, player))
}
