//! `plytree match`.

mod guest;
mod report;

use std::io::{self, Write};

pub(super) use guest::Guest;
use nanoserde::SerJson;
use plytree_core::search::Solvable;
use plytree_core::{Error, Notation, Options};
use plytree_formats::Line;
use plytree_games::catalog::{Kind, Listed, Visitor};
use plytree_tasks::matches::{
    Computer, Contender, FinishedGame, Ladder, Match, MatchError, MatchRequest, MatchResult, Progress, Side,
    balanced_openings,
};
use plytree_tasks::player::Strategy;
use plytree_teach::check::FaultReport;
use plytree_teach::tournament::level_named;
use rand::RngExt;
use rand::rngs::StdRng;

use super::args::MatchArgs;
use super::{Failure, gomoku, input, timer};

/// How a program in a match broke down.
pub(super) enum Fault {
    /// What a Gomocup engine did, to follow its name.
    Engine(String),
    Guest(Box<FaultReport>),
}

pub(super) type AnyContender<G> = Box<dyn Contender<G, Fault>>;

/// How a game's matches are set up.
pub(super) trait Arena<G: Notation> {
    fn opening(&mut self, rng: &mut StdRng) -> Result<Line<G>, Error>;

    /// Unless the user's program has that seat.
    fn player(&self) -> AnyContender<G>;

    fn peer(&self, name: &str) -> Result<AnyContender<G>, Failure>;
}

pub(super) fn run(args: &MatchArgs) -> Result<(), Failure> {
    let kind = Kind::named(&args.game)?;
    let rules = input::rules(kind, &args.rules.options, args.file.as_deref())?;
    let is_engine = kind == Kind::Gomoku && args.player == Strategy::PERFECT;
    if !is_engine && (args.weights.is_some() || args.threads > 1) {
        return Err(Failure::Usage("only Gomoku's top level plays with --weights and --threads".to_owned()));
    }
    if kind == Kind::Gomoku { gomoku::arena::run(args) } else { kind.visit(LevelsArena { args, kind, rules }) }
}

pub(super) fn computer_named(name: &str) -> Result<Strategy, String> {
    level_named(name).map(|level| Strategy::of(level).unwrap_or(Strategy::PERFECT))
}

/// Whether it was meant as a level, so that no program of that name is looked for.
fn is_like_a_level(name: &str) -> bool {
    let name = name.trim().to_lowercase();
    name == "human" || name.trim_start_matches("level").trim().parse::<u32>().is_ok()
}

pub(super) fn computer<G: Notation + Solvable>(strategy: Strategy, side: Side, args: &MatchArgs) -> AnyContender<G> {
    Box::new(Computer::new(strategy, args.seconds_of(side)))
}

/// From starts that are dealt as the menu deals them.
struct LevelsArena<'a> {
    args: &'a MatchArgs,
    kind: Kind,
    rules: Options,
}

impl<G: Listed> Arena<G> for LevelsArena<'_> {
    fn opening(&mut self, rng: &mut StdRng) -> Result<Line<G>, Error> {
        let deal = self.kind.info().deal;
        let mut line = Line::read(&deal(self.rules.clone(), rng), "")?;
        // The levels vary their moves. Two programs would play the same two games over and over.
        if self.args.peer.as_deref().is_some_and(|peer| computer_named(peer).is_err()) {
            line.start = balanced_openings(&line.game, &line.start, 1, rng.random()).swap_remove(0);
        }
        Ok(line)
    }

    fn player(&self) -> AnyContender<G> {
        computer(self.args.player, Side::Player, self.args)
    }

    fn peer(&self, name: &str) -> Result<AnyContender<G>, Failure> {
        match computer_named(name) {
            Ok(strategy) => Ok(computer(strategy, Side::Peer, self.args)),
            Err(cause) => match Guest::as_peer(name, self.args) {
                Ok(guest) => Ok(Box::new(guest)),
                Err(Failure::Input(error)) => Err(Failure::Usage(format!("--peer: {cause}, and {error}"))),
                Err(other) => Err(other),
            },
        }
    }
}

impl Visitor for LevelsArena<'_> {
    type Output = Result<(), Failure>;

    fn visit<G: Listed>(self) -> Self::Output {
        hold::<G>(self.args, self)
    }
}

/// One match against the peer. With no peer, one against each level in turn.
pub(super) fn hold<G: Listed>(args: &MatchArgs, arena: impl Arena<G>) -> Result<(), Failure> {
    // A peer that is refused should not start the user's program.
    let peer = match &args.peer {
        Some(name) if let (true, Err(cause)) = (is_like_a_level(name), computer_named(name)) => {
            return Err(Failure::Usage(format!("--peer: {cause}")));
        }
        Some(name) => Some((name, arena.peer(name)?)),
        None => None,
    };
    let has_guest = !args.command.is_empty();
    let player = if has_guest { Box::new(Guest::start(&args.command, Side::Player, args)?) } else { arena.player() };
    let mut event = Event { args, arena, player };
    let mut out = io::stdout().lock();
    match peer {
        Some((name, peer)) => event.play_one_match(name, peer, &mut out),
        None => event.climb_ladder(&mut out),
    }
}

struct Event<'a, G: Listed, A> {
    args: &'a MatchArgs,
    arena: A,
    player: AnyContender<G>,
}

impl<G: Listed, A: Arena<G>> Event<'_, G, A> {
    fn play_one_match(&mut self, peer_name: &str, peer: AnyContender<G>, out: &mut dyn Write) -> Result<(), Failure> {
        let args = self.args;
        let result = self.play(peer_name, peer, |game, so_far| {
            if args.json {
                // The answer is not lost for want of standard error.
                _ = report::write_game(game, so_far, &mut io::stderr());
                return Ok(());
            }
            report::write_game(game, so_far, out)
        })?;
        if args.json {
            writeln!(out, "{}", result.serialize_json())?;
        } else {
            report::write_match(&result, args.sprt, out)?;
        }
        Ok(())
    }

    fn climb_ladder(&mut self, out: &mut dyn Write) -> Result<(), Failure> {
        let mut ladder = Ladder::default();
        while let Some(peer) = ladder.next_peer() {
            let spinner = timer::spinner().with_message(format!("playing {peer}"));
            let result = self.play(&peer.to_string(), self.arena.peer(&peer.to_string())?, |_, _| Ok(()))?;
            drop(spinner);
            if !self.args.json {
                writeln!(out, "Against {peer}  {}.", report::score(&result))?;
            }
            ladder.add(result);
        }
        if self.args.json {
            writeln!(out, "{}", ladder.result().serialize_json())?;
        } else {
            report::write_ladder(&ladder, out)?;
        }
        Ok(())
    }

    /// `show` is given each game as it ends, and the score so far.
    fn play(
        &mut self,
        peer_name: &str,
        mut peer: AnyContender<G>,
        mut show: impl FnMut(&FinishedGame<G>, &MatchResult) -> io::Result<()>,
    ) -> Result<MatchResult, Failure> {
        let mut openings = |rng: &mut StdRng| self.arena.opening(rng);
        let mut duel = Match::new(MatchRequest {
            player: &mut *self.player,
            peer: &mut *peer,
            openings: &mut openings,
            games: self.args.games,
            seed: self.args.seed,
            sprt: self.args.sprt,
        });
        loop {
            let progress = duel.run(&mut timer::until_interrupted(), &timer::clock);
            match progress.map_err(|error| failure(error, peer_name, self.args.json))? {
                Progress::GameOver(game) => show(&game, &duel.result())?,
                Progress::Paused | Progress::MatchOver => return Ok(duel.result()),
            }
        }
    }
}

fn failure(error: MatchError<Fault>, peer_name: &str, in_json: bool) -> Failure {
    match error {
        MatchError::Opening(error) => error.into(),
        MatchError::Contender { fault: Fault::Guest(report), side, .. } => {
            guest::report_fault(&report, side, in_json);
            Failure::Program
        }
        MatchError::Contender { game, side, fault: Fault::Engine(cause) } => {
            let name = match side {
                Side::Player => "plytree".to_owned(),
                Side::Peer => format!("the peer \"{peer_name}\""),
            };
            Error::file(format!("game {game}: {name} {cause}")).into()
        }
    }
}
