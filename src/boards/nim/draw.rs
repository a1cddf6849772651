//! Draws piles of framed, numbered ovals, at any size.

use plytree_core::Game;
use plytree_draw::theme::{BORDER, CARD, FAINT, HINT, INK, MUTED, STONE, STONE_RIM};
use plytree_draw::{Align, Canvas, Color, Paint, Rect, Style, Tone, point};
use plytree_games::Nim;
use plytree_games::describe::Described;

use super::Stone;
use crate::boards::{BoardAction, BoardView, Label, Offer};
use crate::ui::{Frame, Role};

const FLATTEST: f32 = 13.0;
const USUAL: f32 = 22.0;
const TALLEST: f32 = 37.0;
const FINGER: f32 = 44.0;

/// Where the stones of one pile are.
#[derive(Clone, Copy)]
struct Stack {
    pile: usize,
    column: Rect,
    width: f32,
    pitch: f32,
    /// How many stones at the bottom are drawn as one slab, in a pile too tall for the board.
    buried: u16,
}

impl Stack {
    fn all(piles: &[u16], tallest: u16, area: Rect) -> Vec<Stack> {
        // A pile that cannot be shown whole gains nothing from flat stones.
        let pitch =
            Some((area.h / f32::from(tallest.max(1))).min(TALLEST)).filter(|&pitch| pitch >= FLATTEST).unwrap_or(USUAL);
        let rows = ((area.h / pitch + 0.01) as u16).max(2);
        let stack = |(pile, column): (usize, Rect)| {
            let width = if piles.len() == 1 { column.w * 0.42 } else { column.w * 0.92 }.min(70.0 + 2.4 * pitch);
            let buried = if piles[pile] > rows { piles[pile] - rows + 1 } else { 0 };
            Stack { pile, column, width, pitch, buried }
        };
        area.columns(piles.len(), 0.0).enumerate().map(stack).collect()
    }

    fn oval(self, number: u16) -> Rect {
        let row = f32::from(number - self.buried.saturating_sub(1));
        let centre = point(self.column.centre().x, self.column.bottom() - (row - 0.5) * self.pitch);
        Rect::around(centre, self.width, self.pitch - if self.pitch > 20.0 { 2.0 } else { 0.0 })
    }

    fn draw_slab(self, frame: &mut Canvas) {
        if self.buried > 0 {
            let slab = self.oval(self.buried);
            frame.rect(slab, 3.0, Paint::fill(STONE));
            let wordings = [format!("+{} more", self.buried), format!("+{}", self.buried)];
            frame.fitting_text(slab, Align::Centre, Style::regular(12.0, MUTED), &wordings);
        }
    }

    fn draw_stone(
        self,
        number: u16,
        (fill, rim, ink): (Color, Color, Color),
        label: Option<&Label>,
        frame: &mut Frame,
    ) {
        let oval = self.oval(number);
        let width = if self.pitch > 20.0 { 2.0 } else { 1.2 };
        let Some(label) = label else {
            frame.ellipse(oval, Paint::fill(fill).with_rim(width, rim));
            let style = Style::bold(if self.pitch > 24.0 { 14.0 } else { 12.0 }, ink);
            return frame.fitting_text(oval, Align::Centre, style, &[number.to_string()]);
        };
        let is_plain = fill == STONE;
        let paint = Paint::fill(if is_plain { label.tone.pale() } else { fill });
        frame.ellipse(oval, if is_plain { paint.with_rim(1.2, label.tone.strong()) } else { paint.with_rim(3.0, rim) });
        frame.fitting_text(
            oval.inset(oval.w * 0.06, 0.0),
            Align::Centre,
            Style::bold(12.0, label.tone.text()),
            &label.wordings,
        );
    }

    /// The place of one of `count` buttons beside a pile.
    fn button(self, stones: u16, place: usize, count: usize) -> Rect {
        let (_, beside) = self.sides(stones);
        let top = beside.y.min(self.column.bottom() - count as f32 * (FINGER + 4.0));
        Rect::new(beside.x, top + place as f32 * (FINGER + 4.0), beside.w.min(120.0), FINGER)
    }

    fn add_spot(self, number: u16, role: Role, name: String, frame: &mut Frame) -> BoardAction {
        let action = BoardAction::Spot(Stone { pile: self.pile, number }.spot());
        frame.region(self.oval(number), role, name, action).is_round = true;
        action
    }

    /// The room to the left and to the right of a stone.
    fn sides(self, number: u16) -> (Rect, Rect) {
        let oval = self.oval(number);
        let width = oval.x - self.column.x - 8.0;
        (Rect::new(self.column.x, oval.y, width, oval.h), Rect::new(oval.right() + 8.0, oval.y, width, oval.h))
    }
}

/// Whether every move has a stone here that can be read and clicked.
pub(super) fn fits(nim: &Nim, piles: &[u16], area: Rect) -> bool {
    let tallest = piles.iter().copied().max().unwrap_or(0);
    let reach = nim.counts().map_or(tallest, |counts| tallest.min(counts[counts.len() - 1] + 1));
    match piles.len() {
        1 => area.h >= f32::from(tallest) * FLATTEST || area.h >= f32::from(reach) * USUAL,
        count => area.h >= f32::from(tallest) * 18.0 && area.w >= count as f32 * 62.0,
    }
}

pub(super) fn board(nim: &Nim, view: &BoardView<Nim>, area: Rect, frame: &mut Frame) {
    let piles = view.state.piles();
    let mover = Tone::Of(nim.to_move(view.state));
    // A flat stone is no target for a finger, so each move gets a button as well.
    let takes = nim.moves(view.state);
    let has_buttons = frame.screen.is_touch && piles.len() == 1 && takes.len() as f32 * (FINGER + 4.0) <= area.h;
    for stack in Stack::all(piles, view.start.piles().iter().copied().max().unwrap_or(1), area) {
        let size = piles[stack.pile];
        stack.draw_slab(frame);
        for number in (stack.buried + 1..=size).rev() {
            let Some(take) = (Stone { pile: stack.pile, number }).take(piles) else { continue };
            let offer = nim.allows(take.count).then(|| view.offer(take)).flatten();
            let offer = offer.as_ref();
            let colors = match view.preview {
                Some(preview) if preview.pile == take.pile && preview.count >= take.count => {
                    (mover.pale(), mover.strong(), mover.strong())
                }
                _ if offer.is_some_and(|offer| offer.is_hinted) => (HINT.faded(0.12), HINT, HINT),
                _ => (STONE, STONE_RIM, INK),
            };
            // Piles that stand close have their values inside the stones.
            let inside = offer.and_then(|offer| offer.label.as_ref()).filter(|_| piles.len() > 1);
            stack.draw_stone(number, colors, inside, frame);
            let Some(offer) = offer else {
                stack.add_spot(number, Role::Aside, format!("stone {number}"), frame);
                continue;
            };
            let names = nim.move_names(view.state, take, nim.to_move(view.state));
            let action = stack.add_spot(
                number,
                if has_buttons { Role::Aside } else { Role::Move },
                offer.name(&names[0]),
                frame,
            );
            if let Some(digit) = char::from_digit(u32::from(take.count), 10).filter(|_| piles.len() == 1) {
                frame.bind(digit, action);
            }
            if has_buttons {
                let place = takes.iter().take_while(|&&other| other != take).count();
                draw_button(stack.button(size, place, takes.len()), offer, &names[0], action, frame);
            } else if piles.len() == 1 {
                let labels: Vec<Label> = takes.iter().take(9).copied().filter_map(view.label).collect();
                draw_beside(stack, number, offer, &labels, &names, frame);
            }
        }
        if let Some((take, part)) =
            view.last_move.filter(|&(take, part)| usize::from(take.pile) == stack.pile && part < 1.0)
        {
            for oval in
                (size + 1..=size + take.count).map(|number| stack.oval(number)).filter(|oval| oval.y >= area.y - 1.0)
            {
                let paint = Paint::fill(STONE.faded(1.0 - part)).with_rim(2.0, STONE_RIM.faded(1.0 - part));
                frame.ellipse(Rect { x: oval.x + part * (stack.column.w - oval.w) / 2.0, ..oval }, paint);
            }
        }
        if size == 0 {
            frame.ellipse(stack.oval(1), Paint::rim(1.0, BORDER));
        }
    }
}

fn draw_beside(stack: Stack, number: u16, offer: &Offer, all: &[Label], names: &[String], frame: &mut Frame) {
    let (left, right) = stack.sides(number);
    let size = if stack.pitch > 16.0 { 13.0 } else { 12.0 };
    frame.fitting_text(left, Align::Right, Style::regular(size, MUTED), names);
    let Some(label) = &offer.label else { return };
    let style = Style::bold(size, label.tone.text());
    let form = style.common_form(all.iter().map(|label| &label.wordings[..]), right.w);
    frame.fitting_text(right, Align::Left, style, &label.wordings[form..]);
}

fn draw_button(area: Rect, offer: &Offer, name: &str, action: BoardAction, frame: &mut Frame) {
    frame.rect(area, 8.0, Paint::fill(CARD).with_rim(1.0, if offer.is_hinted { HINT } else { BORDER }));
    let mut lines = area.inset(2.0, 6.0);
    offer.draw_value_below(&mut lines, frame);

    frame.text(lines, Align::Centre, Style::bold(14.0, INK), name);
    frame.region(area, Role::Move, offer.name(name), action);
}

pub(super) fn draft(piles: &[u16], area: Rect, frame: &mut Frame) {
    let places = piles.iter().copied().fold(*super::CLASSIC_PILE.end(), u16::max);
    for stack in Stack::all(piles, places, area) {
        stack.draw_slab(frame);
        for number in (stack.buried + 1..=places).rev().filter(|&number| stack.oval(number).y >= area.y - 1.0) {
            let is_there = number <= piles[stack.pile];
            stack.draw_stone(
                number,
                if is_there { (STONE, STONE_RIM, INK) } else { (CARD, BORDER, FAINT) },
                None,
                frame,
            );
            stack.add_spot(number, Role::Move, format!("pile {}, stone {number}", stack.pile + 1), frame);
        }
    }
}

pub(super) fn in_node(piles: &[u16], area: Rect, frame: &mut Canvas) {
    let text = piles.iter().map(u16::to_string).collect::<Vec<String>>().join(" ");
    let sizes = [28.0, 20.0, 16.0, 12.0].into_iter().filter(|&size| size <= (area.h * 0.52).max(12.0));
    match sizes.map(|size| Style::bold(size, INK)).find(|style| style.width(&text) <= area.w * 1.2) {
        Some(style) => _ = frame.text(area.inset(-area.w * 0.1, 0.0), Align::Centre, style, &text),
        None => picture(piles, area, frame),
    }
}

pub(super) fn picture(piles: &[u16], area: Rect, frame: &mut Canvas) {
    let tallest = f32::from(piles.iter().copied().fold(5, u16::max));
    // Stones too thin to see are merged, and the piles keep their proportions.
    let rows = tallest.min((area.h / 5.0).floor()).max(1.0);
    let pitch = area.h / rows;
    for (column, &size) in area.columns(piles.len(), 1.0).zip(piles) {
        let oval = |row: f32| {
            Rect::around(
                point(column.centre().x, area.bottom() - (row + 0.5) * pitch),
                column.w.min(area.h * 0.8),
                pitch,
            )
        };
        if size == 0 {
            for row in 0..rows as u16 {
                frame.ellipse(oval(f32::from(row)), Paint::rim(1.0, BORDER));
            }
        }
        for row in 0..(f32::from(size) * rows / tallest).ceil() as u16 {
            frame.ellipse(oval(f32::from(row)), Paint::fill(STONE).with_rim((pitch * 0.09).clamp(0.8, 2.0), STONE_RIM));
        }
    }
}
