//! Rates positions and moves: by the network if there is one, and otherwise by the field's weights.

use super::field::Field;
use super::network::Sight;
use super::spots::{Spot, Spots};

/// Whatever a network says, a priority and its spot fit in one number.
const MOST_PRIORITY: i32 = 1 << 15;

#[derive(Clone)]
pub(super) struct Judge(pub Option<Sight>);

impl Judge {
    /// For the player to move.
    pub fn estimate(&mut self, field: &Field) -> i32 {
        self.0.as_mut().map_or_else(|| field.estimate(), |sight| sight.estimate(field))
    }

    /// Gives `take` each of these empty spots with its priority. The network's estimate comes with them.
    #[inline(always)]
    pub fn rate(&mut self, field: &Field, spots: &Spots, mut take: impl FnMut(Spot, i32)) -> Option<i32> {
        match &mut self.0 {
            Some(sight) => Some(
                sight.rate(field, spots, |spot, priority| take(spot, priority.clamp(-MOST_PRIORITY, MOST_PRIORITY))),
            ),
            None => {
                let last_moves = field.last_moves();
                for spot in spots.iter() {
                    take(spot, field.priority(spot, last_moves));
                }
                None
            }
        }
    }
}
