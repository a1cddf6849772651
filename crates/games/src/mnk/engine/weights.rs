//! The numbers by which the engine judges positions and moves. `plytree weights` fits them to its own games.
//!
//! A cell is worth the sum of a weight for each of the six pairs among its four shapes.

use std::fmt;

use plytree_core::Error;

use super::shapes::{Code, SHAPES, THREATS, shapes_of};
use super::spots::RELATIONS;

const PAIRS: usize = SHAPES * (SHAPES + 1) / 2;
/// A position's weights are this much finer than its score.
pub const FINE: i32 = 16;

// Where each kind of weight begins. Each comes twice: for the player to move, and then for the other.
pub const VALUE: usize = 0;
/// For having one cell of a threat, and for having two.
pub const PRESENCE: usize = VALUE + 2 * PAIRS;
pub const TEMPO: usize = PRESENCE + 4 * THREATS;
pub const PRIORITY: usize = TEMPO + 1;
/// For where a move is from each side's last.
pub const NEARNESS: usize = PRIORITY + 2 * PAIRS;
pub const COUNT: usize = NEARNESS + 2 * RELATIONS;

#[derive(Clone, Debug, PartialEq)]
pub struct Weights(pub Vec<i16>);

/// The places of a cell's weights of one kind. Two dead shapes have none, so a stone can have the code 0.
pub fn places(kind: usize, is_movers: bool, code: Code) -> impl Iterator<Item = usize> {
    let shapes = shapes_of(code);
    let pairs = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].into_iter().map(move |(one, other)| {
        let low = shapes[one].min(shapes[other]);
        let high = shapes[one].max(shapes[other]);
        high * (high + 1) / 2 + low
    });
    pairs.filter(|&pair| pair > 0).map(move |pair| kind + pair + if is_movers { 0 } else { PAIRS })
}

impl Weights {
    pub fn built_in() -> Weights {
        Weights::read(include_str!("../../../assets/gomoku.weights")).expect("the embedded weights are sound")
    }

    pub fn read(text: &str) -> Result<Weights, Error> {
        let number = |word: &str| word.parse().ok().filter(|number: &i16| number.unsigned_abs() <= 5000);
        let numbers = text.split_whitespace().map(number).collect::<Option<Vec<i16>>>();
        let wanted = || Error::file(format!("weights are {COUNT} whole numbers from -5000 to 5000"));
        numbers.filter(|numbers| numbers.len() == COUNT).map(Weights).ok_or_else(wanted)
    }

    pub fn sum(&self, kind: usize, is_movers: bool, code: Code) -> i16 {
        places(kind, is_movers, code).map(|place| self.0[place]).sum()
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |numbers: &[i16]| numbers.iter().map(i16::to_string).collect::<Vec<String>>().join(" ");
        self.0.chunks(SHAPES).try_for_each(|numbers| writeln!(formatter, "{}", line(numbers)))
    }
}
