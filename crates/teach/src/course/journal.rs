//! Each result as soon as it is known, so that a run that was killed goes on where it stopped.
//!
//! The file has a line with its version, and then a line for each result: a key, a space, and JSON. A key is made from
//! all that the result depends on, so a changed program or setting is simply not found.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::hash::Hasher;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};

use fnv::FnvHasher;
use nanoserde::{DeJson, SerJson};
use plytree_core::Error;

use super::at;

const HEADING: &str = "plytree journal 1\n";

/// An FNV-1a hash, which is the same in every release and on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(pub u64);

impl Key {
    #[must_use]
    pub fn and(self, part: impl AsRef<[u8]>) -> Key {
        let mut hasher = FnvHasher::default();
        hasher.write(&self.0.to_le_bytes());
        hasher.write(part.as_ref());
        Key(hasher.finish())
    }

    #[must_use]
    pub fn and_key(self, other: Key) -> Key {
        self.and(other.0.to_le_bytes())
    }
}

pub(crate) struct Journal<T> {
    path: PathBuf,
    /// It is locked against a second run.
    file: File,
    results: BTreeMap<Key, T>,
}

fn line(key: Key, result: &impl SerJson) -> String {
    format!("{:016x} {}\n", key.0, result.serialize_json())
}

impl<T: SerJson + DeJson> Journal<T> {
    /// `outputs` are the files that the run will write. They may be replaced only where an earlier run wrote them.
    pub fn open(folder: &Path, name: &str, outputs: &[&str]) -> Result<Journal<T>, Error> {
        let path = folder.join(name);
        if let Some(taken) =
            outputs.iter().map(|name| folder.join(name)).find(|output| output.exists() && !path.exists())
        {
            return Err(
                Error::file("this exists already, and nothing was written; choose a new folder").at(taken.as_path())
            );
        }
        fs::create_dir_all(folder).map_err(at(folder))?;
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(&path).map_err(at(&path))?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Error::file("another plytree is writing to this folder").at(folder));
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(at(&path))?;
        let text = String::from_utf8_lossy(&bytes);
        if !text.is_empty() && !text.starts_with(HEADING) {
            return Err(Error::file("this is no journal that this plytree can read").at(path.as_path()));
        }
        // The last line may have been cut short, and is then done again.
        let read = |line: &str| {
            let (key, json) = line.split_once(' ')?;
            Some((Key(u64::from_str_radix(key, 16).ok()?), plytree_formats::json::read(json).ok()?))
        };
        let mut journal = Journal { results: text.lines().filter_map(read).collect(), path, file };
        if !text.ends_with('\n') {
            journal.append(if text.is_empty() { HEADING } else { "\n" })?;
        }
        Ok(journal)
    }

    fn append(&mut self, text: &str) -> Result<(), Error> {
        self.file.write_all(text.as_bytes()).map_err(at(&self.path))
    }

    pub fn get(&self, key: Key) -> Option<&T> {
        self.results.get(&key)
    }

    pub fn add(&mut self, key: Key, result: T) -> Result<(), Error> {
        self.append(&line(key, &result))?;
        self.results.insert(key, result);
        Ok(())
    }

    /// The others are done again by the next run.
    pub fn keep_only(&mut self, is_kept: impl Fn(&T) -> bool) -> Result<(), Error> {
        self.results.retain(|_, result| is_kept(result));
        let lines: String = self.results.iter().map(|(&key, result)| line(key, result)).collect();
        self.file.set_len(0).and_then(|()| self.file.rewind()).map_err(at(&self.path))?;
        self.append(&format!("{HEADING}{lines}"))
    }
}
