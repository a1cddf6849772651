//! The students' files and folders.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use plytree_core::Error;
use plytree_core::words::{grouped, without_codes};

use super::at;

const MOST_ENTRIES: usize = 5_000;
/// What archives, file managers and Python leave in a folder, besides the files that begin with a dot.
const LITTER: [&str; 4] = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];

#[derive(Clone, Debug)]
pub struct Entry {
    /// A file's is without its extension, unless another entry would then have the same.
    pub name: String,
    /// With no links in it.
    pub path: PathBuf,
    /// As it is in the folder.
    pub file_name: String,
}

fn is_litter(file_name: &str) -> bool {
    // Blackboard describes each attempt in a file such as `Lab_ada_attempt_2027-01-02-10-00-00.txt`.
    let attempt = file_name.rsplit_once("_attempt_").and_then(|(_, rest)| rest.strip_suffix(".txt"));
    let is_receipt = attempt.is_some_and(|time| time.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-'));
    file_name.starts_with('.') || LITTER.contains(&file_name) || is_receipt
}

/// By name. `not_students` are the teacher's own files, which may lie among them.
pub(super) fn list(folder: &Path, not_students: &[PathBuf]) -> Result<Vec<Entry>, Error> {
    let mut entries = Vec::new();
    for found in fs::read_dir(folder).map_err(at(folder))? {
        let found = found.map_err(at(folder))?;
        let file_name = without_codes(&found.file_name().to_string_lossy());
        // A link that leads nowhere is still somebody's, and fails when it is run.
        let path = found.path().canonicalize().unwrap_or_else(|_| found.path());
        if is_litter(&file_name) || not_students.contains(&path) {
            continue;
        }
        let stem = file_name.rsplit_once('.').filter(|_| !path.is_dir()).map_or(&*file_name, |(stem, _)| stem);
        entries.push(Entry { name: stem.to_owned(), path, file_name });
        if entries.len() > MOST_ENTRIES {
            return Err(Error::file(format!("it has more than {} entries", grouped(MOST_ENTRIES))).at(folder));
        }
    }
    if entries.is_empty() {
        return Err(Error::file("it has no programs; each student needs a file or a folder in it").at(folder));
    }
    entries.sort_by(|one, other| one.path.cmp(&other.path));
    rename_namesakes(&mut entries, |entry, _| entry.file_name.clone());
    rename_namesakes(&mut entries, |entry, place| format!("{} ({})", entry.name, place + 1));
    entries.sort_by_cached_key(|entry| entry.name.to_lowercase());
    Ok(entries)
}

/// Each name is that of a report too, and some disks ignore letter case.
fn rename_namesakes(entries: &mut [Entry], rename: impl Fn(&Entry, usize) -> String) {
    let mut by_name: BTreeMap<String, Vec<&mut Entry>> = BTreeMap::new();
    for entry in entries {
        by_name.entry(entry.name.to_lowercase()).or_default().push(entry);
    }
    for namesakes in by_name.into_values().filter(|namesakes| namesakes.len() > 1) {
        for (place, entry) in namesakes.into_iter().enumerate() {
            entry.name = rename(entry, place);
        }
    }
}
