//! Any game, as a program with a wrong idea of turns or of winning plays it.

use plytree_core::{Game, Notation, Outcome, Player};

use crate::check::minimax::ExtraTurn;

#[derive(Clone)]
pub struct Misplayed<G> {
    pub game: G,
    /// The winner and the loser are changed round.
    pub is_reversed: bool,
    pub extra_turn: ExtraTurn,
}

/// A position, and whom the program takes to be to move in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Believed<State> {
    pub state: State,
    pub chooser: Player,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct BelievedKey<Key> {
    board: Key,
    has_right_side: bool,
}

impl<G: Game> Misplayed<G> {
    fn has_right_side(&self, believed: &Believed<G::State>) -> bool {
        believed.chooser == self.game.to_move(&believed.state)
    }
}

impl<G: Notation> Game for Misplayed<G> {
    type State = Believed<G::State>;
    type Move = G::Move;
    type Key = BelievedKey<G::Key>;

    fn to_move(&self, believed: &Self::State) -> Player {
        believed.chooser
    }

    fn outcome(&self, believed: &Self::State) -> Option<Outcome> {
        let is_negated = self.extra_turn == ExtraTurn::Negated && !self.has_right_side(believed);
        match self.game.outcome(&believed.state)? {
            Outcome::Win(winner) if self.is_reversed != is_negated => Some(Outcome::Win(winner.other())),
            outcome => Some(outcome),
        }
    }

    fn has_margins(&self) -> bool {
        self.game.has_margins()
    }

    fn margin(&self, believed: &Self::State) -> i32 {
        let size = self.game.margin(&believed.state).abs();
        if self.outcome(believed) == Some(Outcome::Win(believed.chooser)) { size } else { -size }
    }

    fn moves(&self, believed: &Self::State) -> Vec<G::Move> {
        self.game.moves(&believed.state)
    }

    fn play(&self, believed: &Self::State, mv: G::Move) -> Self::State {
        let (state, chooser) = self.extra_turn.after(&self.game, &believed.state, mv, believed.chooser);
        Believed { state, chooser }
    }

    fn key(&self, believed: &Self::State) -> Self::Key {
        BelievedKey { board: self.game.key(&believed.state), has_right_side: self.has_right_side(believed) }
    }
}
