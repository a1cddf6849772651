//! Gomoku's matches: from balanced openings, and with any engine that speaks the Gomocup protocol.

use plytree_core::search::Level;
use plytree_core::{Error, Setup};
use plytree_formats::Line;
use plytree_formats::record::Seat;
use plytree_games::Gomoku;
use plytree_games::mnk::engine::{Engine, Skill, opening};
use rand::rngs::StdRng;

use super::peer::Speaker;
use super::{Brain, weights};
use crate::cli::Failure;
use crate::cli::args::MatchArgs;
use crate::cli::duel::{self, Arena, Computer, Contender, Side, computer_named};

/// An opening is balanced if a search of so many nodes gives neither side more than 56%.
const OPENING_NODES: u64 = 200_000;
/// The levels see far less, so their openings are sooner judged.
const LEVELS_OPENING_NODES: u64 = 3000;
const OPENING_MARGIN: i32 = 50;

struct Hall<'a> {
    args: &'a MatchArgs,
    game: Gomoku,
    skill: Skill,
    judge: Engine,
}

impl Arena<Gomoku> for Hall<'_> {
    fn opening(&mut self, rng: &mut StdRng) -> Result<Line<Gomoku>, Error> {
        let is_top = self.args.player == Seat::Computer(Level::Perfect) && self.args.command.is_empty();
        let nodes = if is_top { OPENING_NODES } else { LEVELS_OPENING_NODES };
        let moves = opening::level_opening(&mut self.judge, &self.game.rules(), nodes, OPENING_MARGIN, rng);
        Ok(Line::new(self.game, self.game.start(), moves))
    }

    fn contender(&self, game: &Gomoku, side: Side, peer: &str) -> Result<Box<dyn Contender<Gomoku>>, String> {
        let seconds = self.args.seconds_of(side);
        let (seat, brain) = match side {
            Side::Player => (Some(self.args.player), Brain::new(self.skill.clone(), self.args.threads.into())),
            Side::Peer => (computer_named(peer).ok(), Brain::default()),
        };
        Ok(match seat {
            Some(Seat::Computer(Level::Perfect)) => Box::new(Speaker::own(brain, game.rules(), seconds)?),
            Some(seat) => Box::new(Computer::new(game, seat, seconds)),
            None => Box::new(Speaker::peer(peer, game.rules(), seconds, self.args.patience_with(side))?),
        })
    }
}

pub(in crate::cli) fn run(args: &MatchArgs) -> Result<(), Failure> {
    let (game, skill) = (Gomoku::from_options(&args.rules.options)?, weights::read(args.weights.as_deref())?);
    if game.has_swap2() {
        return Err(Failure::Usage("a match has level openings of its own: leave out --swap2".to_owned()));
    }
    let rules = game.rules();
    let judge = Engine::new(rules, 32 << 20).filter(|_| rules.columns().min(rules.rows()) >= 5);
    let refusal = "a match needs a board of at least 5x5, and a line that the engine can play";
    let judge = judge.ok_or_else(|| Failure::Usage(refusal.to_owned()))?;
    duel::hold(args, Hall { args, game, skill, judge })
}
