//! The network's view of one board. It catches up with the stones only when it is asked something.

use std::sync::Arc;

use plytree_core::Player;
use wide::i16x32;

use super::row::Row;
use super::windows::RADIUS;
use super::{ALL_WINDOWS, BIASES, BOARD_SHARE, FEATURE_PARTS, Network, TASTE_PARTS};
use crate::Mnk;
use crate::mnk::engine::field::{Field, MOST_ESTIMATE, SCALE};
use crate::mnk::engine::lines::Lines;
use crate::mnk::engine::spots::{RELATIONS, SPOTS, Spot, Spots};

#[derive(Clone)]
pub struct Sight {
    network: Arc<Network>,
    lines: Lines,
    stones: [Spots; 2],
    /// A cell's windows when it was last empty, and the sum of their features.
    windows: Box<[[u16; 4]; SPOTS]>,
    cells: Box<[i16x32; SPOTS]>,
    /// It wraps round, so that it is exact again after any overflow.
    board: i16x32,
}

#[inline(always)]
fn rectified(features: i16x32) -> i16x32 {
    features.max(i16x32::ZERO)
}

impl Sight {
    pub fn new(network: Arc<Network>, rules: &Mnk) -> Sight {
        let windows = bytemuck::zeroed_box();
        let cells = bytemuck::zeroed_box();
        Sight { network, lines: Lines::new(rules), stones: Default::default(), windows, cells, board: i16x32::ZERO }
    }

    fn catch_up(&mut self, field: &Field) {
        let stones = Player::BOTH.map(|player| *field.stones(player));
        let changed = (stones[0] ^ self.stones[0]) | (stones[1] ^ self.stones[1]);
        let all_windows = &*ALL_WINDOWS;
        let codebook = &self.network.codebook[..];
        let mut board = self.board;
        for spot in changed.iter() {
            let content = |[x, o]: &[Spots; 2]| u64::from(x.contains(spot)) | u64::from(o.contains(spot)) << 1;
            let old = content(&self.stones);
            let new = content(&stones);
            self.lines.flip(spot, old ^ new);
            if old == 0 {
                board -= rectified(self.cells[spot.index()]);
            } else if new == 0 {
                board += rectified(self.cells[spot.index()]);
            }
            for direction in 0..4 {
                for (other, window) in self.lines.neighbours(spot, direction, RADIUS) {
                    let new = all_windows.number(window);
                    let old = std::mem::replace(&mut self.windows[other.index()][direction], new);
                    let before = self.cells[other.index()];
                    let after = before + codebook[usize::from(new)] - codebook[usize::from(old)];
                    self.cells[other.index()] = after;
                    board += rectified(after) - rectified(before);
                }
            }
        }
        self.stones = stones;
        self.board = board;
    }

    /// The board's features and the hidden layer.
    fn layers(&mut self, field: &Field) -> (Row, Row) {
        self.catch_up(field);
        let board = Row::new(self.board.cast_unsigned().to_array().map(f32::from)) * (BOARD_SHARE / FEATURE_PARTS);
        let board = if field.mover() == Player::First { board } else { board.flipped() };
        (board, super::hidden(&self.network.rows, &board, field.presences()))
    }

    /// As [`Field::estimate`].
    pub fn estimate(&mut self, field: &Field) -> i32 {
        let (board, hidden) = self.layers(field);
        self.estimate_from(&board, &hidden)
    }

    fn estimate_from(&self, board: &Row, hidden: &Row) -> i32 {
        ((SCALE * super::value(&self.network.rows, board, hidden)) as i32).clamp(-MOST_ESTIMATE, MOST_ESTIMATE)
    }

    /// Gives `take` each of these empty spots with its priority, as [`Field::priority`]. The result is the estimate.
    #[inline(always)]
    pub fn rate(&mut self, field: &Field, spots: &Spots, mut take: impl FnMut(Spot, i32)) -> i32 {
        let (board, hidden) = self.layers(field);
        let taste = super::taste(&self.network.rows, &hidden);
        let taste = if field.mover() == Player::First { taste } else { taste.flipped() }.rounded(TASTE_PARTS);
        let nearness = &self.network.nearness[field.mover().index()];
        let biases = self.network.rows[BIASES].numbers();
        let last_moves = field.last_moves();
        for spot in spots.iter() {
            let mut taste = taste;
            let mut bias = 0.0;
            for (role, last) in last_moves.iter().enumerate() {
                if let Some(last) = *last {
                    let kind = role * RELATIONS + spot.relation(last);
                    taste += nearness[kind];
                    bias += biases[kind];
                }
            }
            let worth = rectified(self.cells[spot.index()]).dot(taste).reduce_add() as f32;
            take(spot, (SCALE * (bias + worth * (FEATURE_PARTS * TASTE_PARTS).recip())) as i32);
        }
        self.estimate_from(&board, &hidden)
    }
}

#[cfg(test)]
mod tests {
    use plytree_core::Game;
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::mnk::engine::Skill;
    use crate::mnk::{Cell, Grid};

    /// The estimate, and each empty cell's priority.
    fn seen(sight: &mut Sight, field: &mut Field, grid: &Grid) -> (i32, Vec<(Cell, i32)>) {
        let mut priorities = Vec::new();
        field.set(grid);
        sight.rate(field, field.empty(), |spot, priority| priorities.push((spot.into(), priority)));
        (sight.estimate(field), priorities)
    }

    #[test]
    fn catching_up_sees_what_a_first_look_does() {
        let skill = Skill::built_in();
        let mut rng = StdRng::seed_from_u64(1);
        for rules in [(5, 5), (9, 7), (26, 26)].map(|(columns, rows)| Mnk::new(columns, rows, 5).unwrap()) {
            let mut field = Field::new(rules, skill.weights.clone()).unwrap();
            let mut used = skill.sight(&rules).unwrap();
            let mut line = vec![rules.start()];
            for _ in 0..200 {
                line.truncate(line.len().saturating_sub(rng.random_range(0..4)).max(1));
                for _ in 0..rng.random_range(0..6) {
                    let grid = &line[line.len() - 1];
                    line.extend(rules.moves(grid).choose(&mut rng).map(|&cell| rules.play(grid, cell)));
                }
                let [one, other] = [&mut used, &mut skill.sight(&rules).unwrap()]
                    .map(|sight| seen(sight, &mut field, &line[line.len() - 1]));
                assert_eq!(one, other);
            }
        }
    }

    #[test]
    fn the_built_in_network_favours_the_side_with_the_attack_and_its_attacking_moves() {
        let skill = Skill::built_in();
        let rules = Mnk::new(15, 15, 5).unwrap();
        let mut field = Field::new(rules, skill.weights.clone()).unwrap();
        let mut sight = skill.sight(&rules).unwrap();
        // X has a cluster in the centre, and O only corners.
        let cells = [(7, 7), (0, 0), (8, 7), (14, 0), (7, 8), (0, 14)].map(|(column, row)| Cell { column, row });
        let after = |count: usize| cells[..count].iter().fold(rules.start(), |grid, &cell| rules.play(&grid, cell));
        let (for_o, _) = seen(&mut sight, &mut field, &after(5));
        let (for_x, priorities) = seen(&mut sight, &mut field, &after(6));
        assert!(for_o < -200 && for_x > 400, "{for_o} {for_x}");
        let (best, _) = priorities.into_iter().max_by_key(|&(_, priority)| priority).unwrap();
        assert!(best.column.abs_diff(7) <= 2 && best.row.abs_diff(7) <= 2, "{best:?}");
    }
}
