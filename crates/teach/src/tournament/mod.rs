//! A tournament between a folder of programs and plytree's levels. `docs/course.md` describes it for users.

mod bench;
mod gauge;
mod page;
mod pairings;
mod ratings;
mod referee;
mod standings;

use std::time::Duration;

use nanoserde::SerJson;
use plytree_core::search::Budget;
use plytree_core::words::{grouped, plural};
use plytree_core::{Error, ErrorKind, Game};
use plytree_formats::record::Seat;
use plytree_games::catalog::{AnyGame, AnyState};
use referee::{PlayedGame, Referee};
pub use standings::Standing;

use crate::check::Encoding;
use crate::course::journal::Journal;
use crate::course::{Course, Launcher, Progress, write};

/// For each pairing: two openings, each with both colours.
pub const USUAL_GAMES: u32 = 4;
const MOST_ENTRANTS: usize = 1_000;
const MOST_GAMES: usize = 200_000;
const STANDINGS: &str = "standings.csv";
const GAMES: &str = "games.csv";
const PAGE: &str = "index.html";

pub struct Tournament {
    pub course: Course,
    pub game: AnyGame,
    /// The openings begin here.
    pub start: AnyState,
    pub encoding: Encoding,
    /// It is passed on in each question.
    pub depth: Option<u32>,
    pub move_time: Duration,
    /// Those that take part.
    pub levels: Vec<Seat>,
    /// With these it is a Swiss tournament, and otherwise all play all.
    pub rounds: Option<u32>,
    /// For each pairing. An odd number is rounded up.
    pub games: u32,
    pub seed: u64,
    /// What the links begin with. It may be empty.
    pub site: String,
    pub title: Option<String>,
}

/// The schema of `--json`.
#[derive(Debug, SerJson)]
pub struct TournamentResult {
    pub games: usize,
    pub standings: Vec<Standing>,
}

/// A level by its name. Nobody sits at the board in a tournament.
pub fn level_named(name: &str) -> Result<Seat, String> {
    let seat = name.trim().parse().ok().filter(|&seat| seat != Seat::Human);
    seat.ok_or_else(|| {
        format!("{} is not random, tactical, level1 to level8, or perfect", plytree_core::error::quoted(name))
    })
}

impl Tournament {
    /// After it is stopped or killed, the same tournament goes on from there.
    pub fn run(&self, budget: &mut dyn Budget, show: &mut dyn FnMut(Progress)) -> Result<TournamentResult, Error> {
        if self.game.outcome(&self.start).is_some() {
            return Err(Error::position("the game is over, so there is nothing to play"));
        }
        let launcher = Launcher::new(&self.course, None)?;
        launcher.gathered_files().map(Progress::Note).into_iter().for_each(&mut *show);
        let mut levels = self.levels.clone();
        levels.sort_by_key(|level| level.to_string());
        levels.dedup();
        let count = launcher.entries.len() + levels.len();
        let planned = self.planned_games(count)?;
        let journal = Journal::open(&self.course.out, "tournament.journal", &[STANDINGS, GAMES, PAGE])?;
        let mut referee = Referee::new(self, launcher, &levels, journal, budget, show);

        referee.plan(planned);
        let each = self.games_per_pairing();
        let mut games: Vec<PlayedGame> = Vec::new();
        match self.rounds {
            None => games = referee.play(&pairings::all_against_all(count), each)?,
            Some(rounds) => {
                for round in 0..rounds {
                    let pairings = pairings::swiss(count, &games, round, self.seed);
                    games.extend(referee.play(&pairings, each)?);
                }
            }
        }
        let mut standings = standings::of(referee.entrants(), &games);
        gauge::add_levels(&mut standings, &mut referee)?;
        referee.report_kept_games();
        standings::rank(&mut standings);

        let results = standings::Results::new(self, &standings, &games, referee.links(&games));
        write(&self.course.out.join(STANDINGS), &results.standings_table())?;
        write(&self.course.out.join(GAMES), &results.games_table())?;
        write(&self.course.out.join(PAGE), page::write(&results).as_bytes())?;
        Ok(TournamentResult { games: games.len(), standings: standings.into_iter().map(|row| row.standing).collect() })
    }

    fn games_per_pairing(&self) -> u32 {
        self.games.clamp(1, MOST_GAMES as u32).next_multiple_of(2)
    }

    fn planned_games(&self, entrants: usize) -> Result<usize, Error> {
        let refusal = |before: String, option: &str| Err(Error::about_option(ErrorKind::Rules, before, option, ""));
        if entrants < 2 {
            return refusal("one program needs an opponent; add a level with ".to_owned(), "with");
        }
        if entrants > MOST_ENTRANTS {
            return Err(Error::rules(format!("a tournament has at most {} players", grouped(MOST_ENTRANTS))));
        }
        let pairings = match self.rounds.map(|rounds| rounds as usize) {
            None => entrants * (entrants - 1) / 2,
            Some(rounds) if (1..entrants.next_multiple_of(2)).contains(&rounds) => rounds * (entrants / 2),
            Some(_) => {
                let most = plural(entrants.next_multiple_of(2) - 1, "round");
                return refusal(
                    format!("{entrants} players have all met after {most}; give from 1 to that many "),
                    "rounds",
                );
            }
        };
        match pairings * self.games_per_pairing() as usize {
            games @ ..=MOST_GAMES => Ok(games),
            _ => refusal(
                format!("that is more than {} games; make it a Swiss with a few ", grouped(MOST_GAMES)),
                "rounds",
            ),
        }
    }
}
