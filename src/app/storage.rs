//! Saves and recent games in the store. Nothing is ever overwritten but a game's own last version.

use std::hash::{BuildHasher, Hasher};
use std::io;

use fnv::FnvHasher;
use rustc_hash::FxBuildHasher;

use super::host::{Shelf, Store};
use crate::Error;
use crate::json::{Json, Object};
use crate::record::Save;
use crate::scenes::dialogs::SavedGame;
use crate::scenes::{Opening, Stored};

const MOST_RECENT: usize = 20;
const LONGEST_NAME: usize = 60;
/// Begins a fingerprint that is the 64-bit FNV-1a of a file.
const FNV: &str = "fnv1a:";

/// A file as this window last saw it. If it has changed since, it is another window's now.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub name: String,
    fingerprint: String,
}

impl Claim {
    fn on(name: &str, content: &[u8]) -> Claim {
        let mut hasher = FnvHasher::default();
        hasher.write(content);
        Claim { name: name.to_owned(), fingerprint: format!("{FNV}{:016x}", hasher.finish()) }
    }

    fn to_object(&self) -> Object {
        Object::default().with("name", &self.name).with("fingerprint", &self.fingerprint)
    }

    fn from_json(json: &Json) -> Option<Claim> {
        Some(Claim {
            name: checked_name(json.get("name")?.text()?).ok()?,
            fingerprint: json.get("fingerprint")?.text()?.to_owned(),
        })
    }

    fn holds(&self, store: &dyn Store, shelf: Shelf) -> bool {
        store.read(shelf, &self.name).is_ok_and(|content| match self.fingerprint.starts_with(FNV) {
            true => Claim::on(&self.name, &content) == *self,
            // Version 1 of the data folder has the bare digits of an FxHash.
            false => format!("{:x}", FxBuildHasher.hash_one(&content[..])) == self.fingerprint,
        })
    }
}

/// The files of one game.
#[derive(Clone, Debug, Default)]
pub struct Claims {
    pub saved: Option<Claim>,
    recent: Option<Claim>,
}

fn shelf(stored: &Stored) -> Shelf {
    if stored.is_saved { Shelf::Saves } else { Shelf::Recent }
}

/// The newest first.
fn listed(store: &dyn Store, shelf: Shelf) -> io::Result<Vec<(String, f64)>> {
    let mut names = store.list(shelf)?;
    names.sort_unstable_by(|one, other| one.1.total_cmp(&other.1).then_with(|| other.0.cmp(&one.0)));
    Ok(names)
}

/// The first name such as `nim-3` that comes after all that are in use.
pub fn next_name(store: &dyn Store, shelf: Shelf, game: &str) -> String {
    let names = store.list(shelf).unwrap_or_default();
    let numbers = names
        .iter()
        .filter_map(|(name, _)| name.to_lowercase().strip_prefix(game)?.strip_prefix('-')?.parse::<u32>().ok());
    format!("{game}-{}", u64::from(numbers.max().unwrap_or(0)) + 1)
}

/// Writes over the claimed file if it is still ours, and otherwise to a new one.
fn write_own(store: &mut dyn Store, shelf: Shelf, claim: Option<&Claim>, game: &str, text: &str) -> io::Result<Claim> {
    let (_lock, mut attempts) = (store.lock(), 0);
    loop {
        let own = claim.filter(|claim| claim.holds(store, shelf));
        let name = own.map_or_else(|| next_name(store, shelf, game), |claim| claim.name.clone());
        match store.write(shelf, &name, text.as_bytes(), own.is_some()) {
            // Another window took the name first.
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists && attempts < 8 => attempts += 1,
            result => return result.map(|()| Claim::on(&name, text.as_bytes())),
        }
    }
}

pub fn save(store: &mut dyn Store, save: &Save, claims: &mut Claims) -> io::Result<String> {
    let claim = write_own(store, Shelf::Saves, claims.saved.as_ref(), save.game(), &save.to_json())?;
    Ok(claims.saved.insert(claim).name.clone())
}

/// Keeps a game among the recent ones, with a note of the save that it belongs to.
pub fn keep(store: &mut dyn Store, save: &Save, claims: &mut Claims) -> io::Result<()> {
    let text = snapshot(save, &Claims { recent: None, ..claims.clone() });
    let is_new = claims.recent.is_none();
    if is_new {
        // Opening a game again must not push others out of the recent ones.
        let twins =
            recent(store).into_iter().filter_map(|stored| load(store, &stored).ok()).filter(|(kept, _)| kept == save);
        claims.recent = twins.into_iter().find_map(|(_, kept)| kept.recent);
    }
    claims.recent = Some(write_own(store, Shelf::Recent, claims.recent.as_ref(), save.game(), &text)?);
    if is_new {
        for (name, _) in listed(store, Shelf::Recent)?.into_iter().skip(MOST_RECENT) {
            // Failing to tidy up loses nothing.
            _ = store.remove(Shelf::Recent, &name);
        }
    }
    Ok(())
}

/// A save with a note of the files that its game has.
pub fn snapshot(save: &Save, claims: &Claims) -> String {
    let [saved, recent] = [&claims.saved, &claims.recent].map(|claim| claim.as_ref().map(Claim::to_object));
    save.to_object().with_some("saved_as", saved).with_some("kept_as", recent).pretty()
}

pub fn read_snapshot(text: &str) -> Result<(Save, Claims), Error> {
    let json = Json::parse(text)?;
    let [saved, recent] = ["saved_as", "kept_as"].map(|name| json.get(name).and_then(Claim::from_json));
    Ok((Save::from_parsed(&json)?, Claims { saved, recent }))
}

pub fn content(store: &dyn Store, stored: &Stored) -> io::Result<Vec<u8>> {
    store.read(shelf(stored), &stored.name)
}

pub fn load(store: &dyn Store, stored: &Stored) -> Result<(Save, Claims), Error> {
    let content = content(store, stored).map_err(|error| Error::file(crate::words::cause(&error)))?;
    let (save, noted) = read_snapshot(&store.decode(&content)?)?;
    let own = Some(Claim::on(&stored.name, &content));
    Ok((save, if stored.is_saved { Claims { saved: own, recent: None } } else { Claims { recent: own, ..noted } }))
}

/// The recent games, the newest first.
pub fn recent(store: &dyn Store) -> Vec<Stored> {
    listed(store, Shelf::Recent)
        .unwrap_or_default()
        .into_iter()
        .map(|(name, _)| Stored { name, is_saved: false })
        .collect()
}

/// The saves, and after them the recent games that are not among those.
pub fn catalogue(store: &dyn Store) -> io::Result<Vec<SavedGame>> {
    let (mut games, mut seen): (Vec<SavedGame>, Vec<Save>) = (Vec::new(), Vec::new());
    for (shelf, is_saved) in [(Shelf::Saves, true), (Shelf::Recent, false)] {
        for (name, age_seconds) in listed(store, shelf)? {
            let stored = Stored { name, is_saved };
            let loaded = load(store, &stored).map(|(save, _)| save);
            if is_saved || !loaded.as_ref().is_ok_and(|save| seen.contains(save)) {
                seen.extend(loaded.clone());
                let preview =
                    loaded.and_then(|save| Opening::saved(&save)?.preview()).map_err(|error| error.to_string());
                games.push(SavedGame { stored, age_seconds, preview });
            }
        }
    }
    Ok(games)
}

/// A name that is a plain file name on every system.
fn checked_name(name: &str) -> io::Result<String> {
    let name = name.trim().trim_end_matches(".json").trim_end();
    let flaw = match name.chars().find(|&c| c.is_control() || "/\\:*?\"<>|".contains(c)) {
        Some(c) => format!("a name cannot have {} in it", c.escape_debug()),
        None if name.is_empty() => "type a name first".to_owned(),
        None if name.starts_with('.') => "a name cannot begin with a dot".to_owned(),
        None if name.chars().count() > LONGEST_NAME => format!("a name has at most {LONGEST_NAME} characters"),
        None => return Ok(name.to_owned()),
    };
    Err(io::Error::other(flaw))
}

/// Writes a new save under a name that the user typed, and returns that name tidied.
pub fn save_as(store: &mut dyn Store, name: &str, content: &[u8]) -> io::Result<String> {
    let name = checked_name(name)?;
    match store.write(Shelf::Saves, &name, content, false) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            Err(io::Error::other(format!("there is a save called “{name}” already")))
        }
        result => result.map(|()| name),
    }
}

/// Naming a recent game saves it.
pub fn rename(store: &mut dyn Store, stored: &Stored, name: &str) -> io::Result<String> {
    if stored.is_saved && checked_name(name)? == stored.name {
        return Ok(stored.name.clone());
    }
    let content = content(store, stored)?;
    let name = save_as(store, name, &content)?;
    delete(store, stored).map(|()| name)
}

pub fn delete(store: &mut dyn Store, stored: &Stored) -> io::Result<()> {
    store.remove(shelf(stored), &stored.name)
}
