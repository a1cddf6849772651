//! Sets of cells as bits.
//!
//! A column takes one bit for each row from the bottom up, and a spare one on top that keeps
//! lines from wrapping round. The sum of one side's discs and all discs is then an exact key.

use std::hash::Hash;
use std::ops::{Add, BitAnd, BitOr, BitXor, BitXorAssign, Mul, Not, Shl, Shr, Sub};

use portable_atomic::{AtomicU64, AtomicU128, Ordering};

use super::Connect4;

pub trait Bits:
    Copy
    + Send
    + Sync
    + Ord
    + Hash
    + Default
    + From<u32>
    + Into<u128>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitXorAssign
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// A place for such bits that threads can share.
    type Shared: Default + Send + Sync;
    const WIDTH: u32;
    const NONE: Self;
    fn load(place: &Self::Shared) -> Self;
    fn store(self, place: &Self::Shared);
    fn low_half(self) -> u64;
    fn narrowed(bits: u128) -> Self;
    fn low_word(self) -> u32;

    #[inline(always)]
    fn high_word(self) -> u32 {
        (self >> (Self::WIDTH - 32)).low_word()
    }

    fn count(self) -> u32;
    fn lowest(self) -> Self;
    fn lowest_index(self) -> u32;
    /// A one-to-one mixing of the bits.
    fn scrambled(self) -> Self;
}

macro_rules! bits {
    ($type:ty, $shared:ty) => {
        impl Bits for $type {
            type Shared = $shared;
            const WIDTH: u32 = <$type>::BITS;
            const NONE: Self = 0;

            #[inline(always)]
            fn load(place: &$shared) -> Self {
                place.load(Ordering::Relaxed)
            }

            #[inline(always)]
            fn store(self, place: &$shared) {
                place.store(self, Ordering::Relaxed);
            }

            #[inline(always)]
            fn low_half(self) -> u64 {
                self as u64
            }

            #[inline(always)]
            fn narrowed(bits: u128) -> Self {
                bits as $type
            }

            #[inline(always)]
            fn low_word(self) -> u32 {
                self as u32
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn lowest(self) -> Self {
                self & self.wrapping_neg()
            }

            #[inline(always)]
            fn lowest_index(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn scrambled(self) -> Self {
                self.wrapping_mul(Self::narrowed(0xd134_2543_de82_ef95_9e37_79b9_7f4a_7c15))
            }
        }
    };
}

bits!(u64, AtomicU64);
bits!(u128, AtomicU128);

/// A board's size, known while compiling or only at run time.
pub trait Geometry: Copy + Send + Sync {
    type Bits: Bits;
    const IS_STANDARD: bool = false;

    fn width(self) -> u32;
    fn height(self) -> u32;
    fn length(self) -> u32;
    fn bottom(self) -> Self::Bits;

    #[inline(always)]
    fn board(self) -> Self::Bits {
        (self.bottom() << self.height()) - self.bottom()
    }

    #[inline(always)]
    fn column(self, column: u32) -> Self::Bits {
        Self::Bits::from((1 << self.height()) - 1) << (column * (self.height() + 1))
    }

    /// How many bits a key has.
    fn key_bits(self) -> u32 {
        self.width() * (self.height() + 1)
    }

    /// The lowest empty cell of each column.
    #[inline(always)]
    fn playable(self, all: Self::Bits) -> Self::Bits {
        (all + self.bottom()) & self.board()
    }

    /// The top row, and every second one below it.
    #[inline(always)]
    fn upper_rows(self) -> Self::Bits {
        self.bottom() * Self::Bits::from(0xaa >> (8 - self.height()))
    }

    /// In each column, the cells above the lowest one of `cells`.
    #[inline(always)]
    fn above(self, cells: Self::Bits) -> Self::Bits {
        let capped = cells | self.bottom() << self.height();
        !(capped ^ (capped - self.bottom())) & self.board()
    }

    #[inline(always)]
    fn mirrored(self, key: Self::Bits) -> Self::Bits {
        let stride = self.height() + 1;
        let last = self.width() - 1;
        let column = Self::Bits::from((1 << stride) - 1);
        let mut image = Self::Bits::NONE;
        for index in 0..self.width() {
            image = image | (key >> (index * stride) & column) << ((last - index) * stride);
        }
        image
    }

    /// How far apart the bits of a line are, in each direction.
    #[inline(always)]
    fn steps(self) -> [u32; 4] {
        [1, self.height(), self.height() + 1, self.height() + 2]
    }

    /// The first cells of the lines of `cells` that run in one direction.
    #[inline(always)]
    fn line_starts(self, cells: Self::Bits, step: u32) -> Self::Bits {
        let pairs = cells & cells >> step;
        let starts = pairs & pairs >> ((self.length() - 2) * step);
        if self.length() > 4 { starts & pairs >> (2 * step) } else { starts }
    }

    #[inline(always)]
    fn has_line(self, cells: Self::Bits) -> bool {
        let [up, falling, across, rising] = self.steps();
        let straight = self.line_starts(cells, up) | self.line_starts(cells, across);
        straight | self.line_starts(cells, falling) | self.line_starts(cells, rising) != Self::Bits::NONE
    }

    /// The cells that would complete a line of `own` in one direction.
    #[inline(always)]
    fn gaps(self, own: Self::Bits, step: u32) -> Self::Bits {
        // The usual length has no loop, because a build for size does not unroll one.
        if self.length() == 4 {
            let after_two = own << step & own << (2 * step);
            let before_two = own >> step & own >> (2 * step);
            return (after_two & (own << (3 * step) | own >> step)) | (before_two & (own >> (3 * step) | own << step));
        }
        // The cells with 0, 1, 2… of `own` straight before them.
        let mut before = [!Self::Bits::NONE; 6];
        for run in 1..self.length() {
            before[run as usize] = before[run as usize - 1] & own << (run * step);
        }
        let mut after = !Self::Bits::NONE;
        let mut found = Self::Bits::NONE;
        for run in 0..self.length() {
            found = found | (after & before[(self.length() - 1 - run) as usize]);
            after = after & own >> ((run + 1) * step);
        }
        found
    }

    /// The empty cells that would complete a line of `own`.
    #[inline(always)]
    fn threats(self, own: Self::Bits, all: Self::Bits) -> Self::Bits {
        let [_, falling, across, rising] = self.steps();
        let on_top = if self.length() == 4 { own << 1 & own << 2 & own << 3 } else { self.gaps(own, 1) };
        (on_top | self.gaps(own, falling) | self.gaps(own, across) | self.gaps(own, rising)) & (self.board() ^ all)
    }

    /// The moves after which an opponent with these threats cannot win at once.
    #[inline(always)]
    fn safe_moves(self, all: Self::Bits, threats: Self::Bits) -> Self::Bits {
        let playable = self.playable(all);
        let blocks = playable & threats;
        let moves = if blocks == Self::Bits::NONE {
            playable
        } else if blocks == blocks.lowest() {
            blocks
        } else {
            Self::Bits::NONE
        };
        moves & !(threats >> 1)
    }

    /// False if none of these moves of `own` can leave the opponent without a safe one.
    #[inline(always)]
    fn may_win_in_two(self, own: Self::Bits, all: Self::Bits, moves: Self::Bits) -> bool {
        // No one move makes a threat that all of them together do not. Most positions fail even so.
        let playable = self.playable(all);
        let threats = self.threats(own | moves, all);
        let urgent = threats & (playable | moves << 1);
        let harmless = playable & !(threats >> 1);
        (urgent ^ urgent.lowest()) | (urgent & threats >> 1) != Self::Bits::NONE || harmless == harmless.lowest()
    }
}

/// Evaluates an expression with a game's [`Geometry`]. That of the standard game is constant, and has half the bits.
macro_rules! with_geometry {
    ($game:expr, |$geometry:ident| $body:expr) => {
        if $game.is_standard() {
            let $geometry = $crate::connect4::geometry::Standard;
            $body
        } else {
            let $geometry = $game;
            $body
        }
    };
}
pub(super) use with_geometry;

/// Four in a row on 7 × 6.
#[derive(Clone, Copy)]
pub struct Standard;

impl Geometry for Standard {
    type Bits = u64;
    const IS_STANDARD: bool = true;

    #[inline(always)]
    fn width(self) -> u32 {
        7
    }

    #[inline(always)]
    fn height(self) -> u32 {
        6
    }

    #[inline(always)]
    fn length(self) -> u32 {
        4
    }

    #[inline(always)]
    fn bottom(self) -> u64 {
        ((1 << 49) - 1) / 127
    }
}

impl Geometry for Connect4 {
    type Bits = u128;

    #[inline(always)]
    fn width(self) -> u32 {
        self.columns.into()
    }

    #[inline(always)]
    fn height(self) -> u32 {
        self.rows.into()
    }

    #[inline(always)]
    fn length(self) -> u32 {
        self.line.into()
    }

    #[inline(always)]
    fn bottom(self) -> u128 {
        self.bottom
    }
}

/// A board whose keys fit a table of 64-bit entries, which is far faster than one of 128.
#[derive(Clone, Copy)]
pub struct Small(pub Connect4);

impl Geometry for Small {
    type Bits = u64;

    #[inline(always)]
    fn width(self) -> u32 {
        self.0.width()
    }

    #[inline(always)]
    fn height(self) -> u32 {
        self.0.height()
    }

    #[inline(always)]
    fn length(self) -> u32 {
        self.0.length()
    }

    #[inline(always)]
    fn bottom(self) -> u64 {
        self.0.bottom as u64
    }
}
