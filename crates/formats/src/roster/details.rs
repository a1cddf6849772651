//! A roster's columns besides the names, and which of them say who a student is.

use nanoserde::{DeJson, SerJson};

use super::name::is_address;
use crate::text::squeezed;

/// Headings without their signs. A sheet prints the first that a student has, so a school's own number leads.
const ID_HEADINGS: [&str; 27] = [
    "sisuserid",
    "studentid",
    "studentidnumber",
    "idnumber",
    "idnummer",
    "studentnumber",
    "studentno",
    "matrikelnummer",
    "matriculationnumber",
    "registrationnumber",
    "candidatenumber",
    "rollnumber",
    "rollno",
    "numérodidentification",
    "númerodeid",
    "orgdefinedid",
    "sisid",
    "sid",
    "id",
    "userid",
    "netid",
    "username",
    "sisloginid",
    "loginid",
    "login",
    "integrationid",
    "identifier",
];
/// An address under a heading with one of these is somebody else's.
const OTHER_PEOPLE: [&str; 7] = ["parent", "guardian", "teacher", "tutor", "advis", "partner", "supervisor"];

/// A row for each student, in the roster's order. Missing rows and cells are empty.
#[derive(Clone, Debug, Default, PartialEq, SerJson, DeJson)]
pub struct Details {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// What a student is known by.
#[derive(Clone, Debug, Default, PartialEq, SerJson, DeJson)]
pub struct Identity {
    pub name: String,
    pub ids: Vec<Id>,
    pub emails: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct Id {
    /// Its column's heading, without signs or capitals.
    pub kind: String,
    pub text: String,
}

impl Details {
    /// A student's cells, each with its heading.
    pub fn of(&self, student: usize) -> impl Iterator<Item = (&str, &str)> {
        let cells = self.rows.get(student).into_iter().flatten().map(String::as_str).chain(std::iter::repeat(""));
        self.headings.iter().map(String::as_str).zip(cells)
    }

    /// A heading that is new gets a column.
    pub fn set<'a>(&mut self, student: usize, cells: impl Iterator<Item = (&'a str, &'a str)>) {
        self.rows.resize(self.rows.len().max(student + 1), Vec::new());
        for (place, (heading, cell)) in cells.enumerate() {
            let is_in_place = self.headings.get(place).is_some_and(|known| known == heading);
            let known = if is_in_place { Some(place) } else { self.headings.iter().position(|known| known == heading) };
            let column = known.unwrap_or_else(|| {
                self.headings.push(heading.to_owned());
                self.headings.len() - 1
            });
            let row = &mut self.rows[student];
            row.resize(row.len().max(column + 1), String::new());
            row[column] = cell.to_owned();
        }
    }

    pub fn identity(&self, student: usize, name: &str) -> Identity {
        Identity::of(name, self.of(student))
    }
}

pub(super) fn heads_id(heading: &str) -> bool {
    ID_HEADINGS.contains(&squeezed(heading).as_str())
}

impl Identity {
    pub(super) fn of<'a>(name: &str, cells: impl Iterator<Item = (&'a str, &'a str)>) -> Identity {
        let mut identity = Identity { name: name.to_owned(), ..Identity::default() };
        let mut counts_responses = false;
        for (heading, cell) in cells.filter(|(_, cell)| !cell.is_empty()) {
            let kind = squeezed(heading);
            let is_own = !OTHER_PEOPLE.iter().any(|word| kind.contains(word));
            if is_address(cell) && !cell.contains(' ') && is_own {
                identity.emails.push(cell.to_owned());
            }
            counts_responses |= kind == "completiontime";
            if ID_HEADINGS.contains(&kind.as_str()) {
                identity.ids.push(Id { kind, text: cell.to_owned() });
            }
        }
        // Microsoft Forms numbers its responses under that heading.
        identity.ids.retain(|id| !counts_responses || id.kind != "id");
        identity.ids.sort_by_key(|id| ID_HEADINGS.iter().position(|&known| known == id.kind));
        identity
    }

    /// What tells it from a namesake: `ID 9000`, or else an address.
    pub fn mark(&self) -> Option<String> {
        self.ids.first().map(|id| format!("ID {}", id.text)).or_else(|| self.emails.first().cloned())
    }

    /// `"Ada Quill" (ID 9000)`.
    pub(super) fn in_words(&self) -> String {
        match self.mark().filter(|mark| !mark.ends_with(&self.name)) {
            Some(mark) => format!("\"{}\" ({mark})", self.name),
            None => format!("\"{}\"", self.name),
        }
    }
}
