//! What may be said of a node besides its number.

use super::Number;
use crate::words::is_code;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Max,
    Min,
    Chance,
}

impl Kind {
    pub const ALL: [Kind; 3] = [Kind::Max, Kind::Min, Kind::Chance];

    /// As it is typed.
    pub fn word(self) -> &'static str {
        match self {
            Kind::Max => "max",
            Kind::Min => "min",
            Kind::Chance => "chance",
        }
    }

    pub fn named(word: &str) -> Option<Kind> {
        Kind::ALL.into_iter().find(|kind| kind.word().eq_ignore_ascii_case(word))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks<Text = String, Values = Vec<Number>> {
    pub name: Text,
    /// Of an inner node. Without one it is the other player's turn.
    pub kind: Option<Kind>,
    /// Of an inner node, for a search that stops there.
    pub estimate: Option<Number>,
    /// Of the edge into it.
    pub label: Text,
    /// Of that edge, below a chance node. Without any, all are equal.
    pub probability: Option<Number>,
    /// Of a leaf, for each player, in the place of its number.
    pub values: Values,
}

pub type MarksView<'a> = Marks<&'a str, &'a [Number]>;

/// A node keeps only those that it has, so that millions of them stay small.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Mark {
    Name(Box<str>),
    Kind(Kind),
    Estimate(Number),
    Label(Box<str>),
    Probability(Number),
    Values(Box<[Number]>),
}

impl Marks {
    pub fn named(name: &str) -> Marks {
        Marks { name: name.to_owned(), ..Marks::default() }
    }

    pub(super) fn packed(mut self) -> Box<[Mark]> {
        self.name.retain(|c| !is_code(c));
        self.label.retain(|c| !is_code(c));
        let all = [
            (!self.name.is_empty()).then(|| Mark::Name(self.name.into())),
            self.kind.map(Mark::Kind),
            self.estimate.map(Mark::Estimate),
            (!self.label.is_empty()).then(|| Mark::Label(self.label.into())),
            self.probability.map(Mark::Probability),
            (!self.values.is_empty()).then(|| Mark::Values(self.values.into())),
        ];
        let mut packed = Vec::with_capacity(all.iter().flatten().count());
        packed.extend(all.into_iter().flatten());
        packed.into()
    }
}

impl<'a> MarksView<'a> {
    pub(super) fn of(packed: &'a [Mark]) -> Self {
        let mut marks = Self::default();
        for mark in packed {
            match mark {
                Mark::Name(name) => marks.name = name,
                Mark::Kind(kind) => marks.kind = Some(*kind),
                Mark::Estimate(estimate) => marks.estimate = Some(*estimate),
                Mark::Label(label) => marks.label = label,
                Mark::Probability(probability) => marks.probability = Some(*probability),
                Mark::Values(values) => marks.values = values,
            }
        }
        marks
    }

    pub(super) fn owned(self) -> Marks {
        let Marks { name, kind, estimate, label, probability, values } = self;
        Marks { name: name.to_owned(), kind, estimate, label: label.to_owned(), probability, values: values.to_vec() }
    }
}
