//! Looks for the shortest reason, a step at a time. In its lines the loser always holds out longest.

use std::collections::VecDeque;

use plytree_core::Player;
use plytree_core::search::{Analysis, Budget, Solver, Stop, Value, Verdict};
use plytree_games::describe::{Described, wording};
use rustc_hash::FxHashSet;

use super::tactics::{Defence, cells_given_up, defence, ending, forcing_line, unstoppable_threats};
use super::words::{self, Ending};
use super::{Kind, LONGEST_LEAD, Reason, longest_lead};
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
        while self.found.is_none()
            && let Some(mut branch) = self.waiting.pop_front()
        {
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
        let winner = self.winner?;
        self.found.clone().or_else(|| Some(words::of_best_play(game, winner, self.value, self.best_line.clone())))
    }

    /// The root has just been proven. True if nothing is left to look for.
    fn begin(&mut self, game: &G, root: &Branch<G>) -> bool {
        self.value = root.analysis.value();
        self.winner = wording::winner(self.value, game.to_move(&self.root));
        let Some(winner) = self.winner else { return true };
        if game.has_margins() {
            return false;
        }
        let has_cells = game.moves(&self.root).first().is_some_and(|&mv| game.cell_of(&self.root, mv).is_some());
        if !has_cells {
            let sentence = game.reason(&self.root, &root.analysis.best());
            self.found = sentence.map(|sentence| words::of_theory(game, winner, sentence));
            return self.found.is_some();
        }
        let forcing = forcing_line(game, &self.root, game.to_move(&self.root) == winner);
        self.found = forcing.map(|line| self.of_forcing(game, winner, line));
        self.found.is_some() || self.examine(game, root)
    }

    fn of_forcing(&self, game: &G, winner: Player, line: Vec<G::Move>) -> Reason<G::Move> {
        let end = line.iter().fold(self.root.clone(), |state, &mv| game.play(&state, mv));
        match loss_at_once(game, &end).filter(|_| line.len() <= LONGEST_LEAD) {
            Some(ending) => words::of_ending(game, winner, line, true, ending),
            None => words::of_forcing(game, winner, [line, ending(game, &end)].concat()),
        }
    }

    /// True if the branch ends in a reason.
    fn examine(&mut self, game: &G, branch: &Branch<G>) -> bool {
        if game.has_margins() {
            return self.examine_for_prize(game, branch);
        }
        let state = branch.analysis.state();
        let Some(winner) = self.winner.filter(|&winner| game.to_move(state) != winner) else { return false };
        if branch.line.len() <= LONGEST_LEAD
            && game.outcome(state).is_none()
            && let Some(ending) = loss_at_once(game, state).or_else(|| planned_zugzwang(game, state))
        {
            self.found = Some(words::of_ending(game, winner, branch.line.clone(), branch.is_forced, ending));
        }
        self.found.is_some()
    }

    /// In a game of margins only the best line is followed, and only a little way.
    fn examine_for_prize(&mut self, game: &G, branch: &Branch<G>) -> bool {
        let Some((&last, lead)) = branch.line.split_last() else { return false };
        let before = lead.iter().fold(self.root.clone(), |state, &mv| game.play(&state, mv));
        if let Some(winner) = self.winner.filter(|&winner| winner == game.to_move(&before))
            && let Some(prize) = game.prize(&before, last)
        {
            self.found = Some(words::of_prize(game, winner, self.value, branch.line.clone(), prize));
        }
        self.found.is_some() || branch.line.len() >= longest_lead(game)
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

/// How every move of the player to move loses at once.
fn loss_at_once<G: Described>(game: &G, state: &G::State) -> Option<Ending> {
    if let Some(cells) = unstoppable_threats(game, state) {
        return Some(Ending { kind: Kind::Threat, cells, plan: None });
    }
    cells_given_up(game, state).map(|cells| Ending { kind: Kind::Zugzwang, cells, plan: None })
}

fn planned_zugzwang<G: Described>(game: &G, state: &G::State) -> Option<Ending> {
    let zugzwang = game.zugzwang(state)?;
    Some(Ending { kind: Kind::Zugzwang, cells: zugzwang.cells, plan: Some(zugzwang.plan) })
}
