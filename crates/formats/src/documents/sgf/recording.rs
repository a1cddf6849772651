//! What SGF's reader needs of each game that it reads.

use plytree_core::{Error, Game, Options, Place, Player};

use super::header::Header;
use super::properties::COLOURS;
use crate::record::{Location, Save};

/// A position in the game, and the place in the save where its next move goes.
#[derive(Clone)]
pub(super) struct Branch<State> {
    pub state: State,
    pub location: Location,
    /// A forbidden move or a pass has ended it, so the rest is passed over.
    pub is_cut: bool,
}

pub(super) struct Played<'a> {
    pub mover: Player,
    pub point: &'a str,
    pub is_past_main_line: bool,
}

/// A game's record, as far as it has been read.
pub(super) trait Recording: Sized {
    type Rules: Game;

    /// `mover` makes the first move, if there is one. `at` is set to a property that is at fault.
    fn begin(header: &mut Header, flags: &Options, mover: Option<Player>, at: &mut usize) -> Result<Self, Error>;

    fn rules(&self) -> &Self::Rules;

    fn start(&self) -> &StateOf<Self>;

    fn save(&mut self) -> &mut Save;

    /// Adds a move to the save, or else cuts the branch.
    fn play(&mut self, branch: Branch<StateOf<Self>>, played: Played) -> Result<Branch<StateOf<Self>>, Error>;

    /// A comment was on a move that is passed over.
    fn drop_comment(&mut self) {}

    /// Takes lines that stand round the record.
    fn pass_over(&mut self, text: &str) -> Result<(), Error>;
}

pub(super) type StateOf<R> = <<R as Recording>::Rules as Game>::State;

pub(super) fn check_turn(due: Player, mover: Player, number: usize) -> Result<(), Error> {
    if due == mover {
        return Ok(());
    }
    let [due, named] = [due, mover].map(|player| COLOURS[player.index()]);
    Err(Error::file(format!("it is {due}'s turn, not {named}'s")).at(Place::Move(number)))
}
