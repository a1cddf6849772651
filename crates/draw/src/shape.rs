//! What is painted, on the screen or into a file.

use nanoserde::{DeJson, SerJson};

use super::font::CAP_HEIGHT;
use super::{Color, Point, Rect, Style};

#[derive(Clone, Copy, Debug, Default, PartialEq, SerJson, DeJson)]
pub struct Paint {
    pub fill: Option<Color>,
    /// A width and a colour. It lies inside the shape's edge.
    pub rim: Option<(f32, Color)>,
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
        self.rim.map_or(area, |(width, _)| area.inset(width / 2.0, width / 2.0))
    }

    pub fn with_rim(self, width: f32, color: Color) -> Paint {
        Paint { rim: Some((width, color)), ..self }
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
    /// A rectangle and the radius of its corners.
    Box(Rect, f32, Paint),
    Ellipse(Rect, Paint),
    /// Its corners go clockwise, and its rim lies astride its edge.
    Triangle([Point; 3], Paint),
    /// A straight stroke with round ends, and its width.
    Line(Point, Point, f32, Color),
    /// A stroke that leaves one point downwards and arrives downwards at the other.
    Branch(Point, Point, f32, Color),
    Text(Text),
    /// Confines the shapes after it.
    Clip(Option<Rect>),
}

impl Shape {
    pub fn moved(&self, shift: Point) -> Shape {
        match self.clone() {
            Shape::Box(area, radius, paint) => Shape::Box(area.moved(shift), radius, paint),
            Shape::Ellipse(area, paint) => Shape::Ellipse(area.moved(shift), paint),
            Shape::Triangle(corners, paint) => Shape::Triangle(corners.map(|corner| corner + shift), paint),
            Shape::Line(from, to, width, color) => Shape::Line(from + shift, to + shift, width, color),
            Shape::Branch(from, to, width, color) => Shape::Branch(from + shift, to + shift, width, color),
            Shape::Text(text) => Shape::Text(Text { bounds: text.bounds.moved(shift), ..text }),
            Shape::Clip(clip) => Shape::Clip(clip.map(|area| area.moved(shift))),
        }
    }

    /// Smaller by `factor`, and then moved. Text would be too small to read, and is left out.
    pub fn shrunk(&self, factor: f32, shift: Point) -> Option<Shape> {
        let at = |at: Point| at * factor + shift;
        let area = |area: Rect| Rect::around(at(area.centre()), area.w * factor, area.h * factor);
        let width = |width: f32| (width * factor).max(1.0);
        let thin = |paint: Paint| Paint { rim: paint.rim.map(|(rim, color)| (width(rim), color)), ..paint };
        Some(match *self {
            Shape::Box(place, radius, paint) => Shape::Box(area(place), radius * factor, thin(paint)),
            Shape::Ellipse(place, paint) => Shape::Ellipse(area(place), thin(paint)),
            Shape::Triangle(corners, paint) => Shape::Triangle(corners.map(at), thin(paint)),
            Shape::Line(from, to, stroke, color) => Shape::Line(at(from), at(to), width(stroke), color),
            Shape::Branch(..) | Shape::Text(_) | Shape::Clip(_) => return None,
        })
    }
}
