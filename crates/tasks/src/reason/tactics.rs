//! What the rules alone can tell: threats that cannot be met, and lines that leave the loser no choice.

use std::collections::VecDeque;

use plytree_core::search::FEW_MOVES;
use plytree_games::describe::Described;
use rustc_hash::FxHashSet;

const LONGEST_FORCING: usize = 31;
/// In moves tried. Those of a wide game are far dearer.
const MOST_TRIES: usize = 20_000;
const MOST_WIDE_TRIES: usize = 600;

fn wins_at_once<G: Described>(game: &G, state: &G::State) -> Vec<G::Move> {
    if game.outcome(state).is_some() { Vec::new() } else { game.threats_of(state, game.to_move(state)) }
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
    let mut safe = allowed.filter(|&mv| wins_at_once(game, &game.play(state, mv)).is_empty());
    match safe.next() {
        None => Defence::Hopeless,
        Some(only) if safe.next().is_none() => Defence::Only(only),
        Some(_) => Defence::Free,
    }
}

/// The shortest line in which the loser never has a choice. It ends before the loser's last move, or with a win at once.
pub(super) fn forcing_line<G: Described>(game: &G, state: &G::State, is_winners_turn: bool) -> Option<Vec<G::Move>> {
    let tries = if game.moves(state).len() > FEW_MOVES { MOST_WIDE_TRIES } else { MOST_TRIES };
    if is_winners_turn {
        if let Some(&win) = wins_at_once(game, state).first() {
            return Some(vec![win]);
        }
        return keep_forcing(game, state.clone(), Vec::new(), tries);
    }
    match defence(game, state) {
        Defence::Free => None,
        Defence::Only(mv) => keep_forcing(game, game.play(state, mv), vec![mv], tries),
        Defence::Hopeless => Some(Vec::new()),
    }
}

/// A breadth-first search of the winner's threats. `lead` has brought the game to `start`.
fn keep_forcing<G: Described>(game: &G, start: G::State, lead: Vec<G::Move>, mut tries: usize) -> Option<Vec<G::Move>> {
    let mut waiting = VecDeque::from([(start, lead)]);
    let mut seen = FxHashSet::default();
    while let Some((state, line)) = waiting.pop_front()
        && line.len() < LONGEST_FORCING
    {
        for mv in game.threatening_moves(&state) {
            tries = tries.checked_sub(1)?;
            let next = game.play(&state, mv);
            match defence(game, &next) {
                Defence::Hopeless => return Some([&line[..], &[mv]].concat()),
                Defence::Only(reply) if seen.insert(game.key(&next)) => {
                    waiting.push_back((game.play(&next, reply), [&line[..], &[mv, reply]].concat()));
                }
                _ => {}
            }
        }
    }
    None
}

/// From a position in which every move loses at once, or which is over: the moves that end the game.
pub(super) fn ending<G: Described>(game: &G, state: &G::State) -> Vec<G::Move> {
    let Some(&any) = game.moves(state).first() else { return Vec::new() };
    let blocks = game.threats_of(state, game.to_move(state).other());
    let last_try = blocks.into_iter().find(|&block| game.foul(state, block).is_none()).unwrap_or(any);
    match wins_at_once(game, &game.play(state, last_try)).first() {
        Some(&win) => vec![last_try, win],
        None => vec![last_try],
    }
}

/// For a player with no safe move and no threat to meet: the cells that their moves would open to the winner.
pub(super) fn cells_given_up<G: Described>(game: &G, state: &G::State) -> Option<Vec<u32>> {
    if defence(game, state) != Defence::Hopeless || !game.threats_of(state, game.to_move(state).other()).is_empty() {
        return None;
    }
    Some(game.moves(state).into_iter().filter_map(|mv| game.cell_of(&game.play(state, mv), mv)).collect())
}
