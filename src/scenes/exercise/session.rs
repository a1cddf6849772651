//! The lesson on the tree screen. Every change goes through here, so undo and saving are the same in all modes.

use plytree_core::Error;
use plytree_core::tree::numbers::NumberTree;
use plytree_formats::link::Link;
use plytree_formats::record::Save;
use plytree_teach::quiz::{Answers, Work};
use plytree_teach::{Lesson, Method, Problem};

use crate::scenes::steps::within_reach;
use crate::scenes::{Context, Effect, Progress};

const MOST_UNDONE: usize = 200;
/// An edit copies the lists of children on its way, so a very wide tree keeps fewer.
const MOST_UNDONE_CHILDREN: usize = 5_000_000;

/// What Undo or Redo brings back.
enum Snapshot {
    /// Answers are about one tree, so they come and go with it.
    Tree { tree: NumberTree, answers: Answers },
    /// From before or after Clear. They are of the search that was chosen then.
    Answers(Answers),
}

/// Where the answers on the screen come from.
#[derive(Clone, Copy, PartialEq)]
enum AnswerSource {
    /// They were given for this tree and this search, and have their file.
    ThisSheet,
    /// They came along from another search, or back with a tree. This sheet's own may be in a recent file.
    CarriedOver,
}

pub struct Session {
    lesson: Lesson,
    /// The tree as it is typed.
    text: String,
    /// The next is the last.
    undo_stack: Vec<Snapshot>,
    redo_stack: Vec<Snapshot>,
    answer_source: AnswerSource,
    progress: Progress,
}

fn most_children(tree: &NumberTree) -> usize {
    tree.children().iter().map(most_children).fold(tree.children().len(), usize::max)
}

impl Session {
    pub fn new(mut lesson: Lesson, progress: Progress) -> Session {
        lesson.method = within_reach(&lesson.problem, lesson.method);
        lesson.shows_quiz = false;
        Session {
            text: lesson.tree.to_string(),
            lesson,
            undo_stack: Vec::new(),
            redo_stack: Vec::new(),
            answer_source: AnswerSource::ThisSheet,
            progress,
        }
    }

    pub fn lesson(&self) -> &Lesson {
        &self.lesson
    }

    pub fn tree(&self) -> &NumberTree {
        &self.lesson.tree
    }

    pub fn work(&self) -> &Work {
        &self.lesson.work
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn progress(&self) -> Progress {
        self.progress
    }

    pub fn has_own_answers(&self) -> bool {
        self.answer_source == AnswerSource::ThisSheet && !self.work().answers.is_empty()
    }

    // Saving and sharing.

    pub fn save(&self) -> Save {
        self.lesson.to_save(self.text.clone())
    }

    /// Only a hand-in shows its answers to others.
    pub fn link(&self) -> Link {
        let mut shared = self.lesson.clone();
        if !shared.work.is_handed_in {
            shared.work.answers = Answers::default();
        }
        shared.to_link(self.text.clone())
    }

    pub fn hand_in_link(&self, time: u64) -> Link {
        let mut sealed = self.lesson.clone();
        sealed.work.is_handed_in = true;
        sealed.work.handed_in_at = Some(time);
        sealed.to_link(self.text.clone())
    }

    /// Has the app keep the lesson as it is now.
    fn announce_change(&mut self, context: &mut Context) {
        let at_least = if self.work().answers.is_empty() { Progress::SetUp } else { Progress::Played };
        self.progress = self.progress.max(at_least);
        context.effects.push(Effect::Changed);
    }

    /// Changes the tree or the search. Answers keep their file, and the new sheet gets one of its own.
    fn change_sheet(&mut self, context: &mut Context, change: impl FnOnce(&mut Session)) {
        let left = self.save();
        let had_own_answers = self.has_own_answers();
        change(self);
        if !left.is_same_sheet(&self.save()) {
            if left.start() == self.text {
                // Undo must not put one search's answers in the place of another's.
                self.undo_stack.retain(|snapshot| matches!(snapshot, Snapshot::Tree { .. }));
                self.redo_stack.retain(|snapshot| matches!(snapshot, Snapshot::Tree { .. }));
            }
            if had_own_answers {
                context.effects.push(Effect::SetAside { save: Box::new(left), progress: self.progress });
            }
            self.answer_source = AnswerSource::CarriedOver;
        }
        self.announce_change(context);
    }

    // The tree and the search.

    pub fn set_method(&mut self, method: Method, context: &mut Context) {
        if method != self.lesson.method {
            self.change_sheet(context, |session| session.lesson.method = method);
        }
    }

    /// As one step for Undo. A tree that was here before has its answers again. A bad tree changes nothing.
    pub fn set_tree(&mut self, tree: NumberTree, method: Method, context: &mut Context) -> Result<(), Error> {
        let is_new = tree != *self.tree();
        let answers = if is_new { self.earlier_answers(&tree) } else { self.work().answers.clone() };
        let replaced = self.swap_tree(tree, answers, method, context)?;
        if is_new {
            self.push_undo(replaced);
        }
        Ok(())
    }

    fn earlier_answers(&self, wanted: &NumberTree) -> Answers {
        for snapshot in self.undo_stack.iter().rev() {
            if let Snapshot::Tree { tree, answers } = snapshot
                && tree == wanted
            {
                return answers.clone();
            }
        }
        Answers::default()
    }

    /// Returns what it replaces. As much of the method is kept as suits the tree.
    fn swap_tree(
        &mut self,
        tree: NumberTree,
        answers: Answers,
        method: Method,
        context: &mut Context,
    ) -> Result<Snapshot, Error> {
        let problem = Problem::of_tree(&tree)?;
        let replaced = Snapshot::Tree { tree: self.tree().clone(), answers: self.work().answers.clone() };
        self.progress = Progress::Played;
        self.change_sheet(context, |session| {
            session.text = tree.to_string();
            session.lesson.method = within_reach(&problem, problem.adapt(method));
            session.lesson.tree = tree;
            session.lesson.problem = problem;
            session.lesson.work.answers = answers;
        });
        Ok(replaced)
    }

    // The quiz.

    /// For a lesson that opens at its quiz, which is no change to it.
    pub fn open_at_quiz(&mut self) {
        self.lesson.shows_quiz = true;
    }

    pub fn set_shows_quiz(&mut self, shows_quiz: bool, context: &mut Context) {
        if shows_quiz != self.lesson.shows_quiz {
            self.lesson.shows_quiz = shows_quiz;
            self.announce_change(context);
        }
    }

    pub fn set_answers(&mut self, answers: Answers, context: &mut Context) {
        if answers == self.work().answers {
            return;
        }
        self.lesson.work.answers = answers;
        if self.lesson.shows_quiz {
            self.answer_source = AnswerSource::ThisSheet;
        }
        self.announce_change(context);
    }

    pub fn clear_answers(&mut self, context: &mut Context) {
        self.push_undo(Snapshot::Answers(self.work().answers.clone()));
        self.set_answers(Answers::default(), context);
    }

    /// Takes in the answers that were given elsewhere since both were `common`.
    pub fn take_in_answers(&mut self, common: &Answers, elsewhere: &Answers) {
        self.lesson.work.answers.take_in(common, elsewhere);
        self.answer_source = AnswerSource::ThisSheet;
        if common != elsewhere {
            self.progress = Progress::Played;
        }
    }

    // Undo and Redo.

    fn push_undo(&mut self, snapshot: Snapshot) {
        let most = MOST_UNDONE.min(MOST_UNDONE_CHILDREN / most_children(self.tree()).max(1));
        self.undo_stack.drain(..self.undo_stack.len().saturating_sub(most));
        self.undo_stack.push(snapshot);
        self.redo_stack.clear();
    }

    /// A quiz's tree must stay.
    fn can_restore(&self, snapshot: &Snapshot) -> bool {
        !self.lesson.shows_quiz || matches!(snapshot, Snapshot::Answers(_))
    }

    pub fn can_undo(&self) -> bool {
        self.undo_stack.last().is_some_and(|snapshot| self.can_restore(snapshot))
    }

    pub fn can_redo(&self) -> bool {
        self.redo_stack.last().is_some_and(|snapshot| self.can_restore(snapshot))
    }

    pub fn undo(&mut self, context: &mut Context) {
        let Some(mut snapshot) = self.undo_stack.pop() else { return };
        if let Snapshot::Answers(cleared) = &snapshot {
            // What was answered since Clear stays.
            let mut both = self.work().answers.clone();
            both.take_in(&Answers::default(), cleared);
            snapshot = Snapshot::Answers(both);
        }
        if let Ok(replaced) = self.restore(snapshot, context) {
            self.redo_stack.push(replaced);
        }
    }

    pub fn redo(&mut self, context: &mut Context) {
        let Some(snapshot) = self.redo_stack.pop() else { return };
        if let Ok(replaced) = self.restore(snapshot, context) {
            self.undo_stack.push(replaced);
        }
    }

    /// Returns what it replaces.
    fn restore(&mut self, snapshot: Snapshot, context: &mut Context) -> Result<Snapshot, Error> {
        match snapshot {
            Snapshot::Tree { tree, answers } => self.swap_tree(tree, answers, self.lesson.method, context),
            Snapshot::Answers(answers) => {
                let replaced = Snapshot::Answers(self.work().answers.clone());
                self.set_answers(answers, context);
                Ok(replaced)
            }
        }
    }
}
