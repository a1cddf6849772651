//! Chooses three numbers beside a picture of what they give: a game's rules, or a random tree.

use std::rc::Rc;

use plytree_draw::theme::{INK, MUTED};
use plytree_draw::{Align, Rect, Style, Tone};
use plytree_games::describe::{DialChoice, DialForm, Switch};

use super::{Question, Sheet};
use crate::scenes::{Context, Effect, Opening, Preview, Scene, Settings};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Chord, Frame, Input, Key, Side, ViewAction};

const SHEET: Sheet = Sheet { width: 560.0, height: 380.0 };
/// Each dial's keys for less and for more.
const KEYS: [(Key, Key); 3] = [
    (Key::Arrow(Side::Left), Key::Arrow(Side::Right)),
    (Key::Arrow(Side::Down), Key::Arrow(Side::Up)),
    (Key::Char('['), Key::Char(']')),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum DialAction {
    /// A dial, and by how much.
    Turn(usize, i16),
    /// Asks for a dial's number.
    Type(usize),
    Set(DialChoice),
    Switch(usize),
    Pick(u32),
    Confirm,
}

impl ViewAction for DialAction {}

/// A picture of what a choice gives, and what it opens. `None` if it is not allowed.
pub type Describe = Rc<dyn Fn(DialChoice) -> Option<(Preview, Opening)>>;

pub struct Dials {
    form: DialForm,
    choice: DialChoice,
    verb: &'static str,
    describe: Describe,
    /// The digits that have been typed for the last dial.
    typed: String,
    /// The name under which its choice is remembered.
    memory: Option<&'static str>,
}

impl Dials {
    pub fn new(form: DialForm, verb: &'static str, describe: Describe) -> Dials {
        let choice = DialChoice { numbers: form.numbers, ..DialChoice::default() };
        Dials { form, choice, verb, describe, typed: String::new(), memory: None }
    }

    /// Begins with what was chosen last time.
    pub fn remembered_as(self, name: &'static str, context: &Context) -> Dials {
        Dials { choice: context.dial_choices.get(name).copied().unwrap_or(self.choice), memory: Some(name), ..self }
    }

    fn allowed(&self, numbers: [u16; 3]) -> Option<DialChoice> {
        Some(DialChoice { numbers, ..self.choice }).filter(|&choice| (self.describe)(choice).is_some())
    }

    fn turned(&self, dial: usize, by: i16) -> Option<DialChoice> {
        let mut numbers = self.choice.numbers;
        numbers[dial] = numbers[dial].checked_add_signed(by)?;
        self.allowed(numbers)
    }

    /// A switch that does not go with another turns that one off.
    fn switched(&self, switch: usize) -> Option<DialChoice> {
        let toggled = self.choice.switched ^ 1 << switch;
        let rivals = (0..self.form.switches.len()).map(|rival| if rival == switch { 0 } else { 1 << rival });
        let mut choices =
            [0].into_iter().chain(rivals).map(|rival| DialChoice { switched: toggled & !rival, ..self.choice });
        choices.find(|&choice| (self.describe)(choice).is_some())
    }

    /// The digits that are typed one after the other make the last dial's number, for as long as that is allowed.
    fn type_digit(&mut self, before: &str, digit: char) {
        let [first, second, _] = self.choice.numbers;
        let with = |text: String| Some((self.allowed([first, second, text.parse().ok()?])?, text));
        if let Some(allowed) = [format!("{before}{digit}"), digit.to_string()].into_iter().find_map(with) {
            (self.choice, self.typed) = allowed;
        }
    }

    fn question(&self, dial: usize) -> Question {
        let (name, choice, describe) = (self.form.names[dial], self.choice, self.describe.clone());
        let answer = move |text: &str| {
            let mut typed = choice;
            typed.numbers[dial] = text.trim().parse().map_err(|_| "Type a whole number up to 65,535.")?;
            let refusal = || format!("{} is out of range with the other two numbers.", typed.numbers[dial]);
            describe(typed).map(|_| Effect::Forward(DialAction::Set(typed).into())).ok_or_else(refusal)
        };
        Question::new(
            name.to_owned(),
            "Type a whole number.".to_owned(),
            &choice.numbers[dial].to_string(),
            Box::new(answer),
        )
    }

    fn draw_picks(&self, name: &str, labels: &[&str], mut row: Rect, frame: &mut Frame) {
        let first = row.cut_left(76.0).cut_left(74.0);
        for ((pick, label), place) in
            (0..).zip(labels).zip([first].into_iter().chain(row.columns(labels.len() - 1, 2.0)))
        {
            let full = format!("{name} {label}");
            let is_picked = if pick == 0 { self.choice.picked == 0 } else { self.choice.picked >> pick & 1 != 0 };
            let button = Button::keyless(if pick == 0 { &full } else { *label }, DialAction::Pick(pick)).named(&full);
            button.choice(is_picked, Tone::Draw).draw(place, frame);
        }
    }
}

impl Scene for Dials {
    fn update(&mut self, input: &Input, context: &mut Context) {
        let typed = std::mem::take(&mut self.typed);
        if let Input::Key(Chord { key: Key::Char(digit @ '0'..='9'), .. }) = *input {
            self.type_digit(&typed, digit);
        }
        match input.action() {
            Some(DialAction::Turn(dial, by)) => self.choice = self.turned(dial, by).unwrap_or(self.choice),
            Some(DialAction::Type(dial)) => context.show(self.question(dial)),
            Some(DialAction::Set(choice)) => self.choice = choice,
            Some(DialAction::Switch(switch)) => self.choice = self.switched(switch).unwrap_or(self.choice),
            Some(DialAction::Pick(0)) => self.choice.picked = 0,
            Some(DialAction::Pick(pick)) => self.choice.picked ^= 1 << pick,
            Some(DialAction::Confirm) => {
                context.dial_choices.extend(self.memory.map(|name| (name, self.choice)));
                (self.describe)(self.choice).into_iter().for_each(|(_, opening)| context.open(opening));
            }
            None => {}
        }
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let Some((preview, _)) = (self.describe)(self.choice) else { return };
        let (mut area, height) = (SHEET.open(&preview.title, frame), frame.screen.control_height());
        // Picks have a row of their own, and so have several switches.
        let has_fifth_row = self.form.picks.is_some() || self.form.switches.len() > 1;
        let count = 4 + usize::from(has_fifth_row);
        let all_rows = count as f32 * (height + GAP) - GAP;
        let controls = if area.w >= 500.0 {
            area.cut_right(if has_fifth_row { 320.0 } else { 260.0 })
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
        for ((dial, (name, (less, more))), mut row) in self.form.names.into_iter().zip(KEYS).enumerate().zip(&mut rows)
        {
            let button = |label: &str, key: Key, by: i16, words: &str| {
                let button = Button::new(label, key, DialAction::Turn(dial, by)).named(format!("{name}: {words}"));
                button.enabled(self.turned(dial, by).is_some())
            };
            // At a limit the arrows do nothing, and do not start to move the focus.
            frame.bind(less, DialAction::Turn(dial, -1));
            frame.bind(more, DialAction::Turn(dial, 1));
            button("+", more, 1, "more").draw(row.cut_right(54.0), frame);
            let number = self.choice.numbers[dial].to_string();
            let typer = Button::keyless(&number, DialAction::Type(dial)).named(format!("{name}: type, now {number}"));
            typer.draw(row.cut_right(68.0).inset(4.0, 0.0), frame);
            button("−", less, -1, "fewer").draw(row.cut_right(54.0), frame);
            frame.text(row, Align::Left, Style::regular(15.0, INK), name);
        }
        self.form
            .picks
            .iter()
            .zip(&mut rows)
            .for_each(|(&(name, labels), row)| self.draw_picks(name, labels, row, frame));
        let switch = |(switch, &Switch { label, key, .. }): (usize, &Switch)| {
            let button = Button::new(label, key, DialAction::Switch(switch)).switch(self.choice.is_on(switch));
            button.enabled(self.switched(switch).is_some())
        };
        let mut last: Vec<Button> = self.form.switches.iter().enumerate().map(switch).collect();
        if last.len() > 1
            && let Some(row) = rows.next()
        {
            widgets::fill_row(&std::mem::take(&mut last), row, frame);
        }
        last.push(Button::new(self.verb, Key::Enter, DialAction::Confirm).primary());
        rows.for_each(|row| widgets::fill_row(&last, row, frame));
        frame.status = format!("{}: {}", preview.title, preview.caption);
    }
}
