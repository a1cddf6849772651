//! Tells the rows of a drawn grid from its rules and its labels.

use super::Size;
use super::alphabet::is_blank;
use super::row::{BARS, SEPARATORS, is_padding, plainly};
use crate::text::{QUOTES, is_empty_row};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Naming {
    /// Letters from a, or rows from 1 at the bottom.
    Ours,
    FromZero,
    FromOne,
    Other,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Labels {
    pub columns: Option<Naming>,
    pub rows: Option<Naming>,
}

fn ink(line: &str) -> String {
    line.chars().filter(|&c| !is_padding(c)).collect()
}

fn is_drawing(c: char) -> bool {
    "-+=|:~_".contains(c) || ('─'..='╿').contains(&c)
}

/// Whether a line has no mark and no label.
fn is_bare(line: &str) -> bool {
    ink(line).chars().all(|c| is_drawing(c) || is_blank(c) || c == '*')
}

/// Blank lines, and rules between rows.
pub(super) fn is_rule(line: &str, size: Size) -> bool {
    let ink = ink(line);
    let is_long = ['-', '_', '~'].iter().any(|&dash| ink.matches(dash).count() > size.columns) || ink.contains("---|");
    let has_joints = ink.contains(['+', '=', '─', '━', '═']);
    (ink.is_empty() && !line.contains('\t')) || (ink.chars().all(is_drawing) && (has_joints || is_long))
}

/// How a line names the columns, if it does.
pub(super) fn column_naming(line: &str, columns: usize) -> Option<Naming> {
    let labels = ink(line).to_ascii_lowercase().replace(BARS, "").replace(SEPARATORS, "").replace('🔟', "10");
    let counts_from = |first: usize| {
        let spellings: [fn(usize) -> String; 3] = [|n| n.to_string(), |n| (n % 10).to_string(), |n| format!("{n:02}")];
        spellings.iter().any(|spell| (first..first + columns).map(spell).collect::<String>() == labels)
    };
    match labels.chars().next()? {
        'a' if labels.chars().eq(('a'..='z').take(columns)) => Some(Naming::Ours),
        'a' if labels.starts_with("abc") && labels.chars().all(char::is_alphabetic) => Some(Naming::Other),
        '0' if counts_from(0) => Some(Naming::FromZero),
        '0' | '1' if counts_from(1) => Some(Naming::FromOne),
        _ => None,
    }
}

/// The lines without those that name the columns. Numbers go only if `drops_numbers`, since they could be a row.
pub(super) fn without_column_labels<'a>(
    lines: &[&'a str],
    size: Size,
    drops_numbers: bool,
) -> (Vec<&'a str>, Option<Naming>) {
    let inked: Vec<usize> = (0..lines.len()).filter(|&at| !is_rule(lines[at], size)).collect();
    let mut kept = Vec::new();
    let mut found = None;
    for (at, line) in lines.iter().enumerate() {
        let is_outer = [inked.first(), inked.last()].contains(&Some(&at));
        match column_naming(line, size.columns) {
            Some(Naming::FromZero | Naming::FromOne) if !drops_numbers || !is_outer => kept.push(*line),
            Some(naming) => found = Some(naming),
            None => kept.push(*line),
        }
    }
    (kept, found)
}

/// The lines that are no rules.
pub(super) fn unruled<'a>(lines: &[&'a str], size: Size) -> Vec<&'a str> {
    let lines: Vec<&str> = lines.iter().copied().filter(|line| !is_rule(line, size)).collect();
    // A spreadsheet's empty rows are the grid's if it needs just those.
    let filled: Vec<&str> = lines.iter().copied().filter(|line| !is_empty_row(line)).collect();
    let has_flat_grid = filled.iter().any(|line| size.rows > 1 && plainly(line, size.columns).len() >= size.area());
    if lines.len() != size.rows || has_flat_grid { filled } else { lines }
}

/// Each way to pick as many lines as the board has rows.
pub(super) fn choices<'a>(lines: &[&'a str], size: Size) -> Vec<Vec<&'a str>> {
    let keep = |is_row: &dyn Fn(&str) -> bool| lines.iter().copied().filter(|line| is_row(line)).collect::<Vec<&str>>();
    let is_blank_row = |line: &str| {
        let ink = ink(line);
        // Dashes may join the points, or be them.
        let has_points_besides = |drawing: &str| {
            let points = ink.chars().filter(|&c| !drawing.contains(c) && !BARS.contains(&c));
            points.clone().count() == size.columns && points.clone().all(is_blank)
        };
        has_points_besides("-─━")
            || has_points_besides("")
            || (ink.contains("_|_") && ink.chars().all(|c| "_|".contains(c)))
    };
    let is_bars = |line: &str| ink(line).chars().all(|c| BARS.contains(&c));
    // Tall cells have one line with marks between two rules, or none.
    let bands = lines.split(|line| is_rule(line, size)).filter(|band| !band.is_empty());
    let tall = bands.flat_map(|band| {
        let marked: Vec<&str> = band.iter().copied().filter(|line| !is_bars(line)).collect();
        if marked.is_empty() { vec![band[0]] } else { marked }
    });
    // Markdown wants a heading above the first rule, and it may be left blank.
    let has_heading = lines.len() == size.rows + 2 && is_bars(lines[0]) && lines[1].contains("---");
    let mut choices = vec![
        unruled(lines, size),
        keep(&|line| !is_rule(line, size) || is_blank_row(line)),
        keep(&|line| (!is_rule(line, size) && !is_bars(line)) || is_blank_row(line)),
        tall.collect(),
        keep(&|line| !is_bare(line)),
        if has_heading { lines[2..].to_vec() } else { Vec::new() },
    ];
    choices.retain(|rows| rows.len() == size.rows);
    choices.dedup();
    choices
}

/// The lines without the names of their rows, if each has one at that end and they run on.
pub(super) fn without_row_labels<'a>(lines: &[&'a str], from_end: bool) -> Option<(Vec<&'a str>, Naming)> {
    let is_gap = |c: char| !c.is_ascii_alphanumeric() && !QUOTES.contains(&c);
    let split = |line: &&'a str| {
        let is_margin = |c: char| c.is_whitespace() || BARS.contains(&c);
        let line = if from_end { line.trim_end_matches(is_margin) } else { line.trim_start_matches(is_margin) };
        let label = if from_end { line.rsplit(is_gap).next()? } else { line.split(is_gap).next()? };
        let rest = if from_end { &line[..line.len() - label.len()] } else { &line[label.len()..] };
        let letter = label.parse::<char>().ok().filter(char::is_ascii_alphabetic).map(|letter| letter as i32);
        Some((label.trim_matches(QUOTES).parse::<u8>().ok().map(i32::from).or(letter)?, rest))
    };
    let (labels, mut rests): (Vec<i32>, Vec<&str>) = lines.iter().map(split).collect::<Option<_>>()?;
    for sign in [": ", ") ", ". ", ":", ")", ",", ";", "\t"] {
        let stripped =
            rests.iter().map(|rest| rest.strip_prefix(sign).filter(|_| !from_end)).collect::<Option<Vec<&str>>>();
        if let Some(stripped) = stripped {
            rests = stripped;
            break;
        }
    }
    let runs_on = |step: i32| labels.windows(2).all(|pair| pair[1] - pair[0] == step);
    let naming = if runs_on(-1) && labels.last() == Some(&1) { Naming::Ours } else { Naming::Other };
    ((runs_on(1) || runs_on(-1)) && (labels.len() > 1 || labels == [1])).then_some((rests, naming))
}
