//! The copy of a submission that its program runs in.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use super::entries::Entry;
use super::journal::Key;

const MOST_BYTES: u64 = 256 << 20;
const MOST_FILES: usize = 20_000;

/// It is removed when it is dropped.
pub(super) struct Scratch {
    root: TempDir,
    /// The copy of the folder, or of the main file.
    pub entry: PathBuf,
}

/// In a fixed order. It follows no link, since one could lead to another student's work.
fn files_in(path: &Path) -> io::Result<Vec<DirEntry>> {
    let mut files = Vec::new();
    let mut bytes = 0;
    let is_needed =
        |file: &DirEntry| file.depth() == 0 || !matches!(file.file_name().to_str(), Some(".git" | "__pycache__"));
    for file in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_needed) {
        let file = file?;
        bytes += file.metadata()?.len();
        files.push(file);
        if bytes > MOST_BYTES || files.len() > MOST_FILES {
            return Err(io::Error::other(format!("it has more than {} MiB, or {MOST_FILES} files", MOST_BYTES >> 20)));
        }
    }
    Ok(files)
}

/// It changes with anything in a file or a folder.
pub(super) fn fingerprint(path: &Path) -> io::Result<Key> {
    let mut key = Key::default();
    for file in files_in(path)?.iter().filter(|file| file.file_type().is_file()) {
        let place = file.path().strip_prefix(path).unwrap_or(file.path());
        key = key.and(place.as_os_str().as_encoded_bytes()).and(fs::read(file.path())?);
    }
    Ok(key)
}

/// `{}` may stand inside a shell's script, so the name that it stands for has no sign that a shell obeys.
fn plain_name(name: &str) -> String {
    name.replace(|c: char| !c.is_alphanumeric() && !"._-".contains(c), "_")
}

impl Scratch {
    /// It is made inside `parent`.
    pub fn of(entry: &Entry, parent: &Path) -> io::Result<Scratch> {
        let root = tempfile::tempdir_in(parent)?;
        let mut scratch = Scratch { entry: PathBuf::new(), root };
        fs::create_dir(scratch.temporary())?;
        fs::create_dir(scratch.work())?;
        for (place, part) in entry.parts.iter().enumerate() {
            let name = if place == 0 { plain_name(&part.own_name) } else { part.own_name.clone() };
            let target = if part.path.is_dir() { scratch.work() } else { scratch.work().join(name) };
            for file in files_in(&part.path)? {
                let within = file.path().strip_prefix(&part.path).expect("it was found there");
                copy_one(&file, &if file.depth() == 0 { target.clone() } else { target.join(within) })?;
            }
            if place == 0 {
                scratch.entry = target;
            }
        }
        Ok(scratch)
    }

    pub fn root(&self) -> &Path {
        self.root.path()
    }

    /// Where the program starts.
    pub fn work(&self) -> PathBuf {
        self.root().join("work")
    }

    /// Its home, and its folder for temporary files.
    pub fn temporary(&self) -> PathBuf {
        self.root().join("tmp")
    }
}

/// Pipes and devices are left out.
fn copy_one(file: &DirEntry, copy: &Path) -> io::Result<()> {
    if file.file_type().is_dir() {
        fs::create_dir_all(copy)?;
    } else if file.file_type().is_file() {
        fs::copy(file.path(), copy)?;
        // A download from a course's site has lost the right to be run.
        #[cfg(unix)]
        fs::set_permissions(copy, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    }
    #[cfg(unix)]
    if file.file_type().is_symlink() {
        std::os::unix::fs::symlink(fs::read_link(file.path())?, copy)?;
    }
    Ok(())
}
