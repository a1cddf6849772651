//! Glyphs drawn at their exact size on screen, in one texture that is emptied when it is full.
//!
//! macroquad's own atlas only grows, and switching between it and shapes costs a draw call each time.

use plytree_draw::Style;
use rustc_hash::FxHashMap;

pub const SIDE: usize = 1024;
/// A glyph is drawn at one of this many offsets within a pixel, so that letters are evenly spaced.
pub const PHASES: usize = 3;
/// Shapes take their white from the first rows, so they share the glyphs' draw call.
const WHITE_ROWS: usize = 4;
/// A whole run may be wider than the atlas.
const STRIP_WIDTH: usize = 128;

#[derive(Clone, Copy)]
pub struct Glyph {
    /// Its place in the atlas.
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
    /// From the pen on the baseline to its top left corner.
    pub left: i32,
    pub top: i32,
}

pub struct Atlas {
    /// Coverage, a byte a pixel.
    pub pixels: Vec<u8>,
    /// The rows that changed since they were last sent to the graphics card.
    pub changed: Option<std::ops::Range<usize>>,
    pub is_full: bool,
    glyphs: FxHashMap<GlyphKey, Glyph>,
    runs: FxHashMap<RunKey, Vec<Glyph>>,
    /// Where the next glyph goes.
    next: Corner,
    /// Of the row that it goes into.
    row_bottom: usize,
}

#[derive(PartialEq, Eq, Hash)]
struct GlyphKey {
    index: u16,
    is_bold: bool,
    size_bits: u32,
    phase: usize,
}

/// A run of letters that the built-in font lacks is kept in strips, as if they were glyphs.
#[derive(PartialEq, Eq, Hash)]
struct RunKey {
    text: String,
    is_bold: bool,
    size_bits: u32,
}

#[derive(Clone, Copy)]
struct Corner {
    x: usize,
    y: usize,
}

impl Default for Atlas {
    fn default() -> Atlas {
        let mut pixels = vec![0; SIDE * SIDE];
        pixels[..WHITE_ROWS * SIDE].fill(255);
        Atlas {
            pixels,
            changed: Some(0..SIDE),
            is_full: false,
            glyphs: FxHashMap::default(),
            runs: FxHashMap::default(),
            next: Corner { x: 1, y: WHITE_ROWS + 1 },
            row_bottom: WHITE_ROWS + 1,
        }
    }
}

impl Atlas {
    pub fn glyph(&mut self, index: u16, style: Style, pixel_size: f32, phase: usize) -> Option<Glyph> {
        let key = GlyphKey { index, is_bold: style.is_bold, size_bits: pixel_size.to_bits(), phase };
        if let Some(&glyph) = self.glyphs.get(&key) {
            return Some(glyph);
        }
        let (metrics, thirds) = style.font().rasterize_indexed_subpixel(index, pixel_size);
        let width = metrics.width + 1;
        let height = metrics.height;
        let Corner { x, y } = self.reserve(width, height)?;
        for (row, thirds) in thirds.chunks(PHASES * metrics.width.max(1)).enumerate() {
            for column in 0..width {
                let third = |step: usize| {
                    (column * PHASES + step)
                        .checked_sub(phase)
                        .and_then(|at| thirds.get(at))
                        .map_or(0.0, |&ink| f32::from(ink))
                };
                let coverage = (0..PHASES).map(third).sum::<f32>() / (255.0 * PHASES as f32);
                // Unhinted stems look faint unless partly covered pixels are darkened a little.
                self.pixels[(y + row) * SIDE + x + column] = (coverage.powf(0.85) * 255.0).round() as u8;
            }
        }
        let glyph = Glyph { x, y, width, height, left: metrics.xmin, top: -metrics.ymin - height as i32 };
        self.glyphs.insert(key, glyph);
        Some(glyph)
    }

    pub fn run(&mut self, text: &str, style: Style, scale: f32) -> Option<Vec<Glyph>> {
        let key = RunKey { text: text.to_owned(), is_bold: style.is_bold, size_bits: (style.size * scale).to_bits() };
        if let Some(strips) = self.runs.get(&key) {
            return Some(strips.clone());
        }
        let bitmap = style.foreign_bitmap(text, scale);
        let height = bitmap.height();
        let mut strips = Vec::new();
        for first in (0..bitmap.width).step_by(STRIP_WIDTH) {
            let width = STRIP_WIDTH.min(bitmap.width - first);
            let Corner { x, y } = self.reserve(width, height)?;
            for (row, inks) in bitmap.inks.chunks(bitmap.width).enumerate() {
                self.pixels[(y + row) * SIDE + x..][..width].copy_from_slice(&inks[first..][..width]);
            }
            strips.push(Glyph { x, y, width, height, left: bitmap.left + first as i32, top: bitmap.top });
        }
        self.runs.insert(key, strips.clone());
        Some(strips)
    }

    /// Its rows count as changed.
    fn reserve(&mut self, width: usize, height: usize) -> Option<Corner> {
        let mut corner = self.next;
        if corner.x + width >= SIDE {
            corner = Corner { x: 1, y: self.row_bottom + 1 };
        }
        self.is_full |= corner.y + height >= SIDE || corner.x + width >= SIDE;
        self.next = Corner { x: corner.x + width + 1, y: corner.y };
        self.row_bottom = self.row_bottom.max(corner.y + height);
        if self.is_full {
            return None;
        }
        let known = self.changed.take().unwrap_or(corner.y..corner.y);
        self.changed = Some(known.start.min(corner.y)..known.end.max(corner.y + height));
        Some(corner)
    }
}
