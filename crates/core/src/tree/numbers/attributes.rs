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
pub struct Attributes<Text = String, Values = Vec<Number>> {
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

pub type AttributesView<'a> = Attributes<&'a str, &'a [Number]>;

/// A node keeps only those that it has, so that millions of them stay small.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Attribute {
    Name(Box<str>),
    Kind(Kind),
    Estimate(Number),
    Label(Box<str>),
    Probability(Number),
    Values(Box<[Number]>),
}

impl Attributes {
    pub fn named(name: &str) -> Attributes {
        Attributes { name: name.to_owned(), ..Attributes::default() }
    }

    pub(super) fn packed(mut self) -> Box<[Attribute]> {
        if self == Attributes::default() {
            return Box::default();
        }
        self.name.retain(|c| !is_code(c));
        self.label.retain(|c| !is_code(c));
        let all = [
            (!self.name.is_empty()).then(|| Attribute::Name(self.name.into())),
            self.kind.map(Attribute::Kind),
            self.estimate.map(Attribute::Estimate),
            (!self.label.is_empty()).then(|| Attribute::Label(self.label.into())),
            self.probability.map(Attribute::Probability),
            (!self.values.is_empty()).then(|| Attribute::Values(self.values.into())),
        ];
        let mut packed = Vec::with_capacity(all.iter().flatten().count());
        packed.extend(all.into_iter().flatten());
        packed.into()
    }
}

impl<'a> AttributesView<'a> {
    #[inline]
    pub(super) fn of(packed: &'a [Attribute]) -> Self {
        let mut attributes = Self::default();
        for attribute in packed {
            match attribute {
                Attribute::Name(name) => attributes.name = name,
                Attribute::Kind(kind) => attributes.kind = Some(*kind),
                Attribute::Estimate(estimate) => attributes.estimate = Some(*estimate),
                Attribute::Label(label) => attributes.label = label,
                Attribute::Probability(probability) => attributes.probability = Some(*probability),
                Attribute::Values(values) => attributes.values = values,
            }
        }
        attributes
    }

    pub(super) fn owned(self) -> Attributes {
        let Attributes { name, kind, estimate, label, probability, values } = self;
        Attributes {
            name: name.to_owned(),
            kind,
            estimate,
            label: label.to_owned(),
            probability,
            values: values.to_vec(),
        }
    }
}
