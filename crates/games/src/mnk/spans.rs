//! The places on a board where a winning line can lie.

use plytree_core::Player;

use super::{Cell, DIRECTIONS, Grid, Mnk};

/// As many cells in a row as a line needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    first: Cell,
    pub direction: (i8, i8),
    length: u8,
}

impl Span {
    /// It may be off the board.
    fn cell(self, steps: i8) -> Cell {
        let (across, up) = self.direction;
        Cell {
            column: self.first.column.wrapping_add_signed(across * steps),
            row: self.first.row.wrapping_add_signed(up * steps),
        }
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.length as i8).map(move |steps| self.cell(steps))
    }
}

impl Mnk {
    /// Whether the cell is on the board.
    pub fn has_cell(&self, cell: Cell) -> bool {
        cell.column < self.columns && cell.row < self.rows
    }

    fn fits(&self, span: &Span) -> bool {
        self.has_cell(span.first) && self.has_cell(span.cell(span.length as i8 - 1))
    }

    /// Every place where a line fits.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        let from = |first: Cell| DIRECTIONS.map(|direction| Span { first, direction, length: self.line });
        self.cells().flat_map(from).filter(|span| self.fits(span))
    }

    /// The cells in which a mark would make `player`'s line in a span too long to win.
    pub(crate) fn flanks(&self, span: Span, player: Player) -> impl Iterator<Item = Cell> {
        let is_exact = self.is_exact_for(player);
        [span.cell(-1), span.cell(span.length as i8)].into_iter().filter(move |&cell| is_exact && self.has_cell(cell))
    }

    /// How many marks `player` has in a span, if a line can still be made there.
    pub fn progress(&self, grid: &Grid, span: Span, player: Player) -> Option<u8> {
        let count = |count: u8, cell: Cell| {
            self.mark(grid, cell).map_or(Some(count), |mark| (mark == player).then_some(count + 1))
        };
        span.cells()
            .try_fold(0, count)
            .filter(|_| self.flanks(span, player).all(|cell| self.mark(grid, cell) != Some(player)))
    }

    /// The dozen empty cells that lie in the most and the fullest open spans, the busiest first.
    pub(crate) fn busiest_cells(&self, grid: &Grid) -> Vec<Cell> {
        let mut weights = vec![0u64; self.area()];
        for span in self.spans() {
            let marks = Player::BOTH.into_iter().filter_map(|player| self.progress(grid, span, player));
            let weight: u64 = marks.map(|marks| 1 << (2 * marks)).sum();
            for cell in span.cells() {
                weights[self.index(cell)] += weight;
            }
        }
        let off_centre =
            |cell: Cell| (2 * cell.column + 1).abs_diff(self.columns) + (2 * cell.row + 1).abs_diff(self.rows);
        let mut cells = plytree_core::Game::moves(self, grid);
        let busiest = || {
            let rank = |&place: &usize| (weights[self.index(cells[place])], !off_centre(cells[place]));
            (0..cells.len()).max_by_key(rank).map(|place| cells.swap_remove(place))
        };
        std::iter::from_fn(busiest).take(12).collect()
    }

    /// The spans in which `player` has a mark and lacks just `missing` more.
    pub(crate) fn open_spans(&self, grid: &Grid, player: Player, missing: u8) -> Vec<Span> {
        let mut spans = Vec::new();
        for (first, _) in self.stones(grid).filter(|&(_, mark)| mark == player) {
            for from in DIRECTIONS.map(|direction| Span { first, direction, length: self.line }) {
                // Each is found from its first mark.
                let starts = (0..=missing as i8).map(|back| Span { first: from.cell(-back), ..from });
                let starts = starts.take_while(|span| span.first == first || self.is_empty(grid, span.first));
                let wanted = self.line.checked_sub(missing).filter(|&marks| marks > 0);
                spans.extend(starts.filter(|span| {
                    self.fits(span) && wanted.is_some() && self.progress(grid, *span, player) == wanted
                }));
            }
        }
        spans
    }
}
