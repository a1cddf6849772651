//! An exact search for boards of up to 64 cells. It asks one thing: can the attacker make a line within so many moves?
//!
//! Most of its work is saved by the theorem of Erdős and Selfridge. Let each line that is open to the attacker count
//! 2^-n, with n its empty cells. If they add up to less than 1/2 on the attacker's turn, the defender can block them all.
//! That needs a defender who may play anywhere, so it never clears X in Renju.

use std::hash::BuildHasher;

use plytree_core::search::{Budget, Score, Stop, Value};
use plytree_core::{Game, Player};
use rustc_hash::FxBuildHasher;

use super::renju::{self, Point};
use super::{Cell, Grid, Mnk};

const MOST_CELLS: usize = u64::BITS as usize;
const WHOLE: u64 = 1 << 32;
const NO_LIMIT: u8 = u8::MAX;

/// The attacker's and the defender's marks, in each mirror image of the board.
type Images = [[u64; 2]; 8];

/// What is proven of one position, with either side to move.
#[derive(Clone, Copy, Default)]
struct Entry {
    marks: [u64; 2],
    is_attackers_turn: bool,
    restricted: Option<u8>,
    /// 0 while no win is known.
    wins_within: u8,
    safe_for: u8,
}

/// What the open lines say about a position.
struct OpenLines {
    /// The cells that complete a line, for the attacker and the defender.
    wins: [u64; 2],
    danger: u64,
    /// Each cell's part in the attacker's lines, and in the defender's.
    shares: [[u64; MOST_CELLS]; 2],
}

pub(crate) struct Exhaustive {
    rules: Mnk,
    /// Each line's cells, and the cells in which a mark would make it too long.
    lines: Vec<(u64, u64)>,
    /// In Renju, X's side in the present search: 0 attacks, and 1 defends.
    restricted: Option<u8>,
    /// Each cell's bit in every image.
    mirrored: Vec<[u64; 8]>,
    table: Vec<Entry>,
    most_entries: usize,
    stores: usize,
    pub nodes: u64,
}

fn cells_of(set: u64) -> impl Iterator<Item = usize> {
    let rest = std::iter::successors(Some(set), |&bits| Some(bits & bits.wrapping_sub(1)));
    rest.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
}

impl Exhaustive {
    pub fn new(rules: Mnk, bytes: usize) -> Option<Exhaustive> {
        if rules.area() > MOST_CELLS {
            return None;
        }
        let bit = |cell| 1u64 << rules.index(cell);
        let flanks = |span| rules.flanks(span, Player::First).map(bit).sum();
        let lines = rules.spans().map(|span| (span.cells().map(bit).sum(), flanks(span))).collect();
        let images = |cell| std::array::from_fn(|image| bit(rules.mirrored(cell, image as u8 % rules.symmetries())));
        // While the table doubles, the old one is held too.
        let most_entries = (bytes * 2 / 3 / size_of::<Entry>()).max(256);
        let mirrored = rules.cells().map(images).collect();
        let table = vec![Entry::default(); 256];
        Some(Exhaustive { rules, lines, restricted: None, mirrored, table, most_entries, stores: 0, nodes: 0 })
    }

    /// Who wins an unfinished game, at the latest when the board is full.
    pub fn verdict(&mut self, grid: &Grid, budget: &mut dyn Budget) -> Result<Value, Stop> {
        let empty = u32::from(grid.empty);
        Ok(if self.root_wins(grid, true, NO_LIMIT, budget)? {
            Value::WinWithin((empty - 1) | 1)
        } else if self.root_wins(grid, false, NO_LIMIT, budget)? {
            Value::LossWithin(empty & !1)
        } else {
            Value::Exact(Score::Draw)
        })
    }

    /// The score of a game that the player to move is known to win, or to lose.
    pub fn distance(&mut self, grid: &Grid, is_win: bool, budget: &mut dyn Budget) -> Result<Score, Stop> {
        let mut plies = if is_win { 1 } else { 2 };
        while !self.root_wins(grid, is_win, plies, budget)? {
            plies += 2;
        }
        Ok(if is_win { Score::Win(plies.into()) } else { Score::Loss(plies.into()) })
    }

    fn root_wins(&mut self, grid: &Grid, is_mover: bool, plies: u8, budget: &mut dyn Budget) -> Result<bool, Stop> {
        let side = |player| usize::from((player == self.rules.to_move(grid)) != is_mover);
        let restricted = self.rules.is_renju.then(|| side(Player::First) as u8);
        let images =
            grid.marks.iter().fold(Images::default(), |images, (cell, player)| self.marked(images, side(player), cell));
        self.restricted = restricted;
        self.wins(&images, is_mover, plies, budget)
    }

    fn marked(&self, mut images: Images, side: usize, cell: usize) -> Images {
        for (image, bit) in images.iter_mut().zip(self.mirrored[cell]) {
            image[side] |= bit;
        }
        images
    }

    /// Those of `cells` that `side` may take.
    fn allowed(&self, marks: [u64; 2], side: usize, cells: u64) -> impl Iterator<Item = usize> {
        let rules = self.rules;
        let is_free = self.restricted != Some(side as u8);
        let point = move |cell: Cell| match rules.has_cell(cell).then(|| 1 << rules.index(cell)) {
            Some(bit) if marks[side] & bit != 0 => Point::Own,
            Some(bit) if marks[1 - side] & bit == 0 => Point::Empty,
            _ => Point::Blocked,
        };
        cells_of(cells).filter(move |&index| is_free || renju::judge(&point, rules.cell(index)).foul().is_none())
    }

    fn open_lines(&self, marks: [u64; 2], moves_left: [u32; 2]) -> OpenLines {
        let mut open_lines = OpenLines { wins: [0; 2], danger: 0, shares: [[0; MOST_CELLS]; 2] };
        // In Renju O wins by a longer line too.
        let spoilers = [0, 1].map(|side| if self.restricted == Some(1 - side as u8) { 0 } else { marks[side] });
        for &(cells, flanks) in &self.lines {
            for side in (0..2).filter(|&side| cells & marks[1 - side] == 0 && flanks & spoilers[side] == 0) {
                let empty = cells & !marks[side];
                if empty.count_ones() <= moves_left[side] {
                    let share = WHOLE >> empty.count_ones();
                    open_lines.wins[side] |= if empty.is_power_of_two() { empty } else { 0 };
                    open_lines.danger += if side == 0 { share } else { 0 };
                    for cell in cells_of(empty) {
                        open_lines.shares[side][cell] += share;
                    }
                }
            }
        }
        open_lines
    }

    fn wins(
        &mut self,
        images: &Images,
        is_attackers_turn: bool,
        plies: u8,
        budget: &mut dyn Budget,
    ) -> Result<bool, Stop> {
        self.nodes += 1;
        let empty = !(images[0][0] | images[0][1]) & u64::MAX >> (MOST_CELLS - self.rules.area());
        let left = empty.count_ones().min(plies.into());
        let mover = usize::from(!is_attackers_turn);
        let plies = if left == empty.count_ones() { NO_LIMIT } else { plies };
        // 1. The table.
        let marks = *images.iter().min().expect("the board itself is one image");
        let known = self.known(marks, is_attackers_turn);
        if known.safe_for >= plies || (1..=plies).contains(&known.wins_within) {
            return Ok(known.safe_for < plies);
        }
        // 2. Lines that are one mark short, and the theorem.
        let open_lines = self.open_lines(images[0], [0, 1].map(|side| (left + u32::from(side == mover)) / 2));
        let blocked = if is_attackers_turn { 0 } else { open_lines.shares[0].into_iter().max().unwrap_or(0) };
        let is_safe = match self.restricted {
            // With every point forbidden the game is drawn.
            Some(1) => open_lines.danger == 0 || self.allowed(images[0], mover, empty).next().is_none(),
            _ => open_lines.danger - blocked < WHOLE / 2,
        };
        if open_lines.wins[mover] != 0 {
            return Ok(is_attackers_turn);
        } else if is_safe {
            return Ok(false);
        } else if open_lines.wins[1 - mover].count_ones() > 1 {
            return Ok(!is_attackers_turn);
        } else if budget.is_spent() {
            return Err(Stop::Budget);
        }
        // 3. The moves. A cell in no open line is as good as a pass, which only helps where a line can be too long.
        let open = if open_lines.wins[1 - mover] == 0 { empty } else { open_lines.wins[1 - mover] };
        let weighed = self
            .allowed(images[0], mover, open)
            .map(|cell| (4 * open_lines.shares[0][cell] + open_lines.shares[1][cell], cell));
        let mut moves: Vec<(u64, usize)> =
            weighed.filter(|&(weight, _)| weight > 0 || self.rules.is_exact_for(Player::First)).collect();
        moves.sort_unstable();
        let mut wins = !is_attackers_turn;
        while let Some((_, cell)) = moves.pop().filter(|_| wins != is_attackers_turn) {
            wins = self.wins(&self.marked(*images, mover, cell), !is_attackers_turn, left as u8 - 1, budget)?;
        }
        self.store(if wins { Entry { wins_within: left as u8, ..known } } else { Entry { safe_for: plies, ..known } });
        Ok(wins)
    }

    /// The two slots that a position may have.
    fn slots(&self, marks: [u64; 2]) -> [usize; 2] {
        let slot = FxBuildHasher.hash_one(marks) as usize % self.table.len();
        [slot & !1, slot | 1]
    }

    fn known(&self, marks: [u64; 2], is_attackers_turn: bool) -> Entry {
        let mut entries = self.slots(marks).into_iter().map(|slot| self.table[slot]);
        let restricted = self.restricted;
        let found = entries.find(|entry| {
            entry.marks == marks && entry.is_attackers_turn == is_attackers_turn && entry.restricted == restricted
        });
        found.unwrap_or(Entry { marks, is_attackers_turn, restricted, ..Entry::default() })
    }

    /// The first slot keeps the position with fewer marks, which took more work.
    fn store(&mut self, entry: Entry) {
        self.stores += 1;
        if self.stores > self.table.len() / 2 && 2 * self.table.len() <= self.most_entries {
            let bigger = vec![Entry::default(); 2 * self.table.len()];
            let old = std::mem::replace(&mut self.table, bigger);
            self.stores = 0;
            for entry in old.into_iter().filter(Entry::is_filled) {
                self.store(entry);
            }
        }
        let [first, second] = self.slots(entry.marks);
        let count = |entry: &Entry| (entry.marks[0] | entry.marks[1]).count_ones();
        let held = self.table[first];
        if held.is_filled() && count(&held) < count(&entry) {
            self.table[second] = entry;
        } else {
            self.table[first] = entry;
            self.table[second] = if held.marks == entry.marks { self.table[second] } else { held };
        }
    }
}

impl Entry {
    fn is_filled(&self) -> bool {
        self.wins_within > 0 || self.safe_for > 0
    }
}
