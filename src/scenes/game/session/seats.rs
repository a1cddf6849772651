//! Who plays each side, and the score between them.

use plytree_core::search::{Grade, Level};
use plytree_core::{Outcome, Player};
use plytree_formats::record::Seat;

use super::Session;
use super::swap2::Swap2;
use crate::boards::Board;
use crate::scenes::{Context, Settings};

/// Turns the seats round if a lone human would otherwise watch the computer move first.
pub fn seats_for_mover(seats: [Seat; 2], mover: Player) -> [Seat; 2] {
    let must_swap = seats[mover.index()] != Seat::Human && seats[mover.other().index()] == Seat::Human;
    if must_swap { [seats[1], seats[0]] } else { seats }
}

impl<G: Board> Session<G> {
    pub fn seat_of(&self, player: Player) -> Seat {
        self.record.seats()[player.index()]
    }

    /// The seats as they were before any swap.
    pub fn first_seats(&self) -> [Seat; 2] {
        self.swap2.turned(self.record.seats())
    }

    /// The side whose seat acts next. In a Swap2 opening that may place the other side's stone.
    pub fn actor(&self) -> Player {
        self.swap2.stage.map_or(self.mover(), |stage| stage.actor)
    }

    /// `None` once the game is over.
    pub fn seat_to_act(&self) -> Option<Seat> {
        if self.is_over() { None } else { Some(self.seat_of(self.actor())) }
    }

    pub fn is_humans_turn(&self) -> bool {
        self.seat_to_act() == Some(Seat::Human)
    }

    pub fn is_computers_turn(&self) -> bool {
        self.seat_to_act().is_some_and(|seat| seat != Seat::Human)
    }

    pub fn has_human(&self) -> bool {
        self.record.seats().contains(&Seat::Human)
    }

    /// The user's choice, which holds for later games too, unless it is made in a try.
    pub fn change_seat(&mut self, player: Player, seat: Seat, context: &mut Context) {
        if !self.tries.is_empty() {
            self.record.set_seat(player, seat);
            return self.note_change(context);
        }
        if self.seat_of(player) != seat {
            self.record.set_seat(player, seat);
            self.next_game.seats = Some(self.first_seats());
        }
        context.settings.seats.insert(self.game().name().to_owned(), self.first_seats());
        self.note_change(context);
    }

    pub fn cycle_seat(&mut self, player: Player, context: &mut Context) {
        let seats = Seat::all();
        let index = seats.iter().position(|&seat| seat == self.seat_of(player)).unwrap_or(0);
        self.change_seat(player, seats[(index + 1) % seats.len()], context);
    }

    /// A lone human may leave the first three stones of Swap2 to the computer.
    pub fn may_go_second(&self) -> bool {
        let [first, second] = self.first_seats();
        self.swap2.stage.is_some() && self.last_move().is_none() && first == Seat::Human && second != Seat::Human
    }

    pub fn go_second(&mut self, context: &mut Context) {
        if self.may_go_second() {
            let [first, second] = self.record.seats();
            self.set_seats([second, first]);
            self.next_game.seats = Some([second, first]);
            self.go_on(self.record.cursor(), context);
        }
    }

    pub(super) fn set_seats(&mut self, seats: [Seat; 2]) {
        for player in Player::BOTH {
            self.record.set_seat(player, seats[player.index()]);
        }
    }

    /// The players change sides whenever the cursor passes the choice that swapped them.
    pub(super) fn follow_swap2(&mut self) {
        let first_seats = self.first_seats();
        self.swap2 = Swap2::of(&self.record);
        self.set_seats(self.swap2.turned(first_seats));
    }

    /// For a game that goes on from a save.
    pub fn credit_moves_to_seats(&mut self) {
        if self.has_moves() {
            self.score.take_as_played_by(self.first_seats());
        }
    }

    pub fn wins(&self, player: Player, settings: &Settings) -> usize {
        settings.scores.wins(&self.score.contest, self.first_seats(), self.swap2.first_place(player))
    }

    pub fn clear_score(&self, settings: &mut Settings) {
        settings.scores.clear(&self.score.contest, self.first_seats());
    }

    /// After a human has beaten a level: the one above it.
    pub fn next_level(&self) -> Option<Seat> {
        let Outcome::Win(winner) = self.outcome()? else { return None };
        let Seat::Graded(beaten) = self.seat_of(winner.other()) else { return None };
        if self.seat_of(winner) != Seat::Human || self.record.is_unscored {
            return None;
        }
        Some(Grade::new(beaten.number() + 1).map_or(Seat::Computer(Level::Perfect), Seat::Graded))
    }

    pub fn deal_against_next_level(&mut self, context: &mut Context) {
        let Some(next_level) = self.next_level() else { return };
        let seats = self.first_seats().map(|seat| if seat == Seat::Human { seat } else { next_level });
        context.settings.seats.insert(self.game().name().to_owned(), seats);
        self.next_game.seats = Some(seats);
        self.deal(context);
    }
}
