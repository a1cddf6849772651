//! A report on the marks of a class. More hand-ins or a gradebook can be dropped on it.

use super::Comments;
use crate::scenes::{Brought, Command, Context, Scene, Settings};
use crate::ui::{Chord, Frame, Input};

pub struct Marks {
    pages: Comments,
}

impl Marks {
    /// Each section has a heading and a text.
    pub fn new(title: &'static str, sections: Vec<(String, String)>) -> Marks {
        Marks { pages: Comments::titled(title, sections) }
    }
}

impl Scene for Marks {
    fn update(&mut self, input: &Input, context: &mut Context) {
        self.pages.update(input, context);
    }

    fn view(&self, settings: &Settings, frame: &mut Frame) {
        self.pages.view(settings, frame);
        frame.bind(Chord::ctrl('v'), Command::Paste);
    }

    fn brought(&self) -> Option<Brought> {
        Some(Brought::Marks)
    }
}
