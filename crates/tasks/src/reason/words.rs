//! The words that name what a reason shows: at most two sentences, which say whose each move is.

use plytree_core::Player;
use plytree_core::search::Value;
use plytree_core::words::capitalised;
use plytree_games::describe::{Described, Prize, side_name, side_within_sentence, wording};

use super::tactics::Ending;
use super::{Kind, LONGEST_LEAD};

pub(super) struct Words {
    pub headline: String,
    /// To stand beside the board.
    pub sentence: String,
    /// For a reader who has no board.
    pub text: String,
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

    /// A sentence on two or more moves.
    fn lead_in(&self, lead: &[G::Move], is_forced: bool, medium: Medium) -> String {
        let loser = self.loser();
        let cause =
            if is_forced { format!(", since {loser} has no choice") } else { format!(" if {loser} defends best") };
        if medium == Medium::Board && lead.len() > LONGEST_LEAD {
            format!("Each of {}'s dashed moves makes a threat that {loser} must answer.", self.name())
        } else if medium == Medium::Text {
            format!("Play goes {}{cause}.", self.turns(lead))
        } else if self.game.to_move(self.root) == self.winner {
            format!("{} plays {}, and the dashed moves follow{cause}.", self.name(), self.spoken(lead[0]))
        } else {
            format!("The dashed moves follow{cause}.")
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

    /// Only a stack has moves in `wait`, which climb up to it. The last move of each is the winner's.
    pub fn of_ending(&self, lead: &[G::Move], is_forced: bool, wait: &[G::Move], ending: &Ending) -> Words {
        let name = self.name();
        let loser = self.loser();
        let star = if ending.cells.len() > 1 { "one" } else { "it" };
        let (headline, outcome) = match ending.kind {
            Kind::Threat if ending.is_stacked => (
                format!("{name} has one threat above another"),
                format!("{loser} can block the lower one, but {name} wins on top"),
            ),
            Kind::Threat if ending.cells.len() == 1 => {
                (format!("{loser} may not block"), format!("the rules forbid {loser} to play there"))
            }
            Kind::Threat => (format!("{name} gets two ways to win"), format!("{loser} can block only one")),
            _ => (
                format!("{loser} runs out of safe moves"),
                format!("{loser} can only play under {star}, and {name} wins on top"),
            ),
        };
        Self::both(headline, |medium| {
            let stars = self.stars(&ending.cells, medium);
            let claim = match wait.last().map(|&climb| self.spoken(climb)) {
                Some(column) if medium == Medium::Board => {
                    format!("{name} has two stars in {column}, and gets to them whatever {loser} does")
                }
                Some(column) => format!("{name} fills {column} until it can win on {stars}"),
                None => format!("{name} would win on {stars}"),
            };
            match lead {
                [] => format!("{claim}. {}.", capitalised(&outcome)),
                [only] => format!("After {name} plays {}, {claim}. {}.", self.spoken(*only), capitalised(&outcome)),
                _ => format!("{} Then {claim}; {outcome}.", self.lead_in(lead, is_forced, medium)),
            }
        })
    }

    /// Of one that is some moves away. `are_there` says that all its stars are there after the lead.
    pub fn of_zugzwang(&self, lead: &[G::Move], is_forced: bool, cells: &[u32], are_there: bool) -> Words {
        let name = self.name();
        let loser = self.loser();
        Self::both(format!("{loser} runs out of safe moves"), |medium| {
            let stars = self.stars(cells, medium);
            let pronoun = if cells.len() > 1 { "one" } else { "it" };
            let (opening, above) = match lead {
                [] if are_there => (format!("{name} would win on {stars}. "), pronoun),
                [only] if are_there => {
                    (format!("After {name} plays {}, {name} would win on {stars}. ", self.spoken(*only)), pronoun)
                }
                [] => (String::new(), stars.as_str()),
                [only] => (format!("{name} plays {}. ", self.spoken(*only)), stars.as_str()),
                _ => (format!("{} ", self.lead_in(lead, is_forced, medium)), stars.as_str()),
            };
            let filled = if medium == Medium::Board {
                "the faint discs fill the other cells"
            } else {
                "the other cells are used up"
            };
            format!("{opening}Once {filled}, {loser} must play under {above}, and {name} wins on top.")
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
        Words { headline: format!("{} wins", self.name()), text: sentence.clone(), sentence }
    }

    pub fn of_best_play(&self, value: Value, shown: &[G::Move]) -> Words {
        let play = if value.score().is_some() { "Best play" } else { "One line" };
        let say = |moves: &str| match shown.len() as u32 {
            0 => "No short reason was found.".to_owned(),
            length if Some(length) == value.plies() => format!("{play} is {moves}."),
            _ if self.game.has_margins() => format!("{play} begins with {moves}."),
            _ => format!("No short reason was found. {play} begins with {moves}."),
        };
        Words { headline: self.of_value(value), sentence: say(&self.on_board(shown)), text: say(&self.turns(shown)) }
    }

    /// Names moves by their drawing, where they have one.
    fn on_board(&self, line: &[G::Move]) -> String {
        let is_drawn = line.first().is_some_and(|&mv| self.game.cell_of(self.root, mv).is_some());
        if is_drawn { "the moves that are numbered on the board".to_owned() } else { self.turns(line) }
    }

    /// The last move of the line takes the prize.
    pub fn of_prize(&self, value: Value, line: &[G::Move], prize: &Prize) -> Words {
        let name = side_within_sentence(self.game, self.winner);
        let say = |moves: &str| {
            let lead = if line.len() > 1 { format!("with best play ({moves}), ") } else { String::new() };
            capitalised(&format!("{lead}{name} gets to {}.{}", prize.deed, prize.explained()))
        };
        Words { headline: self.of_value(value), sentence: say("numbered on the board"), text: say(&self.turns(line)) }
    }

    fn of_value(&self, value: Value) -> String {
        format!("{} can win {}", self.name(), wording::extent(value))
    }
}
