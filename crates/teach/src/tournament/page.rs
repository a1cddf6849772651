//! The tournament's page: one file with the standings, a cross table of the games, and the forfeits.

use std::collections::BTreeMap;

use plytree_core::Notation;
use plytree_core::words::{capitalised, float, grouped, plural};
use plytree_games::describe::Described;

use super::referee::Mind;
use super::standings::{Results, Row, Standing};

const STYLE: &str = include_str!("page.css");
/// For a page that was written with no site to open the games on.
const WITHOUT_SITE: &str = include_str!("without_site.html");

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn name_cell(row: &Row) -> String {
    let class = if matches!(row.mind, Mind::Level(_)) { "name level" } else { "name" };
    let name = escaped(&row.standing.name);
    format!("<th class=\"{class}\" scope=\"row\" title=\"{name}\"><bdi>{name}</bdi></th>")
}

pub(super) fn write(results: &Results) -> String {
    let tournament = results.tournament;
    let game = capitalised(&tournament.game.summary());
    let title =
        escaped(&tournament.title.clone().unwrap_or_else(|| format!("{} tournament", tournament.game.info().title)));
    let system = match tournament.rounds {
        Some(rounds) => format!("a Swiss of {}", plural(rounds, "round")),
        None => "all against all".to_owned(),
    };
    let about = escaped(&format!(
        "{game} · {}, {system} · {} · {} s a move · seed {}",
        plural(results.rows.len(), "player"),
        plural(grouped(results.games.len()), "game"),
        float(tournament.move_time.as_secs_f64()),
        tournament.seed
    ));
    let sections = [standings(results), cross_table(results), forfeits(results)].concat();
    let opener = if tournament.site.is_empty() { WITHOUT_SITE } else { "" };
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>{title}</title>\n\
         <base target=\"_blank\">\n<style>\n{STYLE}</style>\n<h1>{title}</h1>\n<p>{about}</p>\n{sections}{opener}</html>\n"
    )
}

fn standings(results: &Results) -> String {
    let all = || results.rows.iter().map(|row| &row.standing);
    let lowest = all().map(|own| own.elo - own.error).min().unwrap_or(0);
    let highest = all().map(|own| own.elo + own.error).max().unwrap_or(0);
    let percent = |elo: i32| 100.0 * f64::from(elo) / f64::from((highest - lowest).max(1));
    let line = |row: &Row| {
        let Standing { rank, wins, draws, losses, forfeits, score, elo, error, plays_like, .. } = &row.standing;
        let bar =
            format!("<i style=\"left:{:.1}%;width:{:.1}%\"></i>", percent(elo - error - lowest), percent(2 * error));
        let forfeits = if *forfeits > 0 { forfeits.to_string() } else { String::new() };
        let level = plays_like.as_deref().unwrap_or_default().replace("level", "level ");
        format!(
            "<tr><td>{rank}</td>{}<td><b>{:.0}%</b></td><td>{wins}</td><td>{draws}</td><td>{losses}</td><td>{forfeits}</td>\
             <td><b>{elo}</b></td><td class=\"error\">± {error}</td><td class=\"bar\">{bar}</td><td class=\"word\">{level}</td></tr>\n",
            name_cell(row),
            100.0 * score
        )
    };
    format!(
        "<section><h2>Standings</h2><div class=\"wide\"><table class=\"standings\">\n<thead><tr><th>#</th><th class=\"name\">Player</th>\
         <th>Score</th><th>Won</th><th>Drawn</th><th>Lost</th><th>Forfeits</th><th>Elo</th><th></th><th></th>\
         <th class=\"word\">Plays like</th></tr></thead>\n{}</table></div>\n<p>The average Elo is 1500, and each bar is a 95% interval. \
         The level is an estimate, from further games between the levels and some of the programs.</p></section>\n",
        results.rows.iter().map(line).collect::<String>()
    )
}

/// A game as one of its players had it.
fn game_link(results: &Results, place: usize, player: usize) -> String {
    let game = &results.games[place];
    let (class, sign) = match (2.0 * game.points_of(player)) as u8 {
        0 if game.forfeit().is_some() => ("forfeit", "F"),
        0 => ("loss", "0"),
        1 => ("draw", "½"),
        _ => ("win", "1"),
    };
    let [first, second] = game.players.map(|player| results.name(player));
    let how = game.forfeit().map_or_else(String::new, |_| format!(", {}", results.how(game)));
    let [one, other] = results.tournament.game.players();
    let about = escaped(&format!("{first} ({one}) {} {second} ({other}){how}", Results::result(game)));
    let link = &results.links[place];
    let address = if link.is_empty() { String::new() } else { format!(" href=\"{}\"", escaped(link)) };
    format!("<a class=\"{class}\" title=\"{about}\"{address}>{sign}</a>")
}

/// A column is an opponent, or in a Swiss a round.
fn cross_table(results: &Results) -> String {
    let rounds = results.tournament.rounds.map(|rounds| rounds as usize);
    let columns = rounds.unwrap_or(results.rows.len());
    let mut cells: BTreeMap<[usize; 2], Vec<usize>> = BTreeMap::new();
    for (place, game) in results.games.iter().enumerate() {
        for player in game.players {
            let column = if rounds.is_some() { game.round as usize } else { results.places[game.opponent_of(player)] };
            cells.entry([player, column]).or_default().push(place);
        }
    }
    let cell = |player: usize, column: usize| {
        let Some(games) = cells.get(&[player, column]) else { return "<td class=\"none\"></td>".to_owned() };
        let opponent = results.games[games[0]].opponent_of(player);
        let against =
            format!("<span title=\"{}\">{}</span>", escaped(results.name(opponent)), results.places[opponent] + 1);
        let links: String = games.iter().map(|&place| game_link(results, place, player)).collect();
        format!("<td><div>{}{links}</div></td>", if rounds.is_some() { &against } else { "" })
    };
    let line = |(place, row): (usize, &Row)| {
        let games: String = (0..columns).map(|column| cell(row.entrant, column)).collect();
        format!("<tr><th>{}</th>{}{games}</tr>\n", place + 1, name_cell(row))
    };
    let column_name = |column: usize| match rounds {
        Some(_) => format!("<th>Round {}</th>", column + 1),
        None => format!("<th title=\"{}\">{}</th>", escaped(&results.rows[column].standing.name), column + 1),
    };
    let (class, advice) =
        if rounds.is_some() { ("swiss", " The number before them is the opponent's.") } else { ("all", "") };
    format!(
        "<section><h2>Games</h2><p>Each square is a game of that row's player: <a class=\"win\">1</a> won, <a class=\"draw\">½</a> drawn, \
         <a class=\"loss\">0</a> lost or <a class=\"forfeit\">F</a> forfeited.{advice} Click one to open it in Review.</p>\n\
         <div class=\"wide\"><table class=\"cross {class}\" style=\"--columns:{columns}\">\n<thead><tr><th></th><th></th>{}</tr></thead>\n{}</table></div></section>\n",
        (0..columns).map(column_name).collect::<String>(),
        results.rows.iter().enumerate().map(line).collect::<String>()
    )
}

/// Each program's commonest cause.
fn forfeits(results: &Results) -> String {
    let mut causes: BTreeMap<usize, BTreeMap<&str, usize>> = BTreeMap::new();
    for (loser, why) in results.games.iter().filter_map(|game| game.forfeit()) {
        *causes.entry(results.places[loser]).or_default().entry(why).or_default() += 1;
    }
    let line = |(place, causes): (usize, BTreeMap<&str, usize>)| {
        let row = &results.rows[place];
        let (why, count) = causes.into_iter().max_by_key(|&(_, count)| count).unwrap_or_default();
        let share =
            if count < row.standing.forfeits { format!("In {} of them: ", grouped(count)) } else { String::new() };
        format!(
            "<tr>{}<td>{}</td><td class=\"word\">{share}{}</td></tr>\n",
            name_cell(row),
            plural(grouped(row.standing.forfeits), "game"),
            escaped(why)
        )
    };
    let lines: String = causes.into_iter().map(line).collect();
    if lines.is_empty() {
        lines
    } else {
        format!(
            "<section><h2>Forfeits</h2><p>Each program's commonest cause. Point at an F above for that game's.</p>\n<table class=\"forfeits\">\n{lines}</table></section>\n"
        )
    }
}
