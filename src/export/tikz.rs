//! A LaTeX document with one TikZ picture, which needs no other package when it is copied out.

use super::{Page, printable, short};
use crate::ui::font::CAP_HEIGHT;
use crate::ui::{Color, Paint, Point, Shape, point};

const POINTS_PER_PIXEL: f32 = 0.6;
/// TeX's lengths end at 16,383 points, and its memory soon after this many shapes.
const LONGEST_SIDE: f32 = 16_000.0 / POINTS_PER_PIXEL;
const MOST_SHAPES: usize = 12_000;

const SYMBOLS: [(char, &str); 13] = [
    ('α', "$\\alpha$"),
    ('β', "$\\beta$"),
    ('≤', "$\\leq$"),
    ('≥', "$\\geq$"),
    ('∞', "$\\infty$"),
    ('≈', "$\\approx$"),
    ('−', "$-$"),
    ('×', "$\\times$"),
    ('·', "$\\cdot$"),
    ('…', "\\dots{}"),
    ('–', "--"),
    ('’', "'"),
    ('-', "{-}"),
];

/// What LaTeX's usual fonts lack is written as its code.
fn escaped(text: &str) -> String {
    let escape = |c: char| match SYMBOLS.iter().find(|&&(symbol, _)| symbol == c) {
        Some((_, command)) => (*command).to_owned(),
        None if "#$%&".contains(c) => format!("\\{c}"),
        None if "\"<>\\^_`{|}~".contains(c) => format!("{{\\ttfamily\\char{}}}", u32::from(c)),
        None if c.is_ascii() || (('À'..='ÿ').contains(&c) && !"ÐÞðþ".contains(c)) => c.to_string(),
        None => format!("{{[U+{:04X}]}}", u32::from(c)),
    };
    printable(text).map(escape).collect()
}

fn at(place: Point) -> String {
    format!("({},{})", short(place.x * POINTS_PER_PIXEL), short(-place.y * POINTS_PER_PIXEL))
}

fn length(pixels: f32) -> String {
    format!("{}pt", short(pixels * POINTS_PER_PIXEL))
}

fn color(role: &str, Color([red, green, blue, alpha]): Color) -> String {
    let opacity =
        if alpha == 255 { String::new() } else { format!(",{role} opacity={}", short(f32::from(alpha) / 255.0)) };
    format!("{role}={{rgb,255:red,{red};green,{green};blue,{blue}}}{opacity},")
}

fn painted(paint: Paint) -> String {
    let rim = paint.rim.map(|(width, rim)| format!("{}line width={},", color("draw", rim), length(width)));
    paint.fill.map(|fill| color("fill", fill)).into_iter().chain(rim).collect()
}

fn command(shape: &Shape) -> Option<String> {
    Some(match *shape {
        Shape::Box(area, radius, paint) => {
            let area = paint.stroked(area);
            let (from, to) = (at(point(area.x, area.y)), at(point(area.right(), area.bottom())));
            let radius = length(radius.min(area.h / 2.0 - 0.2).min(area.w / 2.0 - 0.2).max(0.0));
            format!("\\path[{}rounded corners={radius}] {from} rectangle {to};", painted(paint))
        }
        Shape::Ellipse(area, paint) => {
            let (centre, area) = (at(area.centre()), paint.stroked(area));
            format!(
                "\\path[{}] {centre} ellipse ({} and {});",
                painted(paint),
                length(area.w / 2.0),
                length(area.h / 2.0)
            )
        }
        Shape::Triangle(corners, paint) => {
            format!("\\path[{}] {} -- cycle;", painted(paint), corners.map(at).join(" -- "))
        }
        Shape::Line(from, to, width, ink) => {
            format!("\\path[{}] {} -- {};", painted(Paint::rim(width, ink)), at(from), at(to))
        }
        Shape::Text(ref text) => {
            let (style, weight) = (text.style, if text.style.is_bold { "\\bfseries" } else { "" });
            let base = at(text.bounds.centre() + point(0.0, style.size * CAP_HEIGHT / 2.0));
            let scale = (style.size * POINTS_PER_PIXEL * 10.0).round() / 100.0;
            format!(
                "\\node[{}scale={scale},font=\\sffamily{weight}] at {base} {{{}}};",
                color("text", style.color),
                escaped(&text.text)
            )
        }
        Shape::Branch(..) | Shape::Clip(_) => return None,
    })
}

pub(super) fn write(page: &Page) -> Option<String> {
    if page.size.x.max(page.size.y) > LONGEST_SIDE || page.shapes.len() > MOST_SHAPES {
        return None;
    }
    let commands: Vec<String> = page.shapes.iter().filter_map(command).collect();
    Some(format!(
        "\\documentclass{{article}}\n\\usepackage[paperwidth={},paperheight={},margin=0pt]{{geometry}}\n\\usepackage{{tikz}}\n\
         \\pagestyle{{empty}}\n\\begin{{document}}\n\\noindent\n\
         \\begin{{tikzpicture}}[x=1pt,y=1pt,line cap=round,line join=round,anchor=base,inner sep=0pt]\n\
         \\useasboundingbox (0,0) rectangle {};\n{}\n\\end{{tikzpicture}}\n\\end{{document}}\n",
        length(page.size.x + 2.0),
        length(page.size.y + 4.0),
        at(page.size),
        commands.join("\n")
    ))
}
