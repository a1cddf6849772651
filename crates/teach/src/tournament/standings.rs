//! The standings, and the two tables for a spreadsheet.

use nanoserde::SerJson;

use super::Tournament;
use super::ratings::{self, Meeting};
use super::referee::{Mind, PlayedGame};
use crate::table;

/// A row of `standings.csv`, and of `--json`.
#[derive(Clone, Debug, Default, SerJson)]
#[nserde(serialize_none_as_null)]
pub struct Standing {
    pub rank: usize,
    pub name: String,
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// They are among the losses.
    pub forfeits: usize,
    /// Its share of the points, from 0 to 1.
    pub score: f64,
    pub elo: i32,
    /// Half the 95% interval of its Elo.
    pub error: i32,
    /// A level has none, and nor has a program that forfeits half of its games.
    pub plays_like: Option<String>,
}

pub(super) struct Row {
    pub entrant: usize,
    pub mind: Mind,
    /// Unrounded.
    pub elo: f64,
    pub standing: Standing,
}

/// By entrant, and not yet ranked.
pub(super) fn of<'a>(entrants: impl Iterator<Item = (&'a str, Mind)>, games: &[PlayedGame]) -> Vec<Row> {
    let row = |(entrant, (name, mind)): (usize, (&str, Mind))| Row {
        entrant,
        mind,
        elo: 0.0,
        standing: Standing { name: name.to_owned(), ..Standing::default() },
    };
    let mut rows: Vec<Row> = entrants.enumerate().map(row).collect();
    let mut meetings = vec![Vec::new(); rows.len()];
    for game in games {
        for player in game.players {
            meetings[player].push(Meeting { opponent: game.opponent_of(player), points: game.points_of(player) });
        }
        if let Some((loser, _)) = game.forfeit() {
            rows[loser].standing.forfeits += 1;
        }
    }
    for ((row, own), rating) in rows.iter_mut().zip(&meetings).zip(ratings::fit(&meetings)) {
        let count = |points: f64| own.iter().filter(|game| game.points == points).count();
        let standing = &mut row.standing;
        standing.games = own.len();
        standing.wins = count(1.0);
        standing.draws = count(0.5);
        standing.losses = count(0.0);
        standing.score = (standing.points() / own.len().max(1) as f64 * 1e4).round() / 1e4;
        standing.elo = rating.elo.round() as i32;
        standing.error = rating.error.round() as i32;
        row.elo = rating.elo;
    }
    rows
}

impl Standing {
    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }
}

/// By score, and then by Elo, which counts whom it was won against. Equals share a rank.
pub(super) fn rank(rows: &mut [Row]) {
    rows.sort_by(|one, other| {
        other.standing.score.total_cmp(&one.standing.score).then(other.standing.elo.cmp(&one.standing.elo))
    });
    let mut rank = 1;
    for equals in rows
        .chunk_by_mut(|one, other| (one.standing.score, one.standing.elo) == (other.standing.score, other.standing.elo))
    {
        equals.iter_mut().for_each(|row| row.standing.rank = rank);
        rank += equals.len();
    }
}

/// All that the files are written from.
pub(super) struct Results<'a> {
    pub tournament: &'a Tournament,
    /// Ranked.
    pub rows: &'a [Row],
    pub games: &'a [PlayedGame],
    /// By game.
    pub links: Vec<String>,
    /// By entrant: its place in `rows`.
    pub places: Vec<usize>,
}

impl<'a> Results<'a> {
    pub fn new(tournament: &'a Tournament, rows: &'a [Row], games: &'a [PlayedGame], links: Vec<String>) -> Self {
        let mut places = vec![0; rows.len()];
        for (place, row) in rows.iter().enumerate() {
            places[row.entrant] = place;
        }
        Results { tournament, rows, games, links, places }
    }

    pub fn name(&self, entrant: usize) -> &str {
        &self.rows[self.places[entrant]].standing.name
    }

    pub fn result(game: &PlayedGame) -> &'static str {
        ["0-1", "1/2-1/2", "1-0"][(2.0 * game.ending.points) as usize]
    }

    pub fn how(&self, game: &PlayedGame) -> String {
        match game.forfeit() {
            Some((loser, why)) => format!("forfeit by {}: {why}", self.name(loser)),
            None => "played out".to_owned(),
        }
    }

    pub fn standings_table(&self) -> Vec<u8> {
        let heading =
            ["rank", "name", "games", "wins", "draws", "losses", "forfeits", "score", "elo", "error", "plays_like"];
        let row = |Row { standing, .. }: &Row| {
            let Standing { rank, name, games, wins, draws, losses, forfeits, score, elo, error, plays_like } = standing;
            let level = plays_like.as_deref().unwrap_or_default();
            let cells: [&dyn ToString; 11] =
                [rank, name, games, wins, draws, losses, forfeits, score, elo, error, &level];
            cells.map(ToString::to_string).into()
        };
        table::write(heading, self.rows.iter().map(row))
    }

    pub fn games_table(&self) -> Vec<u8> {
        let row = |(game, link): (&PlayedGame, &String)| {
            let [first, second] = game.players.map(|player| self.name(player).to_owned());
            vec![first, second, Results::result(game).to_owned(), self.how(game), link.clone()]
        };
        table::write(["first", "second", "result", "how", "link"], self.games.iter().zip(&self.links).map(row))
    }
}
