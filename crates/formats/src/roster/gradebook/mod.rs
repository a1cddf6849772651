//! An export of Canvas, Moodle or Blackboard, given back with one column filled in and every other byte as it was.

mod column;
mod matching;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use column::Column;
use matching::Students;
use nanoserde::{DeJson, SerJson};
use plytree_core::Error;
use plytree_core::error::quoted;
use plytree_core::words::plural;

use super::columns::{Columns, name_in};
use super::details::heads_id;
use super::heading::{self, Heading};
use super::name::{composed, tidy};
use super::vocabulary::{holds, is_no_student};
use super::{Identity, at_most_a_class, on_line};
use crate::csv::{self, Row, Separator};
use crate::decode::Verbatim;

/// What the sites write in a cell that waits for a mark, and in one that is to have none.
const UNMARKED: [&str; 4] = ["", "-", "Needs Grading", "In Progress"];
const EXCUSED: [&str; 3] = ["EX", "Excused", "Exempt"];

/// What a student has earned.
#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct Earned {
    pub student: Identity,
    /// Of the points, from 0 to 1. An absent student has none, and still keeps a namesake from being guessed.
    pub share: Option<f64>,
}

pub struct Gradebook {
    file: Verbatim,
    heading: Heading,
    /// The heading's, and those below it.
    rows: Vec<PlacedRow>,
    /// By row. It has none for a row that is no student's.
    students: Vec<Option<Identity>>,
}

struct PlacedRow {
    row: Row,
    /// Where each field is in the text, with its quotes.
    spans: Vec<Range<usize>>,
}

pub struct Filled {
    pub content: Vec<u8>,
    /// Each mark that was not entered, or needs a look, in whole sentences.
    pub problems: Vec<String>,
    pub summary: String,
}

/// The first row, in a table that has IDs or addresses and no names.
fn heading_without_names(text: &str) -> Option<Heading> {
    let separator = Separator::commonest_in(text.lines().find(|line| !heading::is_decoration(line))?);
    let Row { line, fields } = heading::rows(text, separator).next()?;
    let knows_students = fields.iter().any(|cell| heads_id(cell) || cell.to_lowercase().contains("mail"));
    knows_students.then_some(Heading { separator, line, cells: fields })
}

impl Gradebook {
    pub fn read(bytes: &[u8]) -> Result<Gradebook, Error> {
        if bytes.starts_with(b"PK\x03\x04") {
            return Err(Error::file("it is a workbook or an archive; export the gradebook as CSV"));
        }
        let file = Verbatim::decode(bytes)?;
        let heading = Heading::find(&file.text, &[]).filter(|heading| heading.cells.len() > 1);
        let heading = heading.or_else(|| heading_without_names(&file.text));
        let heading = heading.ok_or_else(|| Error::file("it has no heading for the students' names, IDs or emails"))?;
        let placed = csv::placed_rows(&file.text, heading.separator).map(|(row, spans)| PlacedRow { row, spans });
        let is_of_table =
            |PlacedRow { row, .. }: &PlacedRow| row.line >= heading.line && !row.fields.concat().starts_with("```");
        let rows = at_most_a_class(placed.filter(is_of_table))?;
        if let Some(last) = rows.last()
            && last.spans.last().is_some_and(|span| csv::has_open_quote(&file.text[span.clone()]))
        {
            return Err(on_line(last.row.line, "a quotation mark is not closed"));
        }
        let is_too_wide = |row: &&Row| row.fields.iter().skip(heading.cells.len()).any(|field| !field.is_empty());
        if let Some(row) = rows.iter().map(|placed| &placed.row).find(is_too_wide) {
            return Err(on_line(row.line, "it has more cells than the heading"));
        }
        let students = students(&heading, &rows);
        if students.iter().all(Option::is_none) {
            return Err(Error::file("it has no students"));
        }
        Ok(Gradebook { file, heading, rows, students })
    }

    /// A mark is the student's share of the column's points, to two decimal places.
    pub fn fill(&self, column: &Column, earned: &[Earned]) -> Result<Filled, Error> {
        let mut problems = column.doubts.clone();
        let matched = Students::new(&self.students).rows_of(earned, &mut problems);
        let mut cells: Vec<Option<String>> = vec![None; self.rows.len()];
        for (&row, earned) in matched.iter().zip(earned) {
            let (Some(row), Some(share)) = (row, earned.share) else { continue };
            let mark = self.written(share * column.points);
            let old = column.place.map_or("", |place| self.cell(row, place));
            if EXCUSED.iter().any(|word| word.eq_ignore_ascii_case(old)) {
                problems.push(format!("Not entered: {} is excused.", earned.student.in_words()));
                continue;
            }
            if !UNMARKED.iter().any(|word| word.eq_ignore_ascii_case(old))
                && column::number(old) != column::number(&mark)
            {
                problems.push(format!("{} had {}, and now has {mark}.", earned.student.in_words(), quoted(old)));
            }
            cells[row] = Some(mark);
        }
        let filled = cells.iter().flatten().count();
        let students = plural(self.students.iter().flatten().count(), "student");
        let verb = if column.place.is_some() { "Filled in" } else { "Added" };
        let points = self.written(column.points);
        let summary = format!("{verb} \"{}\", out of {points}, for {filled} of {students}.", column.heading);

        if let Some(row) = self.points_row().filter(|_| column.stated_points.is_none()) {
            cells[row] = Some(points);
        }
        if column.place.is_none() {
            cells[0] = Some(column.heading.clone());
        }
        Ok(Filled { content: self.file.encode(&self.with_cells(column.place, &cells))?, problems, summary })
    }

    fn cell(&self, row: usize, column: usize) -> &str {
        self.rows[row].row.fields.get(column).map_or("", String::as_str)
    }

    /// With a comma, where the table's own numbers have one.
    fn written(&self, number: f64) -> String {
        let text = ((number * 100.0).round() / 100.0).to_string();
        if self.has_decimal_commas() { text.replace('.', ",") } else { text }
    }

    fn has_decimal_commas(&self) -> bool {
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let mut cells = self.rows.iter().take(20).flat_map(|placed| &placed.row.fields);
        let is_decimal = |(whole, part): (&str, &str)| is_digits(whole) && is_digits(part) && part.len() != 3;
        cells.any(|cell| cell.split_once(',').is_some_and(is_decimal))
    }

    /// The text with a cell for some rows, in the column at `place` or in a new one at the end.
    fn with_cells(&self, place: Option<usize>, cells: &[Option<String>]) -> String {
        let text = &self.file.text;
        let separator = char::from(self.heading.separator.byte());
        let column = place.unwrap_or(self.heading.cells.len());
        let is_quoted = |span: &Range<usize>| text[span.clone()].starts_with('"');
        let mut changed = String::new();
        let mut copied = 0;
        for (PlacedRow { spans, .. }, cell) in self.rows.iter().zip(cells) {
            let cell = match cell {
                Some(cell) => cell.as_str(),
                None if place.is_none() => "",
                None => continue,
            };
            let end = spans.last().map_or(copied, |last| last.end);
            let span = spans.get(column).cloned().unwrap_or(end..end);
            changed += &text[copied..span.start];
            changed.extend(std::iter::repeat_n(separator, (column + 1).saturating_sub(spans.len())));
            if is_quoted(&span) || spans.iter().all(is_quoted) || cell.contains([separator, '"']) {
                changed += &format!("\"{}\"", cell.replace('"', "\"\""));
            } else {
                changed += cell;
            }
            copied = span.end;
        }
        changed + &text[copied..]
    }
}

fn students(heading: &Heading, placed: &[PlacedRow]) -> Vec<Option<Identity>> {
    let tidied = |placed: &PlacedRow| Row {
        line: placed.row.line,
        fields: placed.row.fields.iter().map(|field| tidy(&composed(field))).collect(),
    };
    let rows: Vec<Row> = placed.iter().skip(1).map(tidied).collect();
    // In another language the parts of a name are known, but not their order. Matching needs none.
    let parts = || (0..heading.cells.len()).filter(|&column| holds(&heading.cells[column]).is_some()).collect();
    let name_columns = Columns { heading, rows: &rows }.found(&mut Vec::new()).unwrap_or_else(|_| parts());
    let student = |row: &Row| {
        let name = name_in(row, &name_columns);
        let cells = heading.cells.iter().zip(&row.fields).map(|(heading, cell)| (heading.as_str(), cell.as_str()));
        let identity = Identity::of(&name, cells);
        let is_somebody = identity != Identity::default() && !heading.is_repeated_by(&row.fields);
        (is_somebody && (name.is_empty() || !is_no_student(&name))).then_some(identity)
    };
    std::iter::once(None).chain(rows.iter().map(student)).collect()
}
