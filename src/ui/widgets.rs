//! Buttons, cards and pages.

use std::ops::Range;

use super::theme::{BORDER, CARD, FAINT, HOVER, INK, MUTED, STONE};
use super::{
    Action, Align, Chord, Color, Frame, Inert, Input, Key, Paint, Point, Rect, Role, Screen, Shape, Style, Tone,
    ViewAction, point,
};

pub const GAP: f32 = 6.0;
const KEY_GAP: f32 = 7.0;
const KNOB: f32 = 9.0;
const TICK_BOX: f32 = 14.0;
const LABEL: Style = Style::regular(14.0, INK);
const KEY: Style = Style::regular(12.0, MUTED);

#[derive(Clone, Copy, Debug, PartialEq)]
enum ButtonKind {
    Plain,
    Primary,
    /// Words alone, until the pointer is on it.
    Quiet,
    Tab(bool),
    /// It opens a list.
    Opener,
    Switch(bool),
    /// One of several, coloured while it is the chosen one.
    Choice {
        is_chosen: bool,
        tone: Tone,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Button {
    pub label: String,
    pub action: Action,
    key: Option<Chord>,
    /// The name for a screen reader, where the label leans on its surroundings.
    name: Option<String>,
    kind: ButtonKind,
    is_enabled: bool,
    /// In a menu. Elsewhere its tooltip has the key.
    shows_key: bool,
}

impl Button {
    pub fn new(label: impl Into<String>, key: impl Into<Chord>, action: impl Into<Action>) -> Button {
        Button::plain(label.into(), Some(key.into()), action.into())
    }

    pub fn keyless(label: impl Into<String>, action: impl Into<Action>) -> Button {
        Button::plain(label.into(), None, action.into())
    }

    fn plain(label: String, key: Option<Chord>, action: Action) -> Button {
        Button { label, action, key, name: None, kind: ButtonKind::Plain, is_enabled: true, shows_key: false }
    }

    pub fn primary(self) -> Button {
        Button { kind: ButtonKind::Primary, ..self }
    }

    pub fn quiet(self) -> Button {
        Button { kind: ButtonKind::Quiet, ..self }
    }

    pub fn tab(self, is_open: bool) -> Button {
        Button { kind: ButtonKind::Tab(is_open), ..self }
    }

    pub fn opener(self) -> Button {
        Button { kind: ButtonKind::Opener, ..self }
    }

    pub fn showing_key(self) -> Button {
        Button { shows_key: true, ..self }
    }

    pub fn switch(self, is_on: bool) -> Button {
        Button { kind: ButtonKind::Switch(is_on), ..self }
    }

    pub fn choice(self, is_chosen: bool, tone: Tone) -> Button {
        Button { kind: ButtonKind::Choice { is_chosen, tone }, ..self }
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

    fn shown_key(&self, screen: Screen) -> Option<String> {
        self.key_name(screen).filter(|_| self.shows_key)
    }

    /// For a tick box or a caret.
    fn sign_room(&self) -> f32 {
        if matches!(self.kind, ButtonKind::Switch(_) | ButtonKind::Opener) { TICK_BOX + 6.0 } else { 0.0 }
    }

    pub fn width(&self, screen: Screen) -> f32 {
        let padding = if screen.is_compact() || self.sign_room() > 0.0 { 18.0 } else { 28.0 };
        (self.sign_room() + LABEL.width(&self.label) + padding).ceil().max(screen.control_height())
    }

    /// What its label needs.
    fn least_width(&self, screen: Screen) -> f32 {
        (self.sign_room() + LABEL.width(&self.label) + 8.0).max(screen.control_height())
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
        let (paint, color) = match self.kind {
            ButtonKind::Tab(true) => (outlined(CARD), INK),
            ButtonKind::Tab(_) | ButtonKind::Quiet if !self.is_enabled => (Paint::default(), FAINT),
            ButtonKind::Tab(_) | ButtonKind::Quiet if is_hovered => (Paint::fill(HOVER), INK),
            ButtonKind::Tab(_) | ButtonKind::Quiet => (Paint::default(), MUTED),
            _ if !self.is_enabled => (outlined(CARD), FAINT),
            ButtonKind::Primary => (Paint::fill(INK.faded(if is_hovered { 0.85 } else { 1.0 })), CARD),
            ButtonKind::Choice { is_chosen: true, tone } => (
                Paint::fill(tone.pale()).with_rim(1.5, tone.strong()),
                if tone == Tone::Draw { INK } else { tone.text() },
            ),
            _ => (outlined(if is_hovered { HOVER } else { CARD }), INK),
        };
        frame.rect(area, 8.0, paint);
        let is_bold = matches!(self.kind, ButtonKind::Tab(true) | ButtonKind::Primary);
        self.draw_words(area.inset(3.0, 0.0), Style { color, is_bold, ..LABEL }, frame);
        self.bind(frame);
        if self.is_enabled {
            let role = if let ButtonKind::Switch(is_on)
            | ButtonKind::Choice { is_chosen: is_on, .. }
            | ButtonKind::Tab(is_on) = self.kind
            {
                Role::Switch(is_on)
            } else {
                Role::Button
            };
            let name = self.name.as_ref().unwrap_or(&self.label);
            frame.region(area, role, name, self.action.clone());
            if let Some(key) = self.key_name(frame.screen).filter(|_| is_hovered && !self.shows_key) {
                frame.tip = Some((area, format!("{name} ({key})")));
            }
        }
    }

    fn draw_words(&self, mut area: Rect, style: Style, frame: &mut Frame) {
        let mut align = Align::Centre;
        if self.shows_key {
            area = area.inset(7.0, 0.0);
            align = Align::Left;
        } else if self.sign_room() > 0.0 {
            area = area.at_most(self.width(frame.screen) - 14.0, area.h);
        }
        match self.kind {
            ButtonKind::Switch(is_on) => draw_tick_box(
                area.cut_left(TICK_BOX + 5.0).cut_left(TICK_BOX).at_most(TICK_BOX, TICK_BOX),
                is_on,
                frame,
            ),
            ButtonKind::Opener => caret(area.cut_right(TICK_BOX).centre(), style.color, frame),
            _ => {}
        }
        let style = if style.width(&self.label) > area.w { Style { size: 13.0, ..style } } else { style };
        let width = frame.text(area, align, style, &self.label);
        area.cut_left(width + KEY_GAP);
        frame.canvas.fitting_text(area, Align::Right, KEY, self.shown_key(frame.screen).as_slice());
    }
}

/// The sign that something opens a list.
pub fn caret(at: Point, color: Color, frame: &mut Frame) {
    let corners = [point(-4.0, -2.0), point(4.0, -2.0), point(0.0, 3.0)].map(|corner| at + corner);
    frame.shapes.push(Shape::Triangle { corners, paint: Paint::fill(color) });
}

/// Draws the tooltip that a button under the pointer has left in the frame.
pub fn draw_tip(frame: &mut Frame) {
    let Some((button, text)) = frame.tip.take() else { return };
    let style = Style::regular(12.0, CARD);
    let room = frame.screen.rect().inset(4.0, 4.0);
    let width = (style.width(&text) + 16.0).min(room.w);
    let x = (button.centre().x - width / 2.0).min(room.right() - width).max(room.x);
    let y = if button.bottom() + 28.0 <= room.bottom() { button.bottom() + 4.0 } else { button.y - 28.0 };
    let tip = Rect::new(x, y, width, 24.0);
    frame.uncover(tip);
    frame.rect(tip, 6.0, Paint::fill(INK));
    frame.text(tip, Align::Centre, style, &text);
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

/// The same, when each has only what its label needs.
pub fn least_row_width(buttons: &[Button], screen: Screen) -> f32 {
    buttons.iter().map(|button| button.least_width(screen) + GAP).sum::<f32>() - GAP
}

/// Draws buttons across the whole of `area`, wider for longer labels.
pub fn fill_row(buttons: &[Button], mut area: Rect, frame: &mut Frame) {
    let screen = frame.screen;
    let count = buttons.len() as f32;
    let spare = area.w - row_width(buttons, screen);
    let spare_at_least = area.w - least_row_width(buttons, screen);
    for button in buttons {
        let width = if spare >= 0.0 {
            button.width(screen) + spare / count
        } else {
            button.least_width(screen) + spare_at_least / count
        };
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
pub(super) fn slide(area: Rect, at: Point) -> Action {
    Slide(((at.x - area.x - KNOB) / (area.w - 2.0 * KNOB) * f32::from(u16::MAX)) as u16).into()
}

pub fn card(area: Rect, frame: &mut Frame) {
    frame.rect(area, 10.0, Paint::fill(CARD).with_rim(1.0, BORDER));
}

/// `part` is from 0 to 1.
pub fn progress_bar(area: Rect, part: f32, frame: &mut Frame) {
    let mut bar = area.at_most(area.w, 4.0);
    frame.rect(bar, 2.0, Paint::fill(STONE));
    frame.rect(bar.cut_left(bar.w * part), 2.0, Paint::fill(MUTED));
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

/// Makes their keys work, whether or not they are drawn.
pub fn bind_all(buttons: &[Button], frame: &mut Frame) {
    for button in buttons {
        button.bind(frame);
    }
}
