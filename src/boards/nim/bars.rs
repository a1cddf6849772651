//! Draws piles too big or too many for stones as bars. A click on one aims a move, and the buttons below set and make it.

use plytree_core::Game;
use plytree_draw::theme::{BORDER, CARD, HINT, HOVER, INK, MUTED, STONE, STONE_RIM};
use plytree_draw::{Align, Paint, Rect, Style, Tone};
use plytree_games::Nim;
use plytree_games::describe::Described;
use plytree_games::nim::Take;

use super::Stone;
use super::sums::Sums;
use crate::boards::{BoardAction, BoardView, Offer};
use crate::ui::widgets::{self, GAP};
use crate::ui::{Button, Frame, Role};

/// A bar is clicked in pieces no narrower than this.
const PIECE: f32 = 6.0;
/// The steps through the allowed counts, each with its key.
const STEPS: [(i32, char); 4] = [(-10, '['), (-1, '<'), (1, '>'), (10, ']')];

/// The move that is being made ready.
#[derive(Clone, Copy)]
struct Aim {
    take: Take,
    /// The next digit goes on from its count.
    is_typed: bool,
}

impl Aim {
    fn of(number: u32) -> Aim {
        Aim { take: Take { pile: (number >> 16) as u8, count: number as u16 }, is_typed: number >> 24 != 0 }
    }

    fn action(pile: u8, count: u16, is_typed: bool) -> BoardAction {
        BoardAction::Aim(u32::from(is_typed) << 24 | u32::from(pile) << 16 | u32::from(count))
    }
}

/// Where one pile's stones are.
#[derive(Clone, Copy)]
struct Bar {
    row: Rect,
    track: Rect,
    /// The stones that fill the track.
    scale: u16,
}

impl Bar {
    /// Draws the pile's number, its bar and its size.
    fn draw(pile: usize, stones: u16, scale: u16, is_chosen: bool, row: Rect, frame: &mut Frame) -> Bar {
        if is_chosen {
            frame.rect(row, 4.0, Paint::fill(HOVER));
        }
        let mut area = row.inset(3.0, 0.0);
        frame.text(area.cut_left(20.0), Align::Left, Style::regular(12.0, MUTED), &(pile + 1).to_string());
        frame.text(area.cut_right(38.0), Align::Right, Style::bold(13.0, INK), &stones.to_string());
        let bar = Bar { row, track: area.at_most(area.w, (row.h * 0.72).min(26.0)), scale: scale.max(1) };
        frame.rect(bar.stones(0, stones), 2.0, Paint::fill(STONE).with_rim(1.0, STONE_RIM));
        for stone in (1..stones).filter(|_| bar.stones(0, 1).w >= 5.0) {
            frame.rect(Rect { w: 1.0, ..bar.stones(stone, stones) }, 0.0, Paint::fill(STONE_RIM));
        }
        bar
    }

    /// Those above `from`, up to `to`.
    fn stones(self, from: u16, to: u16) -> Rect {
        let each = self.track.w / f32::from(self.scale);
        Rect { x: self.track.x + f32::from(from) * each, w: (f32::from(to - from) * each).max(2.0), ..self.track }
    }

    /// Each piece up to a stone, with the first stone in it.
    fn pieces(self, last: u16) -> impl Iterator<Item = (u16, Rect)> {
        let step = (PIECE * f32::from(self.scale) / self.track.w.max(PIECE)).ceil() as u16;
        let piece = move |below: u16| {
            (below + 1, Rect { y: self.row.y, h: self.row.h, ..self.stones(below, last.min(below + step)) })
        };
        (0..last).step_by(step.max(1).into()).map(piece)
    }
}

/// What may be taken from a pile, ascending.
fn counts(nim: &Nim, stones: u16) -> Vec<u16> {
    (1..=stones).filter(|&count| nim.allows(count)).collect()
}

pub(super) fn board(nim: &Nim, view: &BoardView<Nim>, sums: Option<&Sums>, mut area: Rect, frame: &mut Frame) {
    let piles = view.state.piles();
    let mover = Tone::Of(nim.to_move(view.state));
    let first = |pile: u8| Some(Take { pile, count: *counts(nim, piles[usize::from(pile)]).first()? });
    let is_legal = |take: &Take| {
        piles.get(usize::from(take.pile)).is_some_and(|&stones| take.count <= stones) && nim.allows(take.count)
    };
    let usual = view.hints.first().copied().or_else(|| (0..piles.len() as u8).find_map(first));
    let chosen = view.aim.map(Aim::of).filter(|aim| is_legal(&aim.take));
    let aim = chosen.or(usual.map(|take| Aim { take, is_typed: false })).filter(|aim| view.offer(aim.take).is_some());
    let control = frame.screen.control_height().max(40.0);
    let rows = piles.len() + usize::from(sums.is_some());
    area = area.at_most(area.w, rows as f32 * 44.0 + control + GAP);
    if let Some(aim) = aim {
        draw_controls(nim, view, aim, area.cut_bottom(control), frame);
        area.cut_bottom(if area.h > 260.0 { GAP } else { 2.0 });
    }
    if let Some(sums) = sums {
        let mut last = area.rows(rows, 0.0).last().unwrap_or(area);
        widgets::rule(last, frame);
        sums.draw_digits(area.cut_right(sums.width()), frame);
        area.cut_right(GAP);
        last = Rect { w: area.w, ..last }.inset(3.0, 0.0);
        frame.text(last.cut_right(38.0), Align::Right, Style::bold(13.0, INK), &sums.sum.to_string());
        frame.text(last, Align::Right, Style::regular(13.0, MUTED), sums.name());
    }
    let hovered = if let Some(BoardAction::Aim(number)) = frame.hovered() { Some(Aim::of(number).take) } else { None };
    let scale = view.start.piles().iter().copied().max().unwrap_or(1);
    for ((pile, &stones), row) in (0..).zip(piles).zip(area.rows(rows, 0.0)) {
        let is_chosen = aim.is_some_and(|aim| aim.take.pile == pile);
        let bar = Bar::draw(pile.into(), stones, scale, is_chosen, row, frame);
        let taken = |take: Option<Take>| {
            take.filter(|take| take.pile == pile && is_legal(take)).map(|take| bar.stones(stones - take.count, stones))
        };
        taken(hovered.or(view.preview)).inspect(|&part| frame.rect(part, 2.0, Paint::fill(mover.strong().faded(0.2))));
        taken(aim.map(|aim| aim.take)).inspect(|&part| frame.rect(part, 2.0, Paint::fill(mover.strong().faded(0.55))));
        let Some(least) = first(pile).filter(|_| aim.is_some()) else { continue };
        // A tick marks the move that wins, and a click on it aims just there.
        let hint = view.hints.iter().copied().find(|take| take.pile == pile);
        let winning = hint.or_else(|| sums?.theory.winning_take(view.state, pile));
        frame.region(row, Role::Move, format!("pile {}, {stones}", pile + 1), Aim::action(pile, least.count, false));
        let allowed = counts(nim, stones);
        for (stone, piece) in bar.pieces(stones) {
            let count = allowed[allowed.partition_point(|&count| count <= stones + 1 - stone).saturating_sub(1)];
            frame.region(piece, Role::Aside, format!("aim {}-{count}", pile + 1), Aim::action(pile, count, false));
        }
        if let Some((take, part)) = winning.zip(taken(winning)) {
            let tick = Rect::new(part.x - 1.5, row.y + 1.0, 3.0, row.h - 2.0);
            frame.rect(tick, 1.0, Paint::fill(if hint.is_some() { HINT } else { mover.strong() }));
            frame.region(
                tick.inset(-5.0, 0.0),
                Role::Move,
                format!("Winning move in pile {}", pile + 1),
                Aim::action(pile, take.count, false),
            );
        }
    }
    let later =
        aim.iter().flat_map(|aim| (1..=piles.len() as u8).map(|step| (aim.take.pile + step) % piles.len() as u8));
    if let Some(take) = later.into_iter().find_map(first) {
        frame.bind('o', Aim::action(take.pile, take.count, false));
    }
}

fn draw_controls(nim: &Nim, view: &BoardView<Nim>, aim: Aim, mut row: Rect, frame: &mut Frame) {
    let Take { pile, count } = aim.take;
    let stones = view.state.piles()[usize::from(pile)];
    let allowed = counts(nim, stones);
    let place = allowed.partition_point(|&other| other < count) as i32;
    let width = (row.w * 0.125).clamp(34.0, 56.0);
    for (step, key) in [STEPS[0], STEPS[1], STEPS[3], STEPS[2]] {
        let next = allowed[(place + step).clamp(0, allowed.len() as i32 - 1) as usize];
        let (sign, words) = if step < 0 { ("−", "fewer") } else { ("+", "more") };
        let label = if nim.counts().is_none() { format!("{sign}{}", step.abs()) } else { next.to_string() };
        let button = Button::new(label, key, Aim::action(pile, next, false)).named(format!("{} {words}", step.abs()));
        let place = if step < 0 {
            row.cut_left(width + 3.0).cut_left(width)
        } else {
            row.cut_right(width + 3.0).cut_right(width)
        };
        button.enabled(next != count).draw(place, frame);
    }
    for digit in 0..10 {
        let tries = [if aim.is_typed { 10 * count + digit } else { digit }, digit];
        let typed = tries.into_iter().find(|count| allowed.contains(count));
        if let Some(count) = typed {
            frame.bind(char::from(b'0' + digit as u8), Aim::action(pile, count, true));
        }
    }
    let action = BoardAction::Spot(Stone { pile: pile.into(), number: stones + 1 - count }.spot());
    let offer = view.offer(aim.take).unwrap_or_default();
    let name = nim.move_names(view.state, aim.take, nim.to_move(view.state));
    draw_take(&offer, &name[0], count, action, row, frame);
    frame.bind('x', action);
}

fn draw_take(offer: &Offer, name: &str, count: u16, action: BoardAction, area: Rect, frame: &mut Frame) {
    let fill = if frame.is_hovered(action) { HOVER } else { CARD };
    frame.rect(area, 8.0, Paint::fill(fill).with_rim(1.5, if offer.is_hinted { HINT } else { INK }));
    let mut lines = area.inset(4.0, 0.0).at_most(area.w, 32.0);
    offer.draw_value_below(&mut lines, frame);

    if !frame.screen.is_touch {
        frame.text(lines.cut_right(10.0), Align::Right, Style::regular(12.0, MUTED), "X");
    }
    let wordings = [format!("Take {}", name.trim_start_matches("take ")), format!("Take {count}"), count.to_string()];
    frame.fitting_text(lines, Align::Centre, Style::bold(14.0, INK), &wordings);
    frame.region(area, Role::Move, offer.name(name), action);
}

pub(super) fn draft(piles: &[u16], chosen: usize, area: Rect, frame: &mut Frame) {
    let largest = piles.iter().copied().max().unwrap_or(0);
    let scale = [20, 100].into_iter().find(|&scale| largest < scale).unwrap_or(plytree_games::nim::MOST_STONES);
    let rows = area.at_most(area.w, 44.0 * piles.len() as f32).rows(piles.len(), 0.0);
    for ((pile, &stones), row) in piles.iter().enumerate().zip(rows) {
        let bar = Bar::draw(pile, stones, scale, pile == chosen, row, frame);
        frame.rect(bar.stones(stones, scale).at_most(bar.track.w, 1.0), 0.0, Paint::fill(BORDER));
        let spot = |number: u16| BoardAction::Spot(Stone { pile, number }.spot());
        frame.region(row, Role::Move, format!("pile {}, {stones}", pile + 1), spot(stones));
        for (stone, piece) in bar.pieces(scale) {
            frame.region(piece, Role::Aside, format!("pile {}, stone {stone}", pile + 1), spot(stone));
        }
    }
}
