//! A game with passes, as a program that has forgotten them plays it.

use plytree_core::{Game, Notation, Outcome, Player};
use plytree_games::describe::{Contents, Described};

/// What the program makes of a player with no move.
#[derive(Clone, Copy, PartialEq)]
pub enum Stuck {
    /// The game is over, and the discs are counted.
    Ends,
    /// Its best value stays where it began, below every other.
    Loses,
}

#[derive(Clone)]
pub struct Passless<G> {
    pub game: G,
    pub stuck: Stuck,
}

impl<G: Described> Passless<G> {
    /// For a player who must pass.
    fn believed_margin(&self, state: &G::State) -> i32 {
        let Contents::Marks(grid) = self.game.contents(state) else { return 0 };
        let mover = self.game.to_move(state);
        match self.stuck {
            Stuck::Ends => grid.marks.iter().flatten().map(|&owner| if owner == mover { 1 } else { -1 }).sum(),
            Stuck::Loses => -(grid.marks.len() as i32) - 1,
        }
    }

    fn is_stuck(&self, state: &G::State) -> bool {
        Notation::forced_pass(&self.game, state).is_some()
    }
}

impl<G: Described> Game for Passless<G> {
    type State = G::State;
    type Move = G::Move;
    type Key = G::Key;

    fn to_move(&self, state: &G::State) -> Player {
        self.game.to_move(state)
    }

    fn outcome(&self, state: &G::State) -> Option<Outcome> {
        if self.is_stuck(state) {
            return Some(Outcome::by_margin(self.to_move(state), self.believed_margin(state)));
        }
        self.game.outcome(state)
    }

    fn has_margins(&self) -> bool {
        true
    }

    fn margin(&self, state: &G::State) -> i32 {
        if self.is_stuck(state) { self.believed_margin(state) } else { self.game.margin(state) }
    }

    fn moves(&self, state: &G::State) -> Vec<G::Move> {
        if self.is_stuck(state) { Vec::new() } else { self.game.moves(state) }
    }

    fn play(&self, state: &G::State, mv: G::Move) -> G::State {
        self.game.play(state, mv)
    }

    fn key(&self, state: &G::State) -> G::Key {
        self.game.key(state)
    }
}
