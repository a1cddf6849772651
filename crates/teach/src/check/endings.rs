//! The values that a program gives to finished games.
//!
//! With a depth its own values are what it is held to. That means nothing unless a win is above a draw, and a draw
//! above a loss.

use std::cmp::Reverse;

use plytree_core::search::Verdict;
use plytree_core::{Game, Outcome, Player};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

const GAMES_PLAYED_OUT: usize = 300;
const EXAMPLES_OF_EACH: usize = 3;

/// A finished game in a search for `root`.
pub(super) struct Ending<G: Game> {
    pub state: G::State,
    pub root: Player,
    /// Both are for `root`.
    pub verdict: Verdict,
    pub value: f64,
}

/// The lowest and the highest value of one result for one root.
struct Extremes<G: Game> {
    root: Player,
    verdict: Verdict,
    lowest: Ending<G>,
    highest: Ending<G>,
}

pub(super) struct Endings<G: Game> {
    extremes: Vec<Extremes<G>>,
    /// For the root, of all that is neither won nor lost.
    lowest_undecided: f64,
    highest_undecided: f64,
}

/// Two finished games, of which the better has no higher value than the worse.
pub(super) struct Misranking<'a, G: Game> {
    pub better: &'a Ending<G>,
    pub worse: &'a Ending<G>,
    /// Every win is below every loss.
    pub is_reversed: bool,
}

impl<G: Game> Endings<G> {
    pub fn new() -> Self {
        Endings { extremes: Vec::new(), lowest_undecided: 0.0, highest_undecided: 0.0 }
    }

    /// Takes note of a leaf's value, which is for `root`.
    pub fn record(&mut self, game: &G, state: &G::State, root: Player, value: f64) {
        let outcome = game.outcome(state);
        if !matches!(outcome, Some(Outcome::Win(_))) {
            self.lowest_undecided = self.lowest_undecided.min(value);
            self.highest_undecided = self.highest_undecided.max(value);
        }
        let verdict = match outcome {
            Some(Outcome::Win(winner)) if winner == root => Verdict::Win,
            Some(Outcome::Win(_)) => Verdict::Loss,
            Some(Outcome::Draw) => Verdict::Draw,
            None => return,
        };
        let ending = || Ending { state: state.clone(), root, verdict, value };
        match self.extremes.iter_mut().find(|known| known.root == root && known.verdict == verdict) {
            Some(known) if value < known.lowest.value => known.lowest = ending(),
            Some(known) if value > known.highest.value => known.highest = ending(),
            Some(_) => {}
            None => self.extremes.push(Extremes { root, verdict, lowest: ending(), highest: ending() }),
        }
    }

    /// A program may count a win less for each move from the root, which a finished game that is asked alone cannot
    /// show. Whether `given` could be that for `wanted`. Both are for `root`, in a search to `depth`.
    pub fn is_discounted(&self, root: Player, depth: u32, given: f64, wanted: f64) -> bool {
        let is_always_wanted = |known: &Extremes<G>| {
            known.root == root
                && known.verdict != Verdict::Draw
                && known.lowest.value == wanted
                && known.highest.value == wanted
        };
        let has_same_sign = given * wanted > 0.0;
        let discount = wanted.abs() - given.abs();
        let is_by_plies = discount.fract() == 0.0 && discount <= f64::from(depth);
        let is_beyond_estimates = given < self.lowest_undecided || given > self.highest_undecided;
        has_same_sign
            && discount > 0.0
            && (is_by_plies || is_beyond_estimates)
            && self.extremes.iter().any(is_always_wanted)
    }

    /// A win against a loss comes first, as the plainest.
    pub fn misranking(&self) -> Option<Misranking<'_, G>> {
        let mut found = Vec::new();
        for better in &self.extremes {
            for worse in &self.extremes {
                let should_be_higher = better.root == worse.root && better.verdict > worse.verdict;
                if should_be_higher && better.lowest.value <= worse.highest.value {
                    let is_win_and_loss = better.verdict == Verdict::Win && worse.verdict == Verdict::Loss;
                    let is_reversed = is_win_and_loss && better.highest.value < worse.lowest.value;
                    found.push(Misranking { better: &better.lowest, worse: &worse.highest, is_reversed });
                }
            }
        }
        found.into_iter().min_by_key(|pair| (Reverse(pair.better.verdict), pair.worse.verdict))
    }
}

/// A few finished games of each result, since a shallow search may reach only one kind, or none.
pub(super) fn examples<G: Game>(game: &G, starts: &[&G::State], seed: u64) -> Vec<G::State> {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut found: Vec<G::State> = Vec::new();
    let step = starts.len().div_ceil(GAMES_PLAYED_OUT).max(1);
    for &start in starts.iter().cycle().step_by(step).take(GAMES_PLAYED_OUT) {
        let mut state = start.clone();
        while let Some(&mv) = game.moves(&state).choose(&mut rng) {
            state = game.play(&state, mv);
        }
        let alike = found.iter().filter(|known| game.outcome(known) == game.outcome(&state)).count();
        if alike < EXAMPLES_OF_EACH && !found.contains(&state) {
            found.push(state);
        }
    }
    found
}
