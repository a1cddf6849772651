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

fn is_quiz(save: &Save) -> bool {
    save.rules().get("quiz").is_some()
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
    let Some(is_empty) = game.scene.answers().map(Answers::is_empty) else { return };
    let own = game.scene.save();
    let kept = game.claims.kept.clone().filter(|kept| kept.is_same_sheet(&own));
    let is_begun_empty = is_quiz(&own) && is_empty && !kept.as_deref().is_some_and(is_quiz);
    let rewritten = storage::rewritten(store, &game.claims).filter(|(save, _)| save.is_same_sheet(&own));
    let found = rewritten.or_else(|| is_begun_empty.then(|| answered_before(store, &own)).flatten());
    let Some((elsewhere, claims)) = found else { return };
    let common = kept.as_deref().map(answers_in).unwrap_or_default();
    if answers_in(&elsewhere) != common {
        game.scene.take_in_answers(&common, &answers_in(&elsewhere));
    }
    // The file that it had so far would have been written over.
    let is_spare = |name: &str| claims.recent.as_ref().is_some_and(|taken| taken.name != name);
    if let Some(old) = game.claims.recent.as_ref().filter(|old| is_spare(&old.name) && old.holds(store, Shelf::Recent))
    {
        _ = store.remove(Shelf::Recent, &old.name);
    }
    game.claims = Claims { saved: game.claims.saved.take().or(claims.saved), ..claims };
}
