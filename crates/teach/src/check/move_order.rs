//! The orders in which programs try moves. What a bug does often depends on it.

use super::Checked;

use super::board::{Cell, Grid};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Order {
    Legal,
    Backwards,
    /// From the top left, row by row. In Connect Four, from the right of the centre outwards.
    Reading,
    /// The centre first, and of two that are as near the one that is read first.
    CentreFirst,
    /// The reverse of [`Order::Reading`].
    FromTheEnd,
}

impl Order {
    pub const ALL: [Order; 5] = [Order::Legal, Order::Backwards, Order::Reading, Order::CentreFirst, Order::FromTheEnd];
}

/// The lowest is tried first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    from_centre: i32,
    row: i32,
    column: i32,
}

struct KnownMove<Move> {
    mv: Move,
    cell: Cell,
}

pub(super) struct MoveSorter<G: Checked> {
    game: G,
    /// It is empty, so that every column is open.
    grid: Option<Grid>,
    /// A cache, since a move's cell is found by way of its name.
    known: Vec<KnownMove<G::Move>>,
}

impl<G: Checked> MoveSorter<G> {
    pub fn new(game: &G, state: &G::State) -> Self {
        let mut grid = Grid::of(game, state);
        if let Some(grid) = &mut grid {
            grid.clear();
        }
        MoveSorter { game: game.clone(), grid, known: Vec::new() }
    }

    /// The indices of `moves`, in the order in which they are tried.
    pub fn arrange(&mut self, order: Order, moves: &[G::Move]) -> Vec<usize> {
        let mut indices: Vec<usize> = (0..moves.len()).collect();
        if matches!(order, Order::Reading | Order::CentreFirst | Order::FromTheEnd) {
            indices.sort_by_cached_key(|&index| self.rank(order, moves[index]));
        }
        if matches!(order, Order::Backwards | Order::FromTheEnd) {
            indices.reverse();
        }
        indices
    }

    /// `moves` is not empty.
    pub fn first(&mut self, order: Order, moves: &[G::Move]) -> G::Move {
        let indices = self.arrange(order, moves);
        moves[indices[0]]
    }

    fn cell_of(&mut self, mv: G::Move) -> Option<Cell> {
        if let Some(known) = self.known.iter().find(|known| known.mv == mv) {
            return Some(known.cell);
        }
        let cell = self.grid.as_ref()?.cell_of(&self.game.write_move(mv))?;
        self.known.push(KnownMove { mv, cell });
        Some(cell)
    }

    fn rank(&mut self, order: Order, mv: G::Move) -> Option<Rank> {
        let Cell { row, column } = self.cell_of(mv)?;
        let grid = self.grid.as_ref()?;
        let from_centre = (2 * row + 1 - grid.rows).pow(2) + (2 * column + 1 - grid.columns).pow(2);
        if order == Order::CentreFirst {
            Some(Rank { from_centre, row, column })
        } else if grid.has_gravity {
            Some(Rank { from_centre, row, column: -column })
        } else {
            Some(Rank { from_centre: 0, row, column })
        }
    }
}
