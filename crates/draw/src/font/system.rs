//! Foreign runs in the system's own fonts. cosmic-text finds the fonts, and orders and shapes the letters.

use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use cosmic_text::fontdb::{ID, Source};
use cosmic_text::{
    Attrs, AttrsList, Family, FontSystem, Hinting, LayoutLine, ShapeLine, Shaping, SwashCache, SwashContent, Weight,
    Wrap,
};
use unicode_script::{Script, UnicodeScript};

use super::{Bitmap, FILES, MISSING_GLYPH};

/// That of the built-in font.
const FAMILY: &str = "Inter Subset";

/// Looking through the system's fonts takes a moment, so it waits for the first foreign letter.
fn fonts() -> MutexGuard<'static, FontSystem> {
    static FONTS: LazyLock<Mutex<FontSystem>> =
        LazyLock::new(|| Mutex::new(FontSystem::new_with_fonts(FILES.map(|file| Source::Binary(Arc::new(file))))));
    FONTS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn weight(is_bold: bool) -> Weight {
    if is_bold { Weight::BOLD } else { Weight::NORMAL }
}

fn lay_out(fonts: &mut FontSystem, run: &str, is_bold: bool, size: f32) -> Option<LayoutLine> {
    let attributes = AttrsList::new(&Attrs::new().family(Family::Name(FAMILY)).weight(weight(is_bold)));
    let shaped = ShapeLine::new(fonts, run, &attributes, Shaping::Advanced, 1);
    shaped.layout(size, None, Wrap::None, None, None, Hinting::Disabled).pop()
}

pub(super) fn ems(run: &str, is_bold: bool) -> Option<f32> {
    let line = lay_out(&mut fonts(), run, is_bold, 1.0)?;
    line.glyphs.iter().all(|glyph| glyph.glyph_id != MISSING_GLYPH).then_some(line.w)
}

pub(super) fn bitmap(run: &str, is_bold: bool, size: f32) -> Bitmap {
    let fonts = &mut *fonts();
    let Some(line) = lay_out(fonts, run, is_bold, size) else { return Bitmap::default() };
    let mut painter = SwashCache::new();
    let mut dots = Vec::new();
    for glyph in &line.glyphs {
        let placed = glyph.physical((0.0, 0.0), 1.0);
        let Some(image) = painter.get_image_uncached(fonts, placed.cache_key) else { continue };
        // Of a coloured glyph only the shape is kept.
        let channels = if image.content == SwashContent::Mask { 1 } else { 4 };
        let width = image.placement.width as i32;
        for (place, pixel) in (0..).zip(image.data.chunks_exact(channels)) {
            let x = placed.x + image.placement.left + place % width;
            let y = placed.y - image.placement.top + place / width;
            dots.push(Dot { x, y, ink: pixel[channels - 1] });
        }
    }
    bitmap_of(&dots).unwrap_or_default()
}

struct Dot {
    x: i32,
    y: i32,
    ink: u8,
}

fn bitmap_of(dots: &[Dot]) -> Option<Bitmap> {
    let left = dots.iter().map(|dot| dot.x).min()?;
    let top = dots.iter().map(|dot| dot.y).min()?;
    let width = (dots.iter().map(|dot| dot.x).max()? - left + 1) as usize;
    let height = (dots.iter().map(|dot| dot.y).max()? - top + 1) as usize;
    let mut inks = vec![0u8; width * height];
    for dot in dots {
        let ink = &mut inks[(dot.y - top) as usize * width + (dot.x - left) as usize];
        *ink = ink.saturating_add(dot.ink);
    }
    Some(Bitmap { left, top, width, inks })
}

pub(super) fn font_for(c: char) -> String {
    match c.script() {
        Script::Han | Script::Hangul | Script::Hiragana | Script::Katakana | Script::Bopomofo => {
            "Noto Sans CJK (Debian's fonts-noto-cjk)".to_owned()
        }
        Script::Common | Script::Inherited | Script::Unknown => "a font that has it, such as one of Noto's".to_owned(),
        Script::Latin | Script::Greek | Script::Cyrillic => "Noto Sans (Debian's fonts-noto-core)".to_owned(),
        script => format!("Noto Sans {} (Debian's fonts-noto-core)", script.full_name().replace('_', " ")),
    }
}

/// One of the system's fonts, in one weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Face {
    id: ID,
    pub weight: u16,
}

impl Face {
    /// The bytes of its file, and its place in that.
    pub fn file(self) -> Option<(Vec<u8>, u32)> {
        fonts().db().with_face_data(self.id, |bytes, index| (bytes.to_vec(), index))
    }
}

/// Its lengths are in ems, from the start of its run.
pub(crate) struct ShapedGlyph {
    pub face: Face,
    pub index: u16,
    /// The bytes of the run that it stands for.
    pub source: Range<usize>,
    pub x: f32,
    pub advance: f32,
    pub x_offset: f32,
    /// Upwards.
    pub y_offset: f32,
}

/// From the left.
pub(crate) fn glyphs(run: &str, is_bold: bool) -> Vec<ShapedGlyph> {
    let line = lay_out(&mut fonts(), run, is_bold, 1.0);
    let shaped = line.into_iter().flat_map(|line| line.glyphs).map(|glyph| ShapedGlyph {
        face: Face { id: glyph.font_id, weight: glyph.font_weight.0 },
        index: glyph.glyph_id,
        source: glyph.start..glyph.end,
        x: glyph.x,
        advance: glyph.w,
        x_offset: glyph.x_offset,
        y_offset: glyph.y_offset,
    });
    let mut glyphs: Vec<ShapedGlyph> = shaped.collect();
    glyphs.sort_by(|one, other| one.x.total_cmp(&other.x));
    glyphs
}
