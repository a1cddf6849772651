//! Tells a program that fails from work that the command does not fit, which must not cost a student their mark.

use std::path::Path;

use super::entries::{Entry, Part};
use super::launcher::ENTRY;

/// What the entries that gave answers have in common.
pub(super) struct Fitting<'a> {
    mains: Vec<&'a Part>,
    /// Those that the command names, and each of them has.
    files: Vec<&'a str>,
    runs_main: bool,
}

fn has_file(entry: &Entry, name: &str) -> bool {
    entry
        .parts
        .iter()
        .any(|part| if part.path.is_dir() { part.path.join(name).is_file() } else { part.own_name == name })
}

fn kind_of(part: &Part) -> Option<String> {
    (!part.path.is_dir()).then(|| part.extension().to_lowercase())
}

impl<'a> Fitting<'a> {
    /// `None` if none answered.
    pub fn of(command: &'a [String], answering: &[&'a Entry]) -> Option<Fitting<'a>> {
        // A word may be a shell's script.
        let words = command.iter().flat_map(|word| word.split([' ', ';', '"', '\'']));
        let names = words.map(|word| word.trim_start_matches("{}/").trim_start_matches("./"));
        let is_usual =
            |name: &&str| Path::new(name).is_relative() && answering.iter().all(|entry| has_file(entry, name));
        (!answering.is_empty()).then(|| Fitting {
            mains: answering.iter().map(|entry| &entry.parts[0]).collect(),
            files: names.filter(is_usual).collect(),
            runs_main: command.iter().any(|word| word.contains(ENTRY)),
        })
    }

    /// A clause on how an entry that gave no answer differs from those that did.
    pub fn misfit(&self, entry: &Entry) -> Option<String> {
        let main = &entry.parts[0];
        let has_unusual_name = self.mains.iter().all(|other| other.own_name != main.own_name);
        if let Some(missing) = self.files.iter().find(|name| !has_file(entry, name)) {
            Some(format!("it has no {missing}"))
        } else if !self.runs_main {
            None
        } else if self.mains.iter().all(|other| kind_of(other) != kind_of(main)) {
            let kind = if main.path.is_dir() { "a folder" } else { "another kind of file" };
            Some(format!("{} is {kind}, unlike the programs that answered", main.own_name))
        } else if entry.rival_mains().any(|rival| has_unusual_name || rival.reads_input()) {
            Some(format!("{} was run, and another of its files may be the program", main.own_name))
        } else {
            None
        }
    }
}
