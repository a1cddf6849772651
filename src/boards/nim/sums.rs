//! The nim-sum: as a panel of binary digits, and in sentences.

use crate::boards::Board;
use crate::games::Nim;
use crate::games::nim::{Piles, Take, Theory};
use crate::search::Value;
use crate::ui::theme::{INK, LIT, MUTED};
use crate::ui::{Align, Frame, Paint, Rect, Style, widgets};
use crate::words::plural;
use crate::{Game, Player};

const DIGIT: f32 = 10.0;

pub(super) struct Sums {
    pub theory: Theory,
    /// Each pile's size or Grundy value.
    values: Vec<u16>,
    pub sum: u16,
    digits: u32,
    is_free: bool,
}

impl Sums {
    /// `None` where theory says nothing. The digits are as many as `start` needs, so that they stay still.
    pub fn of(nim: &Nim, start: &Piles, state: &Piles) -> Option<Sums> {
        let largest = start.piles().iter().chain(state.piles()).copied().max()?;
        let theory = Some(Theory::new(nim, largest)).filter(|theory| theory.value(state) != Value::Unknown)?;
        let digits = (0..=largest).map(|stones| theory.grundy(stones)).max()?.max(1).ilog2() + 1;
        let values = state.piles().iter().map(|&stones| theory.grundy(stones)).collect();
        Some(Sums { values, sum: theory.sum(state), digits, is_free: theory.is_free(state), theory })
    }

    pub fn name(&self) -> &'static str {
        if self.is_free { "nim-sum" } else { "Grundy sum" }
    }

    /// A Grundy value stands in decimal before its digits.
    pub fn width(&self) -> f32 {
        self.digits as f32 * DIGIT + if self.is_free { 0.0 } else { 42.0 }
    }

    /// A row for each pile and one for the sum. The columns with an odd number of ones are lit.
    pub fn draw_digits(&self, mut area: Rect, frame: &mut Frame) {
        let rows = self.values.len() + 1;
        let values = || self.values.iter().chain([&self.sum]);
        for bit in 0..self.digits {
            let column = area.cut_right(DIGIT);
            if self.sum >> bit & 1 != 0 {
                frame.rect(column, 3.0, Paint::fill(LIT.faded(0.4)));
            }
            for (place, value) in column.rows(rows, 0.0).zip(values()) {
                let (digit, style) = if value >> bit & 1 == 0 {
                    ("0", Style::regular(13.0, MUTED))
                } else {
                    ("1", Style::bold(13.0, INK))
                };
                frame.text(place, Align::Centre, style, digit);
            }
        }
        area.cut_right(8.0);
        for (place, value) in area.rows(rows, 0.0).zip(&self.values).filter(|_| !self.is_free) {
            frame.fitting_text(
                place,
                Align::Right,
                Style::regular(12.0, MUTED),
                &[format!("→ {value}"), value.to_string()],
            );
        }
    }

    /// The panel alone, for above the stacks.
    pub fn draw(&self, piles: &[u16], area: Rect, frame: &mut Frame) {
        let mut area = area.at_most(self.width() + 124.0, area.h);
        let (whole, digits) = (area, area.cut_right(self.width()));
        let names = (1..=piles.len()).map(|pile| format!("pile {pile}")).chain([self.name().to_owned()]);
        for ((mut row, name), number) in area.rows(piles.len() + 1, 0.0).zip(names).zip(piles.iter().chain([&self.sum]))
        {
            row.cut_right(10.0);
            frame.text(row.cut_right(34.0), Align::Right, Style::bold(13.0, INK), &number.to_string());
            frame.text(row, Align::Left, Style::regular(13.0, MUTED), &name);
        }
        widgets::rule(Rect { y: whole.bottom() - whole.h / (piles.len() + 1) as f32 - 0.5, ..whole }, frame);
        self.draw_digits(digits, frame);
    }
}

/// How many piles there are, in a misère game in which none has more than one stone.
fn singles(nim: &Nim, state: &Piles) -> Option<usize> {
    let has_only_singles = nim.is_misere() && state.piles().iter().all(|&stones| stones <= 1);
    has_only_singles.then(|| state.piles().iter().filter(|&&stones| stones == 1).count())
}

/// `a nim-sum of 3`, or `2 single stones, an even number`.
fn standing(nim: &Nim, sums: &Sums, state: &Piles) -> String {
    match singles(nim, state) {
        Some(count) => format!("{}, an {} number", plural(count, "single stone"), ["even", "odd"][count % 2]),
        None => format!("a {} of {}", sums.name(), sums.theory.sum(state)),
    }
}

fn taking(nim: &Nim, state: &Piles, take: Take) -> String {
    nim.move_names(state, take, Player::First)[0].trim_start_matches("take ").to_owned()
}

fn winning_take(sums: &Sums, state: &Piles) -> Option<Take> {
    (0..state.piles().len() as u8).find_map(|pile| sums.theory.winning_take(state, pile))
}

pub(super) fn reason(nim: &Nim, state: &Piles, best: &[Take]) -> Option<String> {
    let sums = Sums::of(nim, state, state)?;
    Some(match winning_take(&sums, state).map(|take| best.first().copied().unwrap_or(take)) {
        Some(take) => {
            format!("Taking {} leaves {}.", taking(nim, state, take), standing(nim, &sums, &nim.play(state, take)))
        }
        None => format!("Every move loses from {}.", standing(nim, &sums, state)),
    })
}

/// What a move did to the sum, to follow the player's name.
pub(super) fn of_move(nim: &Nim, state: &Piles, take: Take) -> Option<String> {
    let (sums, next) = (Sums::of(nim, state, state)?, nim.play(state, take));
    let left = standing(nim, &sums, &next);
    Some(match winning_take(&sums, state) {
        _ if nim.outcome(&next).is_some() && nim.is_misere() => "takes the last stone, and loses".to_owned(),
        None => format!("had {}, so every move loses; this one leaves {left}", standing(nim, &sums, state)),
        Some(_) if winning_take(&sums, &next).is_none() => {
            format!("leaves {left}, and can keep the win after every reply")
        }
        Some(better) => {
            let instead = standing(nim, &sums, &nim.play(state, better));
            format!("leaves {left}; taking {} would have left {instead}", taking(nim, state, better))
        }
    })
}
