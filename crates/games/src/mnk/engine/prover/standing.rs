//! What the search knows of a position, and the question that it asks of it.

use super::super::spots::Spot;

/// Which moves the attacker may make: at 0 only fours, and at each higher order those that threaten a win of the
/// order below.
pub(super) type Order = u8;
pub(super) const FOURS: Order = 0;
pub(super) const THREATS: Order = 1;
pub(super) const QUIETEST: Order = 3;

/// More moves than this count as so many.
pub(super) const ANY_PLIES: u8 = u8::MAX;

/// Whether the attacker wins by such moves, and within so many of both sides.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) struct Scope {
    pub order: Order,
    pub plies: u8,
}

impl Scope {
    pub fn after_move(self) -> Scope {
        let plies = if self.plies == ANY_PLIES { ANY_PLIES } else { self.plies.saturating_sub(1) };
        Scope { plies, ..self }
    }

    pub fn after_pass(self) -> Scope {
        Scope { order: self.order - 1, ..self.after_move() }
    }

    pub fn allows(self, plies: usize) -> bool {
        self.plies == ANY_PLIES || plies <= self.plies.into()
    }

    pub fn covers(self, other: Scope) -> bool {
        self.order >= other.order && self.plies >= other.plies
    }
}

/// Proof numbers: guesses at the work that it takes to settle a position in each side's favour.
#[derive(Clone, Copy, Debug)]
pub(super) struct Numbers {
    pub mover: f32,
    pub other: f32,
}

impl Numbers {
    pub const ENDLESS: Numbers = Numbers { mover: f32::INFINITY, other: f32::INFINITY };

    pub fn reaches(self, limits: Numbers) -> bool {
        self.mover >= limits.mover || self.other >= limits.other
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Standing {
    Open(Numbers),
    /// The attacker wins. On the attacker's turn that is by the move, or with none by a run of fours.
    Won {
        plies: u8,
        by: Option<Spot>,
    },
    /// No win is within the scope.
    Failed,
}

impl Standing {
    pub fn won_in(plies: usize) -> Standing {
        Standing::Won { plies: counted(plies), by: None }
    }
}

pub(super) fn counted(plies: usize) -> u8 {
    plies.min(ANY_PLIES.into()) as u8
}
