//! Which files are a game's own, and the note of that in a recent game or a browser's history.

use std::hash::{BuildHasher, Hasher};
use std::rc::Rc;

use fnv::FnvHasher;
use plytree_core::Error;
use plytree_formats::json::{Json, Object};
use plytree_formats::record::Save;
use rustc_hash::FxBuildHasher;

use super::host::{Shelf, Store};
use super::names;

/// Begins a fingerprint that is the 64-bit FNV-1a of a file.
const FNV: &str = "fnv1a:";

/// A file as this window last saw it. If it has changed since, it is another window's now.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub name: String,
    fingerprint: String,
}

impl Claim {
    pub fn on(name: &str, content: &[u8]) -> Claim {
        let mut hasher = FnvHasher::default();
        hasher.write(content);
        Claim { name: name.to_owned(), fingerprint: format!("{FNV}{:016x}", hasher.finish()) }
    }

    fn to_object(&self) -> Object {
        Object::default().with("name", &self.name).with("fingerprint", &self.fingerprint)
    }

    fn from_json(json: &Json) -> Option<Claim> {
        Some(Claim {
            name: names::checked(json.get("name")?.text()?).ok()?,
            fingerprint: json.get("fingerprint")?.text()?.to_owned(),
        })
    }

    pub fn exists(&self, store: &dyn Store, shelf: Shelf) -> bool {
        store.read(shelf, &self.name).is_ok()
    }

    pub fn holds(&self, store: &dyn Store, shelf: Shelf) -> bool {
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
    pub recent: Option<Claim>,
    /// The game as it was when the user deleted it. It is not kept again until it changes.
    pub deleted: Option<Save>,
    /// The game as it was opened, for as long as nobody has worked on it. Only such a one may leave the recent games.
    pub untouched: Option<Rc<Save>>,
    /// The game as this window last read or wrote its recent file.
    pub kept: Option<Rc<Save>>,
}

/// A save with a note of the files that its game has.
pub fn snapshot(save: &Save, claims: &Claims) -> String {
    let [saved, recent] = [&claims.saved, &claims.recent].map(|claim| claim.as_ref().map(Claim::to_object));
    let object = save.to_object().with_some("saved_as", saved).with_some("kept_as", recent);
    object.with_some("untouched", claims.untouched.as_ref().map(|_| true)).pretty()
}

/// The same for the recent file itself, which cannot hold its own fingerprint.
pub fn recent_text(save: &Save, claims: &Claims) -> String {
    snapshot(save, &Claims { recent: None, deleted: None, ..claims.clone() })
}

pub fn read_snapshot(text: &str) -> Result<(Save, Claims), Error> {
    let json = Json::parse(text)?;
    let [saved, recent] = ["saved_as", "kept_as"].map(|name| json.get(name).and_then(Claim::from_json));
    let save = Save::from_parsed(&json)?;
    let kept = Some(Rc::new(save.clone()));
    let untouched = kept.clone().filter(|_| json.get("untouched") == Some(&Json::Bool(true)));
    Ok((save, Claims { saved, recent, deleted: None, untouched, kept }))
}
