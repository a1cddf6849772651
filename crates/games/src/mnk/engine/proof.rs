//! A forced win as data, and the plain checker that replays it against every legal reply.

use std::sync::Arc;

use plytree_core::search::{Score, Value};
use plytree_core::{Game, Outcome};

use crate::Mnk;
use crate::mnk::{Cell, Grid};

/// A winning move, and the answer to every reply.
#[derive(Debug)]
pub(super) struct Attack {
    pub cell: Cell,
    /// `None` if the move completes the line.
    pub then: Option<Defences>,
    _counted: Arc<()>,
}

/// Makes attacks, and knows how many of them are still held.
#[derive(Default)]
pub(super) struct Attacks(Arc<()>);

/// How every move of the player to move is beaten.
#[derive(Clone, Debug)]
pub(super) struct Defences {
    pub named: Vec<(Cell, Arc<Attack>)>,
    /// The threat, which is carried out after any other move.
    pub threat: Arc<Attack>,
    plies: u32,
}

impl Attacks {
    pub fn make(&self, cell: impl Into<Cell>, then: Option<Defences>) -> Arc<Attack> {
        Arc::new(Attack { cell: cell.into(), then, _counted: self.0.clone() })
    }

    pub fn held(&self) -> usize {
        Arc::strong_count(&self.0) - 1
    }
}

impl Attack {
    fn plies(&self) -> u32 {
        1 + self.then.as_ref().map_or(0, |then| then.plies)
    }
}

impl Defences {
    pub fn new(named: Vec<(Cell, Arc<Attack>)>, threat: Arc<Attack>) -> Defences {
        let plies = 1 + named.iter().map(|(_, attack)| attack.plies()).fold(threat.plies(), u32::max);
        Defences { named, threat, plies }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Claim {
    Win(Arc<Attack>),
    Loss(Defences),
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
        // The search looks for every win in 1 and 3 first, so only longer ones may have a shortcut.
        match &self.0 {
            Claim::Win(attack) if attack.plies() <= 5 => Value::Exact(Score::Win(attack.plies())),
            Claim::Win(attack) => Value::WinWithin(attack.plies()),
            Claim::Loss(defences) if defences.plies <= 4 => Value::Exact(Score::Loss(defences.plies)),
            Claim::Loss(defences) => Value::LossWithin(defences.plies),
        }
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
            Claim::Loss(Defences { named, threat, .. }) => {
                Claim::Win(named.iter().find(|&&(named, _)| named == cell).map_or(threat, |(_, attack)| attack).clone())
            }
        }))
    }

    /// Whether it wins in time against every legal reply. This uses the rules alone, and nothing of the search.
    pub fn holds(&self, rules: &Mnk, grid: &Grid) -> bool {
        let plies = self.value().plies().or(self.value().within()).unwrap_or(0);
        rules.outcome(grid).is_none() && self.holds_within(rules, grid, plies)
    }

    fn holds_within(&self, rules: &Mnk, grid: &Grid, plies: u32) -> bool {
        let (winner, moves) = match &self.0 {
            Claim::Win(attack) if rules.allows(grid, attack.cell) => (rules.to_move(grid), vec![attack.cell]),
            Claim::Win(_) => return false,
            Claim::Loss(_) => (rules.to_move(grid).other(), rules.moves(grid)),
        };
        let wins = |cell: Cell| {
            let next = rules.play(grid, cell);
            match rules.outcome(&next) {
                Some(outcome) => outcome == Outcome::Win(winner),
                None => self.after(cell).is_some_and(|rest| rest.holds_within(rules, &next, plies - 1)),
            }
        };
        plies > 0 && moves.into_iter().all(wins)
    }
}
