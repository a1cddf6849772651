//! Chooses positions of a game that has too many to ask them all.

use super::Checked;
use plytree_core::Game;
use plytree_core::search::Budget;
use plytree_games::describe::Described;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashSet;

use super::bugs::revealing;
use super::positions::{key_of, wins_at_once};
use super::request::{Goal, Sampling};

/// It gives up after this many games with no new position.
const MOST_FRUITLESS_GAMES: u32 = 300;
/// How often a game may take moves back to get out of a lost position.
const MOST_RETREATS: u32 = 100;
const LONGEST_RETREAT: usize = 6;
/// This near the end a threat may stand.
const ENDING_PLIES: usize = 7;
/// After careful play, up to this many random moves leave wins to be seen.
const MOST_CARELESS_MOVES: usize = 2;
/// Of the games with a pass, so many give a position at it or just before. A short search would seldom meet one.
const SHARE_OF_PASSES: f64 = 0.3;
/// The endings below which bugs are looked for.
const MOST_SEARCHED_FOR_BUGS: usize = 400;

/// Without a depth they are endings whose complete trees are small. So each can be proven, and a plain minimax can
/// answer it. Up to half of those are picked because a known bug shows in them.
pub(super) fn choose<G: Checked>(
    game: &G,
    start: &G::State,
    goal: Goal,
    sampling: Sampling,
    budget: &mut dyn Budget,
) -> Vec<G::State> {
    let mut random = at_random(game, start, goal, sampling, budget);
    if goal.depth().is_some() {
        return random;
    }
    let wanted = sampling.positions as usize;
    let endings = &random[..random.len().min(MOST_SEARCHED_FOR_BUGS)];
    let mut chosen = revealing::find(game, endings, wanted / 2, budget);
    let taken: FxHashSet<_> = chosen.iter().map(|state| key_of(game, state)).collect();
    random.retain(|state| !taken.contains(&key_of(game, state)));
    random.truncate(wanted - taken.len());
    chosen.extend(random);
    chosen
}

fn at_random<G: Described>(
    game: &G,
    start: &G::State,
    goal: Goal,
    sampling: Sampling,
    budget: &mut dyn Budget,
) -> Vec<G::State> {
    let has_depth = goal.depth().is_some();
    let mut rng = StdRng::seed_from_u64(sampling.seed);
    let mut seen = FxHashSet::default();
    let mut chosen = Vec::new();
    let mut fruitless_games = 0;
    while chosen.len() < sampling.positions as usize && fruitless_games < MOST_FRUITLESS_GAMES && !budget.is_spent() {
        fruitless_games += 1;
        let line = careful_game(game, start, &mut rng);
        let usable_count = if has_depth { line.len() } else { small_at_end(game, &line, sampling.nodes as usize) };
        if usable_count == 0 {
            continue;
        }
        let pass = line.iter().rposition(|state| game.forced_pass(state).is_some()).filter(|_| has_depth);
        let state = if let Some(pass) = pass.filter(|_| rng.random_bool(SHARE_OF_PASSES)) {
            line[pass.saturating_sub(rng.random_range(0..=1))].clone()
        } else if !has_depth && rng.random_bool(0.5) {
            // Half are as large as is allowed, since a bug in the cuts or the table shows only in a search.
            line[line.len() - usable_count].clone()
        } else {
            let from_end = rng.random_range(0..usable_count);
            let careful = &line[line.len() - 1 - from_end];
            let count = rng.random_range(0..=MOST_CARELESS_MOVES);
            careless_moves(game, careful, count, &mut rng).pop().unwrap_or_else(|| careful.clone())
        };
        if seen.insert(key_of(game, &state)) {
            chosen.push(state);
            fruitless_games = 0;
        }
    }
    chosen
}

/// The position after a random one of `moves`, of those that are unfinished and wanted.
fn random_step<G: Game>(
    game: &G,
    state: &G::State,
    mut moves: Vec<G::Move>,
    rng: &mut StdRng,
    is_wanted: impl Fn(&G::State) -> bool,
) -> Option<G::State> {
    while !moves.is_empty() {
        let mv = moves.swap_remove(rng.random_range(0..moves.len()));
        let next = game.play(state, mv);
        if game.outcome(&next).is_none() && is_wanted(&next) {
            return Some(next);
        }
    }
    None
}

/// The positions after up to `most` random moves that do not end the game.
fn careless_moves<G: Game>(game: &G, start: &G::State, most: usize, rng: &mut StdRng) -> Vec<G::State> {
    let step = |state: &G::State| random_step(game, state, game.moves(state), rng, |_| true);
    std::iter::successors(Some(start.clone()), step).skip(1).take(most).collect()
}

/// A random move after which there is no win at once.
fn careful_step<G: Described>(game: &G, state: &G::State, rng: &mut StdRng) -> Option<G::State> {
    let is_safe = |next: &G::State| !game.last_moves(next).into_iter().any(|mv| wins_at_once(game, next, mv));
    let blocks = game.threats_of(state, game.to_move(state).other());
    let moves = if blocks.is_empty() { game.moves(state) } else { blocks };
    random_step(game, state, moves, rng, is_safe)
}

/// The unfinished positions of a long game. Random play would reach its ending with wins lying about for both sides.
fn careful_game<G: Described>(game: &G, start: &G::State, rng: &mut StdRng) -> Vec<G::State> {
    let mut line = vec![start.clone()];
    let mut retreats = 0;
    loop {
        let last = &line[line.len() - 1];
        if let Some(next) = careful_step(game, last, rng) {
            line.push(next);
            continue;
        }
        let must_end = retreats == MOST_RETREATS;
        let most = if must_end { usize::MAX } else { ENDING_PLIES };
        let rest = careless_moves(game, last, most, rng);
        if must_end || rest.len() < ENDING_PLIES {
            line.extend(rest);
            return line;
        }
        retreats += 1;
        let taken_back = rng.random_range(1..=LONGEST_RETREAT);
        line.truncate(line.len().saturating_sub(taken_back).max(1));
    }
}

/// How many positions at the end of `line` have a complete tree of at most `most_nodes`.
fn small_at_end<G: Game>(game: &G, line: &[G::State], most_nodes: usize) -> usize {
    let mut nodes = 0;
    for (index, root) in line.iter().enumerate().rev() {
        // The tree below the next position of the line has been counted.
        let children = game.moves(root).into_iter().map(|mv| game.play(root, mv));
        let mut stack: Vec<G::State> = children.filter(|child| Some(child) != line.get(index + 1)).collect();
        nodes += 1 + stack.len();
        while nodes <= most_nodes
            && let Some(state) = stack.pop()
        {
            let moves = game.moves(&state);
            nodes += moves.len();
            stack.extend(moves.into_iter().map(|mv| game.play(&state, mv)));
        }
        if nodes > most_nodes {
            return line.len() - 1 - index;
        }
    }
    line.len()
}
