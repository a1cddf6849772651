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

struct Areas {
    field: Rect,
    list: Rect,
    buttons: Rect,
}

fn areas(mut area: Rect, screen: Screen) -> Areas {
    let field = area.cut_top(screen.control_height());
    let buttons = area.cut_bottom(screen.control_height());
    Areas { field, list: area.inset(0.0, GAP), buttons }
}

fn per_page(screen: Screen) -> usize {
    let list = areas(SHEET.content(screen), screen).list;
    ((list.h / screen.control_height()) as usize).max(1)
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
        if let Some(path) = path {
            context.effects.push(Effect::Visit { folder: self.folder.path.clone(), path });
        }
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let screen = frame.screen;
        let entries = &self.folder.entries;
        let Areas { field, mut list, mut buttons } = areas(SHEET.open("Open a file", frame), screen);
        self.field.draw(field, frame);
        frame.bind(Chord::ctrl('v'), Command::Paste);
        for index in self.pager.range(entries.len(), per_page(screen)) {
            let entry = &entries[index];
            let row = list.cut_top(screen.control_height());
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
        widgets::right_row(&[Button::new("Open", Key::Enter, FilesAction::OpenTyped).primary()], &mut buttons, frame);
        self.pager.draw(entries.len().div_ceil(per_page(screen)), buttons, frame);
    }
}
