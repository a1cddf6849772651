//! What a game can say of why a position is won.

use plytree_core::{Game, Player};

/// Why positions and moves are worth what they are. Without any, a review gives the value and the best line.
pub trait Reasons: Game {
    /// Why an unfinished position is worth what it is, if a short sentence can say. `best` is proven, or empty.
    fn reason(&self, _state: &Self::State, _best: &[Self::Move]) -> Option<String> {
        None
    }

    /// What this game's own theory says of a move, to follow the player's name.
    fn theory(&self, _state: &Self::State, _mv: Self::Move) -> Option<String> {
        None
    }

    /// In a game of margins: what a move gains that anyone can see, such as a corner.
    fn prize(&self, _state: &Self::State, _mv: Self::Move) -> Option<Prize> {
        None
    }

    /// The moves with which `player` would win at once, were it their turn. Only a game with blocks has any.
    fn threats_of(&self, _state: &Self::State, _player: Player) -> Vec<Self::Move> {
        Vec::new()
    }

    /// What a move into an empty cell would make, if the rules forbid that to the player to move: `a double three`.
    /// A block may be such a move.
    fn foul(&self, _state: &Self::State, _mv: Self::Move) -> Option<&'static str> {
        None
    }

    /// Under rules that forbid some empty cells to the first player: those, whoever is to move, each with its foul.
    fn forbidden(&self, _state: &Self::State) -> Option<Vec<(Self::Move, &'static str)>> {
        None
    }

    /// For a player who cannot win at once: the moves that might make a threat. Leaving out others saves time.
    fn threatening_moves(&self, state: &Self::State) -> Vec<Self::Move> {
        self.moves(state)
    }

    /// A number for the cell that a move would fill.
    fn cell_of(&self, _state: &Self::State, _mv: Self::Move) -> Option<u32> {
        None
    }

    /// Such a cell as `e2`.
    fn cell_name(&self, cell: u32) -> String {
        cell.to_string()
    }

    /// The same by the labels that the board has.
    fn spoken_cell(&self, cell: u32) -> String {
        self.cell_name(cell)
    }

    /// Where a plan beats every defence of the player to move: one way that it goes, until all their moves lose at once.
    fn slow_win(&self, _state: &Self::State) -> Option<Vec<Self::Move>> {
        None
    }
}

#[derive(PartialEq)]
pub struct Prize {
    /// To follow "to": `take the corner h8`.
    pub deed: String,
    /// A sentence on how that comes about, where a newcomer would not see it.
    pub how: Option<String>,
    /// Where that happens.
    pub cells: Vec<u32>,
}

impl Prize {
    /// To follow the sentence of its deed.
    pub fn explained(&self) -> String {
        self.how.as_ref().map_or_else(String::new, |how| format!(" {how}"))
    }
}
