//! Small questions: a name for a save, and whether to delete one.

use plytree_draw::theme::INK;
use plytree_draw::{Align, Style};

use super::Sheet;
use crate::scenes::{Command, Context, Effect, Scene, Settings, Stored};
use crate::ui::{Button, Chord, Frame, Input, Key, TextField, ViewAction, widgets};

const SHEET: Sheet = Sheet { width: 420.0, height: 100.0 };

#[derive(Clone, Copy, Debug, PartialEq)]
struct Confirm;

impl ViewAction for Confirm {}

pub struct NamePrompt {
    field: TextField,
    /// The save to rename. Without one, the name is for a copy of the open game.
    renaming: Option<Stored>,
}

impl NamePrompt {
    pub fn new(suggestion: &str, renaming: Option<Stored>) -> Self {
        Self { field: TextField::new(suggestion), renaming }
    }
}

impl Scene for NamePrompt {
    fn update(&mut self, input: &Input, context: &mut Context) {
        self.field.update(input);
        if input.is(Confirm) {
            let name = self.field.text();
            context.effects.push(match &self.renaming {
                Some(stored) => Effect::Rename { stored: stored.clone(), name },
                None => Effect::SaveCopy(name),
            });
        }
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let (title, verb) =
            if self.renaming.is_some() { ("Name this save", "Rename") } else { ("Name the copy", "Save") };
        let mut area = SHEET.open(title, frame);
        let height = frame.screen.control_height();
        self.field.draw(area.cut_top(44.0), frame);
        frame.bind(Chord::ctrl('v'), Command::Paste);
        widgets::right_row(&[Button::new(verb, Key::Enter, Confirm).primary()], &mut area.cut_bottom(height), frame);
    }
}

pub struct ConfirmDelete {
    pub stored: Stored,
    /// In the list of saves.
    pub row: usize,
}

impl Scene for ConfirmDelete {
    fn update(&mut self, input: &Input, context: &mut Context) {
        if input.is(Confirm) {
            context.effects.push(Effect::Delete { stored: self.stored.clone(), row: self.row });
        }
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let mut area = SHEET.open("Delete this game?", frame);
        let height = frame.screen.control_height();
        let buttons = [Button::new("Delete", Key::Enter, Confirm).primary()];
        widgets::right_row(&buttons, &mut area.cut_bottom(height), frame);
        let name =
            if self.stored.is_saved { format!("“{}”", self.stored.name) } else { "This unsaved game".to_owned() };
        frame.paragraph(&mut area, Align::Left, Style::regular(15.0, INK), &format!("{name} will be gone for good."));
    }
}
