//! A number typed in the place of its node, or a whole tree typed above them.

use plytree_core::Player;
use plytree_core::words::capitalised;
use plytree_draw::theme::{ALERT, INK};
use plytree_draw::{Align, Paint, Rect, Style, Tone};

use crate::scenes::Command;
use crate::scenes::steps::parts::Message;
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Chord, Frame, Inert, Input, Key, TextField, ViewAction};

const TAG: Style = Style::bold(15.0, INK);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Confirm;

impl ViewAction for Confirm {}

pub struct Entry {
    field: TextField,
    /// Which of a node's blanks this is, if it is one.
    pub tag: &'static str,
    /// Why the text was not taken.
    pub refusal: Option<String>,
}

impl Entry {
    pub fn new(text: &str) -> Entry {
        Entry { field: TextField::new(text), tag: "", refusal: None }
    }

    /// With the caret at its end, and nothing selected.
    pub fn resumed(text: &str) -> Entry {
        let mut entry = Entry::new("");
        entry.update(&Input::Typed(text.to_owned()));
        entry
    }

    pub fn text(&self) -> String {
        self.field.text()
    }

    pub fn update(&mut self, input: &Input) {
        self.field.update(input);
    }

    pub fn message(&self, question: &str) -> Message {
        match &self.refusal {
            Some(refusal) => Message { text: format!("{}.", capitalised(refusal)), color: ALERT },
            None => Message { text: format!("{question}, then Enter."), color: INK },
        }
    }

    /// Over `node`, or with a tag above it, so that its other blanks stay in sight. With none, along the top of `area`.
    pub fn draw(&self, node: Option<Rect>, area: Rect, frame: &mut Frame) {
        let height = frame.screen.control_height();
        let done = Button::new("OK", Key::Enter, Confirm).primary();
        let mut place = Rect { h: height, ..area };
        let tag_width = if self.tag.is_empty() { 0.0 } else { TAG.width(self.tag) + 20.0 };
        if let Some(node) = node {
            let top = match self.tag {
                "" => node.centre().y - height / 2.0,
                _ if node.y - height < area.y => node.bottom() + 2.0,
                _ => node.y - height,
            };
            place.w = area.w.min(tag_width + 84.0 + GAP + done.width(frame.screen));
            place.x = (node.centre().x - 42.0 - tag_width).min(area.right() - place.w).max(area.x);
            place.y = top.min(area.bottom() - height).max(area.y);
        }
        frame.uncover(place);
        widgets::right_row(&[done], &mut place, frame);
        frame.region(place, crate::ui::Role::Aside, "The text", Inert);
        if !self.tag.is_empty() {
            frame.rect(place, 8.0, Paint::fill(Tone::Of(Player::First).pale()));
            frame.text(place.cut_left(tag_width), Align::Centre, TAG, self.tag);
        }
        self.field.draw(place, frame);
        frame.bind(Key::Escape, Command::Back);
        frame.bind(Chord::ctrl('v'), Command::Paste);
    }
}
