//! All of a review but its board: the chart, the words and the buttons.

use plytree_draw::theme::{ALERT, HINT, INK, MUTED};
use plytree_draw::{Align, Rect, Style, Tone};

use super::chart::{self, Entry};
use super::review::ReviewAction;
use crate::scenes::bar;
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Frame, Key, Side};

/// A lower column has no cards, and one row of buttons.
const ROOMY_COLUMN: f32 = 560.0;

pub(super) struct Sheet {
    pub players: [&'static str; 2],
    pub entries: Vec<Entry>,
    pub at: usize,
    /// The last moves on the board, where they are not the game's.
    pub variation: Option<String>,
    /// Of the position on the board, if it is proven.
    pub headline: Option<String>,
    pub sentences: Vec<String>,
    pub better: Option<String>,
    pub can_play_out: bool,
}

impl Sheet {
    /// Returns the room for the board.
    pub fn draw(&self, frame: &mut Frame) -> Rect {
        let (screen, step) = (frame.screen, frame.screen.control_height() + GAP);
        for (side, action) in [
            (Side::Left, ReviewAction::Earlier),
            (Side::Up, ReviewAction::TakeBack),
            (Side::Down, ReviewAction::Reply),
            (Side::Right, ReviewAction::Later),
        ] {
            frame.bind(Key::Arrow(side), action);
        }
        frame.bind(Key::Home, ReviewAction::GoTo(0));
        frame.bind(Key::End, ReviewAction::GoTo(usize::MAX));
        let beside = bar::board_and_column(screen);
        if let Some((board, column)) = beside.filter(|(_, column)| column.h >= ROOMY_COLUMN) {
            self.draw_cards(column, frame);
            return board;
        }
        let mut area = beside.map_or(bar::body(screen).inset(4.0, 0.0), |(_, column)| column);
        let [play, retry, earlier, later] = self.buttons(true);
        widgets::fill_row(&[earlier, play, retry, later], area.cut_bottom(step).cut_bottom(step - GAP), frame);
        let words = area.cut_bottom(if beside.is_some() { area.h - 78.0 } else { 158.0 });
        self.draw_chart(area.cut_bottom(78.0).inset(0.0, 2.0), frame);
        self.draw_words(words, true, frame);
        beside.map_or(area, |(board, _)| board)
    }

    fn draw_cards(&self, mut column: Rect, frame: &mut Frame) {
        let card = column.cut_top(150.0);
        widgets::card(card, frame);
        self.draw_chart(card.inset(20.0, 14.0), frame);
        column.cut_top(16.0);
        widgets::card(column, frame);
        let (mut area, height) = (column.inset(20.0, 18.0), frame.screen.control_height().max(38.0));
        let mut rows = area.cut_bottom(3.0 * (height + GAP)).cut_bottom(3.0 * height + 2.0 * GAP).rows(3, GAP);
        let [play, retry, earlier, later] = self.buttons(false);
        [play, retry].iter().zip(&mut rows).for_each(|(button, row)| button.draw(row, frame));
        let places = rows.flat_map(|row| row.columns(2, GAP));
        [earlier, later].iter().zip(places).for_each(|(button, place)| button.draw(place, frame));
        self.draw_words(area, false, frame);
    }

    fn buttons(&self, is_brief: bool) -> [Button; 4] {
        let [retry, earlier, later] =
            if is_brief { ["Retry", "←", "→"] } else { ["Retry from here", "← Earlier", "Later →"] };
        [
            Button::new("Play it out", 'p', ReviewAction::PlayItOut).primary().enabled(self.can_play_out),
            Button::new(retry, Key::Enter, ReviewAction::Retry).named("Retry"),
            Button::new(earlier, Key::Arrow(Side::Left), ReviewAction::Earlier).named("Earlier").enabled(self.at > 0),
            Button::new(later, Key::Arrow(Side::Right), ReviewAction::Later)
                .named("Later")
                .enabled(self.at + 1 < self.entries.len()),
        ]
    }

    fn draw_chart(&self, mut area: Rect, frame: &mut Frame) {
        let (mut heading, all) = (area.cut_top(16.0), self.entries.len());
        let checked = self.entries.iter().filter(|entry| entry.judgement.is_some()).count();
        let is_proven = self.entries.iter().all(|entry| entry.tone != Tone::Plain);
        let title = match self.entries.iter().any(Entry::is_marked) {
            _ if checked < all => format!("Checked {checked} of {all} moves"),
            _ if self.entries.iter().any(|entry| entry.chance.is_some()) => {
                "Who is winning. Hollow bars are estimates.".to_owned()
            }
            true => "Who is winning".to_owned(),
            false if is_proven => "No move changed the result.".to_owned(),
            false => "No turning point is proven.".to_owned(),
        };
        let width = frame.text(heading, Align::Left, Style::regular(13.0, MUTED), &title);
        if checked < all {
            heading.cut_left(width + 10.0);
            widgets::progress_bar(heading, checked as f32 / all as f32, frame);
        }
        area.cut_top(2.0);
        chart::draw(&self.entries, self.at, self.players, area, frame);
    }

    fn draw_words(&self, mut area: Rect, is_low: bool, frame: &mut Frame) {
        let entry = &self.entries[self.at];
        let (verdict, color) = match &self.variation {
            Some(moves) => (format!("What if: {moves}"), HINT),
            None => (entry.words(), if entry.is_marked() { ALERT } else { MUTED }),
        };
        let advice = entry.judgement.zip(self.better.as_ref()).filter(|_| self.variation.is_none());
        let better = advice.map(|(judgement, moves)| format!("{}: {moves}.", judgement.advice()));
        let mut line = area.cut_top(if is_low { 20.0 } else { 24.0 });
        frame.fitted_paragraph(&mut line, Style::bold(14.0, color), &verdict);
        if let Some(headline) = &self.headline {
            frame.fitted_paragraph(
                &mut area.cut_top(if is_low { 24.0 } else { 34.0 }),
                Style::bold(if is_low { 16.0 } else { 21.0 }, INK),
                headline,
            );
        }
        let text = self.sentences.iter().cloned().chain(better).collect::<Vec<String>>().join(" ");
        frame.fitted_paragraph(&mut area, Style::regular(if is_low { 14.0 } else { 16.0 }, INK), &text);
        let headline = self.headline.as_ref().map_or_else(String::new, |headline| format!(" {headline}."));
        frame.status = format!("{verdict}.{headline} {text}");
    }
}
