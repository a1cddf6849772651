//! The commands that belong to no scene, and the effects that scenes ask for.

use plytree_games::catalog::Kind;

use super::games::OpenGame;
use super::host::Visited;
use super::{App, Host, storage};
use crate::jobs::Bytes;
use crate::scenes::dialogs::{Export, Files, Help, More, PasteField};
use crate::scenes::menu::Menu;
use crate::scenes::puzzles::{Mistakes, PuzzleDialog, PuzzleSource};
use crate::scenes::{Command, Effect, Scene, keys};
use crate::ui::Input;

impl<H: Host> App<H> {
    /// False if the command is for a scene.
    pub(super) fn run_command(&mut self, command: Command) -> bool {
        match command {
            Command::Back if self.dialogs.is_empty() => return false,
            Command::Back => {
                self.close_dialog();
                self.settle();
            }
            Command::AskSite => self.ask_for_site(None),
            Command::Browse => self.visit("", ""),
            Command::Paste if self.brought().is_some() => self.paste_from_clipboard(),
            // The commands in a dialog close it first.
            _ if !self.dialogs.is_empty() && !self.frame().is_typing() => return false,
            Command::Menu if self.context.screen.is_embedded => {}
            Command::Menu => {
                self.focus.clear();
                self.show_menu();
            }
            Command::Resume => self.resume(),
            Command::BringBack => self.bring_back(),
            Command::Help => self.show_help(),
            Command::Practise => {
                let setter = PuzzleDialog::new(
                    PuzzleSource::Mistakes(Box::new(Mistakes::in_games(&storage::own_games(self.host.store())))),
                    &mut self.context,
                );
                self.show_dialog(setter);
                self.settle();
            }
            Command::Open => self.show_saves(&|_| 0),
            Command::Save => self.save(),
            Command::Paste => self.paste_from_clipboard(),
            Command::Share | Command::Embed | Command::HandIn | Command::ClassSet => self.share(command),
            Command::More => self.show_more(),
            Command::SaveCopy => self.ask_for_copys_name(),
            Command::Copy => self.copy_game(),
            Command::Download => self.download_game(),
            Command::Export => self.show_export(),
        }
        true
    }

    /// Opens a field to paste into. False if there is a field already.
    pub fn ask_for_text(&mut self) -> bool {
        let is_needed = !self.frame().is_typing();
        if is_needed {
            self.show_dialog(PasteField::new(&self.context));
        }
        is_needed
    }

    fn paste_from_clipboard(&mut self) {
        // A phone's browser pastes only into a field.
        if self.context.screen.is_browser && self.context.screen.is_touch && self.ask_for_text() {
            return;
        }
        match self.host.paste() {
            Ok(Some(text)) => self.receive(Input::Pasted(text)),
            Ok(None) => {}
            Err(cause) => self.alert(format!("Cannot paste: {cause}")),
        }
    }

    fn show_more(&mut self) {
        let Some(game) = &self.game else { return };
        let commands = game.scene.commands(&self.context.settings, self.context.screen);
        self.show_dialog(More::new("More", commands));
    }

    fn show_export(&mut self) {
        let Some(OpenGame { scene, .. }) = &self.game else { return };
        let has_sgf = Kind::named(scene.name()).is_ok_and(|kind| kind.info().has_sgf);
        let export = Export::new(scene.export_pictures(&self.context.settings), has_sgf.then(|| scene.save()));
        self.show_dialog(export);
    }

    fn download_game(&mut self) {
        let Some(game) = &self.game else { return };
        let save = game.scene.save();
        let name = game.files.saved.as_ref().map_or(save.game(), |file| &file.name).to_owned();
        match storage::save_text(&save) {
            Ok(text) => self.download(&name, text.as_bytes()),
            Err(error) => self.store_failed("Cannot save", &error),
        }
    }

    fn copy_game(&mut self) {
        let Some(game) = &self.game else { return };
        let text = game.scene.as_typed();
        self.copy(&text, format!("Copied: {text}"));
    }

    pub(super) fn copy(&mut self, text: &str, message: String) {
        match self.host.copy(text) {
            Ok(()) => self.inform(message),
            Err(cause) => self.alert(format!("Cannot copy: {cause}")),
        }
    }

    pub(super) fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Open(openable) => {
                if let Err(error) = self.open(*openable) {
                    self.alert(error.to_string());
                }
            }
            Effect::HandOver { files, warnings } => self.hand_over(&files, &warnings),
            Effect::SetSite { site, then } => {
                self.context.settings.site = Some(site);
                self.settle();
                if let Some(command) = then {
                    self.share(command);
                }
            }
            Effect::MakeSetForPaper => self.open_class_form(String::new()),
            Effect::SetAside { save, progress } => {
                self.games_begun += 1;
                let files = self.game.as_mut().map(|game| std::mem::take(&mut game.files));
                self.set_aside(*save, progress, files.unwrap_or_default());
            }
            Effect::Changed => self.keep_game_or_warn(),
            Effect::Alert(text) => self.alert(text),
            Effect::Notes(notes) => self.show_notes(&notes),
            Effect::Show(dialog) => self.push_dialog(dialog),
            Effect::Close => self.close_dialog(),
            Effect::Forward(action) => self.receive(Input::Action(action)),
            Effect::RememberSet(links) => _ = self.remember_set(links),
            Effect::ForgetSet(set) => self.forget_set(&set),
            Effect::Mark(hand_ins) => self.mark(hand_ins),
            Effect::OpenStored(stored) => self.open_stored(&stored),
            Effect::Download(stored) => match storage::content(self.host.store(), &stored) {
                Ok(content) => self.download(&stored.name, &content),
                Err(error) => self.store_failed("Cannot read the save", &error),
            },
            Effect::Rename { stored, name } => self.rename(&stored, &name),
            Effect::Delete { stored, row } => self.delete(&stored, row),
            Effect::Paste(text) => self.paste(text),
            Effect::SaveCopy(name) => self.save_copy(&name),
            Effect::Visit { folder, path } => self.visit(&folder, &path),
        }
    }

    fn download(&mut self, name: &str, content: &[u8]) {
        self.hand_over(&[(format!("{name}.json"), Bytes(content.to_vec()))], &[]);
    }

    pub(super) fn hand_over(&mut self, files: &[(String, Bytes)], warnings: &[String]) {
        let mut messages = warnings.to_vec();
        for (name, content) in files {
            match self.host.download(name, &content.0) {
                Ok(message) => messages.push(message),
                Err(error) => {
                    return self.alert(format!("Cannot write {name}: {}.", plytree_core::words::cause(&error)));
                }
            }
        }
        if warnings.is_empty() { self.inform(messages.join(". ")) } else { self.alert(messages.join(" ")) }
    }

    pub(super) fn show_dialog(&mut self, dialog: impl Scene + 'static) {
        self.push_dialog(Box::new(dialog));
    }

    fn push_dialog(&mut self, dialog: Box<dyn Scene>) {
        self.dialogs.push(dialog);
        self.focus.clear();
        self.frame = None;
    }

    pub(super) fn close_dialog(&mut self) {
        if let Some(mut dialog) = self.dialogs.pop() {
            dialog.rest(&mut self.context);
        }
        self.focus.clear();
        self.frame = None;
    }

    fn show_help(&mut self) {
        let help = match self.game.as_ref().filter(|_| self.menu.is_none()) {
            Some(OpenGame { scene, .. }) => {
                let keys = scene.keys(&self.context.settings, self.context.screen);
                Help::new(vec![(scene.preview().title, scene.explanation())], keys)
            }
            None => Help::new(Menu::explanations(), keys::MENU.to_vec()),
        };
        self.show_dialog(help);
    }

    fn visit(&mut self, folder: &str, path: &str) {
        match self.host.visit(folder, path) {
            Ok(Visited::File { name, content }) => self.open_file(&name, content),
            Ok(Visited::Folder(listing)) => {
                self.dialogs.truncate(1);
                self.show_dialog(Files::new(listing));
            }
            Ok(Visited::Later) => {}
            Err(cause) => self.alert(cause),
        }
    }
}
