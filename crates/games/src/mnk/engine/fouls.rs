//! Renju's forbidden points on the searches' board. Under other rules each question is answered at a glance.

use std::cell::RefCell;

use plytree_core::Player;

use super::field::Field;
use super::shapes::Threat;
use super::spots::{Spot, Spots};
use crate::mnk::Cell;
use crate::mnk::renju::{self, Point, REACH, Ruling};

const X: Player = Player::First;
/// A stone's own point, and those on whose rows it lies.
const TOUCHED_BY_A_STONE: usize = 1 + 8 * REACH as usize;

impl Field {
    fn point(&self, cell: Cell) -> Point {
        match self.rules.has_cell(cell).then(|| Spot::from(cell)) {
            Some(spot) if self.stones(X).contains(spot) => Point::Own,
            Some(spot) if self.empty().contains(spot) => Point::Empty,
            _ => Point::Blocked,
        }
    }

    /// Whether X's shapes there leave no doubt that it is allowed.
    pub fn is_harmless(&self, spot: Spot) -> bool {
        let is_fork = matches!(self.threat(X, spot), Threat::TwoThrees | Threat::FourAndThree | Threat::OpenFour);
        !is_fork && !self.makes_six(spot)
    }

    #[inline(never)]
    fn is_foul(&self, spot: Spot) -> bool {
        !self.is_harmless(spot) && renju::judge(&|cell| self.point(cell), spot.into()).foul().is_some()
    }

    #[inline(always)]
    pub fn forbids(&self, player: Player, spot: Spot) -> bool {
        self.rules.restricts(player) && self.is_foul(spot)
    }

    /// What a stone of X's there would be, and the empty spots in which one more stone could change that.
    pub fn ruling_and_grounds(&self, spot: Spot) -> (Ruling, Spots) {
        let grounds = RefCell::new(Spots::default());
        let noting = |cell: Cell| {
            let point = self.point(cell);
            if point == Point::Empty {
                grounds.borrow_mut().insert(cell.into());
            }
            point
        };
        (renju::judge(&noting, spot.into()), grounds.into_inner())
    }

    /// Where `player` may make a four that no one move meets.
    #[inline(always)]
    pub fn open_four(&self, player: Player) -> Option<Spot> {
        let first = self.first(player, Threat::OpenFour)?;
        if self.rules.restricts(player) { self.allowed_open_four() } else { Some(first) }
    }

    #[inline(always)]
    pub fn has_open_four(&self, player: Player) -> bool {
        self.count(player, Threat::OpenFour) > 0
            && (!self.rules.restricts(player) || self.allowed_open_four().is_some())
    }

    #[inline(never)]
    fn allowed_open_four(&self) -> Option<Spot> {
        self.spots(X, Threat::OpenFour)
            .iter()
            .find(|&spot| self.threat(X, spot) == Threat::OpenFour && !self.is_foul(spot))
    }

    /// Where the mover makes a four whose block is forbidden.
    pub fn unblockable_four(&mut self) -> Option<Spot> {
        let mover = self.mover();
        let fours = self.rules.restricts(mover.other()).then(|| self.spots(mover, Threat::Four))?;
        // Either gap of a three makes a four, so the block is among them.
        fours.iter().find(|&spot| !self.is_harmless(spot))?;
        fours.iter().find(|&spot| {
            self.place(spot);
            let is_unblockable = self.first(mover, Threat::Five).is_some_and(|block| self.is_foul(block));
            self.undo();
            is_unblockable
        })
    }

    /// The mover may take no spot, so the game is drawn.
    pub fn is_stuck(&self) -> bool {
        self.rules.restricts(self.mover()) && self.empty().iter().all(|spot| self.is_foul(spot))
    }

    /// Whether X is sure to have a move, even with one more stone anywhere.
    pub fn has_room_for_x(&self) -> bool {
        self.empty().iter().filter(|&spot| self.is_harmless(spot)).nth(TOUCHED_BY_A_STONE).is_some()
    }
}
