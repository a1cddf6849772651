//! Lays out the table: the bar, the board's card and the tree's card.

use super::{LONE_CARD_WIDTH, Mode, PlayAction, Table, TableAction};
use crate::boards::Board;
use crate::scenes::bar::{self, Bar};
use crate::scenes::explore::{Sources, TreeRequest};
use crate::scenes::{Command, Settings};
use crate::ui::theme::MUTED;
use crate::ui::{Action, Align, Button, Chord, Frame, Key, Rect, Role, Screen, Style, Tone};

impl<G: Board> Table<G> {
    /// Where the board's card and the tree's card are, if they are shown.
    pub(super) fn cards(&self, settings: &Settings, screen: Screen) -> (Option<Rect>, Option<Rect>) {
        let mut body = bar::body(screen);
        match self.mode {
            Mode::Tree => (None, Some(body)),
            _ if screen.has_tabs() || !settings.shows_tree => (Some(body.at_most(LONE_CARD_WIDTH, body.h)), None),
            _ => {
                let is_large = self.features().is_large;
                let width = if is_large {
                    (body.w * 0.44).clamp(440.0, body.h.max(560.0))
                } else {
                    (body.w * 0.3).clamp(400.0, 560.0)
                };
                let board = body.cut_left(width.round());
                body.cut_left(screen.margin());
                (Some(board), Some(body))
            }
        }
    }

    /// The commands that the bar shows if it has room, in the order they claim it.
    fn bar_commands(&self) -> Vec<Button> {
        let [review, steps, quiz] = self.lesson_buttons();
        vec![
            Button::new("New", 'n', TableAction::New),
            review,
            steps,
            Button::new("Save", Chord::ctrl('s'), Command::Save),
            Button::new("Open", Chord::ctrl('o'), Command::Open),
            Button::new("Share", 'u', Command::Share),
            Button::new("Edit", 'e', TableAction::Edit).enabled(self.has_editor),
            bar::help_button(),
            quiz,
            bar::export_button(),
        ]
    }

    pub(super) fn all_commands(&self, settings: &Settings, screen: Screen) -> Vec<Button> {
        let mut commands = [self.bar_commands(), bar::file_commands(screen)].concat();
        commands.push(self.bring_back_button());
        commands.extend(self.view_buttons(settings, screen));
        commands.extend(self.overlay_buttons(settings));
        commands
    }

    pub(super) fn draw(&self, settings: &Settings, frame: &mut Frame) {
        let (board, tree) = self.cards(settings, frame.screen);
        let buttons = [self.all_commands(settings, frame.screen), self.move_buttons()].concat();
        buttons.iter().for_each(|button| button.bind(frame));
        frame.bind(Chord::ctrl('z').with_shift(), PlayAction::Redo);
        frame.bind(Key::Home, PlayAction::GoTo(self.play.record.history().root()));
        self.play.record.ahead().last().into_iter().for_each(|end| frame.bind(Key::End, PlayAction::GoTo(end)));
        let record = &self.play.record;
        record
            .history()
            .parent(record.cursor())
            .into_iter()
            .for_each(|before| frame.bind(',', PlayAction::GoTo(before)));
        record.ahead().take(1).for_each(|after| frame.bind('.', PlayAction::GoTo(after)));
        frame.bind('w', if board.is_some() { Action::from(TreeRequest::Enlarge) } else { Command::Back.into() });
        frame.is_moving |= self.play.computer_task().is_some();
        self.draw_bar(board.is_some(), frame);
        match board {
            Some(card) => self.draw_panel(card, settings, frame),
            None => frame.status = format!("The game tree of {}.", self.game().info().title),
        }
        if let Some(card) = tree {
            let preview = self.hovered_on_board(frame);
            self.explorer.draw(
                card,
                &Sources { oracle: &self.oracle, voice: self.voice(), settings, preview },
                board.is_some(),
                frame,
            );
        }
    }

    fn draw_bar(&self, shows_board: bool, frame: &mut Frame) {
        let back = if shows_board {
            Button::new("Menu", Key::Escape, Command::Menu)
        } else {
            Button::new("Back", Key::Escape, Command::Back)
        };
        let mut fixed = vec![Button::new("More", Key::Function(2), Command::More)];
        if frame.screen.has_tabs() {
            // The key is shown on the tab that it leads to.
            let tab = |label: &str, action: Action, is_shown: bool| {
                let button = if is_shown { Button::keyless(label, action) } else { Button::new(label, 't', action) };
                button.choice(is_shown, Tone::Draw)
            };
            fixed.splice(
                0..0,
                [
                    tab("Board", Command::Back.into(), shows_board),
                    tab("Tree", TreeRequest::Enlarge.into(), !shows_board),
                ],
            );
        }
        // A compact board has its own New, and no other way to Share in one step.
        let mut optional = self.bar_commands();
        if frame.screen.is_compact() {
            optional.retain(|button| !button.action.is(TableAction::New));
            let share = optional.iter().position(|button| button.action.is(Command::Share)).unwrap_or(0);
            optional[..=share].rotate_right(1);
        }
        Bar {
            back: Some(back),
            title: self.game().info().title,
            subtitle: &self.play.record.game().summary(),
            optional,
            fixed,
        }
        .draw(frame);
    }

    pub(super) fn draw_cleared(&self, frame: &mut Frame) {
        frame.status = "Bring the pointer back for a new game, or press a key to go on with this one.".to_owned();
        let mut area = frame.screen.rect().inset(24.0, 0.0).at_most(600.0, 60.0);
        frame.paragraph(&mut area, Align::Centre, Style::regular(14.0, MUTED), &frame.status.clone());
        frame.region(frame.screen.rect(), Role::Button, "Go on with this game", Command::Back);
        frame.bind(Chord::ctrl('s'), Command::Save);
        if self.play.progress == crate::scenes::Progress::Fresh {
            self.bring_back_button().bind(frame);
        }
    }
}
