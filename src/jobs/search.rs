//! A search as plain data, and what it finds.

use nanoserde::{DeJson, SerJson};
use plytree_core::search::{Census, Level, Score, Value};
use plytree_core::{Game, Notation, Player};
use plytree_formats::record::Seat;
use plytree_tasks::reason::{Kind, Reason};

use super::PlainOptions;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerJson, DeJson)]
pub enum Task {
    Analyze,
    Count,
    Explain,
    Estimate,
    /// Looks for a win in about so many moves, in games from this position. The other number is the seed.
    SetPuzzle(u32, u32),
    PlayRandom(u32),
    PlayTactical(u32),
    PlayPerfect(u32),
    /// Looks only for the best move, for as long as it may.
    PlayStrong(u32),
    /// A level's number, and the seed.
    PlayGraded(u8, u32),
    /// The first of so many moves that leave an opening level, and the seed.
    PlayLevelling(u8, u32),
}

impl Task {
    /// `None` for a human.
    pub fn play(seat: Seat, is_beyond_solving: bool, seed: u32) -> Option<Task> {
        Some(match seat {
            Seat::Human => return None,
            Seat::Computer(Level::Perfect) if is_beyond_solving => Task::PlayStrong(seed),
            Seat::Computer(Level::Random) => Task::PlayRandom(seed),
            Seat::Computer(Level::Tactical) => Task::PlayTactical(seed),
            Seat::Computer(Level::Perfect) => Task::PlayPerfect(seed),
            Seat::Graded(grade) => Task::PlayGraded(grade.number(), seed),
        })
    }
}

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct Search {
    pub game: String,
    /// `None` for those of the search before it, since a graph's may be many megabytes.
    pub rules: Option<PlainOptions>,
    /// In the strict notation.
    pub position: String,
    pub task: Task,
    /// After this long it answers with what it has.
    pub seconds: f64,
}

impl Search {
    pub fn new<G: Notation>(game: &G, state: &G::State, task: Task, seconds: f64) -> Search {
        let (rules, position) = (Some(PlainOptions::of(&game.options())), game.write_position(state));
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

/// A [`Reason`] on its way between threads.
#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct PlainReason {
    kind: usize,
    winner: usize,
    line: Vec<usize>,
    cells: Vec<u32>,
    headline: String,
    sentence: String,
}

impl PlainReason {
    pub fn of<G: Game>(game: &G, state: &G::State, reason: Reason<G::Move>) -> PlainReason {
        let Reason { kind, winner, line, cells, headline, sentence } = reason;
        let line = places_of(game, state, &line);
        PlainReason { kind: kind as usize, winner: winner.index(), line, cells, headline, sentence }
    }

    pub fn to_reason<G: Game>(&self, game: &G, state: &G::State) -> Reason<G::Move> {
        let PlainReason { kind, winner, line, cells, headline, sentence } = self.clone();
        let line = moves_at(game, state, &line);
        Reason { kind: Kind::ALL[kind], winner: Player::BOTH[winner], line, cells, headline, sentence }
    }
}

/// Each move of a line as its place in the list of moves.
pub fn places_of<G: Game>(game: &G, start: &G::State, line: &[G::Move]) -> Vec<usize> {
    let place = |state: &mut G::State, &mv: &G::Move| {
        let before = std::mem::replace(state, game.play(state, mv));
        game.moves(&before).into_iter().position(|legal| legal == mv)
    };
    line.iter().scan(start.clone(), place).collect()
}

pub fn moves_at<G: Game>(game: &G, start: &G::State, places: &[usize]) -> Vec<G::Move> {
    let mv = |state: &mut G::State, &place: &usize| {
        game.moves(state).get(place).copied().inspect(|&mv| *state = game.play(state, mv))
    };
    places.iter().scan(start.clone(), mv).collect()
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
