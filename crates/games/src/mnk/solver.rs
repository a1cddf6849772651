//! The solver of m,n,k games and Gomoku: threats on a big board, and every move on a small one.

use std::collections::VecDeque;

use plytree_core::search::{
    Amateur, Budget, DEFAULT_MEMORY, Estimator, Negamax, Score, Solver, Stop, Unlimited, Value, Verdict, nodes_budget,
};
use plytree_core::{Game, Player};
use rand::rngs::StdRng;

use super::engine::{Engine, Extent, Proof};
use super::exhaustive::Exhaustive;
use super::{Cell, Grid, Mnk};

/// Up to this many cells, trying every move is sooner done than looking for threats first.
const SMALL_BOARD: usize = 30;
/// A bigger board than [`Exhaustive`] takes is solved once this few cells are left.
const FEW_CELLS: u16 = 12;
const GLANCE_NODES: u64 = 50;
/// The last proofs are kept, since a search may not find them again from the next position.
const MOST_KEPT_PROOFS: usize = 16;
const GUESS_NODES: u64 = 60_000;
/// For each candidate of a level opening, in the first round.
const LEVELLING_NODES: u64 = 250;

/// Exact on boards of up to 64 cells, given time. On bigger ones it proves what threats can, and otherwise stops with
/// [`Stop::Reach`]. [`Solver::solve_further`] tries quiet moves too.
///
/// ```
/// use plytree::games::{Mnk, mnk::MnkSolver};
/// use plytree::search::{Score, Solver, Unlimited};
///
/// let game = Mnk::new(4, 4, 4)?;
/// assert_eq!(MnkSolver::new(game).solve(&game.start(), &mut Unlimited), Ok(Score::Draw));
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct MnkSolver<G> {
    game: G,
    rules: Mnk,
    bytes: usize,
    threads: usize,
    /// Made when it is first needed. The inner `None` is for rules that it does not take.
    engine: Option<Option<Engine>>,
    exhaustive: Option<Exhaustive>,
    endings: Negamax<Mnk>,
    /// The last position of which less than its score was proven.
    last: Option<(Grid, Value)>,
    proofs: VecDeque<(Grid, Proof)>,
}

impl<G: Game<State = Grid, Move = Cell> + Copy + Into<Mnk>> MnkSolver<G> {
    /// A solver whose tables hold at most 256 MiB.
    pub fn new(game: G) -> Self {
        Self::within(game, DEFAULT_MEMORY)
    }

    /// Starts again with empty tables of at most this many bytes.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { threads: self.threads, ..Self::within(self.game, bytes) }
    }

    /// The threat search, and thinking about a move that it cannot prove, use this many threads.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, engine: None, ..self }
    }

    fn within(game: G, bytes: usize) -> Self {
        let rules: Mnk = game.into();
        let exhaustive = Exhaustive::new(rules, bytes / 4 * 3);
        let endings = Negamax::new(rules).with_memory(bytes / 4);
        Self { game, rules, bytes, threads: 1, engine: None, exhaustive, endings, last: None, proofs: VecDeque::new() }
    }

    fn engine(&mut self) -> Option<&mut Engine> {
        let quarters = if self.exhaustive.is_some() { 1 } else { 3 };
        let new = || Some(Engine::new(self.rules, self.bytes / 4 * quarters)?.with_threads(self.threads));
        self.engine.get_or_insert_with(new).as_mut()
    }

    fn by_threats(&mut self, grid: &Grid, budget: &mut dyn Budget) -> Result<Option<Value>, Stop> {
        if let Some(score) = Score::at_end(&self.rules, grid) {
            return Ok(Some(Value::Exact(score)));
        } else if let Some((_, value)) = self.last.as_ref().filter(|(last, _)| last == grid) {
            return Ok(Some(*value));
        }
        Ok(self.proof(grid, Extent::Threats, budget)?.map(|proof| proof.value()))
    }

    fn proof(&mut self, grid: &Grid, extent: Extent, budget: &mut dyn Budget) -> Result<Option<Proof>, Stop> {
        let kept = self.kept_proof(grid);
        let is_small = self.rules.area() <= SMALL_BOARD;
        let Some(engine) = (!is_small).then(|| self.engine()).flatten() else { return Ok(None) };
        let Some(kept) = kept else { return engine.first_proof(grid, extent, budget) };
        // The last move may have allowed a quicker win.
        let found = engine.first_proof(grid, Extent::Threats, &mut || true).ok().flatten();
        Ok(Some(found.filter(|found| found.plies() < kept.plies()).unwrap_or(kept)))
    }

    /// Proves it, and looks for a shorter proof. The shortest so far is kept, also when the budget runs out.
    fn short_proof(&mut self, grid: &Grid, extent: Extent, budget: &mut dyn Budget) -> Result<Option<Value>, Stop> {
        let Some(mut proof) = self.proof(grid, extent, budget)? else { return Ok(None) };
        let ending = self.engine().map_or(Ok(()), |engine| engine.shorten(grid, &mut proof, extent, budget));
        let value = proof.value();
        self.last = Some((grid.clone(), value));
        self.proofs.retain(|(known, _)| known != grid);
        self.proofs.truncate(MOST_KEPT_PROOFS - 1);
        self.proofs.push_front((grid.clone(), proof));
        ending.map(|()| Some(value))
    }

    /// One of this position, or the rest of one of the position before it.
    fn kept_proof(&self, grid: &Grid) -> Option<Proof> {
        let proofs = self.proofs.iter().filter_map(|(known, proof)| {
            if known.empty != grid.empty + 1 {
                return (known == grid).then(|| proof.clone());
            }
            let (cell, _) = self.rules.stones(grid).find(|&(cell, _)| self.rules.is_empty(known, cell))?;
            proof.after(cell).filter(|_| self.rules.allows(known, cell) && self.rules.play(known, cell) == *grid)
        });
        proofs.min_by_key(Proof::plies)
    }

    /// Whether each side can block all of the other's lines, by the theorem that [`Exhaustive`] uses.
    fn is_dead(&self, grid: &Grid) -> bool {
        let can_be_blocked = |player: Player| {
            let mut missing = self.rules.spans().filter_map(|span| self.rules.progress(grid, span, player));
            let add = |danger: u64, marks: u8| {
                Some(danger + (1 << (32 + marks - self.rules.line))).filter(|&sum| sum < 1 << 31)
            };
            // The theorem's blocks may be forbidden.
            if self.rules.restricts(player.other()) {
                missing.next().is_none()
            } else {
                missing.try_fold(0, add).is_some()
            }
        };
        Player::BOTH.into_iter().all(can_be_blocked)
    }
}

impl<G: Game<State = Grid, Move = Cell> + Copy + Into<Mnk>> Solver<G> for MnkSolver<G> {
    fn game(&self) -> &G {
        &self.game
    }

    fn solve(&mut self, grid: &Grid, budget: &mut dyn Budget) -> Result<Score, Stop> {
        let mut value = self.solve_weakly(grid, budget)?;
        if value.score().is_none() && self.exhaustive.is_none() {
            value = self.short_proof(grid, Extent::Threats, budget)?.unwrap_or(value);
        }
        if let Value::Exact(score) = value {
            Ok(score)
        } else if let Some(exhaustive) = &mut self.exhaustive {
            exhaustive.distance(grid, value.verdict() == Some(Verdict::Win), budget)
        } else if grid.empty <= FEW_CELLS {
            self.endings.solve(grid, budget)
        } else {
            Err(Stop::Reach)
        }
    }

    fn solve_weakly(&mut self, grid: &Grid, budget: &mut dyn Budget) -> Result<Value, Stop> {
        let value = match self.by_threats(grid, budget)? {
            Some(value) => value,
            None if let Some(exhaustive) = &mut self.exhaustive => exhaustive.verdict(grid, budget)?,
            // Where lines are too long for the engine, this survey is most of the work.
            None if self.engine().is_none() && budget.is_spent() => return Err(Stop::Budget),
            None if self.is_dead(grid) => Value::Exact(Score::Draw),
            None if grid.empty <= FEW_CELLS => Value::Exact(self.endings.solve(grid, budget)?),
            None if !self.rules.threats(grid, grid.to_move).is_empty() => Value::Exact(Score::Win(1)),
            None => return Err(Stop::Reach),
        };
        if value.score().is_none() {
            self.last = Some((grid.clone(), value));
        }
        Ok(value)
    }

    fn solve_further(&mut self, grid: &Grid, budget: &mut dyn Budget) -> Result<Value, Stop> {
        // These need no threats to be solved.
        if self.exhaustive.is_some() || grid.empty <= FEW_CELLS || self.is_dead(grid) {
            return Err(Stop::Reach);
        }
        self.short_proof(grid, Extent::QuietMoves, budget)?.ok_or(Stop::Reach)
    }

    fn known(&mut self, grid: &Grid) -> Value {
        self.by_threats(grid, &mut nodes_budget(GLANCE_NODES)).ok().flatten().unwrap_or(Value::Unknown)
    }

    fn estimator(&mut self) -> Option<&mut dyn Estimator<G>> {
        Some(self)
    }

    fn nodes(&self) -> u64 {
        let by_engine = self.engine.iter().flatten().map(Engine::nodes).sum::<u64>();
        by_engine + self.exhaustive.as_ref().map_or(0, |exhaustive| exhaustive.nodes) + self.endings.nodes()
    }
}

impl<G: Game<State = Grid, Move = Cell> + Copy + Into<Mnk>> Estimator<G> for MnkSolver<G> {
    fn likely_moves(&mut self, grid: &Grid) -> Vec<Cell> {
        if self.rules.area() > SMALL_BOARD
            && let Some(engine) = self.engine()
        {
            let moves = engine.likely_moves(grid);
            if !moves.is_empty() {
                return moves;
            }
        }
        self.rules.busiest_cells(grid)
    }

    fn think(&mut self, grid: &Grid, budget: &mut dyn Budget) -> Result<Option<Cell>, Stop> {
        let Some(engine) = self.engine() else { return Ok(None) };
        engine.think(grid, budget)?;
        Ok(engine.choice(grid))
    }

    fn guess(&mut self, grid: &Grid, moves: &[Cell]) -> Option<Cell> {
        let engine = self.engine()?;
        if moves.is_empty() {
            return None;
        }
        if engine.has_thought(grid)
            && let Some(cell) = engine.choice(grid)
            && moves.contains(&cell)
        {
            return Some(cell);
        }
        let cell = engine.glance(grid, moves, GUESS_NODES).cell;
        Some(cell)
    }

    fn choose_as(&mut self, amateur: Amateur, grid: &Grid, moves: &[Cell]) -> Option<Cell> {
        if self.rules.area() <= SMALL_BOARD {
            return None;
        }
        Some(self.engine()?.choose_as(amateur, grid, moves))
    }

    fn levelling_move(&mut self, grid: &Grid, count: usize, rng: &mut StdRng) -> Option<Cell> {
        self.engine()?.level_stones(grid, count, LEVELLING_NODES, rng, &mut Unlimited).first().copied()
    }

    fn chance(&mut self, grid: &Grid) -> Option<u8> {
        let moves = self.rules.moves(grid);
        if moves.is_empty() {
            return None;
        }
        Some(self.engine()?.chance(grid, &moves))
    }
}
