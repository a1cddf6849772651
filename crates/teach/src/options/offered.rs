//! The values of an option that suit a tree or a position, for the window's buttons.

use super::{DEPTH, SearchOption, Typed, Values};
use crate::{ALGORITHMS, Method, Problem};

/// One value of an option.
pub struct OfferedValue {
    /// In flags, saves and links.
    pub(super) word: String,
    /// On its button.
    pub label: &'static str,
    /// The method once this is chosen.
    pub method: Method,
}

impl Problem {
    /// Whether or not they suit it. An option that is typed has none.
    pub(super) fn all_values(&self, method: Method, option: &SearchOption) -> Vec<OfferedValue> {
        let mut values = Vec::new();
        let mut add = |word: &str, label: &'static str, change: &dyn Fn(&mut Method)| {
            let mut changed = method;
            change(&mut changed);
            values.push(OfferedValue { word: word.to_lowercase().replace(' ', "-"), label, method: changed });
        };
        match option.values {
            Values::Switch { field, off_label, on_label } => {
                add("false", off_label, &|method| *field(method) = false);
                add("true", on_label, &|method| *field(method) = true);
            }
            Values::OneOf(choices) | Values::Presets(choices) => {
                for choice in choices {
                    add(choice.word, choice.label, &choice.choose);
                }
            }
            Values::Algorithms => {
                for &algorithm in ALGORITHMS {
                    add(algorithm.option_value, algorithm.name, &|method| method.algorithm = algorithm);
                }
            }
            Values::Evaluations => {
                for (index, evaluation) in self.evaluations().iter().enumerate() {
                    add(evaluation.name, evaluation.name, &|method| method.evaluation = index);
                }
            }
            Values::Typed(_) => {}
        }
        values
    }

    /// The value that a method has, of an option that is chosen from a list.
    pub(super) fn current_value(&self, method: Method, option: &SearchOption) -> Option<OfferedValue> {
        self.all_values(method, option).into_iter().find(|value| value.method == method)
    }

    fn is_worth_offering(&self, current: Method, other: Method) -> bool {
        let suits_tree = other.algorithm == current.algorithm || other.algorithm.is_offered(self);
        suits_tree && self.check(other).is_ok()
    }

    /// Of an option that is chosen from a list.
    pub fn offered_values(&self, method: Method, option: &SearchOption) -> Vec<OfferedValue> {
        let mut values = self.all_values(method, option);
        // A game has wins to count, as in textbooks. A tree's own numbers are left as they are.
        for value in values.iter_mut().filter(|value| value.method.algorithm != method.algorithm) {
            value.method.counts_wins = value.method.algorithm.is_sampling && self.is_game();
        }
        values.retain(|value| self.is_worth_offering(method, value.method));
        values
    }

    /// The methods that differ from this one in an option at most, and are worth offering.
    pub fn offered(&self, method: Method, option: &SearchOption) -> Vec<Method> {
        if *option == DEPTH {
            let at_each_depth = self.depths().into_iter().map(|depth| Method { depth, ..method });
            return at_each_depth.filter(|&other| self.is_worth_offering(method, other)).collect();
        }
        self.offered_values(method, option).into_iter().map(|value| value.method).collect()
    }

    /// With one option at its next value.
    pub fn next(&self, method: Method, option: &SearchOption) -> Method {
        let offered = self.offered(method, option);
        let next = offered.iter().position(|&other| other == method).map_or(0, |place| place + 1);
        offered.get(next).or(offered.first()).copied().unwrap_or(method)
    }

    /// An option's value, for its button.
    pub fn label(&self, method: Method, option: &SearchOption) -> String {
        match option.values {
            Values::Typed(Typed { label: Some(label), .. }) => label(method, self),
            _ => self.current_value(method, option).map_or("", |value| value.label).to_owned(),
        }
    }
}
