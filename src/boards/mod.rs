//! How each game is drawn, clicked, set up and put into words.

mod cells;
mod columns;
mod grid;
mod heaps;
mod marks;
mod reason;
mod stones;

pub use heaps::{Draft as PilesDraft, deal_pile};
pub use marks::Draft as MarksDraft;
use rand::rngs::StdRng;

use crate::games::solvers::Solvable;
use crate::ui::diagram::Portrait;
use crate::ui::{Button, Frame, Rect, Tone};
use crate::{Error, Player};

/// A value as the screen shows it: a colour, and its wordings from the longest to the shortest.
/// All labels have the same number of them, so that neighbours can use the same form.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub tone: Tone,
    pub wordings: Vec<String>,
}

/// What the board should say about a legal move.
#[derive(Default)]
struct Offer {
    label: Option<Label>,
    is_hinted: bool,
}

impl Offer {
    /// The move's name for a screen reader.
    fn name(&self, words: &str) -> String {
        let value = self.label.as_ref().and_then(|label| label.wordings.first());
        value.map_or_else(|| words.to_owned(), |value| format!("{words}, {value}"))
    }
}

/// Everything that the big board shows.
pub struct BoardView<'a, G: Board> {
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
    /// The cells that a sentence names, as [`Board::cell_of`] numbers them.
    pub lit: &'a [u32],
    /// The last [`Action::Aim`](crate::ui::Action::Aim) in this position.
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

impl<'a, G: Board> BoardView<'a, G> {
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
            aim: None,
            shows: Shows::default(),
        }
    }

    /// For a legal move.
    fn offer(&self, mv: G::Move) -> Option<Offer> {
        let is_hinted = self.hints.contains(&mv);
        (self.shows.moves || is_hinted).then(|| Offer { label: (self.label)(mv), is_hinted })
    }
}

/// How a game is spoken of and laid out, whatever its rules.
pub struct Manner {
    pub title: &'static str,
    /// The players have no marks to go by, so a lone human is "you" in values too.
    pub is_personal: bool,
    /// The players' names where there is room for three letters.
    pub short_names: [&'static str; 2],
    /// The pixels that the shortest readable label of a tree node needs.
    pub narrowest_node: f32,
    /// The board wants all the height it can get.
    pub is_tall: bool,
    /// The lower corners of the board are seldom empty.
    pub fills_from_below: bool,
    /// It can show move numbers and threats.
    pub has_overlays: bool,
    pub editor_advice: &'static str,
    /// What a sentence puts before moves that are bare numbers.
    pub before_moves: &'static str,
    /// What [`Board::estimate`] counts, to follow a colon.
    pub estimate: &'static str,
}

/// What the window needs from a game, beyond its rules and notation.
pub trait Board: Solvable {
    /// A position in the editor, which need not be one that a game can reach.
    type Draft;

    fn manner(&self) -> &'static Manner;

    /// Where New begins, after a game that began at `previous`.
    fn restart(&self, previous: &Self::State, rng: &mut StdRng) -> Self::State;

    /// Whether this game clears and starts anew as the pointer leaves and enters.
    fn follows_pointer(&self, _start: &Self::State) -> bool {
        false
    }

    /// Whether two moves can lead to mirror images.
    fn has_mirrors(&self, start: &Self::State) -> bool;

    /// The board needs a wide card.
    fn is_large(&self, _start: &Self::State) -> bool {
        false
    }

    /// What tells a human how to move, in a game that needs telling.
    fn prompt(&self, _start: &Self::State) -> Option<&'static str> {
        None
    }

    /// The rules in a few words.
    fn summary(&self) -> String;

    /// The rules and how to move, in paragraphs.
    fn explanation(&self) -> Vec<String>;

    /// A move's names, the longest first: `O a3`, `a3`.
    fn move_names(&self, state: &Self::State, mv: Self::Move, mover: Player) -> Vec<String>;

    /// What a player did, after their name: `played c3`.
    fn deed(&self, state: &Self::State, mv: Self::Move) -> String;

    /// Why an unfinished position is worth what it is, if a short sentence can say. `best` is proven, or empty.
    fn reason(&self, state: &Self::State, best: &[Self::Move]) -> Option<String>;

    /// A simple guess at what an unfinished position is worth to the player to move.
    fn estimate(&self, state: &Self::State) -> i32;

    /// The moves that look likeliest at a glance, which gives no value away.
    fn likely_moves(&self, _state: &Self::State) -> Vec<Self::Move> {
        Vec::new()
    }

    /// The moves with which `player` would win at once, were it their turn. Only a game with blocks has any.
    fn threats_of(&self, _state: &Self::State, _player: Player) -> Vec<Self::Move> {
        Vec::new()
    }

    /// A number for the cell that a move would fill.
    fn cell_of(&self, _state: &Self::State, _mv: Self::Move) -> Option<u32> {
        None
    }

    /// What this game's own theory says of a move, to follow the player's name.
    fn theory(&self, _state: &Self::State, _mv: Self::Move) -> Option<String> {
        None
    }

    /// The position in a few characters, for a node too small for a board. Otherwise its move stands there.
    fn in_brief(&self, _state: &Self::State) -> Option<String> {
        None
    }

    /// Draws the big board, with an [`Action::Spot`](crate::ui::Action::Spot) on all that can be clicked.
    fn draw(&self, view: &BoardView<Self>, area: Rect, frame: &mut Frame);

    /// The move that a click on a spot makes, or why it makes none.
    fn pick(&self, state: &Self::State, spot: u32) -> Result<Self::Move, String>;

    /// Draws a position in the square inside a tree node.
    fn draw_in_node(&self, state: &Self::State, area: Rect, frame: &mut Frame);

    /// Draws a position for a menu or a list.
    fn draw_picture(&self, state: &Self::State, area: Rect, frame: &mut Frame) {
        self.draw_in_node(state, area, frame);
    }

    fn draft(&self, state: &Self::State) -> Self::Draft;

    fn draw_draft(&self, draft: &Self::Draft, area: Rect, frame: &mut Frame);

    /// The editor's buttons, in rows. Each has an [`Action::Tool`](crate::ui::Action::Tool).
    fn tools(&self, draft: &Self::Draft) -> Vec<Vec<Button>>;

    fn use_tool(&self, draft: &mut Self::Draft, tool: u32);

    fn touch_draft(&self, draft: &mut Self::Draft, spot: u32);

    /// The position, or why it cannot occur.
    fn finish(&self, draft: &Self::Draft) -> Result<Self::State, Error>;
}

pub fn portrait<G: Board>(game: &G, state: &G::State) -> Portrait {
    let (text, mover) = (game.write_position(state).replace('/', "\n"), game.to_move(state));
    let (game, state) = (game.clone(), state.clone());
    Portrait { picture: std::rc::Rc::new(move |area, frame| game.draw_in_node(&state, area, frame)), text, mover }
}

/// A side's own name, fit to begin a sentence: `X`, `The first player`.
pub fn side_name(game: &impl Board, player: Player) -> String {
    let name = game.players()[player.index()];
    if game.manner().is_personal { format!("The {name} player") } else { name.to_owned() }
}
