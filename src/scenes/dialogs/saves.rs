//! The list of saved and recent games.

use plytree_core::words::plural;
use plytree_draw::theme::{INK, MUTED};
use plytree_draw::{Align, Rect, Style};

use super::row::{self, Row};
use super::{ConfirmDelete, NamePrompt, Sheet};
use crate::scenes::bar::download_button;
use crate::scenes::{Command, Context, Effect, Preview, Scene, Settings, Stored};
use crate::ui::widgets::{self, GAP, Pager};
use crate::ui::{Button, Frame, Input, Key, PageTurn, Screen, Side, ViewAction};

const SHEET: Sheet = Sheet { width: 680.0, height: 520.0 };

#[derive(Clone, Copy, Debug, PartialEq)]
enum SavesAction {
    Choose(usize),
    Up,
    Down,
    Open,
    Rename,
    Delete,
}

impl ViewAction for SavesAction {}

pub struct SavedGame {
    pub stored: Stored,
    pub age_seconds: f64,
    /// Or why the file cannot be opened.
    pub preview: Result<Preview, String>,
}

pub struct Saves {
    games: Vec<SavedGame>,
    selected: usize,
}

struct Areas {
    list: Rect,
    /// For turning pages, and for other files.
    pages: Rect,
    /// For the selected game.
    actions: Rect,
}

fn areas(mut area: Rect, screen: Screen) -> Areas {
    let mut pages = area.cut_bottom(screen.control_height());
    let actions = if area.w >= 600.0 {
        pages.cut_right(if screen.is_browser { 380.0 } else { 320.0 })
    } else {
        area.cut_bottom(screen.control_height() + GAP)
    };
    Areas { list: area, pages, actions: Rect { h: screen.control_height(), ..actions } }
}

fn per_page(screen: Screen) -> usize {
    let list = areas(SHEET.content(screen), screen).list;
    ((list.h / row::HEIGHT) as usize).max(1)
}

fn age(seconds: f64) -> String {
    for (length, unit) in [(86_400.0, "day"), (3600.0, "hour"), (60.0, "minute")] {
        if seconds >= length {
            return format!("{} ago", plural((seconds / length) as u64, unit));
        }
    }
    "just now".to_owned()
}

impl Saves {
    pub fn new(games: Vec<SavedGame>, selected: usize) -> Self {
        Self { selected: selected.min(games.len().saturating_sub(1)), games }
    }
}

impl Scene for Saves {
    fn update(&mut self, input: &Input, context: &mut Context) {
        let Some(game) = self.games.get(self.selected) else { return };
        let stored = game.stored.clone();
        let page = per_page(context.screen);
        match input.action() {
            // The first click selects, and the next opens.
            Some(SavesAction::Choose(index)) if index != self.selected => self.selected = index,
            Some(SavesAction::Choose(_) | SavesAction::Open) => context.effects.push(Effect::OpenStored(stored)),
            Some(SavesAction::Rename) => context.show(NamePrompt::new(&game.stored.name, Some(stored))),
            Some(SavesAction::Delete) => context.show(ConfirmDelete { stored, row: self.selected }),
            Some(SavesAction::Up) => self.selected = self.selected.saturating_sub(1),
            Some(SavesAction::Down) => self.selected += 1,
            None if input.is(Command::Download) => context.effects.push(Effect::Download(stored)),
            None if input.is(PageTurn::Previous) => self.selected = self.selected.saturating_sub(page),
            None if input.is(PageTurn::Next) => self.selected += page,
            None => {}
        }
        self.selected = self.selected.min(self.games.len() - 1);
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let screen = frame.screen;
        let Areas { mut list, mut pages, actions } = areas(SHEET.open("Open a game", frame), screen);
        if self.games.is_empty() {
            frame.paragraph(
                &mut list.at_most(list.w, 44.0),
                Align::Centre,
                Style::regular(15.0, MUTED),
                "No saved games yet.",
            );
        }
        let per_page = per_page(screen);
        let pager = Pager::at(self.selected / per_page);
        for index in pager.range(self.games.len(), per_page) {
            let SavedGame { stored, age_seconds, preview } = &self.games[index];
            let row = Row {
                name: if stored.is_saved { &stored.name } else { "Not saved" },
                name_color: if stored.is_saved { INK } else { MUTED },
                aside: &age(*age_seconds),
                preview,
                is_selected: index == self.selected,
                action: SavesAction::Choose(index).into(),
            };
            row.draw(&mut list, frame);
        }
        let has_one = !self.games.is_empty();
        let mut buttons = vec![
            Button::new("Rename", 'r', SavesAction::Rename).enabled(has_one),
            Button::new("Delete", Key::Delete, SavesAction::Delete).enabled(has_one),
            Button::new("Open", Key::Enter, SavesAction::Open).primary().enabled(has_one),
        ];
        if screen.is_browser {
            buttons.insert(0, download_button().enabled(has_one));
        }
        widgets::fill_row(&buttons, actions, frame);
        let browse = Button::new(if screen.is_browser { "Upload" } else { "Other file" }, 'f', Command::Browse);
        browse.draw(pages.cut_left(browse.width(screen)), frame);
        pager.draw(self.games.len().div_ceil(per_page), pages.inset(GAP, 0.0), frame);
        frame.bind(Key::Arrow(Side::Up), SavesAction::Up);
        frame.bind(Key::Arrow(Side::Down), SavesAction::Down);
    }
}
