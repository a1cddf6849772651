//! Cards that open over a scene.

mod choice;
mod comments;
mod export;
mod files;
mod gradebook;
mod help;
mod marks;
mod message;
mod more;
mod numbers;
mod paste;
mod prompt;
mod question;
mod reading;
mod row;
mod saves;

pub use choice::Choice;
pub use comments::Comments;
pub use export::Export;
#[cfg(not(target_arch = "wasm32"))]
pub use files::FolderEntry;
pub use files::{Files, Folder};
pub use gradebook::GradebookForm;
pub use help::Help;
pub use marks::Marks;
pub use message::Message;
pub use more::More;
pub use numbers::NumbersDialog;
pub use paste::PasteField;
use plytree_draw::theme::{INK, SHADE};
use plytree_draw::{Align, Paint, Rect, Style};
use prompt::ConfirmDelete;
pub use prompt::NamePrompt;
pub use question::Question;
pub use reading::Reading;
pub use saves::{SavedGame, Saves};

use super::Command;
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Frame, Inert, Key, Role, Screen};

/// A dialog's card, at most `width` by `height` inside.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    pub width: f32,
    pub height: f32,
}

struct SheetAreas {
    card: Rect,
    title: Rect,
    content: Rect,
}

impl Sheet {
    fn areas(self, screen: Screen) -> SheetAreas {
        let padding = screen.padding().min(18.0);
        let title_height = screen.control_height() + GAP;
        let room = screen.rect().inset(screen.margin(), screen.margin());
        let card = room.at_most(self.width + 2.0 * padding, self.height + title_height + 2.0 * padding);
        let mut content = card.inset(padding, padding);
        let title = content.cut_top(title_height).cut_top(screen.control_height());
        SheetAreas { card, title, content }
    }

    fn content(self, screen: Screen) -> Rect {
        self.areas(screen).content
    }

    /// Dims the scene, draws the card with its title, and returns the room for the content.
    pub fn open(self, title: &str, frame: &mut Frame) -> Rect {
        self.open_with(title, "Close", frame)
    }

    /// `way_out` is the label of the button that closes it.
    fn open_with(self, title: &str, way_out: &str, frame: &mut Frame) -> Rect {
        let SheetAreas { card, title: mut head, content } = self.areas(frame.screen);
        frame.begin_layer();
        frame.status = title.to_owned();
        frame.canvas.rect(frame.screen.rect(), 0.0, Paint::fill(SHADE.faded(0.45)));
        frame.region(frame.screen.rect(), Role::Aside, "Outside", Command::Back);
        frame.region(card, Role::Aside, title, Inert);
        widgets::card(card, frame);
        widgets::right_row(&[Button::new(way_out, Key::Escape, Command::Back)], &mut head, frame);
        frame.text(head, Align::Left, Style::bold(19.0, INK), title);
        content
    }
}
