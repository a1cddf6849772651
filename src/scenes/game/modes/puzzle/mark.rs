//! Marks a try at a puzzle, and counts the first.

use plytree_core::search::Verdict;
use plytree_tasks::puzzles;

use crate::boards::Board;
use crate::scenes::Settings;
use crate::scenes::game::session::Session;
use crate::scenes::settings::Id;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Right,
    /// It is not the best move, but it avoids what the user's own mistake allowed.
    Escape,
    Wrong,
}

impl Mark {
    /// `None` until the searches can tell. `mistake` is the move that the user made here in a game.
    pub fn of<G: Board>(session: &Session<G>, mv: G::Move, mistake: Option<G::Move>) -> Option<Mark> {
        let searches = &session.searches;
        let state = session.state();
        let next = session.game().play(state, mv);
        let best = searches.best_moves(state).filter(|best| !best.is_empty() || mistake.is_some())?;
        let judgement = searches.judge(state, &next);
        let keeps_result = judgement.is_proven() && judgement.after.verdict() == judgement.before.verdict();
        let Some(played) = mistake else {
            // Where the distances are only limits, any proven win is right.
            let is_right = best.contains(&mv) || (judgement.before.is_limit() && keeps_result);
            return Some(if is_right { Mark::Right } else { Mark::Wrong });
        };

        if mv == played {
            return Some(Mark::Wrong);
        }
        if best.contains(&mv) || (keeps_result && judgement.after.verdict() != Some(Verdict::Loss)) {
            return Some(Mark::Right);
        }
        if !searches.is_analysed(&next) || searches.awaits_reason(&next) || searches.awaits_reason(state) {
            return None;
        }
        Some(if puzzles::escapes(searches, state, played, mv) { Mark::Escape } else { Mark::Wrong })
    }

    /// Only the first try that a position ever gets counts for the streak, and only if there was something to find.
    pub fn count<G: Board>(self, session: &Session<G>, settings: &mut Settings) {
        let id = Id::of_position(session.game(), session.state());
        let was_solved = settings.puzzles.get(id);
        if was_solved.is_none() && puzzles::leaves_a_choice(session.game(), session.state()) {
            match self {
                Mark::Right => settings.streak = settings.streak.saturating_add(1),
                Mark::Escape => {}
                Mark::Wrong => settings.streak = 0,
            }
        }
        settings.puzzles.set(id, self != Mark::Wrong);
    }
}
