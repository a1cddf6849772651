//! What the games of X and O share: the editor's draft, and the length of a line in words.

use crate::Player;
use crate::games::Mnk;
use crate::ui::{Action, Button, Tone};
use crate::words::player_name;

pub(super) const EDITOR_ADVICE: &str = "Click a cell to make it X, then O, then empty.";
const CLEAR: u32 = 2;

pub struct Draft {
    /// From the bottom left, row by row.
    pub(super) marks: Vec<Option<Player>>,
    /// Chosen by the user. Until then it follows the marks.
    pub(super) turn: Option<Player>,
}

impl Draft {
    /// `usual_turn` is what the marks say, if they are a position.
    pub(super) fn tools(&self, usual_turn: Option<Player>) -> Vec<Vec<Button>> {
        let choice = |player: Player, key: char| {
            Button::new(format!("{} to move", player_name::<Mnk>(player)), key, Action::Tool(player.index() as u32))
                .choice(self.turn.or(usual_turn) == Some(player), Tone::Of(player))
        };
        let clear = Button::new("Clear", 'c', Action::Tool(CLEAR));
        vec![vec![choice(Player::First, 'x'), choice(Player::Second, 'o'), clear]]
    }

    pub(super) fn use_tool(&mut self, tool: u32) {
        self.turn = Player::BOTH.get(tool as usize).copied();
        if tool == CLEAR {
            self.marks.fill(None);
        }
    }

    pub(super) fn touch(&mut self, spot: u32) {
        if let Some(mark) = self.marks.get_mut(spot as usize) {
            *mark = match *mark {
                None => Some(Player::First),
                Some(Player::First) => Some(Player::Second),
                Some(Player::Second) => None,
            };
            self.turn = None;
        }
    }
}

/// `four in a row`.
pub(super) fn in_a_row(line: u8) -> String {
    let words = ["one", "two", "three", "four", "five", "six"];
    let length = words.get(usize::from(line) - 1).map_or_else(|| line.to_string(), |&word| word.to_owned());
    format!("{length} in a row")
}
