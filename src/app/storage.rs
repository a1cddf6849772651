//! Saves and recent games in the store. Nothing is ever overwritten but a game's own last version.

use std::io;
use std::rc::Rc;

use plytree_core::{Error, words};
use plytree_formats::record::Save;

use super::game_files::{FileVersion, GameFiles, read_with_files, recent_text};
use super::host::{ListedFile, Store, StoreFolder};
use super::names;
use crate::scenes::dialogs::SavedGame;
use crate::scenes::{Openable, Stored};

/// A game that nobody has worked on gives way once so many are newer.
const MOST_RECENT: usize = 20;
/// To find a free name while other windows take them.
const MOST_ATTEMPTS: u32 = 8;

fn store_folder(stored: &Stored) -> StoreFolder {
    if stored.is_saved { StoreFolder::Saves } else { StoreFolder::Recent }
}

fn newest_first(store: &dyn Store, store_folder: StoreFolder) -> io::Result<Vec<ListedFile>> {
    let mut files = store.list(store_folder)?;
    files.sort_by(|one, other| one.age_seconds.total_cmp(&other.age_seconds).then_with(|| other.name.cmp(&one.name)));
    Ok(files)
}

/// The newest first. There are none if they cannot be listed.
pub fn file_names(store: &dyn Store, store_folder: StoreFolder) -> Vec<String> {
    newest_first(store, store_folder).unwrap_or_default().into_iter().map(|file| file.name).collect()
}

/// The games that can be read, the newest first.
fn readable(store: &dyn Store, store_folder: StoreFolder) -> impl Iterator<Item = (Save, GameFiles)> {
    let is_saved = store_folder == StoreFolder::Saves;
    file_names(store, store_folder).into_iter().filter_map(move |name| load(store, &Stored { name, is_saved }).ok())
}

/// Every stored game once, the newest first.
pub fn own_games(store: &dyn Store) -> Vec<Save> {
    let mut games: Vec<Save> = Vec::new();
    for (save, _) in readable(store, StoreFolder::Recent).chain(readable(store, StoreFolder::Saves)) {
        if !games.iter().any(|known| known.is_same_game(&save)) {
            games.push(save);
        }
    }
    games
}

/// Writes over the game's own file if it is still ours, and otherwise to a new one.
fn write_own(
    store: &mut dyn Store,
    store_folder: StoreFolder,
    file: Option<&FileVersion>,
    game: &str,
    text: &str,
) -> io::Result<FileVersion> {
    let _lock = store.lock();
    let mut attempts = 0;
    loop {
        let own = file.filter(|file| file.is_current(store, store_folder));
        let name = own.map_or_else(|| names::next(store, store_folder, game), |file| file.name.clone());
        match store.write(store_folder, &name, text.as_bytes(), own.is_some()) {
            // Another window took the name first.
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists && attempts < MOST_ATTEMPTS => attempts += 1,
            result => return result.map(|()| FileVersion::of(&name, text.as_bytes())),
        }
    }
}

/// The text of a save, unless the game has outgrown what can be opened.
pub fn save_text(save: &Save) -> io::Result<String> {
    Openable::saved(save).and_then(|_| save.to_openable_json()).map_err(io::Error::other)
}

/// What has become of a game's recent file, if another has written it since.
pub fn rewritten(store: &dyn Store, files: &GameFiles) -> Option<(Save, GameFiles)> {
    let own = files.recent.as_ref().filter(|own| !own.is_current(store, StoreFolder::Recent))?;
    load(store, &Stored { name: own.name.clone(), is_saved: false }).ok()
}

/// A rename, in any window, changes the note in a game's recent file and nothing else.
pub fn follow_rename(store: &dyn Store, files: &mut GameFiles) {
    if let Some((save, noted)) = rewritten(store, files)
        && let Some(own) = &files.recent
        && FileVersion::of(&own.name, recent_text(&save, files).as_bytes()) == *own
    {
        *files = noted;
    }
}

/// The same game as it was last kept, if it has gone on since `save`.
pub fn later_version(store: &dyn Store, save: &Save, files: &GameFiles) -> Option<(Save, GameFiles)> {
    rewritten(store, files).filter(|(later, _)| save.could_become(later))
}

/// A game in a browser's history, which may have gone on or been deleted since.
pub fn catch_up(store: &dyn Store, (save, files): (Save, GameFiles)) -> (Save, GameFiles) {
    let is_gone = match (&files.recent, &files.saved) {
        (Some(own), _) => !own.is_current(store, StoreFolder::Recent),
        // A game that was only dealt has no recent file.
        (None, Some(own)) => !own.exists(store, StoreFolder::Saves),
        (None, None) => false,
    };
    let deleted = is_gone.then(|| save.clone());
    later_version(store, &save, &files).unwrap_or((save, GameFiles { deleted, ..files }))
}

pub fn save(store: &mut dyn Store, save: &Save, files: &mut GameFiles) -> io::Result<String> {
    follow_rename(store, files);
    let file = write_own(store, StoreFolder::Saves, files.saved.as_ref(), save.game(), &save_text(save)?)?;
    files.deleted = None;
    Ok(files.saved.insert(file).name.clone())
}

/// Keeps a game among the recent ones, with a note of the save that it belongs to.
pub fn keep(store: &mut dyn Store, save: &Save, files: &mut GameFiles) -> io::Result<()> {
    files.deleted.take_if(|deleted| !deleted.is_same_game(save));
    if is_deleted_elsewhere(store, save, files) {
        files.deleted = Some(save.clone());
    }
    if files.deleted.is_some() {
        return Ok(());
    }
    save.check_counts().map_err(io::Error::other)?;
    follow_rename(store, files);
    files.untouched.take_if(|opened| !opened.is_same_game(save));
    if files.recent.is_none()
        && let Some((_, twin)) = find_recent(store, save.game(), |kept| kept.is_same_game(save))
    {
        // Opening a game again must neither push others out, nor make work look untouched.
        files.recent = twin.recent;
        files.untouched = twin.untouched.and(files.untouched.take());
    }
    let text = recent_text(save, files);
    let written = write_own(store, StoreFolder::Recent, files.recent.as_ref(), save.game(), &text)?;
    files.kept = Some(Rc::new(save.clone()));
    let is_new_file = files.recent.as_ref().is_none_or(|old| old.name != written.name);
    files.recent = Some(written);
    if is_new_file {
        remove_old_untouched(store);
    }
    Ok(())
}

/// Another window has deleted the game's files, and this one has added nothing since.
fn is_deleted_elsewhere(store: &dyn Store, save: &Save, files: &GameFiles) -> bool {
    // One that was only opened may have given way to newer ones instead.
    let was_safe = files.untouched.is_none() || files.saved.is_some();
    was_safe
        && files.kept.as_ref().is_some_and(|kept| kept.is_same_game(save))
        && files.recent.as_ref().is_some_and(|own| !own.exists(store, StoreFolder::Recent))
        && files.saved.as_ref().is_none_or(|own| !own.exists(store, StoreFolder::Saves))
}

/// The latest that is wanted among the recent games of this name.
pub fn find_recent(store: &dyn Store, game: &str, is_wanted: impl Fn(&Save) -> bool) -> Option<(Save, GameFiles)> {
    let alike = recent(store).into_iter().filter(|stored| stored.name.starts_with(game));
    alike.filter_map(|stored| load(store, &stored).ok()).find(|(kept, _)| is_wanted(kept))
}

fn remove_old_untouched(store: &mut dyn Store) {
    // Each passes these places on its way down, so the older ones need not be read.
    for stored in recent(store).into_iter().skip(MOST_RECENT).take(MOST_RECENT) {
        if load(store, &stored).is_ok_and(|(_, files)| files.untouched.is_some()) {
            // Failing to tidy up loses nothing.
            _ = store.remove(StoreFolder::Recent, &stored.name);
        }
    }
}

pub fn content(store: &dyn Store, stored: &Stored) -> io::Result<Vec<u8>> {
    store.read(store_folder(stored), &stored.name)
}

pub fn load(store: &dyn Store, stored: &Stored) -> Result<(Save, GameFiles), Error> {
    let content = content(store, stored).map_err(|error| Error::file(words::cause(&error)))?;
    let (save, noted) = read_with_files(&store.decode(&content)?)?;
    let own = Some(FileVersion::of(&stored.name, &content));
    let files = if stored.is_saved {
        GameFiles { saved: own, ..GameFiles::default() }
    } else {
        GameFiles { recent: own, ..noted }
    };
    Ok((save, files))
}

/// The recent games, the newest first.
pub fn recent(store: &dyn Store) -> Vec<Stored> {
    file_names(store, StoreFolder::Recent).into_iter().map(|name| Stored { name, is_saved: false }).collect()
}

/// The saves, and after them the recent games that are not among those.
pub fn catalogue(store: &dyn Store) -> io::Result<Vec<SavedGame>> {
    let mut games = Vec::new();
    let mut seen: Vec<Save> = Vec::new();
    for store_folder in [StoreFolder::Saves, StoreFolder::Recent] {
        for ListedFile { name, age_seconds } in newest_first(store, store_folder)? {
            let stored = Stored { name, is_saved: store_folder == StoreFolder::Saves };
            let preview = match load(store, &stored) {
                Ok((save, _)) if !stored.is_saved && seen.iter().any(|other| other.is_same_game(&save)) => continue,
                Ok((save, _)) => {
                    let preview = Openable::saved(&save).and_then(|openable| openable.preview());
                    seen.push(save);
                    preview
                }
                Err(error) => Err(error),
            };
            games.push(SavedGame { stored, age_seconds, preview: preview.map_err(|error| error.to_string()) });
        }
    }
    Ok(games)
}

/// Writes a new save under a name that the user typed.
pub fn save_as(store: &mut dyn Store, name: &str, content: &[u8]) -> io::Result<FileVersion> {
    let name = names::checked_new(name)?;
    match store.write(StoreFolder::Saves, &name, content, false) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            Err(io::Error::other(format!("there is a save called “{name}” already")))
        }
        result => result.map(|()| FileVersion::of(&name, content)),
    }
}

/// Returns the new name, tidied. Naming a recent game saves it.
pub fn rename(store: &mut dyn Store, stored: &Stored, name: &str) -> io::Result<String> {
    if stored.is_saved && names::checked(name)? == stored.name {
        return Ok(stored.name.clone());
    }
    if !stored.is_saved
        && let Ok((save, files)) = load(store, stored)
    {
        let saved = save_as(store, name, save.to_json().as_bytes())?;
        let name = saved.name.clone();
        keep(store, &save, &mut GameFiles { saved: Some(saved), ..files })?;
        return Ok(name);
    }
    let content = content(store, stored)?;
    let name = save_as(store, name, &content)?.name;
    store.remove(store_folder(stored), &stored.name)?;
    let is_its_own =
        |files: &GameFiles| stored.is_saved && files.saved.as_ref().is_some_and(|own| own.name == stored.name);
    let kept: Vec<_> = readable(store, StoreFolder::Recent).filter(|(_, files)| is_its_own(files)).collect();
    for (save, mut files) in kept.into_iter().rev() {
        if let Some(own) = &mut files.saved {
            own.name.clone_from(&name);
        }
        // Without the note, the worst is a second save.
        _ = keep(store, &save, &mut files);
    }
    Ok(name)
}

/// Deletes the game's recent copies too, and returns the game, unless another save still has it.
pub fn delete(store: &mut dyn Store, stored: &Stored) -> io::Result<Option<Save>> {
    let deleted = load(store, stored).ok().map(|(save, _)| save);
    store.remove(store_folder(stored), &stored.name)?;
    let is_elsewhere = |deleted: &Save| readable(store, StoreFolder::Saves).any(|(save, _)| save.is_same_game(deleted));
    let Some(deleted) = deleted.filter(|deleted| !is_elsewhere(deleted)) else { return Ok(None) };
    let copies = readable(store, StoreFolder::Recent).filter(|(save, _)| save.is_same_game(&deleted));
    for copy in copies.filter_map(|(_, files)| files.recent).collect::<Vec<FileVersion>>() {
        store.remove(StoreFolder::Recent, &copy.name)?;
    }
    Ok(Some(deleted))
}
