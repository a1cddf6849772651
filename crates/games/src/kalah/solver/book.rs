//! What is worked out beforehand for six pits, under each rule for the capture: the network, and proven openings.
//!
//! The file is `plykala1`, and then a chapter without the empty capture and one with it. A chapter is the network's weights,
//! the number of openings, and the openings in rising order. Numbers have their lowest byte first.

use std::sync::Arc;

use plytree_core::Error;

use super::network::{Network, PITS};
use crate::kalah::sowing::Pits;

const MAGIC: &[u8] = b"plykala1";
const SIDE_BYTES: usize = PITS as usize;
pub const OPENING_BYTES: usize = 2 * SIDE_BYTES + 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Opening {
    pub pits: Pits,
    /// The seeds that the mover gets with perfect play.
    pub gain: u8,
    pub best: u8,
}

impl Opening {
    /// The mover's pits, the opponent's, the gain and the move.
    pub fn to_bytes(self) -> Vec<u8> {
        let [own, other] = [self.pits.own, self.pits.other].map(u64::to_le_bytes);
        [&own[..SIDE_BYTES], &other[..SIDE_BYTES], &[self.gain, self.best]].concat()
    }

    pub fn from_bytes(bytes: &[u8; OPENING_BYTES]) -> Opening {
        let side = |start: usize| {
            bytes[start..][..SIDE_BYTES].iter().rev().fold(0, |side, &seeds| side << 8 | u64::from(seeds))
        };
        Opening {
            pits: Pits { own: side(0), other: side(SIDE_BYTES) },
            gain: bytes[2 * SIDE_BYTES],
            best: bytes[2 * SIDE_BYTES + 1],
        }
    }
}

#[derive(Clone)]
pub struct Chapter {
    pub network: Network,
    /// In rising order.
    pub openings: Vec<Opening>,
}

impl Chapter {
    pub fn opening(&self, pits: Pits) -> Option<Opening> {
        self.openings.binary_search_by_key(&pits, |opening| opening.pits).ok().map(|index| self.openings[index])
    }

    /// Takes its bytes off the front.
    fn read(bytes: &mut &[u8]) -> Option<Arc<Chapter>> {
        let weights = bytes.split_off(..2 * Network::WEIGHTS)?;
        let count = u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?) as usize;
        let openings = bytes.split_off(..count.checked_mul(OPENING_BYTES)?)?;
        let network = Network::new(weights.as_chunks().0.iter().copied().map(i16::from_le_bytes));
        Some(Arc::new(Chapter { network, openings: openings.as_chunks().0.iter().map(Opening::from_bytes).collect() }))
    }
}

/// By whether the game has the empty capture.
#[derive(Clone)]
pub struct Book(pub [Arc<Chapter>; 2]);

impl Book {
    /// Outside a browser, the one that comes with plytree.
    pub fn at_hand() -> Option<Book> {
        #[cfg(not(target_arch = "wasm32"))]
        {
            static BUILT_IN: std::sync::LazyLock<Option<Book>> =
                std::sync::LazyLock::new(|| Book::from_bytes(include_bytes!("../../../assets/kalah.book")).ok());
            BUILT_IN.clone()
        }
        #[cfg(target_arch = "wasm32")]
        None
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Book, Error> {
        let mut rest = bytes.strip_prefix(MAGIC).ok_or_else(|| Error::file("it is not a book of Kalah"))?;
        match [Chapter::read(&mut rest), Chapter::read(&mut rest)] {
            [Some(without), Some(with)] if rest.is_empty() => Ok(Book([without, with])),
            _ => Err(Error::file("the book is cut short, or has something after it")),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        for chapter in &self.0 {
            bytes.extend(chapter.network.weights().iter().flat_map(|weight| weight.to_le_bytes()));
            bytes.extend((chapter.openings.len() as u32).to_le_bytes());
            bytes.extend(chapter.openings.iter().flat_map(|opening| opening.to_bytes()));
        }
        bytes
    }
}
