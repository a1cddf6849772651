//! Looks for the simplest reason, a step at a time. In its lines the loser always holds out longest.

use std::collections::VecDeque;

use plytree_core::Player;
use plytree_core::search::{Analysis, Budget, Score, Solver, Stop, Value, Verdict};
use plytree_games::describe::{Described, wording};
use rustc_hash::FxHashSet;

use super::groundwork::{Breadth, Follower, Groundwork};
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
/// Once the loser has had a choice, a side line that takes longer to win almost never has a reason that is short enough.
/// Such lines are also the dearest to prove.
const LONGEST_SIDE_WIN: usize = LONGEST_FORESEEN + 6;
/// Best play is followed no further. Only a graph or a huge pile has longer games.
const LONGEST_BEST_LINE: usize = 200;

struct Branch<G: Described> {
    line: Vec<G::Move>,
    state: G::State,
    value: Value,
    /// Each of the loser's moves was the only one that did not lose at once.
    is_forced: bool,
    is_best_line: bool,
}

/// A branch whose moves are being proven.
struct Growing<G: Described> {
    branch: Branch<G>,
    analysis: Analysis<G>,
    breadth: Breadth,
}

/// It searches breadth first. A branch grows only when no other is left to examine, since growing takes proofs.
pub struct Finder<G: Described> {
    root: G::State,
    /// Unknown until the solver has proven the root.
    winner: Option<Player>,
    unexamined: VecDeque<Branch<G>>,
    examined: VecDeque<Branch<G>>,
    growing: Option<Growing<G>>,
    seen: FxHashSet<G::Key>,
    side_nodes: u64,
    best_line: Vec<G::Move>,
    value: Value,
    found: Option<Reason<G::Move>>,
}

impl<G: Described> Finder<G> {
    /// `value` is what is proven of the root already.
    pub fn new(game: &G, root: G::State, value: Value) -> Self {
        let growing = game.outcome(&root).is_none().then(|| Growing {
            branch: Branch { line: Vec::new(), state: root.clone(), value, is_forced: true, is_best_line: true },
            analysis: Analysis::new(game, root.clone()).only(Breadth::ANY_WIN.wanted(), value),
            breadth: Breadth::ANY_WIN,
        });
        Finder {
            root,
            winner: None,
            unexamined: VecDeque::new(),
            examined: VecDeque::new(),
            growing,
            seen: FxHashSet::default(),
            side_nodes: 0,
            best_line: Vec::new(),
            value: Value::Unknown,
            found: None,
        }
    }

    /// Takes in what is proven elsewhere of the position after a move.
    pub fn learn(&mut self, mv: G::Move, after: Value) {
        if let Some(root) = self.growing.as_mut().filter(|growing| growing.branch.line.is_empty()) {
            root.analysis.learn(mv, after);
        }
    }

    /// After [`Stop::Budget`] it can be run again.
    pub fn run(
        &mut self,
        solver: &mut dyn Solver<G>,
        groundwork: &mut Groundwork<G>,
        budget: &mut dyn Budget,
    ) -> Result<(), Stop> {
        let game = solver.game().clone();
        loop {
            if let Some(growing) = self.growing.take() {
                self.grow(growing, solver, groundwork, budget)?;
            } else if let Some(branch) = self.unexamined.pop_front() {
                let may_have_plan = branch.line.len() <= LONGEST_LEAD;
                self.examine(&game, branch, groundwork);
                charge(budget, if may_have_plan { NODES_PER_BRANCH } else { 1 })?;
            } else if let Some(branch) = self.examined.pop_front() {
                self.begin_to_grow(&game, branch, groundwork);
            } else {
                return Ok(());
            }
        }
    }

    /// Whether the loser has had no choice so far, and has none at its end.
    fn stays_forced(&self, game: &G, branch: &Branch<G>) -> bool {
        let is_winners_turn = self.winner == Some(game.to_move(&branch.state));
        branch.is_forced && (is_winners_turn || game.has_margins() || defence(game, &branch.state) != Defence::Free)
    }

    /// Which of the side lines from this branch could still give the reason.
    fn breadth(&self, game: &G, branch: &Branch<G>) -> Breadth {
        let is_losers_turn = |mv: G::Move| Some(game.to_move(&game.play(&branch.state, mv))) != self.winner;
        let is_within_lead = match LONGEST_LEAD.saturating_sub(branch.line.len()) {
            0 => false,
            // A reason ends with the loser to move.
            1 => game.moves(&branch.state).into_iter().any(is_losers_turn),
            _ => true,
        };
        if !is_within_lead || self.found.is_some() || self.seen.len() >= MOST_SIDE_LINES {
            return Breadth::FirstBest;
        }
        if self.stays_forced(game, branch) {
            return Breadth::ANY_WIN;
        }
        let breadth = Breadth::Within((LONGEST_SIDE_WIN - branch.line.len()) as u32);
        if breadth.takes(branch.value) { breadth } else { Breadth::FirstBest }
    }

    fn begin_to_grow(&mut self, game: &G, branch: Branch<G>, groundwork: &Groundwork<G>) {
        let breadth = self.breadth(game, &branch);
        if !branch.is_best_line && (breadth == Breadth::FirstBest || self.side_nodes > MOST_SIDE_NODES) {
            return;
        }
        if let Some(followers) = groundwork.followers(game, &branch.state, breadth) {
            return self.branch_out(game, &branch, followers);
        }
        let analysis = Analysis::new(game, branch.state.clone()).only(breadth.wanted(), branch.value);
        self.growing = Some(Growing { branch, analysis, breadth });
    }

    /// Proves its moves for a while, and branches out if that was enough.
    fn grow(
        &mut self,
        mut growing: Growing<G>,
        solver: &mut dyn Solver<G>,
        groundwork: &mut Groundwork<G>,
        budget: &mut dyn Budget,
    ) -> Result<(), Stop> {
        let nodes_before = solver.nodes();
        let mut nodes = 0;
        let mut is_spent = false;
        let result = growing.analysis.run(solver, &mut || {
            nodes += 1;
            is_spent = budget.is_spent();
            is_spent || nodes > NODES_PER_LOOK
        });
        if !growing.branch.is_best_line {
            self.side_nodes += solver.nodes() - nodes_before;
        }

        let game = solver.game();
        let value = growing.analysis.value();
        let is_proven = value != Value::Unknown && !(game.has_margins() && value.is_limit());
        if is_proven && self.winner.is_none() && self.begin(game, &growing, groundwork) {
            return Ok(());
        }
        if result != Err(Stop::Budget) || (is_proven && growing.analysis.is_wide()) {
            let Growing { branch, analysis, breadth } = growing;
            if branch.line.is_empty() {
                self.value = value;
            }
            if self.winner.is_some() && wording::winner(value, game.to_move(&branch.state)) == self.winner {
                let followers = followers(game, &analysis);
                if result.is_ok() {
                    groundwork.add_followers(game, &branch.state, followers.clone(), breadth);
                }
                self.branch_out(game, &branch, &followers);
            }
        } else if growing.branch.is_best_line || self.side_nodes <= MOST_SIDE_NODES {
            self.growing = Some(growing);
        }
        if is_spent { Err(Stop::Budget) } else { Ok(()) }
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
    fn begin(&mut self, game: &G, root: &Growing<G>, groundwork: &mut Groundwork<G>) -> bool {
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
        self.look_for_reason(game, &root.branch, groundwork)
    }

    fn examine(&mut self, game: &G, branch: Branch<G>, groundwork: &mut Groundwork<G>) {
        if self.found.is_some() && !branch.is_best_line {
            return;
        }
        if self.look_for_reason(game, &branch, groundwork) {
            self.unexamined.clear();
            self.examined.clear();
        } else if branch.line.len() < LONGEST_BEST_LINE {
            self.examined.push_back(branch);
        }
    }

    /// True if nothing is left to look for.
    fn look_for_reason(&mut self, game: &G, branch: &Branch<G>, groundwork: &mut Groundwork<G>) -> bool {
        if game.has_margins() {
            return self.examine_for_prize(game, branch);
        }
        if !self.is_simple_enough()
            && let Some(reason) = self.reason_at_end_of(game, branch, groundwork)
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

    fn reason_at_end_of(
        &self,
        game: &G,
        branch: &Branch<G>,
        groundwork: &mut Groundwork<G>,
    ) -> Option<Reason<G::Move>> {
        let state = &branch.state;
        let lead = &branch.line;
        let teller = self.teller(game)?;
        if game.to_move(state) == teller.winner || lead.len() > LONGEST_LEAD || game.outcome(state).is_some() {
            return None;
        }
        if let Some(ending) = loss_at_once(game, state) {
            return Some(teller.ending(lead, branch.is_forced, &[], &ending));
        }
        let wait = groundwork.slow_win(game, state)?;
        let ending = loss_at_once(game, &after(game, state, wait))?;
        let is_short = match ending.kind {
            Kind::Threat => lead.len() + wait.len() <= LONGEST_LEAD,
            _ => branch.is_forced || lead.len() + wait.len() <= LONGEST_FORESEEN,
        };
        is_short.then(|| teller.ending(lead, branch.is_forced, wait, &ending))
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

    fn branch_out(&mut self, game: &G, branch: &Branch<G>, followers: &[Follower<G::Move>]) {
        let breadth = self.breadth(game, branch);
        let is_forced = self.stays_forced(game, branch);
        for (rank, &Follower { mv, value }) in followers.iter().enumerate() {
            let next = game.play(&branch.state, mv);
            let is_best_line = branch.is_best_line && rank == 0;
            if is_best_line {
                self.best_line.push(mv);
            }
            let has_room = breadth.takes(value.before_move()) && self.seen.len() < MOST_SIDE_LINES;
            let is_new = has_room && self.seen.insert(game.key(&next));
            if game.outcome(&next).is_none() && (is_best_line || is_new) {
                let line = [&branch.line[..], &[mv]].concat();
                self.unexamined.push_back(Branch { line, state: next, value, is_forced, is_best_line });
            }
        }
    }
}

/// The loser's best defences, or each winning move, the quickest first.
fn followers<G: Described>(game: &G, analysis: &Analysis<G>) -> Vec<Follower<G::Move>> {
    let mut moves: Vec<((G::Move, Value), Value)> = analysis.moves().zip(analysis.child_values()).collect();
    if let Some(&first) = analysis.ranking().places.first() {
        moves = vec![moves[first]];
    }
    moves.sort_by_key(|((_, worth), _)| std::cmp::Reverse(worth.at_latest()));
    if game.has_margins() {
        moves.truncate(1);
    }
    let Some(&((_, best), _)) = moves.first() else { return Vec::new() };
    let tried = moves.into_iter().take_while(|&((_, worth), _)| worth.verdict() == Some(Verdict::Win) || worth == best);
    tried.map(|((mv, _), value)| Follower { mv, value }).collect()
}
