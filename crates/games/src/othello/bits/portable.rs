//! The rules on vectors of 128 bits, which wasm, Arm and every x86-64 processor have.

use wide::u64x2;

use super::{Discs, INNER_COLUMNS, RAYS, Vectors};

#[derive(Clone, Copy)]
pub struct Portable;

/// The cells just past each run of `other` that begins next to `own`, towards higher bits.
#[inline(always)]
fn past_runs<const STEP: u32>(own: u64x2, other: u64x2) -> u64x2 {
    let pairs = other & (other << STEP);
    let mut runs = other & (own << STEP);
    runs |= other & (runs << STEP);
    runs |= pairs & (runs << (2 * STEP));
    runs |= pairs & (runs << (2 * STEP));
    runs << STEP
}

impl Vectors for Portable {
    #[inline(always)]
    fn outflanking(self, Discs { own, other }: Discs) -> u64 {
        // Both lanes must shift alike, so the second has the board upside down.
        let both_ways = |cells: u64| u64x2::from_array([cells, cells.swap_bytes()]);
        let owns = both_ways(own);
        let others = both_ways(other);
        let inner = others & u64x2::splat(INNER_COLUMNS);
        let [down, up] =
            (past_runs::<8>(owns, others) | past_runs::<9>(owns, inner) | past_runs::<7>(owns, inner)).to_array();

        let inner = other & INNER_COLUMNS;
        // A carry goes along a run as a move does.
        let right = inner.wrapping_add(inner & own << 1) & !inner;
        let pairs = inner & inner >> 1;
        let mut left = inner & own >> 1;
        left |= inner & left >> 1;
        left |= pairs & left >> 2;
        left |= pairs & left >> 2;
        down | up.swap_bytes() | right | left >> 1
    }

    #[inline(always)]
    fn flips(self, Discs { own, other }: Discs, cell: u32) -> u64 {
        let rays = &RAYS[cell as usize % 64];
        let onward = |ray: u64x2| {
            let stops = ray & !u64x2::splat(other);
            let before_first = stops - u64x2::splat(1);
            let is_open = (stops & !before_first & u64x2::splat(own)).simd_eq(u64x2::splat(0));
            before_first & !stops & ray & !is_open
        };
        let [one, two] = bytemuck::cast::<[u64; 4], [u64x2; 2]>(rays.onward);
        let [one, two] = (onward(one) | onward(two)).to_array();
        let mut flips = one | two;
        for ray in rays.backward {
            let first_stop = (1u64 << 63).wrapping_shr((ray & !other).leading_zeros()) & own & ray;
            flips |= (first_stop << 1).wrapping_neg() & ray;
        }
        flips
    }

    #[inline(never)]
    fn run<Output>(self, work: impl FnOnce() -> Output) -> Output {
        work()
    }
}
