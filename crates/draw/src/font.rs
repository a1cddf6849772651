//! The embedded font: how wide a text is, and how to make it fit.

use std::sync::LazyLock;

use fontdue::{Font, FontSettings};

use super::Color;

/// The height of a capital letter, as a part of the font size.
pub const CAP_HEIGHT: f32 = 0.727;

const MISSING_GLYPH: u16 = 0;

/// Regular, and bold.
pub static FILES: [&[u8]; 2] =
    [include_bytes!("../assets/Inter-Regular.otf"), include_bytes!("../assets/Inter-SemiBold.otf")];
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

/// One character of a text.
#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    /// In the font.
    pub index: u16,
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

    pub fn has(self, c: char) -> bool {
        self.font().lookup_glyph_index(c) != MISSING_GLYPH
    }

    pub fn has_all(self, text: &str) -> bool {
        text.chars().all(|c| self.has(c))
    }

    pub fn line_height(self) -> f32 {
        (self.size * 1.35).round()
    }

    pub fn glyphs(self, text: &str) -> impl Iterator<Item = Glyph> {
        let font = self.font();
        let mut pen = 0.0;
        let mut previous = MISSING_GLYPH;
        text.chars().map(move |c| {
            // A missing character is shown as a question mark, and is not kerned.
            let own = font.lookup_glyph_index(c);
            let index = if own == MISSING_GLYPH { font.lookup_glyph_index('?') } else { own };
            let start = pen + font.horizontal_kern_indexed(previous, own, self.size).unwrap_or(0.0);
            let end = start + font.metrics_indexed(index, self.size).advance_width;
            pen = end;
            previous = own;
            Glyph { index, start, end }
        })
    }

    pub fn width(self, text: &str) -> f32 {
        self.glyphs(text).last().map_or(0.0, |glyph| glyph.end)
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
        let fitting = self.glyphs(text).take_while(|glyph| glyph.end <= width).count();
        match text.char_indices().nth(fitting) {
            Some((end, _)) => &text[..end],
            None => text,
        }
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
}
