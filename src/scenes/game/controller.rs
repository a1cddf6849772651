//! What a mode of the game screen has to provide.

use plytree_formats::link::Link;

use super::session::{Origin, Session};
use crate::boards::Board;
use crate::scenes::keys::KeyHelp;
use crate::scenes::{Context, ExportPicture, Settings};
use crate::ui::{Button, Frame, Input, Screen, ViewAction};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Play,
    Tree,
    /// The tree in the whole window.
    EnlargedTree,
    Editor,
    Steps,
    Review,
    /// Opens Review on the try that is under way, where `Review` would lead back from it.
    ReviewOfTry,
    Puzzle,
    /// The pointer has left the window, and nothing happens until it is back.
    Away,
}

impl Mode {
    /// Play or Tree. The other modes go back to it.
    pub fn last_used(settings: &Settings) -> Mode {
        if settings.shows_tree { Mode::Tree } else { Mode::Play }
    }
}

impl From<Origin> for Mode {
    fn from(origin: Origin) -> Mode {
        match origin {
            Origin::Review => Mode::Review,
            Origin::Puzzle => Mode::Puzzle,
        }
    }
}

/// The action that switches to a mode.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Show(pub Mode);

impl ViewAction for Show {}

/// One mode: its own state, its actions and its picture. It changes the game only through the session.
pub trait Controller<G: Board> {
    fn mode(&self) -> Mode;

    /// Returns the mode to switch to, if any.
    fn update(&mut self, input: &Input, session: &mut Session<G>, context: &mut Context) -> Option<Mode>;

    /// Follows every input and every answer. Does what was waiting, and asks for the searches that are still needed.
    fn advance(&mut self, session: &mut Session<G>, context: &mut Context) {
        session.stop_searches(context);
    }

    /// The user leaves with Esc or Back.
    fn cancel(&mut self, _settings: &mut Settings) {}

    fn draw(&self, session: &Session<G>, settings: &Settings, frame: &mut Frame);

    /// Its own part of the More menu. Their keys work while the menu is closed too.
    fn commands(&self, _session: &Session<G>, _settings: &Settings, _screen: Screen) -> Vec<Button> {
        Vec::new()
    }

    /// Changes or withholds one of the commands that all modes have.
    fn adapt_file_command(&self, button: Button) -> Option<Button> {
        Some(button)
    }

    /// Its own part of the keys that Help lists.
    fn key_help(&self) -> Vec<KeyHelp>;

    /// The text of Help.
    fn explanation(&self, session: &Session<G>) -> Vec<String> {
        session.game().explanation()
    }

    /// Adds how the game is shown to a link to it.
    fn describe_in(&self, _link: &mut Link) {}

    /// What Export offers, if that is not the game tree.
    fn picture(&self) -> Option<ExportPicture> {
        None
    }
}
