//! A program that tries its moves at depth 0 goes one move too far at every depth, and agrees with itself.

use super::Checked;
use plytree_core::{Game, Player};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::answer::Answer;
use super::grader::{Case, Grader};
use super::mistake::{Hint, Mistake, Wanted};
use super::move_order::{MoveSorter, Order};
use super::positions::{spread, wins_at_once};
use super::protocol::read_move;

const GAMES_PLAYED_OUT: usize = 100;
const FEWEST_WINS: usize = 3;
const MOST_ASKED: usize = 30;
const CAUSE: &str = "It searches one move too far at every depth. The root's own move counts: evaluate at once at \
                     depth 0, and otherwise search each move with one less.";

/// What it answers at depth 0 in one position.
struct Choice<G: Game> {
    state: G::State,
    answer: Answer,
    chosen: G::Move,
}

pub(super) fn find<G: Checked>(grader: &mut Grader<G>, cases: &[Case<G>], seed: u64) -> Option<Mistake> {
    let starts: Vec<&G::State> = spread(cases, GAMES_PLAYED_OUT).map(|case| &case.state).collect();
    let mut wins_taken = Vec::new();
    for state in wins_in_one(&grader.game, &starts, seed) {
        let choice = choice_in(grader, &state)?;
        if !wins_at_once(&grader.game, &state, choice.chosen) {
            return None;
        }
        wins_taken.push(choice);
    }
    // An evaluation may well see a win in one, so the other positions must show a search too.
    if wins_taken.len() < FEWEST_WINS || !searches_where_quiet(grader, &starts) {
        return None;
    }

    let why = format!(
        "It was asked with depth 0, where no move may be tried, and it found the win. So it did in all {} such \
         positions, and it chooses a move in the others too.",
        wins_taken.len()
    );
    let first = wins_taken.swap_remove(0);
    Some(Mistake::new(&grader.game, &first.state, first.answer, Wanted::Evaluation, why, Hint::guess(CAUSE)))
}

fn choice_in<G: Checked>(grader: &mut Grader<G>, state: &G::State) -> Option<Choice<G>> {
    // All have one root, since a one-sided estimate may tell apart only one side's moves.
    let answer = grader.questioner.ask(&grader.game, state, Player::First, Some(0))?;
    let chosen = read_move(&grader.game, state, answer.mv.as_ref()?).ok()?;
    Some(Choice { state: state.clone(), answer, chosen })
}

/// `None` unless it chooses the same move twice.
fn steady_choice_in<G: Checked>(grader: &mut Grader<G>, state: &G::State) -> Option<Choice<G>> {
    let choice = choice_in(grader, state)?;
    let again = choice_in(grader, state)?;
    (choice.chosen == again.chosen).then_some(choice)
}

/// Positions in which some moves win at once, and some do not.
fn wins_in_one<G: Game>(game: &G, starts: &[&G::State], seed: u64) -> Vec<G::State> {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut found = Vec::new();
    for &start in starts.iter().cycle().take(GAMES_PLAYED_OUT) {
        let mut state = start.clone();
        while found.len() < MOST_ASKED {
            let moves = game.moves(&state);
            let Some(&mv) = moves.choose(&mut rng) else { break };
            let wins = |mv: G::Move| wins_at_once(game, &state, mv);
            if wins(mv) && !moves.iter().copied().all(wins) && !found.contains(&state) {
                found.push(state.clone());
            }
            state = game.play(&state, mv);
        }
    }
    found
}

/// No move ends the game.
fn is_quiet<G: Game>(game: &G, state: &G::State) -> bool {
    game.moves(state).iter().all(|&mv| game.outcome(&game.play(state, mv)).is_none())
}

/// Whether its moves are more than a default where none ends the game. With no estimates they cannot be, and then
/// to see a win in one is all that a search of one move does.
fn searches_where_quiet<G: Checked>(grader: &mut Grader<G>, starts: &[&G::State]) -> bool {
    let mut choices = Vec::new();
    for &state in starts {
        if is_quiet(&grader.game, state) {
            let Some(choice) = steady_choice_in(grader, state) else { return false };
            choices.push(choice);
        }
    }
    if choices.is_empty() {
        return false;
    }
    let has_no_estimates = choices.iter().all(|choice| choice.answer.value == Some(0.0));
    let mut sorter = MoveSorter::new(&grader.game, starts[0]);
    let takes_first_in = |order: Order| {
        choices.iter().all(|choice| sorter.first(order, &grader.game.moves(&choice.state)) == choice.chosen)
    };
    has_no_estimates || !Order::ALL.into_iter().any(takes_first_in)
}
