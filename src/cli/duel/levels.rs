//! plytree's own levels as the sides of a match.

use plytree_core::error::quoted;
use plytree_core::search::{Analysis, Level, Resources, Solvable, Solver};
use plytree_core::{Error, Notation, Options};
use plytree_formats::Line;
use plytree_formats::record::Seat;
use plytree_games::catalog::{Kind, Listed, Visitor};
use rand::rngs::StdRng;

use super::{Arena, Contender, Side, hold};
use crate::cli::Failure;
use crate::cli::args::MatchArgs;
use crate::cli::timer::Timer;

pub fn computer_named(name: &str) -> Result<Seat, String> {
    let seat = name.parse().ok().filter(|&seat| seat != Seat::Human);
    seat.ok_or_else(|| format!("{} is not random, tactical, level1 to level8, or perfect", quoted(name)))
}

pub struct Computer<G> {
    seat: Seat,
    solver: Box<dyn Solver<G>>,
    seconds: f64,
}

impl<G: Solvable> Computer<G> {
    pub fn new(game: &G, seat: Seat, seconds: f64) -> Self {
        Computer { seat, solver: game.solver(&Resources::default()), seconds }
    }
}

impl<G: Notation + Solvable> Contender<G> for Computer<G> {
    fn choose(&mut self, line: &Line<G>, rng: &mut StdRng) -> Result<G::Move, String> {
        let mut analysis = Analysis::new(&line.game, line.end());
        if self.seat == Seat::Computer(Level::Perfect) {
            // With a book it is as perfect as in the window. Elsewhere it guesses what the time leaves open.
            let seconds = if line.game.has_book() { f64::INFINITY } else { self.seconds };
            _ = analysis.run(&mut *self.solver, &mut Timer::new(seconds));
            analysis.add_guess(&mut *self.solver);
        }
        let choice = match self.seat {
            Seat::Computer(level) => level.choose(&line.game, &analysis, rng),
            Seat::Graded(grade) => grade.choose(&mut *self.solver, analysis.state(), rng),
            Seat::Human => None,
        };
        choice.ok_or_else(|| "has no move".to_owned())
    }
}

/// Between two levels, from starts that are dealt as the menu deals them.
pub(super) struct Match<'a>(pub &'a MatchArgs, pub Kind, pub Options);

impl<G: Listed> Arena<G> for Match<'_> {
    fn opening(&mut self, rng: &mut StdRng) -> Result<Line<G>, Error> {
        Line::read(&(self.1.info().deal)(self.2.clone(), rng), "")
    }

    fn contender(&self, game: &G, side: Side, peer: &str) -> Result<Box<dyn Contender<G>>, String> {
        let seat = match side {
            Side::Player => self.0.player,
            Side::Peer => computer_named(peer)?,
        };
        Ok(Box::new(Computer::new(game, seat, self.0.seconds_of(side))))
    }
}

impl Visitor for Match<'_> {
    type Output = Result<(), Failure>;

    fn visit<G: Listed>(self) -> Self::Output {
        let refusal = |cause: String| {
            Failure::Usage(format!("--peer: {cause}; only in Gomoku can it be a program. Your own goes after --"))
        };
        self.0.peer.as_deref().map(computer_named).transpose().map_err(refusal)?;
        hold::<G>(self.0, self)
    }
}
