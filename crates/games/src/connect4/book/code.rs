//! What a book knows a position by.

use plytree_core::Player;

use crate::connect4::Discs;
use crate::connect4::geometry::{Geometry, Standard};

/// No position in a book has more discs: a code has this many bits for their colours.
pub const MOST_DISCS: u32 = 20;

/// A position and its mirror image as one number: the columns' heights, then the discs' colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code(pub u64);

impl Code {
    pub const END: Code = Code(7u64.pow(7) << MOST_DISCS);

    pub fn new(own: u64, all: u64) -> Code {
        let one_way = |own: u64, all: u64| {
            let mut heights = 0;
            let mut colours = 0;
            for shift in (0..7).map(|column| 7 * column) {
                let height = (all >> shift & 63).trailing_ones();
                heights = heights * 7 + u64::from(height);
                colours = colours << height | (own >> shift & 63);
            }
            heights << MOST_DISCS | colours
        };
        Code(one_way(own, all).min(one_way(Standard.mirrored(own), Standard.mirrored(all))))
    }

    pub fn of(discs: &Discs) -> Code {
        Code::new(discs.own as u64, discs.all as u64)
    }

    /// How many discs the position has.
    pub fn disc_count(self) -> u32 {
        self.discs().all.count_ones()
    }

    /// One of the two images, in a game that X began.
    pub fn discs(self) -> Discs {
        let mut heights = self.0 >> MOST_DISCS;
        let mut colours = self.0 % (1 << MOST_DISCS);
        let mut own = 0;
        let mut all = 0;
        for shift in (0..7).rev().map(|column| 7 * column) {
            let filled = (1 << (heights % 7)) - 1;
            own |= (colours & filled) << shift;
            all |= filled << shift;
            colours >>= heights % 7;
            heights /= 7;
        }
        let to_move = Player::BOTH[all.count_ones() as usize % 2];
        let is_won = Standard.has_line(own) || Standard.has_line(own ^ all);
        Discs { own: own.into(), all: all.into(), to_move, is_won }
    }
}
