//! Chooses a board's size and the length of a line, before a game begins.

use super::Sheet;
use crate::Options;
use crate::scenes::{Context, Effect, Preview, Scene, Settings};
use crate::ui::theme::INK;
use crate::ui::widgets::GAP;
use crate::ui::{Action, Align, Button, Frame, Input, Key, Side, Style};

const SHEET: Sheet = Sheet { width: 560.0, height: 380.0 };
/// Each dial's name, and its keys for less and for more.
const DIALS: [(&str, Key, Key); 3] = [
    ("Columns", Key::Arrow(Side::Left), Key::Arrow(Side::Right)),
    ("Rows", Key::Arrow(Side::Down), Key::Arrow(Side::Up)),
    ("In a row", Key::Char('['), Key::Char(']')),
];

/// Gives a picture of the empty board, unless the game refuses these rules.
pub type Describe = Box<dyn Fn(&Options) -> Option<Preview>>;

pub struct Sizes {
    /// Its place in the catalog.
    game: usize,
    /// The columns, the rows and the line.
    numbers: [u8; 3],
    describe: Describe,
}

fn options([columns, rows, line]: [u8; 3]) -> Options {
    Options::new().with("size", format!("{columns}x{rows}")).with("line", line)
}

impl Sizes {
    pub fn new(game: usize, numbers: [u8; 3], describe: Describe) -> Sizes {
        Sizes { game, numbers, describe }
    }

    /// The numbers after one of the six buttons, if the game allows them.
    fn turned(&self, button: usize) -> Option<[u8; 3]> {
        let mut numbers = self.numbers;
        let number = numbers.get_mut(button / 2)?;
        *number = number.checked_add_signed([-1, 1][button % 2])?;
        (self.describe)(&options(numbers)).map(|_| numbers)
    }
}

impl Scene for Sizes {
    fn update(&mut self, input: &Input, context: &mut Context) {
        match *input {
            Input::Action(Action::Choose(button)) => self.numbers = self.turned(button).unwrap_or(self.numbers),
            Input::Action(Action::Confirm) => context.effects.push(Effect::Deal(self.game, options(self.numbers))),
            _ => {}
        }
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let Some(preview) = (self.describe)(&options(self.numbers)) else { return };
        let (mut area, height) = (SHEET.open(&preview.title, frame), frame.screen.control_height());
        let all_rows = 4.0 * (height + GAP) - GAP;
        let controls = if area.w >= 500.0 { area.cut_right(260.0) } else { area.cut_bottom(all_rows) };
        (preview.picture)(area.inset(12.0, 12.0), frame);
        let mut rows = controls.at_most(controls.w, all_rows).rows(4, GAP);
        for ((dial, (name, less, more)), mut row) in DIALS.into_iter().enumerate().zip(&mut rows) {
            let button = |label: &str, key: Key, index: usize, words: &str| {
                let button = Button::new(label, key, Action::Choose(index)).named(format!("{name}: {words}"));
                button.enabled(self.turned(index).is_some())
            };
            // At a limit the arrows do nothing, and do not start to move the focus.
            frame.bind(less, Action::Choose(2 * dial));
            frame.bind(more, Action::Choose(2 * dial + 1));
            button("+", more, 2 * dial + 1, "more").draw(row.cut_right(60.0), frame);
            frame.text(row.cut_right(44.0), Align::Centre, Style::bold(17.0, INK), &self.numbers[dial].to_string());
            button("−", less, 2 * dial, "fewer").draw(row.cut_right(60.0), frame);
            frame.text(row, Align::Left, Style::regular(15.0, INK), name);
        }

        rows.for_each(|row| Button::new("Play", Key::Enter, Action::Confirm).primary().draw(row, frame));
        frame.status = format!("{}: {}", preview.title, preview.caption);
    }
}
