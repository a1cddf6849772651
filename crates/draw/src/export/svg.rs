//! SVG, with its words as text.

use super::{Page, hex, printable, short};
use crate::font::CAP_HEIGHT;
use crate::{Color, Paint, Shape};

fn escaped(text: &str) -> String {
    printable(text).collect::<String>().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn color(role: &str, color: Color) -> String {
    let opacity = if color.0[3] == 255 {
        String::new()
    } else {
        format!(" {role}-opacity=\"{}%\"", u32::from(color.0[3]) * 100 / 255)
    };
    format!("{role}=\"#{}\"{opacity}", hex(color))
}

fn painted(paint: Paint) -> String {
    let fill = paint.fill.map_or_else(|| "fill=\"none\"".to_owned(), |fill| color("fill", fill));
    paint.rim.map_or(fill.clone(), |(width, rim)| {
        format!("{fill} {} stroke-width=\"{}\"", color("stroke", rim), short(width))
    })
}

fn numbers<const N: usize>(names: [&str; N], values: [f32; N]) -> String {
    names.iter().zip(values).map(|(name, value)| format!("{name}=\"{}\" ", short(value))).collect()
}

fn element(shape: &Shape) -> Option<String> {
    Some(match *shape {
        Shape::Box(area, radius, paint) => {
            let area = paint.stroked(area);
            let place = numbers(
                ["x", "y", "width", "height", "rx"],
                [area.x, area.y, area.w, area.h, radius.min(area.h / 2.0)],
            );
            format!("<rect {place}{}/>", painted(paint))
        }
        Shape::Ellipse(area, paint) => {
            let (at, area) = (area.centre(), paint.stroked(area));
            format!(
                "<ellipse {}{}/>",
                numbers(["cx", "cy", "rx", "ry"], [at.x, at.y, area.w / 2.0, area.h / 2.0]),
                painted(paint)
            )
        }
        Shape::Triangle(corners, paint) => {
            let points = corners.map(|at| format!("{},{}", short(at.x), short(at.y))).join(" ");
            format!("<polygon points=\"{points}\" {}/>", painted(paint))
        }
        Shape::Line(from, to, width, ink) => {
            let place = numbers(["x1", "y1", "x2", "y2", "stroke-width"], [from.x, from.y, to.x, to.y, width]);
            format!("<line {place}{}/>", color("stroke", ink))
        }
        Shape::Text(ref text) => {
            let (at, style) = (text.bounds.centre(), text.style);
            let place = numbers(["x", "y", "font-size"], [at.x, at.y + style.size * CAP_HEIGHT / 2.0, style.size]);
            let weight = if style.is_bold { " font-weight=\"600\"" } else { "" };
            format!("<text {place}{}{weight}>{}</text>", color("fill", style.color), escaped(&text.text))
        }
        Shape::Branch(..) | Shape::Clip(_) => return None,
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
