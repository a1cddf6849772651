//! The probabilities of a chance node's branches, as people write them and programs round them.

use plytree_core::tree::numbers::{FLOAT_ERROR, Number};

use crate::notes::Notes;

/// The most that printing one with six places, as C's `%f` does, takes from it or adds.
const PRINTING_ERROR: f64 = 5e-7;
/// What a few steps of arithmetic on floats below 1 may lose.
const ARITHMETIC_ERROR: f64 = 4.0 * f64::EPSILON;
/// Four dice have 1,296 throws.
const LARGEST_DENOMINATOR: i32 = 1296;

/// What follows `p=` or `prob=`.
fn after_name(label: &str) -> Option<&str> {
    let (name, rest) = label.split_once('=')?;
    let is_name = |known: &&str| name.trim().eq_ignore_ascii_case(known);
    ["p", "pr", "prob", "probability"].iter().any(is_name).then(|| rest.trim())
}

/// The number in `0.25`, `1/4`, `25%` or `p=0.25`, if a label is meant as a probability. It may be out of range, or
/// be miswritten: what looks like one must never pass for a name.
pub(super) fn meant_in(label: &str) -> Option<&str> {
    let text = label.trim();
    after_name(text).or_else(|| (Number::read(text).is_ok() || looks_like_one(text)).then_some(text))
}

/// A label's number, if it is strictly between 0 and 1.
pub(super) fn proper_share(label: &str) -> Option<Number> {
    Number::read_share(meant_in(label)?).ok().filter(|&share| Number::ZERO < share && share < Number::ONE)
}

/// The probability in `heads (0.9)`, and the other words.
pub(super) fn beside_name(label: &str) -> Option<(String, String)> {
    let label = label.replace("\\n", " ").replace(" %", "%");
    let words = label.split([' ', '(', ')', '[', ']', ':']).map(|word| word.trim_matches([',', ';']));
    let (shares, others): (Vec<&str>, Vec<&str>) =
        words.filter(|word| !word.is_empty()).partition(|word| proper_share(word).is_some() || looks_like_one(word));
    (!shares.is_empty()).then(|| (shares.join(" "), others.join(" ")))
}

/// Whether it is written as no face of a die and no name would be.
pub(super) fn looks_like_one(text: &str) -> bool {
    let lower = text.to_lowercase();
    let number = lower.trim_start_matches(['~', '≈', '-', '+', ' ']);
    let after_point = ["0.", "0,", "o.", ".", "1.0"].iter().find_map(|start| number.strip_prefix(start));
    let unit = number.trim_start_matches(|c: char| c.is_ascii_digit() || "., ".contains(c));
    let has_sign = text.contains(|c: char| matches!(c, '%' | '％' | '‰' | '⁄' | '¼'..='¾' | '⅐'..='⅞'));
    after_point.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        || number == "1.0"
        || ["percent", "per cent", "pct"].contains(&unit)
        || ((has_sign || after_name(text).is_some()) && text.contains(char::is_numeric))
}

/// Whether a label has a probability in a form that is not read: `Fraction(9, 10)`, `9//10`, `heads_0.9`, `1-p`.
pub(super) fn hides_one(label: &str) -> bool {
    let text = label.to_lowercase().replace(' ', "");
    let is_digit = |c: char| c.is_ascii_digit();
    let is_fraction = text.contains(is_digit) && (text.contains('/') || text.contains("frac"));
    let has_decimal = text
        .match_indices("0.")
        .any(|(at, start)| !text[..at].ends_with(is_digit) && text[at + start.len()..].starts_with(is_digit));
    let is_remainder = text.trim_start_matches('(').strip_prefix("1-").is_some_and(|rest| !rest.starts_with(is_digit));
    // No die has a face of 0.
    is_fraction || has_decimal || is_remainder || text.ends_with("(0)") || text == "nan"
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
