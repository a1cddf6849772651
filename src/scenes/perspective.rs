//! Speaks of players and values from where the user sits.

use plytree_core::search::{Estimate, Level, Value};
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
        match searches.estimate(state) {
            Some(estimate) => Some(self.estimate_label(estimate, self.game.to_move(state))),
            None => searches.value(state).map(|value| self.label(state, value, author)),
        }
    }

    /// `estimate` is for `mover`.
    pub fn estimate_label(&self, estimate: Estimate, mover: Player) -> Label {
        let leader = if estimate >= estimate.seen_by(false) { mover } else { mover.other() };
        let name = wording::short_names(self.game)[leader.index()];
        match estimate.seen_by(leader == mover) {
            Estimate::Chance(chance) => {
                let lead = format!("{name} {chance}%");
                label(Tone::Plain, [&format!("Estimate: {lead}"), &format!("est. {lead}"), &format!("≈{lead}"), "?"])
            }
            Estimate::Margin(0) => label(Tone::Plain, ["Estimate: level", "est. level", "≈ level", "≈0"]),
            Estimate::Margin(margin) => {
                let lead = match self.addressed_as_you() {
                    Some(you) => format!("you {} by {margin}", if you == leader { "win" } else { "lose" }),
                    None => format!("{name} by {margin}"),
                };
                let brief = format!("≈{}", self.brief_margin(leader, &margin.to_string()));
                label(Tone::Plain, [&format!("Estimate: {lead}"), &format!("est. {lead}"), &brief, &brief])
            }
        }
    }

    /// `X+6`, or for "you" `+6` or `−6`.
    fn brief_margin(&self, winner: Player, margin: &str) -> String {
        match self.addressed_as_you() {
            Some(you) => format!("{}{margin}", if you == winner { '+' } else { '−' }),
            None => format!("{}+{margin}", wording::short_names(self.game)[winner.index()]),
        }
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

    /// What a position is worth. With an `author` it is worded as their move into it.
    pub fn label(&self, state: &G::State, value: Value, author: Option<Player>) -> Label {
        let Some(winner) = wording::winner(value, self.game.to_move(state)) else {
            return match value {
                Value::Unknown => label(Tone::Plain, ["Unknown", "Unknown", "?", "?"]),
                _ => label(Tone::Draw, ["Draw"; 4]),
            };
        };
        let mut label = match self.game.outcome(state) {
            Some(_) => self.final_label(state, value, winner, author),
            None => self.open_label(value, winner),
        };
        // However little room there is, a margin is what tells one move from another.
        if let Some(margin) = wording::extent(value).strip_prefix("by ") {
            label.wordings[3] = self.brief_margin(winner, margin);
        }
        label
    }

    fn open_label(&self, value: Value, winner: Player) -> Label {
        let tone = Tone::Of(winner);
        let extent = wording::extent(value);
        let full = words::capitalised(&format!("{} {extent}", self.wins(winner)));
        if let Some(you) = self.addressed_as_you() {
            let verb = if you == winner { "Win" } else { "Lose" };
            let brief = format!("{verb} {extent}");
            return label(tone, [&full, &brief, &brief, verb]);
        }
        let name = wording::short_names(self.game)[winner.index()];
        label(tone, [&full, &format!("{name} wins {extent}"), &format!("{name} {extent}"), name])
    }

    /// For a game that has been won.
    fn final_label(&self, state: &G::State, value: Value, winner: Player, author: Option<Player>) -> Label {
        let tone = Tone::Of(winner);
        if let Some(author) = author
            && !self.game.info().is_personal
            && !self.game.has_margins()
        {
            let full = wording::of_move(self.game, state, value, author);
            let brief = if winner == author { "Wins" } else { "Loses" };
            return label(tone, [&full, &full, brief, brief]);
        }
        let margin = wording::final_margin(value);
        if let Some(you) = self.addressed_as_you() {
            let verb = if you == winner { "won" } else { "lost" };
            let brief = words::capitalised(verb) + &margin;
            return label(tone, [&format!("You have {verb}{margin}"), &format!("You {verb}{margin}"), &brief, &brief]);
        }
        let name = wording::short_names(self.game)[winner.index()];
        let full = wording::of_position(self.game, state, value);
        label(tone, [&full, &format!("{name} won{margin}"), &format!("{name}{margin}"), name])
    }
}

/// The wordings go from the longest to the shortest.
fn label(tone: Tone, wordings: [&str; 4]) -> Label {
    Label { tone, wordings: wordings.map(str::to_owned).to_vec() }
}
