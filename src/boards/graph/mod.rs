//! A user's own game in the window: a node's label is its picture, and each move is a button.

mod moves;
mod picture;

use rand::rngs::StdRng;

use super::{Board, BoardView, Estimates, GameInfo, Reasons};
use crate::games::Graph;
use crate::ui::{Frame, Rect};
use crate::words::{counted, plural};
use crate::{Game, Notation};
use picture::Picture;

/// A wider room has the moves beside the picture, and not below it.
const WIDE: f32 = 1.35;
/// Of the room, for the moves.
const SHARE: f32 = 0.42;
const TALLEST_LIST: f32 = 160.0;
const LONGEST_BRIEF: usize = 7;

pub static INFO: GameInfo = GameInfo { is_personal: false, ..GameInfo::titled("Your game") };

impl Board for Graph {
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

    fn draw(&self, view: &BoardView<Self>, mut area: Rect, frame: &mut Frame) {
        let list = if area.w > WIDE * area.h {
            area.cut_right(area.w * SHARE)
        } else {
            area.cut_bottom((area.h * SHARE).min(TALLEST_LIST))
        };
        let next = view.preview.map(|edge| Picture::of(self, self.play(view.state, edge)));
        Picture::of(self, *view.state).draw(next.as_ref(), area.inset(10.0, 10.0), frame);
        moves::draw(self, view, list, frame);
    }

    fn restart(&self, _previous: &u32, _rng: &mut StdRng) -> u32 {
        Graph::START
    }

    fn explanation(&self) -> Vec<String> {
        let [first, second] = self.players();
        vec![
            format!(
                "This game comes from a file of its positions and moves. It is between {first} and {second}, and takes at most {}.",
                plural(self.height(Graph::START), "move")
            ),
            "To move, click one of the buttons by the picture.".to_owned(),
        ]
    }

    fn in_brief(&self, &node: &u32) -> Option<String> {
        Some(self.in_lines(&node)).filter(|text| !text.contains('\n') && text.chars().count() <= LONGEST_BRIEF)
    }

    fn in_lines(&self, &node: &u32) -> String {
        Some(self.label(node)).filter(|label| !label.is_empty()).unwrap_or_else(|| self.id(node))
    }

    fn draw_in_node(&self, &node: &u32, area: Rect, frame: &mut Frame) {
        Picture::of(self, node).draw(None, area, frame);
    }
}

impl Reasons for Graph {}

impl Estimates for Graph {
    fn longest_game(&self, &node: &u32) -> Option<u32> {
        Some(self.height(node))
    }
}
