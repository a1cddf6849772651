//! The card beside a lesson's tree: the pseudocode and how the search compares, or else the options.

use plytree_core::Player;
use plytree_draw::theme::{INK, MUTED};
use plytree_draw::{Align, Paint, Rect, Style, Tone};
use plytree_teach::CodeLine;

use super::panel::Panel;
use super::{SideAction, Steps, tally, verdict};
use crate::ui::widgets::{self, GAP, Pager};
use crate::ui::{Button, Frame, Input, Key, Screen};

const LOWEST_CODE_LINE: f32 = 16.0;
const TITLE: Style = Style::bold(17.0, INK);
const SUMMARY: Style = Style::regular(13.0, MUTED);
const PAGER_WIDTH: f32 = 138.0;

/// What is inside the card's padding.
fn content(card: Rect, screen: Screen) -> Rect {
    card.inset(screen.padding().min(16.0), if screen.is_compact() { 6.0 } else { 14.0 })
}

impl Steps {
    /// Whether it takes the tree's place. `buttons` are its actions. A quiz shows nothing of the search.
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
        let area = content(card, screen);
        if let Some(judged) = self.problem.log() {
            verdict::draw(self, judged, area, frame);
            if screen.has_tabs() {
                frame.status = format!("{}.", judged.verdict());
            }
            return screen.has_tabs();
        }
        match self.options_page {
            Some(pager) => self.draw_options(area, pager, is_quiz, frame),
            None => self.draw_algorithm(area, &buttons, is_quiz, frame),
        }
        if screen.has_tabs() {
            frame.status = format!("{}.", self.method().summary());
        }
        screen.has_tabs()
    }

    fn panel(&self, mut area: Rect, is_quiz: bool, screen: Screen) -> Panel {
        area.cut_top(screen.control_height() + 2.0);
        Panel::new(self.groups(is_quiz), area, screen)
    }

    pub fn turn_options_page(&mut self, input: &Input, is_quiz: bool, screen: Screen) {
        if let Some(mut pager) = self.options_page
            && matches!(input, Input::Action(_))
        {
            let area = content(self.parts(screen, false).side, screen);
            pager.turn(input, self.panel(area, is_quiz, screen).pages());
            self.options_page = Some(pager);
        }
    }

    fn draw_options(&self, mut area: Rect, pager: Pager, is_quiz: bool, frame: &mut Frame) {
        let panel = self.panel(area, is_quiz, frame.screen);
        let mut head = area.cut_top(frame.screen.control_height());
        widgets::right_row(&[Button::new("Done", Key::Escape, SideAction::ToggleOptions)], &mut head, frame);
        panel.draw(pager, frame);
        pager.draw(panel.pages(), head.cut_right(PAGER_WIDTH), frame);
        frame.text(head.inset(4.0, 0.0), Align::Left, TITLE, "Options");
    }

    fn draw_algorithm(&self, mut area: Rect, actions: &[Button], is_quiz: bool, frame: &mut Frame) {
        let height = frame.screen.control_height();
        // In a low, wide card the pseudocode needs all the height.
        let beside = (area.w >= 560.0).then(|| area.cut_left(area.w / 2.0));

        let mut head = area.cut_top(height);
        if !self.is_locked {
            widgets::right_row(&[Button::keyless("Options", SideAction::ToggleOptions).opener()], &mut head, frame);
        }
        frame.text(head.inset(6.0, 0.0), Align::Left, TITLE, self.method().algorithm.name);
        for line in SUMMARY.wrap(&self.method().choices_in_words(), area.w - 12.0, 3) {
            frame.text(area.cut_top(SUMMARY.line_height()).inset(6.0, 0.0), Align::Left, SUMMARY, &line);
        }
        area.cut_top(GAP);
        if !self.is_locked && !actions.is_empty() {
            widgets::fill_row(actions, area.cut_bottom(height + GAP).cut_bottom(height), frame);
        }

        if !is_quiz {
            let lines = self.method().pseudocode(self.playback.trace.search_tree()).len();
            let kept = if beside.is_some() { 0.0 } else { lines as f32 * LOWEST_CODE_LINE };
            tally::draw(self, &mut area, kept, frame);
        }
        self.draw_code(beside.unwrap_or(area), is_quiz, frame);
    }

    fn draw_code(&self, mut area: Rect, is_quiz: bool, frame: &mut Frame) {
        let trace = &self.playback.trace;
        let code = self.method().pseudocode(trace.search_tree());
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
