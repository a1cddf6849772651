//! A graph in words.

use plytree_core::words::counted;

use super::Graph;
use crate::describe::{Described, Estimates, GameInfo, Reasons};

const LONGEST_BRIEF: usize = 7;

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

    fn in_brief(&self, &node: &u32) -> Option<String> {
        Some(self.in_lines(&node)).filter(|text| !text.contains('\n') && text.chars().count() <= LONGEST_BRIEF)
    }

    fn in_lines(&self, &node: &u32) -> String {
        Some(self.label(node)).filter(|label| !label.is_empty()).unwrap_or_else(|| self.id(node))
    }
}

impl Reasons for Graph {}

impl Estimates for Graph {
    fn longest_game(&self, &node: &u32) -> Option<u32> {
        Some(self.height(node))
    }
}
