//! Which files are a game's own, and the note of that in a recent game or a browser's history.

use std::hash::{BuildHasher, Hasher};
use std::rc::Rc;

use fnv::FnvHasher;
use nanoserde::{DeJson, SerJson};
use plytree_core::Error;
use plytree_formats::json::{self, Joined, Tolerant};
use plytree_formats::record::Save;
use rustc_hash::FxBuildHasher;

use super::host::{Store, StoreFolder};
use super::names;

/// Begins a fingerprint that is the 64-bit FNV-1a of a file.
const FNV: &str = "fnv1a:";

/// A file as this window last saw it. If it has changed since, it is another window's now.
#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct FileVersion {
    pub name: String,
    fingerprint: String,
}

impl FileVersion {
    pub fn of(name: &str, content: &[u8]) -> FileVersion {
        let mut hasher = FnvHasher::default();
        hasher.write(content);
        FileVersion { name: name.to_owned(), fingerprint: format!("{FNV}{:016x}", hasher.finish()) }
    }

    /// `None` if the note is damaged, or names no file that a store may have.
    fn noted(note: Option<Tolerant<FileVersion>>) -> Option<FileVersion> {
        let file = note?.0?;
        Some(FileVersion { name: names::checked(&file.name).ok()?, ..file })
    }

    pub fn exists(&self, store: &dyn Store, store_folder: StoreFolder) -> bool {
        store.read(store_folder, &self.name).is_ok()
    }

    pub fn is_current(&self, store: &dyn Store, store_folder: StoreFolder) -> bool {
        let Ok(content) = store.read(store_folder, &self.name) else { return false };
        if self.fingerprint.starts_with(FNV) {
            return FileVersion::of(&self.name, &content) == *self;
        }
        // Version 1 of the data folder has the bare digits of an FxHash.
        format!("{:x}", FxBuildHasher.hash_one(&content[..])) == self.fingerprint
    }
}

/// The files of one game.
#[derive(Clone, Debug, Default)]
pub struct GameFiles {
    pub saved: Option<FileVersion>,
    pub recent: Option<FileVersion>,
    /// The game as it was when the user deleted it. It is not kept again until it changes.
    pub deleted: Option<Save>,
    /// The game as it was opened, for as long as nobody has worked on it. Only such a one may leave the recent games.
    pub untouched: Option<Rc<Save>>,
    /// The game as this window last read or wrote its recent file.
    pub kept: Option<Rc<Save>>,
}

/// The fields that a recent game and a browser's history add to a save.
#[derive(SerJson, DeJson)]
struct NoteOfFiles {
    saved_as: Option<Tolerant<FileVersion>>,
    kept_as: Option<Tolerant<FileVersion>>,
    untouched: Option<Tolerant<bool>>,
}

/// A save with a note of the files that its game has.
pub fn write_with_files(save: &Save, files: &GameFiles) -> String {
    let note = NoteOfFiles {
        saved_as: files.saved.clone().map(Tolerant::from),
        kept_as: files.recent.clone().map(Tolerant::from),
        untouched: files.untouched.is_some().then_some(Tolerant::from(true)),
    };
    json::pretty(&Joined { first: save, second: &note })
}

/// The same for the recent file itself, which cannot hold its own fingerprint.
pub fn recent_text(save: &Save, files: &GameFiles) -> String {
    write_with_files(save, &GameFiles { recent: None, deleted: None, ..files.clone() })
}

pub fn read_with_files(text: &str) -> Result<(Save, GameFiles), Error> {
    let save = Save::from_json(text)?;
    let note: NoteOfFiles = json::read(text)?;
    let kept = Some(Rc::new(save.clone()));
    let untouched = if note.untouched == Some(Tolerant::from(true)) { kept.clone() } else { None };
    let saved = FileVersion::noted(note.saved_as);
    let recent = FileVersion::noted(note.kept_as);
    Ok((save, GameFiles { saved, recent, deleted: None, untouched, kept }))
}
