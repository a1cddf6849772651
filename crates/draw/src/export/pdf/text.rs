//! Words in a PDF: in the built-in font, and for what that lacks in the system's or the browser's.

use krilla::text::{Font, GlyphId, KrillaGlyph};

use super::{PdfPage, short_point};
use crate::font::{FILES, Piece};
use crate::{Paint, Point, Style, Text, point};

pub(super) struct Fonts {
    /// Regular, and bold.
    built_in: [Font; 2],
    #[cfg(not(target_arch = "wasm32"))]
    of_system: std::collections::BTreeMap<crate::font::system::Face, Option<Font>>,
}

impl Fonts {
    pub fn new() -> Fonts {
        Fonts {
            built_in: FILES.map(|file| Font::new(file.into(), 0).expect("the embedded font is sound")),
            #[cfg(not(target_arch = "wasm32"))]
            of_system: Default::default(),
        }
    }
}

impl PdfPage<'_, '_> {
    pub(super) fn add_text(&mut self, text: &Text) {
        let style = text.style;
        let pieces: Vec<Piece> = style.pieces(&text.text).collect();
        for stretch in pieces.chunk_by(|one, next| one.glyph.is_some() && next.glyph.is_some()) {
            let start = point(text.bounds.x + stretch[0].start, text.baseline());
            self.take_up(Paint::fill(style.color));
            if stretch[0].glyph.is_some() {
                self.add_built_in(stretch, start, style);
            } else {
                self.add_foreign(&stretch[0], start, style);
            }
        }
    }

    fn add_built_in(&mut self, pieces: &[Piece], start: Point, style: Style) {
        let mut words = String::new();
        let mut glyphs = Vec::new();
        for (place, piece) in pieces.iter().enumerate() {
            let advance = pieces.get(place + 1).map_or(piece.end, |next| next.start) - piece.start;
            let source = words.len()..words.len() + piece.text.len();
            let id = GlyphId::new(piece.glyph.unwrap_or_default().into());
            glyphs.push(KrillaGlyph::new(id, advance / style.size, 0.0, 0.0, 0.0, source, None));
            words += piece.text;
        }
        let font = self.fonts.built_in[usize::from(style.is_bold)].clone();
        self.add_glyphs(&glyphs, font, &words, start, style);
    }

    fn add_glyphs(&mut self, glyphs: &[KrillaGlyph], font: Font, words: &str, start: Point, style: Style) {
        let start = short_point(start);
        self.surface.draw_glyphs(
            krilla::geom::Point::from_xy(start.x, start.y),
            glyphs,
            font,
            words,
            style.size,
            false,
        );
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn add_foreign(&mut self, run: &Piece, start: Point, style: Style) {
        use crate::font::system::{self, Face, ShapedGlyph};

        let load = |face: &Face| {
            let (bytes, index) = face.file()?;
            Font::new_variable(bytes.into(), index, &[(krilla::text::Tag::new(b"wght"), face.weight.into())])
        };
        let converted = |glyph: &ShapedGlyph| {
            let id = GlyphId::new(glyph.index.into());
            KrillaGlyph::new(id, glyph.advance, glyph.x_offset, glyph.y_offset, 0.0, glyph.source.clone(), None)
        };
        let shaped = system::glyphs(run.text, style.is_bold);
        let mut stretches = Vec::new();
        for stretch in shaped.chunk_by(|one, next| one.face == next.face) {
            match self.fonts.of_system.entry(stretch[0].face).or_insert_with_key(load) {
                Some(font) => stretches.push((font.clone(), stretch)),
                None => return self.add_as_picture(run, start, style),
            }
        }
        for (font, stretch) in stretches {
            let glyphs: Vec<KrillaGlyph> = stretch.iter().map(converted).collect();
            self.add_glyphs(&glyphs, font, run.text, start + point(stretch[0].x * style.size, 0.0), style);
        }
    }

    /// A browser lends no font's file.
    #[cfg(target_arch = "wasm32")]
    fn add_foreign(&mut self, run: &Piece, start: Point, style: Style) {
        self.add_as_picture(run, start, style);
    }

    /// As fine as a printer's dots. A space of its width carries the words, so they can be searched for and copied.
    fn add_as_picture(&mut self, run: &Piece, start: Point, style: Style) {
        const DOTS_TO_A_POINT: f32 = 8.0;

        self.add_built_in(&[Piece { glyph: Some(style.font().lookup_glyph_index(' ')), ..*run }], start, style);
        let bitmap = style.foreign_bitmap(run.text, DOTS_TO_A_POINT);
        let is_dark: Vec<bool> = bitmap.inks.iter().map(|&ink| ink >= 128).collect();
        let corner = start + point(bitmap.left as f32, bitmap.top as f32) * (1.0 / DOTS_TO_A_POINT);
        self.draw_runs(&super::Run::all_in(&is_dark, bitmap.width), corner, 1.0 / DOTS_TO_A_POINT, style.color);
    }
}
