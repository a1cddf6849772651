//! One time limit for all the positions of a tree.

use plytree_core::Game;
use plytree_core::search::{Budget, Solver, Stop, Value};

use crate::clock::{Clock, Deadline};

/// Only searching uses it up, and not waiting for a reader.
pub struct SearchTime {
    pub seconds_left: f64,
}

impl SearchTime {
    /// As much as can be proven in the time that is left. The only error is [`Stop::Budget`].
    pub fn value<G: Game>(
        &mut self,
        solver: &mut dyn Solver<G>,
        state: &G::State,
        budget: &mut dyn Budget,
        clock: Clock,
    ) -> Result<Value, Stop> {
        let mut no_search = || true;
        // Most positions are in the solver's table by now, and need no look at the clock.
        match solver.solve(state, &mut no_search) {
            Ok(score) => return Ok(Value::Exact(score)),
            Err(Stop::Reach) => return Ok(solver.known(state)),
            Err(Stop::Budget | Stop::Memory) => {}
        }
        if self.seconds_left <= 0.0 {
            return Ok(solver.solve_weakly(state, &mut no_search).unwrap_or(Value::Unknown));
        }
        let deadline = Deadline::after(self.seconds_left, clock);
        let mut score = None;
        let pause = deadline.limit(budget, clock, |budget| {
            score = Some(solver.solve(state, budget)?);
            Ok(())
        });
        self.seconds_left = deadline.seconds_left(clock);
        pause?;
        Ok(score.map_or_else(|| solver.known(state), Value::Exact))
    }
}
