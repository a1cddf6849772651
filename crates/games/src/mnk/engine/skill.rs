//! All that the engine has learned, and the files that hold it.

use std::fmt;
use std::sync::{Arc, LazyLock};

use plytree_core::Error;
use plytree_core::error::quoted;
use plytree_core::words::grouped;

use super::network::{Network, Sight};
use super::pruning::Pruning;
use super::weights::Weights;
use crate::Mnk;

const HEADING: &str = "plytree network 1";

#[derive(Clone)]
pub struct Skill {
    pub weights: Weights,
    pub pruning: Pruning,
    /// Without one, and where a line is not five long, the weights do the judging.
    pub network: Option<Arc<Network>>,
}

impl Skill {
    pub fn built_in() -> Skill {
        static BUILT_IN: LazyLock<Skill> = LazyLock::new(|| {
            Skill::read_network(include_str!("../../../assets/gomoku.network")).expect("the embedded network is sound")
        });
        BUILT_IN.clone()
    }

    pub fn of_weights(weights: Weights) -> Skill {
        Skill { weights, pruning: Skill::built_in().pruning, network: None }
    }

    pub fn has_network(&self) -> bool {
        self.network.is_some()
    }

    /// The network's view of an empty board, if it can judge this game.
    pub fn sight(&self, rules: &Mnk) -> Option<Sight> {
        self.network.clone().filter(|_| rules.line() == 5).map(|network| Sight::new(network, rules))
    }

    /// A file of `plytree network`, or one of `plytree weights`.
    pub fn read(text: &str) -> Result<Skill, Error> {
        if text.trim_start().starts_with(char::is_alphabetic) {
            Skill::read_network(text)
        } else {
            Weights::read(text).map(Skill::of_weights)
        }
    }

    fn read_network(text: &str) -> Result<Skill, Error> {
        let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let at = |number: usize, cause: String| Error::file(format!("line {number}: {cause}"));
        if let Some((number, line)) = lines.next().filter(|&(_, line)| line != HEADING) {
            return Err(at(number, format!("a network begins with \"{HEADING}\", not {}", quoted(line))));
        }
        let mut pruning = Pruning::default();
        for knob in pruning.knobs() {
            let wanted =
                format!("{} and a whole number from {} to {}", knob.name, knob.range.start(), knob.range.end());
            let (number, line) = lines.next().ok_or_else(|| Error::file(format!("the file ends before {wanted}")))?;
            let value = line.strip_prefix(knob.name).and_then(|value| value.trim().parse().ok());
            let value = value.filter(|value| knob.range.contains(value));
            *knob.value = value.ok_or_else(|| at(number, format!("expected {wanted}, not {}", quoted(line))))?;
        }
        let mut numbers = Vec::with_capacity(Network::NUMBERS);
        for (number, line) in lines {
            for word in line.split_whitespace() {
                let refusal = |_| at(number, format!("{} is not a whole number from -32768 to 32767", quoted(word)));
                numbers.push(word.parse::<i16>().map_err(refusal)?);
            }
        }
        if numbers.len() != Network::NUMBERS {
            let [wanted, found] = [Network::NUMBERS, numbers.len()].map(grouped);
            return Err(Error::file(format!("a network has {wanted} numbers, not {found}")));
        }
        Ok(Skill { weights: Weights::built_in(), pruning, network: Some(Arc::new(Network::from_numbers(&numbers))) })
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(network) = &self.network else { return self.weights.fmt(formatter) };
        writeln!(formatter, "{HEADING}")?;
        for knob in { self.pruning }.knobs() {
            writeln!(formatter, "{} {}", knob.name, knob.value)?;
        }
        network.fmt(formatter)
    }
}
