//! Values in words, the same in the window and in a terminal.

use plytree_core::search::{Score, Value, Verdict};
use plytree_core::words::capitalised;
use plytree_core::{Game, Notation, Player};

use super::Described;

/// How to read the values of a picture.
pub fn legend(game: &impl Game) -> &'static str {
    if game.has_margins() {
        "Values assume perfect play. A margin is the winner's lead at the end."
    } else {
        "Values assume perfect play. A distance counts the moves of both sides from that position."
    }
}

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

/// A line of play that says whose each move is: `X c1, O b1`, or `First pit 3 then pit 6, Second pit 1`.
pub fn turns<G: Described>(game: &G, start: &G::State, line: &[G::Move]) -> String {
    let noun = if game.info().is_personal { game.info().before_moves } else { "" };
    let mut state = start.clone();
    let mut last_mover = None;
    let mut turns: Vec<String> = Vec::new();
    for &mv in line {
        let mover = game.to_move(&state);
        let name = format!("{noun}{}", game.write_move(mv));
        match turns.last_mut().filter(|_| last_mover == Some(mover)) {
            Some(turn) => *turn += &format!(" then {name}"),
            None => turns.push(format!("{} {name}", player_name(game, mover))),
        }
        last_mover = Some(mover);
        state = game.play(&state, mv);
    }
    turns.join(if turns.iter().any(|turn| turn.contains(',')) { "; " } else { ", " })
}

/// Who is proven to win a position in which `mover` is to move.
pub fn winner(value: Value, mover: Player) -> Option<Player> {
    match value.verdict()? {
        Verdict::Win => Some(mover),
        Verdict::Loss => Some(mover.other()),
        Verdict::Draw => None,
    }
}

/// The size of a win or a loss: `in 3` or `by 6`, and where only a limit is proven `in ≤3` or `by ≥6`.
pub fn extent(value: Value) -> String {
    let limit = |sign: &'static str| if value.is_limit() { sign } else { "" };
    match value.at_latest() {
        Some(Score::Win(plies) | Score::Loss(plies)) => format!("in {}{plies}", limit("≤")),
        Some(Score::WinBy(margin) | Score::LossBy(margin)) => format!("by {}{margin}", limit("≥")),
        Some(Score::Draw) | None => String::new(),
    }
}

/// `+6`, `0` or `−4`.
pub fn signed(margin: i32) -> String {
    match margin {
        1.. => format!("+{margin}"),
        0 => "0".to_owned(),
        _ => format!("−{}", margin.unsigned_abs()),
    }
}

/// What follows `has won`: ` by 6`, or nothing.
pub fn final_margin(value: Value) -> String {
    value.margin().map_or_else(String::new, |_| format!(" {}", extent(value)))
}

/// What a position is worth: `X wins in 3`, `X wins by 6`, `X has won`, `Draw` or `Unknown`.
pub fn of_position<G: Notation>(game: &G, state: &G::State, value: Value) -> String {
    match winner(value, game.to_move(state)).map(|winner| player_name(game, winner)) {
        Some(name) if game.outcome(state).is_some() => format!("{name} has won{}", final_margin(value)),
        Some(name) => format!("{name} wins {}", extent(value)),
        None if value == Value::Unknown => "Unknown".to_owned(),
        None => "Draw".to_owned(),
    }
}

/// The label of a move by `author`: that of the position `next`, which it leads to.
pub fn of_move<G: Notation>(game: &G, next: &G::State, value: Value, author: Player) -> String {
    match winner(value, game.to_move(next)).filter(|_| value.plies() == Some(0)) {
        Some(winner) => if winner == author { "Wins now" } else { "Loses now" }.to_owned(),
        None => of_position(game, next, value),
    }
}

/// A guess at the margin of `mover`: `Estimate: X by 4`, or `Estimate: level`.
pub fn of_estimate(game: &impl Notation, margin: i32, mover: Player) -> String {
    match winner(Value::Exact(Score::of_margin(margin)), mover) {
        Some(leader) => format!("Estimate: {} by {}", game.players()[leader.index()], margin.abs()),
        None => "Estimate: level".to_owned(),
    }
}
