//! What the app asks of the game screen: its save, its link, its commands and its pictures.

use plytree_core::{Error, Options};
use plytree_formats::link::{Link, View};
use plytree_formats::record::Save;

use super::controller::Mode;
use super::modes::{ReviewMode, StepsMode};
use super::{GameScreen, preview};
use crate::boards::Board;
use crate::scenes::explore::Sources;
use crate::scenes::keys::{self, KeyHelp};
use crate::scenes::perspective::Perspective;
use crate::scenes::{Context, ExportPicture, GameScene, Preview, Progress, Settings};
use crate::ui::{Button, Screen};

impl<G: Board> GameScene for GameScreen<G> {
    fn name(&self) -> &'static str {
        self.session.game().name()
    }

    fn save(&self) -> Save {
        self.session.save()
    }

    fn rules(&self) -> Options {
        preview::unusual_rules(self.session.record())
    }

    fn as_typed(&self) -> String {
        self.session.record().line().to_string()
    }

    fn link(&self) -> Link {
        let mut link = self.session.link();
        self.controller.describe_in(&mut link);
        link
    }

    fn is_covered(&self) -> bool {
        match self.controller.mode() {
            Mode::EnlargedTree | Mode::Editor | Mode::Steps | Mode::Review | Mode::ReviewOfTry => true,
            // A puzzle has an address of its own.
            Mode::Play | Mode::Tree | Mode::Away | Mode::Puzzle => false,
        }
    }

    fn progress(&self) -> Progress {
        self.session.progress()
    }

    fn preview(&self) -> Preview {
        preview(self.session.record())
    }

    fn explanation(&self) -> Vec<String> {
        self.controller.explanation(&self.session)
    }

    fn keys(&self, _settings: &Settings, screen: Screen) -> Vec<KeyHelp> {
        [keys::FIRST.to_vec(), self.controller.key_help(), keys::last(screen.is_browser)].concat()
    }

    fn commands(&self, settings: &Settings, screen: Screen) -> Vec<Button> {
        [self.controller.commands(&self.session, settings, screen), self.common_commands(screen)].concat()
    }

    fn export_pictures(&self, settings: &Settings) -> Vec<ExportPicture> {
        if let Some(picture) = self.controller.picture() {
            return vec![picture];
        }
        let perspective = Perspective::neutral(self.session.game());
        let sources = Sources { searches: &self.session.searches, perspective, settings, preview: None };
        vec![self.session.explorer.export_picture(&sources)]
    }

    fn show(&mut self, view: View, search: &Options, context: &mut Context) -> Result<(), Error> {
        let asks_for_steps = view.step.is_some() || *search != Options::new();
        if view.is_quiz {
            self.switch_to(Mode::Puzzle, context);
        } else if let Some(number) = view.review
            && let Some(review) = ReviewMode::new(&self.session)
        {
            self.controller = Box::new(review.opened_at(number));
        } else if asks_for_steps && !self.session.is_over() {
            let mut steps = StepsMode::new(&self.session, search)?;
            steps.go_to(view.step.unwrap_or(0));
            self.controller = Box::new(steps);
        }
        Ok(())
    }

    fn pin(&mut self) {
        self.session.pin();
    }

    fn set_can_bring_back(&mut self, can: bool) {
        self.session.has_previous_game = can;
    }
}
