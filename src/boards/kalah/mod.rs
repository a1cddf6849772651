//! Kalah in the window.

mod draw;
mod editor;
mod layout;

use editor::SeedsEditor;
use plytree_core::{Game, Notation};
use plytree_draw::{Canvas, Rect};
use plytree_games::kalah::{Kalah, Seeds};
use rand::rngs::StdRng;

use super::{Board, BoardStyle, BoardView, Editor};
use crate::ui::Frame;

impl Board for Kalah {
    fn draw(&self, view: &BoardView<Self>, area: Rect, frame: &mut Frame) {
        draw::board(self, view, area, frame);
    }

    /// A spot is a [place](Kalah::place).
    fn pick(&self, seeds: &Seeds, spot: u32) -> Result<u8, String> {
        let (owner, pit) = self.owner_and_pit(spot);
        if owner != self.to_move(seeds) || pit == self.pits() {
            return Err(format!("Choose one of the {} player's pits.", self.players()[self.to_move(seeds).index()]));
        }
        self.moves(seeds)
            .contains(&pit)
            .then_some(pit)
            .ok_or_else(|| "That pit is empty. Choose one with seeds.".to_owned())
    }

    fn restart(&self, _previous: &Seeds, _rng: &mut StdRng) -> Seeds {
        self.start()
    }

    fn style(&self) -> BoardStyle {
        BoardStyle { narrowest_node: 66.0, ..BoardStyle::default() }
    }

    fn explanation(&self) -> Vec<String> {
        let opposite = if self.has_empty_capture() { "any" } else { "the" };
        let unless = if self.has_empty_capture() { "" } else { ", if there are some" };
        vec![
            format!(
                "Take all the seeds from one of your pits, and sow them one by one anticlockwise, into your own store but not \
                 the other. A last seed in your store gives you another move. A last seed in an empty pit of yours goes to \
                 your store with {opposite} seeds opposite{unless}."
            ),
            "When either side's pits are empty, the other keeps its seeds, and the most seeds win. A value with ≈ before it \
             is an estimate."
                .to_owned(),
        ]
    }

    fn draw_in_node(&self, seeds: &Seeds, area: Rect, frame: &mut Canvas) {
        draw::small(self, seeds, area, frame);
    }

    fn editor(&self, seeds: &Seeds) -> Option<Box<dyn Editor<Seeds>>> {
        Some(Box::new(SeedsEditor::new(*self, seeds)))
    }
}
