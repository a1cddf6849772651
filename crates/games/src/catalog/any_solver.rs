//! The solver of an [`AnyGame`] is that of the game which it holds.

#![deny(clippy::missing_trait_methods)]

use plytree_core::search::{Amateur, Budget, Estimator, Resources, Score, Solver, Stop, Value};
use rand::rngs::StdRng;

use super::{AnyGame, AnyMove, AnyState, Listed, own_moves};

pub(super) struct AnySolver<G: Listed> {
    any: AnyGame,
    game: G,
    own: Box<dyn Solver<G>>,
}

impl<G: Listed> AnySolver<G> {
    pub fn boxed(game: &G, resources: &Resources) -> Box<dyn Solver<AnyGame>> {
        Box::new(AnySolver { any: game.clone().any(), game: game.clone(), own: game.solver(resources) })
    }
}

impl<G: Listed> Solver<AnyGame> for AnySolver<G> {
    fn game(&self) -> &AnyGame {
        &self.any
    }

    fn solve(&mut self, state: &AnyState, budget: &mut dyn Budget) -> Result<Score, Stop> {
        self.own.solve(self.game.own_state(state), budget)
    }

    fn solve_weakly(&mut self, state: &AnyState, budget: &mut dyn Budget) -> Result<Value, Stop> {
        self.own.solve_weakly(self.game.own_state(state), budget)
    }

    fn solve_further(&mut self, state: &AnyState, budget: &mut dyn Budget) -> Result<Value, Stop> {
        self.own.solve_further(self.game.own_state(state), budget)
    }

    fn can_beat(&mut self, state: &AnyState, score: Score, budget: &mut dyn Budget) -> Result<Option<bool>, Stop> {
        self.own.can_beat(self.game.own_state(state), score, budget)
    }

    fn known(&mut self, state: &AnyState) -> Value {
        self.own.known(self.game.own_state(state))
    }

    fn estimator(&mut self) -> Option<&mut dyn Estimator<AnyGame>> {
        if self.own.estimator().is_some() { Some(self) } else { None }
    }

    fn nodes(&self) -> u64 {
        self.own.nodes()
    }
}

impl<G: Listed> Estimator<AnyGame> for AnySolver<G> {
    fn likely_moves(&mut self, state: &AnyState) -> Vec<AnyMove> {
        let Some(estimator) = self.own.estimator() else { return Vec::new() };
        let moves = estimator.likely_moves(self.game.own_state(state));
        moves.into_iter().map(|mv| self.game.any_move(mv)).collect()
    }

    fn think(&mut self, state: &AnyState, budget: &mut dyn Budget) -> Result<Option<AnyMove>, Stop> {
        let Some(estimator) = self.own.estimator() else { return Ok(None) };
        let best = estimator.think(self.game.own_state(state), budget)?;
        Ok(best.map(|mv| self.game.any_move(mv)))
    }

    fn guess(&mut self, state: &AnyState, moves: &[AnyMove]) -> Option<AnyMove> {
        let mv = self.own.estimator()?.guess(self.game.own_state(state), &own_moves(&self.game, moves))?;
        Some(self.game.any_move(mv))
    }

    fn choose_as(&mut self, amateur: Amateur, state: &AnyState, moves: &[AnyMove]) -> Option<AnyMove> {
        let moves = own_moves(&self.game, moves);
        let mv = self.own.estimator()?.choose_as(amateur, self.game.own_state(state), &moves)?;
        Some(self.game.any_move(mv))
    }

    fn levelling_move(&mut self, state: &AnyState, count: usize, rng: &mut StdRng) -> Option<AnyMove> {
        let mv = self.own.estimator()?.levelling_move(self.game.own_state(state), count, rng)?;
        Some(self.game.any_move(mv))
    }

    fn chance(&mut self, state: &AnyState) -> Option<u8> {
        self.own.estimator()?.chance(self.game.own_state(state))
    }

    fn margin(&mut self, state: &AnyState) -> Option<i32> {
        self.own.estimator()?.margin(self.game.own_state(state))
    }
}
