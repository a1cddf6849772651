//! Openings that favour neither side, for any game.

use plytree_core::search::{Estimate, Resources, Solver, Verdict};
use plytree_core::{Game, Outcome};
use plytree_games::describe::Described;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashSet;

const TRIES_PER_OPENING: usize = 16;
/// To prove one opening's result. It counts positions and not time, so a seed gives the same openings anywhere.
const PROVING_NODES: u32 = 20_000;
const SOLVER_MEMORY: usize = 32 << 20;
/// A game that random play ends sooner than this has openings of one or two moves.
const SHORT_GAME: u32 = 14;
const EVEN_MARGIN: u32 = 2;
/// In percent, from a half.
const EVEN_CHANCE: u32 = 8;

/// Up to `count` different positions a few moves below `start`, or else just `start`. Each is a proven draw, or looks
/// level to the game's engine. Where none is, as in Nim, they are the nearest to that.
pub fn balanced_openings<G: Described>(game: &G, start: &G::State, count: usize, seed: u64) -> Vec<G::State> {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut solver = game.solver(&Resources::default().with_memory(SOLVER_MEMORY));
    let is_short = (0..8).all(|_| after_random_moves(game, start, SHORT_GAME, &mut rng).is_none());
    let plies = if is_short { 1..=2 } else { 2..=4 };

    let mut seen = FxHashSet::default();
    let mut level = Vec::new();
    let mut uneven = Vec::new();
    for _ in 0..TRIES_PER_OPENING * count.max(8) {
        let length = rng.random_range(plies.clone());
        let Some(state) = after_random_moves(game, start, length, &mut rng) else { continue };
        if !seen.insert((game.folded_key(&state), game.to_move(&state))) || has_win_at_once(game, &state) {
            continue;
        }
        match imbalance(&mut *solver, &state) {
            0 => level.push(state),
            excess => uneven.push((excess, state)),
        }
        if level.len() == count {
            break;
        }
    }
    if level.is_empty() {
        uneven.sort_by_key(|&(excess, _)| excess);
        level.extend(uneven.into_iter().take(count).map(|(_, state)| state));
    }
    if level.is_empty() { vec![start.clone()] } else { level }
}

/// `None` if the game ends.
fn after_random_moves<G: Game>(game: &G, start: &G::State, plies: u32, rng: &mut StdRng) -> Option<G::State> {
    let mut state = start.clone();
    for _ in 0..plies {
        state = game.play(&state, *game.moves(&state).choose(rng)?);
    }
    game.outcome(&state).is_none().then_some(state)
}

fn has_win_at_once<G: Game>(game: &G, state: &G::State) -> bool {
    let win = Some(Outcome::Win(game.to_move(state)));
    game.moves(state).into_iter().any(|mv| game.outcome(&game.play(state, mv)) == win)
}

/// How far it is from level. Where nothing is proven or estimated, a short opening counts as level.
fn imbalance<G: Game>(solver: &mut dyn Solver<G>, state: &G::State) -> u32 {
    let mut nodes = 0;
    let mut budget = || {
        nodes += 1;
        nodes > PROVING_NODES
    };
    match Estimate::of(solver, state) {
        Some(Estimate::Margin(margin)) => margin.unsigned_abs().saturating_sub(EVEN_MARGIN),
        Some(Estimate::Chance(percent)) => u32::from(percent.abs_diff(50)).saturating_sub(EVEN_CHANCE),
        None => match solver.solve(state, &mut budget) {
            // A long win is harder to find than a short one.
            Ok(score) if score.verdict() != Verdict::Draw => u32::MAX - score.plies().unwrap_or(0),
            _ => 0,
        },
    }
}

#[cfg(test)]
mod tests {
    use plytree_core::search::{Score, Unlimited};
    use plytree_games::Connect4;

    use super::*;

    fn all_are_draws<G: Described>(game: &G, start: &G::State, least: usize) {
        let openings = balanced_openings(game, start, 16, 5);
        let mut solver = game.solver(&Resources::default());
        assert!(openings.len() >= least && openings == balanced_openings(game, start, 16, 5));
        assert!(openings != balanced_openings(game, start, 16, 6));
        for state in &openings {
            assert_eq!(solver.solve(state, &mut Unlimited), Ok(Score::Draw));
        }
    }

    #[test]
    fn where_a_game_is_solved_each_opening_is_a_draw() {
        let connect4 = Connect4::standard();
        all_are_draws(&connect4, &connect4.start(), 16);
        let tictactoe = plytree_games::Mnk::tic_tac_toe();
        all_are_draws(&tictactoe, &tictactoe.start(), 6);
    }
}
