//! A menu: buttons for the scene below, each with its key.

use super::Sheet;
use crate::scenes::{Context, Effect, Scene, Settings};
use crate::ui::widgets::{self, GAP, Pager};
use crate::ui::{Button, Frame, Input, Screen};

const COLUMN_WIDTH: f32 = 220.0;
const ROW_HEIGHT: f32 = 44.0 + GAP;
const FEW: usize = 12;

pub struct More {
    title: String,
    buttons: Vec<Button>,
    pager: Pager,
}

struct Grid {
    sheet: Sheet,
    columns: usize,
    /// On one page.
    rows: usize,
}

impl More {
    pub fn new(title: impl Into<String>, buttons: Vec<Button>) -> More {
        More {
            title: title.into(),
            buttons: buttons.into_iter().map(Button::showing_key).collect(),
            pager: Pager::default(),
        }
    }

    fn grid(&self, screen: Screen) -> Grid {
        let is_wide = screen.size.x >= 600.0;
        let columns = if is_wide && screen.size.y < 440.0 {
            4
        } else if is_wide && self.buttons.len() > FEW {
            3
        } else {
            2
        };
        let sheet =
            |rows: usize| Sheet { width: COLUMN_WIDTH * columns as f32, height: rows as f32 * ROW_HEIGHT - GAP };
        let rows = self.buttons.len().div_ceil(columns);
        let fitting = ((sheet(rows).content(screen).h + GAP + 0.5) / ROW_HEIGHT) as usize;
        // With several pages, the last row turns them.
        Grid { sheet: sheet(fitting), columns, rows: if fitting < rows { fitting.max(2) - 1 } else { rows } }
    }
}

impl Scene for More {
    fn update(&mut self, input: &Input, context: &mut Context) {
        let Grid { columns, rows, .. } = self.grid(context.screen);
        self.pager.turn(input, self.buttons.len().div_ceil(columns * rows));
        if let Input::Action(action) = input
            && self.buttons.iter().any(|button| button.action == *action)
        {
            context.effects.extend([Effect::Close, Effect::Forward(action.clone())]);
        }
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let Grid { sheet, columns, rows } = self.grid(frame.screen);
        let mut area = sheet.open(&self.title, frame);
        widgets::bind_all(&self.buttons, frame);
        let places =
            area.cut_top(rows as f32 * ROW_HEIGHT - GAP).rows(rows, GAP).flat_map(|row| row.columns(columns, GAP));
        let shown = &self.buttons[self.pager.range(self.buttons.len(), columns * rows)];
        for (button, place) in shown.iter().zip(places) {
            button.draw(place, frame);
        }
        area.cut_top(GAP);
        self.pager.draw(self.buttons.len().div_ceil(columns * rows), area, frame);
    }
}
