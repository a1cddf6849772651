//! A user's own game in the window: a node's label is its picture, and each move is a button, and perhaps its cells.

mod clicks;
mod moves;
mod picture;

use clicks::Clicks;
use picture::Picture;
use plytree_core::words::plural;
use plytree_core::{Game, Notation};
use plytree_draw::{Canvas, Rect};
use plytree_games::Graph;
use rand::rngs::StdRng;

use super::{Board, BoardView};
use crate::ui::Frame;

/// A wider room has the moves beside the picture, and not below it.
const WIDE: f32 = 1.35;
/// Of the room, for the moves.
const SHARE: f32 = 0.42;
const TALLEST_LIST: f32 = 160.0;
impl Board for Graph {
    fn draw(&self, view: &BoardView<Self>, mut area: Rect, frame: &mut Frame) {
        // A board that is only looked at has no use for buttons.
        let list = if !view.shows.moves {
            None
        } else if area.w > WIDE * area.h {
            Some(area.cut_right(area.w * SHARE))
        } else {
            Some(area.cut_bottom((area.h * SHARE).min(TALLEST_LIST)))
        };
        // The cells that differ from this are lit: those of the move to come, or on a board that is only looked at of the last.
        let other = if view.shows.moves {
            view.preview.map(|edge| self.play(view.state, edge))
        } else {
            view.before_last_move(self)
        };
        let next = other.map(|node| Picture::of(self, node));
        let picture = Picture::of(self, *view.state);
        let area = picture.draw_coordinates(area.inset(8.0, 8.0), frame);
        picture.draw(next.as_ref(), area, frame);
        let clicks = Clicks::of(self, view);
        clicks.draw(self, view, &picture, area, frame);
        if let Some(list) = list {
            moves::draw(self, view, &clicks, list, frame);
        }
    }

    fn restart(&self, _previous: &u32, _rng: &mut StdRng) -> u32 {
        Graph::START
    }

    fn explanation(&self) -> Vec<String> {
        let [first, second] = self.players();
        let cells = if self.has_cells() { "the move's cells, or " } else { "" };
        vec![
            format!(
                "This game comes from a file of its positions and moves. It is between {first} and {second}, and takes at most {}.",
                plural(self.height(Graph::START), "move")
            ),
            format!("To move, click {cells}one of the buttons by the picture."),
        ]
    }

    fn draw_in_node(&self, &node: &u32, area: Rect, frame: &mut Canvas) {
        Picture::of(self, node).draw(None, area, frame);
    }
}
