//! How Othello's engine learns its evaluation, from nothing but its own games.
//!
//! It begins with a rule of thumb. Each round plays by the weights of the round before, and fits new ones.

pub mod fitting;
pub mod games;

use std::sync::Arc;

use games::{Played, Strength};
use plytree_core::Error;
use plytree_core::search::Resources;
use plytree_core::words::grouped;
use plytree_games::othello::engine::weights::{ANCHORS, Weights};
use plytree_games::othello::{Othello, OthelloSolver};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::training::{Recipe, Step, Training, share_out};

pub const RECIPE: Recipe = Recipe { game: "othello", begin };

const GAMES_PER_STEP: usize = 10_000;
const MEMORY: usize = 2 << 20;

struct Round {
    games: usize,
    strength: Strength,
    /// How many of the latest games its weights are fitted to.
    fitted_to: usize,
}

const fn round(games: usize, depth: u32, exact_from: u32, fitted_to: usize) -> Round {
    Round { games, strength: Strength { depth, exact_from }, fitted_to }
}

const ROUNDS: [Round; 8] = [
    round(20_000, 2, 10, 20_000),
    round(30_000, 2, 10, 30_000),
    round(40_000, 2, 10, 40_000),
    round(60_000, 3, 11, 80_000),
    round(100_000, 4, 12, 160_000),
    round(150_000, 4, 12, 280_000),
    round(200_000, 4, 12, 450_000),
    round(250_000, 5, 13, 700_000),
];

struct SelfPlay {
    scale: f64,
    games: Vec<Played>,
    /// How many rounds have been fitted.
    round: usize,
    weights: Option<Arc<Weights>>,
}

fn begin(journal: &[&[u8]], scale: f64) -> Result<Box<dyn Training>, Error> {
    let mut training = SelfPlay { scale, games: Vec::new(), round: 0, weights: None };
    for mut piece in journal.iter().copied() {
        while let Some((&length, rest)) = piece.split_first() {
            let (moves, rest) =
                rest.split_at_checked(2 * usize::from(length)).ok_or_else(|| Error::file("a game is cut short"))?;
            training.games.push(Played(moves.as_chunks().0.to_vec()));
            piece = rest;
        }
    }
    // Only the last round that is complete need be fitted again.
    training.round = (0..ROUNDS.len()).rfind(|&round| training.games_until(round) <= training.games.len()).unwrap_or(0);
    Ok(Box::new(training))
}

impl SelfPlay {
    fn scaled(&self, games: usize) -> usize {
        (games as f64 * self.scale).ceil() as usize
    }

    /// To the end of a round.
    fn games_until(&self, round: usize) -> usize {
        ROUNDS[..=round].iter().map(|round| self.scaled(round.games)).sum()
    }

    fn play(&mut self, strength: Strength, count: usize, threads: usize) -> Vec<u8> {
        let first = self.games.len();
        let games = share_out(count, threads, || {
            let resources = Resources::default().with_memory(MEMORY);
            let mut solver = OthelloSolver::with_weights(Othello::standard(), self.weights.clone(), &resources);
            move |number: usize| Played::new(&mut solver, strength, (first + number) as u64)
        });
        let journal =
            games.iter().flat_map(|Played(moves)| [&[moves.len() as u8], moves.as_flattened()].concat()).collect();
        self.games.extend(games);
        journal
    }
}

impl Training for SelfPlay {
    fn step(&mut self, threads: usize) -> Option<Step> {
        let round = ROUNDS.get(self.round)?;
        let end = self.games_until(self.round);
        let place = format!("Round {} of {}", self.round + 1, ROUNDS.len());
        if self.games.len() < end {
            let journal = self.play(round.strength, GAMES_PER_STEP.min(end - self.games.len()), threads);
            let all = grouped(self.games_until(ROUNDS.len() - 1));
            return Some(Step { journal, report: format!("{place}: {} of {all} games.", grouped(self.games.len())) });
        }
        let games = &self.games[end.saturating_sub(self.scaled(round.fitted_to))..end];
        let (weights, error) = fitting::fit(games, &mut StdRng::seed_from_u64(end as u64));
        self.weights = Some(Arc::new(weights));
        self.round += 1;
        Some(Step { journal: Vec::new(), report: format!("{place}: fitted, with a mean error of {error:.2} discs.") })
    }

    fn product(&self) -> Vec<u8> {
        self.weights
            .as_ref()
            .map_or_else(|| Weights::new(vec![[0; ANCHORS]; Weights::count()]).to_bytes(), |weights| weights.to_bytes())
    }
}
