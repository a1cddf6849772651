//! A short message in a strip of its own. The scenes give up that room, so it covers nothing.
//!
//! Only a click or a key takes it away. After a timer the scene would move under a hand that is already aiming.

use plytree_draw::theme::{ALERT, CARD, INK};
use plytree_draw::{Align, Paint, Rect, Style, point};

use super::{App, Host};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Frame, Inert, Input, Role, Screen, ViewAction};

const PADDING: f32 = 7.0;
const MARGIN: f32 = 12.0;
const WIDEST_TEXT: f32 = 960.0;
const CROSS_WIDTH: f32 = 20.0;
/// Of the window's height. What does not fit is read in a dialog.
const LARGEST_SHARE: f32 = 0.16;
/// Long news is mostly a link that was copied.
const MOST_LINES_OF_NEWS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    News,
    /// How a text was read.
    Notes,
    Alert,
}

/// Opens a notice that is too long for its strip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReadAll;

impl ViewAction for ReadAll {}

#[derive(Clone)]
pub struct Notice {
    pub text: String,
    pub topic: Topic,
    /// A way out of the trouble.
    pub offer: Option<Button>,
    pub since: f64,
}

/// What the strip has room for.
struct Content {
    lines: Vec<String>,
    buttons: Vec<Button>,
}

fn style(screen: Screen) -> Style {
    Style::regular(if screen.is_compact() { 13.0 } else { 14.0 }, CARD)
}

/// For the buttons at the strip's right end, or with none for the cross that says a click closes it.
fn end_width(buttons: &[Button], screen: Screen) -> f32 {
    if buttons.is_empty() { CROSS_WIDTH } else { widgets::row_width(buttons, screen) + GAP }
}

impl Notice {
    pub fn new(topic: Topic, text: String, since: f64) -> Notice {
        Notice { text, topic, offer: None, since }
    }

    fn content(&self, screen: Screen) -> Content {
        let style = style(screen);
        let fitting = ((screen.size.y * LARGEST_SHARE - 2.0 * PADDING) / style.line_height()) as usize;
        let most_lines = fitting.clamp(1, if self.topic == Topic::News { MOST_LINES_OF_NEWS } else { usize::MAX });
        let wrap = |buttons: &[Button], most_lines: usize| {
            let width = screen.size.x - 2.0 * MARGIN - end_width(buttons, screen);
            style.wrap(&self.text, width.min(WIDEST_TEXT), most_lines)
        };
        let mut buttons = Vec::from_iter(self.offer.clone());
        if wrap(&buttons, most_lines + 1).len() > most_lines {
            buttons.insert(0, Button::keyless("Read all", ReadAll));
        }
        Content { lines: wrap(&buttons, most_lines), buttons }
    }

    fn height(&self, screen: Screen) -> f32 {
        let content = self.content(screen);
        let for_text = content.lines.len() as f32 * style(screen).line_height() + 2.0 * PADDING;
        let for_buttons = if content.buttons.is_empty() { 0.0 } else { screen.control_height() + GAP };
        for_text.max(for_buttons)
    }

    pub fn draw(&self, frame: &mut Frame) {
        let screen = frame.screen;
        let style = style(screen);
        let Content { lines, buttons } = self.content(screen);
        frame.rect(screen.notice, 0.0, Paint::fill(if self.topic == Topic::Alert { ALERT } else { INK }));
        frame.region(screen.notice, Role::Aside, &self.text, Inert);

        let mut area = screen.notice.inset(MARGIN, 0.0);
        let end = area.cut_right(end_width(&buttons, screen));
        let mut block = area.at_most(area.w, lines.len() as f32 * style.line_height());
        for line in &lines {
            frame.text(block.cut_top(style.line_height()), Align::Centre, style, line);
        }
        if buttons.is_empty() {
            let centre = point(end.right() - 5.0, end.centre().y);
            for arm in [point(4.0, 4.0), point(4.0, -4.0)] {
                frame.line(centre - arm, centre + arm, 1.5, CARD);
            }
        } else {
            widgets::right_row(&buttons, &mut end.at_most(end.w, screen.control_height()), frame);
        }
    }
}

impl<H: Host> App<H> {
    pub(super) fn notice_on_screen(&self) -> Option<Notice> {
        self.notice.clone().or_else(|| self.importing.as_ref()?.notice(self.context.now))
    }

    fn strip_for_notice(&self) -> Rect {
        let Some(notice) = self.notice_on_screen() else { return Rect::default() };
        let screen = self.context.screen;
        let height = notice.height(screen);
        // A phone's keyboard hides the bottom of the window.
        if screen.is_touch && self.draw(None).is_typing() {
            screen.window().cut_top(height)
        } else {
            screen.window().cut_bottom(height)
        }
    }

    /// Call only before drawing, so that a click is still understood in the layout that it was aimed at.
    pub(super) fn make_room_for_notice(&mut self) {
        let strip = self.strip_for_notice();
        if strip != self.context.screen.notice {
            self.context.screen.notice = strip;
            self.tell_game(&Input::Tick);
        }
    }
}
