//! What the app asks of the table: its save, its link, its commands and its pictures.

use plytree_core::{Error, Options};
use plytree_formats::link::{Link, View};
use plytree_formats::record::{Save, Seat};

use super::{Mode, Table, TableAction, preview};
use crate::boards::Board;
use crate::scenes::exercise::Exercise;
use crate::scenes::explore::Sources;
use crate::scenes::keys::KeyHelp;
use crate::scenes::voice::Voice;
use crate::scenes::{Context, Exhibit, GameScene, Preview, Progress, Scene, Settings};
use crate::ui::{Button, Input, Screen};

impl<G: Board> GameScene for Table<G> {
    fn name(&self) -> &'static str {
        self.game().name()
    }

    fn save(&self) -> Save {
        Save::of(&self.play.record)
    }

    fn rules(&self) -> Options {
        self.game().write_setup(self.play.record.start()).0.among(&self.game().options())
    }

    fn as_typed(&self) -> String {
        self.play.record.line().to_string()
    }

    fn link(&self) -> Link {
        let mut link = self.play.record.line().link();
        link.view.is_quiz = matches!(self.mode, Mode::Puzzle(_));
        if let Mode::Steps(position) = &self.mode {
            (link.view.step, link.search) =
                (Some(position.steps.step()), position.steps.material.options(position.steps.method()));
        }
        link
    }

    fn is_covered(&self) -> bool {
        // A puzzle has an address of its own.
        !matches!(self.mode, Mode::Game | Mode::Cleared | Mode::Puzzle(_))
    }

    fn progress(&self) -> Progress {
        self.play.progress
    }

    fn preview(&self) -> Preview {
        preview(&self.play.record)
    }

    fn explanation(&self) -> Vec<String> {
        if let Mode::Steps(_) = self.mode { Exercise::explanation() } else { self.play.record.game().explanation() }
    }

    fn keys(&self, settings: &Settings, screen: Screen) -> Vec<KeyHelp> {
        self.key_help(settings, screen)
    }

    fn commands(&self, settings: &Settings, screen: Screen) -> Vec<Button> {
        self.more_menu(settings, screen)
    }

    fn exhibits(&self, settings: &Settings) -> Vec<Exhibit> {
        vec![match &self.mode {
            Mode::Steps(steps) => steps.steps.exhibit(),
            _ => self.explorer.exhibit(&Sources {
                oracle: &self.oracle,
                voice: Voice::new(self.game(), [Seat::Human; 2]),
                settings,
                preview: None,
            }),
        }]
    }

    fn show(&mut self, view: View, search: &Options, context: &mut Context) -> Result<(), Error> {
        if view.is_quiz {
            self.update(&Input::Action(TableAction::Quiz.into()), context);
        } else if view.step.is_some() || *search != Options::new() {
            self.enter(self.steps(search)?);
        }
        if let Mode::Steps(position) = &mut self.mode {
            position.steps.go_to(view.step.unwrap_or(0));
        }
        Ok(())
    }

    fn pin(&mut self) {
        self.is_pinned = true;
    }

    fn set_can_bring_back(&mut self, can: bool) {
        self.can_bring_back = can;
    }
}
