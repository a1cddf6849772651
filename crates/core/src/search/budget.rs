//! How long a search may go on, and how much it may hold.

use std::fmt;

/// Asked before each position whether to stop: the place for a clock or a cancel flag.
/// Any `FnMut() -> bool` is one.
///
/// ```
/// use plytree::search::Budget;
///
/// let deadline = std::time::Instant::now();
/// let mut budget = || std::time::Instant::now() >= deadline;
/// assert!(budget.is_spent());
/// ```
pub trait Budget {
    /// True when the search should return.
    fn is_spent(&mut self) -> bool;

    /// Whether it is sure never to be spent. A search that might never end by itself then has to give up somewhere.
    fn is_endless(&self) -> bool {
        false
    }
}

impl<F: FnMut() -> bool> Budget for F {
    fn is_spent(&mut self) -> bool {
        self()
    }
}

/// The budget that is never spent.
///
/// ```
/// use plytree::search::{Budget, Unlimited};
///
/// assert!(!Unlimited.is_spent());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Unlimited;

impl Budget for Unlimited {
    fn is_spent(&mut self) -> bool {
        false
    }

    fn is_endless(&self) -> bool {
        true
    }
}

/// Why work ended without its answer.
///
/// ```
/// use plytree::games::Mnk;
/// use plytree::search::{Negamax, Solver, Stop, Unlimited};
///
/// let game = Mnk::tic_tac_toe();
/// let mut cramped = Negamax::new(game).with_memory(1000);
/// assert_eq!(cramped.solve(&game.start(), &mut Unlimited), Err(Stop::Memory));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The budget ran out. Asking again goes on from there.
    Budget,
    /// It needs more memory than it was allowed.
    Memory,
    /// This solver can prove no more of the position, whatever it is given.
    Reach,
}

impl fmt::Display for Stop {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Stop::Budget => "the budget ran out",
            Stop::Memory => "the search needs more memory than it was allowed",
            Stop::Reach => "the solver can prove no more of this position",
        })
    }
}

impl std::error::Error for Stop {}

/// A budget of so many positions.
pub fn nodes_budget(mut nodes: u64) -> impl Budget {
    move || nodes.checked_sub(1).map(|left| nodes = left).is_none()
}

/// So many positions of a longer budget, for work that takes turns with other work.
pub struct Turn<'a> {
    whole: &'a mut dyn Budget,
    left: u64,
    is_last: bool,
}

impl<'a> Turn<'a> {
    /// It is spent at the last of these positions.
    pub fn new(whole: &'a mut dyn Budget, positions: u64) -> Turn<'a> {
        Turn { whole, left: positions, is_last: false }
    }

    /// Whether the longer budget is spent.
    pub fn is_last(&self) -> bool {
        self.is_last
    }

    /// The positions that it has not used.
    pub fn left(&self) -> u64 {
        self.left
    }
}

impl Budget for Turn<'_> {
    #[inline]
    fn is_spent(&mut self) -> bool {
        self.left = self.left.saturating_sub(1);
        self.is_last = self.is_last || self.whole.is_spent();
        self.is_last || self.left == 0
    }
}

/// What searches and counts may hold unless they are told otherwise.
pub const DEFAULT_MEMORY: usize = 256 << 20;

/// What one entry of a hash map can cost at worst: while the map doubles, it holds
/// 3 slots for every 7/8 of an entry.
pub fn map_entry_bytes<Entry>() -> usize {
    (size_of::<Entry>() + 1) * 24 / 7
}
