//! A chance node's average while it is being worked out, and the cuts of Ballard's Star1.

use plytree_core::tree::numbers::Number;

use super::{LeafRange, Window};

#[derive(Clone, Copy)]
pub struct Average {
    /// Of each finished child's probability times its value.
    pub sum: Number,
    /// The probability of the other children.
    share_left: Number,
}

impl Average {
    pub const START: Average = Average { sum: Number::ZERO, share_left: Number::ONE };

    pub fn add(&mut self, probability: Number, value: Number) {
        self.sum = self.sum + probability * value;
        self.share_left = self.share_left - probability;
    }

    /// The least or the most that it can come to, if that lies beyond the node's window.
    pub fn bound_beyond(
        self,
        window: Window,
        range: Option<LeafRange>,
        cuts: &dyn Fn(Window) -> bool,
    ) -> Option<Number> {
        let LeafRange { lowest, highest } = range?;
        let least = self.sum + self.share_left * lowest;
        let most = self.sum + self.share_left * highest;
        if cuts(Window { beta: most, ..window }) {
            Some(most)
        } else {
            cuts(Window { alpha: least, ..window }).then_some(least)
        }
    }

    /// The values between which the next child can bring the average into the node's window.
    pub fn window_for(self, probability: Number, window: Window, range: Option<LeafRange>) -> Window {
        let Some(LeafRange { lowest, highest }) = range.filter(|_| probability > Number::ZERO) else {
            return Window::OPEN;
        };
        let needed =
            |goal: Number, others: Number| (goal - self.sum - (self.share_left - probability) * others) / probability;
        Window { alpha: needed(window.alpha, highest).max(lowest), beta: needed(window.beta, lowest).min(highest) }
    }
}
