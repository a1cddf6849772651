//! A class set: a tree for each student, and the marks for what they hand in.

pub mod files;
mod links;
mod marks;
mod trees;

pub use links::SetLinks;
pub use marks::{Marks, Row};
use plytree_core::Error;
use plytree_core::tree::numbers::NumberTree;
use plytree_formats::link::{Link, View};
pub use trees::{DRAWN_SEEDS, Plan, late_sheets};

use super::quiz::{Assignment, Quiz, Work};
use super::{MOST_WHOLE_NODES, Material, Method};

/// One student's exercise, and perhaps their answers.
#[derive(Clone)]
pub struct Sheet {
    pub assignment: Assignment,
    tree: NumberTree,
    material: Material,
    method: Method,
    work: Work,
}

impl Sheet {
    fn empty(assignment: Assignment, tree: NumberTree, material: Material, method: Method) -> Sheet {
        let work = Work { assignment: Some(assignment.clone()), ..Work::default() };
        Sheet { assignment, tree, material, method, work }
    }

    /// Whether they differ in no more than the work on them.
    fn is_same_exercise(&self, other: &Sheet) -> bool {
        (&self.assignment, &self.tree, self.method) == (&other.assignment, &other.tree, other.method)
    }

    pub fn of_link(link: &Link) -> Result<Sheet, Error> {
        let tree = NumberTree::parse_version(&link.start, link.tree_version())?;
        let (material, work) = (Material::of_tree(&tree)?, Work::of(&tree, &link.search)?);
        let assignment = work.assignment.clone().ok_or_else(|| Error::position("it is of no class set"))?;
        let method = material.method(&link.search)?;
        if !material.subject(method).is_drawn_within(MOST_WHOLE_NODES) {
            return Err(Error::position(format!("a quiz has at most {MOST_WHOLE_NODES} nodes")));
        }
        Ok(Sheet { assignment, tree, material, method, work })
    }

    pub fn link(&self) -> Link {
        Link {
            game: NumberTree::NAME.to_owned(),
            start: self.tree.to_string(),
            search: self.work.add_to(&self.tree, self.material.options(self.method)),
            view: View::QUIZ,
            is_second_version: self.material.survey.needs_second_version,
            ..Link::default()
        }
    }

    pub fn quiz(&self) -> Quiz {
        Quiz::new(&self.material.subject(self.method), self.method)
    }
}
