//! PNG, painted without a graphics card: each pixel takes its ink from its distance to a shape's edge.

use super::Page;
use crate::font::Bitmap;
use crate::{Color, Paint, Point, Rect, Rim, Shape, Text, point};

const MOST_PIXELS: f32 = 40e6;
const LONGEST_SIDE: f32 = 32_000.0;

struct Image {
    /// Red, green and blue.
    pixels: Vec<[u8; 3]>,
    width: usize,
    height: usize,
    /// Its pixels to one of the page's.
    scale: f32,
}

fn distance_to_line(at: Point, from: Point, to: Point) -> f32 {
    let along = to - from;
    let offset = at - from;
    let nearest = offset.dot(along) / along.dot(along).max(1e-6);
    (offset - along * nearest.clamp(0.0, 1.0)).length()
}

/// Like the next two, it is negative inside the shape.
fn distance_to_box(at: Point, area: Rect, radius: f32) -> f32 {
    let offset = at - area.centre();
    // From the centre of the nearest corner's arc.
    let x = offset.x.abs() - area.w / 2.0 + radius;
    let y = offset.y.abs() - area.h / 2.0 + radius;
    let outside = point(x.max(0.0), y.max(0.0)).length();
    let inside = x.max(y).min(0.0);
    outside + inside - radius
}

/// An estimate, which is good near the edge.
fn distance_to_ellipse(at: Point, area: Rect) -> f32 {
    let to_unit_circle = |way: Point| point(2.0 * way.x / area.w, 2.0 * way.y / area.h);
    let unit = to_unit_circle(at - area.centre());
    let slope = to_unit_circle(unit).length().max(1e-6);
    (unit.length() - 1.0) * unit.length().max(1e-3) / slope
}

fn distance_to_triangle(at: Point, corners: [Point; 3]) -> f32 {
    let mut distance = f32::MAX;
    let mut is_inside = true;
    for side in 0..3 {
        let from = corners[side];
        let to = corners[(side + 1) % 3];
        distance = distance.min(distance_to_line(at, from, to));
        is_inside &= (to.x - from.x) * (at.y - from.y) >= (to.y - from.y) * (at.x - from.x);
    }
    if is_inside { -distance } else { distance }
}

fn bounding_box(points: &[Point], margin: f32) -> Rect {
    let mut low = points[0];
    let mut high = points[0];
    for at in points {
        low = point(low.x.min(at.x), low.y.min(at.y));
        high = point(high.x.max(at.x), high.y.max(at.y));
    }
    Rect::new(low.x, low.y, high.x - low.x, high.y - low.y).inset(-margin, -margin)
}

impl Image {
    fn white(page_size: Point, scale: f32) -> Image {
        let width = (page_size.x * scale) as usize;
        let height = (page_size.y * scale) as usize;
        Image { pixels: vec![[255; 3]; width * height], width, height, scale }
    }

    fn blend(&mut self, x: i64, y: i64, Color([red, green, blue, alpha]): Color, coverage: f32) {
        let shows = coverage > 0.0 && (0..self.width as i64).contains(&x) && (0..self.height as i64).contains(&y);
        if !shows {
            return;
        }
        let opacity = coverage.min(1.0) * f32::from(alpha) / 255.0;
        let pixel = &mut self.pixels[y as usize * self.width + x as usize];
        for (channel, ink) in pixel.iter_mut().zip([red, green, blue]) {
            let old = f32::from(*channel);
            *channel = (old + (f32::from(ink) - old) * opacity + 0.5) as u8;
        }
    }

    /// `distance` is from the shape's edge, negative within it.
    fn paint(&mut self, area: Rect, paint: Paint, distance: impl Fn(Point) -> f32) {
        let scale = self.scale;
        let pixels = |from: f32, to: f32| (from * scale) as i64 - 1..=(to * scale) as i64 + 1;
        for y in pixels(area.y, area.bottom()) {
            for x in pixels(area.x, area.right()) {
                let centre = point(x as f32 + 0.5, y as f32 + 0.5) * (1.0 / scale);
                let depth = -distance(centre) * scale;
                if let Some(fill) = paint.fill {
                    self.blend(x, y, fill, depth + 0.5);
                }
                if let Some(Rim { width, color }) = paint.rim {
                    self.blend(x, y, color, (depth + 0.5).min(width * scale - depth + 0.5));
                }
            }
        }
    }

    fn add(&mut self, shape: &Shape) {
        match *shape {
            Shape::Box { area, radius, paint } => {
                let radius = radius.min(area.w / 2.0).min(area.h / 2.0);
                self.paint(area, paint, |at| distance_to_box(at, area, radius));
            }
            Shape::Ellipse { area, paint } => self.paint(area, paint, |at| distance_to_ellipse(at, area)),
            Shape::Triangle { corners, paint } => {
                let overhang = paint.rim.map_or(0.0, |rim| rim.width / 2.0);
                let area = bounding_box(&corners, overhang);
                self.paint(area, paint, |at| distance_to_triangle(at, corners) - overhang);
            }
            Shape::Line { from, to, width, color } => {
                let area = bounding_box(&[from, to], width);
                self.paint(area, Paint::fill(color), |at| distance_to_line(at, from, to) - width / 2.0);
            }
            Shape::Text(ref text) => self.add_text(text),
            Shape::Branch { .. } | Shape::Clip(_) => {}
        }
    }

    fn add_text(&mut self, text: &Text) {
        let style = text.style;
        let baseline = (text.baseline() * self.scale).round() as i64;
        for piece in style.pieces(&text.text) {
            let bitmap = match piece.glyph {
                Some(index) => {
                    let (metrics, inks) = style.font().rasterize_indexed(index, style.size * self.scale);
                    Bitmap {
                        left: metrics.xmin,
                        top: -metrics.ymin - metrics.height as i32,
                        width: metrics.width,
                        inks,
                    }
                }
                None => style.foreign_bitmap(piece.text, self.scale),
            };
            let left = ((text.bounds.x + piece.start) * self.scale).round() as i64 + i64::from(bitmap.left);
            let top = baseline + i64::from(bitmap.top);
            for (place, ink) in bitmap.inks.into_iter().enumerate() {
                let x = left + (place % bitmap.width) as i64;
                let y = top + (place / bitmap.width) as i64;
                self.blend(x, y, style.color, f32::from(ink) / 255.0);
            }
        }
    }
}

/// At twice the screen's size, where that is not too big.
pub(super) fn write(page: &Page) -> Option<Vec<u8>> {
    let fits = |size: Point| size.x * size.y <= MOST_PIXELS && size.x.max(size.y) <= LONGEST_SIDE;
    let scale = [2.0, 1.0].into_iter().find(|&scale| fits(page.size * scale))?;
    let mut image = Image::white(page.size, scale);
    for shape in &page.shapes {
        image.add(shape);
    }

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.width as u32, image.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    // Flat colours pack best as they are.
    encoder.set_filter(png::FilterType::NoFilter);
    encoder.set_compression(png::Compression::Default);
    encoder.write_header().ok()?.write_image_data(image.pixels.as_flattened()).ok()?;
    Some(file)
}
