//! Pages of shapes as a PDF, with its words as text. krilla writes the file, and subsets and embeds the fonts.

mod text;

use krilla::color::rgb;
use krilla::geom::{Path, PathBuilder, Transform};
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Stroke};
use krilla::surface::Surface;
use plytree_core::Error;
use text::Fonts;

use super::{Page, short};
use crate::{Color, Paint, Point, Rect, Rim, Shape, point};

/// How far along its tangents a Bézier curve's handles lie, for a quarter of a circle.
const KAPPA: f32 = 0.5523;
/// As in CSS, which makes the smallest text 9 points.
const POINTS_TO_A_PIXEL: f32 = 0.75;
/// In points. Readers open no larger page.
const LONGEST_SIDE: f32 = 14_400.0;

pub struct Document {
    pdf: krilla::Document,
    fonts: Fonts,
}

/// One page. Its units are points, from the top left.
pub struct PdfPage<'a, 'pdf> {
    surface: &'a mut Surface<'pdf>,
    fonts: &'a mut Fonts,
}

/// Dark cells side by side in a grid.
#[derive(Clone, Copy)]
pub struct Run {
    column: usize,
    row: usize,
    length: usize,
}

impl Run {
    /// Those of a grid, whose cells are given row by row.
    pub fn all_in(is_dark: &[bool], width: usize) -> Vec<Run> {
        let mut runs = Vec::new();
        for (row, cells) in is_dark.chunks(width.max(1)).enumerate() {
            let mut column = 0;
            for alike in cells.chunk_by(PartialEq::eq) {
                if alike[0] {
                    runs.push(Run { column, row, length: alike.len() });
                }
                column += alike.len();
            }
        }
        runs
    }
}

/// A corner of a rectangle, and the ways from it to where its arc begins and ends.
struct Corner {
    at: Point,
    to_start: Point,
    to_end: Point,
}

/// On white paper, since printers differ in what they make of transparency.
fn opaque(Color([red, green, blue, alpha]): Color) -> rgb::Color {
    let [red, green, blue] =
        [red, green, blue].map(|channel| 255 - (u16::from(255 - channel) * u16::from(alpha) / 255) as u8);
    rgb::Color::new(red, green, blue)
}

fn short_point(at: Point) -> Point {
    point(short(at.x), short(at.y))
}

fn rounded(area: Rect, radii: Point) -> Option<Path> {
    let x = radii.x.min(area.w / 2.0);
    let y = radii.y.min(area.h / 2.0);
    let corners = [
        Corner { at: point(area.right(), area.y), to_start: point(-x, 0.0), to_end: point(0.0, y) },
        Corner { at: point(area.right(), area.bottom()), to_start: point(0.0, -y), to_end: point(-x, 0.0) },
        Corner { at: point(area.x, area.bottom()), to_start: point(x, 0.0), to_end: point(0.0, -y) },
        Corner { at: point(area.x, area.y), to_start: point(0.0, y), to_end: point(x, 0.0) },
    ];
    let mut path = PathBuilder::new();
    path.move_to(short(area.x + x), short(area.y));
    for Corner { at, to_start, to_end } in corners {
        let start = short_point(at + to_start);
        let first = short_point(at + to_start * (1.0 - KAPPA));
        let second = short_point(at + to_end * (1.0 - KAPPA));
        let end = short_point(at + to_end);
        path.line_to(start.x, start.y);
        path.cubic_to(first.x, first.y, second.x, second.y, end.x, end.y);
    }
    path.close();
    path.finish()
}

/// Closed, unless it has only two points.
fn polygon(points: &[Point]) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(short(points[0].x), short(points[0].y));
    for at in &points[1..] {
        path.line_to(short(at.x), short(at.y));
    }
    if points.len() > 2 {
        path.close();
    }
    path.finish()
}

impl PdfPage<'_, '_> {
    /// Shapes in pixels, with their corner at `origin` and so many points to a pixel.
    pub fn draw(&mut self, shapes: &[Shape], origin: Point, scale: f32) {
        self.surface.push_transform(&Transform::from_row(scale, 0.0, 0.0, scale, origin.x, origin.y));
        for shape in shapes {
            self.add(shape);
        }
        self.surface.pop();
    }

    /// Cells of a grid, as one shape so that no seams show.
    pub fn draw_runs(&mut self, runs: &[Run], origin: Point, cell: f32, color: Color) {
        let mut path = PathBuilder::new();
        let rectangle =
            |run: &Run| krilla::geom::Rect::from_xywh(run.column as f32, run.row as f32, run.length as f32, 1.0);
        for area in runs.iter().filter_map(rectangle) {
            path.push_rect(area);
        }
        self.surface.push_transform(&Transform::from_row(cell, 0.0, 0.0, cell, origin.x, origin.y));
        self.paint(path.finish(), Paint::fill(color));
        self.surface.pop();
    }

    fn take_up(&mut self, paint: Paint) {
        self.surface.set_fill(paint.fill.map(|color| Fill { paint: opaque(color).into(), ..Fill::default() }));
        self.surface.set_stroke(paint.rim.map(|Rim { width, color }| Stroke {
            paint: opaque(color).into(),
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        }));
    }

    fn paint(&mut self, path: Option<Path>, paint: Paint) {
        if let Some(path) = path.filter(|_| paint != Paint::default()) {
            self.take_up(paint);
            self.surface.draw_path(&path);
        }
    }

    fn add(&mut self, shape: &Shape) {
        match *shape {
            Shape::Box { area, radius, paint } => {
                self.paint(rounded(paint.stroked(area), point(radius, radius)), paint)
            }
            Shape::Ellipse { area, paint } => self.paint(rounded(paint.stroked(area), point(area.w, area.h)), paint),
            Shape::Triangle { corners, paint } => self.paint(polygon(&corners), paint),
            Shape::Line { from, to, width, color } => self.paint(polygon(&[from, to]), Paint::rim(width, color)),
            Shape::Text(ref text) => self.add_text(text),
            Shape::Branch { .. } | Shape::Clip(_) => {}
        }
    }
}

impl Default for Document {
    fn default() -> Document {
        Document { pdf: krilla::Document::new(), fonts: Fonts::new() }
    }
}

impl Document {
    /// `size` is in points.
    pub fn add_page(&mut self, size: Point, draw: impl FnOnce(&mut PdfPage)) {
        let mut page = self.pdf.start_page_with(PageSettings::from_wh(size.x, size.y).expect("a page has a size"));
        draw(&mut PdfPage { surface: &mut page.surface(), fonts: &mut self.fonts });
    }

    /// `None` if it is too big.
    pub(super) fn add_picture(&mut self, picture: &Page) -> Option<()> {
        let size = picture.size * POINTS_TO_A_PIXEL;
        let draw = |page: &mut PdfPage| page.draw(&picture.shapes, Point::default(), POINTS_TO_A_PIXEL);
        (size.x.max(size.y) <= LONGEST_SIDE).then(|| self.add_page(size, draw))
    }

    pub fn finish(self) -> Result<Vec<u8>, Error> {
        self.pdf.finish().map_err(|error| Error::file(format!("the PDF cannot be written: {error}")))
    }
}
