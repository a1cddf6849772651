//! Picks any file: by walking the folders, or by typing its path.

use plytree_draw::theme::{HOVER, INK, MUTED};
use plytree_draw::{Align, Paint, Rect, Style};

use super::Sheet;
use crate::scenes::{Command, Context, Effect, Scene, Settings};
use crate::ui::widgets::{self, GAP, Pager};
use crate::ui::{Button, Chord, Frame, Input, Key, Role, Screen, TextField, ViewAction};

const SHEET: Sheet = Sheet { width: 640.0, height: 520.0 };

#[derive(Clone, Copy, Debug, PartialEq)]
enum FilesAction {
    OpenTyped,
    OpenEntry(usize),
}

impl ViewAction for FilesAction {}

pub struct FolderEntry {
    pub name: String,
    pub path: String,
    pub is_folder: bool,
}

pub struct Folder {
    pub path: String,
    pub entries: Vec<FolderEntry>,
}

pub struct Files {
    folder: Folder,
    field: TextField,
    pager: Pager,
}

/// The path field, the list and the bottom row.
fn parts(mut area: Rect, screen: Screen) -> (Rect, Rect, Rect) {
    let (field, bottom) = (area.cut_top(screen.control_height()), area.cut_bottom(screen.control_height()));
    (field, area.inset(0.0, GAP), bottom)
}

fn per_page(screen: Screen) -> usize {
    ((parts(SHEET.content(screen), screen).1.h / screen.control_height()) as usize).max(1)
}

impl Files {
    pub fn new(folder: Folder) -> Self {
        Self { field: TextField::new(&folder.path), folder, pager: Pager::default() }
    }
}

impl Scene for Files {
    fn update(&mut self, input: &Input, context: &mut Context) {
        self.field.update(input);
        self.pager.turn(input, self.folder.entries.len().div_ceil(per_page(context.screen)));
        let path = match input.action() {
            Some(FilesAction::OpenTyped) => Some(self.field.text()),
            Some(FilesAction::OpenEntry(index)) => self.folder.entries.get(index).map(|entry| entry.path.clone()),
            None => None,
        };
        context.effects.extend(path.map(|path| Effect::Visit(self.folder.path.clone(), path)));
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let (screen, entries) = (frame.screen, &self.folder.entries);
        let (field, mut list, mut bottom) = parts(SHEET.open("Open a file", frame), screen);
        self.field.draw(field, frame);
        frame.bind(Chord::ctrl('v'), Command::Paste);
        for index in self.pager.range(entries.len(), per_page(screen)) {
            let (entry, row) = (&entries[index], list.cut_top(screen.control_height()));
            if frame.is_hovered(FilesAction::OpenEntry(index)) {
                frame.rect(row, 6.0, Paint::fill(HOVER));
            }
            let mut words = row.inset(10.0, 0.0);
            if entry.is_folder {
                frame.text(words.cut_right(48.0), Align::Right, Style::regular(12.0, MUTED), "folder");
            }
            frame.text(
                words,
                Align::Left,
                Style { is_bold: entry.is_folder, ..Style::regular(14.0, INK) },
                &entry.name,
            );
            frame.region(row, Role::Button, &entry.name, FilesAction::OpenEntry(index));
        }
        widgets::right_row(&[Button::new("Open", Key::Enter, FilesAction::OpenTyped).primary()], &mut bottom, frame);
        self.pager.draw(entries.len().div_ceil(per_page(screen)), bottom, frame);
    }
}
