//! A student's answers, whose sheet they are on, and the seal of a hand-in, as saves and links keep them.

use std::hash::Hasher;

use fnv::FnvHasher;
use plytree_core::tree::numbers::NumberTree;
use plytree_core::words::is_code;
use plytree_core::{Error, Options};

use super::Answers;

/// One student's sheet of a class set.
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub set: String,
    /// From 1. Names need not differ.
    pub student: usize,
    pub name: String,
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
    texts.for_each(|text| [text.as_bytes(), b"\n"].into_iter().for_each(|bytes| hasher.write(bytes)));
    format!("{:08x}", hasher.finish() >> 32 ^ hasher.finish() & 0xffff_ffff)
}

fn seal(tree: &NumberTree, fields: &Options) -> String {
    let (text, sealed) = (tree.to_string(), fields.without(&["check", "quiz"]));
    fingerprint(sealed.iter().flat_map(|(name, value)| [name, value]).chain([text.as_str()]))
}

impl Work {
    /// `fields` are those of the tree's search too.
    pub fn of(tree: &NumberTree, fields: &Options) -> Result<Work, Error> {
        let answers = Answers::parse(fields.get("answers").unwrap_or_default()).map_err(Error::position)?;
        let assignment = |set: &str| {
            let (student, name) = (fields.get("student")?.parse().ok()?, fields.get("name")?.replace(is_code, " "));
            Some(Assignment { set: set.replace(is_code, " "), student, name })
        };
        let assignment = fields
            .get("set")
            .map(|set| assignment(set).ok_or_else(|| Error::position("it names a set, but no student")));
        match fields.get("check") {
            Some(check) if check != seal(tree, fields) => {
                Err(Error::position("this hand-in has been changed, or has lost a part"))
            }
            check => Ok(Work {
                answers,
                assignment: assignment.transpose()?,
                is_handed_in: check.is_some(),
                handed_in_at: fields.get("at").and_then(|at| at.parse().ok()),
            }),
        }
    }

    /// Adds itself to the options of the tree's search.
    pub fn add_to(&self, tree: &NumberTree, mut fields: Options) -> Options {
        if let Some(Assignment { set, student, name }) = &self.assignment {
            fields = fields.with("set", set).with("student", student).with("name", name);
        }
        if !self.answers.is_empty() {
            fields = fields.with("answers", self.answers.write());
        }
        if let Some(time) = self.handed_in_at {
            fields = fields.with("at", time);
        }
        let check = self.is_handed_in.then(|| seal(tree, &fields));
        check.into_iter().fold(fields, |fields, check| fields.with("check", check))
    }
}
