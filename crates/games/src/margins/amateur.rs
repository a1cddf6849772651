//! How the levels choose in a game of margins: by a short look at each move, and an error in judging it.

use plytree_core::search::Amateur;
use rand::RngExt;

#[derive(Clone, Copy)]
pub struct Sight {
    /// How many moves it looks beyond its own.
    pub depth: u32,
    /// The standard deviation of its judgement of a margin.
    pub error: f64,
}

/// `margin` says what a move looks worth at a depth, in units of which `per_point` make one point.
pub fn choose<Move: Copy>(
    Amateur { grade, rng, .. }: Amateur,
    levels: [Sight; 8],
    moves: &[Move],
    per_point: i32,
    mut margin: impl FnMut(Move, u32) -> i32,
) -> Option<Move> {
    let Sight { depth, error } = grade.of(levels);
    let judged = moves.iter().map(|&mv| {
        // The sum of three is close enough to a normal distribution.
        let noise: f64 = (0..3).map(|_| rng.random_range(-1.0..1.0)).sum();
        (mv, f64::from(margin(mv, depth)) / f64::from(per_point) + error * noise)
    });
    judged.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(mv, _)| mv)
}
