//! Turns a frame into triangles. Every edge fades out over one pixel, so it is smooth without multisampling.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use macroquad::math::{Vec4, vec2, vec3};
use macroquad::models::Vertex;
use plytree_draw::font::CAP_HEIGHT;
use plytree_draw::{Color, Paint, Point, Rect, Shape, Text, point};

use super::atlas::{self, Atlas};
use crate::ui::Frame;

pub(super) const MOST_VERTICES: usize = 30_000;
pub(super) const MOST_INDICES: usize = 150_000;
/// No shape has more vertices.
const LARGEST_SHAPE: usize = 1200;
const WHITE: Point = point(0.5, 2.0 / atlas::SIDE as f32);

/// A point on an outline, and the direction that leads out of the shape.
type Edge = (Point, Point);

/// One draw call.
#[derive(Default)]
pub struct Batch {
    pub clip: Option<Rect>,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u16>,
}

/// Works in physical pixels.
#[derive(Default)]
pub struct Mesher {
    pub(super) atlas: Atlas,
    batches: Vec<Batch>,
    batch: Batch,
    scale: f32,
    is_dark: bool,
}

fn arc(centre: Point, radius: f32, from: f32, sweep: f32) -> impl Iterator<Item = Edge> {
    let steps = (radius.sqrt() * sweep * 1.3).ceil().clamp(2.0, 48.0);
    (0..=steps as usize).map(move |step| {
        let (sin, cos) = (from + sweep * step as f32 / steps).sin_cos();
        (centre + point(cos, sin) * radius, point(cos, sin))
    })
}

fn unit(vector: Point) -> Point {
    vector * (1.0 / vector.length().max(1e-6))
}

impl Mesher {
    pub fn build(&mut self, frame: &Frame, scale: f32) -> Vec<Batch> {
        (self.scale, self.is_dark) = (scale, frame.is_dark);
        frame.shapes.iter().for_each(|shape| self.add(shape));
        if self.atlas.is_full {
            *self = Mesher { scale, is_dark: frame.is_dark, ..Mesher::default() };
            frame.shapes.iter().for_each(|shape| self.add(shape));
        }
        self.break_batch(None);
        std::mem::take(&mut self.batches)
    }

    fn break_batch(&mut self, clip: Option<Rect>) {
        self.batches.push(std::mem::replace(&mut self.batch, Batch { clip, ..Batch::default() }));
    }

    fn make_room(&mut self) {
        if self.batch.vertices.len() + LARGEST_SHAPE > MOST_VERTICES
            || self.batch.indices.len() + 5 * LARGEST_SHAPE > MOST_INDICES
        {
            self.break_batch(self.batch.clip);
        }
    }

    /// On whole pixels, so that hairlines are sharp.
    fn snapped(&self, rect: Rect) -> Rect {
        let [x, y, right, bottom] =
            [rect.x, rect.y, rect.right(), rect.bottom()].map(|edge| (edge * self.scale).round());
        Rect::new(x, y, right - x, bottom - y)
    }

    fn add(&mut self, shape: &Shape) {
        self.make_room();
        let scale = self.scale;
        match *shape {
            Shape::Box(rect, radius, paint) => self.add_box(self.snapped(rect), radius * scale, paint),
            Shape::Ellipse(rect, paint) => {
                let centre = rect.centre() * scale;
                let across = rect.w * scale / 2.0;
                let down = rect.h * scale / 2.0;
                let steps = (across.max(down).sqrt() * 8.0).clamp(12.0, 160.0) as usize;
                let edge = |step: usize| {
                    let (sin, cos) = (TAU * step as f32 / steps as f32).sin_cos();
                    (centre + point(across * cos, down * sin), unit(point(down * cos, across * sin)))
                };
                self.add_convex(&(0..=steps).map(edge).collect::<Vec<Edge>>(), paint);
            }
            Shape::Line(from, to, width, color) => {
                let (angle, radius) = ((to.y - from.y).atan2(to.x - from.x), (width * scale / 2.0).max(0.5));
                let mut outline: Vec<Edge> = arc(to * scale, radius, angle - FRAC_PI_2, PI)
                    .chain(arc(from * scale, radius, angle + FRAC_PI_2, PI))
                    .collect();
                outline.push(outline[0]);
                self.add_convex(&outline, Paint::fill(color));
            }
            Shape::Triangle(corners, paint) => {
                let outwards = |from: usize| {
                    let along = corners[(from + 1) % 3] - corners[from % 3];
                    along.y.atan2(along.x) - FRAC_PI_2
                };
                let corner = |at: usize| {
                    arc(corners[at] * scale, 0.5, outwards(at + 2), (outwards(at) - outwards(at + 2)).rem_euclid(TAU))
                };
                let mut outline: Vec<Edge> = (0..3).flat_map(corner).collect();
                outline.push(outline[0]);
                self.add_convex(&outline, Paint { rim: None, ..paint });
                for (side, (width, color)) in paint.rim.into_iter().flat_map(|rim| (0..3).map(move |side| (side, rim)))
                {
                    self.add(&Shape::Line(corners[side], corners[(side + 1) % 3], width, color));
                }
            }
            Shape::Branch(from, to, width, color) => self.add_branch(from * scale, to * scale, width * scale, color),
            Shape::Text(ref text) => self.add_text(text),
            Shape::Clip(clip) => self.break_batch(clip.map(|rect| self.snapped(rect))),
        }
    }

    fn add_box(&mut self, rect: Rect, radius: f32, paint: Paint) {
        let radius = radius.min(rect.w / 2.0).min(rect.h / 2.0);
        if radius < 1.0 {
            return paint
                .fill
                .into_iter()
                .for_each(|color| self.add_quad(rect, Rect::new(WHITE.x, WHITE.y, 0.0, 0.0), color));
        }
        let inner = rect.inset(radius, radius);
        let corners = [
            point(inner.right(), inner.bottom()),
            point(inner.x, inner.bottom()),
            point(inner.x, inner.y),
            point(inner.right(), inner.y),
        ];
        let mut outline: Vec<Edge> = (0u8..)
            .zip(corners)
            .flat_map(|(turn, corner)| arc(corner, radius, f32::from(turn) * FRAC_PI_2, FRAC_PI_2))
            .collect();
        outline.push(outline[0]);
        self.add_convex(&outline, paint);
    }

    /// `outline` ends where it begins.
    fn add_convex(&mut self, outline: &[Edge], paint: Paint) {
        let rim = paint.rim.map(|(width, color)| ((width * self.scale).max(1.0), color));
        if let Some(color) = paint.fill {
            let edge = rim.map_or(0.0, |(width, _)| -width / 2.0);
            let first = self.add_band(outline, &[(edge - 0.5, color), (edge + 0.5, color.faded(0.0))]);
            self.batch
                .indices
                .extend((1..outline.len() as u16 - 2).flat_map(|step| [first, first + 2 * step, first + 2 * step + 2]));
        }
        if let Some((width, color)) = rim {
            self.add_stroke(outline, -width, 0.0, color);
        }
    }

    fn add_stroke(&mut self, path: &[Edge], inner: f32, outer: f32, color: Color) {
        let clear = color.faded(0.0);
        self.add_band(path, &[(inner - 0.5, clear), (inner + 0.5, color), (outer - 0.5, color), (outer + 0.5, clear)]);
    }

    /// Strips that run along `path`, between the given offsets and colours. Returns the first vertex.
    fn add_band(&mut self, path: &[Edge], layers: &[(f32, Color)]) -> u16 {
        let (first, count) = (self.batch.vertices.len() as u16, layers.len() as u16);
        for &(at, normal) in path {
            layers.iter().for_each(|&(offset, color)| self.add_vertex(at + normal * offset, WHITE, color));
        }
        for corner in
            (0..path.len() as u16 - 1).flat_map(|step| (0..count - 1).map(move |layer| first + step * count + layer))
        {
            self.batch.indices.extend([
                corner,
                corner + 1,
                corner + count,
                corner + 1,
                corner + count,
                corner + count + 1,
            ]);
        }
        first
    }

    fn add_branch(&mut self, from: Point, to: Point, width: f32, color: Color) {
        let (span, steps) = (to - from, (10.0 + (to.x - from.x).abs().sqrt() * 2.0).min(96.0).floor());
        // A cubic Bézier whose two handles are half way down. Steps crowd at the ends, where it bends.
        let edge = |step: usize| {
            let part = (1.0 - (PI * step as f32 / steps).cos()) / 2.0;
            let rest = 1.0 - part;
            let at = point(span.x * part * part * (3.0 - 2.0 * part), span.y * (1.5 * part * rest + part.powi(3)));
            (from + at, unit(point(1.5 * span.y * (rest * rest + part * part), -6.0 * span.x * part * rest)))
        };
        self.add_stroke(&(0..=steps as usize).map(edge).collect::<Vec<Edge>>(), -width / 2.0, width / 2.0, color);
    }

    fn add_text(&mut self, Text { text, style, bounds }: &Text) {
        let (scale, side) = (self.scale, atlas::SIDE as f32);
        let baseline = ((bounds.centre().y + style.size * CAP_HEIGHT / 2.0) * scale).round();
        // Dense screens need no offsets within a pixel, and their big glyphs would fill the atlas.
        let phases = if scale < 2.0 { atlas::PHASES as f32 } else { 1.0 };
        for (index, start, _) in style.glyphs(text) {
            let pen = ((bounds.x + start) * scale * phases).round();
            if let Some(glyph) = self.atlas.glyph(index, *style, style.size * scale, pen.rem_euclid(phases) as usize) {
                let (width, height) = (glyph.width as f32, glyph.height as f32);
                let place =
                    Rect::new((pen / phases).floor() + glyph.left as f32, baseline + glyph.top as f32, width, height);
                self.make_room();
                self.add_quad(
                    place,
                    Rect::new(glyph.x as f32 / side, glyph.y as f32 / side, width / side, height / side),
                    style.color,
                );
            }
        }
    }

    fn add_quad(&mut self, place: Rect, source: Rect, color: Color) {
        let first = self.batch.vertices.len() as u16;
        for (across, down) in [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)] {
            let corner = |rect: Rect| point(rect.x + across * rect.w, rect.y + down * rect.h);
            self.add_vertex(corner(place), corner(source), color);
        }
        self.batch.indices.extend([0, 1, 2, 1, 2, 3].map(|corner| first + corner));
    }

    fn add_vertex(&mut self, at: Point, source: Point, color: Color) {
        let position = vec3(at.x, at.y, 0.0);
        self.batch.vertices.push(Vertex {
            position,
            uv: vec2(source.x, source.y),
            color: color.in_theme(self.is_dark).0,
            normal: Vec4::ZERO,
        });
    }
}
