//! The two searches on one board: threats prove, and alpha-beta picks the move where they cannot.

mod amateur;
mod candidates;
mod deliberation;
pub mod field;
mod forum;
mod fouls;
mod helpers;
mod judge;
pub mod lines;
mod log;
mod memory;
pub mod network;
pub mod opening;
pub mod picker;
mod proof;
mod prover;
pub mod pruning;
mod replay;
pub mod shapes;
mod skill;
pub mod spots;
mod swap2;
mod table;
mod thought;
pub mod weights;

use std::collections::VecDeque;

use deliberation::Deliberation;
use field::Field;
use forum::Forum;
use helpers::Helper;
use judge::Judge;
use memory::Memory;
use picker::Picker;
use plytree_core::Game;
use plytree_core::search::{Budget, Stop, Unlimited, nodes_budget};
pub use proof::Proof;
pub(crate) use prover::Extent;
use prover::Prover;
pub use skill::Skill;
use table::Table;
use thought::Thought;

use crate::Mnk;
use crate::mnk::{Cell, Grid};

/// Bigger tables gained nothing at a few seconds a move.
const MOST_PICKING_BYTES: usize = 64 << 20;
const MOST_THOUGHTS: usize = 32;

/// The move that a short search likes best.
#[derive(Clone, Copy, Debug)]
pub struct Pick {
    pub cell: Cell,
    /// An estimate, for the player to move.
    pub score: i32,
}

/// Proves forced wins, and chooses moves where it cannot.
///
/// ```
/// use plytree::games::{Gomoku, gomoku::Engine};
/// use plytree::search::{Score, Unlimited, Value};
/// use plytree::{Line, Options};
///
/// let line = Line::<Gomoku>::read(&Options::new(), "h8 a1 i8 o1 j9 a15 j10 o15")?;
/// let (rules, grid) = (line.game.rules(), line.end());
/// let mut engine = Engine::new(rules, 16 << 20).unwrap();
/// let proof = engine.prove(&grid, &mut Unlimited).unwrap().unwrap();
/// assert_eq!(proof.value(), Value::Exact(Score::Win(5)));
/// assert!(proof.holds(&rules, &grid));
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct Engine {
    field: Box<Field>,
    skill: Skill,
    picking: Memory,
    prover: Prover,
    threads: usize,
    /// Made when they are first needed.
    helpers: Vec<Helper>,
    /// The latest is last.
    deliberations: VecDeque<Deliberation>,
}

impl Engine {
    /// An engine whose tables hold at most this many bytes, besides 3 MiB of patterns.
    /// `None` unless the line is from 2 to 6 long, or to 5 if it must be exact.
    pub fn new(rules: Mnk, bytes: usize) -> Option<Engine> {
        Engine::with_skill(rules, bytes, Skill::built_in())
    }

    /// An engine with another network or other weights than the built-in ones.
    pub fn with_skill(rules: Mnk, bytes: usize, skill: Skill) -> Option<Engine> {
        let field = Field::new(rules, skill.weights.clone())?;
        let picking_bytes = MOST_PICKING_BYTES.min(bytes / 3);
        let picking = Memory::new(Table::new(picking_bytes).into(), skill.pruning, skill.sight(&rules));
        let prover = Prover::new(bytes - picking_bytes, Judge(skill.sight(&rules)));
        let deliberations = VecDeque::new();
        Some(Engine { field, skill, picking, prover, threads: 1, helpers: Vec::new(), deliberations })
    }

    /// Forgets all that it has searched, and goes on with this pruning and a table of so many bytes.
    pub fn restart(&mut self, pruning: pruning::Pruning, bytes: usize) {
        let table = Table::new(bytes.min(MOST_PICKING_BYTES));
        self.picking = Memory::new(table.into(), pruning, self.skill.sight(&self.field.rules));
    }

    /// The position that it last looked at, with its patterns.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// [`prove`](Engine::prove) and [`think`](Engine::think) use so many, of which the budget counts the nodes of one.
    pub fn with_threads(mut self, threads: usize) -> Engine {
        self.threads = threads;
        self
    }

    /// A proof that the player to move wins or loses, as short as it finds within the budget.
    /// After [`Stop::Budget`] it can be asked again, and goes on.
    ///
    /// `None` if the moves to try run out, the proof outgrows the tables, or the game is over.
    /// Quiet moves hardly ever run out, so with [`Unlimited`] it tries only threats.
    pub fn prove(&mut self, grid: &Grid, budget: &mut dyn Budget) -> Result<Option<Proof>, Stop> {
        let extent = if budget.is_endless() { Extent::Threats } else { Extent::QuietMoves };
        let mut proof = self.first_proof(grid, extent, budget)?;
        if let Some(proof) = &mut proof {
            _ = self.shorten(grid, proof, extent, budget);
        }
        Ok(proof)
    }

    pub(crate) fn first_proof(
        &mut self,
        grid: &Grid,
        extent: Extent,
        budget: &mut dyn Budget,
    ) -> Result<Option<Proof>, Stop> {
        if self.field.rules.outcome(grid).is_some() {
            return Ok(None);
        }
        self.field.set(grid);
        let attackers = [self.field.mover(), self.field.mover().other()];
        Ok(self.prover.prove(&mut self.field, &attackers, extent, self.threads, budget)?.map(Proof))
    }

    /// Replaces a proof of this position by ever shorter ones, for a while.
    pub(crate) fn shorten(
        &mut self,
        grid: &Grid,
        proof: &mut Proof,
        extent: Extent,
        budget: &mut dyn Budget,
    ) -> Result<(), Stop> {
        self.field.set(grid);
        self.prover.shorten(&mut self.field, &mut proof.0, extent, self.threads, budget)
    }

    /// Improves on [`choice`](Engine::choice) until the budget is spent, or more thought would not help.
    pub fn think(&mut self, grid: &Grid, budget: &mut dyn Budget) -> Result<(), Stop> {
        let Some(mut deliberation) = self.take_deliberation(grid) else { return Ok(()) };
        let result = self.work_with_helpers(&mut deliberation, budget);
        self.deliberations.push_back(deliberation);
        result
    }

    /// The best move that it has thought of. `None` if the game is over.
    pub fn choice(&mut self, grid: &Grid) -> Option<Cell> {
        let deliberation = self.take_deliberation(grid)?;
        let cell = deliberation.choice();
        self.deliberations.push_back(deliberation);
        Some(cell)
    }

    /// How many positions it has visited since it was made.
    pub fn nodes(&self) -> u64 {
        self.picking.nodes + self.prover.nodes() + self.helpers.iter().map(Helper::nodes).sum::<u64>()
    }

    /// The best of `allowed` after so many nodes, with its estimate. They are legal, and at least one.
    pub fn glance(&mut self, grid: &Grid, allowed: &[Cell], nodes: u64) -> Pick {
        self.glance_within(grid, allowed, &mut nodes_budget(nodes))
    }

    /// The same, for as long as the budget lasts.
    pub fn glance_within(&mut self, grid: &Grid, allowed: &[Cell], budget: &mut dyn Budget) -> Pick {
        self.field.set(grid);
        let forum = Forum::new(Thought::new(&mut self.field, &mut self.picking, allowed));
        self.picking.table.grow_older();
        forum.think(&mut Picker { field: &mut self.field, memory: &mut self.picking, budget });
        forum.conclusion()
    }

    pub(crate) fn has_thought(&self, grid: &Grid) -> bool {
        self.deliberations.iter().any(|deliberation| deliberation.grid == *grid)
    }

    /// The sensible moves, the likeliest first.
    pub fn likely_moves(&mut self, grid: &Grid) -> Vec<Cell> {
        self.field.set(grid);
        let ranked = self.picking.ranked(&self.field, &picker::sensible_moves(&self.field));
        let spots = ranked.into_iter().map(|(spot, _)| spot);
        spots.filter(|&spot| !self.field.forbids(self.field.mover(), spot)).map(Cell::from).collect()
    }

    fn take_deliberation(&mut self, grid: &Grid) -> Option<Deliberation> {
        let moves = Some(self.field.rules.moves(grid)).filter(|moves| !moves.is_empty())?;
        self.field.set(grid);
        if let Some(place) = self.deliberations.iter().position(|deliberation| deliberation.grid == *grid) {
            return self.deliberations.remove(place);
        }
        self.deliberations.drain(..self.deliberations.len().saturating_sub(MOST_THOUGHTS));
        self.picking.table.grow_older();
        // A win that takes no search is taken even with no time at all.
        let proven = self.win(0.0, &mut Unlimited).ok().flatten().and_then(|win| win.winning_move());
        let thought = Thought::new(&mut self.field, &mut self.picking, &moves);
        Some(Deliberation::new(grid.clone(), thought, proven))
    }
}
