//! Nim as a list of piles, however it is punctuated. After `--piles` the text is a list of moves.

use crate::error::quoted;
use crate::games::Nim;
use crate::games::nim::Piles;
use crate::import::text::{list_items, take_turn_phrase};
use crate::notation::{Lenient, read_player};
use crate::{Error, Notation, Options, Player};

pub(super) const LABELS: [&str; 2] = ["piles", "heaps"];

pub(super) fn rules_in_title(title: &str) -> Vec<&'static str> {
    let is_misere = title.replace('è', "e").contains("misere");
    let counts_takes = title.contains("take") && title.contains(|c: char| c.is_ascii_digit());
    [is_misere.then_some("misere"), counts_takes.then_some("take")].into_iter().flatten().collect()
}

impl Lenient for Nim {
    fn import_position(&self, text: &str) -> Result<Piles, Error> {
        let (text, stated) = take_turn_phrase(text);
        if text.matches(['[', '(']).count() > 1 {
            return Err(Error::position("the piles are one list, such as 3,4,5, with no lists inside it"));
        }
        // A diagram draws each pile after its size.
        let mut words: Vec<&str> = list_items(&text).filter(|word| !word.chars().all(|c| c == '|')).collect();
        if let [joined] = words[..]
            && joined.matches('-').count() > 1
        {
            words = joined.split('-').collect();
        }
        if let Some(group) = words.iter().skip(1).find(|word| word.len() == 3 && word.starts_with('0')) {
            return Err(Error::position(format!(
                "{} could be a pile or the end of a number; write 1000 with no comma",
                quoted(group)
            )));
        }
        words.extend(stated.as_deref());
        let to_move = words.last().and_then(|word| read_player(self.players(), word));
        words.truncate(words.len() - usize::from(to_move.is_some()));
        self.piles_of(&words, to_move.unwrap_or(Player::First))
    }

    fn import_setup(options: &Options, text: &str) -> Result<(Self, Piles, Vec<String>), Error> {
        let (position, moves) = if options.get("piles").is_some() { ("", text) } else { (text, "") };
        let (nim, start) = Nim::set_up(options, position, Nim::import_position)?;
        Ok((nim, start, list_items(moves).map(str::to_owned).collect()))
    }
}
