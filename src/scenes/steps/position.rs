//! The steps of a search from a game's position, to a depth that the user chooses.

use super::{Steps, parts};
use crate::lesson::{GameSubject, MOST_WHOLE_NODES, Method};
use crate::scenes::{Context, Effect, Exhibit, bar};
use crate::ui::{Action, Button, Frame, Input, Key};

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
        match *input {
            Input::Action(action @ (Action::ZoomIn | Action::ZoomOut)) => {
                let by = if action == Action::ZoomIn { 1 } else { -1 };
                self.depth = self.depth.saturating_add_signed(by).min(self.depths.len() - 1);
                self.steps.change(&self.subject.to_depth(self.depths[self.depth]), self.steps.method());
            }
            Input::Action(Action::Quiz) => {
                let (subject, method) = (self.subject.to_depth(self.depths[self.depth]), self.steps.method());
                context.effects.push(match subject.has_at_most(MOST_WHOLE_NODES) {
                    true => Effect::Study { tree: subject.to_number_tree(method.root), method, is_quiz: true },
                    false => Effect::Alert(format!("A quiz has at most {MOST_WHOLE_NODES} nodes. Choose less depth.")),
                });
            }
            _ => self.steps.update(input, context),
        }
    }

    pub fn draw(&self, frame: &mut Frame) {
        let depth =
            self.depths[self.depth].map_or_else(|| "to the end".to_owned(), |depth| format!("to depth {depth}"));
        let back = Button::new("Back", Key::Escape, Action::Back);
        parts::draw_bar(back, &format!("{}, {depth}", self.title), self.steps.shows_side, Self::commands(), frame);
        let buttons = vec![
            Button::new("Quiz me", 'q', Action::Quiz).primary(),
            Button::new("Less deep", '-', Action::ZoomOut).enabled(self.depth > 0),
            Button::new("Deeper", '+', Action::ZoomIn).enabled(self.depth + 1 < self.depths.len()),
        ];
        frame.bind('=', Action::ZoomIn);
        self.steps.draw(buttons, None, frame);
    }
}
