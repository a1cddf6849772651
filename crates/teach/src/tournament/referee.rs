//! Plays pairings on every core, and writes each game into the journal as it ends.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Instant;

use nanoserde::{DeJson, SerJson};
use plytree_core::search::Budget;
use plytree_core::words::{grouped, plural};
use plytree_core::{Error, Game, Notation, Outcome, Player};
use plytree_formats::Line;
use plytree_formats::link::{Link, View};
use plytree_formats::record::Seat;
use plytree_games::catalog::{AnyGame, AnyMove, AnyState};
use plytree_tasks::matches::{Computer, Contender, balanced_openings};
use plytree_tasks::player::Strategy;
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::Tournament;
use super::bench::{Bench, Seated};
use super::pairings::Pairing;
use crate::course::journal::{Journal, Key};
use crate::course::{Launcher, Progress, parallel};

/// Each pairing draws its own from among at least so many.
const OPENINGS: usize = 16;
/// A graph's link holds the whole graph, so with many games they are left out.
const MOST_BYTES_OF_LINKS: usize = 32 << 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mind {
    /// By its place in the folder.
    Program(usize),
    Level(Seat),
}

struct Entrant {
    name: String,
    mind: Mind,
    key: Key,
}

/// How a game went, as the journal has it.
#[derive(Clone, Debug, Default, SerJson, DeJson)]
pub struct Ending {
    /// Of the first player: 1, 0.5 or 0.
    pub points: f64,
    /// After the opening, as in a link.
    pub moves: String,
    /// Why the loser forfeited.
    pub forfeit: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) struct PlayedGame {
    /// The first player, and the second.
    pub players: [usize; 2],
    pub round: u32,
    pub opening: usize,
    pub ending: Ending,
}

impl PlayedGame {
    pub fn points_of(&self, player: usize) -> f64 {
        if player == self.players[0] { self.ending.points } else { 1.0 - self.ending.points }
    }

    pub fn opponent_of(&self, player: usize) -> usize {
        self.players[usize::from(player == self.players[0])]
    }

    /// Who forfeited it, and why.
    pub fn forfeit(&self) -> Option<(usize, &str)> {
        Some((self.players[usize::from(self.ending.points > 0.5)], self.ending.forfeit.as_deref()?))
    }
}

/// A game that is to be played.
#[derive(Clone, Copy)]
struct Fixture {
    players: [usize; 2],
    round: u32,
    opening: usize,
    key: Key,
}

/// What the threads share.
struct Hall<'a> {
    tournament: &'a Tournament,
    /// The programs, the levels that take part, and then those that only gauge the programs.
    entrants: Vec<Entrant>,
    openings: Vec<AnyState>,
    bench: Bench,
}

pub(super) struct Referee<'a> {
    hall: Hall<'a>,
    /// Of all that a game depends on, but its players and its opening.
    key: Key,
    journal: Journal<Ending>,
    budget: &'a mut dyn Budget,
    show: &'a mut dyn FnMut(Progress),
    planned: usize,
    done: usize,
    /// Of those, how many an earlier run played.
    kept: usize,
}

impl<'a> Referee<'a> {
    pub fn new(
        tournament: &'a Tournament,
        launcher: Arc<Launcher>,
        levels: &[Seat],
        journal: Journal<Ending>,
        budget: &'a mut dyn Budget,
        show: &'a mut dyn FnMut(Progress),
    ) -> Referee<'a> {
        let Tournament { game, start, encoding, depth, move_time, seed, .. } = tournament;
        let settings = format!(
            "{} {} {encoding} {} {} {seed}",
            game.name(),
            game.write_setup(start).0,
            depth.unwrap_or(0),
            move_time.as_micros()
        );
        let key = launcher.key.and(settings);
        let program = |(entry, found): (usize, &crate::course::Entry)| Entrant {
            name: found.label.clone(),
            mind: Mind::Program(entry),
            key: launcher.key_of(entry),
        };
        let entrants = launcher.entries.iter().enumerate().map(program).collect();
        let openings = balanced_openings(game, start, OPENINGS.max(tournament.games_per_pairing() as usize / 2), *seed);
        let hall = Hall { tournament, entrants, openings, bench: Bench::new(launcher) };
        let mut referee = Referee { hall, key, journal, budget, show, planned: 0, done: 0, kept: 0 };
        for &level in levels {
            referee.place_of(level);
        }
        referee
    }

    /// Among the entrants. It is added if it is not one yet.
    pub fn place_of(&mut self, level: Seat) -> usize {
        let entrants = &mut self.hall.entrants;
        entrants.iter().position(|entrant| entrant.mind == Mind::Level(level)).unwrap_or_else(|| {
            let is_taken = entrants.iter().any(|entrant| entrant.name == level.to_string());
            let name = if is_taken { format!("{level} (plytree)") } else { level.to_string() };
            entrants.push(Entrant { name, mind: Mind::Level(level), key: Key::default().and(level.to_string()) });
            entrants.len() - 1
        })
    }

    pub fn entrants(&self) -> impl Iterator<Item = (&str, Mind)> {
        self.hall.entrants.iter().map(|entrant| (entrant.name.as_str(), entrant.mind))
    }

    /// So many games are still to come.
    pub fn plan(&mut self, games: usize) {
        self.planned = self.done + games;
    }

    pub fn report_kept_games(&mut self) {
        if self.kept > 0 {
            (self.show)(Progress::Note(format!("Kept {} from an earlier run.", plural(grouped(self.kept), "game"))));
        }
    }

    /// Its openings depend on the names alone, so a program that has changed plays the same ones again.
    fn fixtures(&self, &Pairing { mut players, round }: &Pairing, games: u32) -> Vec<Fixture> {
        let Hall { tournament, entrants, openings, .. } = &self.hall;
        players.sort_by_key(|&player| &entrants[player].name);
        let [one, other] = players;
        let draw = Key(tournament.seed).and(&entrants[one].name).and(&entrants[other].name).and(round.to_le_bytes());
        let fixture = |number: u32| {
            let players = if number.is_multiple_of(2) { [one, other] } else { [other, one] };
            let opening = (((draw.0 >> 32) + u64::from(number / 2)) % openings.len() as u64) as usize;
            let place = format!("{round} {number} {}", tournament.game.write_position(&openings[opening]));
            let key = self.key.and_key(entrants[players[0]].key).and_key(entrants[players[1]].key).and(place);
            Fixture { players, round, opening, key }
        };
        (0..games).map(fixture).collect()
    }

    /// So many `games` for each pairing, in their order.
    pub fn play(&mut self, pairings: &[Pairing], games: u32) -> Result<Vec<PlayedGame>, Error> {
        let all: Vec<Vec<Fixture>> = pairings.iter().map(|pairing| self.fixtures(pairing, games)).collect();
        let mut waiting = all.clone();
        for fixtures in &mut waiting {
            fixtures.retain(|fixture| self.journal.get(fixture.key).is_none());
            self.kept += games as usize - fixtures.len();
            self.done += games as usize - fixtures.len();
        }
        // A few long pairings would leave cores idle.
        let threads = self.hall.tournament.course.threads;
        let longest = if waiting.len() < 2 * threads { 2 } else { games as usize };
        let tasks: Vec<&[Fixture]> = waiting.iter().flat_map(|fixtures| fixtures.chunks(longest)).collect();

        let Referee { hall, journal, budget, show, planned, done, .. } = self;
        let work = |fixtures: &&[Fixture], line: &parallel::Line<(Key, Ending)>| hall.play_pairing(fixtures, line);
        parallel::run(&tasks, threads, work, *budget, |(key, ending)| {
            *done += 1;
            show(Progress::Done { count: *done, of: *planned.max(done) });
            journal.add(key, ending)
        })?;
        let played = |&Fixture { players, round, opening, key }: &Fixture| PlayedGame {
            players,
            round,
            opening,
            ending: self.journal.get(key).expect("it was played").clone(),
        };
        Ok(all.iter().flatten().map(played).collect())
    }

    /// Each begins after its opening, so that a review blames no program for a move that it was given.
    pub fn links(&self, games: &[PlayedGame]) -> Vec<String> {
        let Hall { tournament, openings, .. } = &self.hall;
        let start_of = |state: &AnyState| Line::new(tournament.game.clone(), state.clone(), Vec::new()).link();
        let starts: Vec<Link> = openings.iter().map(start_of).collect();
        if starts[0].is_out_of_reach() || starts[0].write().len() * games.len() > MOST_BYTES_OF_LINKS {
            return vec![String::new(); games.len()];
        }
        let link = |game: &PlayedGame| {
            let review = (!game.ending.moves.is_empty()).then_some(View::KEY_MOVE);
            let view = View { review, ..View::default() };
            tournament.site.clone()
                + &Link { moves: game.ending.moves.clone(), view, ..starts[game.opening].clone() }.write()
        };
        games.iter().map(link).collect()
    }
}

enum Side<'a> {
    Program(Seated<'a>),
    Level(Box<Computer<AnyGame>>),
}

impl Hall<'_> {
    fn side(&self, player: usize) -> Side<'_> {
        match self.entrants[player].mind {
            Mind::Program(entry) => Side::Program(self.bench.seat(entry)),
            Mind::Level(level) => {
                let strategy = Strategy::of(level).unwrap_or(Strategy::PERFECT);
                Side::Level(Box::new(Computer::new(strategy, self.tournament.move_time.as_secs_f64())))
            }
        }
    }

    fn play_pairing(&self, fixtures: &[Fixture], line: &parallel::Line<(Key, Ending)>) -> Result<(), Error> {
        let mut seated = fixtures[0].players;
        let mut sides = seated.map(|player| self.side(player));
        for fixture in fixtures {
            if fixture.players != seated {
                seated.reverse();
                sides.reverse();
            }
            let Some(ending) = self.play_game(fixture, &mut sides, &mut || line.is_stopped())? else { break };
            line.send((fixture.key, ending));
        }
        Ok(())
    }

    /// `None` if it was stopped.
    fn play_game(
        &self,
        fixture: &Fixture,
        sides: &mut [Side; 2],
        budget: &mut dyn Budget,
    ) -> Result<Option<Ending>, Error> {
        let game = &self.tournament.game;
        let mut state = self.openings[fixture.opening].clone();
        let mut line = Line::new(game.clone(), state.clone(), Vec::new());
        let mut rng = StdRng::seed_from_u64(fixture.key.0);
        let began = Instant::now();
        let clock = || began.elapsed().as_secs_f64();
        let ending = |line: &Line<AnyGame>, winner: Option<Player>, forfeit: Option<String>| {
            let points = winner.map_or(0.5, |winner| f64::from(winner == Player::First));
            Ok(Some(Ending { points, moves: line.link().moves, forfeit }))
        };
        for side in sides.iter_mut() {
            if let Side::Level(computer) = side {
                let Ok(()) = Contender::<_, Infallible>::begin_game(&mut **computer, game);
            }
        }
        while !budget.is_spent() {
            match game.outcome(&state) {
                Some(Outcome::Win(winner)) => return ending(&line, Some(winner), None),
                Some(Outcome::Draw) => return ending(&line, None, None),
                None => {}
            }
            let mover = game.to_move(&state);
            let chosen: Option<AnyMove> = match &mut sides[mover.index()] {
                Side::Program(program) => match program.choose(self.tournament, &state)? {
                    Ok(mv) => Some(mv),
                    Err(why) => return ending(&line, Some(mover.other()), Some(why)),
                },
                Side::Level(computer) => {
                    let Ok(mv) = Contender::<_, Infallible>::choose(&mut **computer, &line, &mut rng, budget, &clock);
                    mv
                }
            };
            if let Some(mv) = chosen {
                line.moves.push(mv);
                state = game.play(&state, mv);
            }
        }
        Ok(None)
    }
}
