//! Draws stones on the crossings of a grid, at any size.

use plytree_core::{Game, Player};
use plytree_draw::theme::{BORDER, CARD, GRID, HINT, INK, LIT};
use plytree_draw::{Align, Canvas, Paint, Point, Rect, Style, Tone, point};
use plytree_games::gomoku::threats::{self, Threat};
use plytree_games::mnk::words::foul;
use plytree_games::mnk::{Cell, Grid};
use plytree_games::{Gomoku, Mnk};

use crate::boards::shared::cells::Cells;
use crate::boards::{BoardAction, BoardView, Label};
use crate::ui::Frame;

/// A small picture shows the stones' part of the board, but no less than this many lines.
const FEWEST_LINES: u8 = 7;

fn draw_grid(area: Rect, size: f32, frame: &mut Canvas) {
    let inner = area.inset(size / 2.0, size / 2.0);
    let lines = |length: f32| (0..(length / size).round() as u8).map(|line| f32::from(line) * size);
    let color = if size < 9.0 { GRID.faded(0.5) } else { GRID };
    for x in lines(area.w) {
        frame.rect(Rect::new((inner.x + x).floor(), inner.y, 1.0, inner.h), 0.0, Paint::fill(color));
    }
    for y in lines(area.h) {
        frame.rect(Rect::new(inner.x, (inner.y + y).floor(), inner.w, 1.0), 0.0, Paint::fill(color));
    }
}

/// X's stones are solid and O's are rings, as black and white are.
fn draw_stone(at: Point, radius: f32, player: Player, opacity: f32, frame: &mut Canvas) {
    let strong = Tone::Of(player).strong().faded(opacity);
    let pale = Tone::Of(player).pale().faded(opacity);
    let ring = Paint::fill(pale).with_rim((radius * 0.2).max(1.4), strong);
    frame.ellipse(Rect::square(at, radius), if player == Player::First { Paint::fill(strong) } else { ring });
}

fn empty_board(rules: &Mnk, area: Rect, frame: &mut Frame) -> Cells {
    let cells = Cells::beside_coordinates(rules, area, 64.0, frame);
    frame.rect(cells.area, 6.0, Paint::fill(CARD).with_rim(1.0, BORDER));
    draw_grid(cells.area, cells.size, frame);
    cells
}

fn draw_threats(cells: Cells, grid: &Grid, frame: &mut Frame) {
    let mut drawn: Vec<(Cell, Cell)> = Vec::new();
    for player in Player::BOTH {
        let color = Tone::Of(player).strong();
        let kinds = [
            (threats::fours(&cells.rules, grid, player), 0.6),
            (threats::open_threes(&cells.rules, grid, player), 0.28),
        ];
        for (found, width) in kinds {
            for Threat { first, last, next } in found {
                for (from, to) in [(first, last), (first, next), (last, next)] {
                    if !drawn.contains(&(from, to)) {
                        frame.line(cells.centre(from), cells.centre(to), cells.size * width, color.faded(0.2));
                        drawn.push((from, to));
                    }
                }
                frame.rect(Rect::square(cells.centre(next), cells.size * 0.27), 2.0, Paint::rim(1.5, color));
            }
        }
    }
}

pub(super) fn board(rules: &Mnk, view: &BoardView<Gomoku>, area: Rect, frame: &mut Frame) {
    let cells = empty_board(rules, area, frame);
    let grid = view.state;
    let mover = rules.to_move(view.state);
    let radius = cells.size * 0.46;
    let goes_on = rules.outcome(grid).is_none();
    cells.draw_winning_lines(grid, view.last_move.map_or(1.0, |(_, part)| part), 1.15, frame);
    if view.shows.threats && goes_on {
        draw_threats(cells, grid, frame);
    }
    let preview = cells.draw_aim(view.aim, frame).or(view.preview);
    let mut tip = None;
    for cell in rules.cells() {
        let at = cells.centre(cell);
        if view.lit.contains(&(rules.index(cell) as u32)) {
            frame.rect(cells.rect(cell), cells.size * 0.2, Paint::fill(LIT.faded(0.45)).with_rim(1.5, LIT));
        }
        let offer = cells.offer_or_mark(cell, view, frame);
        cells.add_move(cell, grid, offer.as_ref(), view.aim, frame);
        if let Some(player) = rules.mark(grid, cell) {
            let part = view.last_move.filter(|&(last, _)| last == cell).map(|(_, part)| part);
            draw_stone(at, radius * part.map_or(1.0, |part| 0.4 + 0.6 * part), player, 1.0, frame);
            let ink = if player == Player::First { CARD } else { INK };
            let number = view.played.iter().position(|&played| played == cell).filter(|_| view.shows.numbers);
            if let Some(place) = number {
                frame.fitting_text(
                    cells.rect(cell).inset(0.5, 0.0),
                    Align::Centre,
                    Style::bold(12.0, ink),
                    &[(place + 1).to_string()],
                );
            } else if part.is_some() {
                frame.ellipse(Rect::square(at, radius * 0.28), Paint::fill(ink));
            }
            part.inspect(|_| frame.ellipse(Rect::square(at, radius + 2.0), Paint::rim(1.5, INK)));
        } else if let Some(offer) = offer {
            if preview == Some(cell) {
                frame.uncover(cells.rect(cell).inset(2.0, 2.0));
                draw_stone(at, radius, mover, 0.45, frame);
                tip = offer.label.clone().map(|label| (cell, label));
            } else if let Some(label) = offer.label.as_ref().filter(|_| !view.is_sketched(rules.index(cell) as u32)) {
                Cells::draw_brief_label(label, mover, cells.rect(cell), frame);
            }
            if offer.is_hinted {
                frame.ellipse(Rect::square(at, radius + 1.0), Paint::rim(2.5, HINT));
            }
        } else if frame.is_hovered(BoardAction::Spot(rules.index(cell) as u32)) {
            let label = |foul: &str| Label { tone: Tone::Plain, wordings: vec![format!("forbidden, {foul}")] };
            tip = foul(rules, grid, cell).map(|foul| (cell, label(foul)));
        }
    }
    cells.draw_sketch(view.sketch, 0.46, frame);
    if let Some((cell, label)) = tip {
        draw_tip(cells, cell, &label, frame);
    }
}

fn draw_tip(cells: Cells, cell: Cell, label: &Label, frame: &mut Frame) {
    let text = format!("{cell}: {}", label.wordings[0]);
    let style = Style::bold(13.0, label.tone.text());
    let at = cells.centre(cell);
    let width = style.width(&text) + 16.0;
    let lift = cells.size / 2.0 + 16.0;
    let x = at.x.min(cells.area.right() - width / 2.0).max(cells.area.x + width / 2.0);
    let tip =
        Rect::around(point(x, if at.y - lift - 12.0 < cells.area.y { at.y + lift } else { at.y - lift }), width, 24.0);
    if cells.area.encloses(tip) {
        frame.uncover(tip);
        frame.rect(tip, 6.0, Paint::fill(CARD).with_rim(1.0, label.tone.strong()));
        frame.text(tip, Align::Centre, style, &text);
    }
}

pub(super) fn small(rules: &Mnk, grid: &Grid, area: Rect, frame: &mut Canvas) {
    let extent = |place: fn(Cell) -> u8, side: u8| {
        let places = || rules.stones(grid).map(|(cell, _)| place(cell));
        (places().min().unwrap_or(side / 2), places().max().unwrap_or(side / 2), side)
    };
    let extents = [extent(|cell| cell.column, rules.columns()), extent(|cell| cell.row, rules.rows())];
    let lines = extents.iter().map(|(least, most, _)| most - least + 1).fold(FEWEST_LINES, u8::max);
    let [(left, columns), (bottom, rows)] = extents.map(|(least, most, side)| {
        let shown = lines.min(side);
        (((least + most + 1).saturating_sub(shown) / 2).min(side - shown), f32::from(shown))
    });
    let size = (area.w / columns).min(area.h / rows);
    let area = area.at_most(size * columns, size * rows);
    if size >= 4.0 {
        draw_grid(area, size, frame);
    }
    let centre = |cell: Cell| {
        point(area.x, area.bottom())
            + point(f32::from(cell.column - left) + 0.5, -0.5 - f32::from(cell.row - bottom)) * size
    };
    for (from, to) in rules.winning_lines(grid) {
        frame.line(centre(from), centre(to), size * 1.3, Tone::Of(rules.to_move(grid).other()).strong().faded(0.3));
    }
    for (cell, player) in rules.stones(grid) {
        draw_stone(centre(cell), size * 0.47, player, 1.0, frame);
    }
}

pub(super) fn draft(rules: &Mnk, marks: &[Option<Player>], area: Rect, frame: &mut Frame) {
    let cells = empty_board(rules, area, frame);
    cells.draw_draft(
        marks,
        &|cell, player, frame| draw_stone(cells.centre(cell), cells.size * 0.46, player, 1.0, frame),
        frame,
    );
}
