//! With `--depth` the program's own values are the standard. They are none unless a win is above a draw, and a draw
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
struct Span<G: Game> {
    lowest: Ending<G>,
    highest: Ending<G>,
}

pub(super) struct Endings<G: Game> {
    spans: Vec<Span<G>>,
    /// The lowest and the highest value, for the root, of all that is neither won nor lost.
    undecided: (f64, f64),
}

/// The better result has no higher value than the worse.
pub(super) struct Disorder<'a, G: Game> {
    pub better: &'a Ending<G>,
    pub worse: &'a Ending<G>,
    /// Every win is below every loss.
    pub is_reversed: bool,
}

impl<G: Game> Endings<G> {
    pub fn new() -> Self {
        Endings { spans: Vec::new(), undecided: (0.0, 0.0) }
    }

    /// `value` is for `root`.
    pub fn note(&mut self, game: &G, state: &G::State, root: Player, value: f64) {
        if !matches!(game.outcome(state), Some(Outcome::Win(_))) {
            self.undecided = (self.undecided.0.min(value), self.undecided.1.max(value));
        }
        let verdict = match game.outcome(state) {
            Some(Outcome::Win(winner)) if winner == root => Verdict::Win,
            Some(Outcome::Win(_)) => Verdict::Loss,
            Some(Outcome::Draw) => Verdict::Draw,
            None => return,
        };
        let ending = || Ending { state: state.clone(), root, verdict, value };
        match self.spans.iter_mut().find(|span| span.lowest.root == root && span.lowest.verdict == verdict) {
            Some(span) if value < span.lowest.value => span.lowest = ending(),
            Some(span) if value > span.highest.value => span.highest = ending(),
            Some(_) => {}
            None => self.spans.push(Span { lowest: ending(), highest: ending() }),
        }
    }

    /// A program may count a win less for each move from the root, which a finished game that is asked alone cannot
    /// show. Whether `given` could be that for `wanted`. Both are for `root`, in a search to `depth`.
    pub fn is_discounted(&self, root: Player, depth: u32, given: f64, wanted: f64) -> bool {
        let is_always_wanted = |span: &Span<G>| {
            (span.lowest.root, span.lowest.value, span.highest.value) == (root, wanted, wanted)
                && span.lowest.verdict != Verdict::Draw
        };
        let discount = wanted.abs() - given.abs();
        let is_by_plies = discount.fract() == 0.0 && discount <= f64::from(depth);
        let is_beyond_estimates = given < self.undecided.0 || given > self.undecided.1;
        given * wanted > 0.0
            && discount > 0.0
            && (is_by_plies || is_beyond_estimates)
            && self.spans.iter().any(is_always_wanted)
    }

    /// A win against a loss comes first, as the plainest.
    pub fn disorder(&self) -> Option<Disorder<'_, G>> {
        let pairs = self.spans.iter().flat_map(|better| self.spans.iter().map(move |worse| (better, worse)));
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

pub(super) fn wins<G: Game>(game: &G, state: &G::State, mv: G::Move) -> bool {
    game.outcome(&game.play(state, mv)) == Some(Outcome::Win(game.to_move(state)))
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
