//! The buttons that choose a lesson's method, and what they ask.

use plytree_core::words::{capitalised, grouped};
use plytree_draw::Tone;
use plytree_teach::{Material, Method, MethodOption};

use super::Steps;
use crate::scenes::dialogs::{More, Question};
use crate::scenes::{Context, Effect};
use crate::ui::{Button, Frame, Screen, ViewAction};

/// The window keeps many copies of a search, to go back in it.
const MOST_ITERATIONS: u32 = 10_000;
/// The order of the buttons, with their keys.
const SHOWN: [(MethodOption, char); 8] = [
    (MethodOption::Sort, 'o'),
    (MethodOption::Order, 'l'),
    (MethodOption::Root, 'r'),
    (MethodOption::Range, 'g'),
    (MethodOption::Evaluation, 'v'),
    (MethodOption::Iterations, 'j'),
    (MethodOption::Exploration, 'k'),
    (MethodOption::Seed, 's'),
];

#[derive(Clone, Debug, PartialEq)]
pub enum SideAction {
    /// To its next value, or for one that is typed, to a question.
    Change(MethodOption),
    /// Opens a list of the algorithms, the conventions, or what a quiz asks.
    List(MethodOption),
    /// To a value as it is typed.
    Set(MethodOption, String),
    /// By so many of the depths that are offered.
    Deepen(isize),
    /// On a small screen, to its tab and back. On a large one, out of sight and back.
    Toggle,
}

impl ViewAction for SideAction {}

/// A link may ask for more than the window can step through.
pub(super) fn within_reach(material: &Material, method: Method) -> Method {
    let deepest = material.offered(method, MethodOption::Depth).last().and_then(|deepest| deepest.depth);
    let depth = if material.is_game() { method.depth.min(deepest) } else { method.depth };
    Method { depth, iterations: method.iterations.min(MOST_ITERATIONS), ..method }
}

fn question(material: &Material, method: Method, option: MethodOption) -> Option<Question> {
    let form = match option {
        MethodOption::Iterations => format!("a whole number from 1 to {}", grouped(MOST_ITERATIONS)),
        _ => option.form()?,
    };
    let (advice, text, material) = (format!("Type {form}."), material.text(method, option), material.clone());
    let refusal = format!("That is not {form}.");
    let answer = move |text: &str| {
        let changed = material.set(method, option, text).ok().filter(|changed| changed.iterations <= MOST_ITERATIONS);
        material.check(changed.ok_or(&refusal)?).map_err(|error| format!("{}.", capitalised(&error.to_string())))?;
        Ok(Effect::Forward(SideAction::Set(option, text.to_owned()).into()))
    };
    Some(Question::new(capitalised(option.name()), advice, &text, Box::new(answer)))
}

impl Steps {
    /// The method at another of the depths that are offered.
    fn deepened(&self, by: isize) -> Option<Method> {
        let method = self.method();
        let offered = self.material.offered(method, MethodOption::Depth);
        let place = offered.iter().position(|&other| other == method).unwrap_or(offered.len().saturating_sub(1));
        offered.get(place.checked_add_signed(by)?).copied()
    }

    pub(super) fn choose(&mut self, action: SideAction, context: &mut Context) {
        let (material, method) = (self.material.clone(), self.method());
        let chosen = match action {
            _ if self.is_locked && action != SideAction::Toggle => None,
            SideAction::Change(option) if let Some(question) = question(&material, method, option) => {
                return context.show(question);
            }
            SideAction::Change(option) => Some(material.next(method, option)),
            SideAction::Set(option, text) => material.set(method, option, &text).ok(),
            SideAction::Deepen(by) => self.deepened(by),
            SideAction::List(option) => return context.show(More::new(capitalised(option.name()), self.list(option))),
            SideAction::Toggle if context.screen.has_tabs() => return self.shows_side ^= true,
            SideAction::Toggle => return self.is_presenting ^= true,
        };
        chosen.into_iter().for_each(|method| self.change(material.clone(), method));
    }

    fn list(&self, option: MethodOption) -> Vec<Button> {
        let (material, method) = (&self.material, self.method());
        let choices = |option: MethodOption| {
            let button = move |(value, words, is_chosen)| {
                Button::keyless(words, SideAction::Set(option, value)).choice(is_chosen, Tone::Draw)
            };
            material.listed(method, option).into_iter().filter(move |_| method.uses(option)).map(button)
        };
        let switch = |place: usize| {
            let mut asks = method.asks;
            let (_, words, is_on) = asks.parts().into_iter().nth(place)?;
            let was_on = std::mem::replace(is_on, !*is_on);
            let action = SideAction::Set(option, material.text(Method { asks, ..method }, option));
            (method.uses(MethodOption::Bounds) || place.is_multiple_of(3))
                .then(|| Button::keyless(words, action).switch(was_on))
        };
        match option {
            MethodOption::Ask => (0..4).filter_map(switch).chain(choices(MethodOption::Bounds)).collect(),
            MethodOption::Convention => [option, MethodOption::Fail, MethodOption::Update, MethodOption::Strict]
                .into_iter()
                .flat_map(choices)
                .collect(),
            _ => choices(option).collect(),
        }
    }

    pub fn quiz_buttons(&self) -> Vec<Button> {
        let ask = Button::keyless("What to ask", SideAction::List(MethodOption::Ask)).opener();
        (!self.method().algorithm.is_sampling).then_some(ask).into_iter().collect()
    }

    /// Only those that make a difference here.
    pub(super) fn option_buttons(&self) -> Vec<Button> {
        let (material, method) = (&self.material, self.method());
        let is_open = |option: MethodOption| match option {
            MethodOption::Range => material.survey.has_chance || method.range.is_some(),
            MethodOption::Root => true,
            _ => option.form().is_some() || material.offered(method, option).len() > 1,
        };
        let shown = SHOWN.into_iter().filter(|&(option, _)| method.uses(option) && is_open(option));
        let mut buttons =
            vec![Button::keyless(method.algorithm.name, SideAction::List(MethodOption::Algorithm)).opener()];
        buttons.extend(shown.map(|(option, key)| {
            let can_change = option.form().is_some() || material.next(method, option) != method;
            Button::new(material.words(method, option), key, SideAction::Change(option)).enabled(can_change)
        }));
        let convention = Button::keyless("Convention", SideAction::List(MethodOption::Convention)).opener();
        buttons.extend(method.uses(MethodOption::Convention).then_some(convention));
        buttons
    }

    pub(super) fn depth_buttons(&self) -> Vec<Button> {
        let button = |label: &str, key: char, by: isize| {
            Button::new(label, key, SideAction::Deepen(by)).enabled(self.deepened(by).is_some())
        };
        let has_depths =
            self.method().uses(MethodOption::Depth) && (self.deepened(-1).is_some() || self.deepened(1).is_some());
        if has_depths { vec![button("Less deep", '-', -1), button("Deeper", '+', 1)] } else { Vec::new() }
    }

    /// The keys work while the buttons are out of sight too.
    pub(super) fn bind_options(&self, frame: &mut Frame) {
        self.option_buttons().iter().chain(&self.depth_buttons()).for_each(|button| button.bind(frame));
        frame.bind('a', SideAction::Change(MethodOption::Algorithm));
        frame.bind('x', SideAction::Change(MethodOption::Strict));
        frame.bind('=', SideAction::Deepen(1));
    }

    pub fn side_button(&self, screen: Screen) -> Button {
        match screen.has_tabs() {
            true => Button::new("Algorithm", 't', SideAction::Toggle).choice(self.shows_side, Tone::Draw),
            false => Button::new("Present", 'p', SideAction::Toggle).switch(self.is_presenting),
        }
    }
}
