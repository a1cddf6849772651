//! Finds which level a player plays at, by matches against ever stronger ones.

use nanoserde::{DeJson, SerJson};
use plytree_core::search::{Grade, Level};
use plytree_formats::record::Seat;

use super::MatchResult;

const EVEN: f64 = 0.5;

/// The matches so far. It stops at the first level that scores more than the player.
#[derive(Default)]
pub struct Ladder {
    matches: Vec<MatchResult>,
}

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct LadderResult {
    /// The one that is nearest to the player.
    pub level: String,
    pub ladder: Vec<MatchResult>,
}

/// Where the player stands against the nearest level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// No level scored more.
    AtOrAbove,
    About,
    /// The weakest level scored more.
    NoBetter,
}

/// The weakest first.
fn levels() -> Vec<Seat> {
    let mut levels = vec![Seat::Computer(Level::Random)];
    levels.extend(Grade::all().map(Seat::Graded));
    levels
}

impl Ladder {
    /// `None` once the player's level is found.
    pub fn next_peer(&self) -> Option<Seat> {
        if self.is_beaten() { None } else { levels().get(self.matches.len()).copied() }
    }

    /// Takes the match against the [next peer](Ladder::next_peer).
    pub fn add(&mut self, result: MatchResult) {
        if let Some(peer) = self.next_peer() {
            self.matches.push(MatchResult { peer: Some(peer.to_string()), ..result });
        }
    }

    fn is_beaten(&self) -> bool {
        self.matches.last().is_some_and(|last| last.score < EVEN)
    }

    pub fn standing(&self) -> Standing {
        if !self.is_beaten() {
            Standing::AtOrAbove
        } else if self.matches.len() == 1 {
            Standing::NoBetter
        } else {
            Standing::About
        }
    }

    pub fn result(&self) -> LadderResult {
        // Of the level that beat it and the one before, the closer match counts.
        let nearest = match &self.matches[..] {
            [.., before, last] if self.is_beaten() && before.score - EVEN <= EVEN - last.score => {
                self.matches.len() - 2
            }
            _ => self.matches.len().saturating_sub(1),
        };
        LadderResult { level: levels()[nearest].to_string(), ladder: self.matches.clone() }
    }
}
