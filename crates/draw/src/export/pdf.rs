//! Pages of shapes as a PDF, with its words as text in the embedded font.

use fontdue::Font;
use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Ref, Str, TextStr};
use ttf_parser::{RawFace, Tag};

use super::short;
use crate::font::{CAP_HEIGHT, FILES};
use crate::theme::INK;
use crate::{Color, Paint, Point, Rect, Rim, Shape, Style, Text, point};

const FONTS: [Name; 2] = [Name(b"Inter-Regular"), Name(b"Inter-SemiBold")];
const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// How far along its tangents a Bézier curve's handles lie, for a quarter of a circle.
const KAPPA: f32 = 0.5523;
/// Three thousand pages are packed in a moment.
const PACKING: u8 = 1;

/// One page. Its units are points, from the top left.
pub struct PdfPage {
    content: Content,
}

/// A corner of a rectangle, and the ways from it to where its arc begins and ends.
struct Corner {
    at: Point,
    to_start: Point,
    to_end: Point,
}

/// On white paper, from 0 to 1 in thousandths.
fn channels(Color([red, green, blue, alpha]): Color) -> [f32; 3] {
    [red, green, blue].map(|channel| {
        let darkness = f32::from(255 - channel) * f32::from(alpha) / 65.025;
        (1000.0 - darkness).round() / 1000.0
    })
}

impl PdfPage {
    pub fn new(size: Point) -> PdfPage {
        let mut content = Content::new();
        content
            .transform([1.0, 0.0, 0.0, -1.0, 0.0, size.y])
            .set_line_cap(LineCapStyle::RoundCap)
            .set_line_join(LineJoinStyle::RoundJoin);
        PdfPage { content }
    }

    /// Shapes in pixels, with their corner at `origin` and so many points to a pixel.
    pub fn draw(&mut self, shapes: &[Shape], origin: Point, scale: f32) {
        self.content.save_state().transform([scale, 0.0, 0.0, scale, origin.x, origin.y]);
        for shape in shapes {
            self.add(shape);
        }
        self.content.restore_state();
    }

    /// Black cells of a grid, as one shape so that no seams show. Each run is its column, row and length.
    pub fn draw_runs(&mut self, runs: &[[i32; 3]], origin: Point, cell: f32) {
        self.content.save_state().transform([cell, 0.0, 0.0, cell, origin.x, origin.y]).set_fill_gray(0.0);
        for &[column, row, length] in runs {
            self.content.rect(column as f32, row as f32, length as f32, 1.0);
        }
        self.content.fill_nonzero().restore_state();
    }

    fn paint(&mut self, paint: Paint, outline: impl FnOnce(&mut Content)) {
        if let Some([red, green, blue]) = paint.fill.map(channels) {
            self.content.set_fill_rgb(red, green, blue);
        }
        if let Some(Rim { width, color }) = paint.rim {
            let [red, green, blue] = channels(color);
            self.content.set_stroke_rgb(red, green, blue).set_line_width(width);
        }
        outline(&mut self.content);
        match (paint.fill, paint.rim) {
            (Some(_), Some(_)) => self.content.fill_nonzero_and_stroke(),
            (Some(_), None) => self.content.fill_nonzero(),
            (None, _) => self.content.stroke(),
        };
    }

    fn add_rounded(&mut self, area: Rect, radii: Point, paint: Paint) {
        let area = paint.stroked(area);
        let x = radii.x.min(area.w / 2.0);
        let y = radii.y.min(area.h / 2.0);
        let corners = [
            Corner { at: point(area.right(), area.y), to_start: point(-x, 0.0), to_end: point(0.0, y) },
            Corner { at: point(area.right(), area.bottom()), to_start: point(0.0, -y), to_end: point(-x, 0.0) },
            Corner { at: point(area.x, area.bottom()), to_start: point(x, 0.0), to_end: point(0.0, -y) },
            Corner { at: point(area.x, area.y), to_start: point(0.0, y), to_end: point(x, 0.0) },
        ];
        self.paint(paint, |content| {
            content.move_to(short(area.x + x), short(area.y));
            for Corner { at, to_start, to_end } in corners {
                let start = short_point(at + to_start);
                let first = short_point(at + to_start * (1.0 - KAPPA));
                let second = short_point(at + to_end * (1.0 - KAPPA));
                let end = short_point(at + to_end);
                content.line_to(start.x, start.y).cubic_to(first.x, first.y, second.x, second.y, end.x, end.y);
            }
            content.close_path();
        });
    }

    fn add(&mut self, shape: &Shape) {
        match *shape {
            Shape::Box { area, radius, paint } => self.add_rounded(area, point(radius, radius), paint),
            Shape::Ellipse { area, paint } => self.add_rounded(area, point(area.w, area.h), paint),
            Shape::Triangle { corners, paint } => {
                let [a, b, c] = corners.map(short_point);
                self.paint(paint, |content| {
                    content.move_to(a.x, a.y).line_to(b.x, b.y).line_to(c.x, c.y).close_path();
                });
            }
            Shape::Line { from, to, width, color } => {
                self.paint(Paint::rim(width, color), |content| {
                    content.move_to(short(from.x), short(from.y)).line_to(short(to.x), short(to.y));
                });
            }
            Shape::Text(ref text) => self.add_text(text),
            Shape::Branch { .. } | Shape::Clip(_) => {}
        }
    }

    fn add_text(&mut self, text: &Text) {
        let style = text.style;
        let [red, green, blue] = channels(style.color);
        let glyphs: Vec<u8> = style.glyphs(&text.text).flat_map(|glyph| glyph.index.to_be_bytes()).collect();
        let start = short_point(point(text.bounds.x, text.baseline()));
        // What the font lacks can still be searched for and copied.
        let is_lacking = !style.has_all(&text.text);
        if is_lacking {
            let mut span = self.content.begin_marked_content_with_properties(Name(b"Span"));
            span.properties().actual_text(TextStr(&text.text));
        }
        self.content.set_fill_rgb(red, green, blue);
        self.content.begin_text();
        self.content.set_font(FONTS[usize::from(style.is_bold)], style.size);
        self.content.set_text_matrix([1.0, 0.0, 0.0, -1.0, start.x, start.y]);
        self.content.show(Str(&glyphs));
        self.content.end_text();
        if is_lacking {
            self.content.end_marked_content();
        }
    }
}

fn short_point(at: Point) -> Point {
    point(short(at.x), short(at.y))
}

pub struct Document {
    pdf: Pdf,
    size: Point,
    next: Ref,
    catalogue: Ref,
    tree: Ref,
    fonts: [Ref; 2],
    pages: Vec<Ref>,
}

impl Document {
    pub fn new(size: Point) -> Document {
        let mut next = Ref::new(1);
        let catalogue = next.bump();
        let tree = next.bump();
        let fonts = [next.bump(), next.bump()];
        Document { pdf: Pdf::new(), size, next, catalogue, tree, fonts, pages: Vec::new() }
    }

    pub fn add(&mut self, drawn: PdfPage) {
        let id = self.next.bump();
        let content = self.next.bump();
        let mut page = self.pdf.page(id);
        page.parent(self.tree).media_box(pdf_writer::Rect::new(0.0, 0.0, self.size.x, self.size.y)).contents(content);
        page.resources().fonts().pairs(FONTS.into_iter().zip(self.fonts));
        page.finish();
        let packed = compress_to_vec_zlib(&drawn.content.finish(), PACKING);
        self.pdf.stream(content, &packed).filter(Filter::FlateDecode);
        self.pages.push(id);
    }

    /// Its glyphs are numbered as their characters' ids are.
    fn add_font(&mut self, is_bold: bool) {
        let weight = usize::from(is_bold);
        let name = FONTS[weight];
        let font = Style { size: 1000.0, is_bold, color: INK }.font();
        let inner = self.next.bump();
        let descriptor = self.next.bump();
        let file = self.next.bump();
        let map = self.next.bump();

        let mut outer = self.pdf.type0_font(self.fonts[weight]);
        outer.base_font(name).encoding_predefined(Name(b"Identity-H")).descendant_font(inner).to_unicode(map);
        outer.finish();

        let widths = (0..font.glyph_count()).map(|glyph| font.metrics_indexed(glyph, 1000.0).advance_width.round());
        let mut cid_font = self.pdf.cid_font(inner);
        cid_font.subtype(CidFontType::Type0).base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        cid_font.widths().consecutive(0, widths);
        cid_font.finish();

        let mut metrics = self.pdf.font_descriptor(descriptor);
        metrics.name(name).flags(FontFlags::SYMBOLIC);
        metrics.bbox(pdf_writer::Rect::new(-300.0, -300.0, 1500.0, 1100.0)).italic_angle(0.0);
        metrics.ascent(969.0).descent(-241.0).cap_height(CAP_HEIGHT * 1000.0).stem_v(90.0).font_file3(file);
        metrics.finish();

        let outlines = compress_to_vec_zlib(glyph_outlines(FILES[weight]), 6);
        self.pdf.stream(file, &outlines).filter(Filter::FlateDecode).pair(Name(b"Subtype"), Name(b"CIDFontType0C"));
        self.pdf.cmap(map, &character_map(font).finish());
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.add_font(false);
        self.add_font(true);
        self.pdf.catalog(self.catalogue).pages(self.tree);
        self.pdf.pages(self.tree).count(self.pages.len() as i32).kids(self.pages);
        self.pdf.finish()
    }
}

/// The one table of a font's file that a PDF needs.
fn glyph_outlines(file: &[u8]) -> &[u8] {
    let face = RawFace::parse(file, 0).expect("the embedded font is sound");
    face.table(Tag::from_bytes(b"CFF ")).expect("the embedded font has outlines")
}

/// Which character each glyph stands for.
fn character_map(font: &Font) -> UnicodeCmap {
    let mut characters: Vec<(u16, char)> = font.chars().iter().map(|(&c, glyph)| (glyph.get(), c)).collect();
    characters.sort_unstable();
    let mut map = UnicodeCmap::new(Name(b"Characters"), IDENTITY);
    for (glyph, c) in characters {
        map.pair(glyph, c);
    }
    map
}
