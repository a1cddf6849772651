//! What one thread of alpha-beta keeps from node to node, and how that and its judge put moves in order.

use std::cmp::Reverse;
use std::sync::Arc;

use plytree_core::Player;

use super::field::Field;
use super::judge::Judge;
use super::network::Sight;
use super::picker::{DEEPEST, Visit};
use super::pruning::Pruning;
use super::spots::{SPOTS, Spot, Spots};
use super::table::Table;

pub(super) struct Memory {
    pub table: Arc<Table>,
    pub pruning: Pruning,
    judge: Judge,
    history: Box<[[i16; SPOTS]; 2]>,
    /// The last move that refuted one, at each ply.
    killers: [Option<Spot>; DEEPEST as usize],
    /// The moves of every open node, each below its priority.
    pub moves: Vec<i32>,
    pub nodes: u64,
}

impl Memory {
    pub fn new(table: Arc<Table>, pruning: Pruning, sight: Option<Sight>) -> Memory {
        let history = Box::new([[0; SPOTS]; 2]);
        let killers = [None; _];
        Memory { table, pruning, judge: Judge(sight), history, killers, moves: Vec::new(), nodes: 0 }
    }

    /// For the player to move.
    pub fn estimate(&mut self, field: &Field) -> i32 {
        self.judge.estimate(field)
    }

    /// With their priorities, the likeliest first. Earlier searches have no say in it.
    pub fn ranked(&mut self, field: &Field, spots: &Spots) -> Vec<(Spot, i32)> {
        let mut ranked = Vec::new();
        self.judge.rate(field, spots, |spot, priority| ranked.push((spot, priority)));
        ranked.sort_unstable_by_key(|&(spot, priority)| (Reverse(priority), spot.0));
        ranked
    }

    pub fn list_moves(&mut self, field: &Field, spots: &Spots, ply: i32) {
        let history = &self.history[field.mover().index()];
        let killer = self.killers[ply as usize];
        self.judge.rate(field, spots, |spot, priority| {
            let by_history = i32::from(history[spot.index()]) * self.pruning.history_weight / 1024;
            let as_killer = if killer == Some(spot) { self.pruning.killer_priority } else { 0 };
            self.moves.push((priority + by_history + as_killer) << 10 | i32::from(spot.0));
        });
    }

    /// The likeliest untried move of the node whose list begins at `first`, and its priority.
    pub fn next_move(&mut self, first: usize) -> Option<(Spot, i32)> {
        let most = *self.moves[first..].iter().max()?;
        let place = self.moves[first..].iter().position(|&packed| packed == most)?;
        self.moves.swap_remove(first + place);
        Some((Spot(most as u16 & 1023), most >> 10))
    }

    /// Learns from a move that was tried.
    pub fn note(&mut self, mover: Player, spot: Spot, node: Visit, has_refuted: bool) {
        let history = &mut self.history[mover.index()][spot.index()];
        let change = (node.depth * 16).clamp(0, 1024) * if has_refuted { 4 } else { -1 };
        *history += (change - i32::from(*history) * change.abs() / 16_384) as i16;
        if has_refuted {
            self.killers[node.ply as usize] = Some(spot);
        }
    }
}
