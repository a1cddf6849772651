//! The teacher's side: the class sets that were made or opened here, and the marking of what is handed in for them.

use std::io;

use nanoserde::{DeJson, SerJson};
use plytree_core::words::plural;
use plytree_formats::json;
use plytree_formats::roster::Details;
use plytree_teach::class::SetLinks;

use super::host::{Store, StoreFolder};
use super::{App, Host, names, storage};
use crate::jobs::{ClassFinding, Conversion};
use crate::scenes::dialogs::{GradebookForm, Marks};

const SET_FILE_VERSION: u32 = 1;

/// The file of a class set in the data folder.
#[derive(SerJson, DeJson)]
struct SetFile {
    #[nserde(default)]
    version: u32,
    links: Vec<String>,
    /// Only if the roster had other columns than the names.
    roster: Option<Details>,
}

struct StoredSet {
    /// In the store.
    name: String,
    links: SetLinks,
}

/// The latest first. A damaged file is passed over.
fn stored(store: &dyn Store) -> Vec<StoredSet> {
    let read = |name: String| {
        let text = store.decode(&store.read(StoreFolder::Sets, &name).ok()?).ok()?;
        let file: SetFile = json::read(&text).ok()?;
        Some(StoredSet { name, links: SetLinks { addresses: file.links, details: file.roster.unwrap_or_default() } })
    };
    storage::file_names(store, StoreFolder::Sets).into_iter().filter_map(read).collect()
}

pub(super) fn known(store: &dyn Store) -> Vec<SetLinks> {
    stored(store).into_iter().map(|set| set.links).collect()
}

/// Returns the whole set, of which these may be the late students.
fn remember(store: &mut dyn Store, links: SetLinks) -> io::Result<SetLinks> {
    let _lock = store.lock();
    let join = |known: StoredSet| Some(StoredSet { links: known.links.joined(&links)?, name: known.name });
    let whole = match stored(store).into_iter().find_map(join) {
        Some(whole) => whole,
        None => StoredSet { name: names::next(store, StoreFolder::Sets, "set"), links },
    };
    let SetLinks { addresses, details } = whole.links.clone();
    let roster = (!details.headings.is_empty()).then_some(details);
    let text = json::pretty(&SetFile { version: SET_FILE_VERSION, links: addresses, roster });
    store.write(StoreFolder::Sets, &whole.name, text.as_bytes(), true)?;
    Ok(whole.links)
}

impl<H: Host> App<H> {
    pub(super) fn remember_set(&mut self, links: SetLinks) -> Option<SetLinks> {
        let failure = "Keep links.csv, since this set cannot be remembered";
        remember(self.host.store(), links).inspect_err(|error| self.store_failed(failure, error)).ok()
    }

    pub(super) fn forget_set(&mut self, set: &SetLinks) {
        let mut own = stored(self.host.store()).into_iter().filter(|known| known.links == *set);
        match own.try_for_each(|known| self.host.store().remove(StoreFolder::Sets, &known.name)) {
            Ok(()) => self.inform(format!("Set {} is forgotten. Its links.csv brings it back.", set.id())),
            Err(error) => self.store_failed("Cannot forget this set", &error),
        }
    }

    pub(super) fn mark(&mut self, hand_ins: String) {
        let sets = known(self.host.store());
        self.import(Conversion::MarkClass { submissions: hand_ins, sets }, "Cannot mark these hand-ins".to_owned());
    }

    /// For a text that was pasted or dropped anywhere.
    pub(super) fn take_for_class(&mut self, finding: ClassFinding, file_name: String) {
        match finding {
            ClassFinding::Links(links) => {
                let Some(set) = self.remember_set(links) else { return };
                let students = plural(set.addresses.len(), "student");
                let advice = "Paste or drop its hand-ins to mark them.";
                self.show_notes(&[format!("Set {}, of {students}, is now known here. {advice}", set.id())]);
            }
            ClassFinding::HandIns(text) => self.mark(text),
            ClassFinding::Marked { table, report, earned } => {
                self.last_marks = earned;
                let sections = report.into_iter().map(|section| (section.heading, section.text));
                self.show_dialog(Marks::new("Marks", sections.collect()));
                self.hand_over(&[("marks.csv".to_owned(), table)], &[]);
            }
            ClassFinding::Gradebook { content, columns } => {
                self.show_dialog(GradebookForm::new(file_name, content, columns, self.last_marks.clone()));
            }
            ClassFinding::Filled { .. }
            | ClassFinding::Roster { .. }
            | ClassFinding::UnclearRoster { .. }
            | ClassFinding::Made { .. } => {}
        }
    }
}
