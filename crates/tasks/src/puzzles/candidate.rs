//! Plays one game, and looks through its positions for a puzzle.

use std::ops::RangeInclusive;

use plytree_core::Outcome;
use plytree_core::search::{Analysis, Budget, Grade, Score, Solvable, Solver, Stop, Value, Verdict, nodes_budget};
use plytree_formats::Line;
use plytree_games::describe::Described;
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::{Puzzle, leaves_a_choice};

/// A position that takes more than this to value is passed over.
const GLANCE_NODES: u64 = 20_000;
/// So is one that takes more than this to value move by move.
const ANALYSIS_NODES: u64 = 400_000;
/// For a position with too many moves to value them all.
const THREAT_NODES: u64 = 150_000;
/// That finds every win of so many moves. A longer puzzle gets more, to find a second solution.
const LONGEST_PLAIN_WIN: u32 = 5;
const SECOND_SOLUTION_NODES: u64 = 800_000;
/// What a node of a game beyond solving counts for.
const DEAR_NODES: u64 = 10;
/// A long game's puzzles are looked for among this many of its last moves.
const LAST_MOVES: usize = 30;
/// Among fewer moves the right one is too easily guessed.
const ENOUGH_CHOICES: usize = 5;
const ENOUGH_LATE_CHOICES: usize = 3;
/// In a game of margins, how much longer than the wanted length the game may really have gone on.
const LENGTH_SLACK: usize = 3;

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

    // A game of margins is played out to its end, where few moves are left, and no sooner by best play than by any other.
    let (fewest_choices, last_moves) = if game.has_margins() {
        (ENOUGH_LATE_CHOICES, *plies.end() as usize + LENGTH_SLACK)
    } else {
        (ENOUGH_CHOICES, LAST_MOVES)
    };
    let fewest_choices = game.moves(start).len().saturating_sub(2).min(fewest_choices);
    let mut candidates: Vec<usize> = (moves.len().saturating_sub(last_moves)..moves.len()).collect();
    candidates
        .retain(|&index| game.moves(&states[index]).len() >= fewest_choices && leaves_a_choice(&game, &states[index]));
    candidates.shuffle(rng);
    for index in candidates {
        if let Some((score, solution)) = solution(solver, &states[index], &plies) {
            moves.truncate(index);
            return Some(Puzzle { line: Line::new(game, start.clone(), moves), score, solution });
        }
    }
    None
}

/// The score and best play to the end, if just one move wins, and the win has one of the wanted lengths.
fn solution<G: Solvable>(
    solver: &mut dyn Solver<G>,
    state: &G::State,
    wanted: &RangeInclusive<u32>,
) -> Option<(Score, Vec<G::Move>)> {
    let game = solver.game().clone();
    let is_wanted = |value: Value| match value.at_latest() {
        Some(Score::Win(plies)) => wanted.contains(&plies),
        // Its length is that of its best line.
        Some(Score::WinBy(_)) => value.score().is_some(),
        _ => false,
    };
    let glance = match solver.solve(state, &mut budget(&game, GLANCE_NODES)) {
        Ok(score) => Value::Exact(score),
        Err(_) => solver.known(state),
    };
    if !is_wanted(glance) {
        return None;
    }

    let mut analysis = analysed(solver, state.clone())?;
    let wanted_win = |analysis: &Analysis<G>| only_win(&game, analysis).filter(|_| is_wanted(analysis.value()));
    let mut best = wanted_win(&analysis)?;
    if is_by_threats(&game, &analysis) && best < Score::Win(LONGEST_PLAIN_WIN) {
        _ = analysis.run(solver, &mut nodes_budget(SECOND_SOLUTION_NODES));
        best = wanted_win(&analysis)?;
    }

    let mut solution = Vec::new();
    while game.outcome(analysis.state()).is_none() && solution.len() < best.plies().unwrap_or(*wanted.end()) as usize {
        let mv = match analysis.ranking().places.first() {
            Some(&index) => game.moves(analysis.state())[index],
            None => *analysis.best().first()?,
        };
        solution.push(mv);
        analysis = analysed(solver, game.play(analysis.state(), mv))?;
    }
    let is_won = game.outcome(analysis.state()) == Some(Outcome::Win(game.to_move(state)));
    let is_too_short = game.has_margins() && !wanted.contains(&(solution.len() as u32));
    (is_won && !is_too_short).then_some((best, solution))
}

/// The score of the one move that solves it, unless there are several.
fn only_win<G: Solvable>(game: &G, analysis: &Analysis<G>) -> Option<Score> {
    let best = analysis.value().at_latest()?;
    // Beyond solving, a slower win cannot be ruled out, so only one that is as quick is a second solution.
    let is_solution = |value: Value| {
        if game.is_beyond_solving() && !game.has_margins() {
            value.at_latest() >= Some(best)
        } else {
            value.verdict() == Some(Verdict::Win)
        }
    };
    (analysis.moves().filter(|&(_, value)| is_solution(value)).count() == 1).then_some(best)
}

fn is_by_threats<G: Solvable>(game: &G, analysis: &Analysis<G>) -> bool {
    game.is_beyond_solving() && !game.has_margins() && analysis.is_wide()
}

/// `None` if that takes too long.
fn analysed<G: Solvable>(solver: &mut dyn Solver<G>, state: G::State) -> Option<Analysis<G>> {
    let game = solver.game().clone();
    let mut analysis = Analysis::new(&game, state);
    // A threat search could go on for long over the moves that lose the win, and finds the quick wins first.
    if is_by_threats(&game, &analysis) {
        _ = analysis.run(solver, &mut nodes_budget(THREAT_NODES));
        return Some(analysis);
    }
    match analysis.run(solver, &mut budget(&game, ANALYSIS_NODES)) {
        Ok(()) => Some(analysis),
        Err(Stop::Reach) if game.is_beyond_solving() => Some(analysis),
        Err(_) => None,
    }
}

fn budget(game: &impl Solvable, nodes: u64) -> impl Budget {
    nodes_budget(if game.is_beyond_solving() { nodes / DEAR_NODES } else { nodes })
}

#[cfg(test)]
mod tests {
    use plytree_core::Options;
    use plytree_core::search::Resources;
    use plytree_games::Gomoku;

    use super::*;

    #[test]
    fn a_long_win_with_a_second_solution_is_no_puzzle() {
        // Both i9 and i6 win in 11.
        let line = Line::<Gomoku>::read(&Options::new(), "h8 g7 i7 k5 i8 k6 j8 g8").unwrap();
        let solver = &mut *line.game.solver(&Resources::default().with_threads(1));
        assert_eq!(analysed(solver, line.end()).unwrap().value().verdict(), Some(Verdict::Win));
        assert_eq!(solution(solver, &line.end(), &(3..=13)), None);
    }
}
