//! Why a proven position is won, in a form that a board can show.

mod finder;
mod tactics;
mod words;

pub use finder::Finder;
use plytree_core::Player;
use plytree_games::describe::{Described, Sketch};
pub use tactics::unstoppable_threats;

/// The most moves before a threat or a zugzwang, and the most of best play that a board shows.
const LONGEST_LEAD: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The loser has no choice until the game is over.
    Forced,
    /// The line ends in two threats that one move cannot meet, or in one whose block is forbidden.
    Threat,
    /// The line ends where a plan makes the loser allow a threat.
    Zugzwang,
    /// The game's own theory.
    Theory,
    /// Best play, as far as it is known.
    Line,
}

impl Kind {
    pub const ALL: [Kind; 5] = [Kind::Forced, Kind::Threat, Kind::Zugzwang, Kind::Theory, Kind::Line];

    pub fn name(self) -> &'static str {
        ["forced", "threat", "zugzwang", "theory", "line"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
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
    /// The headline and the sentence, unless the headline only gives the value.
    pub fn in_full(&self) -> String {
        match self.kind {
            Kind::Line | Kind::Theory => self.sentence.clone(),
            _ => format!("{}. {}", self.headline, self.sentence),
        }
    }

    /// `state` is the position that it is about.
    pub fn sketch<G: Described<Move = Move>>(&self, game: &G, state: &G::State) -> Sketch {
        let shown = if self.kind == Kind::Line { LONGEST_LEAD } else { usize::MAX };
        let ghost = |state: &mut G::State, &mv: &Move| {
            let ghost = (game.cell_of(state, mv)?, game.to_move(state));
            *state = game.play(state, mv);
            Some(ghost)
        };
        let ghosts = self.line.iter().take(shown).scan(state.clone(), ghost).collect();
        Sketch { ghosts, stars: self.cells.clone(), winner: self.winner }
    }
}
