//! All of a review but its board: the chart, the words and the buttons.

use plytree_draw::theme::{ALERT, HINT, INK, MUTED};
use plytree_draw::{Align, Rect, Style, Tone};

use super::action::ReviewAction;
use super::chart::{self, Entry};
use crate::scenes::bar::{self, SideBySide};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Frame, Key, Side};

/// A lower column has no cards, and one row of buttons.
const TALL_COLUMN: f32 = 560.0;
const CHART_HEIGHT: f32 = 78.0;

pub struct Sheet {
    pub players: [&'static str; 2],
    pub entries: Vec<Entry>,
    pub selected: usize,
    /// The last moves on the board, where they are not the game's.
    pub variation: Option<String>,
    /// What the position on the board is worth.
    pub headline: Option<String>,
    pub sentences: Vec<String>,
    pub better: Option<String>,
    pub can_play_out: bool,
}

impl Sheet {
    /// Returns the room for the board.
    pub fn draw(&self, frame: &mut Frame) -> Rect {
        frame.bind(Key::Arrow(Side::Left), ReviewAction::Earlier);
        frame.bind(Key::Arrow(Side::Up), ReviewAction::TakeBack);
        frame.bind(Key::Arrow(Side::Down), ReviewAction::Reply);
        frame.bind(Key::Arrow(Side::Right), ReviewAction::Later);
        frame.bind(Key::Home, ReviewAction::GoTo(0));
        frame.bind(Key::End, ReviewAction::GoTo(usize::MAX));
        let Some(SideBySide { board, mut column }) = bar::board_and_column(frame.screen) else {
            let mut area = bar::body(frame.screen).inset(4.0, 0.0);
            self.draw_button_row(&mut area, frame);
            let words = area.cut_bottom(158.0);
            self.draw_chart(area.cut_bottom(CHART_HEIGHT).inset(0.0, 2.0), frame);
            self.draw_words(words, true, frame);
            return area;
        };
        if column.h >= TALL_COLUMN {
            self.draw_cards(column, frame);
        } else {
            self.draw_button_row(&mut column, frame);
            self.draw_chart(column.cut_top(CHART_HEIGHT).inset(0.0, 2.0), frame);
            self.draw_words(column, true, frame);
        }
        board
    }

    /// Takes its room off the bottom of `area`.
    fn draw_button_row(&self, area: &mut Rect, frame: &mut Frame) {
        let height = frame.screen.control_height();
        let [play, retry, earlier, later] = self.buttons(true);
        widgets::fill_row(&[earlier, play, retry, later], area.cut_bottom(height + GAP).cut_bottom(height), frame);
    }

    fn draw_cards(&self, mut column: Rect, frame: &mut Frame) {
        let card = column.cut_top(150.0);
        widgets::card(card, frame);
        self.draw_chart(card.inset(20.0, 14.0), frame);
        column.cut_top(16.0);

        widgets::card(column, frame);
        let mut area = column.inset(20.0, 18.0);
        let height = frame.screen.control_height().max(38.0);
        let block = area.cut_bottom(3.0 * (height + GAP)).cut_bottom(3.0 * height + 2.0 * GAP);
        let mut places: Vec<Rect> = block.rows(3, GAP).collect();
        // Earlier and Later share the last row.
        let last_row = places.remove(2);
        places.extend(last_row.columns(2, GAP));
        for (button, place) in self.buttons(false).iter().zip(places) {
            button.draw(place, frame);
        }
        self.draw_words(area, false, frame);
    }

    fn buttons(&self, is_brief: bool) -> [Button; 4] {
        let [retry, earlier, later] =
            if is_brief { ["Retry", "←", "→"] } else { ["Retry from here", "← Earlier", "Later →"] };
        [
            Button::new("Play it out", 'p', ReviewAction::PlayItOut).primary().enabled(self.can_play_out),
            Button::new(retry, Key::Enter, ReviewAction::Retry).named("Retry"),
            Button::new(earlier, Key::Arrow(Side::Left), ReviewAction::Earlier)
                .named("Earlier")
                .enabled(self.selected > 0),
            Button::new(later, Key::Arrow(Side::Right), ReviewAction::Later)
                .named("Later")
                .enabled(self.selected + 1 < self.entries.len()),
        ]
    }

    fn draw_chart(&self, mut area: Rect, frame: &mut Frame) {
        let mut heading = area.cut_top(16.0);
        let all = self.entries.len();
        let checked = self.entries.iter().filter(|entry| entry.judgement.is_some()).count();
        let title = if checked < all {
            &format!("Checked {checked} of {all} moves")
        } else if self.entries.iter().any(|entry| entry.estimate.is_some()) {
            "Who is winning. Hollow bars are estimates."
        } else if self.entries.iter().any(|entry| entry.margin.is_some()) {
            "Who is winning, and by how much"
        } else if self.entries.iter().any(Entry::is_marked) {
            "Who is winning"
        } else if self.entries.iter().all(|entry| entry.tone != Tone::Plain) {
            "No move changed the result."
        } else {
            "No turning point is proven."
        };
        let width = frame.text(heading, Align::Left, Style::regular(13.0, MUTED), title);
        if checked < all {
            heading.cut_left(width + 10.0);
            widgets::progress_bar(heading, checked as f32 / all as f32, frame);
        }
        area.cut_top(2.0);
        chart::draw(&self.entries, self.selected, self.players, area, frame);
    }

    fn draw_words(&self, mut area: Rect, is_low: bool, frame: &mut Frame) {
        let entry = &self.entries[self.selected];
        let (verdict, color) = match &self.variation {
            Some(moves) => (format!("What if: {moves}"), HINT),
            None => (entry.words(), if entry.is_marked() { ALERT } else { MUTED }),
        };
        let mut line = area.cut_top(if is_low { 20.0 } else { 24.0 });
        frame.fitted_paragraph(&mut line, Style::bold(14.0, color), &verdict);
        if let Some(headline) = &self.headline {
            let mut line = area.cut_top(if is_low { 24.0 } else { 34.0 });
            frame.fitted_paragraph(&mut line, Style::bold(if is_low { 16.0 } else { 21.0 }, INK), headline);
        }
        let mut sentences = self.sentences.clone();
        if self.variation.is_none()
            && let Some(judgement) = entry.judgement
            && let Some(moves) = &self.better
        {
            sentences.push(format!("{}: {moves}.", judgement.advice()));
        }
        let text = sentences.join(" ");
        frame.fitted_paragraph(&mut area, Style::regular(if is_low { 14.0 } else { 16.0 }, INK), &text);
        let headline = self.headline.as_ref().map_or_else(String::new, |headline| format!(" {headline}."));
        frame.status = format!("{verdict}.{headline} {text}");
    }
}
