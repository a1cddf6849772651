//! What the rules alone can tell: threats that cannot be met, and lines that leave the loser no choice.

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

/// The moves that do not lose at once, for a player who cannot win at once. `None` if they are several.
pub(super) fn only_defence<G: Described>(game: &G, state: &G::State) -> Option<Option<G::Move>> {
    if game.outcome(state).is_some() || !wins_at_once(game, state).is_empty() {
        return None;
    }
    let blocks = game.threats_of(state, game.to_move(state).other());
    let moves =
        if blocks.is_empty() { Some(game.moves(state)).filter(|moves| moves.len() <= FEW_MOVES)? } else { blocks };
    let allowed = moves.into_iter().filter(|&mv| game.foul(state, mv).is_none());
    let mut safe = allowed.filter(|&mv| wins_at_once(game, &game.play(state, mv)).is_empty());
    Some(safe.next()).filter(|_| safe.next().is_none())
}

/// The shortest line in which the loser never has a choice. It ends before the loser's last move, or with a win at once.
pub(super) fn forcing_line<G: Described>(game: &G, state: &G::State, is_winners_turn: bool) -> Option<Vec<G::Move>> {
    let lead: Vec<G::Move> = match is_winners_turn {
        true if let Some(&win) = wins_at_once(game, state).first() => return Some(vec![win]),
        true => Vec::new(),
        false if let Some(defence) = only_defence(game, state)? => vec![defence],
        false => return Some(Vec::new()),
    };
    let mut tries = if game.moves(state).len() > FEW_MOVES { MOST_WIDE_TRIES } else { MOST_TRIES };
    let start = lead.iter().fold(state.clone(), |state, &mv| game.play(&state, mv));
    let (mut row, mut seen) = (vec![(start, lead)], FxHashSet::default());
    while row.first().is_some_and(|(_, line)| line.len() < LONGEST_FORCING) {
        for (state, line) in std::mem::take(&mut row) {
            for mv in game.threatening_moves(&state) {
                tries = tries.checked_sub(1)?;
                let next = game.play(&state, mv);
                match only_defence(game, &next) {
                    Some(None) => return Some([&line[..], &[mv]].concat()),
                    Some(Some(defence)) if seen.insert(game.key(&next)) => {
                        row.push((game.play(&next, defence), [&line[..], &[mv, defence]].concat()));
                    }
                    _ => {}
                }
            }
        }
    }
    None
}

/// From a position in which every move loses at once, or which is over: the moves that end the game.
pub(super) fn ending<G: Described>(game: &G, state: &G::State) -> Vec<G::Move> {
    let blocks = game.threats_of(state, game.to_move(state).other());
    let block = blocks.into_iter().find(|&block| game.foul(state, block).is_none());
    let last = game.moves(state).first().map(|&any| block.unwrap_or(any));
    last.into_iter().chain(last.and_then(|mv| wins_at_once(game, &game.play(state, mv)).first().copied())).collect()
}

/// For a player with no safe move and no threat to meet: the cells that their moves would open to the winner.
pub(super) fn cells_given_up<G: Described>(game: &G, state: &G::State) -> Option<Vec<u32>> {
    let is_stuck =
        only_defence(game, state)?.is_none() && game.threats_of(state, game.to_move(state).other()).is_empty();
    is_stuck.then(|| game.moves(state).into_iter().filter_map(|mv| game.cell_of(&game.play(state, mv), mv)).collect())
}
