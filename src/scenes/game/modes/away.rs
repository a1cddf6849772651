//! The empty window while the pointer is outside it, in a game that is dealt anew when the pointer comes back.

use plytree_draw::theme::MUTED;
use plytree_draw::{Align, Style};

use crate::boards::Board;
use crate::scenes::game::board::buttons;
use crate::scenes::game::controller::{Controller, Mode};
use crate::scenes::game::session::Session;
use crate::scenes::keys::{self, KeyHelp};
use crate::scenes::{Command, Context, Progress, Settings};
use crate::ui::{Frame, Input, Role};

const MESSAGE: &str = "Bring the pointer back for a new game, or press a key to go on with this one.";

pub struct AwayMode;

impl<G: Board> Controller<G> for AwayMode {
    fn mode(&self) -> Mode {
        Mode::Away
    }

    fn update(&mut self, input: &Input, session: &mut Session<G>, context: &mut Context) -> Option<Mode> {
        match input {
            // Sharing a link has pinned the game, if it no longer follows the pointer.
            Input::PointerEntered if session.follows_pointer(&context.settings, context.screen) => {
                session.deal(context)
            }
            // Whoever plays by keyboard or touch gets back the game that the pointer took away.
            Input::PointerEntered | Input::Key(_) | Input::Action(_) => {}
            _ => return None,
        }
        Some(Mode::last_used(&context.settings))
    }

    fn draw(&self, session: &Session<G>, _settings: &Settings, frame: &mut Frame) {
        frame.status = MESSAGE.to_owned();
        let mut area = frame.screen.rect().inset(24.0, 0.0).at_most(600.0, 60.0);
        frame.paragraph(&mut area, Align::Centre, Style::regular(14.0, MUTED), MESSAGE);
        frame.region(frame.screen.rect(), Role::Button, "Go on with this game", Command::Back);
        if session.progress() == Progress::Fresh {
            buttons::last_game(session).bind(frame);
        }
    }

    fn key_help(&self) -> Vec<KeyHelp> {
        vec![keys::EXPORT]
    }
}
