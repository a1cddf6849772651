//! The threat search: proves a win by fours, by moves that threaten one, and by quiet moves that threaten those.
//!
//! A proof-number search finds the attacker's moves, and a builder then makes of them a proof that rests on no hash.

mod builder;
mod fours;
mod goals;
mod guesses;
mod search;
mod standing;
mod survey;
mod table;
mod turns;

use builder::{Builder, Parts};
use goals::{Goal, Pursuit};
use plytree_core::Player;
use plytree_core::search::{Budget, Stop, Turn};
use rustc_hash::FxHashMap;
use search::{Search, Worker};
use standing::{ANY_PLIES, Order, QUIETEST, Scope, Standing, THREATS};
use table::Table;

use super::field::{Field, SCALE};
use super::judge::Judge;
use super::proof::Claim;
use crate::crew::Crew;

/// Threats seldom run out in a crowded position, so a search that has to end stops after so many nodes.
const MOST_THREAT_NODES: u64 = 30_000;
const MOST_THREAT_NODES_WITH_NO_HURRY: u64 = 1_000_000;
/// Each look for a shorter proof has so many nodes, and a quarter of those that the first proof took.
const THREAT_SHORTENING_NODES: u64 = 2000;
const QUIET_SHORTENING_NODES: u64 = 100_000;
/// A search that ends sooner is not worth starting threads for.
const NODES_ALONE: u64 = 3000;
/// What the side that the network thinks worse is still given.
const LEAST_PROMISE: f32 = 0.1;
const SHORTEST_STAGE: u64 = 20_000;
const MOST_EFFORTS: usize = 1 << 12;
const LEAST_PROOF_BYTES: usize = 2 << 20;

/// Which moves an attack may have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// Fours, and moves that threaten a win by fours. The search soon ends by itself.
    Threats,
    /// Quiet moves too. They hardly ever run out, so only the budget ends the search.
    QuietMoves,
}

/// A thread beside the caller's.
struct Assistant {
    field: Box<Field>,
    worker: Worker,
}

pub(super) struct Prover {
    table: Table,
    /// The count of entries at which the table is next given room.
    full_at: u64,
    worker: Worker,
    assistants: Vec<Assistant>,
    /// The nodes that each goal has had, so that a search goes on where it was stopped.
    efforts: FxHashMap<(u64, Scope), u64>,
    parts: Parts,
}

impl Prover {
    pub fn new(bytes: usize, judge: Judge) -> Prover {
        let table = Table::new(bytes / 3 * 2);
        Prover {
            full_at: table.room(),
            table,
            worker: Worker::new(judge),
            assistants: Vec::new(),
            efforts: FxHashMap::default(),
            parts: Parts::new((bytes / 3).max(LEAST_PROOF_BYTES)),
        }
    }

    pub fn nodes(&self) -> u64 {
        self.workers().map(|worker| worker.nodes).sum()
    }

    fn workers(&self) -> impl Iterator<Item = &Worker> {
        self.assistants.iter().map(|assistant| &assistant.worker).chain([&self.worker])
    }

    /// The first proof that it finds for one of these attackers. `None` if it gives up.
    pub fn prove(
        &mut self,
        field: &mut Field,
        attackers: &[Player],
        extent: Extent,
        threads: usize,
        budget: &mut dyn Budget,
    ) -> Result<Option<Claim>, Stop> {
        let (highest, most_nodes) = match extent {
            Extent::Threats if budget.is_endless() => (THREATS, MOST_THREAT_NODES_WITH_NO_HURRY),
            Extent::Threats => (THREATS, MOST_THREAT_NODES),
            Extent::QuietMoves => (QUIETEST, u64::MAX),
        };
        let odds = (self.worker.judge.estimate(field) as f32 / SCALE).exp();
        let mut goals = Vec::new();
        for &attacker in attackers {
            let promise = if attacker == field.mover() { 1.0 } else { odds.recip().clamp(LEAST_PROMISE, 1.0) };
            goals.extend(self.goals(field, attacker, Scope { order: highest, plies: ANY_PLIES }, promise));
        }
        self.reach(field, &mut goals, most_nodes, threads, budget)
    }

    /// Replaces the claim by ever shorter ones, for a while. After [`Stop::Budget`] it can be asked again.
    pub fn shorten(
        &mut self,
        field: &mut Field,
        claim: &mut Claim,
        extent: Extent,
        threads: usize,
        budget: &mut dyn Budget,
    ) -> Result<(), Stop> {
        let attacker = claim.winner(field.mover());
        let first_goals = self.goals(field, attacker, Scope { order: QUIETEST, plies: ANY_PLIES }, 1.0);
        let (order, least_nodes) = match extent {
            Extent::Threats => (THREATS, THREAT_SHORTENING_NODES),
            Extent::QuietMoves => (THREATS + 1, QUIET_SHORTENING_NODES),
        };
        let most_nodes = least_nodes + first_goals.iter().map(|goal| goal.work).sum::<u64>() / 4;
        // It goes down from the proof in hand. Where that is too hard, the shortest wins are still easy to look for.
        let mut ruled_out = claim.plies() % 2 + 2;
        let mut is_going_down = true;
        while ruled_out + 2 < claim.plies() && !claim.is_shortest() {
            let plies = if is_going_down { claim.plies() - 2 } else { ruled_out + 2 };
            let scope = Scope { order, plies: plies.min(u32::from(ANY_PLIES) - 1) as u8 };
            let mut goals = self.goals(field, attacker, scope, 1.0);
            match self.reach(field, &mut goals, most_nodes, threads, budget)? {
                Some(shorter) => *claim = shorter,
                None if goals.iter().all(|goal| goal.has_failed) => ruled_out = plies,
                None if is_going_down => is_going_down = false,
                None => break,
            }
        }
        Ok(())
    }

    /// One for each order up to the widest scope's.
    fn goals(&self, field: &Field, attacker: Player, widest: Scope, promise: f32) -> Vec<Goal> {
        let goal = |order: Order| {
            let scope = Scope { order, ..widest };
            let work = self.efforts.get(&(search::key(field.hash(), attacker), scope)).copied().unwrap_or(0);
            Goal { attacker, scope, promise, work, has_failed: false }
        };
        (0..=widest.order).map(goal).collect()
    }

    /// The proof of any of the goals, unless they take more than so many nodes in all.
    fn reach(
        &mut self,
        field: &mut Field,
        goals: &mut [Goal],
        most_nodes: u64,
        threads: usize,
        budget: &mut dyn Budget,
    ) -> Result<Option<Claim>, Stop> {
        let found = self.search(field, goals, most_nodes, threads, budget);
        if self.efforts.len() > MOST_EFFORTS {
            self.efforts.clear();
        }
        for goal in goals.iter().filter(|goal| goal.work > 1) {
            self.efforts.insert((search::key(field.hash(), goal.attacker), goal.scope), goal.work);
        }
        let Some(goal) = found? else { return Ok(None) };
        let mut search = Search::new(field, &mut self.worker, &self.table, goal.attacker, budget);
        match (Builder { search: &mut search, parts: &mut self.parts }).claim(Scope { order: QUIETEST, ..goal.scope }) {
            Ok(claim) => Ok(Some(claim)),
            Err(Stop::Budget) => Err(Stop::Budget),
            Err(Stop::Memory | Stop::Reach) => Ok(None),
        }
    }

    /// A goal that the table has as won, with the plies that it takes.
    fn won(&self, field: &Field, goals: &[Goal]) -> Option<Goal> {
        goals.iter().find_map(|goal| {
            match self.table.get(search::key(field.hash(), goal.attacker), goal.scope)?.standing {
                Standing::Won { plies, .. } => Some(Goal { scope: Scope { plies, ..goal.scope }, ..*goal }),
                _ => None,
            }
        })
    }

    /// Goes in stages, between which the table may grow and threads may join.
    fn search(
        &mut self,
        field: &mut Field,
        goals: &mut [Goal],
        most_nodes: u64,
        threads: usize,
        budget: &mut dyn Budget,
    ) -> Result<Option<Goal>, Stop> {
        let mut is_first_stage = true;
        loop {
            let done: u64 = goals.iter().map(|goal| goal.work).sum();
            let won = self.won(field, goals);
            if won.is_some() || done >= most_nodes {
                return Ok(won);
            }
            let entries: u64 = self.workers().map(|worker| worker.entries).sum();
            if entries >= self.full_at {
                self.table.make_room();
                self.full_at = entries + self.table.room();
            }
            let is_alone = threads == 1 || cfg!(target_arch = "wasm32") || is_first_stage;
            let length = if is_first_stage { NODES_ALONE } else { self.table.room().max(SHORTEST_STAGE) };
            let mut stage = Turn::new(budget, length.min(most_nodes - done));
            let found = if is_alone {
                Pursuit { field, worker: &mut self.worker, table: &self.table, crew: None }.run(goals, &mut stage)
            } else {
                self.search_together(field, goals, threads, &mut stage)
            };
            if let Ok(None) = found {
                goals.iter_mut().for_each(|goal| goal.has_failed = true);
            }
            if found.is_ok() || stage.is_last() {
                return found;
            }
            is_first_stage = false;
        }
    }

    /// Only this thread's work is counted in the goals.
    fn search_together(
        &mut self,
        field: &mut Field,
        goals: &mut [Goal],
        threads: usize,
        budget: &mut dyn Budget,
    ) -> Result<Option<Goal>, Stop> {
        let new_assistant =
            || Assistant { field: Box::new(field.clone()), worker: Worker::new(self.worker.judge.clone()) };
        self.assistants.resize_with(threads - 1, new_assistant);
        let mut copies = vec![goals.to_vec(); self.assistants.len()];
        for assistant in &mut self.assistants {
            assistant.field.follow(field);
        }
        let assistants = self.assistants.iter_mut().zip(&mut copies);
        let others =
            assistants.map(|(assistant, goals)| (&mut *assistant.field, &mut assistant.worker, &mut goals[..]));
        let members = [(field, &mut self.worker, goals)].into_iter().chain(others);
        let found = Crew::run(members, budget, |(field, worker, goals), crew, budget| {
            Pursuit { field, worker, table: &self.table, crew: Some(crew) }.run(goals, budget)
        });
        found.into_iter().find(Result::is_ok).unwrap_or(Err(Stop::Budget))
    }
}
