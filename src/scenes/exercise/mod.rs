//! A tree of the user's own numbers: edited, stepped through, or set as a quiz.

mod class_form;
mod class_roster;
mod editing;
mod entry;
mod examples;
mod game_scene;
mod node_form;
mod quiz;
mod session;
mod sketch;
mod typed_tree;

pub use class_form::{ClassDraft, ClassForm};
use entry::Entry;
use node_form::NodeForm;
use plytree_core::tree::numbers::NumberTree;
use plytree_teach::{Lesson, MOST_WHOLE_NODES};
use quiz::QuizSheet;
use session::Session;
pub use sketch::{preview, preview_with_work};

use super::steps::{SideAction, Steps, parts};
use super::{Command, Context, Effect, GameScene, Progress, Scene, Settings, bar};
use crate::jobs::{Answer, Finding, JobId};
use crate::ui::{Button, Chord, Frame, Input, Key, PageTurn, ViewAction};

/// A longer tree is not shown in the bar.
const LONGEST_SUBTITLE: usize = 80;

/// What can be asked for in more than one mode.
#[derive(Clone, Copy, Debug, PartialEq)]
enum ExerciseAction {
    /// Into the quiz, and out of it.
    ToggleQuiz,
    ClearAnswers,
    Undo,
    Redo,
    /// Takes what is being typed, and then saves.
    Save,
}

impl ViewAction for ExerciseAction {}

enum Mode {
    Stepping,
    /// The selected leaf's number, or with no selection the whole tree.
    Typing(Entry),
    EditingNode(NodeForm),
    Quiz(Box<QuizSheet>),
}

pub struct Exercise {
    session: Session,
    /// It follows the session's tree.
    steps: Steps,
    mode: Mode,
    /// A hand-in is shown with its marks.
    is_marked: bool,
    /// A tree that was typed, and left without OK.
    unconfirmed: Option<String>,
    /// The job that imports a tree which has names, or was not typed in the strict notation.
    reading: Option<JobId>,
    /// A tree that needed an assumption, while the user is asked about it.
    proposed: Option<NumberTree>,
}

impl Exercise {
    pub fn open(lesson: Lesson, progress: Progress, is_marked: bool) -> Exercise {
        let mut steps = Steps::new(lesson.problem.clone(), lesson.method);
        steps.is_locked = lesson.work.assignment.is_some();
        let session = Session::new(lesson, progress);
        Exercise { session, steps, mode: Mode::Stepping, is_marked, unconfirmed: None, reading: None, proposed: None }
    }

    pub fn explanation() -> Vec<String> {
        let paragraphs = [
            "MAX (the triangles that point up) wants the highest number, and MIN the lowest. α is what MAX is sure of on the \
             way to a node, and β what MIN is sure of. Once α ≥ β, the node's other children cannot matter and are cut.",
            "A node whose result is not strictly between the α and β that it was given shows a bound, such as ≤ 2: its true \
             value may lie beyond that. A ring is a chance node, and ≈ marks an estimate. Click any node to hear why it is as it is.",
            "The arrows take a step, Space plays, and Options chooses the search. Type or paste a tree such as [[3,12,8],[2,4,6]], \
             or click a node twice to change it. New has an example for each search. In a quiz, click the dot on an edge to cut it.",
        ];
        paragraphs.map(str::to_owned).to_vec()
    }

    fn quiz(&self) -> Option<&QuizSheet> {
        if let Mode::Quiz(quiz) = &self.mode { Some(quiz) } else { None }
    }

    /// The quiz on the search and the answers as they are now.
    fn quiz_mode(&self) -> Mode {
        Mode::Quiz(Box::new(QuizSheet::new(&self.steps, self.session.work(), self.is_marked)))
    }

    /// False, with an alert, if the tree is too big for one.
    fn enter_quiz(&mut self, context: &mut Context) -> bool {
        if self.steps.is_whole {
            self.mode = self.quiz_mode();
        } else {
            context.effects.push(Effect::Alert(format!("A quiz has at most {MOST_WHOLE_NODES} nodes.")));
        }
        self.steps.is_whole
    }

    /// After the session's tree, search or answers have changed. Whatever was being typed is dropped.
    fn follow_session(&mut self) {
        let lesson = self.session.lesson();
        self.steps.change(lesson.problem.clone(), lesson.method);
        self.steps.selected.take_if(|path| lesson.tree.at(path).is_none());
        self.mode = if lesson.shows_quiz { self.quiz_mode() } else { Mode::Stepping };
    }

    fn carry_out(&mut self, action: ExerciseAction, context: &mut Context) {
        match action {
            ExerciseAction::ToggleQuiz if self.quiz().is_some() => {
                self.mode = Mode::Stepping;
                self.session.set_shows_quiz(false, context);
            }
            ExerciseAction::ToggleQuiz => {
                let has_begun = self.enter_quiz(context);
                self.session.set_shows_quiz(has_begun, context);
            }
            ExerciseAction::ClearAnswers => {
                self.session.clear_answers(context);
                self.follow_session();
                let note = "The answers are cleared. Undo, under More, brings them back.";
                context.effects.push(Effect::Notes(vec![note.to_owned()]));
            }
            ExerciseAction::Undo if self.session.can_undo() => {
                self.session.undo(context);
                self.follow_session();
            }
            ExerciseAction::Redo if self.session.can_redo() => {
                self.session.redo(context);
                self.follow_session();
            }
            ExerciseAction::Undo | ExerciseAction::Redo => {}
            ExerciseAction::Save => context.effects.push(Effect::Forward(Command::Save.into())),
        }
    }

    /// The steps own the buttons that choose the search.
    fn update_steps(&mut self, input: &Input, context: &mut Context) {
        self.steps.update(input, context);
        if self.steps.method() != self.session.lesson().method {
            self.session.set_method(self.steps.method(), context);
            if self.quiz().is_some() {
                self.mode = self.quiz_mode();
            }
        }
    }

    fn draw_steps(&self, frame: &mut Frame) {
        let entry = self.entry();
        let question = if self.steps.selected.is_some() {
            "Type the leaf's number"
        } else {
            "Type a tree such as [[3,12,8],[2,4,6]]"
        };
        let buttons = vec![class_button(), Button::new("Quiz me", 'q', ExerciseAction::ToggleQuiz)];
        let selected = self.steps.draw(buttons, entry.map(|entry| entry.message(question)), frame);
        let parts = self.steps.parts(frame.screen, true);
        if !(frame.screen.has_tabs() && self.steps.shows_side) {
            parts.draw_tools(&self.tools(), frame);
        }
        // On a leaf the minus key begins a number.
        if self.selected_leaf().is_some() {
            frame.keys.retain(|(key, _)| *key != '-'.into());
        }
        if let Some(entry) = entry {
            entry.draw(selected, parts.canvas, frame);
        }
    }
}

fn class_button() -> Button {
    Button::new("Class set", 'z', Command::ClassSet)
}

fn bar_commands() -> Vec<Button> {
    let mut commands = bar::main_file_commands();
    // A lesson is shared and exported more often than it is saved, and a narrow bar keeps the first.
    commands.rotate_left(2);
    commands.push(bar::help_button());
    commands
}

/// These first take what is being typed into a leaf or a form.
fn bind_save_and_undo(frame: &mut Frame) {
    frame.bind(Chord::ctrl('s'), ExerciseAction::Save);
    frame.bind(Chord::ctrl('z'), ExerciseAction::Undo);
    frame.bind(Chord::ctrl('y'), ExerciseAction::Redo);
}

impl Scene for Exercise {
    fn update(&mut self, input: &Input, context: &mut Context) {
        if let Some(taken) = input.action() {
            return self.take_proposed(taken, context);
        }
        if let Some(action) = input.action() {
            if self.finish_typing(input, context) {
                self.carry_out(action, context);
            }
            return;
        }
        match &mut self.mode {
            Mode::Quiz(_) if input.action::<SideAction>().is_some() => self.update_steps(input, context),
            Mode::Quiz(_) if input.action::<PageTurn>().is_some() => {
                self.steps.turn_options_page(input, true, context.screen);
            }
            Mode::Quiz(quiz) => {
                let mut work = self.session.work().clone();
                quiz.update(input, &self.steps, &mut work, context);
                self.session.set_answers(work.answers, context);
            }
            Mode::Stepping | Mode::Typing(_) | Mode::EditingNode(_) => self.update_editing(input, context),
        }
    }

    fn receive(&mut self, answer: &Answer, context: &mut Context) {
        if self.reading.take_if(|job| *job == answer.id).is_none() {
            return;
        }
        match &answer.finding {
            Finding::Imported(imported) => {
                if let Err(error) = self.take_imported(imported, context) {
                    self.refuse(error.to_string());
                }
            }
            Finding::Failed(cause) => self.refuse(cause.clone()),
            _ => {}
        }
    }

    fn view(&self, settings: &Settings, frame: &mut Frame) {
        for button in self.commands(settings, frame.screen) {
            button.bind(frame);
        }
        let text = self.session.text();
        let subtitle = if text.len() <= LONGEST_SUBTITLE { text } else { "" };
        let back = Button::new("Menu", Key::Escape, Command::Menu);
        parts::draw_bar(back, subtitle, self.steps.side_button(frame.screen), bar_commands(), frame);
        match &self.mode {
            Mode::Quiz(quiz) => quiz.draw(&self.steps, self.session.work(), frame),
            Mode::Stepping => self.draw_steps(frame),
            Mode::Typing(_) => {
                self.draw_steps(frame);
                // A whole tree is taken only by OK, so its field stays open through a save.
                if self.steps.selected.is_some() {
                    bind_save_and_undo(frame);
                }
            }
            Mode::EditingNode(form) => {
                self.draw_steps(frame);
                form.draw(frame);
                bind_save_and_undo(frame);
            }
        }
    }
}
