//! What a check needs of a game, besides its rules.

use plytree_formats::Line;
use plytree_formats::link::Link;
use plytree_games::catalog::Listed;
use plytree_games::describe::Described;

use super::board::Board;

/// Every game of the list has it, and so may one whose rules are a program's own.
pub trait Checked: Described + 'static {
    /// A game with more unfinished positions is sampled.
    const MOST_ASKED_IN_FULL: usize = 10_000;

    fn board(&self, state: &Self::State) -> Board;

    /// `None` if the window cannot open the game.
    fn link_to(&self, state: &Self::State) -> Option<Link>;

    /// The game and a position, as they would be typed.
    fn title(&self, state: &Self::State) -> String;

    /// The leaves' values are the game's or a teacher's, so the program is not to blame for them.
    fn lends_evaluation(&self) -> bool {
        false
    }
}

impl<G: Listed> Checked for G {
    fn board(&self, state: &G::State) -> Board {
        Board::of(self, state)
    }

    fn link_to(&self, state: &G::State) -> Option<Link> {
        Some(Line::new(self.clone(), state.clone(), Vec::new()).link()).filter(|link| !link.is_out_of_reach())
    }

    fn title(&self, state: &G::State) -> String {
        Line::new(self.clone(), state.clone(), Vec::new()).as_arguments()
    }
}
