//! Arithmetic that is exact for as long as its result fits a fraction.

use std::ops::{Add, Div, Mul, Neg, Sub};

use super::{Form, Number};

impl Neg for Number {
    type Output = Number;

    fn neg(self) -> Number {
        Number::of(match self.form() {
            Form::Fraction { above, below } => Form::Fraction { above: -above, below },
            Form::Float(value) => Form::Float(-value),
            Form::Rounded(value) => Form::Rounded(-value),
        })
    }
}

impl Add for Number {
    type Output = Number;

    fn add(self, other: Number) -> Number {
        match (self.parts(), other.parts()) {
            (Some(left), Some(right)) => {
                Number::fraction(left.above * right.below + right.above * left.below, left.below * right.below)
            }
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
            (Some(left), Some(right)) => Number::fraction(left.above * right.above, left.below * right.below),
            _ => Number::rounded(self.to_f64() * other.to_f64()),
        }
    }
}

impl Div for Number {
    type Output = Number;

    fn div(self, other: Number) -> Number {
        match (self.parts(), other.parts()) {
            (Some(left), Some(right)) if right.above != 0 => {
                Number::fraction(left.above * right.below, left.below * right.above)
            }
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
