//! Nim as text: piles are `3,4,5` and a move is `PILE-COUNT`.

use plytree_core::error::quoted;
use plytree_core::notation::{TURN, read_turn};
use plytree_core::words::{join_with, plural};
use plytree_core::{Cause, Error, ErrorKind, IllegalMove, Notation, Options, Place, Player, Setup};

use super::rules::{MISERE, PILES, TAKE, Takes, commas, number};
use super::{MOST_STONES, Nim, Piles, Take};

const PLAYERS: [&str; 2] = ["first", "second"];

impl Nim {
    /// `1 or 2`, or `any number`.
    pub fn counts_in_words(&self) -> String {
        match self.counts() {
            Some(counts) => join_with(&counts.iter().map(u16::to_string).collect::<Vec<String>>(), "or"),
            None => "any number".to_owned(),
        }
    }

    /// A position, from a word for each pile.
    pub fn piles_of(&self, words: &[&str], to_move: Player) -> Result<Piles, Error> {
        if words.is_empty() {
            return Err(Cause::NotAPosition("Nim needs its piles, such as 16 or 3,4,5".to_owned()).into());
        }
        let size = |(index, word): (usize, &&str)| number(word).ok_or_else(|| not_a_pile(index + 1, word));
        let sizes: Vec<u16> = words.iter().enumerate().map(size).collect::<Result<_, _>>()?;
        Ok(Piles { to_move, ..self.start(&sizes)? })
    }

    /// The rules and the start. The piles are in `options`, or else in `position`, and `read` reads them.
    pub fn set_up(
        options: &Options,
        position: &str,
        read: impl FnOnce(&Nim, &str) -> Result<Piles, Error>,
    ) -> Result<(Nim, Piles), Error> {
        let mut nim = Nim::from_options(&options.without(&[PILES.name(), TURN.name()]))?;
        let mut start = match PILES.read(options)? {
            Some(_) if !position.is_empty() => {
                return Err(Cause::NotAPosition("the piles are given twice".to_owned()).into());
            }
            Some(piles) => read(&nim, &piles).map_err(|error| error.at(Place::Option(PILES.name())))?,
            None => read(&nim, position)?,
        };
        start.to_move = read_turn(PLAYERS, options)?.unwrap_or(start.to_move);
        if !TAKE.is_given(options) {
            nim.counts = Nim::usual_for(start.sizes.len()).counts;
        }
        Ok((nim, start))
    }

    fn usual_for(piles: usize) -> Nim {
        if piles == 1 { Nim::classic() } else { Nim::taking_any() }
    }

    fn takes(&self) -> Takes {
        self.counts.clone().map_or(Takes::Any, Takes::OneOf)
    }
}

impl Piles {
    /// With `None`, the same player is to move.
    pub fn with_turn(&self, turn: Option<Player>) -> Piles {
        Piles { to_move: turn.unwrap_or(self.to_move), ..self.clone() }
    }
}

fn not_a_pile(pile: usize, word: &str) -> Error {
    let cause = format!("pile {pile}: {} is not a number from 0 to {MOST_STONES}", quoted(word));
    if word.contains('-') {
        let before = format!("{cause}; for a list of moves, give the start with ");
        Error::about_option(ErrorKind::Position, before, PILES.name(), "")
    } else {
        Cause::NotAPosition(cause).into()
    }
}

impl Notation for Nim {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn players(&self) -> [&'static str; 2] {
        PLAYERS
    }

    fn options(&self) -> Options {
        MISERE.set(TAKE.set(Options::new(), &self.takes()), &self.misere)
    }

    fn write_move(&self, mv: Take) -> String {
        [itoa::Buffer::new().format(mv.pile + 1), "-", itoa::Buffer::new().format(mv.count)].concat()
    }

    fn read_move(&self, state: &Piles, text: &str) -> Result<Take, Error> {
        let piles = state.sizes.len();
        let numbers = match text.split_once(['-', '–', '−']) {
            Some((pile, count)) => number(pile).zip(number(count)),
            None => number(text).filter(|_| piles == 1).map(|count| (1, count)),
        };
        let refuse = |cause: String| Err(IllegalMove::Forbidden(cause).into());
        let Some((pile, count)) = numbers else {
            let advice = "write the pile and the count, such as 1-2".to_owned();
            return Err(IllegalMove::NotOnBoard { text: text.to_owned(), wanted: "a move", advice }.into());
        };
        let Some(&size) = usize::from(pile).checked_sub(1).and_then(|index| state.sizes.get(index)) else {
            return refuse(format!(
                "{} names no pile: they count from 1, and the game has {}",
                quoted(text),
                plural(piles, "pile")
            ));
        };
        if count > size {
            return refuse(format!("{} takes too many: pile {pile} has {}", quoted(text), plural(size, "stone")));
        }
        if !self.allows(count) {
            let allowed = if self.counts.is_some() { self.counts_in_words() } else { "at least 1".to_owned() };
            return refuse(format!("a turn takes {allowed}, not {count}"));
        }
        Ok(Take { pile: (pile - 1) as u8, count })
    }

    fn write_position(&self, state: &Piles) -> String {
        commas(&state.sizes) + if state.to_move == Player::Second { " second" } else { "" }
    }

    fn read_position(&self, text: &str) -> Result<Piles, Error> {
        let (sizes, to_move) = match text.strip_suffix(" second") {
            Some(sizes) => (sizes, Player::Second),
            None => (text, Player::First),
        };
        let words: Vec<&str> = sizes.split_terminator(',').collect();
        // Else `1,000` would be two piles.
        match words.iter().find(|word| word.len() > 1 && word.starts_with('0')) {
            Some(word) => Err(Cause::NotAPosition(format!("{} is a pile with a zero before it", quoted(word))).into()),
            None => self.piles_of(&words, to_move),
        }
    }

    fn diagram(&self, state: &Piles) -> String {
        const MOST_DRAWN: u16 = 60;
        let width = state.sizes.iter().max().map_or(1, |most| most.to_string().len());
        let drawn = state.sizes.iter().all(|&size| size <= MOST_DRAWN);
        let row = |&size: &u16| {
            let strokes: Vec<String> =
                (0..size).step_by(5).map(|done| "|".repeat(usize::from(size - done).min(5))).collect();
            format!("{size:>width$}  {}", if drawn { strokes.join(" ") } else { String::new() }).trim_end().to_owned()
        };
        state.sizes.iter().map(row).collect::<Vec<String>>().join("\n")
    }

    fn write_setup(&self, start: &Piles) -> (Options, String) {
        let mut options = PILES.set(Options::new(), &commas(&start.sizes));
        if self.counts != Nim::usual_for(start.sizes.len()).counts {
            options = TAKE.set(options, &self.takes());
        }
        if self.misere {
            options = MISERE.set(options, &true);
        }
        if start.to_move == Player::Second {
            options = TURN.set(options, &PLAYERS[1].to_owned());
        }
        (options, String::new())
    }
}

impl Setup for Nim {
    const NAME: &'static str = "nim";
    const SWITCHES: &'static [&'static str] = &[MISERE.name()];

    fn from_options(options: &Options) -> Result<Self, Error> {
        options.allow_only(Self::NAME, &[TAKE.name(), MISERE.name()])?;
        let nim = match TAKE.read(options)? {
            None => Nim::classic(),
            Some(Takes::Any) => Nim::taking_any(),
            Some(Takes::OneOf(counts)) => Nim::taking(&counts).map_err(|error| error.at(Place::Option(TAKE.name())))?,
        };
        Ok(nim.with_misere(MISERE.is_on(options)?))
    }

    fn read_setup(options: &Options, text: &str) -> Result<(Self, Piles, Vec<String>), Error> {
        let (position, moves) = if PILES.is_given(options) { ("", text) } else { split_start(text) };
        let (game, start) = Self::parse_setup(options, position)?;
        Ok((game, start, moves.split_whitespace().map(str::to_owned).collect()))
    }

    fn parse_setup(options: &Options, position: &str) -> Result<(Self, Piles), Error> {
        Nim::set_up(options, position, Nim::read_position)
    }
}

/// The piles, with ` second` if that follows them, and the rest.
fn split_start(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let (piles, rest) = text.split_once(' ').unwrap_or((text, ""));
    let turn = if rest.starts_with("second") { " second" } else { "" };
    text.split_at(piles.len() + turn.len())
}
