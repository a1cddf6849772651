//! Nim: take stones from a pile.

mod info;
mod notation;
pub mod rules;
mod solver;
pub mod sums;
mod theory;
mod words;

pub use info::{CLASSIC_PILE, INFO};
use plytree_core::game::added_moves;
use plytree_core::{Cause, Error, Game, Outcome, Player};
pub use solver::NimSolver;
pub use theory::Theory;
use tinyvec::ArrayVec;

/// The most piles that a game can have.
pub const MOST_PILES: usize = 12;
/// The most stones that a pile can have.
pub const MOST_STONES: u16 = 1000;

type Sizes = ArrayVec<[u16; MOST_PILES]>;

/// The rules of Nim: how many stones a turn may take, and what it means to be unable to move.
///
/// ```
/// use plytree::{Game, games::Nim};
///
/// let nim = Nim::taking(&[1, 3, 4])?;
/// assert_eq!(nim.moves(&nim.start(&[3])?).len(), 2);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nim {
    /// Ascending. `None` allows any number.
    counts: Option<Vec<u16>>,
    misere: bool,
}

/// A Nim position.
///
/// ```
/// let position = plytree::games::Nim::taking_any().start(&[3, 4, 5])?;
/// assert_eq!(position.piles(), [3, 4, 5]);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piles {
    sizes: Sizes,
    to_move: Player,
}

impl Piles {
    /// The stones in each pile.
    pub fn piles(&self) -> &[u16] {
        &self.sizes
    }
}

/// A Nim move.
///
/// ```
/// use plytree::{Notation, games::{Nim, nim::Take}};
///
/// assert_eq!(Nim::taking_any().write_move(Take { pile: 1, count: 3 }), "2-3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Take {
    /// Which pile, from 0.
    pub pile: u8,
    /// How many stones.
    pub count: u16,
}

/// What tables know a Nim position by. Both players have the same moves, so it has no turn.
///
/// ```
/// use plytree::{Game, games::Nim};
///
/// let nim = Nim::taking_any();
/// assert_eq!(nim.folded_key(&nim.start(&[5, 3])?), nim.folded_key(&nim.start(&[3, 5])?));
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key(Sizes);

impl Nim {
    /// Take 1 or 2; whoever takes the last stone wins.
    pub fn classic() -> Self {
        Self { counts: Some(vec![1, 2]), misere: false }
    }

    /// Take any number of stones from one pile.
    pub fn taking_any() -> Self {
        Self { counts: None, misere: false }
    }

    /// Take one of these numbers of stones from one pile.
    pub fn taking(counts: &[u16]) -> Result<Self, Error> {
        if counts.is_empty() || counts.iter().any(|count| !(1..=MOST_STONES).contains(count)) {
            return Err(Cause::UnsupportedRules(format!("a turn takes from 1 to {MOST_STONES} stones")).into());
        }
        let mut counts = counts.to_vec();
        counts.sort_unstable();
        counts.dedup();
        Ok(Self { counts: Some(counts), misere: false })
    }

    /// The same rules, in which whoever cannot move wins (`true`) or loses (`false`).
    #[must_use]
    pub fn with_misere(self, misere: bool) -> Self {
        Self { misere, ..self }
    }

    /// Whether the player who cannot move wins.
    pub fn is_misere(&self) -> bool {
        self.misere
    }

    /// The numbers that a turn may take, ascending; `None` for any number.
    pub fn counts(&self) -> Option<&[u16]> {
        self.counts.as_deref()
    }

    /// These piles, with the first player to move.
    pub fn start(&self, piles: &[u16]) -> Result<Piles, Error> {
        if !(1..=MOST_PILES).contains(&piles.len()) {
            return Err(
                Cause::NotAPosition(format!("a game has from 1 to {MOST_PILES} piles, not {}", piles.len())).into()
            );
        }
        if let Some(pile) = piles.iter().position(|&size| size > MOST_STONES) {
            return Err(
                Cause::NotAPosition(format!("pile {} is too big: the most is {MOST_STONES} stones", pile + 1)).into()
            );
        }
        Ok(Piles { sizes: piles.iter().copied().collect(), to_move: Player::First })
    }

    /// Whether a turn may take this many stones.
    pub fn allows(&self, count: u16) -> bool {
        count > 0 && self.counts().is_none_or(|counts| counts.binary_search(&count).is_ok())
    }
}

impl Game for Nim {
    type State = Piles;
    type Move = Take;
    type Key = Key;

    fn to_move(&self, state: &Piles) -> Player {
        state.to_move
    }

    fn outcome(&self, state: &Piles) -> Option<Outcome> {
        let fewest = self.counts().map_or(1, |counts| counts[0]);
        let winner = if self.misere { state.to_move } else { state.to_move.other() };
        state.sizes.iter().all(|&size| size < fewest).then_some(Outcome::Win(winner))
    }

    fn moves(&self, state: &Piles) -> Vec<Take> {
        added_moves(self, state)
    }

    fn add_moves(&self, state: &Piles, list: &mut impl Extend<Take>) {
        for (pile, &size) in (0..).zip(&state.sizes) {
            let take = |count: u16| Take { pile, count };
            match self.counts() {
                Some(counts) => list.extend(counts.iter().copied().take_while(|&count| count <= size).map(take)),
                None => list.extend((1..=size).map(take)),
            }
        }
    }

    fn last_moves(&self, state: &Piles) -> Vec<Take> {
        let fewest = self.counts().map_or(1, |counts| counts[0]);
        if state.sizes.iter().filter(|&&size| size >= fewest).count() > 1 { Vec::new() } else { self.moves(state) }
    }

    fn play(&self, state: &Piles, mv: Take) -> Piles {
        let mut sizes = state.sizes;
        let size = &mut sizes[usize::from(mv.pile)];
        *size = size.checked_sub(mv.count).expect("a legal move takes no more than the pile has");
        Piles { sizes, to_move: state.to_move.other() }
    }

    fn key(&self, state: &Piles) -> Key {
        Key(state.sizes)
    }

    fn folded_key(&self, state: &Piles) -> Key {
        let mut key = self.key(state);
        key.0.sort_unstable();
        key
    }
}
