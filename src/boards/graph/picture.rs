//! Draws a node's label at any size: as a board if it looks like one, and otherwise as lines of text.

use plytree_core::{Notation, Player};
use plytree_draw::theme::{CARD, INK, LIT, MUTED, STONE};
use plytree_draw::{Align, Canvas, Paint, Rect, Style, Tone, point};
use plytree_games::Graph;
use plytree_games::describe::Described;
use plytree_games::graph::cells;

const COORDINATE: Style = Style::regular(13.0, MUTED);
const COORDINATE_ROOM: f32 = 20.0;
const LARGEST_CELL: f32 = 150.0;
const SMALLEST_TEXT: f32 = 12.0;
const LARGEST_TEXT: f32 = 34.0;
const EMPTY: [char; 4] = [' ', '.', '_', '·'];

pub(super) struct Picture {
    lines: Vec<Vec<char>>,
    is_board: bool,
    /// The letter that stands for each player's pieces.
    initials: [Option<char>; 2],
}

impl Picture {
    pub fn of(game: &Graph, node: u32) -> Picture {
        let text = game.in_lines(&node);
        // One line is a board only where its cells can be clicked.
        let signs = cells::signs(&text).filter(|signs| signs.len() > 1 || game.has_cells());
        let is_board = signs.is_some();
        let lines = signs.unwrap_or_else(|| text.split('\n').map(|line| line.chars().collect()).collect());
        let initial = |name: &str| name.chars().next().filter(|c| c.is_alphabetic()).and_then(lower_case);
        let initials = game.players().map(initial);
        Picture { lines, is_board, initials: if initials[0] == initials[1] { [None; 2] } else { initials } }
    }

    fn board_in(&self, area: Rect) -> Rect {
        let columns = self.lines[0].len() as f32;
        let rows = self.lines.len() as f32;
        let size = (area.w / columns).min(area.h / rows).clamp(0.0, LARGEST_CELL);
        area.at_most(size * columns, size * rows)
    }

    /// Where each cell is, row by row from the top left. A text has none.
    pub fn cells(&self, area: Rect) -> Vec<Rect> {
        let rows = self.board_in(area).rows(self.lines.len(), 0.0).filter(|_| self.is_board);
        rows.flat_map(|row| row.columns(self.lines[0].len(), 0.0)).collect()
    }

    /// Names the columns and rows, with a1 at the bottom left. Returns the room for the board.
    pub fn draw_coordinates(&self, mut area: Rect, frame: &mut Canvas) -> Rect {
        if !self.is_board {
            return area;
        }
        area.cut_left(COORDINATE_ROOM);
        area.cut_bottom(COORDINATE_ROOM);
        let board = self.board_in(area);
        let (rows, columns) = (self.lines.len(), self.lines[0].len());
        let every = (COORDINATE_ROOM * rows as f32 / board.h.max(1.0)).ceil() as usize;
        for (column, place) in board.columns(columns, 0.0).enumerate().step_by(every) {
            let at = point(place.centre().x, board.bottom() + COORDINATE_ROOM / 2.0);
            frame.text(Rect::square(at, 10.0), Align::Centre, COORDINATE, &cells::column_name(column));
        }
        for (row, place) in board.rows(rows, 0.0).enumerate().filter(|(row, _)| (rows - 1 - row) % every == 0) {
            let at = point(board.x - COORDINATE_ROOM / 2.0, place.centre().y);
            frame.text(Rect::square(at, 10.0), Align::Centre, COORDINATE, &(rows - row).to_string());
        }
        area
    }

    /// Such as `b3`, for a cell that is counted from the top left.
    pub fn cell_name(&self, cell: usize) -> String {
        let columns = self.lines[0].len();
        format!("{}{}", cells::column_name(cell % columns), self.lines.len() - cell / columns)
    }

    /// The cells that would change in `next` are marked.
    pub fn draw(&self, next: Option<&Picture>, area: Rect, frame: &mut Canvas) {
        if !self.is_board {
            return self.draw_text(area, frame);
        }
        let columns = self.lines[0].len();
        for (index, cell) in self.cells(area).into_iter().enumerate() {
            let (row, column) = (index / columns, index % columns);
            let sign = self.lines[row][column];
            let gap = (cell.h * 0.03).max(0.5);
            let changes = next.is_some_and(|next| next.lines.get(row).and_then(|line| line.get(column)) != Some(&sign));
            let paint = if changes { Paint::fill(LIT.faded(0.35)).with_rim(2.0, LIT) } else { Paint::fill(STONE) };
            frame.rect(cell.inset(gap, gap), cell.h * 0.08, paint);
            self.draw_sign(sign, cell, frame);
        }
    }

    fn draw_sign(&self, sign: char, cell: Rect, frame: &mut Canvas) {
        let owner = Player::BOTH.into_iter().find(|player| self.initials[player.index()] == lower_case(sign));
        let size = if owner.is_some() { cell.h * 0.4 } else { (cell.h * 0.6).max(SMALLEST_TEXT.min(cell.h)) }.floor();
        match owner {
            _ if EMPTY.contains(&sign) => return,
            Some(owner) => {
                frame.ellipse(Rect::square(cell.centre(), cell.h * 0.38), Paint::fill(Tone::Of(owner).strong()))
            }
            None if size < SMALLEST_TEXT => {
                frame.rect(Rect::square(cell.centre(), cell.h * 0.25), 0.0, Paint::fill(MUTED))
            }
            None => {}
        }
        if size >= SMALLEST_TEXT {
            frame.fitting_text(
                cell,
                Align::Centre,
                Style::bold(size, if owner.is_some() { CARD } else { INK }),
                &[sign.into()],
            );
        }
    }

    /// At the smallest size long lines are wrapped, and what still does not fit is cut.
    fn draw_text(&self, area: Rect, frame: &mut Canvas) {
        let lines: Vec<String> = self.lines.iter().map(String::from_iter).collect();
        let widest = lines.iter().map(|line| Style::bold(1.0, INK).width(line)).fold(0.1, f32::max);
        let size = (area.w / widest).min(area.h / lines.len() as f32 / 1.4).clamp(SMALLEST_TEXT, LARGEST_TEXT).floor();
        let style = Style::bold(size, INK);
        let most = (area.h / size) as usize;
        let mut lines: Vec<String> = lines.iter().flat_map(|line| style.wrap(line, area.w, most)).collect();
        lines.truncate(most);
        let pitch = style.line_height().min(area.h / lines.len() as f32);
        let mut block = area.at_most(area.w, pitch * lines.len() as f32);
        for line in lines.iter() {
            _ = frame.text(block.cut_top(pitch), Align::Centre, style, line);
        }
    }
}

fn lower_case(letter: char) -> Option<char> {
    letter.to_lowercase().next()
}
