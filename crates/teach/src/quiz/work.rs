//! A student's answers, whose sheet they are on, and the seal of a hand-in, as saves and links keep them.

use std::hash::Hasher;

use fnv::FnvHasher;
use plytree_core::tree::numbers::NumberTree;
use plytree_core::words::is_code;
use plytree_core::{Error, Options};
use plytree_formats::link::field;

use super::Answers;
use crate::lesson::QUIZ_FIELD;

/// One student's sheet of a class set.
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub set: String,
    /// From 1. Names need not differ.
    pub student: usize,
    pub name: String,
    /// The set's, if it has one.
    pub title: String,
}

#[derive(Clone, Debug, Default)]
pub struct Work {
    pub answers: Answers,
    pub assignment: Option<Assignment>,
    pub is_handed_in: bool,
    /// When, in seconds since 1970 by the student's clock. A hand-in of version 1 does not say.
    pub handed_in_at: Option<u64>,
}

/// Eight hexadecimal digits of the texts' FNV-1a hash. It shows damage, and keeps out no forger.
pub fn fingerprint<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    let mut hasher = FnvHasher::default();
    for text in texts {
        hasher.write(text.as_bytes());
        hasher.write(b"\n");
    }
    let hash = hasher.finish();
    format!("{:08x}", (hash >> 32) ^ (hash & 0xffff_ffff))
}

fn seal(tree: &NumberTree, fields: &Options) -> String {
    let text = tree.to_string();
    let sealed = fields.without(&[field::CHECK, QUIZ_FIELD]);
    fingerprint(sealed.iter().flat_map(|(name, value)| [name, value]).chain([text.as_str()]))
}

impl Assignment {
    /// `None` for a tree that is of no set.
    pub(crate) fn read(fields: &Options) -> Result<Option<Assignment>, Error> {
        let Some(set) = fields.get(field::SET) else { return Ok(None) };
        let student = fields.get(field::STUDENT).and_then(|number| number.parse().ok());
        let (Some(student), Some(name)) = (student, fields.get(field::NAME)) else {
            return Err(Error::position("it names a set, but no student"));
        };
        let [set, name, title] =
            [set, name, fields.get(field::TITLE).unwrap_or_default()].map(|text| text.replace(is_code, " "));
        Ok(Some(Assignment { set, student, name, title }))
    }
}

impl Work {
    pub(crate) fn answers_in(fields: &Options) -> Result<Answers, Error> {
        Answers::parse(fields.get(field::ANSWERS).unwrap_or_default()).map_err(Error::position)
    }
    /// `fields` are those of the tree's search too.
    pub fn of(tree: &NumberTree, fields: &Options) -> Result<Work, Error> {
        let answers = Work::answers_in(fields)?;
        let check = fields.get(field::CHECK);
        if check.is_some_and(|check| check != seal(tree, fields)) {
            return Err(Error::position("this hand-in has been changed, or has lost a part"));
        }
        Ok(Work {
            answers,
            assignment: Assignment::read(fields)?,
            is_handed_in: check.is_some(),
            handed_in_at: fields.get(field::AT).and_then(|at| at.parse().ok()),
        })
    }

    /// Adds itself to the options of the tree's search.
    pub(crate) fn add_to(&self, tree: &NumberTree, mut fields: Options) -> Options {
        if let Some(Assignment { set, student, name, title }) = &self.assignment {
            // A hand-in goes through mail and forms, where a shorter link is a safer one.
            if !title.is_empty() && !self.is_handed_in {
                fields = fields.with(field::TITLE, title);
            }
            fields = fields.with(field::SET, set).with(field::STUDENT, student).with(field::NAME, name);
        }
        if !self.answers.is_empty() {
            fields = fields.with(field::ANSWERS, self.answers.write());
        }
        if let Some(time) = self.handed_in_at {
            fields = fields.with(field::AT, time);
        }
        if self.is_handed_in {
            let check = seal(tree, &fields);
            fields = fields.with(field::CHECK, check);
        }
        fields
    }
}
