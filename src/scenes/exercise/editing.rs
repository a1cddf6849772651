//! Changes to the tree on the table: typed, clicked and undone.

use plytree_core::tree::numbers::NumberTree;
use plytree_core::words::capitalised;
use plytree_teach::quiz::Answers;
use plytree_teach::{Material, Method};
use rand::RngExt;

use super::entry::{Confirm, Entry};
use super::examples::EXAMPLES;
use super::node_form::{NodeForm, leaf_text, set_leaf};
use super::{Exercise, Version, sketch};
use crate::jobs::{Conversion, Expecting, PlainOptions};
use crate::scenes::dialogs::More;
use crate::scenes::{Command, Context, Effect, GameScene, Progress};
use crate::ui::{Button, Chord, Input, Key, TextField, TreeAction, ViewAction};

const MOST_UNDONE: usize = 200;
/// An edit copies the lists of children on its way, so a very wide tree keeps fewer.
const MOST_UNDONE_CHILDREN: usize = 5_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum EditAction {
    Type,
    ListNew,
    Random,
    Example(usize),
    Edit,
    Add,
    Remove,
    Undo,
    Redo,
}

impl ViewAction for EditAction {}

fn most_children(tree: &NumberTree) -> usize {
    tree.children().iter().map(most_children).fold(tree.children().len(), usize::max)
}

fn random_button() -> Button {
    Button::new("Random tree", 'n', EditAction::Random)
}

impl Exercise {
    /// Returns what it replaces. A bad tree changes nothing.
    fn replace(
        &mut self,
        Version { tree, answers, is_of_one_search }: Version,
        method: Method,
        context: &mut Context,
    ) -> Result<Version, String> {
        let material = Material::of_tree(&tree).map_err(|error| error.to_string())?;
        let (left, had_own_answers) = (self.save(), self.has_own_answers());
        let method = material.adapt(method);
        self.steps.change(material, method);
        self.steps.selected.take_if(|path| tree.at(path).is_none());
        (self.text, self.entry, self.progress) = (tree.to_string(), None, Progress::Played);
        let old = Version {
            tree: std::mem::replace(&mut self.tree, tree),
            answers: std::mem::replace(&mut self.work.answers, answers),
            is_of_one_search,
        };
        self.leave_sheet(left, had_own_answers, context);
        context.effects.push(Effect::Changed);
        Ok(old)
    }

    /// As one step for Undo.
    pub(super) fn remember(&mut self, old: Version) {
        let most = MOST_UNDONE.min(MOST_UNDONE_CHILDREN / most_children(&self.tree).max(1));
        self.undone.drain(..self.undone.len().saturating_sub(most));
        self.undone.push(old);
        self.redone.clear();
    }

    /// A tree that was here before has its answers again.
    pub(super) fn edit(&mut self, tree: NumberTree, method: Method, context: &mut Context) -> Result<(), String> {
        let earlier = self.undone.iter().rev().find(|version| version.tree == tree);
        let answers =
            if tree == self.tree { Some(&self.work.answers) } else { earlier.map(|version| &version.answers) };
        let version = Version { answers: answers.cloned().unwrap_or_default(), tree, is_of_one_search: false };
        let old = self.replace(version, method, context)?;
        if old.tree != self.tree {
            self.remember(old);
        }
        Ok(())
    }

    /// For Undo or Redo.
    pub(super) fn travel(&mut self, action: EditAction, context: &mut Context) {
        let is_undo = action == EditAction::Undo;
        let mut version = if is_undo { self.undone.pop() } else { self.redone.pop() };
        if let Some(cleared) = version.as_mut().filter(|version| is_undo && version.is_of_one_search) {
            // What was answered since Clear stays.
            let mut both = self.work.answers.clone();
            both.take_in(&Answers::default(), &cleared.answers);
            cleared.answers = both;
        }
        if let Some(Ok(old)) = version.map(|version| self.replace(version, self.steps.method(), context)) {
            if is_undo { &mut self.redone } else { &mut self.undone }.push(old);
        }
    }

    pub(super) fn change(&mut self, context: &mut Context, change: impl FnOnce(&mut NumberTree)) {
        let mut tree = self.tree.clone();
        change(&mut tree);
        if let Err(cause) = self.edit(tree, self.steps.method(), context) {
            context.effects.push(Effect::Alert(format!("{}.", capitalised(&cause))));
        }
    }

    pub(super) fn selected_leaf(&self) -> Option<String> {
        leaf_text(self.tree.at(self.steps.selected.as_ref()?)?)
    }

    fn confirm(&mut self, context: &mut Context) {
        let Some(text) = self.entry.as_ref().map(Entry::text) else { return };
        let (mut tree, method) = (self.tree.clone(), self.steps.method());
        let edited = match (self.steps.selected.clone(), NumberTree::parse(&text)) {
            (Some(path), _) => set_leaf(&mut tree, &path, &text).and_then(|()| self.edit(tree, method, context)),
            // A name may say who moves, and round brackets may be nodes.
            (None, Ok(typed)) if !text.contains([':', '(']) => self.edit(typed, method, context),
            (None, _) => {
                let expecting = Expecting::TypedTree(PlainOptions::of(&self.rules()));
                return self.reading = Some(context.jobs.convert(Conversion::ImportText(text, expecting)));
            }
        };
        edited.unwrap_or_else(|cause| self.refuse(cause));
    }

    pub(super) fn refuse(&mut self, cause: String) {
        self.entry.iter_mut().for_each(|entry| entry.refusal = Some(cause.clone()));
    }

    /// A leaf's number is taken, and a whole tree is kept for the next time. False if the field must stay open.
    fn leave_entry(&mut self, input: &Input, context: &mut Context) -> bool {
        let Some(text) = self.entry.as_ref().map(Entry::text) else { return true };
        if self.steps.selected.is_some() && !input.is(Command::Back) && !text.is_empty() {
            self.confirm(context);
            return self.entry.is_none();
        } else if self.steps.selected.is_none() && !text.is_empty() && text != self.text {
            self.unconfirmed = Some(text);
            context
                .effects
                .push(Effect::Notes(vec!["The tree has not changed. Type goes on with what you wrote.".to_owned()]));
        }
        self.entry = None;
        true
    }

    pub(super) fn act(&mut self, input: &Input, context: &mut Context) {
        if input.is(Confirm) {
            return self.confirm(context);
        }
        let (selected, was_typing) = (self.steps.selected.clone(), self.entry.is_some());
        if !self.leave_entry(input, context) || input.is(Command::Back) {
            return;
        }
        if let Some(action) = input.action() {
            return self.press(action, selected, context);
        } else if input.is(super::ToggleQuiz) {
            return self.begin_quiz(context);
        }
        self.steps.update(input, context);
        if matches!(input.action(), Some(TreeAction::Node(_))) && self.steps.selected == selected && !was_typing {
            match self.selected_leaf() {
                Some(text) => self.entry = Some(Entry::new(&text)),
                None => self.press(EditAction::Edit, selected, context),
            }
        }
    }

    fn press(&mut self, action: EditAction, selected: Option<Vec<usize>>, context: &mut Context) {
        match (action, selected.filter(|path| self.tree.at(path).is_some())) {
            (EditAction::Undo | EditAction::Redo, _) => self.travel(action, context),
            (EditAction::Type, _) => {
                let own = if self.text.len() <= TextField::LONGEST { &self.text } else { "" };
                self.entry =
                    Some(self.unconfirmed.take().map_or_else(|| Entry::new(own), |text| Entry::resumed(&text)));
                (self.steps.selected, self.steps.shows_side) = (None, false);
            }
            (EditAction::ListNew, _) => {
                let examples = (0..)
                    .zip(&EXAMPLES)
                    .map(|(place, example)| Button::new(example.name, example.key, EditAction::Example(place)));
                context.show(More::new("A new tree", [random_button()].into_iter().chain(examples).collect()));
            }
            (EditAction::Random, _) => {
                let seed = context.rng.random_range(1..1000);
                context.show(sketch::random_dials(self.steps.method(), self.steps.material.survey.has_chance, seed));
            }
            (EditAction::Example(place), _) => {
                EXAMPLES[place].opening().into_iter().for_each(|opening| context.open(opening))
            }
            (EditAction::Edit, Some(path)) => self.form = Some(NodeForm::new(&self.tree, path)),
            (EditAction::Add, Some(path)) => self.change(context, |tree| _ = tree.add(&path)),
            (EditAction::Remove, Some(path)) => {
                self.steps.selected = None;
                self.change(context, |tree| tree.remove(&path));
            }
            (EditAction::Edit | EditAction::Add | EditAction::Remove, None) => {}
        }
    }

    /// Above the tree.
    pub(super) fn tools(&self) -> Vec<Button> {
        let selected = self.steps.selected.as_ref();
        vec![
            Button::new("Type", 'y', EditAction::Type).named("Type a tree"),
            Button::keyless("New", EditAction::ListNew).named("New tree").opener(),
            Button::new("Edit", 'e', EditAction::Edit).named("Edit the node").enabled(selected.is_some()),
            Button::new("Add", 'i', EditAction::Add).named("Add a child").enabled(selected.is_some()),
            Button::new("Remove", Key::Delete, EditAction::Remove)
                .enabled(selected.is_some_and(|path| !path.is_empty())),
        ]
    }

    /// Under More.
    pub(super) fn edit_commands(&self) -> Vec<Button> {
        [self.tools(), vec![random_button()]].concat()
    }

    /// In a quiz they only reach the answers, since its tree must stay.
    pub(super) fn undo_commands(&self) -> [Button; 2] {
        let can_reach = |next: Option<&Version>| next.is_some_and(|next| self.quiz.is_none() || next.tree == self.tree);
        [
            Button::new("Undo", Chord::ctrl('z'), EditAction::Undo).enabled(can_reach(self.undone.last())),
            Button::new("Redo", Chord::ctrl('y'), EditAction::Redo).enabled(can_reach(self.redone.last())),
        ]
    }
}
