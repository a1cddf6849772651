//! The marks on a board, packed two bits to a cell.

use plytree_core::Player;
use smallvec::{SmallVec, smallvec};

const PER_WORD: usize = 32;
const INLINE_WORDS: usize = 2;

/// What tables know an m,n,k position by.
///
/// ```
/// use plytree::{Game, Notation, games::Mnk};
///
/// let game = Mnk::tic_tac_toe();
/// let (one, other) = (game.read_position("X../.../...")?, game.read_position(".../.../..X")?);
/// assert!(game.key(&one) != game.key(&other) && game.folded_key(&one) == game.folded_key(&other));
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Marks(SmallVec<[u64; INLINE_WORDS]>);

impl Marks {
    pub(super) fn new(cells: usize) -> Self {
        Self(smallvec![0; cells.div_ceil(PER_WORD)])
    }

    pub(super) fn heap_bytes(cells: usize) -> usize {
        const ALLOCATOR_HEADER: usize = 16;
        let words = cells.div_ceil(PER_WORD);
        if words > INLINE_WORDS { words * size_of::<u64>() + ALLOCATOR_HEADER } else { 0 }
    }

    pub(super) fn get(&self, index: usize) -> Option<Player> {
        match self.0[index / PER_WORD] >> (index % PER_WORD * 2) & 3 {
            0 => None,
            1 => Some(Player::First),
            _ => Some(Player::Second),
        }
    }

    pub(super) fn set(&mut self, index: usize, mark: Option<Player>) {
        let word = &mut self.0[index / PER_WORD];
        let shift = index % PER_WORD * 2;
        *word = *word & !(3 << shift) | mark.map_or(0, |player| 1 << player.index()) << shift;
    }

    pub(super) fn with(&self, index: usize, mark: Option<Player>) -> Self {
        let mut marks = Self(SmallVec::from_slice(&self.0));
        marks.set(index, mark);
        marks
    }

    /// The marked cells.
    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, Player)> {
        self.0.iter().enumerate().flat_map(|(word_index, &word)| {
            let remaining = std::iter::successors(Some(word), |&bits| Some(bits & bits.wrapping_sub(1)));
            remaining.take_while(|&bits| bits != 0).map(move |bits| {
                let bit = bits.trailing_zeros() as usize;
                (word_index * PER_WORD + bit / 2, Player::BOTH[bit % 2])
            })
        })
    }
}
