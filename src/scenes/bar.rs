//! The bar along the top of the window.

use plytree_draw::theme::{CARD, INK, MUTED};
use plytree_draw::{Align, Paint, Rect, Style};

use super::Command;
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Chord, Frame, Key, Screen};

/// So many of a bar's optional buttons may push its subtitle out.
const FIRST_COMMANDS: usize = 8;

fn height(screen: Screen) -> f32 {
    if screen.is_embedded {
        0.0
    } else if screen.is_compact() {
        screen.control_height() + 8.0
    } else {
        56.0
    }
}

/// What is left of the window below the bar, inside the margins.
pub fn body(screen: Screen) -> Rect {
    let mut area = screen.rect();
    area.cut_top(height(screen));
    area.inset(screen.margin(), screen.margin())
}

/// Draws the bar with nothing on it, and returns the room for its buttons.
pub fn strip(frame: &mut Frame) -> Rect {
    let screen = frame.screen;
    let whole = screen.rect().cut_top(height(screen));
    frame.rect(whole, 0.0, Paint::fill(CARD));
    widgets::rule(Rect { y: whole.bottom() - 1.0, ..whole }, frame);
    whole.inset(screen.margin(), (whole.h - screen.control_height()) / 2.0)
}

pub struct SideBySide {
    pub board: Rect,
    pub column: Rect,
}

/// `None` where the window is too narrow for a column beside the board.
pub fn board_and_column(screen: Screen) -> Option<SideBySide> {
    if screen.size.x <= screen.size.y * 1.1 || screen.size.x < 560.0 {
        return None;
    }
    let margin = if screen.is_compact() { 2.0 } else { 24.0 };
    let mut body = body(screen).inset(margin, margin);
    let width = (body.w * 0.3).clamp(300.0, 352.0);
    let gap = if screen.is_compact() { 10.0 } else { 48.0 };
    body = body.at_most(body.h * 1.2 + gap + width, 900.0);
    let column = body.cut_right(width + gap).cut_right(width);
    Some(SideBySide { board: body, column })
}

pub fn help_button() -> Button {
    Button::new("Help", Key::Function(1), Command::Help)
}

pub fn more_button() -> Button {
    Button::new("•••", Key::Function(2), Command::More).named("More")
}

pub fn share_button() -> Button {
    Button::new("Share", 'u', Command::Share)
}

pub fn download_button() -> Button {
    Button::new("Download", 'd', Command::Download)
}

fn export_button() -> Button {
    Button::new("Export", Chord::ctrl('e'), Command::Export)
}

fn embed_button() -> Button {
    Button::keyless("Embed", Command::Embed).named("Copy the HTML to embed this")
}

/// Every view of a game or a tree has these, and [`file_commands`].
pub fn main_file_commands() -> Vec<Button> {
    vec![
        Button::new("Save", Chord::ctrl('s'), Command::Save),
        Button::new("Open", Chord::ctrl('o'), Command::Open),
        share_button(),
        export_button(),
    ]
}

/// The commands that no bar has room for.
pub fn file_commands(screen: Screen) -> Vec<Button> {
    let mut commands = vec![
        Button::new("Save a copy", Chord::ctrl('s').with_shift(), Command::SaveCopy),
        Button::new("Copy", Chord::ctrl('c'), Command::Copy),
        Button::new("Paste", Chord::ctrl('v'), Command::Paste),
        embed_button(),
    ];
    commands.push(if screen.is_browser {
        download_button()
    } else {
        Button::keyless("Site address", Command::AskSite)
    });
    commands
}

pub struct Bar<'a> {
    pub back: Option<Button>,
    pub title: &'a str,
    pub subtitle: &'a str,
    /// Shown from the first on, for as long as there is room.
    pub optional: Vec<Button>,
    /// Always shown, at the right end.
    pub fixed: Vec<Button>,
}

impl Bar<'_> {
    pub fn draw(mut self, frame: &mut Frame) {
        if frame.screen.is_embedded {
            return;
        }
        let screen = frame.screen;
        let mut row = strip(frame);
        if let Some(back) = self.back {
            back.draw(row.cut_left(back.width(screen)), frame);
            row.cut_left(if screen.is_compact() { 0.0 } else { 12.0 });
        }
        row.cut_left(GAP);
        let title = Style::bold(if screen.is_compact() { 16.0 } else { 20.0 }, INK);
        let room = row.w - widgets::row_width(&self.fixed, screen) - title.width(self.title) - 3.0 * GAP;
        // The rules come before the later commands, which are under More too.
        let subtitle = Style::regular(14.0, MUTED).width(self.subtitle) + 16.0;
        let room_for = |count: usize| if count > FIRST_COMMANDS { room - subtitle } else { room };
        while !self.optional.is_empty() && widgets::row_width(&self.optional, screen) > room_for(self.optional.len()) {
            self.optional.pop();
        }
        widgets::right_row(&[self.optional, self.fixed].concat(), &mut row, frame);
        frame.fitting_text(row, Align::Left, title, &[self.title.to_owned()]);
        row.cut_left(title.width(self.title) + 16.0);
        frame.fitting_text(
            Rect { y: row.y + 2.0, ..row },
            Align::Left,
            Style::regular(14.0, MUTED),
            &[self.subtitle.to_owned()],
        );
    }
}
