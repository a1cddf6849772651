//! What a count finds.

use num_bigint::BigUint;

use crate::{Outcome, Player};

/// One row of a game tree.
///
/// ```
/// use plytree::games::Mnk;
/// use plytree::search::{Counter, Unlimited};
///
/// let game = Mnk::tic_tac_toe();
/// let mut counter = Counter::new(game, game.start()).with_depth(3);
/// counter.run(&mut Unlimited).unwrap();
/// let row = &counter.census().by_ply[3];
/// assert_eq!((row.nodes.to_string(), row.positions), ("504".to_owned(), 252));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlyCount {
    /// Lines of play of this length.
    pub nodes: BigUint,
    /// The different positions that they reach.
    pub positions: u64,
}

/// Exact counts of a tree, down to [`Census::depth`].
///
/// ```
/// use plytree::games::Nim;
/// use plytree::search::{Counter, Unlimited};
///
/// let mut counter = Counter::new(Nim::classic(), Nim::classic().start(&[16])?);
/// counter.run(&mut Unlimited).unwrap();
/// assert_eq!((counter.census().nodes.to_string(), counter.census().positions), ("4180".to_owned(), 17));
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// Nodes, the root included.
    pub nodes: BigUint,
    /// Games that the player to move at the root wins.
    pub wins: BigUint,
    /// Games that the player to move at the root loses.
    pub losses: BigUint,
    /// Drawn games.
    pub draws: BigUint,
    /// Different positions.
    pub positions: u64,
    /// Different positions when mirror images count as one.
    pub positions_up_to_symmetry: u64,
    /// The rows, from the root down.
    pub by_ply: Vec<PlyCount>,
    /// Whether every game ends within those rows.
    pub complete: bool,
}

impl Census {
    /// Finished games: the leaves.
    pub fn games(&self) -> BigUint {
        &self.wins + &self.losses + &self.draws
    }

    /// How many moves below the root the count reaches.
    pub fn depth(&self) -> usize {
        self.by_ply.len().saturating_sub(1)
    }

    /// Adds so many lines that reach a position with this outcome.
    #[inline]
    pub(super) fn add_lines(&mut self, lines: &BigUint, outcome: Option<Outcome>, root_player: Player) {
        self.nodes += lines;
        match outcome {
            Some(Outcome::Win(winner)) if winner == root_player => self.wins += lines,
            Some(Outcome::Win(_)) => self.losses += lines,
            Some(Outcome::Draw) => self.draws += lines,
            None => self.complete = false,
        }
    }

    /// Adds a row with so many positions. `totals` is what it adds to the others.
    pub(super) fn add_ply(&mut self, totals: Census, positions: u64) {
        self.nodes += &totals.nodes;
        self.wins += totals.wins;
        self.losses += totals.losses;
        self.draws += totals.draws;
        self.positions += totals.positions;
        self.positions_up_to_symmetry += totals.positions_up_to_symmetry;
        self.by_ply.push(PlyCount { nodes: totals.nodes, positions });
        self.complete = totals.complete;
    }
}
