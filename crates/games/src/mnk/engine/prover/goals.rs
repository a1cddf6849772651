//! The questions that are asked of one position, and how a thread shares its time among them.

use plytree_core::Player;
use plytree_core::search::{Budget, Stop};

use super::super::field::Field;
use super::search::{Search, Worker};
use super::standing::{Numbers, Scope, Standing};
use super::table::Table;
use crate::crew::Crew;

/// Of the nodes, by order.
const SHARES: [f32; 4] = [0.1, 1.0, 0.15, 0.05];
/// The nodes that each order is taken to have had at the start, so that the lower ones come first.
const HEAD_STARTS: [f32; 4] = [0.0, 20.0, 1000.0, 10_000.0];
const SHORTEST_TURN: u64 = 300;

/// Whether this side wins within this scope.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub attacker: Player,
    pub scope: Scope,
    /// How likely the attacker is to win at all, beside the other side.
    pub promise: f32,
    /// The nodes that it has had.
    pub work: u64,
    pub has_failed: bool,
}

impl Goal {
    /// The goal for which this is least has the next turn.
    fn lateness(&self) -> f32 {
        let order = usize::from(self.scope.order);
        (self.work as f32 + HEAD_STARTS[order]) / (SHARES[order] * self.promise)
    }
}

/// One thread at work on a position's goals.
pub(super) struct Pursuit<'a> {
    pub field: &'a mut Field,
    pub worker: &'a mut Worker,
    pub table: &'a Table,
    pub crew: Option<&'a Crew>,
}

impl Pursuit<'_> {
    /// The first goal that is reached, or `None` if all fail.
    pub fn run(&mut self, goals: &mut [Goal], budget: &mut dyn Budget) -> Result<Option<Goal>, Stop> {
        loop {
            let open = goals.iter_mut().filter(|goal| !goal.has_failed);
            let Some(goal) = open.min_by(|one, other| one.lateness().total_cmp(&other.lateness())) else {
                return Ok(None);
            };
            let end = goal.work + SHORTEST_TURN + goal.work / 8;
            let mut is_spent = false;
            let mut turn = || {
                goal.work += 1;
                is_spent = is_spent || budget.is_spent() || self.crew.is_some_and(Crew::is_dismissed);
                is_spent || goal.work >= end
            };
            let mut search = Search::new(self.field, self.worker, self.table, goal.attacker, &mut turn);
            search.crew = self.crew;
            match search.search(goal.scope, Numbers::ENDLESS) {
                Standing::Won { plies, .. } => return Ok(Some(Goal { scope: Scope { plies, ..goal.scope }, ..*goal })),
                Standing::Failed => goal.has_failed = true,
                Standing::Open(_) if is_spent => return Err(Stop::Budget),
                Standing::Open(_) => {}
            }
        }
    }
}
