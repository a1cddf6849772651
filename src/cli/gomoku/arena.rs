//! Gomoku's matches: from balanced openings, and with any engine that speaks the Gomocup protocol.

use plytree_core::{Error, Setup};
use plytree_formats::Line;
use plytree_games::Gomoku;
use plytree_games::mnk::engine::{Engine, Skill, opening};
use plytree_tasks::matches::Side;
use plytree_tasks::player::Strategy;
use rand::rngs::StdRng;

use super::peer::{GomocupEngine, Origin, speaks_gomocup};
use super::weights;
use crate::cli::Failure;
use crate::cli::args::MatchArgs;
use crate::cli::duel::{self, AnyContender, Arena, Guest, computer, computer_named};

/// An opening is balanced if a search of so many nodes gives neither side more than 56%.
const OPENING_NODES: u64 = 200_000;
/// The levels see far less, so their openings are sooner judged.
const LEVELS_OPENING_NODES: u64 = 3000;
const OPENING_MARGIN: i32 = 50;

struct GomokuArena<'a> {
    args: &'a MatchArgs,
    game: Gomoku,
    skill: Skill,
    judge: Engine,
}

impl Arena<Gomoku> for GomokuArena<'_> {
    fn opening(&mut self, rng: &mut StdRng) -> Result<Line<Gomoku>, Error> {
        let is_top = self.args.player == Strategy::PERFECT && self.args.command.is_empty();
        let nodes = if is_top { OPENING_NODES } else { LEVELS_OPENING_NODES };
        let moves = opening::level_opening(&mut self.judge, &self.game.rules(), nodes, OPENING_MARGIN, rng);
        Ok(Line::new(self.game, self.game.start(), moves))
    }

    fn player(&self) -> AnyContender<Gomoku> {
        if self.args.player == Strategy::PERFECT {
            self.engine(Origin::Own { skill: self.skill.clone(), threads: self.args.threads.into() }, Side::Player)
        } else {
            computer(self.args.player, Side::Player, self.args)
        }
    }

    fn peer(&self, name: &str) -> Result<AnyContender<Gomoku>, Failure> {
        let origin = match computer_named(name) {
            Ok(Strategy::PERFECT) => Origin::Own { skill: Skill::built_in(), threads: 1 },
            Ok(strategy) => return Ok(computer(strategy, Side::Peer, self.args)),
            Err(_) if let Some(guest) = self.as_guest(name) => return Ok(Box::new(guest)),
            Err(_) => Origin::Program { command: name.to_owned(), patience: self.args.patience_with(Side::Peer) },
        };
        Ok(self.engine(origin, Side::Peer))
    }
}

impl GomokuArena<'_> {
    /// The opponent of the user's program may be another of its kind, and no Gomocup engine.
    fn as_guest(&self, command: &str) -> Option<Guest> {
        let patience = self.args.patience_with(Side::Peer);
        if self.args.command.is_empty() || speaks_gomocup(command, patience, self.game.rules()) {
            return None;
        }
        let mut guest = Guest::as_peer(command, self.args).ok()?;
        guest.can_play(&self.game, &self.game.start()).then_some(guest)
    }

    fn engine(&self, origin: Origin, side: Side) -> AnyContender<Gomoku> {
        Box::new(GomocupEngine::new(origin, self.args.seconds_of(side)))
    }
}

pub(in crate::cli) fn run(args: &MatchArgs) -> Result<(), Failure> {
    let game = Gomoku::from_options(&args.rules.options)?;
    let skill = weights::read(args.weights.as_deref())?;
    if game.has_swap2() {
        return Err(Failure::Usage("a match has level openings of its own: leave out --swap2".to_owned()));
    }
    let rules = game.rules();
    let judge = Engine::new(rules, 32 << 20).filter(|_| rules.columns().min(rules.rows()) >= 5);
    let refusal = "a match needs a board of at least 5x5, and a line that the engine can play";
    let judge = judge.ok_or_else(|| Failure::Usage(refusal.to_owned()))?;
    duel::hold(args, GomokuArena { args, game, skill, judge })
}
