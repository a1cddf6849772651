//! Shapes as they are drawn, one above the other.

use super::theme::CARD;
use super::{Color, Paint, Point, Rect, Shape, Style, Text, Tone, point};

const SMALLEST_TEXT: f32 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Canvas {
    pub shapes: Vec<Shape>,
    clip: Option<Rect>,
}

impl Canvas {
    /// What drawing is now confined to.
    pub fn clipped_to(&self) -> Option<Rect> {
        self.clip
    }

    pub fn rect(&mut self, area: Rect, radius: f32, paint: Paint) {
        self.shapes.push(Shape::Box { area, radius, paint });
    }

    pub fn ellipse(&mut self, area: Rect, paint: Paint) {
        self.shapes.push(Shape::Ellipse { area, paint });
    }

    /// Its corners go clockwise.
    pub fn triangle(&mut self, corners: [Point; 3], paint: Paint) {
        self.shapes.push(Shape::Triangle { corners, paint });
    }

    pub fn line(&mut self, from: Point, to: Point, width: f32, color: Color) {
        self.shapes.push(Shape::Line { from, to, width, color });
    }

    /// The sign that a node can be opened.
    pub fn plus_badge(&mut self, at: Point, radius: f32, tone: Tone) {
        self.ellipse(Rect::square(at, radius), Paint::fill(CARD).with_rim(1.2, tone.strong()));
        for arm in [point(radius * 0.4, 0.0), point(0.0, radius * 0.4)] {
            self.line(at - arm, at + arm, 1.5, tone.text());
        }
    }

    pub fn clip(&mut self, clip: Option<Rect>) {
        self.clip = clip;
        self.shapes.push(Shape::Clip(clip));
    }

    /// Writes one line in the middle of `area`'s height, elided if it is too long. Returns its width.
    pub fn text(&mut self, area: Rect, align: Align, style: Style, text: &str) -> f32 {
        let text = style.elide(text, area.w);
        let width = style.width(&text);
        let x = match align {
            Align::Left => area.x + width / 2.0,
            Align::Centre => area.centre().x,
            Align::Right => area.right() - width / 2.0,
        };
        let bounds = Rect::around(point(x, area.centre().y), width, style.size);
        if !text.is_empty() && area.h >= style.size && self.clip.is_none_or(|clip| clip.encloses(bounds)) {
            self.shapes.push(Shape::Text(Text { text, style, bounds }));
        }
        width
    }

    /// Writes the first wording that fits, if any does.
    pub fn fitting_text(&mut self, area: Rect, align: Align, style: Style, wordings: &[String]) {
        if let Some(text) = style.first_fitting(wordings, area.w) {
            self.text(area, align, style, text);
        }
    }

    /// Writes wrapped text at the top of `area`, and takes its lines off that.
    pub fn paragraph(&mut self, area: &mut Rect, align: Align, style: Style, text: &str) {
        for line in style.wrap(text, area.w, (area.h / style.line_height()) as usize) {
            self.text(area.cut_top(style.line_height()), align, style, &line);
        }
    }

    /// The same, in a smaller size if that is what it takes.
    pub fn fitted_paragraph(&mut self, area: &mut Rect, largest: Style, text: &str) {
        let fits = |style: Style| style.wrap(text, area.w, usize::MAX).len() as f32 * style.line_height() <= area.h;
        let mut style = largest;
        while !fits(style) {
            if style.size <= SMALLEST_TEXT {
                style.size = SMALLEST_TEXT;
                break;
            }
            style.size -= 1.0;
        }
        self.paragraph(area, Align::Left, style, text);
    }
}
