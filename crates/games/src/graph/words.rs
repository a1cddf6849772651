//! A graph in words.

use plytree_core::Game;
use plytree_core::tree::numbers::Number;
use plytree_core::words::counted;

use super::Graph;
use crate::describe::{Contents, Described, Estimates, Evaluation, GameInfo, Reasons, WIN_AMONG_ESTIMATES};

const LONGEST_BRIEF: usize = 7;
const ITS_OWN: Evaluation = Evaluation { name: "Its own", words: "the one that the file gives, or else 0" };

pub static INFO: GameInfo =
    GameInfo { rules_come_from_file: true, is_personal: false, ..GameInfo::titled("Your game") };

impl Described for Graph {
    fn info(&self) -> &'static GameInfo {
        &INFO
    }

    fn summary(&self) -> String {
        format!(
            "{}, {}",
            counted(&self.node_count().to_string(), "position"),
            counted(&self.edge_count().to_string(), "move")
        )
    }

    fn contents(&self, &node: &u32) -> Contents {
        Contents::Text { text: self.id(node), label: Some(self.label(node)) }
    }

    fn in_brief(&self, &node: &u32) -> Option<String> {
        Some(self.in_lines(&node)).filter(|text| !text.contains('\n') && text.chars().count() <= LONGEST_BRIEF)
    }

    fn in_lines(&self, &node: &u32) -> String {
        Some(self.label(node)).filter(|label| !label.is_empty()).unwrap_or_else(|| self.id(node))
    }
}

impl Reasons for Graph {}

impl Estimates for Graph {
    fn evaluations(&self) -> &'static [Evaluation] {
        if self.0.estimates.is_empty() { &[Evaluation::WINS_ONLY] } else { &[ITS_OWN, Evaluation::WINS_ONLY] }
    }

    fn estimate(&self, node: &u32, evaluation: &Evaluation) -> Number {
        self.0.estimates.get(node).copied().filter(|_| *evaluation == ITS_OWN).unwrap_or(Number::ZERO)
    }

    /// A power of ten that is above all its estimates.
    fn worth_of_win(&self, _evaluation: &Evaluation) -> i32 {
        let largest = self.0.estimates.values().map(|estimate| estimate.to_f64().abs()).fold(0.0, f64::max);
        let mut powers = std::iter::successors(Some(WIN_AMONG_ESTIMATES), |power| power.checked_mul(10));
        if self.has_margins() { 0 } else { powers.find(|&power| f64::from(power - 1) >= largest).unwrap_or(i32::MAX) }
    }

    fn longest_game(&self, &node: &u32) -> Option<u32> {
        Some(self.height(node))
    }
}
