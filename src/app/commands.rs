//! The commands that belong to no scene, and the effects that scenes ask for.

use rand::RngExt;

use super::host::{Shelf, Visited};
use super::{App, Host, library};
use crate::Options;
use crate::catalog::{GAMES, Opening, OwnTree};
use crate::lesson::Method;
use crate::notation::text::LONGEST_POSITION;
use crate::scenes::dialogs::{ConfirmDelete, Export, Files, Help, More, NamePrompt, Saves};
use crate::scenes::exercise::random_dials;
use crate::scenes::{Effect, Scene, Stored};

use crate::ui::{Action, Input};

impl<H: Host> App<H> {
    /// False if the action is for a scene.
    pub(super) fn run_command(&mut self, action: Action) -> bool {
        match action {
            Action::Dismiss => {}
            Action::Back if !self.dialogs.is_empty() => self.close_dialog(),
            // The commands in a dialog close it first.
            _ if !self.dialogs.is_empty() && !self.frame().is_typing() && action != Action::Browse => return false,
            Action::Menu => {
                self.focus.clear();
                self.show_menu();
            }
            Action::Start(index) => self.begin(
                &GAMES.get(index).map_or_else(Opening::example_tree, |entry| Opening::deal(entry.kind, Options::new())),
            ),
            Action::Rules(index) => self.show_dialog(GAMES[index].kind.dials()),
            Action::RandomTree => {
                let rules = self.game.as_ref().map(|game| game.scene.rules()).unwrap_or_default();
                let seed = self.context.rng.random_range(1..1000);
                self.show_dialog(random_dials(Method::default().with_options(&rules).unwrap_or_default(), seed));
            }
            Action::ToggleDark | Action::ToggleMotion => {
                let mut appearance = self.context.settings.appearance();
                *(if action == Action::ToggleDark {
                    &mut appearance.is_dark
                } else {
                    &mut appearance.reduces_motion
                }) ^= true;
                self.context.settings.choose(appearance);
                self.settle();
            }
            Action::Resume => self.resume(),
            Action::BringBack => self.bring_back(),
            Action::Help => self.show_help(),
            Action::Open => self.show_saves(),
            Action::Browse => self.visit("", ""),
            Action::Save => self.save(),
            Action::Paste => match self.host.paste() {
                Ok(text) => text.into_iter().for_each(|text| self.receive(Input::Pasted(text))),
                Err(cause) => self.alert(format!("Cannot paste: {cause}")),
            },
            Action::More | Action::SaveCopy | Action::Copy | Action::Share | Action::Download | Action::Export => {
                self.run_game_command(action)
            }
            _ => return false,
        }
        true
    }

    fn begin(&mut self, opening: &Opening) {
        if let Err(error) = self.open(opening) {
            self.alert(error.to_string());
        }
    }

    fn run_game_command(&mut self, action: Action) {
        let Some(game) = &mut self.game else { return };
        // Sending a link means leaving the window.
        if action == Action::Share {
            game.scene.pin();
        }
        let scene = &game.scene;
        match action {
            Action::More => {
                let commands = scene.commands(&self.context.settings, self.context.screen);
                self.show_dialog(More(commands));
            }
            Action::Export => {
                let (exhibits, sgf) = (scene.exhibits(&self.context.settings), scene.save().to_sgf().ok());
                self.show_dialog(Export { exhibits, sgf });
            }
            Action::SaveCopy => {
                let name = library::next_name(self.host.store(), Shelf::Saves, scene.save().game());
                self.show_dialog(NamePrompt::new(&name, None));
            }
            Action::Download => {
                let save = scene.save();
                let name = game.claims.saved.as_ref().map_or(save.game(), |claim| &claim.name).to_owned();
                self.download(&name, save.to_json().as_bytes());
            }
            Action::Share if scene.link().len() > LONGEST_POSITION => {
                self.alert("This is too big for a link. Save it, and send the file.".to_owned())
            }
            _ => {
                let text = if action == Action::Share { self.host.site() + &scene.link() } else { scene.as_typed() };
                match self.host.copy(&text) {
                    Ok(()) => self.inform(format!("Copied: {text}")),
                    Err(cause) => self.alert(format!("Cannot copy: {cause}")),
                }
            }
        }
    }

    pub(super) fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Search(request) => self.host.send(request),
            Effect::Deal(game, options) => self.begin(&Opening::deal(GAMES[game].kind, options)),
            Effect::Study { tree, method, is_quiz } => self.begin(&Opening::tree(OwnTree { tree, method, is_quiz })),
            Effect::HandOver(name, content) => self.hand_over(&name, &content),
            Effect::Shelve(save, progress) => {
                self.games_begun += 1;
                let claims = self.game.as_mut().map(|game| std::mem::take(&mut game.claims));
                self.shelve(*save, progress, claims.unwrap_or_default());
            }
            Effect::Changed => self.keep_game_or_warn(),
            Effect::Alert(text) => self.alert(text),
            Effect::Close => self.close_dialog(),
            Effect::Forward(action) => self.receive(Input::Action(action)),
            Effect::OpenStored(stored) => self.open_stored(&stored),
            Effect::Download(stored) => match library::content(self.host.store(), &stored) {
                Ok(content) => self.download(&stored.name, &content),
                Err(error) => self.store_failed("Cannot read the save", &error),
            },
            Effect::AskToRename(stored) => self.show_dialog(NamePrompt::new(&stored.name.clone(), Some(stored))),
            Effect::Rename(stored, name) => self.rename(&stored, &name),
            Effect::AskToDelete(stored) => self.show_dialog(ConfirmDelete(stored)),
            Effect::Delete(stored) => match library::delete(self.host.store(), &stored) {
                Ok(()) => self.show_saves(),
                Err(error) => self.store_failed("Cannot delete", &error),
            },
            Effect::SaveCopy(name) => self.save_copy(&name),
            Effect::Visit(folder, path) => self.visit(&folder, &path),
        }
    }

    fn download(&mut self, name: &str, content: &[u8]) {
        self.hand_over(&format!("{name}.json"), content);
    }

    fn hand_over(&mut self, name: &str, content: &[u8]) {
        match self.host.download(name, content) {
            Ok(message) => self.inform(message),
            Err(error) => self.alert(format!("Cannot write {name}: {}.", crate::words::cause(&error))),
        }
    }

    fn show_dialog(&mut self, dialog: impl Scene + 'static) {
        self.dialogs.push(Box::new(dialog));
        self.focus.clear();
        self.frame = None;
    }

    fn close_dialog(&mut self) {
        self.dialogs.pop();
        self.focus.clear();
        self.frame = None;
    }

    fn show_help(&mut self) {
        let rules = match self.game.as_ref().filter(|_| self.menu.is_none()) {
            Some(game) => vec![(game.scene.preview().title, game.scene.explanation())],
            None => GAMES
                .iter()
                .map(|entry| entry.kind.introduction())
                .map(|(preview, rules)| (preview.title, rules))
                .collect(),
        };
        self.show_dialog(Help::new(rules));
    }

    /// Even when the list cannot be read, other files can still be opened.
    fn show_saves(&mut self) {
        let games = library::catalogue(self.host.store())
            .inspect_err(|error| self.store_failed("Cannot list the saves", error));
        self.dialogs.clear();
        self.show_dialog(Saves::new(games.unwrap_or_default()));
    }

    fn visit(&mut self, folder: &str, path: &str) {
        match self.host.visit(folder, path) {
            Ok(Visited::File(name, content)) => self.open_file(&name, &content),
            Ok(Visited::Folder(listing)) => {
                self.dialogs.truncate(1);
                self.show_dialog(Files::new(listing));
            }
            Ok(Visited::Later) => {}
            Err(cause) => self.alert(cause),
        }
    }

    fn save(&mut self) {
        let Some(game) = &mut self.game else { return };
        match library::save(self.host.store(), &game.scene.save(), &mut game.claims) {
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

    fn save_copy(&mut self, name: &str) {
        let Some(game) = &self.game else { return };
        match library::save_as(self.host.store(), name, game.scene.save().to_json().as_bytes()) {
            Ok(name) => {
                self.close_dialog();
                self.saved(&name);
            }
            Err(error) => self.saving_failed("Cannot save", &error),
        }
    }

    fn rename(&mut self, stored: &Stored, name: &str) {
        let name = match library::rename(self.host.store(), stored, name) {
            Ok(name) => name,
            Err(error) => return self.store_failed("Cannot rename", &error),
        };
        let games = self
            .game
            .iter_mut()
            .map(|game| &mut game.claims)
            .chain(self.shelved.iter_mut().map(|shelved| &mut shelved.claims));
        for claim in games
            .filter_map(|claims| claims.saved.as_mut())
            .filter(|claim| stored.is_saved && claim.name == stored.name)
        {
            claim.name.clone_from(&name);
        }
        _ = self.keep_game();
        self.show_saves();
    }
}
