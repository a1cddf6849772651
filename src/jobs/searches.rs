//! What the searches have told one game so far, and the jobs that are out for more.
//!
//! A scene says on every update what it wants. Jobs for anything else are cancelled, and
//! an answer is filed under the position that was asked about, so it cannot land on another.

use std::ops::Deref;

use plytree_core::search::{Solvable, Value, Verdict};
use plytree_core::{Notation, Player};
use plytree_tasks::knowledge::Knowledge;
use plytree_tasks::reason::{Kind, Reason};
use rustc_hash::{FxHashMap, FxHashSet};

use super::search::moves_at;
use super::{Answer, Finding, JobId, Outbox, Request, Search, Tally, Task};

const MOST_JOBS: usize = 24;
const MOST_REMEMBERED: usize = 100_000;
const SECONDS_PER_JOB: f64 = 5.0;
/// The task gives up by its own rule, and far sooner.
const SECONDS_PER_PUZZLE: f64 = 600.0;
const SECONDS_PER_MOVE: f64 = 3.0;
/// With a book no search comes near this, but a browser may have failed to fetch it.
const SECONDS_WITH_BOOK: f64 = 60.0;

struct Pending<G: Notation> {
    id: JobId,
    state: G::State,
    task: Task,
}

/// A move of the computer's, and the question that it answers.
struct Choice<G: Notation> {
    state: G::State,
    task: Task,
    mv: G::Move,
}

/// A task in a position.
#[derive(PartialEq, Eq, Hash)]
struct Question<Key> {
    key: Key,
    task: Task,
    /// Only where the answer names the players, since a key does not say whose turn it is.
    mover: Option<Player>,
}

/// It is read as the [`Knowledge`] that it holds.
pub struct Searches<G: Notation> {
    known: Knowledge<G>,
    tallies: FxHashMap<G::Key, Tally>,
    /// The moves that lead to the latest puzzle.
    puzzle: Option<Vec<G::Move>>,
    latest_choice: Option<Choice<G>>,
    finished: FxHashSet<Question<G::Key>>,
    pending: Vec<Pending<G>>,
}

impl<G: Notation> Deref for Searches<G> {
    type Target = Knowledge<G>;

    fn deref(&self) -> &Knowledge<G> {
        &self.known
    }
}

impl<G: Notation + Solvable> Searches<G> {
    pub fn new(game: G) -> Self {
        Self {
            known: Knowledge::new(game),
            tallies: FxHashMap::default(),
            puzzle: None,
            latest_choice: None,
            finished: FxHashSet::default(),
            pending: Vec::new(),
        }
    }

    pub fn tally(&self, state: &G::State) -> Option<&Tally> {
        self.tallies.get(&self.game().key(state))
    }

    /// What to ask beside a position's analysis: why it is won, or else how it looks.
    pub fn follow_up(&self, state: &G::State) -> Option<Task> {
        match self.value(state).and_then(Value::verdict) {
            Some(Verdict::Draw) => None,
            Some(_) => self.game().outcome(state).is_none().then_some(Task::Explain),
            None => self.game().is_beyond_solving().then_some(Task::Estimate),
        }
    }

    /// Its reason, unless that is a game's own theory, which has nothing to draw.
    pub fn drawn_reason(&self, state: &G::State) -> Option<&Reason<G::Move>> {
        self.reason(state).filter(|reason| reason.kind != Kind::Theory)
    }

    /// The position is won, and the search for the reason has not ended.
    pub fn awaits_reason(&self, state: &G::State) -> bool {
        self.follow_up(state) == Some(Task::Explain) && !self.is_finished(state, Task::Explain)
    }

    pub fn puzzle(&self) -> Option<&[G::Move]> {
        self.puzzle.as_deref()
    }

    pub fn choice(&self, state: &G::State, task: Task) -> Option<G::Move> {
        let choice = self.latest_choice.as_ref()?;
        (choice.state == *state && choice.task == task).then_some(choice.mv)
    }

    pub fn is_finished(&self, state: &G::State, task: Task) -> bool {
        if task == Task::Analyze {
            self.is_analysed(state)
        } else {
            self.finished.contains(&self.question(state, task))
        }
    }

    fn question(&self, state: &G::State, task: Task) -> Question<G::Key> {
        let mover = (task == Task::Explain).then(|| self.game().to_move(state));
        Question { key: self.game().key(state), task, mover }
    }

    /// See [`Knowledge::prove_back`].
    pub fn prove_back(&mut self, states: &[G::State], moves: &[G::Move]) {
        self.known.prove_back(states, moves);
    }

    /// Sees to it that just these questions, the most pressing first, are being worked on.
    pub fn want(&mut self, wanted: Vec<(&G::State, Task)>, thinking_seconds: f64, outbox: &mut Outbox) {
        let mut open: Vec<(&G::State, Task)> = Vec::new();
        for (state, task) in wanted {
            if open.len() < MOST_JOBS && !self.is_finished(state, task) && !open.contains(&(state, task)) {
                open.push((state, task));
            }
        }
        let unwanted = self.pending.extract_if(.., |job| !open.contains(&(&job.state, job.task)));
        outbox.requests.extend(unwanted.map(|job| Request::Cancel(job.id)));
        for (state, task) in open {
            if !self.pending.iter().any(|job| job.state == *state && job.task == task) {
                let id = outbox.search(Search::new(self.game(), state, task, self.seconds_for(task, thinking_seconds)));
                self.pending.push(Pending { id, state: state.clone(), task });
            }
        }
    }

    fn seconds_for(&self, task: Task, thinking_seconds: f64) -> f64 {
        match task {
            Task::FindPuzzle { .. } => SECONDS_PER_PUZZLE,
            _ if self.game().has_book() => SECONDS_WITH_BOOK,
            Task::Analyze | Task::Prove | Task::Count | Task::Explain => SECONDS_PER_JOB,
            Task::Play { strategy, .. } if strategy.thinks_in(self.game()) => thinking_seconds,
            Task::Play { .. } | Task::Estimate => SECONDS_PER_MOVE,
        }
    }

    /// Files an answer if it is to one of its jobs, and gives the cause if that job failed.
    pub fn receive<'a>(&mut self, answer: &'a Answer) -> Option<&'a str> {
        let index = self.pending.iter().position(|job| job.id == answer.id)?;
        let state = self.pending[index].state.clone();
        let task = self.pending[index].task;
        self.forget_if_full(&state);
        self.file(&state, task, answer);
        if answer.is_last {
            self.pending.remove(index);
            if task == Task::Analyze {
                self.known.end_analysis(&state);
            } else {
                self.finished.insert(self.question(&state, task));
            }
        }
        if let Finding::Failed(cause) = &answer.finding { Some(cause) } else { None }
    }

    /// Only when no other job is out, so that a scene gets all that it asked for at one time.
    fn forget_if_full(&mut self, state: &G::State) {
        let room = MOST_REMEMBERED + MOST_JOBS * self.game().moves(state).len();
        if self.position_count() + self.finished.len() > room && self.pending.len() == 1 {
            let pending = std::mem::take(&mut self.pending);
            *self = Self { pending, ..Self::new(self.game().clone()) };
        }
    }

    fn file(&mut self, state: &G::State, task: Task, answer: &Answer) {
        let game = self.known.game();
        match &answer.finding {
            Finding::Analysis(result) => self.known.add_analysis(state, result, answer.is_last),
            Finding::Proof(Some(result)) => self.known.add_analysis(state, result, false),
            Finding::Count(tally) => _ = self.tallies.insert(game.key(state), tally.clone()),
            Finding::Move { index } => {
                self.latest_choice = game.moves(state).get(*index).map(|&mv| Choice { state: state.clone(), task, mv });
            }
            Finding::Reason(Some(reason)) => {
                let moves = moves_at(game, state, &reason.moves());
                self.known.add_reason(state, reason.clone().with_moves(moves));
            }
            // One that came with the moves' estimates agrees with them, and stays.
            Finding::Estimate(Some(estimate)) if self.estimate(state).is_none() => {
                self.known.add_estimate(state, *estimate)
            }
            Finding::Puzzle { line } => self.puzzle = line.as_ref().map(|line| moves_at(game, state, line)),
            _ => {}
        }
    }
}
