//! Nim as text: piles are `3,4,5` and a move is `PILE-COUNT`.

use std::ops::RangeInclusive;

use plytree_core::error::quoted;
use plytree_core::notation::read_turn;
use plytree_core::words::{join_with, plural};
use plytree_core::{Error, Notation, Options, Place, Player, Setup};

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
            return Err(Error::position("Nim needs its piles, such as 16 or 3,4,5"));
        }
        let size = |(index, word): (usize, &&str)| {
            let advice = if word.contains('-') { "; for a list of moves, give the start with --piles" } else { "" };
            let cause = format!("pile {}: {} is not a number from 0 to {MOST_STONES}{advice}", index + 1, quoted(word));
            number(word).ok_or_else(|| Error::position(cause))
        };
        let sizes: Vec<u16> = words.iter().enumerate().map(size).collect::<Result<_, _>>()?;
        Ok(Piles { to_move, ..self.start(&sizes)? })
    }

    /// The rules and the start. The piles are in `options`, or else in `position`, and `read` reads them.
    pub fn set_up(
        options: &Options,
        position: &str,
        read: impl FnOnce(&Nim, &str) -> Result<Piles, Error>,
    ) -> Result<(Nim, Piles), Error> {
        let mut nim = Nim::from_options(&options.without(&["piles", "turn"]))?;
        let mut start = match options.get("piles") {
            Some(_) if !position.is_empty() => return Err(Error::position("the piles are given twice")),
            Some(piles) => read(&nim, piles).map_err(|error| error.at(Place::Option("piles")))?,
            None => read(&nim, position)?,
        };
        start.to_move = read_turn(PLAYERS, options)?.unwrap_or(start.to_move);
        if options.get("take").is_none() {
            nim.counts = Nim::usual_for(start.sizes.len()).counts;
        }
        Ok((nim, start))
    }

    fn usual_for(piles: usize) -> Nim {
        if piles == 1 { Nim::classic() } else { Nim::taking_any() }
    }

    fn take_option(&self) -> String {
        self.counts().map_or_else(|| "any".to_owned(), commas)
    }
}

impl Piles {
    /// With `None`, the same player is to move.
    pub fn with_turn(&self, turn: Option<Player>) -> Piles {
        Piles { to_move: turn.unwrap_or(self.to_move), ..self.clone() }
    }
}

/// `3`, or `1-3` for each count from one to the other.
fn counts_in(word: &str) -> Option<RangeInclusive<u16>> {
    let (least, most) = word.split_once(['-', '–']).unwrap_or((word, word));
    Some(number(least)?..=number(most)?.min(MOST_STONES + 1).max(number(least)?))
        .filter(|_| number(least) <= number(most))
}

fn commas(numbers: &[u16]) -> String {
    numbers.iter().map(u16::to_string).collect::<Vec<String>>().join(",")
}

/// Reads a whole number. One too big for any pile stays too big.
fn number(word: &str) -> Option<u16> {
    (!word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())).then(|| word.parse().unwrap_or(u16::MAX))
}

impl Notation for Nim {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn players(&self) -> [&'static str; 2] {
        PLAYERS
    }

    fn options(&self) -> Options {
        Options::new().with("take", self.take_option()).with("misere", self.misere)
    }

    fn write_move(&self, mv: Take) -> String {
        format!("{}-{}", mv.pile + 1, mv.count)
    }

    fn read_move(&self, state: &Piles, text: &str) -> Result<Take, Error> {
        let piles = state.sizes.len();
        let numbers = match text.split_once(['-', '–', '−']) {
            Some((pile, count)) => number(pile).zip(number(count)),
            None => number(text).filter(|_| piles == 1).map(|count| (1, count)),
        };
        let refuse = |cause: String| Err(Error::position(cause));
        let Some((pile, count)) = numbers else {
            return refuse(format!("{} is not a move: write the pile and the count, such as 1-2", quoted(text)));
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
            Some(word) => Err(Error::position(format!("{} is a pile with a zero before it", quoted(word)))),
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
        let mut options = Options::new().with("piles", commas(&start.sizes));
        if self.counts != Nim::usual_for(start.sizes.len()).counts {
            options = options.with("take", self.take_option());
        }
        if self.misere {
            options = options.with("misere", true);
        }
        if start.to_move == Player::Second {
            options = options.with("turn", "second");
        }
        (options, String::new())
    }
}

impl Setup for Nim {
    const NAME: &'static str = "nim";
    const SWITCHES: &'static [&'static str] = &["misere"];

    fn from_options(options: &Options) -> Result<Self, Error> {
        options.allow_only(Self::NAME, &["take", "misere"])?;
        let nim = match options.get("take") {
            None => Nim::classic(),
            Some(any) if any.eq_ignore_ascii_case("any") => Nim::taking_any(),
            Some(list) => {
                let unreadable =
                    || Error::rules(format!("--take is \"any\" or numbers such as 1,2 or 1-3, not {}", quoted(list)));
                let words = list.split(|c: char| c.is_whitespace() || ",;[]()\"'`‘’“”".contains(c));
                let words = words.filter(|word| !word.is_empty());
                let ranges: Vec<RangeInclusive<u16>> =
                    words.map(counts_in).collect::<Option<_>>().ok_or_else(unreadable)?;
                let mut is_named = vec![false; 1 << u16::BITS];
                ranges.into_iter().flatten().for_each(|count| is_named[usize::from(count)] = true);
                let counts: Vec<u16> = (0..=u16::MAX).filter(|&count| is_named[usize::from(count)]).collect();
                Nim::taking(&counts).map_err(|error| error.at(Place::Option("take")))?
            }
        };
        Ok(nim.with_misere(options.switch("misere")?))
    }

    fn read_setup(options: &Options, text: &str) -> Result<(Self, Piles, Vec<String>), Error> {
        let (position, moves) = if options.get("piles").is_some() { ("", text) } else { split_start(text) };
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
