//! Lengths, colours and plain shapes in TikZ.

use crate::export::latex::escaped;
use crate::export::short;
use crate::{Color, Paint, Point, Rim, Shape, Text, point};

/// The smallest text, of 12 pixels, becomes 8 points.
pub const POINTS_PER_PIXEL: f32 = 0.67;

pub fn points(pixels: f32) -> f32 {
    short(pixels * POINTS_PER_PIXEL)
}

/// TikZ's y grows upwards.
pub fn coordinate(at: Point) -> String {
    format!("({},{})", points(at.x), points(-at.y))
}

pub fn length(pixels: f32) -> String {
    format!("{}pt", points(pixels))
}

/// Options, each with a comma after it. `role` is `fill`, `draw` or `text`.
fn colored(role: &str, Color([red, green, blue, alpha]): Color) -> String {
    let mut options = format!("{role}={{rgb,255:red,{red};green,{green};blue,{blue}}},");
    if alpha != 255 {
        options += &format!("{role} opacity={},", short(f32::from(alpha) / 255.0));
    }
    options
}

fn painted(paint: Paint) -> String {
    let mut options = String::new();
    if let Some(fill) = paint.fill {
        options += &colored("fill", fill);
    }
    if let Some(Rim { width, color }) = paint.rim {
        options += &format!("{}line width={},", colored("draw", color), length(width));
    }
    options
}

fn text_node(text: &Text) -> String {
    let color = colored("text", text.style.color);
    // The document's font has 10 points.
    let scale = (text.style.size * POINTS_PER_PIXEL * 10.0).round() / 100.0;
    let weight = if text.style.is_bold { "\\bfseries" } else { "" };
    let base = coordinate(point(text.bounds.centre().x, text.baseline()));
    let words = escaped(&text.text);
    format!("\\node[{color}anchor=base,inner sep=0pt,scale={scale},font=\\sffamily{weight}] at {base} {{{words}}};")
}

/// The command that draws a part of a board.
pub fn command(shape: &Shape) -> Option<String> {
    Some(match *shape {
        Shape::Box { area, radius, paint } => {
            let area = paint.stroked(area);
            let from = coordinate(point(area.x, area.y));
            let to = coordinate(point(area.right(), area.bottom()));
            let radius = length(radius.min(area.h / 2.0 - 0.2).min(area.w / 2.0 - 0.2).max(0.0));
            format!("\\path[{}rounded corners={radius}] {from} rectangle {to};", painted(paint))
        }
        Shape::Ellipse { area, paint } => {
            let centre = coordinate(area.centre());
            let area = paint.stroked(area);
            let across = length(area.w / 2.0);
            let down = length(area.h / 2.0);
            format!("\\path[{}] {centre} ellipse ({across} and {down});", painted(paint))
        }
        Shape::Triangle { corners, paint } => {
            format!("\\path[{}] {} -- cycle;", painted(paint), corners.map(coordinate).join(" -- "))
        }
        Shape::Line { from, to, width, color } => {
            format!("\\path[{}] {} -- {};", painted(Paint::rim(width, color)), coordinate(from), coordinate(to))
        }
        Shape::Text(ref text) => text_node(text),
        Shape::Branch { .. } | Shape::Clip(_) => return None,
    })
}
