//! A tree of numbers with its search and the work on its quiz, and how saves and links keep them.

use plytree_core::tree::numbers::NumberTree;
use plytree_core::{Error, Options, Place};
use plytree_formats::link::{Link, View};
use plytree_formats::record::Save;

use crate::quiz::{Answers, Quiz, Work};
use crate::{Method, Problem};

/// In a save: the quiz is on show. A link has that in its [`View`].
pub(crate) const QUIZ_FIELD: &str = "quiz";

/// All that a save or a link of a tree of numbers says.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub tree: NumberTree,
    /// Made from the tree.
    pub problem: Problem,
    pub method: Method,
    pub work: Work,
    pub shows_quiz: bool,
}

impl Lesson {
    /// With nothing answered. It refuses a bad tree.
    pub fn new(tree: NumberTree, method: Method) -> Result<Lesson, Error> {
        let problem = Problem::of_tree(&tree)?;
        Ok(Lesson { tree, problem, method, work: Work::default(), shows_quiz: false })
    }

    /// `fields` are the search's options and the work, as text.
    pub fn read(tree: NumberTree, fields: &Options) -> Result<Lesson, Error> {
        let problem = Problem::of_tree(&tree)?;
        let method = problem.method(fields)?;
        let work = Work::of(&tree, fields)?;
        Ok(Lesson { tree, problem, method, work, shows_quiz: fields.switch(QUIZ_FIELD)? })
    }

    pub fn from_save(save: &Save) -> Result<Lesson, Error> {
        let tree = NumberTree::parse_version(save.start(), save.version);
        let tree = tree.map_err(|error| error.in_file(Place::Field("start")))?;
        Lesson::read(tree, save.rules()).map_err(|error| error.in_file(Place::Field("rules")))
    }

    pub fn from_link(link: &Link) -> Result<Lesson, Error> {
        let tree = NumberTree::parse_version(&link.start, link.tree_version())?;
        Ok(Lesson { shows_quiz: link.view.is_quiz, ..Lesson::read(tree, &link.search)? })
    }

    pub fn quiz(&self) -> Quiz {
        Quiz::new(&self.problem.search_tree(self.method), self.method)
    }

    fn fields(&self) -> Options {
        self.work.add_to(&self.tree, self.problem.options(self.method))
    }

    /// `text` is the tree in its strict notation, which a caller that saves often will have at hand.
    pub fn to_save(&self, text: String) -> Save {
        let mut fields = self.fields();
        if self.shows_quiz {
            fields = fields.with(QUIZ_FIELD, true);
        }
        Save::of_tree(text, &self.problem.stats, fields)
    }

    /// The same as a link.
    pub fn to_link(&self, text: String) -> Link {
        Link {
            game: NumberTree::NAME.to_owned(),
            start: text,
            search: self.fields(),
            view: View { is_quiz: self.shows_quiz, ..View::default() },
            is_second_version: self.problem.stats.needs_second_version,
            ..Link::default()
        }
    }
}

/// What a save says of its quiz, read without its tree.
pub struct SavedQuiz {
    pub answers: Answers,
    /// It is on show, or was left with answers in it.
    pub has_begun: bool,
}

impl SavedQuiz {
    pub fn of(save: &Save) -> SavedQuiz {
        let answers = Work::answers_in(save.rules()).unwrap_or_default();
        let has_begun = save.rules().get(QUIZ_FIELD).is_some() || !answers.is_empty();
        SavedQuiz { answers, has_begun }
    }
}

/// Refuses options that no search of this tree has.
pub fn check_search(tree: &NumberTree, fields: &Options) -> Result<(), Error> {
    Lesson::read(tree.clone(), &fields.without(&[QUIZ_FIELD])).map(drop)
}
