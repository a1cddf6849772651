//! What the games of X and O share: the editor's draft, and the length of a line in words.

use super::Manner;
use crate::Player;
use crate::ui::{Action, Button, Tone};

pub(super) const MANNER: Manner = Manner {
    title: "Tic-tac-toe",
    is_personal: false,
    short_names: ["X", "O"],
    narrowest_node: 38.0,
    is_tall: false,
    fills_from_below: false,
    has_overlays: false,
    editor_advice: "Click a cell to make it X, then O, then empty.",
    before_moves: "",
    estimate: "the lines still open to MAX, less those open to MIN",
};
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
            Button::new(
                format!("{} to move", MANNER.short_names[player.index()]),
                key,
                Action::Tool(player.index() as u32),
            )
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

/// The lines that `player` can still complete, less the opponent's. `mark` takes a column and a row.
pub(super) fn open_lines(
    [columns, rows, line]: [u8; 3],
    player: Player,
    mark: &dyn Fn(u8, u8) -> Option<Player>,
) -> i32 {
    let (columns, rows, last) = (i32::from(columns), i32::from(rows), i32::from(line) - 1);
    let mut count = 0;
    for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
        for (across, up) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            if column + last * across < columns && (0..rows).contains(&(row + last * up)) {
                let has = |side: Player| {
                    (0..=last).any(|step| mark((column + step * across) as u8, (row + step * up) as u8) == Some(side))
                };
                count += i32::from(has(player)) - i32::from(has(player.other()));
            }
        }
    }
    count
}
