//! A tree of the user's own numbers: edited, stepped through, or set as a quiz.

mod class_form;
mod editing;
mod entry;
mod examples;
mod node_form;
mod quiz;
mod sketch;

pub use class_form::{ClassDraft, ClassForm};
use editing::EditAction;
use entry::Entry;
use node_form::NodeForm;
use plytree_core::tree::numbers::NumberTree;
use plytree_core::{Error, Options};
use plytree_formats::link::{Link, View};
use plytree_formats::record::Save;
use plytree_teach::quiz::{Answers, Work};
use plytree_teach::{MOST_WHOLE_NODES, Material, Method};
use quiz::QuizSheet;
pub use sketch::preview_with_work;

use super::keys::{self, KeyHelp};
use super::steps::{SideAction, Steps, parts};
use super::{Command, Context, Effect, Exhibit, GameScene, Preview, Progress, Scene, Settings, bar};
use crate::jobs::{Answer, ClassSearch, Finding, ImportedSave, JobId};
use crate::ui::{Button, Chord, Frame, Input, Key, Screen, ViewAction};

#[derive(Clone, Copy, Debug, PartialEq)]
struct ClearAnswers;

impl ViewAction for ClearAnswers {}

/// Into the quiz, and out of it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct ToggleQuiz;

impl ViewAction for ToggleQuiz {}

/// Answers are about one tree, so they come and go with it.
struct Version {
    tree: NumberTree,
    answers: Answers,
    /// It differs from the next only in its answers, which are those of one search.
    is_of_one_search: bool,
}

pub struct Exercise {
    tree: NumberTree,
    /// The same as it is typed.
    text: String,
    /// What Undo and Redo bring back, the next last.
    undone: Vec<Version>,
    redone: Vec<Version>,
    steps: Steps,
    quiz: Option<QuizSheet>,
    /// It outlasts the quiz.
    work: Work,
    /// The answers came along from another search, or back with a tree, and have not been changed since.
    are_answers_carried: bool,
    /// A hand-in is shown with its marks.
    is_marked: bool,
    /// The selected leaf's number being typed, or with no selection the whole tree.
    entry: Option<Entry>,
    /// A tree that was typed, and left without OK.
    unconfirmed: Option<String>,
    form: Option<NodeForm>,
    /// The job that imports a tree which has names, or was not typed in the strict notation.
    reading: Option<JobId>,
    progress: Progress,
}

impl Exercise {
    /// The material is a tree.
    pub fn new(material: Material, method: Method, work: Work, progress: Progress, is_marked: bool) -> Exercise {
        let tree = material.tree().cloned().unwrap_or_else(NumberTree::example);
        let (mut steps, text) = (Steps::new(material, method), tree.to_string());
        steps.is_locked = work.assignment.is_some();
        Exercise {
            tree,
            text,
            undone: Vec::new(),
            redone: Vec::new(),
            steps,
            quiz: None,
            work,
            are_answers_carried: false,
            is_marked,
            entry: None,
            unconfirmed: None,
            form: None,
            reading: None,
            progress,
        }
    }

    pub fn explanation() -> Vec<String> {
        let paragraphs = [
            "MAX (the triangles that point up) wants the highest number, and MIN the lowest. α is what MAX is sure of on the \
             way to a node, and β what MIN is sure of. Once α ≥ β, the node's other children cannot matter and are cut.",
            "A node whose result is not strictly between the α and β that it was given shows a bound, such as ≤ 2: its true \
             value may lie beyond that. A ring is a chance node, and ≈ marks an estimate. Click any node to hear why it is as it is.",
            "The arrows take a step, Space plays, and A changes the algorithm. Type or paste a tree such as [[3,12,8],[2,4,6]], \
             or click a node twice to change it. New has an example for each search. In a quiz, click the dot on an edge to cut it.",
        ];
        paragraphs.map(str::to_owned).to_vec()
    }

    fn quiz_sheet(&self) -> QuizSheet {
        QuizSheet::new(&self.steps, &self.work, self.is_marked)
    }

    fn save_with(&self, method: Method) -> Save {
        let fields = self.work.add_to(&self.tree, self.steps.material.options(method));
        Save::of_tree(
            self.text.clone(),
            &self.steps.material.survey,
            if self.quiz.is_some() { fields.with("quiz", true) } else { fields },
        )
    }

    fn has_own_answers(&self) -> bool {
        !self.are_answers_carried && !self.work.answers.is_empty()
    }

    /// After a change of the tree or the search. Answers keep their file, and the new sheet gets one of its own.
    fn leave_sheet(&mut self, left: Save, had_own_answers: bool, context: &mut Context) {
        if left.is_same_sheet(&self.save()) {
            return;
        }
        if left.start() == self.text {
            // Undo must not put one search's answers in the place of another's.
            self.undone.retain(|version| !version.is_of_one_search);
            self.redone.retain(|version| !version.is_of_one_search);
        }
        if had_own_answers {
            context.effects.push(Effect::Shelve(Box::new(left), self.progress));
        }
        self.are_answers_carried = true;
    }

    fn clear_answers(&mut self, context: &mut Context) {
        let answers = std::mem::take(&mut self.work.answers);
        self.remember(Version { tree: self.tree.clone(), answers, is_of_one_search: true });
        self.quiz = Some(self.quiz_sheet());
        context
            .effects
            .push(Effect::Notes(vec!["The answers are cleared. Undo, under More, brings them back.".to_owned()]));
    }

    fn begin_quiz(&mut self, context: &mut Context) {
        match self.steps.is_whole {
            true => self.quiz = Some(self.quiz_sheet()),
            false => context.effects.push(Effect::Alert(format!("A quiz has at most {MOST_WHOLE_NODES} nodes."))),
        }
    }

    fn take_typed(&mut self, imported: &ImportedSave, context: &mut Context) -> Result<(), String> {
        let save = &imported.save.0;
        let tree = NumberTree::parse_version(save.start(), save.version).map_err(|error| error.to_string())?;
        let method = Material::of_tree(&tree)
            .and_then(|material| material.method(save.rules()))
            .map_err(|error| error.to_string())?;
        (self.quiz, self.unconfirmed, self.form) = (None, None, None);
        self.edit(tree, method, context)?;
        context.effects.push(Effect::Notes(imported.notes.clone()));
        Ok(())
    }

    fn bar_commands(&self) -> Vec<Button> {
        let mut commands = bar::main_file_commands();
        // A lesson is shared and exported more often than it is saved, and a narrow bar keeps the first.
        commands.rotate_left(2);
        commands.push(bar::help_button());
        commands
    }
}

fn class_button() -> Button {
    Button::new("Class set", 'z', Command::ClassSet)
}

impl Scene for Exercise {
    fn update(&mut self, input: &Input, context: &mut Context) {
        if let Some(form) = self.form.as_mut().filter(|_| !matches!(input, Input::Tick)) {
            let edited = form.update(input).then(|| self.form.take()).flatten().filter(|form| form.tree != self.tree);
            return edited.into_iter().for_each(|form| self.change(context, |tree| *tree = form.tree));
        }
        let (method, is_on_leaf) = (self.steps.method(), self.selected_leaf().is_some());
        let (answers, was_quiz) = (self.work.answers.clone(), self.quiz.is_some());
        match (input, &mut self.quiz, &mut self.entry) {
            (_, Some(_), _) if input.is(ToggleQuiz) => self.quiz = None,
            (_, Some(_), _) if input.is(ClearAnswers) => self.clear_answers(context),
            (_, Some(_), _) if let Some(action @ (EditAction::Undo | EditAction::Redo)) = input.action() => {
                self.travel(action, context);
                self.quiz = Some(self.quiz_sheet());
            }
            (_, Some(_), _) if input.action::<SideAction>().is_some() => self.steps.update(input, context),
            (_, Some(quiz), _) => quiz.update(input, &self.steps, &mut self.work, context),
            (Input::Action(_), ..) => self.act(input, context),
            (Input::Key(_) | Input::Pasted(_) | Input::Typed(_), _, Some(entry)) => entry.update(input),
            (Input::Key(Chord { key: Key::Char('0'..='9' | '-' | '.'), ctrl: false, .. }), ..) if is_on_leaf => {
                self.entry.insert(Entry::new("")).update(input);
            }
            _ => self.steps.update(input, context),
        }
        if was_quiz && self.work.answers != answers {
            self.are_answers_carried = false;
        }
        if self.steps.method() != method {
            self.leave_sheet(self.save_with(method), self.has_own_answers(), context);
            self.quiz = self.quiz.take().map(|_| self.quiz_sheet());
        }
        if self.steps.method() != method || self.work.answers != answers || self.quiz.is_some() != was_quiz {
            self.progress =
                self.progress.max(if self.work.answers.is_empty() { Progress::SetUp } else { Progress::Played });
            context.effects.push(Effect::Changed);
        }
    }

    fn receive(&mut self, answer: &Answer, context: &mut Context) {
        let taken = match &answer.finding {
            _ if self.reading.take_if(|job| *job == answer.id).is_none() => Ok(()),
            Finding::Imported(imported) => self.take_typed(imported, context),
            Finding::Failed(cause) => Err(cause.replace("line 1, ", "")),
            _ => Ok(()),
        };
        taken.unwrap_or_else(|cause| self.refuse(cause));
    }

    fn view(&self, settings: &Settings, frame: &mut Frame) {
        let screen = frame.screen;
        self.commands(settings, screen).iter().for_each(|button| button.bind(frame));
        let subtitle = if self.text.len() <= 80 { &self.text } else { "" };
        let back = Button::new("Menu", Key::Escape, Command::Menu);
        parts::draw_bar(back, subtitle, self.steps.side_button(screen), self.bar_commands(), frame);
        if let Some(quiz) = &self.quiz {
            return quiz.draw(&self.steps, &self.work, frame);
        }
        let question = if self.steps.selected.is_some() {
            "Type the leaf's number"
        } else {
            "Type a tree such as [[3,12,8],[2,4,6]]"
        };
        let message = self.entry.as_ref().map(|entry| entry.message(question));
        let buttons = vec![class_button(), Button::new("Quiz me", 'q', ToggleQuiz).primary()];
        let selected = self.steps.draw(buttons, message.as_ref().map(|(text, color)| (text.as_str(), *color)), frame);
        let parts = self.steps.parts(screen, true);
        if !(screen.has_tabs() && self.steps.shows_side) {
            parts.draw_tools(&self.tools(), frame);
        }
        // On a leaf the minus key begins a number.
        if self.selected_leaf().is_some() {
            frame.keys.retain(|(key, _)| *key != '-'.into());
        }
        self.entry.iter().for_each(|entry| entry.draw(selected, parts.canvas, frame));
        self.form.iter().for_each(|form| form.draw(frame));
    }
}

impl GameScene for Exercise {
    fn name(&self) -> &'static str {
        NumberTree::NAME
    }

    fn save(&self) -> Save {
        self.save_with(self.steps.method())
    }

    fn rules(&self) -> Options {
        self.steps.material.options(self.steps.method())
    }

    fn as_typed(&self) -> String {
        self.text.clone()
    }

    fn link(&self) -> Link {
        let step = Some(self.steps.step()).filter(|&step| step > 0 && self.quiz.is_none());
        // Only a hand-in shows its answers to others.
        let shared = if self.work.is_handed_in {
            self.work.clone()
        } else {
            Work { answers: Answers::default(), ..self.work.clone() }
        };
        Link {
            game: self.name().to_owned(),
            start: self.text.clone(),
            search: shared.add_to(&self.tree, self.rules()),
            view: View { is_quiz: self.quiz.is_some(), step, is_embedded: false },
            is_second_version: self.steps.material.survey.needs_second_version,
            ..Link::default()
        }
    }

    fn class_search(&self) -> Option<ClassSearch> {
        let method = Method { depth: None, ..self.steps.method() };
        Some(ClassSearch { method, has_chance: self.steps.material.survey.has_chance })
    }

    fn hand_in(&self, time: u64) -> Option<(Link, usize)> {
        let work = Work { is_handed_in: true, handed_in_at: Some(time), ..self.work.clone() };
        Some((
            Link { search: work.add_to(&self.tree, self.rules()), ..self.link() },
            self.quiz.as_ref()?.empty_blanks(&work).len(),
        ))
    }

    fn is_answered(&self) -> Option<bool> {
        Some(self.has_own_answers())
    }

    fn take_in_answers(&mut self, common: &Answers, elsewhere: &Answers) {
        self.work.answers.take_in(common, elsewhere);
        self.are_answers_carried = false;
        if common == elsewhere {
            return;
        }
        self.progress = Progress::Played;
        if self.quiz.as_ref().is_some_and(|quiz| !quiz.is_typing()) {
            self.quiz = Some(self.quiz_sheet());
        }
    }

    fn progress(&self) -> Progress {
        self.progress
    }

    fn is_covered(&self) -> bool {
        self.form.is_some()
            || self.quiz.as_ref().is_some_and(QuizSheet::is_typing)
            || (self.entry.is_some() && self.steps.selected.is_none())
    }

    fn preview(&self) -> Preview {
        preview_with_work(&self.steps.material, self.steps.method(), &self.work)
    }

    fn explanation(&self) -> Vec<String> {
        Exercise::explanation()
    }

    fn keys(&self, _settings: &Settings, screen: Screen) -> Vec<KeyHelp> {
        let undo = ("Ctrl+Z, Ctrl+Y", "Undo, redo");
        let own = match (&self.quiz, &self.work.assignment) {
            _ if self.work.is_handed_in => Vec::new(),
            (Some(_), Some(_)) => vec![("H", "Hand in"), undo],
            (Some(_), None) => vec![("C, Q", "Check, show the search"), ("Z", "A class set"), undo],
            (None, _) => {
                let editing = [
                    ("Y, N", "Type a tree, a random tree"),
                    ("E, I, Del", "Edit the selected node, add to it, remove it"),
                ];
                [&keys::STEPS[..], &editing, &[("Z", "A class set"), undo]].concat()
            }
        };
        [keys::FIRST.to_vec(), own, vec![keys::EXPORT], keys::last(screen.is_browser)].concat()
    }

    fn commands(&self, _settings: &Settings, screen: Screen) -> Vec<Button> {
        let mut commands = [self.bar_commands(), bar::file_commands(screen)].concat();
        let toggle = Button::new(if self.quiz.is_some() { "Leave the quiz" } else { "Quiz me" }, 'q', ToggleQuiz);
        commands.extend([toggle, class_button()].into_iter().filter(|_| self.work.assignment.is_none()));
        let can_clear = self.quiz.is_some() && !self.work.is_handed_in;
        commands.extend(
            can_clear
                .then(|| Button::keyless("Clear the answers", ClearAnswers).enabled(!self.work.answers.is_empty())),
        );
        commands.extend(self.edit_commands().into_iter().filter(|_| self.quiz.is_none()));
        commands.extend(self.undo_commands().into_iter().filter(|_| !self.work.is_handed_in));
        commands
    }

    fn show(&mut self, view: View, _search: &Options, context: &mut Context) -> Result<(), Error> {
        self.steps.go_to(view.step.unwrap_or(0));
        if view.is_quiz || self.work.assignment.is_some() {
            self.begin_quiz(context);
        }
        Ok(())
    }

    fn exhibits(&self, _settings: &Settings) -> Vec<Exhibit> {
        self.quiz.as_ref().map_or_else(|| vec![self.steps.exhibit()], |quiz| quiz.exhibits(&self.work))
    }
}
