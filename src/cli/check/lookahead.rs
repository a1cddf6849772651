//! A program that tries its moves at depth 0 goes one move too far at every depth, and agrees with itself.

use plytree_core::Game;
use plytree_games::catalog::Listed;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::answer::Answer;
use super::endings::wins;
use super::exam::{Case, Exam};
use super::hint::Hint;
use super::move_order::{Order, Orders};
use super::protocol::read_move;
use super::report::{Mistake, Wanted};

const GAMES_PLAYED_OUT: usize = 100;
const FEWEST_WINS: usize = 3;
const MOST_ASKED: usize = 30;

/// What it answers at depth 0 in one position.
struct Choice<G: Game> {
    state: G::State,
    answer: Answer,
    chosen: G::Move,
}

/// An evaluation may well see a win in one, so the other positions must show a search too.
pub(super) fn find<G: Listed>(exam: &mut Exam<G>, cases: &[Case<G>], seed: u64) -> Option<Mistake<G>> {
    let game = exam.game.clone();
    let starts: Vec<&G::State> =
        cases.iter().step_by(cases.len().div_ceil(GAMES_PLAYED_OUT).max(1)).map(|case| &case.state).collect();
    let take_win = |state| choice_in(exam, state).filter(|choice| wins(&game, &choice.state, choice.chosen));
    let taken: Vec<Choice<G>> = wins_in_one(&game, &starts, seed).into_iter().map(take_win).collect::<Option<_>>()?;
    let count = taken.len();
    let first = taken.into_iter().next().filter(|_| count >= FEWEST_WINS && searches_where_quiet(exam, &starts))?;
    let why = format!(
        "It was asked with depth 0, where no move may be tried, and it found the win. So it did in all {count} such \
         positions, and it chooses a move in the others too."
    );
    let cause = "It searches one move too far at every depth. The root's own move counts: evaluate at once at depth 0, \
                 and otherwise search each move with one less.";
    Some(Mistake { state: first.state, got: first.answer, wanted: Wanted::Evaluation, why, hint: Hint::guess(cause) })
}

fn choice_in<G: Listed>(exam: &mut Exam<G>, state: G::State) -> Option<Choice<G>> {
    let answer = exam.ask_at_depth_zero(&state)?;
    let chosen = read_move(&exam.game, &state, answer.mv.as_ref()?).ok()?;
    Some(Choice { state, answer, chosen })
}

/// Positions in which some moves win at once, and some do not.
fn wins_in_one<G: Game>(game: &G, starts: &[&G::State], seed: u64) -> Vec<G::State> {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut found = Vec::new();
    for &start in starts.iter().cycle().take(GAMES_PLAYED_OUT) {
        let mut state = start.clone();
        loop {
            let moves = game.moves(&state);
            let Some(&mv) = moves.choose(&mut rng).filter(|_| found.len() < MOST_ASKED) else { break };
            let is_example = wins(game, &state, mv) && !moves.iter().all(|&other| wins(game, &state, other));
            if is_example && !found.contains(&state) {
                found.push(state.clone());
            }
            state = game.play(&state, mv);
        }
    }
    found
}

/// Whether its moves are more than a default where none ends the game. With no estimates they cannot be, and then
/// to see a win in one is all that a search of one move does.
fn searches_where_quiet<G: Listed>(exam: &mut Exam<G>, starts: &[&G::State]) -> bool {
    let game = exam.game.clone();
    let is_quiet =
        |state: &&G::State| game.moves(state).iter().all(|&mv| game.outcome(&game.play(state, mv)).is_none());
    let steady_choice = |state: &G::State| {
        let (choice, again) = (choice_in(exam, state.clone())?, choice_in(exam, state.clone())?);
        (choice.chosen == again.chosen).then_some(choice)
    };
    let choices: Option<Vec<Choice<G>>> = starts.iter().copied().filter(is_quiet).map(steady_choice).collect();
    let Some(choices) = choices.filter(|choices| !choices.is_empty()) else { return false };
    let mut orders = Orders::new(&game, starts[0]);
    let is_first_in = |order: Order| {
        choices.iter().all(|choice| {
            let moves = game.moves(&choice.state);
            moves[orders.arrange(order, &moves)[0]] == choice.chosen
        })
    };
    choices.iter().all(|choice| choice.answer.value == Some(0.0)) || !Order::ALL.into_iter().any(is_first_in)
}
