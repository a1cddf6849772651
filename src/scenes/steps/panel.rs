//! The panel of options. It takes the pseudocode's place, so that the tree shows at once what a choice does.

use plytree_draw::theme::{INK, MUTED, STONE};
use plytree_draw::{Align, Paint, Rect, Style};

use super::choices::Group;
use crate::ui::widgets::{self, GAP, Pager};
use crate::ui::{Button, Frame, Screen};

const CAPTION: Style = Style::bold(13.0, INK);
const KEYS: Style = Style::regular(12.0, MUTED);
const CAPTION_HEIGHT: f32 = 20.0;
const GROUP_GAP: f32 = 4.0;
/// How far the track shows round its buttons.
const TRACK_RIM: f32 = 2.0;
/// More would be too narrow for a finger.
const MOST_IN_A_ROW: usize = 5;
const NARROWEST_COLUMN: f32 = 290.0;
const COLUMN_GAP: f32 = 16.0;

/// Groups in columns, of which one or two make a page.
pub(super) struct Panel {
    columns: Vec<Vec<Group>>,
    /// Of a page's columns.
    places: Vec<Rect>,
}

impl Group {
    /// As few as hold its buttons, and about equally long.
    fn rows(&self, width: f32, screen: Screen) -> Vec<&[Button]> {
        // Labels that are a little too wide are written smaller.
        let fits = |row: &[Button]| row.len() <= MOST_IN_A_ROW && widgets::least_row_width(row, screen) <= width + GAP;
        let splits = (1..=self.buttons.len()).map(|rows| self.buttons.chunks(self.buttons.len().div_ceil(rows)));
        let mut fitting = splits.filter(|rows| rows.clone().all(fits));
        fitting.next().unwrap_or_else(|| self.buttons.chunks(1)).collect()
    }

    fn row_gap(&self) -> f32 {
        if self.is_one_of { 0.0 } else { GAP }
    }

    fn height(&self, width: f32, screen: Screen) -> f32 {
        let caption = if self.caption.is_empty() { 0.0 } else { CAPTION_HEIGHT };
        let rows = self.rows(width, screen).len() as f32;
        caption + rows * (screen.control_height() + self.row_gap()) - self.row_gap() + 2.0 * TRACK_RIM
    }

    fn draw(&self, mut area: Rect, frame: &mut Frame) {
        let screen = frame.screen;
        if !self.caption.is_empty() {
            let line = area.cut_top(CAPTION_HEIGHT).inset(4.0, 0.0);
            frame.text(line, Align::Left, CAPTION, self.caption);
            if !screen.is_touch {
                frame.text(line, Align::Right, KEYS, &self.keys);
            }
        }
        if self.is_one_of {
            frame.rect(area, 10.0, Paint::fill(STONE));
        }
        let rows = self.rows(area.w, screen);
        let places = area.inset(TRACK_RIM, TRACK_RIM).rows(rows.len(), self.row_gap());
        for (row, place) in rows.into_iter().zip(places) {
            widgets::fill_row(row, place, frame);
        }
    }
}

impl Panel {
    pub fn new(groups: Vec<Group>, area: Rect, screen: Screen) -> Panel {
        let count = if area.w >= 2.0 * NARROWEST_COLUMN + COLUMN_GAP { 2 } else { 1 };
        let places: Vec<Rect> = area.columns(count, COLUMN_GAP).collect();
        let mut columns: Vec<Vec<Group>> = Vec::new();
        let mut room = 0.0;
        let heights: Vec<f32> = groups.iter().map(|group| group.height(places[0].w, screen) + GROUP_GAP).collect();
        let is_under: Vec<bool> = groups.iter().map(|group| group.caption.is_empty()).collect();
        for (place, group) in groups.into_iter().enumerate() {
            // What shares a caption stays together, if a column can hold it.
            let under = (place + 1..heights.len()).take_while(|&next| is_under[next]);
            let together = heights[place] + under.map(|next| heights[next]).sum::<f32>();
            let needed = if together <= area.h && !is_under[place] { together } else { heights[place] };
            match columns.last_mut() {
                Some(column) if needed <= room => column.push(group),
                _ => {
                    columns.push(vec![group]);
                    room = area.h + GROUP_GAP;
                }
            }
            room -= heights[place];
        }
        Panel { columns, places }
    }

    pub fn pages(&self) -> usize {
        self.columns.len().div_ceil(self.places.len())
    }

    pub fn draw(&self, pager: Pager, frame: &mut Frame) {
        let shown = &self.columns[pager.range(self.columns.len(), self.places.len())];
        for (column, mut area) in shown.iter().zip(self.places.iter().copied()) {
            for group in column {
                group.draw(area.cut_top(group.height(area.w, frame.screen)), frame);
                area.cut_top(GROUP_GAP);
            }
        }
    }
}
