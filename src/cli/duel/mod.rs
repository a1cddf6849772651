//! `plytree match`: one player against another, each opening with both colours.

mod guest;
mod ladder;
mod levels;
mod sprt;
mod tally;

use std::io::{self, Write};
use std::time::Instant;

use guest::Guest;
pub(super) use levels::{Computer, computer_named};
use plytree_core::search::Level;
use plytree_core::{Error, Notation, Outcome, Player};
use plytree_formats::Line;
use plytree_formats::record::Seat;
use plytree_games::catalog::{Kind, Listed};
use rand::SeedableRng;
use rand::rngs::StdRng;
pub(super) use sprt::Sprt;
use tally::Tally;

use super::args::MatchArgs;
use super::{Failure, gomoku, input, timer};

/// One side of one game. Its errors follow its name.
pub(super) trait Contender<G: Notation> {
    /// To be called before its clock starts.
    fn wait_until_ready(&self) {}

    /// `line` is unfinished.
    fn choose(&mut self, line: &Line<G>, rng: &mut StdRng) -> Result<G::Move, String>;
}

/// How a game's matches are set up.
pub(super) trait Arena<G: Notation> {
    fn opening(&mut self, rng: &mut StdRng) -> Result<Line<G>, Error>;

    fn contender(&self, game: &G, side: Side, peer: &str) -> Result<Box<dyn Contender<G>>, String>;
}

#[derive(Clone, Copy)]
pub(super) enum Side {
    Player,
    Peer,
}

/// The games against one peer.
struct Duel<'a> {
    args: &'a MatchArgs,
    peer: &'a str,
    /// The user's program, if that is the player.
    guest: Option<&'a mut Guest>,
    tally: Tally,
    rng: StdRng,
}

impl<'a> Duel<'a> {
    fn new(args: &'a MatchArgs, peer: &'a str, guest: Option<&'a mut Guest>) -> Self {
        Duel { args, peer, guest, tally: Tally::default(), rng: StdRng::seed_from_u64(args.seed) }
    }

    fn play<G: Listed>(&mut self, arena: &impl Arena<G>, line: &mut Line<G>, ours: Player) -> Result<(), Failure> {
        let (game, number, peer) = (line.game.clone(), self.tally.points.len() + 1, self.peer);
        let names = ["plytree".to_owned(), format!("the peer \"{peer}\"")];
        let blame = |side: Side, cause: String| Error::file(format!("game {number}: {} {cause}", names[side as usize]));
        let seat = |side: Side| arena.contender(&game, side, peer).map_err(|cause| blame(side, cause));
        let mut contenders = [self.guest.is_none().then(|| seat(Side::Player)).transpose()?, Some(seat(Side::Peer)?)];
        let mut state = line.end();
        while game.outcome(&state).is_none() {
            let side = if game.to_move(&state) == ours { Side::Player } else { Side::Peer };
            let contender = &mut contenders[side as usize];
            contender.iter().for_each(|contender| contender.wait_until_ready());
            let began = Instant::now();
            let mv = match contender {
                Some(contender) => contender.choose(line, &mut self.rng).map_err(|cause| blame(side, cause))?,
                None => {
                    self.guest.as_mut().expect("only the guest's seat is empty").choose(&game, &state, self.args)?
                }
            };
            let (seconds, moves) = self.tally.clocks[side as usize];
            self.tally.clocks[side as usize] = (seconds + began.elapsed().as_secs_f64(), moves + 1);
            line.moves.push(mv);
            state = game.play(&state, mv);
        }
        self.tally.points.push(match game.outcome(&state) {
            Some(Outcome::Win(winner)) => f64::from(u8::from(winner == ours)),
            _ => 0.5,
        });
        Ok(())
    }

    /// `show` is given a line for each game as it ends.
    fn play_all<G: Listed>(
        mut self,
        arena: &mut impl Arena<G>,
        mut show: impl FnMut(String) -> io::Result<()>,
    ) -> Result<Tally, Failure> {
        let mut openings = StdRng::seed_from_u64(self.args.seed);
        for _ in 0..self.args.games.div_ceil(2) {
            if self.args.sprt.is_some_and(|sprt| sprt.keeps(&self.tally.points).is_some()) {
                break;
            }
            let opening = arena.opening(&mut openings)?;
            for ours in Player::BOTH {
                let mut line = opening.clone();
                self.play(arena, &mut line, ours)?;
                let (number, colour) = (self.tally.points.len(), line.game.players()[ours.index()]);
                let result = ["loss", "draw", "win"][(2.0 * self.tally.points[number - 1]) as usize];
                let line = input::as_typed(&line);
                show(format!("{number:>3}  {result:<4} as {colour}  {:>5.1}%  {line}", 100.0 * self.tally.score()))?;
            }
        }
        Ok(self.tally)
    }
}

pub(super) fn hold<G: Listed>(args: &MatchArgs, mut arena: impl Arena<G>) -> Result<(), Failure> {
    let mut guest = (!args.command.is_empty()).then(|| Guest::start(args)).transpose()?;
    let mut out = io::stdout().lock();
    let Some(peer) = &args.peer else {
        return ladder::climb(args.json, &mut out, |peer| {
            let _progress = timer::spinner().with_message(format!("playing {peer}"));
            Duel::new(args, peer, guest.as_mut()).play_all(&mut arena, |_| Ok(()))
        });
    };
    let show =
        |game: String| if args.json { writeln!(io::stderr(), "{game}").or(Ok(())) } else { writeln!(out, "{game}") };
    let tally = Duel::new(args, peer, guest.as_mut()).play_all(&mut arena, show)?;
    Ok(tally.write(args.json, args.sprt, &mut out)?)
}

pub(super) fn run(args: &MatchArgs) -> Result<(), Failure> {
    let kind = Kind::named(&args.game)?;
    let rules = input::rules(kind, &args.rules.options, args.file.as_deref())?;
    let is_engine = kind == Kind::Gomoku && args.player == Seat::Computer(Level::Perfect);
    match kind {
        _ if !is_engine && (args.weights.is_some() || args.threads > 1) => {
            Err(Failure::Usage("only Gomoku's top level plays with --weights and --threads".to_owned()))
        }
        Kind::Gomoku => gomoku::arena::run(args),
        kind => kind.visit(levels::Match(args, kind, rules)),
    }
}
