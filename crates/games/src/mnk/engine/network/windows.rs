//! A window is the four cells on each side of an empty cell, along one line. The network sees nothing else of the board.

use crate::mnk::engine::shapes::{self, SHAPES};

pub const RADIUS: u32 = 4;
/// Four cells, where only wall comes after wall.
const SIDES: usize = 121;
pub const WINDOWS: usize = SIDES * SIDES;
/// One player's stones on one side, as far as the first cell that is closed to them.
const RUNS: usize = 31;
/// A run on each side, in either order.
const PATTERNS: usize = RUNS * (RUNS + 1) / 2;
/// The patterns, and then the pairs of both players' shapes.
pub const TRAITS: usize = PATTERNS + SHAPES * SHAPES;

/// Each player's pattern and pair of shapes.
pub type Traits = [[u16; 2]; 2];

pub struct Windows {
    /// What the cells below and those above add to a window's number.
    numbers: [[u16; 256]; 2],
    /// `None` for a window with no stone.
    pub traits: Vec<Option<Traits>>,
}

fn cell(side: usize, place: usize) -> usize {
    side >> (2 * place) & 3
}

fn reversed(side: usize) -> usize {
    (0..4).fold(0, |reversed, place| reversed << 2 | cell(side, place))
}

fn run(side: usize, own: usize) -> usize {
    let open = (0..4).map(|place| cell(side, place)).take_while(|&cell| cell == 0 || cell == own);
    open.fold(1, |run, cell| 2 * run + usize::from(cell == own)) - 1
}

impl Windows {
    pub(super) fn new() -> Windows {
        // The nearest cell is the lowest.
        let is_possible = |&side: &usize| (0..3).all(|place| cell(side, place) != 3 || cell(side, place + 1) == 3);
        let sides: Vec<usize> = (0..256).filter(is_possible).collect();
        let mut numbers = [[0; 256]; 2];
        for (number, &side) in sides.iter().enumerate() {
            (numbers[0][reversed(side)], numbers[1][side]) = ((number * SIDES) as u16, number as u16);
        }
        let shapes = shapes::table(&super::standard_rules());
        let traits = |below: usize, above: usize| {
            let window = reversed(below) | above << 8;
            let both = [shapes[window] & 15, shapes[window] >> 4].map(usize::from);
            let of = |player: usize| {
                let [one, other] = [below, above].map(|side| run(side, player + 1));
                let short = one.min(other);
                let long = one.max(other);
                [long * (long + 1) / 2 + short, PATTERNS + both[player] * SHAPES + both[1 - player]].map(|at| at as u16)
            };
            ((window ^ window >> 1) & 0x5555 != 0).then(|| [0, 1].map(of))
        };
        let traits = (0..WINDOWS).map(|number| traits(sides[number / SIDES], sides[number % SIDES])).collect();
        Windows { numbers, traits }
    }

    /// Below [`WINDOWS`].
    #[inline(always)]
    pub fn number(&self, window: usize) -> u16 {
        self.numbers[0][window & 255] + self.numbers[1][window >> 8 & 255]
    }
}
