//! The plain checker of proofs. It plays every legal reply by the rules alone, and knows nothing of the search.

use plytree_core::{Game, Outcome, Player};
use rustc_hash::FxHashSet;

use super::proof::{Attack, Defences};
use crate::Mnk;
use crate::mnk::{Cell, Grid};

pub(super) struct Replay<'a> {
    rules: &'a Mnk,
    winner: Player,
    /// Attacks that have won, with their positions, since many orders of moves lead to each.
    held: FxHashSet<(Grid, *const Attack)>,
}

impl<'a> Replay<'a> {
    pub fn new(rules: &'a Mnk, winner: Player) -> Replay<'a> {
        Replay { rules, winner, held: FxHashSet::default() }
    }

    pub fn attack_wins(&mut self, grid: &Grid, attack: &Attack) -> bool {
        if !self.rules.allows(grid, attack.cell) {
            return false;
        }
        let next = self.rules.play(grid, attack.cell);
        match (self.rules.outcome(&next), &attack.then) {
            (Some(outcome), _) => outcome == Outcome::Win(self.winner),
            (None, None) => false,
            (None, Some(defences)) if defences.threat.then.is_none() => self.defences_lose(&next, defences),
            (None, Some(defences)) => {
                let key = (grid.clone(), std::ptr::from_ref(attack));
                self.held.contains(&key) || (self.defences_lose(&next, defences) && self.held.insert(key))
            }
        }
    }

    pub fn defences_lose(&mut self, grid: &Grid, defences: &Defences) -> bool {
        self.replies(grid, defences).into_iter().all(|reply| {
            let next = self.rules.play(grid, reply);
            self.rules.outcome(&next).is_none() && self.attack_wins(&next, defences.answer(reply))
        })
    }

    /// Every legal move. But a stone elsewhere cannot stop a threat that completes a line, unless it ends the game.
    fn replies(&self, grid: &Grid, defences: &Defences) -> Vec<Cell> {
        let gap = defences.threat.cell;
        let after_pass = Grid { to_move: self.winner, ..grid.clone() };
        if !self.rules.is_empty(grid, gap) || self.rules.play(&after_pass, gap).winner.is_none() {
            return self.rules.moves(grid);
        }
        let mut replies = self.rules.last_moves(grid);
        replies.extend(defences.named.iter().map(|&(cell, _)| cell).filter(|&cell| cell != gap).chain([gap]));
        replies.retain(|&cell| self.rules.allows(grid, cell));
        replies
    }
}
