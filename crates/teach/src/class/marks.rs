//! Marks what a class has handed in, and accounts for every link that is not marked.

use std::collections::{BTreeMap, BTreeSet};

use plytree_core::Error;
use plytree_core::error::quoted;
use plytree_core::words::{capitalised, plural};
use plytree_formats::link::{FoundLink, Link};

use super::Sheet;
use crate::quiz::{Answers, Origin};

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
        let work = &self.sheet.work;
        (work.is_handed_in, !work.answers.is_empty(), work.handed_in_at, !self.is_quoted, self.order)
    }

    /// Why it does not count, where that is worth saying. `counted` is where the one that does count is.
    fn problem(&self, best: &Submission, counted: &str) -> Option<String> {
        let (work, name) = (&self.sheet.work, quoted(&self.sheet.assignment.name));
        if !work.is_handed_in {
            // A reply quotes the mail that set the exercise.
            return (!best.sheet.work.is_handed_in)
                .then(|| format!("the link of {name} is the empty exercise, and no hand-in"));
        }
        let how = if work.answers == best.sheet.work.answers {
            "is repeated"
        } else if work.answers.is_empty() {
            "has no answers"
        } else {
            "is an earlier one"
        };
        (self.order != best.order).then(|| format!("the hand-in of {name} {how}; that of {counted} counts"))
    }
}

/// What keeps a link from being marked.
struct Problem {
    order: usize,
    /// The place in the roster of the student whose link it seems to be.
    row: Option<usize>,
    cause: String,
}

impl Marks {
    pub fn of(roster: &[Sheet], found: &[FoundLink]) -> Marks {
        let rows: BTreeMap<(&str, usize), usize> =
            roster.iter().map(|sheet| (sheet.assignment.set.as_str(), sheet.assignment.student)).zip(0..).collect();
        let mut submissions: Vec<Vec<Submission>> = roster.iter().map(|_| Vec::new()).collect();
        let mut problems = Vec::new();
        for (order, link) in found.iter().enumerate() {
            let row = link.sheet.as_ref().and_then(|(set, student)| rows.get(&(set.as_str(), *student)).copied());
            match (read(&link.link), row) {
                (Ok(sheet), Some(row)) if sheet.is_same_exercise(&roster[row]) => {
                    submissions[row].push(Submission { sheet, order, is_quoted: link.is_quoted });
                }
                (Ok(sheet), _) => {
                    let name = quoted(&sheet.assignment.name);
                    let cause = format!("the link of {name} is from another set, and is not marked");
                    problems.push(Problem { order, row: None, cause });
                }
                (Err(error), row) => problems.push(Problem { order, row, cause: error.to_string() }),
            }
        }
        let mut counted: Vec<Option<&Answers>> = Vec::new();
        for (row, own) in submissions.iter().enumerate() {
            let best = own.iter().max_by_key(|submission| submission.rank());
            for (submission, best) in own.iter().zip(best.into_iter().cycle()) {
                let cause = submission.problem(best, &found[best.order].place);
                problems.extend(cause.map(|cause| Problem { order: submission.order, row: Some(row), cause }));
            }
            counted.push(best.map(|best| &best.sheet.work).filter(|work| work.is_handed_in).map(|work| &work.answers));
        }
        let mut marks = Marks::default();
        marks.mark(roster.iter().zip(counted));
        problems.sort_by_key(|problem| problem.order);
        for Problem { order, row, cause } in problems {
            let sentence = format!("{}: {cause}.", found[order].place);
            let sentence = if sentence.starts_with("line ") { capitalised(&sentence) } else { sentence };
            row.into_iter().for_each(|row| marks.rows[row].notes.push(sentence.clone()));
            marks.problems.push(sentence);
        }
        marks
    }

    fn mark<'a>(&mut self, students: impl Iterator<Item = (&'a Sheet, Option<&'a Answers>)>) {
        let mut kinds: BTreeMap<&str, usize> = BTreeMap::new();
        for (sheet, answers) in students {
            let quiz = sheet.quiz();
            let grade = quiz.grade(answers.unwrap_or(&Answers::default()));
            let first = grade.first_mistake().filter(|_| answers.is_some());
            let first_mistake =
                first.map(|first| format!("At {}: {}{}", quiz.node_name(first.node), first.why, grade.rest_in_words()));
            self.rows.push(Row {
                name: sheet.assignment.name.clone(),
                sheet: sheet.assignment.student,
                right: answers.map(|_| grade.right),
                asked: grade.asked,
                followed: grade.followed,
                first_mistake: first_mistake.unwrap_or_default(),
                notes: Vec::new(),
            });
            let new = grade.mistakes.iter().filter(|mistake| answers.is_some() && mistake.origin == Origin::New);
            let own_kinds: BTreeSet<&str> = new.map(|mistake| mistake.kind).collect();
            own_kinds.into_iter().for_each(|kind| *kinds.entry(kind).or_default() += 1);
        }
        let mut kinds: Vec<(&str, usize)> = kinds.into_iter().collect();
        kinds.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        self.commonest = kinds
            .into_iter()
            .map(|(kind, count)| format!("{}: {}.", capitalised(kind), plural(count, "student")))
            .collect();
    }

    pub fn handed_in(&self) -> usize {
        self.rows.iter().filter(|row| row.right.is_some()).count()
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
