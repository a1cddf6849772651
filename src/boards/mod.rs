//! How each game is drawn, clicked, set up and put into words.

pub mod connect4;
pub mod gomoku;
pub mod graph;
pub mod nim;
pub mod tictactoe;

mod info;
mod optional;
mod shared;
mod view;
pub mod wording;

pub use info::{DialChoice, DialForm, Flag, GameInfo, RulesForm, Sample};
pub use optional::{Editor, Estimates, Evaluation, Reasons, Zugzwang};
use rand::rngs::StdRng;
use view::Offer;
pub use view::{BoardAction, BoardView, Label, Shows, Sketch};

use crate::search::Solvable;
use crate::ui::diagram::Portrait;
use crate::ui::theme::INK;
use crate::ui::{Align, Frame, Rect, Style};
use crate::{Notation, Player};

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

/// What the window needs from a game. It must give the first three; [`Reasons`] and [`Estimates`] may be empty.
pub trait Board: Notation + Solvable + Reasons + Estimates {
    fn info(&self) -> &'static GameInfo;

    /// The rules in a few words.
    fn summary(&self) -> String;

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

    fn features(&self, _start: &Self::State) -> Features {
        Features::default()
    }

    /// The rules and how to move, in paragraphs.
    fn explanation(&self) -> Vec<String> {
        vec![self.summary()]
    }

    /// A move's names, the longest first: `O a3`, `a3`.
    fn move_names(&self, _state: &Self::State, mv: Self::Move, mover: Player) -> Vec<String> {
        vec![format!("{} {}", wording::player_name(self, mover), self.write_move(mv)), self.write_move(mv)]
    }

    /// What a player did, after their name: `played c3`.
    fn describe_move(&self, _state: &Self::State, mv: Self::Move) -> String {
        format!("played {}{}", self.info().before_moves, self.write_move(mv))
    }

    /// The position in a few characters, for a node too small for a board. Otherwise its move stands there.
    fn in_brief(&self, _state: &Self::State) -> Option<String> {
        None
    }

    /// The position in lines of text, for a format that has no pictures.
    fn in_lines(&self, state: &Self::State) -> String {
        self.write_position(state).replace('/', "\n")
    }

    /// Draws a position in the square inside a tree node.
    fn draw_in_node(&self, state: &Self::State, area: Rect, frame: &mut Frame) {
        frame.fitting_text(area, Align::Centre, Style::bold(12.0, INK), &[self.write_position(state)]);
    }

    /// Draws a position for a menu or a list.
    fn draw_picture(&self, state: &Self::State, area: Rect, frame: &mut Frame) {
        self.draw_in_node(state, area, frame);
    }

    /// Begins to edit a position, in a game that can be edited.
    fn editor(&self, _state: &Self::State) -> Option<Box<dyn Editor<Self::State>>> {
        None
    }
}

pub fn portrait<G: Board>(game: &G, state: &G::State) -> Portrait {
    let (text, mover) = (game.in_lines(state), game.to_move(state));
    let (game, state) = (game.clone(), state.clone());
    Portrait { picture: std::rc::Rc::new(move |area, frame| game.draw_in_node(&state, area, frame)), text, mover }
}

/// A side's own name, fit to begin a sentence: `X`, `The first player`.
pub fn side_name(game: &impl Board, player: Player) -> String {
    let name = game.players()[player.index()];
    if game.info().is_personal { format!("The {name} player") } else { wording::player_name(game, player) }
}
