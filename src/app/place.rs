//! Where in the app the user is, for a browser's address bar and history.

use super::{App, Host, library};
use crate::Error;
use crate::catalog::Opening;
use crate::notation::link::Link;
use crate::scenes::Progress;
use crate::ui::{Action, Input};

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
    pub snapshot: std::rc::Rc<str>,
}

impl<H: Host> App<H> {
    pub fn place(&self) -> Place {
        let Some(game) = self.game.as_ref().filter(|_| self.menu.is_none()) else {
            return Place { is_covered: !self.dialogs.is_empty(), title: "plytree".to_owned(), ..Place::default() };
        };
        Place {
            game: self.games_begun,
            is_covered: !self.dialogs.is_empty() || game.scene.is_covered(),
            is_fresh: game.scene.progress() == Progress::Fresh,
            title: format!("{} · plytree", game.scene.preview().title),
            link: game.scene.link(),
            snapshot: game.snapshot.clone(),
        }
    }

    /// Goes where an address leads, with the snapshot that was taken there if there is one.
    /// A damaged link leads to the menu, and the reason.
    pub fn go_to(&mut self, link: &str, snapshot: &str) {
        // What was said at the start has not been seen yet; anything later is about the last address.
        self.notice.take_if(|notice| notice.since > 0.0);
        let restored = library::read_snapshot(snapshot).and_then(|(save, claims)| self.restore(save, claims));
        // A snapshot does not say that the answers were hidden.
        if restored.is_ok() && Link::read(link).is_ok_and(|link| link.is_quiz) {
            self.tell_game(&Input::Action(Action::Quiz));
        }
        let is_menu = link.trim_start_matches('#').is_empty();
        let result: Result<(), Error> =
            restored.or_else(|_| if is_menu { Ok(()) } else { self.open(&Opening::linked(link)?) });

        if is_menu || result.is_err() {
            self.dialogs.clear();
            self.show_menu();
        }
        if let Err(error) = result {
            self.alert(format!("Cannot open this address: {error}"));
        }
    }

    /// Closes the topmost dialog, the editor or the enlarged tree.
    pub fn uncover(&mut self) {
        self.receive(Input::Action(Action::Back));
    }
}
