//! Chooses three numbers beside a picture of what they give: a game's rules, or a random tree.

use super::Sheet;
use crate::scenes::{Context, Effect, Preview, Scene, Settings};
use crate::ui::theme::{INK, MUTED};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Action, Align, Button, Chord, Frame, Input, Key, Rect, Side, Style, Tone};

const SHEET: Sheet = Sheet { width: 560.0, height: 380.0 };
/// Each dial's keys for less and for more.
const KEYS: [(Key, Key); 3] = [
    (Key::Arrow(Side::Left), Key::Arrow(Side::Right)),
    (Key::Arrow(Side::Down), Key::Arrow(Side::Up)),
    (Key::Char('['), Key::Char(']')),
];

const SWITCH: Action = Action::Tool(u32::MAX);

#[derive(Clone, Copy, Default)]
pub struct Choice {
    pub numbers: [u16; 3],
    pub is_on: bool,
    /// A bit for each pick but the first, which stands for none of them.
    pub picked: u32,
}

/// A picture of what a choice gives, and what to do if it is made. `None` if it is not allowed.
pub type Describe = Box<dyn Fn(Choice) -> Option<(Preview, Effect)>>;

pub struct Dials {
    names: [&'static str; 3],
    choice: Choice,
    verb: &'static str,
    describe: Describe,
    switch: Option<(&'static str, char)>,
    picks: Option<(&'static str, &'static [&'static str])>,
    /// The digits that have been typed for the last dial.
    typed: String,
}

impl Dials {
    pub fn new(names: [&'static str; 3], numbers: [u16; 3], verb: &'static str, describe: Describe) -> Dials {
        let choice = Choice { numbers, ..Choice::default() };
        Dials { names, choice, verb, describe, switch: None, picks: None, typed: String::new() }
    }

    pub fn with_switch(self, label: &'static str, key: char) -> Dials {
        Dials { switch: Some((label, key)), ..self }
    }

    pub fn with_picks(self, name: &'static str, labels: &'static [&'static str]) -> Dials {
        Dials { picks: Some((name, labels)), ..self }
    }

    fn allowed(&self, numbers: [u16; 3]) -> Option<Choice> {
        Some(Choice { numbers, ..self.choice }).filter(|&choice| (self.describe)(choice).is_some())
    }

    /// The choice after one of the six buttons, if it is allowed.
    fn turned(&self, button: usize) -> Option<Choice> {
        let mut numbers = self.choice.numbers;
        let number = numbers.get_mut(button / 2)?;
        *number = number.checked_add_signed([-1, 1][button % 2])?;
        self.allowed(numbers)
    }

    fn draw_picks(&self, name: &str, labels: &[&str], mut row: Rect, frame: &mut Frame) {
        let first = row.cut_left(76.0).cut_left(74.0);
        for ((pick, label), place) in
            (0..).zip(labels).zip([first].into_iter().chain(row.columns(labels.len() - 1, 2.0)))
        {
            let full = format!("{name} {label}");
            let is_picked = if pick == 0 { self.choice.picked == 0 } else { self.choice.picked >> pick & 1 != 0 };
            let button = Button::keyless(if pick == 0 { &full } else { *label }, Action::Tool(pick)).named(&full);
            button.choice(is_picked, Tone::Draw).draw(place, frame);
        }
    }
}

impl Scene for Dials {
    fn update(&mut self, input: &Input, context: &mut Context) {
        let typed = std::mem::take(&mut self.typed);
        match *input {
            Input::Key(Chord { key: Key::Char(digit @ '0'..='9'), .. }) => {
                let [first, second, _] = self.choice.numbers;
                let with = |text: String| Some((self.allowed([first, second, text.parse().ok()?])?, text));
                if let Some(allowed) = [format!("{typed}{digit}"), digit.to_string()].into_iter().find_map(with) {
                    (self.choice, self.typed) = allowed;
                }
            }
            Input::Action(Action::Choose(button)) => self.choice = self.turned(button).unwrap_or(self.choice),
            Input::Action(SWITCH) => self.choice.is_on ^= true,
            Input::Action(Action::Tool(0)) => self.choice.picked = 0,
            Input::Action(Action::Tool(pick @ ..32)) => self.choice.picked ^= 1 << pick,
            Input::Action(Action::Confirm) => {
                context.effects.extend((self.describe)(self.choice).map(|(_, effect)| effect))
            }
            _ => {}
        }
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let Some((preview, _)) = (self.describe)(self.choice) else { return };
        let (mut area, height) = (SHEET.open(&preview.title, frame), frame.screen.control_height());
        let count = 4 + usize::from(self.picks.is_some());
        let all_rows = count as f32 * (height + GAP) - GAP;
        let controls = if area.w >= 500.0 {
            area.cut_right(if self.picks.is_some() { 320.0 } else { 260.0 })
        } else {
            area.cut_bottom(all_rows)
        };
        frame.paragraph(
            &mut area.cut_bottom(40.0).inset(6.0, 2.0),
            Align::Centre,
            Style::regular(13.0, MUTED),
            &preview.caption,
        );
        (preview.picture)(area.inset(12.0, 8.0), frame);
        let mut rows = controls.at_most(controls.w, all_rows).rows(count, GAP);
        for ((dial, (name, (less, more))), mut row) in self.names.into_iter().zip(KEYS).enumerate().zip(&mut rows) {
            let button = |label: &str, key: Key, index: usize, words: &str| {
                let button = Button::new(label, key, Action::Choose(index)).named(format!("{name}: {words}"));
                button.enabled(self.turned(index).is_some())
            };
            // At a limit the arrows do nothing, and do not start to move the focus.
            frame.bind(less, Action::Choose(2 * dial));
            frame.bind(more, Action::Choose(2 * dial + 1));
            button("+", more, 2 * dial + 1, "more").draw(row.cut_right(60.0), frame);
            frame.text(
                row.cut_right(56.0),
                Align::Centre,
                Style::bold(17.0, INK),
                &self.choice.numbers[dial].to_string(),
            );
            button("−", less, 2 * dial, "fewer").draw(row.cut_right(60.0), frame);
            frame.text(row, Align::Left, Style::regular(15.0, INK), name);
        }
        self.picks.iter().zip(&mut rows).for_each(|(&(name, labels), row)| self.draw_picks(name, labels, row, frame));
        let switch = self.switch.map(|(label, key)| Button::new(label, key, SWITCH).switch(self.choice.is_on));
        let last: Vec<Button> =
            switch.into_iter().chain([Button::new(self.verb, Key::Enter, Action::Confirm).primary()]).collect();
        rows.for_each(|row| widgets::fill_row(&last, row, frame));
        frame.status = format!("{}: {}", preview.title, preview.caption);
    }
}
