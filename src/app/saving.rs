//! What the user does with saves: writes, lists, renames and deletes them.

use super::host::StoreFolder;
use super::{App, Host, answers, names, storage};
use crate::scenes::Stored;
use crate::scenes::dialogs::{NamePrompt, SavedGame, Saves};

impl<H: Host> App<H> {
    /// `select` picks the row that is selected. Even when the list cannot be read, other files can still be opened.
    pub(super) fn show_saves(&mut self, select: &dyn Fn(&[SavedGame]) -> usize) {
        let games = storage::catalogue(self.host.store())
            .inspect_err(|error| self.store_failed("Cannot list the saves", error))
            .unwrap_or_default();
        let selected = select(&games);
        self.dialogs.clear();
        self.show_dialog(Saves::new(games, selected));
    }

    pub(super) fn save(&mut self) {
        let Some(game) = &mut self.game else { return };
        answers::catch_up(self.host.store(), game);
        match storage::save(self.host.store(), &game.scene.save(), &mut game.files) {
            Ok(name) => {
                _ = self.keep_game();
                self.saved(&name);
            }
            Err(error) => self.saving_failed("Cannot save", &error),
        }
    }

    fn saved(&mut self, name: &str) {
        let place = self.host.store().location();
        self.inform(format!("Saved as “{name}” in {place}"));
    }

    pub(super) fn ask_for_copys_name(&mut self) {
        let Some(game) = &self.game else { return };
        let name = names::next(self.host.store(), StoreFolder::Saves, game.scene.name());
        self.show_dialog(NamePrompt::new(&name, None));
    }

    pub(super) fn save_copy(&mut self, name: &str) {
        let Some(game) = &self.game else { return };
        let text = storage::save_text(&game.scene.save());
        match text.and_then(|text| storage::save_as(self.host.store(), name, text.as_bytes())) {
            Ok(copy) => {
                self.close_dialog();
                self.saved(&copy.name);
            }
            Err(error) => self.saving_failed("Cannot save", &error),
        }
    }

    pub(super) fn rename(&mut self, stored: &Stored, name: &str) {
        let name = match storage::rename(self.host.store(), stored, name) {
            Ok(name) => name,
            Err(error) => return self.store_failed("Cannot rename", &error),
        };
        let of_open_game = self.game.as_mut().map(|game| &mut game.files);
        let of_previous_game = self.previous_game.as_mut().map(|previous| &mut previous.files);
        for files in [of_open_game, of_previous_game].into_iter().flatten() {
            storage::follow_rename(self.host.store(), files);
            // A game that was only dealt has no recent file to learn it from.
            if let Some(own) = files.saved.as_mut().filter(|own| stored.is_saved && own.name == stored.name) {
                own.name.clone_from(&name);
            }
        }
        self.keep_last_game_last();
        let renamed = Stored { name, is_saved: true };
        self.show_saves(&|games| games.iter().position(|game| game.stored == renamed).unwrap_or(0));
    }

    /// `row` is its place in the list, which the next game takes.
    pub(super) fn delete(&mut self, stored: &Stored, row: usize) {
        match storage::delete(self.host.store(), stored) {
            Ok(Some(deleted)) => self.forget(deleted),
            Ok(None) => {}
            Err(error) => return self.store_failed("Cannot delete", &error),
        }
        self.show_saves(&|_| row);
    }
}
