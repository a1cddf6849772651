//! Work on one position's move. Alpha-beta finds the line that it expects, and the threat search looks along that
//! line for wins which are too deep for alpha-beta.

use std::sync::Arc;

use plytree_core::search::{Budget, Stop, Turn};

use super::Engine;
use super::forum::Forum;
use super::picker::{Picker, WIN};
use super::proof::Claim;
use super::prover::Extent;
use super::shapes::Threat;
use super::spots::Spot;
use super::table::{Bound, Entry, PROVEN};
use super::thought::Thought;
use crate::mnk::{Cell, Grid};

/// The position itself gets one node of the threat search for so many of alpha-beta's, and so does the best move.
const NODES_PER_PROVING_NODE: f32 = 12.0;
/// Each further move of the line gets this part of what the last one got.
const SHARE_OF_NEXT_MOVE: f32 = 0.5;
const FIRST_PROVING_NODES: f32 = 300.0;
/// A look along the line is not worth its start for fewer.
const LEAST_PROVING_NODES: f32 = 80.0;

pub(super) struct Deliberation {
    pub grid: Grid,
    pub forum: Arc<Forum>,
    /// The nodes that the threat search is owed.
    credit: f32,
    pub proven: Option<Cell>,
}

impl Deliberation {
    pub fn new(grid: Grid, thought: Thought, proven: Option<Cell>) -> Deliberation {
        Deliberation { grid, forum: Arc::new(Forum::new(thought)), credit: FIRST_PROVING_NODES, proven }
    }

    pub fn choice(&self) -> Cell {
        self.proven.unwrap_or_else(|| self.forum.conclusion().cell)
    }
}

impl Engine {
    pub(super) fn deliberate(&mut self, work: &mut Deliberation, budget: &mut dyn Budget) -> Result<(), Stop> {
        loop {
            if work.proven.is_none() {
                self.look_for_wins(work, budget)?;
            }
            if work.proven.is_some() || work.forum.thought().is_done() {
                return Ok(());
            }
            let before = self.picking.nodes;
            let result = work.forum.deepen(&mut Picker { field: &mut self.field, memory: &mut self.picking, budget });
            work.credit += (self.picking.nodes - before) as f32 / NODES_PER_PROVING_NODE;
            result?;
        }
    }

    /// Spends the credit on the position and on the expected line, the less the further along.
    fn look_for_wins(&mut self, work: &mut Deliberation, budget: &mut dyn Budget) -> Result<(), Stop> {
        let mut nodes = std::mem::take(&mut work.credit);
        if let Some(mut win) = self.win(nodes, budget)? {
            _ = self.prover.shorten(&mut self.field, &mut win, Extent::Threats, 1, budget);
            work.proven = win.winning_move();
            return Ok(());
        }
        let best = work.forum.thought().best();
        let mut next = Some(best);
        let mut played = 0;
        let mut found = Ok(None);
        while let Some(spot) = next.filter(|_| nodes >= LEAST_PROVING_NODES && matches!(found, Ok(None))) {
            self.field.place(spot);
            played += 1;
            found = self.win(nodes, budget);
            if let Ok(Some(win)) = &found {
                let score = (WIN - win.plies() as i32) as i16;
                let entry =
                    Entry { score, best: win.winning_move().map(Spot::from), depth: PROVEN, bound: Bound::Exact };
                self.picking.table.put(self.field.hash(), entry);
            }
            next = self.expected_move();
            nodes *= SHARE_OF_NEXT_MOVE;
        }
        for _ in 0..played {
            self.field.undo();
        }
        if found?.is_some() && played == 1 {
            work.forum.thought().refute(best);
        }
        Ok(())
    }

    /// `None` where the line ends, or the game is about to.
    fn expected_move(&self) -> Option<Spot> {
        let mover = self.field.mover();
        let best = || self.picking.table.get(self.field.hash())?.best;
        let spot = self.field.first(mover.other(), Threat::Five).or_else(best)?;
        let is_legal = self.field.empty().contains(spot) && !self.field.forbids(mover, spot);
        (is_legal && self.field.count(mover, Threat::Five) == 0).then_some(spot)
    }

    /// A win of the player to move that so many more nodes find.
    pub(super) fn win(&mut self, nodes: f32, budget: &mut dyn Budget) -> Result<Option<Claim>, Stop> {
        let mut turn = Turn::new(budget, nodes as u64);
        let attackers = [self.field.mover()];
        match self.prover.prove(&mut self.field, &attackers, Extent::QuietMoves, 1, &mut turn) {
            Err(stop) if turn.is_last() => Err(stop),
            found => Ok(found.ok().flatten()),
        }
    }
}
