//! The score of a match.

use nanoserde::{DeJson, SerJson};

use super::{Side, Sprt, SprtResult};

/// Half of a 95% interval, in standard errors.
const INTERVAL_ERRORS: f64 = 1.96;

/// How a game went for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameEnd {
    Win,
    Draw,
    Loss,
}

impl GameEnd {
    fn points(self) -> f64 {
        match self {
            GameEnd::Win => 1.0,
            GameEnd::Draw => 0.5,
            GameEnd::Loss => 0.0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct MatchResult {
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// The player's share of the points, from 0 to 1.
    pub score: f64,
    /// Half the 95% interval of the score. One pair of games has none.
    #[nserde(serialize_none_as_null)]
    pub error: Option<f64>,
    /// The mean time that a move really took.
    pub seconds: f64,
    pub peer_seconds: f64,
    /// Only where that test was asked for.
    pub sprt: Option<SprtResult>,
    /// Only on a ladder: the level that was played.
    pub peer: Option<String>,
}

#[derive(Default)]
pub(super) struct TimeTaken {
    pub seconds: f64,
    pub moves: u32,
}

impl TimeTaken {
    fn mean_seconds(&self) -> f64 {
        self.seconds / f64::from(self.moves.max(1))
    }
}

#[derive(Default)]
pub(super) struct Tally {
    pub ends: Vec<GameEnd>,
    player: TimeTaken,
    peer: TimeTaken,
}

impl Tally {
    pub fn time_of(&mut self, side: Side) -> &mut TimeTaken {
        match side {
            Side::Player => &mut self.player,
            Side::Peer => &mut self.peer,
        }
    }

    /// The two games of an opening are not independent, so they count as one trial.
    pub fn pair_scores(&self) -> Vec<f64> {
        self.ends.chunks_exact(2).map(|pair| (pair[0].points() + pair[1].points()) / 2.0).collect()
    }

    pub fn result(&self, sprt: Option<Sprt>) -> MatchResult {
        let count = |wanted: GameEnd| self.ends.iter().filter(|&&end| end == wanted).count();
        let points: f64 = self.ends.iter().map(|end| end.points()).sum();
        let score = points / self.ends.len().max(1) as f64;
        let pair_scores = self.pair_scores();
        let pairs = pair_scores.len() as f64;
        let squares: f64 = pair_scores.iter().map(|pair| (pair - score).powi(2)).sum();
        // A few pairs can make it wider than any score could be.
        let error = (INTERVAL_ERRORS * (squares / (pairs - 1.0) / pairs).sqrt()).min(score.max(1.0 - score));
        MatchResult {
            games: self.ends.len(),
            wins: count(GameEnd::Win),
            draws: count(GameEnd::Draw),
            losses: count(GameEnd::Loss),
            score,
            error: (pairs > 1.0).then_some(error),
            seconds: self.player.mean_seconds(),
            peer_seconds: self.peer.mean_seconds(),
            sprt: sprt.map(|sprt| sprt.test(&pair_scores)),
            peer: None,
        }
    }
}
