//! Plays one game, and looks through its positions for a puzzle.

use std::ops::RangeInclusive;

use plytree_core::Outcome;
use plytree_core::search::{Analysis, Budget, Grade, Score, Solvable, Solver, Stop, Value, nodes_budget};
use plytree_formats::Line;
use plytree_games::describe::Described;
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::Puzzle;

/// A position that takes more than this to value is passed over.
const GLANCE_NODES: u64 = 20_000;
/// So is one that takes more than this to value move by move.
const ANALYSIS_NODES: u64 = 400_000;
/// What a node of a game beyond solving counts for.
const DEAR_NODES: u64 = 10;
/// A long game's puzzles are looked for among this many of its last moves.
const LAST_MOVES: usize = 30;
/// Among fewer moves the right one is too easily guessed.
const ENOUGH_CHOICES: usize = 5;

/// One of the game's positions that is won in so many moves, if it has any.
pub(super) fn from_one_game<G: Described>(
    solver: &mut dyn Solver<G>,
    start: &G::State,
    plies: RangeInclusive<u32>,
    rng: &mut StdRng,
) -> Option<Puzzle<G>> {
    let game = solver.game().clone();
    let grade = Grade::new(rng.random_range(2..=5))?;
    let mut states = vec![start.clone()];
    let mut moves = Vec::new();
    while let Some(mv) = grade.choose(solver, &states[moves.len()], rng) {
        states.push(game.play(&states[moves.len()], mv));
        moves.push(mv);
    }

    let fewest_choices = game.moves(start).len().saturating_sub(2).min(ENOUGH_CHOICES);
    let mut candidates: Vec<usize> = (moves.len().saturating_sub(LAST_MOVES)..moves.len()).collect();
    candidates.retain(|&index| game.moves(&states[index]).len() >= fewest_choices);
    candidates.shuffle(rng);
    for index in candidates {
        if let Some(solution) = solution(solver, &states[index], &plies) {
            moves.truncate(index);
            return Some(Puzzle { line: Line::new(game, start.clone(), moves), solution });
        }
    }
    None
}

/// Best play to the end, if just one move wins, and the win has one of the wanted lengths.
fn solution<G: Solvable>(
    solver: &mut dyn Solver<G>,
    state: &G::State,
    wanted: &RangeInclusive<u32>,
) -> Option<Vec<G::Move>> {
    let game = solver.game().clone();
    let is_wanted = |value: Value| matches!(value.at_latest(), Some(Score::Win(plies)) if wanted.contains(&plies));
    let glance = match solver.solve(state, &mut budget(&game, GLANCE_NODES)) {
        Ok(score) => Value::Exact(score),
        Err(_) => solver.known(state),
    };
    if !is_wanted(glance) {
        return None;
    }

    let mut analysis = analysed(solver, state.clone())?;
    if !is_wanted(analysis.value()) {
        return None;
    }
    let best = analysis.value().at_latest()?;
    // Beyond solving, a slower win cannot be ruled out, so only one that is as quick is a second solution.
    let second_solution = if game.is_beyond_solving() { best } else { Score::Win(u32::MAX) };
    if analysis.moves().filter(|(_, value)| value.at_latest() >= Some(second_solution)).count() != 1 {
        return None;
    }

    let mut solution = Vec::new();
    for _ in 0..best.plies()? {
        let mv = match analysis.ranking().places.first() {
            Some(&index) => game.moves(analysis.state())[index],
            None => *analysis.best().first()?,
        };
        solution.push(mv);
        analysis = analysed(solver, game.play(analysis.state(), mv))?;
    }
    let is_won = game.outcome(analysis.state()) == Some(Outcome::Win(game.to_move(state)));
    is_won.then_some(solution)
}

/// `None` if that takes too long.
fn analysed<G: Solvable>(solver: &mut dyn Solver<G>, state: G::State) -> Option<Analysis<G>> {
    let game = solver.game().clone();
    let mut analysis = Analysis::new(&game, state);
    match analysis.run(solver, &mut budget(&game, ANALYSIS_NODES)) {
        Ok(()) => Some(analysis),
        Err(Stop::Reach) if game.is_beyond_solving() => Some(analysis),
        Err(_) => None,
    }
}

fn budget(game: &impl Solvable, nodes: u64) -> impl Budget {
    nodes_budget(if game.is_beyond_solving() { nodes / DEAR_NODES } else { nodes })
}
