//! What the searches have told one game so far, and the jobs that are out for more.
//!
//! A scene says on every update what it wants. Jobs for anything else are cancelled, and
//! an answer is filed under the position that was asked about, so it cannot land on another.

use plytree_core::search::ranking::Ranking;
use plytree_core::search::{Score, Solvable, Value, Verdict};
use plytree_core::{Notation, Player};
use plytree_tasks::reason::Reason;
use plytree_tasks::review::Judgement;
use rustc_hash::{FxHashMap, FxHashSet};

use super::search::moves_at;
use super::{Answer, Finding, JobId, Outbox, Proof, Request, Search, Tally, Task};

const MOST_JOBS: usize = 24;
const MOST_REMEMBERED: usize = 100_000;
const SECONDS_PER_JOB: f64 = 5.0;
const SECONDS_PER_PUZZLE: f64 = 20.0;
const SECONDS_PER_MOVE: f64 = 3.0;
/// With a book no search comes near this, but a browser may have failed to fetch it.
const SECONDS_WITH_BOOK: f64 = 60.0;

struct Pending<G: Notation> {
    id: JobId,
    state: G::State,
    task: Task,
}

/// Of a position with many moves: the most important, of which the first `leading` matter.
#[derive(Clone, PartialEq)]
pub struct Ranked<G: Notation> {
    pub moves: Vec<G::Move>,
    pub leading: usize,
    /// "+N more" stands for the others.
    pub shows_rest: bool,
}

/// What the last answer about a position said of its moves.
struct Summary<G: Notation> {
    best: Vec<G::Move>,
    ranked: Option<Ranked<G>>,
    proven: usize,
    all: usize,
}

pub struct Oracle<G: Notation> {
    game: G,
    values: FxHashMap<G::Key, Value>,
    summaries: FxHashMap<G::Key, Summary<G>>,
    tallies: FxHashMap<G::Key, Tally>,
    /// A key does not say whose turn it is, and a reason names the players.
    reasons: FxHashMap<(G::Key, Player), Reason<G::Move>>,
    chances: FxHashMap<G::Key, u8>,
    /// The moves that lead to the latest puzzle.
    puzzle: Option<Vec<G::Move>>,
    /// The computer's latest choice, and the question that it answers.
    choice: Option<(G::State, Task, G::Move)>,
    finished: FxHashSet<(G::Key, Task, Option<Player>)>,
    pending: Vec<Pending<G>>,
}

impl<G: Notation + Solvable> Oracle<G> {
    pub fn new(game: G) -> Self {
        Self {
            game,
            values: FxHashMap::default(),
            summaries: FxHashMap::default(),
            tallies: FxHashMap::default(),
            reasons: FxHashMap::default(),
            chances: FxHashMap::default(),
            puzzle: None,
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

    pub fn reason(&self, state: &G::State) -> Option<&Reason<G::Move>> {
        self.reasons.get(&(self.game.key(state), self.game.to_move(state)))
    }

    /// The estimate for the player to move, in percent, unless the position is proven.
    pub fn chance(&self, state: &G::State) -> Option<u8> {
        self.chances.get(&self.game.key(state)).copied().filter(|_| !self.is_proven(state))
    }

    pub fn is_proven(&self, state: &G::State) -> bool {
        self.value(state).is_some_and(|value| value != Value::Unknown)
    }

    /// What to ask beside a position's analysis: why it is won, or else how it looks.
    pub fn follow_up(&self, state: &G::State) -> Option<Task> {
        match self.value(state).and_then(Value::verdict) {
            Some(Verdict::Draw) => None,
            Some(_) => self.game.outcome(state).is_none().then_some(Task::Explain),
            None => self.game.is_beyond_solving().then_some(Task::Estimate),
        }
    }

    pub fn puzzle(&self) -> Option<&[G::Move]> {
        self.puzzle.as_deref()
    }

    pub fn choice(&self, state: &G::State, task: Task) -> Option<G::Move> {
        self.choice.as_ref().filter(|(asked, known, _)| asked == state && *known == task).map(|&(.., mv)| mv)
    }

    pub fn is_finished(&self, state: &G::State, task: Task) -> bool {
        self.finished.contains(&self.question(state, task))
    }

    fn question(&self, state: &G::State, task: Task) -> (G::Key, Task, Option<Player>) {
        (self.game.key(state), task, (task == Task::Explain).then(|| self.game.to_move(state)))
    }

    /// While a position is being analysed: how many of its moves are proven, and how many it has.
    pub fn progress(&self, state: &G::State) -> Option<(usize, usize)> {
        let unheard = || (0, self.game.moves(state).len());
        let (proven, all) = self.summary(state).map_or_else(unheard, |summary| (summary.proven, summary.all));
        (proven < all && !self.is_finished(state, Task::Analyze)).then_some((proven, all))
    }

    fn summary(&self, state: &G::State) -> Option<&Summary<G>> {
        self.summaries.get(&self.game.key(state))
    }

    pub fn ranked(&self, state: &G::State) -> Option<&Ranked<G>> {
        self.summary(state)?.ranked.as_ref()
    }

    /// The move that looks best in a wide position that is not proven.
    pub fn guess(&self, state: &G::State) -> Option<G::Move> {
        self.summary(state).filter(|_| !self.is_proven(state))?.ranked.as_ref()?.moves.first().copied()
    }

    /// The best moves, once the position has been analysed. There are none if it is unknown.
    /// In a wide position one proof is not kept waiting for all the others.
    pub fn best_moves(&self, state: &G::State) -> Option<&[G::Move]> {
        let summary = self.summary(state);
        let is_early = summary.is_some_and(|summary| summary.ranked.is_some() && !summary.best.is_empty());
        (is_early || self.is_finished(state, Task::Analyze)).then(|| summary.map_or(&[][..], |summary| &summary.best))
    }

    /// `first`, and then up to `length` moves of perfect play as far as they are known, each with the position after it.
    pub fn line(&self, state: &G::State, first: G::Move, length: usize) -> Vec<(G::Move, G::State)> {
        let next = |(_, state): &(G::Move, G::State)| {
            let mv = *self.best_moves(state)?.first()?;
            Some((mv, self.game.play(state, mv)))
        };
        std::iter::successors(Some((first, self.game.play(state, first))), next).take(length + 1).collect()
    }

    /// Carries proofs up a line of play: a position is won if the next one is lost, whatever its own analysis found.
    pub fn prove_back(&mut self, states: &[G::State], moves: &[G::Move]) {
        for (pair, &mv) in states.windows(2).zip(moves).rev() {
            let by_move = self.value(&pair[1]).and_then(|value| value.before(self.game.keeps_turn(mv)).at_latest());
            let Some(Score::Win(plies)) = by_move else { continue };
            if self.value(&pair[0]) == Some(Value::Unknown) {
                self.learn(&pair[0], Value::WinWithin(plies), true);
            }
            let is_proof = self.value(&pair[0]) == Some(Value::WinWithin(plies));
            let summary = self.summaries.get_mut(&self.game.key(&pair[0]));
            summary.into_iter().filter(|own| is_proof && own.best.is_empty()).for_each(|own| own.best.push(mv));
        }
    }

    /// What the move from `state` to `next` did, as far as that is known.
    pub fn judge(&self, state: &G::State, next: &G::State) -> Judgement {
        let [before, after] = [state, next].map(|state| self.value(state).unwrap_or(Value::Unknown));
        let after = after.before(self.game.to_move(state) == self.game.to_move(next));
        let judgement = Judgement::of(before, after).with_chances(self.chance(state), self.chance(next));
        // What is not proven only says something once it has been looked at.
        let is_heard = self.is_finished(state, Task::Analyze) || self.ranked(state).is_some();
        if judgement.is_suspect() && !is_heard { Judgement::UNKNOWN } else { judgement }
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
                let seconds = match task {
                    _ if self.game.has_book() => SECONDS_WITH_BOOK,
                    Task::Analyze | Task::Count | Task::Explain => SECONDS_PER_JOB,
                    Task::SetPuzzle(..) => SECONDS_PER_PUZZLE,
                    Task::PlayStrong(_) => thinking_seconds,
                    _ => SECONDS_PER_MOVE,
                };
                let id = outbox.search(Search::new(&self.game, state, task, seconds));
                self.pending.push(Pending { id, state: state.clone(), task });
            }
        }
    }

    /// Files an answer if it is to one of its jobs, and gives the cause if that job failed.
    pub fn receive<'a>(&mut self, answer: &'a Answer) -> Option<&'a str> {
        let place = self.pending.iter().position(|job| job.id == answer.id)?;
        let (state, task) = (self.pending[place].state.clone(), self.pending[place].task);
        let moves = self.game.moves(&state);
        if self.values.len() + self.finished.len() > MOST_REMEMBERED + MOST_JOBS * moves.len()
            && self.pending.len() == 1
        {
            *self = Self { pending: std::mem::take(&mut self.pending), ..Self::new(self.game.clone()) };
        }
        match &answer.finding {
            Finding::Values(value, children, ranking) => {
                let learn = |(&mv, &value): (&G::Move, &Proof)| {
                    self.learn(&self.game.play(&state, mv), value.into(), answer.is_last)
                        .before(self.game.keeps_turn(mv))
                };
                let by_move: Vec<Value> = moves.iter().zip(children).map(learn).collect();
                // Another search may have proven more of a move than this one has.
                let best = by_move.iter().filter_map(|value| value.at_latest()).max();
                let by_moves =
                    if let Some(Score::Win(plies)) = best { Value::WinWithin(plies) } else { Value::Unknown };
                let value = self.learn(&state, Value::from(*value).sharpened(by_moves), answer.is_last);
                self.summaries.insert(self.game.key(&state), Summary::of(&moves, value, &by_move, ranking));
            }
            Finding::Count(tally) => _ = self.tallies.insert(self.game.key(&state), tally.clone()),
            Finding::Move(index) => self.choice = moves.get(*index).map(|&mv| (state.clone(), task, mv)),
            Finding::Reason(Some(reason)) => {
                let key = (self.game.key(&state), self.game.to_move(&state));
                self.reasons.insert(key, reason.to_reason(&self.game, &state));
            }
            Finding::Chance(Some(chance)) => _ = self.chances.insert(self.game.key(&state), *chance),
            Finding::Puzzle(places) => self.puzzle = places.as_ref().map(|places| moves_at(&self.game, &state, places)),
            _ => {}
        }
        if answer.is_last {
            self.pending.remove(place);
            self.finished.insert(self.question(&state, task));
        }
        if let Finding::Failed(cause) = &answer.finding { Some(cause) } else { None }
    }

    /// Gives all that is now known. A search that got less far takes nothing away.
    fn learn(&mut self, state: &G::State, value: Value, is_last: bool) -> Value {
        let key = self.game.key(state);
        let known = self.values.get(&key).map_or(value, |known| known.sharpened(value));
        if known != Value::Unknown || is_last {
            self.values.insert(key, known);
        }
        known
    }
}

impl<G: Notation> Summary<G> {
    fn of(moves: &[G::Move], value: Value, by_move: &[Value], ranking: &Ranking) -> Self {
        let scores: Vec<Option<Score>> = by_move.iter().map(|value| value.at_latest()).collect();
        // The likeliest of equal moves comes first, so that a line of play looks like one.
        let unranked = (0..moves.len()).filter(|place| !ranking.places.contains(place));
        // A limit that came from elsewhere may be tighter than that of any move so far.
        let top = scores.iter().copied().max().flatten().filter(|top| Some(top.verdict()) == value.verdict());
        let is_whole = scores.iter().all(Option::is_some) || value.verdict() == Some(Verdict::Win);
        let goal = if value.within().is_some() && is_whole { top } else { value.at_latest() };
        let is_best = |&place: &usize| scores[place].is_some() && scores[place] == goal;
        let best = ranking.places.iter().copied().chain(unranked).filter(is_best).map(|place| moves[place]).collect();
        let ranked: Vec<G::Move> = ranking.places.iter().map(|&place| moves[place]).collect();
        let ranked =
            (!ranked.is_empty()).then_some(Ranked { moves: ranked, leading: ranking.leading, shows_rest: true });
        Summary { best, ranked, proven: scores.iter().flatten().count(), all: moves.len() }
    }
}
