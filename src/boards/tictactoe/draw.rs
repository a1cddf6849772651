//! Draws a grid of crosses and rings, at any size.

use plytree_core::{Game, Player};
use plytree_draw::theme::{GRID, HINT, LIT};
use plytree_draw::{Align, Canvas, Paint, Rect, Style, Tone, point};
use plytree_games::Mnk;
use plytree_games::mnk::{Cell, Grid};

use crate::boards::shared::cells::Cells;
use crate::boards::{BoardView, Label};
use crate::ui::Frame;

const LARGEST_CELL: f32 = 170.0;
const BAND: f32 = 0.88;

fn draw_lines(cells: Cells, frame: &mut Canvas) {
    let area = cells.area;
    let width = (cells.size * 0.03).clamp(1.0, 3.0);
    for x in (1..cells.rules.columns()).map(|column| area.x + f32::from(column) * cells.size) {
        frame.line(point(x, area.y), point(x, area.bottom()), width, GRID);
    }
    for y in (1..cells.rules.rows()).map(|row| area.y + f32::from(row) * cells.size) {
        frame.line(point(area.x, y), point(area.right(), y), width, GRID);
    }
}

fn draw_mark(cells: Cells, cell: Cell, player: Player, grown: f32, opacity: f32, frame: &mut Canvas) {
    let at = cells.centre(cell);
    let width = (cells.size * 0.085).max(1.7).min(cells.size * 0.3) * grown;
    let radius = cells.size * 0.27 * grown;
    let color = Tone::Of(player).strong().faded(opacity);
    match player {
        Player::First => {
            for arm in [point(radius, radius), point(radius, -radius)] {
                frame.line(at - arm * 0.95, at + arm * 0.95, width, color);
            }
        }
        Player::Second => frame.ellipse(Rect::square(at, radius * 1.22), Paint::rim(width, color)),
    }
}

fn big_board(game: &Mnk, area: Rect, frame: &mut Frame) -> Cells {
    let cells = Cells::beside_coordinates(game, area, LARGEST_CELL, frame);
    draw_lines(cells, frame);
    cells
}

pub(super) fn board(game: &Mnk, view: &BoardView<Mnk>, area: Rect, frame: &mut Frame) {
    let cells = big_board(game, area, frame);
    let mover = game.to_move(view.state);
    cells.draw_winning_lines(view.state, view.last_move.map_or(1.0, |(_, part)| part), BAND, frame);
    let preview = cells.draw_aim(view.aim, frame).or(view.preview);
    for cell in game.cells() {
        let rect = cells.rect(cell);
        let inset = cells.size * 0.06;
        if view.lit.contains(&(game.index(cell) as u32)) {
            frame.rect(rect.inset(inset, inset), inset * 1.5, Paint::fill(LIT.faded(0.35)).with_rim(2.0, LIT));
        }
        let offer = cells.offer_or_mark(cell, view, frame);
        cells.add_move(cell, view.state, offer.as_ref(), view.aim, frame);
        if let Some(player) = game.mark(view.state, cell) {
            let grown = view.last_move.filter(|&(last, _)| last == cell).map_or(1.0, |(_, part)| 0.4 + 0.6 * part);
            draw_mark(cells, cell, player, grown, 1.0, frame);
        } else if let Some(offer) = offer {
            if offer.is_hinted {
                frame.rect(rect.inset(inset, inset), inset * 1.5, Paint::rim(2.5, HINT));
            }
            if preview == Some(cell) {
                draw_mark(cells, cell, mover, 1.0, 0.3, frame);
            }
            for label in offer.label.iter() {
                draw_label(label, mover, rect, frame);
            }
        }
    }
    cells.draw_sketch(view.sketch, if cells.size > 60.0 { 0.32 } else { 0.44 }, frame);
}

fn draw_label(label: &Label, mover: Player, cell: Rect, frame: &mut Frame) {
    // A big board full of question marks says no more than an empty one.
    if label.tone == Tone::Plain && cell.w < 44.0 {
        return;
    }
    let pill = cell.at_most((cell.w * 0.84).min(104.0), (cell.h * 0.8).min(26.0));
    let style = Style::bold(if cell.w > 120.0 { 13.0 } else { 12.0 }, label.tone.text());
    // A lone X or O would pass for a mark.
    let wordings = &label.wordings[..label.wordings.len() - usize::from(matches!(label.tone, Tone::Of(_)))];
    if let Some(text) = style.first_fitting(wordings, pill.w - 6.0).filter(|_| pill.h >= 14.0) {
        frame.rect(pill, pill.h / 2.0, Paint::fill(label.tone.pale()));
        frame.text(pill, Align::Centre, style, text);
    } else {
        Cells::draw_brief_label(label, mover, cell, frame);
    }
}

pub(super) fn small(game: &Mnk, grid: &Grid, area: Rect, frame: &mut Canvas) {
    let cells = Cells::within(game, area, LARGEST_CELL);
    if cells.size >= 4.0 {
        draw_lines(cells, frame);
    }
    cells.draw_winning_lines(grid, 1.0, BAND, frame);
    for (cell, player) in game.stones(grid) {
        draw_mark(cells, cell, player, 1.0, 1.0, frame);
    }
}

pub(super) fn draft(game: &Mnk, marks: &[Option<Player>], area: Rect, frame: &mut Frame) {
    let cells = big_board(game, area, frame);
    cells.draw_draft(marks, &|cell, player, frame| draw_mark(cells, cell, player, 1.0, 1.0, frame), frame);
}
