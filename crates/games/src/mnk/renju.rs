//! The points that Renju forbids to X, by the definitions of the Renju International Federation.

use plytree_core::Player;

use super::{Cell, DIRECTIONS, Grid, Mnk};

/// Renju is a game of five in a row.
pub(super) const FIVE: u8 = 5;
/// How far from a stone its fives and their flanks reach.
pub(super) const REACH: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}

impl Foul {
    pub fn name(self) -> &'static str {
        match self {
            Foul::Overline => "an overline",
            Foul::DoubleFour => "a double four",
            Foul::DoubleThree => "a double three",
        }
    }
}

/// What a stone of X's on an empty point would be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// It wins, whatever else it makes.
    Five,
    /// No further stone of O's can make it a foul.
    Plain,
    /// It looks like a double three, and is allowed only because of stones that may be far away.
    FalseThrees,
    Foul(Foul),
}

impl Ruling {
    pub fn foul(self) -> Option<Foul> {
        if let Ruling::Foul(foul) = self { Some(foul) } else { None }
    }
}

/// A point as X sees it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Point {
    Own,
    Empty,
    /// O's, or off the board.
    Blocked,
}

/// The points in one direction, a bit each, with the new stone in the middle.
struct Row {
    own: u32,
    empty: u32,
}

/// The new stone's bit. There is room below it for a window that begins beyond its reach.
const MIDDLE: i8 = 8;

fn step(cell: Cell, (across, up): (i8, i8), steps: i8) -> Cell {
    Cell { column: cell.column.wrapping_add_signed(across * steps), row: cell.row.wrapping_add_signed(up * steps) }
}

impl Row {
    fn through(board: &dyn Fn(Cell) -> Point, cell: Cell, direction: (i8, i8)) -> Row {
        let mut row = Row { own: 1 << MIDDLE, empty: 0 };
        for sense in [-1, 1] {
            let mut gaps = 0;
            for steps in (1..=REACH as i8).map(|steps| sense * steps) {
                match board(step(cell, direction, steps)) {
                    Point::Own => row.own |= 1 << (MIDDLE + steps),
                    // No three reaches past two gaps.
                    Point::Empty if gaps < 2 => (row.empty, gaps) = (row.empty | 1 << (MIDDLE + steps), gaps + 1),
                    _ => break,
                }
            }
        }
        row
    }

    fn run(&self) -> u32 {
        (self.own >> MIDDLE).trailing_ones() + (self.own << (32 - MIDDLE)).leading_ones()
    }

    /// The one empty point that a stretch lacks, if the rest is X's.
    fn gap(&self, stretch: u32) -> Option<u32> {
        Some(stretch & !self.own).filter(|gap| gap.is_power_of_two() && gap & self.empty != 0)
    }

    /// A straight four has two ways to five, but the same four stones, and so counts once.
    fn fours(&self) -> u32 {
        let mut count = 0;
        let mut last = 0;
        for first in MIDDLE - 4..=MIDDLE {
            let five = 0b11111 << first;
            let flanks = 0b100_0001 << (first - 1);
            if self.gap(five).is_some() && flanks & self.own == 0 && five & self.own != last {
                count += 1;
                last = five & self.own;
            }
        }
        count
    }

    /// How many steps away one more stone would make a straight four.
    fn ways_to_straight_four(&self) -> impl Iterator<Item = i8> {
        (MIDDLE - 3..=MIDDLE).filter_map(|first| {
            let ends = 0b10_0001 << (first - 1);
            let flanks = 0b1000_0001 << (first - 2);
            let gap = self.gap(0b1111 << first).filter(|_| ends & self.empty == ends && flanks & self.own == 0)?;
            Some(gap.trailing_zeros() as i8 - MIDDLE)
        })
    }
}

/// `board` is asked for every point that the answer depends on, and some of those are off the board.
pub(super) fn judge(board: &dyn Fn(Cell) -> Point, cell: Cell) -> Ruling {
    let rows = DIRECTIONS.map(|direction| Row::through(board, cell, direction));
    let mut apparent = rows.iter().filter(|row| row.ways_to_straight_four().next().is_some()).count();
    if rows.iter().any(|row| row.run() == u32::from(FIVE)) {
        return Ruling::Five;
    } else if rows.iter().any(|row| row.run() > FIVE.into()) {
        return Ruling::Foul(Foul::Overline);
    } else if rows.iter().map(Row::fours).sum::<u32>() > 1 {
        return Ruling::Foul(Foul::DoubleFour);
    } else if apparent < 2 {
        return Ruling::Plain;
    }
    // A three counts only if its straight four is allowed, and is not a five at the same time.
    let after = |other: Cell| if other == cell { Point::Own } else { board(other) };
    let mut threes = 0;
    for (row, direction) in rows.iter().zip(DIRECTIONS).filter(|(row, _)| row.ways_to_straight_four().next().is_some())
    {
        let is_allowed =
            |steps: i8| matches!(judge(&after, step(cell, direction, steps)), Ruling::Plain | Ruling::FalseThrees);
        threes += usize::from(row.ways_to_straight_four().any(is_allowed));
        apparent -= 1;
        if threes == 2 || threes + apparent < 2 {
            break;
        }
    }
    if threes == 2 { Ruling::Foul(Foul::DoubleThree) } else { Ruling::FalseThrees }
}

impl Mnk {
    fn ruling(&self, grid: &Grid, cell: Cell) -> Ruling {
        let point = |cell: Cell| match self.has_cell(cell).then(|| self.mark(grid, cell)) {
            Some(Some(Player::First)) => Point::Own,
            Some(None) => Point::Empty,
            _ => Point::Blocked,
        };
        judge(&point, cell)
    }

    /// Whether some points may be forbidden to `player`.
    pub(crate) fn restricts(&self, player: Player) -> bool {
        self.is_renju && player == Player::First
    }

    /// Why `player` may not take an empty cell, whoever is to move.
    pub fn foul_of(&self, grid: &Grid, player: Player, cell: Cell) -> Option<Foul> {
        if self.restricts(player) { self.ruling(grid, cell).foul() } else { None }
    }

    /// Whether the player to move may take a cell, if the game goes on.
    pub fn allows(&self, grid: &Grid, cell: Cell) -> bool {
        self.is_empty(grid, cell) && self.foul_of(grid, grid.to_move, cell).is_none()
    }

    /// X is to move, and every empty point is forbidden.
    pub(super) fn is_stuck(&self, grid: &Grid) -> bool {
        self.restricts(grid.to_move) && !self.cells().any(|cell| self.allows(grid, cell))
    }

    /// False if X is sure to have a move after any of O's.
    pub(super) fn may_leave_stuck(&self, grid: &Grid) -> bool {
        let is_safe = |&cell: &Cell| self.is_empty(grid, cell) && self.ruling(grid, cell) == Ruling::Plain;
        self.restricts(grid.to_move.other()) && self.cells().filter(is_safe).nth(1).is_none()
    }

    pub(super) fn has_overline(&self, grid: &Grid) -> bool {
        let is_too_long =
            |cell: Cell| DIRECTIONS.iter().any(|&(across, up)| self.run(&grid.marks, cell, across, up).length >= FIVE);
        self.stones(grid).any(|(cell, player)| self.restricts(player) && is_too_long(cell))
    }
}
