//! Chooses positions of a game that has too many to ask them all.

use plytree_core::{Game, Outcome};
use plytree_games::catalog::Listed;
use plytree_games::describe::Described;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashSet;

use super::positions::{Identity, identity};
use super::witnesses;
use crate::cli::args::CheckArgs;
use crate::cli::output::is_interrupted;
use crate::cli::timer::spinner;

/// It gives up after this many games with no new position.
const PATIENCE_GAMES: u32 = 300;
/// How often a game may take moves back to get out of a lost position.
const MOST_RETREATS: u32 = 100;
const LONGEST_RETREAT: usize = 6;
/// This near the end a threat may stand.
const ENDING_PLIES: usize = 7;
/// After careful play, up to this many random moves leave wins to be seen.
const MOST_SLIPS: usize = 2;
/// The endings below which bugs are looked for.
const MOST_HUNTED: usize = 400;

/// Without `--depth` they are endings whose complete trees have at most `--nodes`. So each can be proven, and a plain
/// minimax can answer it. Up to half of those are picked because a known bug shows in them.
pub(super) fn choose<G: Listed>(game: &G, start: &G::State, args: &CheckArgs) -> Vec<G::State> {
    let _progress = spinner().with_message("choosing positions");
    let wanted = args.positions as usize;
    let mut random = at_random(game, start, args, wanted);
    if args.depth.is_some() {
        return random;
    }
    let mut chosen = witnesses::find(game, &random[..random.len().min(MOST_HUNTED)], wanted / 2);
    let taken: FxHashSet<Identity<G>> = chosen.iter().map(|state| identity(game, state)).collect();
    random.retain(|state| !taken.contains(&identity(game, state)));
    chosen.extend(random.into_iter().take(wanted - taken.len()));
    chosen
}

fn at_random<G: Described>(game: &G, start: &G::State, args: &CheckArgs, wanted: usize) -> Vec<G::State> {
    let (mut rng, mut seen) = (StdRng::seed_from_u64(args.seed), FxHashSet::default());
    let (mut chosen, mut games) = (Vec::new(), 0);
    while chosen.len() < wanted && games < PATIENCE_GAMES && !is_interrupted() {
        games += 1;
        let line = careful_game(game, start, &mut rng);
        let usable = if args.depth.is_some() { line.len() } else { small_at_end(game, &line, args.nodes as usize) };
        if usable == 0 {
            continue;
        }
        // Half are as large as is allowed, since a bug in the cuts or the table shows only in a search.
        let is_largest = args.depth.is_none() && rng.random_bool(0.5);
        let (back, slips) =
            if is_largest { (usable - 1, 0) } else { (rng.random_range(0..usable), rng.random_range(0..=MOST_SLIPS)) };
        let careful = &line[line.len() - 1 - back];
        let state = careless_moves(game, careful, slips, &mut rng).pop().unwrap_or_else(|| careful.clone());
        if seen.insert(identity(game, &state)) {
            chosen.push(state);
            games = 0;
        }
    }
    chosen
}

/// The unfinished positions after each of `moves`, in a random order.
fn shuffled_steps<'a, G: Game>(
    game: &'a G,
    state: &'a G::State,
    mut moves: Vec<G::Move>,
    rng: &'a mut StdRng,
) -> impl Iterator<Item = G::State> {
    let drawn =
        std::iter::from_fn(move || (!moves.is_empty()).then(|| moves.swap_remove(rng.random_range(0..moves.len()))));
    drawn.map(|mv| game.play(state, mv)).filter(|next| game.outcome(next).is_none())
}

fn careless_moves<G: Game>(game: &G, state: &G::State, most: usize, rng: &mut StdRng) -> Vec<G::State> {
    let step = |state: &G::State| shuffled_steps(game, state, game.moves(state), rng).next();
    std::iter::successors(Some(state.clone()), step).skip(1).take(most).collect()
}

/// A random move after which there is no win at once.
fn quiet_step<G: Described>(game: &G, state: &G::State, rng: &mut StdRng) -> Option<G::State> {
    let is_quiet = |next: &G::State| {
        let win = Some(Outcome::Win(game.to_move(next)));
        game.last_moves(next).into_iter().all(|mv| game.outcome(&game.play(next, mv)) != win)
    };
    let blocks = game.threats_of(state, game.to_move(state).other());
    let moves = if blocks.is_empty() { game.moves(state) } else { blocks };
    shuffled_steps(game, state, moves, rng).find(is_quiet)
}

/// The unfinished positions of a long game. Random play would reach its ending with wins lying about for both sides.
fn careful_game<G: Described>(game: &G, start: &G::State, rng: &mut StdRng) -> Vec<G::State> {
    let (mut line, mut retreats) = (vec![start.clone()], 0);
    loop {
        let last = &line[line.len() - 1];
        if let Some(next) = quiet_step(game, last, rng) {
            line.push(next);
            continue;
        }
        let must_end = retreats == MOST_RETREATS;
        let rest = careless_moves(game, last, if must_end { usize::MAX } else { ENDING_PLIES }, rng);
        if must_end || rest.len() < ENDING_PLIES {
            line.extend(rest);
            return line;
        }
        retreats += 1;
        line.truncate(line.len().saturating_sub(rng.random_range(1..=LONGEST_RETREAT)).max(1));
    }
}

/// How many positions at the end of `line` have a complete tree of at most `most_nodes`.
fn small_at_end<G: Game>(game: &G, line: &[G::State], most_nodes: usize) -> usize {
    let mut nodes = 0;
    for (place, root) in line.iter().enumerate().rev() {
        // The tree below the next position of the line has been counted.
        let children = game.moves(root).into_iter().map(|mv| game.play(root, mv));
        let mut stack: Vec<G::State> = children.filter(|child| Some(child) != line.get(place + 1)).collect();
        nodes += 1 + stack.len();
        while let Some(state) = stack.pop().filter(|_| nodes <= most_nodes) {
            let moves = game.moves(&state);
            nodes += moves.len();
            stack.extend(moves.into_iter().map(|mv| game.play(&state, mv)));
        }
        if nodes > most_nodes {
            return line.len() - 1 - place;
        }
    }
    line.len()
}
