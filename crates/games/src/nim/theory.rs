//! What is known of Nim without a search: Bouton's nim-sum, and the Grundy values of a pile.

use plytree_core::Game;
use plytree_core::search::{Score, Value};

use super::{Nim, Piles, Take};

/// Who wins, for any piles under one set of rules. It knows nothing of misère play with a set of counts.
///
/// ```
/// use plytree::games::{Nim, nim::Theory};
///
/// let nim = Nim::taking(&[1, 3, 4])?;
/// let theory = Theory::new(&nim, 1000);
/// assert_eq!([4, 5, 6, 7].map(|stones| theory.grundy(stones)), [2, 3, 2, 0]);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Theory {
    nim: Nim,
    grundy: Vec<u16>,
    /// Any number up to this may be taken.
    free_up_to: u16,
}

impl Theory {
    /// For piles of at most `largest` stones. Its other methods panic on a bigger one.
    pub fn new(nim: &Nim, largest: u16) -> Theory {
        let mut grundy: Vec<u16> = (0..=largest).collect();
        let mut free_up_to = u16::MAX;
        if let Some(counts) = nim.counts() {
            free_up_to = (1..).zip(counts).take_while(|&(wanted, &count)| wanted == count).count() as u16;
            // For each value, the last pile that had a move to it.
            let mut reached_from = vec![usize::MAX; grundy.len() + 1];
            for stones in 0..grundy.len() {
                let rests = counts.iter().map_while(|&count| stones.checked_sub(count.into()));
                for rest in rests {
                    reached_from[usize::from(grundy[rest])] = stones;
                }
                grundy[stones] = reached_from.iter().take_while(|&&from| from == stones).count() as u16;
            }
        }
        Theory { nim: nim.clone(), grundy, free_up_to }
    }

    /// The pile of free Nim that this one plays like in normal play.
    pub fn grundy(&self, stones: u16) -> u16 {
        self.grundy[usize::from(stones)]
    }

    /// The piles' Grundy values, added in binary without carrying.
    pub fn sum(&self, state: &Piles) -> u16 {
        state.piles().iter().fold(0, |sum, &stones| sum ^ self.grundy(stones))
    }

    /// Whether any number may be taken from each of these piles.
    pub fn is_free(&self, state: &Piles) -> bool {
        state.piles().iter().all(|&stones| stones <= self.free_up_to)
    }

    fn is_lost(&self, state: &Piles) -> Option<bool> {
        let has_only_singles = state.piles().iter().all(|&stones| stones <= 1);
        let is_zero = self.sum(state) == 0;
        if self.nim.is_misere() { self.is_free(state).then_some(is_zero != has_only_singles) } else { Some(is_zero) }
    }

    /// The move in one pile that leaves a lost position, and takes most.
    pub fn winning_take(&self, state: &Piles, pile: u8) -> Option<Take> {
        let stones = *state.piles().get(usize::from(pile))?;
        let wins = |&take: &Take| self.is_lost(&self.nim.play(state, take)) == Some(true);
        if !self.is_free(state) {
            let counts = self.nim.counts()?.iter().rev().filter(|&&count| count <= stones);
            return counts.map(|&count| Take { pile, count }).find(wins);
        }
        // Only misère play's last turn leaves another sum than 0.
        let rests = [0, 1, stones ^ self.sum(state)].into_iter().filter(|&rest| rest < stones);
        rests.map(|rest| Take { pile, count: stones - rest }).find(wins)
    }

    /// Exact where any number may be taken. Otherwise the distance is only a limit.
    pub fn value(&self, state: &Piles) -> Value {
        let Some(is_lost) = self.is_lost(state) else { return Value::Unknown };
        if !self.is_free(state) {
            let fewest = self.nim.counts().map_or(1, |counts| counts[0]);
            let longest: u32 = state.piles().iter().map(|&stones| u32::from(stones / fewest)).sum();
            return if is_lost { Value::LossWithin(longest & !1) } else { Value::WinWithin((longest - 1) | 1) };
        }
        // The loser takes one stone from a pile with the lowest set bit, and the only winning answer takes one too.
        // In misère play the answer takes two, once, when the last pile of two or more goes.
        let holds_out = |state: &Piles| {
            let stones: u32 = state.piles().iter().map(|&stones| u32::from(stones)).sum();
            stones - u32::from(self.nim.is_misere() && state.piles().iter().any(|&stones| stones > 1))
        };
        let sum = self.sum(state);
        let piles = state.piles();
        if !is_lost && (!self.nim.is_misere() || piles.iter().filter(|&&stones| stones > 1).count() > 2) {
            // Far from a misère ending, the soonest win takes the most that leaves a sum of 0.
            let most_taken = piles.iter().map(|&stones| stones.saturating_sub(stones ^ sum)).max().unwrap_or(0);
            return Value::Exact(Score::Win(1 + holds_out(state) - u32::from(most_taken)));
        }
        let takes = (0..piles.len() as u8).filter_map(|pile| self.winning_take(state, pile));
        Value::Exact(match takes.map(|take| 1 + holds_out(&self.nim.play(state, take))).min() {
            _ if is_lost => Score::Loss(holds_out(state)),
            plies => Score::Win(plies.unwrap_or(0)),
        })
    }
}
