//! A LaTeX document with one TikZ picture to edit: named nodes, edges between the names, and a style for each kind.

mod shapes;
mod styles;

use plytree_core::Player;
use plytree_core::tree::NodeId;
use shapes::{POINTS_PER_PIXEL, coordinate, length, points};
use styles::STYLES;

use super::Page;
use super::latex::escaped;
use super::page::MARGIN;
use crate::diagram::{
    Arrangement, Arrow, BOARD_MARGIN, Density, Diagram, Edge, Figure, Heading, Outline, Portrait, Weight,
};
use crate::{Canvas, Point, Rect, Tone, point};

/// TeX's lengths end at 16,383 points, and its memory soon after this many shapes.
const LONGEST_SIDE: f32 = 16_000.0 / POINTS_PER_PIXEL;
const MOST_SHAPES: usize = 12_000;
/// A deeper node is named by its number, not by the way to it.
const LONGEST_WAY: usize = 12;
const LINE_BREAK: &str = "\\\\";

/// The names of a figure's node, and of what is outermost of it and its words on three sides.
#[derive(Clone, Default)]
struct Names {
    own: String,
    top: String,
    bottom: String,
    right: String,
}

/// A figure's lines of text, escaped, by where they stand.
#[derive(Default)]
struct Words {
    inside: Vec<String>,
    above: Vec<String>,
    below: Vec<String>,
    right: Vec<String>,
}

impl Words {
    fn of(figure: &Figure, density: Density) -> Words {
        let value = escaped(&figure.value);
        let notes = figure.notes.iter().map(|note| escaped(&density.note_text(note)));
        let mut words = Words::default();
        if matches!(figure.outline, Outline::Card) {
            if !figure.name.is_empty() {
                words.inside.push(escaped(&figure.name));
            }
            words.inside.push(format!("\\textbf{{{value}}}"));
            words.inside.extend(notes);
            return words;
        }
        if !figure.name.is_empty() {
            words.above.push(escaped(&figure.name));
        }
        if density.has_value_below(figure) {
            words.below.push(format!("\\strut\\textbf{{{value}}}"));
        } else {
            words.inside.push(value);
        }
        if density.has_notes_below {
            words.below.extend(notes);
        } else {
            words.right.extend(notes);
        }
        words
    }
}

/// The names, from [`STYLES`], of a figure's styles.
fn node_styles(figure: &Figure, density: Density) -> Vec<&'static str> {
    let kind = match figure.outline {
        Outline::Round => "leaf",
        Outline::Up => "max",
        Outline::Down => "min",
        Outline::Ring => "chance",
        Outline::Square => "player",
        Outline::Card => "card",
        Outline::Board(_) => "board",
        Outline::None => "more",
    };
    let tone = match figure.tone {
        _ if figure.weight == Weight::Faint => "unseen",
        Tone::Of(Player::First) => "first",
        Tone::Of(Player::Second) => "second",
        Tone::Draw => "neither",
        Tone::Plain => "unknown",
    };
    let mut styles = vec![kind];
    if !matches!(figure.outline, Outline::None) {
        styles.push(tone);
    }
    if density.is_small(figure) {
        styles.push("compact");
    }
    if figure.weight == Weight::Current {
        styles.push("current");
    }
    styles
}

/// TikZ places a node by its text, which in a triangle is nearer to the base.
fn text_centre(figure: &Figure, place: Rect) -> Point {
    let down = match figure.outline {
        Outline::Up => 0.17,
        Outline::Down => -0.17,
        _ => 0.0,
    };
    place.centre() + point(0.0, down * place.h)
}

struct Writer<'a> {
    diagram: &'a Diagram,
    arrangement: &'a Arrangement,
    origin: Point,
    lines: Vec<String>,
    /// By node index.
    names: Vec<Names>,
}

impl Writer<'_> {
    /// `n`, and `n-2-1` for the first child of its second.
    fn name(&self, id: NodeId) -> String {
        let tree = &self.diagram.tree;
        let is_deep = tree.ancestors(id).nth(LONGEST_WAY).is_some();
        if is_deep || self.diagram.graph.is_some() {
            return format!("n{}", id.index());
        }
        match tree.parent(id) {
            Some(parent) => format!("{}-{}", self.names[parent.index()].own, self.diagram.child_number(id)),
            None => "n".to_owned(),
        }
    }

    /// Beside a node, on the side of one of its anchors. Returns the name of what is outermost there.
    fn add_words(&mut self, node: &str, side: &str, anchor: &str, lines: &[String]) -> String {
        if lines.is_empty() {
            return node.to_owned();
        }
        let name = format!("{node}-{side}");
        let text = lines.join(LINE_BREAK);
        self.lines.push(format!("\\node[words, {side}] ({name}) at ({node}.{anchor}) {{{text}}};"));
        name
    }

    fn add_board(&mut self, portrait: &Portrait, place: Rect) {
        let mut canvas = Canvas::default();
        (portrait.picture)(place.inset(BOARD_MARGIN, BOARD_MARGIN), &mut canvas);
        for command in canvas.shapes.iter().filter_map(shapes::command) {
            self.lines.push(format!("  {command}"));
        }
    }

    fn add_node(&mut self, id: NodeId) {
        let figure = &self.diagram.tree[id];
        let place = self.arrangement.place(id, self.origin);
        let words = Words::of(figure, self.arrangement.density);
        let name = self.name(id);

        let styles = node_styles(figure, self.arrangement.density).join(", ");
        let size = format!("size={{{}}}{{{}}}", points(place.w), points(place.h));
        let centre = coordinate(text_centre(figure, place));
        let inside = words.inside.join(LINE_BREAK);
        self.lines.push(format!("\\node[{styles}, {size}] ({name}) at {centre} {{{inside}}};"));
        if let Outline::Board(portrait) = &figure.outline {
            self.add_board(portrait, place);
        }

        let right_anchor = match figure.outline {
            Outline::Up => format!("right corner |- {name}.center"),
            Outline::Down => format!("left corner |- {name}.center"),
            _ => "east".to_owned(),
        };
        let top = self.add_words(&name, "above", "north", &words.above);
        let bottom = self.add_words(&name, "below", "south", &words.below);
        let right = self.add_words(&name, "right", &right_anchor, &words.right);
        self.names[id.index()] = Names { own: name, top, bottom, right };
    }

    /// A tree's edge into a figure.
    fn add_branch(&mut self, id: NodeId) {
        let Some(parent) = self.diagram.tree.parent(id) else { return };
        let figure = &self.diagram.tree[id];
        let from = &self.names[parent.index()];
        let to = &self.names[id.index()];
        let style = match figure.edge {
            Edge::Plain => "branch",
            Edge::Strong => "searched",
            Edge::Best => "best",
            Edge::Random => "random",
            Edge::Dashed | Edge::Cut => "skipped",
        };
        let mut path = if self.diagram.has_column(parent, self.arrangement.density) {
            let trunk = format!("[xshift=-6pt]{}.west", to.own);
            format!("({trunk} |- {}.south) -- ({trunk}) -- ({}.west)", from.bottom, to.own)
        } else if self.arrangement.density.is_sideways {
            format!("({}.east) -- ({}.west)", from.right, to.own)
        } else {
            format!("({}.south) -- ({}.north)", from.bottom, to.top)
        };
        if figure.edge == Edge::Cut {
            path += " node[cut] {//}";
        }
        if !figure.label.is_empty() {
            path += &format!(" node[edge label] {{{}}}", escaped(&figure.label));
        }
        self.lines.push(format!("\\draw[{style}] {path};"));
    }

    /// A graph's edge.
    fn add_arrow(&mut self, Arrow { from, to, name }: &Arrow, bends: &[Point]) {
        let heading = self.diagram.heading(*from, *to, self.arrangement, self.origin);
        let from = &self.names[from.index()];
        let to = &self.names[to.index()];
        let bends: String = bends.iter().map(|&bend| format!(" -- {}", coordinate(bend + self.origin))).collect();
        let path = match heading {
            Heading::Right => format!("({}.east){bends} -- ({}.west)", from.own, to.own),
            Heading::Left => format!("({}.west){bends} -- ({}.east)", from.own, to.own),
            Heading::Down => format!("({}.south){bends} -- ({}.north)", from.bottom, to.top),
            Heading::Up => format!("({}.north){bends} -- ({}.south)", from.top, to.bottom),
        };
        self.lines.push(format!("\\draw[move] {path}; % {name}"));
    }

    /// Centred on the page, from `top` down.
    fn add_text_block(&mut self, page: &Page, top: f32, text: &str) {
        let width = length(page.size.x - 2.0 * MARGIN);
        let at = coordinate(point(page.size.x / 2.0, top));
        self.lines.push(format!("\\node[text block, text width={width}, below] at {at} {{{text}}};"));
    }

    fn add_title_and_caption(&mut self, page: &Page) {
        let mut heading = format!("\\strut{{\\large\\bfseries {}}}", escaped(&self.diagram.title));
        if !self.diagram.subtitle.is_empty() {
            heading += LINE_BREAK;
            heading += &escaped(&self.diagram.subtitle);
        }
        self.add_text_block(page, MARGIN, &heading);
        let below_diagram = self.origin.y + self.arrangement.size.y + 16.0;
        self.add_text_block(page, below_diagram, &escaped(&self.diagram.caption));
    }

    fn add_row_names(&mut self) {
        for (name, &middle) in self.diagram.rows.iter().zip(&self.arrangement.rows) {
            if name.is_empty() {
                continue;
            }
            let place = if self.arrangement.density.is_sideways {
                format!("[row, above] at {}", coordinate(self.origin + point(middle, -6.0)))
            } else {
                format!("[row, right] at {}", coordinate(point(MARGIN, self.origin.y + middle)))
            };
            self.lines.push(format!("\\node{place} {{{}}};", escaped(name)));
        }
    }
}

fn document(size: Point, picture: &str) -> String {
    let width = length(size.x + 2.0);
    let height = length(size.y + 4.0);
    let corner = coordinate(size);
    format!(
        r"\documentclass{{article}}
\usepackage[paperwidth={width},paperheight={height},margin=0pt]{{geometry}}
\usepackage{{tikz}}
\usetikzlibrary{{shapes.geometric}}
\pagestyle{{empty}}
\begin{{document}}
\noindent
\begin{{tikzpicture}}[
{STYLES}]
\useasboundingbox (0,0) rectangle {corner};
{picture}
\end{{tikzpicture}}
\end{{document}}
"
    )
}

/// `None` if it is too big for TeX.
pub(super) fn write(diagram: &Diagram, arrangement: &Arrangement, page: &Page) -> Option<String> {
    if page.size.x.max(page.size.y) > LONGEST_SIDE || page.shapes.len() > MOST_SHAPES {
        return None;
    }
    let ids = diagram.top_down();
    let names = vec![Names::default(); ids.len()];
    let mut writer = Writer { diagram, arrangement, origin: page.origin, lines: Vec::new(), names };
    writer.add_title_and_caption(page);
    writer.add_row_names();
    for &id in &ids {
        writer.add_node(id);
    }
    if let Some(graph) = &diagram.graph {
        for (edge, bends) in graph.edges.iter().zip(&arrangement.bends) {
            writer.add_arrow(edge, bends);
        }
    } else {
        for &id in ids.iter().rev() {
            writer.add_branch(id);
        }
    }
    Some(document(page.size, &writer.lines.join("\n")))
}
