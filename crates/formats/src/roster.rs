//! A class's names: a list, or a table with a column of them, as spreadsheets save it.

use plytree_core::error::quoted;
use plytree_core::words::grouped;
use plytree_core::{Error, Place};

use crate::csv::{self, Row, Separator};
use crate::text::{NumberedLine, numbered_lines, squeezed, without_byte_order_mark};

const MOST_STUDENTS: usize = 5_000;
const LONGEST_NAME: usize = 100;
/// How far down the heading may be.
const MOST_TITLES: usize = 20;
/// The likeliest first.
const NAME: [&str; 8] = ["name", "fullname", "studentname", "displayname", "names", "student", "students", "pupil"];
const FIRST_NAME: [&str; 3] = ["firstname", "givenname", "first"];
const LAST_NAME: [&str; 4] = ["lastname", "surname", "familyname", "last"];

#[derive(Default)]
pub struct Roster {
    pub names: Vec<String>,
    /// What was passed over, in whole sentences.
    pub notes: Vec<String>,
}

/// The row that names the columns.
struct Heading {
    separator: Separator,
    row: Row,
    /// Those that make a name.
    name_columns: Vec<usize>,
}

/// With single spaces in their fields, and without the empty fields at their ends.
fn rows(text: &str, separator: Separator) -> impl Iterator<Item = Row> {
    csv::rows(text, separator).filter_map(|mut row| {
        for field in &mut row.fields {
            *field = field.split_whitespace().collect::<Vec<&str>>().join(" ");
        }
        while row.fields.pop_if(|field| field.is_empty()).is_some() {}
        (!row.fields.is_empty()).then_some(row)
    })
}

/// `None` unless these are the fields of a heading.
fn name_columns(fields: &[String]) -> Option<Vec<usize>> {
    let find = |names: &[&str]| names.iter().find_map(|name| fields.iter().position(|field| squeezed(field) == *name));
    let has_whole_name = find(&NAME[..4]).is_some();
    if !has_whole_name
        && let Some(first) = find(&FIRST_NAME)
        && let Some(last) = find(&LAST_NAME)
    {
        return Some(vec![first, last]);
    }
    Some(vec![find(&NAME)?])
}

/// Under the separator that gives it the most columns.
fn find_heading(text: &str) -> Option<Heading> {
    let under = |separator: Separator| {
        rows(text, separator)
            .take(MOST_TITLES)
            .find_map(|row| Some(Heading { separator, name_columns: name_columns(&row.fields)?, row }))
    };
    Separator::ALL.into_iter().rev().filter_map(under).max_by_key(|heading| heading.row.fields.len())
}

/// Whether a line of a list is more than a name, which may have a comma in it.
fn has_several_columns(line: &str) -> bool {
    let is_data = |part: &str| part.contains('@') || part.trim().parse::<f64>().is_ok();
    line.contains(['\t', ';', '|'])
        || (line.contains(',') && line.split(',').any(is_data))
        || line.matches(',').count() > 2
}

impl Roster {
    /// `Student 1` and so on, or the numbers after those of `earlier` students.
    pub fn numbered(count: usize, earlier: usize) -> Result<Roster, Error> {
        let names = (1..=count.min(MOST_STUDENTS + 1)).map(|number| format!("Student {}", earlier + number)).collect();
        Roster { names, notes: Vec::new() }.checked()
    }

    /// Names that were given one by one.
    pub fn of_names<'a>(names: impl Iterator<Item = &'a str>) -> Result<Roster, Error> {
        let mut roster = Roster::default();
        for (number, name) in (1..).zip(names.map(str::trim).filter(|name| !name.is_empty())) {
            roster.add(number, name)?;
        }
        roster.checked()
    }

    pub fn read(text: &str) -> Result<Roster, Error> {
        let text = without_byte_order_mark(text);
        let mut roster = Roster::default();
        match find_heading(text) {
            Some(heading) if heading.row.fields.len() > 1 => roster.read_table(text, &heading)?,
            heading => roster.read_list(text, heading.map(|heading| heading.row.line))?,
        }
        if roster.names.is_empty() { Err(Error::file("it has no names")) } else { roster.checked() }
    }

    fn checked(self) -> Result<Roster, Error> {
        match self.names.len() {
            1..=MOST_STUDENTS => Ok(self),
            _ => Err(Error::rules(format!("a class has from 1 to {} students", grouped(MOST_STUDENTS)))),
        }
    }

    fn pass_over(&mut self, line: usize, text: &str, why: &str) {
        self.notes.push(format!("Passed over line {line}, {}, {why}.", quoted(text)));
    }

    fn add(&mut self, line: usize, name: &str) -> Result<(), Error> {
        let name = name.replace(plytree_core::words::is_code, " ");
        if name.chars().count() > LONGEST_NAME {
            let cause = format!("a name has at most {LONGEST_NAME} characters; is a quotation mark not closed?");
            return Err(Error::file(cause).at(Place::Line(line)));
        }
        if name.starts_with(['#', '`']) || ["total", "pointspossible"].contains(&squeezed(&name).as_str()) {
            self.pass_over(line, &name, "as no student");
        } else {
            self.names.push(name);
        }
        Ok(())
    }

    fn read_table(&mut self, text: &str, heading: &Heading) -> Result<(), Error> {
        for Row { line, fields } in rows(text, heading.separator).take(2 * MOST_STUDENTS) {
            if fields == heading.row.fields || fields[0].starts_with("sep=") {
                continue;
            }
            if line < heading.row.line {
                self.pass_over(line, &fields.join(" "), "as a title");
                continue;
            }
            if fields.len() > heading.row.fields.len() {
                let cause = "it has more cells than the heading; put a name with a separator in quotes";
                return Err(Error::file(cause).at(Place::Line(line)));
            }
            let parts = heading.name_columns.iter().filter_map(|&column| fields.get(column));
            let name = parts.map(String::as_str).collect::<Vec<&str>>().join(" ");
            if name.trim().is_empty() {
                self.pass_over(line, fields.join(" ").trim(), "which has no name");
            } else {
                self.add(line, name.trim())?;
            }
        }
        Ok(())
    }

    /// A name to a line, which may have a comma in it.
    fn read_list(&mut self, text: &str, heading_line: Option<usize>) -> Result<(), Error> {
        let is_margin = |c: char| c.is_whitespace() || ",;|".contains(c);
        let lines = numbered_lines(text).map(|line| NumberedLine { text: line.text.trim_matches(is_margin), ..line });
        let lines: Vec<NumberedLine> = lines.filter(|line| !line.text.is_empty()).take(2 * MOST_STUDENTS).collect();
        // A first line that stands apart from a block of others is a title.
        let first_stands_apart = matches!(lines[..], [first, second, third, ..]
            if second.number > first.number + 1 && third.number == second.number + 1);
        for (index, &NumberedLine { number, text }) in lines.iter().enumerate() {
            if Some(number) == heading_line || text.starts_with("sep=") {
                continue;
            }
            let is_title = match heading_line {
                Some(heading_line) => number < heading_line,
                None => (index == 0 && first_stands_apart) || text.ends_with(':'),
            };
            let in_quotes = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            if is_title {
                self.pass_over(number, text, "as a title");
            } else if let Some(name) = in_quotes.filter(|_| !text.contains("\",\"")) {
                self.add(number, name.replace("\"\"", "\"").trim())?;
            } else if has_several_columns(text) && !text.starts_with('=') {
                let cause = "it has several columns, and none is headed \"name\"; add a heading";
                return Err(Error::file(cause).at(Place::Line(number)));
            } else {
                self.add(number, text)?;
            }
        }
        Ok(())
    }
}
