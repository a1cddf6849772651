//! One sentence on why a position is worth what it is, or at least on what to play in it.

use plytree_core::search::{Value, Verdict};
use plytree_core::words::join_with;

use super::Sources;
use crate::boards::Board;
use crate::jobs::Searches;

const MOST_NAMED: usize = 6;

/// Several sentences to choose from, the best and longest first.
pub(super) fn advice<G: Board>(game: &G, state: &G::State, sources: &Sources<G>) -> Vec<String> {
    let searches = sources.searches;
    if game.outcome(state).is_some() {
        return vec!["The game ends here.".to_owned()];
    }
    if !sources.settings.shows_values {
        return vec!["Click a node to open or close it.".to_owned()];
    }
    if let Some(guess) = searches.guess(state) {
        let sentence = format!("Nothing is proven. The guess is {}.", move_name(game, state, guess));
        return after_reason(game.reason(state, &[]), vec![sentence]);
    }
    match searches.best_moves(state) {
        None => vec![progress(searches, state)],
        Some([]) if searches.is_proven(state) => {
            vec!["It is proven, but its best move was not found in time.".to_owned()]
        }
        Some([]) => vec!["Too big to solve in the time allowed.".to_owned()],
        Some(best) => {
            let value = searches.value(state).unwrap_or(Value::Unknown);
            after_reason(game.reason(state, best), on_best_moves(game, state, value, best))
        }
    }
}

fn after_reason(reason: Option<String>, mut sentences: Vec<String>) -> Vec<String> {
    if let Some(reason) = reason {
        sentences.insert(0, reason);
    }
    sentences
}

fn progress<G: Board>(searches: &Searches<G>, state: &G::State) -> String {
    match searches.progress(state) {
        Some((proven, all)) => format!("Searching… {proven} of {all} moves proven."),
        None => "Searching…".to_owned(),
    }
}

fn on_best_moves<G: Board>(game: &G, state: &G::State, value: Value, best: &[G::Move]) -> Vec<String> {
    match value {
        Value::WinWithin(_) | Value::WinByAtLeast(_) => {
            return vec![format!("Wins by force: {}.", move_name(game, state, best[0]))];
        }
        Value::LossWithin(_) | Value::LossByAtLeast(_) => return vec!["Every move loses by force.".to_owned()],
        Value::Exact(_) | Value::Unknown => {}
    }
    let count = best.len();
    let all = game.moves(state).len();
    let is_lost = value.verdict() == Some(Verdict::Loss);
    let names: Vec<String> = best.iter().take(MOST_NAMED).map(|&mv| move_name(game, state, mv)).collect();
    let names = join_with(&names, "or");
    if all == 1 {
        return vec![format!("The only move is {names}.")];
    }
    if count == all {
        return vec![if is_lost { "Every move loses." } else { "Every move is equally good." }.to_owned()];
    }
    let holds_out = is_lost && !game.has_margins();
    let mut sentences = Vec::new();
    if count <= MOST_NAMED {
        sentences.push(format!("{}: {names}.", if holds_out { "Holds out longest" } else { "Best" }));
    }
    sentences.push(format!("{count} of {all} moves {}.", if holds_out { "hold out longest" } else { "are best" }));
    sentences
}

fn move_name<G: Board>(game: &G, state: &G::State, mv: G::Move) -> String {
    game.move_names(state, mv, game.to_move(state)).swap_remove(0)
}
