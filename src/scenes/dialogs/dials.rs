//! Chooses three numbers beside a picture of what they give: a board's size, or a random tree's.

use super::Sheet;
use crate::scenes::{Context, Effect, Preview, Scene, Settings};
use crate::ui::theme::INK;
use crate::ui::widgets::GAP;
use crate::ui::{Action, Align, Button, Chord, Frame, Input, Key, Side, Style};

const SHEET: Sheet = Sheet { width: 560.0, height: 380.0 };
/// Each dial's keys for less and for more.
const KEYS: [(Key, Key); 3] = [
    (Key::Arrow(Side::Left), Key::Arrow(Side::Right)),
    (Key::Arrow(Side::Down), Key::Arrow(Side::Up)),
    (Key::Char('['), Key::Char(']')),
];

/// A picture of what the numbers give, and what to do if they are chosen. `None` if they are not allowed.
pub type Describe = Box<dyn Fn([u16; 3]) -> Option<(Preview, Effect)>>;

pub struct Dials {
    pub names: [&'static str; 3],
    pub numbers: [u16; 3],
    pub verb: &'static str,
    pub describe: Describe,
    /// The digits that have been typed for the last dial.
    pub typed: String,
}

impl Dials {
    /// The numbers after one of the six buttons, if they are allowed.
    fn turned(&self, button: usize) -> Option<[u16; 3]> {
        let mut numbers = self.numbers;
        let number = numbers.get_mut(button / 2)?;
        *number = number.checked_add_signed([-1, 1][button % 2])?;
        (self.describe)(numbers).map(|_| numbers)
    }
}

impl Scene for Dials {
    fn update(&mut self, input: &Input, context: &mut Context) {
        let typed = std::mem::take(&mut self.typed);
        match *input {
            Input::Key(Chord { key: Key::Char(digit @ '0'..='9'), .. }) => {
                let with = |text: String| Some(([self.numbers[0], self.numbers[1], text.parse().ok()?], text));
                let mut tries = [format!("{typed}{digit}"), digit.to_string()].into_iter().filter_map(with);
                if let Some(allowed) = tries.find(|(numbers, _)| (self.describe)(*numbers).is_some()) {
                    (self.numbers, self.typed) = allowed;
                }
            }
            Input::Action(Action::Choose(button)) => self.numbers = self.turned(button).unwrap_or(self.numbers),
            Input::Action(Action::Confirm) => {
                context.effects.extend((self.describe)(self.numbers).map(|(_, effect)| effect))
            }
            _ => {}
        }
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let Some((preview, _)) = (self.describe)(self.numbers) else { return };
        let (mut area, height) = (SHEET.open(&preview.title, frame), frame.screen.control_height());
        let all_rows = 4.0 * (height + GAP) - GAP;
        let controls = if area.w >= 500.0 { area.cut_right(260.0) } else { area.cut_bottom(all_rows) };
        (preview.picture)(area.inset(12.0, 12.0), frame);
        let mut rows = controls.at_most(controls.w, all_rows).rows(4, GAP);
        for ((dial, (name, (less, more))), mut row) in self.names.into_iter().zip(KEYS).enumerate().zip(&mut rows) {
            let button = |label: &str, key: Key, index: usize, words: &str| {
                let button = Button::new(label, key, Action::Choose(index)).named(format!("{name}: {words}"));
                button.enabled(self.turned(index).is_some())
            };
            // At a limit the arrows do nothing, and do not start to move the focus.
            frame.bind(less, Action::Choose(2 * dial));
            frame.bind(more, Action::Choose(2 * dial + 1));
            button("+", more, 2 * dial + 1, "more").draw(row.cut_right(60.0), frame);
            frame.text(row.cut_right(56.0), Align::Centre, Style::bold(17.0, INK), &self.numbers[dial].to_string());
            button("−", less, 2 * dial, "fewer").draw(row.cut_right(60.0), frame);
            frame.text(row, Align::Left, Style::regular(15.0, INK), name);
        }
        rows.for_each(|row| Button::new(self.verb, Key::Enter, Action::Confirm).primary().draw(row, frame));
        frame.status = format!("{}: {}", preview.title, preview.caption);
    }
}
