//! A class's names: a list, or a table with a column of them. Each line is a student, a heading, a rule or a fence, or is
//! passed over with a note. Anything else is refused.

mod columns;
mod details;
mod download;
pub mod gradebook;
mod heading;
mod list;
mod name;
mod refusal;
mod table;
#[cfg(test)]
mod tests;
mod titles;
mod vocabulary;

use plytree_core::error::quoted;
use plytree_core::words::{grouped, plural};
use plytree_core::{Error, Place};
use rustc_hash::FxHashSet;

pub use details::{Details, Id, Identity};
pub use download::Download;
use heading::Heading;
pub use refusal::{Refusal, Unclear};

const MOST_STUDENTS: usize = 5_000;
/// Leaves room for as many rows that are no students.
const MOST_ROWS: usize = 2 * MOST_STUDENTS;
const LONGEST_NAME: usize = 100;

#[derive(Debug, Default, PartialEq)]
pub struct Roster {
    pub names: Vec<String>,
    pub details: Details,
    /// What was passed over or assumed, in whole sentences.
    pub notes: Vec<String>,
}

impl Roster {
    /// `Student 1` and so on, or the numbers after those of `earlier` students.
    pub fn numbered(count: usize, earlier: usize) -> Result<Roster, Error> {
        let names = (1..=count.min(MOST_STUDENTS + 1)).map(|number| format!("Student {}", earlier + number)).collect();
        Roster { names, ..Roster::default() }.checked()
    }

    /// Names that were typed as arguments, or in a field.
    pub fn typed(texts: &[String]) -> Result<Roster, Error> {
        let mut roster = Roster::default();
        for text in texts {
            for name in name::all_on_line(&name::composed(text))? {
                roster.add(name)?;
            }
        }
        Ok(roster)
    }

    /// `name_columns` are the headings of the columns that make a name, in its order. With none, they are looked for.
    pub fn read(text: &str, name_columns: &[String]) -> Result<Roster, Refusal> {
        let text = name::composed(text);
        let chosen: Vec<String> = name_columns.iter().map(|heading| name::composed(heading)).collect();
        let heading = Heading::find(&text, &chosen);
        let mut roster = match &heading {
            Some(heading) if heading.cells.len() > 1 => table::read(&text, heading, &chosen)?,
            _ => list::read(&text, heading.as_ref(), &chosen)?,
        };
        if roster.names.is_empty() {
            return Err(Error::file("it has no names").into());
        }
        roster.note_namesakes();
        Ok(roster.checked()?)
    }

    /// Refuses a class with nobody in it, or with too many.
    pub fn checked(self) -> Result<Roster, Error> {
        if (1..=MOST_STUDENTS).contains(&self.names.len()) { Ok(self) } else { Err(wrong_size()) }
    }

    /// A sentence by which a teacher sees at once that a heading was taken for a student, or that one is missing.
    pub fn summary(&self) -> String {
        let count = plural(grouped(self.names.len()), "student");
        match &self.names[..] {
            [] => format!("Read {count}."),
            [only] => format!("Read {count}, \"{only}\"."),
            [first, .., last] => format!("Read {count}, from \"{first}\" to \"{last}\"."),
        }
    }

    fn add(&mut self, name: String) -> Result<(), Error> {
        if name.is_empty() {
            return Err(Error::file("a name is empty"));
        }
        if name.chars().count() > LONGEST_NAME {
            return Err(Error::file(format!("a name has at most {LONGEST_NAME} characters")));
        }
        self.names.push(name);
        Ok(())
    }

    /// For the student who was added last.
    fn add_details<'a>(&mut self, cells: impl Iterator<Item = (&'a str, &'a str)>) {
        self.details.set(self.names.len() - 1, cells);
    }

    /// That of a name such as `Ada Quill <ada@example.org>`.
    fn add_address_in(&mut self, text: &str) {
        if let Some(address) = name::with_address(text).1 {
            self.add_details([("email", address)].into_iter());
        }
    }

    fn pass_over(&mut self, line: usize, text: &str, why: &str) {
        self.notes.push(format!("Passed over line {line}, {}, {why}.", quoted(text)));
    }

    fn note_doubt(&mut self, line: usize, text: &str) {
        let text = quoted(text);
        self.notes.push(format!("Took line {line}, {text}, as a student. If it is a title, put # before it."));
    }

    /// Whoever fills in a form twice is in its export twice. Namesakes with different IDs need no note.
    fn note_namesakes(&mut self) {
        let mut seen = FxHashSet::default();
        let mut noted = FxHashSet::default();
        for (student, name) in self.names.iter().enumerate() {
            if !seen.insert((name, self.details.identity(student, name).mark())) && noted.insert(name) {
                self.notes.push(format!("{} is there more than once, and gets a sheet each time.", quoted(name)));
            }
        }
    }
}

fn wrong_size() -> Error {
    Error::rules(format!("a class has from 1 to {} students", grouped(MOST_STUDENTS)))
}

fn on_line(line: usize, cause: impl Into<String>) -> Error {
    Error::file(cause).at(Place::Line(line))
}

/// Only as many rows are read as a class can have.
fn at_most_a_class<Row>(rows: impl Iterator<Item = Row>) -> Result<Vec<Row>, Error> {
    let rows: Vec<Row> = rows.take(MOST_ROWS + 1).collect();
    if rows.len() > MOST_ROWS { Err(wrong_size()) } else { Ok(rows) }
}
