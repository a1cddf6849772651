//! The opening book of the 7 × 6 board: exact points of positions that are dear to solve.
//!
//! It is searched as it lies, so opening it costs nothing. `docs/connect4.md` has the layout.

mod code;
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
mod packing;
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
mod plan;
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
pub(crate) mod writer;

use std::borrow::Cow;

use super::{Connect4, Discs};
use crate::Error;
use crate::search::Score;
use code::{Code, MOST_DISCS};

const MAGIC: &[u8; 8] = b"plybook1";
/// The magic, a checksum of the rest in 4 bytes, the number of entries in 3, and the most discs in any.
const HEADER_BYTES: usize = 16;
const ENTRIES_PER_BLOCK: usize = 32;
/// A block's first code in 5 bytes, and its offset in 3.
const INDEX_BYTES: usize = 8;
const MOST_POINTS: i32 = 18;
const VALUES: u64 = 2 * MOST_POINTS as u64 + 1;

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
    bytes: Cow<'static, [u8]>,
    count: usize,
    most_discs: u32,
}

fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// 32-bit FNV-1a.
fn checksum(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |sum, &byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl Book {
    /// The book that comes with plytree. A browser build leaves it out, and fetches `assets/connect4.book`.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn built_in() -> Book {
        Book::trusting(Cow::Borrowed(include_bytes!("../../../../assets/connect4.book")))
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
        if bytes.len() < HEADER_BYTES || !bytes.starts_with(MAGIC) {
            return Err(Error::file("this is not an opening book of this version of plytree"));
        }
        let book = Book::trusting(bytes.into());
        let is_whole = u64::from(checksum(&book.bytes[12..])) == number(&book.bytes[8..12])
            && book.most_discs <= MOST_DISCS
            && book.bytes.len() >= book.entries_offset()
            && book.entries().filter(|&(code, _)| code < Code::END).count() == book.count;
        if is_whole { Ok(book) } else { Err(Error::file("the opening book is damaged")) }
    }

    /// The contents of its file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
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

    fn trusting(bytes: Cow<'static, [u8]>) -> Book {
        Book { count: number(&bytes[12..15]) as usize, most_discs: bytes[15].into(), bytes }
    }

    fn entries_offset(&self) -> usize {
        HEADER_BYTES + self.count.div_ceil(ENTRIES_PER_BLOCK) * INDEX_BYTES
    }

    fn index(&self) -> &[[u8; INDEX_BYTES]] {
        self.bytes[HEADER_BYTES..self.entries_offset()].as_chunks().0
    }

    fn block(&self, block: usize) -> impl Iterator<Item = (Code, i32)> {
        let (first, offset) = self.index()[block].split_at(5);
        let mut bytes = self.bytes.get(self.entries_offset() + number(offset) as usize..).unwrap_or_default().iter();
        let mut code = number(first);
        let next = move || {
            let mut step = 0;
            for (shift, &byte) in (0..56).step_by(7).zip(&mut bytes) {
                step |= u64::from(byte & 127) << shift;
                if byte < 128 {
                    code += step / VALUES;
                    return Some((Code(code), (step % VALUES) as i32 - MOST_POINTS));
                }
            }
            None
        };
        std::iter::from_fn(next).take(ENTRIES_PER_BLOCK)
    }

    fn entries(&self) -> impl Iterator<Item = (Code, i32)> {
        (0..self.index().len()).flat_map(|block| self.block(block))
    }

    #[inline(always)]
    pub(super) fn points(&self, own: u64, all: u64) -> Option<i32> {
        if all.count_ones() > self.most_discs { None } else { self.look_up(Code::new(own, all)) }
    }

    fn look_up(&self, wanted: Code) -> Option<i32> {
        let block = self.index().partition_point(|entry| number(&entry[..5]) <= wanted.0).checked_sub(1)?;
        self.block(block).find(|&(code, _)| code >= wanted).filter(|&(code, _)| code == wanted).map(|entry| entry.1)
    }
}
