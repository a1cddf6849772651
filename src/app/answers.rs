//! A quiz has one set of answers, however it is reached and in however many windows.

use plytree_formats::record::Save;
use plytree_teach::SavedQuiz;
use plytree_teach::quiz::Answers;

use super::game_files::GameFiles;
use super::games::OpenGame;
use super::host::{Store, StoreFolder};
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
    files: GameFiles,
    /// Its answers are changes to these.
    common: Answers,
}

fn find_elsewhere(store: &dyn Store, game: &OpenGame) -> Option<Elsewhere> {
    let has_own_answers = game.scene.is_answered()?;
    let own = game.scene.save();
    let kept = game.files.kept.as_deref().filter(|kept| kept.is_same_sheet(&own));

    // Another window has written to this sheet's file.
    if let Some((save, files)) = storage::rewritten(store, &game.files).filter(|(save, _)| save.is_same_sheet(&own)) {
        return Some(Elsewhere { save, files, common: kept.map(answers_in).unwrap_or_default() });
    }

    // A quiz that has just begun goes on from an earlier visit.
    let has_just_begun = has_begun(&own) && !kept.is_some_and(has_begun);
    if has_own_answers || !has_just_begun {
        return None;
    }
    let is_earlier_visit = |save: &Save| save.is_same_sheet(&own) && !answers_in(save).is_empty();
    let (save, files) = storage::find_recent(store, own.game(), is_earlier_visit)?;
    Some(Elsewhere { save, files, common: answers_in(&own) })
}

/// Gives the quiz on the screen the answers of another window or an earlier visit, and with them their file.
pub(super) fn catch_up(store: &mut dyn Store, game: &mut OpenGame) {
    let Some(Elsewhere { save, files, common }) = find_elsewhere(store, game) else { return };
    game.scene.take_in_answers(&common, &answers_in(&save));
    // The file that it had so far would have been written over.
    if let (Some(old), Some(taken)) = (&game.files.recent, &files.recent)
        && old.name != taken.name
        && old.is_current(store, StoreFolder::Recent)
    {
        _ = store.remove(StoreFolder::Recent, &old.name);
    }
    game.files = GameFiles { saved: game.files.saved.take().or(files.saved), ..files };
}
