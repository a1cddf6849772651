//! The steps of a search from a game's position.

use plytree_core::Options;
use plytree_formats::link::View;
use plytree_teach::{MOST_WHOLE_NODES, Method, Problem, options};

use super::Steps;
use crate::scenes::{Context, Effect, Openable};
use crate::ui::{Button, Frame, Input, ViewAction};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Quiz;

impl ViewAction for Quiz {}

/// Asks the game screen for a position in which this search picks a wrong move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FindPitfall;

impl ViewAction for FindPitfall {}

pub struct PositionSteps {
    pub steps: Steps,
}

impl PositionSteps {
    pub fn new(problem: Problem, method: Method, has_mirrors: bool) -> PositionSteps {
        let mut steps = Steps::new(problem, method);
        steps.has_mirrors = has_mirrors;
        PositionSteps { steps }
    }

    pub fn subtitle(&self) -> String {
        self.steps.method().depth_limit().map_or_else(|| "to the end".to_owned(), |depth| format!("to depth {depth}"))
    }

    pub fn update(&mut self, input: &Input, context: &mut Context) {
        if !input.is(Quiz) {
            return self.steps.update(input, context);
        }
        let problem = &self.steps.problem;
        let method = self.steps.method();
        if !problem.search_tree(method).has_at_most(MOST_WHOLE_NODES) {
            let advice = if method.uses(&options::DEPTH) { "less depth" } else { "a position nearer the end" };
            context
                .effects
                .push(Effect::Alert(format!("A quiz has at most {MOST_WHOLE_NODES} nodes. Choose {advice}.")));
            return;
        }
        if let Ok(lesson) = problem.in_numbers(method) {
            context.open(Openable::tree(lesson.problem, lesson.method).seen_as(View::QUIZ, Options::new()));
        }
    }

    pub fn draw(&self, frame: &mut Frame) {
        let can_fail = self.steps.method().depth_limit().is_some() || self.steps.method().algorithm.is_sampling;
        let buttons =
            vec![Button::new("Where it fails", 'w', FindPitfall).enabled(can_fail), Button::new("Quiz me", 'q', Quiz)];
        self.steps.draw(buttons, None, frame);
    }
}
