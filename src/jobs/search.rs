//! A search as plain data, and what it finds.

use nanoserde::{DeJson, SerJson};

use super::PlainOptions;
use crate::Notation;
use crate::search::{Census, Level, Score, Value};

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
pub struct Search {
    pub game: String,
    pub rules: PlainOptions,
    /// In the strict notation.
    pub position: String,
    pub task: Task,
    /// After this long it answers with what it has.
    pub seconds: f64,
}

impl Search {
    pub fn new<G: Notation>(game: &G, state: &G::State, task: Task, seconds: f64) -> Search {
        let (rules, position) = (PlainOptions::of(&game.options()), game.write_position(state));
        Search { game: game.name().to_owned(), rules, position, task, seconds }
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
