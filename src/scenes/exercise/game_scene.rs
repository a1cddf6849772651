//! What the app asks of the tree screen: its save, its links, its commands and its keys.

use plytree_core::tree::numbers::NumberTree;
use plytree_core::{Error, Options};
use plytree_formats::link::{Link, View};
use plytree_formats::record::Save;
use plytree_teach::Method;
use plytree_teach::quiz::Answers;

use super::{Exercise, ExerciseAction, Mode, bar_commands, class_button, preview_with_work};
use crate::jobs::ClassSearch;
use crate::scenes::keys::{self, KeyHelp};
use crate::scenes::{Context, ExportPicture, GameScene, Preview, Progress, Settings, bar};
use crate::ui::{Button, Chord, Screen};

impl GameScene for Exercise {
    fn name(&self) -> &'static str {
        NumberTree::NAME
    }

    fn save(&self) -> Save {
        self.session.save()
    }

    fn rules(&self) -> Options {
        let lesson = self.session.lesson();
        // A program's answer belongs to this tree alone.
        lesson.problem.options(Method { comparison: None, ..lesson.method })
    }

    fn as_typed(&self) -> String {
        self.session.text().to_owned()
    }

    fn link(&self) -> Link {
        let mut link = self.session.link();
        link.view.step = Some(self.steps.step()).filter(|&step| step > 0 && self.quiz().is_none());
        link
    }

    fn class_search(&self) -> Option<ClassSearch> {
        let lesson = self.session.lesson();
        let method = Method { depth: None, comparison: None, ..lesson.method };
        Some(ClassSearch { method, has_chance: lesson.problem.stats.has_chance })
    }

    fn hand_in(&self, time: u64) -> Option<(Link, usize)> {
        let empty_blanks = self.quiz()?.empty_blanks(self.session.work());
        Some((self.session.hand_in_link(time), empty_blanks.len()))
    }

    fn is_answered(&self) -> Option<bool> {
        Some(self.session.has_own_answers())
    }

    fn take_in_answers(&mut self, common: &Answers, elsewhere: &Answers) {
        self.session.take_in_answers(common, elsewhere);
        if common != elsewhere && self.quiz().is_some_and(|quiz| !quiz.is_typing()) {
            self.mode = self.quiz_mode();
        }
    }

    fn progress(&self) -> Progress {
        self.session.progress()
    }

    fn is_covered(&self) -> bool {
        match &self.mode {
            Mode::Stepping => false,
            Mode::Typing(_) => self.steps.selected.is_none(),
            Mode::EditingNode(_) => true,
            Mode::Quiz(quiz) => quiz.is_typing(),
        }
    }

    fn preview(&self) -> Preview {
        let lesson = self.session.lesson();
        preview_with_work(&lesson.problem, lesson.method, &lesson.work)
    }

    fn explanation(&self) -> Vec<String> {
        Exercise::explanation()
    }

    fn keys(&self, _settings: &Settings, screen: Screen) -> Vec<KeyHelp> {
        let work = self.session.work();
        let class_set = ("Z", "A class set");
        let undo = ("Ctrl+Z, Ctrl+Y", "Undo, redo");
        let mut all = keys::FIRST.to_vec();
        match self.mode {
            _ if work.is_handed_in => {}
            Mode::Quiz(_) if work.assignment.is_some() => all.extend([("H", "Hand in"), undo]),
            Mode::Quiz(_) => all.extend([("C, Q", "Check, show the search"), class_set, undo]),
            Mode::Stepping | Mode::Typing(_) | Mode::EditingNode(_) => {
                all.extend(keys::STEPS);
                all.push(("Y, N", "Type a tree, a random tree"));
                all.push(("E, I, Del", "Edit the selected node, add to it, remove it"));
                all.extend([class_set, undo]);
            }
        }
        all.push(keys::EXPORT);
        all.extend(keys::last(screen.is_browser));
        all
    }

    fn commands(&self, _settings: &Settings, screen: Screen) -> Vec<Button> {
        let work = self.session.work();
        let is_in_quiz = self.quiz().is_some();
        let mut commands = bar_commands();
        commands.extend(bar::file_commands(screen));
        if work.assignment.is_none() {
            let label = if is_in_quiz { "Leave the quiz" } else { "Quiz me" };
            commands.push(Button::new(label, 'q', ExerciseAction::ToggleQuiz));
            commands.push(class_button());
        }
        if !is_in_quiz {
            commands.extend(self.edit_commands());
        } else if !work.is_handed_in {
            let clear = Button::keyless("Clear the answers", ExerciseAction::ClearAnswers);
            commands.push(clear.enabled(!work.answers.is_empty()));
        }
        if !work.is_handed_in {
            commands.push(Button::new("Undo", Chord::ctrl('z'), ExerciseAction::Undo).enabled(self.session.can_undo()));
            commands.push(Button::new("Redo", Chord::ctrl('y'), ExerciseAction::Redo).enabled(self.session.can_redo()));
        }
        commands
    }

    fn show(&mut self, view: View, _search: &Options, context: &mut Context) -> Result<(), Error> {
        self.steps.go_to(view.step.unwrap_or(0));
        let wants_quiz = view.is_quiz || self.session.work().assignment.is_some();
        if wants_quiz && self.enter_quiz(context) {
            self.session.open_at_quiz();
        }
        Ok(())
    }

    fn export_pictures(&self, _settings: &Settings) -> Vec<ExportPicture> {
        match self.quiz() {
            Some(quiz) => quiz.pictures(self.session.work()),
            None => vec![self.steps.export_picture()],
        }
    }
}
