//! What a board is told to show, and what a click on it asks for.

use plytree_core::Game;
use plytree_draw::{Align, Rect, Style, Tone};
use plytree_games::describe::Sketch;

use crate::ui::{Frame, ViewAction};

/// Each board numbers its own spots, aims and tools.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BoardAction {
    /// A place on the board.
    Spot(u32),
    /// Makes a move ready, where a click alone cannot say which.
    Aim(u32),
    /// A button of the editor.
    Tool(u32),
}

impl ViewAction for BoardAction {}

/// A value as the screen shows it: a colour, and its wordings from the longest to the shortest.
/// All labels have the same number of them, so that neighbours can use the same form.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub tone: Tone,
    pub wordings: Vec<String>,
}

/// What the board should say about a legal move.
#[derive(Default)]
pub(super) struct Offer {
    pub label: Option<Label>,
    pub is_hinted: bool,
}

impl Offer {
    /// The move's name for a screen reader.
    pub fn name(&self, words: &str) -> String {
        let value = self.label.as_ref().and_then(|label| label.wordings.first());
        value.map_or_else(|| words.to_owned(), |value| format!("{words}, {value}"))
    }

    /// A button's value, if it has one, takes the last of its lines.
    pub fn draw_value_below(&self, lines: &mut Rect, frame: &mut Frame) {
        if let Some(label) = &self.label {
            let style = Style::regular(12.0, label.tone.text());
            frame.fitting_text(lines.cut_bottom(15.0), Align::Centre, style, &label.wordings);
        }
    }
}

/// Everything that the big board shows.
pub struct BoardView<'a, G: Game> {
    /// The board keeps the scale that this needs, so it stays still as the game goes on.
    pub start: &'a G::State,
    pub state: &'a G::State,
    /// The moves from the start.
    pub played: &'a [G::Move],
    /// The move that led here, and how far its motion has come, from 0 to 1.
    pub last_move: Option<(G::Move, f32)>,
    /// A legal move's value, if that is to be shown. A game may have thousands, so a board asks for those it draws.
    pub label: &'a dyn Fn(G::Move) -> Option<Label>,
    pub hints: &'a [G::Move],
    pub preview: Option<G::Move>,
    /// The cells that a sentence names, as [`Reasons::cell_of`](super::Reasons::cell_of) numbers them.
    pub lit: &'a [u32],
    pub sketch: Option<&'a Sketch>,
    /// The last [`BoardAction::Aim`] in this position.
    pub aim: Option<u32>,
    pub shows: Shows,
}

#[derive(Clone, Copy, Default)]
pub struct Shows {
    /// Moves can be made. Otherwise the board is only looked at.
    pub moves: bool,
    /// What gives the values away, such as a nim-sum.
    pub theory: bool,
    pub numbers: bool,
    pub threats: bool,
}

impl<'a, G: Game> BoardView<'a, G> {
    /// A position with nothing said about it.
    pub fn bare(start: &'a G::State, state: &'a G::State) -> Self {
        Self {
            start,
            state,
            played: &[],
            last_move: None,
            label: &|_| None,
            hints: &[],
            preview: None,
            lit: &[],
            sketch: None,
            aim: None,
            shows: Shows::default(),
        }
    }

    /// The position before the last move, if the view has the moves that led here.
    pub(super) fn before_last_move(&self, game: &G) -> Option<G::State> {
        let (_, earlier) = self.played.split_last().filter(|_| self.last_move.is_some())?;
        Some(earlier.iter().fold(self.start.clone(), |state, &mv| game.play(&state, mv)))
    }

    /// Whether the sketch has a disc or a star on this cell, from behind which a mark would stick out.
    pub(super) fn is_sketched(&self, cell: u32) -> bool {
        self.sketch.is_some_and(|Sketch { ghosts, stars, .. }| {
            ghosts.iter().any(|ghost| ghost.cell == cell) || stars.iter().any(|star| star.cell == cell)
        })
    }

    /// For a legal move.
    pub(super) fn offer(&self, mv: G::Move) -> Option<Offer> {
        let is_hinted = self.hints.contains(&mv);
        (self.shows.moves || is_hinted).then(|| Offer { label: (self.label)(mv), is_hinted })
    }
}
