//! Speaks of players and values from where the user sits.

use plytree_core::search::{Level, Value};
use plytree_core::{Player, words};
use plytree_draw::Tone;
use plytree_formats::record::Seat;
use plytree_games::describe::{side_name, wording};

use crate::boards::{Board, Label};
use crate::jobs::Searches;

pub struct Perspective<'a, G> {
    /// The side of the only human, if there is exactly one.
    pub you: Option<Player>,
    game: &'a G,
}

impl<'a, G: Board> Perspective<'a, G> {
    pub fn new(game: &'a G, seats: [Seat; 2]) -> Self {
        let is_alone =
            |player: &Player| seats[player.index()] == Seat::Human && seats[player.other().index()] != Seat::Human;
        Self { you: Player::BOTH.into_iter().find(is_alone), game }
    }

    /// That of an onlooker, who calls both sides by their names.
    pub fn neutral(game: &'a G) -> Self {
        Self { you: None, game }
    }

    /// `You`, `The computer`, or the side's name.
    pub fn subject(&self, player: Player) -> String {
        match self.you {
            Some(you) if you == player => "You".to_owned(),
            Some(_) => "The computer".to_owned(),
            None => side_name(self.game, player),
        }
    }

    /// The side whose values are put as "you win" and "you lose", in a game whose sides have no good names.
    fn addressed_as_you(&self) -> Option<Player> {
        self.you.filter(|_| self.game.info().is_personal)
    }

    /// `X wins`, `you win`, `you lose`: for the middle of a sentence.
    pub fn wins(&self, winner: Player) -> String {
        match self.addressed_as_you() {
            Some(you) if you == winner => "you win".to_owned(),
            Some(_) => "you lose".to_owned(),
            None => format!("{} wins", self.game.players()[winner.index()]),
        }
    }

    /// As much as is known of a position: its value, or else the engine's estimate, which says that it is one.
    pub fn best_label(&self, searches: &Searches<G>, state: &G::State, author: Option<Player>) -> Option<Label> {
        let mover = self.game.to_move(state);
        let Some(chance) = searches.chance(state) else {
            return searches.value(state).map(|value| self.label(value, mover, author));
        };
        let leader = if chance >= 50 { mover } else { mover.other() };
        let lead = format!("{} {}%", wording::short_names(self.game)[leader.index()], chance.max(100 - chance));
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
        let Some(winner) = wording::winner(value, mover) else {
            return match value {
                Value::Unknown => label(Tone::Plain, ["Unknown", "Unknown", "?", "?"]),
                _ => label(Tone::Draw, ["Draw"; 4]),
            };
        };
        if value.plies() == Some(0) {
            return self.final_label(value, winner, mover, author);
        }
        let tone = Tone::Of(winner);
        let distance = wording::distance(value);
        let full = words::capitalised(&format!("{} in {distance}", self.wins(winner)));
        if let Some(you) = self.addressed_as_you() {
            let verb = if you == winner { "Win" } else { "Lose" };
            let brief = format!("{verb} in {distance}");
            return label(tone, [&full, &brief, &brief, verb]);
        }
        let name = wording::short_names(self.game)[winner.index()];
        label(tone, [&full, &format!("{name} wins in {distance}"), &format!("{name} in {distance}"), name])
    }

    /// For a game that has been won.
    fn final_label(&self, value: Value, winner: Player, mover: Player, author: Option<Player>) -> Label {
        let tone = Tone::Of(winner);
        if let Some(author) = author
            && !self.game.info().is_personal
        {
            let full = wording::of_move(self.game, value, mover, author);
            let brief = if winner == author { "Wins" } else { "Loses" };
            return label(tone, [&full, &full, brief, brief]);
        }
        if let Some(you) = self.addressed_as_you() {
            let verb = if you == winner { "won" } else { "lost" };
            let brief = words::capitalised(verb);
            return label(tone, [&format!("You have {verb}"), &format!("You {verb}"), &brief, &brief]);
        }
        let name = wording::short_names(self.game)[winner.index()];
        label(tone, [&wording::of_position(self.game, value, mover), &format!("{name} won"), name, name])
    }
}

/// The wordings go from the longest to the shortest.
fn label(tone: Tone, wordings: [&str; 4]) -> Label {
    Label { tone, wordings: wordings.map(str::to_owned).to_vec() }
}
