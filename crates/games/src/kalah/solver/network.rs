//! A small network that guesses the mover's lead from the seeds still in play, on six pits. It orders the proofs' moves.

use wide::{i16x8, i32x4};

use crate::kalah::sowing::Pits;

pub const PITS: u8 = 6;
pub const HIDDEN: usize = 64;
/// A fuller pit counts as one of 31 seeds.
const COUNTS: usize = 32;
/// One for each number of seeds in each pit.
pub const INPUTS: usize = 2 * PITS as usize * COUNTS;
/// What a weight of 1 is stored as.
pub const UNIT: f32 = 256.0;
/// An estimate is in sixteenths of a seed.
pub const PER_SEED: i32 = 16;

type Row = [i16x8; HIDDEN / 8];

/// A row of weights for each input, and then one for the output.
#[derive(Clone)]
pub struct Network(Box<[Row; INPUTS + 1]>);

#[inline(always)]
pub fn inputs(pits: Pits) -> [usize; 2 * PITS as usize] {
    let mut inputs = [0; 2 * PITS as usize];
    for (pit, input) in inputs.iter_mut().enumerate() {
        let side = if pit < PITS as usize { pits.own } else { pits.other };
        *input = pit * COUNTS + usize::from((side >> (8 * (pit % PITS as usize))) as u8).min(COUNTS - 1);
    }
    inputs
}

impl Network {
    pub const WEIGHTS: usize = (INPUTS + 1) * HIDDEN;

    /// It takes [`WEIGHTS`](Network::WEIGHTS) of them.
    pub fn new(weights: impl Iterator<Item = i16>) -> Network {
        let mut rows = Box::new([[i16x8::ZERO; HIDDEN / 8]; INPUTS + 1]);
        for (place, weight) in bytemuck::cast_slice_mut(&mut rows[..]).iter_mut().zip(weights) {
            *place = weight;
        }
        Network(rows)
    }

    pub fn weights(&self) -> &[i16] {
        bytemuck::cast_slice(&self.0[..])
    }

    #[inline(always)]
    pub fn estimate(&self, pits: Pits) -> i32 {
        let mut hidden = [i16x8::ZERO; HIDDEN / 8];
        for input in inputs(pits) {
            for (sum, &weights) in hidden.iter_mut().zip(&self.0[input]) {
                *sum += weights;
            }
        }
        let mut output = i32x4::ZERO;
        for (sum, weights) in hidden.into_iter().zip(self.0[INPUTS]) {
            output += sum.max(i16x8::ZERO).dot(weights);
        }
        output.reduce_add() / ((UNIT * UNIT) as i32 / PER_SEED)
    }
}
