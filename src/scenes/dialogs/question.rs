//! Asks for one typed value, and stays open until it is a good one.

use plytree_draw::Style;
use plytree_draw::theme::{ALERT, MUTED};

use super::Sheet;
use crate::scenes::{Command, Context, Effect, Scene, Settings};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Chord, Frame, Input, Key, TextField, ViewAction};

const SHEET: Sheet = Sheet { width: 420.0, height: 132.0 };

#[derive(Clone, Copy, Debug, PartialEq)]
struct Confirm;

impl ViewAction for Confirm {}

/// What a text asks for, or why it is refused.
type Answer = Box<dyn Fn(&str) -> Result<Effect, String>>;

pub struct Question {
    title: String,
    advice: String,
    field: TextField,
    answer: Answer,
    refusal: Option<String>,
}

impl Question {
    pub fn new(title: String, advice: String, text: &str, answer: Answer) -> Question {
        Question { title, advice, field: TextField::new(text), answer, refusal: None }
    }
}

impl Scene for Question {
    fn update(&mut self, input: &Input, context: &mut Context) {
        self.field.update(input);
        if input.is(Confirm) {
            match (self.answer)(&self.field.text()) {
                Ok(effect) => context.effects.extend([Effect::Close, effect]),
                Err(refusal) => self.refusal = Some(refusal),
            }
        }
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let mut area = SHEET.open(&self.title, frame);
        let mut row = area.cut_top(44.0);
        widgets::right_row(&[Button::new("OK", Key::Enter, Confirm).primary()], &mut row, frame);
        self.field.draw(row, frame);
        frame.bind(Chord::ctrl('v'), Command::Paste);
        area.cut_top(2.0 * GAP);
        let text = self.refusal.as_ref().unwrap_or(&self.advice);
        let color = if self.refusal.is_some() { ALERT } else { MUTED };
        frame.fitted_paragraph(&mut area, Style::regular(14.0, color), text);
        frame.status = text.clone();
    }
}
