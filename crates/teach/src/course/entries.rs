//! The students' files and folders.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use plytree_core::Error;
use plytree_core::words::{grouped, without_codes};
use plytree_formats::roster::Download;

use super::at;

const MOST_FILES: usize = 20_000;
/// What archives, file managers and Python leave in a folder, besides the files that begin with a dot.
const LITTER: [&str; 4] = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];
/// How the usual languages read their input.
const SIGNS_OF_INPUT: [&str; 5] = ["stdin", "input(", "System.in", "getline", "scanf"];
const MOST_SOURCE_BYTES: u64 = 1 << 20;

/// One student's work.
#[derive(Clone, Debug)]
pub struct Entry {
    /// That of its main part. A file's is without its extension, unless another entry would then have the same.
    pub name: String,
    /// For a projector: without the numbers that a course's site adds.
    pub label: String,
    /// The first is the main one. Only a site's download has several files of one student side by side.
    pub parts: Vec<Part>,
}

/// A file or a folder.
#[derive(Clone, Debug)]
pub struct Part {
    /// With no links in it.
    pub path: PathBuf,
    /// As it is in the folder of programs.
    pub listed_name: String,
    /// What the student called it.
    pub own_name: String,
}

impl Part {
    fn stem(&self) -> &str {
        self.listed_name.rsplit_once('.').filter(|_| !self.path.is_dir()).map_or(&self.listed_name, |(stem, _)| stem)
    }

    pub(super) fn extension(&self) -> &str {
        self.own_name.rsplit_once('.').map_or("", |(_, extension)| extension)
    }

    fn is_for_people(&self) -> bool {
        ["pdf", "txt", "md", "doc", "docx", "png", "jpg"].contains(&&*self.extension().to_lowercase())
    }

    pub(super) fn reads_input(&self) -> bool {
        let mut source = Vec::new();
        let read = |file: File| file.take(MOST_SOURCE_BYTES).read_to_end(&mut source);
        let is_read = self.path.is_file() && File::open(&self.path).and_then(read).is_ok();
        let source = String::from_utf8_lossy(&source);
        is_read && SIGNS_OF_INPUT.iter().any(|sign| source.contains(sign))
    }
}

impl Entry {
    /// The files that its main one was chosen over.
    pub(super) fn rival_mains(&self) -> impl Iterator<Item = &Part> {
        self.parts[1..].iter().filter(|part| !part.is_for_people())
    }

    /// With the site's number, which tells it from a namesake.
    fn numbered_label(&self) -> String {
        Download::of(&self.parts[0].listed_name).map_or_else(|| self.name.clone(), |download| download.owner)
    }
}

/// By name. `not_students` are the teacher's own files, which may lie among them.
pub(super) fn list(folder: &Path, not_students: &[PathBuf]) -> Result<Vec<Entry>, Error> {
    let mut parts = Vec::new();
    for found in fs::read_dir(folder).map_err(at(folder))?.take(MOST_FILES + 1) {
        let found = found.map_err(at(folder))?;
        let name = without_codes(&found.file_name().to_string_lossy());
        // A link that leads nowhere is still somebody's, and fails when it is run.
        let path = found.path().canonicalize().unwrap_or_else(|_| found.path());
        parts.push(Part { path, listed_name: name.clone(), own_name: name });
    }
    if parts.len() > MOST_FILES {
        return Err(Error::file(format!("it has more than {} entries", grouped(MOST_FILES))).at(folder));
    }
    let is_litter = |name: &str| name.starts_with('.') || LITTER.contains(&name);
    parts.retain(|part| !is_litter(&part.listed_name) && !not_students.contains(&part.path));
    parts.sort_by(|one, other| one.listed_name.cmp(&other.listed_name));

    let mut entries = by_student(parts);
    if entries.is_empty() {
        return Err(Error::file("it has no programs; each student needs a file or a folder in it").at(folder));
    }
    rename_namesakes(&mut entries, |entry| &mut entry.name, |entry, _| entry.parts[0].listed_name.clone());
    rename_namesakes(&mut entries, |entry| &mut entry.name, |entry, place| format!("{} ({})", entry.name, place + 1));
    rename_namesakes(&mut entries, |entry| &mut entry.label, |entry, _| entry.numbered_label());
    rename_namesakes(&mut entries, |entry| &mut entry.label, |entry, _| entry.name.clone());
    entries.sort_by_cached_key(|entry| entry.name.to_lowercase());
    Ok(entries)
}

/// The files that a site has named after one student are one entry, of their latest attempt.
fn by_student(parts: Vec<Part>) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut downloads: BTreeMap<String, Vec<(Download, Part)>> = BTreeMap::new();
    for part in parts {
        match Download::of(&part.listed_name) {
            Some(Download { file: None, .. }) => {}
            Some(download) if !part.path.is_dir() => {
                downloads.entry(download.owner.clone()).or_default().push((download, part))
            }
            download => {
                let label = download.map_or_else(|| part.stem().to_owned(), |download| download.label);
                entries.push(Entry { name: part.stem().to_owned(), label, parts: vec![part] });
            }
        }
    }

    let mut downloaded = Vec::new();
    for files in downloads.into_values() {
        let latest = files.iter().map(|(download, _)| download.attempt.clone()).max().unwrap_or_default();
        let label = files[0].0.label.clone();
        let mut parts = BTreeMap::new();
        for (download, part) in files.into_iter().filter(|(download, _)| download.attempt == latest) {
            let own_name = download.file.filter(|name| name.contains(char::is_alphanumeric)).unwrap_or(part.own_name);
            parts.insert(own_name.clone(), Part { own_name, ..part });
        }
        downloaded.push(Entry { name: String::new(), label, parts: parts.into_values().collect() });
    }
    put_main_files_first(&mut downloaded);
    entries.extend(downloaded);
    entries
}

/// A student's main file is named as most of the class's are, or else reads input, or else has their extension.
fn put_main_files_first(entries: &mut [Entry]) {
    let mut names: BTreeMap<String, usize> = BTreeMap::new();
    let mut extensions: BTreeMap<String, usize> = BTreeMap::new();
    for part in entries.iter().flat_map(|entry| &entry.parts) {
        *names.entry(part.own_name.clone()).or_default() += 1;
        *extensions.entry(part.extension().to_owned()).or_default() += 1;
    }
    for entry in entries {
        let usualness = |part: &Part| {
            (!part.is_for_people(), names[&part.own_name], part.reads_input(), extensions[part.extension()])
        };
        entry.parts.sort_by_cached_key(|part| std::cmp::Reverse(usualness(part)));
        entry.name = entry.parts[0].stem().to_owned();
    }
}

/// A name is that of a report too, and some disks ignore letter case.
fn rename_namesakes(entries: &mut [Entry], field: fn(&mut Entry) -> &mut String, rename: fn(&Entry, usize) -> String) {
    let mut by_name: BTreeMap<String, Vec<&mut Entry>> = BTreeMap::new();
    for entry in entries {
        by_name.entry(field(entry).to_lowercase()).or_default().push(entry);
    }
    for namesakes in by_name.into_values().filter(|namesakes| namesakes.len() > 1) {
        for (place, entry) in namesakes.into_iter().enumerate() {
            *field(entry) = rename(entry, place);
        }
    }
}
