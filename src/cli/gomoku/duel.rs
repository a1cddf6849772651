//! `plytree match`: Strong against another engine, each opening with both colours.

use std::io::{self, Write};
use std::time::Instant;

use nanoserde::SerJson;
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::peer::Seat;
use super::{Brain, weights};
use crate::cli::Failure;
use crate::cli::args::MatchArgs;
use crate::games::Gomoku;
use crate::games::mnk::Cell;
use crate::games::mnk::engine::weights::Weights;
use crate::games::mnk::engine::{Engine, training};
use crate::json::Object;
use crate::{Error, Game, Line, Notation, Outcome, Player, Setup};

/// An opening is balanced if a search of so many nodes gives neither side more than 56%.
const OPENING_NODES: u64 = 200_000;
const OPENING_MARGIN: i32 = 50;

#[derive(Default)]
struct Tally {
    /// Our points in each game: 1, ½ or 0.
    points: Vec<f64>,
    /// Seconds and moves, ours and the peer's.
    clocks: [(f64, u32); 2],
}

impl Tally {
    fn count(&self, points: f64) -> usize {
        self.points.iter().filter(|&&own| own == points).count()
    }

    fn score(&self) -> f64 {
        self.points.iter().sum::<f64>() / self.points.len() as f64
    }

    /// Half the 95% interval. The two games of an opening are not independent, so they count as one trial.
    fn error(&self) -> Option<f64> {
        let pairs = (self.points.len() / 2) as f64;
        let squares: f64 =
            self.points.chunks(2).map(|pair| (pair.iter().sum::<f64>() / 2.0 - self.score()).powi(2)).sum();
        (pairs > 1.0).then(|| 1.96 * (squares / (pairs - 1.0) / pairs).sqrt())
    }
}

struct Duel<'a> {
    args: &'a MatchArgs,
    game: Gomoku,
    weights: Weights,
    tally: Tally,
    rng: StdRng,
}

impl Duel<'_> {
    fn play(&mut self, opening: &[Cell], ours: Player) -> Result<Line<Gomoku>, Error> {
        let (args, game) = (self.args, self.game);
        let names = ["plytree".to_owned(), format!("the peer \"{}\"", args.peer)];
        let blame = |side: usize| {
            let (name, number) = (&names[side], self.tally.points.len() + 1);
            move |cause: String| Error::file(format!("game {number}: {name} {cause}"))
        };
        let mut seats = [
            Seat::own(Brain::new(self.weights.clone()), game.rules(), args.seconds).map_err(blame(0))?,
            Seat::peer(&args.peer, game.rules(), args.peer_seconds.unwrap_or(args.seconds)).map_err(blame(1))?,
        ];
        let mut line = Line { game, start: game.start(), moves: opening.to_vec() };
        let mut grid = line.end();
        while game.outcome(&grid).is_none() {
            let side = usize::from(game.to_move(&grid) != ours);
            seats[side].wait_until_ready();
            let began = Instant::now();
            let cell = seats[side].choose(&grid, &line.moves, &mut self.rng).map_err(blame(side))?;
            let (seconds, moves) = self.tally.clocks[side];
            self.tally.clocks[side] = (seconds + began.elapsed().as_secs_f64(), moves + 1);
            line.moves.push(cell);
            grid = game.play(&grid, cell);
        }
        self.tally.points.push(match game.outcome(&grid) {
            Some(Outcome::Win(winner)) => f64::from(u8::from(winner == ours)),
            _ => 0.5,
        });
        Ok(line)
    }
}

pub(in crate::cli) fn run(args: &MatchArgs) -> Result<(), Failure> {
    let (game, weights) = (Gomoku::from_options(&args.rules())?, weights::read(args.weights.as_deref())?);
    let rules = game.rules();
    let judge = Engine::new(rules, 32 << 20).filter(|_| rules.columns().min(rules.rows()) >= 5);
    let mut judge = judge.ok_or_else(|| Failure::Usage("a match needs a board of at least 5x5".to_owned()))?;
    let (mut openings, mut out) = (StdRng::seed_from_u64(args.seed), io::stdout().lock());
    let mut duel = Duel { args, game, weights, tally: Tally::default(), rng: StdRng::seed_from_u64(args.seed) };
    for _ in 0..args.games.div_ceil(2) {
        let opening = training::opening(&mut judge, &rules, OPENING_NODES, OPENING_MARGIN, &mut openings);
        for ours in Player::BOTH {
            let line = duel.play(&opening, ours)?;
            let (number, colour) = (duel.tally.points.len(), game.players()[ours.index()]);
            let result = ["loss", "draw", "win"][(2.0 * duel.tally.points[number - 1]) as usize];
            let report = format!("{number:>3}  {result:<4} as {colour}  {:>5.1}%  {line}", 100.0 * duel.tally.score());
            if args.json { _ = writeln!(io::stderr(), "{report}") } else { writeln!(out, "{report}")? }
        }
    }
    let (tally, [wins, draws, losses]) = (&duel.tally, [1.0, 0.5, 0.0].map(|points| duel.tally.count(points)));
    let [own, peer] = tally.clocks.map(|(seconds, moves)| seconds / f64::from(moves.max(1)));
    if args.json {
        let object = Object::default().with("games", &tally.points.len()).with("wins", &wins).with("draws", &draws);
        let object = object.with("losses", &losses).with("score", &tally.score()).with("error", &tally.error());
        writeln!(out, "{}", object.with("seconds", &own).with("peer_seconds", &peer).serialize_json())?;
    } else {
        let error = tally.error().map_or_else(String::new, |error| format!(" ± {:.1}%", 100.0 * error));
        writeln!(out, "\nScore {:.1}%{error}: {wins} won, {draws} drawn, {losses} lost.", 100.0 * tally.score())?;
        writeln!(out, "A move took {own:.3} s on average, and the peer's {peer:.3} s.")?;
    }
    Ok(())
}
