//! Draws the message above a board.

use plytree_draw::theme::{BORDER, HOVER, INK, MUTED};
use plytree_draw::{Align, Color, Paint, Rect, Style};

use crate::ui::{Frame, Role, Screen, ViewAction, widgets};

/// Asks for all of the comment that a message begins to show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShowComments;

impl ViewAction for ShowComments {}

/// How many of a position's moves have their values.
#[derive(Clone, Copy)]
pub struct ProofProgress {
    pub proven: usize,
    pub all: usize,
}

pub struct Status {
    pub headline: String,
    pub detail: String,
    pub headline_color: Color,
    pub detail_color: Color,
    /// The detail is from a record, and a click shows all of it.
    pub is_comment: bool,
    pub progress: Option<ProofProgress>,
}

impl Status {
    pub fn new(headline: impl Into<String>, detail: impl Into<String>) -> Status {
        Status {
            headline: headline.into(),
            detail: detail.into(),
            headline_color: INK,
            detail_color: MUTED,
            is_comment: false,
            progress: None,
        }
    }

    pub fn height(screen: Screen) -> f32 {
        if screen.is_compact() { 62.0 } else { 72.0 }
    }

    pub fn draw(&self, whole: Rect, frame: &mut Frame) {
        frame.status = format!("{} {}", self.headline, self.detail).trim_end().to_owned();
        self.draw_progress(whole, frame);
        let mut area = whole;
        self.draw_headline(area.cut_top(if frame.screen.is_compact() { 23.0 } else { 31.0 }), frame);
        if self.is_comment {
            frame.region(whole, Role::Button, "Comments", ShowComments);
            self.draw_comment(area, frame);
            return;
        }
        let detail = match self.detail.strip_prefix("Click") {
            Some(rest) if frame.screen.is_touch => format!("Tap{rest}"),
            _ => self.detail.clone(),
        };
        frame.fitted_paragraph(&mut area, Style::regular(14.0, self.detail_color), &detail);
    }

    /// It takes the detail's second line, if that is free.
    fn draw_progress(&self, area: Rect, frame: &mut Frame) {
        let Some(ProofProgress { proven, all }) = self.progress else { return };
        if self.is_comment || Style::regular(14.0, MUTED).width(&self.detail) > area.w {
            return;
        }
        let mut line = Rect { y: area.bottom() - 18.0, h: 16.0, ..area };
        let words = format!("{proven} of {all} proven");
        frame.text(line.cut_right(104.0), Align::Right, Style::regular(12.0, MUTED), &words);
        widgets::progress_bar(line, proven as f32 / all as f32, frame);
    }

    fn draw_headline(&self, line: Rect, frame: &mut Frame) {
        let sizes = if frame.screen.is_compact() { [17.0, 15.0, 13.0] } else { [21.0, 17.0, 15.0] };
        let fits = |size: &f32| Style::bold(*size, self.headline_color).width(&self.headline) <= line.w;
        let size = sizes.into_iter().find(fits).unwrap_or(13.0);
        frame.text(line, Align::Left, Style::bold(size, self.headline_color), &self.headline);
    }

    fn draw_comment(&self, mut area: Rect, frame: &mut Frame) {
        let card = area.cut_top(38.0);
        let rim = if frame.is_hovered(ShowComments) { MUTED } else { BORDER };
        frame.rect(card, 6.0, Paint::fill(HOVER).with_rim(1.0, rim));
        let mut words = card.inset(8.0, 0.0);
        frame.text(words.cut_right(20.0), Align::Right, Style::regular(14.0, MUTED), "→");
        let style = Style::regular(13.0, INK);
        let lines = style.wrap(&self.detail, words.w, 2);
        let mut block = words.at_most(words.w, 16.0 * lines.len() as f32);
        for line in &lines {
            frame.text(block.cut_top(16.0), Align::Left, style, line);
        }
    }
}
