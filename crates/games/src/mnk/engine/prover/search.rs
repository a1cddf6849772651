//! Depth-first proof-number search (Nagai's df-pn).

use plytree_core::Player;
use plytree_core::search::Budget;

use super::super::field::Field;
use super::super::judge::Judge;
use super::super::shapes::Threat;
use super::super::spots::{Spot, Spots};
use super::fours::Run;
use super::guesses;
use super::standing::{ANY_PLIES, FOURS, Numbers, Scope, Standing, counted};
use super::survey::{Child, Survey};
use super::table::{Entry, Table};
use super::turns::{self, Danger};
use crate::crew::Crew;

const SECOND_ATTACKS: u64 = 0xd6e8_feb8_6659_fd93;
/// More than any path takes.
const MOST_UNCOUNTED_NODES: u64 = 20_000;
const KEPT_DANGERS: usize = 1024;
/// To refute every reply to a quiet move takes about so many times the work of proving its threat.
const WORK_OF_QUIET_MOVE: f32 = 28.0;
/// Keeps a number that has reached its limit from being rounded back below it.
const ROUNDING: f32 = 1.001;

/// What the attacker would do after a pass.
#[derive(Clone, Copy, Default)]
struct Threatened {
    /// With the pass.
    plies: u8,
    /// It is no run of fours, so most replies change nothing.
    is_quiet: bool,
}

#[derive(Clone)]
struct KeptDanger {
    key: u64,
    scope: Scope,
    danger: Danger,
}

/// What one thread keeps from one search to the next.
pub(super) struct Worker {
    pub judge: Judge,
    /// Of every position on the path.
    children: Vec<Child>,
    /// The hashes of stones on the path that may well not matter. What wins without them is tried first (Kawano's
    /// simulation).
    asides: Vec<u64>,
    /// By hash, since the search passes through a position many times.
    dangers: Vec<Option<KeptDanger>>,
    /// The positions that it has visited, those in runs of fours included.
    pub nodes: u64,
    /// Those that it has put in the table.
    pub entries: u64,
}

impl Worker {
    pub fn new(judge: Judge) -> Worker {
        Worker {
            judge,
            children: Vec::new(),
            asides: Vec::new(),
            dangers: vec![None; KEPT_DANGERS],
            nodes: 0,
            entries: 0,
        }
    }
}

pub(super) struct Search<'a> {
    pub field: &'a mut Field,
    pub attacker: Player,
    pub crew: Option<&'a Crew>,
    worker: &'a mut Worker,
    table: &'a Table,
    budget: &'a mut dyn Budget,
    is_stopped: bool,
    /// How many stones the field had placed when the budget was last asked.
    placed: u64,
}

pub(super) fn key(hash: u64, attacker: Player) -> u64 {
    if attacker == Player::First { hash } else { hash ^ SECOND_ATTACKS }
}

impl<'a> Search<'a> {
    pub fn new(
        field: &'a mut Field,
        worker: &'a mut Worker,
        table: &'a Table,
        attacker: Player,
        budget: &'a mut dyn Budget,
    ) -> Search<'a> {
        Search { placed: field.placed(), field, attacker, crew: None, worker, table, budget, is_stopped: false }
    }

    fn key(&self) -> u64 {
        key(self.field.hash(), self.attacker)
    }

    fn key_after(&self, spot: Spot) -> u64 {
        key(self.field.hash_after(spot), self.attacker)
    }

    fn is_attacking(&self) -> bool {
        self.field.mover() == self.attacker
    }

    /// Counts the nodes since it last did, and at least one. False once the budget is spent.
    pub fn visit(&mut self) -> bool {
        let nodes = (self.field.placed() - self.placed).max(1);
        self.placed = self.field.placed();
        self.worker.nodes += nodes;
        self.is_stopped = self.is_stopped || (0..nodes).any(|_| self.budget.is_spent());
        !self.is_stopped
    }

    /// Works on the position until it is settled, either number reaches its limit, or the search is stopped.
    pub fn search(&mut self, scope: Scope, limits: Numbers) -> Standing {
        let known = self.table.get(self.key(), scope);
        if let Some(Entry { standing: settled @ (Standing::Won { .. } | Standing::Failed), .. }) = known {
            return settled;
        }
        let nodes_before = self.worker.nodes;
        self.worker.entries += u64::from(known.is_none());
        // It does not stop on the way back to where it was stopped, so that any budget gets it further.
        if known.is_none() || self.field.placed() - self.placed > MOST_UNCOUNTED_NODES {
            self.visit();
        }
        let first = self.worker.children.len();
        let standing = if self.is_attacking() {
            self.attack(scope, limits, known.is_none())
        } else {
            self.defend(scope, limits, known.is_none())
        };
        self.worker.children.truncate(first);
        let work = known.map_or(0, |entry| entry.work) + self.worker.nodes - nodes_before;
        self.table.put(self.key(), scope, Entry { standing, work });
        standing
    }

    fn after(&mut self, spot: Spot, aside: Option<u64>, scope: Scope, limits: Numbers) -> Standing {
        let asides = self.worker.asides.len();
        self.worker.asides.extend(aside);
        self.field.place(spot);
        let standing = self.search(scope.after_move(), limits);
        self.field.undo();
        self.worker.asides.truncate(asides);
        standing
    }

    /// The standing of a position in which only one move counts.
    fn only(&mut self, spot: Spot, aside: Option<u64>, scope: Scope, limits: Numbers) -> Standing {
        match self.after(spot, aside, scope, Numbers { mover: limits.other, other: limits.mover }) {
            Standing::Open(numbers) => Standing::Open(Numbers { mover: numbers.other, other: numbers.mover }),
            Standing::Won { plies, .. } => Standing::Won { plies: plies.saturating_add(1), by: Some(spot) },
            Standing::Failed => Standing::Failed,
        }
    }

    fn attack(&mut self, scope: Scope, limits: Numbers, is_new: bool) -> Standing {
        let defender = self.attacker.other();
        if is_new && let Some(run) = Run::find(self.field).filter(|run| scope.allows(run.plies())) {
            return Standing::won_in(run.plies());
        } else if self.field.count(defender, Threat::Five) > 1 || !scope.allows(5) {
            return Standing::Failed;
        } else if let Some(block) = self.field.first(defender, Threat::Five) {
            if self.field.forbids(self.attacker, block) {
                return Standing::Failed;
            }
            let stones = |four: Spot| self.field.noise(defender, four) ^ self.field.noise(self.attacker, block);
            return self.only(block, self.field.last_moves()[1].map(stones), scope, limits);
        }
        let hint = self.hint();
        let first = self.list(&turns::attacks(self.field, scope.order), scope, hint);
        self.choose(first, scope, limits, Threatened::default())
    }

    /// The move that wins where some stones of the path are left out.
    fn hint(&self) -> Option<Spot> {
        let any = Scope { order: FOURS, plies: ANY_PLIES };
        self.worker.asides.iter().rev().find_map(|aside| match self.table.get(self.key() ^ aside, any)?.standing {
            Standing::Won { by, .. } => by,
            _ => None,
        })
    }

    fn defend(&mut self, scope: Scope, limits: Numbers, is_new: bool) -> Standing {
        match self.danger(scope) {
            Danger::None => Standing::Failed,
            Danger::Four { may_block: false, .. } => Standing::won_in(2),
            Danger::Four { gap, .. } => self.only(gap, None, scope, limits),
            _ if is_new && Run::find(self.field).is_some() => Standing::Failed,
            Danger::Run(run, defences) => {
                let first = self.list(&defences, scope, None);
                self.choose(first, scope, limits, Threatened { plies: counted(run.plies() + 1), is_quiet: false })
            }
            Danger::Quiet => {
                self.field.pass();
                let threat = self.search(
                    scope.after_pass(),
                    Numbers { mover: limits.other / WORK_OF_QUIET_MOVE, other: limits.mover },
                );
                self.field.undo();
                match threat {
                    Standing::Open(numbers) => Standing::Open(Numbers {
                        mover: numbers.other,
                        other: numbers.mover * WORK_OF_QUIET_MOVE * ROUNDING,
                    }),
                    Standing::Failed => Standing::Failed,
                    Standing::Won { plies, .. } => {
                        let first = self.list(&turns::allowed(self.field, *self.field.empty()), scope, None);
                        self.choose(first, scope, limits, Threatened { plies: plies.saturating_add(1), is_quiet: true })
                    }
                }
            }
        }
    }

    fn danger(&mut self, scope: Scope) -> Danger {
        let key = self.key();
        let kept = &mut self.worker.dangers[(key >> 32) as usize % KEPT_DANGERS];
        kept.take_if(|kept| kept.key != key || kept.scope != scope);
        kept.get_or_insert_with(|| KeptDanger { key, scope, danger: Danger::of(self.field, scope) }).danger.clone()
    }

    /// Adds these moves to the children, and tells where they begin.
    fn list(&mut self, spots: &Spots, scope: Scope, hint: Option<Spot>) -> usize {
        for spot in spots.iter() {
            self.table.prefetch(self.key_after(spot));
        }
        let is_attacking = self.is_attacking();
        let Worker { judge, children, .. } = self.worker;
        let first = children.len();
        guesses::each(judge, self.field, spots, is_attacking, hint, |guess| {
            children.push(Child { guess, standing: Standing::Open(guess.numbers) })
        });
        self.refresh(first, scope);
        first
    }

    /// Takes in what the table has of the open children.
    fn refresh(&mut self, first: usize, scope: Scope) {
        for place in first..self.worker.children.len() {
            let child = self.worker.children[place];
            if let Standing::Open(_) = child.standing
                && let Some(entry) = self.table.get(self.key_after(child.guess.spot), scope.after_move())
            {
                self.worker.children[place].standing = entry.standing;
            }
        }
    }

    /// Searches the listed moves, always the one that is nearest to being settled in the mover's favour.
    /// A defender who has none left loses, and no sooner than to the `threat`.
    fn choose(&mut self, first: usize, scope: Scope, limits: Numbers, threat: Threatened) -> Standing {
        loop {
            let is_taken = |spot: Spot| self.crew.is_some_and(|crew| crew.is_in(self.key_after(spot) as u32));
            let lead = match Survey::of(&self.worker.children[first..], self.is_attacking(), is_taken) {
                Survey::Open(lead) => lead,
                Survey::Settled(Standing::Won { plies, by }) => {
                    return Standing::Won { plies: plies.max(threat.plies), by };
                }
                Survey::Settled(standing) => return standing,
            };
            if self.is_stopped || lead.numbers.reaches(limits) {
                return Standing::Open(lead.numbers);
            }
            let spot = self.worker.children[first + lead.place].guess.spot;
            let is_four = self.field.threat(self.field.mover(), spot) >= Threat::Four;
            let aside = (threat.is_quiet && !is_four).then(|| self.field.noise(self.field.mover(), spot));
            let mark = self.key_after(spot) as u32;
            self.crew.inspect(|crew| crew.set_in(mark, true));
            self.worker.children[first + lead.place].standing = self.after(spot, aside, scope, lead.limits(limits));
            if let Some(crew) = self.crew {
                crew.set_in(mark, false);
                self.refresh(first, scope);
            }
        }
    }
}
