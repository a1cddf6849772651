//! The whole text of a notice that is too long for its strip.

use plytree_draw::Style;
use plytree_draw::theme::INK;

use super::Sheet;
use crate::scenes::{Context, Scene, Settings};
use crate::ui::{Frame, Input};

const STYLE: Style = Style::regular(15.0, INK);
const WIDEST: Sheet = Sheet { width: 620.0, height: 0.0 };

pub struct Message {
    pub text: String,
}

impl Scene for Message {
    fn update(&mut self, _input: &Input, _context: &mut Context) {}

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let lines = STYLE.wrap(&self.text, WIDEST.content(frame.screen).w, usize::MAX);
        let sheet = Sheet { height: lines.len() as f32 * STYLE.line_height() + 1.0, ..WIDEST };
        let mut area = sheet.open("Message", frame);
        frame.fitted_paragraph(&mut area, STYLE, &self.text);
        frame.status = self.text.clone();
    }
}
