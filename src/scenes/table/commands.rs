//! The table's buttons that no view has room for. They are under More, and their keys work everywhere.

use plytree_core::Player;
use plytree_formats::record::Seat;
use plytree_games::describe::wording::player_name;

use super::play::PlayAction;
use super::{Mode, Table, TableAction};
use crate::boards::Board;
use crate::scenes::{Command, Settings, bar};
use crate::ui::{Button, Chord, Screen};

pub(super) fn new_button() -> Button {
    Button::new("New", 'n', TableAction::New)
}

impl<G: Board> Table<G> {
    pub(super) fn undo_button(&self) -> Button {
        Button::new("Undo", Chord::ctrl('z'), PlayAction::Undo).enabled(self.play.last_move().is_some())
    }

    pub(super) fn redo_button(&self) -> Button {
        Button::new("Redo", Chord::ctrl('y'), PlayAction::Redo)
            .enabled(self.play.can_redo() && !self.play.swap2.is_choosing())
    }

    /// The hint, or in the computer's turn its pause.
    pub(super) fn hint_button(&self) -> Button {
        let play = &self.play;
        match play.is_computers_turn() {
            true if play.is_paused => Button::new("Go on", ' ', PlayAction::Pause).primary(),
            true if !play.has_human() => Button::new("Pause", ' ', PlayAction::Pause),
            _ if play.may_go_second() => Button::new("Go second", '2', PlayAction::GoSecond),
            // The best move is no help where the other player may take it over.
            _ => Button::new("Hint", 'h', PlayAction::Hint)
                .enabled(play.seat() == Some(Seat::Human) && play.swap2.stage.is_none()),
        }
    }

    pub(super) fn values_button(&self, settings: &Settings) -> Button {
        Button::new("Values", 'v', TableAction::ToggleValues).switch(self.shows_values(settings))
    }

    pub(super) fn bring_back_button(&self) -> Button {
        Button::new("Last game", 'l', Command::BringBack).enabled(self.can_bring_back)
    }

    /// In a game that can follow the pointer. It is ticked only while this one does.
    pub(super) fn pointer_switch(&self, settings: &Settings, screen: Screen) -> Option<Button> {
        let name = "New game on entering";
        let label = if screen.is_compact() { "New on entering" } else { name };
        let switch = Button::new(label, 'p', TableAction::ToggleFollowPointer).named(name);
        (self.features().follows_pointer && !screen.is_touch)
            .then(|| switch.switch(self.clears_with_pointer(settings, screen)))
    }

    fn overlay_buttons(&self, settings: &Settings) -> Vec<Button> {
        if !self.game().info().has_overlays {
            return Vec::new();
        }
        let time = format!("{} s", settings.thinking_seconds());
        vec![
            Button::new("Numbers", 'o', TableAction::ToggleNumbers).switch(settings.shows_numbers),
            Button::new("Threats", 'x', TableAction::ToggleThreats).switch(settings.shows_threats),
            Button::new(format!("Think {time}"), 'i', TableAction::NextThinkingTime)
                .named(format!("Thinking time, {time}")),
        ]
    }

    fn game_commands(&self, settings: &Settings, screen: Screen) -> Vec<Button> {
        let goes_on = self.play.seat().is_some();
        let mut commands = vec![
            new_button(),
            self.bring_back_button(),
            self.redo_button(),
            Button::new("Random move", 'r', PlayAction::RandomMove).enabled(goes_on && !self.play.swap2.is_choosing()),
            self.values_button(settings),
            Button::new("Edit", 'e', TableAction::Edit).enabled(self.has_editor),
            Button::new("Puzzles", 'z', TableAction::Puzzles),
            Button::new("Quiz", 'q', TableAction::Quiz).enabled(goes_on),
        ];
        commands.extend([bar::main_file_commands(), bar::file_commands(screen)].concat());
        commands.extend(self.overlay_buttons(settings));
        commands.extend(self.pointer_switch(settings, screen));
        let seat = |player: Player| {
            Button::keyless(format!("Player {}", player_name(self.game(), player)), TableAction::ChooseSeat(player))
        };
        commands.extend(Player::BOTH.map(seat).into_iter().filter(|_| self.is_in_tree(settings)));
        commands
    }

    pub(super) fn more_menu(&self, settings: &Settings, screen: Screen) -> Vec<Button> {
        let file_commands = || [bar::main_file_commands(), bar::file_commands(screen)].concat();
        let mut commands = match &self.mode {
            Mode::Steps(steps) => [steps.commands(self.features().has_mirrors, screen), file_commands()].concat(),
            Mode::Review(review) => [review.commands(&self.oracle), file_commands()].concat(),
            // Its export would show the answer.
            Mode::Puzzle(_) => {
                file_commands().into_iter().filter(|button| !button.action.is(Command::Export)).collect()
            }
            _ => self.game_commands(settings, screen),
        };
        commands.push(bar::help_button());
        commands
    }
}
