//! What is known of a game whatever its rules: its names, its flags and its place in the menu.

use plytree_core::Options;
use plytree_core::notation::{Flag, Rule};
use rand::rngs::StdRng;

pub struct GameInfo {
    pub title: &'static str,
    /// The title inside a sentence.
    pub in_sentence: &'static str,
    /// What else it may be called, beside [`Setup::NAME`](plytree_core::Setup::NAME).
    pub aliases: &'static [&'static str],
    /// For the menu's picture. A game that only a file can bring has none, and no place in the menu.
    pub sample: Option<Sample>,
    /// Its rules on the command line.
    pub flags: &'static [Flag],
    /// Its rules in the menu.
    pub rules_form: Option<RulesForm>,
    /// Adds what a new game leaves to chance.
    pub deal: fn(Options, &mut StdRng) -> Options,
    /// Adds a start with enough in it for puzzles.
    pub for_puzzles: fn(Options) -> Options,
    /// Its rules are a whole file, which is too long to type or to show.
    pub rules_come_from_file: bool,
    /// Whether a text that names no game has a form that only this one is written in.
    pub claims: fn(&str) -> bool,
    /// Its games can be written in SGF.
    pub has_sgf: bool,
    /// The players have no marks to go by, so a lone human is "you" in values too.
    pub is_personal: bool,
    /// Its moves fill cells, on which a reason can be shown.
    pub has_cells: bool,
    /// What a sentence puts before moves that are bare numbers.
    pub before_moves: &'static str,
}

impl GameInfo {
    /// For a game whose players are `first` and `second`, and which has no rules to choose.
    pub const fn titled(title: &'static str) -> GameInfo {
        GameInfo {
            title,
            in_sentence: title,
            aliases: &[],
            sample: None,
            flags: &[],
            rules_form: None,
            deal: |options, _| options,
            for_puzzles: |options| options,
            rules_come_from_file: false,
            claims: |_| false,
            has_sgf: false,
            is_personal: true,
            has_cells: false,
            before_moves: "",
        }
    }
}

/// A line of play under the usual rules, as a link has it.
pub struct Sample {
    pub start: &'static str,
    pub moves: &'static str,
}

pub struct RulesForm {
    /// The label and the key of the menu's button.
    pub button: (&'static str, char),
    pub numbers: NumbersForm,
    /// The rules that the numbers and the picks give, or `None` if they are not allowed.
    pub of_numbers: fn(NumbersChoice) -> Option<Options>,
}

impl RulesForm {
    /// `None` for a choice that is not allowed.
    pub fn options(&self, choice: NumbersChoice) -> Option<Options> {
        let mut options = (self.of_numbers)(choice)?;
        for (place, switch) in self.numbers.switches.iter().enumerate() {
            if choice.is_on(place) {
                options = switch.rule.set(options, &true);
            }
        }
        Some(options)
    }
}

/// A rule's button in a dialog.
#[derive(Clone, Copy)]
pub struct Switch {
    pub rule: Rule<bool>,
    pub label: &'static str,
    pub key: char,
}

/// Up to three numbers to turn up and down, and perhaps switches and a row of picks.
#[derive(Clone, Copy)]
pub struct NumbersForm {
    pub names: &'static [&'static str],
    /// Those beyond the names are not used.
    pub numbers: [u16; 3],
    /// What the buttons add to a number, or take from it.
    pub step: i16,
    pub switches: &'static [Switch],
    /// The row's name, and each pick's label.
    pub picks: Option<(&'static str, &'static [&'static str])>,
}

impl NumbersForm {
    pub const fn new(names: &'static [&'static str], numbers: [u16; 3]) -> NumbersForm {
        NumbersForm { names, numbers, step: 1, switches: &[], picks: None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NumbersChoice {
    pub numbers: [u16; 3],
    /// A bit for each switch.
    pub switched: u32,
    /// A bit for each pick but the first, which stands for none of them.
    pub picked: u32,
}

impl NumbersChoice {
    pub fn is_on(self, switch: usize) -> bool {
        self.switched >> switch & 1 != 0
    }
}
