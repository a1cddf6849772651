//! Looks for the simplest reason, a step at a time. In its lines the loser always holds out longest.

use std::collections::VecDeque;

use plytree_core::Player;
use plytree_core::search::{Analysis, Budget, Score, Solver, Stop, Value, Verdict};
use plytree_games::describe::{Described, wording};
use rustc_hash::FxHashSet;

use super::tactics::{Defence, after, defence, forcing_line, last_moves, loss_at_once};
use super::words::Teller;
use super::{Kind, LONGEST_FORESEEN, LONGEST_LEAD, Reason, longest_lead};
use crate::clock::charge;

/// The positions that it looks at beside the best line, and the nodes that the solver may spend on them.
const MOST_SIDE_LINES: usize = 400;
const MOST_SIDE_NODES: u64 = 4_000_000;
/// A wide position's other moves may never be proven, so it is asked this often whether one is.
const NODES_PER_LOOK: u64 = 5000;
/// What the budget is charged for checking a position's plans, which takes time that the solver does not count.
const NODES_PER_BRANCH: u64 = 625;

struct Branch<G: Described> {
    line: Vec<G::Move>,
    analysis: Analysis<G>,
    /// Each of the loser's moves was the only one that did not lose at once.
    is_forced: bool,
    is_best_line: bool,
    is_examined: bool,
}

pub struct Finder<G: Described> {
    root: G::State,
    /// Unknown until the solver has proven the root.
    winner: Option<Player>,
    waiting: VecDeque<Branch<G>>,
    seen: FxHashSet<G::Key>,
    side_nodes: u64,
    best_line: Vec<G::Move>,
    value: Value,
    found: Option<Reason<G::Move>>,
}

impl<G: Described> Finder<G> {
    pub fn new(game: &G, root: G::State) -> Self {
        let mut waiting = VecDeque::new();
        if game.outcome(&root).is_none() {
            let analysis = Analysis::new(game, root.clone());
            let line = Vec::new();
            waiting.push_back(Branch { line, analysis, is_forced: true, is_best_line: true, is_examined: true });
        }
        Finder {
            waiting,
            root,
            winner: None,
            seen: FxHashSet::default(),
            side_nodes: 0,
            best_line: Vec::new(),
            value: Value::Unknown,
            found: None,
        }
    }

    /// Takes in what is proven elsewhere of the position after a move.
    pub fn learn(&mut self, mv: G::Move, after: Value) {
        if let Some(root) = self.waiting.front_mut().filter(|branch| branch.line.is_empty()) {
            root.analysis.learn(mv, after);
        }
    }

    /// After [`Stop::Budget`] it can be run again.
    pub fn run(&mut self, solver: &mut dyn Solver<G>, budget: &mut dyn Budget) -> Result<(), Stop> {
        let game = solver.game().clone();
        while let Some(mut branch) = self.waiting.pop_front() {
            if self.found.is_some() && !branch.is_best_line {
                continue;
            }
            if !branch.is_examined {
                branch.is_examined = true;
                if self.examine(&game, &branch) {
                    break;
                }
            }
            if !branch.is_best_line && (branch.line.len() >= LONGEST_LEAD || self.side_nodes > MOST_SIDE_NODES) {
                continue;
            }

            let nodes_before = solver.nodes();
            let mut nodes = 0;
            let mut is_spent = false;
            let result = branch.analysis.run(solver, &mut || {
                nodes += 1;
                is_spent = budget.is_spent();
                is_spent || nodes > NODES_PER_LOOK
            });
            if !branch.is_best_line {
                self.side_nodes += solver.nodes() - nodes_before;
            }

            let value = branch.analysis.value();
            let is_proven = value != Value::Unknown && !(game.has_margins() && value.is_limit());
            if is_proven && self.winner.is_none() && self.begin(&game, &branch) {
                break;
            }
            if result != Err(Stop::Budget) || (is_proven && branch.analysis.is_wide()) {
                self.branch_out(&game, &branch);
                charge(budget, NODES_PER_BRANCH)?;
            } else {
                self.waiting.push_front(branch);
            }
            if is_spent {
                return Err(Stop::Budget);
            }
        }
        self.waiting.clear();
        Ok(())
    }

    /// The best that it has so far. There is none for a position that is finished, drawn or unknown.
    pub fn reason(&self, game: &G) -> Option<Reason<G::Move>> {
        let teller = self.teller(game)?;
        Some(self.found.clone().unwrap_or_else(|| teller.reason_in_best_play(self.value, &self.best_line)))
    }

    fn teller<'a>(&'a self, game: &'a G) -> Option<Teller<'a, G>> {
        Some(Teller { game, root: &self.root, winner: self.winner? })
    }

    /// The root has just been proven. True if nothing is left to look for.
    fn begin(&mut self, game: &G, root: &Branch<G>) -> bool {
        self.value = root.analysis.value();
        self.winner = wording::winner(self.value, game.to_move(&self.root));
        let Some(teller) = self.teller(game) else { return true };
        if game.has_margins() {
            return false;
        }
        if !game.info().has_cells
            && let Some(sentence) = game.reason(&self.root, &root.analysis.best())
        {
            self.found = Some(teller.theory(sentence));
            return true;
        }
        self.found = forcing_line(game, &self.root, teller.winner).map(|line| {
            let end = after(game, &self.root, &line);
            match loss_at_once(game, &end).filter(|_| line.len() <= LONGEST_LEAD) {
                Some(ending) => teller.ending(&line, true, &[], &ending),
                None => teller.forcing([line, last_moves(game, &end)].concat()),
            }
        });
        self.examine(game, root)
    }

    /// True if nothing is left to look for.
    fn examine(&mut self, game: &G, branch: &Branch<G>) -> bool {
        if game.has_margins() {
            return self.examine_for_prize(game, branch);
        }
        if !self.is_simple_enough()
            && let Some(reason) = self.reason_at_end_of(game, branch)
            && (self.found.is_none() || reason.kind == Kind::Threat)
        {
            self.found = Some(reason);
        }
        self.is_simple_enough() || (self.found.is_some() && branch.line.len() >= LONGEST_LEAD)
    }

    /// A zugzwang or a long forcing line gives way to a threat, if best play is short enough to end in one.
    fn is_simple_enough(&self) -> bool {
        let Some(found) = &self.found else { return false };
        let Some(distance) = self.value.at_latest().and_then(Score::plies) else { return true };
        let lead_to_threat = (distance as usize).saturating_sub(2);
        found.kind == Kind::Threat || lead_to_threat > LONGEST_LEAD || found.moves().len() <= distance as usize
    }

    fn reason_at_end_of(&self, game: &G, branch: &Branch<G>) -> Option<Reason<G::Move>> {
        let state = branch.analysis.state();
        let lead = &branch.line;
        let teller = self.teller(game)?;
        if game.to_move(state) == teller.winner || lead.len() > LONGEST_LEAD || game.outcome(state).is_some() {
            return None;
        }
        if let Some(ending) = loss_at_once(game, state) {
            return Some(teller.ending(lead, branch.is_forced, &[], &ending));
        }
        let wait = game.slow_win(state)?;
        let ending = loss_at_once(game, &after(game, state, &wait))?;
        let is_short = match ending.kind {
            Kind::Threat => lead.len() + wait.len() <= LONGEST_LEAD,
            _ => branch.is_forced || lead.len() + wait.len() <= LONGEST_FORESEEN,
        };
        is_short.then(|| teller.ending(lead, branch.is_forced, &wait, &ending))
    }

    /// In a game of margins only the best line is followed, and only a little way.
    fn examine_for_prize(&mut self, game: &G, branch: &Branch<G>) -> bool {
        let Some((&last, lead)) = branch.line.split_last() else { return false };
        let before = after(game, &self.root, lead);
        if let Some(teller) = self.teller(game).filter(|teller| teller.winner == game.to_move(&before))
            && let Some(prize) = game.prize(&before, last)
        {
            self.found = Some(teller.prize(self.value, branch.line.clone(), prize));
        }
        // Extra moves are part of one turn.
        let movers: Vec<Player> = (0..=branch.line.len())
            .map(|length| game.to_move(&after(game, &self.root, &branch.line[..length])))
            .collect();
        let turns = movers.windows(2).filter(|pair| pair[0] != pair[1]).count();
        self.found.is_some() || turns >= longest_lead(game) || branch.line.len() >= LONGEST_LEAD
    }

    /// Goes on with the loser's best defences, or with each winning move, the quickest first.
    fn branch_out(&mut self, game: &G, branch: &Branch<G>) {
        let analysis = &branch.analysis;
        let state = analysis.state();
        if branch.line.is_empty() {
            self.value = analysis.value();
        }
        if self.winner.is_none() || wording::winner(analysis.value(), game.to_move(state)) != self.winner {
            return;
        }
        let is_winners_turn = self.winner == Some(game.to_move(state));
        let mut moves: Vec<(G::Move, Value)> = analysis.moves().collect();
        if let Some(&first) = analysis.ranking().places.first() {
            moves = vec![moves[first]];
        }
        moves.sort_by_key(|(_, value)| std::cmp::Reverse(value.at_latest()));
        if game.has_margins() {
            moves.truncate(1);
        }
        let Some(&(_, best)) = moves.first() else { return };
        let is_tried = |value: Value| value.verdict() == Some(Verdict::Win) || value == best;
        let has_choice = !is_winners_turn && !game.has_margins() && defence(game, state) == Defence::Free;
        for (rank, &(mv, _)) in moves.iter().take_while(|&&(_, value)| is_tried(value)).enumerate() {
            let next = game.play(state, mv);
            let is_best_line = branch.is_best_line && rank == 0;
            let line = [&branch.line[..], &[mv]].concat();
            if is_best_line {
                self.best_line.clone_from(&line);
            }
            let is_new =
                self.seen.len() < MOST_SIDE_LINES && line.len() <= LONGEST_LEAD && self.seen.insert(game.key(&next));
            if game.outcome(&next).is_none() && (is_best_line || is_new) {
                let analysis = Analysis::new(game, next);
                let is_forced = branch.is_forced && !has_choice;
                self.waiting.push_back(Branch { line, analysis, is_forced, is_best_line, is_examined: false });
            }
        }
    }
}
