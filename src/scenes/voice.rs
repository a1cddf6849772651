//! Speaks of players and values from where the user sits.

use plytree_core::search::{Level, Value};
use plytree_core::{Player, words};
use plytree_draw::Tone;
use plytree_formats::record::Seat;
use plytree_games::describe::{side_name, wording};

use crate::boards::{Board, Label};
use crate::jobs::Oracle;

pub struct Voice<'a, G> {
    /// The side of the only human, if there is exactly one.
    pub you: Option<Player>,
    game: &'a G,
}

impl<'a, G: Board> Voice<'a, G> {
    pub fn new(game: &'a G, seats: [Seat; 2]) -> Self {
        let is_alone =
            |player: &Player| seats[player.index()] == Seat::Human && seats[player.other().index()] != Seat::Human;
        Self { you: Player::BOTH.into_iter().find(is_alone), game }
    }

    /// `You`, `The computer`, or the side's name.
    pub fn subject(&self, player: Player) -> String {
        match self.you {
            Some(you) if you == player => "You".to_owned(),
            Some(_) => "The computer".to_owned(),
            None => side_name(self.game, player),
        }
    }

    /// `X wins`, `you win`, `you lose`: for the middle of a sentence.
    pub fn wins(&self, winner: Player) -> String {
        match self.you.filter(|_| self.game.info().is_personal) {
            Some(you) if you == winner => "you win".to_owned(),
            Some(_) => "you lose".to_owned(),
            None => format!("{} wins", self.game.players()[winner.index()]),
        }
    }

    /// As much as is known of a position: its value, or else the engine's estimate, which says that it is one.
    pub fn best_label(&self, oracle: &Oracle<G>, state: &G::State, author: Option<Player>) -> Option<Label> {
        let mover = self.game.to_move(state);
        let Some(chance) = oracle.chance(state) else {
            return oracle.value(state).map(|value| self.label(value, mover, author));
        };
        let (leader, chance) = if chance >= 50 { (mover, chance) } else { (mover.other(), 100 - chance) };
        let lead = format!("{} {chance}%", wording::short_names(self.game)[leader.index()]);
        let wordings = vec![format!("Estimate: {lead}"), format!("est. {lead}"), format!("≈{lead}"), "?".to_owned()];
        Some(Label { tone: Tone::Plain, wordings })
    }

    /// `Level 3`, `Perfect`, `You` or `Human`.
    pub fn seat_name(&self, seat: Seat) -> String {
        match seat {
            Seat::Human if self.you.is_some() => "You".to_owned(),
            Seat::Graded(grade) => format!("Level {}", grade.number()),
            Seat::Computer(Level::Perfect) if self.game.is_beyond_solving() => "Strong".to_owned(),
            _ => words::capitalised(&seat.to_string()),
        }
    }

    /// What a position with `mover` to move is worth. With an `author` it is worded as their move into it.
    pub fn label(&self, value: Value, mover: Player, author: Option<Player>) -> Label {
        let label = |tone: Tone, wordings: [&str; 4]| Label { tone, wordings: wordings.map(str::to_owned).to_vec() };
        let Some(winner) = wording::winner(value, mover) else {
            return match value {
                Value::Unknown => label(Tone::Plain, ["Unknown", "Unknown", "?", "?"]),
                _ => label(Tone::Draw, ["Draw"; 4]),
            };
        };
        let (tone, distance) = (Tone::Of(winner), wording::distance(value));
        let short = wording::short_names(self.game)[winner.index()];
        let yours = self
            .you
            .filter(|_| self.game.info().is_personal)
            .map(|you| if you == winner { ("Win", "won") } else { ("Lose", "lost") });
        let full = words::capitalised(&format!("{} in {distance}", self.wins(winner)));
        match (value.plies() == Some(0), yours) {
            (true, _) if let Some(author) = author.filter(|_| !self.game.info().is_personal) => {
                let (full, brief) = (
                    wording::of_move(self.game, value, mover, author),
                    if winner == author { "Wins" } else { "Loses" },
                );
                label(tone, [&full, &full, brief, brief])
            }
            (true, Some((_, past))) => {
                let brief = words::capitalised(past);
                label(tone, [&format!("You have {past}"), &format!("You {past}"), &brief, &brief])
            }
            (true, None) => {
                label(tone, [&wording::of_position(self.game, value, mover), &format!("{short} won"), short, short])
            }
            (false, Some((verb, _))) => {
                label(tone, [&full, &format!("{verb} in {distance}"), &format!("{verb} in {distance}"), verb])
            }
            (false, None) => {
                label(tone, [&full, &format!("{short} wins in {distance}"), &format!("{short} in {distance}"), short])
            }
        }
    }
}
