//! The numbers on a tree's leaves: decimals and the two infinities.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

use nanoserde::{SerJson, SerJsonState};

use crate::error::quoted;

/// More would be rounded, and two different numbers could then tie.
const MOST_DIGITS: usize = 15;

/// Never NaN, and never −0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number(f64);

impl Number {
    pub const INFINITY: Number = Number(f64::INFINITY);
    pub const NEG_INFINITY: Number = Number(f64::NEG_INFINITY);

    pub fn read(text: &str) -> Result<Number, String> {
        let plain = text.trim().replace(['−', '–'], "-").replace('∞', "inf");
        let value = plain.parse::<f64>().ok().filter(|value| !value.is_nan());
        let value = value.ok_or_else(|| format!("{} is not a number", quoted(text)))?;
        let digits = plain.split(['e', 'E']).next().unwrap_or_default().replace(|c: char| !c.is_ascii_digit(), "");
        match digits.trim_matches('0').len() {
            count if count > MOST_DIGITS => Err(format!("{} has more than {MOST_DIGITS} digits", quoted(text))),
            1.. if !value.is_normal() => Err(format!("{} is too large or too small", quoted(text))),
            _ => Ok(Number(value + 0.0)),
        }
    }

    /// As it is typed.
    pub fn plain(self) -> String {
        let is_long = self.0.is_normal() && !(1e-6..1e15).contains(&self.0.abs());
        if is_long { format!("{:e}", self.0) } else { self.0.to_string() }
    }

    pub fn is_finite(self) -> bool {
        self.0.is_finite()
    }
}

impl From<i32> for Number {
    fn from(whole: i32) -> Number {
        Number(whole.into())
    }
}

impl Neg for Number {
    type Output = Number;

    fn neg(self) -> Number {
        Number(0.0 - self.0)
    }
}

impl Eq for Number {}

impl Ord for Number {
    fn cmp(&self, other: &Number) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Number) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// As it is printed: `−4`, `+∞`.
impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.plain().replace("-inf", "-∞").replace("inf", "+∞").replace('-', "−"))
    }
}

impl SerJson for Number {
    fn ser_json(&self, depth: usize, state: &mut SerJsonState) {
        if self.is_finite() { state.out.push_str(&self.plain()) } else { self.plain().ser_json(depth, state) }
    }
}
