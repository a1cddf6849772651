//! The words that name what a reason shows: at most two sentences, which say whose each move is.

use plytree_core::Player;
use plytree_core::search::Value;
use plytree_games::describe::{Described, Prize, side_name, side_within_sentence, wording};

use super::Kind;
use super::tactics::Ending;

pub(super) struct Words {
    pub headline: String,
    /// To stand beside the board.
    pub sentence: String,
    /// For a reader who has no board.
    pub text: String,
}

impl Words {
    /// For a headline that only gives the value.
    fn plain(headline: String, sentence: String) -> Words {
        Words { headline, text: sentence.clone(), sentence }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Medium {
    Board,
    Text,
}

/// A position and who wins it.
pub(super) struct Teller<'a, G: Described> {
    pub game: &'a G,
    pub root: &'a G::State,
    pub winner: Player,
}

impl<G: Described> Teller<'_, G> {
    fn name(&self) -> String {
        side_name(self.game, self.winner)
    }

    fn loser(&self) -> String {
        side_within_sentence(self.game, self.winner.other())
    }

    fn spoken(&self, mv: G::Move) -> String {
        format!("{}{}", self.game.info().before_moves, self.game.write_move(mv))
    }

    fn turns(&self, line: &[G::Move]) -> String {
        wording::turns(self.game, self.root, line)
    }

    fn both(headline: String, say: impl Fn(Medium) -> String) -> Words {
        Words { sentence: say(Medium::Board), text: format!("{headline}. {}", say(Medium::Text)), headline }
    }

    /// What comes before the winner's name. The last move of `lead` is the winner's.
    fn after(&self, lead: &[G::Move], is_forced: bool, medium: Medium) -> String {
        let loser = self.loser();
        let defence = if is_forced { "only defence" } else { "best defence" };
        match (lead, medium) {
            ([], _) => String::new(),
            ([only], _) => format!("After {} plays {}, ", self.name(), self.spoken(*only)),
            ([_, _], Medium::Board) => format!("With {loser}'s {defence} (marked 1 and 2), "),
            (_, Medium::Board) => format!("With {loser}'s {defence} (marked 1 to {}), ", lead.len()),
            (_, Medium::Text) => format!("With {loser}'s {defence} ({}), ", self.turns(lead)),
        }
    }

    fn places(&self, cells: &[u32]) -> String {
        cells.iter().map(|&cell| self.game.spoken_cell(cell)).collect::<Vec<String>>().join("; ")
    }

    /// A board shows several stars better than a list of them does.
    fn stars(&self, cells: &[u32], medium: Medium) -> String {
        let places = self.places(cells);
        match (cells.len(), medium) {
            (1, Medium::Board) => format!("the star ({places})"),
            (2, Medium::Board) => "either star".to_owned(),
            (_, Medium::Board) => "any star".to_owned(),
            (1, Medium::Text) => places,
            (2, Medium::Text) => format!("either of two cells ({places})"),
            (_, Medium::Text) => format!("any of several cells ({places})"),
        }
    }

    /// `has_wait` says that some moves pass between the lead and the ending.
    pub fn of_ending(&self, lead: &[G::Move], is_forced: bool, has_wait: bool, ending: &Ending) -> Words {
        let name = self.name();
        let loser = self.loser();
        let star = if ending.cells.len() > 1 { "one" } else { "it" };
        let (headline, outcome) = match ending.kind {
            Kind::Threat if ending.is_stacked => {
                let climb = if has_wait { format!("{name} plays up that column: ") } else { String::new() };
                (
                    format!("{name} has one threat above another"),
                    format!("{climb}{loser} blocks the lower one, and {name} wins on top."),
                )
            }
            Kind::Threat if ending.cells.len() == 1 => {
                (format!("{loser} may not block"), format!("The rules forbid {loser} to play there."))
            }
            Kind::Threat => (format!("{name} gets two ways to win"), format!("{loser} can block only one.")),
            _ if has_wait => (
                format!("{loser} runs out of safe moves"),
                format!("Once the other cells are used up, {loser} must play under {star}, and {name} wins on top."),
            ),
            _ => (
                format!("{loser} runs out of safe moves"),
                format!("{loser} can only play under {star}, and {name} wins on top."),
            ),
        };
        Self::both(headline, |medium| {
            let after = self.after(lead, is_forced, medium);
            format!("{after}{name} would win on {}. {outcome}", self.stars(&ending.cells, medium))
        })
    }

    /// `line` goes to the end of the game.
    pub fn of_forcing(&self, line: &[G::Move]) -> Words {
        let name = self.name();
        let loser = self.loser();
        let starts = self.game.to_move(self.root) == self.winner;
        match line {
            [only] if starts => Self::both(format!("{name} wins at once"), |_| {
                format!("{name} plays {}, and wins.", self.spoken(*only))
            }),
            _ => Self::both(format!("{name} forces the win"), |medium| {
                let is_drawn = medium == Medium::Board && self.game.info().has_cells;
                let play = if is_drawn {
                    format!("After the numbered moves, {name} wins on the star")
                } else {
                    format!("Play goes {}", self.turns(line))
                };
                format!("{play}. Any other move by {loser} loses at once.")
            }),
        }
    }

    pub fn of_theory(&self, sentence: String) -> Words {
        Words::plain(format!("{} wins", self.name()), sentence)
    }

    pub fn of_best_play(&self, value: Value, shown: &[G::Move]) -> Words {
        let play = if value.score().is_some() { "Best play" } else { "One line" };
        let sentence = match shown.len() as u32 {
            0 => "No short reason was found.".to_owned(),
            length if Some(length) == value.plies() => format!("{play} is {}.", self.turns(shown)),
            _ if self.game.has_margins() => format!("{play} begins {}.", self.turns(shown)),
            _ => format!("No short reason was found. {play} begins {}, …", self.turns(shown)),
        };
        Words::plain(self.of_value(value), sentence)
    }

    /// The last move of the line takes the prize.
    pub fn of_prize(&self, value: Value, line: &[G::Move], prize: &Prize) -> Words {
        let sentence = match line {
            [only] if !self.game.info().has_cells => {
                format!("{} plays {}, to {}.", self.name(), self.spoken(*only), prize.deed)
            }
            [_] => format!("{} gets to {}.", self.name(), prize.deed),
            _ => format!("Best play begins {}. {} gets to {}.", self.turns(line), self.name(), prize.deed),
        };
        Words::plain(self.of_value(value), sentence)
    }

    fn of_value(&self, value: Value) -> String {
        format!("{} wins {}", self.name(), wording::extent(value))
    }
}
