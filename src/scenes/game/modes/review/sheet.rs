//! All of a review but its board: the chart, the words and the buttons.

use plytree_draw::theme::{ALERT, HINT, INK, MUTED};
use plytree_draw::{Align, Rect, Style};

use super::account::Account;
use super::action::ReviewAction;
use super::chart::Chart;
use crate::boards::Badge;
use crate::scenes::bar::{self, SideBySide};
use crate::scenes::game::passage::{self, Paragraph};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Frame, Key, Side};

/// A lower column has no cards, and one row of buttons.
const TALL_COLUMN: f32 = 560.0;
const CHART_HEIGHT: f32 = 104.0;
/// A lower chart has no tally.
const LOWEST_WITH_TALLY: f32 = 88.0;
const LOWEST_CHART: f32 = 52.0;
const TALLY_ROW: f32 = 15.0;
const TALLY: Style = Style::regular(12.0, MUTED);

pub struct Sheet {
    pub chart: Chart,
    /// How each side played.
    pub tally: [String; 2],
    pub account: Account,
    pub can_play_out: bool,
    pub can_watch: bool,
}

impl Sheet {
    /// Returns the room for the board.
    pub fn draw(&self, frame: &mut Frame) -> Rect {
        frame.status = self.account.in_full();
        frame.bind(Key::Arrow(Side::Left), ReviewAction::Earlier);
        frame.bind(Key::Arrow(Side::Right), ReviewAction::Later);
        frame.bind(Key::Home, ReviewAction::GoTo(0));
        frame.bind(Key::End, ReviewAction::GoTo(usize::MAX));
        if self.can_play_out {
            frame.bind('p', ReviewAction::PlayItOut);
        }
        if self.can_watch {
            frame.bind(Key::Arrow(Side::Down), ReviewAction::StepOn);
        }
        let Some(SideBySide { board, mut column }) = bar::board_and_column(frame.screen) else {
            let mut area = bar::body(frame.screen).inset(4.0, 0.0);
            self.draw_button_row(&mut area, frame);
            let paragraphs = self.paragraphs(true);
            self.draw_chart(area.cut_bottom(CHART_HEIGHT), frame);
            // The board keeps its size from move to move, unless the words cannot be read otherwise.
            let height = (area.h * 0.38).clamp(140.0, 220.0).max(passage::least_height(&paragraphs, area.w));
            passage::draw(&paragraphs, area.cut_bottom(height), frame);
            return area;
        };
        if column.h >= TALL_COLUMN {
            self.draw_cards(column, frame);
        } else {
            self.draw_button_row(&mut column, frame);
            let paragraphs = self.paragraphs(true);
            let spare = column.h - passage::least_height(&paragraphs, column.w);
            self.draw_chart(column.cut_top(spare.clamp(LOWEST_CHART, CHART_HEIGHT)), frame);
            passage::draw(&paragraphs, column, frame);
        }
        board
    }

    /// Takes its room off the bottom of `area`.
    fn draw_button_row(&self, area: &mut Rect, frame: &mut Frame) {
        let height = frame.screen.control_height();
        let [play, watch, retry, earlier, later] = self.buttons(true);
        let row = area.cut_bottom(height + GAP).cut_bottom(height);
        widgets::fill_row(&[earlier, watch, play, retry, later], row, frame);
    }

    fn draw_cards(&self, mut column: Rect, frame: &mut Frame) {
        let card = column.cut_top(160.0);
        widgets::card(card, frame);
        self.draw_chart(card.inset(20.0, 12.0), frame);
        column.cut_top(16.0);

        widgets::card(column, frame);
        let mut area = column.inset(20.0, 18.0);
        let height = frame.screen.control_height().max(38.0);
        let mut block = area.cut_bottom(3.0 * (height + GAP)).cut_bottom(3.0 * height + 2.0 * GAP);
        // The main button has a row to itself, and the others are in pairs.
        let mut places = vec![block.cut_top(height + GAP).cut_top(height)];
        places.extend(block.rows(2, GAP).flat_map(|row| row.columns(2, GAP)));
        for (button, place) in self.buttons(false).iter().zip(places) {
            button.draw(place, frame);
        }
        passage::draw(&self.paragraphs(false), area, frame);
    }

    fn buttons(&self, is_brief: bool) -> [Button; 5] {
        let [watch, retry, earlier, later] = if is_brief {
            ["Watch", "Retry", "←", "→"]
        } else {
            ["Watch why", "Retry from here", "← Earlier", "Later →"]
        };
        // Where the key move has no short reason, what is wanted first is the reason.
        let first = match self.chart.first_explained.filter(|_| self.chart.key_move == Some(self.chart.selected)) {
            Some(index) => Button::keyless(format!("See move {}", index + 1), ReviewAction::GoTo(index)),
            None => Button::new("Play it out", 'p', ReviewAction::PlayItOut).enabled(self.can_play_out),
        };
        [
            first.primary(),
            Button::new(watch, ' ', ReviewAction::Watch).named("Watch why").enabled(self.can_watch),
            Button::new(retry, Key::Enter, ReviewAction::Retry).named("Retry"),
            Button::new(earlier, Key::Arrow(Side::Left), ReviewAction::Earlier)
                .named("Earlier")
                .enabled(self.chart.selected > 0),
            Button::new(later, Key::Arrow(Side::Right), ReviewAction::Later)
                .named("Later")
                .enabled(self.chart.selected + 1 < self.chart.entries.len()),
        ]
    }

    fn draw_chart(&self, mut area: Rect, frame: &mut Frame) {
        if area.h >= LOWEST_WITH_TALLY {
            let rows = area.cut_bottom(2.0 * TALLY_ROW).rows(2, 0.0);
            for (row, line) in rows.zip(&self.tally).filter(|_| self.chart.is_checked()) {
                frame.text(row, Align::Left, TALLY, line);
            }
        }
        self.chart.draw(area, frame);
    }

    fn paragraphs(&self, is_low: bool) -> Vec<Paragraph> {
        let account = &self.account;
        let [small, body, large, space] = if is_low { [14.0, 14.0, 16.0, 3.0] } else { [15.0, 16.0, 21.0, 12.0] };
        let color = if account.is_mistake { ALERT } else { MUTED };
        let mut paragraphs = vec![
            Paragraph::new(&account.title, Style::bold(small, color))
                .with_badge(account.is_mistake.then_some(Badge::Mistake)),
            Paragraph::new(&account.verdict, Style::regular(small, color)),
        ];
        if let Some(headline) = &account.headline {
            paragraphs.push(Paragraph::new(headline, Style::bold(large, INK)).below(space));
        }
        paragraphs.push(Paragraph::new(&account.explanation, Style::regular(body, INK)).below(space / 3.0));
        if let Some(better) = &account.better {
            let paragraph = Paragraph::new(better, Style::regular(small, HINT));
            paragraphs.push(paragraph.with_badge(Some(Badge::Better)).below(space));
        }
        if !account.elsewhere.is_empty() {
            paragraphs
                .push(Paragraph::new(&account.elsewhere.join(" "), Style::regular(small - 1.0, MUTED)).below(space));
        }
        paragraphs
    }
}
