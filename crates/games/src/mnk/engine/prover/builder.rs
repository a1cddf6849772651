//! Makes the proof. It takes only the attacker's moves from the search, and knows positions by their stones.

use std::sync::Arc;

use plytree_core::Player;
use plytree_core::search::Stop;
use rustc_hash::FxHashMap;

use super::super::field::Field;
use super::super::proof::{Attack, Attacks, Claim, Defences};
use super::super::spots::Spot;
use super::fours::Run;
use super::search::Search;
use super::standing::{Numbers, Scope, Standing};
use super::turns::{self, Danger};

/// An attack, with its share of the lists of defences and of the tables.
const ATTACK_BYTES: usize = 160;
/// A position in the table, besides its stones.
const POSITION_BYTES: usize = 80;

/// The mover, and each player's spots with the player in the top bit.
type Stones = (Player, Box<[u16]>);

fn stones(field: &Field) -> Stones {
    let of = |player: Player| field.stones(player).iter().map(move |spot| spot.0 | (player.index() as u16) << 15);
    (field.mover(), of(Player::First).chain(of(Player::Second)).collect())
}

/// The parts of proofs that have been made, from which an interrupted one goes on.
pub(super) struct Parts {
    attacks: Attacks,
    by_position: FxHashMap<Stones, Arc<Attack>>,
    position_bytes: usize,
    most_bytes: usize,
    /// The hash of the position that they were last made for.
    root: u64,
}

impl Parts {
    pub fn new(most_bytes: usize) -> Parts {
        Parts { attacks: Attacks::default(), by_position: FxHashMap::default(), position_bytes: 0, most_bytes, root: 0 }
    }

    fn bytes(&self) -> usize {
        self.attacks.len() * ATTACK_BYTES + self.position_bytes
    }

    fn of_run(&mut self, run: &Run) -> Arc<Attack> {
        let mut attack = self.attacks.make(run.five, None);
        if let Some(stone) = run.unblockable {
            attack = self.attacks.make(stone, Some(Defences::new(Vec::new(), attack)));
        }
        for four in &run.blocked {
            let then = Defences::new(vec![(four.gap.into(), attack)], self.attacks.make(four.gap, None));
            attack = self.attacks.make(four.stone, Some(then));
        }
        attack
    }
}

/// Each method gives [`Stop::Reach`] if the search was wrong.
pub(super) struct Builder<'a, 'b> {
    pub search: &'a mut Search<'b>,
    pub parts: &'a mut Parts,
}

impl Builder<'_, '_> {
    /// For a position that the search has as won within this scope.
    pub fn claim(&mut self, scope: Scope) -> Result<Claim, Stop> {
        let root = self.search.field.hash();
        if root != self.parts.root && self.parts.bytes() > self.parts.most_bytes / 2 {
            *self.parts = Parts::new(self.parts.most_bytes);
        }
        self.parts.root = root;
        if self.search.field.mover() == self.search.attacker {
            self.attack(scope).map(Claim::Win)
        } else {
            self.defences(scope).map(Claim::Loss)
        }
    }

    fn after<T>(&mut self, spot: Option<Spot>, build: impl FnOnce(&mut Self) -> T) -> T {
        match spot {
            Some(spot) => self.search.field.place(spot),
            None => self.search.field.pass(),
        }
        let built = build(self);
        self.search.field.undo();
        built
    }

    fn attack(&mut self, scope: Scope) -> Result<Arc<Attack>, Stop> {
        // What the table has lost is searched again.
        let (plies, by) = match self.search.search(scope, Numbers::ENDLESS) {
            Standing::Won { plies, by } => (plies, by),
            Standing::Open(_) => return Err(Stop::Budget),
            Standing::Failed => return Err(Stop::Reach),
        };
        let Some(spot) = by else {
            let run = Run::find(self.search.field).ok_or(Stop::Reach)?;
            return Ok(self.parts.of_run(&run));
        };
        let scope = Scope { plies, ..scope };
        let stones = stones(self.search.field);
        if let Some(known) = self.parts.by_position.get(&stones).filter(|known| scope.allows(known.plies() as usize)) {
            return Ok(known.clone());
        }
        let field = &*self.search.field;
        if !field.empty().contains(spot) || field.forbids(field.mover(), spot) {
            return Err(Stop::Reach);
        } else if self.parts.bytes() > self.parts.most_bytes {
            return Err(Stop::Memory);
        }
        let then = self.after(Some(spot), |builder| builder.defences(scope.after_move()))?;
        let attack = self.parts.attacks.make(spot, Some(then));
        self.parts.position_bytes += POSITION_BYTES + size_of_val(&*stones.1);
        self.parts.by_position.insert(stones, attack.clone());
        self.search.visit().then_some(attack).ok_or(Stop::Budget)
    }

    fn defences(&mut self, scope: Scope) -> Result<Defences, Stop> {
        let field = &mut *self.search.field;
        let (threat, spots) = match Danger::of(field, scope) {
            Danger::None => return Err(Stop::Reach),
            Danger::Four { gap, may_block } => {
                (self.parts.attacks.make(gap, None), may_block.then_some(gap).into_iter().collect())
            }
            Danger::Run(run, defences) => (self.parts.of_run(&run), defences),
            Danger::Quiet => {
                let all = turns::allowed(field, *field.empty());
                (self.after(None, |builder| builder.attack(Scope { order: scope.order, ..scope.after_pass() }))?, all)
            }
        };
        let mut named = Vec::new();
        for spot in self.search.field.by_priority(spots.iter()) {
            let attack = self.after(Some(spot), |builder| builder.attack(scope.after_move()))?;
            if !Arc::ptr_eq(&attack, &threat) {
                named.push((spot.into(), attack));
            }
        }
        Ok(Defences::new(named, threat))
    }
}
