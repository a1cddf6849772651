//! What the cells of a grid may mean. Each side has one sign and the empty cell one, and any other is refused.

use std::collections::BTreeMap;

use plytree_core::error::quoted;
use plytree_core::words::join_with;
use plytree_core::{Error, Player};

use super::Marks;
use crate::tokens::signs::{ALPHABETS, is_blank, may_be_blank, number, sign};

/// How far from the edge a big board has its star points.
const STAR_MARGIN: usize = 3;

pub(super) struct Meaning {
    /// In their written order.
    pub marks: Marks,
    pub black: Player,
    /// Which sign was taken for which side, unless they are X and O.
    pub legend: Option<String>,
}

/// At least one, the likeliest first.
pub(super) fn meanings(cells: &[String], columns: usize) -> Result<Vec<Meaning>, Error> {
    let mut found: Vec<Meaning> = Vec::new();
    let mut likeliest: Option<Misfit> = None;
    for signs in spellings(cells, columns) {
        let mut counts: BTreeMap<char, usize> = BTreeMap::new();
        for &sign in signs.iter().flatten() {
            *counts.entry(sign).or_default() += 1;
        }
        let has_red = counts.contains_key(&'r') || counts.contains_key(&'🔴');
        // Black alone has begun the game.
        let is_possible = |alphabet: &[&str; 2]| !alphabet[1].contains('b') || has_red || counts.contains_key(&'🔵');
        for alphabet in ALPHABETS.into_iter().filter(is_possible) {
            match marks(&signs, &counts, alphabet) {
                Ok(marks) if found.iter().any(|known| known.marks == marks) => {}
                Ok(marks) => {
                    let black = if has_red { Player::Second } else { Player::First };
                    found.push(Meaning { legend: legend(cells, &marks), marks, black });
                }
                Err(misfit)
                    if likeliest
                        .as_ref()
                        .is_some_and(|known| (known.count, misfit.place) <= (misfit.count, known.place)) => {}
                Err(misfit) => likeliest = Some(misfit),
            }
        }
    }
    // On a full board O could be the empty cell, but X and O side by side are the two players.
    if found.first().is_some_and(|plain| {
        plain.legend.is_none() && Player::BOTH.map(Some).iter().all(|side| plain.marks.contains(side))
    }) {
        found.truncate(1);
    }
    let Some(Misfit { place, beside, .. }) = likeliest.filter(|_| found.is_empty()) else { return Ok(found) };
    let shown = |place: usize| if cells[place].is_empty() { "a space".to_owned() } else { quoted(&cells[place]) };
    let cause = match beside {
        Some((other, role)) => format!("is a second sign for {role}, beside {}; write X, O and dots", shown(other)),
        None => "is not X, O or a dot for an empty cell".to_owned(),
    };
    let (row, column) = (place / columns + 1, place % columns + 1);
    Err(Error::position(format!("row {row} from the top, column {column}: {} {cause}", shown(place))))
}

/// The signs as they stand, and with a dot for each number if all are those of their own cells.
fn spellings(cells: &[String], columns: usize) -> Vec<Vec<Option<char>>> {
    let mut signs: Vec<Option<char>> = cells.iter().map(|cell| sign(cell)).collect();
    merge_drawn_blanks(&mut signs, columns);
    let mut all = vec![signs.clone()];
    if !cells.iter().any(|cell| number(cell).is_some()) || signs.iter().flatten().any(|&sign| is_blank(sign)) {
        return all;
    }
    let from_below = |place: usize| cells.len() - (place / columns + 1) * columns + place % columns;
    // From 0, from 1, or as on a number pad.
    let numberings: [&dyn Fn(usize) -> usize; 3] = [&|place| place, &|place| place + 1, &|place| from_below(place) + 1];
    for numbering in numberings {
        let numbered = |place: usize| match number(&cells[place]) {
            Some(number) => (number as usize == numbering(place)).then_some('.'),
            None => signs[place],
        };
        all.push((0..cells.len()).map(numbered).collect());
    }
    all.dedup();
    all
}

/// Underscores may rule all but the last row, and `+` may mark a big board's star points.
fn merge_drawn_blanks(signs: &mut [Option<char>], columns: usize) {
    let (upper, last) = signs.split_at(signs.len() - columns);
    let is_ruled = !upper.contains(&Some(' ')) && !last.contains(&Some('_'));
    let far = columns.saturating_sub(STAR_MARGIN + 1);
    let is_big = far > 2 * STAR_MARGIN && signs.len() == columns * columns && signs.contains(&Some('.'));
    let has_stars = is_big
        && [STAR_MARGIN, far]
            .iter()
            .all(|row| [STAR_MARGIN, far].iter().all(|column| signs[row * columns + column] != Some('.')));
    for (place, sign) in signs.iter_mut().enumerate() {
        let is_star =
            [place / columns, place % columns].iter().all(|line| [STAR_MARGIN, columns / 2, far].contains(line));
        if *sign == Some('_') && is_ruled {
            *sign = Some(' ');
        } else if *sign == Some('+') && has_stars && is_star {
            *sign = Some('.');
        }
    }
}

/// The first cell that an alphabet has no place for.
struct Misfit {
    place: usize,
    /// A cell whose sign already stands for what this one could, and what that is.
    beside: Option<(usize, &'static str)>,
    /// Of all such cells.
    count: usize,
}

/// Where several signs could be one side's or the empty cell's, the commonest is.
fn marks(signs: &[Option<char>], counts: &BTreeMap<char, usize>, alphabet: [&str; 2]) -> Result<Marks, Misfit> {
    let commonest = |is_fit: &dyn Fn(char) -> bool| {
        counts.keys().copied().filter(|&sign| is_fit(sign)).max_by_key(|sign| counts[sign])
    };
    let sides = alphabet.map(|known| commonest(&|sign| known.contains(sign)));
    let is_free_blank = |sign: char| may_be_blank(sign) && !sides.contains(&Some(sign));
    let roles = [sides[0], sides[1], commonest(&is_blank).or(commonest(&is_free_blank))];
    let role_of = |sign: &Option<char>| roles.iter().position(|role| role.is_some() && role == sign);
    let Some(place) = signs.iter().position(|sign| role_of(sign).is_none()) else {
        return Ok(signs.iter().filter_map(role_of).map(|role| Player::BOTH.get(role).copied()).collect());
    };
    let beside = signs[place].and_then(|sign| {
        let could_be = [alphabet[0].contains(sign), alphabet[1].contains(sign), is_free_blank(sign)];
        let role = could_be.iter().rposition(|&could| could)?;
        Some((signs.iter().position(|sign| sign.is_some() && *sign == roles[role])?, ["X", "O", "an empty cell"][role]))
    });
    Err(Misfit { place, beside, count: signs.iter().filter(|sign| role_of(sign).is_none()).count() })
}

fn legend(cells: &[String], marks: &[Option<Player>]) -> Option<String> {
    let roles = [(Some(Player::First), "X", "x×✕✖❌"), (Some(Player::Second), "O", "o⭕"), (None, "empty", "")];
    let mut parts = Vec::new();
    for (mark, name, plain) in roles {
        let Some(cell) = marks.iter().position(|&known| known == mark).map(|place| &cells[place]) else { continue };
        let sign = sign(cell).unwrap_or(' ');
        let is_obvious = if mark.is_some() { plain.contains(sign) } else { !"o○⚪⚫🔵*".contains(sign) };
        if !is_obvious {
            // Not every font has the discs.
            let colours = [("🔴", "red"), ("🟡", "yellow"), ("🔵", "blue"), ("⚫●", "black"), ("⚪○", "white")];
            let colour = colours.iter().find(|(signs, _)| signs.contains(sign)).map(|(_, colour)| (*colour).to_owned());
            parts.push(format!("{} as {name}", colour.unwrap_or_else(|| quoted(cell))));
        }
    }
    (!parts.is_empty()).then(|| format!("Read {}.", join_with(&parts, "and")))
}
