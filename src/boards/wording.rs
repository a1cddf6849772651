//! Values in words, the same in the window and in a terminal.

use crate::search::{Score, Value, Verdict};
use crate::words::capitalised;
use crate::{Notation, Player};

pub const DISTANCES: &str = "Values assume perfect play. A distance counts the moves of both sides from that position.";

/// `X` or `First`.
pub fn player_name(game: &impl Notation, player: Player) -> String {
    capitalised(game.players()[player.index()])
}

/// Who is proven to win a position in which `mover` is to move.
pub fn winner(value: Value, mover: Player) -> Option<Player> {
    match value.verdict()? {
        Verdict::Win => Some(mover),
        Verdict::Loss => Some(mover.other()),
        Verdict::Draw => None,
    }
}

/// `3`, or `≤3` where only a limit is proven.
pub fn distance(value: Value) -> String {
    value.plies().map_or_else(|| format!("≤{}", value.within().unwrap_or_default()), |plies| plies.to_string())
}

/// What a position is worth: `X wins in 3`, `X has won`, `Draw` or `Unknown`.
pub fn of_position(game: &impl Notation, value: Value, mover: Player) -> String {
    match winner(value, mover).map(|winner| player_name(game, winner)) {
        Some(name) if value.plies() == Some(0) => format!("{name} has won"),
        Some(name) => format!("{name} wins in {}", distance(value)),
        None if value == Value::Unknown => "Unknown".to_owned(),
        None => "Draw".to_owned(),
    }
}

/// The label of a move: that of the position it leads to, in which `mover` is to move.
pub fn of_move(game: &impl Notation, value: Value, mover: Player) -> String {
    match value.score() {
        Some(Score::Loss(0)) => "Wins now".to_owned(),
        Some(Score::Win(0)) => "Loses now".to_owned(),
        _ => of_position(game, value, mover),
    }
}
