//! The rules of Nim, each declared once.

use std::ops::RangeInclusive;

use plytree_core::notation::{Rule, RuleValue};

use super::MOST_STONES;

/// Its value is a position, which only the rules can read.
pub const PILES: Rule<String> =
    Rule::with_value("piles", "3,4,5", "the piles to start from; POSITION is then moves").giving_start();
pub const TAKE: Rule<Takes> =
    Rule::with_value("take", "1,2|any", "what a turn may take [default: 1,2 for one pile, any for several]");
pub const MISERE: Rule<bool> = Rule::switch("misere", "whoever cannot move wins");

/// How many stones a turn may take.
#[derive(Clone, Debug, PartialEq)]
pub enum Takes {
    Any,
    OneOf(Vec<u16>),
}

impl RuleValue for Takes {
    const EXPECTED: &'static str = "\"any\" or numbers such as 1,2 or 1-3";

    fn read(text: &str) -> Option<Takes> {
        if text.eq_ignore_ascii_case("any") {
            return Some(Takes::Any);
        }
        // Ranges may overlap, and there may be thousands of them.
        let mut is_named = vec![false; 1 << u16::BITS];
        let words = text.split(|c: char| c.is_whitespace() || ",;[]()\"'`‘’“”".contains(c));
        for word in words.filter(|word| !word.is_empty()) {
            for count in counts_in(word)? {
                is_named[usize::from(count)] = true;
            }
        }
        Some(Takes::OneOf((0..=u16::MAX).filter(|&count| is_named[usize::from(count)]).collect()))
    }

    fn write(&self) -> String {
        match self {
            Takes::Any => "any".to_owned(),
            Takes::OneOf(counts) => commas(counts),
        }
    }
}

/// `3`, or `1-3` for each count from one to the other. A range ends with its first count that is too big.
fn counts_in(word: &str) -> Option<RangeInclusive<u16>> {
    let (least, most) = word.split_once(['-', '–']).unwrap_or((word, word));
    let least = number(least)?;
    let most = number(most).filter(|&most| most >= least)?;
    Some(least..=most.min(MOST_STONES + 1).max(least))
}

pub(super) fn commas(numbers: &[u16]) -> String {
    numbers.iter().map(u16::to_string).collect::<Vec<String>>().join(",")
}

/// Reads a whole number. One too big for any pile stays too big.
pub(super) fn number(word: &str) -> Option<u16> {
    (!word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())).then(|| word.parse().unwrap_or(u16::MAX))
}
