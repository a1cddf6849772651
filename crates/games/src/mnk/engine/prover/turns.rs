//! The moves that each side has. The attacker's may be chosen by any rule of thumb, and the defender's may not.

use super::super::field::Field;
use super::super::picker::sensible_moves;
use super::super::shapes::Threat;
use super::super::spots::{Spot, Spots};
use super::fours::Run;
use super::standing::{FOURS, Order, Scope, THREATS};

/// What the defender faces.
#[derive(Clone)]
pub(super) enum Danger {
    /// Nothing that wins within the scope.
    None,
    /// A four. Any move but its block loses at once.
    Four { gap: Spot, may_block: bool },
    /// Fours that win after a pass, and so after any move but these.
    Run(Run, Spots),
    /// No fours, so every move has to be tried.
    Quiet,
}

impl Danger {
    pub fn of(field: &mut Field, scope: Scope) -> Danger {
        let defender = field.mover();
        if field.count(defender, Threat::Five) > 0 || field.is_stuck() || !scope.allows(2) {
            return Danger::None;
        } else if let Some(gap) = field.first(defender.other(), Threat::Five) {
            return Danger::Four { gap, may_block: !field.forbids(defender, gap) };
        } else if scope.order == FOURS || field.has_open_four(defender) || !scope.allows(4) {
            return Danger::None;
        }
        field.pass();
        let run = Run::find_threat(field).filter(|run| scope.allows(run.plies() + 1));
        let zone = run.as_ref().map(|run| run.disturbances(field));
        field.undo();
        match run.zip(zone) {
            Some((run, zone)) => Danger::Run(run, allowed(field, zone & *field.empty())),
            None if scope.order > THREATS && scope.allows(6) => Danger::Quiet,
            None => Danger::None,
        }
    }
}

/// Those of these empty spots that the mover may take.
pub(super) fn allowed(field: &Field, spots: Spots) -> Spots {
    if field.rules.restricts(field.mover()) {
        return spots.iter().filter(|&spot| !field.forbids(field.mover(), spot)).collect();
    }
    spots
}

/// For an attacker who faces no four.
pub(super) fn attacks(field: &Field, order: Order) -> Spots {
    let attacker = field.mover();
    let spots = if order == FOURS {
        field.spots(attacker, Threat::Four)
    } else if order == THREATS && !field.has_open_four(attacker.other()) {
        field.candidates().iter().filter(|&spot| field.is_promising(spot)).collect()
    } else {
        sensible_moves(field)
    };
    allowed(field, spots)
}
