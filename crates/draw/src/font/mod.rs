//! The built-in font: how wide a text is, and how to make it fit. What it lacks is in `foreign.rs`.

#[cfg(target_arch = "wasm32")]
pub mod browser;
mod foreign;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod system;

use std::sync::LazyLock;

use fontdue::{Font, FontSettings};
pub use foreign::{Bitmap, font_needed_for};

use super::Color;

/// The height of a capital letter, as a part of the font size.
pub const CAP_HEIGHT: f32 = 0.727;

const MISSING_GLYPH: u16 = 0;

/// Regular, and bold.
pub static FILES: [&[u8]; 2] =
    [include_bytes!("../../assets/Inter-Regular.otf"), include_bytes!("../../assets/Inter-SemiBold.otf")];
static REGULAR: LazyLock<Font> = LazyLock::new(|| load(FILES[0]));
static BOLD: LazyLock<Font> = LazyLock::new(|| load(FILES[1]));

fn load(bytes: &[u8]) -> Font {
    Font::from_bytes(bytes, FontSettings::default()).expect("the embedded font is sound")
}

#[derive(Clone, Copy, Debug, PartialEq, nanoserde::SerJson, nanoserde::DeJson)]
pub struct Style {
    pub size: f32,
    pub is_bold: bool,
    pub color: Color,
}

/// One character of a text, or a run that the built-in font lacks.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub text: &'a str,
    /// In the built-in font. A foreign run has none.
    pub glyph: Option<u16>,
    /// No font has it, so its glyph is a question mark.
    pub is_lost: bool,
    /// From the left of the text.
    pub start: f32,
    pub end: f32,
}

impl Style {
    pub const fn regular(size: f32, color: Color) -> Style {
        Style { size, is_bold: false, color }
    }

    pub const fn bold(size: f32, color: Color) -> Style {
        Style { size, is_bold: true, color }
    }

    pub fn font(self) -> &'static Font {
        if self.is_bold { &BOLD } else { &REGULAR }
    }

    fn has(self, c: char) -> bool {
        self.font().lookup_glyph_index(c) != MISSING_GLYPH
    }

    pub fn line_height(self) -> f32 {
        (self.size * 1.35).round()
    }

    pub fn pieces(self, mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
        let font = self.font();
        let mut pen = 0.0;
        let mut previous = MISSING_GLYPH;
        std::iter::from_fn(move || {
            let c = rest.chars().next()?;
            let is_plain = rest.as_bytes().iter().take(2).all(u8::is_ascii);
            let run = if is_plain { None } else { self.foreign_run(rest) };
            let piece = if let Some(text) = run
                && let Some(width) = self.foreign_width(text)
            {
                previous = MISSING_GLYPH;
                Piece { text, glyph: None, is_lost: false, start: pen, end: pen + width }
            } else {
                let own = font.lookup_glyph_index(c);
                let is_lost = own == MISSING_GLYPH;
                let index = if is_lost { font.lookup_glyph_index('?') } else { own };
                let start = pen + font.horizontal_kern_indexed(previous, own, self.size).unwrap_or(0.0);
                let end = start + font.metrics_indexed(index, self.size).advance_width;
                previous = own;
                Piece { text: &rest[..c.len_utf8()], glyph: Some(index), is_lost, start, end }
            };
            pen = piece.end;
            rest = &rest[piece.text.len()..];
            Some(piece)
        })
    }

    pub fn width(self, text: &str) -> f32 {
        self.pieces(text).last().map_or(0.0, |piece| piece.end)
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
        let mut end = 0;
        for piece in self.pieces(text) {
            if piece.end <= width {
                end += piece.text.len();
                continue;
            }
            // Part of a run may still fit.
            let cuts: Vec<usize> = piece.text.char_indices().map(|(at, _)| at).skip(1).collect();
            let fitting = cuts.partition_point(|&at| piece.start + self.width(&piece.text[..at]) <= width);
            end += cuts[..fitting].last().unwrap_or(&0);
            break;
        }
        &text[..end]
    }

    /// `text`, ending in an ellipsis if it is too wide.
    pub fn elide(self, text: &str, width: f32) -> String {
        if self.head(text, width + 0.01).len() == text.len() {
            return text.to_owned();
        }
        let room = width - self.width("…");
        if room < 0.0 { String::new() } else { format!("{}…", self.head(text, room).trim_end()) }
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
            let spaces = (1..=head.len()).rev().filter(|&at| rest.as_bytes()[at] == b' ');
            // `β = min(β, v)` stays on one line.
            let is_in_equation = |&at: &usize| {
                rest[..at].ends_with(" =") || [" = ", " v)"].into_iter().any(|next| rest[at..].starts_with(next))
            };
            let end = spaces.clone().find(|at| !is_in_equation(at)).or(spaces.max()).unwrap_or(head.len());
            lines.push(rest[..end].to_owned());
            rest = rest[end..].trim_start();
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_equation_stays_on_one_line_where_it_fits() {
        let style = Style::regular(14.0, Color([0; 4]));
        let text = "so it sets β = min(β, v) now";
        assert_eq!(style.wrap(text, style.width("so it sets β = min(β,"), 3), ["so it sets", "β = min(β, v) now"]);
        assert_eq!(style.wrap("β = 1000", style.width("β = 10"), 3), ["β =", "1000"]);
    }

    #[test]
    fn the_built_in_font_has_the_names_of_europe_and_vietnam_and_the_lines_of_boxes() {
        let style = Style::bold(14.0, Color([0; 4]));
        for text in
            ["Nguyễn Thị Hương Đặng", "Ștefan Țăranu", "Άννα Παπαδοπούλου ΐ", "Їжак Ґалаґан Ђорђе", "┌─┬╴╶┐│╚═╝"]
        {
            assert!(style.pieces(text).all(|piece| piece.glyph.is_some() && !piece.is_lost), "{text}");
        }
    }

    #[test]
    fn foreign_words_stay_together_and_leave_the_rest_to_the_built_in_font() {
        let style = Style::regular(14.0, Color([0; 4]));
        assert_eq!(style.foreign_run("محمد علي: sheet 3"), Some("محمد علي"));
        assert_eq!(style.foreign_run("李, 小龙 and 王"), Some("李, 小龙"));
        assert_eq!(style.foreign_run("ẹ\u{301}mi"), Some("ẹ\u{301}"));
        assert_eq!(style.foreign_run("é 李"), None);
        // No font has a character that Unicode has not assigned.
        assert_eq!(style.first_undrawable("Ada \u{378}"), Some('\u{378}'));
        assert_eq!(style.first_undrawable("Nguyễn"), None);
    }
}
