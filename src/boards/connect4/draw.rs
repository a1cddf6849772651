//! Draws a rack of discs, at any size.

use plytree_core::{Game, Notation, Player};
use plytree_draw::theme::{BORDER, CARD, GRID, HINT, INK, LIT, MUTED, PAPER, RACK, STONE};
use plytree_draw::{Align, Canvas, Paint, Point, Rect, Style, Tone, point};
use plytree_games::Connect4;
use plytree_games::connect4::Discs;
use plytree_games::describe::Star;
use plytree_games::describe::wording::player_name;

use crate::boards::shared::disc::{self, SMALLEST_MARKED_CELL};
use crate::boards::shared::sketch;
use crate::boards::{BoardAction, BoardView, Label};
use crate::ui::{Frame, Role};

const NUMBER: Style = Style::regular(13.0, MUTED);
const LABEL: Style = Style::bold(12.0, INK);
const NUMBER_ROOM: f32 = 22.0;
const ROW_NUMBER_ROOM: f32 = 14.0;
const LABEL_HEIGHT: f32 = 34.0;
const LABEL_ROOM: f32 = LABEL_HEIGHT + 6.0;

/// Where the cells are.
#[derive(Clone, Copy)]
struct Rack {
    game: Connect4,
    area: Rect,
    size: f32,
}

impl Rack {
    fn within(game: Connect4, area: Rect) -> Rack {
        let columns = f32::from(game.columns());
        let rows = f32::from(game.rows());
        let size = (area.w / columns).min(area.h / rows).min(128.0);
        Rack { game, area: area.at_most(size * columns, size * rows), size }
    }

    fn column(self, column: u8) -> Rect {
        Rect { x: self.area.x + f32::from(column) * self.size, w: self.size, ..self.area }
    }

    fn centre(self, column: u8, row: u8) -> Point {
        point(self.column(column).centre().x, self.area.bottom() - (f32::from(row) + 0.5) * self.size)
    }

    fn circle(self, at: Point) -> Rect {
        Rect::square(at, self.size * if self.size < SMALLEST_MARKED_CELL { 0.46 } else { 0.41 })
    }

    fn draw_empty(self, frame: &mut Canvas) {
        frame.rect(self.area, self.size * 0.2, Paint::fill(RACK));
        for (column, row) in super::cells(self.game) {
            frame.ellipse(self.circle(self.centre(column, row)), Paint::fill(PAPER));
        }
    }

    fn draw_numbers(self, frame: &mut Frame) {
        for column in 0..self.game.columns() {
            let at = point(self.column(column).centre().x, self.area.bottom() + NUMBER_ROOM * 0.6);
            frame.text(Rect::square(at, 10.0), Align::Centre, NUMBER, &self.game.write_move(column));
        }
    }

    /// A sentence names a star by its column and its row.
    fn draw_starred_rows(self, stars: &[Star], frame: &mut Frame) {
        for row in 0..self.game.rows() {
            let Some(star) = stars.iter().find(|star| star.cell as u8 / self.game.columns() == row) else { continue };
            let at = point(self.area.x - ROW_NUMBER_ROOM * 0.6, self.centre(0, row).y);
            let style = Style::bold(13.0, Tone::Of(star.player).text());
            frame.text(Rect::square(at, 8.0), Align::Centre, style, &(row + 1).to_string());
        }
    }

    fn draw_disc(self, at: Point, player: Player, opacity: f32, frame: &mut Canvas) {
        disc::draw(self.circle(at), self.size, player, opacity, frame);
    }

    /// A winning line is ringed, or among tiny discs the others pale. `falling` is the last move and how far it has come.
    fn draw_discs(self, discs: &Discs, falling: Option<(u8, f32)>, frame: &mut Canvas) {
        let game = self.game;
        let has_line = matches!(game.outcome(discs), Some(plytree_core::Outcome::Win(_)));
        let landed = falling.map_or(1.0, |(_, part)| part);
        for (column, row) in super::cells(game) {
            let Some(player) = game.disc(discs, column, row) else { continue };
            let is_last = falling.is_some_and(|(last, _)| last == column && row + 1 == game.filled(discs, column));
            let top = self.centre(column, game.rows() - 1);
            let home = self.centre(column, row);
            let at = if is_last { top.towards(home, landed) } else { home };
            let is_pale = has_line && !game.is_in_line(discs, column, row);
            let is_small = self.size < SMALLEST_MARKED_CELL;
            self.draw_disc(at, player, if is_pale && is_small { 0.4 } else { 1.0 }, frame);
            let ring = Rect::square(at, self.size * 0.48);
            if has_line && !is_pale && !is_small {
                frame.ellipse(ring, Paint::rim(self.size * 0.07, LIT.faded(landed)));
            } else if is_last {
                frame.ellipse(ring, Paint::rim((self.size * 0.03).max(1.5), GRID));
            }
        }
    }
}

pub(super) fn board(game: Connect4, view: &BoardView<Connect4>, mut area: Rect, frame: &mut Frame) {
    let above = if view.shows.theory { LABEL_ROOM } else { 0.0 };
    if view.sketch.is_some() {
        area.cut_left(ROW_NUMBER_ROOM);
    }
    let rack = Rack::within(game, Rect::new(area.x, area.y + above, area.w, area.h - above - NUMBER_ROOM));
    rack.draw_empty(frame);
    rack.draw_numbers(frame);
    for ((column, row), _) in super::cells(game).zip(0..).filter(|(_, cell)| view.lit.contains(cell)) {
        let place = Rect::square(rack.centre(column, row), rack.size / 2.0);
        frame.rect(place, rack.size * 0.2, Paint::fill(LIT.faded(0.55)).with_rim(2.0, LIT));
    }
    rack.draw_discs(view.state, view.last_move, frame);
    let centre = |cell: u32| rack.centre(cell as u8 % game.columns(), cell as u8 / game.columns());
    if let Some(sketch) = view.sketch {
        sketch::draw(sketch, &centre, rack.size * 0.41, frame);
        rack.draw_starred_rows(&sketch.stars, frame);
    }
    if game.outcome(view.state).is_some() {
        return;
    }
    // The labels may spread wider than a rack that the height keeps small.
    let label_width = (area.w / f32::from(game.columns())).min(rack.size.max(34.0));
    let labels = Rect::new(area.x, rack.area.y - LABEL_ROOM, area.w, LABEL_HEIGHT);
    let labels =
        labels.at_most(label_width * f32::from(game.columns()), LABEL_HEIGHT).columns(game.columns().into(), 2.0);
    let distances =
        game.moves(view.state).into_iter().filter_map(view.label).filter(|label| label.wordings[0].contains(" in "));
    let common = distances.filter_map(|label| form(&label, label_width - 2.0)).max().unwrap_or(0);
    for (column, label_place) in (0..game.columns()).zip(labels) {
        let slot = rack.column(column);
        let name = format!("Column {}", column + 1);
        let action = BoardAction::Spot(column.into());
        let target = Rect { y: slot.y - above, h: slot.h + above + NUMBER_ROOM, ..slot };
        frame.bind(char::from(b'0' + (column + 1) % 10), action);
        let Some(offer) = (game.filled(view.state, column) < game.rows()).then(|| view.offer(column)).flatten() else {
            frame.region(target, Role::Aside, format!("{name}, full"), action);
            continue;
        };
        let landing = rack.centre(column, game.filled(view.state, column));
        if view.preview == Some(column) {
            rack.draw_disc(landing, game.to_move(view.state), 0.35, frame);
        }
        if offer.is_hinted {
            frame.rect(slot, rack.size * 0.2, Paint::fill(HINT.faded(0.3)).with_rim(3.0, HINT));
        }
        for label in offer.label.iter() {
            draw_label(label, common, label_place, frame);
        }
        frame.region(target, Role::Move, offer.name(&name), action);
    }
}

fn lines(wording: &str) -> Vec<&str> {
    let space = wording.find(" in ").or_else(|| wording.find(' '));
    space.map_or_else(|| vec![wording], |space| vec![&wording[..space], &wording[space + 1..]])
}

/// The first of a label's wordings that fits a column, on two lines.
fn form(label: &Label, width: f32) -> Option<usize> {
    let fits = |(form, wording): (usize, &String)| {
        let room = width - if form < 2 { 5.0 } else { 1.0 };
        lines(wording).iter().all(|line| LABEL.width(line) <= room)
    };
    label.wordings.iter().enumerate().position(fits)
}

/// `X wins` over `in 41`. All distances have the `common` form.
fn draw_label(label: &Label, common: usize, place: Rect, frame: &mut Frame) {
    let style = Style { color: label.tone.text(), ..LABEL };
    let has_distance = label.wordings[0].contains(" in ");
    let lines = match form(label, place.w) {
        Some(own) => lines(&label.wordings[if has_distance { common } else { own }]),
        None => vec![if label.tone == Tone::Draw { "=" } else { "✓" }],
    };
    let paint = Paint::fill(label.tone.pale());
    frame.rect(place, 7.0, if label.tone == Tone::Plain { paint.with_rim(1.0, BORDER) } else { paint });
    for (line, row) in lines.iter().zip(place.at_most(place.w, 14.0 * lines.len() as f32).rows(lines.len(), 0.0)) {
        frame.text(row, Align::Centre, style, line);
    }
}

/// A tree has many of these, so the empty cells are left out.
pub(super) fn small(game: Connect4, discs: &Discs, area: Rect, frame: &mut Canvas) {
    let rack = Rack::within(game, area);
    frame.rect(rack.area.inset(-1.0, -1.0), 2.0, Paint::fill(CARD).with_rim(1.0, GRID));
    for x in (1..game.columns()).map(|column| rack.column(column).x) {
        frame.rect(Rect { x: x - 0.5, w: 1.0, ..rack.area }, 0.0, Paint::fill(STONE));
    }
    rack.draw_discs(discs, None, frame);
}

pub(super) fn picture(game: Connect4, discs: &Discs, area: Rect, frame: &mut Canvas) {
    let rack = Rack::within(game, area);
    rack.draw_empty(frame);
    rack.draw_discs(discs, None, frame);
}

pub(super) fn draft(game: Connect4, marks: &[Option<Player>], area: Rect, frame: &mut Frame) {
    let rack = Rack::within(game, Rect { h: area.h - NUMBER_ROOM, ..area });
    rack.draw_empty(frame);
    rack.draw_numbers(frame);
    for (((column, row), &mark), spot) in super::cells(game).zip(marks).zip(0..) {
        let at = rack.centre(column, row);
        mark.inspect(|&player| rack.draw_disc(at, player, 1.0, frame));
        if frame.is_hovered(BoardAction::Spot(spot)) {
            frame.ellipse(Rect::square(at, rack.size * 0.48), Paint::rim(2.0, MUTED));
        }
        let content = mark.map_or_else(|| "empty".to_owned(), |player| player_name(&game, player));
        let name = format!("Column {}, row {}, {content}", column + 1, row + 1);
        frame.region(Rect::square(at, rack.size / 2.0), Role::Move, name, BoardAction::Spot(spot));
    }
}
