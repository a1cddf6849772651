//! A leaf's number as programs and exercise sheets write it.

use plytree_core::error::quoted;
use plytree_core::tree::numbers::Number;

const INFINITIES: [&str; 4] = ["inf", "infinity", "infty", "positive_infinity"];
const NEGATIVE_INFINITIES: [&str; 3] = ["negative_infinity", "neg_infinity", "ninf"];

#[inline]
pub(super) fn read(text: &str) -> Result<Number, String> {
    if text.len() == 3 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("{text} could be a leaf or the end of a number; write 1000 with no comma"));
    }
    match text.parse::<i32>() {
        Ok(whole) => Ok(whole.into()),
        Err(_) => read_any(text),
    }
}

fn read_any(text: &str) -> Result<Number, String> {
    let refusal = match Number::read(text) {
        Ok(number) => return Ok(number),
        Err(refusal) => refusal,
    };
    // `math.inf`, `f64::INFINITY`, or `-float('inf')`.
    let unsigned = text.trim_start_matches(['-', '+']);
    let inside = unsigned.split_once('(').map_or(unsigned, |(_, inside)| inside.trim_matches([')', '"', '\'', ' ']));
    let last = inside.rsplit(['.', ':']).next().unwrap_or_default();
    let is_among = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(last));
    let infinity = is_among(&INFINITIES).then_some("inf").or(is_among(&NEGATIVE_INFINITIES).then_some("-inf"));
    let is_cast = unsigned.split_once('(').is_none_or(|(name, _)| is_number_type(name));
    let number = Number::read(infinity.unwrap_or(inside)).ok().filter(|_| is_cast && text.len() <= unsigned.len() + 1);
    match number {
        Some(number) => Ok(if text.starts_with('-') { -number } else { number }),
        None if text.is_empty() => Err(format!("expected a number or [, not {}", quoted(","))),
        None => Err(refusal),
    }
}

/// It may still be refused, as too long or too large.
pub(super) fn is_number(text: &str) -> bool {
    let could_be_one = text.contains(|c: char| c.is_ascii_digit() || "∞fF".contains(c));
    text.parse::<f64>().is_ok() || (could_be_one && read(text).is_ok())
}

/// `float`, or `np.int64`.
pub(super) fn is_number_type(name: &str) -> bool {
    let name = name.trim_start_matches(['-', '+']).rsplit('.').next().unwrap_or_default();
    ["float", "int"].contains(&name.trim_end_matches(char::is_numeric))
}
