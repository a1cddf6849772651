//! Why a proven position is won, in a form that a board can show.

mod best_play;
mod finder;
mod groundwork;
mod making;
mod tactics;
mod words;

pub use finder::Finder;
pub use groundwork::Groundwork;
use nanoserde::{DeJson, SerJson};
use plytree_core::{Game, Player};
use plytree_games::describe::{Described, Sketch};
pub use tactics::unstoppable_threats;
pub(crate) use tactics::{has_only_one_defence, outlasts};

/// The most moves before a threat or a zugzwang, and the most of best play that a board shows.
const LONGEST_LEAD: usize = 8;
/// Nobody foresees a longer attack, or a longer zugzwang unless its stars are there already or come by force.
const LONGEST_FORESEEN: usize = 20;
/// The same as [`LONGEST_LEAD`] in a game of margins, where each move changes much of the board.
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
    /// The line ends where the loser will run out of moves that allow no win.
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
    /// One way in which the game then ends, where the line stops short of that.
    pub sequel: Vec<Move>,
    pub sketch: Sketch,
    pub headline: String,
    /// It names what the sketch shows.
    pub sentence: String,
    /// For a reader who has no board. It has the headline too, unless that only gives the value.
    pub text: String,
}

impl<Move: Copy> Reason<Move> {
    /// The line and its sequel.
    pub fn moves(&self) -> Vec<Move> {
        [&self.line[..], &self.sequel].concat()
    }

    /// The same reason, with its [moves](Reason::moves) in another form.
    pub fn with_moves<Other>(self, mut line: Vec<Other>) -> Reason<Other> {
        let sequel = line.split_off(self.line.len().min(line.len()));
        let Reason { kind, winner, cells, sketch, headline, sentence, text, .. } = self;
        Reason { kind, winner, line, cells, sequel, sketch, headline, sentence, text }
    }

    /// Whether it says more than what best play is.
    pub fn is_short(&self) -> bool {
        self.kind != Kind::Line
    }

    /// What is left to draw once so many of its moves are on the board. `root` is the position that it is about.
    pub fn sketch_after<G: Described<Move = Move>>(&self, game: &G, root: &G::State, played: usize) -> Sketch {
        let taken = Sketch::of_line(game, root, &self.moves()).ghosts;
        let is_taken = |cell: u32| taken.iter().any(|ghost| ghost.number <= played && ghost.cell == cell);
        let mut sketch = self.sketch.clone();
        sketch.ghosts.retain(|ghost| ghost.number > played);
        if played > 0 {
            sketch.blocked.clear();
        }
        sketch.stars.retain(|star| !is_taken(star.cell));
        sketch
    }
}
