//! A forced win as data.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use plytree_core::search::{Score, Value};
use plytree_core::{Game, Player};
use rustc_hash::FxHashSet;

use super::replay::Replay;
use crate::Mnk;
use crate::mnk::{Cell, Grid};

/// A winning move, and the answer to every reply.
#[derive(Debug)]
pub(super) struct Attack {
    pub cell: Cell,
    /// `None` if the move completes the line.
    pub then: Option<Defences>,
}

/// Makes attacks, and each only once: much of a proof is the same whatever the defender did before.
#[derive(Default)]
pub(super) struct Attacks(FxHashSet<Arc<Attack>>);

/// How every move of the player to move is beaten.
#[derive(Clone, Debug)]
pub(super) struct Defences {
    pub named: Vec<(Cell, Arc<Attack>)>,
    /// The threat, which is carried out after any other move.
    pub threat: Arc<Attack>,
    plies: u32,
}

impl Attacks {
    pub fn make(&mut self, cell: impl Into<Cell>, then: Option<Defences>) -> Arc<Attack> {
        let attack = Attack { cell: cell.into(), then };
        if let Some(known) = self.0.get(&attack) {
            return known.clone();
        }
        let attack = Arc::new(attack);
        self.0.insert(attack.clone());
        attack
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

impl PartialEq for Attack {
    fn eq(&self, other: &Attack) -> bool {
        self.cell == other.cell && self.sequels().eq(other.sequels())
    }
}

impl Eq for Attack {}

impl Hash for Attack {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.cell.hash(hasher);
        self.sequels().for_each(|sequel| sequel.hash(hasher));
    }
}

impl Attack {
    /// The answer to each reply, and then the threat. Equal attacks are one, so their addresses tell them apart.
    fn sequels(&self) -> impl Iterator<Item = (Option<Cell>, *const Attack)> {
        self.then.iter().flat_map(|then| {
            let named = then.named.iter().map(|(cell, attack)| (Some(*cell), Arc::as_ptr(attack)));
            named.chain([(None, Arc::as_ptr(&then.threat))])
        })
    }

    pub fn plies(&self) -> u32 {
        1 + self.then.as_ref().map_or(0, |then| then.plies)
    }
}

impl Defences {
    pub fn new(named: Vec<(Cell, Arc<Attack>)>, threat: Arc<Attack>) -> Defences {
        let plies = 1 + named.iter().map(|(_, attack)| attack.plies()).fold(threat.plies(), u32::max);
        Defences { named, threat, plies }
    }

    pub fn answer(&self, reply: Cell) -> &Arc<Attack> {
        self.named.iter().find(|&&(named, _)| named == reply).map_or(&self.threat, |(_, attack)| attack)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Claim {
    Win(Arc<Attack>),
    Loss(Defences),
}

impl Claim {
    pub fn plies(&self) -> u32 {
        match self {
            Claim::Win(attack) => attack.plies(),
            Claim::Loss(defences) => defences.plies,
        }
    }

    /// The search never misses a win in 1 or 3, so only longer ones may have a shortcut.
    pub fn is_shortest(&self) -> bool {
        self.plies() <= 5
    }

    pub fn winning_move(&self) -> Option<Cell> {
        if let Claim::Win(attack) = self { Some(attack.cell) } else { None }
    }

    pub fn winner(&self, mover: Player) -> Player {
        if let Claim::Win(_) = self { mover } else { mover.other() }
    }
}

/// A forced win for one side.
///
/// ```
/// use plytree::games::{Gomoku, gomoku::Engine};
/// use plytree::{Line, Options, search::Unlimited};
///
/// let line = Line::<Gomoku>::read(&Options::new(), "h8 a1 i8 o1 j8 a15 k8")?;
/// let proof = Engine::new(line.game.rules(), 1 << 20).unwrap().prove(&line.end(), &mut Unlimited).unwrap().unwrap();
/// let block = proof.moves()[0];
/// assert_eq!((block.to_string(), proof.after(block).unwrap().moves()[0].to_string()), ("g8".into(), "l8".into()));
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Proof(pub(super) Claim);

impl Proof {
    /// What it proves for the player to move.
    pub fn value(&self) -> Value {
        let plies = self.0.plies();
        match &self.0 {
            Claim::Win(_) if self.0.is_shortest() => Value::Exact(Score::Win(plies)),
            Claim::Win(_) => Value::WinWithin(plies),
            Claim::Loss(_) if self.0.is_shortest() => Value::Exact(Score::Loss(plies)),
            Claim::Loss(_) => Value::LossWithin(plies),
        }
    }

    pub(crate) fn plies(&self) -> u32 {
        self.0.plies()
    }

    /// The winning move, or the defences that need an answer of their own.
    pub fn moves(&self) -> Vec<Cell> {
        match &self.0 {
            Claim::Win(attack) => vec![attack.cell],
            Claim::Loss(defences) => defences.named.iter().map(|&(cell, _)| cell).collect(),
        }
    }

    /// The proof of the position after a move. `None` if that ends the game, or is not the winning one.
    pub fn after(&self, cell: Cell) -> Option<Proof> {
        Some(Proof(match &self.0 {
            Claim::Win(attack) => Claim::Loss(attack.then.clone().filter(|_| attack.cell == cell)?),
            Claim::Loss(defences) => Claim::Win(defences.answer(cell).clone()),
        }))
    }

    /// Whether it wins in time against every legal reply. This uses the rules alone, and nothing of the search.
    pub fn holds(&self, rules: &Mnk, grid: &Grid) -> bool {
        let winner = self.0.winner(rules.to_move(grid));
        let mut replay = Replay::new(rules, winner);
        match &self.0 {
            _ if rules.outcome(grid).is_some() => false,
            Claim::Win(attack) => replay.attack_wins(grid, attack),
            Claim::Loss(defences) => replay.defences_lose(grid, defences),
        }
    }
}
