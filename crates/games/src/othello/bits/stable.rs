//! Discs that can never be flipped again.

use super::{COLUMN_A, COLUMN_H};

const TOP_AND_BOTTOM: u64 = 0xff00_0000_0000_00ff;

/// The cells of each diagonal that has one of `cells`. A step leads down, and out of the column `last`.
#[inline(always)]
fn diagonals_with<const STEP: u32>(mut cells: u64, last: u64) -> u64 {
    let mut has_room = !last;
    for distance in [STEP, 2 * STEP, 4 * STEP] {
        cells |= (cells & has_room) << distance | cells >> distance & has_room;
        has_room &= has_room >> distance;
    }
    cells
}

/// Some of `discs` that are safe along all four lines: the line is full, or a wall or a safe disc is next to them on it.
/// `outside` is what lies round a small board.
#[inline(always)]
pub fn stable_discs(discs: u64, empty: u64, outside: u64) -> u64 {
    let mut rows = empty | empty >> 4;
    rows |= rows >> 2;
    rows |= rows >> 1;
    let mut columns = empty | empty.rotate_left(32);
    columns |= columns.rotate_left(16);
    columns |= columns.rotate_left(8);
    let rim = COLUMN_A | COLUMN_H | TOP_AND_BOTTOM;
    let across = !((rows & COLUMN_A) * 0xff) | COLUMN_A | COLUMN_H;
    let down = !columns | TOP_AND_BOTTOM;
    let falling = !diagonals_with::<9>(empty, COLUMN_H) | rim;
    let rising = !diagonals_with::<7>(empty, COLUMN_A) | rim;

    let mut safe = outside;
    loop {
        let beside = |step: u32| safe << step | safe >> step;
        let more = discs & (across | beside(1)) & (down | beside(8)) & (falling | beside(9)) & (rising | beside(7));
        if more | outside == safe {
            return more;
        }
        safe = more | outside;
    }
}
