//! A position as the search sees it, and what can be told of it without searching.

use super::follow_up;
use super::table::Bounds;
use crate::connect4::Discs;
use crate::connect4::geometry::{Bits, Geometry};

/// Mirror images meet only early in a game.
const LAST_MIRRORED_DISC: i32 = 14;

/// A position in which the player to move cannot win at once.
#[derive(Clone, Copy, Default)]
pub struct Bitboards<B> {
    pub own: B,
    pub all: B,
    /// The empty cells in which the opponent would have a line.
    pub threats: B,
    pub empty: i32,
    /// The cell that was filled last, if that is known.
    pub last: B,
}

impl<B: Bits> Bitboards<B> {
    /// `None` if the player to move can win at once.
    pub fn new(geometry: impl Geometry<Bits = B>, discs: &Discs) -> Option<Self> {
        let own = B::narrowed(discs.own);
        let all = B::narrowed(discs.all);
        let node = Bitboards {
            own,
            all,
            threats: geometry.threats(own ^ all, all),
            empty: (geometry.board() ^ all).count() as i32,
            last: B::NONE,
        };
        (geometry.threats(own, all) & geometry.playable(all) == B::NONE).then_some(node)
    }

    #[inline(always)]
    pub fn after(self, geometry: impl Geometry<Bits = B>, cell: B) -> Self {
        let all = self.all | cell;
        Bitboards {
            own: self.own ^ self.all,
            all,
            threats: geometry.threats(self.own | cell, all),
            empty: self.empty - 1,
            last: cell,
        }
    }

    /// The moves after which the opponent cannot win at once.
    #[inline(always)]
    pub fn safe_moves(self, geometry: impl Geometry<Bits = B>) -> B {
        geometry.safe_moves(self.all, self.threats)
    }

    #[inline(always)]
    pub fn key(self, geometry: impl Geometry<Bits = B>) -> B {
        let key = self.own + self.all;
        let is_early = (geometry.width() * geometry.height()) as i32 - self.empty <= LAST_MIRRORED_DISC;
        if is_early { key.min(geometry.mirrored(key)) } else { key }
    }

    /// About how many moves can be played before it is clear whether `goal` is reached.
    #[inline(always)]
    pub fn horizon(self, goal: i32) -> i32 {
        self.empty + 1 - (2 * goal - 1).abs()
    }

    /// The limits that the number of moves left sets.
    #[inline(always)]
    pub fn range(self, geometry: impl Geometry<Bits = B>) -> Bounds {
        if self.safe_moves(geometry) == B::NONE {
            Bounds::exactly(-self.empty / 2)
        } else if self.empty <= 2 {
            Bounds::exactly(0)
        } else {
            Bounds { lower: -(self.empty - 2) / 2, upper: (self.empty - 1) / 2 }
        }
    }

    /// The range, less what the opponent can deny by following up.
    #[inline(always)]
    pub fn glance(self, geometry: impl Geometry<Bits = B>) -> Bounds {
        let mut bounds = self.range(geometry);
        if bounds.lower < bounds.upper
            && self.threats & geometry.playable(self.all) == B::NONE
            && let Some(ceiling) = follow_up::ceiling(geometry, self.own, self.all, self.threats)
        {
            bounds.upper = ceiling;
        }
        bounds
    }
}
