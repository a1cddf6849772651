//! The embedded font: how wide a text is, and how to make it fit.

use std::sync::LazyLock;

use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};

use super::Color;

/// The height of a capital letter, as a part of the font size.
pub const CAP_HEIGHT: f32 = 0.727;

const KERNED: std::ops::RangeInclusive<char> = ' '..='~';
const KERNED_COUNT: usize = 95;

static REGULAR: LazyLock<Face> = LazyLock::new(|| Face::load(include_bytes!("../../assets/Inter-Regular.otf")));
static BOLD: LazyLock<Face> = LazyLock::new(|| Face::load(include_bytes!("../../assets/Inter-SemiBold.otf")));

struct Face {
    font: fontdue::Font,
    /// In font units, for each pair of ASCII characters.
    kerning: Vec<i16>,
}

impl Face {
    fn load(bytes: &[u8]) -> Face {
        let font =
            fontdue::Font::from_bytes(bytes, fontdue::FontSettings::default()).expect("the embedded font is sound");
        // fontdue reads only the old `kern` table, and Inter keeps its pairs in `GPOS`.
        let face = ttf_parser::Face::parse(bytes, 0).expect("the embedded font is sound");
        let lookups = face.tables().gpos.into_iter().flat_map(|table| table.lookups);
        let subtables = lookups.flat_map(|lookup| lookup.subtables.into_iter::<PositioningSubtable>());
        let tables: Vec<PairAdjustment> = subtables
            .filter_map(|table| if let PositioningSubtable::Pair(pairs) = table { Some(pairs) } else { None })
            .collect();
        let glyphs: Vec<ttf_parser::GlyphId> = KERNED.map(|c| face.glyph_index(c).unwrap_or_default()).collect();
        let pairs = glyphs.iter().flat_map(|&left| glyphs.iter().map(move |&right| (left, right)));
        let kerning =
            pairs.map(|(left, right)| tables.iter().find_map(|table| kern(table, left, right)).unwrap_or(0)).collect();
        Face { font, kerning }
    }

    fn kerning(&self, left: char, right: char, size: f32) -> f32 {
        let place = |c: char| KERNED.contains(&c).then(|| c as usize - ' ' as usize);
        let units = place(left).zip(place(right)).map_or(0, |(left, right)| self.kerning[left * KERNED_COUNT + right]);
        f32::from(units) * self.font.scale_factor(size)
    }
}

fn kern(table: &PairAdjustment, left: ttf_parser::GlyphId, right: ttf_parser::GlyphId) -> Option<i16> {
    let index = table.coverage().get(left)?;
    let (first, _) = match table {
        PairAdjustment::Format1 { sets, .. } => sets.get(index)?.get(right)?,
        PairAdjustment::Format2 { classes, matrix, .. } => matrix.get((classes.0.get(left), classes.1.get(right)))?,
    };
    Some(first.x_advance)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub size: f32,
    pub is_bold: bool,
    pub color: Color,
}

impl Style {
    pub const fn regular(size: f32, color: Color) -> Style {
        Style { size, is_bold: false, color }
    }

    pub const fn bold(size: f32, color: Color) -> Style {
        Style { size, is_bold: true, color }
    }

    fn face(self) -> &'static Face {
        if self.is_bold { &BOLD } else { &REGULAR }
    }

    pub fn font(self) -> &'static fontdue::Font {
        &self.face().font
    }

    pub fn line_height(self) -> f32 {
        (self.size * 1.35).round()
    }

    /// Each character's glyph, and where it begins and ends.
    pub fn glyphs(self, text: &str) -> impl Iterator<Item = (u16, f32, f32)> {
        let face = self.face();
        text.chars().scan((0.0, '\0'), move |(pen, previous), c| {
            let glyph = face.font.lookup_glyph_index(if face.font.has_glyph(c) { c } else { '?' });
            let start = *pen + face.kerning(*previous, c, self.size);
            (*pen, *previous) = (start + face.font.metrics_indexed(glyph, self.size).advance_width, c);
            Some((glyph, start, *pen))
        })
    }

    pub fn width(self, text: &str) -> f32 {
        self.glyphs(text).last().map_or(0.0, |(_, _, end)| end)
    }

    /// The first of several wordings, given longest first, that fits.
    pub fn first_fitting(self, wordings: &[String], width: f32) -> Option<&str> {
        wordings.iter().map(String::as_str).find(|text| self.width(text) <= width)
    }

    /// The place of the first wording that fits in every one of several lists.
    pub fn common_form<'a>(self, lists: impl Iterator<Item = &'a [String]>, width: f32) -> usize {
        lists.filter_map(|wordings| wordings.iter().position(|text| self.width(text) <= width)).max().unwrap_or(0)
    }

    /// The longest start of `text` that fits.
    fn head(self, text: &str, width: f32) -> &str {
        let fitting = self.glyphs(text).take_while(|&(_, _, end)| end <= width).count();
        &text[..text.char_indices().nth(fitting).map_or(text.len(), |(index, _)| index)]
    }

    /// `text`, ending in an ellipsis if it is too wide.
    pub fn elide(self, text: &str, width: f32) -> String {
        match width - self.width("…") {
            _ if self.head(text, width + 0.01).len() == text.len() => text.to_owned(),
            room if room < 0.0 => String::new(),
            room => format!("{}…", self.head(text, room).trim_end()),
        }
    }

    /// Breaks `text` into at most `most` lines, at spaces where it can. The last is elided.
    pub fn wrap(self, text: &str, width: f32, most: usize) -> Vec<String> {
        let mut lines = Vec::new();
        let mut rest = text.trim();
        while !rest.is_empty() && lines.len() < most {
            let head = self.head(rest, width);
            if head.len() == rest.len() || head.is_empty() || lines.len() + 1 == most {
                lines.push(self.elide(rest, width));
                break;
            }
            let end =
                if rest[head.len()..].starts_with(' ') { head.len() } else { head.rfind(' ').unwrap_or(head.len()) };
            lines.push(rest[..end].to_owned());
            rest = rest[end..].trim_start();
        }
        lines
    }
}
