//! Arithmetic that is exact for as long as its result fits a fraction.

use std::ops::{Add, Div, Mul, Neg, Sub};

use super::{Form, Number};

impl Neg for Number {
    type Output = Number;

    fn neg(self) -> Number {
        Number::of(match self.form() {
            Form::Fraction(above, below) => Form::Fraction(-above, below),
            Form::Float(value) => Form::Float(-value),
            Form::Rounded(value) => Form::Rounded(-value),
        })
    }
}

impl Add for Number {
    type Output = Number;

    fn add(self, other: Number) -> Number {
        match (self.parts(), other.parts()) {
            (Some((a, b)), Some((c, d))) => Number::fraction(a * d + c * b, b * d),
            _ => Number::rounded(self.to_f64() + other.to_f64()),
        }
    }
}

impl Sub for Number {
    type Output = Number;

    fn sub(self, other: Number) -> Number {
        self + -other
    }
}

impl Mul for Number {
    type Output = Number;

    fn mul(self, other: Number) -> Number {
        match (self.parts(), other.parts()) {
            (Some((a, b)), Some((c, d))) => Number::fraction(a * c, b * d),
            _ => Number::rounded(self.to_f64() * other.to_f64()),
        }
    }
}

impl Div for Number {
    type Output = Number;

    fn div(self, other: Number) -> Number {
        match (self.parts(), other.parts()) {
            (Some((a, b)), Some((c, d))) if c != 0 => Number::fraction(a * d, b * c),
            _ => Number::rounded(self.to_f64() / other.to_f64()),
        }
    }
}

impl crate::search::walk::Worth for Number {
    const EVERYTHING: (Number, Number) = (Number::NEG_INFINITY, Number::INFINITY);

    fn for_parent(self) -> Number {
        -self
    }
}
