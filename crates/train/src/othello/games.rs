//! Games of the engine against itself, and what their positions teach.

use plytree_core::Game;
use plytree_games::othello::{Board, Move, Othello, OthelloSolver};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// A game begins with so many random moves, and has a few more later, since a search meets bad moves too.
const RANDOM_OPENING: std::ops::RangeInclusive<usize> = 3..=12;
const RANDOM_SHARE: f64 = 0.04;
/// How much of a position's target is that of the next, and not its own search's score (λ in TD(λ)).
const HINDSIGHT: f32 = 0.75;
/// Nearer the end the engine never estimates.
const FEWEST_EMPTIES: u32 = 4;

const PASS: u8 = 64;
const IS_RANDOM: u8 = 128;

/// Two bytes for each move: its cell, and the score of the position before it.
pub struct Played(pub Vec<[u8; 2]>);

#[derive(Clone, Copy)]
pub struct Strength {
    pub depth: u32,
    /// From so many empty cells on, the play is perfect.
    pub exact_from: u32,
}

pub struct Sample {
    pub board: Board,
    /// The mover's margin.
    pub target: f32,
}

impl Played {
    pub fn new(solver: &mut OthelloSolver, strength: Strength, seed: u64) -> Played {
        let game = Othello::standard();
        let mut rng = StdRng::seed_from_u64(seed);
        let opening = rng.random_range(RANDOM_OPENING);
        let mut board = game.start();
        let mut moves = Vec::new();
        loop {
            let is_ending = game.empty_cells(&board) <= strength.exact_from;
            let (Some(best), score) = solver.look_ahead(&board, if is_ending { u32::MAX } else { strength.depth })
            else {
                return Played(moves);
            };
            let mut mv = best;
            if moves.len() < opening || rng.random_bool(RANDOM_SHARE) {
                mv = *game.moves(&board).choose(&mut rng).unwrap_or(&best);
            }
            let cell = if let Move::Place { column, row } = mv { 8 * row + column } else { PASS };
            moves.push([if mv == best { cell } else { cell | IS_RANDOM }, score as u8]);
            board = game.play(&board, mv);
        }
    }

    pub fn add_samples(&self, samples: &mut Vec<Sample>) {
        let game = Othello::standard();
        let first = samples.len();
        let mut board = game.start();
        for &[cell, score] in &self.0 {
            samples.push(Sample { board, target: f32::from(score as i8) });
            let cell = cell & !IS_RANDOM;
            board = game
                .play(&board, if cell >= PASS { Move::Pass } else { Move::Place { column: cell % 8, row: cell / 8 } });
        }
        let mut next = game.margin(&board) as f32;
        for (sample, [cell, _]) in samples[first..].iter_mut().zip(&self.0).rev() {
            if cell & IS_RANDOM == 0 {
                sample.target += HINDSIGHT * (-next - sample.target);
            }
            next = sample.target;
        }
        while samples.len() > first && samples.pop_if(|last| game.empty_cells(&last.board) < FEWEST_EMPTIES).is_some() {
        }
    }
}
