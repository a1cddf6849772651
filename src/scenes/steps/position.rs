//! The steps of a search from a game's position, to a depth that the user chooses.

use super::{Steps, parts};
use crate::lesson::{GameSubject, MOST_WHOLE_NODES, Method};
use crate::scenes::{Command, Context, Effect, Exhibit, Opening, bar};
use crate::ui::{Button, Frame, Input, Key, ViewAction};

#[derive(Clone, Copy, Debug, PartialEq)]
enum PositionAction {
    Deepen(isize),
    Quiz,
}

impl ViewAction for PositionAction {}

pub struct PositionSteps {
    steps: Steps,
    subject: GameSubject,
    depths: Vec<Option<usize>>,
    /// The place of the chosen one.
    depth: usize,
    title: &'static str,
}

impl PositionSteps {
    pub fn new(subject: GameSubject, title: &'static str) -> PositionSteps {
        let (depths, usual) = (subject.depths(), subject.usual_depth());
        let depth = depths.iter().position(|&depth| depth == usual).unwrap_or(0);
        PositionSteps {
            steps: Steps::new(&subject.to_depth(depths[depth]), Method::default()),
            subject,
            depths,
            depth,
            title,
        }
    }

    pub fn exhibit(&self) -> Exhibit {
        self.steps.exhibit()
    }

    pub fn commands() -> Vec<Button> {
        vec![bar::export_button(), bar::help_button()]
    }

    pub fn update(&mut self, input: &Input, context: &mut Context) {
        match input.action() {
            Some(PositionAction::Deepen(by)) => {
                self.depth = self.depth.saturating_add_signed(by).min(self.depths.len() - 1);
                self.steps.change(&self.subject.to_depth(self.depths[self.depth]), self.steps.method());
            }
            Some(PositionAction::Quiz) => {
                let (subject, method) = (self.subject.to_depth(self.depths[self.depth]), self.steps.method());
                if subject.has_at_most(MOST_WHOLE_NODES) {
                    return context.open(Opening::tree(subject.to_number_tree(method.root), method).with_quiz(true));
                }
                let refusal = format!("A quiz has at most {MOST_WHOLE_NODES} nodes. Choose less depth.");
                context.effects.push(Effect::Alert(refusal));
            }
            None => self.steps.update(input, context),
        }
    }

    pub fn draw(&self, frame: &mut Frame) {
        let depth =
            self.depths[self.depth].map_or_else(|| "to the end".to_owned(), |depth| format!("to depth {depth}"));
        let back = Button::new("Back", Key::Escape, Command::Back);
        parts::draw_bar(back, &format!("{}, {depth}", self.title), self.steps.shows_side, Self::commands(), frame);
        let buttons = vec![
            Button::new("Quiz me", 'q', PositionAction::Quiz).primary(),
            Button::new("Less deep", '-', PositionAction::Deepen(-1)).enabled(self.depth > 0),
            Button::new("Deeper", '+', PositionAction::Deepen(1)).enabled(self.depth + 1 < self.depths.len()),
        ];
        frame.bind('=', PositionAction::Deepen(1));
        self.steps.draw(buttons, None, frame);
    }
}
