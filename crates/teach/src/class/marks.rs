//! Marks what a class has handed in, and accounts for every link that is not marked.

use std::collections::{BTreeMap, BTreeSet};

use plytree_core::Error;
use plytree_core::error::quoted;
use plytree_core::words::{capitalised, plural};
use plytree_formats::link::{FoundLink, Link};
use plytree_formats::roster::Details;
use plytree_formats::roster::gradebook::Earned;

use super::Sheet;
use crate::quiz::{Answers, MistakeKind, Origin};

/// A link among what the class sent back.
pub struct HandIn {
    /// Where there are several files, the one that it is in.
    pub file: Option<String>,
    pub found: FoundLink,
}

impl HandIn {
    fn place(&self) -> String {
        match &self.file {
            Some(file) => format!("{file}, {}", self.found.place),
            None => self.found.place.clone(),
        }
    }

    /// A file's name keeps its case.
    fn sentence(&self, cause: &str) -> String {
        let sentence = format!("{}: {cause}.", self.place());
        if self.file.is_some() { sentence } else { capitalised(&sentence) }
    }
}

pub struct Row {
    pub name: String,
    pub sheet: usize,
    /// `None` for a student who handed nothing in.
    pub right: Option<usize>,
    pub asked: usize,
    /// How many of `right` only follow from an earlier slip.
    pub followed: usize,
    pub first_mistake: String,
    /// On this student's links that were not marked, in whole sentences.
    pub notes: Vec<String>,
}

#[derive(Default)]
pub struct Marks {
    pub rows: Vec<Row>,
    /// For each link that was not marked, in whole sentences.
    pub problems: Vec<String>,
    /// Each kind of mistake with the students who made it, the commonest first. Those that follow from a slip are left out.
    pub commonest: Vec<String>,
}

/// A link that could be read, and is of a student of the set.
struct Submission {
    sheet: Sheet,
    /// Among all that were found.
    order: usize,
    is_quoted: bool,
}

impl Submission {
    /// Of a student's submissions the highest counts. So neither an empty one nor an old one that a reply quotes undoes work.
    fn rank(&self) -> impl Ord {
        let work = &self.sheet.lesson.work;
        (work.is_handed_in, !work.answers.is_empty(), work.handed_in_at, !self.is_quoted, self.order)
    }

    /// Why it does not count or earns nothing, where that is worth saying. `counted` is where the one that does count is.
    fn problem(&self, best: &Submission, counted: &str) -> Option<String> {
        let work = &self.sheet.lesson.work;
        let name = quoted(&self.sheet.assignment.name);
        if !work.is_handed_in {
            // A reply quotes the mail that set the exercise.
            return (!best.sheet.lesson.work.is_handed_in)
                .then(|| format!("the link of {name} is the empty exercise, and no hand-in"));
        }
        if self.order == best.order {
            return work.answers.is_empty().then(|| format!("the hand-in of {name} has no answers, and earns 0"));
        }
        let how = if work.answers == best.sheet.lesson.work.answers {
            "is repeated"
        } else if work.answers.is_empty() {
            "has no answers"
        } else {
            "is an earlier one"
        };
        Some(format!("the hand-in of {name} {how}; that of {counted} counts"))
    }
}

/// What keeps a link from being marked.
struct Unmarked {
    order: usize,
    /// The place in the roster of the student whose link it seems to be.
    row: Option<usize>,
    cause: String,
}

impl Marks {
    pub fn of(roster: &[Sheet], hand_ins: &[HandIn]) -> Marks {
        let mut unmarked = Vec::new();
        let by_student = sort_by_student(roster, hand_ins, &mut unmarked);
        let mut marks = Marks::default();
        let mut students_by_mistake = BTreeMap::new();
        for (row, (sheet, submissions)) in roster.iter().zip(&by_student).enumerate() {
            let mut answers = None;
            if let Some(best) = submissions.iter().max_by_key(|submission| submission.rank()) {
                for submission in submissions {
                    if let Some(cause) = submission.problem(best, &hand_ins[best.order].place()) {
                        unmarked.push(Unmarked { order: submission.order, row: Some(row), cause });
                    }
                }
                let work = &best.sheet.lesson.work;
                answers = work.is_handed_in.then_some(&work.answers);
            }
            marks.rows.push(mark(sheet, answers, &mut students_by_mistake));
        }
        marks.commonest = commonest_first(students_by_mistake);
        unmarked.sort_by_key(|link| link.order);
        for Unmarked { order, row, cause } in unmarked {
            let sentence = hand_ins[order].sentence(&cause);
            if let Some(row) = row {
                marks.rows[row].notes.push(sentence.clone());
            }
            marks.problems.push(sentence);
        }
        marks
    }

    pub fn handed_in(&self) -> usize {
        self.rows.iter().filter(|row| row.right.is_some()).count()
    }

    /// For a gradebook. `details` are those of the set that was marked.
    pub fn earned(&self, details: &Details) -> Vec<Earned> {
        let of = |(student, row): (usize, &Row)| Earned {
            student: details.identity(student, &row.name),
            share: row.right.map(|right| right as f64 / row.asked.max(1) as f64),
        };
        self.rows.iter().enumerate().map(of).collect()
    }

    /// Those who handed nothing in, each with the number of their sheet.
    pub fn missing(&self) -> Vec<String> {
        let missing = self.rows.iter().filter(|row| row.right.is_none());
        missing.map(|row| format!("{} (sheet {})", row.name, row.sheet)).collect()
    }
}

fn read(link: &Result<Link, Error>) -> Result<Sheet, Error> {
    let link = link.as_ref().map_err(Error::clone)?;
    Sheet::of_link(link).map_err(|error| error.at("a link cannot be read"))
}

/// In the order of the roster. The links that are nobody's go to `unmarked`.
fn sort_by_student(roster: &[Sheet], hand_ins: &[HandIn], unmarked: &mut Vec<Unmarked>) -> Vec<Vec<Submission>> {
    let mut rows = BTreeMap::new();
    for (row, sheet) in roster.iter().enumerate() {
        rows.insert((sheet.assignment.set.as_str(), sheet.assignment.student), row);
    }
    let mut by_student: Vec<Vec<Submission>> = roster.iter().map(|_| Vec::new()).collect();
    for (order, HandIn { found, .. }) in hand_ins.iter().enumerate() {
        let row = found.sheet.as_ref().and_then(|(set, student)| rows.get(&(set.as_str(), *student)).copied());
        match (read(&found.link), row) {
            (Ok(sheet), Some(row)) if sheet.is_same_exercise(&roster[row]) => {
                by_student[row].push(Submission { sheet, order, is_quoted: found.is_quoted });
            }
            (Ok(sheet), _) => {
                let name = quoted(&sheet.assignment.name);
                let cause = format!("the link of {name} is from another set, and is not marked");
                unmarked.push(Unmarked { order, row: None, cause });
            }
            (Err(error), row) => unmarked.push(Unmarked { order, row, cause: error.to_string() }),
        }
    }
    by_student
}

/// Also counts the student under each kind of mistake that they made.
fn mark(sheet: &Sheet, answers: Option<&Answers>, students_by_mistake: &mut BTreeMap<MistakeKind, usize>) -> Row {
    let quiz = sheet.quiz();
    let grade = quiz.grade(answers.unwrap_or(&Answers::default()));
    let mut row = Row {
        name: sheet.assignment.name.clone(),
        sheet: sheet.assignment.student,
        right: None,
        asked: grade.asked,
        followed: grade.followed,
        first_mistake: String::new(),
        notes: Vec::new(),
    };
    if answers.is_none() {
        return row;
    }
    row.right = Some(grade.right);
    if let Some(first) = grade.first_mistake() {
        row.first_mistake = format!("At {}: {}{}", quiz.node_name(first.node), first.why, grade.rest_in_words());
    }
    let new = grade.mistakes.iter().filter(|mistake| mistake.origin == Origin::New);
    let kinds: BTreeSet<MistakeKind> = new.map(|mistake| mistake.kind).collect();
    for kind in kinds {
        *students_by_mistake.entry(kind).or_default() += 1;
    }
    row
}

fn commonest_first(students_by_mistake: BTreeMap<MistakeKind, usize>) -> Vec<String> {
    let mut kinds: Vec<MistakeKind> = students_by_mistake.keys().copied().collect();
    kinds.sort_by_key(|kind| (std::cmp::Reverse(students_by_mistake[kind]), kind.words()));
    let sentence = |kind: &MistakeKind| {
        format!("{}: {}.", capitalised(kind.words()), plural(students_by_mistake[kind], "student"))
    };
    kinds.iter().map(sentence).collect()
}
