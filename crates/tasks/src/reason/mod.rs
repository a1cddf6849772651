//! Why a proven position is won, in a form that a board can show.

mod finder;
mod tactics;
mod words;

pub use finder::Finder;
use nanoserde::{DeJson, SerJson};
use plytree_core::{Game, Player};
use plytree_games::describe::{Described, Sketch};
pub use tactics::unstoppable_threats;

/// The most moves before a threat or a zugzwang, and the most of best play that a board shows.
const LONGEST_LEAD: usize = 8;
/// The same in a game of margins, where each move changes much of the board.
const LONGEST_MARGIN_LEAD: usize = 4;

fn longest_lead(game: &impl Game) -> usize {
    if game.has_margins() { LONGEST_MARGIN_LEAD } else { LONGEST_LEAD }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, SerJson, DeJson)]
pub enum Kind {
    /// The loser has no choice until the game is over.
    #[nserde(rename = "forced")]
    Forced,
    /// The line ends in two threats that one move cannot meet, or in one whose block is forbidden.
    #[nserde(rename = "threat")]
    Threat,
    /// The line ends where a plan makes the loser allow a threat.
    #[nserde(rename = "zugzwang")]
    Zugzwang,
    /// The game's own theory.
    #[nserde(rename = "theory")]
    Theory,
    /// Best play soon gives the winner something that the board shows, such as a corner.
    #[nserde(rename = "prize")]
    Prize,
    /// Best play, as far as it is known.
    #[nserde(rename = "line")]
    Line,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Kind::Forced => "forced",
            Kind::Threat => "threat",
            Kind::Zugzwang => "zugzwang",
            Kind::Theory => "theory",
            Kind::Prize => "prize",
            Kind::Line => "line",
        }
    }
}

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct Reason<Move> {
    pub kind: Kind,
    pub winner: Player,
    /// The winner is winning all along it.
    pub line: Vec<Move>,
    /// Where the winner would complete a line after that.
    pub cells: Vec<u32>,
    pub headline: String,
    pub sentence: String,
}

impl<Move: Copy> Reason<Move> {
    /// The same reason, with its moves in another form.
    pub fn with_line<Other>(self, line: Vec<Other>) -> Reason<Other> {
        let Reason { kind, winner, cells, headline, sentence, .. } = self;
        Reason { kind, winner, line, cells, headline, sentence }
    }

    /// The headline and the sentence, unless the headline only gives the value.
    pub fn in_full(&self) -> String {
        match self.kind {
            Kind::Line | Kind::Theory | Kind::Prize => self.sentence.clone(),
            _ => format!("{}. {}", self.headline, self.sentence),
        }
    }

    /// `state` is the position that it is about.
    pub fn sketch<G: Described<Move = Move>>(&self, game: &G, state: &G::State) -> Sketch {
        let shown = if self.kind == Kind::Line { longest_lead(game) } else { usize::MAX };
        let mut state = state.clone();
        let mut ghosts = Vec::new();
        for &mv in self.line.iter().take(shown) {
            let Some(cell) = game.cell_of(&state, mv) else { break };
            ghosts.push((cell, game.to_move(&state)));
            state = game.play(&state, mv);
        }
        Sketch { ghosts, stars: self.cells.clone(), winner: self.winner }
    }
}
