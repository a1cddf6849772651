//! A diagram as a file. All but DOT, which lays a tree out itself, paint the shapes that the screen would show.

// nanoserde's derive writes a `match` where clippy wants `?`.
#![allow(clippy::question_mark)]

mod dot;
mod png;
mod svg;
mod tikz;

use nanoserde::{DeJson, SerJson};

use crate::Error;
use crate::ui::diagram::{Diagram, ROW_NAMES};
use crate::ui::theme::INK;
use crate::ui::{Align, Frame, Point, Rect, Screen, Shape, Style, point};
use crate::words::grouped;

/// No more nodes than this make a picture.
pub const MOST_NODES: usize = 5_000;
const MARGIN: f32 = 20.0;
/// A small tree is spread out to about a slide's size.
const USUAL_ROOM: Point = point(880.0, 420.0);
const NARROWEST: f32 = 520.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Svg,
    Png,
    Dot,
    Tikz,
}

impl Format {
    pub const ALL: [Format; 4] = [Format::Svg, Format::Png, Format::Dot, Format::Tikz];

    pub fn name(self) -> &'static str {
        ["SVG", "PNG", "DOT", "TikZ"][self as usize]
    }

    pub fn extension(self) -> &'static str {
        ["svg", "png", "dot", "tex"][self as usize]
    }

    pub fn draft(self, diagram: &Diagram) -> Result<Draft, Error> {
        if diagram.tree.node_count() > MOST_NODES {
            return Err(too_many_nodes());
        }
        Ok(match self {
            Format::Svg => Draft::Svg(Page::of(diagram)),
            Format::Png => Draft::Png(Page::of(diagram)),
            Format::Dot => Draft::Dot(dot::write(diagram)),
            Format::Tikz => Draft::Tikz(Page::of(diagram)),
        })
    }

    pub fn render(self, diagram: &Diagram) -> Result<Vec<u8>, Error> {
        self.draft(diagram)?.write()
    }
}

/// A picture that is laid out but not yet written. Unlike a diagram it is plain data, so a job can write it.
#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub enum Draft {
    Svg(Page),
    Png(Page),
    Dot(String),
    Tikz(Page),
}

impl Draft {
    pub fn write(&self) -> Result<Vec<u8>, Error> {
        let too_big = |format: Format| {
            Error::rules(format!("this tree is too big for {}; show less of it, or choose SVG or DOT", format.name()))
        };
        match self {
            Draft::Svg(page) => Ok(svg::write(page).into_bytes()),
            Draft::Png(page) => png::write(page).ok_or_else(|| too_big(Format::Png)),
            Draft::Dot(text) => Ok(text.clone().into_bytes()),
            Draft::Tikz(page) => tikz::write(page).map(String::into_bytes).ok_or_else(|| too_big(Format::Tikz)),
        }
    }
}

pub fn too_many_nodes() -> Error {
    Error::rules(format!("a picture has at most {} nodes; show less of the tree", grouped(MOST_NODES)))
}

/// Shapes on white, in pixels.
#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct Page {
    title: String,
    size: Point,
    shapes: Vec<Shape>,
}

impl Page {
    fn of(diagram: &Diagram) -> Page {
        let arrangement = diagram.arrange(USUAL_ROOM, 90.0);
        let names = if diagram.rows.is_empty() { 0.0 } else { ROW_NAMES };
        let width = ((arrangement.size.x + names).max(NARROWEST) + 2.0 * MARGIN).ceil();
        let mut frame = Frame::new(
            Screen { size: point(width, 0.0), is_touch: false, is_mac: false, is_browser: false },
            0.0,
            None,
        );
        let mut area = Rect::new(MARGIN, MARGIN, width - 2.0 * MARGIN, arrangement.size.y + 1000.0);
        frame.paragraph(&mut area, Align::Centre, Style::bold(17.0, INK), &diagram.title);
        area.cut_top(14.0);
        let room = area.cut_top(arrangement.size.y + 16.0);
        let origin = point(room.x + names + (room.w - names - arrangement.size.x) / 2.0, room.y);
        diagram.draw_rows(&arrangement, origin, room, &mut frame);
        diagram.draw(&arrangement, origin, room, &mut frame);
        let mut caption = area.at_most(760.0, area.h);
        frame.paragraph(&mut caption, Align::Centre, Style::regular(14.0, INK), &diagram.caption);
        Page { title: diagram.title.clone(), size: point(width, (caption.y + MARGIN).ceil()), shapes: frame.shapes }
    }
}

/// To a tenth of a pixel.
fn short(number: f32) -> f32 {
    (number * 10.0).round() / 10.0
}

/// Without the characters that no format can hold.
fn printable(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|c| if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') { ' ' } else { c })
}

fn hex(color: crate::ui::Color) -> String {
    format!("{:06X}", u32::from_be_bytes(color.0) >> 8)
}
