//! The numbers between two limits: a window, or what is known of a node's value.

use crate::Agent;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub low: f64,
    pub high: f64,
}

impl Span {
    pub const ALL: Span = Span { low: f64::NEG_INFINITY, high: f64::INFINITY };

    pub const EMPTY: Span = Span { low: f64::INFINITY, high: f64::NEG_INFINITY };

    /// Widened so that it has this value.
    pub fn with(self, value: f64) -> Span {
        Span { low: self.low.min(value), high: self.high.max(value) }
    }

    pub fn only(value: f64) -> Span {
        Span { low: value, high: value }
    }

    pub fn negated(self) -> Span {
        Span { low: 0.0 - self.high, high: 0.0 - self.low }
    }

    /// Turns MAX's numbers into this agent's, or back.
    pub fn seen_by(self, agent: Agent) -> Span {
        if agent == Agent::Min { self.negated() } else { self }
    }

    pub fn is_exact(self) -> bool {
        self.low >= self.high
    }

    /// No whole number lies inside it.
    pub fn is_null(self) -> bool {
        self.high <= self.low + 1.0
    }

    pub fn within(self, other: Span) -> Span {
        Span { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// What a node that had this window says of its true value by returning `value`.
    pub fn claim(self, value: f64) -> Span {
        let is_upper_bound = value <= self.low;
        let is_lower_bound = value >= self.high;
        match (is_upper_bound, is_lower_bound) {
            (true, false) => Span { high: value, ..Span::ALL },
            (false, true) => Span { low: value, ..Span::ALL },
            _ => Span::only(value),
        }
    }

    /// Whether to know this of a child is enough for a parent with that window.
    pub fn settles(self, window: Span) -> bool {
        self.is_exact() || self.high <= window.low || self.low >= window.high
    }
}
