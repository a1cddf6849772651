//! A roster with several columns: any titles, a heading, and a row for each student.

use plytree_core::error::quoted;
use plytree_core::{Error, Place};
use rustc_hash::FxHashSet;

use super::columns::{Columns, cell, name_in};
use super::heading::{self, Heading, is_named};
use super::name::{self, is_address, is_in_words, tidy};
use super::titles::{Entry, Usual, Verdict, above_heading, title_or_name};
use super::vocabulary::{Holds, Wording, holds, is_student_role};
use super::{Refusal, Roster, at_most_a_class, on_line};
use crate::csv::{self, Row};

/// Of the columns besides the names. Those that say who a student is come first in any export.
const MOST_DETAILS: usize = 200;

pub(super) fn read(text: &str, heading: &Heading, chosen: &[String]) -> Result<Roster, Refusal> {
    let mut rows = at_most_a_class(heading::rows(text, heading.separator))?;
    // Such a cell has swallowed all the rows after it.
    if let Some(last) = rows.last()
        && last.fields.last().is_some_and(|field| field.contains('\n'))
        && csv::has_open_quote(text)
    {
        return Err(on_line(last.line, "a quotation mark is not closed").into());
    }
    rows.retain(|row| row.line != heading.line && !heading.is_repeated_by(&row.fields));
    let (titles, rows) = rows.split_at(rows.partition_point(|row| row.line < heading.line));
    if rows.is_empty() {
        return Ok(Roster::default());
    }
    let mut roster = Roster::default();
    let columns = Columns { heading, rows };
    let name_columns = if chosen.is_empty() { columns.found(&mut roster.notes)? } else { columns.chosen(chosen)? };
    let entry = |row: &Row| Entry { line: row.line, text: name_in(row, &name_columns) };
    let entries: Vec<Entry> = rows.iter().map(entry).collect();
    let column = |name: &str| heading.cells.iter().position(|cell| is_named(cell, name));
    // Otherwise the roles are those in a project, or in a play.
    let has_students = |&column: &usize| rows.iter().any(|row| is_student_role(cell(row, column)));
    let mut headings = FxHashSet::default();
    let is_detail = |&column: &usize| {
        let heading = &heading.cells[column];
        !name_columns.contains(&column) && !heading.is_empty() && headings.insert(heading)
    };
    let detail_columns: Vec<usize> = (0..heading.cells.len()).filter(is_detail).take(MOST_DETAILS).collect();
    roster.details.headings = detail_columns.iter().map(|&column| heading.cells[column].clone()).collect();
    let table = Table {
        heading,
        detail_columns,
        name_columns,
        usual: Usual::of(&entries)?,
        role_column: column("Role").or(column("Roles")).filter(has_students),
        canvas_id_column: column("SIS Login ID").and(column("ID")),
        has_plain_names: 2 * entries.iter().filter(|entry| is_in_words(&entry.text)).count() >= rows.len(),
        has_only_names: 2 * rows.iter().filter(|row| is_one_cell(row)).count() > rows.len(),
    };

    if let [only] = table.name_columns[..]
        && matches!(holds(&heading.cells[only]), Some(Holds::FirstName | Holds::LastName))
    {
        roster.notes.push(format!("The names are only those in {}.", quoted(&heading.cells[only])));
    }
    for title in titles {
        if rows.last().is_some_and(|student| table.is_like(title, student)) {
            return Err(above_heading(title.line, heading.line).into());
        }
        roster.pass_over(title.line, &shown(title), "as a title");
    }
    for (row, entry) in rows.iter().zip(&entries) {
        table.take(row, entry, &mut roster).map_err(|error| error.at(Place::Line(row.line)))?;
    }
    Ok(roster)
}

struct Table<'a> {
    heading: &'a Heading,
    name_columns: Vec<usize>,
    detail_columns: Vec<usize>,
    usual: Usual,
    role_column: Option<usize>,
    /// In any language, Canvas leaves it empty in the rows that it puts above the students.
    canvas_id_column: Option<usize>,
    /// Otherwise the students go by numbers or addresses.
    has_plain_names: bool,
    /// The other columns are still to be filled in.
    has_only_names: bool,
}

fn shown(row: &Row) -> String {
    tidy(&row.fields.join(" "))
}

fn is_one_cell(row: &Row) -> bool {
    row.fields.iter().filter(|field| !field.is_empty()).count() == 1
}

/// Without the empty cells at its end.
fn width(row: &Row) -> usize {
    row.fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)
}

impl Table<'_> {
    fn take(&self, row: &Row, entry: &Entry, roster: &mut Roster) -> Result<(), Error> {
        let name = &entry.text;
        let verdict = self.usual.verdict(entry, false);
        let role = self.role_column.map(|column| cell(row, column)).unwrap_or_default();
        let is_staff = !role.is_empty() && !is_student_role(role);
        let lacks_id = self.canvas_id_column.is_some_and(|column| cell(row, column).is_empty());
        // An address or a name in two cells shows a student, and a row that begins like a heading is checked below.
        let is_full_row = !is_one_cell(row)
            && (row.fields.iter().any(|cell| is_address(cell))
                || (self.name_columns.len() > 1 && is_in_words(name))
                || holds(name).is_some());
        let is_title = verdict == Verdict::Title && !is_full_row;
        if verdict == Verdict::NoStudent || is_title || is_staff || (lacks_id && roster.names.is_empty()) {
            roster.pass_over(row.line, &shown(row), "as no student");
            return Ok(());
        }
        if width(row) > self.heading.cells.len() {
            return Err(Error::file("it has more cells than the heading; put a name with a separator in quotes"));
        }
        if name.is_empty() || (self.has_plain_names && !name.contains(char::is_alphabetic)) {
            roster.pass_over(row.line, &shown(row), "which has no name");
            return Ok(());
        }
        self.check(row, name)?;
        if verdict == Verdict::Doubtful && is_one_cell(row) {
            if !self.has_only_names || roster.names.is_empty() {
                return Err(title_or_name(name, "fill in another cell of a student's row"));
            }
            roster.note_doubt(row.line, name);
        }
        if self.name_columns.len() == 2 && self.name_columns.iter().any(|&column| cell(row, column).is_empty()) {
            roster.notes.push(format!("Line {}, {}, has only a part of a name.", row.line, quoted(name)));
        }
        roster.add(name::without_address(name).to_owned())?;
        let cells: Vec<String> = self.detail_columns.iter().map(|&column| tidy(cell(row, column))).collect();
        let headings = self.detail_columns.iter().map(|&column| self.heading.cells[column].as_str());
        roster.add_details(headings.zip(cells.iter().map(String::as_str)));
        roster.add_address_in(name);
        Ok(())
    }

    /// Refuses a row whose name is not that of one student.
    fn check(&self, row: &Row, name: &str) -> Result<(), Error> {
        let cells = || self.name_columns.iter().map(|&column| cell(row, column));
        let is_short = row.fields.len() < self.heading.cells.len();
        let cause = if cells().all(|cell| holds(cell).is_some_and(|holds| holds != Holds::SomePart)) {
            "this is a second heading, with other columns; give all the rows the same columns".to_owned()
        } else if cells().any(name::is_crowded) {
            format!("{} could be several names; give each a row of its own", quoted(name))
        } else if is_short && self.has_plain_names && (is_address(name) || name.contains([';', '\t', '|'])) {
            "it has fewer cells than the heading, so its name is not in its column".to_owned()
        } else {
            return Ok(());
        };
        Err(Error::file(cause))
    }

    /// A row above the heading may be a student's.
    fn is_like(&self, row: &Row, student: &Row) -> bool {
        let name = name_in(row, &self.name_columns);
        let is_name = is_in_words(&name) && !name.contains([':', '#']) && Wording::of(&name).is_plain();
        let is_same_kind = |(one, other): (&String, &String)| {
            is_address(one) == is_address(other) && is_in_words(one) == is_in_words(other)
        };
        is_name
            && width(row) > 1
            && width(row) == width(student)
            && row.fields.iter().zip(&student.fields).all(is_same_kind)
    }
}
