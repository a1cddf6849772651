//! The solver of Nim: theory first, and a search for what that leaves open.

use plytree_core::Game;
use plytree_core::search::{Budget, Estimator, Negamax, Resources, Score, Solvable, Solver, Stop, Value};

use super::{MOST_STONES, Nim, Piles, Take, Theory};

/// The most moves that are searched for a distance when the result is known.
const MOST_WORK: f64 = 2e6;

/// Knows the result at once, except in misère play with a set of counts. It stops with [`Stop::Reach`] where only the
/// distance is open and would take long to find.
///
/// ```
/// use plytree::games::{Nim, nim::NimSolver};
/// use plytree::search::{Score, Solver, Unlimited};
///
/// let nim = Nim::taking_any();
/// assert_eq!(NimSolver::new(nim.clone()).solve(&nim.start(&[1000; 12])?, &mut Unlimited), Ok(Score::Loss(12_000)));
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct NimSolver {
    theory: Theory,
    search: Negamax<Nim>,
    answers_by_theory: u64,
}

impl NimSolver {
    /// A solver whose table holds at most 256 MiB.
    pub fn new(nim: Nim) -> Self {
        Self { theory: Theory::new(&nim, MOST_STONES), search: Negamax::new(nim), answers_by_theory: 0 }
    }

    /// Limits the table to this many bytes.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { search: self.search.with_memory(bytes), ..self }
    }

    /// The positions that can follow, in any order of the piles, times the moves here.
    fn work(&self, state: &Piles) -> f64 {
        // For each size of the largest pile so far, the ascending lists that end in it or below.
        let mut lists = vec![1.0];
        for &stones in &self.game().folded_key(state).0 {
            lists.resize(usize::from(stones) + 1, lists[lists.len() - 1]);
            for size in 1..lists.len() {
                lists[size] += lists[size - 1];
            }
            if lists[lists.len() - 1] > MOST_WORK {
                break;
            }
        }
        let moves_in = |&stones: &u16| match self.game().counts() {
            Some(counts) => counts.partition_point(|&count| count <= stones),
            None => stones.into(),
        };
        lists[lists.len() - 1] * state.piles().iter().map(moves_in).sum::<usize>() as f64
    }
}

impl Solvable for Nim {
    fn solver(&self, resources: &Resources) -> Box<dyn Solver<Self>> {
        Box::new(NimSolver::new(self.clone()).with_memory(resources.memory()))
    }
}

impl Solver<Nim> for NimSolver {
    fn game(&self) -> &Nim {
        self.search.game()
    }

    fn solve(&mut self, state: &Piles, budget: &mut dyn Budget) -> Result<Score, Stop> {
        let found = match self.theory.value(state) {
            Value::Exact(score) => Ok(score),
            Value::Unknown => return self.search.solve(state, budget),
            _ if self.work(state) <= MOST_WORK => return self.search.solve(state, budget),
            _ => Err(Stop::Reach),
        };
        self.answers_by_theory += 1;
        found
    }

    fn solve_weakly(&mut self, state: &Piles, budget: &mut dyn Budget) -> Result<Value, Stop> {
        match self.known(state) {
            Value::Unknown => self.solve(state, budget).map(Value::Exact),
            value => Ok(value),
        }
    }

    fn known(&mut self, state: &Piles) -> Value {
        let value = Score::at_end(self.game(), state).map_or_else(|| self.theory.value(state), Value::Exact);
        self.answers_by_theory += u64::from(value.score().is_some());
        value
    }

    fn estimator(&mut self) -> Option<&mut dyn Estimator<Nim>> {
        Some(self)
    }

    fn nodes(&self) -> u64 {
        self.answers_by_theory + self.search.nodes()
    }
}

impl Estimator<Nim> for NimSolver {
    /// Until near its end, a misère game is mostly won as the normal one is.
    fn guess(&mut self, state: &Piles, moves: &[Take]) -> Option<Take> {
        moves.iter().copied().rfind(|&take| self.theory.sum(&self.game().play(state, take)) == 0)
    }
}
