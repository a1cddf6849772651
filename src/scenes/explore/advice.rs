//! One sentence on why a position is worth what it is, or at least on what to play in it.

use plytree_core::search::Verdict;
use plytree_core::words::join_with;

use super::Sources;
use crate::boards::Board;

const MOST_NAMED: usize = 6;

/// Several sentences to choose from, the best and longest first.
pub(super) fn advice<G: Board>(game: &G, state: &G::State, sources: &Sources<G>) -> Vec<String> {
    let only = |sentence: &str| vec![sentence.to_owned()];
    let name = |&mv: &G::Move| game.move_names(state, mv, game.to_move(state)).swap_remove(0);
    let best = match sources.oracle.best_moves(state) {
        _ if game.outcome(state).is_some() => return only("The game ends here."),
        _ if !sources.settings.shows_values => return only("Click a node to open or close it."),
        _ if let Some(guess) = sources.oracle.guess(state) => {
            let guess = format!("Nothing is proven. The guess is {}.", name(&guess));
            return game.reason(state, &[]).into_iter().chain([guess]).collect();
        }
        None => {
            let progress =
                sources.oracle.progress(state).map(|(proven, all)| format!(" {proven} of {all} moves proven."));
            return only(&format!("Searching…{}", progress.unwrap_or_default()));
        }
        Some([]) if sources.oracle.is_proven(state) => {
            return only("It is proven, but its best move was not found in time.");
        }
        Some([]) => return only("Too big to solve in the time allowed."),
        Some(best) => best,
    };
    let (count, all) = (best.len(), game.moves(state).len());
    let is_lost = sources.oracle.value(state).and_then(|value| value.verdict()) == Some(Verdict::Loss);
    let names = join_with(&best.iter().take(MOST_NAMED).map(name).collect::<Vec<String>>(), "or");
    if sources.oracle.value(state).is_some_and(|value| value.within().is_some()) {
        let plain = if is_lost {
            "Every move loses by force.".to_owned()
        } else {
            format!("Wins by force: {}.", name(&best[0]))
        };
        return game.reason(state, best).into_iter().chain([plain]).collect();
    }
    let plain = match (count == all, is_lost) {
        _ if all == 1 => format!("The only move is {names}."),
        (true, true) => "Every move loses.".to_owned(),
        (true, false) => "Every move is equally good.".to_owned(),
        (false, true) => format!("{count} of {all} moves hold out longest."),
        (false, false) => format!("{count} of {all} moves are best."),
    };
    let named = (count < all && count <= MOST_NAMED)
        .then(|| format!("{}: {names}.", if is_lost { "Holds out longest" } else { "Best" }));
    [game.reason(state, best), named, Some(plain)].into_iter().flatten().collect()
}
