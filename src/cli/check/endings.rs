//! With `--depth` the program's own values are the standard. They are none unless a win is above a draw, and a draw
//! above a loss.

use std::cmp::Reverse;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use crate::search::Verdict;
use crate::{Game, Outcome, Player};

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
struct Span<G: Game> {
    lowest: Ending<G>,
    highest: Ending<G>,
}

pub(super) struct Endings<G: Game>(Vec<Span<G>>);

/// The better result has no higher value than the worse.
pub(super) struct Disorder<'a, G: Game> {
    pub better: &'a Ending<G>,
    pub worse: &'a Ending<G>,
    /// Every win is below every loss.
    pub is_reversed: bool,
}

impl<G: Game> Endings<G> {
    pub fn new() -> Self {
        Endings(Vec::new())
    }

    /// `value` is for `root`. A game that goes on is passed over.
    pub fn note(&mut self, game: &G, state: &G::State, root: Player, value: f64) {
        let verdict = match game.outcome(state) {
            Some(Outcome::Win(winner)) if winner == root => Verdict::Win,
            Some(Outcome::Win(_)) => Verdict::Loss,
            Some(Outcome::Draw) => Verdict::Draw,
            None => return,
        };
        let ending = || Ending { state: state.clone(), root, verdict, value };
        match self.0.iter_mut().find(|span| span.lowest.root == root && span.lowest.verdict == verdict) {
            Some(span) if value < span.lowest.value => span.lowest = ending(),
            Some(span) if value > span.highest.value => span.highest = ending(),
            Some(_) => {}
            None => self.0.push(Span { lowest: ending(), highest: ending() }),
        }
    }

    /// A win against a loss comes first, as the plainest.
    pub fn disorder(&self) -> Option<Disorder<'_, G>> {
        let pairs = self.0.iter().flat_map(|better| self.0.iter().map(move |worse| (better, worse)));
        let disorders = pairs.map(|(better, worse)| Disorder {
            better: &better.lowest,
            worse: &worse.highest,
            is_reversed: (better.lowest.verdict, worse.lowest.verdict) == (Verdict::Win, Verdict::Loss)
                && better.highest.value < worse.lowest.value,
        });
        disorders
            .filter(|Disorder { better, worse, .. }| better.root == worse.root && better.verdict > worse.verdict)
            .filter(|Disorder { better, worse, .. }| better.value <= worse.value)
            .min_by_key(|Disorder { better, worse, .. }| (Reverse(better.verdict), worse.verdict))
    }
}

/// A few finished games of each result, since a shallow search may reach only one kind, or none.
pub(super) fn examples<G: Game>(game: &G, starts: &[&G::State], seed: u64) -> Vec<G::State> {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut found: Vec<G::State> = Vec::new();
    for &start in starts.iter().cycle().step_by(starts.len().div_ceil(GAMES_PLAYED_OUT).max(1)).take(GAMES_PLAYED_OUT) {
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
