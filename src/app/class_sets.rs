//! The teacher's side: the class sets that were made or opened here, and the marking of what is handed in for them.

use std::io;

use plytree_core::words::plural;
use plytree_formats::json::{Json, Object};
use plytree_teach::class::SetLinks;

use super::host::{Shelf, Store};
use super::{App, Host, names, storage};
use crate::jobs::{ClassFinding, Conversion};
use crate::scenes::dialogs::Comments;

/// Each with its name in the store, the latest first.
fn stored(store: &dyn Store) -> Vec<(String, SetLinks)> {
    let read = |(name, _): (String, f64)| {
        let text = store.decode(&store.read(Shelf::Sets, &name).ok()?).ok()?;
        Some((name, SetLinks { addresses: Json::parse(&text).ok()?.get("links")?.texts()? }))
    };
    storage::listed(store, Shelf::Sets).unwrap_or_default().into_iter().filter_map(read).collect()
}

pub(super) fn known(store: &dyn Store) -> Vec<SetLinks> {
    stored(store).into_iter().map(|(_, set)| set).collect()
}

/// Returns the whole set, of which these may be the late students.
fn remember(store: &mut dyn Store, links: SetLinks) -> io::Result<SetLinks> {
    let _lock = store.lock();
    let earlier = stored(store).into_iter().find_map(|(name, known)| Some((name, known.joined(&links)?)));
    let (name, whole) = earlier.unwrap_or_else(|| (names::next(store, Shelf::Sets, "set"), links));
    let text = Object::default().with("version", &1).with("links", &whole.addresses).pretty();
    store.write(Shelf::Sets, &name, text.as_bytes(), true).map(|()| whole)
}

impl<H: Host> App<H> {
    pub(super) fn remember_set(&mut self, links: SetLinks) -> Option<SetLinks> {
        let failure = "Keep links.csv, since this set cannot be remembered";
        remember(self.host.store(), links).inspect_err(|error| self.store_failed(failure, error)).ok()
    }

    pub(super) fn forget_set(&mut self, set: &SetLinks) {
        let own = stored(self.host.store()).into_iter().filter(|(_, known)| known == set);
        match own.into_iter().try_for_each(|(name, _)| self.host.store().remove(Shelf::Sets, &name)) {
            Ok(()) => self.inform(format!("Set {} is forgotten. Its links.csv brings it back.", set.id())),
            Err(error) => self.store_failed("Cannot forget this set", &error),
        }
    }

    pub(super) fn mark(&mut self, hand_ins: String) {
        let sets = known(self.host.store());
        self.import(Conversion::MarkClass(hand_ins, sets), "Cannot mark these hand-ins".to_owned());
    }

    /// For a text that was pasted or dropped anywhere.
    pub(super) fn take_for_class(&mut self, finding: ClassFinding) {
        match finding {
            ClassFinding::Links(links) => {
                let Some(set) = self.remember_set(links) else { return };
                let students = plural(set.addresses.len(), "student");
                let advice = "Paste or drop its hand-ins to mark them.";
                self.show_notes(&[format!("Set {}, of {students}, is now known here. {advice}", set.id())]);
            }
            ClassFinding::HandIns(text) => self.mark(text),
            ClassFinding::Marked { table, report } => {
                self.show_dialog(Comments::titled("Marks", report));
                self.hand_over(&[("marks.csv".to_owned(), table)], &[]);
            }
            ClassFinding::Roster { .. } | ClassFinding::Made { .. } => {}
        }
    }
}
