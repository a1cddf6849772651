//! The Tree view: the game tree, and beside it the board with why it is won.

use plytree_draw::theme::INK;
use plytree_draw::{Align, Rect, Style, Tone};
use plytree_tasks::reason::Reason;

use super::status::Status;
use super::{Mode, Table, TableAction, move_list};
use crate::boards::{Board, BoardView, Shows};
use crate::scenes::explore::Sources;
use crate::scenes::{Settings, bar};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Frame, Screen};

const REASON_HEIGHT: f32 = 184.0;
/// A board that would be lower than this keeps the reason's room.
const LOWEST_BOARD: f32 = 330.0;

impl<G: Board> Table<G> {
    /// Where the board's column and the tree's card are, if they are shown.
    pub(super) fn cards(&self, settings: &Settings, screen: Screen) -> (Option<Rect>, Option<Rect>) {
        let mut body = bar::body(screen);
        if !self.is_in_tree(settings) {
            return (Some(body), None);
        } else if screen.has_tabs() || matches!(self.mode, Mode::Enlarged) {
            return (None, Some(body));
        }
        let width = match self.features().is_large {
            true => (body.w * 0.4).clamp(420.0, body.h.max(540.0)),
            false => (body.w * 0.29).clamp(360.0, 560.0),
        };
        let board = body.cut_left(width.round());
        body.cut_left(screen.margin());
        (Some(board), Some(body))
    }

    pub(super) fn draw_tree_view(&self, settings: &Settings, frame: &mut Frame) {
        let (column, tree) = self.cards(settings, frame.screen);
        match column {
            Some(column) => self.draw_column(column.inset(4.0, 0.0), settings, frame),
            None => frame.status = format!("The game tree of {}.", self.game().info().title),
        }
        let sources =
            Sources { oracle: &self.oracle, voice: self.voice(), settings, preview: self.hovered_on_board(frame) };
        tree.inspect(|&card| self.explorer.draw(card, &sources, frame));
    }

    fn draw_column(&self, mut area: Rect, settings: &Settings, frame: &mut Frame) {
        let (screen, state) = (frame.screen, self.play.record.state());
        let message = area.cut_top(Status::height(screen.is_compact()));
        let list = area.cut_bottom(move_list::row_height(screen) + GAP).cut_bottom(move_list::row_height(screen));
        let buttons = area.cut_bottom(screen.control_height() + GAP).cut_bottom(screen.control_height());
        // Its room stays the same from move to move, so that the board does.
        let has_cells = self.game().info().has_cells;
        let has_room =
            has_cells && settings.shows_values && !self.features().is_large && area.h - REASON_HEIGHT >= LOWEST_BOARD;
        let card = has_room.then(|| area.cut_bottom(REASON_HEIGHT + GAP).cut_bottom(REASON_HEIGHT));
        let reason = self.oracle.reason(state).filter(|_| settings.shows_values && has_cells);
        let shown = reason.filter(|_| self.shows_reason);
        if let Some((walked, moves)) = self.explorer.walked() {
            let (count, last) = (moves.len() - self.play.record.line().moves.len(), moves.last().map(|&mv| (mv, 1.0)));
            Status::new(
                "In the tree",
                format!("{} on. Play from here goes there.", plytree_core::words::plural(count, "move")),
            )
            .draw(message, frame);
            let shows = Shows {
                theory: settings.shows_values,
                numbers: settings.shows_numbers,
                threats: settings.shows_threats,
                ..Shows::default()
            };
            let view = BoardView {
                played: &moves,
                last_move: last,
                shows,
                ..BoardView::bare(self.play.record.start(), walked)
            };
            frame.inert(|frame| self.game().draw(&view, area, frame));
        } else {
            let words = shown.filter(|_| card.is_none()).map(|reason| Status::new(&reason.headline, &reason.sentence));
            words.unwrap_or_else(|| self.status(settings, frame)).draw(message, frame);
            self.draw_board(area, shown.map(|reason| reason.sketch(self.game(), state)).as_ref(), settings, frame);
        }
        let toggle = |label: &str| {
            Button::new(label, 'g', TableAction::ToggleReason).switch(shown.is_some()).enabled(reason.is_some())
        };
        let mut row = vec![self.undo_button(), self.redo_button(), self.hint_button()];
        match card {
            Some(card) => self.draw_reason(card, reason, &toggle("Show it on the board"), frame),
            None => row.extend(has_cells.then(|| toggle("Why").named("Show it on the board"))),
        }
        let choices = self.play.choice_buttons();
        if !choices.is_empty() {
            row = [choices, vec![self.undo_button()]].concat();
        }
        widgets::fill_row(&row, buttons, frame);
        move_list::draw(&self.play.record, list, frame);
    }

    fn draw_reason(&self, card: Rect, reason: Option<&Reason<G::Move>>, toggle: &Button, frame: &mut Frame) {
        widgets::card(card, frame);
        let (mut area, state) = (card.inset(16.0, 10.0), self.play.record.state());
        let label = self.voice().best_label(&self.oracle, state, None);
        let (value, tone) = label
            .map_or(("Searching…".to_owned(), Tone::Plain), |mut label| (label.wordings.swap_remove(0), label.tone));
        let color = if let Tone::Of(_) = tone { tone.strong() } else { INK };
        frame.text(area.cut_top(26.0), Align::Left, Style::bold(18.0, color), &value);
        let text = match reason {
            Some(reason) => {
                toggle.draw(area.cut_bottom(frame.screen.control_height()), frame);
                area.cut_bottom(GAP);
                reason.in_full()
            }
            None if self.game().outcome(state).is_some() => "The game is over. Review goes through it.".to_owned(),
            None if tone == Tone::Draw => {
                "Neither side can force a win. Each move's label says whether it keeps the draw.".to_owned()
            }
            None if self.oracle.is_proven(state) => "Looking for the reason…".to_owned(),
            None => "Nothing is proven here yet.".to_owned(),
        };
        frame.fitted_paragraph(&mut area, Style::regular(15.0, INK), &text);
    }
}
