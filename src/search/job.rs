//! Searches as plain data, for a thread or a Web Worker that shares nothing with the window.

// nanoserde's derive writes a `match` where clippy wants `?`.
#![allow(clippy::question_mark)]

use nanoserde::{DeJson, SerJson};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::ranking::Ranking;
use super::{Analysis, Budget, Census, Counter, Level, Score, Solver, Stop, Value};
use crate::{Error, Notation, Options};

pub type JobId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerJson, DeJson)]
pub enum Task {
    Analyze,
    Count,
    PlayRandom(u32),
    PlayTactical(u32),
    PlayPerfect(u32),
    /// Looks only for the best move, for as long as it may.
    PlayStrong(u32),
}

impl Task {
    pub fn play(level: Level, is_beyond_solving: bool, seed: u32) -> Task {
        match level {
            Level::Perfect if is_beyond_solving => Task::PlayStrong(seed),
            Level::Random => Task::PlayRandom(seed),
            Level::Tactical => Task::PlayTactical(seed),
            Level::Perfect => Task::PlayPerfect(seed),
        }
    }
}

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct Job {
    pub id: JobId,
    pub game: String,
    pub rules: Vec<(String, String)>,
    pub position: String,
    pub task: Task,
    /// After this long it answers with what it has.
    pub seconds: f64,
}

impl Job {
    pub fn new<G: Notation>(id: JobId, game: &G, state: &G::State, task: Task, seconds: f64) -> Job {
        let rules = game.options().iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        Job { id, game: game.name().to_owned(), rules, position: game.write_position(state), task, seconds }
    }

    pub fn options(&self) -> Options {
        self.rules.iter().fold(Options::new(), |options, (name, value)| options.with(name, value))
    }
}

/// A [`Value`] on its way between threads.
#[derive(Clone, Copy, Debug, PartialEq, SerJson, DeJson)]
pub enum Proof {
    Win(u32),
    Loss(u32),
    WinWithin(u32),
    LossWithin(u32),
    Draw,
    Unknown,
}

impl From<Value> for Proof {
    fn from(value: Value) -> Proof {
        match value {
            Value::Exact(Score::Win(plies)) => Proof::Win(plies),
            Value::Exact(Score::Loss(plies)) => Proof::Loss(plies),
            Value::Exact(Score::Draw) => Proof::Draw,
            Value::WinWithin(plies) => Proof::WinWithin(plies),
            Value::LossWithin(plies) => Proof::LossWithin(plies),
            Value::Unknown => Proof::Unknown,
        }
    }
}

impl From<Proof> for Value {
    fn from(proof: Proof) -> Value {
        match proof {
            Proof::Win(plies) => Value::Exact(Score::Win(plies)),
            Proof::Loss(plies) => Value::Exact(Score::Loss(plies)),
            Proof::Draw => Value::Exact(Score::Draw),
            Proof::WinWithin(plies) => Value::WinWithin(plies),
            Proof::LossWithin(plies) => Value::LossWithin(plies),
            Proof::Unknown => Value::Unknown,
        }
    }
}

/// The totals of a [`Census`], in decimal.
#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct Tally {
    pub nodes: String,
    pub games: String,
    pub wins: String,
    pub draws: String,
    pub losses: String,
    pub depth: usize,
    pub complete: bool,
}

impl From<&Census> for Tally {
    fn from(census: &Census) -> Tally {
        Tally {
            nodes: census.nodes.to_string(),
            games: census.games().to_string(),
            wins: census.wins.to_string(),
            draws: census.draws.to_string(),
            losses: census.losses.to_string(),
            depth: census.depth(),
            complete: census.complete,
        }
    }
}

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub enum Finding {
    /// The position's value, that of the position after each move, and which moves matter.
    Values(Proof, Vec<Proof>, Ranking),
    Count(Tally),
    /// The chosen move's place in the list of moves.
    Move(usize),
    Failed(String),
}

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct Answer {
    pub id: JobId,
    /// No more answers follow for this job.
    pub is_last: bool,
    pub finding: Finding,
}

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub enum Request {
    Start(Job),
    Cancel(JobId),
}

/// The jobs that were started and have neither ended nor been cancelled.
#[derive(Debug, Default)]
pub struct Unanswered(Vec<JobId>);

impl Unanswered {
    pub fn note_request(&mut self, request: &Request) {
        match request {
            Request::Start(job) => self.0.push(job.id),
            Request::Cancel(cancelled) => self.0.retain(|id| id != cancelled),
        }
    }

    pub fn note_answer(&mut self, answer: &Answer) {
        self.0.retain(|&id| id != answer.id || !answer.is_last);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// A job under way.
pub enum Work<G: Notation> {
    Analyze(Analysis<G>),
    Count(Box<Counter<G>>),
    Play(Analysis<G>, Level, u32),
    /// With the move, once more thought would not change it.
    Think(Analysis<G>, Option<G::Move>, u32),
}

impl<G: Notation> Work<G> {
    /// Counts share the machine with the solver's table, and with each other.
    const COUNT_MEMORY: usize = 48 << 20;

    pub fn begin(game: &G, job: &Job) -> Result<Self, Error> {
        let state = game.read_position(&job.position)?;
        Ok(match job.task {
            Task::Analyze => Work::Analyze(Analysis::new(game, state)),
            Task::Count => Work::Count(Box::new(Counter::new(game.clone(), state).with_memory(Self::COUNT_MEMORY))),
            Task::PlayRandom(seed) => Work::Play(Analysis::new(game, state), Level::Random, seed),
            Task::PlayTactical(seed) => Work::Play(Analysis::new(game, state), Level::Tactical, seed),
            Task::PlayPerfect(seed) => Work::Play(Analysis::new(game, state), Level::Perfect, seed),
            Task::PlayStrong(seed) => Work::Think(Analysis::new(game, state), None, seed),
        })
    }

    /// Works until the budget is spent. True when more time would not help.
    pub fn run(&mut self, solver: &mut dyn Solver<G>, budget: &mut dyn Budget) -> bool {
        let result = match self {
            Work::Analyze(analysis) | Work::Play(analysis, Level::Perfect, _) => analysis.run(solver, budget),
            Work::Count(counter) => counter.run(budget),
            Work::Play(..) => Ok(()),
            Work::Think(analysis, found, _) => solver.think(analysis.state(), budget).map(|mv| *found = mv),
        };
        result != Err(Stop::Budget)
    }

    /// What is known so far. A move is only named at the end.
    pub fn finding(&mut self, solver: &mut dyn Solver<G>, is_last: bool) -> Option<Finding> {
        match self {
            Work::Analyze(analysis) => {
                if analysis.is_wide() && analysis.guess().is_none() {
                    analysis.add_guess(solver);
                }
                Some(Finding::Values(
                    analysis.value().into(),
                    analysis.child_values().map(Proof::from).collect(),
                    analysis.ranking(),
                ))
            }
            Work::Count(counter) => Some(Finding::Count(counter.census().into())),
            Work::Play(analysis, level, seed) if is_last => {
                if *level == Level::Perfect {
                    analysis.add_guess(solver);
                }
                Some(move_finding(analysis, seeded_choice(*level, solver.game(), analysis, *seed)))
            }
            Work::Think(analysis, found, seed) if is_last => {
                let moves = solver.game().moves(analysis.state());
                let choice = found.or_else(|| solver.guess(analysis.state(), &moves));
                Some(move_finding(
                    analysis,
                    choice.or_else(|| seeded_choice(Level::Tactical, solver.game(), analysis, *seed)),
                ))
            }
            Work::Play(..) | Work::Think(..) => None,
        }
    }
}

fn seeded_choice<G: Notation>(level: Level, game: &G, analysis: &Analysis<G>, seed: u32) -> Option<G::Move> {
    level.choose(game, analysis, &mut StdRng::seed_from_u64(seed.into()))
}

fn move_finding<G: Notation>(analysis: &Analysis<G>, choice: Option<G::Move>) -> Finding {
    let index = analysis.moves().position(|(mv, _)| Some(mv) == choice);
    index.map_or_else(|| Finding::Failed("the game is over".to_owned()), Finding::Move)
}
