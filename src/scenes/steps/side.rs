//! The card beside a lesson's tree: the pseudocode, how the search compares, and the options.

use plytree_core::Player;
use plytree_draw::theme::{INK, MUTED};
use plytree_draw::{Align, Paint, Rect, Style, Tone};
use plytree_teach::CodeLine;

use super::{Steps, tally, verdict};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Frame};

const LOWEST_CODE_LINE: f32 = 16.0;

impl Steps {
    /// Whether it takes the tree's place. `buttons` come after the options. A quiz shows nothing of the search.
    pub fn draw_side(&self, card: Rect, buttons: Vec<Button>, is_quiz: bool, frame: &mut Frame) -> bool {
        let screen = frame.screen;
        if self.wrong_step().is_some() {
            verdict::wrong_step_button().bind(frame);
        } else if self.problem.log().is_none() {
            self.bind_options(frame);
        }
        for button in &buttons {
            button.bind(frame);
        }
        let is_hidden = if screen.has_tabs() { !self.shows_side } else { self.is_alone(screen) };
        if is_hidden {
            return false;
        }
        widgets::card(card, frame);
        let mut area = card.inset(screen.padding().min(16.0), if screen.is_compact() { 6.0 } else { 14.0 });
        if let Some(judged) = self.problem.log() {
            verdict::draw(self, judged, area, frame);
            if screen.has_tabs() {
                frame.status = format!("{}.", judged.verdict());
            }
            return screen.has_tabs();
        }
        let groups = [self.option_buttons(), self.depth_buttons(), buttons];
        let rows: Vec<&[Button]> =
            if self.is_locked { Vec::new() } else { groups.iter().flat_map(|group| group.chunks(2)).collect() };
        let step = screen.control_height() + GAP;
        let mut controls = if area.w >= 560.0 && !self.is_locked {
            area.cut_right(area.w / 2.0)
        } else {
            area.cut_bottom(rows.len() as f32 * step)
        };
        for pair in rows {
            let row = controls.cut_top(step).cut_bottom(screen.control_height());
            for (button, place) in pair.iter().zip(row.columns(pair.len(), GAP)) {
                button.draw(place, frame);
            }
        }
        self.draw_code(area, is_quiz, frame);
        if screen.has_tabs() {
            frame.status = format!("{}.", self.method().summary());
        }
        screen.has_tabs()
    }

    /// The pseudocode, and under it how the search compares.
    fn draw_code(&self, mut area: Rect, is_quiz: bool, frame: &mut Frame) {
        let trace = &self.playback.trace;
        let code = self.method().pseudocode(trace.search_tree());
        if !is_quiz {
            tally::draw(self, &mut area, code.len() as f32 * LOWEST_CODE_LINE, frame);
        }
        if area.h > code.len() as f32 * 24.0 + 32.0 {
            frame.text(
                area.cut_top(32.0).inset(6.0, 0.0),
                Align::Left,
                Style::bold(17.0, INK),
                self.method().algorithm.name,
            );
        }
        let height = (area.h / code.len() as f32).min(30.0);
        let line = if is_quiz { None } else { trace.current_line() };
        for (index, CodeLine { indent, text }) in code.into_iter().enumerate() {
            let mut row = area.cut_top(height);
            let is_current = line == Some(index);
            if is_current {
                frame.rect(row, 6.0, Paint::fill(Tone::Of(Player::Second).pale()));
            }
            row.cut_left(6.0 + 14.0 * f32::from(indent));
            frame.text(
                row,
                Align::Left,
                if is_current { Style::bold(14.0, INK) } else { Style::regular(14.0, MUTED) },
                text,
            );
        }
    }
}
