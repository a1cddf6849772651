//! Any game, as a program with a wrong idea of turns or of winning plays it.

use plytree_core::{Game, Outcome, Player};

use crate::cli::check::minimax::ExtraTurn;

#[derive(Clone)]
pub(super) struct Misplayed<G> {
    pub game: G,
    /// The winner and the loser are changed round.
    pub is_reversed: bool,
    pub extra_turn: ExtraTurn,
}

/// A position, and whom the program takes to be to move in it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Believed<State> {
    pub state: State,
    pub chooser: Player,
}

impl<G: Game> Game for Misplayed<G> {
    type State = Believed<G::State>;
    type Move = G::Move;
    type Key = (G::Key, bool);

    fn to_move(&self, believed: &Self::State) -> Player {
        believed.chooser
    }

    fn outcome(&self, Believed { state, chooser }: &Self::State) -> Option<Outcome> {
        let is_negated = self.extra_turn == ExtraTurn::Negated && *chooser != self.game.to_move(state);
        self.game.outcome(state).map(|outcome| match outcome {
            Outcome::Win(winner) if self.is_reversed != is_negated => Outcome::Win(winner.other()),
            outcome => outcome,
        })
    }

    fn moves(&self, believed: &Self::State) -> Vec<G::Move> {
        self.game.moves(&believed.state)
    }

    fn play(&self, believed: &Self::State, mv: G::Move) -> Self::State {
        let state = self.game.play(&believed.state, mv);
        let chooser = if self.keeps_turn(mv) { believed.chooser } else { believed.chooser.other() };
        Believed { state, chooser }
    }

    fn keeps_turn(&self, mv: G::Move) -> bool {
        self.extra_turn == ExtraTurn::Heeded && self.game.keeps_turn(mv)
    }

    fn key(&self, Believed { state, chooser }: &Self::State) -> Self::Key {
        (self.game.key(state), *chooser == self.game.to_move(state))
    }
}
