//! What the weights make of a field: the estimate and the priorities, where no network gives them.

use super::{Field, Grade, MOST_ESTIMATE};
use crate::mnk::engine::spots::{RELATIONS, Spot};
use crate::mnk::engine::weights::{self, FINE};

impl Field {
    /// For the player to move.
    pub fn estimate(&self) -> i32 {
        let weight = |place: usize| i32::from(self.weights.0[place]);
        let worth = |[own, other]: [&Grade; 2]| i32::from(own.value[0]) + i32::from(other.value[1]);
        let of_stone = worth([&self.grades[0]; 2]);
        let grades = |spot: Spot| [self.mover, self.mover.other()].map(|player| self.grade(player, spot));
        let cells: i32 = self.empty.iter().map(|spot| worth(grades(spot)) - of_stone).sum();
        let presences: i32 = self.presences().map(|presence| weight(weights::PRESENCE + presence)).sum();
        let all = cells + weight(weights::TEMPO) + presences;
        (all / FINE).clamp(-MOST_ESTIMATE, MOST_ESTIMATE)
    }

    /// The places of the weights for being near each last move.
    pub fn nearness(spot: Spot, last_moves: [Option<Spot>; 2]) -> [Option<usize>; 2] {
        let relation = |role: usize| last_moves[role].map(|last| spot.relation(last)).filter(|&relation| relation > 0);
        [0, 1].map(|role| Some(weights::NEARNESS + role * RELATIONS + relation(role)?))
    }

    /// How likely a move is to be the best.
    #[inline(always)]
    pub fn priority(&self, spot: Spot, last_moves: [Option<Spot>; 2]) -> i32 {
        let near = |role: usize| last_moves[role].map_or(0, |last| self.nearness[role][spot.difference(last)]);
        let attack = self.grade(self.mover, spot).priority[0];
        let defence = self.grade(self.mover.other(), spot).priority[1];
        i32::from(near(0) + near(1)) + i32::from(attack) + i32::from(defence)
    }

    /// The likeliest first.
    pub fn by_priority(&self, spots: impl Iterator<Item = Spot>) -> Vec<Spot> {
        let last_moves = self.last_moves();
        let mut ranked: Vec<(i32, u16)> = spots.map(|spot| (-self.priority(spot, last_moves), spot.0)).collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, spot)| Spot(spot)).collect()
    }
}
