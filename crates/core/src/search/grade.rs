//! The eight levels between random and perfect play.

use std::fmt;
use std::str::Chars;

use nanoserde::{DeJson, DeJsonErr, DeJsonState, SerJson, SerJsonState};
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

    /// All eight, the weakest first.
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
        let amateur = Amateur { grade: self, is_lapse, rng };
        if let Some(chosen) = solver.estimator().and_then(|estimator| estimator.choose_as(amateur, state, &moves)) {
            return Some(chosen);
        }
        let mut sight = 2;
        while rng.random_bool(self.of(ATTENTION)) {
            sight += 1;
        }
        best_in_sight(&game, state, moves, if is_lapse { 0 } else { sight }).choose(rng).copied()
    }
}

/// Its number.
impl SerJson for Grade {
    fn ser_json(&self, depth: usize, state: &mut SerJsonState) {
        self.0.ser_json(depth, state);
    }
}

/// Not derived, since that would let in any number.
impl DeJson for Grade {
    fn de_json(state: &mut DeJsonState, input: &mut Chars) -> Result<Grade, DeJsonErr> {
        Grade::new(u8::de_json(state, input)?).ok_or_else(|| state.err_range("a level"))
    }
}

/// `level3`.
impl fmt::Display for Grade {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "level{}", self.0)
    }
}

/// A level that is about to choose a move, as [`Estimator::choose_as`](super::Estimator::choose_as) takes it.
///
/// ```
/// use plytree::rand::{SeedableRng, rngs::StdRng};
/// use plytree::search::{Amateur, Grade, Resources, Solvable};
/// use plytree::{Game, games::Connect4};
///
/// let game = Connect4::standard();
/// let amateur = Amateur { grade: Grade::new(3).unwrap(), is_lapse: false, rng: &mut StdRng::seed_from_u64(1) };
/// let mut solver = game.solver(&Resources::default());
/// let column = solver.estimator().unwrap().choose_as(amateur, &game.start(), &game.moves(&game.start()));
/// assert!(column.is_some());
/// ```
pub struct Amateur<'a> {
    /// The level.
    pub grade: Grade,
    /// This time it does not look ahead at all.
    pub is_lapse: bool,
    /// The only source of chance in its choice.
    pub rng: &'a mut StdRng,
}

/// The best moves for a player who takes any result that is more than `sight` moves away for a draw.
fn best_in_sight<G: Solvable>(game: &G, state: &G::State, moves: Vec<G::Move>, sight: u32) -> Vec<G::Move> {
    let mut solver = game.solver(&Resources::default().with_memory(SIGHT_MEMORY));
    let share = SIGHT_NODES / moves.len() as u64;
    let seen = |&mv: &G::Move| {
        let next = game.play(state, mv);
        let value = solver.solve(&next, &mut nodes_budget(share)).map_or_else(|_| solver.known(&next), Value::Exact);
        let value = value.before(game.to_move(&next) == game.to_move(state));
        value.at_latest().filter(|score| score.plies() <= Some(sight)).unwrap_or(Score::Draw)
    };
    let scores: Vec<Score> = moves.iter().map(seen).collect();
    let best = scores.iter().max();
    moves.into_iter().zip(&scores).filter(|&(_, score)| Some(score) == best).map(|(mv, _)| mv).collect()
}
