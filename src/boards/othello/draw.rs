//! Draws Othello's board at any size. a1 is at the top left.

use plytree_core::{Game, Notation, Player};
use plytree_draw::theme::{FELT, HINT, INK, LIT, MUTED, RACK};
use plytree_draw::{Align, Canvas, Paint, Rect, Style, Tone, point};
use plytree_games::describe::Reasons;
use plytree_games::describe::wording::player_name;
use plytree_games::mnk::column_letter;
use plytree_games::othello::{Board as Position, Othello};

use super::PASS;
use crate::boards::shared::{disc, sketch};
use crate::boards::{BoardAction, BoardView, Label, Offer};
use crate::ui::{Button, Frame, Role};

const COORDINATE: Style = Style::regular(13.0, MUTED);
const COORDINATE_ROOM: f32 = 18.0;
const TALLY_HEIGHT: f32 = 22.0;
const PASS_WIDTH: f32 = 76.0;
const LARGEST_CELL: f32 = 120.0;

#[derive(Clone, Copy)]
struct Cells {
    side: u32,
    area: Rect,
    size: f32,
}

impl Cells {
    fn within(game: &Othello, area: Rect) -> Cells {
        let side = f32::from(game.size());
        let size = (area.w.min(area.h) / side).clamp(0.0, LARGEST_CELL);
        Cells { side: game.size().into(), area: area.at_most(size * side, size * side), size }
    }

    /// The empty board, with its coordinates, and the discs of each side counted below it.
    fn framed(game: &Othello, marks: &[Option<Player>], mut area: Rect, frame: &mut Frame) -> Cells {
        area.cut_top(COORDINATE_ROOM);
        area.cut_left(COORDINATE_ROOM);
        area.cut_bottom(frame.screen.control_height() + 4.0);
        let cells = Cells::within(game, area.inset(4.0, 4.0)).on_whole_pixels();
        let gap = if cells.size < 30.0 { 0.5 } else { 1.0 };
        frame.rect(cells.area.inset(-4.0 + gap, -4.0 + gap), 8.0, Paint::fill(RACK));
        for cell in 0..cells.side * cells.side {
            frame.rect(cells.rect(cell).inset(gap, gap), cells.size * 0.06, Paint::fill(FELT));
        }
        for line in 0..cells.side {
            let above = point(cells.rect(line).centre().x, cells.area.y - 13.0);
            frame.text(Rect::square(above, 8.0), Align::Centre, COORDINATE, &column_letter(line as u8).to_string());
            let beside = point(cells.area.x - 13.0, cells.rect(line * cells.side).centre().y);
            frame.text(Rect::square(beside, 8.0), Align::Centre, COORDINATE, &(line + 1).to_string());
        }
        draw_tally(game, marks, cells.below(frame), frame);
        cells
    }

    /// So that all the lines between the cells are equally thick.
    fn on_whole_pixels(self) -> Cells {
        let size = self.size.floor();
        let area = self.area.at_most(size * self.side as f32, size * self.side as f32);
        Cells { size, area: Rect { x: area.x.round(), y: area.y.round(), ..area }, ..self }
    }

    /// The row of the tally, which has room for a button in its middle.
    fn below(self, frame: &Frame) -> Rect {
        let row = Rect { y: self.area.bottom() + 8.0, h: frame.screen.control_height(), ..self.area };
        Rect::around(row.centre(), PASS_WIDTH + 150.0, row.h)
    }

    fn rect(self, cell: u32) -> Rect {
        let corner = point((cell % self.side) as f32, (cell / self.side) as f32) * self.size;
        Rect::new(self.area.x + corner.x, self.area.y + corner.y, self.size, self.size)
    }

    fn circle(self, cell: u32) -> Rect {
        Rect::square(self.rect(cell).centre(), self.size * 0.41)
    }

    /// A disc that was `before` is `part` of the way to being `player`'s. A new one grows, and an old one turns over.
    fn draw_disc(self, cell: u32, player: Player, before: Option<Player>, part: f32, frame: &mut Canvas) {
        let circle = self.circle(cell);
        match before {
            Some(before) if before != player && part < 1.0 => {
                let turned = Rect::around(circle.centre(), circle.w * (2.0 * part - 1.0).abs().max(0.1), circle.h);
                disc::draw(turned, self.size, if part < 0.5 { before } else { player }, 1.0, frame);
            }
            Some(_) => disc::draw(circle, self.size, player, 1.0, frame),
            None => disc::draw(circle, self.size, player, 0.3 + 0.7 * part, frame),
        }
    }

    /// A dot, or the move's value. Where the room is short, that has its side above its number.
    fn draw_offer(self, cell: u32, offer: &Offer, mover: Player, frame: &mut Frame) {
        let place = self.rect(cell).inset(2.0, 2.0);
        let Some(Label { tone, wordings }) = &offer.label else {
            let dot = Rect::square(place.centre(), (self.size * 0.1).max(2.5));
            return frame.ellipse(dot, Paint::fill(Tone::Of(mover).strong().faded(0.55)));
        };
        frame.rect(place, self.size * 0.16, Paint::fill(tone.pale()).with_rim(1.2, tone.strong()));
        let size = (self.size * 0.24).clamp(12.0, 20.0).floor();
        let style = if *tone == Tone::Plain { Style::regular(size, MUTED) } else { Style::bold(size, tone.text()) };
        let brief = wordings.last().map_or("", String::as_str);
        match brief.find('+').filter(|_| style.width(brief) > place.w - 2.0 && place.h >= 24.0) {
            Some(plus) => {
                for (row, part) in place.at_most(place.w, 26.0).rows(2, 0.0).zip([&brief[..plus], &brief[plus..]]) {
                    frame.fitting_text(row, Align::Centre, style, &[part.to_owned()]);
                }
            }
            None => {
                frame.fitting_text(place, Align::Centre, style, &[brief.to_owned(), brief.chars().take(1).collect()])
            }
        }
    }
}

fn draw_tally(game: &Othello, marks: &[Option<Player>], row: Rect, frame: &mut Frame) {
    for (player, mut half) in
        Player::BOTH.into_iter().zip(row.at_most(row.w, TALLY_HEIGHT).columns(2, PASS_WIDTH + 16.0))
    {
        let count = marks.iter().filter(|&&mark| mark == Some(player)).count();
        let sign = half.cut_left(half.h);
        disc::draw(sign.inset(1.0, 1.0), sign.h * 1.15, player, 1.0, frame);
        half.cut_left(6.0);
        frame.text(half, Align::Left, Style::bold(15.0, INK), &format!("{} {count}", player_name(game, player)));
    }
}

pub(super) fn board(game: &Othello, view: &BoardView<Othello>, area: Rect, frame: &mut Frame) {
    let position = view.state;
    let mover = game.to_move(position);
    let marks = game.marks(position);
    let cells = Cells::framed(game, &marks, area, frame);
    let before = view.before_last_move(game).map(|before| game.marks(&before));
    let after = view.preview.map(|mv| game.marks(&game.play(position, mv)));
    let (last_cell, part) = view.last_move.map_or((None, 1.0), |(mv, part)| (game.cell_of(position, mv), part));
    let moves = game.moves(position);

    for (cell, &mark) in (0..).zip(&marks) {
        let place = cells.rect(cell);
        let name = game.cell_name(cell);
        if view.lit.contains(&cell) {
            frame.rect(place.inset(1.0, 1.0), cells.size * 0.08, Paint::fill(LIT.faded(0.6)).with_rim(2.0, LIT));
        }
        let would_change = after.as_ref().is_some_and(|after| after[cell as usize] != mark);
        if let Some(player) = mark {
            cells.draw_disc(cell, player, before.as_ref().map_or(mark, |before| before[cell as usize]), part, frame);
            if would_change {
                frame.ellipse(cells.circle(cell), Paint::rim(cells.size * 0.09, Tone::Of(mover).strong()));
            }
            if last_cell == Some(cell) {
                frame.ellipse(Rect::square(place.centre(), cells.size * 0.47), Paint::rim(2.0, INK));
            }
        }
        let mv = moves.iter().copied().find(|&mv| game.cell_of(position, mv) == Some(cell));
        if let Some(offer) = mv.and_then(|mv| view.offer(mv)) {
            if would_change && offer.label.is_none() {
                disc::draw(cells.circle(cell), cells.size, mover, 0.45, frame);
            } else {
                cells.draw_offer(cell, &offer, mover, frame);
            }
            if offer.is_hinted {
                frame.rect(place.inset(1.5, 1.5), cells.size * 0.16, Paint::rim(3.0, HINT));
            }
            frame.region(place, Role::Move, offer.name(&name), BoardAction::Spot(cell));
        } else if view.shows.moves && !moves.is_empty() {
            frame.region(place, Role::Aside, describe(game, &name, mark), BoardAction::Spot(cell));
        }
    }
    if let Some(sketch) = view.sketch {
        sketch::draw(sketch, &|cell| cells.rect(cell).centre(), cells.size * 0.41, frame);
    }
    if let Some(offer) = game.forced_pass(position).and_then(|pass| view.offer(pass)).filter(|_| view.shows.moves) {
        let row = cells.below(frame);
        let button = Button::keyless("Pass", BoardAction::Spot(PASS)).primary().named(offer.name("pass"));
        button.draw(row.at_most(PASS_WIDTH, row.h), frame);
    }
}

fn describe(game: &Othello, name: &str, mark: Option<Player>) -> String {
    format!("{name}, {}", mark.map_or_else(|| "empty".to_owned(), |player| player_name(game, player)))
}

pub(super) fn small(game: &Othello, position: &Position, area: Rect, frame: &mut Canvas) {
    let cells = Cells::within(game, area.inset(1.0, 1.0));
    frame.rect(cells.area.inset(-1.0, -1.0), 3.0, Paint::fill(FELT).with_rim(1.0, MUTED.faded(0.5)));
    for (cell, mark) in (0..).zip(game.marks(position)) {
        let circle = Rect::square(cells.rect(cell).centre(), cells.size * 0.45);
        mark.inspect(|&player| disc::draw(circle, cells.size, player, 1.0, frame));
    }
}

pub(super) fn draft(game: &Othello, marks: &[Option<Player>], area: Rect, frame: &mut Frame) {
    let cells = Cells::framed(game, marks, area, frame);
    for (cell, &mark) in (0..).zip(marks) {
        if frame.is_hovered(BoardAction::Spot(cell)) {
            frame.rect(cells.rect(cell), cells.size * 0.06, Paint::fill(INK.faded(0.1)));
        }
        mark.inspect(|&player| disc::draw(cells.circle(cell), cells.size, player, 1.0, frame));
        frame.region(
            cells.rect(cell),
            Role::Move,
            describe(game, &game.cell_name(cell), mark),
            BoardAction::Spot(cell),
        );
    }
}
