//! The proof numbers of a move that has not been searched, from what the network thinks of it and of the position.
//!
//! The factors were fitted by SPSA to the time taken on composed Renju problems.

use super::super::field::{Field, SCALE};
use super::super::judge::Judge;
use super::super::shapes::Threat;
use super::super::spots::{Spot, Spots};
use super::standing::Numbers;

/// Bounds on the logarithms, beyond which the network says nothing more.
const LEAST_LEAD: f32 = -4.0;
const MOST_LEAD: f32 = 5.0;
const MOST_SURPRISE: f32 = 12.0;
/// A defender's four that is so much less likely than the best defence only gains time, and is tried last.
const BEHIND_OF_IDLE_FOUR: f32 = 1.1;
/// A move that wins in much the same position is taken to be easier, and the others to be harder.
const EASE_OF_HINT: f32 = 1.0;
const TROUBLE_BESIDE_HINT: f32 = 1.6;

#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub spot: Spot,
    /// Of the position after it.
    pub numbers: Numbers,
    /// The mover's number is multiplied by this on the way up, so that an unlikely move stays unlikely once it has been
    /// searched (after the edge costs of Nagai's df-pn+).
    pub toll: f32,
    /// It waits until the others are settled.
    pub is_put_off: bool,
}

/// What the network says of a move, in logarithms of odds.
struct Opinion {
    spot: Spot,
    /// Against its being the best.
    surprise: f32,
    /// How far it is behind the likeliest.
    behind: f32,
    /// The attacker's, before the move.
    lead: f32,
}

/// Gives `take` a guess for each of these moves. `hint` has won where a few stones are left out.
pub(super) fn each(
    judge: &mut Judge,
    field: &Field,
    spots: &Spots,
    is_attacking: bool,
    hint: Option<Spot>,
    mut take: impl FnMut(Guess),
) {
    let mut rated: smallvec::SmallVec<[(Spot, f32); 128]> = smallvec::SmallVec::new();
    let estimate = judge.rate(field, spots, |spot, priority| rated.push((spot, priority as f32 / SCALE)));
    let estimate = estimate.unwrap_or_else(|| field.estimate()) as f32 / SCALE;
    let lead = if is_attacking { estimate } else { -estimate }.clamp(LEAST_LEAD, MOST_LEAD);
    let top = rated.iter().map(|&(_, priority)| priority).fold(f32::MIN, f32::max);
    let surprise_of_top = rated.iter().map(|&(_, priority)| exp(priority - top)).sum::<f32>().ln();
    for (spot, priority) in rated {
        let behind = top - priority;
        let opinion = Opinion { spot, surprise: (surprise_of_top + behind).min(MOST_SURPRISE), behind, lead };
        take(if is_attacking { of_attack(field, opinion, hint) } else { of_defence(field, opinion) });
    }
}

fn of_attack(field: &Field, Opinion { spot, surprise, lead, .. }: Opinion, hint: Option<Spot>) -> Guess {
    let (trouble_of_kind, toll_of_kind) = match field.threat(field.mover(), spot) {
        Threat::None => (1.25, 0.21),
        Threat::Three | Threat::TwoThrees => (0.0, 0.21),
        _ => (0.6, 0.38),
    };
    let (trouble, toll) = match hint {
        Some(hint) if hint == spot => (-EASE_OF_HINT, 0.0),
        Some(_) => (trouble_of_kind + 0.2 * surprise + TROUBLE_BESIDE_HINT, toll_of_kind + 0.32 * surprise),
        None => (trouble_of_kind + 0.2 * surprise, toll_of_kind + 0.32 * surprise),
    };
    let numbers = Numbers { other: exp(trouble - 0.47 * lead), mover: exp(0.18 * lead - 0.3 * surprise) };
    Guess { spot, numbers, toll: exp(toll), is_put_off: false }
}

fn of_defence(field: &Field, Opinion { spot, surprise, behind, lead }: Opinion) -> Guess {
    let numbers =
        Numbers { mover: exp(-0.55 * surprise - 0.47 * lead), other: exp(1.65 + 0.5 * surprise + 0.27 * lead) };
    let is_put_off = field.threat(field.mover(), spot) >= Threat::Four && behind > BEHIND_OF_IDLE_FOUR;
    Guess { spot, numbers, toll: 1.0, is_put_off }
}

/// Within 6%, by writing the power of two straight into a float's bits (Schraudolph). Every machine gets the same.
fn exp(power: f32) -> f32 {
    f32::from_bits(((power.max(-80.0) * std::f32::consts::LOG2_E + 127.0) * (1 << 23) as f32) as u32)
}
