//! The student fills in a search, and has it marked or hands it in.

use plytree_core::tree::NodeId;
use plytree_draw::Rect;
use plytree_draw::diagram::Diagram;
use plytree_draw::theme::{ALERT, HINT, INK, MUTED};
use plytree_teach::quiz::{Blank, Grade, NodeBlank, Quiz, Work};

use super::entry::{Confirm, Entry};
use super::{ExerciseAction, class_button};
use crate::scenes::steps::Steps;
use crate::scenes::steps::canvas::{Canvas, Cut, View};
use crate::scenes::steps::parts::{Message, Parts};
use crate::scenes::{Command, Context, ExportPicture};
use crate::ui::{Button, Chord, Frame, Input, Key, Role, Screen, TreeAction, ViewAction, widgets};

const UNMARKED: &str =
    "This is what was handed in. It is marked only where its set was made, or its links.csv was opened.";

#[derive(Clone, Copy, Debug, PartialEq)]
enum QuizAction {
    Check,
    Fill(NodeBlank),
    /// To the next blank in the order of the search, or the one before.
    Tab(isize),
}

impl ViewAction for QuizAction {}

/// A blank that is being filled in.
struct Typing {
    at: NodeBlank,
    entry: Entry,
}

pub struct QuizSheet {
    quiz: Quiz,
    typing: Option<Typing>,
    /// Until the next change.
    grade: Option<Grade>,
    /// What a tree too big for the screen keeps in sight.
    focus: Option<NodeId>,
    view: View,
    /// Tab has left the blanks, and now goes round the buttons and the edges.
    has_tabbed_out: bool,
}

/// What a message begins with.
fn name_prefix(work: &Work) -> String {
    work.assignment.as_ref().map_or_else(String::new, |assignment| format!("{}: ", assignment.name))
}

impl QuizSheet {
    pub fn new(steps: &Steps, work: &Work, is_marked: bool) -> QuizSheet {
        let quiz = Quiz::new(&steps.problem.search_tree(steps.method()), steps.method());
        let mut sheet =
            QuizSheet { quiz, typing: None, grade: None, focus: None, view: View::default(), has_tabbed_out: false };
        // A new quiz opens at its root, and one that was begun where it goes on.
        if !work.answers.is_empty() {
            sheet.focus = sheet.empty_blanks(work).first().map(|first| first.node);
        }
        if is_marked {
            sheet.check(work);
        }
        sheet
    }

    /// In the order of the search.
    pub fn empty_blanks(&self, work: &Work) -> Vec<NodeBlank> {
        let mut all = self.quiz.all_blanks(&work.answers);
        all.retain(|at| self.quiz.entry(at.node, at.blank, &work.answers).is_empty());
        all
    }

    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    pub fn pictures(&self, work: &Work) -> Vec<ExportPicture> {
        let picture = |title, name: &str, diagram| ExportPicture { title, file_name: name.to_owned(), diagram };
        let second = if work.assignment.is_some() {
            picture("This sheet", "sheet", self.quiz.sheet(&work.answers, self.grade.as_ref()))
        } else {
            picture("The answer sheet", "answers", self.quiz.answer_sheet())
        };
        vec![picture("The worksheet", "worksheet", self.quiz.worksheet()), second]
    }

    fn task(&self, work: &Work) -> String {
        let title = work.assignment.as_ref().map(|assignment| &assignment.title).filter(|title| !title.is_empty());
        let title = title.map_or_else(String::new, |title| format!("{title} · "));
        format!("{title}{}{}", name_prefix(work), self.quiz.task())
    }

    /// The marks depend on all of the task, so it gets the room that it needs.
    fn parts(&self, steps: &Steps, work: &Work, screen: Screen) -> Parts {
        steps.parts(screen, false).with_room_for(&self.task(work))
    }

    fn canvas<'a>(&self, sheet: &'a Diagram, steps: &Steps, work: &Work, screen: Screen) -> Canvas<'a> {
        let area = self.parts(steps, work, screen).canvas;
        Canvas::new(sheet, area, self.focus.unwrap_or(sheet.tree.root()), false, self.view)
    }

    fn check(&mut self, work: &Work) {
        let grade = self.grade.insert(self.quiz.grade(&work.answers));
        self.focus = grade.first_mistake().map(|mistake| mistake.node);
        self.view = View::default();
    }

    fn begin_typing(&mut self, at: NodeBlank, work: &Work) {
        let mut entry = Entry::new(&self.quiz.entry(at.node, at.blank, &work.answers));
        entry.tag = self.quiz.name_of(at.blank);
        self.typing = Some(Typing { at, entry });
    }

    /// From no blank, it goes to the first that is empty.
    fn tab(&mut self, from: Option<NodeBlank>, by: isize, work: &Work) {
        let all = self.quiz.all_blanks(&work.answers);
        let next = match all.iter().position(|&at| Some(at) == from) {
            Some(place) => place.checked_add_signed(by).and_then(|place| all.get(place)).copied(),
            None => self.empty_blanks(work).first().or(all.first()).copied(),
        };
        self.has_tabbed_out = next.is_none();
        if let Some(next) = next {
            self.begin_typing(next, work);
            self.focus = Some(next.node);
            self.view = View::default();
        }
    }

    /// Enter goes on to the same node's next blank, if it has one.
    fn go_on_in_node(&mut self, from: NodeBlank, work: &Work) {
        let mut later = self.quiz.blanks(from.node).into_iter().skip_while(|&blank| blank != from.blank);
        if let Some(blank) = later.nth(1) {
            self.begin_typing(NodeBlank { node: from.node, blank }, work);
        }
    }

    fn toggle_cut(&mut self, node: NodeId, work: &mut Work) {
        self.quiz.toggle_cut(node, &mut work.answers);
        self.grade = None;
    }

    /// Each keystroke counts, so that a reload loses nothing. The error says why the text is no answer.
    fn type_into_blank(&mut self, input: &Input, work: &mut Work) -> Result<(), String> {
        let Some(Typing { at, entry }) = &mut self.typing else { return Ok(()) };
        entry.update(input);
        let before = work.answers.clone();
        self.quiz.fill(at.node, at.blank, &entry.text(), &mut work.answers)?;
        if work.answers != before {
            self.grade = None;
        }
        Ok(())
    }

    pub fn update(&mut self, input: &Input, steps: &Steps, work: &mut Work, context: &Context) {
        if Canvas::is_for_view(input) {
            let sheet = self.quiz.sheet(&work.answers, None);
            self.view = self.canvas(&sheet, steps, work, context.screen).view_after(input);
            return;
        }
        if work.is_handed_in {
            return;
        }
        let typed = self.type_into_blank(input, work);
        if !matches!(input, Input::Action(_)) {
            return;
        }
        if let (Err(cause), Some(typing)) = (typed, &mut self.typing)
            && !input.is(Command::Back)
        {
            typing.entry.refusal = Some(cause);
            return;
        }
        let left = self.typing.take().map(|typing| typing.at);
        if let Some(action) = input.action() {
            match action {
                QuizAction::Check => self.check(work),
                QuizAction::Fill(at) => self.begin_typing(at, work),
                QuizAction::Tab(by) => self.tab(left, by, work),
            }
        } else if let Some(TreeAction::Node(node)) = input.action() {
            match self.quiz.blanks(node).first() {
                Some(&blank) => self.begin_typing(NodeBlank { node, blank }, work),
                None => self.toggle_cut(node, work),
            }
        } else if let Some(Cut(node)) = input.action() {
            self.toggle_cut(node, work);
        } else if input.is(Command::Back) {
            self.has_tabbed_out = true;
        } else if let Some(left) = left.filter(|_| input.is(Confirm)) {
            self.go_on_in_node(left, work);
        }
    }

    fn message(&self, work: &Work) -> Message {
        let name = name_prefix(work);
        if let Some(Typing { at, entry }) = &self.typing {
            return entry.message(&self.quiz.question(at.blank));
        }
        let Some(grade @ Grade { right, asked, .. }) = &self.grade else {
            if work.is_handed_in {
                return Message { text: format!("{name}{UNMARKED}"), color: MUTED };
            }
            return Message { text: self.task(work), color: INK };
        };
        let Some(first) = grade.first_mistake() else {
            return Message { text: format!("{name}All {asked} are right."), color: HINT };
        };
        let verb = if *right == 1 { "is" } else { "are" };
        let rest = grade.rest_in_words();
        let text = format!("{name}{right} of {asked} {verb} right. The first mistake is framed. {}{rest}", first.why);
        Message { text, color: ALERT }
    }

    /// What to click. It stands only beside the task.
    fn advice(&self, work: &Work, screen: Screen) -> String {
        if self.typing.is_some() || self.grade.is_some() || work.is_handed_in {
            return String::new();
        }
        let verb = if screen.is_touch { "Tap" } else { "Click" };
        let target = if self.quiz.asks.bounds { "a node or a blank" } else { "a node" };
        let cuts = if self.quiz.asks.cuts { ", or a dot to cut its edge" } else { "" };
        format!("{verb} {target} to fill it in{cuts}.")
    }

    fn buttons(&self, root: NodeId, work: &Work) -> Vec<Button> {
        let mut buttons = Vec::new();
        if self.quiz.asks.best {
            let chosen = self.quiz.entry(root, Blank::Best, &work.answers);
            let label = format!("Best: {}", if chosen.is_empty() { "__" } else { &chosen });
            let fill = QuizAction::Fill(NodeBlank { node: root, blank: Blank::Best });
            buttons.push(Button::new(label, 'b', fill).enabled(!work.is_handed_in));
        }
        if work.assignment.is_none() {
            buttons.push(Button::new("Check", 'c', QuizAction::Check).primary());
            buttons.push(Button::new("Show the search", 'q', ExerciseAction::ToggleQuiz));
        } else if !work.is_handed_in {
            buttons.push(Button::new("Hand in", 'h', Command::HandIn).primary());
        }
        buttons
    }

    /// Each α and β can be clicked.
    fn add_bound_regions(&self, sheet: &Diagram, canvas: &Canvas, frame: &mut Frame) {
        for node in sheet.tree.walk(sheet.tree.root()) {
            for (row, place) in canvas.note_places(node) {
                let blank = [Blank::Alpha, Blank::Beta][row];
                let name = format!("{} of {}", self.quiz.name_of(blank), sheet.place_name(node));
                frame.region(place, Role::Aside, name, QuizAction::Fill(NodeBlank { node, blank }));
            }
        }
    }

    fn bind_tab(&self, frame: &mut Frame) {
        if self.is_typing() || !self.has_tabbed_out {
            frame.bind(Key::Tab, QuizAction::Tab(1));
        }
        if self.is_typing() {
            frame.bind(Chord::from(Key::Tab).with_shift(), QuizAction::Tab(-1));
        }
    }

    pub fn draw(&self, steps: &Steps, work: &Work, frame: &mut Frame) {
        let mut parts = self.parts(steps, work, frame.screen);
        let side_buttons = if work.assignment.is_none() { vec![class_button()] } else { Vec::new() };
        if steps.draw_side(parts.side, side_buttons, true, frame) {
            return;
        }
        let sheet = self.quiz.sheet(&work.answers, self.grade.as_ref());
        let canvas = self.canvas(&sheet, steps, work, frame.screen);
        widgets::card(parts.card, frame);
        let first_mistake = self.grade.as_ref().and_then(Grade::first_mistake).map(|mistake| mistake.node);
        canvas.draw(first_mistake, self.quiz.asks.cuts && !work.is_handed_in, frame);
        canvas.explain_columns(frame);
        if self.quiz.asks.bounds {
            self.add_bound_regions(&sheet, &canvas, frame);
        }
        let row = parts.controls.cut_bottom(frame.screen.control_height());
        widgets::fill_row(&self.buttons(sheet.tree.root(), work), row.at_most(420.0, row.h), frame);
        if !work.is_handed_in {
            self.bind_tab(frame);
        }
        parts.words = Rect { h: row.y - parts.words.y, ..parts.words };
        parts.say(&self.message(work), &self.advice(work, frame.screen), frame);
        if let Some(Typing { at, entry }) = &self.typing {
            entry.draw(Some(canvas.place(at.node)), parts.canvas, frame);
        }
    }
}
