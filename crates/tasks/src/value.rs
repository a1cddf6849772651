//! Values as the results of tasks state them.

use nanoserde::SerJson;
use plytree_core::search::{Value, Verdict};
use plytree_core::{Game, Notation, Player};
use plytree_games::describe::wording;

/// How the game ends with perfect play, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerJson)]
pub enum GameResult {
    #[nserde(rename = "win")]
    Win,
    #[nserde(rename = "draw")]
    Draw,
    #[nserde(rename = "loss")]
    Loss,
    #[nserde(rename = "unknown")]
    Unknown,
}

impl GameResult {
    pub fn of(value: Value) -> GameResult {
        match value.verdict() {
            Some(Verdict::Win) => GameResult::Win,
            Some(Verdict::Draw) => GameResult::Draw,
            Some(Verdict::Loss) => GameResult::Loss,
            None => GameResult::Unknown,
        }
    }

    /// As JSON has it.
    pub fn name(self) -> &'static str {
        match self {
            GameResult::Win => "win",
            GameResult::Draw => "draw",
            GameResult::Loss => "loss",
            GameResult::Unknown => "unknown",
        }
    }
}

/// The final lead of the player to move, in a game that has margins, if it is proven.
pub fn margin_of(game: &impl Game, value: Value) -> Option<i32> {
    value.margin().filter(|_| game.has_margins())
}

/// The moves to the end, if that is proven. In a game of margins only a finished game has them.
pub fn plies_of<G: Game>(game: &G, state: &G::State, value: Value) -> Option<u32> {
    if game.has_margins() { game.outcome(state).map(|_| 0) } else { value.plies() }
}

/// A move, and who made it.
#[derive(Clone, Copy)]
pub struct PlayedMove<M> {
    pub mv: M,
    pub author: Player,
}

/// A position in a tree.
#[derive(Clone)]
pub struct ValuedPosition<G: Game> {
    /// The root has none.
    pub last_move: Option<PlayedMove<G::Move>>,
    pub state: G::State,
    /// For the player to move.
    pub value: Value,
}

impl<G: Game> ValuedPosition<G> {
    /// Its value is still unknown.
    pub fn root(state: G::State) -> Self {
        ValuedPosition { last_move: None, state, value: Value::Unknown }
    }

    /// The position after a legal move. Its value is still unknown.
    pub fn after(&self, game: &G, mv: G::Move) -> Self {
        let last_move = PlayedMove { mv, author: game.to_move(&self.state) };
        ValuedPosition { last_move: Some(last_move), state: game.play(&self.state, mv), value: Value::Unknown }
    }
}

impl<G: Notation> ValuedPosition<G> {
    /// Its value in words: `X wins in 3`, `Wins now`.
    pub fn label(&self, game: &G) -> String {
        match self.last_move {
            Some(played) => wording::of_move(game, &self.state, self.value, played.author),
            None => wording::of_position(game, &self.state, self.value),
        }
    }
}
