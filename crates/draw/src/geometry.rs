//! Points and rectangles in logical pixels, with y growing downwards.

use std::ops::{Add, Mul, Sub};

use nanoserde::{DeJson, SerJson};

#[derive(Clone, Copy, Debug, Default, PartialEq, SerJson, DeJson)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

pub const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    pub fn dot(self, other: Point) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub fn towards(self, other: Point, part: f32) -> Point {
        self + (other - self) * part
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Point;

    fn mul(self, factor: f32) -> Point {
        point(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, SerJson, DeJson)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

impl Rect {
    pub fn new(x: f32, y: f32, w: f32, h: f32) -> Rect {
        Rect { x, y, w: w.max(0.0), h: h.max(0.0) }
    }

    pub fn around(centre: Point, w: f32, h: f32) -> Rect {
        Rect::new(centre.x - w / 2.0, centre.y - h / 2.0, w, h)
    }

    pub fn square(centre: Point, radius: f32) -> Rect {
        Rect::around(centre, 2.0 * radius, 2.0 * radius)
    }

    pub fn right(self) -> f32 {
        self.x + self.w
    }

    pub fn bottom(self) -> f32 {
        self.y + self.h
    }

    pub fn centre(self) -> Point {
        point(self.x + self.w / 2.0, self.y + self.h / 2.0)
    }

    pub fn moved(self, shift: Point) -> Rect {
        Rect { x: self.x + shift.x, y: self.y + shift.y, ..self }
    }

    pub fn inset(self, across: f32, down: f32) -> Rect {
        Rect::new(self.x + across, self.y + down, self.w - 2.0 * across, self.h - 2.0 * down)
    }

    /// A centred part, no bigger than `w` by `h`.
    pub fn at_most(self, w: f32, h: f32) -> Rect {
        Rect::around(self.centre(), self.w.min(w), self.h.min(h))
    }

    pub fn contains(self, at: Point) -> bool {
        (self.x..self.right()).contains(&at.x) && (self.y..self.bottom()).contains(&at.y)
    }

    pub fn ellipse_contains(self, at: Point) -> bool {
        let offset = at - self.centre();
        point(2.0 * offset.x / self.w, 2.0 * offset.y / self.h).length() <= 1.0
    }

    pub fn encloses(self, other: Rect) -> bool {
        const ROUNDING: f32 = 0.01;
        let outer = self.inset(-ROUNDING, -ROUNDING);
        other.x >= outer.x && other.y >= outer.y && other.right() <= outer.right() && other.bottom() <= outer.bottom()
    }

    pub fn overlaps(self, other: Rect) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }

    /// Takes a strip off the top and returns it. The other `cut_` methods do the same for their side.
    pub fn cut_top(&mut self, height: f32) -> Rect {
        let strip = Rect::new(self.x, self.y, self.w, height.min(self.h));
        *self = Rect::new(self.x, strip.bottom(), self.w, self.h - strip.h);
        strip
    }

    pub fn cut_bottom(&mut self, height: f32) -> Rect {
        let above = self.cut_top(self.h - height);
        std::mem::replace(self, above)
    }

    pub fn cut_left(&mut self, width: f32) -> Rect {
        let strip = Rect::new(self.x, self.y, width.min(self.w), self.h);
        *self = Rect::new(strip.right(), self.y, self.w - strip.w, self.h);
        strip
    }

    pub fn cut_right(&mut self, width: f32) -> Rect {
        let before = self.cut_left(self.w - width);
        std::mem::replace(self, before)
    }

    /// `count` equal columns with a gap between them.
    pub fn columns(self, count: usize, gap: f32) -> impl Iterator<Item = Rect> {
        let step = (self.w + gap) / count as f32;
        (0..count).map(move |index| Rect::new(self.x + index as f32 * step, self.y, step - gap, self.h))
    }

    /// `count` equal rows with a gap between them.
    pub fn rows(self, count: usize, gap: f32) -> impl Iterator<Item = Rect> {
        let step = (self.h + gap) / count as f32;
        (0..count).map(move |index| Rect::new(self.x, self.y + index as f32 * step, self.w, step - gap))
    }
}
