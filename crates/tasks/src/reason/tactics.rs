//! What the rules alone can tell: threats that cannot be met, and lines that leave the loser no choice.

use std::collections::VecDeque;

use plytree_core::search::FEW_MOVES;
use plytree_core::{Outcome, Player};
use plytree_games::describe::Described;
use rustc_hash::FxHashSet;

use super::Kind;

const LONGEST_FORCING: usize = 31;
/// In moves tried. Those of a wide game are far dearer.
const MOST_TRIES: usize = 20_000;
const MOST_WIDE_TRIES: usize = 600;

/// How every move of the player to move loses at once.
pub(super) struct Ending {
    pub kind: Kind,
    /// Where the winner would win.
    pub cells: Vec<u32>,
    /// They are two, one on top of the other.
    pub is_stacked: bool,
}

pub(super) fn after<G: Described>(game: &G, state: &G::State, line: &[G::Move]) -> G::State {
    line.iter().fold(state.clone(), |state, &mv| game.play(&state, mv))
}

fn wins_at_once<G: Described>(game: &G, state: &G::State) -> Vec<G::Move> {
    let mover = game.to_move(state);
    if game.outcome(state).is_some() {
        return Vec::new();
    }
    if game.info().has_cells {
        return game.threats_of(state, mover);
    }
    let mut moves = game.last_moves(state);
    moves.retain(|&mv| game.outcome(&game.play(state, mv)) == Some(Outcome::Win(mover)));
    moves
}

/// The move loses the game, or lets the opponent win it with the next.
fn loses_at_once<G: Described>(game: &G, state: &G::State, mv: G::Move) -> bool {
    let opponent = game.to_move(state).other();
    let next = game.play(state, mv);
    match game.outcome(&next) {
        Some(outcome) => outcome == Outcome::Win(opponent),
        None => game.to_move(&next) == opponent && !wins_at_once(game, &next).is_empty(),
    }
}

/// The cells of two or more threats against the player to move, side by side or one above another.
/// One is enough if its block is forbidden.
pub fn unstoppable_threats<G: Described>(game: &G, state: &G::State) -> Option<Vec<u32>> {
    if game.outcome(state).is_some() || !wins_at_once(game, state).is_empty() {
        return None;
    }
    let threats = game.threats_of(state, game.to_move(state).other());
    match threats[..] {
        [] => None,
        [only] if game.foul(state, only).is_none() => {
            let blocked = game.play(state, only);
            let is_stacked = wins_at_once(game, &blocked).contains(&only);
            is_stacked.then(|| [state, &blocked].into_iter().filter_map(|state| game.cell_of(state, only)).collect())
        }
        _ => Some(threats.into_iter().filter_map(|mv| game.cell_of(state, mv)).collect()),
    }
}

/// What the player to move can do so as not to lose at once.
#[derive(PartialEq)]
pub(super) enum Defence<Move> {
    /// There is a choice, or no need for any.
    Free,
    Only(Move),
    /// Every move loses at once.
    Hopeless,
}

pub(super) fn defence<G: Described>(game: &G, state: &G::State) -> Defence<G::Move> {
    if game.outcome(state).is_some() || !wins_at_once(game, state).is_empty() {
        return Defence::Free;
    }
    let mut moves = game.threats_of(state, game.to_move(state).other());
    if moves.is_empty() {
        moves = game.moves(state);
        if moves.len() > FEW_MOVES {
            return Defence::Free;
        }
    }
    let allowed = moves.into_iter().filter(|&mv| game.foul(state, mv).is_none());
    let mut safe = allowed.filter(|&mv| !loses_at_once(game, state, mv));
    match safe.next() {
        None => Defence::Hopeless,
        Some(only) if safe.next().is_none() => Defence::Only(only),
        Some(_) => Defence::Free,
    }
}

/// Whether the player to move must block, or has just one move that does not lose at once for some other cause.
pub(crate) fn has_only_one_defence<G: Described>(game: &G, state: &G::State) -> bool {
    !game.has_margins() && matches!(defence(game, state), Defence::Only(_))
}

/// Whether the player to move has a threat to answer: of a win at once, or of a move that leaves no defence.
pub(super) fn is_under_attack<G: Described>(game: &G, state: &G::State) -> bool {
    // A move far from the fight stands in for a pass.
    let moves = game.moves(state);
    let corners = [moves.first(), moves.last()];
    corners.into_iter().flatten().any(|&idle| !outlasts(game, state, idle, 4))
}

/// Whether the rules alone show that the player of `mv` is not beaten within so many moves, that one counted.
/// They can tell for no more than four.
pub(crate) fn outlasts<G: Described>(game: &G, state: &G::State, mv: G::Move, plies: u32) -> bool {
    if plies > 4 || !game.info().has_cells || loses_at_once(game, state, mv) {
        return false;
    }
    let next = game.play(state, mv);
    let leaves_no_defence = |reply: G::Move| defence(game, &game.play(&next, reply)) == Defence::Hopeless;
    plies <= 2 || !game.threatening_moves(&next).into_iter().any(leaves_no_defence)
}

/// The shortest line in which the loser never has a choice. It ends before the loser's last move, or with a win at once.
pub(super) fn forcing_line<G: Described>(game: &G, state: &G::State, winner: Player) -> Option<Vec<G::Move>> {
    let mut tries = if game.moves(state).len() > FEW_MOVES { MOST_WIDE_TRIES } else { MOST_TRIES };
    if game.to_move(state) == winner
        && let Some(&win) = wins_at_once(game, state).first()
    {
        return Some(vec![win]);
    }
    // A breadth-first search of the winner's threats.
    let mut waiting = VecDeque::from([(state.clone(), Vec::new())]);
    let mut seen = FxHashSet::default();
    while let Some((state, line)) = waiting.pop_front()
        && line.len() < LONGEST_FORCING
    {
        let moves = if game.outcome(&state).is_some() {
            Vec::new()
        } else if game.to_move(&state) != winner {
            match defence(game, &state) {
                Defence::Hopeless => return Some(line),
                Defence::Only(reply) => vec![reply],
                Defence::Free => Vec::new(),
            }
        } else if tries > 0 {
            let moves = game.threatening_moves(&state);
            tries = tries.saturating_sub(moves.len());
            moves
        } else {
            Vec::new()
        };
        for mv in moves {
            let next = game.play(&state, mv);
            if seen.insert((game.key(&next), game.to_move(&next))) {
                waiting.push_back((next, [&line[..], &[mv]].concat()));
            }
        }
    }
    None
}

/// From a position in which every move loses at once, or which is over: the moves that end the game.
pub(super) fn last_moves<G: Described>(game: &G, state: &G::State) -> Vec<G::Move> {
    let Some(&any) = game.moves(state).first() else { return Vec::new() };
    let blocks = game.threats_of(state, game.to_move(state).other());
    let last_try = blocks.into_iter().find(|&block| game.foul(state, block).is_none()).unwrap_or(any);
    match wins_at_once(game, &game.play(state, last_try)).first() {
        Some(&win) => vec![last_try, win],
        None => vec![last_try],
    }
}

/// `None` unless every move of the player to move loses at once, in a way that a board can show.
pub(super) fn loss_at_once<G: Described>(game: &G, state: &G::State) -> Option<Ending> {
    let threats = game.threats_of(state, game.to_move(state).other());
    if let Some(cells) = unstoppable_threats(game, state) {
        return Some(Ending { kind: Kind::Threat, is_stacked: cells.len() > threats.len(), cells });
    }
    if !game.info().has_cells || !threats.is_empty() || defence(game, state) != Defence::Hopeless {
        return None;
    }
    let cells = game.moves(state).into_iter().filter_map(|mv| game.cell_of(&game.play(state, mv), mv)).collect();
    Some(Ending { kind: Kind::Zugzwang, cells, is_stacked: false })
}
