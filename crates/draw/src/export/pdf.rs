//! Pages of shapes as a PDF, with its words as text in the embedded font.

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Ref, Str, TextStr};

use super::short;
use crate::font::{CAP_HEIGHT, FILES};
use crate::theme::INK;
use crate::{Color, Paint, Point, Rect, Shape, Style, Text, point};

const FONTS: [Name; 2] = [Name(b"Inter-Regular"), Name(b"Inter-SemiBold")];
const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// How far along its tangents a Bézier curve's handles lie, for a quarter of a circle.
const KAPPA: f32 = 0.5523;
/// Three thousand pages are packed in a moment.
const PACKING: u8 = 1;

/// One page. Its units are points, from the top left.
pub struct Side(Content);

/// On white paper.
fn channels(Color([red, green, blue, alpha]): Color) -> [f32; 3] {
    [red, green, blue].map(|channel| (1000.0 - f32::from(255 - channel) * f32::from(alpha) / 65.025).round() / 1000.0)
}

impl Side {
    pub fn new(size: Point) -> Side {
        let mut content = Content::new();
        content
            .transform([1.0, 0.0, 0.0, -1.0, 0.0, size.y])
            .set_line_cap(LineCapStyle::RoundCap)
            .set_line_join(LineJoinStyle::RoundJoin);
        Side(content)
    }

    /// Shapes in pixels, with their corner at `origin` and so many points to a pixel.
    pub fn draw(&mut self, shapes: &[Shape], origin: Point, scale: f32) {
        self.0.save_state().transform([scale, 0.0, 0.0, scale, origin.x, origin.y]);
        shapes.iter().for_each(|shape| self.add(shape));
        self.0.restore_state();
    }

    /// Black cells of a grid, as one shape so that no seams show. Each run is its column, row and length.
    pub fn draw_runs(&mut self, runs: &[[i32; 3]], origin: Point, cell: f32) {
        self.0.save_state().transform([cell, 0.0, 0.0, cell, origin.x, origin.y]).set_fill_gray(0.0);
        runs.iter().for_each(|&[column, row, length]| _ = self.0.rect(column as f32, row as f32, length as f32, 1.0));
        self.0.fill_nonzero().restore_state();
    }

    fn paint(&mut self, paint: Paint, outline: &dyn Fn(&mut Content)) {
        if let Some([red, green, blue]) = paint.fill.map(channels) {
            self.0.set_fill_rgb(red, green, blue);
        }
        if let Some((width, [red, green, blue])) = paint.rim.map(|(width, color)| (width, channels(color))) {
            self.0.set_stroke_rgb(red, green, blue).set_line_width(width);
        }
        outline(&mut self.0);
        match (paint.fill, paint.rim) {
            (Some(_), Some(_)) => self.0.fill_nonzero_and_stroke(),
            (Some(_), None) => self.0.fill_nonzero(),
            (None, _) => self.0.stroke(),
        };
    }

    fn add_rounded(&mut self, area: Rect, radii: Point, paint: Paint) {
        let area = paint.stroked(area);
        let (x, y) = (radii.x.min(area.w / 2.0), radii.y.min(area.h / 2.0));
        // Each corner, with the ways along the sides that come into it and leave it.
        let corners = [
            (point(area.right(), area.y), point(-x, 0.0), point(0.0, y)),
            (point(area.right(), area.bottom()), point(0.0, -y), point(-x, 0.0)),
            (point(area.x, area.bottom()), point(x, 0.0), point(0.0, -y)),
            (point(area.x, area.y), point(0.0, y), point(x, 0.0)),
        ];
        self.paint(paint, &|content| {
            content.move_to(short(area.x + x), short(area.y));
            for (corner, back, on) in corners {
                let [start, first, second, end] =
                    [back, back * (1.0 - KAPPA), on * (1.0 - KAPPA), on].map(|way| short_point(corner + way));
                content.line_to(start.x, start.y).cubic_to(first.x, first.y, second.x, second.y, end.x, end.y);
            }
            content.close_path();
        });
    }

    fn add(&mut self, shape: &Shape) {
        match *shape {
            Shape::Box(area, radius, paint) => self.add_rounded(area, point(radius, radius), paint),
            Shape::Ellipse(area, paint) => self.add_rounded(area, point(area.w, area.h), paint),
            Shape::Triangle(corners, paint) => {
                let [a, b, c] = corners.map(short_point);
                self.paint(paint, &|content| {
                    _ = content.move_to(a.x, a.y).line_to(b.x, b.y).line_to(c.x, c.y).close_path()
                });
            }
            Shape::Line(from, to, width, color) => {
                let [from, to] = [from, to].map(short_point);
                self.paint(Paint::rim(width, color), &|content| {
                    _ = content.move_to(from.x, from.y).line_to(to.x, to.y)
                });
            }
            Shape::Text(ref text) => self.add_text(text),
            Shape::Branch(..) | Shape::Clip(_) => {}
        }
    }

    fn add_text(&mut self, Text { text, style, bounds }: &Text) {
        let [red, green, blue] = channels(style.color);
        let glyphs: Vec<u8> = style.glyphs(text).flat_map(|(glyph, ..)| glyph.to_be_bytes()).collect();
        // What the font lacks can still be searched for and copied.
        let is_lacking = !style.has_all(text);
        if is_lacking {
            self.0.begin_marked_content_with_properties(Name(b"Span")).properties().actual_text(TextStr(text));
        }
        let baseline = short_point(point(bounds.x, bounds.centre().y + style.size * CAP_HEIGHT / 2.0));
        self.0.set_fill_rgb(red, green, blue).begin_text().set_font(FONTS[usize::from(style.is_bold)], style.size);
        self.0.set_text_matrix([1.0, 0.0, 0.0, -1.0, baseline.x, baseline.y]).show(Str(&glyphs)).end_text();
        if is_lacking {
            self.0.end_marked_content();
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
        let (catalogue, tree, fonts) = (next.bump(), next.bump(), [next.bump(), next.bump()]);
        Document { pdf: Pdf::new(), size, next, catalogue, tree, fonts, pages: Vec::new() }
    }

    pub fn add(&mut self, canvas: Side) {
        let (id, content) = (self.next.bump(), self.next.bump());
        let mut page = self.pdf.page(id);
        page.parent(self.tree).media_box(pdf_writer::Rect::new(0.0, 0.0, self.size.x, self.size.y)).contents(content);
        page.resources().fonts().pairs(FONTS.into_iter().zip(self.fonts));
        page.finish();
        self.pdf.stream(content, &compress_to_vec_zlib(&canvas.0.finish(), PACKING)).filter(Filter::FlateDecode);
        self.pages.push(id);
    }

    /// Its glyphs are numbered as their characters' ids are.
    fn add_font(&mut self, is_bold: bool) {
        let (name, font) = (FONTS[usize::from(is_bold)], Style { size: 1000.0, is_bold, color: INK }.font());
        let [inner, descriptor, file, map] = [(); 4].map(|()| self.next.bump());
        let mut outer = self.pdf.type0_font(self.fonts[usize::from(is_bold)]);
        outer.base_font(name).encoding_predefined(Name(b"Identity-H")).descendant_font(inner).to_unicode(map);
        outer.finish();
        let widths = (0..font.glyph_count()).map(|glyph| font.metrics_indexed(glyph, 1000.0).advance_width.round());
        let mut cid_font = self.pdf.cid_font(inner);
        cid_font.subtype(CidFontType::Type0).base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        cid_font.widths().consecutive(0, widths);
        cid_font.finish();
        let mut metrics = self.pdf.font_descriptor(descriptor);
        metrics
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(pdf_writer::Rect::new(-300.0, -300.0, 1500.0, 1100.0))
            .italic_angle(0.0);
        metrics.ascent(969.0).descent(-241.0).cap_height(CAP_HEIGHT * 1000.0).stem_v(90.0).font_file3(file);
        metrics.finish();
        let face = ttf_parser::RawFace::parse(FILES[usize::from(is_bold)], 0).ok();
        let outlines =
            face.and_then(|face| face.table(ttf_parser::Tag::from_bytes(b"CFF "))).expect("the embedded font is sound");
        self.pdf
            .stream(file, &compress_to_vec_zlib(outlines, 6))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Subtype"), Name(b"CIDFontType0C"));
        let mut characters: Vec<(u16, char)> = font.chars().iter().map(|(&c, glyph)| (glyph.get(), c)).collect();
        characters.sort_unstable();
        let mut unicode = UnicodeCmap::new(Name(b"Characters"), IDENTITY);
        characters.into_iter().for_each(|(glyph, c)| unicode.pair(glyph, c));
        self.pdf.cmap(map, &unicode.finish());
    }

    pub fn finish(mut self) -> Vec<u8> {
        [false, true].into_iter().for_each(|is_bold| self.add_font(is_bold));
        self.pdf.catalog(self.catalogue).pages(self.tree);
        self.pdf.pages(self.tree).count(self.pages.len() as i32).kids(self.pages);
        self.pdf.finish()
    }
}
