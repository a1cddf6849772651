//! Which level each program plays like.
//!
//! The levels are put on the tournament's scale, the weakest first, by games that count for nothing else. Each plays
//! the programs nearest to its own strength, so the cost does not grow with the class.

use plytree_core::Error;
use plytree_core::search::{Grade, Level};
use plytree_formats::record::Seat;

use super::pairings::Pairing;
use super::ratings::performance;
use super::referee::{Mind, Referee};
use super::standings::Row;

/// After each wave a level's rating is judged again, and its next opponents chosen by that.
const WAVES: u32 = 3;
const OPPONENTS_IN_A_WAVE: usize = 2;
const GAMES: u32 = 4;
/// These games' rounds, which only set their openings apart from those of the tournament.
const FIRST_ROUND: u32 = 1 << 20;

/// Gives each program that finishes most of its games the level that is nearest in rating. `rows` are by entrant.
pub(super) fn add_levels(rows: &mut [Row], referee: &mut Referee) -> Result<(), Error> {
    let plays = |row: &&Row| matches!(row.mind, Mind::Program(_)) && 2 * row.standing.forfeits < row.standing.games;
    let programs: Vec<usize> = rows.iter().filter(plays).map(|row| row.entrant).collect();
    let elos = || programs.iter().map(|&program| rows[program].elo);
    let (Some(lowest), Some(highest)) = (elos().reduce(f64::min), elos().reduce(f64::max)) else { return Ok(()) };

    let mut rungs: Vec<(Seat, f64)> = Vec::new();
    for level in std::iter::once(Seat::Computer(Level::Random)).chain(Grade::all().map(Seat::Graded)) {
        let below = rungs.last().map(|&(_, elo)| elo);
        let place = referee.place_of(level);
        let elo = match rows.get(place) {
            Some(entrant) => entrant.elo,
            None => rate(place, below.unwrap_or(lowest), &programs, rows, referee)?,
        };
        // A level is no weaker than the one below it, whatever a few games say.
        rungs.push((level, elo.max(below.unwrap_or(elo))));
        if elo > highest {
            break;
        }
    }
    for program in programs {
        let distance = |&(_, elo): &(Seat, f64)| (elo - rows[program].elo).abs();
        let nearest = rungs.iter().min_by(|one, other| distance(one).total_cmp(&distance(other)));
        rows[program].standing.plays_like = nearest.map(|(level, _)| level.to_string());
    }
    Ok(())
}

fn rate(level: usize, guess: f64, programs: &[usize], rows: &[Row], referee: &mut Referee) -> Result<f64, Error> {
    referee.plan(WAVES as usize * OPPONENTS_IN_A_WAVE * GAMES as usize);
    let mut elo = guess;
    let mut results = Vec::new();
    let mut unmet = Vec::new();
    for wave in 0..WAVES {
        let mut pairings = Vec::new();
        for turn in 0..OPPONENTS_IN_A_WAVE {
            if unmet.is_empty() {
                unmet = programs.to_vec();
            }
            let distance = |&place: &usize| (rows[unmet[place]].elo - elo).abs();
            let nearest = (0..unmet.len()).min_by(|one, other| distance(one).total_cmp(&distance(other)));
            let round = FIRST_ROUND + wave * OPPONENTS_IN_A_WAVE as u32 + turn as u32;
            pairings.push(Pairing { players: [level, unmet.remove(nearest.unwrap_or(0))], round });
        }
        let games = referee.play(&pairings, GAMES)?;
        results.extend(games.iter().map(|game| (rows[game.opponent_of(level)].elo, game.points_of(level))));
        elo = performance(&results, guess);
    }
    Ok(elo)
}
