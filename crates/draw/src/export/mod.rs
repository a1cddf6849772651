//! A diagram as a file. SVG, PNG and PDF paint the shapes that the screen would show, TikZ names them, and DOT lays a tree out itself.

mod dot;
mod latex;
mod page;
pub mod pdf;
mod png;
pub mod slides;
mod svg;
mod tikz;

use nanoserde::{DeJson, SerJson};
pub use page::{Fitting, Page};
use plytree_core::Error;
use plytree_core::words::grouped;

use crate::diagram::Diagram;
use crate::font::font_needed_for;
use crate::{Canvas, Point, Rect};

/// No more nodes than this make a picture.
pub const MOST_NODES: usize = 5_000;
const MOST_NAMED_CHARACTERS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, SerJson, DeJson)]
pub enum Format {
    Svg,
    Png,
    Dot,
    Tikz,
    Pdf,
}

pub struct Export {
    pub file: Vec<u8>,
    /// What its user should be told.
    pub warnings: Vec<String>,
}

impl Format {
    pub const ALL: [Format; 5] = [Format::Svg, Format::Png, Format::Dot, Format::Tikz, Format::Pdf];

    pub fn name(self) -> &'static str {
        match self {
            Format::Svg => "SVG",
            Format::Png => "PNG",
            Format::Dot => "DOT",
            Format::Tikz => "TikZ",
            Format::Pdf => "PDF",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Format::Svg => "svg",
            Format::Png => "png",
            Format::Dot => "dot",
            Format::Tikz => "tex",
            Format::Pdf => "pdf",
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
            Format::Pdf => {
                let mut document = pdf::Document::default();
                document.add_picture(&page).map(|()| document.finish()).transpose()?
            }
            _ => tikz::write(diagram, &arrangement, &page).map(String::into_bytes),
        };
        Ok(Export { file: file.ok_or_else(|| too_big(self))?, warnings })
    }

    fn character_warning(self, page: &Page) -> Option<String> {
        match self {
            Format::Svg | Format::Dot => None,
            Format::Png | Format::Pdf => {
                let lost = page.texts().find_map(|text| text.style.first_undrawable(&text.text))?;
                Some(format!("A character is shown as ?, since {}. SVG keeps it.", font_needed_for(lost)))
            }
            Format::Tikz => latex_warning(page),
        }
    }
}

fn latex_warning(page: &Page) -> Option<String> {
    let mut missing = String::new();
    for c in page.texts().flat_map(|text| printable(&text.text)) {
        if latex::command(c).is_none() && !missing.contains(c) && missing.chars().count() < MOST_NAMED_CHARACTERS {
            missing.push(c);
        }
    }
    let first = u32::from(missing.chars().next()?);
    Some(format!(
        "TikZ lacks characters such as {missing} (U+{first:04X}), and each is written as a code. SVG keeps them."
    ))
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
