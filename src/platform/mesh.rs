//! Turns a frame into triangles. Every edge fades out over one pixel, so it is smooth without multisampling.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use macroquad::math::{Vec4, vec2, vec3};
use macroquad::models::Vertex;
use plytree_draw::font::CAP_HEIGHT;
use plytree_draw::{Color, Paint, Point, Rect, Rim, Shape, Text, point};

use super::atlas::{self, Atlas};
use crate::ui::Frame;

pub(super) const MOST_VERTICES: usize = 30_000;
pub(super) const MOST_INDICES: usize = 150_000;
/// No shape has more vertices.
const LARGEST_SHAPE: usize = 1200;
const WHITE: Point = point(0.5, 2.0 / atlas::SIDE as f32);

#[derive(Clone, Copy)]
struct OutlinePoint {
    at: Point,
    /// The direction that leads out of the shape.
    normal: Point,
}

/// The colour at some distance outside an outline.
struct Layer {
    offset: f32,
    color: Color,
}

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

fn arc(centre: Point, radius: f32, from: f32, sweep: f32) -> impl Iterator<Item = OutlinePoint> {
    let steps = (radius.sqrt() * sweep * 1.3).ceil().clamp(2.0, 48.0);
    (0..=steps as usize).map(move |step| {
        let (sin, cos) = (from + sweep * step as f32 / steps).sin_cos();
        OutlinePoint { at: centre + point(cos, sin) * radius, normal: point(cos, sin) }
    })
}

fn unit(vector: Point) -> Point {
    vector * (1.0 / vector.length().max(1e-6))
}

impl Mesher {
    pub fn build(&mut self, frame: &Frame, scale: f32) -> Vec<Batch> {
        self.scale = scale;
        self.is_dark = frame.is_dark;
        for shape in frame.shapes.iter() {
            self.add(shape);
        }
        if self.atlas.is_full {
            *self = Mesher { scale, is_dark: frame.is_dark, ..Mesher::default() };
            for shape in frame.shapes.iter() {
                self.add(shape);
            }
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
            Shape::Box { area: rect, radius, paint } => self.add_box(self.snapped(rect), radius * scale, paint),
            Shape::Ellipse { area: rect, paint } => self.add_ellipse(rect, paint),
            Shape::Line { from, to, width, color } => self.add_line(from, to, width, color),
            Shape::Triangle { corners, paint } => self.add_triangle(corners, paint),
            Shape::Branch { from, to, width, color } => self.add_branch(from * scale, to * scale, width * scale, color),
            Shape::Text(ref text) => self.add_text(text),
            Shape::Clip(clip) => self.break_batch(clip.map(|rect| self.snapped(rect))),
        }
    }

    fn add_ellipse(&mut self, rect: Rect, paint: Paint) {
        let centre = rect.centre() * self.scale;
        let across = rect.w * self.scale / 2.0;
        let down = rect.h * self.scale / 2.0;
        let steps = (across.max(down).sqrt() * 8.0).clamp(12.0, 160.0) as usize;
        let point_at = |step: usize| {
            let (sin, cos) = (TAU * step as f32 / steps as f32).sin_cos();
            OutlinePoint { at: centre + point(across * cos, down * sin), normal: unit(point(down * cos, across * sin)) }
        };
        let outline: Vec<OutlinePoint> = (0..=steps).map(point_at).collect();
        self.add_convex(&outline, paint);
    }

    fn add_line(&mut self, from: Point, to: Point, width: f32, color: Color) {
        let angle = (to.y - from.y).atan2(to.x - from.x);
        let radius = (width * self.scale / 2.0).max(0.5);
        let mut outline: Vec<OutlinePoint> = arc(to * self.scale, radius, angle - FRAC_PI_2, PI).collect();
        outline.extend(arc(from * self.scale, radius, angle + FRAC_PI_2, PI));
        outline.push(outline[0]);
        self.add_convex(&outline, Paint::fill(color));
    }

    fn add_triangle(&mut self, corners: [Point; 3], paint: Paint) {
        let outwards = |side: usize| {
            let along = corners[(side + 1) % 3] - corners[side % 3];
            along.y.atan2(along.x) - FRAC_PI_2
        };
        let mut outline = Vec::new();
        for (index, &corner) in corners.iter().enumerate() {
            let incoming = outwards(index + 2);
            outline.extend(arc(corner * self.scale, 0.5, incoming, (outwards(index) - incoming).rem_euclid(TAU)));
        }
        outline.push(outline[0]);
        self.add_convex(&outline, Paint { rim: None, ..paint });
        if let Some(Rim { width, color }) = paint.rim {
            for side in 0..3 {
                self.make_room();
                self.add_line(corners[side], corners[(side + 1) % 3], width, color);
            }
        }
    }

    fn add_box(&mut self, rect: Rect, radius: f32, paint: Paint) {
        let radius = radius.min(rect.w / 2.0).min(rect.h / 2.0);
        if radius < 1.0 {
            if let Some(color) = paint.fill {
                self.add_quad(rect, Rect::new(WHITE.x, WHITE.y, 0.0, 0.0), color);
            }
            return;
        }
        let inner = rect.inset(radius, radius);
        let corners = [
            point(inner.right(), inner.bottom()),
            point(inner.x, inner.bottom()),
            point(inner.x, inner.y),
            point(inner.right(), inner.y),
        ];
        let mut outline = Vec::new();
        for (turn, corner) in corners.into_iter().enumerate() {
            outline.extend(arc(corner, radius, turn as f32 * FRAC_PI_2, FRAC_PI_2));
        }
        outline.push(outline[0]);
        self.add_convex(&outline, paint);
    }

    /// `outline` ends where it begins.
    fn add_convex(&mut self, outline: &[OutlinePoint], paint: Paint) {
        let rim = paint.rim.map(|Rim { width, color }| Rim { width: (width * self.scale).max(1.0), color });
        if let Some(color) = paint.fill {
            let edge = rim.map_or(0.0, |rim| -rim.width / 2.0);
            let layers = [Layer { offset: edge - 0.5, color }, Layer { offset: edge + 0.5, color: color.faded(0.0) }];
            let first = self.add_band(outline, &layers);
            // A fan from the first point fills the inside.
            for step in 1..outline.len() as u16 - 2 {
                self.batch.indices.extend([first, first + 2 * step, first + 2 * step + 2]);
            }
        }
        if let Some(Rim { width, color }) = rim {
            self.add_stroke(outline, -width, 0.0, color);
        }
    }

    fn add_stroke(&mut self, path: &[OutlinePoint], inner: f32, outer: f32, color: Color) {
        let clear = color.faded(0.0);
        let layers = [
            Layer { offset: inner - 0.5, color: clear },
            Layer { offset: inner + 0.5, color },
            Layer { offset: outer - 0.5, color },
            Layer { offset: outer + 0.5, color: clear },
        ];
        self.add_band(path, &layers);
    }

    /// Strips that run along `path`, from each layer to the next. Returns the first vertex.
    fn add_band(&mut self, path: &[OutlinePoint], layers: &[Layer]) -> u16 {
        let first = self.batch.vertices.len() as u16;
        let count = layers.len() as u16;
        for &OutlinePoint { at, normal } in path {
            for layer in layers {
                self.add_vertex(at + normal * layer.offset, WHITE, layer.color);
            }
        }
        for step in 0..path.len() as u16 - 1 {
            for layer in 0..count - 1 {
                let here = first + step * count + layer;
                let ahead = here + count;
                self.batch.indices.extend([here, here + 1, ahead, here + 1, ahead, ahead + 1]);
            }
        }
        first
    }

    fn add_branch(&mut self, from: Point, to: Point, width: f32, color: Color) {
        let span = to - from;
        let steps = (10.0 + (to.x - from.x).abs().sqrt() * 2.0).min(96.0).floor();
        // A cubic Bézier whose two handles are half way down. Steps crowd at the ends, where it bends.
        let edge = |step: usize| {
            let part = (1.0 - (PI * step as f32 / steps).cos()) / 2.0;
            let rest = 1.0 - part;
            let at = point(span.x * part * part * (3.0 - 2.0 * part), span.y * (1.5 * part * rest + part.powi(3)));
            let normal = unit(point(1.5 * span.y * (rest * rest + part * part), -6.0 * span.x * part * rest));
            OutlinePoint { at: from + at, normal }
        };
        self.add_stroke(
            &(0..=steps as usize).map(edge).collect::<Vec<OutlinePoint>>(),
            -width / 2.0,
            width / 2.0,
            color,
        );
    }

    fn add_text(&mut self, Text { text, style, bounds }: &Text) {
        let scale = self.scale;
        let baseline = ((bounds.centre().y + style.size * CAP_HEIGHT / 2.0) * scale).round();
        // Dense screens need no offsets within a pixel, and their big glyphs would fill the atlas.
        let phases = if scale < 2.0 { atlas::PHASES as f32 } else { 1.0 };
        for piece in style.pieces(text) {
            let pen = ((bounds.x + piece.start) * scale * phases).round();
            let origin = point((pen / phases).floor(), baseline);
            let Some(index) = piece.glyph else {
                for strip in self.atlas.run(piece.text, *style, scale).unwrap_or_default() {
                    self.add_glyph(strip, origin, style.color);
                }
                continue;
            };
            if let Some(glyph) = self.atlas.glyph(index, *style, style.size * scale, pen.rem_euclid(phases) as usize) {
                self.add_glyph(glyph, origin, style.color);
            }
        }
    }

    fn add_glyph(&mut self, glyph: atlas::Glyph, origin: Point, color: Color) {
        let side = atlas::SIDE as f32;
        let width = glyph.width as f32;
        let height = glyph.height as f32;
        let place = Rect::new(origin.x + glyph.left as f32, origin.y + glyph.top as f32, width, height);
        self.make_room();
        self.add_quad(
            place,
            Rect::new(glyph.x as f32 / side, glyph.y as f32 / side, width / side, height / side),
            color,
        );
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
