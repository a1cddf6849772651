//! The probabilities of a chance node's branches, as people write them and programs round them.

use plytree_core::tree::numbers::{FLOAT_ERROR, Number};

use crate::notes::Notes;

pub(super) const UNMARKED_CHANCE: &str =
    "the children seem to have probabilities; if this is a chance node, write chance: before its list";
pub(super) const NAMES: [&str; 4] = ["p", "pr", "prob", "probability"];
/// People round them to two places.
const MOST_ROUNDING: f64 = 0.02;
/// The most that printing one with six places, as C's `%f` does, takes from it or adds.
const PRINTING_ERROR: f64 = 5e-7;
/// What a few steps of arithmetic on floats below 1 may lose.
const ARITHMETIC_ERROR: f64 = 4.0 * f64::EPSILON;
/// Four dice have 1,296 throws.
const LARGEST_DENOMINATOR: i32 = 1296;

pub(super) fn is_name(name: &str) -> bool {
    NAMES.iter().any(|known| name.trim().eq_ignore_ascii_case(known))
}

/// What follows `p=` or `prob=`.
fn after_name(words: &str) -> Option<&str> {
    let (name, rest) = words.split_once('=')?;
    is_name(name).then_some(rest)
}

/// Whether words have what no name and no face of a die has. Then they hold a probability, or are refused.
pub(super) fn is_meant_in(words: &str) -> bool {
    if words.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()) {
        return false;
    } else if !words.contains(char::is_numeric) {
        return after_name(words).is_some() || ["nan", "percent", "pct"].contains(&words);
    }
    let text = words.to_lowercase().replace(' ', "");
    text.contains(|c: char| matches!(c, '/' | '%' | '％' | '‰' | '⁄' | '¼'..='¾' | '⅐'..='⅞'))
        || [".", "0,"].iter().any(|sign| text.split(sign).skip(1).any(|after| after.starts_with(char::is_numeric)))
        || (text.contains("e-") && text.parse::<f64>().is_ok())
        || ["percent", "pct", "frac", "(0)"].iter().any(|sign| text.contains(sign))
        || words.split(' ').any(|word| after_name(word).is_some())
        || text.trim_start_matches('(').strip_prefix("1-").is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}

/// `0.25`, `1/4`, `25%` or `p=0.25`.
pub(super) fn read(text: &str) -> Result<Number, String> {
    Number::read_share(after_name(text).unwrap_or(text))
}

/// The one probability in words such as `heads (0.9)`, and the other words.
pub(super) fn read_among(words: &str) -> Result<(Number, String), String> {
    let refusal = match read(words) {
        Ok(share) => return Ok((share, String::new())),
        Err(refusal) => refusal,
    };
    let words = words.replace(" %", "%").replace(" = ", "=");
    let pieces = words.split([' ', '(', ')', '[', ']', ':']).map(|piece| piece.trim_matches([',', ';']));
    let (shares, others): (Vec<&str>, Vec<&str>) =
        pieces.filter(|piece| !piece.is_empty()).partition(|piece| is_meant_in(piece));
    match shares[..] {
        [share] => Ok((read(share)?, others.join(" "))),
        _ => Err(refusal),
    }
}

/// Their sum, if there are some and each has a number that is strictly between 0 and 1.
pub(super) fn sum_in<'a>(mut all: impl Iterator<Item = &'a str>) -> Option<f64> {
    let sum = all.try_fold(0.0, |sum, words| {
        let (share, _) = is_meant_in(words).then(|| read_among(words).ok())??;
        (Number::ZERO < share && share < Number::ONE).then(|| sum + share.to_f64())
    });
    sum.filter(|&sum| sum > 0.0)
}

pub(super) fn add_up<'a>(all: impl Iterator<Item = &'a str>) -> bool {
    sum_in(all).is_some_and(|sum| (sum - 1.0).abs() <= MOST_ROUNDING)
}

/// Undoes a program's rounding: `0.3333333333333333` is a third, if the others then add up with it.
/// `None` leaves them as they are, which may be wrong.
pub(super) fn unrounded(given: &[Number], notes: &mut Notes) -> Option<Vec<Number>> {
    let total = |shares: &[Number]| shares.iter().fold(Number::ZERO, |sum, &share| sum + share);
    let sum = total(given);
    let error = (sum.to_f64() - 1.0).abs();
    let is_exact = sum == Number::ONE && !given.iter().any(|share| share.is_long_decimal());
    if is_exact || error > PRINTING_ERROR * given.len() as f64 {
        return None;
    }
    let simplified = |share: &Number| share.simple_fraction(error + ARITHMETIC_ERROR, LARGEST_DENOMINATOR);
    let fractions: Option<Vec<Number>> = given.iter().map(simplified).collect();
    let fractions = fractions.filter(|fractions| total(fractions) == Number::ONE);
    if error <= FLOAT_ERROR {
        return fractions;
    }
    notes.say("Took probabilities that add up to nearly 1 as rounded.");
    fractions.or_else(|| Some(given.iter().map(|share| Number::decimal(share.to_f64() / sum.to_f64())).collect()))
}
