//! The student fills in a search, and has it marked or hands it in.

use plytree_core::tree::NodeId;
use plytree_draw::diagram::Diagram;
use plytree_draw::theme::{ALERT, HINT, INK, MUTED};
use plytree_draw::{Color, Rect};
use plytree_teach::quiz::{Blank, Grade, Quiz, Work};

use super::entry::{Confirm, Entry};
use super::{ToggleQuiz, class_button};
use crate::scenes::steps::Steps;
use crate::scenes::steps::canvas::{Canvas, Cut, View};
use crate::scenes::steps::parts::Parts;
use crate::scenes::{Command, Context, Exhibit};
use crate::ui::{Button, Chord, Frame, Input, Key, Role, Screen, TreeAction, ViewAction, widgets};

const UNMARKED: &str =
    "This is what was handed in. It is marked only where its set was made, or its links.csv was opened.";

#[derive(Clone, Copy, Debug, PartialEq)]
enum QuizAction {
    Check,
    Fill(NodeId, Blank),
    /// To the next blank in the order of the search, or the one before.
    Tab(isize),
}

impl ViewAction for QuizAction {}

pub struct QuizSheet {
    quiz: Quiz,
    /// A node, which of its blanks is being typed, and the text.
    entry: Option<(NodeId, Blank, Entry)>,
    /// Until the next change.
    grade: Option<Grade>,
    /// What a tree too big for the screen keeps in sight.
    focus: Option<NodeId>,
    view: View,
    /// Tab has left the blanks, and now goes round the buttons and the edges.
    has_tabbed_out: bool,
}

/// What a message begins with.
fn whose(work: &Work) -> String {
    work.assignment.as_ref().map_or_else(String::new, |assignment| format!("{}: ", assignment.name))
}

impl QuizSheet {
    pub fn new(steps: &Steps, work: &Work, is_marked: bool) -> QuizSheet {
        let quiz = Quiz::new(&steps.material.subject(steps.method()), steps.method());
        let mut sheet =
            QuizSheet { quiz, entry: None, grade: None, focus: None, view: View::default(), has_tabbed_out: false };
        sheet.focus = sheet.empty_blanks(work).first().map(|(id, _)| *id);
        is_marked.then(|| sheet.check(work));
        sheet
    }

    /// In the order of the search.
    pub fn empty_blanks(&self, work: &Work) -> Vec<(NodeId, Blank)> {
        let mut all = self.quiz.all_blanks(&work.answers);
        all.retain(|&(id, blank)| self.quiz.entry(id, blank, &work.answers).is_empty());
        all
    }

    pub fn is_typing(&self) -> bool {
        self.entry.is_some()
    }

    pub fn exhibits(&self, work: &Work) -> Vec<Exhibit> {
        let exhibit = |title, file_name: &str, diagram| Exhibit { title, file_name: file_name.to_owned(), diagram };
        let second = match work.assignment {
            Some(_) => exhibit("This sheet", "sheet", self.quiz.sheet(&work.answers, self.grade.as_ref())),
            None => exhibit("The answer sheet", "answers", self.quiz.answer_sheet()),
        };
        vec![exhibit("The worksheet", "worksheet", self.quiz.worksheet()), second]
    }

    fn task(&self, work: &Work) -> String {
        format!("{}{}", whose(work), self.quiz.task())
    }

    /// The marks depend on all of the task, so it gets the room that it needs.
    fn parts(&self, steps: &Steps, work: &Work, screen: Screen) -> Parts {
        steps.parts(screen, false).with_room_for(&self.task(work))
    }

    fn canvas<'a>(&self, sheet: &'a Diagram, steps: &Steps, work: &Work, screen: Screen) -> Canvas<'a> {
        Canvas::new(
            sheet,
            self.parts(steps, work, screen).canvas,
            self.focus.unwrap_or(sheet.tree.root()),
            false,
            self.view,
        )
    }

    fn check(&mut self, work: &Work) {
        let grade = self.grade.insert(self.quiz.grade(&work.answers));
        (self.focus, self.view) = (grade.first_mistake().map(|mistake| mistake.node), View::default());
    }

    fn ask(&mut self, blank: Option<(NodeId, Blank)>, work: &Work) {
        self.entry = blank.map(|(id, blank)| {
            let mut entry = Entry::new(&self.quiz.entry(id, blank, &work.answers));
            entry.tag = self.quiz.name_of(blank);
            (id, blank, entry)
        });
    }

    /// From no blank, it goes to the first that is empty.
    fn tab(&mut self, from: Option<(NodeId, Blank)>, by: isize, work: &Work) {
        let (all, empty) = (self.quiz.all_blanks(&work.answers), self.empty_blanks(work));
        let next = match all.iter().position(|&blank| Some(blank) == from) {
            Some(place) => place.checked_add_signed(by).and_then(|place| all.get(place)),
            None => empty.first().or(all.first()),
        };
        self.ask(next.copied(), work);
        (self.focus, self.view) = next.map_or((self.focus, self.view), |(id, _)| (Some(*id), View::default()));
        self.has_tabbed_out = next.is_none();
    }

    pub fn update(&mut self, input: &Input, steps: &Steps, work: &mut Work, context: &Context) {
        if Canvas::is_for_view(input) {
            self.view =
                self.canvas(&self.quiz.sheet(&work.answers, None), steps, work, context.screen).view_after(input);
            return;
        } else if work.is_handed_in {
            return;
        }
        let left = self.entry.as_ref().map(|(id, blank, _)| (*id, *blank));
        if let Some((id, blank, entry)) = &mut self.entry {
            entry.update(input);
            // Each keystroke counts, so that a reload loses nothing.
            let before = work.answers.clone();
            let refusal = self.quiz.fill(*id, *blank, &entry.text(), &mut work.answers).err();
            self.grade.take_if(|_| work.answers != before);
            if !matches!(input, Input::Action(_)) {
                return;
            } else if refusal.is_some() && !input.is(Command::Back) {
                return entry.refusal = refusal;
            }
        }
        let Input::Action(_) = input else { return };
        self.entry = None;
        match (input.action(), input.action(), input.action()) {
            (Some(QuizAction::Check), ..) => self.check(work),
            (Some(QuizAction::Fill(id, blank)), ..) => self.ask(Some((id, blank)), work),
            (Some(QuizAction::Tab(by)), ..) => self.tab(left, by, work),
            (_, Some(TreeAction::Node(id)), _) if let Some(&first) = self.quiz.blanks(id).first() => {
                self.ask(Some((id, first)), work)
            }
            (_, Some(TreeAction::Node(id)), _) | (_, _, Some(Cut(id))) => {
                self.quiz.toggle_cut(id, &mut work.answers);
                self.grade = None;
            }
            _ if input.is(Confirm) => {
                let next =
                    |(id, blank)| Some((id, self.quiz.blanks(id).into_iter().skip_while(|&own| own != blank).nth(1)?));
                self.ask(left.and_then(next), work);
            }
            _ => self.has_tabbed_out |= input.is(Command::Back),
        }
    }

    fn message(&self, work: &Work) -> (String, Color) {
        let whose = whose(work);
        match (&self.entry, &self.grade) {
            (Some((_, blank, entry)), _) => entry.message(&self.quiz.question(*blank)),
            (_, Some(grade @ Grade { right, asked, .. })) if let Some(first) = grade.first_mistake() => {
                let (verb, rest) = (if *right == 1 { "is" } else { "are" }, grade.rest_in_words());
                (
                    format!("{whose}{right} of {asked} {verb} right. The first mistake is framed. {}{rest}", first.why),
                    ALERT,
                )
            }
            (_, Some(grade)) => (format!("{whose}All {} are right.", grade.asked), HINT),
            (None, None) if work.is_handed_in => (format!("{whose}{UNMARKED}"), MUTED),
            (None, None) => (self.task(work), INK),
        }
    }

    fn buttons(&self, root: NodeId, work: &Work) -> Vec<Button> {
        let chosen = self.quiz.entry(root, Blank::Best, &work.answers);
        let best = Button::new(
            format!("Best: {}", if chosen.is_empty() { "__" } else { &chosen }),
            'b',
            QuizAction::Fill(root, Blank::Best),
        );
        let mut buttons: Vec<Button> =
            self.quiz.asks.best.then(|| best.enabled(!work.is_handed_in)).into_iter().collect();
        match &work.assignment {
            Some(_) if work.is_handed_in => {}
            Some(_) => buttons.push(Button::new("Hand in", 'h', Command::HandIn).primary()),
            None => buttons.extend([
                Button::new("Check", 'c', QuizAction::Check).primary(),
                Button::new("Show the search", 'q', ToggleQuiz),
            ]),
        }
        buttons
    }

    pub fn draw(&self, steps: &Steps, work: &Work, frame: &mut Frame) {
        let parts = self.parts(steps, work, frame.screen);
        let buttons = steps.quiz_buttons().into_iter().chain(work.assignment.is_none().then(class_button)).collect();
        if steps.draw_side(parts.side, buttons, true, frame) {
            return;
        }
        let sheet = self.quiz.sheet(&work.answers, self.grade.as_ref());
        let (canvas, (message, color)) = (self.canvas(&sheet, steps, work, frame.screen), self.message(work));
        widgets::card(parts.card, frame);
        let first_mistake = self.grade.as_ref().and_then(Grade::first_mistake).map(|mistake| mistake.node);
        canvas.draw(first_mistake, self.quiz.asks.cuts && !work.is_handed_in, frame);
        for id in sheet.tree.walk(sheet.tree.root()).filter(|_| self.quiz.asks.bounds) {
            for (row, place) in canvas.note_places(id) {
                let blank = [Blank::Alpha, Blank::Beta][row];
                frame.region(
                    place,
                    Role::Aside,
                    format!("{} of {}", self.quiz.name_of(blank), sheet.place_name(id)),
                    QuizAction::Fill(id, blank),
                );
            }
        }
        let row = { parts.controls }.cut_bottom(frame.screen.control_height());
        widgets::fill_row(&self.buttons(sheet.tree.root(), work), row.at_most(420.0, row.h), frame);
        if !work.is_handed_in && (self.entry.is_some() || !self.has_tabbed_out) {
            frame.bind(Key::Tab, QuizAction::Tab(1));
            self.entry.iter().for_each(|_| frame.bind(Chord::from(Key::Tab).with_shift(), QuizAction::Tab(-1)));
        }
        let verb = if frame.screen.is_touch { "Tap" } else { "Click" };
        let target = if self.quiz.asks.bounds { "a node or a blank" } else { "a node" };
        let advice = format!(
            "{verb} {target} to fill it in{}.",
            if self.quiz.asks.cuts { ", or a dot to cut its edge" } else { "" }
        );
        let words = Rect { h: row.y - parts.words.y, ..parts.words };
        Parts { words, ..parts }.say(
            &message,
            color,
            if color == INK && self.entry.is_none() { &advice } else { "" },
            frame,
        );
        self.entry.iter().for_each(|(id, _, entry)| entry.draw(Some(canvas.place(*id)), parts.canvas, frame));
    }
}
