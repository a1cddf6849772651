//! The nim-sum in sentences.

use plytree_core::search::Value;
use plytree_core::words::plural;
use plytree_core::{Game, Player};

use super::{Nim, Piles, Take, Theory};
use crate::describe::Described;

/// The theory of a position that is at most as large as `largest`, unless it says nothing there.
pub fn theory_of(nim: &Nim, state: &Piles, largest: u16) -> Option<Theory> {
    Some(Theory::new(nim, largest)).filter(|theory| theory.value(state) != Value::Unknown)
}

/// What the sum of these piles is called.
pub fn sum_name(theory: &Theory, state: &Piles) -> &'static str {
    if theory.is_free(state) { "nim-sum" } else { "Grundy sum" }
}

struct Sums {
    theory: Theory,
    name: &'static str,
}

impl Sums {
    fn of(nim: &Nim, state: &Piles) -> Option<Sums> {
        let theory = theory_of(nim, state, state.piles().iter().copied().max()?)?;
        Some(Sums { name: sum_name(&theory, state), theory })
    }
}

/// How many piles there are, in a misère game in which none has more than one stone.
fn singles(nim: &Nim, state: &Piles) -> Option<usize> {
    let has_only_singles = nim.is_misere() && state.piles().iter().all(|&stones| stones <= 1);
    has_only_singles.then(|| state.piles().iter().filter(|&&stones| stones == 1).count())
}

/// `a nim-sum of 3`, or `2 single stones, an even number`.
fn standing(nim: &Nim, sums: &Sums, state: &Piles) -> String {
    match singles(nim, state) {
        Some(count) => format!("{}, an {} number", plural(count, "single stone"), ["even", "odd"][count % 2]),
        None => format!("a {} of {}", sums.name, sums.theory.sum(state)),
    }
}

fn taking(nim: &Nim, state: &Piles, take: Take) -> String {
    nim.move_names(state, take, Player::First)[0].trim_start_matches("take ").to_owned()
}

fn winning_take(sums: &Sums, state: &Piles) -> Option<Take> {
    (0..state.piles().len() as u8).find_map(|pile| sums.theory.winning_take(state, pile))
}

pub(super) fn reason(nim: &Nim, state: &Piles, best: &[Take]) -> Option<String> {
    let sums = Sums::of(nim, state)?;
    Some(match winning_take(&sums, state).map(|take| best.first().copied().unwrap_or(take)) {
        Some(take) => {
            format!("Taking {} leaves {}.", taking(nim, state, take), standing(nim, &sums, &nim.play(state, take)))
        }
        None => format!("Every move loses from {}.", standing(nim, &sums, state)),
    })
}

/// What a move did to the sum, to follow the player's name.
pub(super) fn of_move(nim: &Nim, state: &Piles, take: Take) -> Option<String> {
    let sums = Sums::of(nim, state)?;
    let next = nim.play(state, take);
    let left = standing(nim, &sums, &next);
    Some(match winning_take(&sums, state) {
        _ if nim.outcome(&next).is_some() && nim.is_misere() => "takes the last stone, and loses".to_owned(),
        None => format!("had {}, so every move loses; this one leaves {left}", standing(nim, &sums, state)),
        Some(_) if winning_take(&sums, &next).is_none() => {
            format!("leaves {left}, and can keep the win after every reply")
        }
        Some(better) => {
            let instead = standing(nim, &sums, &nim.play(state, better));
            format!(
                "leaves {left}; taking {} would have left {instead}, from which every move loses",
                taking(nim, state, better)
            )
        }
    })
}
