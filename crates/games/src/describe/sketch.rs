//! What a board draws over a position, in cells as [`Reasons::cell_of`](super::Reasons::cell_of) numbers them.

use nanoserde::{DeJson, SerJson};
use plytree_core::Player;

use super::Reasons;

#[derive(Clone, Debug, Default, PartialEq, SerJson, DeJson)]
pub struct Sketch {
    /// The moves to come, in order.
    pub ghosts: Vec<Ghost>,
    pub stars: Vec<Star>,
    /// The lines that the ghosts block.
    pub blocked: Vec<LineEnds>,
    /// The move that is in question.
    pub mistake: Option<u32>,
    /// What to play in its place.
    pub better: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, SerJson, DeJson)]
pub struct Ghost {
    pub cell: u32,
    pub player: Player,
    /// From 1. A move that comes before the line has 0, and is drawn as if it had been made.
    pub number: usize,
    /// It only uses up a cell.
    pub is_faint: bool,
}

/// Where a player would complete a line, or take a prize.
#[derive(Clone, Copy, Debug, PartialEq, SerJson, DeJson)]
pub struct Star {
    pub cell: u32,
    pub player: Player,
    pub line: Option<LineEnds>,
}

#[derive(Clone, Copy, Debug, PartialEq, SerJson, DeJson)]
pub struct LineEnds {
    pub first: u32,
    pub last: u32,
}

impl Sketch {
    /// A ghost for each move of the line that has a cell.
    pub fn of_line<G: Reasons>(game: &G, start: &G::State, line: &[G::Move]) -> Sketch {
        let mut state = start.clone();
        let mut ghosts = Vec::new();
        for (&mv, number) in line.iter().zip(1..) {
            if let Some(cell) = game.cell_of(&state, mv) {
                ghosts.push(Ghost { cell, player: game.to_move(&state), number, is_faint: false });
            }
            state = game.play(&state, mv);
        }
        Sketch { ghosts, ..Sketch::default() }
    }

    /// Moves it to the position before `mv`, which becomes a ghost with no number.
    pub fn put_first<G: Reasons>(&mut self, game: &G, before: &G::State, mv: G::Move) {
        if let Some(cell) = game.cell_of(before, mv) {
            self.ghosts.insert(0, Ghost { cell, player: game.to_move(before), number: 0, is_faint: false });
        }
    }
}
