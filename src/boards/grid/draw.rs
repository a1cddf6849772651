//! Draws a grid of crosses and rings, at any size.

use crate::boards::{BoardView, Label};
use crate::games::Mnk;
use crate::games::mnk::{Cell, Grid, column_letter};
use crate::ui::theme::{GRID, HINT, HOVER, LIT, MUTED};
use crate::ui::{Action, Align, Color, Frame, Paint, Rect, Role, Style, Tone, point};
use crate::words::player_name;
use crate::{Game, Outcome, Player};

const COORDINATE: Style = Style::regular(13.0, MUTED);
const COORDINATE_ROOM: f32 = 22.0;

/// Where the cells are.
#[derive(Clone, Copy)]
struct Cells {
    game: Mnk,
    area: Rect,
    size: f32,
}

impl Cells {
    fn within(game: &Mnk, area: Rect) -> Cells {
        let (columns, rows) = (f32::from(game.columns()), f32::from(game.rows()));
        let size = (area.w / columns).min(area.h / rows).min(170.0);
        Cells { game: *game, area: area.at_most(size * columns, size * rows), size }
    }

    fn rect(self, cell: Cell) -> Rect {
        let x = self.area.x + f32::from(cell.column) * self.size;
        Rect::new(x, self.area.bottom() - f32::from(cell.row + 1) * self.size, self.size, self.size)
    }

    fn draw_lines(self, frame: &mut Frame) {
        let (area, width) = (self.area, (self.size * 0.03).clamp(1.0, 3.0));
        for x in (1..self.game.columns()).map(|column| area.x + f32::from(column) * self.size) {
            frame.line(point(x, area.y), point(x, area.bottom()), width, GRID);
        }
        for y in (1..self.game.rows()).map(|row| area.y + f32::from(row) * self.size) {
            frame.line(point(area.x, y), point(area.right(), y), width, GRID);
        }
    }

    /// On a crowded board only every second or third line is named.
    fn draw_coordinates(self, frame: &mut Frame) {
        let every = (15.0 / self.size.max(1.0)).ceil() as usize;
        for column in (0..self.game.columns()).step_by(every) {
            let at = point(self.rect(Cell { column, row: 0 }).centre().x, self.area.bottom() + COORDINATE_ROOM * 0.6);
            frame.text(Rect::square(at, 10.0), Align::Centre, COORDINATE, &column_letter(column).to_string());
        }
        for row in (0..self.game.rows()).step_by(every) {
            let at = point(self.area.x - COORDINATE_ROOM * 0.6, self.rect(Cell { column: 0, row }).centre().y);
            frame.text(Rect::square(at, 10.0), Align::Centre, COORDINATE, &(row + 1).to_string());
        }
    }

    fn draw_mark(self, cell: Cell, player: Player, grown: f32, color: Color, frame: &mut Frame) {
        let (at, width) = (self.rect(cell).centre(), (self.size * 0.085).max(1.7).min(self.size * 0.3) * grown);
        let radius = self.size * 0.27 * grown;
        match player {
            Player::First => {
                for arm in [point(radius, radius), point(radius, -radius)] {
                    frame.line(at - arm * 0.95, at + arm * 0.95, width, color);
                }
            }
            Player::Second => frame.ellipse(Rect::square(at, radius * 1.22), Paint::rim(width, color)),
        }
    }

    /// A band that goes under the marks.
    fn draw_winning_lines(self, grid: &Grid, drawn: f32, frame: &mut Frame) {
        let Some(Outcome::Win(winner)) = self.game.outcome(grid) else { return };
        for (from, to) in self.game.winning_lines(grid) {
            let (from, to) = (self.rect(from).centre(), self.rect(to).centre());
            frame.line(from, from.towards(to, drawn), self.size * 0.88, Tone::Of(winner).strong().faded(0.22));
        }
    }

    fn add_spot(self, cell: Cell, role: Role, name: String, frame: &mut Frame) {
        let index = self.game.index(cell) as u32;
        frame.region(self.rect(cell), role, name, Action::Spot(index));
        if let Some(digit) = char::from_digit(index + 1, 10).filter(|_| has_digit_keys(&self.game)) {
            frame.bind(digit, Action::Spot(index));
        }
    }
}

pub(super) fn has_digit_keys(game: &Mnk) -> bool {
    (game.columns(), game.rows()) == (3, 3)
}

fn big_board(game: &Mnk, area: Rect, frame: &mut Frame) -> Cells {
    let room = Rect::new(area.x + COORDINATE_ROOM, area.y, area.w - COORDINATE_ROOM - 6.0, area.h - COORDINATE_ROOM);
    let cells = Cells::within(game, room);
    cells.draw_lines(frame);
    cells.draw_coordinates(frame);
    cells
}

pub(super) fn table(game: &Mnk, view: &BoardView<Mnk>, area: Rect, frame: &mut Frame) {
    let cells = big_board(game, area, frame);
    let mover = game.to_move(view.state);
    cells.draw_winning_lines(view.state, view.last_move.map_or(1.0, |(_, part)| part), frame);
    for cell in game.cells() {
        let (rect, inset) = (cells.rect(cell), cells.size * 0.06);
        if view.lit.contains(&(game.index(cell) as u32)) {
            frame.rect(rect.inset(inset, inset), inset * 1.5, Paint::fill(LIT.faded(0.35)).with_rim(2.0, LIT));
        }
        if let Some(player) = game.mark(view.state, cell) {
            let grown = view.last_move.filter(|&(last, _)| last == cell).map_or(1.0, |(_, part)| 0.4 + 0.6 * part);
            cells.draw_mark(cell, player, grown, Tone::Of(player).strong(), frame);
            if game.outcome(view.state).is_none() {
                cells.add_spot(cell, Role::Aside, format!("{cell}, {}", player_name::<Mnk>(player)), frame);
            }
        } else if let Some(offer) = view.offer(cell) {
            if offer.is_hinted {
                frame.rect(rect.inset(inset, inset), inset * 1.5, Paint::rim(2.5, HINT));
            }
            if view.preview == Some(cell) {
                cells.draw_mark(cell, mover, 1.0, Tone::Of(mover).strong().faded(0.3), frame);
            }
            offer.label.iter().for_each(|label| draw_label(label, rect, frame));
            cells.add_spot(cell, Role::Move, offer.name(&cell.to_string()), frame);
        }
    }
}

fn draw_label(label: &Label, cell: Rect, frame: &mut Frame) {
    let pill = cell.at_most((cell.w * 0.84).min(104.0), (cell.h * 0.8).min(26.0));
    let style = Style::bold(if cell.w > 120.0 { 13.0 } else { 12.0 }, label.tone.text());
    if let Some(text) = style.first_fitting(&label.wordings, pill.w - 6.0).filter(|_| pill.h >= 14.0) {
        frame.rect(pill, pill.h / 2.0, Paint::fill(label.tone.pale()));
        frame.text(pill, Align::Centre, style, text);
    } else if label.tone != Tone::Plain {
        frame.ellipse(Rect::square(cell.centre(), cell.w * 0.14), Paint::fill(label.tone.strong()));
    }
}

pub(super) fn small(game: &Mnk, grid: &Grid, area: Rect, frame: &mut Frame) {
    let cells = Cells::within(game, area);
    if cells.size >= 4.0 {
        cells.draw_lines(frame);
    }
    cells.draw_winning_lines(grid, 1.0, frame);
    for (cell, player) in game.cells().filter_map(|cell| Some((cell, game.mark(grid, cell)?))) {
        cells.draw_mark(cell, player, 1.0, Tone::Of(player).strong(), frame);
    }
}

pub(super) fn draft(game: &Mnk, marks: &[Option<Player>], area: Rect, frame: &mut Frame) {
    let cells = big_board(game, area, frame);
    for ((cell, &mark), spot) in game.cells().zip(marks).zip(0..) {
        if frame.hover == Some(Action::Spot(spot)) {
            let inset = cells.size * 0.06;
            frame.rect(cells.rect(cell).inset(inset, inset), inset * 1.5, Paint::fill(HOVER));
        }
        mark.inspect(|&player| cells.draw_mark(cell, player, 1.0, Tone::Of(player).strong(), frame));
        let content = mark.map_or_else(|| "empty".to_owned(), player_name::<Mnk>);
        cells.add_spot(cell, Role::Move, format!("{cell}, {content}"), frame);
    }
}
