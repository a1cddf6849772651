//! Wins by fours alone, and the cells in which a defender could disturb them.
//!
//! What is found depends on the position alone, so that the search and the builder meet the same defences.

use smallvec::SmallVec;

use super::super::field::Field;
use super::super::shapes::Threat;
use super::super::spots::{Spot, Spots};
use crate::mnk::renju::Ruling;

/// How many fours a search may try.
const STEPS: u32 = 40;
const STEPS_FOR_THREAT: u32 = 120;
const STEPS_FOR_SHORTER: u32 = 10;

/// A four, and the spot that would complete it.
#[derive(Clone, Copy)]
pub(super) struct Four {
    pub stone: Spot,
    pub gap: Spot,
}

/// Fours that win for the player to move.
#[derive(Clone, Default)]
pub(super) struct Run {
    /// Each is blocked, and the last comes first.
    pub blocked: SmallVec<[Four; 8]>,
    /// A last four, whose block is forbidden.
    pub unblockable: Option<Spot>,
    pub five: Spot,
}

impl Run {
    pub fn plies(&self) -> usize {
        2 * (self.blocked.len() + usize::from(self.unblockable.is_some())) + 1
    }

    /// The shortest that a short search finds. A win in one or three moves is never missed.
    pub fn find(field: &mut Field) -> Option<Run> {
        Run::find_within(field, STEPS)
    }

    /// Looks longer, since a threat that is missed makes every reply count.
    pub fn find_threat(field: &mut Field) -> Option<Run> {
        Run::find_within(field, STEPS_FOR_THREAT)
    }

    fn find_within(field: &mut Field, steps: u32) -> Option<Run> {
        let mover = field.mover();
        if let Some(five) = field.first(mover, Threat::Five) {
            return Some(Run { five, ..Run::default() });
        } else if !field.has_any(mover, Threat::Four) {
            return None;
        }
        let mut finder = Finder { field, steps };
        let mut shortest = None;
        let mut fours = usize::MAX;
        while let Some(run) = finder.run(fours, None, &Spots::default()) {
            fours = run.plies() / 2 - 1;
            if shortest.replace(run).is_none() {
                finder.steps = STEPS_FOR_SHORTER;
            }
        }
        shortest
    }

    /// The cells in which one more stone of the defender's could stop it: those that it is played in, and those that
    /// would give the defender a four at any point of it. In Renju, also those that could change what is forbidden.
    pub fn disturbances(&self, field: &mut Field) -> Spots {
        let mut zone = Spots::default();
        zone.insert(self.five);
        for four in self.blocked.iter().rev() {
            add_four(field, four.stone, &mut zone);
            zone.insert(four.gap);
            field.place(four.gap);
        }
        if let Some(stone) = self.unblockable {
            add_four(field, stone, &mut zone);
            zone = zone | field.ruling_and_grounds(self.five).1;
        }
        for _ in 0..2 * self.blocked.len() + usize::from(self.unblockable.is_some()) {
            field.undo();
        }
        zone
    }
}

/// Plays it, and adds what could disturb it.
fn add_four(field: &mut Field, stone: Spot, zone: &mut Spots) {
    let attacker = field.mover();
    zone.insert(stone);
    *zone = *zone | field.spots(attacker.other(), Threat::Four);
    if field.rules.restricts(attacker)
        && !field.is_harmless(stone)
        && let (Ruling::FalseThrees, grounds) = field.ruling_and_grounds(stone)
    {
        *zone = *zone | grounds;
    }
    field.place(stone);
    // X draws by being left with no move.
    if field.rules.restricts(attacker.other()) && !field.has_room_for_x() {
        *zone = *zone | *field.empty();
    }
}

struct Finder<'a> {
    field: &'a mut Field,
    /// How many more fours it may try.
    steps: u32,
}

impl Finder<'_> {
    /// A run of at most so many fours. Each is in line with the `last`, or among those `put_off` before it.
    fn run(&mut self, fours: usize, last: Option<Spot>, put_off: &Spots) -> Option<Run> {
        let field = &mut *self.field;
        let attacker = field.mover();
        let defender = attacker.other();
        if fours == 0 || field.count(defender, Threat::Five) > 1 {
            return None;
        } else if let Some(block) = field.first(defender, Threat::Five) {
            let is_four = field.threat(attacker, block) >= Threat::Four && !field.forbids(attacker, block);
            return is_four.then(|| self.after(block, fours, put_off))?;
        } else if let Some(stone) = field.open_four(attacker).or_else(|| field.unblockable_four())
            && let Some(run) = self.after(stone, 1, put_off)
        {
            return Some(run);
        } else if fours == 1 {
            return None;
        }
        let field = &*self.field;
        // A four that makes nothing else still forces a stone, which may become part of a foul.
        let least = if field.rules.restricts(defender) { Threat::Four } else { Threat::FourAndTwo };
        if !field.has_any(attacker, least) {
            return None;
        }
        let follows = |&stone: &Spot| last.is_none_or(|last| stone.is_in_line_with(last) || put_off.contains(stone));
        let mut stones: SmallVec<[Spot; 16]> = field.spots(attacker, least).iter().filter(follows).collect();
        stones.sort_unstable_by_key(|&stone| (std::cmp::Reverse(field.threat(attacker, stone)), stone.0));
        let mut later: Spots = stones.iter().copied().filter(|_| last.is_some()).collect();
        for stone in stones {
            later.remove(stone);
            if self.field.forbids(attacker, stone) {
                continue;
            }
            self.steps = self.steps.checked_sub(1)?;
            if let Some(run) = self.after(stone, fours, &later) {
                return Some(run);
            }
        }
        None
    }

    fn after(&mut self, stone: Spot, fours: usize, put_off: &Spots) -> Option<Run> {
        let attacker = self.field.mover();
        self.field.place(stone);
        let gap = self.field.first(attacker, Threat::Five).expect("a four was just made");
        let run = if self.field.forbids(attacker.other(), gap) {
            (!self.field.is_stuck()).then(|| Run { unblockable: Some(stone), five: gap, ..Run::default() })
        } else {
            self.field.place(gap);
            let rest = match self.field.first(attacker, Threat::Five) {
                Some(five) => Some(Run { five, ..Run::default() }),
                None => self.run(fours - 1, Some(stone), put_off),
            };
            self.field.undo();
            rest.map(|mut run| {
                run.blocked.push(Four { stone, gap });
                run
            })
        };
        self.field.undo();
        run
    }
}
