//! How each game is drawn, clicked, set up and put into words.

pub mod connect4;
pub mod gomoku;
pub mod graph;
pub mod kalah;
pub mod nim;
pub mod othello;
pub mod tictactoe;

mod any;
mod badge;
mod editor;
mod shared;
mod view;

pub use badge::Badge;
pub use editor::Editor;
use plytree_draw::diagram::Portrait;
use plytree_draw::theme::INK;
use plytree_draw::{Align, Canvas, Rect, Style};
use plytree_games::catalog::Listed;
use plytree_games::describe::Described;
use rand::rngs::StdRng;
use view::Offer;
pub use view::{BoardAction, BoardView, Label, Shows};

use crate::ui::Frame;

/// What depends on where a game began.
#[derive(Clone, Copy, Default)]
pub struct Features {
    /// It clears and starts anew as the pointer leaves and enters.
    pub follows_pointer: bool,
    /// Two moves can lead to mirror images.
    pub has_mirrors: bool,
    /// The board needs a wide card.
    pub is_large: bool,
    /// The players' sides are chosen by a Swap2 opening.
    pub has_swap2: bool,
    /// What tells a human how to move, in a game that needs telling.
    pub prompt: Option<&'static str>,
}

/// What the views round a board must know of it, whatever the position.
#[derive(Clone, Copy)]
pub struct BoardStyle {
    /// The pixels that the shortest readable label of a tree node needs.
    pub narrowest_node: f32,
    /// The lower corners of the board are seldom empty.
    pub fills_from_below: bool,
    /// It can show move numbers and threats.
    pub has_overlays: bool,
}

impl Default for BoardStyle {
    fn default() -> BoardStyle {
        BoardStyle { narrowest_node: 62.0, fills_from_below: false, has_overlays: false }
    }
}

/// What the window needs from a game. Only the first method must be given.
pub trait Board: Described {
    /// Draws the big board, with a [`BoardAction::Spot`] on all that can be clicked.
    fn draw(&self, view: &BoardView<Self>, area: Rect, frame: &mut Frame);

    /// The move that a click on a spot makes, or why it makes none. By default a spot is a move's place among the moves.
    fn pick(&self, state: &Self::State, spot: u32) -> Result<Self::Move, String> {
        self.moves(state).get(spot as usize).copied().ok_or_else(|| "That is not on the board.".to_owned())
    }

    /// Where New begins, after a game that began at `previous`.
    fn restart(&self, previous: &Self::State, _rng: &mut StdRng) -> Self::State {
        previous.clone()
    }

    fn style(&self) -> BoardStyle {
        BoardStyle::default()
    }

    fn features(&self, _start: &Self::State) -> Features {
        Features::default()
    }

    /// The rules and how to move, in paragraphs.
    fn explanation(&self) -> Vec<String> {
        vec![self.summary()]
    }

    /// Draws a position in the square inside a tree node.
    fn draw_in_node(&self, state: &Self::State, area: Rect, frame: &mut Canvas) {
        frame.fitting_text(area, Align::Centre, Style::bold(12.0, INK), &[self.write_position(state)]);
    }

    /// Draws a position for a menu or a list.
    fn draw_picture(&self, state: &Self::State, area: Rect, frame: &mut Canvas) {
        self.draw_in_node(state, area, frame);
    }

    /// Begins to edit a position, in a game that can be edited.
    fn editor(&self, _state: &Self::State) -> Option<Box<dyn Editor<Self::State>>> {
        None
    }
}

pub fn portrait<G: Board>(game: &G, state: &G::State) -> Portrait {
    let text = game.in_lines(state);
    let mover = game.to_move(state);
    let game = game.clone();
    let state = state.clone();
    Portrait { picture: std::rc::Rc::new(move |area, frame| game.draw_in_node(&state, area, frame)), text, mover }
}

/// The same for a game whose type is only known to be in the list.
pub fn listed_portrait<G: Listed>(game: &G, state: &G::State) -> Portrait {
    portrait(&game.clone().any(), &game.any_state(state.clone()))
}
