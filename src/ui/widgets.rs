//! Buttons, cards and pages.

use std::ops::Range;

use super::theme::{BORDER, CARD, FAINT, HOVER, INK, MUTED};
use super::{
    Action, Align, Chord, Frame, Inert, Input, Key, Paint, Rect, Role, Screen, Style, Tone, ViewAction, point,
};

pub const GAP: f32 = 6.0;
const KEY_GAP: f32 = 7.0;
const KNOB: f32 = 9.0;
const TICK_BOX: f32 = 14.0;
const LABEL: Style = Style::regular(14.0, INK);
const KEY: Style = Style::regular(12.0, MUTED);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Look {
    Plain,
    Primary,
    Switch(bool),
    /// One of several, coloured while it is the chosen one.
    Choice(bool, Tone),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Button {
    pub label: String,
    pub action: Action,
    key: Option<Chord>,
    /// The name for a screen reader, where the label leans on its surroundings.
    name: Option<String>,
    look: Look,
    is_enabled: bool,
}

impl Button {
    pub fn new(label: impl Into<String>, key: impl Into<Chord>, action: impl Into<Action>) -> Button {
        Button::plain(label.into(), Some(key.into()), action.into())
    }

    pub fn keyless(label: impl Into<String>, action: impl Into<Action>) -> Button {
        Button::plain(label.into(), None, action.into())
    }

    fn plain(label: String, key: Option<Chord>, action: Action) -> Button {
        Button { label, action, key, name: None, look: Look::Plain, is_enabled: true }
    }

    pub fn primary(self) -> Button {
        Button { look: Look::Primary, ..self }
    }

    pub fn switch(self, is_on: bool) -> Button {
        Button { look: Look::Switch(is_on), ..self }
    }

    pub fn choice(self, is_chosen: bool, tone: Tone) -> Button {
        Button { look: Look::Choice(is_chosen, tone), ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Button {
        Button { is_enabled, ..self }
    }

    pub fn named(self, name: impl Into<String>) -> Button {
        Button { name: Some(name.into()), ..self }
    }

    /// A button whose label is its key does not say it twice.
    fn key_name(&self, screen: Screen) -> Option<String> {
        self.key.filter(|_| !screen.is_touch).map(|key| key.name(screen.is_mac)).filter(|name| *name != self.label)
    }

    fn tick_room(&self) -> f32 {
        if matches!(self.look, Look::Switch(_)) { TICK_BOX + 6.0 } else { 0.0 }
    }

    /// The width at which the label and the key stand side by side.
    pub fn width(&self, screen: Screen) -> f32 {
        let key = self.key_name(screen).map_or(0.0, |name| KEY_GAP + KEY.width(&name));
        let padding = if screen.is_compact() || self.tick_room() > 0.0 { 18.0 } else { 24.0 };
        (self.tick_room() + LABEL.width(&self.label) + key + padding).ceil().max(screen.control_height())
    }

    /// Makes the key work, whether or not the button is drawn.
    pub fn bind(&self, frame: &mut Frame) {
        if let Some(key) = self.key.filter(|_| self.is_enabled) {
            frame.bind(key, self.action.clone());
        }
    }

    pub fn draw(&self, area: Rect, frame: &mut Frame) {
        let is_hovered = self.is_enabled && frame.hover.as_ref() == Some(&self.action);
        let outlined = |fill| Paint::fill(fill).with_rim(1.0, BORDER);
        let (paint, label, key) = match self.look {
            _ if !self.is_enabled => (outlined(CARD), FAINT, FAINT),
            Look::Primary => (Paint::fill(INK.faded(if is_hovered { 0.85 } else { 1.0 })), CARD, FAINT),
            Look::Choice(true, tone) => (
                Paint::fill(tone.pale()).with_rim(1.5, tone.strong()),
                if tone == Tone::Draw { INK } else { tone.text() },
                MUTED,
            ),
            _ => (outlined(if is_hovered { HOVER } else { CARD }), INK, MUTED),
        };
        frame.rect(area, 8.0, paint);
        let mut words = area.inset(3.0, 0.0);
        if let Look::Switch(is_on) = self.look {
            words = words.at_most(self.width(frame.screen) - 8.0, words.h);
            words.cut_left(if self.width(frame.screen) <= area.w + 0.01 { 5.0 } else { 2.0 });
            draw_tick_box(words.cut_left(TICK_BOX).at_most(TICK_BOX, TICK_BOX), is_on, frame);
            words.cut_left(2.0);
        }
        self.draw_words(words, Style { color: label, ..LABEL }, Style { color: key, ..KEY }, frame);
        self.bind(frame);
        if self.is_enabled {
            let role = if let Look::Switch(is_on) | Look::Choice(is_on, _) = self.look {
                Role::Switch(is_on)
            } else {
                Role::Button
            };
            frame.region(area, role, self.name.as_ref().unwrap_or(&self.label), self.action.clone());
        }
    }

    fn draw_words(&self, area: Rect, label: Style, key: Style, frame: &mut Frame) {
        let smaller = Style { size: 13.0, ..label };
        let Some(name) = self.key_name(frame.screen) else {
            frame.text(
                area,
                Align::Centre,
                if label.width(&self.label) > area.w { smaller } else { label },
                &self.label,
            );
            return;
        };
        let width = label.width(&self.label) + KEY_GAP + key.width(&name);
        if width + 6.0 <= area.w {
            let line = area.at_most(width, area.h);
            frame.text(line, Align::Left, label, &self.label);
            frame.text(Rect { y: line.y + 0.7, ..line }, Align::Right, key, &name);
        } else {
            let mut lines = area.at_most(area.w, 28.0);
            frame.text(lines.cut_top(15.0), Align::Centre, smaller, &self.label);
            frame.text(lines, Align::Centre, key, &name);
        }
    }
}

fn draw_tick_box(area: Rect, is_on: bool, frame: &mut Frame) {
    frame.rect(area, 4.0, if is_on { Paint::fill(INK) } else { Paint::rim(1.5, FAINT) });
    if is_on {
        let [start, turn, end] = [point(-3.2, 0.2), point(-1.0, 2.6), point(3.4, -2.6)].map(|at| area.centre() + at);
        frame.line(start, turn, 1.8, CARD);
        frame.line(turn, end, 1.8, CARD);
    }
}

/// The width of buttons in a row, each at its own width.
pub fn row_width(buttons: &[Button], screen: Screen) -> f32 {
    buttons.iter().map(|button| button.width(screen) + GAP).sum::<f32>() - GAP
}

/// Draws buttons across the whole of `area`, wider for longer labels.
pub fn fill_row(buttons: &[Button], mut area: Rect, frame: &mut Frame) {
    let (screen, count) = (frame.screen, buttons.len() as f32);
    let spare = area.w - row_width(buttons, screen);
    // When they must shrink, each keeps what its label and its key need one above the other.
    let least = |button: &Button| {
        let key = button.key_name(screen).map_or(0.0, |name| KEY.width(&name));
        (button.tick_room() + LABEL.width(&button.label).max(key) + 8.0).max(screen.control_height())
    };
    let spare_at_least = area.w + GAP - buttons.iter().map(|button| least(button) + GAP).sum::<f32>();
    for button in buttons {
        let width =
            if spare >= 0.0 { button.width(screen) + spare / count } else { least(button) + spare_at_least / count };
        button.draw(area.cut_left(width), frame);
        area.cut_left(GAP);
    }
}

/// Draws buttons at the right end of `area`, and takes their room off it.
pub fn right_row(buttons: &[Button], area: &mut Rect, frame: &mut Frame) {
    fill_row(buttons, area.cut_right(row_width(buttons, frame.screen)), frame);
    area.cut_right(GAP);
}

/// A press or a drag on a slider, from its start to its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slide(pub u16);

impl ViewAction for Slide {}

/// `part` is from 0 to 1.
pub fn slider(area: Rect, part: f32, name: &str, frame: &mut Frame) {
    let track = area.inset(KNOB, 0.0).at_most(area.w, 6.0);
    frame.rect(track, 3.0, Paint::fill(BORDER));
    frame.rect(Rect { w: track.w * part, ..track }, 3.0, Paint::fill(INK));
    frame.ellipse(Rect::square(point(track.x + track.w * part, track.centre().y), KNOB), Paint::fill(INK));
    frame.region(area, Role::Slider, name, Inert);
}

/// What the pointer asks of a slider.
pub(super) fn slide(area: Rect, at: super::Point) -> Action {
    Slide(((at.x - area.x - KNOB) / (area.w - 2.0 * KNOB) * f32::from(u16::MAX)) as u16).into()
}

pub fn card(area: Rect, frame: &mut Frame) {
    frame.rect(area, 10.0, Paint::fill(CARD).with_rim(1.0, BORDER));
}

/// A hairline along the top of `area`.
pub fn rule(area: Rect, frame: &mut Frame) {
    frame.rect(Rect { h: 1.0, ..area }, 0.0, Paint::fill(BORDER));
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PageTurn {
    Previous,
    Next,
}

impl ViewAction for PageTurn {}

/// Which page of a list is shown. Lists turn pages, so no row is ever cut in half.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pager {
    page: usize,
}

impl Pager {
    pub fn at(page: usize) -> Pager {
        Pager { page }
    }

    pub fn page(self, pages: usize) -> usize {
        self.page.min(pages.saturating_sub(1))
    }

    pub fn range(self, items: usize, per_page: usize) -> Range<usize> {
        let first = self.page(items.div_ceil(per_page)) * per_page;
        first..items.min(first + per_page)
    }

    pub fn turn(&mut self, input: &Input, pages: usize) {
        match input.action() {
            Some(PageTurn::Previous) => self.page = self.page(pages).saturating_sub(1),
            Some(PageTurn::Next) => self.page = self.page(pages) + 1,
            None => {}
        }
    }

    /// Draws the buttons that turn the pages, if there are several.
    pub fn draw(self, pages: usize, mut area: Rect, frame: &mut Frame) {
        if pages < 2 {
            return;
        }
        let page = self.page(pages);
        let previous = Button::new("←", Key::PageUp, PageTurn::Previous).named("Previous page").enabled(page > 0);
        let next = Button::new("→", Key::PageDown, PageTurn::Next).named("Next page").enabled(page + 1 < pages);
        let width = next.width(frame.screen).min((area.w - 50.0) / 2.0).max(44.0);
        previous.draw(area.cut_left(width), frame);
        frame.text(area.cut_left(50.0), Align::Centre, Style::regular(13.0, MUTED), &format!("{}/{pages}", page + 1));
        next.draw(area.cut_left(width), frame);
    }
}
