//! Where in the app the user is, for a browser's address bar and history.

use plytree_core::{Error, Options};
use plytree_formats::link::Link;

use super::game_files::read_with_files;
use super::{App, Host, storage};
use crate::jobs::{Conversion, Expecting};
use crate::scenes::{Command, Openable, Progress};
use crate::ui::Input;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    /// Tells one game from the next. 0 is the menu.
    pub game: u32,
    /// A dialog, the editor or the enlarged tree is open.
    pub is_covered: bool,
    /// Nothing has happened in this game, so the next one may take its place in the history.
    pub is_fresh: bool,
    pub title: String,
    /// The part of the address from `#` on.
    pub link: String,
    /// What the link leaves out: the seats, the variations and the game's own files.
    pub history_state: std::rc::Rc<str>,
}

impl<H: Host> App<H> {
    pub fn place(&self) -> Place {
        let Some(game) = self.game.as_ref().filter(|_| self.menu.is_none()) else {
            return Place { is_covered: !self.dialogs.is_empty(), title: "plytree".to_owned(), ..Place::default() };
        };
        // A frame shares the history of the page round it, and adds nothing to that.
        let mut link = game.scene.link();
        let is_embedded = self.context.screen.is_embedded;
        link.view.is_embedded = is_embedded;
        // The history's state still has such a game.
        if link.is_out_of_reach() {
            link.options = Options::new();
        }
        Place {
            game: self.games_begun,
            is_covered: !is_embedded && (!self.dialogs.is_empty() || game.scene.is_covered()),
            is_fresh: is_embedded || game.scene.progress() == Progress::Fresh,
            title: format!("{} · plytree", game.scene.preview().title),
            link: link.write(),
            history_state: game.history_state.clone(),
        }
    }

    /// An address is still being read, and a browser must leave it as it is.
    pub fn is_on_the_way(&self) -> bool {
        self.importing.as_ref().is_some_and(|importing| importing.is_address)
    }

    /// Goes where an address leads, with the state that the history has for it, if any.
    /// A link that plytree did not write leads to the menu until it has been imported or refused.
    pub fn go_to(&mut self, link: &str, history_state: &str) {
        // What was said at the start has not been seen yet; anything later is about the last address.
        self.notice.take_if(|notice| notice.since > 0.0);
        self.importing = None;
        self.context.screen.is_embedded = false;
        let is_menu = link.trim_start_matches('#').is_empty();
        let is_restored = self.restore_from_history(link, history_state).is_ok();
        if !is_menu && (is_restored || Openable::linked(link).and_then(|openable| self.open(openable)).is_ok()) {
            return;
        }
        self.dialogs.clear();
        self.show_menu();
        if !is_menu {
            let conversion = Conversion::ImportText { text: link.to_owned(), expecting: Expecting::Address };
            self.import(conversion, "Cannot open this address".to_owned());
        }
    }

    fn restore_from_history(&mut self, link: &str, history_state: &str) -> Result<(), Error> {
        let then = read_with_files(history_state)?;
        let (save, files) = storage::catch_up(self.host.store(), then);
        // Only the link says how the game was shown.
        let Link { view, search, .. } = Link::parse(link).unwrap_or_default();
        self.replace_game(Openable::saved(&save)?.seen_as(view, search), Some(files))
    }

    /// Closes the topmost dialog, the editor or the enlarged tree.
    pub fn uncover(&mut self) {
        self.receive(Input::Action(Command::Back.into()));
    }
}
