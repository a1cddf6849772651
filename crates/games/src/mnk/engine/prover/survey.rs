//! What the children of a position add up to, and which of them is searched next.

use super::super::spots::Spot;
use super::guesses::Guess;
use super::standing::{Numbers, Standing};

/// No number is greater, so that sums stay finite.
const MOST_WORK: f32 = 1e30;
/// Attacks share much of their refutation, so all but the hardest count only in part.
const SHARE_OF_OTHER_ATTACKS: f32 = 0.4;
/// The search stays in a child until it is so much worse than the next (Pawlewicz and Lew's 1 + ε).
const PATIENCE: f32 = 1.45;
const LEAST_PATIENCE: f32 = 1.1;
/// A child that another thread is in counts as so much harder.
const TROUBLE_OF_TAKEN: f32 = 2.0;

/// A move of an open position.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub guess: Guess,
    /// Of the position after it.
    pub standing: Standing,
}

pub(super) enum Survey {
    Settled(Standing),
    Open(Lead),
}

/// The child that is nearest to being settled in the mover's favour.
pub(super) struct Lead {
    pub place: usize,
    /// Those of the position.
    pub numbers: Numbers,
    /// The child's.
    own: Numbers,
    toll: f32,
    /// The mover's number by the next best child.
    rival: f32,
}

/// The least is the best.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Rank {
    is_put_off: bool,
    work: f32,
}

impl Survey {
    #[inline(always)]
    pub fn of(children: &[Child], is_attacking: bool, is_taken: impl Fn(Spot) -> bool) -> Survey {
        const LAST: Rank = Rank { is_put_off: true, work: f32::INFINITY };
        let mut lead = None;
        let mut best = LAST;
        let mut second = LAST;
        let mut easiest = LAST;
        let mut hardest = 0.0f32;
        let mut sum = 0.0;
        let mut longest = 0;
        for (place, &Child { guess, standing }) in children.iter().enumerate() {
            let own = match standing {
                Standing::Open(numbers) => numbers,
                Standing::Won { plies, .. } if is_attacking => {
                    return Survey::Settled(Standing::Won { plies: plies.saturating_add(1), by: Some(guess.spot) });
                }
                Standing::Won { plies, .. } => {
                    longest = longest.max(plies);
                    continue;
                }
                Standing::Failed if is_attacking => continue,
                Standing::Failed => return Survey::Settled(Standing::Failed),
            };
            hardest = hardest.max(own.mover);
            sum += own.mover;
            let mut rank = Rank { is_put_off: guess.is_put_off, work: (own.other * guess.toll).min(MOST_WORK) };
            if rank < easiest {
                easiest = rank;
            }
            if is_taken(guess.spot) {
                rank.work *= TROUBLE_OF_TAKEN;
            }
            if rank < best {
                second = std::mem::replace(&mut best, rank);
                lead = Some((place, own));
            } else if rank < second {
                second = rank;
            }
        }
        let Some((place, own)) = lead else {
            return Survey::Settled(if is_attacking {
                Standing::Failed
            } else {
                Standing::won_in(usize::from(longest) + 1)
            });
        };
        let share = if is_attacking { SHARE_OF_OTHER_ATTACKS } else { 1.0 };
        let numbers = Numbers { mover: easiest.work, other: (hardest + share * (sum - hardest)).min(MOST_WORK) };
        let rival = if second.is_put_off == best.is_put_off { second.work } else { f32::INFINITY };
        Survey::Open(Lead { place, numbers, own, toll: children[place].guess.toll, rival })
    }
}

impl Lead {
    /// How far the child's numbers may grow, given the limits of the position's.
    pub fn limits(&self, limits: Numbers) -> Numbers {
        Numbers {
            mover: (self.own.mover + (limits.other - self.numbers.other)).max(self.own.mover * LEAST_PATIENCE),
            other: (limits.mover.min(self.rival * PATIENCE) / self.toll).max(self.own.other * LEAST_PATIENCE),
        }
    }
}
