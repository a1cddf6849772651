//! Values in words, the same in the window and in a terminal.

use plytree_core::search::{Value, Verdict};
use plytree_core::words::capitalised;
use plytree_core::{Notation, Player};

pub const DISTANCES: &str = "Values assume perfect play. A distance counts the moves of both sides from that position.";

/// `X` or `First`.
pub fn player_name(game: &impl Notation, player: Player) -> String {
    capitalised(game.players()[player.index()])
}

/// The players' names where there is room for three letters.
pub fn short_names(game: &impl Notation) -> [&'static str; 2] {
    let shorten = |name: &'static str| if name.len() <= 3 { name } else { &name[..name.ceil_char_boundary(1)] };
    match game.players().map(shorten) {
        [first, second] if first == second || game.players()[0] == "first" => ["1st", "2nd"],
        names => names,
    }
}

/// A line of play. A graph's moves may have spaces and commas of their own, and then semicolons part them.
pub fn moves<G: Notation>(game: &G, line: &[G::Move], separator: &str) -> String {
    let names: Vec<String> = line.iter().map(|&mv| game.write_move(mv)).collect();
    names.join(if names.iter().any(|name| name.contains([' ', ','])) { "; " } else { separator })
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

/// The label of a move by `author`: that of the position it leads to, in which `mover` is to move.
pub fn of_move(game: &impl Notation, value: Value, mover: Player, author: Player) -> String {
    match winner(value, mover).filter(|_| value.plies() == Some(0)) {
        Some(winner) => if winner == author { "Wins now" } else { "Loses now" }.to_owned(),
        None => of_position(game, value, mover),
    }
}
