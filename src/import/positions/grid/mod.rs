//! Grids of X and O, however they are drawn. `layout` finds the cells, `alphabet` lists what they may mean, and the
//! game keeps the readings that it can reach.

mod alphabet;
mod layout;

pub(super) use alphabet::read_mark;

use crate::error::quoted;
use crate::games::grid::{Build, GridRules, PLAYERS};
use crate::import::text::take_turn_phrase;
use crate::notation::read_player;
use crate::{Error, Player};

/// The one position that a text can mean.
pub(super) fn read<State>(
    rules: GridRules,
    text: &str,
    turn: Option<Player>,
    build: Build<State>,
) -> Result<State, Error> {
    let (readings, turn) = readings(rules, text, turn)?;
    let mut built: Vec<Result<State, Error>> = readings.iter().map(|marks| build(marks, turn)).collect();
    let reachable: Vec<usize> = (0..built.len()).filter(|&place| built[place].is_ok()).collect();
    match reachable[..] {
        [one, other, ..] => Err(ambiguity(rules, [&readings[one], &readings[other]])),
        _ => built.swap_remove(reachable.first().copied().unwrap_or(0)),
    }
}

fn ambiguity(rules: GridRules, readings: [&[Option<Player>]; 2]) -> Error {
    let place = |column: u8, row: u8| usize::from(row) * usize::from(rules.columns) + usize::from(column);
    let [one, other] = readings.map(|marks| rules.write(|column, row| marks[place(column, row)], None));
    Error::position(format!("its numbers could make it {one} or {other}; write it with X, O and dots"))
}

fn readings(
    rules: GridRules,
    text: &str,
    turn: Option<Player>,
) -> Result<(Vec<alphabet::Reading>, Option<Player>), Error> {
    let (text, phrase) = take_turn_phrase(text);
    let columns = usize::from(rules.columns);
    let name = |name: String| {
        read_player(PLAYERS, &name).ok_or_else(|| Error::position(format!("{} is not X or O", quoted(&name))))
    };
    let cells_of = |text| layout::cells(text, columns, rules.rows.into());
    // A last lone x or o is a cell if the grid needs it, and otherwise the turn.
    let (cells, ending) = cells_of(&text).map(|cells| (cells, None)).or_else(|error| {
        let ending = text.trim_end().rsplit_once(char::is_whitespace);
        ending.and_then(|(grid, word)| Some((cells_of(grid).ok()?, Some(read_player(PLAYERS, word)?)))).ok_or(error)
    })?;
    let turns = [turn, phrase.map(name).transpose()?, ending];
    if Player::BOTH.iter().all(|&player| turns.contains(&Some(player))) {
        return Err(Error::position("the turn is given to both X and O"));
    }
    let upwards = |reading: alphabet::Reading| reading.rchunks(columns).flatten().copied().collect();
    Ok((alphabet::readings(&cells, columns)?.into_iter().map(upwards).collect(), turns.into_iter().flatten().next()))
}
