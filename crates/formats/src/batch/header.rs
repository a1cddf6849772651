//! A table's header: which columns have the position, its turn and its rules.

use plytree_core::Error;
use plytree_core::error::quoted;
use plytree_core::words::{join_with, plural};
use plytree_games::catalog::Kind;

use super::{Batch, fields, scores};
use crate::positions::{LABELS, piles};
use crate::text::{squeezed, words};
use crate::turn;

const POSITIONS: [&str; 9] =
    ["pos", "state", "boardstate", "sequence", "movelist", "movesequence", "cells", "link", "url"];
const TURNS: [&str; 19] = [
    "turn",
    "tomove",
    "toplay",
    "sidetomove",
    "mover",
    "next",
    "nextplayer",
    "currentplayer",
    "whoseturn",
    "whosturn",
    "whomoves",
    "whosemove",
    "whoplays",
    "playertomove",
    "nexttomove",
    "nextturn",
    "currentturn",
    "onmove",
    "activeplayer",
];
/// These may hold people's names too.
const SIDES: [&str; 2] = ["player", "side"];
/// Nim's `--take 1,2,3` as its greatest count.
const MOST_TAKEN: [&str; 5] = ["maxtake", "takemax", "maxremove", "maxmove", "maxperturn"];
/// The last of these may stand beside a position's name with only a space between.
const OTHERS: [&str; 19] = [
    "", "index", "no", "number", "name", "student", "label", "winner", "outcome", "note", "notes", "remarks",
    "comment", "date", "id", "class", "result", "score", "value",
];
const PLAINEST_OTHERS: usize = 5;
const FEWEST_CELLS: usize = 9;
const MOST_COLUMNS: usize = 1000;

pub(super) struct Header {
    separator: u8,
    names: Vec<String>,
    /// The sets of columns that may each be a position, with the columns in the position's order.
    candidates: Vec<Vec<usize>>,
    /// Where cells are named as `a1` is, how many make a row.
    width: Option<usize>,
    /// No name says where the position is: it is in the columns that no name says are something else.
    is_by_default: bool,
}

fn is_position(name: &str) -> bool {
    name != "game" && (LABELS.concat().contains(&name) || POSITIONS.contains(&name))
}

fn is_rule(name: &str) -> bool {
    ["size", "exact", "renju"].contains(&name) || piles::RULES.contains(&name) || MOST_TAKEN.contains(&name)
}

impl Header {
    /// `None` if no name in the line says what its column is.
    pub fn read(line: &str) -> Option<Header> {
        let is_plain = |name: &str| is_position(name) || OTHERS[OTHERS.len() - PLAINEST_OTHERS..].contains(&name);
        let is_spaced =
            !line.contains([',', ';', '\t', '|']) && line.split_whitespace().all(|name| is_plain(&squeezed(name)));
        let separator = if is_spaced { b' ' } else { fields::separator_in(line) };
        let mut names = Some(fields::split(line, separator)).filter(|names| names.len() <= MOST_COLUMNS)?;
        while names.pop_if(|name| name.is_empty()).is_some() {}
        let keys: Vec<String> = names.iter().map(|name| squeezed(name)).collect();
        let columns =
            |test: &dyn Fn(&str) -> bool| (0..keys.len()).filter(|&at| test(&keys[at])).collect::<Vec<usize>>();
        let (family, width) =
            by_coordinates(&keys).map_or_else(|| (by_order(&names), None), |(cells, width)| (Some(cells), Some(width)));
        let mut candidates: Vec<Vec<usize>> =
            columns(&is_position).into_iter().map(|at| vec![at]).chain(family).collect();
        let is_by_default = candidates.is_empty();
        let is_other = |name: &str| OTHERS.contains(&name) || TURNS.contains(&name) || is_rule(name);
        if is_by_default {
            let has_data = names.iter().any(|name| name.parse::<f64>().is_ok());
            let is_header = keys.len() > 1 && !has_data && keys.iter().any(|name| !name.is_empty() && is_other(name));
            candidates.push(is_header.then(|| columns(&|name| !is_other(name)))?);
        }
        Some(Header { separator, names, candidates, width, is_by_default })
    }

    /// Such as `Board` or `Notes, 3 May`, above the true header.
    pub fn could_be_title(&self) -> bool {
        self.names.len() == 1 || self.is_by_default
    }

    /// For a table that has other columns too.
    pub fn summary(&self, has_scores: bool) -> Option<String> {
        let is_score = |at: usize| has_scores && squeezed(&self.names[at]) == "score";
        let is_used = |at: &usize| self.candidates.concat().contains(at) || self.says_more(*at) || is_score(*at);
        let unused = (0..self.names.len()).filter(|at| !is_used(at) && !self.names[*at].is_empty());
        let said = |name: &String| match SIDES.contains(&squeezed(name).as_str()) && !has_scores {
            true => format!("{} (unless it names the side to move)", quoted(name)),
            false => quoted(name),
        };
        let unused: Vec<String> = unused.map(|at| said(&self.names[at])).collect();
        let noun = if unused.len() == 1 { "column" } else { "columns" };
        (!unused.is_empty()).then(|| format!("Passed over the {noun} {}.", join_with(&unused, "and")))
    }

    fn says_more(&self, column: usize) -> bool {
        let name = squeezed(&self.names[column]);
        TURNS.contains(&name.as_str()) || is_rule(&name)
    }

    pub fn fits(&self, row: &str) -> bool {
        let fields = fields::split(row, self.separator);
        fields.len() >= self.names.len() && fields[self.names.len()..].iter().all(String::is_empty)
    }

    /// `None` if the header says nothing of a row of this shape.
    pub fn position_in(&self, row: &str, batch: &Batch) -> Option<Result<String, Error>> {
        let mut fields = fields::split(row, self.separator);
        let is_loose = self.separator == b' ' || self.is_by_default;
        if self.names.len() == 1 || (is_loose && !self.fits(row)) {
            return None;
        } else if fields.len() < self.names.len() && !row.matches('"').count().is_multiple_of(2) {
            return Some(Err(Error::position("a quote opens a field, and nothing closes it")));
        } else if fields.iter().skip(self.names.len()).any(|field| !field.is_empty()) {
            let (found, named) = (plural(fields.len(), "field"), self.names.len());
            return Some(Err(Error::position(format!(
                "the row has {found} and the header {named}; quote a field that has the separator in it"
            ))));
        }
        fields.resize(self.names.len(), String::new());
        Some(self.read_fields(&fields, batch))
    }

    fn read_fields(&self, fields: &[String], batch: &Batch) -> Result<String, Error> {
        let cells = |columns: &[usize]| columns.iter().map(|&at| fields[at].clone()).collect::<Vec<String>>();
        // Beside another, a column such as "moves" or "position" may be only a count.
        let is_long = |columns: &&Vec<usize>| self.candidates.len() == 1 || cells(columns).concat().len() > 2;
        let name = |columns: &[usize]| columns.first().map_or_else(String::new, |&at| quoted(&self.names[at]));
        let columns = match self.candidates.iter().filter(is_long).collect::<Vec<&Vec<usize>>>()[..] {
            [only] if !only.is_empty() => only,
            [one, other, ..] => {
                return Err(Error::position(format!(
                    "the columns {} and {} could each be the position; rename one",
                    name(one),
                    name(other)
                )));
            }
            _ => return Err(Error::position("no column is plainly the position; name just that one \"position\"")),
        };
        let cells = cells(columns);
        if let Some(error) = cells.iter().find(|cell| cell.starts_with('#') && !cell.starts_with("#game=")) {
            return Err(Error::position(format!("{} is no part of a position", quoted(error))));
        } else if cells.iter().all(String::is_empty) {
            return Err(Error::position(format!("the column {} is empty", name(columns))));
        }
        let position = match self.width {
            Some(width) => format!("{:?}", cells.chunks(width).collect::<Vec<&[String]>>()),
            None if self.is_by_default && !batch.reads(&cells.join(",")) => {
                batch.by_content(&cells).unwrap_or_else(|| cells.join(","))
            }
            None => cells.join(","),
        };
        let (mut above, mut below) = (String::new(), String::new());
        for (name, field) in
            self.names.iter().map(|name| squeezed(name)).zip(fields).filter(|(_, field)| !field.is_empty())
        {
            let turn = format!("\n{field} to move");
            match name.as_str() {
                "game" if Kind::named(field).is_ok() => above = format!("{field}\n"),
                name if MOST_TAKEN.contains(&name)
                    && let Ok(most @ 1..=1000) = field.parse::<u16>() =>
                {
                    let counts: Vec<String> = (1..=most).map(|count| count.to_string()).collect();
                    below += &format!("\n--take={}", counts.join(","));
                }
                name if is_rule(name) => below += &format!("\n--{name}={}", field.to_lowercase().replace(' ', "")),
                _ if batch.has_scores => {}
                name if SIDES.contains(&name) && turn::read(&turn).is_some() => below += &turn,
                "turn" => below += &format!("\nTurn: {field}"),
                name if TURNS.contains(&name) => below += &turn,
                _ => {}
            }
        }
        match batch.has_scores {
            true if !below.is_empty() => {
                Err(Error::position("--format score takes its rules from the flags, and not from a column"))
            }
            true => scores::moves_in_field(&position),
            false => Ok(format!("{above}{position}{below}")),
        }
    }
}

/// Columns named `a1` to `g6`, from the top row down, and how many make a row.
fn by_coordinates(names: &[String]) -> Option<(Vec<usize>, usize)> {
    let cell = |name: &String| {
        Some((*name.as_bytes().first().filter(|c| c.is_ascii_lowercase())?, name[1..].parse::<u8>().ok()?))
    };
    /// A column's place in the table, and the letter and number of its cell.
    type Named = (usize, (u8, u8));
    let mut cells: Vec<Named> = names.iter().enumerate().filter_map(|(at, name)| Some((at, cell(name)?))).collect();
    // A game's moves name cells too, but in no order.
    type Order = fn(&Named) -> (i16, i16);
    let keys: [Order; 3] = [
        |&(_, (column, row))| (column.into(), row.into()),
        |&(_, (column, row))| (row.into(), column.into()),
        |&(_, (column, row))| (-i16::from(row), column.into()),
    ];
    let is_in_order = keys.iter().any(|key| cells.is_sorted_by_key(key) || cells.iter().rev().is_sorted_by_key(key));
    cells.sort_by_key(keys[2]);
    let width = cells.iter().filter(|(_, (_, row))| *row == cells[0].1.1).count();
    let is_board = cells.len() >= FEWEST_CELLS && width > 1 && width < cells.len() && cells[0].1.0 == b'a';
    (is_board && is_in_order).then(|| (cells.into_iter().map(|(at, _)| at).collect(), width))
}

/// The largest family of columns whose names give their order: `V1`, `pile 2`, `r0c1`, `TL` or `A`.
fn by_order(names: &[String]) -> Option<Vec<usize>> {
    let places: Vec<Option<(String, Vec<usize>)>> = names.iter().map(|name| place(name)).collect();
    let family = |stem: &str| {
        let members = places
            .iter()
            .enumerate()
            .filter_map(|(at, place)| Some((&place.as_ref().filter(|(known, _)| known == stem)?.1, at)));
        let mut members: Vec<(&Vec<usize>, usize)> = members.collect();
        let is_in_order = members.is_sorted() || members.iter().rev().is_sorted();
        members.sort();
        let is_short = stem.len() < 3 && !["v", "p", "h", "m", "@"].contains(&stem);
        let is_distinct = members.windows(2).all(|pair| pair[0].0 != pair[1].0);
        let begins = members[0].0[0] <= 1 || members[0].0[0] == 11;
        let runs_on = stem != "@" || members.iter().zip(0..).all(|((place, _), due)| place[0] == due);
        let is_family = members.len() >= if is_short { FEWEST_CELLS } else { 2 }
            && is_distinct
            && begins
            && runs_on
            && (is_in_order || !stem.is_empty());
        (is_family && (stem.is_empty() || !OTHERS.contains(&stem)) && stem != "player")
            .then(|| members.into_iter().map(|(_, at)| at).collect::<Vec<usize>>())
    };
    places.iter().flatten().filter_map(|(stem, _)| family(stem)).max_by_key(Vec::len)
}

/// A name's family, and its place there.
fn place(name: &str) -> Option<(String, Vec<usize>)> {
    if !name.chars().all(|c| c.is_alphanumeric() || " _-()[],".contains(c)) {
        return None;
    }
    let key = squeezed(name);
    let third = |text: &str, names: [&[&str]; 3]| {
        (0..3).find_map(|at| Some((at, names[at].iter().find_map(|name| text.strip_prefix(name))?.to_owned())))
    };
    let middle: &[&str] = &["middle", "center", "centre", "mid", "m", "c"];
    let square =
        third(key.trim_end_matches("square"), [&["top", "t"], middle, &["bottom", "b"]]).and_then(|(row, rest)| {
            let column = if rest.is_empty() && key.len() > 3 {
                Some((1, rest))
            } else {
                third(&rest, [&["left", "l"], middle, &["right", "r"]])
            };
            column.filter(|(_, rest)| rest.is_empty()).map(|(column, _)| vec![row, column])
        });
    let (numbers, letters): (Vec<String>, Vec<String>) =
        words(name).into_iter().partition(|word| word.parse::<usize>().is_ok());
    let mut numbers: Vec<usize> = numbers.iter().filter_map(|number| number.parse().ok()).collect();
    if numbers.len() == 2 && letters.len() == 2 && letters[0].starts_with(['c', 'x']) {
        numbers.reverse();
    }
    match (square, key.as_bytes()) {
        (Some(square), _) => Some(("square".to_owned(), square)),
        (_, &[letter @ b'a'..=b'z']) => Some(("@".to_owned(), vec![usize::from(letter - b'a')])),
        _ => (!numbers.is_empty()).then(|| (letters.concat(), numbers)),
    }
}
