//! A diagram as a file. SVG and PNG paint the shapes that the screen would show, TikZ names them, and DOT lays a tree out itself.

mod dot;
mod latex;
mod page;
pub mod pdf;
mod png;
mod svg;
mod tikz;

use nanoserde::{DeJson, SerJson};
pub use page::{Fitting, Page};
use plytree_core::Error;
use plytree_core::words::grouped;

use crate::diagram::Diagram;
use crate::theme::INK;
use crate::{Canvas, Point, Rect, Style};

/// No more nodes than this make a picture.
pub const MOST_NODES: usize = 5_000;
const MOST_NAMED_CHARACTERS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, SerJson, DeJson)]
pub enum Format {
    Svg,
    Png,
    Dot,
    Tikz,
}

pub struct Export {
    pub file: Vec<u8>,
    /// What its user should be told.
    pub warnings: Vec<String>,
}

impl Format {
    pub const ALL: [Format; 4] = [Format::Svg, Format::Png, Format::Dot, Format::Tikz];

    pub fn name(self) -> &'static str {
        match self {
            Format::Svg => "SVG",
            Format::Png => "PNG",
            Format::Dot => "DOT",
            Format::Tikz => "TikZ",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Format::Svg => "svg",
            Format::Png => "png",
            Format::Dot => "dot",
            Format::Tikz => "tex",
        }
    }

    pub fn write(self, diagram: &Diagram, fitting: Fitting) -> Result<Export, Error> {
        if diagram.tree.node_count() > MOST_NODES {
            return Err(too_many_nodes());
        }
        if self == Format::Dot {
            return Ok(Export { file: dot::write(diagram, fitting).into_bytes(), warnings: Vec::new() });
        }
        let arrangement = fitting.arrange(diagram)?;
        let page = Page::of(diagram, &arrangement, fitting);
        let mut warnings = Vec::new();
        if let Some(warning) = page.size_warning() {
            warnings.push(warning);
        }
        if let Some(warning) = self.character_warning(&page) {
            warnings.push(warning);
        }
        let file = match self {
            Format::Svg => Some(svg::write(&page).into_bytes()),
            Format::Png => png::write(&page),
            _ => tikz::write(diagram, &arrangement, &page).map(String::into_bytes),
        };
        Ok(Export { file: file.ok_or_else(|| too_big(self))?, warnings })
    }

    fn can_write(self, c: char) -> bool {
        match self {
            Format::Png => Style::regular(12.0, INK).has(c),
            Format::Tikz => latex::command(c).is_some(),
            Format::Svg | Format::Dot => true,
        }
    }

    fn character_warning(self, page: &Page) -> Option<String> {
        let mut missing = String::new();
        for c in page.texts().flat_map(printable) {
            if !self.can_write(c) && !missing.contains(c) && missing.chars().count() < MOST_NAMED_CHARACTERS {
                missing.push(c);
            }
        }
        let first = missing.chars().next()?;
        let fate = if self == Format::Png { "shown as ?" } else { "written as a code" };
        Some(format!(
            "{} lacks characters such as {missing} (U+{:04X}), and each is {fate}. SVG keeps them.",
            self.name(),
            u32::from(first)
        ))
    }
}

/// A drawing of this size that is no diagram, as SVG.
pub fn svg_of(title: &str, size: Point, draw: impl FnOnce(Rect, &mut Canvas)) -> String {
    let mut canvas = Canvas::default();
    draw(Rect::new(0.0, 0.0, size.x, size.y), &mut canvas);
    svg::write(&Page { title: title.to_owned(), size, origin: Point::default(), shapes: canvas.shapes })
}

fn too_big(format: Format) -> Error {
    Error::rules(format!("this tree is too big for {}; show less of it, or choose SVG or DOT", format.name()))
}

pub fn too_many_nodes() -> Error {
    Error::rules(format!("a picture has at most {} nodes; show less of the tree", grouped(MOST_NODES)))
}

/// To a tenth of a pixel.
fn short(number: f32) -> f32 {
    (number * 10.0).round() / 10.0
}

/// Without the characters that no format can hold.
fn printable(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|c| if plytree_core::words::is_code(c) || matches!(c, '\u{fffe}' | '\u{ffff}') { ' ' } else { c })
}

fn hex(color: crate::Color) -> String {
    format!("{:06X}", u32::from_be_bytes(color.0) >> 8)
}
