//! One player against another, each opening with both colours.

mod computer;
mod ladder;
mod openings;
mod sprt;
mod tally;

pub use computer::Computer;
pub use ladder::{Ladder, LadderResult, Standing};
pub use openings::balanced_openings;
use plytree_core::search::Budget;
use plytree_core::{Error, Notation, Outcome, Player};
use plytree_formats::Line;
use rand::SeedableRng;
use rand::rngs::StdRng;
pub use sprt::{Sprt, SprtResult, SprtVerdict};
use tally::Tally;
pub use tally::{GameEnd, MatchResult};

use crate::clock::Clock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The one whose score is measured.
    Player,
    Peer,
}

/// One side of a match: a level, or a program that a front end runs. `Fault` is how that may break down.
pub trait Contender<G: Notation, Fault> {
    /// Forgets the last game.
    fn begin_game(&mut self, _game: &G) -> Result<(), Fault> {
        Ok(())
    }

    /// Is called before its clock starts.
    fn wait_until_ready(&self) {}

    /// Its move after an unfinished `line`. After `None` the budget is spent, and it is asked again.
    fn choose(
        &mut self,
        line: &Line<G>,
        rng: &mut StdRng,
        budget: &mut dyn Budget,
        clock: Clock,
    ) -> Result<Option<G::Move>, Fault>;
}

/// Makes the start of a pair of games.
pub type Openings<'a, G> = dyn FnMut(&mut StdRng) -> Result<Line<G>, Error> + 'a;

pub struct MatchRequest<'a, G: Notation, Fault> {
    pub player: &'a mut dyn Contender<G, Fault>,
    pub peer: &'a mut dyn Contender<G, Fault>,
    pub openings: &'a mut Openings<'a, G>,
    /// An odd number is rounded up, so that each opening has both colours.
    pub games: u32,
    /// Chooses the openings, and the levels' moves.
    pub seed: u64,
    /// Ends the match as soon as this test is decided.
    pub sprt: Option<Sprt>,
}

#[derive(Debug)]
pub enum MatchError<Fault> {
    /// These rules give no start.
    Opening(Error),
    /// Games are counted from 1.
    Contender { game: usize, side: Side, fault: Fault },
}

/// Why [`Match::run`] returned.
pub enum Progress<G: Notation> {
    Paused,
    GameOver(FinishedGame<G>),
    MatchOver,
}

pub struct FinishedGame<G: Notation> {
    pub line: Line<G>,
    /// The player's.
    pub colour: Player,
    pub end: GameEnd,
}

struct GameUnderWay<G: Notation> {
    line: Line<G>,
    state: G::State,
    /// The player's.
    colour: Player,
}

pub struct Match<'a, G: Notation, Fault> {
    request: MatchRequest<'a, G, Fault>,
    /// Apart from that of the moves, so that other players get the same openings.
    opening_rng: StdRng,
    move_rng: StdRng,
    /// The opening that the player has yet to play as second.
    return_game: Option<Line<G>>,
    under_way: Option<GameUnderWay<G>>,
    tally: Tally,
}

impl<'a, G: Notation, Fault> Match<'a, G, Fault> {
    pub fn new(request: MatchRequest<'a, G, Fault>) -> Self {
        Match {
            opening_rng: StdRng::seed_from_u64(request.seed),
            move_rng: StdRng::seed_from_u64(request.seed),
            request,
            return_game: None,
            under_way: None,
            tally: Tally::default(),
        }
    }

    /// Plays until a game ends or the budget is spent. It can be run again until the match is over.
    pub fn run(&mut self, budget: &mut dyn Budget, clock: Clock) -> Result<Progress<G>, MatchError<Fault>> {
        let mut current = match self.under_way.take() {
            Some(paused) => paused,
            None if self.is_over() => return Ok(Progress::MatchOver),
            None => self.begin_game()?,
        };
        let outcome = loop {
            if let Some(outcome) = current.line.game.outcome(&current.state) {
                break outcome;
            }
            let has_moved = self.play_move(&mut current, budget, clock)?;
            if !has_moved || budget.is_spent() {
                self.under_way = Some(current);
                return Ok(Progress::Paused);
            }
        };
        let end = match outcome {
            Outcome::Win(winner) if winner == current.colour => GameEnd::Win,
            Outcome::Win(_) => GameEnd::Loss,
            Outcome::Draw => GameEnd::Draw,
        };
        self.tally.ends.push(end);
        Ok(Progress::GameOver(FinishedGame { line: current.line, colour: current.colour, end }))
    }

    /// Of the games so far.
    pub fn result(&self) -> MatchResult {
        self.tally.result(self.request.sprt)
    }

    /// It never ends between the two games of an opening.
    fn is_over(&self) -> bool {
        let is_decided = |sprt: Sprt| sprt.test(&self.tally.pair_scores()).verdict != SprtVerdict::Undecided;
        self.return_game.is_none()
            && (self.tally.ends.len() >= self.request.games as usize || self.request.sprt.is_some_and(is_decided))
    }

    fn begin_game(&mut self) -> Result<GameUnderWay<G>, MatchError<Fault>> {
        let colour = if self.return_game.is_some() { Player::Second } else { Player::First };
        let line = match self.return_game.take() {
            Some(opening) => opening,
            None => {
                let opening = (self.request.openings)(&mut self.opening_rng).map_err(MatchError::Opening)?;
                self.return_game.insert(opening).clone()
            }
        };
        self.request.player.begin_game(&line.game).map_err(|fault| self.blame(Side::Player, fault))?;
        self.request.peer.begin_game(&line.game).map_err(|fault| self.blame(Side::Peer, fault))?;
        Ok(GameUnderWay { state: line.end(), line, colour })
    }

    /// False if the budget was spent first.
    fn play_move(
        &mut self,
        current: &mut GameUnderWay<G>,
        budget: &mut dyn Budget,
        clock: Clock,
    ) -> Result<bool, MatchError<Fault>> {
        let side = if current.line.game.to_move(&current.state) == current.colour { Side::Player } else { Side::Peer };
        let contender = if side == Side::Player { &mut self.request.player } else { &mut self.request.peer };
        contender.wait_until_ready();
        let began = clock();
        let choice = contender.choose(&current.line, &mut self.move_rng, budget, clock);
        self.tally.time_of(side).seconds += clock() - began;

        let Some(mv) = choice.map_err(|fault| self.blame(side, fault))? else { return Ok(false) };
        self.tally.time_of(side).moves += 1;
        current.line.moves.push(mv);
        current.state = current.line.game.play(&current.state, mv);
        Ok(true)
    }

    fn blame(&self, side: Side, fault: Fault) -> MatchError<Fault> {
        MatchError::Contender { game: self.tally.ends.len() + 1, side, fault }
    }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use plytree_core::search::{Level, nodes_budget};
    use plytree_games::Mnk;

    use super::*;
    use crate::player::Strategy;

    fn games_in_slices(slice: u64) -> Vec<Line<Mnk>> {
        let game = Mnk::tic_tac_toe();
        let mut player = Computer::new(Strategy::PERFECT, 1.0);
        let mut peer = Computer::new(Strategy::Level(Level::Random), 1.0);
        let openings = &mut |_: &mut StdRng| Ok(Line::new(game, game.start(), Vec::new()));
        let request: MatchRequest<Mnk, Infallible> =
            MatchRequest { player: &mut player, peer: &mut peer, openings, games: 3, seed: 1, sprt: None };
        let mut duel = Match::new(request);
        let mut games = Vec::new();
        loop {
            match duel.run(&mut nodes_budget(slice), &|| 0.0).unwrap() {
                Progress::Paused => assert!(slice < u64::MAX),
                Progress::GameOver(finished) => games.push(finished.line),
                Progress::MatchOver => break,
            }
        }
        assert!(duel.result().games == 4 && duel.result().losses == 0);
        games
    }

    #[test]
    fn pauses_change_no_game() {
        assert_eq!(games_in_slices(50), games_in_slices(u64::MAX));
    }
}
