//! Making a class set and marking it, for the window.

use nanoserde::{DeJson, SerJson};
use plytree_core::Error;
use plytree_core::words::{capitalised, plural};
use plytree_formats::link::FoundLink;
use plytree_formats::roster::gradebook::{Earned, Gradebook};
use plytree_formats::roster::{Details, Refusal, Roster, Unclear};
use plytree_formats::submissions::{self, LinkTable};
use plytree_teach::class::files::{self as class, Paper, Printing};
use plytree_teach::class::{HandIn, Marks, Plan, Row, SetLinks};
use plytree_teach::{Method, options};

use super::{Bytes, Finding};

/// Of a roster's notes.
const MOST_NOTES: usize = 3;
/// Of a roster's headings. Those of the names come before a gradebook's assignments.
const MOST_OFFERED: usize = 100;

/// What a set's trees are for.
#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct ClassSearch {
    pub method: Method,
    pub has_chance: bool,
}

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct ClassOrder {
    pub names: Vec<String>,
    pub details: Details,
    /// More names with semicolons between them, or a number of students.
    pub typed: String,
    pub depth: u32,
    pub branching: u32,
    pub seed: u32,
    pub search: ClassSearch,
    /// With none it is for paper only.
    pub site: String,
    pub title: String,
    pub paper: Paper,
    /// The set that they are late for. It then says all but the paper.
    pub joins: Option<SetLinks>,
}

/// What a text turned out to be, or what was made.
#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub enum ClassFinding {
    Roster {
        names: Vec<String>,
        details: Details,
        /// How many were read, and what was passed over.
        report: String,
    },
    /// A roster whose columns of names the user must choose.
    UnclearRoster {
        question: String,
        headings: Vec<String>,
    },
    Links(SetLinks),
    /// The text, to be marked by the sets that the app knows.
    HandIns(String),
    Made {
        files: Vec<(String, Bytes)>,
        links: SetLinks,
    },
    /// `marks.csv`, and what is to be said of it under headings.
    Marked {
        table: Bytes,
        report: Vec<ReportSection>,
        earned: Vec<Earned>,
    },
    /// A file that was dropped on the marks.
    Gradebook {
        content: Bytes,
        columns: Vec<MarkColumn>,
    },
    /// The same with the marks in it.
    Filled {
        content: Bytes,
        report: Vec<ReportSection>,
    },
}

/// One of a gradebook's that could take marks.
#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct MarkColumn {
    pub heading: String,
    pub points: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct GradebookOrder {
    pub content: Bytes,
    pub column: String,
    pub points: f64,
    pub earned: Vec<Earned>,
}

impl GradebookOrder {
    pub(super) fn run(&self) -> Result<Finding, Error> {
        let book = Gradebook::read(&self.content.0)?;
        let filled = book.fill(&book.column(&self.column, Some(self.points))?, &self.earned)?;
        let mut report = vec![ReportSection { heading: "Ready to import".to_owned(), text: filled.summary }];
        if !filled.problems.is_empty() {
            report.push(ReportSection { heading: "These need a look".to_owned(), text: filled.problems.join("\n") });
        }
        Ok(Finding::Class(ClassFinding::Filled { content: Bytes(filled.content), report }))
    }
}

/// `None` if it is no table of students.
pub(super) fn as_gradebook(content: &Bytes) -> Option<Finding> {
    let columns = Gradebook::read(&content.0).ok()?.columns();
    let columns = columns.into_iter().map(|(heading, points)| MarkColumn { heading, points }).collect();
    Some(Finding::Class(ClassFinding::Gradebook { content: content.clone(), columns }))
}

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct ReportSection {
    pub heading: String,
    pub text: String,
}

impl ClassOrder {
    fn roster(&self) -> Result<Roster, Error> {
        let earlier = self.names.len() + self.joins.as_ref().map_or(0, |set| set.addresses.len());
        let typed = match self.typed.trim().parse() {
            Ok(count) => Roster::numbered(count, earlier)?.names,
            Err(_) => Roster::typed(std::slice::from_ref(&self.typed))?.names,
        };
        Roster { names: [self.names.clone(), typed].concat(), details: self.details.clone(), notes: Vec::new() }
            .checked()
    }

    pub(super) fn run(&self) -> Result<Finding, Error> {
        let roster = self.roster()?;
        let plan = Plan {
            depth: self.depth,
            branching: self.branching,
            seed: self.seed.into(),
            method: Method::of_options(&options::for_new_sheet(self.search.method.to_options()))?,
            has_chance: self.search.has_chance,
        };
        let made = match &self.joins {
            Some(set) => class::add(set, &roster, self.paper)?,
            None => class::make(&plan, &roster, &Printing { site: &self.site, title: &self.title, paper: self.paper })?,
        };
        let files = made.contents.into_iter().map(|file| (file.name, Bytes(file.content))).collect();
        Ok(Finding::Class(ClassFinding::Made { files, links: made.links }))
    }
}

/// `None` unless the text is a set's links or has a hand-in, which are those that are `found` in it.
pub(super) fn recognise(text: &str, found: &[FoundLink]) -> Option<Result<Finding, Error>> {
    let finding = if let Some(table) = LinkTable::recognise(text) {
        SetLinks::of_table(table).map(ClassFinding::Links)
    } else if found.iter().any(|found| found.is_sealed) {
        Ok(ClassFinding::HandIns(text.to_owned()))
    } else {
        return None;
    };
    Some(finding.map(Finding::Class))
}

/// Whatever is given to the form for a class set.
pub(super) fn read(text: &str, name_columns: &[String]) -> Result<Finding, Error> {
    let found = submissions::find(text);
    recognise(text, &found).unwrap_or_else(|| {
        if found.iter().any(|found| found.link.is_ok()) {
            return Err(Error::file("this is a link to an empty exercise, and no hand-in"));
        }
        Ok(Finding::Class(match Roster::read(text, name_columns) {
            Ok(roster) => {
                ClassFinding::Roster { report: roster_report(&roster), names: roster.names, details: roster.details }
            }
            Err(Refusal::Unclear(unclear)) => ask_for_columns(unclear),
            Err(Refusal::Other(error)) => return Err(error),
        }))
    })
}

fn roster_report(roster: &Roster) -> String {
    let mut sentences = vec![roster.summary()];
    sentences.extend(roster.notes.iter().take(MOST_NOTES).cloned());
    if roster.notes.len() > MOST_NOTES {
        sentences.push(format!("And {}.", plural(roster.notes.len() - MOST_NOTES, "more note")));
    }
    sentences.join(" ")
}

fn ask_for_columns(unclear: Unclear) -> ClassFinding {
    let Unclear { line, doubt, mut headings, may_be_student } = unclear;
    headings.truncate(MOST_OFFERED);
    let advice = if may_be_student {
        format!("If line {line} is a student, add a heading above it. If not, choose the column with the names.")
    } else {
        "Choose the column with the names.".to_owned()
    };
    ClassFinding::UnclearRoster { question: format!("{}. {advice}", capitalised(&doubt)), headings }
}

/// By the known set that most of the hand-ins are of.
pub(super) fn mark(text: &str, known: &[SetLinks]) -> Result<Finding, Error> {
    let all: Vec<HandIn> = submissions::find(text).into_iter().map(|found| HandIn { file: None, found }).collect();
    let mut by_each_set = Vec::new();
    for set in known {
        let id = set.id();
        if all.iter().any(|hand_in| hand_in.found.sheet.as_ref().is_some_and(|(own, _)| *own == id)) {
            by_each_set.push((Marks::of(&set.sheets()?, &all), &set.details));
        }
    }
    let Some((marks, details)) = by_each_set.into_iter().max_by_key(|(marks, _)| marks.handed_in()) else {
        let cause = "their set was not made here. Open its links.csv first, and then bring the hand-ins again";
        return Err(Error::file(cause));
    };
    let table = Bytes(class::marks_table(&marks, details));
    Ok(Finding::Class(ClassFinding::Marked { table, report: report(&marks), earned: marks.earned(details) }))
}

fn report(marks: &Marks) -> Vec<ReportSection> {
    let mut sections = Vec::new();
    let mut add = |heading: &str, lines: &[String]| {
        if !lines.is_empty() {
            sections.push(ReportSection { heading: heading.to_owned(), text: lines.join("\n") });
        }
    };
    add("Your gradebook", &["Drop its export here, to get it back with these marks in it.".to_owned()]);
    let missing = marks.missing();
    add(&format!("{} of {} missing", missing.len(), plural(marks.rows.len(), "student")), &missing);
    add("Links that need a look", &marks.problems);
    add("The commonest mistakes", &marks.commonest);
    let score = |row: &Row| Some(format!("{}: {} of {}", row.name, row.right?, row.asked));
    let scores: Vec<String> = marks.rows.iter().filter_map(score).collect();
    add(&format!("{} marked", plural(marks.handed_in(), "sheet")), &scores);
    sections
}
