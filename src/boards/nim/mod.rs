//! Nim in the window.

mod bars;
mod draw;
mod editor;
mod sums;

use editor::PilesEditor;
use plytree_core::words::plural;
use plytree_draw::{Canvas, Rect};
use plytree_games::Nim;
use plytree_games::nim::{CLASSIC_PILE, Piles, Take};
use rand::RngExt;
use rand::rngs::StdRng;
use sums::Sums;

use super::{Board, BoardView, Editor, Features};
use crate::ui::Frame;

/// More piles, or taller ones, are drawn as bars.
const MOST_STACKS: usize = 5;
const TALLEST_STACK: u16 = 20;

/// A stone, counted from 1 at the bottom of its pile.
#[derive(Clone, Copy)]
struct Stone {
    pile: usize,
    number: u16,
}

impl Stone {
    fn spot(self) -> u32 {
        (self.pile as u32) << 16 | u32::from(self.number)
    }

    fn at(spot: u32) -> Stone {
        Stone { pile: (spot >> 16) as usize, number: spot as u16 }
    }

    /// The move that removes this stone and all above it.
    fn take(self, piles: &[u16]) -> Option<Take> {
        let above = piles.get(self.pile)?.checked_sub(self.number).filter(|_| self.number > 0)?;
        Some(Take { pile: self.pile as u8, count: above + 1 })
    }
}

impl Board for Nim {
    fn restart(&self, previous: &Piles, rng: &mut StdRng) -> Piles {
        let dealt = [rng.random_range(CLASSIC_PILE)];
        let piles = if self.is_classic(previous.piles()) { &dealt } else { previous.piles() };
        self.start(piles).expect("these piles are within the limits")
    }

    fn features(&self, start: &Piles) -> Features {
        let piles = start.piles();
        let prompt = if has_stacks(self, piles) {
            "Click a stone to remove that stone and all above it."
        } else {
            "Click a pile, set how many, and press Take."
        };
        Features {
            has_swap2: false,
            follows_pointer: self.is_classic(piles),
            has_mirrors: piles.len() > 1,
            is_large: !has_stacks(self, piles) || piles.len() > 3,
            prompt: Some(prompt),
        }
    }

    fn explanation(&self) -> Vec<String> {
        let ending = match (self.allows(1), self.is_misere()) {
            (true, false) => "takes the last stone wins",
            (true, true) => "takes the last stone loses",
            (false, false) => "cannot move loses",
            (false, true) => "cannot move wins",
        };
        let mut paragraphs = vec![
            format!(
                "Two players take turns to remove stones from the top of a pile: {} each turn. Whoever {ending}.",
                self.counts_in_words()
            ),
            "To move, click a stone: it goes, with all above it. With one pile, a digit takes that many.".to_owned(),
        ];
        if *self == Nim::classic() {
            paragraphs.push(
                "While \"New game on entering\" is on, the window clears when the pointer leaves it and deals a new pile when it \
                 comes back. L brings back the last game in which you moved. A game that you opened, resumed, pasted, shared or set up under Piles stays."
                    .to_owned(),
            );
        }
        if *self != Nim::classic() {
            paragraphs.push(
                "Big piles are bars. Click one, or press O for the next; type a count or step to it; X takes. With the \
                 values on, a tick marks the winning move, and the piles are added in binary without carrying: whoever \
                 leaves a sum of 0 wins. With a set of counts each pile stands for its Grundy value. In misère play, \
                 leave an odd number of single stones at the end."
                    .to_owned(),
            );
        }
        paragraphs
    }

    fn draw(&self, view: &BoardView<Self>, area: Rect, frame: &mut Frame) {
        let piles = view.start.piles();
        let sums =
            (view.shows.theory && !self.is_classic(piles)).then(|| Sums::of(self, view.start, view.state)).flatten();
        let mut stacks = area;
        let panel = sums
            .as_ref()
            .map(|sums| (sums, stacks.cut_top((piles.len() + 1) as f32 * if area.h > 340.0 { 21.0 } else { 16.0 })));
        stacks.cut_top(if panel.is_some() { 8.0 } else { 0.0 });
        if self.is_classic(piles) || (has_stacks(self, piles) && draw::fits(self, piles, stacks)) {
            if let Some((sums, place)) = panel {
                sums.draw(view.state.piles(), place, frame);
            }
            draw::board(self, view, stacks, frame);
        } else {
            bars::board(self, view, sums.as_ref(), area, frame);
        }
    }

    fn pick(&self, state: &Piles, spot: u32) -> Result<Take, String> {
        let take = Stone::at(spot).take(state.piles()).ok_or("That stone is gone.")?;
        if self.allows(take.count) {
            return Ok(take);
        }
        let fault = if self.counts().is_some_and(|counts| counts.iter().all(|&count| count < take.count)) {
            "Too many"
        } else {
            "Not allowed"
        };
        Err(format!("{fault}: that would remove {}. Take {}.", plural(take.count, "stone"), self.counts_in_words()))
    }

    fn draw_in_node(&self, state: &Piles, area: Rect, frame: &mut Canvas) {
        draw::in_node(state.piles(), area, frame);
    }

    fn draw_picture(&self, state: &Piles, area: Rect, frame: &mut Canvas) {
        draw::picture(state.piles(), area, frame);
    }

    fn editor(&self, state: &Piles) -> Option<Box<dyn Editor<Piles>>> {
        Some(Box::new(PilesEditor::new(self, state)))
    }
}

/// Whether every move has a stone to click in a window of the usual size.
fn has_stacks(nim: &Nim, piles: &[u16]) -> bool {
    match (piles, nim.counts()) {
        ([_], Some([.., most])) if *most <= 8 => true,
        ([stones], _) => *stones <= TALLEST_STACK,
        _ => piles.len() <= MOST_STACKS && piles.iter().all(|&stones| stones <= TALLEST_STACK / 2),
    }
}
