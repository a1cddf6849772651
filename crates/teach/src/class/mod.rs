//! A class set: a tree for each student, and the marks for what they hand in.

pub mod files;
mod links;
mod marks;
mod page;
mod trees;

pub use links::SetLinks;
pub use marks::{HandIn, Marks, Row};
use plytree_core::Error;

use plytree_formats::link::Link;
pub use trees::{DRAWN_SEEDS, Plan, late_sheets};

use super::quiz::{Assignment, Quiz, Work};
use super::{Lesson, MOST_WHOLE_NODES};

/// One student's exercise, and perhaps their answers.
#[derive(Clone)]
pub struct Sheet {
    pub assignment: Assignment,
    lesson: Lesson,
}

impl Sheet {
    fn empty(assignment: Assignment, mut lesson: Lesson) -> Sheet {
        lesson.work = Work { assignment: Some(assignment.clone()), ..Work::default() };
        Sheet { assignment, lesson }
    }

    fn set_title(&mut self, title: &str) {
        title.clone_into(&mut self.assignment.title);
        self.lesson.work.assignment = Some(self.assignment.clone());
    }

    /// Whether they differ in no more than the work on them. A hand-in has no title.
    fn is_same_exercise(&self, other: &Sheet) -> bool {
        let untitled = |sheet: &Sheet| Assignment { title: String::new(), ..sheet.assignment.clone() };
        untitled(self) == untitled(other)
            && self.lesson.tree == other.lesson.tree
            && self.lesson.method == other.lesson.method
    }

    pub fn of_link(link: &Link) -> Result<Sheet, Error> {
        let lesson = Lesson::from_link(link)?;
        let assignment = lesson.work.assignment.clone().ok_or_else(|| Error::position("it is of no class set"))?;
        if !lesson.problem.search_tree(lesson.method).is_drawn_within(MOST_WHOLE_NODES) {
            return Err(Error::position(format!("a quiz has at most {MOST_WHOLE_NODES} nodes")));
        }
        Ok(Sheet { assignment, lesson })
    }

    /// It opens at the quiz.
    pub fn link(&self) -> Link {
        let mut link = self.lesson.to_link(self.lesson.tree.to_string());
        link.view.is_quiz = true;
        link
    }

    pub fn quiz(&self) -> Quiz {
        self.lesson.quiz()
    }
}
