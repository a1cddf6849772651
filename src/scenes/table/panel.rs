//! The card with the message, the board and the controls.

use super::play::PlayAction;
use super::status::Status;
use super::{Table, TableAction, move_list};
use crate::Player;
use crate::boards::wording::player_name;
use crate::boards::{Board, BoardAction, BoardView, Shows};
use crate::record::Seat;
use crate::scenes::{Command, Settings};
use crate::search::Level;
use crate::ui::theme::MUTED;
use crate::ui::widgets::{self, GAP};
use crate::ui::{Align, Button, Chord, Frame, Rect, Screen, Style, Tone, TreeAction, progress};
use crate::words::capitalised;

const CONTROLS_WIDTH: f32 = 340.0;
const QUIET_SECONDS: f64 = 0.3;

/// The parts of a card with a board on it.
pub(super) struct Panel {
    pub message: Rect,
    pub board: Rect,
    pub controls: Rect,
}

impl Panel {
    /// `controls` is their height.
    pub fn of(card: Rect, controls: f32, screen: Screen) -> Panel {
        let mut area = card.inset(screen.padding(), if screen.is_compact() { 6.0 } else { 14.0 });
        let message = Status::height(screen.is_compact());
        let board_if_stacked = (area.h - message - controls).min(area.w);
        let board_if_beside = (area.w - CONTROLS_WIDTH).min(area.h);
        if board_if_beside > board_if_stacked {
            let side = area.cut_right(CONTROLS_WIDTH);
            let mut side = side.at_most(side.w, message + controls + 12.0);
            area.cut_right(screen.padding());
            return Panel { message: side.cut_top(message), board: area, controls: side.cut_bottom(controls) };
        }
        let (message, controls) = (area.cut_top(message), area.cut_bottom(controls));
        area.cut_bottom(if screen.is_compact() { 0.0 } else { 8.0 });
        Panel { message, board: area, controls }
    }
}

impl<G: Board> Table<G> {
    /// Undo, redo, and either the hint or the computer's pause.
    pub(super) fn move_buttons(&self) -> Vec<Button> {
        let play = &self.play;
        let third = match play.is_computers_turn() {
            true if play.is_paused => Button::new("Go on", ' ', PlayAction::Pause).primary(),
            true if !play.has_human() => Button::new("Pause", ' ', PlayAction::Pause),
            _ => Button::new("Hint", 'h', PlayAction::Hint).enabled(play.seat() == Some(Seat::Human)),
        };
        vec![
            Button::new("Undo", Chord::ctrl('z'), PlayAction::Undo).enabled(play.last_move().is_some()),
            Button::new("Redo", Chord::ctrl('y'), PlayAction::Redo).enabled(play.can_redo()),
            third,
        ]
    }

    pub(super) fn view_buttons(&self, settings: &Settings, screen: Screen) -> Vec<Button> {
        let mut buttons = vec![
            Button::new("Random move", 'r', PlayAction::RandomMove).enabled(self.play.seat().is_some()),
            Button::new("Values", 'v', TableAction::ToggleValues).switch(settings.shows_values),
        ];
        buttons.extend(
            (!screen.has_tabs()).then(|| Button::new("Tree", 't', TableAction::ToggleTree).switch(settings.shows_tree)),
        );
        buttons
    }

    pub(super) fn overlay_buttons(&self, settings: &Settings) -> Vec<Button> {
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

    pub(super) fn bring_back_button(&self) -> Button {
        Button::new("Last game", 'l', Command::BringBack).enabled(self.can_bring_back)
    }

    fn button_rows(&self, settings: &Settings, screen: Screen) -> Vec<Vec<Button>> {
        let mut rows = vec![self.move_buttons(), self.view_buttons(settings, screen)];
        if screen.is_compact() {
            let values = rows.swap_remove(1).swap_remove(1);
            rows[0].extend([values, Button::new("New", 'n', TableAction::New)]);
        } else if self.game().info().has_overlays {
            // A third row would take its height from the board.
            let random = rows[1].remove(0);
            rows[0].push(random);
            rows[1].extend(self.overlay_buttons(settings));
        }
        if self.features().follows_pointer && !screen.is_touch {
            let switch = Button::new("New game on entering", 'p', TableAction::ToggleFollowPointer)
                .switch(settings.follows_pointer);
            rows.push(vec![switch, self.bring_back_button()]);
        }
        rows
    }

    pub(super) fn draw_panel(&self, card: Rect, settings: &Settings, frame: &mut Frame) {
        let screen = frame.screen;
        let rows = self.button_rows(settings, screen);
        let step = screen.control_height() + if screen.is_compact() { 4.0 } else { GAP };
        let is_roomy = !screen.is_compact() && !self.game().info().is_tall && card.h >= 660.0;
        let list =
            if is_roomy { 2.0 * move_list::row_height(screen) + 30.0 } else { move_list::row_height(screen) + 2.0 };
        let Panel { message, board, mut controls } = Panel::of(card, (rows.len() + 2) as f32 * step + list, screen);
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
    pub(super) fn preview_move(&self, frame: &Frame) -> Option<G::Move> {
        match frame.hovered() {
            Some(TreeAction::Node(id)) => self.explorer.move_at(id),
            _ => self.hovered_on_board(frame),
        }
    }

    pub(super) fn hovered_on_board(&self, frame: &Frame) -> Option<G::Move> {
        let BoardAction::Spot(spot) = frame.hovered()? else { return None };
        self.game().pick(self.play.record.state(), spot).ok().filter(|_| self.play.computer_task().is_none())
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
            preview: self.preview_move(frame),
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
            Style::bold(if self.game().info().is_personal { 14.0 } else { 16.0 }, tone.strong()),
            self.game().info().short_names[player.index()],
        );
        head.cut_left(width);
        head.cut_right(8.0);
        if !frame.screen.is_touch {
            frame.text(head, Align::Right, Style::regular(12.0, MUTED), &key.to_uppercase().to_string());
        }
        frame.bind(key, PlayAction::NextSeat(player));
        for (seat, place) in Seat::ALL.into_iter().zip(row.columns(Seat::ALL.len(), 4.0)) {
            let is_strong = seat == Seat::Computer(Level::Perfect) && self.game().is_beyond_solving();
            let level = if is_strong { "strong" } else { seat.name() };
            let button =
                Button::keyless(capitalised(level), PlayAction::Sit(player, seat)).named(format!("{name}: {level}"));
            button.choice(self.play.record.seats()[player.index()] == seat, tone).draw(place, frame);
        }
    }
}
