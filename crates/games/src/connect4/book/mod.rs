//! The opening book of the 7 × 6 board: exact points of positions that are dear to solve.

pub mod code;
mod volume;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use code::Code;
use plytree_core::Error;
use plytree_core::search::Score;
use volume::Volume;

use super::{Connect4, Discs};

/// Positions of Connect Four on 7 × 6 whose values were proven beforehand.
///
/// ```
/// use plytree::games::connect4::{Book, Connect4};
/// use plytree::search::Score;
///
/// assert_eq!(Book::built_in().score(&Connect4::standard().start()), Some(Score::Win(41)));
/// ```
#[derive(Clone)]
pub struct Book {
    /// No two have a position in common.
    volumes: Vec<Volume>,
    most_discs: u32,
    /// Several volumes as one, once that is asked for.
    merged: OnceLock<Volume>,
}

impl Book {
    /// The book that comes with plytree. A browser build leaves it out, and fetches its two files.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn built_in() -> Book {
        let first: &[u8] = include_bytes!("../../../assets/connect4.book");
        let rest: &[u8] = include_bytes!("../../../assets/connect4-rest.book");
        Book::of(vec![Volume::trusting(first.into()), Volume::trusting(rest.into())])
    }

    /// The built-in book, where there is one.
    pub(crate) fn at_hand() -> Option<Book> {
        #[cfg(not(target_arch = "wasm32"))]
        return Some(Book::built_in());
        #[cfg(target_arch = "wasm32")]
        None
    }

    /// Reads a file that `plytree book generate` wrote.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Book, Error> {
        Ok(Book::of(vec![Volume::checked(bytes)?]))
    }

    /// The whole book as one file.
    pub fn bytes(&self) -> &[u8] {
        match &self.volumes[..] {
            [only] => only.bytes(),
            _ => self.merged.get_or_init(|| Volume::from_entries(&self.entries().collect())).bytes(),
        }
    }

    /// A position's exact score, if the book has it.
    pub fn score(&self, discs: &Discs) -> Option<Score> {
        let points = self.points(discs.own as u64, discs.all as u64)?;
        Some(Connect4::standard().score(discs, points))
    }

    /// Every position with its score. Of two mirror images it has one.
    pub fn positions(&self) -> impl Iterator<Item = (Discs, Score)> {
        self.entries().map(|(code, points)| (code.discs(), Connect4::standard().score(&code.discs(), points)))
    }

    /// With the book that it was written beyond, if there is one.
    pub fn after(self, first: Option<&Book>) -> Book {
        Book::of(first.into_iter().flat_map(|first| first.volumes.clone()).chain(self.volumes).collect())
    }

    /// Of its files together.
    pub fn size(&self) -> usize {
        self.volumes.iter().map(|volume| volume.bytes().len()).sum()
    }

    fn of(volumes: Vec<Volume>) -> Book {
        let most_discs = volumes.iter().map(|volume| volume.most_discs).max().unwrap_or(0);
        Book { volumes, most_discs, merged: OnceLock::new() }
    }

    /// A book of one volume, with these points.
    pub fn from_entries(entries: &BTreeMap<Code, i32>) -> Book {
        Book::of(vec![Volume::from_entries(entries)])
    }

    /// Every position's code with its [points](Connect4::points).
    pub fn entries(&self) -> impl Iterator<Item = (Code, i32)> {
        self.volumes.iter().flat_map(Volume::entries)
    }

    #[inline(always)]
    pub(super) fn points(&self, own: u64, all: u64) -> Option<i32> {
        if all.count_ones() > self.most_discs { None } else { self.look_up(own, all) }
    }

    fn look_up(&self, own: u64, all: u64) -> Option<i32> {
        let code = Code::new(own, all);
        let discs = all.count_ones();
        self.volumes.iter().filter(|volume| discs <= volume.most_discs).find_map(|volume| volume.look_up(code))
    }

    /// The points that a position has at least, since no move gives its player more than the book says they had.
    pub(super) fn least_points(&self, own: u64, all: u64) -> Option<i32> {
        let last_moves = all & !(all >> 1) & !own;
        let cells = (0..7).map(|column| last_moves & 63 << (7 * column)).filter(|&cell| cell != 0);
        cells.filter_map(|cell| self.points(own ^ all ^ cell, all ^ cell)).min().map(|points| -points)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packed(entries: &BTreeMap<Code, i32>) -> Book {
        Book::from_bytes(Volume::from_entries(entries).bytes().to_vec()).unwrap()
    }

    fn points(book: &Book, code: Code) -> Option<i32> {
        book.points(code.discs().own as u64, code.discs().all as u64)
    }

    #[test]
    fn packing_a_built_in_volume_again_gives_its_bytes() {
        for volume in Book::built_in().volumes {
            assert!(packed(&volume.entries().collect()).bytes() == volume.bytes());
        }
    }

    #[test]
    fn each_volume_finds_just_its_positions_and_two_together_are_the_whole() {
        let all: BTreeMap<Code, i32> = Book::built_in().entries().step_by(7).collect();
        let is_first = |code: Code| code.0.is_multiple_of(3) && code.discs().all.count_ones() < 11;
        let (first, rest) = all.iter().partition(|&(&code, _)| is_first(code));
        let (first, whole) = (packed(&first), packed(&rest).after(Some(&packed(&first))));
        for (&code, &listed) in &all {
            assert_eq!(points(&first, code), is_first(code).then_some(listed));
            assert_eq!(points(&whole, code), Some(listed));
        }
        assert!(whole.bytes() == packed(&all).bytes());
    }

    #[test]
    fn the_built_in_book_has_each_position_once_within_4_mib() {
        let book = Book::built_in();
        let [first, rest] = &book.volumes[..] else { panic!("two volumes") };
        assert!(first.bytes().len() <= 1 << 20 && first.bytes().len() + rest.bytes().len() <= 4 << 20);
        assert!(rest.entries().all(|(code, _)| first.look_up(code).is_none()));
    }

    /// The count of tight bounds shows that the book is really checked against itself.
    #[test]
    fn no_position_of_the_built_in_book_has_less_than_those_before_it_leave() {
        let book = Book::built_in();
        let mut tight = 0;
        for (code, points) in book.entries() {
            let least = book.least_points(code.discs().own as u64, code.discs().all as u64);
            assert!(least <= Some(points), "{code:?}");
            tight += usize::from(least == Some(points));
        }
        assert!(tight > 100_000, "{tight}");
    }
}
