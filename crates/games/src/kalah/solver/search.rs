//! Proves whether the mover gets so many of the seeds still in play. The stores do not change that, so only the pits are
//! a position, as in Irving, Donkers and Uiterwijk's "Solving Kalah".

use plytree_core::search::Budget;

use super::book::Chapter;
use super::endings::Endings;
use super::lookahead::Lookahead;
use super::network::PER_SEED;
use crate::kalah::MOST_PITS;
use crate::kalah::sowing::{Pits, Sown, filled, seeds_in};
use crate::margins::table::{Packed, Table};

/// A node is too quick for the budget to be asked about each.
pub const NODES_PER_QUESTION: u64 = 4;
/// No opening of the book has fewer seeds.
pub const FEWEST_BOOK_SEEDS: i32 = 38;
/// From so many seeds on, the order of the moves is worth a look ahead, and one more move of it for each few seeds.
const SEEDS_TO_LOOK: i32 = 32;
const SEEDS_PER_MOVE: i32 = 4;
const LONGEST_LOOK: i32 = 3;

// A proof needs a move that is good enough and has few positions below it. These are in sixteenths of a seed.
/// Beyond this margin over its goal, more counts for little.
const SAFE: i32 = 44;
const PER_SEED_STORED: i32 = 16;
const FOR_EXTRA_TURN: i32 = 54;
const PER_REPLY: i32 = -8;

/// Bounds on the seeds that the mover gets.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub least: i32,
    pub most: i32,
    /// The pit that gets `least`, if that is more than 0.
    pub best: u8,
    /// The logarithm of the nodes that it took.
    pub work: u32,
}

impl Packed for Entry {
    const NODES_PER_BUCKET: u64 = 2;

    #[inline(always)]
    fn packed(self) -> u32 {
        self.least as u32 | (self.most as u32) << 8 | u32::from(self.best) << 16 | self.work << 20
    }

    #[inline(always)]
    fn unpacked(data: u32) -> Entry {
        Entry {
            least: (data & 0xff) as i32,
            most: (data >> 8 & 0xff) as i32,
            best: (data >> 16 & 7) as u8,
            work: data >> 20 & 63,
        }
    }

    #[inline(always)]
    fn with_news(self, news: Entry) -> Entry {
        Entry {
            least: self.least.max(news.least),
            most: self.most.min(news.most),
            best: if news.least > self.least { news.best } else { self.best },
            work: self.work.max(news.work),
        }
    }
}

pub struct Search<'a> {
    pub lookahead: Lookahead<'a>,
    pub book: Option<&'a Chapter>,
    pub endings: &'a Endings,
    pub table: &'a Table<Entry>,
    pub budget: &'a mut dyn Budget,
    pub nodes: u64,
    /// It stops here too, so that the tables can grow.
    pub most_nodes: u64,
    pub is_spent: bool,
}

/// Bounds on what a move gets its player, from those on what the next player to move gets.
#[inline(always)]
fn before(sown: Sown, seeds: i32, least: i32, most: i32) -> (i32, i32) {
    if sown.moves_again { (sown.gain + least, sown.gain + most) } else { (seeds - most, seeds - least) }
}

impl Search<'_> {
    #[inline(always)]
    fn known(&self, pits: Pits, seeds: i32) -> Option<Entry> {
        if seeds >= FEWEST_BOOK_SEEDS
            && let Some(opening) = self.book.and_then(|book| book.opening(pits))
        {
            return Some(Entry { least: opening.gain.into(), most: opening.gain.into(), best: opening.best, work: 0 });
        }
        self.table.get([pits.own, pits.other])
    }

    /// At least `goal` with a move that gets it, or else less than `goal` and no less than any move gets.
    /// `None` if it must stop. The game goes on, and `seeds` are in play.
    pub fn reaches(&mut self, pits: Pits, seeds: i32, goal: i32) -> Option<(i32, u8)> {
        let nodes_before = self.nodes;
        self.nodes += 1;
        let entry = self.known(pits, seeds).unwrap_or(Entry { least: 0, most: seeds, best: 0, work: 0 });
        if entry.least >= goal {
            return Some((entry.least, entry.best));
        } else if entry.most < goal {
            return Some((entry.most, 0));
        }

        // 1. Settle the moves that need no search.
        let mut open = [(0, Sown::default()); MOST_PITS as usize];
        let mut count = 0;
        let mut most = 0;
        for pit in pits.moves() {
            let sown = self.lookahead.sowing.sow(pits, pit);
            let next = sown.next();
            let gain = if sown.gain >= goal {
                sown.gain
            } else if sown.pits.is_over() {
                sown.gain + seeds_in(sown.pits.own)
            } else if seeds - sown.gain <= self.endings.seeds {
                let gain = self.endings.gain(next);
                before(sown, seeds, gain, gain).0
            } else {
                self.table.prefetch([next.own, next.other]);
                open[count] = (pit, sown);
                count += 1;
                continue;
            };
            if gain >= goal {
                return Some((gain, pit));
            }
            most = most.max(gain);
        }
        // 2. Rank the others while their entries arrive. An item of `order` is a move's promise, above its place in `open`.
        let mut order = [i32::MIN; MOST_PITS as usize];
        for (place, &(pit, sown)) in open[..count].iter().enumerate() {
            let is_favoured = count == 1 || (entry.least > 0 && pit == entry.best);
            order[place] = if is_favoured { 1 << 20 } else { self.promise(sown, seeds, goal) } << 3 | place as i32;
        }
        let mut found = None;
        for (place, &(pit, sown)) in open[..count].iter().enumerate() {
            let Some(next) = self.known(sown.next(), seeds - sown.gain) else { continue };
            let (at_least, at_most) = before(sown, seeds, next.least, next.most);
            if at_least >= goal {
                found = Some((at_least, pit));
                break;
            } else if at_most < goal {
                most = most.max(at_most);
                order[place] = i32::MIN;
            }
        }
        // 3. Search them.
        while found.is_none()
            && let first = order.into_iter().fold(i32::MIN, i32::max)
            && first > i32::MIN
        {
            order[first as usize % 8] = i32::MIN;
            let (pit, sown) = open[first as usize % 8];
            let next_goal = if sown.moves_again { goal - sown.gain } else { seeds - goal + 1 };
            let (next, _) = self.reaches(sown.next(), seeds - sown.gain, next_goal)?;
            let (gain, _) = before(sown, seeds, next, next);
            most = most.max(gain);
            found = (gain >= goal).then_some((gain, pit));
        }

        let work = (self.nodes - nodes_before).ilog2();
        let news = match found {
            Some((least, best)) => Entry { least, best, work, ..entry },
            None => Entry { most, work, ..entry },
        };
        self.table.put([pits.own, pits.other], news);
        // It stops only once it has stored something, so that any budget makes progress.
        if nodes_before.is_multiple_of(NODES_PER_QUESTION) {
            self.is_spent = self.budget.is_spent();
        }
        (!self.is_spent && self.nodes < self.most_nodes).then_some(found.unwrap_or((most, 0)))
    }

    #[inline(always)]
    fn promise(&mut self, sown: Sown, seeds: i32, goal: i32) -> i32 {
        let moves = ((seeds - SEEDS_TO_LOOK + SEEDS_PER_MOVE) / SEEDS_PER_MOVE).clamp(0, LONGEST_LOOK);
        let spare = self.lookahead.after(sown, moves as u32) - PER_SEED * (2 * goal - 1 - seeds);
        spare.min(SAFE + (spare - SAFE) / 4)
            + PER_SEED_STORED * sown.gain
            + FOR_EXTRA_TURN * i32::from(sown.moves_again)
            + PER_REPLY * seeds_in(filled(sown.pits.other) >> 7)
    }
}
