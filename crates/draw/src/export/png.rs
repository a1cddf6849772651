//! PNG, painted without a graphics card: each pixel takes its ink from its distance to a shape's edge.

use super::Page;
use crate::font::CAP_HEIGHT;
use crate::{Color, Paint, Point, Rect, Shape, Text, point};

const MOST_PIXELS: f32 = 40e6;
const LONGEST_SIDE: f32 = 32_000.0;

struct Canvas {
    /// Red, green and blue.
    pixels: Vec<[u8; 3]>,
    width: usize,
    scale: f32,
}

/// The distance from a point to a straight stroke.
fn to_line(at: Point, from: Point, to: Point) -> f32 {
    let (along, offset) = (to - from, at - from);
    let part = (offset.x * along.x + offset.y * along.y) / (along.x * along.x + along.y * along.y).max(1e-6);
    (offset - along * part.clamp(0.0, 1.0)).length()
}

fn around(points: &[Point], margin: f32) -> Rect {
    let [low, high] = [f32::min, f32::max]
        .map(|pick| points.iter().fold(points[0], |all, at| point(pick(all.x, at.x), pick(all.y, at.y))));
    Rect::new(low.x, low.y, high.x - low.x, high.y - low.y).inset(-margin, -margin)
}

impl Canvas {
    fn blend(&mut self, x: i64, y: i64, Color([red, green, blue, alpha]): Color, coverage: f32) {
        let is_inside = coverage > 0.0 && y >= 0 && (0..self.width as i64).contains(&x);
        if let Some(pixel) =
            is_inside.then(|| y as usize * self.width + x as usize).and_then(|index| self.pixels.get_mut(index))
        {
            let part = coverage.min(1.0) * f32::from(alpha) / 255.0;
            for (channel, ink) in pixel.iter_mut().zip([red, green, blue]) {
                *channel = (f32::from(*channel) + (f32::from(ink) - f32::from(*channel)) * part + 0.5) as u8;
            }
        }
    }

    /// `outside` is the distance from the shape's edge, negative within it.
    fn paint(&mut self, area: Rect, paint: Paint, outside: &dyn Fn(Point) -> f32) {
        let scale = self.scale;
        let pixels = |from: f32, to: f32| (from * scale) as i64 - 1..=(to * scale) as i64 + 1;
        for y in pixels(area.y, area.bottom()) {
            for x in pixels(area.x, area.right()) {
                let depth = -outside(point(x as f32 + 0.5, y as f32 + 0.5) * (1.0 / scale)) * scale;
                if let Some(fill) = paint.fill {
                    self.blend(x, y, fill, depth + 0.5);
                }
                if let Some((width, rim)) = paint.rim {
                    self.blend(x, y, rim, (depth + 0.5).min(width * scale - depth + 0.5));
                }
            }
        }
    }

    fn add(&mut self, shape: &Shape) {
        match *shape {
            Shape::Box(area, radius, paint) => {
                let radius = radius.min(area.w / 2.0).min(area.h / 2.0);
                self.paint(area, paint, &|at| {
                    let offset = at - area.centre();
                    let (x, y) = (offset.x.abs() - area.w / 2.0 + radius, offset.y.abs() - area.h / 2.0 + radius);
                    point(x.max(0.0), y.max(0.0)).length() + x.max(y).min(0.0) - radius
                });
            }
            Shape::Ellipse(area, paint) => self.paint(area, paint, &|at| {
                let offset = at - area.centre();
                let unit = point(2.0 * offset.x / area.w, 2.0 * offset.y / area.h);
                let slope = point(2.0 * unit.x / area.w, 2.0 * unit.y / area.h).length().max(1e-6);
                (unit.length() - 1.0) * unit.length().max(1e-3) / slope
            }),
            Shape::Triangle([a, b, c], paint) => {
                let half = paint.rim.map_or(0.0, |(width, _)| width / 2.0);
                self.paint(around(&[a, b, c], half), paint, &|at| {
                    let sides = [(a, b), (b, c), (c, a)];
                    let is_inside = sides
                        .iter()
                        .all(|&(from, to)| (to.x - from.x) * (at.y - from.y) >= (to.y - from.y) * (at.x - from.x));
                    let distance = sides.iter().map(|&(from, to)| to_line(at, from, to)).fold(f32::MAX, f32::min);
                    (if is_inside { -distance } else { distance }) - half
                });
            }
            Shape::Line(from, to, width, ink) => {
                self.paint(around(&[from, to], width), Paint::fill(ink), &|at| to_line(at, from, to) - width / 2.0);
            }
            Shape::Text(ref text) => self.add_text(text),
            Shape::Branch(..) | Shape::Clip(_) => {}
        }
    }

    fn add_text(&mut self, Text { text, style, bounds }: &Text) {
        let baseline = ((bounds.centre().y + style.size * CAP_HEIGHT / 2.0) * self.scale).round() as i64;
        for (glyph, start, _) in style.glyphs(text) {
            let (metrics, inks) = style.font().rasterize_indexed(glyph, style.size * self.scale);
            let left = ((bounds.x + start) * self.scale).round() as i64 + i64::from(metrics.xmin);
            let top = baseline - i64::from(metrics.ymin) - metrics.height as i64;
            for (index, ink) in inks.into_iter().enumerate() {
                let (x, y) = ((index % metrics.width) as i64, (index / metrics.width) as i64);
                self.blend(left + x, top + y, style.color, f32::from(ink) / 255.0);
            }
        }
    }
}

/// At twice the screen's size, where that is not too big.
pub(super) fn write(page: &Page) -> Option<Vec<u8>> {
    let fits = |size: Point| size.x * size.y <= MOST_PIXELS && size.x.max(size.y) <= LONGEST_SIDE;
    let scale = [2.0, 1.0].into_iter().find(|&scale| fits(page.size * scale))?;
    let (width, height) = ((page.size.x * scale) as usize, (page.size.y * scale) as usize);
    let mut canvas = Canvas { pixels: vec![[255; 3]; width * height], width, scale };
    page.shapes.iter().for_each(|shape| canvas.add(shape));
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    // Flat colours pack best as they are.
    encoder.set_filter(png::FilterType::NoFilter);
    encoder.set_compression(png::Compression::Default);
    encoder.write_header().ok()?.write_image_data(canvas.pixels.as_flattened()).ok()?;
    Some(file)
}
