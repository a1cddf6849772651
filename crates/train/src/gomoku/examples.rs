//! The engine's games against itself, as positions for the network to learn from.

use plytree_core::{Game, Outcome};
use plytree_games::mnk::engine::field::SCALE;
use plytree_games::mnk::engine::network::standard_rules;
use plytree_games::mnk::engine::picker::{DECIDED, sensible_moves};
use plytree_games::mnk::engine::pruning::Pruning;
use plytree_games::mnk::engine::shapes::Threat;
use plytree_games::mnk::engine::spots::Spot;
use plytree_games::mnk::engine::{Engine, Pick, Skill};
use plytree_games::mnk::{Cell, Grid};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{MOST_STONES, OPENING_MARGIN, chance, level_opening, played};

/// How much of a position's chance comes from the next one's, and not from its own search.
const HINDSIGHT: f32 = 0.7;
/// A search meets many poor moves and a game few, so this often one of the likelier moves is looked at beside the game.
const DETOURS: f64 = 0.3;
const DETOUR_WIDTH: usize = 16;
const TABLE_BYTES_PER_NODE: usize = 64;

pub struct Example {
    /// In the order of play.
    pub(super) stones: Box<[Spot]>,
    pub(super) presences: Box<[u8]>,
    /// The best is first. There are none in a lost position, where the choice says little.
    pub(super) moves: Box<[Spot]>,
    /// That the player to move wins.
    pub(super) chance: f32,
}

/// An engine whose games depend on their seeds alone.
pub struct SelfPlayer {
    pub(super) engine: Engine,
    pub(super) pruning: Pruning,
}

impl SelfPlayer {
    pub fn new(skill: Skill) -> SelfPlayer {
        let pruning = skill.pruning;
        let engine = Engine::with_skill(standard_rules(), 0, skill).expect("the engine takes five in a row");
        SelfPlayer { engine, pruning }
    }

    /// Begins afresh, with a table for so many nodes a move.
    pub(super) fn forget(&mut self, pruning: Pruning, nodes: u64) {
        self.engine.restart(pruning, (nodes as usize).saturating_mul(TABLE_BYTES_PER_NODE));
    }

    /// One game at so many nodes a move. Positions that a four decides or forces are left out.
    pub fn play(&mut self, nodes: u64, seed: u64) -> Vec<Example> {
        self.forget(self.pruning, nodes);
        let rules = standard_rules();
        let rng = &mut StdRng::seed_from_u64(seed);
        let mut stones = level_opening(&mut self.engine, &rules, nodes / 4, OPENING_MARGIN, rng);
        let mut grid = played(&rules, &stones);
        let mut examples = Vec::new();
        let mut line = Vec::new();
        while rules.outcome(&grid).is_none() && stones.len() < MOST_STONES {
            let (best, example) = self.study(&grid, &stones, nodes);
            if example.is_some() && rng.random_bool(DETOURS) {
                let others: Vec<Cell> = self.engine.likely_moves(&grid).into_iter().take(DETOUR_WIDTH).collect();
                if let Some(&other) = others.choose(rng).filter(|&&other| other != best) {
                    examples.extend(self.study(&rules.play(&grid, other), &[&stones[..], &[other]].concat(), nodes).1);
                }
            }
            stones.push(best);
            grid = rules.play(&grid, best);
            line.push(example);
        }
        // The chance of the player to move in the position after.
        let mut next = rules.outcome(&grid).map(|outcome| if outcome == Outcome::Draw { 0.5 } else { 0.0 });
        for example in line.into_iter().rev() {
            next = next.map(|next| 1.0 - next);
            if let Some(mut example) = example {
                example.chance += next.map_or(0.0, |later| HINDSIGHT * (later - example.chance));
                next = Some(example.chance);
                examples.push(example);
            }
        }
        examples
    }

    /// The best move, and an example if the position is one that a search would estimate.
    fn study(&mut self, grid: &Grid, stones: &[Cell], nodes: u64) -> (Cell, Option<Example>) {
        let Pick { cell: best, score } = self.engine.glance(grid, &standard_rules().moves(grid), nodes);
        let field = self.engine.field();
        let spots = sensible_moves(self.engine.field());
        let is_forced =
            field.has_any(field.mover(), Threat::OpenFour) || field.has_any(field.mover().other(), Threat::Five);
        let example = || {
            let moves = [best.into()].into_iter().chain(spots.iter().filter(|&spot| spot != best.into()));
            Example {
                stones: stones.iter().map(|&cell| cell.into()).collect(),
                presences: field.presences().map(|presence| presence as u8).collect(),
                moves: moves.filter(|_| score > -DECIDED).collect(),
                chance: chance(score as f32 / SCALE),
            }
        };
        (best, (!is_forced && spots.iter().nth(1).is_some()).then(example))
    }
}
