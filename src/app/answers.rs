//! A quiz has one set of answers, however it is reached and in however many windows.

use plytree_formats::record::Save;
use plytree_teach::SavedQuiz;
use plytree_teach::quiz::Answers;

use super::claims::Claims;
use super::games::Current;
use super::host::{Shelf, Store};
use super::storage;

fn answers_in(save: &Save) -> Answers {
    SavedQuiz::of(save).answers
}

fn has_begun(save: &Save) -> bool {
    SavedQuiz::of(save).has_begun
}

/// A recent game with answers for the sheet on the screen.
struct Elsewhere {
    save: Save,
    claims: Claims,
    /// Its answers are changes to these.
    common: Answers,
}

fn find_elsewhere(store: &dyn Store, game: &Current) -> Option<Elsewhere> {
    let has_own_answers = game.scene.is_answered()?;
    let own = game.scene.save();
    let kept = game.claims.kept.as_deref().filter(|kept| kept.is_same_sheet(&own));

    // Another window has written to this sheet's file.
    if let Some((save, claims)) = storage::rewritten(store, &game.claims).filter(|(save, _)| save.is_same_sheet(&own)) {
        return Some(Elsewhere { save, claims, common: kept.map(answers_in).unwrap_or_default() });
    }

    // A quiz that has just begun goes on from an earlier visit.
    let has_just_begun = has_begun(&own) && !kept.is_some_and(has_begun);
    if has_own_answers || !has_just_begun {
        return None;
    }
    let is_earlier_visit = |save: &Save| save.is_same_sheet(&own) && !answers_in(save).is_empty();
    let (save, claims) = storage::find_recent(store, own.game(), is_earlier_visit)?;
    Some(Elsewhere { save, claims, common: answers_in(&own) })
}

/// Gives the quiz on the screen the answers of another window or an earlier visit, and with them their file.
pub(super) fn catch_up(store: &mut dyn Store, game: &mut Current) {
    let Some(Elsewhere { save, claims, common }) = find_elsewhere(store, game) else { return };
    game.scene.take_in_answers(&common, &answers_in(&save));
    // The file that it had so far would have been written over.
    if let (Some(old), Some(taken)) = (&game.claims.recent, &claims.recent)
        && old.name != taken.name
        && old.holds(store, Shelf::Recent)
    {
        _ = store.remove(Shelf::Recent, &old.name);
    }
    game.claims = Claims { saved: game.claims.saved.take().or(claims.saved), ..claims };
}
