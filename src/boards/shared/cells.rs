//! Where the cells of an m,n,k board are, and how they are named and clicked.

use plytree_core::{Game, Outcome, Player};
use plytree_draw::theme::{ALERT, CARD, INK, MUTED};
use plytree_draw::{Align, Canvas, Paint, Point, Rect, Style, Tone, point};
use plytree_games::Mnk;
use plytree_games::describe::Sketch;
use plytree_games::describe::wording::player_name;
use plytree_games::mnk::renju::Foul;
use plytree_games::mnk::{Cell, Grid, column_letter};

use crate::boards::{BoardAction, BoardView, Label, Offer};
use crate::ui::{Frame, Role};

const COORDINATE: Style = Style::regular(13.0, MUTED);
const COORDINATE_ROOM: f32 = 22.0;
/// On a smaller cell a finger's first tap only aims.
const SURE_TAP: f32 = 32.0;

#[derive(Clone, Copy)]
pub(in crate::boards) struct Cells {
    pub rules: Mnk,
    pub area: Rect,
    pub size: f32,
}

pub(in crate::boards) fn has_digit_keys(rules: &Mnk) -> bool {
    (rules.columns(), rules.rows()) == (3, 3)
}

impl Cells {
    pub fn within(rules: &Mnk, area: Rect, largest: f32) -> Cells {
        let columns = f32::from(rules.columns());
        let rows = f32::from(rules.rows());
        let size = (area.w / columns).min(area.h / rows).min(largest);
        Cells { rules: *rules, area: area.at_most(size * columns, size * rows), size }
    }

    /// Draws the coordinates too. On a crowded board only every second or third line is named.
    pub fn beside_coordinates(rules: &Mnk, area: Rect, largest: f32, frame: &mut Frame) -> Cells {
        let room =
            Rect::new(area.x + COORDINATE_ROOM, area.y, area.w - COORDINATE_ROOM - 6.0, area.h - COORDINATE_ROOM);
        let cells = Cells::within(rules, room, largest);
        let every = (15.0 / cells.size.max(1.0)).ceil() as usize;
        for column in (0..rules.columns()).step_by(every) {
            let at = point(cells.centre(Cell { column, row: 0 }).x, cells.area.bottom() + COORDINATE_ROOM * 0.6);
            frame.text(Rect::square(at, 10.0), Align::Centre, COORDINATE, &column_letter(column).to_string());
        }
        for row in (0..rules.rows()).step_by(every) {
            let at = point(cells.area.x - COORDINATE_ROOM * 0.6, cells.centre(Cell { column: 0, row }).y);
            frame.text(Rect::square(at, 10.0), Align::Centre, COORDINATE, &(row + 1).to_string());
        }
        cells
    }

    pub fn rect(self, cell: Cell) -> Rect {
        let x = self.area.x + f32::from(cell.column) * self.size;
        Rect::new(x, self.area.bottom() - f32::from(cell.row + 1) * self.size, self.size, self.size)
    }

    pub fn centre(self, cell: Cell) -> Point {
        self.rect(cell).centre()
    }

    /// A band, so many cells wide, that goes under the marks. Stones hide most of it, so a wider one is darker.
    pub fn draw_winning_lines(self, grid: &Grid, drawn: f32, width: f32, frame: &mut Canvas) {
        let Some(Outcome::Win(winner)) = self.rules.outcome(grid) else { return };
        for (from, to) in self.rules.winning_lines(grid) {
            let from = self.centre(from);
            let to = self.centre(to);
            frame.line(
                from,
                from.towards(to, drawn),
                self.size * width,
                Tone::Of(winner).strong().faded(if width > 1.0 { 0.5 } else { 0.22 }),
            );
        }
    }

    /// `radius` is that of a mark, in cells.
    pub fn draw_sketch(self, sketch: Option<&Sketch>, radius: f32, frame: &mut Frame) {
        let centre =
            |cell: u32| self.rules.cells().nth(cell as usize).map_or(self.area.centre(), |cell| self.centre(cell));
        sketch.inspect(|sketch| super::sketch::draw(sketch, &centre, self.size * radius, frame));
    }

    /// Cross hairs that a finger does not hide, on the cell that it returns.
    pub fn draw_aim(self, aim: Option<u32>, frame: &mut Frame) -> Option<Cell> {
        let cell = self.rules.cells().nth(aim? as usize)?;
        let place = self.rect(cell);
        let paint = Paint::fill(INK.faded(0.1));
        frame.rect(Rect { x: self.area.x, w: self.area.w, ..place }, 0.0, paint);
        frame.rect(Rect { y: self.area.y, h: self.area.h, ..place }, 0.0, paint);
        Some(cell)
    }

    /// A win shows its distance, and any other proven value is a dot.
    pub fn draw_brief_label(label: &Label, mover: Player, place: Rect, frame: &mut Frame) {
        if label.tone == Tone::Of(mover) {
            let badge = place.inset(place.w * 0.04, place.h * 0.16).at_most(36.0, 24.0);
            let style = Style::bold(12.0, label.tone.text());
            let distance = label.wordings[0].split_once(" in ").map_or("✓", |(_, distance)| distance);
            frame.rect(badge, 4.0, Paint::fill(CARD).with_rim(1.2, label.tone.strong()));
            frame.fitting_text(place.inset(0.5, 0.0), Align::Centre, style, &[distance.to_owned(), "✓".to_owned()]);
        } else if label.tone != Tone::Plain {
            frame.ellipse(
                Rect::square(place.centre(), (place.w * 0.09).max(1.6)),
                Paint::fill(label.tone.strong().faded(0.6)),
            );
        }
    }

    /// What the board should say of a move. A point that is forbidden to X is marked, on O's turn too.
    pub fn offer_or_mark<G: Game<State = Grid, Move = Cell>>(
        self,
        cell: Cell,
        view: &BoardView<G>,
        frame: &mut Frame,
    ) -> Option<Offer> {
        let rules = self.rules;
        let grid = view.state;
        if !rules.is_empty(grid, cell) || rules.outcome(grid).is_some_and(|outcome| outcome != Outcome::Draw) {
            return None;
        }
        let Some(foul) = rules.foul_of(grid, Player::First, cell) else { return view.offer(cell) };
        let is_covered = view.is_sketched(rules.index(cell) as u32);
        if rules.to_move(grid) == Player::First {
            self.add_spot(cell, Role::Aside, format!("{cell}, forbidden: {}", foul.name()), frame);
            if !is_covered {
                self.draw_foul(cell, foul, frame);
            }
            return None;
        }
        // The value of O's move needs the same room, and matters more.
        let offer = view.offer(cell);
        let label = offer.as_ref().and_then(|offer| offer.label.as_ref());
        if !is_covered && label.is_none_or(|label| label.tone == Tone::Plain) {
            self.draw_foul(cell, foul, frame);
        }
        offer.map(|offer| Offer { label: offer.label.filter(|label| label.tone != Tone::Plain), ..offer })
    }

    fn draw_foul(self, cell: Cell, foul: Foul, frame: &mut Frame) {
        let at = self.centre(cell);
        let style = Style::bold(12.0, ALERT);
        if self.size < style.line_height() {
            let arms = [point(0.3, 0.3), point(0.3, -0.3)].map(|arm| arm * self.size);
            for arm in arms {
                frame.line(at - arm, at + arm, 2.0, ALERT);
            }
            return;
        }
        let signs = match foul {
            Foul::Overline => ["6+", "6+", "6"],
            Foul::DoubleFour => ["4×4", "44", "4"],
            Foul::DoubleThree => ["3×3", "33", "3"],
        };
        let place = self.rect(cell).at_most(34.0, 22.0);
        frame.rect(place.inset(0.5, 1.0), 4.0, Paint::fill(CARD).with_rim(1.2, ALERT));
        frame.fitting_text(place.inset(2.0, 0.0), Align::Centre, style, &signs.map(str::to_owned));
    }

    /// Makes a cell of a game in progress answer a click.
    pub fn add_move(self, cell: Cell, grid: &Grid, offer: Option<&Offer>, aim: Option<u32>, frame: &mut Frame) {
        let index = self.rules.index(cell) as u32;
        match (self.rules.mark(grid, cell), offer) {
            _ if self.rules.outcome(grid).is_some() => {}
            (Some(player), _) => {
                self.add_spot(cell, Role::Aside, format!("{cell}, {}", player_name(&self.rules, player)), frame)
            }
            (None, Some(offer)) if frame.screen.is_touch && self.size < SURE_TAP && aim != Some(index) => {
                frame.region(self.rect(cell), Role::Move, offer.name(&cell.to_string()), BoardAction::Aim(index));
            }
            (None, Some(offer)) => self.add_spot(cell, Role::Move, offer.name(&cell.to_string()), frame),
            (None, None) => {}
        }
    }

    fn add_spot(self, cell: Cell, role: Role, name: String, frame: &mut Frame) {
        let index = self.rules.index(cell) as u32;
        frame.region(self.rect(cell), role, name, BoardAction::Spot(index));
        if let Some(digit) = char::from_digit(index + 1, 10).filter(|_| has_digit_keys(&self.rules)) {
            frame.bind(digit, BoardAction::Spot(index));
        }
    }

    pub fn draw_draft(self, marks: &[Option<Player>], draw_mark: &dyn Fn(Cell, Player, &mut Frame), frame: &mut Frame) {
        for ((cell, &mark), spot) in self.rules.cells().zip(marks).zip(0..) {
            if frame.is_hovered(BoardAction::Spot(spot)) {
                let inset = self.size * 0.06;
                frame.rect(self.rect(cell).inset(inset, inset), inset * 1.5, Paint::fill(INK.faded(0.07)));
            }
            mark.inspect(|&player| draw_mark(cell, player, frame));
            let content = mark.map_or_else(|| "empty".to_owned(), |player| player_name(&self.rules, player));
            self.add_spot(cell, Role::Move, format!("{cell}, {content}"), frame);
        }
    }
}
