//! Piles being set up.

use super::Stone;
use crate::games::nim::{MOST_PILES, MOST_STONES};
use crate::ui::{Action, Button};

/// The steps in a pile's size, each with its key. They are the first tools.
const STEPS: [(i16, char); 6] = [(-100, '{'), (-10, '['), (-1, '-'), (1, '+'), (10, ']'), (100, '}')];
const NEXT_PILE: u32 = 6;
const ADD_PILE: u32 = 7;
const REMOVE_PILE: u32 = 8;

pub struct Draft {
    pub(super) piles: Vec<u16>,
    /// The pile that the buttons change.
    pub(super) chosen: usize,
}

impl Draft {
    pub(super) fn tools(&self, is_classic: bool) -> Vec<Vec<Button>> {
        let step = |tool: usize| {
            let (by, key) = STEPS[tool];
            let [name, label] =
                if by < 0 { ["Remove ", "−"] } else { ["Add ", "+"] }.map(|verb| format!("{verb}{}", by.abs()));
            Button::new(if is_classic { &name } else { &label }, key, Action::Tool(tool as u32)).named(&name)
        };
        if is_classic {
            return vec![vec![step(2), step(3)], vec![step(1), step(4)]];
        }
        let count = self.piles.len();
        let piles = vec![
            Button::new(format!("Pile {}", self.chosen + 1), 'p', Action::Tool(NEXT_PILE)).enabled(count > 1),
            Button::new("Add a pile", 'a', Action::Tool(ADD_PILE)).enabled(count < MOST_PILES),
            Button::new("Remove it", 'r', Action::Tool(REMOVE_PILE)).enabled(count > 1),
        ];
        vec![(0..STEPS.len()).map(step).collect(), piles]
    }

    pub(super) fn use_tool(&mut self, tool: u32) {
        let (stones, count) = (self.piles[self.chosen], self.piles.len());
        match (STEPS.get(tool as usize), tool) {
            (Some(&(step, _)), _) => self.piles[self.chosen] = stones.saturating_add_signed(step).min(MOST_STONES),
            (_, ADD_PILE) if count < MOST_PILES => {
                self.piles.push(stones);
                self.chosen = count;
            }
            (_, REMOVE_PILE) if count > 1 => {
                self.piles.remove(self.chosen);
                self.chosen = self.chosen.min(count - 2);
            }
            _ => self.chosen = (self.chosen + 1) % count,
        }
    }

    pub(super) fn touch(&mut self, stone: Stone) {
        if let Some(size) = self.piles.get_mut(stone.pile) {
            (*size, self.chosen) = (stone.number, stone.pile);
        }
    }
}
