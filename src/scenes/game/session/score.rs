//! Counts a game's result once, for those who really played it.

use plytree_core::{Outcome, Player};
use plytree_formats::record::{Record, Seat};

use crate::boards::Board;
use crate::scenes::settings::{Contest, Scores};

/// Its players and seats are those of the game's start, before any swap.
#[derive(Clone)]
pub struct ScoreKeeper {
    pub contest: Contest,
    /// Who has moved for each side since the game was opened.
    movers: [Option<Seat>; 2],
    /// A side has had two players, or someone has moved for the computer.
    is_mixed: bool,
    /// Some line of it has come to an end, here or before.
    has_ended: bool,
}

impl ScoreKeeper {
    pub fn new<G: Board>(record: &Record<G>) -> ScoreKeeper {
        let game = record.game();
        let history = record.history();
        ScoreKeeper {
            contest: Contest::of(game),
            movers: [None; 2],
            is_mixed: record.is_unscored,
            has_ended: history.ids().any(|id| game.outcome(&history[id].state).is_some()),
        }
    }

    /// For a game that goes on from a save: the moves so far are its seats' own.
    pub fn take_as_played_by(&mut self, seats: [Seat; 2]) {
        self.movers = seats.map(Some);
    }

    /// `mover` is whoever really chose it.
    pub fn note_move(&mut self, side: Player, mover: Seat, seats: [Seat; 2]) {
        let earlier = self.movers[side.index()].replace(mover);
        self.is_mixed |= mover != seats[side.index()] || earlier.is_some_and(|earlier| earlier != mover);
    }

    /// For moves that the user has made for both sides at once.
    pub fn note_moves_by_hand(&mut self, seats: [Seat; 2]) {
        for side in Player::BOTH {
            self.note_move(side, Seat::Human, seats);
        }
    }

    /// Nothing that follows counts.
    pub fn stop_counting(&mut self) {
        self.is_mixed = true;
    }

    pub fn is_played_by(&self, seats: [Seat; 2]) -> bool {
        !self.is_mixed && self.movers.iter().zip(seats).all(|(mover, seat)| mover.is_none_or(|mover| mover == seat))
    }

    pub fn note_end(&mut self, outcome: Outcome, seats: [Seat; 2], scores: &mut Scores) {
        let is_first_end = !self.has_ended;
        self.has_ended = true;
        if let Outcome::Win(winner) = outcome
            && is_first_end
            && self.is_played_by(seats)
        {
            scores.add_win(&self.contest, seats, winner);
        }
    }
}
