//! Cells as small numbers, and sets of them as rows of bits.

use std::ops::{BitAnd, BitOr, BitXor};

use crate::mnk::{Cell, LONGEST_SIDE};

const ROWS: usize = LONGEST_SIDE as usize;
/// Every spot is below this.
pub const SPOTS: usize = 1024;

/// 32 × row + column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot(pub u16);

impl Spot {
    pub fn index(self) -> usize {
        usize::from(self.0) % SPOTS
    }

    pub fn column(self) -> usize {
        self.index() % 32
    }

    pub fn row(self) -> usize {
        self.index() / 32
    }

    /// 1 to 4 steps along a line, 5 for a knight's move, and 0 for anywhere else.
    pub fn relation(self, other: Spot) -> usize {
        const NEAR: [[u8; 6]; 6] = [
            [0, 1, 2, 3, 4, 0],
            [1, 1, 5, 0, 0, 0],
            [2, 5, 2, 0, 0, 0],
            [3, 0, 0, 3, 0, 0],
            [4, 0, 0, 0, 4, 0],
            [0; 6],
        ];
        NEAR[self.row().abs_diff(other.row()).min(5)][self.column().abs_diff(other.column()).min(5)].into()
    }

    /// Below twice [`SPOTS`], and the same for any two spots that are near each other in the same way.
    pub fn difference(self, other: Spot) -> usize {
        SPOTS + self.index() - other.index()
    }

    pub fn is_in_line_with(self, other: Spot) -> bool {
        (1..=4).contains(&self.relation(other))
    }
}

pub const RELATIONS: usize = 6;

impl From<Cell> for Spot {
    fn from(cell: Cell) -> Spot {
        Spot(32 * u16::from(cell.row) + u16::from(cell.column))
    }
}

impl From<Spot> for Cell {
    fn from(spot: Spot) -> Cell {
        Cell { column: spot.column() as u8, row: spot.row() as u8 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spots([u32; 32]);

impl Spots {
    pub fn toggle(&mut self, spot: Spot) {
        self.0[spot.row()] ^= 1 << spot.column();
    }

    pub fn insert(&mut self, spot: Spot) {
        self.0[spot.row()] |= 1 << spot.column();
    }

    pub fn remove(&mut self, spot: Spot) {
        self.0[spot.row()] &= !(1 << spot.column());
    }

    pub fn contains(&self, spot: Spot) -> bool {
        self.0[spot.row()] >> spot.column() & 1 != 0
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Spot> {
        let mut rows = (0..ROWS).fold(0u32, |rows, row| rows | u32::from(self.0[row] != 0) << row);
        let mut row = 0;
        let mut bits = 0u32;
        std::iter::from_fn(move || {
            if bits == 0 {
                row = rows.trailing_zeros();
                bits = *self.0.get(row as usize)?;
                rows &= rows - 1;
            }
            let column = bits.trailing_zeros();
            bits &= bits - 1;
            Some(Spot((32 * row + column) as u16))
        })
    }

    /// These spots, and all that are up to `reach` steps from one along a line. Some may be off the board.
    pub fn rays(&self, reach: usize) -> Spots {
        let mut rays = *self;
        for (row, &bits) in self.0[..ROWS].iter().enumerate().filter(|&(_, &bits)| bits != 0) {
            for step in 1..=reach {
                let aside = bits << step | bits >> step;
                rays.0[row] |= aside;
                // Rows below the first wrap round to the unused ones above the last.
                rays.0[(row + step) % 32] |= aside | bits;
                rays.0[(row + 32 - step) % 32] |= aside | bits;
            }
        }
        rays
    }

    /// These spots and their eight neighbours.
    pub fn grown(&self) -> Spots {
        self.rays(1)
    }
}

impl FromIterator<Spot> for Spots {
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Spots {
        let mut set = Spots::default();
        for spot in spots {
            set.insert(spot);
        }
        set
    }
}

impl BitOr for Spots {
    type Output = Spots;

    #[inline(always)]
    fn bitor(self, other: Spots) -> Spots {
        Spots(std::array::from_fn(|row| self.0[row] | other.0[row]))
    }
}

impl BitAnd for Spots {
    type Output = Spots;

    #[inline(always)]
    fn bitand(self, other: Spots) -> Spots {
        Spots(std::array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl BitXor for Spots {
    type Output = Spots;

    #[inline(always)]
    fn bitxor(self, other: Spots) -> Spots {
        Spots(std::array::from_fn(|row| self.0[row] ^ other.0[row]))
    }
}
