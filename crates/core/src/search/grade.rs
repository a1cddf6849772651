//! The eight levels between random and perfect play.

use std::fmt;

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::player::tactical;
use super::{Resources, Score, Solvable, Solver, Value, nodes_budget};

/// The chance that a level overlooks what the next two moves hold.
const LAPSES: [f64; 2] = [0.62, 0.24];
/// Where a game has no judgement of its own: the chance that a level sees one move further, however far it has seen.
const ATTENTION: [f64; 8] = [0.1, 0.3, 0.45, 0.62, 0.75, 0.85, 0.92, 0.96];
const SIGHT_NODES: u64 = 200_000;
const SIGHT_MEMORY: usize = 4 << 20;

/// One of the eight levels between [`Level::Random`](super::Level::Random) and perfect play.
///
/// ```
/// use plytree::{record::Seat, search::Grade};
///
/// assert_eq!("level3".parse().ok(), Grade::new(3).map(Seat::Graded));
/// assert_eq!(Grade::new(9), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grade(u8);

impl Grade {
    /// The level with this number, from 1 to 8.
    pub const fn new(number: u8) -> Option<Grade> {
        if matches!(number, 1..=8) { Some(Grade(number)) } else { None }
    }

    /// From 1 to 8.
    pub fn number(self) -> u8 {
        self.0
    }

    pub fn all() -> impl Iterator<Item = Grade> {
        (1..=8).map(Grade)
    }

    /// This level's entry in a table of them all.
    pub fn of<T: Copy>(self, table: [T; 8]) -> T {
        table[usize::from(self.0 - 1)]
    }

    /// Its move, which depends on `rng` and on nothing that the solver has searched before.
    pub fn choose<G: Solvable>(
        self,
        solver: &mut dyn Solver<G>,
        state: &G::State,
        rng: &mut StdRng,
    ) -> Option<G::Move> {
        let game = solver.game().clone();
        let is_lapse = LAPSES.get(usize::from(self.0 - 1)).is_some_and(|&chance| rng.random_bool(chance));
        let moves = if is_lapse { game.moves(state) } else { tactical(&game, state, game.moves(state)) };
        if moves.len() < 2 {
            return moves.first().copied();
        }
        let chosen = solver.choose_as(Amateur { grade: self, is_lapse, rng }, state, &moves);
        chosen.or_else(|| {
            let further = (0..).take_while(|_| rng.random_bool(self.of(ATTENTION))).count() as u32;
            best_in_sight(&game, state, moves, if is_lapse { 0 } else { 2 + further }).choose(rng).copied()
        })
    }
}

/// `level3`.
impl fmt::Display for Grade {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "level{}", self.0)
    }
}

/// A level that is about to choose a move.
pub struct Amateur<'a> {
    pub grade: Grade,
    /// This time it does not look ahead at all.
    pub is_lapse: bool,
    pub rng: &'a mut StdRng,
}

/// The best moves for a player who takes any result that is more than `sight` moves away for a draw.
fn best_in_sight<G: Solvable>(game: &G, state: &G::State, moves: Vec<G::Move>, sight: u32) -> Vec<G::Move> {
    let mut solver = game.solver(&Resources::default().with_memory(SIGHT_MEMORY));
    let share = SIGHT_NODES / moves.len() as u64;
    let seen = |&mv: &G::Move| {
        let next = game.play(state, mv);
        let value = solver.solve(&next, &mut nodes_budget(share)).map_or_else(|_| solver.known(&next), Value::Exact);
        value
            .before(game.keeps_turn(mv))
            .at_latest()
            .filter(|score| score.plies() <= Some(sight))
            .unwrap_or(Score::Draw)
    };
    let scores: Vec<Score> = moves.iter().map(seen).collect();
    let best = scores.iter().max();
    moves.into_iter().zip(&scores).filter(|&(_, score)| Some(score) == best).map(|(mv, _)| mv).collect()
}
