//! The screen of one game.
//!
//! A [`Session`] holds the game, and one [`Controller`] at a time shows it and takes the input: there is one for
//! each [`Mode`]. This file switches between them, and gives them all the commands for files.

mod board;
mod comments;
mod controller;
mod game_scene;
mod modes;
mod panel;
mod passage;
mod preview;
mod session;
mod status;
mod tabs;

pub(super) use comments::heading;
use controller::{Controller, Mode, Show};
use modes::{AwayMode, EditorMode, PlayMode, PuzzleMode, ReviewMode, StepsMode, TreeMode};
pub(super) use preview::{preview, rules_in_words};
use session::Session;
pub(super) use session::{NextGame, first_seats, seats_for_mover};

use plytree_core::Options;
use plytree_formats::record::Record;

use super::explore::Explorer;
use super::puzzles::PuzzleSource;
use super::{Command, Context, Effect, Progress, Scene, Settings, bar};
use crate::boards::Board;
use crate::jobs::Answer;
use crate::ui::{Button, Frame, Input, Screen, widgets};

pub struct GameScreen<G: Board> {
    session: Session<G>,
    controller: Box<dyn Controller<G>>,
    /// For each try, the review or the puzzle that it was begun from, just as it was left.
    waiting: Vec<Box<dyn Controller<G>>>,
}

impl<G: Board> GameScreen<G> {
    /// Opens in Play or in Tree, whichever was used last.
    pub fn new(record: Record<G>, progress: Progress, context: &mut Context) -> Self {
        let session = Session::new(record, progress, context);
        let mut screen = GameScreen { session, controller: Box::new(PlayMode), waiting: Vec::new() };
        screen.switch_to(Mode::last_used(&context.settings), context);
        screen
    }

    /// A game that has just been dealt.
    pub(super) fn new_game(record: Record<G>, next_game: NextGame<G::State>, context: &mut Context) -> Self {
        let screen = GameScreen::new(record, Progress::Fresh, context).followed_by(next_game);
        screen.session.close_draft(&mut context.settings);
        screen
    }

    pub(super) fn puzzle(record: Record<G>, series: PuzzleSource, context: &mut Context) -> Self {
        let mut session = Session::new(record, Progress::Fresh, context);
        session.pin();
        let controller = Box::new(PuzzleMode::new(Some(series), &session));
        GameScreen { session, controller, waiting: Vec::new() }
    }

    /// For a game from a save, which goes on as it was left.
    pub(super) fn resumed(mut self, context: &mut Context) -> Self {
        self.session.credit_moves_to_seats();
        if self.session.draft(&context.settings).is_some_and(|draft| draft.is_open) {
            self.switch_to(Mode::Editor, context);
        }
        self
    }

    pub(super) fn followed_by(mut self, next_game: NextGame<G::State>) -> Self {
        self.session.set_next_game(next_game);
        self
    }

    pub fn explorer_mut(&mut self) -> &mut Explorer<G> {
        &mut self.session.explorer
    }

    /// Does nothing if this game or position has no such mode.
    fn switch_to(&mut self, mode: Mode, context: &mut Context) {
        if matches!(mode, Mode::Play | Mode::Tree) {
            context.settings.shows_tree = mode == Mode::Tree;
        }
        self.waiting.truncate(self.session.practice_depth());
        if mode == self.controller.mode() {
            return;
        }
        let origin = self.session.practice_origin().map(Mode::from);
        if origin == Some(mode)
            && let Some(waiting) = self.waiting.pop()
        {
            self.session.return_from_practice(context);
            self.controller = waiting;
        } else if let Some(controller) = self.controller_for(mode, &context.settings) {
            let left = std::mem::replace(&mut self.controller, controller);
            if self.waiting.len() < self.session.practice_depth() {
                self.waiting.push(left);
            }
        }
    }

    fn controller_for(&self, mode: Mode, settings: &Settings) -> Option<Box<dyn Controller<G>>> {
        let session = &self.session;
        Some(match mode {
            Mode::Steps | Mode::Puzzle if session.is_over() => return None,
            Mode::Play => Box::new(PlayMode),
            Mode::Tree => Box::new(TreeMode { is_enlarged: false }),
            Mode::EnlargedTree => Box::new(TreeMode { is_enlarged: true }),
            Mode::Editor => Box::new(EditorMode::new(session, settings)?),
            Mode::Steps => Box::new(StepsMode::new(session, &Options::new()).ok()?),
            Mode::Review | Mode::ReviewOfTry => Box::new(ReviewMode::new(session)?),
            Mode::Puzzle => Box::new(PuzzleMode::new(None, session)),
            Mode::Away => Box::new(AwayMode),
        })
    }

    /// Save, Open, Share and the like, and Help. Every mode has them.
    fn common_commands(&self, screen: Screen) -> Vec<Button> {
        let all = bar::main_file_commands().into_iter().chain(bar::file_commands(screen));
        let mut commands: Vec<Button> = all.filter_map(|button| self.controller.adapt_file_command(button)).collect();
        commands.push(bar::help_button());
        commands
    }
}

impl<G: Board> Scene for GameScreen<G> {
    fn update(&mut self, input: &Input, context: &mut Context) {
        let next_mode = if let Some(Show(mode)) = input.action() {
            Some(mode)
        } else if input.is(Command::Back) {
            self.controller.cancel(&mut context.settings);
            Some(Mode::last_used(&context.settings))
        } else {
            self.controller.update(input, &mut self.session, context)
        };
        if let Some(mode) = next_mode {
            self.switch_to(mode, context);
        }
        self.controller.advance(&mut self.session, context);
    }

    fn receive(&mut self, answer: &Answer, context: &mut Context) {
        if let Some(cause) = self.session.searches.receive(answer) {
            context.effects.push(Effect::Alert(format!("The search failed: {cause}")));
        }
        self.controller.advance(&mut self.session, context);
    }

    fn rest(&mut self, context: &mut Context) {
        self.session.stop_searches(context);
    }

    fn view(&self, settings: &Settings, frame: &mut Frame) {
        // These keys come first, so that a board may take one over.
        widgets::bind_all(&self.common_commands(frame.screen), frame);
        if !frame.screen.is_embedded {
            widgets::bind_all(&self.controller.commands(&self.session, settings, frame.screen), frame);
        }
        self.controller.draw(&self.session, settings, frame);
    }
}
