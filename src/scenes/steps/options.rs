//! The buttons that choose a lesson's method, made from the list of its options.

use plytree_core::words::{capitalised, grouped};
use plytree_draw::Tone;
use plytree_teach::options::{self, Control, SearchOption};
use plytree_teach::{Asks, Method, Problem, Question};

use super::Steps;
use crate::scenes::dialogs::{self, More};
use crate::scenes::{Context, Effect};
use crate::ui::{Button, Frame, Screen, ViewAction};

/// The window keeps many copies of a search, to go back in it.
const MOST_ITERATIONS: u32 = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub enum SideAction {
    /// To its next value, or for one that is typed, to a dialog that asks for it.
    Change(&'static SearchOption),
    /// Opens the list of its values.
    List(&'static SearchOption),
    /// Several buttons of a list may lead to one method, so the label tells them apart.
    Choose { label: &'static str, method: Box<Method> },
    /// By so many of the depths that are offered.
    Deepen(isize),
    /// On a small screen, to its tab and back. On a large one, out of sight and back.
    Toggle,
}

impl ViewAction for SideAction {}

/// A link may ask for more than the window can step through.
pub fn within_reach(problem: &Problem, mut method: Method) -> Method {
    if problem.is_game() {
        let deepest = problem.offered(method, &options::DEPTH).last().and_then(|deepest| deepest.depth);
        method.depth = method.depth.min(deepest);
    }
    method.iterations = method.iterations.min(MOST_ITERATIONS);
    method
}

/// `None` for an option that is chosen from a list.
fn dialog_for(problem: &Problem, method: Method, option: &'static SearchOption) -> Option<dialogs::Question> {
    let expected = if *option == options::ITERATIONS {
        format!("a whole number from 1 to {}", grouped(MOST_ITERATIONS))
    } else {
        option.expected()?.to_owned()
    };
    let advice = format!("Type {expected}.");
    let current = problem.write_option(method, option);
    let problem = problem.clone();
    let answer = move |text: &str| {
        let changed = problem.read_option(method, option, text).ok();
        let Some(changed) = changed.filter(|changed| changed.iterations <= MOST_ITERATIONS) else {
            return Err(format!("That is not {expected}."));
        };
        problem.check(changed).map_err(|error| format!("{}.", capitalised(&error.to_string())))?;
        Ok(Effect::Forward(SideAction::Choose { label: option.name, method: Box::new(changed) }.into()))
    };
    Some(dialogs::Question::new(capitalised(option.name), advice, &current, Box::new(answer)))
}

impl Steps {
    /// The method at another of the depths that are offered.
    fn deepened(&self, by: isize) -> Option<Method> {
        let method = self.method();
        let offered = self.problem.offered(method, &options::DEPTH);
        let place = offered.iter().position(|&other| other == method).unwrap_or(offered.len().saturating_sub(1));
        offered.get(place.checked_add_signed(by)?).copied()
    }

    pub(super) fn choose(&mut self, action: SideAction, context: &mut Context) {
        match action {
            SideAction::Toggle if context.screen.has_tabs() => self.shows_side = !self.shows_side,
            SideAction::Toggle => self.is_presenting = !self.is_presenting,
            _ if self.is_locked => {}
            SideAction::Change(option) => match dialog_for(&self.problem, self.method(), option) {
                Some(dialog) => context.show(dialog),
                None => self.change_method(self.problem.next(self.method(), option)),
            },
            SideAction::List(option) => context.show(More::new(capitalised(option.name), self.list(option))),
            SideAction::Choose { method, .. } => self.change_method(*method),
            SideAction::Deepen(by) => {
                if let Some(method) = self.deepened(by) {
                    self.change_method(method);
                }
            }
        }
    }

    fn change_method(&mut self, method: Method) {
        self.change(self.problem.clone(), method);
    }

    fn list(&self, option: &'static SearchOption) -> Vec<Button> {
        let method = self.method();
        let mut buttons = if *option == options::ASK { self.question_switches() } else { Vec::new() };
        for listed in option.with_its_list().into_iter().filter(|listed| method.uses(listed)) {
            for value in self.problem.offered_values(method, listed) {
                let action = SideAction::Choose { label: value.label, method: Box::new(value.method) };
                buttons.push(Button::keyless(value.label, action).choice(value.method == method, Tone::Draw));
            }
        }
        buttons
    }

    fn question_switches(&self) -> Vec<Button> {
        let method = self.method();
        let mut switches = Vec::new();
        for question in Question::ALL {
            if matches!(question, Question::Cuts | Question::Bounds) && !method.uses(&options::BOUNDS) {
                continue;
            }
            let is_asked = method.asks.has(question);
            let asks = method.asks.with(question, !is_asked);
            // A quiz must ask for something.
            let asks = if asks == Asks::default() { method.asks } else { asks };
            let action = SideAction::Choose { label: question.label(), method: Box::new(Method { asks, ..method }) };
            switches.push(Button::keyless(question.label(), action).switch(is_asked));
        }
        switches
    }

    pub fn quiz_buttons(&self) -> Vec<Button> {
        if self.method().algorithm.is_sampling {
            return Vec::new();
        }
        vec![Button::keyless("What to ask", SideAction::List(&options::ASK)).opener()]
    }

    fn is_worth_a_button(&self, option: &SearchOption) -> bool {
        if *option == options::RANGE {
            return self.problem.stats.has_chance || self.method().range.is_some();
        }
        // Who begins is shown even where the tree leaves no choice.
        *option == options::ROOT || self.can_change(option)
    }

    fn can_change(&self, option: &SearchOption) -> bool {
        option.expected().is_some() || self.problem.next(self.method(), option) != self.method()
    }

    /// Only those that make a difference here.
    pub(super) fn option_buttons(&self) -> Vec<Button> {
        let method = self.method();
        let mut buttons = vec![Button::keyless(method.algorithm.name, SideAction::List(&options::ALGORITHM)).opener()];
        let mut openers = Vec::new();
        for &option in options::ALL.iter().filter(|option| method.uses(option)) {
            match option.control {
                Control::Button(key) if self.is_worth_a_button(option) => {
                    let button = Button::new(self.problem.label(method, option), key, SideAction::Change(option));
                    buttons.push(button.enabled(self.can_change(option)));
                }
                Control::List => {
                    openers.push(Button::keyless(capitalised(option.name), SideAction::List(option)).opener())
                }
                Control::Button(_) | Control::InListOf(_) | Control::Custom => {}
            }
        }
        buttons.append(&mut openers);
        buttons
    }

    pub(super) fn depth_buttons(&self) -> Vec<Button> {
        let can_lessen = self.deepened(-1).is_some();
        let can_deepen = self.deepened(1).is_some();
        if !self.method().uses(&options::DEPTH) || !(can_lessen || can_deepen) {
            return Vec::new();
        }
        vec![
            Button::new("Less deep", '-', SideAction::Deepen(-1)).enabled(can_lessen),
            Button::new("Deeper", '+', SideAction::Deepen(1)).enabled(can_deepen),
        ]
    }

    /// The keys work while the buttons are out of sight too.
    pub(super) fn bind_options(&self, frame: &mut Frame) {
        for button in self.option_buttons().iter().chain(&self.depth_buttons()) {
            button.bind(frame);
        }
        frame.bind('a', SideAction::Change(&options::ALGORITHM));
        frame.bind('x', SideAction::Change(&options::STRICT));
        frame.bind('=', SideAction::Deepen(1));
    }

    pub fn side_button(&self, screen: Screen) -> Button {
        if screen.has_tabs() {
            let label = if self.problem.log().is_some() { "Verdict" } else { "Algorithm" };
            Button::new(label, 't', SideAction::Toggle).choice(self.shows_side, Tone::Draw)
        } else {
            Button::new("Present", 'p', SideAction::Toggle).switch(self.is_presenting)
        }
    }
}
