//! The numbers on a tree: decimals, fractions and the two infinities.

mod arithmetic;

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::ops::Rem;

use nanoserde::{SerJson, SerJsonState};

use crate::error::quoted;

/// A float holds any decimal of so many digits. A longer one could be rounded, and then tie with another.
const MOST_DIGITS: usize = 15;
/// A longer fraction is printed as a rounded decimal.
const LONGEST_FRACTION: usize = 7;
/// A decimal of up to six places, below [`SHORT_LIMIT`], has at most [`MOST_DIGITS`]. So arithmetic finds its digits.
const SHORT_SCALE: i64 = 1_000_000;
const SHORT_LIMIT: f64 = 1e9;
/// In bytes, with an exponent.
const LONGEST_FLOAT: usize = 24;

/// Never NaN, and never −0.
#[derive(Clone, Copy)]
pub struct Number {
    /// A [`Form`] in two words, not three: a fraction's parts, or else a float's bits over 0, or over −1 if it is rounded.
    above: i64,
    below: i64,
}

#[derive(Clone, Copy)]
enum Form {
    /// In its lowest terms, over a positive number.
    Fraction { above: i64, below: i64 },
    /// An infinity, or a decimal that no such fraction holds.
    Float(f64),
    /// The result of arithmetic that outgrew a fraction.
    Rounded(f64),
}

/// A fraction's parts, with room to multiply them.
#[derive(Clone, Copy, PartialEq)]
struct Wide {
    above: i128,
    below: i128,
}

fn greatest_divisor(one: i128, other: i128) -> i128 {
    fn euclid<T: Copy + Default + PartialEq + Rem<Output = T>>(mut one: T, mut other: T) -> T {
        while other != T::default() {
            let remainder = one % other;
            one = other;
            other = remainder;
        }
        one
    }
    // A processor divides 64 bits in one instruction.
    match (u64::try_from(one.abs()), u64::try_from(other.abs())) {
        (Ok(one), Ok(other)) => euclid(one, other).into(),
        _ => euclid(one, other).abs(),
    }
}

/// Of a decimal, without the zeros at its ends.
fn digits(text: &str) -> String {
    let mantissa = text.split(['e', 'E']).next().unwrap_or_default();
    let mut digits = mantissa.trim_matches(|c: char| !matches!(c, '1'..='9')).to_owned();
    digits.retain(|c| c.is_ascii_digit());
    digits
}

/// Whether a program prints the float with these digits, either as briefly as it can or to that many places.
fn is_printed_as(value: f64, given: &str) -> bool {
    digits(&format!("{value:e}")) == given || digits(&format!("{value:.*e}", given.len() - 1)) == given
}

/// Rounded once. To make floats of the two parts first would round three times.
#[inline]
fn nearest_float(above: i64, below: i64) -> f64 {
    const EXACT: u64 = 1 << f64::MANTISSA_DIGITS;
    if above.unsigned_abs() <= EXACT && below.unsigned_abs() <= EXACT {
        return above as f64 / below as f64;
    }
    let size = u128::from(above.unsigned_abs());
    let divisor = u128::from(below.unsigned_abs());
    let shift = size.leading_zeros();
    let scaled = size << shift;
    // The lowest bit stands for the remainder, so that it breaks a tie.
    let quotient = (scaled / divisor) | u128::from(scaled % divisor != 0);
    (quotient as f64 / (1u128 << shift) as f64).copysign(above as f64)
}

impl Number {
    pub const INFINITY: Number = Number::of(Form::Float(f64::INFINITY));
    pub const NEG_INFINITY: Number = Number::of(Form::Float(f64::NEG_INFINITY));
    pub const ZERO: Number = Number::whole(0);
    pub const ONE: Number = Number::whole(1);

    const fn of(form: Form) -> Number {
        match form {
            Form::Fraction { above, below } => Number { above, below },
            Form::Float(value) => Number { above: value.to_bits() as i64, below: 0 },
            Form::Rounded(value) => Number { above: value.to_bits() as i64, below: -1 },
        }
    }

    #[inline]
    fn form(self) -> Form {
        match self.below {
            1.. => Form::Fraction { above: self.above, below: self.below },
            0 => Form::Float(f64::from_bits(self.above as u64)),
            _ => Form::Rounded(f64::from_bits(self.above as u64)),
        }
    }

    const fn whole(number: i64) -> Number {
        Number::of(Form::Fraction { above: number, below: 1 })
    }

    /// A whole number that is written with all its digits and no exponent, as most are.
    #[inline]
    fn small_whole(self) -> Option<i64> {
        (self.below == 1 && self.above.abs() < 1 << 40).then_some(self.above)
    }

    /// `below` is not 0.
    fn fraction(above: i128, below: i128) -> Number {
        let divisor = greatest_divisor(above, below) * below.signum();
        let narrow = |part: i128| i64::try_from(part / divisor).ok().filter(|&part| part != i64::MIN);
        match (narrow(above), narrow(below)) {
            (Some(above), Some(below)) => Number::of(Form::Fraction { above, below }),
            _ => Number::rounded(above as f64 / below as f64),
        }
    }

    /// `digits` with so many decimal places. A power of ten has only the factors 2 and 5, so no common divisor is sought.
    fn of_digits(digits: i64, places: u32) -> Option<Number> {
        let twos = digits.trailing_zeros().min(places);
        let mut above = digits >> twos;
        let mut below = 10i64.checked_pow(places)? >> twos;
        while above % 5 == 0 && below % 5 == 0 {
            above /= 5;
            below /= 5;
        }
        Some(Number::of(Form::Fraction { above, below }))
    }

    /// Zero times infinity is zero, as a branch that is never taken adds nothing.
    fn rounded(value: f64) -> Number {
        match value {
            _ if value == 0.0 || value.is_nan() => Number::ZERO,
            _ if value.is_finite() => Number::of(Form::Rounded(value)),
            _ => Number::of(Form::Float(value)),
        }
    }

    /// The shortest decimal that rounds to `value`.
    pub fn decimal(value: f64) -> Number {
        if value.fract() == 0.0 && value.abs() < 1e15 {
            return Number::whole(value as i64);
        }
        let exact = || {
            let scaled = (value * SHORT_SCALE as f64).round();
            if value.abs() < SHORT_LIMIT && scaled / SHORT_SCALE as f64 == value {
                return Number::of_digits(scaled as i64, SHORT_SCALE.ilog10());
            }
            let mut text = String::with_capacity(LONGEST_FLOAT);
            write!(text, "{value:e}").ok()?;
            let (mantissa, exponent) = text.split_once('e')?;
            let (whole, tail) = mantissa.split_once('.').unwrap_or((mantissa, ""));
            let exponent = exponent.parse::<i32>().ok()? - tail.len() as i32;
            let append = |digits: i64, digit: u8| 10 * digits + i64::from(digit - b'0');
            let size = tail.bytes().fold(whole.parse::<i64>().ok()?.abs(), append);
            let digits = if value < 0.0 { -size } else { size };
            if exponent < 0 {
                return Number::of_digits(digits, exponent.unsigned_abs());
            }
            10i64.checked_pow(exponent.unsigned_abs())?.checked_mul(digits).map(Number::whole)
        };
        exact().unwrap_or(Number::of(Form::Float(value)))
    }

    /// `value` to so many decimal places.
    pub fn to_places(value: f64, places: i32) -> Number {
        let scale = 10f64.powi(places);
        Number::decimal(if value.abs() * scale < 1e15 { (value * scale).round() / scale } else { value })
    }

    pub fn read(text: &str) -> Result<Number, String> {
        let mut plain = Cow::Borrowed(text.trim());
        if !plain.is_ascii() {
            plain = plain.replace(['−', '–'], "-").replace('∞', "inf").into();
        }
        let refusal = || format!("{} is not a number", quoted(text));
        if let Some((above, below)) = plain.split_once('/') {
            let above: i64 = above.trim().parse().map_err(|_| refusal())?;
            let below = below.trim().parse::<i64>().ok().filter(|&below| below > 0).ok_or_else(refusal)?;
            return Ok(Number::fraction(above.into(), below.into()));
        }
        let value = plain.parse::<f64>().ok().filter(|value| !value.is_nan()).ok_or_else(refusal)?;
        if value.is_normal() && plain.len() <= MOST_DIGITS {
            return Ok(Number::decimal(value));
        }
        let given = digits(&plain);
        if !given.is_empty() && !value.is_normal() {
            Err(format!("{} is too large or too small", quoted(text)))
        } else if given.len() > MOST_DIGITS && !is_printed_as(value, &given) {
            Err(format!("{} has more digits than a float holds", quoted(text)))
        } else {
            Ok(Number::decimal(value))
        }
    }

    /// Whether it has so many digits that a program's arithmetic must have rounded it.
    pub fn is_long_decimal(self) -> bool {
        self.is_decimal() && digits(&self.nearest_decimal()).len() > MOST_DIGITS
    }

    /// The fraction of the least denominator, up to `most_below`, that is within `error` of it.
    pub fn simple_fraction(self, error: f64, most_below: i32) -> Option<Number> {
        let value = self.to_f64();
        let over = |below: i32| {
            let above = (value * f64::from(below)).round();
            let is_near = (above / f64::from(below) - value).abs() <= error && (above != 0.0 || value == 0.0);
            is_near.then(|| Number::fraction(above as i128, below.into()))
        };
        (1..=most_below).find_map(over)
    }

    /// A value for each player: `1,2,6` or `(1, 2, 6)`.
    pub fn read_several(text: &str) -> Result<Vec<Number>, String> {
        text.split([',', ';', ' ', '(', ')']).filter(|part| !part.is_empty()).map(Number::read).collect()
    }

    /// A number, or a percentage.
    pub fn read_share(text: &str) -> Result<Number, String> {
        let percentage = text.trim().strip_suffix('%');
        let digits = percentage.unwrap_or(text);
        let whole = if percentage.is_some() { 100 } else { 1 };
        // Division marks a long float as rounded, yet this one is as it was given.
        let as_given = |share: Number| if share.is_rounded() { Number::decimal(share.to_f64()) } else { share };
        let share = Number::read(digits).map(|number| as_given(number / whole.into()));
        share.map_err(|_| format!("{} is no probability, such as 0.25, 1/4 or 25%", quoted(text)))
    }

    pub fn check_probability(self) -> Result<Number, String> {
        let is_one = (Number::ZERO..=Number::ONE).contains(&self);
        if is_one { Ok(self) } else { Err(format!("a probability is from 0 to 1, and not {self}")) }
    }

    #[inline]
    pub fn to_f64(self) -> f64 {
        match self.form() {
            Form::Fraction { above, below } => nearest_float(above, below),
            Form::Float(value) | Form::Rounded(value) => value,
        }
    }

    fn nearest_decimal(self) -> String {
        let mut text = String::new();
        _ = self.write_nearest_decimal(&mut text);
        text
    }

    fn write_nearest_decimal(self, out: &mut impl Write) -> fmt::Result {
        if let Some(whole) = self.small_whole() {
            return out.write_str(itoa::Buffer::new().format(whole));
        }
        let value = self.to_f64();
        let has_exponent = value.is_normal() && !(1e-6..1e15).contains(&value.abs());
        if has_exponent { write!(out, "{value:e}") } else { write!(out, "{value}") }
    }

    /// Whether it can be typed with no fraction bar.
    #[inline]
    pub fn is_decimal(self) -> bool {
        match self.form() {
            _ if self.small_whole().is_some() => true,
            Form::Fraction { .. } => Number::decimal(self.to_f64()).parts() == self.parts(),
            _ => !self.is_rounded(),
        }
    }

    pub fn is_rounded(self) -> bool {
        matches!(self.form(), Form::Rounded(_))
    }

    /// Whether it is printed after a ≈.
    pub fn is_shown_rounded(self) -> bool {
        self.needs_rounding(&self.plain())
    }

    fn needs_rounding(self, plain: &str) -> bool {
        self.is_rounded() || (plain.trim_start_matches('-').len() > LONGEST_FRACTION && !self.is_decimal())
    }

    /// As it is typed.
    pub fn plain(self) -> String {
        let mut text = String::new();
        _ = self.write_plain(&mut text);
        text
    }

    pub(super) fn write_plain(self, out: &mut impl Write) -> fmt::Result {
        match self.form() {
            Form::Fraction { above, below } if !self.is_decimal() => write!(out, "{above}/{below}"),
            _ => self.write_nearest_decimal(out),
        }
    }

    #[inline]
    pub fn is_finite(self) -> bool {
        match self.form() {
            Form::Fraction { .. } => true,
            Form::Float(value) | Form::Rounded(value) => value.is_finite(),
        }
    }

    /// Whether it is `exact`, or that to two or more decimal places.
    pub fn is_rounding_of(self, exact: Number) -> bool {
        let is_near = |places: u32| {
            let scale = Number::whole(10i64.pow(places));
            let half = Number::fraction(1, 2);
            (self * scale).to_f64().fract() == 0.0 && (-half..=half).contains(&((self - exact) * scale))
        };
        self.to_f64() == exact.to_f64() || (exact.is_finite() && (2..MOST_DIGITS as u32).any(is_near))
    }

    #[inline]
    fn parts(self) -> Option<Wide> {
        if let Form::Fraction { above, below } = self.form() {
            Some(Wide { above: above.into(), below: below.into() })
        } else {
            None
        }
    }
}

impl From<i32> for Number {
    fn from(whole: i32) -> Number {
        Number::whole(whole.into())
    }
}

impl PartialEq for Number {
    #[inline]
    fn eq(&self, other: &Number) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

fn compare(one: Number, other: Number) -> Ordering {
    match (one.parts(), other.parts()) {
        (Some(left), Some(right)) => (left.above * right.below).cmp(&(right.above * left.below)),
        _ => one.to_f64().total_cmp(&other.to_f64()),
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Number) -> Ordering {
        if self.below == 1 && other.below == 1 { self.above.cmp(&other.above) } else { compare(*self, *other) }
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Number) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// As it is printed: `−4`, `7/3`, `+∞`, and `≈0.265` for a long fraction.
impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(whole) = self.small_whole() {
            if whole < 0 {
                formatter.write_str("−")?;
            }
            return formatter.write_str(itoa::Buffer::new().format(whole.unsigned_abs()));
        } else if !self.is_finite() {
            return formatter.write_str(if *self < Number::ZERO { "−∞" } else { "+∞" });
        }
        let mut text = self.plain();
        if self.needs_rounding(&text) {
            let four_digits = format!("{:.3e}", self.to_f64()).parse().map_or(*self, Number::decimal);
            text = format!("≈{}", four_digits.nearest_decimal());
        }
        // Rounding the largest floats makes an infinity.
        if text.ends_with("inf") {
            text = text.replace("-inf", "-∞").replace("inf", "+∞");
        }
        formatter.write_str(&text.replace('-', "−"))
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.plain())
    }
}

impl SerJson for Number {
    fn ser_json(&self, _depth: usize, state: &mut SerJsonState) {
        if self.is_finite() {
            _ = self.write_nearest_decimal(&mut state.out);
        } else {
            state.label(if *self < Number::ZERO { "-inf" } else { "inf" });
        }
    }
}
