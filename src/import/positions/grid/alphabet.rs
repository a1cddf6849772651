//! What the cells of a grid may mean. A number means nothing alone, so there can be several readings.

use crate::error::quoted;
use crate::{Error, Player};

/// Row by row from the top.
pub(super) type Reading = Vec<Option<Player>>;

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Mark(Option<Player>),
    Number(i16),
}

/// `Some(None)` is an empty cell. Red and black are X.
pub(in crate::import) fn read_mark(c: char) -> Option<Option<Player>> {
    match c {
        _ if "xX×✕✖❌●rR🔴".contains(c) => Some(Some(Player::First)),
        _ if "oO○⭕yY🟡".contains(c) => Some(Some(Player::Second)),
        _ if ".-_bB·–—⚪⚫⬜⬛🔵🟦◯".contains(c) => Some(None),
        _ => None,
    }
}

pub(super) fn is_word_for_empty(word: &str) -> bool {
    ["none", "null", "nil", "empty"].iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// NumPy prints whole numbers with a point.
pub(super) fn read_number(cell: &str) -> Option<i16> {
    cell.strip_suffix(".0").or(cell.strip_suffix('.')).unwrap_or(cell).parse().ok()
}

fn sign(cell: &str) -> Option<Sign> {
    if cell.is_empty() || is_word_for_empty(cell) {
        return Some(Sign::Mark(None));
    }
    cell.parse().ok().and_then(read_mark).map(Sign::Mark).or_else(|| read_number(cell).map(Sign::Number))
}

/// At least one, the likeliest first.
pub(super) fn readings(cells: &[&str], columns: usize) -> Result<Vec<Reading>, Error> {
    let refusal = |place: usize| {
        let row = place / columns + 1;
        let column = place % columns + 1;
        let cell = quoted(cells[place]);
        Error::position(format!(
            "row {row} from the top, column {column}: {cell} is not X, O or a dot for an empty cell"
        ))
    };
    let signs: Vec<Sign> =
        (0..cells.len()).map(|place| sign(cells[place]).ok_or_else(|| refusal(place))).collect::<Result<_, _>>()?;
    let has_letters = signs.iter().any(|sign| matches!(sign, Sign::Mark(Some(_))));
    let has_blanks = signs.contains(&Sign::Mark(None));
    // Where blanks have a sign of their own, no number stands for one.
    let blank = |is_blank: bool| (is_blank && !has_blanks).then_some(None);
    let from_below = |place: usize| cells.len() - (place / columns + 1) * columns + place % columns;
    let digit = |number: i16, second: i16| match number {
        0 => blank(true),
        _ if has_letters => None,
        1 => Some(Some(Player::First)),
        _ => (number == second).then_some(Some(Player::Second)),
    };
    type Meaning<'a> = &'a dyn Fn(usize, i16) -> Option<Option<Player>>;
    let meanings: [Meaning; 6] = [
        &|_, number| (number == 0).then_some(Some(Player::Second)),
        &|_, number| digit(number, 2),
        &|_, number| digit(number, -1),
        // An empty cell shows its own number: from 0, from 1, or as on a number pad.
        &|place, number| blank(number as usize == place),
        &|place, number| blank(number as usize == place + 1),
        &|place, number| blank(number as usize == from_below(place) + 1),
    ];
    let read = |meaning: Meaning| -> Result<Reading, usize> {
        let mark = |(place, sign): (usize, &Sign)| match *sign {
            Sign::Mark(mark) => Ok(mark),
            Sign::Number(number) => meaning(place, number).ok_or(place),
        };
        signs.iter().enumerate().map(mark).collect()
    };
    let (mut found, mut furthest) = (Vec::new(), 0);
    for reading in meanings.map(read) {
        match reading {
            Ok(reading) if !found.contains(&reading) => found.push(reading),
            Ok(_) => {}
            Err(place) => furthest = place.max(furthest),
        }
    }
    if found.is_empty() { Err(refusal(furthest)) } else { Ok(found) }
}
