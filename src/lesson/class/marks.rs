//! Marks what a class has handed in, and accounts for every link that is not marked.

use std::collections::{BTreeMap, BTreeSet};

use super::Sheet;
use crate::Error;
use crate::error::quoted;
use crate::lesson::quiz::{Answers, Assignment, Origin};
use crate::notation::link::Link;
use crate::words::{capitalised, plural};

/// A link that was found, or why it cannot be read, and its line.
pub type HandIn = (usize, Result<Link, Error>);

pub struct Row {
    pub name: String,
    /// `None` for a student who handed nothing in.
    pub right: Option<usize>,
    pub asked: usize,
    pub first_mistake: String,
}

#[derive(Default)]
pub struct Marks {
    pub rows: Vec<Row>,
    /// For each link that was not marked, in whole sentences.
    pub problems: Vec<String>,
    /// Each kind of mistake with the students who made it, the commonest first. Those that follow from a slip are left out.
    pub commonest: Vec<String>,
}

impl Marks {
    /// With no roster, the set is the one that most links are of, and its students those whose links are there.
    pub fn of(roster: Option<Vec<Sheet>>, found: Vec<HandIn>) -> Marks {
        let mut problems: Vec<(usize, String)> = Vec::new();
        let mut sheets: Vec<(usize, Sheet)> = Vec::new();
        for (line, link) in found {
            match link.and_then(|link| Sheet::of_link(&link)) {
                Ok(sheet) => sheets.push((line, sheet)),
                Err(error) => problems.push((line, format!("a link cannot be read: {error}"))),
            }
        }
        let roster = roster.unwrap_or_else(|| roster_among(&sheets));
        let places: BTreeMap<usize, usize> = roster.iter().map(|sheet| sheet.assignment.student).zip(0..).collect();
        let mut latest: Vec<Option<(usize, &Sheet)>> = vec![None; roster.len()];
        let (handed_in, empty): (Vec<_>, Vec<_>) = sheets.iter().partition(|(_, sheet)| sheet.work.is_handed_in);
        for (line, sheet) in handed_in.into_iter().chain(empty) {
            let is_own = |&place: &usize| {
                let own = &roster[place];
                (&own.assignment, &own.tree, own.method) == (&sheet.assignment, &sheet.tree, sheet.method)
            };
            let name = quoted(&sheet.assignment.name);
            let Some(place) = places.get(&sheet.assignment.student).copied().filter(is_own) else {
                problems.push((*line, format!("the link of {name} is from another set, and is not marked")));
                continue;
            };
            problems.extend(match latest[place] {
                // A reply quotes the mail that set the exercise.
                Some(_) if !sheet.work.is_handed_in => continue,
                None if !sheet.work.is_handed_in => {
                    problems.push((*line, format!("the link of {name} is the empty exercise, and no hand-in")));
                    continue;
                }
                Some((before, earlier)) if earlier.work.answers == sheet.work.answers => {
                    Some((*line, format!("the link of {name} is repeated from line {before}")))
                }
                Some((before, _)) => {
                    Some((*line, format!("{name} handed in again, and this counts in the place of line {before}")))
                }
                None => None,
            });
            latest[place] = Some((*line, sheet));
        }
        problems.sort_by_key(|(line, _)| *line);
        let mut marks = Marks {
            problems: problems.into_iter().map(|(line, cause)| format!("Line {line}: {cause}.")).collect(),
            ..Marks::default()
        };
        marks.mark(roster.iter().zip(latest).map(|(own, latest)| (own, latest.map(|(_, sheet)| &sheet.work.answers))));
        marks
    }

    fn mark<'a>(&mut self, students: impl Iterator<Item = (&'a Sheet, Option<&'a Answers>)>) {
        let mut kinds: BTreeMap<&str, usize> = BTreeMap::new();
        for (sheet, answers) in students {
            let quiz = sheet.quiz();
            let (grade, name) = (quiz.grade(answers.unwrap_or(&Answers::default())), sheet.assignment.name.clone());
            let first = grade.first_mistake().filter(|_| answers.is_some());
            let first_mistake =
                first.map(|first| format!("At {}: {}{}", quiz.node_name(first.node), first.why, grade.rest_in_words()));
            self.rows.push(Row {
                name,
                right: answers.map(|_| grade.right),
                asked: grade.asked,
                first_mistake: first_mistake.unwrap_or_default(),
            });
            let own = grade
                .mistakes
                .iter()
                .filter(|mistake| answers.is_some() && mistake.origin == Origin::New)
                .map(|mistake| mistake.kind);
            own.collect::<BTreeSet<&str>>().into_iter().for_each(|kind| *kinds.entry(kind).or_default() += 1);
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
}

fn roster_among(sheets: &[(usize, Sheet)]) -> Vec<Sheet> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    sheets.iter().for_each(|(_, sheet)| *counts.entry(&sheet.assignment.set).or_default() += 1);
    let set = counts.into_iter().max_by_key(|&(_, count)| count).map(|(set, _)| set);
    let own = sheets
        .iter()
        .map(|(_, sheet)| sheet)
        .filter(|Sheet { assignment: Assignment { set: own, .. }, .. }| Some(own.as_str()) == set);
    own.rev()
        .map(|sheet| (sheet.assignment.student, sheet.clone()))
        .collect::<BTreeMap<usize, Sheet>>()
        .into_values()
        .collect()
}
