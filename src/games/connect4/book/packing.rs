//! Lays a book's entries out as bytes.

use std::collections::BTreeMap;

use super::{Book, Code, ENTRIES_PER_BLOCK, MAGIC, MOST_POINTS, VALUES, checksum};

impl Book {
    pub(super) fn from_entries(entries: &BTreeMap<Code, i32>) -> Book {
        let mut index = Vec::new();
        let mut packed = Vec::new();
        let mut last = 0;
        for (place, (&Code(code), points)) in entries.iter().enumerate() {
            if place % ENTRIES_PER_BLOCK == 0 {
                index.extend((code | (packed.len() as u64) << 40).to_le_bytes());
                last = code;
            }
            let mut step = (code - last) * VALUES + (points + MOST_POINTS) as u64;
            while step >= 128 {
                packed.push(step as u8 | 128);
                step >>= 7;
            }
            packed.push(step as u8);
            last = code;
        }
        let most_discs = entries.keys().map(|code| code.discs().all.count_ones()).max().unwrap_or(0);
        let rest = [&(entries.len() as u32 | most_discs << 24).to_le_bytes()[..], &index, &packed].concat();
        Book::trusting([&MAGIC[..], &checksum(&rest).to_le_bytes(), &rest].concat().into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_the_built_in_book_again_gives_its_bytes_and_finds_just_its_positions() {
        let built_in = Book::built_in();
        let mut entries: BTreeMap<Code, i32> = built_in.entries().collect();
        assert_eq!(Book::from_entries(&entries).bytes(), built_in.bytes());
        entries.retain(|code, _| code.0 % 3 == 0);
        let thinned = Book::from_bytes(Book::from_entries(&entries).bytes().to_vec()).unwrap();
        for (code, points) in built_in.entries() {
            assert_eq!(Code::of(&code.discs()), code);
            assert_eq!(thinned.look_up(code), (code.0 % 3 == 0).then_some(points));
        }
    }
}
