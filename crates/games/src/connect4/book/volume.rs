//! One file of a book. It is searched as it lies, so opening it costs nothing. `docs/connect4.md` has the layout.

use std::borrow::Cow;
use std::collections::BTreeMap;

use plytree_core::Error;

use super::code::{Code, MOST_DISCS};

const MAGIC: &[u8; 8] = b"plybook1";
/// The magic, a checksum of the rest in 4 bytes, the number of entries in 3, and the most discs in any.
const HEADER_BYTES: usize = 16;
const ENTRIES_PER_BLOCK: usize = 32;
/// A block's first code in 5 bytes, and its offset in 3.
const INDEX_BYTES: usize = 8;
const MOST_POINTS: i32 = 18;
const VALUES: u64 = 2 * MOST_POINTS as u64 + 1;

#[derive(Clone)]
pub struct Volume {
    bytes: Cow<'static, [u8]>,
    count: usize,
    pub most_discs: u32,
}

fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// 32-bit FNV-1a.
fn checksum(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |sum, &byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl Volume {
    pub fn trusting(bytes: Cow<'static, [u8]>) -> Volume {
        Volume { count: number(&bytes[12..15]) as usize, most_discs: bytes[15].into(), bytes }
    }

    pub fn checked(bytes: Vec<u8>) -> Result<Volume, Error> {
        if bytes.len() < HEADER_BYTES || !bytes.starts_with(MAGIC) {
            return Err(Error::file("this is not an opening book of this version of plytree"));
        }
        let volume = Volume::trusting(bytes.into());
        let is_whole = u64::from(checksum(&volume.bytes[12..])) == number(&volume.bytes[8..12])
            && volume.most_discs <= MOST_DISCS
            && volume.bytes.len() >= volume.entries_offset()
            && volume.entries().filter(|&(code, _)| code < Code::END).count() == volume.count;
        if is_whole { Ok(volume) } else { Err(Error::file("the opening book is damaged")) }
    }

    pub fn from_entries(entries: &BTreeMap<Code, i32>) -> Volume {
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
        Volume::trusting([&MAGIC[..], &checksum(&rest).to_le_bytes(), &rest].concat().into())
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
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

    pub fn entries(&self) -> impl Iterator<Item = (Code, i32)> {
        (0..self.index().len()).flat_map(|block| self.block(block))
    }

    pub fn look_up(&self, wanted: Code) -> Option<i32> {
        let block = self.index().partition_point(|entry| number(&entry[..5]) <= wanted.0).checked_sub(1)?;
        let (code, points) = self.block(block).find(|&(code, _)| code >= wanted)?;
        (code == wanted).then_some(points)
    }
}
