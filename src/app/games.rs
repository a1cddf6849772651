//! Opens and closes games, with nothing lost on the way.

use std::io;
use std::rc::Rc;

use plytree_core::Error;
use plytree_formats::record::Save;

use super::game_files::{GameFiles, write_with_files};
use super::{App, Host, answers, class_sets, storage};
use crate::jobs::{Conversion, Expecting};
use crate::scenes::menu::Menu;
use crate::scenes::{GameScene, Openable, Preview, Progress, Stored};
use crate::ui::Input;

pub(super) struct OpenGame {
    pub scene: Box<dyn GameScene>,
    pub files: GameFiles,
    /// Kept up to date with the files, because a browser asks for it in every frame.
    pub history_state: Rc<str>,
    /// The user has been told that this game cannot be kept.
    is_warned: bool,
}

/// What Resume and Last game bring back.
pub(super) struct PreviousGame {
    save: Save,
    progress: Progress,
    pub files: GameFiles,
}

impl PreviousGame {
    fn preview(&self) -> Option<Preview> {
        Openable::saved(&self.save).ok()?.preview().ok()
    }
}

impl<H: Host> App<H> {
    pub(super) fn find_last_game(&mut self) {
        for stored in storage::recent(self.host.store()) {
            let loaded = storage::load(self.host.store(), &stored);
            match loaded.and_then(|(save, files)| Openable::saved(&save).map(|_| (save, files))) {
                Ok((save, files)) => {
                    let progress = if save.has_moves() { Progress::Played } else { Progress::SetUp };
                    return self.set_aside(save, progress, files);
                }
                Err(error) => self.alert(format!("The last game cannot be resumed: {error}")),
            }
        }
    }

    pub(super) fn show_menu(&mut self) {
        if let Some(game) = &mut self.game {
            game.scene.rest(&mut self.context);
        }
        let last_game = match self.game_worth_resuming() {
            Some(game) => Some(game.scene.preview()),
            None => self.previous_game.as_ref().and_then(PreviousGame::preview),
        };
        self.menu = Some(Menu::new(last_game));
        self.context.screen.is_embedded = false;
        self.settle();
    }

    /// A game that was only dealt gives way to one with something in it.
    fn game_worth_resuming(&self) -> Option<&OpenGame> {
        self.game.as_ref().filter(|game| {
            game.files.deleted.is_none() && (game.scene.progress() > Progress::Fresh || self.previous_game.is_none())
        })
    }

    pub(super) fn resume(&mut self) {
        if self.game_worth_resuming().is_none() {
            return self.bring_back();
        }
        if let Some(game) = &mut self.game {
            game.scene.pin();
        }
        self.menu = None;
        self.tell_game(&Input::Tick);
    }

    pub(super) fn bring_back(&mut self) {
        let Some(previous_game) = self.previous_game.take() else { return };
        let later = storage::later_version(self.host.store(), &previous_game.save, &previous_game.files);
        let (save, files) = later.unwrap_or_else(|| (previous_game.save.clone(), previous_game.files.clone()));
        if let Err(error) = self.restore(&save, files) {
            self.previous_game = Some(previous_game);
            self.alert(format!("The last game cannot be brought back: {error}"));
        }
    }

    pub(super) fn set_aside(&mut self, save: Save, progress: Progress, files: GameFiles) {
        if files.deleted.is_none()
            && progress >= self.previous_game.as_ref().map_or(Progress::SetUp, |previous| previous.progress)
        {
            self.previous_game = Some(PreviousGame { save, progress, files });
        }
    }

    /// A deleted game is no longer offered. If it is open, it stays so.
    pub(super) fn forget(&mut self, deleted: Save) {
        self.previous_game.take_if(|previous| previous.save.is_same_game(&deleted));
        if let Some(game) = self.game.as_mut().filter(|game| game.scene.save().is_same_game(&deleted)) {
            game.files.deleted = Some(deleted);
        }
        let has_own_file = |game: &OpenGame| game.files.deleted.is_none() && game.files.recent.is_some();
        if self.previous_game.is_none() && !self.game.as_ref().is_some_and(has_own_file) {
            self.find_last_game();
        }
        if let Some(game) = &mut self.game {
            game.scene.set_can_bring_back(self.previous_game.is_some());
        }
        if self.menu.is_some() {
            self.show_menu();
        }
    }

    /// The next start resumes whichever recent game was written last.
    pub(super) fn keep_last_game_last(&mut self) {
        if self.game_worth_resuming().is_none()
            && let Some(PreviousGame { save, files, .. }) = &mut self.previous_game
        {
            _ = storage::keep(self.host.store(), save, files);
        }
        _ = self.keep_game();
    }

    /// Starts a game, or says why not and leaves everything as it was.
    pub fn open(&mut self, openable: Openable) -> Result<(), Error> {
        match openable.choice() {
            Some(choice) => {
                self.dialogs.clear();
                self.show_dialog(choice);
                Ok(())
            }
            None => self.replace_game(openable, None),
        }
    }

    /// Opens a game that has files of its own.
    pub(super) fn restore(&mut self, save: &Save, files: GameFiles) -> Result<(), Error> {
        self.replace_game(Openable::saved(save)?, Some(files))
    }

    /// With no files it is new here, and nobody has worked on it yet.
    pub(super) fn replace_game(&mut self, mut openable: Openable, files: Option<GameFiles>) -> Result<(), Error> {
        let notes = std::mem::take(&mut openable.notes);
        if let Some(id) = openable.handed_in_set() {
            openable.is_marked = class_sets::known(self.host.store()).iter().any(|set| set.id() == id);
        }
        let is_embedded = openable.view.is_embedded && self.context.screen.is_browser;
        let scene = openable.into_scene(&mut self.context)?;
        let files =
            files.unwrap_or_else(|| GameFiles { untouched: Some(Rc::new(scene.save())), ..GameFiles::default() });
        self.context.screen.is_embedded |= is_embedded;
        self.importing = None;
        if let Some(mut old) =
            self.game.replace(OpenGame { scene, files, history_state: Rc::default(), is_warned: false })
        {
            old.scene.rest(&mut self.context);
            self.set_aside(old.scene.save(), old.scene.progress(), old.files);
        }
        self.menu = None;
        self.dialogs = Vec::new();
        self.games_begun += 1;
        self.context.unopened_text.clear();
        self.show_notes(&notes);
        self.focus.clear();
        // The warning can wait until there is a move to lose.
        _ = self.keep_game();
        self.tell_game(&Input::Tick);
        Ok(())
    }

    /// Writes the open game to the recent games, so that it survives a crash.
    pub(super) fn keep_game(&mut self) -> io::Result<()> {
        let Some(game) = &mut self.game else { return Ok(()) };
        game.scene.set_can_bring_back(self.previous_game.is_some());
        answers::catch_up(self.host.store(), game);
        let save = game.scene.save();
        // What another page shows is not the user's own.
        let is_temporary = game.scene.progress() == Progress::Fresh || self.context.screen.is_embedded;
        let kept = if is_temporary { Ok(()) } else { storage::keep(self.host.store(), &save, &mut game.files) };
        if self.context.screen.is_browser {
            game.history_state = write_with_files(&save, &game.files).into();
        }
        kept
    }

    /// Storage that is blocked is told of once for a game. When it is full, earlier work was kept and this would be
    /// taken to be too, so it is told of at every change.
    pub(super) fn keep_game_or_warn(&mut self) {
        let Err(error) = self.keep_game() else { return };
        let Some(game) = &mut self.game else { return };
        let was_warned = game.is_warned;
        game.is_warned = true;
        if !was_warned || error.kind() == io::ErrorKind::StorageFull {
            self.saving_failed("This game cannot be kept for next time", &error);
        }
    }

    pub(super) fn open_stored(&mut self, stored: &Stored) {
        let failure = format!("Cannot open “{}”", stored.name);
        match storage::load(self.host.store(), stored) {
            Ok((save, files)) if self.restore(&save, files.clone()).is_ok() => {}
            // A save that was edited by hand may have left the strict notation.
            Ok((save, _)) => {
                self.import(Conversion::ImportText { text: save.to_json(), expecting: Expecting::Anything }, failure)
            }
            Err(error) => self.alert(format!("{failure}: {error}")),
        }
    }
}
