//! The card beside a lesson's tree: the pseudocode, the options, and how much each search reads.

use crate::Player;
use crate::lesson::{CodeLine, LeafCounts, Method, MethodOption};
use crate::ui::theme::{INK, MUTED};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Align, Button, Frame, Paint, Rect, Style, Tone, ViewAction};
use crate::words::grouped;

const KEYS: [char; MethodOption::ALL.len()] = ['a', 'o', 'l', 'r', 'x'];
const COUNTS_HEIGHT: f32 = 88.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SideAction {
    /// To its next value.
    Change(MethodOption),
    /// On a small screen, to its tab and back.
    Toggle,
}

impl ViewAction for SideAction {}

pub struct Side {
    pub method: Method,
    pub line: Option<usize>,
    /// Not in a quiz.
    pub leaves: Option<LeafCounts>,
    /// They come after the options.
    pub buttons: Vec<Button>,
}

impl Side {
    fn options(&self) -> Vec<Button> {
        let button = |(index, option): (usize, MethodOption)| {
            Button::new(self.method.words(option), KEYS[index], SideAction::Change(option))
                .enabled(self.method.uses(option))
        };
        MethodOption::ALL.into_iter().enumerate().map(button).chain(self.buttons.clone()).collect()
    }

    /// The keys work on the other tab too.
    pub fn bind(&self, frame: &mut Frame) {
        self.options().iter().for_each(|button| button.bind(frame));
    }

    pub fn draw(&self, card: Rect, frame: &mut Frame) {
        let (screen, options) = (frame.screen, self.options());
        widgets::card(card, frame);
        let mut area = card.inset(screen.padding().min(16.0), if screen.is_compact() { 6.0 } else { 14.0 });
        let step = screen.control_height() + GAP;
        let height = options.len().div_ceil(2) as f32 * step;
        let mut controls = if area.w >= 560.0 { area.cut_right(area.w / 2.0) } else { area.cut_bottom(height) };
        for pair in options.chunks(2) {
            let row = controls.cut_top(step).cut_bottom(screen.control_height());
            pair.iter().zip(row.columns(pair.len(), GAP)).for_each(|(button, place)| button.draw(place, frame));
        }
        if let Some(leaves) = self.leaves {
            self.draw_counts(leaves, area.cut_bottom(COUNTS_HEIGHT).inset(6.0, 2.0), frame);
        }
        if area.h > 230.0 {
            frame.text(
                area.cut_top(32.0).inset(6.0, 0.0),
                Align::Left,
                Style::bold(17.0, INK),
                self.method.algorithm.name,
            );
        }
        let height = (area.h / 8.0).min(30.0);
        for (index, CodeLine { indent, text }) in self.method.pseudocode().into_iter().enumerate() {
            let (mut row, is_current) = (area.cut_top(height), self.line == Some(index));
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

    fn draw_counts(&self, leaves: LeafCounts, mut area: Rect, frame: &mut Frame) {
        frame.text(area.cut_top(22.0), Align::Left, Style::bold(13.0, MUTED), "Leaves read in the whole search");
        let counts = [
            ("Minimax", leaves.minimax),
            ("This search", leaves.this_search),
            ("Best alpha-beta", leaves.best_alpha_beta),
        ];
        let most = counts.iter().map(|(_, count)| count.so_far).max().unwrap_or(0).max(1);
        for (name, count) in counts {
            let (mut row, is_this) = (area.cut_top(20.0), name == "This search");
            frame.text(row.cut_left(108.0), Align::Left, Style::regular(13.0, INK), name);
            let bar = row.cut_left(((row.w - 86.0) * count.so_far as f32 / most as f32).max(2.0));
            frame.rect(bar.inset(0.0, 4.0), 3.0, Paint::fill(if is_this { INK } else { Tone::Draw.strong() }));
            row.cut_left(6.0);
            frame.text(
                row,
                Align::Left,
                Style::bold(13.0, INK),
                &format!("{}{}", grouped(count.so_far), if count.is_final { "" } else { "+" }),
            );
        }
    }
}
