//! The card with the message, the board and the controls.

use super::status::Status;
use super::{Table, move_list};
use crate::Player;
use crate::boards::{Board, BoardView, Shows};
use crate::record::Seat;
use crate::scenes::Settings;
use crate::search::Level;
use crate::ui::theme::MUTED;
use crate::ui::widgets::{self, GAP};
use crate::ui::{Action, Align, Button, Chord, Frame, Rect, Screen, Style, Tone, progress};
use crate::words::{capitalised, player_name};

const CONTROLS_WIDTH: f32 = 340.0;
const QUIET_SECONDS: f64 = 0.3;

/// Splits a card into the message, the board and the room for `controls` pixels of controls.
pub(super) fn split(card: Rect, controls: f32, screen: Screen) -> (Rect, Rect, Rect) {
    let mut area = card.inset(screen.padding(), if screen.is_compact() { 6.0 } else { 14.0 });
    let message = Status::height(screen.is_compact());
    let board_if_stacked = (area.h - message - controls).min(area.w);
    let board_if_beside = (area.w - CONTROLS_WIDTH).min(area.h);
    if board_if_beside > board_if_stacked {
        let side = area.cut_right(CONTROLS_WIDTH);
        let mut side = side.at_most(side.w, message + controls + 12.0);
        area.cut_right(screen.padding());
        return (side.cut_top(message), area, side.cut_bottom(controls));
    }
    let (message, controls) = (area.cut_top(message), area.cut_bottom(controls));
    area.cut_bottom(if screen.is_compact() { 0.0 } else { 8.0 });
    (message, area, controls)
}

impl<G: Board> Table<G> {
    /// Undo, redo, and either the hint or the computer's pause.
    pub(super) fn move_buttons(&self) -> Vec<Button> {
        let play = &self.play;
        let third = match play.is_computers_turn() {
            true if play.is_paused => Button::new("Go on", ' ', Action::Pause).primary(),
            true if !play.has_human() => Button::new("Pause", ' ', Action::Pause),
            _ => Button::new("Hint", 'h', Action::Hint).enabled(play.seat() == Some(Seat::Human)),
        };
        vec![
            Button::new("Undo", Chord::ctrl('z'), Action::Undo).enabled(play.last_move().is_some()),
            Button::new("Redo", Chord::ctrl('y'), Action::Redo).enabled(play.can_redo()),
            third,
        ]
    }

    pub(super) fn view_buttons(&self, settings: &Settings, screen: Screen) -> Vec<Button> {
        let mut buttons = vec![
            Button::new("Random move", 'r', Action::RandomMove).enabled(self.play.seat().is_some()),
            Button::new("Values", 'v', Action::ToggleValues).switch(settings.shows_values),
        ];
        buttons.extend(
            (!screen.has_tabs()).then(|| Button::new("Tree", 't', Action::ToggleTree).switch(settings.shows_tree)),
        );
        buttons
    }

    pub(super) fn overlay_buttons(&self, settings: &Settings) -> Vec<Button> {
        if !self.game().manner().has_overlays {
            return Vec::new();
        }
        let time = format!("{} s", settings.thinking_seconds());
        vec![
            Button::new("Numbers", 'o', Action::ToggleNumbers).switch(settings.shows_numbers),
            Button::new("Threats", 'x', Action::ToggleThreats).switch(settings.shows_threats),
            Button::new(format!("Think {time}"), 'i', Action::NextThinkingTime).named(format!("Thinking time, {time}")),
        ]
    }

    pub(super) fn bring_back_button(&self) -> Button {
        Button::new("Last game", 'l', Action::BringBack).enabled(self.can_bring_back)
    }

    fn button_rows(&self, settings: &Settings, screen: Screen) -> Vec<Vec<Button>> {
        let mut rows = vec![self.move_buttons(), self.view_buttons(settings, screen)];
        if screen.is_compact() {
            let values = rows.swap_remove(1).swap_remove(1);
            rows[0].extend([values, Button::new("New", 'n', Action::New)]);
        } else if self.game().manner().has_overlays {
            // A third row would take its height from the board.
            let random = rows[1].remove(0);
            rows[0].push(random);
            rows[1].extend(self.overlay_buttons(settings));
        }
        if self.play.record.game().follows_pointer(self.play.record.start()) && !screen.is_touch {
            let switch =
                Button::new("New game on entering", 'p', Action::ToggleFollowPointer).switch(settings.follows_pointer);
            rows.push(vec![switch, self.bring_back_button()]);
        }
        rows
    }

    pub(super) fn draw_panel(&self, card: Rect, settings: &Settings, frame: &mut Frame) {
        let screen = frame.screen;
        let rows = self.button_rows(settings, screen);
        let step = screen.control_height() + if screen.is_compact() { 4.0 } else { GAP };
        let is_roomy = !screen.is_compact() && !self.game().manner().is_tall && card.h >= 660.0;
        let list =
            if is_roomy { 2.0 * move_list::row_height(screen) + 30.0 } else { move_list::row_height(screen) + 2.0 };
        let (message, board, mut controls) = split(card, (rows.len() + 2) as f32 * step + list, screen);
        widgets::card(card, frame);
        Status { progress: self.proving(settings, frame), ..Status::of(&self.play, &self.oracle) }.draw(message, frame);
        self.draw_board(board, settings, frame);
        for player in Player::BOTH {
            self.draw_seats(player, controls.cut_top(step).cut_bottom(screen.control_height()), frame);
        }
        for row in rows {
            widgets::fill_row(&row, controls.cut_top(step).cut_bottom(screen.control_height()), frame);
        }
        controls.cut_top(GAP);
        if is_roomy {
            frame.text(controls.cut_top(28.0), Align::Left, Style::bold(13.0, MUTED), "Moves");
        }
        move_list::draw(&self.play.record, controls, frame);
    }

    /// How far the values of the moves have come, once they keep the user waiting.
    fn proving(&self, settings: &Settings, frame: &Frame) -> Option<(usize, usize)> {
        let is_late = frame.now >= self.play.changed_at + QUIET_SECONDS;
        self.oracle
            .progress(self.play.record.state())
            .filter(|_| is_late && (settings.shows_values || self.play.wants_hint))
    }

    /// The move that the pointer or the focus is on, on the board or in the tree.
    pub(super) fn preview_move(&self, hover: Option<Action>) -> Option<G::Move> {
        let record = &self.play.record;
        match hover? {
            Action::Spot(spot) if self.play.computer_task().is_none() => record.game().pick(record.state(), spot).ok(),
            Action::Node(id) => self.explorer.move_at(id),
            _ => None,
        }
    }

    fn draw_board(&self, area: Rect, settings: &Settings, frame: &mut Frame) {
        let (play, voice) = (&self.play, self.voice());
        let (game, state) = (play.record.game(), play.record.state());
        let guess = self.oracle.guess(state);
        let hints = self.oracle.best_moves(state).filter(|best| !best.is_empty()).unwrap_or(guess.as_slice());
        let label = |mv: G::Move| {
            let value = settings.shows_values.then(|| self.oracle.value(&game.play(state, mv))).flatten();
            value.map(|value| voice.label(value, play.mover().other(), true))
        };
        let part = if play.was_played { progress(play.changed_at, frame.now) } else { 1.0 };
        frame.is_moving |= part < 1.0;
        let view = BoardView {
            played: &play.record.line().moves,
            last_move: play.last_move().map(|mv| (mv, part)),
            label: &label,
            hints: if play.wants_hint { hints } else { &[] },
            preview: self.preview_move(frame.hover),
            aim: play.aim,
            shows: Shows {
                moves: true,
                theory: settings.shows_values,
                numbers: settings.shows_numbers,
                threats: settings.shows_threats,
            },
            ..BoardView::bare(play.record.start(), state)
        };
        game.draw(&view, area, frame);
    }

    /// The side's name steps through the seats by key; each seat is one click.
    fn draw_seats(&self, player: Player, mut row: Rect, frame: &mut Frame) {
        let (name, tone) = (player_name(self.game(), player), Tone::Of(player));
        let (mut head, key) =
            (row.cut_left(if frame.screen.is_touch { 34.0 } else { 50.0 }), ['j', 'k'][player.index()]);
        let width = frame.text(
            head,
            Align::Left,
            Style::bold(if self.game().manner().is_personal { 14.0 } else { 16.0 }, tone.strong()),
            self.game().manner().short_names[player.index()],
        );
        head.cut_left(width);
        head.cut_right(8.0);
        if !frame.screen.is_touch {
            frame.text(head, Align::Right, Style::regular(12.0, MUTED), &key.to_uppercase().to_string());
        }
        frame.bind(key, Action::NextSeat(player));
        for (seat, place) in Seat::ALL.into_iter().zip(row.columns(Seat::ALL.len(), 4.0)) {
            let is_strong = seat == Seat::Computer(Level::Perfect) && self.game().is_beyond_solving();
            let level = if is_strong { "strong" } else { seat.name() };
            let button =
                Button::keyless(capitalised(level), Action::Sit(player, seat)).named(format!("{name}: {level}"));
            button.choice(self.play.record.seats()[player.index()] == seat, tone).draw(place, frame);
        }
    }
}
