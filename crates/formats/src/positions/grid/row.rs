//! The ways to cut the lines of a drawn grid into cells.

use super::alphabet::{is_blank, is_sign, read_number, read_word};
use crate::literal::{CLOSING, OPENING};
use crate::text::{QUOTES, is_plain_word};

pub(super) const BARS: [char; 5] = ['|', '│', '┃', '║', '¦'];
pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];
const MOST_PITCH: usize = 4;

pub(super) type Rows<'a> = Vec<Vec<&'a str>>;

/// Gives the rows of all the lines, if they are drawn in its way. It is told how many columns there are.
type Cut = for<'a> fn(&[&'a str], usize) -> Option<Rows<'a>>;

pub(super) const CUTS: [Cut; 5] = [
    |lines, columns| Some(lines.iter().map(|line| plainly(line, columns)).collect()),
    at_bars,
    by_pitch,
    at_brackets,
    as_points,
];

pub(super) fn is_padding(c: char) -> bool {
    // The last two follow emoji and keycaps, and draw nothing of their own.
    c.is_whitespace()
        || QUOTES.contains(&c)
        || OPENING.contains(&c)
        || CLOSING.contains(&c)
        || ['\u{fe0f}', '\u{20e3}'].contains(&c)
}

fn signs(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true).filter(|cell| !cell.chars().all(is_padding))
}

/// By bars, separators, quotes or spaces, whichever the line has; and where a field has several signs, by the sign.
pub(super) fn plainly(line: &str, columns: usize) -> Vec<&str> {
    let has_bars = line.contains(BARS);
    let mut fields: Vec<&str> = match (has_bars, line.contains(SEPARATORS)) {
        (true, _) => line.split(BARS).collect(),
        (_, true) => line.split(SEPARATORS).collect(),
        // Between quotes even a blank is a cell.
        _ if line.matches(QUOTES).count() > 2 => line.split(QUOTES).skip(1).step_by(2).collect(),
        _ => line.split_whitespace().filter(|word| !word.chars().all(is_padding)).collect(),
    };
    for field in &mut fields {
        *field = field.trim_matches(is_padding);
    }
    if let ["", inside @ .., ""] = &fields[..]
        && has_bars
        && !inside.is_empty()
        && (fields.len() != columns || signs(inside[0]).count() > 1)
    {
        fields = inside.to_vec();
    }
    // Spreadsheets fill a row up with separators.
    let is_cell = |field: &&str| read_word(field).is_some() || (field.len() <= 4 && !is_plain_word(field));
    let is_full = |fields: &[&str]| fields.len().is_multiple_of(columns) && fields.iter().all(is_cell);
    while fields.len() > 1
        && fields.last() == Some(&"")
        && !is_full(&fields)
        && (fields.len() > columns || fields[0].len() > 1)
    {
        fields.pop();
    }
    let is_spaced = fields.len() >= columns && columns > 1;
    let mut cells = Vec::new();
    for field in fields {
        let is_whole = field.is_empty() || read_word(field).is_some() || is_plain_word(field);
        if is_whole || (is_spaced && read_number(field).is_some() && (field.len() <= 3 || field.contains('.'))) {
            cells.push(field);
        } else if field.split_whitespace().any(|word| read_word(word).is_some()) {
            cells.extend(field.split_whitespace());
        } else {
            cells.extend(signs(field));
        }
    }
    cells
}

/// A cell between each two bars, single or doubled, with a frame on either side or on both.
fn at_bars<'a>(lines: &[&'a str], columns: usize) -> Option<Rows<'a>> {
    let fields = |line: &&'a str| {
        let all: Vec<&str> = line.split(BARS).collect();
        let is_kept = |&(at, field): &(usize, &&str)| !field.is_empty() || at == 0 || at + 1 == all.len();
        all.iter().enumerate().filter(is_kept).map(|(_, field)| *field).collect()
    };
    let rows: Rows = lines.iter().map(fields).collect();
    let count = rows.first()?.len();
    if count < 2 || rows.iter().any(|row| row.len() != count) {
        return None;
    }
    let is_blank_at = |at: usize| rows.iter().all(|row| row[at].trim().is_empty());
    // A first cell that is blank all the way down is as wide as the others, and the gap before a frame is not.
    let is_narrow = || rows.iter().all(|row| row[0].len() < row[1].len().max(2) || row[0].len() < 3);
    let first = match (count.checked_sub(columns)?, is_blank_at(0), is_blank_at(count - 1)) {
        (0, ..) | (1, false, true) => 0,
        (1, true, false) | (2, true, true) => 1,
        (1, true, true) if rows.iter().all(|row| row[count - 1].len() > 1) && is_narrow() => 1,
        (1, true, true) if rows.iter().all(|row| row[0].len() > 1) && !is_narrow() => 0,
        _ => return None,
    };
    // Underscores may draw the rule on the same line.
    let cell = |field: &&'a str| field.trim_matches(|c| is_padding(c) || c == '_');
    Some(rows.iter().map(|row| row[first..first + columns].iter().map(cell).collect()).collect())
}

/// Between the two bars of a frame, a cell every so many characters, where a space is an empty one.
fn by_pitch<'a>(lines: &[&'a str], columns: usize) -> Option<Rows<'a>> {
    let inside = |line: &&'a str| {
        Some(line.trim().strip_prefix(BARS)?.strip_suffix(BARS)?).filter(|inside| !inside.contains(BARS))
    };
    let insides: Vec<&str> = lines.iter().map(inside).collect::<Option<_>>()?;
    let width = insides.first()?.chars().count();
    let pitch = (1..=MOST_PITCH).find(|&pitch| width.abs_diff(pitch * columns) <= usize::from(pitch > 1))?;
    let mut offset = None;
    let mut row = |inside: &&'a str| {
        let mut cells = vec![""; columns];
        for (at, sign) in inside.split_inclusive(|_| true).enumerate().filter(|(_, sign)| *sign != " ") {
            *cells.get_mut(at / pitch).filter(|_| *offset.get_or_insert(at % pitch) == at % pitch)? = sign;
        }
        (inside.chars().count() == width).then_some(cells)
    };
    insides.iter().map(&mut row).collect()
}

/// `[X][ ][O]`.
fn at_brackets<'a>(lines: &[&'a str], _columns: usize) -> Option<Rows<'a>> {
    let cell = |field: &'a str| Some(field.trim_start().strip_prefix(OPENING)?.trim_matches(is_padding));
    lines.iter().map(|line| line.trim_end().split_terminator(CLOSING).map(cell).collect()).collect()
}

/// `┼─●─┼` or `+-X-+`: the stones stand on lines.
fn as_points<'a>(lines: &[&'a str], _columns: usize) -> Option<Rows<'a>> {
    let points = |line: &&'a str| signs(line).filter(|sign| !["-", "─", "━"].contains(sign)).collect::<Vec<&str>>();
    let rows: Rows = lines.iter().map(points).collect();
    let is_point = |sign: &&str| sign.chars().all(|c| c != '.' && is_blank(c));
    (rows.iter().flatten().any(is_point) && rows.iter().flatten().all(|sign| is_sign(sign))).then_some(rows)
}
