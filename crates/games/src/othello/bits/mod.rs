//! Othello on bitboards. Bit 0 is the top left cell of an 8 × 8 board, and a smaller board lies in the middle of that.

mod portable;
mod stable;
#[cfg(target_arch = "x86_64")]
pub mod x86;

pub use portable::Portable;
pub use stable::stable_discs;

use crate::margins::table::{self, Sides};

const COLUMN_A: u64 = 0x0101_0101_0101_0101;
const COLUMN_H: u64 = COLUMN_A << 7;
/// No line that crosses columns can flip a disc outside these, so a shift of them never wraps round.
const INNER_COLUMNS: u64 = !(COLUMN_A | COLUMN_H);

/// Both sides' discs, as the player to move sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Discs {
    pub own: u64,
    pub other: u64,
}

impl Discs {
    #[inline(always)]
    pub fn all(self) -> u64 {
        self.own | self.other
    }

    #[inline(always)]
    pub fn after(self, cell: u32, flips: u64) -> Discs {
        Discs { own: self.other ^ flips, other: self.own | flips | 1 << cell }
    }

    #[inline(always)]
    pub fn passed(self) -> Discs {
        Discs { own: self.other, other: self.own }
    }

    #[inline(always)]
    pub fn lead(self) -> i32 {
        self.own.count_ones() as i32 - self.other.count_ones() as i32
    }

    /// The lead at the end of a game, when the empty cells count for the winner.
    #[inline(always)]
    pub fn margin(self, empty_cells: u32) -> i32 {
        self.lead() + self.lead().signum() * empty_cells as i32
    }

    #[inline(always)]
    pub fn sides(self) -> Sides {
        [self.own, self.other]
    }

    #[inline(always)]
    pub fn hash(self) -> u64 {
        table::hash(self.sides())
    }

    /// One of the eight mirror images. Image 0 is the board itself.
    pub fn mirrored(self, image: u32) -> Discs {
        Discs { own: mirrored(self.own, image), other: mirrored(self.other, image) }
    }
}

/// The bits of `image` say whether to swap top and bottom, left and right, and rows and columns.
pub fn mirrored(mut cells: u64, image: u32) -> u64 {
    if image & 1 != 0 {
        cells = cells.swap_bytes();
    }
    if image & 2 != 0 {
        cells = cells.reverse_bits().swap_bytes();
    }
    if image & 4 != 0 {
        for (distance, mask) in [(28, 0x0000_0000_f0f0_f0f0), (14, 0x0000_cccc_0000_cccc), (7, 0x00aa_00aa_00aa_00aa)] {
            let changed = (cells ^ cells >> distance) & mask;
            cells ^= changed | changed << distance;
        }
    }
    cells
}

/// The numbers of the set bits, the lowest first.
#[inline(always)]
pub fn each(mut cells: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros())?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// The cells that are next to any of these.
#[inline(always)]
pub fn neighbours(cells: u64) -> u64 {
    let sides = (cells & !COLUMN_H) << 1 | (cells & !COLUMN_A) >> 1;
    sides | (sides | cells) << 8 | (sides | cells) >> 8
}

/// The rules, on one set of vector instructions. Only a processor that has those can make a value of it.
pub trait Vectors: Copy + Send + Sync {
    /// The cells from which the player to move would flip discs. Some may be taken, or outside a small board.
    fn outflanking(self, discs: Discs) -> u64;

    /// What a disc in an empty cell would flip.
    fn flips(self, discs: Discs, cell: u32) -> u64;

    /// Runs `work` as a function of its own, compiled for these instructions. All that it calls must be inlined.
    fn run<Output>(self, work: impl FnOnce() -> Output) -> Output;
}

/// The cells from a cell to the edge: across, down, and down each diagonal.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Rays {
    /// Towards higher bits.
    onward: [u64; 4],
    backward: [u64; 4],
}

static RAYS: [Rays; 64] = {
    const fn ray(cell: usize, across: i32, down: i32) -> u64 {
        let column = cell as i32 % 8 + across;
        let row = cell as i32 / 8 + down;
        if column < 0 || column > 7 || row < 0 || row > 7 {
            return 0;
        }
        let next = (8 * row + column) as usize;
        1 << next | ray(next, across, down)
    }
    const fn rays(cell: usize, way: i32) -> [u64; 4] {
        [ray(cell, way, 0), ray(cell, 0, way), ray(cell, way, way), ray(cell, -way, way)]
    }
    let mut all = [Rays { onward: [0; 4], backward: [0; 4] }; 64];
    let mut cell = 0;
    while cell < 64 {
        all[cell] = Rays { onward: rays(cell, 1), backward: rays(cell, -1) };
        cell += 1;
    }
    all
};

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn plain_flips(discs: Discs, cell: u32) -> u64 {
        let mut flips = 0;
        for (across, down) in [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let places = (1..).map(|step| (cell as i32 % 8 + step * across, cell as i32 / 8 + step * down));
            let line = places.take_while(|(column, row)| (0..8).contains(column) && (0..8).contains(row));
            let line: Vec<u64> = line.map(|(column, row)| 1 << (8 * row + column)).collect();
            let run = line.iter().take_while(|&&bit| discs.other & bit != 0).count();
            if line.get(run).is_some_and(|bit| discs.own & bit != 0) {
                flips |= line[..run].iter().sum::<u64>();
            }
        }
        flips
    }

    fn agrees_with_the_plain_rules(vectors: impl Vectors) {
        let mut rng = StdRng::seed_from_u64(1);
        for _ in 0..2000 {
            let filled = rng.random::<u64>() | rng.random::<u64>();
            let own = filled & rng.random::<u64>() & rng.random::<u64>();
            let discs = Discs { own, other: filled ^ own };
            for cell in each(!filled) {
                let flips = plain_flips(discs, cell);
                assert_eq!(vectors.flips(discs, cell), flips);
                assert_eq!(vectors.outflanking(discs) >> cell & 1 == 1, flips != 0);
            }
        }
    }

    #[test]
    fn every_set_of_instructions_plays_by_the_rules() {
        agrees_with_the_plain_rules(Portable);
        #[cfg(target_arch = "x86_64")]
        {
            x86::Avx2::detect().inspect(|&vectors| agrees_with_the_plain_rules(vectors));
            x86::Avx512::detect().inspect(|&vectors| agrees_with_the_plain_rules(vectors));
        }
    }

    #[test]
    fn the_mirror_images_of_b1_are_the_edge_cells_beside_the_corners() {
        assert_eq!((0..8).map(|image| mirrored(2, image)).sum::<u64>(), 0x4281_0000_0000_8142);
    }
}
