//! The nim-sum: as a panel of binary digits.

use plytree_draw::theme::{INK, LIT, MUTED};
use plytree_draw::{Align, Paint, Rect, Style};
use plytree_games::Nim;
use plytree_games::nim::sums::{sum_name, theory_of};
use plytree_games::nim::{Piles, Theory};

use crate::ui::{Frame, widgets};

const DIGIT: f32 = 10.0;

pub(super) struct Sums {
    pub theory: Theory,
    /// Each pile's size or Grundy value.
    values: Vec<u16>,
    pub sum: u16,
    digits: u32,
    is_free: bool,
    name: &'static str,
}

impl Sums {
    /// `None` where theory says nothing. The digits are as many as `start` needs, so that they stay still.
    pub fn of(nim: &Nim, start: &Piles, state: &Piles) -> Option<Sums> {
        let largest = start.piles().iter().chain(state.piles()).copied().max()?;
        let theory = theory_of(nim, state, largest)?;
        let digits = (0..=largest).map(|stones| theory.grundy(stones)).max()?.max(1).ilog2() + 1;
        let values = state.piles().iter().map(|&stones| theory.grundy(stones)).collect();
        Some(Sums {
            values,
            sum: theory.sum(state),
            digits,
            is_free: theory.is_free(state),
            name: sum_name(&theory, state),
            theory,
        })
    }

    pub fn name(&self) -> &'static str {
        self.name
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
        let whole = area;
        let digits = area.cut_right(self.width());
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
