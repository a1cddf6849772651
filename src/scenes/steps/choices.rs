//! What the panel of options offers: a group of buttons for each option that makes a difference here.

use plytree_teach::options::{self, Control, SearchOption};
use plytree_teach::{Asks, Method, Question};

use super::{SideAction, Steps};
use crate::ui::Button;

/// Nim may offer a hundred depths. Those nearest the present one are shown.
const MOST_DEPTHS: usize = 10;

/// One option in the panel.
pub(super) struct Group {
    /// It is empty for an option that goes under another's.
    pub caption: &'static str,
    /// What its keys are called.
    pub keys: String,
    pub buttons: Vec<Button>,
    /// Its buttons exclude each other.
    pub is_one_of: bool,
}

fn choose(label: impl Into<String>, method: Method) -> Button {
    let label = label.into();
    Button::keyless(label.clone(), SideAction::Choose { label, method: Box::new(method) })
}

impl Steps {
    /// What only a quiz has comes first, since in a quiz that is what the panel is opened for.
    pub(super) fn groups(&self, is_quiz: bool) -> Vec<Group> {
        let method = self.method();
        let mut shown: Vec<&'static SearchOption> = options::ALL.to_vec();
        shown.retain(|option| !matches!(option.control, Control::Under(_)) && **option != options::ASK);
        // It is long, and seldom changed.
        shown.sort_by_key(|option| **option == options::CONVENTION);
        if is_quiz && !method.algorithm.is_sampling {
            shown.insert(0, &options::ASK);
        }
        let shown = shown.into_iter().flat_map(SearchOption::with_those_under_it);
        shown.filter(|option| self.offers(option)).filter_map(|option| self.group(option)).collect()
    }

    /// Whether an option makes a difference to this search.
    pub(super) fn offers(&self, option: &SearchOption) -> bool {
        let method = self.method();
        if !method.uses(option) || option.control == Control::None {
            false
        } else if *option == options::RANGE {
            self.problem.stats.has_chance || method.range.is_some()
        } else if *option == options::FOLD {
            self.has_mirrors
        } else if *option == options::DEPTH {
            self.problem.offered(method, option).iter().any(|&other| other != method)
        } else {
            option.expected().is_some() || self.problem.next(method, option) != method
        }
    }

    fn group(&self, option: &'static SearchOption) -> Option<Group> {
        let method = self.method();
        let (caption, key) = match option.control {
            Control::Group { caption, key } => (caption, key),
            Control::Under(_) => ("", None),
            Control::None => return None,
        };
        let keys = key.map(|key| key.to_ascii_uppercase().to_string()).unwrap_or_default();
        let mut group = Group { caption, keys, buttons: Vec::new(), is_one_of: false };
        if *option == options::DEPTH {
            group.keys = "−, +".to_owned();
            group.buttons = self.depth_choices();
            group.is_one_of = true;
        } else if *option == options::ASK {
            group.buttons = self.question_switches();
        } else if *option == options::FOLD {
            let label = self.problem.label(method, option);
            group.buttons = vec![Button::keyless(label, SideAction::Change(option)).switch(method.folds)];
        } else if option.expected().is_some() {
            let label = self.problem.label(method, option);
            group.buttons = vec![Button::keyless(label, SideAction::Change(option)).opener()];
        } else {
            for value in self.problem.offered_values(method, option) {
                group.buttons.push(choose(value.label, value.method).tab(value.method == method));
            }
            group.is_one_of = true;
        }
        Some(group)
    }

    fn depth_choices(&self) -> Vec<Button> {
        let method = self.method();
        let offered = self.problem.offered(method, &options::DEPTH);
        let present = offered.iter().position(|&other| other == method).unwrap_or(offered.len());
        let first = present.saturating_sub(MOST_DEPTHS / 2).min(offered.len().saturating_sub(MOST_DEPTHS));
        let mut buttons = Vec::new();
        for other in offered.into_iter().skip(first).take(MOST_DEPTHS) {
            let label = other.depth_limit().map_or_else(|| "All".to_owned(), |depth| depth.to_string());
            buttons.push(choose(&label, other).named(format!("Depth: {label}")).tab(other == method));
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
            switches.push(choose(question.label(), Method { asks, ..method }).switch(is_asked));
        }
        switches
    }
}
