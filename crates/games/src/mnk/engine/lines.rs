//! The board as lines of two-bit cells, so that the cells round a spot come out by one rotation.

use super::spots::Spot;
use crate::Mnk;

/// From a spot to the next, in each direction.
const STEPS: [i32; 4] = [1, 32, 33, -31];

/// Each line of each direction is a ring of 32 cells: 0 empty, 1 and 2 the players, 3 the wall beyond the board.
#[derive(Clone)]
pub struct Lines([[u64; 64]; 4]);

#[inline(always)]
fn line_and_place(spot: Spot, direction: usize) -> (usize, u32) {
    let column = spot.column();
    let row = spot.row();
    let (line, place) = [(row, column), (column, row), (column + 32 - row, column), (column + row, column)][direction];
    (line % 64, place as u32)
}

impl Lines {
    pub fn new(rules: &Mnk) -> Lines {
        let mut lines = Lines([[u64::MAX; 64]; 4]);
        for cell in rules.cells() {
            lines.flip(cell.into(), 3);
        }
        lines
    }

    #[inline(always)]
    pub fn flip(&mut self, spot: Spot, bits: u64) {
        for direction in 0..4 {
            let (line, place) = line_and_place(spot, direction);
            self.0[direction][line] ^= bits << (2 * place);
        }
    }

    /// The spot's line, with so many cells below the spot.
    #[inline(always)]
    pub fn cells(&self, spot: Spot, direction: usize, below: u32) -> u64 {
        let (line, place) = line_and_place(spot, direction);
        self.0[direction][line].rotate_right(2 * place + 64 - 2 * below)
    }

    /// The `radius` cells on each side of the spot.
    #[inline(always)]
    pub fn window(&self, spot: Spot, direction: usize, radius: u32) -> usize {
        without_middle(self.cells(spot, direction, radius), radius)
    }

    /// The empty spots within `radius` along a line, the spot itself among them, each with its own window.
    #[inline(always)]
    pub fn neighbours(&self, spot: Spot, direction: usize, radius: u32) -> Neighbours {
        let cells = self.cells(spot, direction, 2 * radius);
        let within = (0x5555_5555u64 >> (30 - 4 * radius)) << (2 * radius);
        Neighbours { spot, step: STEPS[direction], radius, cells, empty: !(cells | cells >> 1) & within }
    }
}

#[inline(always)]
fn without_middle(cells: u64, radius: u32) -> usize {
    let low = (1u64 << (2 * radius)) - 1;
    (cells & low | cells >> 2 & low << (2 * radius)) as usize
}

pub struct Neighbours {
    spot: Spot,
    step: i32,
    radius: u32,
    cells: u64,
    empty: u64,
}

impl Iterator for Neighbours {
    type Item = (Spot, usize);

    #[inline(always)]
    fn next(&mut self) -> Option<(Spot, usize)> {
        if self.empty == 0 {
            return None;
        }
        let bit = self.empty.trailing_zeros();
        let side = 2 * self.radius;
        self.empty &= self.empty - 1;
        let spot = Spot((i32::from(self.spot.0) + (bit as i32 / 2 - side as i32) * self.step) as u16);
        Some((spot, without_middle(self.cells >> (bit - side), self.radius)))
    }
}
