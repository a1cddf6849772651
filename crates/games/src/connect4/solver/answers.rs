//! Which answers to a move have lately reached their goal. An answer that is kept to leads to positions that the table has.

use super::node::Bitboards;
use crate::connect4::geometry::Bits;

/// On a larger board some cells share their merits, which changes only the order of the moves.
const CELLS: usize = 64;
/// What the latest success adds to a move's promise. Each earlier one counts half as much as the next.
const REWARD: u8 = 25;

/// By the side that answers, the cell that was filled last, and the cell of the answer.
pub struct Answers([[[u8; CELLS]; CELLS]; 2]);

#[inline(always)]
fn index(cell: impl Bits) -> usize {
    cell.lowest_index() as usize % CELLS
}

impl Answers {
    pub const NONE: Answers = Answers([[[0; CELLS]; CELLS]; 2]);

    #[inline(always)]
    pub fn merit<B: Bits>(&self, node: Bitboards<B>, cell: B) -> i32 {
        self.0[node.empty as usize % 2][index(node.last)][index(cell)].into()
    }

    /// `best` is the one of `moves` that has reached the goal.
    #[inline(always)]
    pub fn reward<B: Bits>(&mut self, node: Bitboards<B>, mut moves: B, best: B) {
        let merits = &mut self.0[node.empty as usize % 2][index(node.last)];
        while moves != B::NONE {
            merits[index(moves)] /= 2;
            moves ^= moves.lowest();
        }
        merits[index(best)] += REWARD;
    }
}
