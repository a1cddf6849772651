//! The trained evaluation of the 8 × 8 board: a sum of weights, which change as the board fills.
//!
//! The file is `plyothl1`, and then a signed byte in eighths of a disc for each weight of each anchor.

use std::sync::{Arc, LazyLock, OnceLock};

use plytree_core::Error;

use super::patterns::{FILLINGS, Fillings, PATTERNS, weight_numbers};
use crate::othello::{Board, Othello};

const MAGIC: &[u8] = b"plyothl1";
/// A weight is kept for so many moments of the game, and goes in a straight line between them.
pub const ANCHORS: usize = 6;
const FIRST_ANCHOR_EMPTIES: f32 = 6.0;
const EMPTIES_BETWEEN_ANCHORS: f32 = 10.0;
/// So many numbers of empty cells share a table, so that a search needs few.
const EMPTIES_PER_STAGE: u32 = 4;
const STAGES: usize = 16;
pub const PER_DISC: i32 = 8;

/// After the patterns' weights come these, for each side's number of moves and for the number of empty cells.
const MOST_MOVES: usize = 24;
const OWN_MOVES: usize = 0;
const OTHER_MOVES: usize = MOST_MOVES;
const EMPTIES: usize = 2 * MOST_MOVES;
const COUNTS: usize = EMPTIES + 64;
const PLACES: usize = FILLINGS + COUNTS;
/// How many weights a position's sum has.
pub const TERMS: usize = PATTERNS + 3;

/// For each place of a stage's table, the number of its weight.
static NUMBERS: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let mut numbers = weight_numbers();
    let first_count = numbers.iter().max().map_or(0, |last| last + 1);
    numbers.extend((first_count..).take(COUNTS));
    numbers
});

/// All that the evaluation asks about a position.
pub struct Features<'a> {
    pub fillings: &'a Fillings,
    pub own_moves: u32,
    pub other_moves: u32,
    pub empties: u32,
}

/// The weights whose sum is a position's estimate.
pub fn weights_of(board: &Board) -> [u32; TERMS] {
    let game = Othello::standard();
    let features = Features {
        fillings: &Fillings::of(board.discs),
        own_moves: game.places(board.discs).count_ones(),
        other_moves: game.places(board.discs.passed()).count_ones(),
        empties: game.empty_cells(board),
    };
    let numbers = &NUMBERS[..];
    let counts = features.count_places();
    std::array::from_fn(|term| {
        numbers[if term < PATTERNS { features.fillings.place(term) } else { counts[term - PATTERNS] }]
    })
}

impl Features<'_> {
    #[inline(always)]
    fn count_places(&self) -> [usize; 3] {
        [
            FILLINGS + OWN_MOVES + (self.own_moves as usize).min(MOST_MOVES - 1),
            FILLINGS + OTHER_MOVES + (self.other_moves as usize).min(MOST_MOVES - 1),
            FILLINGS + EMPTIES + self.empties as usize % 64,
        ]
    }
}

/// The anchor at or before a number of empty cells, and the share of the one after it.
pub fn anchors_of(empties: u32) -> (usize, f32) {
    let middle = (empties / EMPTIES_PER_STAGE * EMPTIES_PER_STAGE) as f32 + (EMPTIES_PER_STAGE - 1) as f32 / 2.0;
    let place = ((middle - FIRST_ANCHOR_EMPTIES) / EMPTIES_BETWEEN_ANCHORS).clamp(0.0, (ANCHORS - 1) as f32);
    let anchor = (place as usize).min(ANCHORS - 2);
    (anchor, place - anchor as f32)
}

pub struct Weights {
    anchors: Vec<[i8; ANCHORS]>,
    /// Each is worked out when it is first needed.
    stages: [OnceLock<Box<[i8; PLACES]>>; STAGES],
}

impl Weights {
    /// Outside a browser, those that come with plytree.
    pub fn at_hand() -> Option<Arc<Weights>> {
        #[cfg(not(target_arch = "wasm32"))]
        {
            static BUILT_IN: LazyLock<Option<Arc<Weights>>> = LazyLock::new(|| {
                Weights::from_bytes(include_bytes!("../../../assets/othello.patterns")).ok().map(Arc::new)
            });
            BUILT_IN.clone()
        }
        #[cfg(target_arch = "wasm32")]
        None
    }

    /// How many weights an anchor has.
    pub fn count() -> usize {
        NUMBERS[PLACES - 1] as usize + 1
    }

    /// `anchors` has [`count`](Weights::count) rows.
    pub fn new(anchors: Vec<[i8; ANCHORS]>) -> Weights {
        Weights { anchors, stages: Default::default() }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, Error> {
        let weights = bytes.strip_prefix(MAGIC).ok_or_else(|| Error::file("it is not a file of Othello's weights"))?;
        if weights.len() != ANCHORS * Weights::count() {
            return Err(Error::file("its weights are cut short, or have something after them"));
        }
        Ok(Weights::new(bytemuck::cast_slice(weights).to_vec()))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [MAGIC, bytemuck::cast_slice(&self.anchors)].concat()
    }

    #[cold]
    fn stage(&self, empties: u32) -> Box<[i8; PLACES]> {
        let (anchor, share) = anchors_of(empties);
        let share = (256.0 * share) as i32;
        let between = |&number: &u32| {
            let weight = &self.anchors[number as usize];
            ((i32::from(weight[anchor]) * (256 - share) + i32::from(weight[anchor + 1]) * share + 128) >> 8) as i8
        };
        NUMBERS.iter().map(between).collect::<Box<[i8]>>().try_into().expect("each place has a number")
    }

    /// The final lead of the player to move, in eighths of a disc.
    #[inline(always)]
    pub fn estimate(&self, features: &Features) -> i32 {
        let stage = &self.stages[(features.empties / EMPTIES_PER_STAGE) as usize % STAGES];
        let table = stage.get_or_init(|| self.stage(features.empties));
        let mut sum = 0;
        for pattern in 0..PATTERNS {
            sum += i32::from(table[features.fillings.place(pattern)]);
        }
        for place in features.count_places() {
            sum += i32::from(table[place]);
        }
        sum
    }
}
