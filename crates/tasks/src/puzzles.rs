//! "Win in N": positions from games between the levels, in which just one move wins.

use std::ops::RangeInclusive;

use plytree_core::search::{Analysis, Grade, Level, Score, Solvable, Solver, Stop, Value, nodes_budget};
use plytree_core::{Game, Notation};
use plytree_formats::Line;
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

pub const FEWEST_PLIES: u32 = 3;
pub const MOST_USUAL_PLIES: u32 = 13;
/// A position that takes more than the first to value, or than the second to value move by move, is passed over.
const GLANCE_NODES: u64 = 20_000;
const ANALYSIS_NODES: u64 = 400_000;
/// Those of a game beyond solving are far dearer.
const DEAR_NODES: u64 = 10;
/// A long game's puzzles are looked for among this many of its last moves.
const LAST_MOVES: usize = 30;
/// Among fewer moves the right one is too easily guessed.
const ENOUGH_CHOICES: usize = 5;

pub struct Puzzle<G: Notation> {
    /// Leads to the position.
    pub line: Line<G>,
    /// As many moves as the win takes.
    pub solution: Vec<G::Move>,
}

/// Whether the winner of a game moves last, in a random game that somebody wins.
pub fn winner_moves_last<G: Game>(game: &G, start: &G::State, rng: &mut StdRng) -> Option<bool> {
    (0..20).find_map(|_| {
        let next = |state: &G::State| {
            Level::Random.choose(game, &Analysis::new(game, state.clone()), rng).map(|mv| game.play(state, mv))
        };
        let end = std::iter::successors(Some(start.clone()), next).last()?;
        Score::at_end(game, &end).filter(|&score| score != Score::Draw).map(|score| score == Score::Loss(0))
    })
}

/// Plays one game, and gives one of its positions that is won in so many moves, if it has any.
pub fn from_one_game<G: Notation + Solvable>(
    solver: &mut dyn Solver<G>,
    start: &G::State,
    plies: RangeInclusive<u32>,
    rng: &mut StdRng,
) -> Option<Puzzle<G>> {
    let game = solver.game().clone();
    let grade = Grade::new(rng.random_range(2..=5))?;
    let (mut states, mut moves) = (vec![start.clone()], Vec::new());
    while let Some(mv) = grade.choose(solver, &states[moves.len()], rng) {
        states.push(game.play(&states[moves.len()], mv));
        moves.push(mv);
    }
    let mut places: Vec<usize> = (moves.len().saturating_sub(LAST_MOVES)..moves.len()).collect();
    let fewest_choices = game.moves(start).len().saturating_sub(2).min(ENOUGH_CHOICES);
    places.retain(|&place| game.moves(&states[place]).len() >= fewest_choices);
    places.shuffle(rng);
    let (place, solution) =
        places.into_iter().find_map(|place| Some((place, solve(solver, &states[place], &plies)?)))?;
    moves.truncate(place);
    Some(Puzzle { line: Line::new(game, start.clone(), moves), solution })
}

fn solve<G: Solvable>(
    solver: &mut dyn Solver<G>,
    state: &G::State,
    wanted: &RangeInclusive<u32>,
) -> Option<Vec<G::Move>> {
    let game = solver.game().clone();
    let budget = |nodes: u64| nodes_budget(if game.is_beyond_solving() { nodes / DEAR_NODES } else { nodes });
    let is_wanted = |value: Value| matches!(value.at_latest(), Some(Score::Win(plies)) if wanted.contains(&plies));
    let glance = solver.solve(state, &mut budget(GLANCE_NODES)).map_or_else(|_| solver.known(state), Value::Exact);
    let mut analysed = |state: &G::State| {
        let mut analysis = Analysis::new(&game, state.clone());
        let result = analysis.run(solver, &mut budget(ANALYSIS_NODES));
        (result.is_ok() || (result == Err(Stop::Reach) && game.is_beyond_solving())).then_some(analysis)
    };
    let root = is_wanted(glance).then(|| analysed(state)).flatten().filter(|root| is_wanted(root.value()))?;
    let best = root.value().at_latest()?;
    let rivals = if game.is_beyond_solving() { best } else { Score::Win(u32::MAX) };
    if root.moves().filter(|(_, value)| value.at_latest() >= Some(rivals)).count() != 1 {
        return None;
    }
    let (mut analysis, mut solution) = (root, Vec::new());
    for _ in 0..best.plies()? {
        let ranked = analysis.ranking().places.first().and_then(|&place| analysis.moves().nth(place)).map(|(mv, _)| mv);
        let mv = ranked.or_else(|| analysis.best().first().copied())?;
        solution.push(mv);
        analysis = analysed(&game.play(analysis.state(), mv))?;
    }
    let is_won = game.outcome(analysis.state()) == Some(plytree_core::Outcome::Win(game.to_move(state)));
    is_won.then_some(solution)
}
