//! Time, for the tasks that share it out. A browser has no `Instant`, so the front end brings the clock.

use plytree_core::Game;
use plytree_core::search::{Analysis, Budget, Solver, Stop};

const NODES_PER_LOOK_AT_CLOCK: u64 = 256;
/// A wide position's other moves may never be proven, so it is asked this often whether it has enough.
const NODES_PER_LOOK_AT_ANALYSIS: u64 = 50_000;

/// Gives the seconds since any fixed moment.
pub type Clock<'a> = &'a dyn Fn() -> f64;

/// A moment on a [`Clock`].
#[derive(Clone, Copy, Debug)]
pub struct Deadline(f64);

impl Deadline {
    pub fn after(seconds: f64, clock: Clock) -> Deadline {
        Deadline(clock() + seconds)
    }

    pub fn seconds_left(self, clock: Clock) -> f64 {
        self.0 - clock()
    }

    pub fn has_passed(self, clock: Clock) -> bool {
        self.seconds_left(clock) <= 0.0
    }

    /// A budget that is spent soon after this moment.
    pub fn as_budget(self, clock: Clock) -> impl Budget {
        let mut nodes = 0u64;
        move || {
            nodes += 1;
            nodes.is_multiple_of(NODES_PER_LOOK_AT_CLOCK) && self.has_passed(clock)
        }
    }

    /// Gives `work` until this moment. The only error is [`Stop::Budget`]: `budget` was spent before the work ended.
    pub fn limit(
        self,
        budget: &mut dyn Budget,
        clock: Clock,
        work: impl FnOnce(&mut dyn Budget) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut time = self.as_budget(clock);
        let mut is_paused = false;
        let result = work(&mut || {
            is_paused |= budget.is_spent();
            is_paused || time.is_spent()
        });
        if is_paused && result == Err(Stop::Budget) { Err(Stop::Budget) } else { Ok(()) }
    }
}

/// Analyses until the deadline. A wide position stops as soon as `is_enough`.
/// The only error is [`Stop::Budget`], after which it can be run again.
pub fn settle<G: Game>(
    analysis: &mut Analysis<G>,
    solver: &mut dyn Solver<G>,
    budget: &mut dyn Budget,
    deadline: Deadline,
    clock: Clock,
    is_enough: &dyn Fn(&Analysis<G>) -> bool,
) -> Result<(), Stop> {
    deadline.limit(budget, clock, |budget| {
        analysis.glance(solver, budget)?;
        if !analysis.is_wide() {
            return analysis.run(solver, budget);
        }
        loop {
            let mut nodes = 0;
            let mut is_spent = false;
            let result = analysis.run(solver, &mut || {
                nodes += 1;
                is_spent |= budget.is_spent();
                // The nodes of a wide game can be too dear to go by the hundred between looks at the clock.
                is_spent || nodes > NODES_PER_LOOK_AT_ANALYSIS || deadline.has_passed(clock)
            });
            if result != Err(Stop::Budget) || deadline.has_passed(clock) || is_enough(analysis) {
                return Ok(());
            }
            if is_spent {
                return Err(Stop::Budget);
            }
        }
    })
}

/// Asks the budget for work that no solver counts, as if that had been so many positions.
pub(crate) fn charge(budget: &mut dyn Budget, nodes: u64) -> Result<(), Stop> {
    if (0..nodes).any(|_| budget.is_spent()) { Err(Stop::Budget) } else { Ok(()) }
}
