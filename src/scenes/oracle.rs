//! What the searches have told one game so far, and the jobs that are out for more.
//!
//! A scene says on every update what it wants. Jobs for anything else are cancelled, and
//! an answer is filed under the position that was asked about, so it cannot land on another.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Context, Effect};
use crate::Notation;
use crate::games::solvers::Solvable;
use crate::lesson::review::Judgement;
use crate::search::job::{Answer, Finding, Job, JobId, Request, Tally, Task};
use crate::search::{Score, Value};

const MOST_JOBS: usize = 24;
const MOST_REMEMBERED: usize = 100_000;
const SECONDS_PER_JOB: f64 = 5.0;
const SECONDS_PER_MOVE: f64 = 3.0;
/// With a book no search comes near this, but a browser may have failed to fetch it.
const SECONDS_WITH_BOOK: f64 = 60.0;

struct Pending<G: Notation> {
    id: JobId,
    state: G::State,
    task: Task,
}

pub struct Oracle<G: Notation> {
    game: G,
    values: FxHashMap<G::Key, Value>,
    tallies: FxHashMap<G::Key, Tally>,
    /// The computer's latest choice, and the question that it answers.
    choice: Option<(G::State, Task, G::Move)>,
    finished: FxHashSet<(G::Key, Task)>,
    pending: Vec<Pending<G>>,
}

impl<G: Solvable> Oracle<G> {
    pub fn new(game: G) -> Self {
        Self {
            game,
            values: FxHashMap::default(),
            tallies: FxHashMap::default(),
            choice: None,
            finished: FxHashSet::default(),
            pending: Vec::new(),
        }
    }

    /// `None` until a search has had its say.
    pub fn value(&self, state: &G::State) -> Option<Value> {
        Score::at_end(&self.game, state).map(Value::Exact).or_else(|| self.values.get(&self.game.key(state)).copied())
    }

    pub fn tally(&self, state: &G::State) -> Option<&Tally> {
        self.tallies.get(&self.game.key(state))
    }

    pub fn choice(&self, state: &G::State, task: Task) -> Option<G::Move> {
        self.choice.as_ref().filter(|(asked, known, _)| asked == state && *known == task).map(|&(.., mv)| mv)
    }

    pub fn is_finished(&self, state: &G::State, task: Task) -> bool {
        self.finished.contains(&(self.game.key(state), task))
    }

    /// While a position is being analysed: how many of its moves are proven, and how many it has.
    pub fn progress(&self, state: &G::State) -> Option<(usize, usize)> {
        let moves = self.game.moves(state);
        let is_proven =
            |&&mv: &&G::Move| self.value(&self.game.play(state, mv)).is_some_and(|value| value != Value::Unknown);
        let proven = moves.iter().filter(is_proven).count();
        (proven < moves.len() && !self.is_finished(state, Task::Analyze)).then_some((proven, moves.len()))
    }

    /// Whether the move from `state` to `next` is proven to keep the best that `state` has.
    pub fn is_best(&self, state: &G::State, next: &G::State) -> bool {
        match (self.value(state), self.value(next).and_then(Value::score).map(Score::before_move)) {
            (Some(Value::Exact(best)), Some(score)) => score == best,
            (Some(Value::WinWithin(limit)), Some(score)) => score >= Score::Win(limit),
            _ => false,
        }
    }

    /// The best moves, once the position has been analysed. There are none if it is unknown.
    pub fn best_moves(&self, state: &G::State) -> Option<Vec<G::Move>> {
        let is_best = |&mv: &G::Move| self.is_best(state, &self.game.play(state, mv));
        self.is_finished(state, Task::Analyze).then(|| self.game.moves(state).into_iter().filter(is_best).collect())
    }

    /// `first`, and then up to `length` moves of perfect play as far as they are known, each with the position after it.
    pub fn line(&self, state: &G::State, first: G::Move, length: usize) -> Vec<(G::Move, G::State)> {
        let next = |(_, state): &(G::Move, G::State)| {
            let mv = *self.best_moves(state)?.first()?;
            Some((mv, self.game.play(state, mv)))
        };
        std::iter::successors(Some((first, self.game.play(state, first))), next).take(length + 1).collect()
    }

    /// What the move from `state` to `next` did, as far as that is known.
    pub fn judge(&self, state: &G::State, next: &G::State) -> Judgement {
        let [before, after] = [state, next].map(|state| self.value(state).unwrap_or(Value::Unknown));
        Judgement { before, after: after.before_move() }
    }

    /// Sees to it that just these questions, the most pressing first, are being worked on.
    pub fn want(&mut self, wanted: Vec<(&G::State, Task)>, context: &mut Context) {
        let mut open: Vec<(&G::State, Task)> = Vec::new();
        for (state, task) in wanted {
            if open.len() < MOST_JOBS && !self.is_finished(state, task) && !open.contains(&(state, task)) {
                open.push((state, task));
            }
        }
        let unwanted = self.pending.extract_if(.., |job| !open.contains(&(&job.state, job.task)));
        context.effects.extend(unwanted.map(|job| Effect::Search(Request::Cancel(job.id))));
        for (state, task) in open {
            if !self.pending.iter().any(|job| job.state == *state && job.task == task) {
                context.last_job += 1;
                let seconds = match task {
                    _ if self.game.has_book() => SECONDS_WITH_BOOK,
                    Task::Analyze | Task::Count => SECONDS_PER_JOB,
                    _ => SECONDS_PER_MOVE,
                };
                let job = Job::new(context.last_job, &self.game, state, task, seconds);
                context.effects.push(Effect::Search(Request::Start(job)));
                self.pending.push(Pending { id: context.last_job, state: state.clone(), task });
            }
        }
    }

    pub fn receive(&mut self, answer: &Answer, context: &mut Context) {
        let Some(place) = self.pending.iter().position(|job| job.id == answer.id) else { return };
        let (state, task) = (self.pending[place].state.clone(), self.pending[place].task);
        if self.values.len() + self.finished.len() > MOST_REMEMBERED {
            *self = Self { pending: std::mem::take(&mut self.pending), ..Self::new(self.game.clone()) };
        }
        match &answer.finding {
            Finding::Values(value, children) => {
                for (mv, &value) in self.game.moves(&state).into_iter().zip(children) {
                    self.learn(&self.game.play(&state, mv), value.into(), answer.is_last);
                }
                self.learn(&state, (*value).into(), answer.is_last);
            }
            Finding::Count(tally) => _ = self.tallies.insert(self.game.key(&state), tally.clone()),
            Finding::Move(index) => {
                self.choice = self.game.moves(&state).get(*index).map(|&mv| (state.clone(), task, mv))
            }
            Finding::Failed(cause) => context.effects.push(Effect::Alert(format!("The search failed: {cause}"))),
        }
        if answer.is_last {
            self.pending.remove(place);
            self.finished.insert((self.game.key(&state), task));
        }
    }

    /// A search that got less far takes nothing away.
    fn learn(&mut self, state: &G::State, value: Value, is_last: bool) {
        if value != Value::Unknown || is_last {
            let known = self.values.entry(self.game.key(state)).or_insert(value);
            if known.score().is_none() && value != Value::Unknown {
                *known = value;
            }
        }
    }
}
