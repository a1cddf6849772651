//! The settings in the store, which every window and tab shares.

use plytree_core::Error;

use super::host::{Store, StoreFolder};
use super::{App, Host};
use crate::scenes::Settings;

const NAME: &str = "settings";

/// `None` if there are none yet.
fn stored(store: &dyn Store) -> Option<Result<Settings, Error>> {
    let content = store.read(StoreFolder::Settings, NAME).ok()?;
    Some(store.decode(&content).and_then(|text| Settings::from_json(&text)))
}

impl<H: Host> App<H> {
    pub(super) fn read_settings(&mut self) {
        match stored(self.host.store()) {
            Some(Ok(settings)) => {
                self.stored_settings = settings.clone();
                self.context.settings = settings;
            }
            Some(Err(error)) => self.alert(format!("The settings are damaged, so the usual ones apply: {error}")),
            None => {}
        }
    }

    /// Only what this window has changed, so that another's changes stay.
    pub(super) fn write_settings(&mut self) {
        if self.context.settings == self.stored_settings {
            return;
        }
        let store = self.host.store();
        let lock = store.lock();
        let mut shared = stored(store).and_then(Result::ok).unwrap_or_else(|| self.stored_settings.clone());
        shared.take_changes(&self.stored_settings, &self.context.settings);
        let written = store.write(StoreFolder::Settings, NAME, shared.to_json().as_bytes(), true);
        drop(lock);
        // A view must not change under the user's hands, but a score may.
        if written.is_ok() {
            self.context.settings.scores = shared.scores;
            self.context.settings.puzzles = shared.puzzles;
        }
        self.stored_settings = self.context.settings.clone();
        if let Err(error) = written {
            self.store_failed("This setting cannot be remembered", &error);
        }
    }
}
