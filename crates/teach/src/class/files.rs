//! A class set's files: the worksheets, the answers, the links and the marks.

use plytree_core::Error;
use plytree_core::words::{is_code, plural};
use plytree_draw::export::pdf::Document;
use plytree_formats::roster::{Details, Roster};

pub use super::page::Paper;
use super::page::{self, Heading, QrPicture};
use crate::class::{Marks, Plan, SetLinks, Sheet, late_sheets};
use crate::quiz::Answers;
use crate::table;

/// It goes into every link.
const LONGEST_TITLE: usize = 100;
const LINK_COLUMNS: [&str; 2] = ["name", "link"];
const MARK_COLUMNS: [&str; 7] = ["name", "right", "asked", "first_mistake", "sheet", "followed", "note"];

pub struct File {
    pub name: String,
    pub content: Vec<u8>,
}

pub struct Files {
    pub contents: Vec<File>,
    pub links: SetLinks,
}

/// What all the sheets of a set have on them.
pub struct Printing<'a> {
    /// With none they are for paper only, and have no QR code.
    pub site: &'a str,
    pub title: &'a str,
    pub paper: Paper,
}

/// A new set.
pub fn make(plan: &Plan, roster: &Roster, printing: &Printing) -> Result<Files, Error> {
    let title = printing.title.replace(is_code, " ").trim().to_owned();
    if title.chars().count() > LONGEST_TITLE {
        return Err(Error::rules(format!("a title has at most {LONGEST_TITLE} characters")));
    }
    let printing = &Printing { title: &title, ..*printing };
    // To choose big trees takes seconds, so their size is tried first.
    files(vec![plan.specimen()?], &Details::default(), printing, "", "")?;
    files(plan.sheets(&roster.names)?, &roster.details, printing, "", &format!(" · set from seed {}", plan.seed))
}

/// For late students alone. The files' names have the first one's number, so they go beside the set's own.
pub fn add(set: &SetLinks, roster: &Roster, paper: Paper) -> Result<Files, Error> {
    let sheets = late_sheets(&set.sheets()?, &roster.names)?;
    let suffix = sheets.first().map(|first| format!("-{}", first.assignment.student)).unwrap_or_default();
    files(sheets, &roster.details, &Printing { site: set.site(), title: &set.title(), paper }, &suffix, "")
}

/// A roster's column may have the heading of one of plytree's, which would hide that from a script.
fn beside_own_columns(details: &Details) -> Details {
    let renamed = |heading: &String| {
        let is_taken = LINK_COLUMNS.iter().chain(&MARK_COLUMNS).any(|own| own.eq_ignore_ascii_case(heading));
        if is_taken { format!("roster {heading}") } else { heading.clone() }
    };
    Details { headings: details.headings.iter().map(renamed).collect(), rows: details.rows.clone() }
}

/// Each row goes on with the student's details.
fn with_details(own: &[&str], rows: impl Iterator<Item = Vec<String>>, details: &Details) -> Vec<u8> {
    let heading = own.iter().copied().chain(details.headings.iter().map(String::as_str));
    let whole = rows.enumerate().map(|(student, mut row)| {
        row.extend(details.of(student).map(|(_, cell)| cell.to_owned()));
        row
    });
    table::write(heading, whole)
}

/// `on_answers` is said on the teacher's pages alone.
fn files(
    mut sheets: Vec<Sheet>,
    details: &Details,
    printing: &Printing,
    suffix: &str,
    on_answers: &str,
) -> Result<Files, Error> {
    let mut addresses = Vec::new();
    let mut worksheets = Document::default();
    let mut answers = Document::default();
    for (student, sheet) in sheets.iter_mut().enumerate() {
        sheet.set_title(printing.title);
        let address = format!("{}{}", printing.site, sheet.link().write());
        let code = if printing.site.is_empty() { None } else { Some(QrPicture::of(&address)?) };
        let id = details.identity(student, &sheet.assignment.name).mark().unwrap_or_default();
        let heading = Heading { assignment: &sheet.assignment, id: &id, more: "", code: code.as_ref() };
        heading.check_letters()?;
        let quiz = sheet.quiz();
        page::add(&mut worksheets, &heading, &quiz.worksheet(), printing.paper)?;
        let more = format!(" · {}{on_answers}", plural(quiz.grade(&Answers::default()).asked, "mark"));
        page::add(&mut answers, &Heading { more: &more, ..heading }, &quiz.answer_sheet(), printing.paper)?;
        addresses.push(address);
    }
    let details = beside_own_columns(details);
    let rows =
        sheets.iter().zip(&addresses).map(|(sheet, address)| vec![sheet.assignment.name.clone(), address.clone()]);
    let contents = vec![
        File { name: format!("worksheets{suffix}.pdf"), content: worksheets.finish()? },
        File { name: format!("answers{suffix}.pdf"), content: answers.finish()? },
        File { name: format!("links{suffix}.csv"), content: with_details(&LINK_COLUMNS, rows, &details) },
    ];
    Ok(Files { contents, links: SetLinks { addresses, details } })
}

/// `details` are those of the set that was marked.
pub fn marks_table(marks: &Marks, details: &Details) -> Vec<u8> {
    let rows = marks.rows.iter().map(|row| {
        let if_handed_in = |count: usize| row.right.map_or_else(String::new, |_| count.to_string());
        vec![
            row.name.clone(),
            if_handed_in(row.right.unwrap_or_default()),
            row.asked.to_string(),
            row.first_mistake.clone(),
            row.sheet.to_string(),
            if_handed_in(row.followed),
            row.notes.join(" "),
        ]
    });
    with_details(&MARK_COLUMNS, rows, details)
}
