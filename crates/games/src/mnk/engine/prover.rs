//! The threat search: proves a win by fours, and by moves that threaten a win by fours.
//!
//! The attacker's moves may be chosen by any rule of thumb. The defender's may not, and are found as in Thomas
//! Thomsen's lambda search: let the defender pass, find the fours that then win, and try every move that could
//! disturb them. Any other move loses to those same fours.
//!
//! In Renju the fours also rest on which points are forbidden, so a move that could change that disturbs them too.

use std::sync::Arc;

use plytree_core::Player;
use plytree_core::search::{Budget, Stop};
use rustc_hash::FxHashMap;

use super::field::Field;
use super::proof::{Attack, Attacks, Claim, Defences};
use super::shapes::Threat;
use super::spots::{Spot, Spots};
use super::table::{Bound, Entry, Table};
use crate::mnk::renju::Ruling;

/// The most free moves of the attacker before an open four.
const DEEPEST: u8 = 24;
/// How many moves that are no fours are tried, after the first move.
const WIDTH: usize = 8;
/// An attack with its share of the lists of defences.
const ATTACK_BYTES: usize = 128;
/// A proof in the table with its key and its slack.
const PROOF_BYTES: usize = 1024;
const LEAST_BYTES: usize = 2 << 20;

type Key = ([Spots; 2], Player);

/// What lasts from one search to the next.
pub(super) struct Memory {
    /// A collision here can only hide a proof.
    failures: Table,
    proofs: FxHashMap<u64, (Key, Arc<Attack>)>,
    attacks: Attacks,
    bytes: usize,

    pub nodes: u64,
}

impl Memory {
    pub fn new(bytes: usize) -> Memory {
        let failures = Table::new(bytes / 4);
        let proofs = FxHashMap::default();
        let attacks = Attacks::default();
        Memory { failures, proofs, attacks, bytes: bytes.max(LEAST_BYTES), nodes: 0 }
    }

    /// False if the proof in hand is too big by itself.
    fn make_room(&mut self) -> bool {
        let most = self.bytes / 2 / ATTACK_BYTES;
        if self.attacks.held() <= most && self.proofs.len() < self.bytes / 4 / PROOF_BYTES {
            return true;
        }
        self.proofs.clear();
        self.attacks.held() <= most / 4 * 3
    }
}

/// What the attacker may still try.
#[derive(Clone, Copy)]
struct Scope<'a> {
    moves: u8,
    only_fours: bool,
    /// The lines through the attack's own stones. Before the first, the whole board.
    focus: Option<&'a Spots>,
}

pub(super) struct Prover<'a> {
    field: &'a mut Field,
    memory: &'a mut Memory,
    budget: &'a mut dyn Budget,
    /// A deeper search might have found more.
    was_cut: bool,
}

impl<'a> Prover<'a> {
    pub fn new(field: &'a mut Field, memory: &'a mut Memory, budget: &'a mut dyn Budget) -> Self {
        Self { field, memory, budget, was_cut: false }
    }

    /// The shortest proof that it can find for either side. `None` if the threats run out.
    pub fn prove(&mut self, looks_for_loss: bool) -> Result<Option<Claim>, Stop> {
        for moves in 0..=DEEPEST {
            let scope = Scope { moves, only_fours: false, focus: None };
            self.was_cut = false;
            if let Some(attack) = self.attack(scope)? {
                return Ok(Some(Claim::Win(attack)));
            }
            if looks_for_loss && let Some(defences) = self.defend(scope)? {
                return Ok(Some(Claim::Loss(defences)));
            }
            if !self.was_cut {
                break;
            }
        }
        Ok(None)
    }

    fn after<T>(&mut self, spot: Spot, search: impl FnOnce(&mut Self) -> T) -> T {
        self.field.place(spot);
        let found = search(self);
        self.field.undo();
        found
    }

    fn attack_with(&mut self, spot: Spot, scope: Scope) -> Result<Option<Arc<Attack>>, Stop> {
        Ok(self.after(spot, |prover| prover.defend(scope))?.map(|then| self.memory.attacks.make(spot, Some(then))))
    }

    fn attack(&mut self, scope: Scope) -> Result<Option<Arc<Attack>>, Stop> {
        let field = &*self.field;
        let attacker = self.field.mover();
        let defender = self.field.mover().other();
        if let Some(five) = field.first(attacker, Threat::Five) {
            return Ok(Some(self.memory.attacks.make(five, None)));
        } else if field.count(defender, Threat::Five) > 1 {
            return Ok(None);
        }
        // A counter-four's block goes through the tables: many of them can come in any order.
        let block = field.first(defender, Threat::Five);
        let forced = match block {
            Some(block) if field.forbids(attacker, block) => return Ok(None),
            Some(_) => block.filter(|_| scope.only_fours),
            None => field.open_four(attacker).or_else(|| self.field.unblockable_four()),
        };
        let field = &*self.field;
        if let Some(forced) = forced {
            return self.attack_with(forced, scope);
        } else if scope.only_fours && !field.has_any(attacker, Threat::Four) {
            return Ok(None);
        }
        let known = self.memory.proofs.get(&field.hash()).filter(|(key, _)| !scope.only_fours && *key == field.key());
        if known.is_some() || (scope.moves == 0 && block.is_none()) {
            self.was_cut |= known.is_none();
            return Ok(known.map(|(_, attack)| attack.clone()));
        }
        let kind = u64::from(scope.only_fours) + 2 * u64::from(scope.focus.is_none());
        let hash = field.hash() ^ kind.wrapping_mul(0xd6e8_feb8_6659_fd93);
        let holds = |failure: &Entry| failure.depth >= scope.moves || failure.bound == Bound::Exact;
        if let Some(failure) = self.memory.failures.get(hash).filter(holds) {
            self.was_cut |= failure.bound != Bound::Exact;
            return Ok(None);
        }
        let was_cut = std::mem::take(&mut self.was_cut);
        let found = match block {
            Some(block) => self.attack_with(block, scope)?,
            None => self.try_attacks(scope)?,
        };
        match &found {
            Some(attack) if !scope.only_fours => self.remember(attack),
            Some(_) => {}
            None => {
                let bound = if self.was_cut { Bound::Upper } else { Bound::Exact };
                self.memory.failures.put(hash, Entry { score: 0, best: None, depth: scope.moves, bound });
            }
        }
        self.was_cut |= was_cut;
        Ok(found)
    }

    fn remember(&mut self, attack: &Arc<Attack>) {
        self.memory.make_room();
        self.memory.proofs.insert(self.field.hash(), (self.field.key(), attack.clone()));
    }

    fn visit(&mut self) -> Result<(), Stop> {
        self.memory.nodes += 1;
        if self.budget.is_spent() { Err(Stop::Budget) } else { Ok(()) }
    }

    fn try_attacks(&mut self, scope: Scope) -> Result<Option<Arc<Attack>>, Stop> {
        let field = &*self.field;
        let attacker = self.field.mover();
        let within = scope.focus.map_or(*field.empty(), |&focus| focus & *field.empty());
        let mut moves = field.by_priority((field.spots(attacker, Threat::Four) & within).iter());
        if !scope.only_fours {
            let is_pressed = field.has_open_four(attacker.other());
            let threatens = |&spot: &Spot| {
                let blocks = !is_pressed || field.threat(attacker.other(), spot) >= Threat::Four;
                blocks && field.threat(attacker, spot) < Threat::Four && (is_pressed || field.is_promising(spot))
            };
            let mut others = field.by_priority(within.iter().filter(threatens));
            others.truncate(scope.focus.map_or(usize::MAX, |_| WIDTH));
            moves = field.by_priority(moves.into_iter().chain(others));
        }
        for spot in moves {
            if self.field.forbids(attacker, spot) {
                continue;
            }
            self.visit()?;
            let rays = [spot].into_iter().collect::<Spots>().rays(usize::from(self.field.rules.line()) - 1);
            let focus = scope.focus.map_or(rays, |&focus| focus | rays);
            let scope = Scope { moves: scope.moves - 1, focus: Some(&focus), ..scope };
            if let Some(attack) = self.attack_with(spot, scope)? {
                return Ok(Some(attack));
            }
        }
        Ok(None)
    }

    fn defend(&mut self, scope: Scope) -> Result<Option<Defences>, Stop> {
        let defender = self.field.mover();
        let attacker = self.field.mover().other();
        if self.field.count(defender, Threat::Five) > 0 || self.field.is_stuck() {
            return Ok(None);
        } else if let Some(five) = self.field.first(attacker, Threat::Five) {
            if self.field.forbids(defender, five) {
                return Ok(Some(Defences::new(Vec::new(), self.memory.attacks.make(five, None))));
            }
            let attack = self.after(five, |prover| prover.attack(scope))?;
            return Ok(
                attack.map(|attack| Defences::new(vec![(five.into(), attack)], self.memory.attacks.make(five, None)))
            );
        } else if scope.only_fours || self.field.has_open_four(defender) {
            return Ok(None);
        }
        let mut zone = Spots::default();
        self.field.pass();
        let threat = self.attack(Scope { only_fours: true, ..scope });
        for threat in threat.iter().flatten() {
            self.add_disturbances(threat, &mut zone);
        }
        self.field.undo();
        let Some(threat) = threat? else { return Ok(None) };
        let mut named = Vec::new();
        for spot in self.field.by_priority(zone.iter()) {
            if self.field.forbids(defender, spot) {
                continue;
            }
            self.visit()?;
            if !self.memory.make_room() {
                return Ok(None);
            }
            let Some(attack) = self.after(spot, |prover| prover.attack(scope))? else { return Ok(None) };
            named.push((spot.into(), attack));
        }
        Ok(Some(Defences::new(named, threat)))
    }

    /// Adds the cells in which one more stone of the defender's could stop a run of fours: those that it is
    /// played in, and those that would give the defender a four at any point of it.
    fn add_disturbances(&mut self, attack: &Attack, zone: &mut Spots) {
        zone.insert(attack.cell.into());
        let Some(then) = &attack.then else { return };
        *zone = *zone | self.field.spots(self.field.mover().other(), Threat::Four);
        if self.field.rules.restricts(self.field.mover())
            && let (Ruling::FalseThrees, grounds) = self.field.ruling_and_grounds(attack.cell.into())
        {
            *zone = *zone | grounds;
        }
        self.after(attack.cell.into(), |prover| {
            if prover.field.rules.restricts(prover.field.mover()) {
                *zone = *zone | prover.escapes_of_x(then);
            }
            for &(block, ref rest) in &then.named {
                zone.insert(block.into());
                prover.after(block.into(), |prover| prover.add_disturbances(rest, zone));
            }
        });
    }

    /// X faces a four. Where one more stone of X's could make a forbidden block allowed, or leave X no move and so draw.
    fn escapes_of_x(&self, defences: &Defences) -> Spots {
        match defences.named[..] {
            _ if !self.field.has_room_for_x() => *self.field.empty(),
            [] => {
                let block = defences.threat.cell.into();
                self.field.ruling_and_grounds(block).1 | [block].into_iter().collect()
            }
            _ => Spots::default(),
        }
    }
}
