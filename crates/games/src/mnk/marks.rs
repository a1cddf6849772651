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

    #[inline]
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

    /// False only if `player` has no `length` marks that are each `step` cells after the last.
    pub(super) fn may_have_run(&self, player: Player, step: usize, length: u8) -> bool {
        const FIRST_PLAYERS_BITS: u128 = u128::MAX / 3;
        let mut starts = match self.0[..] {
            [low] => u128::from(low),
            [low, high] => u128::from(high) << u64::BITS | u128::from(low),
            _ => return true,
        };
        starts &= FIRST_PLAYERS_BITS << player.index();
        for _ in 1..length {
            starts &= starts >> (2 * step);
        }
        starts != 0
    }

    /// The least of its images. `places` gives a cell's place in each of them.
    pub(super) fn least_image<const IMAGES: usize>(&self, places: impl Fn(usize) -> [usize; IMAGES]) -> Marks {
        let words = self.0.len();
        let mut images: SmallVec<[[u64; IMAGES]; INLINE_WORDS]> = smallvec![[0; IMAGES]; words];
        let images = images.as_flattened_mut();
        for (index, player) in self.iter() {
            for (image, place) in places(index).into_iter().enumerate() {
                images[image * words + place / PER_WORD] |= 1 << (place % PER_WORD * 2 + player.index());
            }
        }
        Marks(SmallVec::from_slice(images.chunks_exact(words).min().expect("there is an image")))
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
