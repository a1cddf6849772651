//! Chooses a few numbers beside a picture of what they give: a game's rules, or a random tree.

use std::rc::Rc;

use plytree_draw::theme::{INK, MUTED};
use plytree_draw::{Align, Rect, Style, Tone};
use plytree_games::describe::{NumbersChoice, NumbersForm, Switch};

use super::{Question, Sheet};
use crate::scenes::{Context, Effect, Openable, Preview, Scene, Settings};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Chord, Frame, Input, Key, Side, ViewAction};

const SHEET: Sheet = Sheet { width: 560.0, height: 380.0 };

/// The keys that change one number.
struct StepKeys {
    less: Key,
    more: Key,
}

const KEYS: [StepKeys; 3] = [
    StepKeys { less: Key::Arrow(Side::Left), more: Key::Arrow(Side::Right) },
    StepKeys { less: Key::Arrow(Side::Down), more: Key::Arrow(Side::Up) },
    StepKeys { less: Key::Char('['), more: Key::Char(']') },
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum NumbersAction {
    Step {
        field: usize,
        by: i16,
    },
    /// Asks for a field's number.
    Type(usize),
    Set(NumbersChoice),
    Switch(usize),
    Pick(u32),
    Confirm,
}

impl ViewAction for NumbersAction {}

/// A picture of what a choice gives, and what it opens. `None` if it is not allowed.
pub type Describe = Rc<dyn Fn(NumbersChoice) -> Option<(Preview, Openable)>>;

pub struct NumbersDialog {
    form: NumbersForm,
    choice: NumbersChoice,
    verb: &'static str,
    describe: Describe,
    /// The digits that have been typed for the last field.
    typed: String,
    /// The name under which its choice is remembered.
    memory: Option<&'static str>,
}

impl NumbersDialog {
    pub fn new(form: NumbersForm, verb: &'static str, describe: Describe) -> NumbersDialog {
        let choice = NumbersChoice { numbers: form.numbers, ..NumbersChoice::default() };
        NumbersDialog { form, choice, verb, describe, typed: String::new(), memory: None }
    }

    /// Begins with what was chosen last time.
    pub fn remembered_as(self, name: &'static str, context: &Context) -> NumbersDialog {
        NumbersDialog {
            choice: context.chosen_rules.get(name).copied().unwrap_or(self.choice),
            memory: Some(name),
            ..self
        }
    }

    fn allowed(&self, numbers: [u16; 3]) -> Option<NumbersChoice> {
        Some(NumbersChoice { numbers, ..self.choice }).filter(|&choice| (self.describe)(choice).is_some())
    }

    fn stepped(&self, field: usize, by: i16) -> Option<NumbersChoice> {
        let mut numbers = self.choice.numbers;
        numbers[field] = numbers[field].checked_add_signed(by * self.form.step)?;
        self.allowed(numbers)
    }

    /// A switch that does not go with another turns that one off.
    fn switched(&self, switch: usize) -> Option<NumbersChoice> {
        let toggled = self.choice.switched ^ (1 << switch);
        let mut candidates = vec![toggled];
        for other in (0..self.form.switches.len()).filter(|&other| other != switch) {
            candidates.push(toggled & !(1 << other));
        }
        let mut choices = candidates.into_iter().map(|switched| NumbersChoice { switched, ..self.choice });
        choices.find(|&choice| (self.describe)(choice).is_some())
    }

    /// The digits that are typed one after the other make the last number, for as long as that is allowed.
    fn type_digit(&mut self, before: &str, digit: char) {
        let with_last = |number: u16| {
            let mut numbers = self.choice.numbers;
            numbers[self.form.names.len() - 1] = number;
            numbers
        };
        for text in [format!("{before}{digit}"), digit.to_string()] {
            if let Ok(number) = text.parse()
                && let Some(choice) = self.allowed(with_last(number))
            {
                self.choice = choice;
                self.typed = text;
                return;
            }
        }
    }

    fn question(&self, field: usize) -> Question {
        let name = self.form.names[field];
        let choice = self.choice;
        let describe = self.describe.clone();
        let answer = move |text: &str| {
            let mut typed = choice;
            typed.numbers[field] = text.trim().parse().map_err(|_| "Type a whole number up to 65,535.")?;
            let refusal = || format!("{} is out of range here.", typed.numbers[field]);
            describe(typed).map(|_| Effect::Forward(NumbersAction::Set(typed).into())).ok_or_else(refusal)
        };
        Question::new(
            name.to_owned(),
            "Type a whole number.".to_owned(),
            &choice.numbers[field].to_string(),
            Box::new(answer),
        )
    }

    fn draw_field(&self, field: usize, mut row: Rect, frame: &mut Frame) {
        let name = self.form.names[field];
        let StepKeys { less, more } = KEYS[field];
        let button = |label: &str, key: Key, by: i16, words: &str| {
            let button = Button::new(label, key, NumbersAction::Step { field, by }).named(format!("{name}: {words}"));
            button.enabled(self.stepped(field, by).is_some())
        };
        // At a limit the arrows do nothing, and do not start to move the focus.
        frame.bind(less, NumbersAction::Step { field, by: -1 });
        frame.bind(more, NumbersAction::Step { field, by: 1 });
        button("+", more, 1, "more").draw(row.cut_right(54.0), frame);
        let number = self.choice.numbers[field].to_string();
        let ask = Button::keyless(&number, NumbersAction::Type(field)).named(format!("{name}: type, now {number}"));
        ask.draw(row.cut_right(68.0).inset(4.0, 0.0), frame);
        button("−", less, -1, "fewer").draw(row.cut_right(54.0), frame);
        frame.text(row, Align::Left, Style::regular(15.0, INK), name);
    }

    /// The first stands for none of the others.
    fn draw_picks(&self, name: &str, labels: &[&str], mut row: Rect, frame: &mut Frame) {
        let none = Button::keyless(format!("{name} {}", labels[0]), NumbersAction::Pick(0));
        none.choice(self.choice.picked == 0, Tone::Draw).draw(row.cut_left(76.0).cut_left(74.0), frame);
        for (pick, place) in (1..).zip(row.columns(labels.len() - 1, 2.0)) {
            let label = labels[pick as usize];
            let is_picked = self.choice.picked & (1 << pick) != 0;
            let button = Button::keyless(label, NumbersAction::Pick(pick)).named(format!("{name} {label}"));
            button.choice(is_picked, Tone::Draw).draw(place, frame);
        }
    }

    fn switch_buttons(&self) -> Vec<Button> {
        let mut buttons = Vec::new();
        for (switch, &Switch { label, key, .. }) in self.form.switches.iter().enumerate() {
            let button = Button::new(label, key, NumbersAction::Switch(switch)).switch(self.choice.is_on(switch));
            buttons.push(button.enabled(self.switched(switch).is_some()));
        }
        buttons
    }
}

impl Scene for NumbersDialog {
    fn update(&mut self, input: &Input, context: &mut Context) {
        let typed = std::mem::take(&mut self.typed);
        if let Input::Key(Chord { key: Key::Char(digit @ '0'..='9'), .. }) = *input {
            self.type_digit(&typed, digit);
        }
        match input.action() {
            Some(NumbersAction::Step { field, by }) => self.choice = self.stepped(field, by).unwrap_or(self.choice),
            Some(NumbersAction::Type(field)) => context.show(self.question(field)),
            Some(NumbersAction::Set(choice)) => self.choice = choice,
            Some(NumbersAction::Switch(switch)) => self.choice = self.switched(switch).unwrap_or(self.choice),
            Some(NumbersAction::Pick(0)) => self.choice.picked = 0,
            Some(NumbersAction::Pick(pick)) => self.choice.picked ^= 1 << pick,
            Some(NumbersAction::Confirm) => {
                if let Some(name) = self.memory {
                    context.chosen_rules.insert(name, self.choice);
                }
                if let Some((_, openable)) = (self.describe)(self.choice) {
                    context.open(openable);
                }
            }
            None => {}
        }
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let Some((preview, _)) = (self.describe)(self.choice) else { return };
        let mut area = SHEET.open(&preview.title, frame);
        let height = frame.screen.control_height();
        // Picks have a row of their own, and so have several switches.
        let has_extra_row = self.form.picks.is_some() || self.form.switches.len() > 1;
        let fields = self.form.names.len();
        let count = fields + 1 + usize::from(has_extra_row);
        let all_rows = count as f32 * (height + GAP) - GAP;
        let controls = if area.w >= 500.0 {
            area.cut_right(if has_extra_row { 320.0 } else { 260.0 })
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

        let rows: Vec<Rect> = controls.at_most(controls.w, all_rows).rows(count, GAP).collect();
        for (field, &row) in rows[..fields].iter().enumerate() {
            self.draw_field(field, row, frame);
        }
        let mut last_buttons = self.switch_buttons();
        if let Some((name, labels)) = self.form.picks {
            self.draw_picks(name, labels, rows[fields], frame);
        } else if has_extra_row {
            widgets::fill_row(&last_buttons, rows[fields], frame);
            last_buttons.clear();
        }
        last_buttons.push(Button::new(self.verb, Key::Enter, NumbersAction::Confirm).primary());
        widgets::fill_row(&last_buttons, rows[count - 1], frame);
        frame.status = format!("{}: {}", preview.title, preview.caption);
    }
}
