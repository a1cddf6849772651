//! Why a position of a game of lines is worth what it is, where one sentence can say it.

use plytree_core::Notation;
use plytree_core::words::join_with;

use crate::describe::Described;
use crate::describe::wording::player_name;

pub fn list<G: Notation>(game: &G, moves: &[G::Move], conjunction: &str) -> String {
    join_with(&moves.iter().map(|&mv| game.write_move(mv)).collect::<Vec<String>>(), conjunction)
}

/// The words before a move that wins, one that blocks, and any other.
pub struct Before {
    pub win: &'static str,
    pub block: &'static str,
    pub other: &'static str,
}

/// `two_threats` names those of the player who has just moved, if one move cannot meet them.
pub fn of<G: Described>(
    game: &G,
    state: &G::State,
    best: &[G::Move],
    before: Before,
    two_threats: impl Fn(&G::State) -> Option<String>,
) -> Option<String> {
    let mover = game.to_move(state);
    let name = player_name(game, mover);
    let opponent = player_name(game, mover.other());
    let wins = game.threats_of(state, mover);
    if !wins.is_empty() {
        return Some(format!("{name} wins at once {} {}.", before.win, list(game, &wins, "or")));
    }
    if let Some(threats) = two_threats(state) {
        return Some(format!("{opponent} threatens {threats}; {name} can block only one."));
    }
    let threats_after = |mv: G::Move| two_threats(&game.play(state, mv));
    match game.threats_of(state, mover.other()).first() {
        Some(&block) if let Some(foul) = game.foul(state, block) => {
            Some(format!("{name} may not block {} {}, which makes {foul}.", before.block, game.write_move(block)))
        }
        Some(&block) => {
            let and =
                threats_after(block).map_or_else(String::new, |threats| format!(", and that threatens {threats}"));
            Some(format!("{name} must block {} {}{and}.", before.block, game.write_move(block)))
        }
        None => best.iter().find_map(|&mv| {
            Some(format!("{name} {} {} threatens {}.", before.other, game.write_move(mv), threats_after(mv)?))
        }),
    }
}
