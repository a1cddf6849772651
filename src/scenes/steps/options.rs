//! What the options of a lesson's method do, by their buttons and by their keys.

use plytree_core::words::{capitalised, grouped};
use plytree_draw::Tone;
use plytree_teach::options::{self, Control, SearchOption};
use plytree_teach::{Method, Problem};

use super::Steps;
use crate::scenes::dialogs;
use crate::scenes::{Context, Effect};
use crate::ui::widgets::Pager;
use crate::ui::{Button, Frame, Screen, ViewAction};

/// The window keeps many copies of a search, to go back in it.
const MOST_ITERATIONS: u32 = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub enum SideAction {
    /// To its next value, or for one that is typed, to a dialog that asks for it.
    Change(&'static SearchOption),
    /// Opens the panel of options, or closes it.
    ToggleOptions,
    /// Several buttons may lead to one method, so the label tells them apart.
    Choose { label: String, method: Box<Method> },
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
        Ok(Effect::Forward(SideAction::Choose { label: option.name.to_owned(), method: Box::new(changed) }.into()))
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
            SideAction::ToggleOptions if self.options_page.is_some() => self.options_page = None,
            SideAction::ToggleOptions => self.options_page = Some(Pager::default()),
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

    /// The keys work while the panel is closed too.
    pub(super) fn bind_options(&self, frame: &mut Frame) {
        for &option in options::ALL {
            if let Control::Group { key: Some(key), .. } = option.control
                && self.offers(option)
            {
                frame.bind(key, SideAction::Change(option));
            }
        }
        frame.bind('x', SideAction::Change(&options::STRICT));
        if self.offers(&options::DEPTH) {
            frame.bind('-', SideAction::Deepen(-1));
            frame.bind('+', SideAction::Deepen(1));
            frame.bind('=', SideAction::Deepen(1));
        }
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
