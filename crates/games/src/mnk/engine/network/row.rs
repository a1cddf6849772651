//! The network's one kind of vector, on the processor's vector instructions.

use std::ops::{Add, AddAssign, Mul};

use bytemuck::{cast, cast_ref};
use wide::{f32x4, i16x32};

pub const LANES: usize = 32;

/// Where it holds features, the first half is one player's view of them, and the second the other's.
#[derive(Clone, Copy, Default)]
pub struct Row([f32x4; LANES / 4]);

impl Row {
    pub fn new(numbers: [f32; LANES]) -> Row {
        Row(cast(numbers))
    }

    #[inline(always)]
    pub fn numbers(&self) -> &[f32; LANES] {
        cast_ref(&self.0)
    }

    #[inline(always)]
    pub fn numbers_mut(&mut self) -> &mut [f32; LANES] {
        bytemuck::cast_mut(&mut self.0)
    }

    /// It is spelled out, since a build for size would keep a loop.
    #[inline(always)]
    pub fn zip(self, other: Row, each: impl Fn(f32x4, f32x4) -> f32x4) -> Row {
        let Row([a, b, c, d, e, f, g, h]) = self;
        let Row([s, t, u, v, w, x, y, z]) = other;
        Row([each(a, s), each(b, t), each(c, u), each(d, v), each(e, w), each(f, x), each(g, y), each(h, z)])
    }

    /// With the two views exchanged.
    #[inline(always)]
    pub fn flipped(self) -> Row {
        let Row([a, b, c, d, e, f, g, h]) = self;
        Row([e, f, g, h, a, b, c, d])
    }

    #[inline(always)]
    pub fn rectified(self) -> Row {
        self.zip(Row::default(), f32x4::fast_max)
    }

    /// The order of the additions is fixed, so every machine gets the same result.
    #[inline(always)]
    pub fn dot(self, other: Row) -> f32 {
        let Row([a, b, c, d, e, f, g, h]) = self.zip(other, Mul::mul);
        let [w, x, y, z] = (((a + b) + (c + d)) + ((e + f) + (g + h))).to_array();
        (w + x) + (y + z)
    }

    /// In so many parts of one.
    pub fn rounded(self, parts: f32) -> i16x32 {
        let whole = (self * parts).0.map(f32x4::fast_round_int);
        i16x32::from_array(cast::<_, [i32; LANES]>(whole).map(|number| number as i16))
    }
}

impl Add for Row {
    type Output = Row;

    #[inline(always)]
    fn add(self, other: Row) -> Row {
        self.zip(other, Add::add)
    }
}

impl AddAssign for Row {
    #[inline(always)]
    fn add_assign(&mut self, other: Row) {
        *self = *self + other;
    }
}

impl Mul<f32> for Row {
    type Output = Row;

    #[inline(always)]
    fn mul(self, factor: f32) -> Row {
        self.zip(Row([f32x4::splat(factor); LANES / 4]), Mul::mul)
    }
}
