//! The Play view: a big board, the two players, a message and the moves.

use plytree_core::Player;
use plytree_draw::theme::MUTED;
use plytree_draw::{Align, Rect, Style};

use super::status::Status;
use super::{Table, TableAction, move_list};
use crate::boards::Board;
use crate::scenes::{Settings, bar};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Frame};

const RULES_HEIGHT: f32 = 20.0;
const SPACING: f32 = 12.0;
/// A lower column has no cards.
const ROOMY_COLUMN: f32 = 520.0;

impl<G: Board> Table<G> {
    /// What the end of a game offers, of which the first is the main one. Before that, the choices of an opening.
    fn offers(&self) -> Vec<Button> {
        if self.play.seat().is_some() {
            return self.play.choice_buttons();
        }
        let review = Button::new("Review this game", 'y', TableAction::Review).enabled(self.play.last_move().is_some());
        let next = self
            .next_level()
            .map(|(_, seat)| Button::keyless(format!("Try {}", self.voice().seat_name(seat)), TableAction::MoveUp));
        let mut offers: Vec<Button> =
            next.into_iter().chain([review, Button::new("Play again", 'n', TableAction::New)]).collect();
        offers[0] = offers[0].clone().primary();
        offers
    }

    fn move_buttons(&self) -> Vec<Button> {
        vec![self.undo_button(), self.hint_button()]
    }

    /// `needs_rules` if the bar has no room for them.
    pub(super) fn draw_play_view(&self, needs_rules: bool, settings: &Settings, frame: &mut Frame) {
        let screen = frame.screen;
        let beside = bar::board_and_column(screen);
        let (mut board, mut column) = beside.unwrap_or((Rect::default(), bar::body(screen).inset(2.0, 0.0)));
        let is_roomy = beside.is_some() && column.h >= ROOMY_COLUMN;
        if is_roomy {
            Player::BOTH
                .into_iter()
                .for_each(|player| self.draw_player(player, column.cut_top(66.0).cut_top(58.0), settings, frame));
        } else {
            let places = column.cut_top(44.0 + GAP).cut_top(44.0).columns(2, GAP);
            Player::BOTH
                .into_iter()
                .zip(places)
                .for_each(|(player, place)| self.draw_player(player, place, settings, frame));
        }
        if needs_rules {
            let rules = format!("{} · {}", self.game().info().title, self.game().summary());
            let wordings = [rules, self.game().summary()];
            frame.fitting_text(column.cut_top(RULES_HEIGHT), Align::Left, Style::regular(12.0, MUTED), &wordings);
        }
        if is_roomy {
            self.draw_board(board, None, settings, frame);
            return self.draw_cards(column, settings, frame);
        }
        self.status(settings, frame).draw(column.cut_top(Status::height(screen.is_compact())), frame);
        let (step, list) = (screen.control_height() + GAP, move_list::row_height(screen));
        if beside.is_none() {
            board = column.cut_top((column.h - step - list - 2.0).min(column.w * 1.25));
        }
        self.draw_board(board, None, settings, frame);
        let mut buttons =
            Some(self.offers()).filter(|offers| !offers.is_empty()).unwrap_or_else(|| self.move_buttons());
        if buttons.len() > 2 && self.play.seat().is_none() {
            buttons[1].label = "Review".to_owned();
        } else if self.play.seat().is_none() || !self.offers().is_empty() {
            buttons.push(self.undo_button());
        }
        widgets::fill_row(&buttons, column.cut_top(step).cut_bottom(screen.control_height()), frame);
        column.cut_top(GAP);
        move_list::draw(&self.play.record, column, frame);
    }

    fn draw_cards(&self, mut column: Rect, settings: &Settings, frame: &mut Frame) {
        let (offers, height) = (self.offers(), frame.screen.control_height().max(38.0));
        let message = Status::height(frame.screen.is_compact()) + 10.0;
        column.cut_top(SPACING - 8.0);
        let card = column.cut_top(message + 28.0 + offers.len() as f32 * (height + GAP));
        widgets::card(card, frame);
        let mut area = card.inset(20.0, 14.0);
        self.status(settings, frame).draw(area.cut_top(message), frame);
        offers.iter().for_each(|offer| offer.draw(area.cut_top(height + GAP).cut_top(height), frame));
        column.cut_top(SPACING);
        widgets::card(column, frame);
        let mut area = column.inset(20.0, 16.0);
        if let Some(switch) = self.pointer_switch(settings, frame.screen) {
            switch.draw(area.cut_bottom(height + GAP).cut_bottom(height), frame);
        }
        let places = area.cut_bottom(height + GAP).cut_bottom(height).columns(2, GAP);
        self.move_buttons().iter().zip(places).for_each(|(button, place)| button.draw(place, frame));
        move_list::draw_table(&self.play.record, area, frame);
    }
}
