//! SVG, with its words as text.

use super::{Page, hex, printable, short};
use crate::{Color, Paint, Rect, Rim, Shape};

fn escaped(text: &str) -> String {
    printable(text).collect::<String>().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// `role` is `fill` or `stroke`.
fn colored(role: &str, color: Color) -> String {
    let Color([.., alpha]) = color;
    let mut attributes = format!("{role}=\"#{}\"", hex(color));
    if alpha != 255 {
        attributes += &format!(" {role}-opacity=\"{}%\"", u32::from(alpha) * 100 / 255);
    }
    attributes
}

fn painted(paint: Paint) -> String {
    let mut attributes = match paint.fill {
        Some(fill) => colored("fill", fill),
        None => "fill=\"none\"".to_owned(),
    };
    if let Some(Rim { width, color }) = paint.rim {
        attributes += &format!(" {} stroke-width=\"{}\"", colored("stroke", color), short(width));
    }
    attributes
}

/// Attributes, each with a space after it.
fn numbers(attributes: &[(&str, f32)]) -> String {
    attributes.iter().map(|&(name, value)| format!("{name}=\"{}\" ", short(value))).collect()
}

fn element(shape: &Shape) -> Option<String> {
    Some(match *shape {
        Shape::Box { area, radius, paint } => {
            let Rect { x, y, w, h } = paint.stroked(area);
            let place = numbers(&[("x", x), ("y", y), ("width", w), ("height", h), ("rx", radius.min(h / 2.0))]);
            format!("<rect {place}{}/>", painted(paint))
        }
        Shape::Ellipse { area, paint } => {
            let centre = area.centre();
            let Rect { w, h, .. } = paint.stroked(area);
            let place = numbers(&[("cx", centre.x), ("cy", centre.y), ("rx", w / 2.0), ("ry", h / 2.0)]);
            format!("<ellipse {place}{}/>", painted(paint))
        }
        Shape::Triangle { corners, paint } => {
            let points = corners.map(|at| format!("{},{}", short(at.x), short(at.y))).join(" ");
            format!("<polygon points=\"{points}\" {}/>", painted(paint))
        }
        Shape::Line { from, to, width, color } => {
            let place = numbers(&[("x1", from.x), ("y1", from.y), ("x2", to.x), ("y2", to.y), ("stroke-width", width)]);
            format!("<line {place}{}/>", colored("stroke", color))
        }
        Shape::Text(ref text) => {
            let style = text.style;
            let place = numbers(&[("x", text.bounds.centre().x), ("y", text.baseline()), ("font-size", style.size)]);
            let weight = if style.is_bold { " font-weight=\"600\"" } else { "" };
            format!("<text {place}{}{weight}>{}</text>", colored("fill", style.color), escaped(&text.text))
        }
        Shape::Branch { .. } | Shape::Clip(_) => return None,
    })
}

pub(super) fn write(page: &Page) -> String {
    let width = page.size.x;
    let height = page.size.y;
    let title = escaped(&page.title);
    let elements: Vec<String> = page.shapes.iter().filter_map(element).collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"Inter, Helvetica, Arial, sans-serif\" text-anchor=\"middle\" stroke-linecap=\"round\" \
         stroke-linejoin=\"round\">\n<title>{title}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n{}\n</svg>\n",
        elements.join("\n")
    )
}
