//! A tree of the user's own numbers: edited, stepped through, or set as a quiz.

mod entry;
mod quiz;
mod sketch;

use entry::Entry;
use quiz::QuizSheet;
pub use sketch::{preview, random_dials};

use super::steps::Steps;
use super::steps::parts::{self, Parts};
use super::{Context, Effect, Exhibit, GameScene, Preview, Progress, Scene, Settings, bar};
use crate::Options;
use crate::lesson::{MOST_WHOLE_NODES, Method, Subject, nested};
use crate::notation::link::Link;
use crate::record::Save;
use crate::tree::numbers::{Number, NumberTree};
use crate::ui::{Action, Button, Chord, Frame, Input, Key, Screen, TextField};

/// What saves and links call it, in the place of a game's name.
pub const NAME: &str = "tree";
const MOST_UNDONE: usize = 200;
const TYPE: Action = Action::Tool(0);
const ADD: Action = Action::Tool(1);

pub struct Exercise {
    tree: NumberTree,
    /// The same as it is typed.
    text: String,
    /// What Undo and Redo bring back, the next last.
    history: [Vec<NumberTree>; 2],
    steps: Steps,
    quiz: Option<QuizSheet>,
    /// The selected leaf's number being typed, or with no selection the whole tree.
    entry: Option<Entry>,
    progress: Progress,
}

impl Exercise {
    pub fn new(tree: NumberTree, method: Method, progress: Progress) -> Exercise {
        let (steps, text) = (Steps::new(&Subject::of_tree(&tree), method), tree.to_string());
        Exercise { tree, text, history: Default::default(), steps, quiz: None, entry: None, progress }
    }

    pub fn explanation() -> Vec<String> {
        let paragraphs = [
            "MAX (the triangles that point up) wants the highest number, and MIN the lowest. α is what MAX is sure of on the \
             way to a node, and β what MIN is sure of. Once α ≥ β, the node's other children cannot matter and are cut.",
            "A node whose result is not strictly between the α and β that it was given shows a bound, such as ≤ 2: its true \
             value may lie beyond that. Click any node to hear why it is as it is.",
            "The arrows take a step, Space plays, and C goes to the next cut. Type or paste a tree such as [[3,12,8],[2,4,6]], \
             or click a leaf twice to change it. In a quiz, click the dot on an edge to cut it.",
        ];
        paragraphs.map(str::to_owned).to_vec()
    }

    /// Returns the tree that it replaces.
    fn show(&mut self, tree: NumberTree, context: &mut Context) -> NumberTree {
        self.steps.change(&Subject::of_tree(&tree), self.steps.method());
        self.steps.selected.take_if(|path| tree.at(path).is_none());
        (self.text, self.entry, self.progress) = (tree.to_string(), None, Progress::Played);
        context.effects.push(Effect::Changed);
        std::mem::replace(&mut self.tree, tree)
    }

    fn edit(&mut self, context: &mut Context, change: impl FnOnce(&mut NumberTree)) {
        let mut tree = self.tree.clone();
        change(&mut tree);
        let old = self.show(tree, context);
        let [undone, redone] = &mut self.history;
        undone.drain(..undone.len().saturating_sub(MOST_UNDONE));
        undone.push(old);
        redone.clear();
    }

    fn selected_leaf(&self) -> Option<Number> {
        self.tree.at(self.steps.selected.as_ref()?)?.number()
    }

    fn confirm(&mut self, context: &mut Context) {
        let Some(entry) = &mut self.entry else { return };
        let read = match self.steps.selected.clone() {
            Some(path) => Number::read(&entry.text()).map(|number| self.edit(context, |tree| tree.set(&path, number))),
            None => nested::read(&entry.text())
                .map(|typed| self.edit(context, |tree| *tree = typed))
                .map_err(|error| error.to_string().replace("line 1, ", "")),
        };
        self.entry.iter_mut().for_each(|entry| entry.refusal = read.clone().err());
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        let (selected, method) = (self.steps.selected.clone(), self.steps.method());
        let was_typing = self.entry.is_some();
        // A click elsewhere keeps a leaf's number, if it is one.
        if action == Action::Confirm || (was_typing && selected.is_some() && action != Action::Back) {
            self.confirm(context);
        }
        self.entry.take_if(|_| action != Action::Confirm);
        match (action, selected) {
            (Action::Confirm | Action::Back, _) => {}
            (Action::Quiz, _) if self.steps.is_whole => self.quiz = Some(QuizSheet::new(&self.tree, method)),
            (Action::Quiz, _) => {
                context.effects.push(Effect::Alert(format!("A quiz has at most {MOST_WHOLE_NODES} nodes.")))
            }
            (Action::Undo | Action::Redo, _) => {
                let from = usize::from(action == Action::Redo);
                if let Some(tree) = self.history[from].pop() {
                    let old = self.show(tree, context);
                    self.history[1 - from].push(old);
                }
            }
            (TYPE, _) => {
                let text = if self.text.len() <= TextField::LONGEST { &self.text } else { "" };
                (self.entry, self.steps.selected, self.steps.shows_side) = (Some(Entry::new(text)), None, false);
            }
            (Action::Edit, _) => self.entry = self.selected_leaf().map(|number| Entry::new(&number.plain())),
            (ADD, Some(path)) => self.edit(context, |tree| _ = tree.add(&path)),
            (Action::Delete, Some(path)) => {
                self.steps.selected = None;
                self.edit(context, |tree| tree.remove(&path));
            }
            (_, selected) => {
                self.steps.update(&Input::Action(action), context);
                if matches!(action, Action::Node(_)) && self.steps.selected == selected && !was_typing {
                    self.act(Action::Edit, context);
                }
            }
        }
    }

    fn tools(&self) -> Vec<Button> {
        let selected = self.steps.selected.as_ref();
        vec![
            Button::new("Type", 'y', TYPE).named("Type a tree"),
            Button::new("Random", 'n', Action::RandomTree).named("Random tree"),
            Button::new("Edit", 'e', Action::Edit).named("Edit the leaf").enabled(self.selected_leaf().is_some()),
            Button::new("Add", 'i', ADD).named("Add a child").enabled(selected.is_some()),
            Button::new("Remove", Key::Delete, Action::Delete).enabled(selected.is_some_and(|path| !path.is_empty())),
        ]
    }

    fn bar_commands(&self) -> Vec<Button> {
        vec![
            Button::new("Share", 'u', Action::Share),
            bar::export_button(),
            Button::new("Save", Chord::ctrl('s'), Action::Save),
            Button::new("Open", Chord::ctrl('o'), Action::Open),
            bar::help_button(),
        ]
    }
}

impl Scene for Exercise {
    fn update(&mut self, input: &Input, context: &mut Context) {
        let (method, is_on_leaf) = (self.steps.method(), self.selected_leaf().is_some());
        match (input, &mut self.quiz, &mut self.entry) {
            (Input::Action(Action::Quiz), Some(_), _) => self.quiz = None,
            (Input::Action(Action::Choose(_) | Action::ToggleTree), Some(_), _) => self.steps.update(input, context),
            (_, Some(quiz), _) => quiz.update(input, context),
            (&Input::Action(action), ..) => self.act(action, context),
            (Input::Key(_) | Input::Pasted(_) | Input::Typed(_), _, Some(entry)) => entry.update(input),
            (Input::Key(Chord { key: Key::Char('0'..='9' | '-' | '.'), ctrl: false, .. }), ..) if is_on_leaf => {
                self.entry.insert(Entry::new("")).update(input);
            }
            _ => self.steps.update(input, context),
        }
        if self.steps.method() != method {
            self.quiz = self.quiz.take().map(|_| QuizSheet::new(&self.tree, self.steps.method()));
            self.progress = self.progress.max(Progress::SetUp);
            context.effects.push(Effect::Changed);
        }
    }

    fn view(&self, settings: &Settings, frame: &mut Frame) {
        self.commands(settings, frame.screen).iter().for_each(|button| button.bind(frame));
        let subtitle = if self.text.len() <= 80 { &self.text } else { "" };
        parts::draw_bar(
            Button::new("Menu", Key::Escape, Action::Menu),
            subtitle,
            self.steps.shows_side,
            self.bar_commands(),
            frame,
        );
        if let Some(quiz) = &self.quiz {
            return quiz.draw(self.steps.shows_side, frame);
        }
        let question = if self.steps.selected.is_some() {
            "Type the leaf's number"
        } else {
            "Type a tree such as [[3,12,8],[2,4,6]]"
        };
        let message = self.entry.as_ref().map(|entry| entry.message(question));
        let buttons = vec![Button::new("Quiz me", 'q', Action::Quiz).primary()];
        let selected = self.steps.draw(buttons, message.as_ref().map(|(text, color)| (text.as_str(), *color)), frame);
        let parts = Parts::of(frame.screen, true);
        if !(frame.screen.has_tabs() && self.steps.shows_side) {
            parts.draw_tools(&self.tools(), frame);
        }
        self.entry.iter().for_each(|entry| entry.draw(selected, parts.canvas, frame));
    }
}

impl GameScene for Exercise {
    fn save(&self) -> Save {
        Save::without_moves(NAME, self.rules(), self.text.clone())
    }

    fn rules(&self) -> Options {
        self.steps.method().options()
    }

    fn as_typed(&self) -> String {
        self.text.clone()
    }

    fn link(&self) -> String {
        Link::write(NAME, &self.rules(), &self.text, "", self.quiz.is_some())
    }

    fn progress(&self) -> Progress {
        self.progress
    }

    fn preview(&self) -> Preview {
        preview(&self.tree, self.steps.method())
    }

    fn explanation(&self) -> Vec<String> {
        Exercise::explanation()
    }

    fn commands(&self, _settings: &Settings, screen: Screen) -> Vec<Button> {
        let mut commands = [self.bar_commands(), bar::file_commands(screen)].concat();
        commands.push(Button::new(if self.quiz.is_some() { "Leave the quiz" } else { "Quiz me" }, 'q', Action::Quiz));
        if self.quiz.is_none() {
            commands.extend(self.tools());
            commands.push(Button::new("Undo", Chord::ctrl('z'), Action::Undo).enabled(!self.history[0].is_empty()));
            commands.push(Button::new("Redo", Chord::ctrl('y'), Action::Redo).enabled(!self.history[1].is_empty()));
        }
        commands
    }

    fn exhibits(&self, _settings: &Settings) -> Vec<Exhibit> {
        self.quiz.as_ref().map_or_else(|| vec![self.steps.exhibit()], QuizSheet::exhibits)
    }
}
