//! The orders in which programs try moves. What a bug does often depends on it.

use plytree_games::catalog::Listed;

use super::layout::{Grid, Layout};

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

pub(super) struct Orders<G: Listed> {
    game: G,
    grid: Option<Grid>,
    /// The row and the column of each move that has come up. To find them takes its name.
    places: Vec<(G::Move, (i32, i32))>,
}

impl<G: Listed> Orders<G> {
    pub fn new(game: &G, state: &G::State) -> Self {
        let mut grid = Layout::of(game, state).grid();
        // Every column is then open.
        grid.iter_mut().for_each(|grid| grid.cells.fill(None));
        Orders { game: game.clone(), grid, places: Vec::new() }
    }

    /// The places among `legal` of its moves, in the order in which they are tried.
    pub fn arrange(&mut self, order: Order, legal: &[G::Move]) -> Vec<usize> {
        let mut places: Vec<usize> = (0..legal.len()).collect();
        if matches!(order, Order::Reading | Order::CentreFirst | Order::FromTheEnd) {
            places.sort_by_cached_key(|&place| self.rank(order, legal[place]));
        }
        if matches!(order, Order::Backwards | Order::FromTheEnd) {
            places.reverse();
        }
        places
    }

    fn rank(&mut self, order: Order, mv: G::Move) -> Option<(i32, i32, i32)> {
        let grid = self.grid.as_ref()?;
        let known = self.places.iter().find(|(own, _)| *own == mv).map(|&(_, place)| place);
        let (row, column) = known.or_else(|| grid.place_of(&self.game.write_move(mv)))?;
        self.places.extend(known.is_none().then_some((mv, (row, column))));
        let from_centre = (2 * row + 1 - grid.rows).pow(2) + (2 * column + 1 - grid.columns).pow(2);
        Some(match order {
            Order::CentreFirst => (from_centre, row, column),
            _ if grid.has_gravity => (from_centre, row, -column),
            _ => (0, row, column),
        })
    }
}
