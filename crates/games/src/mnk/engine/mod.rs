//! The two searches on one board: threats prove, and alpha-beta picks the move where they cannot.

mod amateur;
pub mod field;
mod fouls;
mod helpers;
pub mod lines;
mod memory;
pub mod network;
pub mod opening;
pub mod picker;
mod proof;
mod prover;
pub mod pruning;
pub mod shapes;
mod skill;
pub mod spots;
mod swap2;
mod table;
mod thought;
pub mod weights;

use std::collections::VecDeque;

use field::Field;
use helpers::Helper;
use memory::Memory;
use picker::Picker;
use plytree_core::Game;
use plytree_core::search::{Budget, Stop, nodes_budget};
use proof::Claim;
pub use proof::Proof;
use prover::Prover;
pub use skill::Skill;
use table::Table;
use thought::Thought;

use crate::Mnk;
use crate::mnk::{Cell, Grid};

/// Bigger tables gained nothing at a few seconds a move.
const MOST_BYTES: usize = 128 << 20;
const MOST_THOUGHTS: usize = 32;
/// The threat search gets one node for this many of alpha-beta's.
const NODES_PER_PROVING_NODE: u64 = 16;
const FIRST_PROVING_NODES: u64 = 200;

/// Work on one position's move.
struct Deliberation {
    grid: Grid,
    thought: Thought,
    /// One for each helper, once they have had a part in it.
    helpers_thoughts: Vec<Thought>,
    proving_nodes: u64,
    proven: Option<Cell>,
}

impl Deliberation {
    fn furthest(&self) -> &Thought {
        let others = self.helpers_thoughts.iter().filter(|_| !self.thought.is_done());
        others.chain([&self.thought]).max_by_key(|thought| thought.progress()).unwrap_or(&self.thought)
    }
}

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
    proving: prover::Memory,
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
        let half = bytes.min(MOST_BYTES) / 2;
        let picking = Memory::new(Table::new(half).into(), skill.pruning, skill.sight(&rules));
        let proving = prover::Memory::new(half);
        let deliberations = VecDeque::new();
        Some(Engine { field, skill, picking, proving, threads: 1, helpers: Vec::new(), deliberations })
    }

    /// Forgets all that it has searched, and goes on with this pruning and a table of so many bytes.
    pub fn restart(&mut self, pruning: pruning::Pruning, bytes: usize) {
        let table = Table::new(bytes.min(MOST_BYTES));
        self.picking = Memory::new(table.into(), pruning, self.skill.sight(&self.field.rules));
    }

    /// The position that it last looked at, with its patterns.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// [`think`](Engine::think) uses so many, of which the budget counts the nodes of one.
    pub fn with_threads(self, threads: usize) -> Engine {
        Engine { threads, ..self }
    }

    /// A proof that the player to move wins or loses. `None` if the threats run out, the proof outgrows
    /// the tables, or the game is over.
    /// After [`Stop::Budget`] it can be asked again.
    pub fn prove(&mut self, grid: &Grid, budget: &mut dyn Budget) -> Result<Option<Proof>, Stop> {
        if self.field.rules.outcome(grid).is_some() {
            return Ok(None);
        }
        self.field.set(grid);
        self.proving.nodes += 1;
        Ok(Prover::new(&mut self.field, &mut self.proving, budget).prove(true)?.map(Proof))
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
        let cell = deliberation.proven.unwrap_or(deliberation.furthest().best().into());
        self.deliberations.push_back(deliberation);
        Some(cell)
    }

    /// How many positions it has visited since it was made.
    pub fn nodes(&self) -> u64 {
        self.picking.nodes + self.proving.nodes + self.helpers.iter().map(Helper::nodes).sum::<u64>()
    }

    /// The best of `allowed` after so many nodes, with its estimate. They are legal, and at least one.
    pub fn glance(&mut self, grid: &Grid, allowed: &[Cell], nodes: u64) -> Pick {
        self.glance_within(grid, allowed, &mut nodes_budget(nodes))
    }

    /// The same, for as long as the budget lasts.
    pub fn glance_within(&mut self, grid: &Grid, allowed: &[Cell], budget: &mut dyn Budget) -> Pick {
        self.field.set(grid);
        let mut thought = Thought::new(&mut self.field, &mut self.picking, allowed);
        self.picking.table.grow_older();
        let mut picker = Picker { field: &mut self.field, memory: &mut self.picking, budget };
        while !thought.is_done() && thought.deepen(&mut picker).is_ok() {}
        Pick { cell: thought.best().into(), score: thought.score }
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
        let proven = winning_move(Prover::new(&mut self.field, &mut self.proving, &mut || true).prove(false));
        let thought = Thought::new(&mut self.field, &mut self.picking, &moves);
        let grid = grid.clone();
        let helpers_thoughts = Vec::new();
        Some(Deliberation { grid, thought, helpers_thoughts, proving_nodes: FIRST_PROVING_NODES, proven })
    }

    fn work_on(&mut self, deliberation: &mut Deliberation, budget: &mut dyn Budget) -> Result<(), Stop> {
        loop {
            if deliberation.proven.is_none() {
                let mut is_spent = false;
                let mut share = || {
                    deliberation.proving_nodes = deliberation.proving_nodes.saturating_sub(1);
                    is_spent = budget.is_spent();
                    is_spent || deliberation.proving_nodes == 0
                };
                deliberation.proven =
                    winning_move(Prover::new(&mut self.field, &mut self.proving, &mut share).prove(false));
                if is_spent {
                    return Err(Stop::Budget);
                }
            }
            if deliberation.proven.is_some() || deliberation.thought.is_done() {
                return Ok(());
            }
            let before = self.picking.nodes;
            let result =
                deliberation.thought.deepen(&mut Picker { field: &mut self.field, memory: &mut self.picking, budget });
            deliberation.proving_nodes += (self.picking.nodes - before) / NODES_PER_PROVING_NODE;
            result?;
        }
    }
}

fn winning_move(found: Result<Option<Claim>, Stop>) -> Option<Cell> {
    if let Ok(Some(Claim::Win(attack))) = found { Some(attack.cell) } else { None }
}
