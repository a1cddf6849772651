//! A quiz has one set of answers, however it is reached and in however many windows.

use super::claims::Claims;
use super::games::Current;
use super::host::{Shelf, Store};
use super::storage;
use crate::lesson::quiz::Answers;
use crate::record::Save;

fn answers_in(save: &Save) -> Answers {
    Answers::parse(save.rules().get("answers").unwrap_or_default()).unwrap_or_default()
}

/// One that was left with answers in it counts too.
fn is_quiz(save: &Save) -> bool {
    ["quiz", "answers"].iter().any(|field| save.rules().get(field).is_some())
}

/// The latest recent game that has answers on this sheet.
fn answered_before(store: &dyn Store, sheet: &Save) -> Option<(Save, Claims)> {
    let trees = storage::recent(store).into_iter().filter(|stored| stored.name.starts_with(sheet.game()));
    trees
        .filter_map(|stored| storage::load(store, &stored).ok())
        .find(|(save, _)| save.is_same_sheet(sheet) && !answers_in(save).is_empty())
}

/// Gives the quiz on the table the answers of another window or an earlier visit, and with them their file.
pub(super) fn catch_up(store: &mut dyn Store, game: &mut Current) {
    let Some(is_answered) = game.scene.is_answered() else { return };
    let own = game.scene.save();
    let kept = game.claims.kept.clone().filter(|kept| kept.is_same_sheet(&own));
    let has_just_begun = is_quiz(&own) && !kept.as_deref().is_some_and(is_quiz);
    let rewritten = storage::rewritten(store, &game.claims).filter(|(save, _)| save.is_same_sheet(&own));
    let (common, (elsewhere, claims)) = if let Some(found) = rewritten {
        (kept.as_deref().map(answers_in).unwrap_or_default(), found)
    } else if !is_answered
        && has_just_begun
        && let Some(found) = answered_before(store, &own)
    {
        (answers_in(&own), found)
    } else {
        return;
    };
    game.scene.take_in_answers(&common, &answers_in(&elsewhere));
    // The file that it had so far would have been written over.
    let is_spare = |name: &str| claims.recent.as_ref().is_some_and(|taken| taken.name != name);
    if let Some(old) = game.claims.recent.as_ref().filter(|old| is_spare(&old.name) && old.holds(store, Shelf::Recent))
    {
        _ = store.remove(Shelf::Recent, &old.name);
    }
    game.claims = Claims { saved: game.claims.saved.take().or(claims.saved), ..claims };
}
