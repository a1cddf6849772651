//! The sentence that names what a reason shows.

use plytree_core::Player;
use plytree_core::search::Value;
use plytree_games::describe::{Described, Prize, side_name, wording};

use super::{Kind, Reason, longest_lead};

/// What a line ends in.
pub(super) struct Ending {
    pub kind: Kind,
    pub cells: Vec<u32>,
    /// Of a zugzwang that is still some moves away.
    pub plan: Option<String>,
}

fn written<G: Described>(game: &G, line: &[G::Move]) -> String {
    let noun = game.info().before_moves.replace(' ', if line.len() > 1 { "s " } else { " " });
    noun + &wording::moves(game, line, ", ")
}

pub(super) fn of_ending<G: Described>(
    game: &G,
    winner: Player,
    line: Vec<G::Move>,
    is_forced: bool,
    Ending { kind, cells, plan }: Ending,
) -> Reason<G::Move> {
    let name = side_name(game, winner);
    let loser = side_name(game, winner.other());
    let lead = match line.len() {
        0 => String::new(),
        1 if is_forced => format!("After {}, ", written(game, &line)),
        _ if is_forced => format!("Play goes {}, and {loser} has no choice. Then ", written(game, &line)),
        _ => format!("With {loser}'s best defence, play goes {}. Then ", written(game, &line)),
    };
    let places: Vec<String> = cells.iter().map(|&cell| game.spoken_cell(cell)).collect();
    let stars = match &places[..] {
        [only] => format!("the star ({only})"),
        [one, other] => format!("either star ({one} or {other})"),
        _ => "any star".to_owned(),
    };
    let column = |cell: u32| game.cell_name(cell).chars().next();
    let is_stacked = !game.info().before_moves.is_empty() && cells.len() == 2 && column(cells[0]) == column(cells[1]);
    let headline = match kind {
        Kind::Threat if is_stacked => format!("{name} has one threat above another"),
        Kind::Threat if cells.len() == 1 => format!("{loser} may not block"),
        Kind::Threat => format!("{name} has a fork"),
        _ => format!("{loser} runs out of safe moves"),
    };
    let end = match kind {
        Kind::Threat if is_stacked => {
            format!("{loser} must block the lower star ({}), and {name} wins on top of it.", places[0])
        }
        Kind::Threat if cells.len() == 1 => format!("{name} wins on {stars}, which is forbidden to {loser}."),
        Kind::Threat => format!("{name} wins on {stars}, and {loser} can block only one."),
        _ if let Some(plan) = plan => format!(
            "{name} waits until {loser} must play under {stars}. Meanwhile it blocks, forks, or makes a safe move \
             {plan}, never under a star."
        ),
        _ => format!("{loser} can only play under {stars}, and {name} wins on top."),
    };
    Reason { kind, winner, line, cells, headline, sentence: lead + &end }
}

pub(super) fn of_forcing<G: Described>(game: &G, winner: Player, line: Vec<G::Move>) -> Reason<G::Move> {
    let name = side_name(game, winner);
    let loser = side_name(game, winner.other());
    let moves = written(game, &line);
    let is_at_once = line.len() == 1;
    let headline = if is_at_once { format!("{name} wins at once") } else { format!("{name} forces the win") };
    let sentence = if is_at_once {
        format!("{name} completes a line with {moves}.")
    } else {
        format!("In {moves}, any other move of {loser}'s would lose at once.")
    };
    Reason { kind: Kind::Forced, winner, line, cells: Vec::new(), headline, sentence }
}

pub(super) fn of_theory<G: Described>(game: &G, winner: Player, sentence: String) -> Reason<G::Move> {
    let headline = format!("{} wins", side_name(game, winner));
    Reason { kind: Kind::Theory, winner, line: Vec::new(), cells: Vec::new(), headline, sentence }
}

pub(super) fn of_best_play<G: Described>(
    game: &G,
    winner: Player,
    value: Value,
    line: Vec<G::Move>,
) -> Reason<G::Move> {
    let shown = &line[..line.len().min(longest_lead(game))];
    let play = if value.score().is_some() { "Best play" } else { "One line" };
    let sentence = match shown.len() as u32 {
        0 => "No short reason was found.".to_owned(),
        length if Some(length) == value.plies() => format!("{play} is {}.", written(game, shown)),
        _ if game.has_margins() => format!("{play} begins with {}.", written(game, shown)),
        _ => format!("No short reason was found. {play} begins with {}, …", written(game, shown)),
    };
    Reason { kind: Kind::Line, winner, line, cells: Vec::new(), headline: of_value(game, winner, value), sentence }
}

/// The last move of the line takes the prize.
pub(super) fn of_prize<G: Described>(
    game: &G,
    winner: Player,
    value: Value,
    line: Vec<G::Move>,
    prize: Prize,
) -> Reason<G::Move> {
    let name = side_name(game, winner);
    let sentence = format!("Best play begins with {}. {name} gets to {}.", written(game, &line), prize.deed);
    Reason { kind: Kind::Prize, winner, line, cells: prize.cells, headline: of_value(game, winner, value), sentence }
}

fn of_value(game: &impl Described, winner: Player, value: Value) -> String {
    format!("{} wins {}", side_name(game, winner), wording::extent(value))
}
