//! What one thread of alpha-beta keeps from node to node, and how that and its judge put moves in order.

use std::cmp::Reverse;
use std::sync::Arc;

use plytree_core::Player;

use super::field::Field;
use super::judge::Judge;
use super::network::Sight;
use super::picker::{DECIDED, DEEPEST, PLY, Visit};
use super::pruning::Pruning;
use super::spots::{SPOTS, Spot, Spots};
use super::table::Table;

/// A correction is in so many parts of a point.
const CORRECTION_PARTS: i32 = 5;

pub(super) struct Memory {
    pub table: Arc<Table>,
    pub pruning: Pruning,
    /// Whether other threads are using the table.
    pub has_company: bool,
    judge: Judge,
    /// How far searches have found the judge to be off, by the player to move and the move before.
    corrections: Box<[[i16; SPOTS]; 2]>,
    history: Box<[[i16; SPOTS]; 2]>,
    /// The last move that refuted one, at each ply.
    killers: [Option<Spot>; DEEPEST as usize],
    /// The moves of every open node, each below its priority.
    pub moves: Vec<i32>,
    pub nodes: u64,
}

impl Memory {
    pub fn new(table: Arc<Table>, pruning: Pruning, sight: Option<Sight>) -> Memory {
        Memory {
            table,
            pruning,
            has_company: false,
            judge: Judge(sight),
            corrections: bytemuck::zeroed_box(),
            history: bytemuck::zeroed_box(),
            killers: [None; _],
            moves: Vec::new(),
            nodes: 0,
        }
    }

    /// For the player to move.
    pub fn estimate(&mut self, field: &Field) -> i32 {
        let correction = i32::from(*self.correction(field)) / CORRECTION_PARTS;
        (self.judge.estimate(field) + correction).clamp(1 - DECIDED, DECIDED - 1)
    }

    fn correction(&mut self, field: &Field) -> &mut i16 {
        let [_, last] = field.last_moves();
        &mut self.corrections[field.mover().index()][last.map_or(0, Spot::index)]
    }

    /// Learns that a search of this depth came out so far above the estimate, as chess engines' correction history does.
    pub fn correct(&mut self, field: &Field, error: i32, depth: i32) {
        let weight = (depth / PLY + 1).min(12);
        let correction = self.correction(field);
        let old = i32::from(*correction);
        *correction = (old + error.clamp(-200, 200) * weight / 4 - old * weight / 256).clamp(-3000, 3000) as i16;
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
