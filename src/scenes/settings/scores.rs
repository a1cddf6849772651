//! Who has won how often, for each pair of players in each game.

use std::collections::BTreeMap;

use plytree_core::{Notation, Player};
use plytree_formats::record::Seat;
use plytree_teach::quiz::fingerprint;

/// A game with its rules, as the scores know it.
#[derive(Clone)]
pub struct Contest(String);

impl Contest {
    pub fn of(game: &impl Notation) -> Contest {
        let rules = game.options();
        Contest(format!("{} {}", game.name(), fingerprint(rules.iter().flat_map(|(name, value)| [name, value]))))
    }

    /// A player keeps their wins when they change sides. Two in seats of one kind can be told apart only by the side.
    fn key(&self, seats: [Seat; 2], winner: Player) -> String {
        let own = seats[winner.index()];
        let other = seats[winner.other().index()];
        let side = if own == other { [" as first", " as second"][winner.index()] } else { "" };
        format!("{}: {own} over {other}{side}", self.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scores {
    /// By [`Contest::key`].
    pub(super) wins: BTreeMap<String, usize>,
}

impl Scores {
    pub fn wins(&self, contest: &Contest, seats: [Seat; 2], player: Player) -> usize {
        self.wins.get(&contest.key(seats, player)).copied().unwrap_or(0)
    }

    pub fn add_win(&mut self, contest: &Contest, seats: [Seat; 2], winner: Player) {
        let wins = self.wins.entry(contest.key(seats, winner)).or_default();
        *wins = wins.saturating_add(1);
    }

    pub fn clear(&mut self, contest: &Contest, seats: [Seat; 2]) {
        for player in Player::BOTH {
            self.wins.remove(&contest.key(seats, player));
        }
    }

    /// Adds the wins that another window has counted, and clears what it has cleared.
    pub(super) fn take_changes(&mut self, before: &Scores, after: &Scores) {
        self.wins.retain(|key, _| after.wins.contains_key(key) || !before.wins.contains_key(key));
        for (key, wins) in &after.wins {
            let gained = wins.saturating_sub(before.wins.get(key).copied().unwrap_or(0));
            if gained > 0 {
                let own = self.wins.entry(key.clone()).or_default();
                *own = own.saturating_add(gained);
            }
        }
    }
}
