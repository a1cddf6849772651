//! The bar with the four tabs: Play, Tree, Review and Steps.

use plytree_draw::theme::{INK, MUTED, STONE};
use plytree_draw::{Align, Paint, Rect, Style};

use super::controller::{Mode, Show};
use super::session::Session;
use crate::boards::Board;
use crate::scenes::{Command, bar};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Action, Button, Frame, Key};

const TABS_WIDTH: f32 = 376.0;
const COMPACT_TABS_WIDTH: f32 = 280.0;
/// A narrower bar has only an arrow for the menu, and no extra button.
const WIDE_BAR: f32 = 560.0;

pub struct TabBar<'a> {
    pub mode: Mode,
    pub subtitle: &'a str,
    /// Goes beside More, if there is room.
    pub extra: Option<Button>,
}

impl TabBar<'_> {
    /// True if it has room for the subtitle.
    pub fn draw<G: Board>(self, session: &Session<G>, frame: &mut Frame) -> bool {
        let screen = frame.screen;
        if screen.is_embedded {
            return false;
        }
        let whole = bar::strip(frame);
        let is_wide = whole.w >= WIDE_BAR;
        let mut row = whole;

        let back = self.back_button(session, is_wide);
        back.draw(row.cut_left(back.width(screen)), frame);

        let side_width = if is_wide { 124.0 } else { 50.0 };
        let widest = if screen.is_compact() { COMPACT_TABS_WIDTH } else { TABS_WIDTH };
        let tabs = whole.at_most(widest.min(whole.w - 2.0 * side_width), whole.h);
        frame.rect(tabs.inset(-2.0, -2.0), 10.0, Paint::fill(STONE));
        for (tab, place) in self.tabs(session).iter().zip(tabs.columns(4, 0.0)) {
            tab.draw(place, frame);
        }

        let mut right = Vec::new();
        if is_wide && let Some(extra) = self.extra {
            right.push(extra);
        }
        right.push(bar::more_button());
        widgets::right_row(&right, &mut row, frame);

        let words = Rect::new(row.x + GAP, row.y, (tabs.x - row.x - 3.0 * GAP).max(0.0), row.h);
        draw_titles(session.game().info().title, self.subtitle, words, frame)
    }

    fn back_button<G: Board>(&self, session: &Session<G>, is_wide: bool) -> Button {
        let (name, command): (&str, Action) = match (self.mode, session.practice_origin()) {
            (Mode::Play | Mode::Tree, Some(origin)) => ("Back", Show(origin.into()).into()),
            (Mode::Play | Mode::Tree, None) => ("Menu", Command::Menu.into()),
            _ => ("Back", Command::Back.into()),
        };
        let label = if is_wide { format!("← {name}") } else { "←".to_owned() };
        Button::new(label, Key::Escape, command).named(name).quiet()
    }

    fn tabs<G: Board>(&self, session: &Session<G>) -> [Button; 4] {
        let open = if self.mode == Mode::EnlargedTree { Mode::Tree } else { self.mode };
        // T leads to the other of the two.
        let reached_by_key = if open == Mode::Tree { Mode::Play } else { Mode::Tree };
        let play_or_tree = |label: &str, mode: Mode| {
            if mode == reached_by_key {
                Button::new(label, 't', Show(mode))
            } else {
                Button::keyless(label, Show(mode))
            }
        };
        let tabs = [
            play_or_tree("Play", Mode::Play).named("Play view"),
            play_or_tree("Tree", Mode::Tree),
            Button::new("Review", 'y', Show(Mode::Review)).enabled(session.has_moves()),
            Button::new("Steps", 'a', Show(Mode::Steps)).enabled(!session.is_over()),
        ];
        tabs.map(|tab| {
            let is_open = tab.action.is(Show(open));
            tab.tab(is_open)
        })
    }
}

/// True if the subtitle fits.
fn draw_titles(title: &str, subtitle: &str, mut area: Rect, frame: &mut Frame) -> bool {
    let title_style = Style::bold(if frame.screen.is_compact() { 16.0 } else { 20.0 }, INK);
    frame.fitting_text(area, Align::Left, title_style, &[title.to_owned()]);
    area.cut_left(title_style.width(title) + 14.0);
    let subtitle_style = Style::regular(13.0, MUTED);
    frame.fitting_text(Rect { y: area.y + 2.0, ..area }, Align::Left, subtitle_style, &[subtitle.to_owned()]);
    subtitle_style.width(subtitle) <= area.w
}
