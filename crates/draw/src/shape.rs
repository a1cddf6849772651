//! What is painted, on the screen or into a file.

use nanoserde::{DeJson, SerJson};

use super::font::CAP_HEIGHT;
use super::{Color, Point, Rect, Style};

#[derive(Clone, Copy, Debug, Default, PartialEq, SerJson, DeJson)]
pub struct Paint {
    pub fill: Option<Color>,
    pub rim: Option<Rim>,
}

/// It lies inside the shape's edge.
#[derive(Clone, Copy, Debug, PartialEq, SerJson, DeJson)]
pub struct Rim {
    pub width: f32,
    pub color: Color,
}

impl Paint {
    pub fn fill(color: Color) -> Paint {
        Paint { fill: Some(color), rim: None }
    }

    pub fn rim(width: f32, color: Color) -> Paint {
        Paint::default().with_rim(width, color)
    }

    /// Where the middle of its rim runs, round a shape that fills `area`.
    pub fn stroked(self, area: Rect) -> Rect {
        self.rim.map_or(area, |Rim { width, .. }| area.inset(width / 2.0, width / 2.0))
    }

    pub fn with_rim(self, width: f32, color: Color) -> Paint {
        Paint { rim: Some(Rim { width, color }), ..self }
    }
}

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct Text {
    pub text: String,
    pub style: Style,
    /// As wide as the text and as high as its font size, with capitals centred in it.
    pub bounds: Rect,
}

impl Text {
    pub fn baseline(&self) -> f32 {
        self.bounds.centre().y + self.style.size * CAP_HEIGHT / 2.0
    }
}

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub enum Shape {
    /// A rectangle with round corners.
    Box {
        area: Rect,
        radius: f32,
        paint: Paint,
    },
    Ellipse {
        area: Rect,
        paint: Paint,
    },
    /// Its corners go clockwise, and its rim lies astride its edge.
    Triangle {
        corners: [Point; 3],
        paint: Paint,
    },
    /// A straight stroke with round ends.
    Line {
        from: Point,
        to: Point,
        width: f32,
        color: Color,
    },
    /// A stroke that leaves one point downwards and arrives downwards at the other.
    Branch {
        from: Point,
        to: Point,
        width: f32,
        color: Color,
    },
    Text(Text),
    /// Confines the shapes after it.
    Clip(Option<Rect>),
}

impl Shape {
    pub fn moved(&self, shift: Point) -> Shape {
        match self.clone() {
            Shape::Box { area, radius, paint } => Shape::Box { area: area.moved(shift), radius, paint },
            Shape::Ellipse { area, paint } => Shape::Ellipse { area: area.moved(shift), paint },
            Shape::Triangle { corners, paint } => {
                Shape::Triangle { corners: corners.map(|corner| corner + shift), paint }
            }
            Shape::Line { from, to, width, color } => Shape::Line { from: from + shift, to: to + shift, width, color },
            Shape::Branch { from, to, width, color } => {
                Shape::Branch { from: from + shift, to: to + shift, width, color }
            }
            Shape::Text(text) => Shape::Text(Text { bounds: text.bounds.moved(shift), ..text }),
            Shape::Clip(clip) => Shape::Clip(clip.map(|area| area.moved(shift))),
        }
    }

    /// Smaller by `factor`, and then moved. Text would be too small to read, and is left out.
    pub fn shrunk(&self, factor: f32, shift: Point) -> Option<Shape> {
        let at = |at: Point| at * factor + shift;
        let small = |area: Rect| Rect::around(at(area.centre()), area.w * factor, area.h * factor);
        let narrow = |width: f32| (width * factor).max(1.0);
        let thin = |paint: Paint| Paint {
            rim: paint.rim.map(|Rim { width, color }| Rim { width: narrow(width), color }),
            ..paint
        };
        Some(match *self {
            Shape::Box { area, radius, paint } => {
                Shape::Box { area: small(area), radius: radius * factor, paint: thin(paint) }
            }
            Shape::Ellipse { area, paint } => Shape::Ellipse { area: small(area), paint: thin(paint) },
            Shape::Triangle { corners, paint } => Shape::Triangle { corners: corners.map(at), paint: thin(paint) },
            Shape::Line { from, to, width, color } => {
                Shape::Line { from: at(from), to: at(to), width: narrow(width), color }
            }
            Shape::Branch { .. } | Shape::Text(_) | Shape::Clip(_) => return None,
        })
    }
}
