//! A field to paste into, for a phone, and for a browser that keeps its clipboard to itself.

use plytree_draw::theme::MUTED;
use plytree_draw::{Align, Style};

use super::Sheet;
use crate::scenes::{Command, Context, Effect, Scene, Settings};
use crate::ui::{Button, Chord, Frame, Input, Key, TextField, ViewAction, widgets};

const SHEET: Sheet = Sheet { width: 420.0, height: 128.0 };

#[derive(Clone, Copy, Debug, PartialEq)]
struct OpenTyped;

impl ViewAction for OpenTyped {}

pub struct PasteField {
    field: TextField,
}

impl PasteField {
    /// With what was typed last time, unless that was opened.
    pub fn new(context: &Context) -> Self {
        Self { field: TextField::new(&context.unopened_text) }
    }
}

impl Scene for PasteField {
    fn update(&mut self, input: &Input, context: &mut Context) {
        match input {
            // The field would lose its line breaks.
            Input::Pasted(text) => context.effects.push(Effect::Paste(text.clone())),
            _ if input.is(OpenTyped) => context.effects.push(Effect::Paste(self.field.text())),
            _ => self.field.update(input),
        }
        context.unopened_text = self.field.text();
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let mut area = SHEET.open("Paste or type", frame);
        frame.text(
            area.cut_top(26.0),
            Align::Left,
            Style::regular(14.0, MUTED),
            "A position, a game, a tree or a link",
        );
        self.field.draw(area.cut_top(44.0), frame);
        let buttons = [
            Button::new("From the clipboard", Chord::ctrl('v'), Command::Paste),
            Button::new("Open", Key::Enter, OpenTyped).primary(),
        ];
        widgets::right_row(&buttons, &mut area.cut_bottom(frame.screen.control_height()), frame);
    }
}
