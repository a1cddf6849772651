//! The network that judges positions and moves at five in a row.
//!
//! Each window has a row of features. An empty cell's are the rectified sum of its four windows', and the board's are
//! the sum of its empty cells'. One hidden layer makes of those the chance of winning, and the weights by which a cell's
//! features give its priority. Looking up lines and updating only what a stone changes are ideas from Jin, Duan and
//! Hang, "Rapfi: Distilling Efficient Neural Network for the Game of Gomoku" (arXiv 2503.13178).

pub mod row;
mod sight;
pub mod windows;

use std::fmt;
use std::sync::LazyLock;

use row::{LANES, Row};
pub use sight::Sight;
use wide::i16x32;
use windows::{TRAITS, Traits, WINDOWS, Windows};

use super::shapes::THREATS;
use super::spots::RELATIONS;
use crate::Mnk;

// Where each kind of row begins. The traits' are first.
/// From each of the board's features to the hidden layer.
pub const HIDDEN: usize = TRAITS;
/// From each threat at hand to the hidden layer.
pub const PRESENCE: usize = HIDDEN + LANES;
pub const HIDDEN_BIAS: usize = PRESENCE + 4 * THREATS;
pub const VALUE_OF_HIDDEN: usize = HIDDEN_BIAS + 1;
pub const VALUE_OF_BOARD: usize = VALUE_OF_HIDDEN + 1;
/// From each hidden unit to the weights of a cell's features.
pub const TASTE: usize = VALUE_OF_BOARD + 1;
pub const TASTE_BIAS: usize = TASTE + LANES;
/// What is added to those weights, by where the cell is from each side's last move.
pub const NEARNESS: usize = TASTE_BIAS + 1;
/// A number for each kind of nearness, and then one for having the move.
pub const BIASES: usize = NEARNESS + NEARNESSES;
pub const ROWS: usize = BIASES + 1;
pub const NEARNESSES: usize = 2 * RELATIONS;

/// These keep the sums of many cells and of many units near one.
pub const BOARD_SHARE: f32 = 0.125;
pub const TASTE_SHARE: f32 = 0.25;
/// A file holds whole numbers of these parts.
const FILE_PARTS: f32 = 512.0;
const FEATURE_PARTS: f32 = 64.0;
const TASTE_PARTS: f32 = 256.0;

pub static ALL_WINDOWS: LazyLock<Windows> = LazyLock::new(Windows::new);

/// The game that it learns on.
pub fn standard_rules() -> Mnk {
    Mnk::new(15, 15, 5).expect("these are Gomoku's rules")
}

/// Features are as the first player of `traits` sees them.
pub fn features(rows: &[Row], traits: Traits) -> Row {
    let [own, other] = traits.map(|[pattern, shapes]| rows[usize::from(pattern)] + rows[usize::from(shapes)]);
    own + other.flipped()
}

/// `board` is the sum of the cells' features, as the player to move sees them, times [`BOARD_SHARE`].
pub fn hidden(rows: &[Row], board: &Row, presences: impl Iterator<Item = usize>) -> Row {
    let mut sum = rows[HIDDEN_BIAS];
    for presence in presences {
        sum += rows[PRESENCE + presence];
    }
    for (row, &feature) in rows[HIDDEN..].iter().zip(board.numbers()) {
        sum += *row * feature;
    }
    sum.rectified()
}

/// The logarithm of the odds that the player to move wins.
pub fn value(rows: &[Row], board: &Row, hidden: &Row) -> f32 {
    rows[BIASES].numbers()[NEARNESSES] + rows[VALUE_OF_BOARD].dot(*board) + rows[VALUE_OF_HIDDEN].dot(*hidden)
}

/// What the features of a move are worth in this position.
pub fn taste(rows: &[Row], hidden: &Row) -> Row {
    let mut sum = Row::default();
    for (row, &unit) in rows[TASTE..].iter().zip(hidden.numbers()) {
        sum += *row * unit;
    }
    sum * TASTE_SHARE + rows[TASTE_BIAS]
}

pub struct Network {
    pub rows: Vec<Row>,
    /// Each window's features, X's view first.
    codebook: Vec<i16x32>,
    /// For X to move and for O.
    nearness: [[i16x32; NEARNESSES]; 2],
}

impl Network {
    pub const NUMBERS: usize = ROWS * LANES;

    /// There are [`NUMBERS`](Network::NUMBERS) of them.
    pub fn from_numbers(numbers: &[i16]) -> Network {
        let row = |numbers: &[i16; LANES]| Row::new(numbers.map(f32::from)) * FILE_PARTS.recip();
        let rows: Vec<Row> = numbers.as_chunks().0.iter().map(row).collect();
        let mut codebook = vec![i16x32::ZERO; WINDOWS];
        for (entry, traits) in codebook.iter_mut().zip(&ALL_WINDOWS.traits) {
            *entry = traits.map_or(*entry, |traits| features(&rows, traits).rounded(FEATURE_PARTS));
        }
        let views = [|row: Row| row, Row::flipped];
        let nearness = views.map(|view| std::array::from_fn(|kind| view(rows[NEARNESS + kind]).rounded(TASTE_PARTS)));
        Network { rows, codebook, nearness }
    }

    /// As a file holds them.
    pub fn to_numbers(rows: &[Row]) -> Vec<i16> {
        rows.iter().flat_map(|row| row.rounded(FILE_PARTS).to_array()).collect()
    }
}

impl fmt::Display for Network {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |numbers: &[i16]| numbers.iter().map(i16::to_string).collect::<Vec<String>>().join(" ");
        Network::to_numbers(&self.rows).chunks(LANES).try_for_each(|numbers| writeln!(formatter, "{}", line(numbers)))
    }
}
